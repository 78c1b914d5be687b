//! One road of a search, and the pace that is expected on it.

use super::{Goal, TuneError, TuneRequest};
use crate::analysis::findings;
use crate::math::GRAVITY;
use crate::sim::{Batch, Progress, Run, Scenario, Simulator, Summary};
use crate::telemetry::Outcome;
use crate::vehicle::IdealLap;

/// Hold the line may be this much slower than the current lap or, if that fails, than the ideal one.
const SLOWER_THAN_NOW: f64 = 1.05;
const SLOWER_THAN_IDEAL: f64 = 1.15;
/// Time that a batch allows for setting off and stopping, before it gives a car up.
const SPARE_S: f64 = 15.0;

/// A road that is ready for batches of candidates.
pub struct TunedRoad {
    /// With the tuning that the user has now.
    pub now: Run,
    pub batch: Batch,
    /// The length of the whole run.
    pub distance_m: f64,
    /// The length of the part that is timed.
    pub timed_m: f64,
    /// What lap times are measured against.
    pub usual_s: f64,
    /// The slowest lap that Hold the line allows.
    pub limit_s: f64,
}

impl TunedRoad {
    pub fn new(
        scenario: &Scenario,
        request: &TuneRequest,
        progress: &Progress,
    ) -> Result<Self, TuneError> {
        let cancelled = || progress.cancelled();
        let now = (Simulator::default().run(scenario, &cancelled))
            .map_err(|error| TuneError::Sim(scenario.network.name.clone(), error))?;
        let Some((course, start)) = now.course.as_ref().zip(now.start) else {
            return Err(TuneError::NoPath(findings(&now).remove(0).message));
        };
        let setup = &scenario.setup;
        let line = &course.centre_line;
        let from = line.nearest(start.position_m);
        let behind_m = if line.closed() { 0.0 } else { from.station.along_m };
        let timed_m = (line.length_m() - behind_m).max(1.0);
        let distance_m = (course.distance_to_finish_m(&setup.conditions) - behind_m).max(1.0);

        let weakest = request.weakest(setup);
        let limits = weakest
            .limits(&course.surroundings)
            .with_sideways_cap(request.sideways_cap_g * GRAVITY);
        let usual_s = IdealLap::new(line, from.edge, &limits).time_s.unwrap_or(timed_m).max(1.0);

        let mut batch = Batch::new(scenario);
        let finishes_when_weakest = || {
            weakest == *setup
                || batch.run(std::slice::from_ref(&weakest), &cancelled)[0]
                    .is_ok_and(|summary| summary.finished())
        };
        let by_now_s = SLOWER_THAN_NOW * now.summary.ending.time_s;
        let by_ideal_s = SLOWER_THAN_IDEAL * usual_s;
        let limit_s = if !now.summary.finished() {
            by_ideal_s
        } else if finishes_when_weakest() {
            by_now_s
        } else {
            by_now_s.max(by_ideal_s)
        };

        // One slow car holds up all that share its lanes.
        let slowest_s = match request.goal {
            Goal::HoldTheLine => 1.2 * limit_s,
            Goal::FastestLap { .. } => 1.5 * usual_s,
        };
        batch.patience_s = slowest_s * distance_m / timed_m + SPARE_S;
        Ok(Self { now, batch, distance_m, timed_m, usual_s, limit_s })
    }

    /// Whether the batch gave up on a run that was still getting on.
    pub fn gave_up_on(&self, summary: &Summary) -> bool {
        summary.ending.outcome == Outcome::Stalled
            && summary.ending.time_s > self.batch.patience_s - 1.0
    }
}
