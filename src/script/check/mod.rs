//! The type checker: from the syntax tree to the typed tree, and the file's interface.

mod advice;
mod calls;
mod checker;
mod declarations;
mod expressions;
mod members;
mod names;
mod operators;
mod properties;
mod statements;
mod units;

pub use members::check;
