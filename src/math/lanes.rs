//! Eight cars side by side in 32-bit floats.

use std::array::from_fn;
use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

use super::{Mask, Real};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct F32x8(pub [f32; 8]);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mask8(pub [bool; 8]);

macro_rules! lanewise {
    ($lanes:ident: $($operator:ident $method:ident),*) => {$(
        impl $operator for $lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|lane| self.0[lane].$method(other.0[lane])))
            }
        }
    )*};
}

macro_rules! with_constant {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator<f64> for F32x8 {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f64) -> Self {
                self.$method(self.constant(other))
            }
        }
    )*};
}

lanewise!(F32x8: Add add, Sub sub, Mul mul, Div div);
lanewise!(Mask8: BitAnd bitand, BitOr bitor);
with_constant!(Add add, Sub sub, Mul mul);

impl Neg for F32x8 {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.map(Neg::neg))
    }
}

impl Not for Mask8 {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}

impl Mask for Mask8 {
    fn any(self) -> bool {
        self.0.contains(&true)
    }
}

impl Real for F32x8 {
    type Mask = Mask8;
    type Cell = f32;

    fn per_lane(self, value: impl Fn(usize) -> f64) -> Self {
        Self(from_fn(|lane| value(lane) as f32))
    }

    fn gather<const K: usize>(self, table: &[[f32; K]]) -> [Self; K] {
        let rows = self.0.map(|index| table[(index as usize).min(table.len() - 1)]);
        from_fn(|column| Self(rows.map(|row| row[column])))
    }

    fn gather_index(self, table: &[u32]) -> Self {
        Self(self.0.map(|index| table[(index as usize).min(table.len() - 1)] as f32))
    }

    fn pick(self, table: &[Self]) -> Self {
        Self(from_fn(|lane| table[(self.0[lane] as usize).min(table.len() - 1)].0[lane]))
    }

    fn less(self, other: Self) -> Mask8 {
        Mask8(from_fn(|lane| self.0[lane] < other.0[lane]))
    }

    fn select(mask: Mask8, yes: Self, no: Self) -> Self {
        Self(from_fn(|lane| if mask.0[lane] { yes.0[lane] } else { no.0[lane] }))
    }

    fn abs(self) -> Self {
        Self(self.0.map(f32::abs))
    }

    fn min(self, other: Self) -> Self {
        Self::select(self.less(other), self, other)
    }

    fn max(self, other: Self) -> Self {
        Self::select(other.less(self), self, other)
    }

    fn sqrt(self) -> Self {
        Self(self.0.map(f32::sqrt))
    }

    fn floor(self) -> Self {
        Self(self.0.map(f32::floor))
    }

    fn sin_cos(self) -> (Self, Self) {
        (Self(self.0.map(f32::sin)), Self(self.0.map(f32::cos)))
    }

    fn atan2(self, x: Self) -> Self {
        Self(from_fn(|lane| self.0[lane].atan2(x.0[lane])))
    }
}
