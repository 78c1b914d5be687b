//! The plots, which share one axis, one zoom and one cursor.

mod chart;
mod columns;
mod stack;
mod style;

pub use stack::{charts, of_review, show};
pub use style::still;
