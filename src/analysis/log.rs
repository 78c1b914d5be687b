//! A drive in the game, set beside a simulated one.

use std::sync::Arc;

use glam::DVec2;
use serde::Serialize;

use crate::course::{Course, Placement};
use crate::math::Real;
use crate::sim::{Replay, Scenario, track};
use crate::telemetry::{Commands, Frame, Gap, Pose, Recording, Signal, TimedPose};

/// Faster than this in its first row, a log did not start from rest.
const FLYING_MPS: f64 = 2.0;
/// The two clocks are set together where the logged car has come this far.
const MOVED_OFF_M: f64 = 0.1;
/// The rms miss up to which two drivers are the same. Steering has no memory, so it can be held
/// tightly; the pedals depend on a target speed that has to be followed between the rows.
const STEERING_TOLERANCE: f64 = 0.003;
const PEDAL_TOLERANCE: f64 = 0.05;

/// One car's rows, from the last in which it stood still. There are three or more, rising in time,
/// which counts from the file's first row.
#[derive(Clone, Debug, PartialEq)]
pub struct DriveLog {
    pub samples: Vec<TimedPose>,
    /// A row for each sample. What was not logged is zero.
    pub commands: Vec<Commands>,
    /// Which of steering, throttle and brake were logged.
    pub logged: Vec<Signal>,
}

/// Whether one half of our driver's law gives what the log has, on the log's own poses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Agreement {
    Same,
    Differs,
    NotLogged,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct LawAgreement {
    pub steering: Agreement,
    pub speed: Agreement,
}

#[derive(Debug)]
pub struct Comparison {
    /// The log's rows, on the simulation's clock and distance, each with its gap.
    pub frames: Recording,
    /// The rms distance and difference in speed, over the rows that the simulation covers.
    pub gap_m: f64,
    pub gap_mps: f64,
    /// How many rows that is.
    pub covered: usize,
}

impl DriveLog {
    /// Where to put the simulated car. `None` if the log begins at speed.
    pub fn start(&self) -> Option<Placement> {
        let pose = self.samples[0].pose;
        (pose.speed_mps < FLYING_MPS).then(|| Placement {
            position_m: pose.position_m.into(),
            yaw_deg: pose.yaw_rad.to_degrees(),
        })
    }

    pub fn shows(&self, signal: Signal) -> bool {
        use Signal::{Error, Gap, Inside, Offset, Room, Speed, SpeedGap, X, Y, Yaw, Z};
        self.logged.contains(&signal)
            || matches!(
                signal,
                X | Y | Z | Yaw | Speed | Error | Offset | Inside | Room | Gap | SpeedGap
            )
    }

    /// The rows as the judge sees them, with distance counted from a run's `start`.
    pub fn on(&self, scenario: &Scenario, course: &Course, start: Placement) -> Vec<Frame> {
        let mut frames = track(course, &scenario.setup, start, &self.samples);
        frames
            .iter_mut()
            .zip(&self.commands)
            .for_each(|(frame, commands)| frame.decision.commands = *commands);
        frames
    }

    /// Compares the logged commands with our driver's. A log has too few rows to carry the
    /// driver's state, so poses are filled in between them. A logger may also see the commands
    /// of the frame before or after, so the best of the three is taken.
    pub fn law(&self, scenario: &Scenario, course: &Arc<Course>) -> LawAgreement {
        let (mut samples, mut rows) = (vec![self.samples[0]], Vec::new());
        for [from, to] in self.samples.array_windows() {
            let steps = scenario.setup.conditions.frames_in(to.dt_s).clamp(1, 60);
            samples.extend((1..=steps).map(|step| {
                let (share, a, b) = (step as f64 / steps as f64, from.pose, to.pose);
                let pose = Pose {
                    position_m: a.position_m + (b.position_m - a.position_m) * share,
                    yaw_rad: a.yaw_rad + (b.yaw_rad - a.yaw_rad).wrap_angle() * share,
                    speed_mps: a.speed_mps.lerp(b.speed_mps, share),
                };
                TimedPose {
                    time_s: from.time_s.lerp(to.time_s, share),
                    dt_s: to.dt_s / steps as f64,
                    pose,
                }
            }));
            rows.push(samples.len() - 1);
        }
        let ours = Replay::on(
            course.clone(),
            &scenario.setup,
            &samples,
            samples[0].pose.position_m.into(),
        )
        .frames;
        let agreement = |known: bool, tolerance: f64, value: &dyn Fn(&Commands) -> f64| {
            let miss = |lag: isize| {
                let ours = rows.iter().map(|row| {
                    &ours[row.saturating_add_signed(lag).min(ours.len() - 1)].decision.commands
                });
                // One row on the seam or at a hitch must not decide it.
                rms(ours
                    .zip(&self.commands[1..])
                    .map(|(ours, logged)| (value(ours) - value(logged)).abs().min(5.0 * tolerance)))
            };
            match known {
                false => Agreement::NotLogged,
                true if (-1..=1).any(|lag| miss(lag) <= tolerance) => Agreement::Same,
                true => Agreement::Differs,
            }
        };
        let [throttle, brake] =
            [Signal::Throttle, Signal::Brake].map(|pedal| f64::from(self.shows(pedal)));
        LawAgreement {
            steering: agreement(self.shows(Signal::Steer), STEERING_TOLERANCE, &|commands| {
                commands.steer
            }),
            speed: agreement(throttle + brake > 0.0, PEDAL_TOLERANCE, &|commands| {
                commands.throttle * throttle - commands.brake * brake
            }),
        }
    }
}

pub fn rms(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values
        .into_iter()
        .fold((0.0, 0.0), |(sum, count), value| (sum + value * value, count + 1.0));
    (sum / f64::max(count, 1.0)).sqrt()
}

/// The row by which the clocks are set.
pub(super) fn anchor(rows: &[Frame]) -> &Frame {
    rows.iter()
        .find(|row| row.tracking.distance_m >= rows[0].tracking.distance_m + MOVED_OFF_M)
        .unwrap_or(&rows[0])
}

/// What to add to a row's time to get the simulation's.
pub(super) fn clock_shift_s(rows: &[Frame], simulated: &Recording) -> f64 {
    // A log that moves off in its very first row began with the drive, as the simulation does.
    if rows[0].time_s == 0.0
        && rows[0].pose.speed_mps < 0.01
        && rows[0].tracking.distance_m < MOVED_OFF_M
    {
        return 0.0;
    }
    let anchor = anchor(rows);
    simulated.between(anchor.tracking.distance_m, |frame| frame.tracking.distance_m)(|frame| {
        frame.time_s
    }) - anchor.time_s
}

impl Comparison {
    /// `simulated` has one frame or more.
    pub fn new(mut rows: Vec<Frame>, simulated: &Recording) -> Self {
        let (shift_s, end_s) =
            (clock_shift_s(&rows, simulated), simulated[simulated.len() - 1].time_s);
        for row in &mut rows {
            row.time_s += shift_s;
            let ours = simulated.between(row.time_s, |frame| frame.time_s);
            let position = DVec2::new(
                ours(|frame| frame.pose.position_m.x),
                ours(|frame| frame.pose.position_m.y),
            );
            let gap = Gap::AtTime {
                distance_m: position.distance(row.position()) as f32,
                faster_mps: (ours(|frame| frame.pose.speed_mps) - row.pose.speed_mps) as f32,
            };
            row.gap = (row.time_s <= end_s).then_some(gap);
        }
        let frames = Recording::from(rows);
        let gaps = |signal| frames.iter().filter_map(frames.reader(signal));
        Self {
            gap_m: rms(gaps(Signal::Gap)),
            gap_mps: rms(gaps(Signal::SpeedGap)),
            covered: gaps(Signal::Gap).count(),
            frames,
        }
    }
}

impl LawAgreement {
    pub fn differs(self) -> bool {
        [self.steering, self.speed].contains(&Agreement::Differs)
    }

    pub fn sentence(self) -> &'static str {
        use Agreement::*;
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
