//! Reading a run for the user.

mod findings;
mod fit;
mod log;

pub use findings::{Finding, Kind, Severity, findings};
pub use fit::{Fit, FitError, fit};
pub use log::{Agreement, Comparison, DriveLog, Law};
