//! The stock spline follower, faults included.

mod avoidance;
mod law;
mod params;
mod upgrades;

pub use avoidance::{Action, Avoider, Rule, Sighting, Verdict};
pub use law::{Commands, Decision, Follower, Pose};
pub use params::FollowerParams;
