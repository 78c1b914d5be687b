//! Keeping tunings under names.

use super::{Session, Stash};
use crate::driver::Tuning;

impl Session {
    /// What a stash that the user has not named is called, before its number.
    pub const STASH_STEM: &str = "Tuning";

    /// `stem` with the lowest number that no stash has.
    pub fn free_stash_name(&self, stem: &str) -> String {
        let mut names = (1..).map(|number| format!("{stem} {number}"));
        names.find(|name| self.stashes.iter().all(|stash| stash.name != *name)).unwrap_or_default()
    }

    /// Keeps the current tuning under a name that no other stash has.
    pub fn stash(&mut self, stem: &str) {
        let name = self.free_stash_name(stem);
        let tuning = self.scenario.setup.tuning.clone();
        self.stashes.push(Stash::new(name, tuning));
    }

    /// Takes a tuning from the tuner. The old one is stashed, unless it is there already.
    pub(super) fn take_tuning(&mut self, tuning: Tuning) {
        let old = &self.scenario.setup.tuning;
        if *old != tuning && self.stashes.iter().all(|stash| stash.tuning != *old) {
            let stash = Stash::new(self.free_stash_name(Stash::AUTOMATIC_STEM), old.clone());
            self.stashes.push(Stash { is_automatic: true, ..stash });
        }
        self.scenario.setup.tuning = tuning;
    }
}
