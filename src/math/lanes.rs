//! Sixteen cars side by side in 32-bit floats, on whichever SIMD instructions the machine has.
//!
//! Every function here is inlined, since only then is it compiled for the caller's instructions.

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, mask32x16, u32x16};

use super::bucket::{SHARE_STEPS, edge_in_bucket};
use super::real::{Cell, Mask, Real};
use super::transpose::{Masked, eight_rows, padded};
use super::trig;

/// How many cars a batch drives at once. With AVX2 this is two vectors, whose work overlaps.
/// One alone would wait on its own results.
pub const LANES: usize = 16;

/// A number for each of [`LANES`] cars.
#[derive(Clone, Copy, Debug)]
pub struct Lanes<S: Simd>(f32x16<S>);

/// A yes or no for each of [`LANES`] cars.
#[derive(Clone, Copy, Debug)]
pub struct LaneMask<S: Simd>(mask32x16<S>);

macro_rules! lanewise {
    ($lanes:ident: $($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator for $lanes<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}

macro_rules! with_constant {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator<f64> for Lanes<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: f64) -> Self {
                self.$method(self.constant(other))
            }
        }
    )*};
}

lanewise!(Lanes: Add add, Sub sub, Mul mul, Div div);
lanewise!(LaneMask: BitAnd bitand, BitOr bitor);
with_constant!(Add add, Sub sub, Mul mul);

impl<S: Simd> Neg for Lanes<S> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl<S: Simd> Not for LaneMask<S> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<S: Simd> Mask for LaneMask<S> {
    #[inline(always)]
    fn any(self) -> bool {
        self.0.any_true()
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        self.0.to_bitmask()
    }
}

impl Cell for f32 {
    fn table(rows: impl Iterator<Item = [f64; 8]>) -> Vec<[Self; 8]> {
        padded(rows.map(|row| row.map(|value| value as f32)).collect())
    }
}

impl<S: Simd> Lanes<S> {
    /// Zero in every lane. All other values are made from this one.
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self(f32x16::splat(simd, 0.0))
    }

    /// Rounded toward zero. What is negative or not a number comes out as zero or too large.
    #[inline(always)]
    fn whole(self) -> [u32; LANES] {
        let whole: i32x16<S> = self.0.to_int();
        // Through memory each lane costs one load, which is cheaper than extracting it.
        std::hint::black_box(whole.bitcast::<u32x16<S>>().to_array())
    }

    #[inline(always)]
    fn edges_in(self, buckets: &[u32]) -> [u32; LANES] {
        let buckets = Masked::new(buckets);
        let mut edges = self.whole();
        let steps = ((self - self.floor()) * SHARE_STEPS).whole();
        for lane in 0..LANES {
            edges[lane] = edge_in_bucket(*buckets.row(edges[lane]), steps[lane]);
        }
        edges
    }

    /// Loads a row for each lane and turns them into columns, which beats a gather instruction.
    #[inline(always)]
    fn columns(self, table: &[[f32; 8]], indices: [u32; LANES]) -> [Self; 8] {
        let table = Masked::new(table);
        let simd = self.0.simd;
        let (low, high) = indices.split_at(8);
        let low = eight_rows(simd, table, low);
        let high = eight_rows(simd, table, high);
        let mut columns = [self; 8];
        for column in 0..8 {
            columns[column] = Self(low[column].combine(high[column]));
        }
        columns
    }
}

impl<S: Simd> Real for Lanes<S> {
    type Mask = LaneMask<S>;
    type Cell = f32;
    const LANES: usize = LANES;

    #[inline(always)]
    fn per_lane(self, value: impl Fn(usize) -> f64) -> Self {
        Self(f32x16::from_fn(self.0.simd, |lane| value(lane) as f32))
    }

    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        Self(f32x16::splat(self.0.simd, value as f32))
    }

    #[inline(always)]
    fn lane(self, lane: usize) -> f64 {
        self.0[lane].into()
    }

    #[inline(always)]
    fn set_lane(&mut self, lane: usize, value: f64) {
        self.0[lane] = value as f32;
    }

    #[inline(never)]
    fn vectorized<T>(self, work: impl FnOnce() -> T) -> T {
        self.0.simd.vectorize(work)
    }

    #[inline(always)]
    fn gather(self, table: &[[f32; 8]]) -> [Self; 8] {
        self.columns(table, self.whole())
    }

    #[inline(always)]
    fn edge_in(self, buckets: &[u32]) -> Self {
        Self(u32x16::simd_from(self.0.simd, self.edges_in(buckets)).to_float())
    }

    #[inline(always)]
    fn gather_edge_in(self, buckets: &[u32], table: &[[f32; 8]]) -> [Self; 8] {
        self.columns(table, self.edges_in(buckets))
    }

    #[inline(always)]
    fn pick(self, table: &[Self]) -> Self {
        let indices = self.whole();
        let mut picked = [0.0; LANES];
        for lane in 0..LANES {
            picked[lane] = table[(indices[lane] as usize).min(table.len() - 1)].0[lane];
        }
        Self(picked.simd_into(self.0.simd))
    }

    #[inline(always)]
    fn less(self, other: Self) -> LaneMask<S> {
        LaneMask(self.0.simd_lt(other.0))
    }

    #[inline(always)]
    fn less_or_equal(self, other: Self) -> LaneMask<S> {
        LaneMask(self.0.simd_le(other.0))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> LaneMask<S> {
        LaneMask(self.0.simd_eq(other.0))
    }

    #[inline(always)]
    fn select(mask: LaneMask<S>, yes: Self, no: Self) -> Self {
        Self(mask.0.select(yes.0, no.0))
    }

    #[inline(always)]
    fn only_if(self, mask: LaneMask<S>) -> Self {
        Self((self.0.bitcast::<i32x16<S>>() & mask.0.to_vector()).bitcast())
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    #[inline(always)]
    fn floor(self) -> Self {
        Self(self.0.floor())
    }

    #[inline(always)]
    fn ceil(self) -> Self {
        Self(self.0.ceil())
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    #[inline(always)]
    fn copysign(self, other: Self) -> Self {
        Self(self.0.copysign(other.0))
    }

    #[inline(always)]
    fn mul_add(self, factor: Self, term: Self) -> Self {
        Self(self.0.mul_add(factor.0, term.0))
    }

    #[inline(always)]
    fn sin_cos(self) -> (Self, Self) {
        trig::sin_cos(self)
    }

    #[inline(always)]
    fn acute_atan2(self, x: Self) -> Self {
        trig::acute_atan2(self, x)
    }

    #[inline(always)]
    fn atan2(self, x: Self) -> Self {
        trig::atan2(self, x)
    }
}
