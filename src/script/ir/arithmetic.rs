//! What each arithmetic operation gives. The machine and constant folding share it.
//!
//! With one lane the results are those of C++. Many lanes hold everything in 32-bit floats.

use super::instruction::Op;
use super::noise;
use crate::math::Real;

/// Unreal's `Fmod` gives zero for a divisor below this.
const SMALLEST_DIVISOR: f64 = 1e-8;

/// The result of `op`, whose arguments `arg` gives by position.
///
/// # Panics
/// If the operation needs a spline, an array or the flow of control.
#[inline(always)]
pub fn evaluate<R: Real>(op: Op, narrow: bool, arg: impl Fn(usize) -> R) -> R {
    let a = arg(0);
    let exact = match op {
        Op::Add => a + arg(1),
        Op::Subtract => a - arg(1),
        Op::Multiply => a * arg(1),
        Op::Divide => a / arg(1),
        Op::MultiplyAdd if R::LANES == 1 => rounded(a * arg(1), narrow) + arg(2),
        Op::MultiplyAdd => a.mul_add(arg(1), arg(2)),
        Op::Sqrt => a.sqrt(),
        Op::Pow => each(a, arg(1), f64::powf),
        Op::Exp => each(a, a, |x, _| x.exp()),
        Op::Sin if R::LANES == 1 => each(a, a, |x, _| x.sin()),
        Op::Cos if R::LANES == 1 => each(a, a, |x, _| x.cos()),
        Op::Tan if R::LANES == 1 => each(a, a, |x, _| x.tan()),
        Op::Asin if R::LANES == 1 => each(a, a, |x, _| within_one(x).asin()),
        Op::Acos if R::LANES == 1 => each(a, a, |x, _| within_one(x).acos()),
        Op::Sin => a.wrap_angle().sin_cos().0,
        Op::Cos => a.wrap_angle().sin_cos().1,
        Op::Tan => {
            let (sine, cosine) = a.wrap_angle().sin_cos();
            sine / cosine
        }
        Op::Asin => within_one(a).atan2(other_side(within_one(a))),
        Op::Acos => other_side(within_one(a)).atan2(within_one(a)),
        Op::Atan2 => a.atan2(arg(1)),
        Op::Random => each(a, arg(1), noise::random),
        Op::Noise => each(a, arg(1), noise::perlin),
        Op::ToFloat => a,

        // These need no rounding.
        Op::Negate => return -a,
        Op::Abs => return a.abs(),
        Op::Min => return a.min(arg(1)),
        Op::Max => return a.max(arg(1)),
        Op::Clamp => return clamp(a, arg(1), arg(2)),
        Op::Floor => return a.floor(),
        Op::Ceil => return a.ceil(),
        Op::Fmod => return remainder(a, arg(1)).only_if(!arg(1).abs().below(SMALLEST_DIVISOR)),
        Op::Less => return truth(a, a.less(arg(1))),
        Op::LessOrEqual => return truth(a, a.less_or_equal(arg(1))),
        Op::Equal => return truth(a, a.equals(arg(1))),
        Op::Not => return a.constant(1.0) - a,
        Op::Select => return R::select(a.above(0.0), arg(1), arg(2)),
        Op::SelectIfLess => return R::select(a.less(arg(1)), arg(2), arg(3)),
        Op::Copy => return a,

        // In lanes, a guard follows each of these in case it leaves what 32 bits hold exactly.
        Op::ToInteger if R::LANES > 1 => return truncated(a),
        Op::IntAdd if R::LANES > 1 => return a + arg(1),
        Op::IntSubtract if R::LANES > 1 => return a - arg(1),
        Op::IntMultiply if R::LANES > 1 => return a * arg(1),
        Op::IntDivide if R::LANES > 1 => return truncated(a / arg(1)),
        Op::IntRemainder if R::LANES > 1 => return remainder(a, arg(1)),
        Op::ToInteger => return each(a, a, |x, _| to_integer(x, narrow)),
        _ => return each(a, arg(1), |a, b| integer(op, narrow, a as i64, b as i64)),
    };
    rounded(exact, narrow)
}

#[inline(always)]
fn each<R: Real>(a: R, b: R, function: impl Fn(f64, f64) -> f64) -> R {
    a.per_lane(|lane| function(a.lane(lane), b.lane(lane)))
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
        return each(value, divisor, |x, y| if x.abs() < y.abs() { x } else { x % y });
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
