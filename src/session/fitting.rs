//! Fitting a session's car to its drive logs.

use super::{Log, Session};
use crate::analysis::{self, DriveLog, Fit, FitError};
use crate::sim::{Progress, Scenario};

impl Session {
    /// Finds the car that explains `log`.
    pub fn fit_car(&self, log: &Log, progress: &Progress) -> Result<Fit, FitError> {
        analysis::fit(&self.scenario_that_drove(&log.drive), &log.drive, progress)
    }

    /// The scenario with the first tuning whose commands are the log's, or else as it is.
    ///
    /// A log was most likely driven with the game's tuning, whatever the sliders say, so that is
    /// tried first. Then come the current tuning, and the stashes from the newest.
    pub fn scenario_that_drove(&self, log: &DriveLog) -> Scenario {
        let mut tunings = Vec::new();
        if self.in_game_known {
            tunings.push(&self.in_game);
        }
        tunings.push(&self.scenario.setup.tuning);
        tunings.extend(self.stashes.iter().rev().map(|stash| &stash.tuning));
        let mut scenarios =
            tunings.into_iter().map(|tuning| self.scenario.with_tuning(tuning.clone()));
        scenarios.find(|each| log.could_be_of(each)).unwrap_or_else(|| self.scenario.clone())
    }
}
