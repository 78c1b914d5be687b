//! The constructors and the functions of vectors, rotators, transforms and colours.

use super::builtin::{
    Builtin, Call, DOUBLE, Emit, FunctionOwner, INT32, ROTATOR, Takes, VECTOR, VECTOR_2D,
};
use crate::script::ir::{Basis, Num, Vector};
use crate::script::operator::BinaryOp;
use crate::script::types::{Scalar, Type};

const FVECTOR: FunctionOwner = FunctionOwner::Scope("FVector");
const ON_VECTOR: FunctionOwner = FunctionOwner::Method(Type::Vector);
const ON_ROTATOR: FunctionOwner = FunctionOwner::Method(Type::Rotator);

const fn constructor(ty: Type, takes: &'static [Takes], emit: Emit) -> Builtin {
    Builtin::new(FunctionOwner::Constructor, "", takes, ty, emit)
}

/// A function of a transform. A transform here has no scale, so `NoScale` changes nothing.
const fn transforming(name: &'static str, emit: Emit) -> Builtin {
    Builtin::new(FunctionOwner::Method(Type::Transform), name, &[VECTOR], Type::Vector, emit)
}

pub const ALL: &[Builtin] = &[
    constructor(Type::Vector, &[DOUBLE; 3], |call| call.joined()),
    constructor(Type::Vector, &[DOUBLE], |call| vec![call.number(0); 3]),
    constructor(Type::Vector, &[VECTOR_2D, DOUBLE], |call| call.joined()),
    constructor(Type::Vector2D, &[DOUBLE; 2], |call| call.joined()),
    constructor(Type::Vector2D, &[DOUBLE], |call| vec![call.number(0); 2]),
    constructor(Type::Vector2D, &[VECTOR], |call| call.joined()[..2].into()),
    constructor(Type::Rotator, &[DOUBLE; 3], |call| call.joined()),
    constructor(Type::Rotator, &[DOUBLE], |call| vec![call.number(0); 3]),
    constructor(Type::Transform, &[ROTATOR, VECTOR], |call| {
        Basis::of_rotator(call.vector(0)).at(call.vector(1))
    }),
    constructor(Type::Transform, &[ROTATOR], |call| {
        Basis::of_rotator(call.vector(0)).at(zero(call))
    }),
    constructor(Type::Transform, &[VECTOR], |call| {
        Basis::of_rotator(zero(call)).at(call.vector(0))
    }),
    constructor(Type::Color, &[INT32; 4], color).optional(1),
    Builtin::new(FVECTOR, "DotProduct", &[VECTOR; 2], Type::DOUBLE, dot),
    Builtin::new(FVECTOR, "CrossProduct", &[VECTOR; 2], Type::Vector, cross),
    Builtin::new(FVECTOR, "Dist", &[VECTOR; 2], Type::DOUBLE, |call| {
        vec![(call.vector(1) - call.vector(0)).length()]
    }),
    Builtin::new(FVECTOR, "Dist2D", &[VECTOR; 2], Type::DOUBLE, |call| {
        vec![(call.vector(1) - call.vector(0)).flat().length()]
    }),
    Builtin::new(ON_VECTOR, "Size", &[], Type::DOUBLE, |call| vec![call.vector(0).length()]),
    Builtin::new(ON_VECTOR, "Size2D", &[], Type::DOUBLE, |call| {
        vec![call.vector(0).flat().length()]
    }),
    Builtin::new(ON_VECTOR, "SizeSquared", &[], Type::DOUBLE, |call| {
        vec![call.vector(0).dot(call.vector(0))]
    }),
    Builtin::new(ON_VECTOR, "GetSafeNormal", &[DOUBLE], Type::Vector, |call| {
        call.vector(0).safe_normal(call.tolerance(1)).0.into()
    })
    .optional(1),
    Builtin::new(ON_VECTOR, "GetSafeNormal2D", &[DOUBLE], Type::Vector, |call| {
        call.vector(0).flat().safe_normal(call.tolerance(1)).0.into()
    })
    .optional(1),
    Builtin::new(ON_VECTOR, "Normalize", &[DOUBLE], Type::BOOL, normalize).optional(1).mutating(),
    Builtin::new(ON_VECTOR, "Rotation", &[], Type::Rotator, |call| {
        call.vector(0).rotation().0.into()
    }),
    Builtin::new(ON_ROTATOR, "Vector", &[], Type::Vector, |call| {
        Basis::of_rotator(call.vector(0)).forward.0.into()
    }),
    Builtin::new(ON_ROTATOR, "RotateVector", &[VECTOR], Type::Vector, |call| {
        Basis::of_rotator(call.vector(0)).rotate(call.vector(1)).0.into()
    }),
    Builtin::new(ON_ROTATOR, "UnrotateVector", &[VECTOR], Type::Vector, |call| {
        Basis::of_rotator(call.vector(0)).unrotate(call.vector(1)).0.into()
    }),
    Builtin::new(
        FunctionOwner::Method(Type::Transform),
        "GetLocation",
        &[],
        Type::Vector,
        |call| location(call).0.into(),
    ),
    transforming("TransformPosition", transform_position),
    transforming("TransformPositionNoScale", transform_position),
    transforming("TransformVector", transform_vector),
    transforming("TransformVectorNoScale", transform_vector),
    transforming("InverseTransformPosition", inverse_transform_position),
    transforming("InverseTransformPositionNoScale", inverse_transform_position),
    transforming("InverseTransformVector", inverse_transform_vector),
    transforming("InverseTransformVectorNoScale", inverse_transform_vector),
];

fn zero<'b>(call: &Call<'b>) -> Vector<'b> {
    Vector([call.double(0.0); 3])
}

/// Each channel is a `uint8`.
fn color<'b>(call: &Call<'b>) -> Vec<Num<'b>> {
    let full = Num::constant(call.builder, 255.0, Scalar::Int32);
    let mut channels = call.joined();
    channels.resize(4, full);
    channels.iter().map(|channel| channel.binary(BinaryOp::BitAnd, full)).collect()
}

pub fn dot<'b>(call: &Call<'b>) -> Vec<Num<'b>> {
    vec![call.vector(0).dot(call.vector(1))]
}

pub fn cross<'b>(call: &Call<'b>) -> Vec<Num<'b>> {
    call.vector(0).cross(call.vector(1)).0.into()
}

/// A vector that is too short stays as it is.
fn normalize<'b>(call: &Call<'b>) -> Vec<Num<'b>> {
    let vector = call.vector(0);
    let square = vector.dot(vector);
    let long_enough = call.tolerance(1).less(square);
    let scale = long_enough.select(square.like(1.0) / square.sqrt(), square.like(1.0));
    [&[long_enough][..], &(vector * scale).0].concat()
}

fn axes<'b>(call: &Call<'b>) -> Basis<'b> {
    Basis::of(&call.arguments[0])
}

fn location<'b>(call: &Call<'b>) -> Vector<'b> {
    Vector::of(&call.arguments[0][9..])
}

fn transform_position<'b>(call: &Call<'b>) -> Vec<Num<'b>> {
    (axes(call).rotate(call.vector(1)) + location(call)).0.into()
}

fn transform_vector<'b>(call: &Call<'b>) -> Vec<Num<'b>> {
    axes(call).rotate(call.vector(1)).0.into()
}

fn inverse_transform_position<'b>(call: &Call<'b>) -> Vec<Num<'b>> {
    axes(call).unrotate(call.vector(1) - location(call)).0.into()
}

fn inverse_transform_vector<'b>(call: &Call<'b>) -> Vec<Num<'b>> {
    axes(call).unrotate(call.vector(1)).0.into()
}
