//! From drive logs to a fitted car, and whether to believe it.

use super::demands::Demands;
use super::driver_check::likelier_driver_value;
use super::knobs::KNOBS;
use super::outcome::{Fit, Refusal};
use super::search::{Solution, search};
use super::solver::{COARSE_STEP, Solver};
use super::trial::{Accuracy, COARSE_ALONG_M, LogTrial, Trials};
use crate::analysis::log::{DriveLog, LawAgreement};
use crate::params::round_to_figures;
use crate::sim::{Progress, Scenario, Setup, SimError};
use crate::telemetry::{Frame, Signal};
use crate::vehicle::VehicleParams;

/// A log whose first rows are all further from the route than this is of some other road.
const ELSEWHERE_M: f64 = 100.0;
const FIRST_ROWS: usize = 10;
/// A log of this route gains at least this share of its travel along it.
const LEAST_PROGRESS: f64 = 0.3;
/// A car is near to its logs within this share of their time, and this rms distance to the side.
const NEAR_TIME_SHARE: f64 = 0.02;
const NEAR_SIDEWAYS_M: f64 = 0.25;
/// A car that is not so near is still kept if it leaves this share of the gap, and of the misses.
const FAR_BETTER_GAP: f64 = 0.25;
const FAR_BETTER_COST: f64 = 0.5;
/// The given car stays unless the fitted one leaves less than this share of its misses.
const WORTH_CHANGING: f64 = 0.95;

/// Why no fit could be tried. `log` counts from 0, in the order that the logs were given.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum FitError {
    #[error(transparent)]
    Sim(#[from] SimError),
    #[error("the driver builds no path from the log's first pose; is it a log of this road?")]
    NoPath { log: usize },
    #[error(
        "the log lies {away_m:.0} m from the route; is it a log of this road, on Unreal's axes?"
    )]
    Elsewhere { log: usize, away_m: f64 },
    #[error("the log does not drive along the route; check the road and its direction")]
    NoProgress { log: usize },
}

/// Fits to one log. `scenario` has the tuning that drove it, and the car to start from.
pub fn fit(scenario: &Scenario, log: &DriveLog, progress: &Progress) -> Result<Fit, FitError> {
    Fit::to_logs(&[(scenario.clone(), log)], progress)
}

impl Fit {
    /// Fits one car to one or more logs, each with the scenario that drove it. The car to start
    /// from is the first scenario's.
    pub fn to_logs(logs: &[(Scenario, &DriveLog)], progress: &Progress) -> Result<Self, FitError> {
        let mut prepared = Vec::new();
        let mut demands = Demands::default();
        let mut law = LawAgreement::SAME;
        for (index, (scenario, log)) in logs.iter().enumerate() {
            let trial = prepare(scenario, log, index)?;
            law = law.and(log.law(scenario, &trial.course));
            demands.include(&trial.rows);
            prepared.push(trial);
        }
        let trials = Trials { logs: &prepared, along_m: COARSE_ALONG_M, progress };
        let vehicle = prepared[0].setup.vehicle.clone();
        let before = trials.accuracy(&vehicle)?;
        let mut fit = Self {
            vehicle,
            before,
            after: before,
            changed: Vec::new(),
            unpinned: Vec::new(),
            preset: None,
            demands,
            untested_grip_g: None,
            guessed_height: false,
            law,
            refusal: None,
        };
        if law.differs() {
            fit.refusal = Some(Refusal::DriverDiffers);
        } else {
            fit.find_car(trials)?;
        }
        if progress.cancelled() {
            return Err(SimError::Cancelled.into());
        }
        Ok(fit)
    }

    /// Takes the best car in place of the given one, or else sets the refusal.
    fn find_car(&mut self, trials: Trials) -> Result<(), SimError> {
        let setup = &trials.logs[0].setup;
        let given = &setup.vehicle;
        let surface_friction = setup.conditions.surface_friction;
        let ceiling = self.demands.grip_ceiling(given, surface_friction);
        let solver = Solver { trials, ceiling, step: COARSE_STEP };
        let Solution { candidate, preset } = search(&solver, given);
        let car = candidate.car();
        let accuracy = trials.accuracy(&car)?;
        let cost_share = trials.cost(&car) / trials.cost(given);

        if self.law != LawAgreement::SAME {
            self.refusal = likelier_driver_value(&trials, given, &car).map(Refusal::DriverValue);
        }
        let is_far_better =
            accuracy.gap_m < FAR_BETTER_GAP * self.before.gap_m && cost_share < FAR_BETTER_COST;
        if !(candidate.is_believable() && (is_near(accuracy, &car) || is_far_better)) {
            self.refusal.get_or_insert(Refusal::NoBelievableCar);
        }
        if self.refusal.is_some() {
            return Ok(());
        }

        if cost_share < WORTH_CHANGING {
            self.vehicle = car;
            self.after = accuracy;
            self.preset = preset;
        }
        self.allow_for_the_unknown(surface_friction);
        let fitted = Setup { vehicle: self.vehicle.clone(), ..setup.clone() };
        self.changed = fitted.differences_from(setup).collect();
        for row in solver.unpinned(&candidate).into_iter().flat_map(|knob| KNOBS[knob].rows) {
            let is_as_given = (row.get)(&self.vehicle) == (row.get)(given);
            if is_as_given && !self.unpinned.contains(&row.spec.name) {
                self.unpinned.push(row.spec.name);
            }
        }
        Ok(())
    }

    /// Leaves what the logs did not explain, or never tested, on the safe side.
    fn allow_for_the_unknown(&mut self, surface_friction: f32) {
        let car = &mut self.vehicle;
        let whole_cm = (100.0 * self.after.sideways_max_m).round();
        car.unexplained_offset = (whole_cm / 100.0) as f32;
        if car.has_wheels() && !self.demands.reach_grip_of(car, surface_friction) {
            self.untested_grip_g = Some(car.grip_g(surface_friction));
        }
        if let Some(height_m) = self.demands.cautious_height_m(car, surface_friction) {
            car.centre_of_mass_height = round_to_figures(height_m as f32, 2);
            self.guessed_height = true;
        }
    }
}

fn is_near(accuracy: Accuracy, car: &VehicleParams) -> bool {
    accuracy.time_share < NEAR_TIME_SHARE
        && accuracy.sideways_rms_m < NEAR_SIDEWAYS_M * f64::from(car.size())
}

/// Lays the log with this index on its road.
fn prepare(scenario: &Scenario, log: &DriveLog, index: usize) -> Result<LogTrial, FitError> {
    let scenario = Scenario { route: log.route_in(scenario), ..scenario.clone() };
    let course = scenario.course()?.ok_or(FitError::NoPath { log: index })?;
    let start = scenario.route.start.unwrap_or_else(|| course.assumed_start());
    let rows = log.on(&scenario, &course, start);
    check_follows_route(&rows, index)?;
    let has_steering = log.shows(Signal::Steer);
    Ok(LogTrial { setup: scenario.setup, course, start, rows, has_steering })
}

fn check_follows_route(rows: &[Frame], log: usize) -> Result<(), FitError> {
    let offsets_m = rows.iter().take(FIRST_ROWS).map(|row| row.tracking.offset_m.abs());
    let away_m = offsets_m.fold(f64::INFINITY, f64::min);
    if away_m > ELSEWHERE_M {
        return Err(FitError::Elsewhere { log, away_m });
    }
    let last = &rows[rows.len() - 1];
    let progress_m = last.tracking.distance_m - rows[0].tracking.distance_m;
    if progress_m < LEAST_PROGRESS * last.travelled_m {
        return Err(FitError::NoProgress { log });
    }
    Ok(())
}
