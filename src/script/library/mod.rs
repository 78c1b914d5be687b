//! The part of Unreal that a driver can call. Each function is a row: its signature, and the
//! instructions that it stands for.

mod builtin;
mod catalogue;
mod fmath;
mod game;
mod geometry;
mod operators;

pub use builtin::{Builtin, Call, FunctionOwner, Returns, Takes};
pub use catalogue::{CONSTANTS, builtins};
