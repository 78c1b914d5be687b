//! The language of driver files: the body of an Unreal component, in a subset of C++.
//!
//! ```text
//! text ─ syntax ─▶ syntax tree ─ check ─▶ typed tree ─ lower ─▶ instructions ─ machine ─▶ commands
//! ```
//!
//! [`Script::compile`] takes a file as far as the typed tree, and [`Script::interface`] lists its
//! parameters and signals. A [`Machine`] runs it on a [`Spline`], over any [`Real`](crate::math::Real).

mod built_in;
mod check;
mod compiled;
mod diagnostic;
mod draft;
mod fault;
mod interface;
mod ir;
mod library;
pub mod limits;
mod lower;
mod machine;
mod measure;
mod operator;
mod source;
mod spline;
mod syntax;
mod typed;
mod types;

pub use built_in::BuiltInDriver;
pub use compiled::Script;
pub use diagnostic::{CompileError, Diagnostic};
pub use draft::{Draft, DraftError, draft};
pub use fault::{Fault, FaultKind};
pub use interface::{
    FromCar, Interface, Measure, Parameter, Property, PropertyUnit, Role, RoleBinding,
};
pub use ir::{CarInputs, Purpose};
pub use machine::{
    CarState, ClampedDistance, ClosestJump, DebugFigure, DebugShape, LineTrace, Machine,
    MachineSetup, RoleValues, Trace, Traps, WatchValue,
};
pub use source::{Source, Span};
pub use spline::{Hint, Spline};
pub use syntax::{Token, TokenKind, tokenize};
pub use typed::{Watch, WatchId};
pub use types::{Object, Scalar, Type};
