//! From a distance along a line to its edge, without walking there.

use super::bucket;
use super::real::Real;
use super::transpose::padded;

/// A line with a few very short edges gets no more buckets than this, and is then crowded.
const MAX_BUCKETS_PER_EDGE: usize = 4;
/// A bucket is this much shorter than the shortest edge, so that rounding puts no two ends in one.
const HEADROOM: f64 = 1.01;

/// Evenly spaced buckets along a line, each of which says what edges reach into it.
#[derive(Clone, Debug)]
pub struct ArcIndex {
    buckets_per_m: f64,
    buckets: Vec<u32>,
    crowded: bool,
}

impl ArcIndex {
    /// `edge_ends_m` holds the distance at which each edge ends. The last is above zero.
    pub fn new(edge_ends_m: &[f64]) -> Self {
        let last = edge_ends_m.len() - 1;
        let length_m = edge_ends_m[last];
        let shortest_m = edge_ends_m.array_windows().map(|[a, b]| b - a).fold(length_m, f64::min);
        let needed = (HEADROOM * length_m / shortest_m).ceil() as usize;
        let count = needed.min(MAX_BUCKETS_PER_EDGE * edge_ends_m.len());
        let buckets_per_m = count as f64 / length_m;

        let mut buckets = Vec::with_capacity(count + 1);
        let mut edge = 0;
        for index in 0..=count {
            // Where an edge ends, in buckets from the start of this one.
            let end = |edge: usize| edge_ends_m[edge] * buckets_per_m - index as f64;
            while edge < last && end(edge) < 0.0 {
                edge += 1;
            }
            buckets.push(bucket::entry(edge, (edge < last).then(|| end(edge))));
        }
        Self { buckets_per_m, buckets: padded(buckets), crowded: needed > count }
    }

    /// Several edges end in one bucket. If none do, a look-up is right to a 500th of an edge.
    #[inline(always)]
    pub fn is_crowded(&self) -> bool {
        self.crowded
    }

    /// The edge at `distance_m`, which is on the line, or one shortly before it.
    #[inline(always)]
    pub fn edge_at_or_before<R: Real>(&self, distance_m: R) -> R {
        (distance_m * self.buckets_per_m).edge_in(&self.buckets)
    }

    /// The row of the edge that [`Self::edge_at_or_before`] gives.
    #[inline(always)]
    pub fn row_at_or_before<R: Real>(&self, distance_m: R, rows: &[[R::Cell; 8]]) -> [R; 8] {
        (distance_m * self.buckets_per_m).gather_edge_in(&self.buckets, rows)
    }
}
