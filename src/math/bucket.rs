//! One entry of an [`ArcIndex`](super::ArcIndex), packed so that one addition finds an edge.
//!
//! The high bits are the first edge that reaches into the bucket. The low bits carry into them
//! when a place beyond that edge's end is added.

/// A place within a bucket is known to this many bits. The rest number 8 million edges.
const SHARE_BITS: u32 = 9;
/// How many places there are within a bucket.
pub const SHARE_STEPS: f64 = (1 << SHARE_BITS) as f64;
/// The highest edge that still has room for a carry.
const MAX_EDGE: usize = (1 << (32 - SHARE_BITS)) - 2;
/// An edge that ends this many steps short of a step still reaches it.
const ROUNDING_STEPS: f64 = 1e-3;

/// The entry for a bucket that begins on `edge`. The next edge, if there is one, begins `next_at`
/// buckets from this one's start.
pub fn entry(edge: usize, next_at: Option<f64>) -> u32 {
    let carry = next_at.map_or(0.0, |next_at| {
        let first_step_beyond = (next_at * SHARE_STEPS + ROUNDING_STEPS).floor() + 1.0;
        (SHARE_STEPS - first_step_beyond).max(0.0)
    });
    ((edge.min(MAX_EDGE) as u32) << SHARE_BITS) + carry as u32
}

/// The edge that lies so many `steps` into the bucket of an entry.
#[inline(always)]
pub fn edge_in_bucket(entry: u32, steps: u32) -> u32 {
    entry.wrapping_add(steps) >> SHARE_BITS
}
