//! Reading a run for the user.

mod cures;
mod explain;
mod findings;
mod fit;
mod log;
mod matrix;
mod remedy;
mod sweep;
mod time_gap;
pub mod tune;

pub use explain::{LimitCause, speed_limit};
pub use findings::{Finding, Kind, Severity, findings, findings_in};
pub use fit::{Fit, FitError, fit};
pub use log::{Agreement, Comparison, DriveLog, Law};
pub use matrix::{Cell, Matrix, drive_cells};
pub use remedy::{Remedy, find_remedies, findings_with_remedies};
pub use sweep::{Metric, Sweep, SweepError, Vary};
pub use time_gap::time_gaps;
