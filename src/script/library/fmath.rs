//! `FMath` and `UKismetMathLibrary`.

use std::f64::consts::PI;

use super::builtin::Takes::{Floating, Number, Unconverted};
use super::builtin::{
    Builtin, Call, DOUBLE, Emit, FLOAT, FunctionOwner, ROTATOR, Returns, SMALL_NUMBER, Takes,
    VECTOR, VECTOR_2D,
};
use crate::script::ir::{MachineInput, Num, Op, Vector};
use crate::script::types::{Scalar, Type};

const FMATH: FunctionOwner = FunctionOwner::Scope("FMath");
const KISMET: FunctionOwner = FunctionOwner::Scope("UKismetMathLibrary");

/// The count of random numbers starts again here, while 32 bits still hold it.
const RANDOM_PERIOD: f64 = (1 << 23) as f64;

/// A function whose result has the common type of its arguments.
const fn generic(name: &'static str, takes: &'static [Takes], emit: Emit) -> Builtin {
    Builtin::new(FMATH, name, takes, Type::Void, emit).returning(Returns::Common)
}

const fn to_int(name: &'static str, emit: Emit) -> Builtin {
    generic(name, &[Floating], emit).returning(Returns::Whole)
}

pub const ALL: &[Builtin] = &[
    generic("Abs", &[Number], |call| direct(call, Op::Abs)),
    generic("Sign", &[Number], sign),
    generic("Min", &[Number; 2], |call| direct(call, Op::Min)),
    generic("Max", &[Number; 2], |call| direct(call, Op::Max)),
    generic("Clamp", &[Number; 3], |call| direct(call, Op::Clamp)),
    generic("Lerp", &[Number, Number, Unconverted], lerp_each),
    Builtin::new(FMATH, "Lerp", &[VECTOR, VECTOR, DOUBLE], Type::Vector, lerp_each),
    Builtin::new(FMATH, "Lerp", &[VECTOR_2D, VECTOR_2D, DOUBLE], Type::Vector2D, lerp_each),
    Builtin::new(FMATH, "Lerp", &[ROTATOR, ROTATOR, DOUBLE], Type::Rotator, |call| {
        (call.vector(0) + delta_rotator(call.vector(1), call.vector(0)) * call.number(2)).0.into()
    }),
    generic("Square", &[Number], |call| vec![call.number(0) * call.number(0)]),
    generic("Sqrt", &[Floating], |call| direct(call, Op::Sqrt)),
    generic("Pow", &[Floating; 2], pow),
    generic("Exp", &[Floating], |call| direct(call, Op::Exp)),
    generic("Fmod", &[Floating; 2], |call| direct(call, Op::Fmod)),
    to_int("FloorToInt", |call| whole(call.number(0), Op::Floor)),
    to_int("CeilToInt", |call| whole(call.number(0), Op::Ceil)),
    to_int("RoundToInt", |call| whole(call.number(0) + 0.5, Op::Floor)),
    generic("Sin", &[Floating], |call| direct(call, Op::Sin)),
    generic("Cos", &[Floating], |call| direct(call, Op::Cos)),
    generic("Tan", &[Floating], |call| direct(call, Op::Tan)),
    generic("Asin", &[Floating], |call| direct(call, Op::Asin)),
    generic("Acos", &[Floating], |call| direct(call, Op::Acos)),
    generic("Atan", &[Floating], |call| {
        vec![call.number(0).apply(Op::Atan2, &[call.number(0).like(1.0)])]
    }),
    generic("Atan2", &[Floating; 2], |call| direct(call, Op::Atan2)),
    generic("SmoothStep", &[Floating; 3], smooth_step),
    generic("RadiansToDegrees", &[Floating], |call| vec![call.number(0).degrees()]),
    generic("DegreesToRadians", &[Floating], |call| vec![call.number(0).radians()]),
    generic("UnwindDegrees", &[Floating], |call| vec![unwind(call.number(0), 180.0)]),
    generic("UnwindRadians", &[Floating], |call| vec![unwind(call.number(0), PI)]),
    generic("FindDeltaAngleDegrees", &[Floating; 2], delta_angle),
    generic("FInterpTo", &[Floating; 4], interp_to),
    generic("FInterpConstantTo", &[Floating; 4], interp_constant_to),
    Builtin::new(FMATH, "IsNearlyZero", &[Floating; 2], Type::BOOL, |call| {
        vec![call.number(0).abs().at_most(call.tolerance(1))]
    })
    .optional(1),
    Builtin::new(
        FMATH,
        "GetMappedRangeValueClamped",
        &[VECTOR_2D, VECTOR_2D, DOUBLE],
        Type::DOUBLE,
        |call| map_range(call.number(2), &call.joined()),
    ),
    generic("FRandRange", &[Floating; 2], random_range),
    Builtin::new(FMATH, "PerlinNoise1D", &[FLOAT], Type::FLOAT, |call| {
        vec![call.number(0).apply(Op::Noise, &[Num::input(call.builder, MachineInput::Seed)])]
    }),
    Builtin::new(KISMET, "FindLookAtRotation", &[VECTOR; 2], Type::Rotator, |call| {
        (call.vector(1) - call.vector(0)).rotation().0.into()
    }),
    Builtin::new(KISMET, "NormalizedDeltaRotator", &[ROTATOR; 2], Type::Rotator, |call| {
        delta_rotator(call.vector(0), call.vector(1)).0.into()
    }),
    Builtin::new(KISMET, "MapRangeClamped", &[DOUBLE; 5], Type::DOUBLE, |call| {
        map_range(call.number(0), &call.joined()[1..])
    }),
];

/// A function that is one instruction.
fn direct<'b>(call: &Call<'b>, op: Op) -> Vec<Num<'b>> {
    vec![call.number(0).apply(op, &call.joined()[1..])]
}

fn sign<'b>(call: &Call<'b>) -> Vec<Num<'b>> {
    let value = call.number(0);
    let unless_positive = value.below(0.0).select(value.like(-1.0), value.like(0.0));
    vec![value.above(0.0).select(value.like(1.0), unless_positive)]
}

fn lerp<'b>(from: Num<'b>, to: Num<'b>, share: Num<'b>) -> Num<'b> {
    (from + share * (to - from)).to(from.ty)
}

fn lerp_each<'b>(call: &Call<'b>) -> Vec<Num<'b>> {
    let ends = call.arguments[0].iter().zip(&call.arguments[1]);
    ends.map(|(&from, &to)| lerp(from, to, call.number(2))).collect()
}

fn pow<'b>(call: &Call<'b>) -> Vec<Num<'b>> {
    let [base, exponent] = call.numbers();
    match call.builder.value_of(exponent.reg) {
        Some(2.0) => vec![base * base],
        _ => direct(call, Op::Pow),
    }
}

fn whole(value: Num<'_>, rounding: Op) -> Vec<Num<'_>> {
    let ty = if value.ty == Scalar::Double { Scalar::Int64 } else { Scalar::Int32 };
    vec![value.apply(rounding, &[]).to(ty)]
}

fn smooth_step<'b>(call: &Call<'b>) -> Vec<Num<'b>> {
    let [low, high, value] = call.numbers();
    let share = (value - low) / (high - low);
    let eased = share * share * (share.like(3.0) - share * 2.0);
    vec![
        value.less(low).select(value.like(0.0), high.at_most(value).select(value.like(1.0), eased)),
    ]
}

/// Whole turns are taken off until it is within a half turn. A half turn itself stays as it is.
fn unwind(angle: Num<'_>, half_turn: f64) -> Num<'_> {
    let turns = ((angle.abs() - half_turn) / (2.0 * half_turn)).apply(Op::Ceil, &[]);
    let excess = turns * (2.0 * half_turn);
    angle.below(0.0).select(angle + excess, angle - excess)
}

/// The same angle above -180° and up to 180°, as a rotator keeps it.
pub fn normalized_axis(degrees: Num<'_>) -> Num<'_> {
    degrees - ((degrees - 180.0) / 360.0).apply(Op::Ceil, &[]) * 360.0
}

fn delta_rotator<'b>(to: Vector<'b>, from: Vector<'b>) -> Vector<'b> {
    (to - from).map(normalized_axis)
}

/// Unreal takes off one turn at most.
fn delta_angle<'b>(call: &Call<'b>) -> Vec<Num<'b>> {
    let delta = call.number(1) - call.number(0);
    vec![delta.above(180.0).select(delta - 360.0, delta.below(-180.0).select(delta + 360.0, delta))]
}

fn interp_to<'b>(call: &Call<'b>) -> Vec<Num<'b>> {
    let [current, target, delta_time, speed] = call.numbers();
    let gap = target - current;
    let eased = current + gap * (delta_time * speed).within(0.0, 1.0);
    let with_speed = (gap * gap).below(SMALL_NUMBER).select(target, eased);
    vec![speed.at_most(speed.like(0.0)).select(target, with_speed)]
}

fn interp_constant_to<'b>(call: &Call<'b>) -> Vec<Num<'b>> {
    let [current, target, delta_time, speed] = call.numbers();
    let gap = target - current;
    let step = speed * delta_time;
    let moved = current + gap.apply(Op::Clamp, &[-step, step]);
    vec![(gap * gap).below(SMALL_NUMBER).select(target, moved)]
}

/// `ends` begins with the two ends of the input's range, and then those of the output's.
fn map_range<'b>(value: Num<'b>, ends: &[Num<'b>]) -> Vec<Num<'b>> {
    let width = ends[1] - ends[0];
    let as_step = ends[1].at_most(value).to(value.ty);
    let as_slope = ((value - ends[0]) / width).within(0.0, 1.0);
    let share = width.abs().at_most(width.like(SMALL_NUMBER)).select(as_step, as_slope);
    vec![lerp(ends[2], ends[3], share)]
}

fn random_range<'b>(call: &Call<'b>) -> Vec<Num<'b>> {
    let [low, high] = call.numbers();
    let builder = call.builder;
    let drawn = Num { builder, reg: builder.read(builder.draws), ty: Scalar::Double };
    builder.write(builder.draws, (drawn + 1.0).apply(Op::Fmod, &[drawn.like(RANDOM_PERIOD)]).reg);
    let share = drawn.apply(Op::Random, &[Num::input(builder, MachineInput::Seed)]);
    vec![lerp(low, high, Num { ty: Scalar::Float, ..share })]
}
