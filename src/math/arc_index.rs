//! From a distance along a line to its edge, without walking there.

use super::Real;

/// Evenly spaced buckets along a line, each naming the first edge that reaches into it.
#[derive(Clone, Debug)]
pub struct ArcIndex {
    buckets_per_m: f64,
    first_edge: Vec<u32>,
}

impl ArcIndex {
    /// `edge_ends_m` holds the distance at which each edge ends. The last is above zero.
    pub fn new(edge_ends_m: &[f64]) -> Self {
        // Two buckets an edge leave a look-up one step from its answer, as a rule.
        let buckets = 2 * edge_ends_m.len();
        let buckets_per_m = buckets as f64 / edge_ends_m[edge_ends_m.len() - 1];
        let mut edge = 0;
        let first_edge = (0..buckets)
            .map(|bucket| {
                while edge_ends_m[edge] * buckets_per_m < bucket as f64 {
                    edge += 1;
                }
                edge as u32
            })
            .collect();
        Self { buckets_per_m, first_edge }
    }

    /// The edge at `distance_m`, or one shortly before it.
    #[inline(always)]
    pub fn edge_at_or_before<R: Real>(&self, distance_m: R) -> R {
        (distance_m * self.buckets_per_m).gather_index(&self.first_edge)
    }
}
