//! The stock spline follower, faults included, and the upgrades that cure them.

mod counterfactuals;
mod cures;
mod declaration;
mod findings;
mod guesses;
mod instruments;
pub mod kinds;
mod law;
mod params;
mod reasoning;
mod speed_rule;
mod starting_values;
mod upgrades;

pub use law::Law;
pub use params::FollowerParams;
pub use reasoning::{LimitCause, Reasoning};
pub(super) use starting_values::describing;
