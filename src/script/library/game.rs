//! What a driver can ask of the game, and do to it: the pawn, its movement, the spline and the world.

use super::builtin::{
    BOOL, Builtin, Call, Emit, FLOAT, FunctionOwner, INT32, SMALL_NUMBER, Takes, VECTOR,
};
use super::fmath::normalized_axis;
use crate::script::fault::FaultKind;
use crate::script::ir::{Basis, MachineInput, Num, Op, ProbeKind, ShapeKind, Slot, Vector};
use crate::script::types::{Object, Scalar, Type};

const PAWN: FunctionOwner = FunctionOwner::Method(Type::Object(Object::Pawn));
const MOVEMENT: FunctionOwner = FunctionOwner::Method(Type::Object(Object::Movement));
const SPLINE: FunctionOwner = FunctionOwner::Method(Type::Object(Object::Spline));
const WORLD: FunctionOwner = FunctionOwner::Method(Type::Object(Object::World));

const SPACE: Takes = Takes::Only(Type::Space);
const COLOR: Takes = Takes::Only(Type::Color);
const IN_WORLD: Takes = Takes::Only(Type::Object(Object::World));

const fn along(name: &'static str, returns: Type, emit: Emit) -> Builtin {
    Builtin::new(SPLINE, name, &[FLOAT, SPACE], returns, emit)
}

const fn closest(name: &'static str, returns: Type, emit: Emit) -> Builtin {
    Builtin::new(SPLINE, name, &[VECTOR, SPACE], returns, emit)
}

const fn draw(name: &'static str, takes: &'static [Takes], emit: Emit) -> Builtin {
    Builtin::new(FunctionOwner::Global, name, takes, Type::Void, emit)
}

pub const ALL: &[Builtin] = &[
    Builtin::new(PAWN, "GetActorLocation", &[], Type::Vector, |call| pawn_location(call).0.into()),
    Builtin::new(PAWN, "GetActorRotation", &[], Type::Rotator, |call| {
        let yaw = normalized_axis(input(call, MachineInput::Yaw).degrees());
        vec![pawn_pitch(call).degrees(), yaw, call.double(0.0)]
    }),
    Builtin::new(PAWN, "GetActorForwardVector", &[], Type::Vector, |call| {
        pawn_axes(call).forward.0.into()
    }),
    Builtin::new(PAWN, "GetActorRightVector", &[], Type::Vector, |call| {
        pawn_axes(call).right.0.into()
    }),
    Builtin::new(PAWN, "GetActorTransform", &[], Type::Transform, |call| {
        pawn_axes(call).at(pawn_location(call))
    }),
    Builtin::new(PAWN, "GetVelocity", &[], Type::Vector, |call| {
        [MachineInput::VelocityX, MachineInput::VelocityY, MachineInput::VelocityZ]
            .map(|axis| input(call, axis))
            .into()
    }),
    Builtin::new(MOVEMENT, "GetForwardSpeed", &[], Type::FLOAT, |call| {
        vec![input(call, MachineInput::ForwardSpeed).to(Scalar::Float)]
    }),
    Builtin::new(MOVEMENT, "SetSteeringInput", &[FLOAT], Type::Void, |call| {
        set_input(call, call.builder.command.steer, -1.0)
    }),
    Builtin::new(MOVEMENT, "SetThrottleInput", &[FLOAT], Type::Void, |call| {
        set_input(call, call.builder.command.throttle, 0.0)
    }),
    Builtin::new(MOVEMENT, "SetBrakeInput", &[FLOAT], Type::Void, |call| {
        set_input(call, call.builder.command.brake, 0.0)
    }),
    Builtin::new(MOVEMENT, "SetHandbrakeInput", &[BOOL], Type::Void, |call| {
        call.builder.write(call.builder.command.handbrake, call.number(1).reg);
        Vec::new()
    }),
    Builtin::new(SPLINE, "GetSplineLength", &[], Type::FLOAT, |call| {
        vec![input(call, MachineInput::SplineLength).to(Scalar::Float)]
    }),
    Builtin::new(SPLINE, "IsClosedLoop", &[], Type::BOOL, |call| {
        vec![Num::constant(call.builder, call.builder.target.closed.into(), Scalar::Bool)]
    }),
    Builtin::new(SPLINE, "GetNumberOfSplinePoints", &[], Type::INT32, |call| {
        vec![Num { ty: Scalar::Int32, ..input(call, MachineInput::SplinePoints) }]
    }),
    Builtin::new(SPLINE, "GetLocationAtSplinePoint", &[INT32, SPACE], Type::Vector, |call| {
        location(call.number(1))
    }),
    along("GetLocationAtDistanceAlongSpline", Type::Vector, |call| location(key_at_distance(call))),
    along("GetDirectionAtDistanceAlongSpline", Type::Vector, |call| {
        direction(key_at_distance(call))
    }),
    along("GetTangentAtDistanceAlongSpline", Type::Vector, |call| tangent(key_at_distance(call))),
    along("GetRightVectorAtDistanceAlongSpline", Type::Vector, |call| right(key_at_distance(call))),
    along("GetRotationAtDistanceAlongSpline", Type::Rotator, |call| {
        rotation(key_at_distance(call))
    }),
    along("GetLocationAtSplineInputKey", Type::Vector, |call| location(call.number(1))),
    along("GetDirectionAtSplineInputKey", Type::Vector, |call| direction(call.number(1))),
    along("GetTangentAtSplineInputKey", Type::Vector, |call| tangent(call.number(1))),
    along("GetRightVectorAtSplineInputKey", Type::Vector, |call| right(call.number(1))),
    along("GetRotationAtSplineInputKey", Type::Rotator, |call| rotation(call.number(1))),
    closest("FindLocationClosestToWorldLocation", Type::Vector, |call| location(closest_key(call))),
    closest("FindDirectionClosestToWorldLocation", Type::Vector, |call| {
        direction(closest_key(call))
    }),
    closest("FindTangentClosestToWorldLocation", Type::Vector, |call| tangent(closest_key(call))),
    closest("GetDistanceAlongSplineAtLocation", Type::FLOAT, |call| {
        vec![distance(closest_key(call)).to(Scalar::Float)]
    }),
    Builtin::new(SPLINE, "FindInputKeyClosestToWorldLocation", &[VECTOR], Type::FLOAT, |call| {
        vec![closest_key(call).to(Scalar::Float)]
    }),
    Builtin::new(SPLINE, "GetDistanceAlongSplineAtSplineInputKey", &[FLOAT], Type::FLOAT, |call| {
        vec![distance(call.number(1)).to(Scalar::Float)]
    }),
    Builtin::new(FunctionOwner::Global, "GetWorld", &[], Type::Object(Object::World), |_| {
        Vec::new()
    }),
    Builtin::new(WORLD, "GetTimeSeconds", &[], Type::DOUBLE, |call| {
        vec![input(call, MachineInput::Time)]
    }),
    Builtin::new(WORLD, "GetDeltaSeconds", &[], Type::FLOAT, |call| {
        vec![input(call, MachineInput::DeltaTime).to(Scalar::Float)]
    }),
    Builtin::new(FunctionOwner::Global, "ensure", &[BOOL], Type::BOOL, |call| call.joined()),
    draw("DrawDebugLine", &[IN_WORLD, VECTOR, VECTOR, COLOR, BOOL, FLOAT, INT32, FLOAT], |call| {
        shape(call, ShapeKind::Line, 3)
    })
    .optional(4),
    draw("DrawDebugPoint", &[IN_WORLD, VECTOR, FLOAT, COLOR, BOOL, FLOAT, INT32], |call| {
        shape(call, ShapeKind::Point, 3)
    })
    .optional(3),
    draw(
        "DrawDebugSphere",
        &[IN_WORLD, VECTOR, FLOAT, INT32, COLOR, BOOL, FLOAT, INT32, FLOAT],
        |call| shape(call, ShapeKind::Sphere, 4),
    )
    .optional(4),
];

fn input<'b>(call: &Call<'b>, input: MachineInput) -> Num<'b> {
    Num::input(call.builder, input)
}

fn pawn_location<'b>(call: &Call<'b>) -> Vector<'b> {
    Vector([MachineInput::X, MachineInput::Y, MachineInput::Z].map(|axis| input(call, axis)))
}

fn pawn_pitch<'b>(call: &Call<'b>) -> Num<'b> {
    if call.builder.target.level { call.double(0.0) } else { input(call, MachineInput::Pitch) }
}

fn pawn_axes<'b>(call: &Call<'b>) -> Basis<'b> {
    let pitch = pawn_pitch(call);
    let sines =
        Vector([pitch.apply(Op::Sin, &[]), input(call, MachineInput::SinYaw), call.double(0.0)]);
    let cosines =
        Vector([pitch.apply(Op::Cos, &[]), input(call, MachineInput::CosYaw), call.double(1.0)]);
    Basis::of_angles(sines, cosines)
}

fn set_input<'b>(call: &Call<'b>, slot: Slot, lowest: f64) -> Vec<Num<'b>> {
    let value = call.number(1);
    call.builder.require(value.reg, [f64::NEG_INFINITY, f64::INFINITY], FaultKind::NotANumber);
    call.builder.write(slot, value.within(lowest, 1.0).reg);
    Vec::new()
}

fn look_up(op: Op, argument: Num<'_>) -> Num<'_> {
    Num { reg: argument.builder.spline_query(op, argument.reg), ty: Scalar::Double, ..argument }
}

fn key_at_distance<'b>(call: &Call<'b>) -> Num<'b> {
    if call.builder.target.closed {
        call.builder.observe(ProbeKind::Distance, vec![call.number(1).reg]);
    }
    look_up(Op::KeyAtDistance, call.number(1))
}

fn closest_key<'b>(call: &Call<'b>) -> Num<'b> {
    let [x, y, z] = call.vector(1).0.map(|axis| axis.reg);
    let builder = call.builder;
    let key = Num { builder, reg: builder.closest_key([x, y, z]), ty: Scalar::Double };
    builder.observe(ProbeKind::Closest, vec![distance(key).reg, x, y, z]);
    key
}

fn distance(key: Num<'_>) -> Num<'_> {
    look_up(Op::DistanceAtKey, key)
}

fn vector_at(op: Op, key: Num<'_>) -> Vec<Num<'_>> {
    let first = look_up(op, key);
    let mut vector: Vec<_> =
        (0..3).map(|axis| Num { reg: first.reg.offset(axis), ..first }).collect();
    if key.builder.target.level && op != Op::LocationAtKey {
        vector[2] = first.like(0.0);
    }
    vector
}

fn location(key: Num<'_>) -> Vec<Num<'_>> {
    vector_at(Op::LocationAtKey, key)
}

fn tangent(key: Num<'_>) -> Vec<Num<'_>> {
    vector_at(Op::TangentAtKey, key)
}

fn direction(key: Num<'_>) -> Vec<Num<'_>> {
    vector_at(Op::DirectionAtKey, key)
}

/// The spline is not banked, so its right is level.
fn right(key: Num<'_>) -> Vec<Num<'_>> {
    let [x, y, z] = Vector::of(&direction(key)).0;
    let across = Vector([-y, x, z.like(0.0)]);
    if z.is_zero() { across.0.into() } else { across.safe_normal(z.like(SMALL_NUMBER)).0.into() }
}

fn rotation(key: Num<'_>) -> Vec<Num<'_>> {
    Vector::of(&direction(key)).rotation().0.into()
}

/// The arguments before the colour say where the shape is.
fn shape<'b>(call: &Call<'b>, kind: ShapeKind, color_position: usize) -> Vec<Num<'b>> {
    let red_green_blue = &call.arguments[color_position][..3];
    let numbers = red_green_blue.iter().chain(call.arguments[..color_position].iter().flatten());
    call.builder.observe(ProbeKind::Shape(kind), numbers.map(|number| number.reg).collect());
    Vec::new()
}
