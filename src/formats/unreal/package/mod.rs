//! Packages, as the editors of Unreal 5.0 to 5.7 save them.
//!
//! A package is a summary, tables of names, imports and exports, and a run of tagged properties for
//! each export.

mod bytes;
mod properties;
mod reader;
mod summary;
mod tables;

pub use reader::{is_package, read, read_names};
