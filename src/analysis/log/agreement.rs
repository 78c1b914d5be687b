//! Whether our driver, given a log's poses, gives the log's commands.

use std::sync::Arc;

use glam::DVec3;
use serde::Serialize;

use super::comparison::rms;
use super::drive::DriveLog;
use crate::course::Course;
use crate::math::Real;
use crate::road::Path;
use crate::sim::{Replay, Scenario};
use crate::telemetry::{Commands, Pose, Signal, TimedPose};

/// The rms miss up to which two drivers are the same. Steering has no memory, so it can be held
/// tightly; the pedals depend on a target speed that has to be followed between the rows.
const STEERING_TOLERANCE: f64 = 0.003;
const PEDAL_TOLERANCE: f64 = 0.05;
/// A row's miss counts up to so many tolerances, so that one on the seam or at a hitch decides nothing.
const MAX_MISS_TOLERANCES: f64 = 5.0;
/// The most frames that are filled in between two rows.
const MAX_FRAMES_PER_ROW: usize = 60;
/// A row this near to a loop's first point, or nearer than its own step, is at the seam.
const AT_SEAM_M: f64 = 8.0;
/// A driver may see the seam this long before it gets there, and take this long to get over it.
const BEFORE_SEAM_S: f64 = 4.0;
const AFTER_SEAM_S: f64 = 12.0;
/// The rows that are clear of the seam can decide alone if they are this share of the log.
const LEAST_CLEAR_SHARE: f64 = 0.3;

/// Whether one half of our driver's law gives what the log has, on the log's own poses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Agreement {
    Same,
    Differs,
    NotLogged,
}

/// How each half of our driver's law compares with the game's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct LawAgreement {
    pub steering: Agreement,
    pub speed: Agreement,
}

impl DriveLog {
    /// Whether the scenario's driver gives all the commands that were logged.
    pub fn could_be_of(&self, scenario: &Scenario) -> bool {
        let placed = Scenario { route: self.route_in(scenario), ..scenario.clone() };
        matches!(placed.course(), Ok(Some(course)) if !self.law(&placed, &course).differs())
    }

    /// Compares the logged commands with our driver's.
    ///
    /// A log has too few rows to carry the driver's state, so poses are filled in between them.
    pub fn law(&self, scenario: &Scenario, course: &Arc<Course>) -> LawAgreement {
        let mut poses = vec![self.samples[0]];
        // The frame of each row.
        let mut row_frames = vec![0];
        for [from, to] in self.samples.array_windows() {
            let steps = scenario.setup.conditions.frames_in(to.dt_s).clamp(1, MAX_FRAMES_PER_ROW);
            poses.extend((1..=steps).map(|step| between(from, to, step, steps)));
            row_frames.push(poses.len() - 1);
        }
        let start = poses[0].pose.position_m.into();
        let ours = Replay::on(course.clone(), &scenario.setup, &poses, start).frames;

        let compare = |rows: &[usize], tolerance: f64, value: &dyn Fn(&Commands) -> f64| {
            let miss = |lag: isize| {
                rms(rows.iter().map(|&row| {
                    let frame = row_frames[row].saturating_add_signed(lag).min(ours.len() - 1);
                    let miss = value(&ours[frame].decision.commands) - value(&self.commands[row]);
                    miss.abs().min(MAX_MISS_TOLERANCES * tolerance)
                }))
            };
            // A logger may see the commands of the frame before or after.
            if (-1..=1).any(|lag| miss(lag) <= tolerance) {
                Agreement::Same
            } else {
                Agreement::Differs
            }
        };
        let all_rows: Vec<_> = (1..self.samples.len()).collect();
        let mut law = LawAgreement { steering: Agreement::NotLogged, speed: Agreement::NotLogged };
        if self.shows(Signal::Steer) {
            law.steering = compare(&all_rows, STEERING_TOLERANCE, &|commands| commands.steer);
        }
        let has_throttle = self.shows(Signal::Throttle);
        let has_brake = self.shows(Signal::Brake);
        if has_throttle || has_brake {
            let pedal = |commands: &Commands| {
                commands.throttle.only_if(has_throttle) - commands.brake.only_if(has_brake)
            };
            law.speed = compare(&all_rows, PEDAL_TOLERANCE, &pedal);
            let clear_rows = self.rows_clear_of_seam(&course.path);
            let are_enough = clear_rows.len() as f64 >= LEAST_CLEAR_SHARE * all_rows.len() as f64;
            if law.speed == Agreement::Differs && are_enough {
                law.speed = compare(&clear_rows, PEDAL_TOLERANCE, &pedal);
            }
        }
        law
    }

    /// The rows after the first whose pedals owe nothing to a loop's seam.
    ///
    /// One frame that lands on the seam can cut a driver's target speed for many seconds. Whether
    /// one did is a matter of millimetres, which the rows of a log cannot tell.
    fn rows_clear_of_seam(&self, path: &Path) -> Vec<usize> {
        let is_at_seam = |sample: &&TimedPose| {
            let away_m = (DVec3::from(sample.pose.position_m) - path.point(0)).truncate().length();
            path.closed() && away_m < AT_SEAM_M.max(sample.pose.speed_mps * sample.dt_s)
        };
        let passes_s: Vec<_> =
            self.samples.iter().filter(is_at_seam).map(|sample| sample.time_s).collect();
        let is_clear = |&row: &usize| {
            let time_s = self.samples[row].time_s;
            let next = passes_s.partition_point(|&pass_s| pass_s < time_s - AFTER_SEAM_S);
            passes_s.get(next).is_none_or(|&pass_s| pass_s > time_s + BEFORE_SEAM_S)
        };
        (1..self.samples.len()).filter(is_clear).collect()
    }
}

/// The pose after `step` of the `steps` frames from one row to the next.
fn between(from: &TimedPose, to: &TimedPose, step: usize, steps: usize) -> TimedPose {
    let share = step as f64 / steps as f64;
    let pose = Pose {
        position_m: from.pose.position_m + (to.pose.position_m - from.pose.position_m) * share,
        yaw_rad: from.pose.yaw_rad + (to.pose.yaw_rad - from.pose.yaw_rad).wrap_angle() * share,
        speed_mps: from.pose.speed_mps.lerp(to.pose.speed_mps, share),
    };
    TimedPose { time_s: from.time_s.lerp(to.time_s, share), dt_s: to.dt_s / steps as f64, pose }
}

impl Agreement {
    /// Of two logs together. It differs if either does, and is the same only if both are.
    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Differs, _) | (_, Self::Differs) => Self::Differs,
            (Self::Same, Self::Same) => Self::Same,
            _ => Self::NotLogged,
        }
    }
}

impl LawAgreement {
    /// Both halves were logged, and are the same.
    pub const SAME: Self = Self { steering: Agreement::Same, speed: Agreement::Same };

    /// Of two logs together.
    pub fn and(self, other: Self) -> Self {
        Self { steering: self.steering.and(other.steering), speed: self.speed.and(other.speed) }
    }

    /// Whether either half differs.
    pub fn differs(self) -> bool {
        [self.steering, self.speed].contains(&Agreement::Differs)
    }

    /// What to tell the user.
    pub fn sentence(self) -> &'static str {
        use Agreement::{Differs, NotLogged, Same};
        match (self.steering, self.speed) {
            (Differs, Differs) => {
                "The game's driver differs from this one in both its steering and its pedals."
            }
            (Differs, _) => "The game's driver steers differently from this one.",
            (_, Differs) => "The game's driver works the pedals differently from this one.",
            (Same, Same) => "The game's driver steers and works the pedals as this one does.",
            (Same, NotLogged) => {
                "The game's driver steers as this one does. The log has no pedals."
            }
            (NotLogged, Same) => {
                "The game's driver works the pedals as this one does. The log has no steering."
            }
            (NotLogged, NotLogged) => {
                "The log has no steering or pedals, so the driver is taken on trust."
            }
        }
    }
}
