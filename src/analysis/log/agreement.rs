//! Whether our driver, given a log's poses, gives the log's commands.

use std::sync::Arc;

use serde::Serialize;

use super::comparison::rms;
use super::drive::DriveLog;
use crate::course::Course;
use crate::math::Real;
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
    /// Compares the logged commands with our driver's.
    ///
    /// A log has too few rows to carry the driver's state, so poses are filled in between them.
    pub fn law(&self, scenario: &Scenario, course: &Arc<Course>) -> LawAgreement {
        let mut poses = vec![self.samples[0]];
        // The frame of each row after the first.
        let mut row_frames = Vec::new();
        for [from, to] in self.samples.array_windows() {
            let steps = scenario.setup.conditions.frames_in(to.dt_s).clamp(1, MAX_FRAMES_PER_ROW);
            poses.extend((1..=steps).map(|step| between(from, to, step, steps)));
            row_frames.push(poses.len() - 1);
        }
        let start = poses[0].pose.position_m.into();
        let ours = Replay::on(course.clone(), &scenario.setup, &poses, start).frames;

        let compare = |tolerance: f64, value: &dyn Fn(&Commands) -> f64| {
            let miss = |lag: isize| {
                rms(row_frames.iter().zip(&self.commands[1..]).map(|(frame, logged)| {
                    let frame = frame.saturating_add_signed(lag).min(ours.len() - 1);
                    let miss = value(&ours[frame].decision.commands) - value(logged);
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
        let mut law = LawAgreement { steering: Agreement::NotLogged, speed: Agreement::NotLogged };
        if self.shows(Signal::Steer) {
            law.steering = compare(STEERING_TOLERANCE, &|commands| commands.steer);
        }
        let has_throttle = self.shows(Signal::Throttle);
        let has_brake = self.shows(Signal::Brake);
        if has_throttle || has_brake {
            law.speed = compare(PEDAL_TOLERANCE, &|commands| {
                commands.throttle.only_if(has_throttle) - commands.brake.only_if(has_brake)
            });
        }
        law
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

impl LawAgreement {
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
