//! Why a run failed. A finding is named as the cause only if the run, driven again without it, bears that out.

mod harm;
mod search;

pub use search::{findings_with_causes, name_cause};
