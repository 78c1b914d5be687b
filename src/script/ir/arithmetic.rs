//! What each arithmetic operation gives. The machine and constant folding share it.
//!
//! With one lane the results are those of C++. Many lanes hold everything in 32-bit floats.

use super::instruction::{Instruction, Op};
use super::noise;
use crate::math::{Mask, Real};

/// Unreal's `Fmod` gives zero for a divisor below this.
const SMALLEST_DIVISOR: f64 = 1e-8;

/// Carries out an instruction if it is arithmetic, and says whether it was.
#[inline(always)]
pub fn evaluate<R: Real>(instruction: &Instruction, registers: &mut [R]) -> bool {
    let Instruction { op, narrow, .. } = *instruction;
    let arg = |position: usize| registers[instruction.args[position].index()];
    let a = arg(0);
    let result = match op {
        Op::Add => rounded(a + arg(1), narrow),
        Op::Subtract => rounded(a - arg(1), narrow),
        Op::Multiply => rounded(a * arg(1), narrow),
        Op::Divide => rounded(a / arg(1), narrow),
        Op::MultiplyAdd if R::LANES == 1 => rounded(rounded(a * arg(1), narrow) + arg(2), narrow),
        Op::MultiplyAdd => a.mul_add(arg(1), arg(2)),
        Op::Sqrt => rounded(a.sqrt(), narrow),
        Op::Atan2 => rounded(a.atan2(arg(1)), narrow),
        Op::ToFloat => rounded(a, narrow),
        Op::Negate => -a,
        Op::Abs => a.abs(),
        Op::Min => a.min(arg(1)),
        Op::Max => a.max(arg(1)),
        Op::Clamp => clamp(a, arg(1), arg(2)),
        Op::Floor => a.floor(),
        Op::Ceil => a.ceil(),
        Op::Fmod => remainder(a, arg(1)).only_if(!arg(1).abs().below(SMALLEST_DIVISOR)),
        Op::Less => truth(a, a.less(arg(1))),
        Op::LessOrEqual => truth(a, a.less_or_equal(arg(1))),
        Op::Equal => truth(a, a.equals(arg(1))),
        Op::Not => a.constant(1.0) - a,
        Op::Select => R::select(a.above(0.0), arg(1), arg(2)),
        Op::SelectIfLess => R::select(a.less(arg(1)), arg(2), arg(3)),
        Op::Copy => a,

        // Lanes have quicker ways for these. A guard follows each whole number, in case it leaves what 32 bits hold.
        Op::Sin if R::LANES > 1 => a.wrap_angle().sin_cos().0,
        Op::Cos if R::LANES > 1 => a.wrap_angle().sin_cos().1,
        Op::Tan if R::LANES > 1 => {
            let (sine, cosine) = a.wrap_angle().sin_cos();
            sine / cosine
        }
        Op::Asin if R::LANES > 1 => within_one(a).atan2(other_side(within_one(a))),
        Op::Acos if R::LANES > 1 => other_side(within_one(a)).atan2(within_one(a)),
        Op::ToInteger if R::LANES > 1 => truncated(a),
        Op::IntAdd if R::LANES > 1 => a + arg(1),
        Op::IntSubtract if R::LANES > 1 => a - arg(1),
        Op::IntMultiply if R::LANES > 1 => a * arg(1),
        Op::IntDivide if R::LANES > 1 => truncated(a / arg(1)),
        Op::IntRemainder if R::LANES > 1 => remainder(a, arg(1)),

        _ if op.is_arithmetic() => {
            lane_by_lane(instruction, registers);
            return true;
        }
        _ => return false,
    };
    registers[instruction.out.index()] = result;
    true
}

/// It has a function of its own, so that the quick operations keep their values out of memory.
#[inline(never)]
fn lane_by_lane<R: Real>(instruction: &Instruction, registers: &mut [R]) {
    let Instruction { op, narrow, out, args: [a, b, ..], .. } = *instruction;
    let [a, b] = [a, b].map(|reg| registers[reg.index()]);
    registers[out.index()] = a.per_lane(|lane| of_one_car(op, narrow, a.lane(lane), b.lane(lane)));
}

#[inline]
fn of_one_car(op: Op, narrow: bool, a: f64, b: f64) -> f64 {
    let exact = match op {
        Op::Pow => a.powf(b),
        Op::Exp => a.exp(),
        Op::Sin => a.sin(),
        Op::Cos => a.cos(),
        Op::Tan => a.tan(),
        Op::Asin => within_one(a).asin(),
        Op::Acos => within_one(a).acos(),
        Op::Random => noise::random(a, b),
        Op::Noise => noise::perlin(a, b),
        Op::ToInteger => return to_integer(a, narrow),
        _ => return integer(op, narrow, a as i64, b as i64),
    };
    rounded(exact, narrow)
}

#[inline(always)]
fn rounded<R: Real>(value: R, to_float: bool) -> R {
    if R::LANES == 1 && to_float { value.constant((value.lane(0) as f32).into()) } else { value }
}

#[inline(always)]
fn truth<R: Real>(like: R, mask: R::Mask) -> R {
    like.constant(1.0).only_if(mask)
}

/// As in Unreal, NaN gives the upper bound.
#[inline(always)]
fn clamp<R: Real>(value: R, low: R, high: R) -> R {
    R::select(value.less(low), low, R::select(value.less(high), value, high))
}

#[inline(always)]
fn within_one<R: Real>(value: R) -> R {
    clamp(value, value.constant(-1.0), value.constant(1.0))
}

/// The cosine for a sine, or the sine for a cosine.
#[inline(always)]
fn other_side<R: Real>(side: R) -> R {
    ((-side + 1.0) * (side + 1.0)).sqrt()
}

#[inline(always)]
fn truncated<R: Real>(value: R) -> R {
    // Adding zero turns -0 into 0.
    value.abs().floor().copysign(value) + 0.0
}

/// What is left of `value` after division, with the sign of `value`.
#[inline(always)]
fn remainder<R: Real>(value: R, divisor: R) -> R {
    if R::LANES == 1 {
        let is_left_whole = value.abs().less(divisor.abs()).any();
        return if is_left_whole { value } else { value.constant(value.lane(0) % divisor.lane(0)) };
    }
    let size = divisor.abs();
    let left = (-(value.abs() / size).floor()).mul_add(size, value.abs());
    // A quotient just short of a whole number may round up to it.
    (left + size.only_if(left.below(0.0))).copysign(value)
}

/// What does not fit gives the lowest integer, as it does on x86.
fn to_integer(value: f64, narrow: bool) -> f64 {
    let lowest = if narrow { f64::from(i32::MIN) } else { i64::MIN as f64 };
    if value.abs() < -lowest { value as i64 as f64 } else { lowest }
}

/// A guard catches a zero divisor and a bad shift, so here they need only give something.
#[inline]
fn integer(op: Op, narrow: bool, a: i64, b: i64) -> f64 {
    let result = match op {
        Op::IntAdd => a.saturating_add(b),
        Op::IntSubtract => a.saturating_sub(b),
        Op::IntMultiply => a.saturating_mul(b),
        Op::IntDivide => a.checked_div(b).unwrap_or(0),
        Op::IntRemainder => a.checked_rem(b).unwrap_or(0),
        Op::BitAnd => a & b,
        Op::BitOr => a | b,
        Op::BitXor => a ^ b,
        Op::ShiftLeft => a.wrapping_shl(b as u32),
        Op::ShiftRight => a.wrapping_shr(b as u32),
        _ => unreachable!("the operation is not arithmetic"),
    };
    if narrow { (result as i32).into() } else { result as f64 }
}
