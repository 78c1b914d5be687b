//! The compiled form: instructions over registers that each hold one number for every car.
//!
//! Calls are inlined and vectors are taken apart, so there is no stack. A `bool` is 0 or 1. Both
//! arms of a branch write registers of their own and a select joins them, so cars that go
//! different ways can share one run of the code. An arm that no car takes is skipped.

mod arithmetic;
mod builder;
mod code;
mod emitter;
mod instruction;
mod noise;
mod number;
mod prune;
mod schedule;
mod vector;

pub use arithmetic::evaluate;
pub use builder::{CodeBuilder, Slot};
pub use code::{
    CarInputs, Code, CodeProbe, Guard, MachineInput, ProbeKind, Purpose, ShapeKind, Target,
};
pub use instruction::{Instruction, Op, Reg};
pub use number::Num;
pub use prune::prune;
pub use vector::{Basis, Vector};
