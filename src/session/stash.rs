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

impl Stash {
    /// So many ticked stashes are driven, each of which holds a whole run in memory.
    pub const MAX_SHOWN: usize = 12;
    /// What the stashes that Auto-tune makes are called, before their numbers.
    pub(super) const AUTOMATIC_STEM: &str = "Before auto-tune";

    /// Whether Auto-tune made it, and the user has not renamed it. A session's file has only the name to say so.
    pub fn is_automatic(&self) -> bool {
        let number = self.name.strip_prefix(Self::AUTOMATIC_STEM);
        number.is_some_and(|number| number.trim_start().parse::<usize>().is_ok())
    }
}
