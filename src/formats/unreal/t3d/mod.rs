//! T3D: the text of a copied actor, or of a copy from the landscape spline tool.

mod reader;
mod values;

pub use reader::{looks_like, read};
