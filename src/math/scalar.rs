//! One car in 64-bit floats, as a recorded run has it.

use super::bucket::{SHARE_STEPS, edge_in_bucket};
use super::real::{Cell, Mask, Real};

impl Mask for bool {
    #[inline(always)]
    fn any(self) -> bool {
        self
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        self.into()
    }
}

impl Cell for f64 {
    fn table(rows: impl Iterator<Item = [f64; 8]>) -> Vec<[Self; 8]> {
        rows.collect()
    }
}

/// The row at `index`, or the last if that is past the end.
#[inline(always)]
fn row<T>(table: &[T], index: u32) -> &T {
    &table[(index as usize).min(table.len() - 1)]
}

impl Real for f64 {
    type Mask = bool;
    type Cell = f64;
    const LANES: usize = 1;

    #[inline(always)]
    fn per_lane(self, value: impl Fn(usize) -> f64) -> Self {
        value(0)
    }

    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        value
    }

    #[inline(always)]
    fn lane(self, _: usize) -> f64 {
        self
    }

    #[inline(always)]
    fn set_lane(&mut self, _: usize, value: f64) {
        *self = value;
    }

    #[inline(always)]
    fn vectorized<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn gather(self, table: &[[f64; 8]]) -> [Self; 8] {
        *row(table, self as u32)
    }

    #[inline(always)]
    fn edge_in(self, buckets: &[u32]) -> Self {
        let bucket = self as u32;
        let steps = (self - f64::from(bucket)) * SHARE_STEPS;
        edge_in_bucket(*row(buckets, bucket), steps.within(0.0, SHARE_STEPS - 1.0) as u32).into()
    }

    #[inline(always)]
    fn gather_edge_in(self, buckets: &[u32], table: &[[f64; 8]]) -> [Self; 8] {
        self.edge_in(buckets).gather(table)
    }

    #[inline(always)]
    fn pick(self, table: &[Self]) -> Self {
        *row(table, self as u32)
    }

    #[inline(always)]
    fn ceil(self) -> Self {
        f64::ceil(self)
    }

    #[inline(always)]
    fn copysign(self, sign: Self) -> Self {
        f64::copysign(self, sign)
    }

    #[inline(always)]
    fn mul_add(self, factor: Self, term: Self) -> Self {
        self * factor + term
    }

    #[inline(always)]
    fn less(self, other: Self) -> bool {
        self < other
    }

    #[inline(always)]
    fn less_or_equal(self, other: Self) -> bool {
        self <= other
    }

    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        self == other
    }

    #[inline(always)]
    fn select(mask: bool, yes: Self, no: Self) -> Self {
        if mask { yes } else { no }
    }

    #[inline(always)]
    fn abs(self) -> Self {
        f64::abs(self)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        if self < other { self } else { other }
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        if self > other { self } else { other }
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        f64::sqrt(self)
    }

    #[inline(always)]
    fn floor(self) -> Self {
        f64::floor(self)
    }

    #[inline(always)]
    fn sin_cos(self) -> (Self, Self) {
        f64::sin_cos(self)
    }

    #[inline(always)]
    fn atan2(self, x: Self) -> Self {
        // Most angles in a frame are small, and there the series is exact to the last bit or two.
        if self.abs() >= x / 16.0 {
            return f64::atan2(self, x);
        }
        let z = self / x;
        let z2 = z * z;
        let z4 = z2 * z2;
        let tail = (1.0 / 5.0 - z2 * (1.0 / 7.0))
            + z4 * ((1.0 / 9.0 - z2 * (1.0 / 11.0)) + z4 * (1.0 / 13.0));
        z + z * z2 * (z2 * tail - 1.0 / 3.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_series_for_small_angles_is_the_arctangent() {
        for y in (-700..700).map(|step| f64::from(step) / 1e4) {
            assert!((Real::atan2(y, 1.0) - y.atan()).abs() <= 4e-16 * y.abs(), "{y}");
        }
    }

    #[test]
    fn angles_wrap_to_the_nearer_way_round() {
        for (degrees, wrapped) in [(190.0, -170.0), (-190.0, 170.0), (725.0, 5.0), (-20.0, -20.0)] {
            let result = f64::to_radians(degrees).wrap_angle().to_degrees();
            assert!((result - wrapped).abs() < 1e-9, "{degrees} gave {result}");
        }
    }
}
