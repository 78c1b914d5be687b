//! The `Spline` that a driver sees: Unreal's spline component, with its traps kept.
//!
//! A distance or a key is clamped and never wrapped, *closest* means over the whole spline in 3D,
//! and a tangent is as long as its segment. Everything here is in centimetres.

mod closest;
mod component;
mod curves;
mod distances;
mod polynomial;
mod reach;
mod tree;

pub use closest::Hint;
pub use component::Spline;
