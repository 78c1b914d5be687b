//! Plain assignments in a project's C++ headers and constructors.
//!
//! Nothing is evaluated, and whatever stands inside an `if` or a loop is passed over.

mod classes;
mod statement;

pub use classes::{Assignment, Class, Classes, looks_like_header};
pub use statement::APPENDED;
