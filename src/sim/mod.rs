//! From a scenario to a recorded run, or to a batch of runs.

mod batch;
mod choice;
mod conditions;
mod course;
mod drive;
mod frame;
pub mod habits;
mod judge;
mod progress;
mod recording;
mod replay;
mod rig;
mod run;
mod series;
mod setup;
mod signal;
mod sizing;
mod tracker;
mod world;

pub use batch::{Batch, Summary, Trial};
pub use choice::{Placement, Resolved, RouteChoice};
pub use conditions::{Conditions, Surface, Timing};
pub use course::Course;
pub use drive::Drive;
pub use frame::Frame;
pub use judge::{Ending, Outcome};
pub use progress::Progress;
pub use recording::Recording;
pub use replay::{Replay, Sample};
pub use run::{Errors, Run, Scenario, SimError, Simulator};
pub use series::Series;
pub use setup::{Param, Setup};
pub use signal::{Measure, Signal, Stage};
pub use tracker::TrackingError;
pub use world::{Jolt, LocalConditions, Probe, Scenery, Standing, Stretch, Surroundings, Upset};
