//! The number trait that the follower and the vehicle are written over.

use std::f64::consts::TAU;
use std::fmt::Debug;
use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

/// A yes or no for each car.
pub trait Mask:
    Copy + Debug + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    fn any(self) -> bool;
}

/// One entry of a look-up table that all cars share.
pub trait Cell: Copy + Debug {
    fn from_f64(value: f64) -> Self;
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

    /// A value of the same kind as `self`, with `value(lane)` in each lane.
    fn per_lane(self, value: impl Fn(usize) -> f64) -> Self;
    /// The row of `table` at each lane's index, rounded down and held to the last row.
    fn gather<const K: usize>(self, table: &[[Self::Cell; K]]) -> [Self; K];
    /// As [`Self::gather`], from a table of indices.
    fn gather_index(self, table: &[u32]) -> Self;
    /// As [`Self::gather`], from a table in which each lane has values of its own.
    fn pick(self, table: &[Self]) -> Self;

    fn less(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;

    fn abs(self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn sqrt(self) -> Self;
    fn floor(self) -> Self;
    fn sin_cos(self) -> (Self, Self);
    fn atan2(self, x: Self) -> Self;

    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        self.per_lane(|_| value)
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

    #[inline(always)]
    fn ceil(self) -> Self {
        -(-self).floor()
    }

    #[inline(always)]
    fn mix(self, other: Self, share: Self) -> Self {
        self + (other - self) * share
    }

    /// The same angle within ±π.
    #[inline(always)]
    fn wrap_angle(self) -> Self {
        self - (self * (1.0 / TAU) + 0.5).floor() * TAU
    }
}

impl Mask for bool {
    #[inline(always)]
    fn any(self) -> bool {
        self
    }
}

impl Cell for f64 {
    fn from_f64(value: f64) -> Self {
        value
    }
}

impl Cell for f32 {
    fn from_f64(value: f64) -> Self {
        value as f32
    }
}

impl Real for f64 {
    type Mask = bool;
    type Cell = f64;

    #[inline(always)]
    fn per_lane(self, value: impl Fn(usize) -> f64) -> Self {
        value(0)
    }

    #[inline(always)]
    fn gather<const K: usize>(self, table: &[[f64; K]]) -> [Self; K] {
        table[(self as u32 as usize).min(table.len() - 1)]
    }

    #[inline(always)]
    fn gather_index(self, table: &[u32]) -> Self {
        table[(self as u32 as usize).min(table.len() - 1)].into()
    }

    #[inline(always)]
    fn pick(self, table: &[Self]) -> Self {
        table[(self as u32 as usize).min(table.len() - 1)]
    }

    #[inline(always)]
    fn less(self, other: Self) -> bool {
        self < other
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
