//! A tuning that is kept under a name.

use crate::driver::Tuning;

/// One of a session's stashes.
#[derive(Clone, Debug, PartialEq)]
pub struct Stash {
    pub name: String,
    pub tuning: Tuning,
    /// It is driven beside the current run.
    pub shown: bool,
}
