//! A tuning that is kept under a name.

use crate::driver::Tuning;

/// One of a session's stashes.
#[derive(Clone, Debug, PartialEq)]
pub struct Stash {
    pub name: String,
    pub tuning: Tuning,
    /// It is driven beside the current run.
    pub shown: bool,
    /// Auto-tune made it, and the user has not given it a name.
    pub is_automatic: bool,
}

impl Stash {
    /// So many ticked stashes are driven, each of which holds a whole run in memory.
    pub const MAX_SHOWN: usize = 12;
    /// What the stashes that Auto-tune makes are called, before their numbers.
    pub(super) const AUTOMATIC_STEM: &str = "Before auto-tune";

    /// One that the user keeps, and has not ticked.
    pub fn new(name: String, tuning: Tuning) -> Self {
        Self { name, tuning, shown: false, is_automatic: false }
    }
}
