//! A typed number in code that is being written. Arithmetic on it writes instructions, by C++'s rules.

use std::ops::{Add, Div, Mul, Neg, Not, Sub};

use super::builder::CodeBuilder;
use super::code::MachineInput;
use super::instruction::{Op, Reg};
use crate::script::fault::FaultKind;
use crate::script::operator::BinaryOp;
use crate::script::types::Scalar;

/// The largest whole numbers that are sure not to have been rounded.
const EXACT_IN_32_BITS: f64 = (1 << 24) as f64 - 1.0;
const EXACT_IN_64_BITS: f64 = (1_u64 << 53) as f64 - 1.0;

/// A register and its type. In arithmetic with it, a Rust literal takes that same type.
#[derive(Clone, Copy)]
pub struct Num<'b> {
    pub builder: &'b CodeBuilder,
    pub reg: Reg,
    pub ty: Scalar,
}

impl<'b> Num<'b> {
    pub fn constant(builder: &'b CodeBuilder, value: f64, ty: Scalar) -> Self {
        let value = if ty == Scalar::Float { (value as f32).into() } else { value };
        Self { builder, reg: builder.constant(value), ty }
    }

    /// An input, as a `double`.
    pub fn input(builder: &'b CodeBuilder, input: MachineInput) -> Self {
        Self { builder, reg: input.reg(), ty: Scalar::Double }
    }

    /// A constant of the same type.
    pub fn like(self, value: f64) -> Self {
        Self::constant(self.builder, value, self.ty)
    }

    /// It is known to be zero before the code runs.
    pub fn is_zero(self) -> bool {
        self.builder.value_of(self.reg) == Some(0.0)
    }

    /// The operation on it and `others`, which have its type, as the result does.
    pub fn apply(self, op: Op, others: &[Self]) -> Self {
        let args: Vec<_> = std::iter::once(&self).chain(others).map(|num| num.reg).collect();
        let narrow = matches!(self.ty, Scalar::Float | Scalar::Int32);
        Self { reg: self.builder.arithmetic(op, narrow, &args), ..self }
    }

    /// C++'s conversion to another type.
    pub fn to(self, ty: Scalar) -> Self {
        let retyped = Self { ty, ..self };
        let stays_in_32_bits =
            self.builder.target.in_lanes && self.builder.value_of(self.reg).is_none();
        match (self.ty, ty) {
            _ if self.ty == ty => self,
            (Scalar::Bool, _) | (_, Scalar::Double) | (Scalar::Int32, Scalar::Int64) => retyped,
            (_, Scalar::Bool) => !self.equals(self.like(0.0)),
            (Scalar::Int64, _) | (_, Scalar::Float) if stays_in_32_bits => retyped,
            (_, Scalar::Float) => retyped.apply(Op::ToFloat, &[]),
            (Scalar::Int64, _) => retyped.apply(Op::IntAdd, &[retyped.like(0.0)]),
            _ => retyped.apply(Op::ToInteger, &[]).exact_in_lanes(),
        }
    }

    /// Sends a car whose whole number is too large for a lane to be driven by itself.
    fn exact_in_lanes(self) -> Self {
        if self.builder.target.in_lanes {
            let bounds = [-EXACT_IN_32_BITS, EXACT_IN_32_BITS];
            self.builder.require(self.reg, bounds, FaultKind::NeedsPrecision);
        }
        self
    }

    /// The operator, after the usual arithmetic conversions.
    pub fn binary(self, op: BinaryOp, other: Self) -> Self {
        let ty = if op.is_shift() { self.ty.promoted() } else { self.ty.common(other.ty) };
        let left = self.to(ty);
        let right = other.to(ty);
        let compare =
            |op, first: Self, second| Self { ty: Scalar::Bool, ..first.apply(op, &[second]) };
        let either = |floating, whole| {
            if ty.is_floating() {
                left.apply(floating, &[right])
            } else {
                left.integer(whole, right)
            }
        };
        match op {
            BinaryOp::Add => either(Op::Add, Op::IntAdd),
            BinaryOp::Subtract => either(Op::Subtract, Op::IntSubtract),
            BinaryOp::Multiply => either(Op::Multiply, Op::IntMultiply),
            BinaryOp::Divide => either(Op::Divide, Op::IntDivide),
            BinaryOp::Remainder => left.integer(Op::IntRemainder, right),
            BinaryOp::BitAnd => left.integer(Op::BitAnd, right),
            BinaryOp::BitOr => left.integer(Op::BitOr, right),
            BinaryOp::BitXor => left.integer(Op::BitXor, right),
            BinaryOp::ShiftLeft => left.integer(Op::ShiftLeft, right),
            BinaryOp::ShiftRight => left.integer(Op::ShiftRight, right),
            BinaryOp::Less => compare(Op::Less, left, right),
            BinaryOp::LessOrEqual => compare(Op::LessOrEqual, left, right),
            BinaryOp::Greater => compare(Op::Less, right, left),
            BinaryOp::GreaterOrEqual => compare(Op::LessOrEqual, right, left),
            BinaryOp::Equal => compare(Op::Equal, left, right),
            BinaryOp::NotEqual => !compare(Op::Equal, left, right),
        }
    }

    /// An operation on whole numbers, with its guards.
    fn integer(self, op: Op, other: Self) -> Self {
        let builder = self.builder;
        if matches!(op, Op::IntDivide | Op::IntRemainder) {
            builder.require(other.abs().reg, [1.0, f64::INFINITY], FaultKind::DivisionByZero);
        }
        if matches!(op, Op::ShiftLeft | Op::ShiftRight) {
            let widest = if self.ty == Scalar::Int64 { 63.0 } else { 31.0 };
            builder.require(other.reg, [0.0, widest], FaultKind::ShiftOutOfRange);
        }
        let result = self.apply(op, &[other]);
        if builder.value_of(result.reg).is_none() {
            self.exact_in_lanes();
            other.exact_in_lanes();
            result.exact_in_lanes();
        }
        if self.ty == Scalar::Int64 {
            let bounds = [-EXACT_IN_64_BITS, EXACT_IN_64_BITS];
            builder.require(result.reg, bounds, FaultKind::WholeNumberTooLarge);
        }
        result
    }

    pub fn less(self, other: Self) -> Self {
        self.binary(BinaryOp::Less, other)
    }

    pub fn at_most(self, other: Self) -> Self {
        self.binary(BinaryOp::LessOrEqual, other)
    }

    pub fn equals(self, other: Self) -> Self {
        self.binary(BinaryOp::Equal, other)
    }

    pub fn below(self, bound: f64) -> Self {
        self.less(self.like(bound))
    }

    pub fn above(self, bound: f64) -> Self {
        self.like(bound).less(self)
    }

    /// `self ? yes : no`.
    pub fn select(self, yes: Self, no: Self) -> Self {
        Self { reg: self.builder.select(self.reg, yes.reg, no.reg), ..yes }
    }

    pub fn abs(self) -> Self {
        self.apply(Op::Abs, &[])
    }

    pub fn sqrt(self) -> Self {
        self.apply(Op::Sqrt, &[])
    }

    pub fn within(self, low: f64, high: f64) -> Self {
        self.apply(Op::Clamp, &[self.like(low), self.like(high)])
    }

    pub fn degrees(self) -> Self {
        self * (self.like(180.0) / std::f64::consts::PI)
    }

    pub fn radians(self) -> Self {
        self * (self.like(std::f64::consts::PI) / 180.0)
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $op:ident),*) => {$(
        impl $operator for Num<'_> {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                self.binary(BinaryOp::$op, other)
            }
        }

        impl $operator<f64> for Num<'_> {
            type Output = Self;
            fn $method(self, other: f64) -> Self {
                self.binary(BinaryOp::$op, self.like(other))
            }
        }
    )*};
}

operators!(Add add Add, Sub sub Subtract, Mul mul Multiply, Div div Divide);

impl Neg for Num<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        if self.ty.is_floating() { self.apply(Op::Negate, &[]) } else { self.like(0.0) - self }
    }
}

impl Not for Num<'_> {
    type Output = Self;

    fn not(self) -> Self {
        let truth = self.to(Scalar::Bool);
        Self { reg: self.builder.not(truth.reg), ..truth }
    }
}
