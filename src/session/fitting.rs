//! Fitting a session's car to its drive log.

use super::{Log, Session};
use crate::analysis::{self, Fit, FitError};
use crate::sim::Progress;

impl Session {
    /// Finds the car that explains `log`.
    ///
    /// A log was most likely driven with the game's tuning, whatever the sliders say, so that is
    /// tried first. The current tuning is used if the log's controls are not those of the game's.
    pub fn fit_car(&self, log: &Log, progress: &Progress) -> Result<Fit, FitError> {
        if self.in_game_known
            && let Some(in_game) = self.in_game_scenario()
            && let Ok(fit) = analysis::fit(&in_game, &log.drive, progress)
            && !fit.law.differs()
        {
            return Ok(fit);
        }
        analysis::fit(&self.scenario, &log.drive, progress)
    }
}
