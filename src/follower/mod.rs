//! The stock spline follower, faults included.

mod law;
mod params;
mod path;
mod upgrades;

pub use law::{Commands, Decision, Follower, Pose};
pub use params::FollowerParams;
pub use path::{Path, PathOptions, TooManyPoints, resample, stretch_curve};
