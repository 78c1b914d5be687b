//! Driving logs again with another car, and how far that misses.
//!
//! The two drives are compared at the same *place*. At the same time, a car that is a second late
//! is in another part of the bend, and its yaw and steering say nothing.

use std::sync::Arc;

use glam::DVec2;
use nalgebra::DVector;

use crate::analysis::log::{Comparison, anchor, clock_shift_s, rms};
use crate::course::{Course, Placement};
use crate::math::Real;
use crate::sim::{MAX_FRAMES, Progress, Recorder, Setup, SimError};
use crate::telemetry::{Frame, Recording};
use crate::vehicle::VehicleParams;

/// Only this much of each log is fitted to. Its accuracy is over all of it.
const LONGEST_S: f64 = 400.0;
/// A miss along the road of this size counts as 1 while the values are chosen. It counts for
/// little then, since one jolt at the seam shifts all that follows it.
pub const COARSE_ALONG_M: f64 = 4.0;
/// The least that it is in the last small steps.
pub const FINE_ALONG_M: f64 = 0.2;
/// The misses across the road, and in speed, yaw and steering, that each count as 1.
const ACROSS_M: f64 = 0.05;
const SPEED_MPS: f64 = 0.2;
const YAW_RAD: f64 = 0.005;
const STEER: f64 = 0.005;
/// Misses beyond this count less and less, so that a slide in one bend does not outweigh the lap.
const SOFT_LIMIT: f64 = 3.0;
/// Misses this small are the rounding of the log.
const NOISE: f64 = 0.02;
/// A row that is slower than this says nothing of the car.
const MOVING_MPS: f64 = 1.0;
/// Misses are averaged over this many rows, to see past the chatter of the pedals.
const ROWS_TOGETHER: usize = 5;

/// How well a car predicts some logs. Each figure is that of the log which is worst for it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Accuracy {
    /// The rms distance between the two cars at the same time.
    pub gap_m: f64,
    /// By how much the time for the whole drive is off, either way.
    pub time_s: f64,
    /// The same as a share of that time.
    pub time_share: f64,
    /// How far to the side the cars are apart at the same place, rms and at the worst.
    pub sideways_rms_m: f64,
    pub sideways_max_m: f64,
}

impl Accuracy {
    fn worse(self, other: Self) -> Self {
        Self {
            gap_m: self.gap_m.max(other.gap_m),
            time_s: self.time_s.max(other.time_s),
            time_share: self.time_share.max(other.time_share),
            sideways_rms_m: self.sideways_rms_m.max(other.sideways_rms_m),
            sideways_max_m: self.sideways_max_m.max(other.sideways_max_m),
        }
    }
}

/// How the simulated car differs from a row, where it passes that row's place.
struct RowMiss {
    late_s: f64,
    behind_m: f64,
    across_m: f64,
    faster_mps: f64,
    yaw_rad: f64,
    steer: f64,
}

/// A log on a road, and the way to drive it again with another car.
pub struct LogTrial {
    /// It has the tuning and the conditions that drove the log.
    pub setup: Setup,
    pub course: Arc<Course>,
    pub start: Placement,
    /// The log, as the judge sees it.
    pub rows: Vec<Frame>,
    pub has_steering: bool,
}

impl LogTrial {
    fn setup_with(&self, car: &VehicleParams) -> Setup {
        Setup { vehicle: car.clone(), ..self.setup.clone() }
    }

    fn fitted_rows(&self) -> &[Frame] {
        let until_s = self.rows[0].time_s + LONGEST_S;
        &self.rows[..self.rows.partition_point(|row| row.time_s <= until_s)]
    }

    /// Drives until the time and the distance of `rows` are both covered, whatever the judge says.
    fn drive(&self, setup: &Setup, rows: &[Frame]) -> Result<Recording, SimError> {
        let anchor = anchor(rows);
        let last = &rows[rows.len() - 1];
        let left_s = last.time_s - anchor.time_s + 1.0;
        let mut recorder = Recorder::new(&self.course, setup, self.start);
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

    /// A miss for each of the `rows` in which the logged car moves.
    fn row_misses(&self, rows: &[Frame], ours: &Recording) -> Vec<RowMiss> {
        let shift_s = clock_shift_s(rows, ours);
        let miss = |row: &Frame| {
            let there = ours.between(row.tracking.distance_m, |frame| frame.tracking.distance_m);
            let late_s = there(|frame| frame.time_s) - row.time_s - shift_s;
            let facing = DVec2::new(
                there(|frame| frame.pose.yaw_rad.cos()),
                there(|frame| frame.pose.yaw_rad.sin()),
            );
            let steer = there(|frame| frame.decision.commands.steer) - row.decision.commands.steer;
            RowMiss {
                late_s,
                behind_m: late_s * row.pose.speed_mps,
                across_m: there(|frame| frame.tracking.offset_m) - row.tracking.offset_m,
                faster_mps: there(|frame| frame.pose.speed_mps) - row.pose.speed_mps,
                yaw_rad: (facing.to_angle() - row.pose.yaw_rad).wrap_angle(),
                steer: steer.only_if(self.has_steering),
            }
        };
        rows.iter().filter(|row| row.pose.speed_mps > MOVING_MPS).map(miss).collect()
    }

    fn accuracy(&self, car: &VehicleParams) -> Result<Accuracy, SimError> {
        let ours = self.drive(&self.setup_with(car), &self.rows)?;
        let misses = self.row_misses(&self.rows, &ours);
        let time_s = misses.last().map_or(0.0, |miss| miss.late_s.abs());
        Ok(Accuracy {
            gap_m: Comparison::new(self.rows.clone(), &ours).gap_m,
            time_s,
            time_share: time_s / (self.rows[self.rows.len() - 1].time_s - self.rows[0].time_s),
            sideways_rms_m: rms(misses.iter().map(|miss| miss.across_m)),
            sideways_max_m: misses.iter().map(|miss| miss.across_m.abs()).fold(0.0, f64::max),
        })
    }
}

/// Some logs of one car, and how their misses are weighed.
#[derive(Clone, Copy)]
pub struct Trials<'a> {
    pub logs: &'a [LogTrial],
    /// The miss along the road that counts as 1.
    pub along_m: f64,
    pub progress: &'a Progress,
}

impl Trials<'_> {
    pub fn accuracy(&self, car: &VehicleParams) -> Result<Accuracy, SimError> {
        let mut worst = Accuracy::default();
        for log in self.logs {
            worst = worst.worse(log.accuracy(car)?);
        }
        Ok(worst)
    }

    /// The misses of a car, whose length is the rms miss of a row. `None` if its physics fails, or
    /// once the fit is cancelled.
    pub fn misses(&self, car: &VehicleParams) -> Option<DVector<f64>> {
        self.misses_with(|log| log.setup_with(car))
    }

    /// The same, with any setup for each log.
    pub fn misses_with(&self, setup: impl Fn(&LogTrial) -> Setup) -> Option<DVector<f64>> {
        let mut misses = Vec::new();
        let mut groups = 0_u32;
        for log in self.logs {
            if self.progress.cancelled() {
                return None;
            }
            let rows = log.fitted_rows();
            let ours = log.drive(&setup(log), rows).ok()?;
            for group in log.row_misses(rows, &ours).chunks(ROWS_TOGETHER) {
                let weighed = |part: fn(&RowMiss) -> f64, unit: f64| {
                    let mean = group.iter().map(part).sum::<f64>() / group.len() as f64;
                    SOFT_LIMIT * (mean / unit / SOFT_LIMIT).asinh()
                };
                misses.extend([
                    weighed(|miss| miss.behind_m, self.along_m),
                    weighed(|miss| miss.across_m, ACROSS_M),
                    weighed(|miss| miss.faster_mps, SPEED_MPS),
                    weighed(|miss| miss.yaw_rad, YAW_RAD),
                    weighed(|miss| miss.steer, STEER),
                ]);
                groups += 1;
            }
        }
        Some(DVector::from_vec(misses) / f64::from(groups.max(1)).sqrt())
    }

    /// The [`cost`] of a car's misses.
    pub fn cost(&self, car: &VehicleParams) -> f64 {
        cost(self.misses(car).as_ref())
    }
}

/// The length of some misses, but no less than the log's rounding. With none it is infinite.
pub fn cost(misses: Option<&DVector<f64>>) -> f64 {
    misses.map_or(f64::INFINITY, |misses| misses.norm().hypot(NOISE))
}
