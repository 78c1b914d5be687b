//! Where a run happens: the route and its lines, what stands on the road, and the conditions.

mod avoidance;
mod build;
mod choice;
mod conditions;
mod scenery;
mod surroundings;

pub use avoidance::{Action, Avoidance, Avoider, Rule, RuleMatch, Sighting};
pub use build::{Course, CourseError, CourseOptions, Sliver};
pub use choice::{PathRules, Placement, Resolved, RouteChoice};
pub use conditions::{Conditions, Surface, Timing};
pub use scenery::{Jolt, Scenery, Upset};
pub use surroundings::{PlacedUpset, PlacedZone, Probe, Stretch, Surroundings, Zoned};
