//! Fitting the car's least certain values to a drive log, by Levenberg-Marquardt.
//!
//! The two drives are compared at the same *place*. At the same time, a car that is a second late
//! is in another part of the bend, and its yaw and steering say nothing.

use levenberg_marquardt::{LeastSquaresProblem, LevenbergMarquardt};
use nalgebra::{DMatrix, DVector, Dyn, Owned};
use rayon::prelude::*;

use super::log::{Comparison, DriveLog, Law, anchor, clock_shift_s};
use crate::math::Real;
use crate::params::Value;
use crate::sim::{
    Course, Drive, Frame, Param, Placement, Progress, Recording, Scenario, Setup, Signal, SimError,
};
use crate::vehicle::{Preset, VehicleParams};

/// Where two values do the same, the earlier is the one that moves.
const UNCERTAIN: [&str; 14] = [
    "MaxDriveForce",
    "MaxTorque",
    "FrontBrakeTorque",
    "MaxSteerAngle",
    "FrontCorneringStiffness",
    "RearCorneringStiffness",
    "DragCoefficient",
    "YawInertia",
    "MaxPower",
    "EngineBrakeEffect",
    "FrontFrictionMultiplier",
    "RearFrictionMultiplier",
    "RearBrakeTorque",
    "Mass",
];

/// The misses that count alike: along the road, across it, and in speed, yaw and steering.
/// Along the road, one jolt at the seam shifts all that follows it. So that miss counts for little
/// while the values are chosen, and for much in the last small steps.
const ALONG_M: [f64; 2] = [2.0, 0.2];
const ACROSS_M: f64 = 0.05;
const SPEED_MPS: f64 = 0.2;
const YAW_RAD: f64 = 0.005;
const STEER: f64 = 0.005;

/// Misses this small are the rounding of the log.
const NOISE: f64 = 0.02;
/// No value moves further than this factor.
const MOST_FACTOR: f64 = 8.0;
/// Only this much of a log is fitted to. The gap is over all of it.
const LONGEST_S: f64 = 400.0;
/// Misses are averaged over this many rows, and slopes are taken over this step of a value's
/// logarithm. Both see past the chatter of the pedals.
const ROWS_TOGETHER: usize = 5;
const STEP: f64 = 0.06;
/// A value moves only if that leaves no more than this share of the misses.
const WORTH_IT: f64 = 0.9;

#[derive(Clone, Debug)]
pub struct Fit {
    pub vehicle: VehicleParams,
    pub gap_before_m: f64,
    pub gap_after_m: f64,
    /// The values that moved.
    pub changed: Vec<Param>,
    /// The values that the log cannot pin down, which were left alone.
    pub unpinned: Vec<&'static str>,
    /// If it differs, the car is left as it was.
    pub law: Law,
    /// Some believable car follows the log. If none does, the car is left as it was.
    pub explained: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum FitError {
    #[error(transparent)]
    Sim(#[from] SimError),
    #[error("the follower builds no path from the log's first pose; is it a log of this road?")]
    NoPath,
    #[error("the log lies {0:.0} m from the route; is it a log of this road, on Unreal's axes?")]
    Elsewhere(f64),
    #[error("the log does not drive along the route; check the road and its direction")]
    NoProgress,
}

/// A log on a road, and the way to drive it again with another car.
#[derive(Clone, Copy)]
struct Trial<'a> {
    setup: &'a Setup,
    course: &'a Course,
    start: Placement,
    rows: &'a [Frame],
    has_steering: bool,
    along_m: f64,
    progress: &'a Progress,
}

impl Trial<'_> {
    /// Drives until the log's time and distance are both covered, whatever the judge says.
    fn drive(&self, setup: &Setup) -> Result<Recording, SimError> {
        let (anchor, last) = (anchor(self.rows), &self.rows[self.rows.len() - 1]);
        let left_s = last.time_s - anchor.time_s + 1.0;
        let (mut drive, mut frames, mut met_s) =
            (Drive::new(self.course, setup, self.start), Vec::new(), None);
        loop {
            let (frame, ending) = drive.step()?;
            frames.push(frame);
            if frame.reading.distance_m >= anchor.reading.distance_m || ending.is_some() {
                met_s.get_or_insert(frame.time_s);
            }
            let allowed_s = if frame.reading.distance_m >= last.reading.distance_m {
                left_s
            } else {
                1.5 * left_s
            };
            if met_s.is_some_and(|met_s| frame.time_s >= met_s + allowed_s) {
                return Ok(frames.into());
            } else if frames.len() >= Drive::MOST_FRAMES {
                return Err(SimError::TooLong);
            }
        }
    }

    fn gap_m(&self, setup: &Setup) -> Result<f64, SimError> {
        Ok(Comparison::new(self.rows.to_vec(), &self.drive(setup)?).gap_m)
    }

    /// Each value scaled by the exponential of its entry of `logs`.
    fn scaled(&self, params: &[Param], logs: &DVector<f64>) -> Setup {
        let mut setup = self.setup.clone();
        for (&param, log) in params.iter().zip(logs) {
            let (Value::Number(number), [low, high]) = (setup.get(param), param.spec().allowed)
            else {
                continue;
            };
            let scaled =
                (number * log.exp().within(1.0 / MOST_FACTOR, MOST_FACTOR) as f32).clamp(low, high);
            // What is tried is what will be written.
            if *log != 0.0 {
                setup.set(param, Value::Number(scaled).rounded(5));
            }
        }
        setup
    }

    /// Their length is the rms miss of a row. `None` once the fit is cancelled.
    fn misses(&self, params: &[Param], logs: &DVector<f64>) -> Option<DVector<f64>> {
        let ours =
            self.drive(&self.scaled(params, logs)).ok().filter(|_| !self.progress.cancelled())?;
        let shift_s = clock_shift_s(self.rows, &ours);
        let moving = self.rows.iter().filter(|row| row.pose.speed_mps > 1.0);
        let misses = moving.map(|row| {
            let there = ours.between(row.reading.distance_m, |frame| frame.reading.distance_m);
            let facing = glam::DVec2::new(
                there(|frame| frame.pose.yaw_rad.cos()),
                there(|frame| frame.pose.yaw_rad.sin()),
            );
            [
                (there(|frame| frame.time_s) - row.time_s - shift_s) * row.pose.speed_mps
                    / self.along_m,
                (there(|frame| frame.reading.offset_m) - row.reading.offset_m) / ACROSS_M,
                (there(|frame| frame.pose.speed_mps) - row.pose.speed_mps) / SPEED_MPS,
                (facing.to_angle() - row.pose.yaw_rad).wrap_angle() / YAW_RAD,
                (there(|frame| frame.decision.commands.steer) - row.decision.commands.steer)
                    .only_if(self.has_steering)
                    / STEER,
            ]
        });
        let misses: Vec<_> = misses.collect();
        let means = misses.chunks(ROWS_TOGETHER).flat_map(|rows| {
            (0..5).map(|kind| rows.iter().map(|row| row[kind]).sum::<f64>() / rows.len() as f64)
        });
        // A slide in one bend must not outweigh the rest of the lap.
        let softened = DVector::from_vec(means.map(|miss| 3.0 * (miss / 3.0).asinh()).collect());
        Some(softened / (self.rows.len() as f64 / ROWS_TOGETHER as f64).sqrt())
    }

    /// By central differences.
    fn slopes(&self, params: &[Param], logs: &DVector<f64>, step: f64) -> Option<DMatrix<f64>> {
        let column = |index: usize| {
            let nudged = |by: f64| {
                self.misses(
                    params,
                    &(logs + DVector::from_fn(logs.len(), |row, _| by.only_if(row == index))),
                )
            };
            Some((nudged(step)? - nudged(-step)?) / (2.0 * step))
        };
        Some(DMatrix::from_columns(
            &(0..params.len()).into_par_iter().map(column).collect::<Option<Vec<_>>>()?,
        ))
    }

    /// The best that the `free` values can do, from `logs`, and the misses that it leaves.
    fn solve(
        &self,
        params: &[Param],
        logs: &DVector<f64>,
        free: &[usize],
        step: f64,
    ) -> Option<(f64, DVector<f64>)> {
        let problem = Problem {
            trial: self,
            params: free.iter().map(|&index| params[index]).collect(),
            logs: logs.select_rows(free),
            step,
        };
        let solver = LevenbergMarquardt::new()
            .with_scale_diag(false)
            .with_stepbound(0.15)
            .with_ftol(0.01)
            .with_xtol(1e-3)
            .with_patience(4);
        let (solved, mut logs) = (solver.minimize(problem).0.logs, logs.clone());
        free.iter().zip(&solved).for_each(|(&index, &log)| logs[index] = log);
        Some((self.misses(params, &logs)?.norm(), logs))
    }
}

/// The part of each value's effect that the `free` values cannot have, by Gram-Schmidt.
fn own_effects(mut slopes: DMatrix<f64>, free: &[usize]) -> DMatrix<f64> {
    for &index in free {
        if let Some(unit) = slopes.column(index).try_normalize(1e-12) {
            slopes -= &unit * (unit.transpose() * &slopes);
        }
    }
    slopes
}

struct Problem<'a> {
    trial: &'a Trial<'a>,
    params: Vec<Param>,
    logs: DVector<f64>,
    step: f64,
}

impl LeastSquaresProblem<f64, Dyn, Dyn> for Problem<'_> {
    type ResidualStorage = Owned<f64, Dyn>;
    type JacobianStorage = Owned<f64, Dyn, Dyn>;
    type ParameterStorage = Owned<f64, Dyn>;

    // The solver sizes its first step by the parameters, so they are given about 1 and not 0.
    fn set_params(&mut self, values: &DVector<f64>) {
        self.logs = values.add_scalar(-1.0);
    }

    fn params(&self) -> DVector<f64> {
        self.logs.add_scalar(1.0)
    }

    fn residuals(&self) -> Option<DVector<f64>> {
        self.trial.misses(&self.params, &self.logs)
    }

    fn jacobian(&self) -> Option<DMatrix<f64>> {
        self.trial.slopes(&self.params, &self.logs, self.step)
    }
}

/// Gives how far each value moved, and those that the log pins down.
/// `None` if it is cancelled or the physics fails.
fn search(trial: &Trial, params: &[Param]) -> Option<(DVector<f64>, Vec<usize>)> {
    let (mut logs, mut free) = (DVector::zeros(params.len()), Vec::new());
    trial.progress.expect(params.len() / 2 + 3);
    let timed = Trial { along_m: ALONG_M[1], ..*trial };
    let effects = free_values(trial, params, &mut logs, &mut free)?;
    let floor = trial.misses(params, &logs)?.norm().max(NOISE);
    if !free.is_empty() {
        logs = timed.solve(params, &logs, &free, STEP / 3.0)?.1;
    }
    // A value with a small effect everywhere may show only in the time, which adds it all up.
    if trial.gap_m(&trial.scaled(params, &logs)).ok()? > ALONG_M[1] {
        free_values(&timed, params, &mut logs, &mut free)?;
    }
    // A value that stayed is pinned down too, if moving it would have shown.
    let pinned = (0..params.len())
        .filter(|index| free.contains(index) || STEP * effects.column(*index).norm() > 2.0 * floor)
        .collect();
    for _ in 0..3 {
        logs = polish(&timed, params, logs, &free)?;
        if trial.gap_m(&trial.scaled(params, &logs)).ok()? < ALONG_M[1] {
            break;
        }
        logs = timed.solve(params, &logs, &free, STEP / 2.0)?.1;
    }
    Some((logs, pinned))
}

/// Frees one value after another, for as long as each earns its place. Gives the effect that each
/// of the others would have had.
fn free_values(
    trial: &Trial,
    params: &[Param],
    logs: &mut DVector<f64>,
    free: &mut Vec<usize>,
) -> Option<DMatrix<f64>> {
    loop {
        let (misses, effects) =
            (trial.misses(params, logs)?, own_effects(trial.slopes(params, logs, STEP)?, free));
        // What a value promises is less the further it would have to move.
        let promise = |&index: &usize| {
            let effect = effects.column(index);
            effect.dot(&misses).powi(2) / (effect.norm_squared() + 0.25 * misses.norm_squared())
                * 0.97_f64.powi(index as i32)
        };
        let mut candidates: Vec<_> = (0..params.len())
            .filter(|index| !free.contains(index) && effects.column(*index).norm() > 1e-6)
            .collect();
        candidates.sort_by(|a, b| promise(b).total_cmp(&promise(a)));
        let tried = candidates.iter().take(3).map(|&index| {
            Some((index, trial.solve(params, logs, &[&free[..], &[index]].concat(), STEP)?))
        });
        let best =
            tried.collect::<Option<Vec<_>>>()?.into_iter().min_by(|a, b| a.1.0.total_cmp(&b.1.0));
        trial.progress.advance().then_some(())?;
        match best {
            Some((index, (cost, better)))
                if cost < WORTH_IT * misses.norm() && misses.norm() > NOISE =>
            {
                free.push(index);
                *logs = better;
            }
            _ => return Some(effects),
        }
    }
}

/// Slopes cannot see whether a frame lands on the seam, or when a pedal trips. Small trial steps
/// in each value and each pair of values can.
fn polish(
    trial: &Trial,
    params: &[Param],
    mut logs: DVector<f64>,
    pinned: &[usize],
) -> Option<DVector<f64>> {
    let cost = |logs: &DVector<f64>| Some(trial.misses(params, logs)?.norm());
    let unit = |index: usize| DVector::from_fn(params.len(), |row, _| f64::from(row == index));
    let pairs = pinned
        .iter()
        .flat_map(|&a| pinned.iter().take(2).filter(move |&&b| b < a).map(move |&b| (a, b)));
    let ways: Vec<_> = pinned
        .iter()
        .map(|&index| unit(index))
        .chain(pairs.flat_map(|(a, b)| [unit(a) + unit(b), unit(a) - unit(b)]))
        .collect();
    let mut best = cost(&logs)?;
    for step in [0.02, 0.008, 0.003, 0.001, 0.004, 0.002, 0.0005] {
        let nearby: Vec<_> =
            ways.iter().flat_map(|way| [&logs + way * step, &logs - way * step]).collect();
        for (cost, near) in nearby
            .into_par_iter()
            .map(|near| Some((cost(&near)?, near)))
            .collect::<Option<Vec<_>>>()?
        {
            if cost < best {
                (best, logs) = (cost, near);
            }
        }
    }
    Some(logs)
}

/// `scenario` has the tuning that drove the log, and the car to start from.
pub fn fit(scenario: &Scenario, log: &DriveLog, progress: &Progress) -> Result<Fit, FitError> {
    let mut scenario = scenario.clone();
    scenario.route.start = log.start().or(scenario.route.start);
    let course = scenario.course().map_err(SimError::from)?.ok_or(FitError::NoPath)?;
    let start = scenario.route.start.unwrap_or_else(|| course.assumed_start());
    let rows = log.on(&scenario, &course, start);
    let last = &rows[rows.len() - 1];
    match rows.iter().map(|row| row.reading.offset_m.abs()).take(10).fold(f64::INFINITY, f64::min) {
        away_m if away_m > 100.0 => return Err(FitError::Elsewhere(away_m)),
        _ if last.reading.distance_m - rows[0].reading.distance_m < 0.3 * last.travelled_m => {
            return Err(FitError::NoProgress);
        }
        _ => {}
    }

    let setup = &scenario.setup;
    let whole = Trial {
        setup,
        course: &course,
        start,
        rows: &rows,
        has_steering: log.shows(Signal::Steer),
        along_m: ALONG_M[0],
        progress,
    };
    let (gap_before_m, law) = (whole.gap_m(setup)?, log.law(&scenario, &course));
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

    let trial = Trial {
        rows: &rows[..rows.partition_point(|row| row.time_s <= rows[0].time_s + LONGEST_S)],
        ..whole
    };
    let failed =
        || if progress.cancelled() { SimError::Cancelled } else { SimError::Unstable(0.0) };
    let base = nearest_kind_of_car(&trial).ok_or_else(failed)?;
    let trial = Trial { setup: &base, ..trial };
    let named = UNCERTAIN.iter().map(|name| Param::named(name).expect("it is one of ours"));
    let params: Vec<_> = named.filter(|param| base.vehicle.uses(param.spec())).collect();
    let (logs, pinned) = search(&trial, &params).ok_or_else(failed)?;

    let fitted = trial.scaled(&params, &logs);
    let gap_after_m = whole.gap_m(&fitted)?;
    // A value pushed to its limit, or a gap that stays wide, is the car standing in for something else.
    fit.explained = logs.amax() < 0.99 * MOST_FACTOR.ln()
        && gap_after_m < (0.05 * gap_before_m).clamp(1.5, 5.0);
    if fit.explained {
        fit.unpinned = (0..params.len())
            .filter(|index| !pinned.contains(index))
            .map(|index| params[index].spec().name)
            .collect();
    }
    if fit.explained && gap_after_m < gap_before_m {
        fit.changed = Param::all().filter(|&param| fitted.get(param) != setup.get(param)).collect();
        (fit.vehicle, fit.gap_after_m) = (fitted.vehicle, gap_after_m);
    }
    Ok(fit)
}

/// No number makes up for another way of shaping the inputs. This is the user's own car, unless a
/// preset or one of its switches fits the log far better.
fn nearest_kind_of_car(trial: &Trial) -> Option<Setup> {
    let own = &trial.setup.vehicle;
    let switched = [
        VehicleParams { squared_steering: !own.squared_steering, ..own.clone() },
        VehicleParams { squared_throttle: !own.squared_throttle, ..own.clone() },
        VehicleParams { reverse_as_brake: !own.reverse_as_brake, ..own.clone() },
    ];
    let cost = |setup: &Setup| {
        Some(
            Trial { setup, along_m: f64::INFINITY, ..*trial }
                .misses(&[], &DVector::zeros(0))?
                .norm(),
        )
    };
    let mut best = (0.5 * cost(trial.setup)?, trial.setup.clone());
    for vehicle in switched.into_iter().chain(Preset::ALL.iter().map(|preset| preset.params())) {
        let setup = Setup { vehicle, ..trial.setup.clone() };
        best = cost(&setup).filter(|&cost| cost < best.0).map_or(best, |cost| (cost, setup));
    }
    Some(best.1)
}

impl Fit {
    /// What happened, in a few sentences.
    pub fn sentences(&self) -> Vec<String> {
        let Self { gap_before_m, gap_after_m, .. } = self;
        let mut sentences = vec![self.law.sentence().into()];
        sentences.push(if self.law.differs() {
            format!("The gap of {gap_before_m:.2} m is not the car's to answer for, so the car was left alone. Give the values that drove the log.")
        } else if !self.explained {
            format!("No believable car was found that closes the gap of {gap_before_m:.2} m, so the car was left alone. Check the follower's values, the frame rate and the surface against the game's.")
        } else if self.changed.is_empty() {
            format!("No change to the car brings the gap under {gap_before_m:.2} m.")
        } else {
            format!("The gap fell from {gap_before_m:.2} m to {gap_after_m:.2} m.")
        });
        if !self.unpinned.is_empty() {
            sentences.push(format!(
                "The log cannot pin down {}, so they were left alone.",
                self.unpinned.join(", ")
            ));
        }
        sentences
    }
}
