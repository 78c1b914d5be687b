//! Reading a run for the user, and searching for a better one.

mod cause;
mod findings;
mod fit;
mod log;
mod margin;
mod matrix;
mod probe;
mod remedy;
mod stress;
mod sweep;
mod time_gap;
mod time_limit;
pub mod tune;

pub use cause::{findings_with_causes, name_cause};
pub use findings::{findings, findings_in};
pub use fit::{Fit, FitError, fit};
pub use log::{Agreement, Comparison, DriveLog, LawAgreement};
pub use margin::{Margin, margin};
pub use matrix::{Matrix, MatrixCell, drive_cells};
pub use remedy::{find_remedies, findings_with_remedies};
pub use sweep::{Metric, Sweep, SweepError, Vary};
pub use time_gap::time_gaps;
