//! All that makes a run more than a lap of a test track: zones, obstacles, upsets, uneven frames and noise.

mod clock;
mod encounter;
mod scenery;
mod surroundings;

pub(super) use clock::Clock;
pub(super) use encounter::Encounters;
pub use encounter::LocalConditions;
pub use scenery::{Jolt, Scenery, Upset};
pub use surroundings::{Probe, Standing, Stretch, Surroundings};
