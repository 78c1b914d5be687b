//! Reading a run for the user, and searching for a better one.

mod findings;
mod fit;
mod log;
mod matrix;
mod remedy;
mod sweep;
mod time_gap;
pub mod tune;

pub use findings::{findings, findings_in};
pub use fit::{Fit, FitError, fit};
pub use log::{Agreement, Comparison, DriveLog, LawAgreement};
pub use matrix::{Matrix, MatrixCell, drive_cells};
pub use remedy::{find_remedies, findings_with_remedies};
pub use sweep::{Metric, Sweep, SweepError, Vary};
pub use time_gap::time_gaps;
