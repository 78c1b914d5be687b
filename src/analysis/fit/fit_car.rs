//! From a drive log to a fitted car.

use nalgebra::DVector;

use super::search::{Solution, search};
use super::trial::{COARSE_ALONG_M, LogTrial, MAX_FACTOR};
use crate::analysis::log::{DriveLog, LawAgreement};
use crate::params::Row;
use crate::sim::{Param, Progress, Scenario, Setup, SimError};
use crate::telemetry::{Frame, Signal};
use crate::vehicle::{Preset, VehicleParams};

/// Where two values do the same, the earlier is the one that moves.
const UNCERTAIN: [&Row<VehicleParams>; 17] = [
    &VehicleParams::ROW.velocity_rate,
    &VehicleParams::ROW.turn_rate,
    &VehicleParams::ROW.rail_drive_rate,
    &VehicleParams::ROW.max_drive_force,
    &VehicleParams::ROW.max_torque,
    &VehicleParams::ROW.front_brake_torque,
    &VehicleParams::ROW.max_steer_angle,
    &VehicleParams::ROW.front_stiffness,
    &VehicleParams::ROW.rear_stiffness,
    &VehicleParams::ROW.drag_coefficient,
    &VehicleParams::ROW.yaw_inertia,
    &VehicleParams::ROW.max_power,
    &VehicleParams::ROW.engine_brake_effect,
    &VehicleParams::ROW.front_friction,
    &VehicleParams::ROW.rear_friction,
    &VehicleParams::ROW.rear_brake_torque,
    &VehicleParams::ROW.mass,
];

/// Only this much of a log is fitted to. The gap is over all of it.
const LONGEST_S: f64 = 400.0;
/// A log whose first rows are all further from the route than this is of some other road.
const ELSEWHERE_M: f64 = 100.0;
const FIRST_ROWS: usize = 10;
/// A log of this route gains at least this share of its travel along it.
const LEAST_PROGRESS: f64 = 0.3;
/// A car explains a log if it leaves this share of the gap, taken within these bounds.
const GAP_LEFT_SHARE: f64 = 0.05;
const GAP_LEFT_M: std::ops::RangeInclusive<f64> = 1.5..=5.0;
/// Another kind of car is taken if it leaves less than this share of the misses.
const FAR_BETTER: f64 = 0.5;

/// What came of fitting a car to a log.
#[derive(Clone, Debug)]
pub struct Fit {
    /// The fitted car, or the one that was given if no other is better.
    pub vehicle: VehicleParams,
    /// The gap to the log with the car that was given.
    pub gap_before_m: f64,
    /// The gap with `vehicle`.
    pub gap_after_m: f64,
    /// The values that moved.
    pub changed: Vec<Param>,
    /// The values that the log cannot pin down, which were left alone.
    pub unpinned: Vec<&'static str>,
    /// If it differs, the car is left as it was.
    pub law: LawAgreement,
    /// Some believable car follows the log. If none does, the car is left as it was.
    pub explained: bool,
}

/// Why no fit could be tried.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum FitError {
    #[error(transparent)]
    Sim(#[from] SimError),
    #[error("the driver builds no path from the log's first pose; is it a log of this road?")]
    NoPath,
    #[error("the log lies {0:.0} m from the route; is it a log of this road, on Unreal's axes?")]
    Elsewhere(f64),
    #[error("the log does not drive along the route; check the road and its direction")]
    NoProgress,
}

/// `scenario` has the tuning that drove the log, and the car to start from.
pub fn fit(scenario: &Scenario, log: &DriveLog, progress: &Progress) -> Result<Fit, FitError> {
    let mut scenario = scenario.clone();
    scenario.route = log.route_in(&scenario);
    let course = scenario.course()?.ok_or(FitError::NoPath)?;
    let start = scenario.route.start.unwrap_or_else(|| course.assumed_start());
    let rows = log.on(&scenario, &course, start);
    check_follows_route(&rows)?;

    let setup = &scenario.setup;
    let whole = LogTrial {
        setup,
        course: &course,
        start,
        rows: &rows,
        has_steering: log.shows(Signal::Steer),
        along_m: COARSE_ALONG_M,
        progress,
    };
    let gap_before_m = whole.gap_m(setup)?;
    let law = log.law(&scenario, &course);
    let mut fit = Fit {
        vehicle: setup.vehicle.clone(),
        gap_before_m,
        gap_after_m: gap_before_m,
        changed: Vec::new(),
        unpinned: Vec::new(),
        explained: false,
        law,
    };
    if law.differs() {
        return Ok(fit);
    }

    let trial = LogTrial {
        rows: &rows[..rows.partition_point(|row| row.time_s <= rows[0].time_s + LONGEST_S)],
        ..whole
    };
    let failed =
        || if progress.cancelled() { SimError::Cancelled } else { SimError::Unstable(0.0) };
    let base = nearest_kind_of_car(&trial).ok_or_else(failed)?;
    let trial = LogTrial { setup: &base, ..trial };
    let named = UNCERTAIN.into_iter().map(Param::Vehicle);
    let params: Vec<_> = named.filter(|param| base.vehicle.uses(param.spec())).collect();
    let Solution { scales, pinned } = search(&trial, &params).ok_or_else(failed)?;

    let fitted = trial.scaled(&params, &scales);
    let gap_after_m = whole.gap_m(&fitted)?;
    // A value pushed to its limit, or a gap that stays wide, is the car standing in for something else.
    let is_at_limit = scales.amax() >= 0.99 * MAX_FACTOR.ln();
    let allowed_m = (GAP_LEFT_SHARE * gap_before_m).clamp(*GAP_LEFT_M.start(), *GAP_LEFT_M.end());
    fit.explained = !is_at_limit && gap_after_m < allowed_m;
    if fit.explained {
        fit.unpinned = (0..params.len())
            .filter(|index| !pinned.contains(index))
            .map(|index| params[index].spec().name)
            .collect();
    }
    if fit.explained && gap_after_m < gap_before_m {
        fit.changed = fitted.differences_from(setup).collect();
        fit.vehicle = fitted.vehicle;
        fit.gap_after_m = gap_after_m;
    }
    Ok(fit)
}

fn check_follows_route(rows: &[Frame]) -> Result<(), FitError> {
    let offsets_m = rows.iter().take(FIRST_ROWS).map(|row| row.tracking.offset_m.abs());
    let away_m = offsets_m.fold(f64::INFINITY, f64::min);
    if away_m > ELSEWHERE_M {
        return Err(FitError::Elsewhere(away_m));
    }
    let last = &rows[rows.len() - 1];
    let progress_m = last.tracking.distance_m - rows[0].tracking.distance_m;
    if progress_m < LEAST_PROGRESS * last.travelled_m {
        return Err(FitError::NoProgress);
    }
    Ok(())
}

/// No number makes up for another way of shaping the inputs. This is the user's own car, unless a
/// preset or one of its switches fits the log far better.
fn nearest_kind_of_car(trial: &LogTrial) -> Option<Setup> {
    let own = &trial.setup.vehicle;
    let switched = [
        VehicleParams { squared_steering: !own.squared_steering, ..own.clone() },
        VehicleParams { squared_throttle: !own.squared_throttle, ..own.clone() },
        VehicleParams { reverse_as_brake: !own.reverse_as_brake, ..own.clone() },
    ];
    let presets =
        Preset::ALL.iter().map(|preset| preset.params()).filter(|car| car.mover == own.mover);
    let cost = |setup: &Setup| {
        LogTrial { setup, along_m: f64::INFINITY, ..*trial }.cost(&[], &DVector::zeros(0))
    };
    let mut best = trial.setup.clone();
    let mut cost_to_beat = FAR_BETTER * cost(&best)?;
    for vehicle in switched.into_iter().chain(presets) {
        let setup = Setup { vehicle, ..trial.setup.clone() };
        if let Some(cost) = cost(&setup).filter(|&cost| cost < cost_to_beat) {
            best = setup;
            cost_to_beat = cost;
        }
    }
    Some(best)
}

impl Fit {
    /// What happened, in a few sentences.
    pub fn sentences(&self) -> Vec<String> {
        let Self { gap_before_m, gap_after_m, .. } = self;
        let outcome = if self.law.differs() {
            format!(
                "The gap of {gap_before_m:.2} m is not the car's to answer for, so the car was \
                 left alone. Give the values that drove the log."
            )
        } else if !self.explained {
            format!(
                "No believable car was found that closes the gap of {gap_before_m:.2} m, so the \
                 car was left alone. Check the driver's values, the frame rate and the surface \
                 against the game's."
            )
        } else if self.changed.is_empty() {
            format!("No change to the car brings the gap under {gap_before_m:.2} m.")
        } else {
            format!("The gap fell from {gap_before_m:.2} m to {gap_after_m:.2} m.")
        };
        let mut sentences = vec![self.law.sentence().into(), outcome];
        if !self.unpinned.is_empty() {
            sentences.push(format!(
                "The log cannot pin down {}, so they were left alone.",
                self.unpinned.join(", ")
            ));
        }
        sentences
    }
}
