//! The operators of vectors and rotators.

use super::builtin::{
    Builtin, Call, DOUBLE, Emit, FunctionOwner, ROTATOR, Takes, VECTOR, VECTOR_2D,
};
use super::geometry::{cross, dot};
use crate::script::ir::Num;
use crate::script::operator::BinaryOp;
use crate::script::types::Type;

const fn operator(symbol: &'static str, takes: &'static [Takes], ty: Type, emit: Emit) -> Builtin {
    Builtin::new(FunctionOwner::Operator, symbol, takes, ty, emit)
}

pub const ALL: &[Builtin] = &[
    operator("+", &[VECTOR, VECTOR], Type::Vector, add),
    operator("+", &[VECTOR, DOUBLE], Type::Vector, add),
    operator("+", &[VECTOR_2D, VECTOR_2D], Type::Vector2D, add),
    operator("+", &[ROTATOR, ROTATOR], Type::Rotator, add),
    operator("-", &[VECTOR, VECTOR], Type::Vector, subtract),
    operator("-", &[VECTOR, DOUBLE], Type::Vector, subtract),
    operator("-", &[VECTOR_2D, VECTOR_2D], Type::Vector2D, subtract),
    operator("-", &[ROTATOR, ROTATOR], Type::Rotator, subtract),
    operator("-", &[VECTOR], Type::Vector, negate),
    operator("-", &[VECTOR_2D], Type::Vector2D, negate),
    operator("*", &[VECTOR, VECTOR], Type::Vector, multiply),
    operator("*", &[VECTOR, DOUBLE], Type::Vector, multiply),
    operator("*", &[DOUBLE, VECTOR], Type::Vector, multiply),
    operator("*", &[VECTOR_2D, DOUBLE], Type::Vector2D, multiply),
    operator("*", &[DOUBLE, VECTOR_2D], Type::Vector2D, multiply),
    operator("*", &[ROTATOR, DOUBLE], Type::Rotator, multiply),
    operator("*", &[DOUBLE, ROTATOR], Type::Rotator, multiply),
    operator("/", &[VECTOR, VECTOR], Type::Vector, |call| pairwise(call, BinaryOp::Divide)),
    operator("/", &[VECTOR, DOUBLE], Type::Vector, divide_by_number),
    operator("/", &[VECTOR_2D, DOUBLE], Type::Vector2D, divide_by_number),
    operator("|", &[VECTOR, VECTOR], Type::DOUBLE, dot),
    operator("^", &[VECTOR, VECTOR], Type::Vector, cross),
    operator("==", &[VECTOR, VECTOR], Type::BOOL, |call| vec![all_equal(call)]),
    operator("==", &[ROTATOR, ROTATOR], Type::BOOL, |call| vec![all_equal(call)]),
    operator("!=", &[VECTOR, VECTOR], Type::BOOL, |call| vec![!all_equal(call)]),
    operator("!=", &[ROTATOR, ROTATOR], Type::BOOL, |call| vec![!all_equal(call)]),
];

/// The operator on each pair of components. A lone number pairs with all of the other side's.
fn pairwise<'b>(call: &Call<'b>, op: BinaryOp) -> Vec<Num<'b>> {
    let left = &call.arguments[0];
    let right = &call.arguments[1];
    let pairs = left.iter().cycle().zip(right.iter().cycle()).take(left.len().max(right.len()));
    pairs.map(|(left, &right)| left.binary(op, right)).collect()
}

fn add<'b>(call: &Call<'b>) -> Vec<Num<'b>> {
    pairwise(call, BinaryOp::Add)
}

fn subtract<'b>(call: &Call<'b>) -> Vec<Num<'b>> {
    pairwise(call, BinaryOp::Subtract)
}

fn multiply<'b>(call: &Call<'b>) -> Vec<Num<'b>> {
    pairwise(call, BinaryOp::Multiply)
}

fn negate<'b>(call: &Call<'b>) -> Vec<Num<'b>> {
    call.arguments[0].iter().map(|&component| -component).collect()
}

/// Unreal multiplies by the reciprocal.
fn divide_by_number<'b>(call: &Call<'b>) -> Vec<Num<'b>> {
    let scale = call.double(1.0) / call.number(1);
    call.arguments[0].iter().map(|&component| component * scale).collect()
}

fn all_equal<'b>(call: &Call<'b>) -> Num<'b> {
    let each = pairwise(call, BinaryOp::Equal).into_iter();
    each.reduce(|so_far, next| so_far.select(next, so_far)).expect("there are components")
}
