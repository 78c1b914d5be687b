//! The plots, which share one axis, one zoom and one cursor.

mod chart;
mod columns;
mod review;
mod stack;
mod style;

pub use review::of_review;
pub use stack::{charts, show};
pub use style::still;
