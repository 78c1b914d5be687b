//! The stock spline follower, faults included.

mod law;
mod params;
mod path;

pub use law::{Commands, Decision, Follower, Pose};
pub use params::FollowerParams;
pub use path::{Path, TooManyPoints, resample};
