//! The number trait that the drivers and the vehicle are written over.

use std::f64::consts::TAU;
use std::fmt::Debug;
use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

/// A yes or no for each car.
pub trait Mask:
    Copy + Debug + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    /// Whether any lane is set.
    fn any(self) -> bool;
    /// A bit for each lane, from the lowest.
    fn bits(self) -> u64;

    /// Whether one lane is set.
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

/// The numbers of the lanes that a [`Mask`] has set, from the lowest.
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
    /// The result of a comparison.
    type Mask: Mask;
    /// What the tables that it reads are made of.
    type Cell: Cell;
    /// How many cars one value holds.
    const LANES: usize;

    /// A value of the same kind as `self`, with `value(lane)` in each lane.
    fn per_lane(self, value: impl Fn(usize) -> f64) -> Self;
    /// A value of the same kind as `self`, with `value` in every lane.
    fn constant(self, value: f64) -> Self;
    /// One car's number.
    fn lane(self, lane: usize) -> f64;
    fn set_lane(&mut self, lane: usize, value: f64);
    /// Does `work`, which must be inlined, in a function of its own that has this type's instructions.
    /// Lanes make long code, and one copy of it both compiles and runs faster than many.
    fn vectorized<T>(self, work: impl FnOnce() -> T) -> T;

    /// The row of `table` at each lane's index, rounded down. Past the end it is any row.
    fn gather(self, table: &[[Self::Cell; 8]]) -> [Self; 8];
    /// The edge at each lane's place among the buckets of an [`ArcIndex`](super::ArcIndex).
    fn edge_in(self, buckets: &[u32]) -> Self;
    /// The row of `table` for the edge that [`Self::edge_in`] gives.
    fn gather_edge_in(self, buckets: &[u32], table: &[[Self::Cell; 8]]) -> [Self; 8];
    /// As [`Self::gather`], from a table in which each lane has values of its own.
    fn pick(self, table: &[Self]) -> Self;

    /// The lanes in which `self` is less than `other`.
    fn less(self, other: Self) -> Self::Mask;
    fn less_or_equal(self, other: Self) -> Self::Mask;
    fn equals(self, other: Self) -> Self::Mask;
    /// `yes` where `mask` is set, and `no` elsewhere.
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
    /// The sine and the cosine of an angle within ±π.
    fn sin_cos(self) -> (Self, Self);
    fn atan2(self, x: Self) -> Self;

    /// [`Self::atan2`] of two numbers that are not negative.
    #[inline(always)]
    fn acute_atan2(self, x: Self) -> Self {
        self.atan2(x)
    }

    /// The lanes that are greater than `bound`.
    #[inline(always)]
    fn above(self, bound: f64) -> Self::Mask {
        self.constant(bound).less(self)
    }

    /// The lanes that are less than `bound`.
    #[inline(always)]
    fn below(self, bound: f64) -> Self::Mask {
        self.less(self.constant(bound))
    }

    #[inline(always)]
    fn at_least(self, bound: f64) -> Self {
        self.max(self.constant(bound))
    }

    /// Clamped to a range.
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

    /// The value a `share` of the way to `other`.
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
