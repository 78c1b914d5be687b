//! Driving a log again with another car, and how far that misses.
//!
//! The two drives are compared at the same *place*. At the same time, a car that is a second late
//! is in another part of the bend, and its yaw and steering say nothing.

use levenberg_marquardt::{LeastSquaresProblem, LevenbergMarquardt};
use nalgebra::{DMatrix, DVector, Dyn, Owned};
use rayon::prelude::*;

use crate::analysis::log::{Comparison, anchor, clock_shift_s};
use crate::course::{Course, Placement};
use crate::math::Real;
use crate::params::Value;
use crate::sim::{MAX_FRAMES, Param, Progress, Recorder, Setup, SimError};
use crate::telemetry::{Frame, Recording};

/// The misses that count alike: along the road, across it, and in speed, yaw and steering.
/// Along the road, one jolt at the seam shifts all that follows it. So that miss counts for little
/// while the values are chosen, and for much in the last small steps.
pub const ALONG_M: [f64; 2] = [2.0, 0.2];
const ACROSS_M: f64 = 0.05;
const SPEED_MPS: f64 = 0.2;
const YAW_RAD: f64 = 0.005;
const STEER: f64 = 0.005;

/// No value moves further than this factor.
pub const MAX_FACTOR: f64 = 8.0;
/// Misses are averaged over this many rows, to see past the chatter of the pedals.
const ROWS_TOGETHER: usize = 5;

/// A log on a road, and the way to drive it again with another car.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub setup: &'a Setup,
    pub course: &'a Course,
    pub start: Placement,
    pub rows: &'a [Frame],
    pub has_steering: bool,
    pub along_m: f64,
    pub progress: &'a Progress,
}

impl Trial<'_> {
    /// Drives until the log's time and distance are both covered, whatever the judge says.
    fn drive(&self, setup: &Setup) -> Result<Recording, SimError> {
        let (anchor, last) = (anchor(self.rows), &self.rows[self.rows.len() - 1]);
        let left_s = last.time_s - anchor.time_s + 1.0;
        let mut recorder = Recorder::new(self.course, setup, self.start);
        let mut met_s = None;
        while recorder.frames().len() < MAX_FRAMES {
            let ends = recorder.step()?;
            let frame = recorder.frames().last().expect("it has just been recorded");
            if frame.tracking.distance_m >= anchor.tracking.distance_m || ends {
                met_s.get_or_insert(frame.time_s);
            }
            let is_covered = frame.tracking.distance_m >= last.tracking.distance_m;
            let allowed_s = if is_covered { left_s } else { 1.5 * left_s };
            if met_s.is_some_and(|met_s| frame.time_s >= met_s + allowed_s) {
                return Ok(recorder.into_recording());
            }
        }
        Err(SimError::TooLong)
    }

    pub fn gap_m(&self, setup: &Setup) -> Result<f64, SimError> {
        Ok(Comparison::new(self.rows.to_vec(), &self.drive(setup)?).gap_m)
    }

    /// Each value scaled by the exponential of its entry of `logs`.
    pub fn scaled(&self, params: &[Param], logs: &DVector<f64>) -> Setup {
        let mut setup = self.setup.clone();
        for (&param, log) in params.iter().zip(logs) {
            let Some(number) = setup.number(param) else { continue };
            let [low, high] = param.spec().allowed;
            let scaled =
                (number * log.exp().within(1.0 / MAX_FACTOR, MAX_FACTOR) as f32).clamp(low, high);
            // What is tried is what will be written.
            if *log != 0.0 {
                setup.set(param, Value::Number(scaled).rounded(5));
            }
        }
        setup
    }

    /// Their length is the rms miss of a row. `None` once the fit is cancelled.
    pub fn misses(&self, params: &[Param], logs: &DVector<f64>) -> Option<DVector<f64>> {
        let ours =
            self.drive(&self.scaled(params, logs)).ok().filter(|_| !self.progress.cancelled())?;
        let shift_s = clock_shift_s(self.rows, &ours);
        let moving = self.rows.iter().filter(|row| row.pose.speed_mps > 1.0);
        let misses = moving.map(|row| {
            let there = ours.between(row.tracking.distance_m, |frame| frame.tracking.distance_m);
            let facing = glam::DVec2::new(
                there(|frame| frame.pose.yaw_rad.cos()),
                there(|frame| frame.pose.yaw_rad.sin()),
            );
            [
                (there(|frame| frame.time_s) - row.time_s - shift_s) * row.pose.speed_mps
                    / self.along_m,
                (there(|frame| frame.tracking.offset_m) - row.tracking.offset_m) / ACROSS_M,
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
    pub fn slopes(&self, params: &[Param], logs: &DVector<f64>, step: f64) -> Option<DMatrix<f64>> {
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
    pub fn solve(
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
