//! The line that a run is judged against. No parameter can move it.

mod build;
mod crests;
mod curvature;
mod line;
mod nearest;

pub use line::{CentreLine, Place, Station};
