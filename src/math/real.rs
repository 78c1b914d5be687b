//! The number trait that the follower and the vehicle are written over.

use std::f64::consts::TAU;
use std::fmt::Debug;
use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

use super::arc_index::{SHARE_STEPS, edge_in_bucket};
use super::padded;

/// A yes or no for each car.
pub trait Mask:
    Copy + Debug + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    fn any(self) -> bool;
    /// A bit for each lane, from the lowest.
    fn bits(self) -> u64;

    #[inline(always)]
    fn lane(self, lane: usize) -> bool {
        self.bits() >> lane & 1 == 1
    }

    /// The lanes that are set.
    #[inline(always)]
    fn lanes(self) -> SetLanes {
        SetLanes(self.bits())
    }
}

pub struct SetLanes(u64);

impl Iterator for SetLanes {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        std::hint::cold_path();
        let lane = self.0.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(lane as usize)
    }
}

/// One entry of a look-up table that all cars share.
pub trait Cell: Copy + Debug {
    /// Rows in the form that [`Real::gather`] reads.
    fn table(rows: impl Iterator<Item = [f64; 8]>) -> Vec<[Self; 8]>;
}

/// A number for each car: `f64` for a recorded run, lanes for a batch.
///
/// Constants are made from an existing value, because a SIMD vector carries the proof that its
/// instructions exist. Table indices are whole numbers of this same type.
pub trait Real:
    Copy
    + Debug
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + Add<f64, Output = Self>
    + Sub<f64, Output = Self>
    + Mul<f64, Output = Self>
{
    type Mask: Mask;
    type Cell: Cell;
    const LANES: usize;

    /// A value of the same kind as `self`, with `value(lane)` in each lane.
    fn per_lane(self, value: impl Fn(usize) -> f64) -> Self;
    fn constant(self, value: f64) -> Self;
    fn lane(self, lane: usize) -> f64;
    fn set_lane(&mut self, lane: usize, value: f64);
    /// Does `work`, which must be inlined, in a function of its own that has this type's instructions.
    /// Lanes make long code, and one copy of it both compiles and runs faster than many.
    fn vectorized<T>(self, work: impl FnOnce() -> T) -> T;

    /// The row of `table` at each lane's index, rounded down. Past the end it is any row.
    fn gather(self, table: &[[Self::Cell; 8]]) -> [Self; 8];
    /// The edge at each lane's place among the buckets of an [`ArcIndex`](super::ArcIndex).
    fn edge_in(self, buckets: &[u32]) -> Self;
    /// That edge's row.
    fn gather_edge_in(self, buckets: &[u32], table: &[[Self::Cell; 8]]) -> [Self; 8];
    /// As [`Self::gather`], from a table in which each lane has values of its own.
    fn pick(self, table: &[Self]) -> Self;

    fn less(self, other: Self) -> Self::Mask;
    fn less_or_equal(self, other: Self) -> Self::Mask;
    fn equals(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;

    fn abs(self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn sqrt(self) -> Self;
    fn floor(self) -> Self;
    fn ceil(self) -> Self;
    fn copysign(self, sign: Self) -> Self;
    /// `self * factor + term`, which lanes may round only once.
    fn mul_add(self, factor: Self, term: Self) -> Self;
    /// Of an angle within ±π.
    fn sin_cos(self) -> (Self, Self);
    fn atan2(self, x: Self) -> Self;

    /// [`Self::atan2`] of two numbers that are not negative.
    #[inline(always)]
    fn acute_atan2(self, x: Self) -> Self {
        self.atan2(x)
    }

    #[inline(always)]
    fn above(self, bound: f64) -> Self::Mask {
        self.constant(bound).less(self)
    }

    #[inline(always)]
    fn below(self, bound: f64) -> Self::Mask {
        self.less(self.constant(bound))
    }

    #[inline(always)]
    fn at_least(self, bound: f64) -> Self {
        self.max(self.constant(bound))
    }

    #[inline(always)]
    fn within(self, low: f64, high: f64) -> Self {
        self.at_least(low).min(self.constant(high))
    }

    /// `self` where `mask` is set, else zero.
    #[inline(always)]
    fn only_if(self, mask: Self::Mask) -> Self {
        Self::select(mask, self, self.constant(0.0))
    }

    /// Takes `new` where `mask` is set. As a plain select it would be compiled to a masked store,
    /// which is slow on AMD's processors.
    #[inline(always)]
    fn set_if(&mut self, mask: Self::Mask, new: Self) {
        *self = new.only_if(mask) + self.only_if(!mask);
    }

    #[inline(always)]
    fn lerp(self, other: Self, share: Self) -> Self {
        (other - self).mul_add(share, self)
    }

    /// The same angle within ±π.
    #[inline(always)]
    fn wrap_angle(self) -> Self {
        let turns = self.mul_add(self.constant(1.0 / TAU), self.constant(0.5)).floor();
        turns.mul_add(self.constant(-TAU), self)
    }
}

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

impl Cell for f32 {
    fn table(rows: impl Iterator<Item = [f64; 8]>) -> Vec<[Self; 8]> {
        padded(rows.map(|row| row.map(|value| value as f32)).collect())
    }
}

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
        let (z2, z4) = (z * z, z * z * (z * z));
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
