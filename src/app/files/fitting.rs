//! Fitting the car to the drive log, from the window.

use crate::analysis::{Fit, FitError};
use crate::app::background::Tasks;
use crate::app::state::AppState;
use crate::session::Edit;
use crate::sim::Scenario;

struct Fitted {
    /// The scenario as it was when the fit began.
    scenario: Scenario,
    fit: Result<Fit, FitError>,
}

/// Runs a fit in the background, and takes its car.
#[derive(Default)]
pub struct Fitter {
    fits: Tasks<Fitted>,
}

impl Fitter {
    pub fn start(&mut self, state: &mut AppState) {
        let session = state.work.session().clone();
        let Some(log) = session.log.clone() else { return };
        state.start_with_progress(&mut self.fits, "Fitting the car to the log", move |progress| {
            Fitted { fit: session.fit_car(&log, progress), scenario: session.scenario }
        });
    }

    pub fn update(&mut self, state: &mut AppState) {
        for Fitted { scenario, fit } in self.fits.take() {
            let now = &state.work.session().scenario;
            let outdated =
                now.network != scenario.network || now.setup.vehicle != scenario.setup.vehicle;
            match fit {
                Err(error) => state.notices.fail(format!("The car was not fitted: {error}")),
                Ok(_) if outdated => {
                    let why =
                        "The road or the car changed during the fit, so its result was not used";
                    state.notices.warn(why);
                }
                Ok(fit) if !fit.is_explained() => state.notices.warn(fit.sentences().join(" ")),
                Ok(fit) => {
                    state.notices.report(fit.sentences().join(" "));
                    state.work.edit_as_step(Edit::FittedVehicle(fit.vehicle.into()));
                }
            }
        }
    }
}
