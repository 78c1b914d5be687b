//! Choosing what a table's knots need.

use super::respace::respaced;
use super::subdivision::without_subdivision;
use crate::road::route::Knot;

/// For a full-size car, gaps shorter than this are dense. Longer ones drive alike, whatever their length.
const DENSE_M: f64 = 2.75;
/// A line with fewer dense gaps than this has its points where its maker put them.
const MIN_DENSE_GAPS: usize = 20;
/// A uniform curve overshoots where one gap is over this many times the next.
const UNEVEN_RATIO: f64 = 3.0;

/// The knots to drive a table's road by. Those that are neither dense nor cut up stay exactly as they are.
///
/// A loop's last knot is a copy of its first. `size` is that of the car against a full one.
pub fn canonical_knots(knots: Vec<Knot>, closed: bool, size: f64) -> Vec<Knot> {
    let coarse = without_subdivision(&knots, closed, size);
    let was_cut_up = coarse.is_some();
    let knots = coarse.unwrap_or(knots);
    let gaps_m: Vec<_> =
        knots.array_windows().map(|[from, to]| from.position.distance(to.position)).collect();
    let is_dense = gaps_m.iter().filter(|&&gap_m| gap_m < DENSE_M * size).count() >= MIN_DENSE_GAPS;
    let is_uneven = gaps_m.array_windows().any(|&[a, b]| a.max(b) > UNEVEN_RATIO * a.min(b));
    if is_dense || (was_cut_up && is_uneven) {
        respaced(&knots, closed, size).unwrap_or(knots)
    } else {
        knots
    }
}
