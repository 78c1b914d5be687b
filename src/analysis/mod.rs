//! Reading a run for the user.

mod findings;

pub use findings::{Finding, Kind, Severity, findings};
