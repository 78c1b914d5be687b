//! Driving a log again with another car, and how far that misses.
//!
//! The two drives are compared at the same *place*. At the same time, a car that is a second late
//! is in another part of the bend, and its yaw and steering say nothing.

use glam::DVec2;
use levenberg_marquardt::{LeastSquaresProblem, LevenbergMarquardt};
use nalgebra::{DMatrix, DVector, Dyn, Owned};
use rayon::prelude::*;

use crate::analysis::log::{Comparison, anchor, clock_shift_s};
use crate::course::{Course, Placement};
use crate::math::Real;
use crate::params::Value;
use crate::sim::{MAX_FRAMES, Param, Progress, Recorder, Setup, SimError};
use crate::telemetry::{Frame, Recording};

/// A miss along the road of this size counts as 1 while the values are chosen. It counts for
/// little then, since one jolt at the seam shifts all that follows it.
pub const COARSE_ALONG_M: f64 = 2.0;
/// The same in the last small steps.
pub const FINE_ALONG_M: f64 = 0.2;
/// The misses across the road, and in speed, yaw and steering, that each count as 1.
const ACROSS_M: f64 = 0.05;
const SPEED_MPS: f64 = 0.2;
const YAW_RAD: f64 = 0.005;
const STEER: f64 = 0.005;
const MISSES_PER_ROW: usize = 5;
/// Misses beyond this count less and less, so that a slide in one bend does not outweigh the lap.
const SOFT_LIMIT: f64 = 3.0;
/// A row that is slower than this says nothing of the car.
const MOVING_MPS: f64 = 1.0;

/// No value moves further than this factor.
pub const MAX_FACTOR: f64 = 8.0;
/// Misses are averaged over this many rows, to see past the chatter of the pedals.
const ROWS_TOGETHER: usize = 5;

/// A log on a road, and the way to drive it again with another car.
#[derive(Clone, Copy)]
pub struct LogTrial<'a> {
    pub setup: &'a Setup,
    pub course: &'a Course,
    pub start: Placement,
    /// The log, as the judge sees it.
    pub rows: &'a [Frame],
    pub has_steering: bool,
    /// The miss along the road that counts as 1.
    pub along_m: f64,
    pub progress: &'a Progress,
}

impl LogTrial<'_> {
    /// Drives until the log's time and distance are both covered, whatever the judge says.
    fn drive(&self, setup: &Setup) -> Result<Recording, SimError> {
        let anchor = anchor(self.rows);
        let last = &self.rows[self.rows.len() - 1];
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

    /// The gap to the log with a setup.
    pub fn gap_m(&self, setup: &Setup) -> Result<f64, SimError> {
        Ok(Comparison::new(self.rows.to_vec(), &self.drive(setup)?).gap_m)
    }

    /// The setup with each value multiplied by a factor. `scales` holds their logarithms.
    pub fn scaled(&self, params: &[Param], scales: &DVector<f64>) -> Setup {
        let mut setup = self.setup.clone();
        for (&param, log) in params.iter().zip(scales) {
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

    /// The misses of the scaled car. Their length is the rms miss of a row.
    /// `None` once the fit is cancelled.
    pub fn misses(&self, params: &[Param], scales: &DVector<f64>) -> Option<DVector<f64>> {
        let ours = self.drive(&self.scaled(params, scales)).ok()?;
        if self.progress.cancelled() {
            return None;
        }
        let shift_s = clock_shift_s(self.rows, &ours);
        let moving = self.rows.iter().filter(|row| row.pose.speed_mps > MOVING_MPS);
        let by_row: Vec<_> = moving.map(|row| self.row_misses(row, &ours, shift_s)).collect();
        let mut misses = Vec::new();
        for rows in by_row.chunks(ROWS_TOGETHER) {
            for kind in 0..MISSES_PER_ROW {
                let mean = rows.iter().map(|row| row[kind]).sum::<f64>() / rows.len() as f64;
                misses.push(SOFT_LIMIT * (mean / SOFT_LIMIT).asinh());
            }
        }
        Some(DVector::from_vec(misses) / (self.rows.len() as f64 / ROWS_TOGETHER as f64).sqrt())
    }

    /// How `ours` differs from a row, where it passes that row's place.
    fn row_misses(&self, row: &Frame, ours: &Recording, shift_s: f64) -> [f64; MISSES_PER_ROW] {
        let there = ours.between(row.tracking.distance_m, |frame| frame.tracking.distance_m);
        let late_s = there(|frame| frame.time_s) - row.time_s - shift_s;
        let facing = DVec2::new(
            there(|frame| frame.pose.yaw_rad.cos()),
            there(|frame| frame.pose.yaw_rad.sin()),
        );
        let steer = there(|frame| frame.decision.commands.steer) - row.decision.commands.steer;
        [
            late_s * row.pose.speed_mps / self.along_m,
            (there(|frame| frame.tracking.offset_m) - row.tracking.offset_m) / ACROSS_M,
            (there(|frame| frame.pose.speed_mps) - row.pose.speed_mps) / SPEED_MPS,
            (facing.to_angle() - row.pose.yaw_rad).wrap_angle() / YAW_RAD,
            steer.only_if(self.has_steering) / STEER,
        ]
    }

    /// The length of the [`Self::misses`].
    pub fn cost(&self, params: &[Param], scales: &DVector<f64>) -> Option<f64> {
        Some(self.misses(params, scales)?.norm())
    }

    /// How the misses change with each scale, by central differences over `step`.
    pub fn slopes(
        &self,
        params: &[Param],
        scales: &DVector<f64>,
        step: f64,
    ) -> Option<DMatrix<f64>> {
        let column = |index: usize| {
            let nudged = |by: f64| {
                let mut scales = scales.clone();
                scales[index] += by;
                self.misses(params, &scales)
            };
            Some((nudged(step)? - nudged(-step)?) / (2.0 * step))
        };
        let columns: Option<Vec<_>> = (0..params.len()).into_par_iter().map(column).collect();
        Some(DMatrix::from_columns(&columns?))
    }

    /// The best that the `free` values can do, starting from `scales`.
    pub fn solve(
        &self,
        params: &[Param],
        scales: &DVector<f64>,
        free: &[usize],
        step: f64,
    ) -> Option<Attempt> {
        let problem = FitProblem {
            trial: self,
            params: free.iter().map(|&index| params[index]).collect(),
            scales: scales.select_rows(free),
            step,
        };
        let solver = LevenbergMarquardt::new()
            .with_scale_diag(false)
            .with_stepbound(0.15)
            .with_ftol(0.01)
            .with_xtol(1e-3)
            .with_patience(4);
        let (solved, _) = solver.minimize(problem);
        let mut scales = scales.clone();
        for (&index, &scale) in free.iter().zip(&solved.scales) {
            scales[index] = scale;
        }
        Some(Attempt { cost: self.cost(params, &scales)?, scales })
    }
}

/// Some scales, and the length of the misses that they leave.
pub struct Attempt {
    pub scales: DVector<f64>,
    pub cost: f64,
}

/// The free values of a trial, in the form that the solver takes.
struct FitProblem<'a> {
    trial: &'a LogTrial<'a>,
    params: Vec<Param>,
    scales: DVector<f64>,
    step: f64,
}

impl LeastSquaresProblem<f64, Dyn, Dyn> for FitProblem<'_> {
    type ResidualStorage = Owned<f64, Dyn>;
    type JacobianStorage = Owned<f64, Dyn, Dyn>;
    type ParameterStorage = Owned<f64, Dyn>;

    // The solver sizes its first step by the parameters, so they are given about 1 and not 0.
    fn set_params(&mut self, values: &DVector<f64>) {
        self.scales = values.add_scalar(-1.0);
    }

    fn params(&self) -> DVector<f64> {
        self.scales.add_scalar(1.0)
    }

    fn residuals(&self) -> Option<DVector<f64>> {
        self.trial.misses(&self.params, &self.scales)
    }

    fn jacobian(&self) -> Option<DMatrix<f64>> {
        self.trial.slopes(&self.params, &self.scales, self.step)
    }
}
