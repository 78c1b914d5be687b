//! From the typed tree to the compiled form. Nothing here can fail.

mod expressions;
mod lowering;
mod program;
mod statements;

pub use program::{Home, Lowered, constant, lower};
