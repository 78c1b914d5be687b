//! From a distance along a line to its edge, without walking there.

use super::{Real, padded};

/// A place within a bucket is known to this many bits. The rest of an entry numbers 8 million edges.
const SHARE_BITS: u32 = 9;
pub(super) const SHARE_STEPS: f64 = (1 << SHARE_BITS) as f64;
const MAX_BUCKETS_PER_EDGE: usize = 4;

/// Evenly spaced buckets along a line. Each names the first edge that reaches into it, with low
/// bits that carry into the next edge when a place beyond that edge's end is added to them.
#[derive(Clone, Debug)]
pub struct ArcIndex {
    buckets_per_m: f64,
    buckets: Vec<u32>,
    crowded: bool,
}

#[inline(always)]
pub(super) fn edge_in_bucket(entry: u32, steps: u32) -> u32 {
    entry.wrapping_add(steps) >> SHARE_BITS
}

impl ArcIndex {
    /// `edge_ends_m` holds the distance at which each edge ends. The last is above zero.
    pub fn new(edge_ends_m: &[f64]) -> Self {
        let last = edge_ends_m.len() - 1;
        let length_m = edge_ends_m[last];
        let shortest_m = edge_ends_m.array_windows().map(|[a, b]| b - a).fold(length_m, f64::min);
        let needed = (1.01 * length_m / shortest_m).ceil() as usize;
        let count = needed.min(MAX_BUCKETS_PER_EDGE * edge_ends_m.len());
        let buckets_per_m = count as f64 / length_m;
        let mut edge = 0;
        let buckets = (0..=count).map(|bucket| {
            let end = |edge: usize| edge_ends_m[edge] * buckets_per_m - bucket as f64;
            while edge < last && end(edge) < 0.0 {
                edge += 1;
            }
            let first_step_beyond = (end(edge) * SHARE_STEPS + 1e-3).floor() + 1.0;
            let carry = if edge < last { (SHARE_STEPS - first_step_beyond).max(0.0) } else { 0.0 };
            ((edge.min((1 << (32 - SHARE_BITS)) - 2) as u32) << SHARE_BITS) + carry as u32
        });
        Self { buckets_per_m, buckets: padded(buckets.collect()), crowded: needed > count }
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

    /// That edge's row.
    #[inline(always)]
    pub fn row_at_or_before<R: Real>(&self, distance_m: R, rows: &[[R::Cell; 8]]) -> [R; 8] {
        (distance_m * self.buckets_per_m).gather_edge_in(&self.buckets, rows)
    }
}
