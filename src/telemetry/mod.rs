//! What is recorded of a run: its frames, the signals that are read from them, and its figures.

mod ending;
mod frame;
pub mod oscillation;
mod recording;
mod series;
mod signal;
mod signal_spec;

pub use ending::{Ending, Errors, Join, Outcome};
pub use frame::{Commands, Decision, Frame, Gap, LocalConditions, Pose, TimedPose, TrackingError};
pub use recording::{Drawing, Moment, Recording};
pub use series::Series;
pub use signal::{Signal, SignalGroup};
pub use signal_spec::{Hue, Quantity, SignalRole, SignalSpec};
