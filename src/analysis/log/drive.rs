//! One car's drive, as a log has it.

use glam::DVec3;

use crate::course::{Course, Placement, RouteChoice};
use crate::math::Real;
use crate::sim::{Scenario, track};
use crate::telemetry::{Commands, Frame, Signal, TimedPose};

/// Faster than this in its first row, a log did not start from rest.
const FLYING_MPS: f64 = 2.0;
/// A log that begins this near to a start begins at it, but for the rounding of its numbers.
const SAME_PLACE_M: f64 = 0.03;
/// The same for a yaw that was logged.
const SAME_YAW_RAD: f64 = 0.01;
/// The same for a yaw that was taken from the first steps of a car that may already be steering.
const SAME_WAY_RAD: f64 = 0.35;

/// One car's rows, from the last in which it stood still.
#[derive(Clone, Debug, PartialEq)]
pub struct DriveLog {
    /// There are three or more, rising in time, which counts from the file's first row.
    pub samples: Vec<TimedPose>,
    /// A row for each sample. What was not logged is zero.
    pub commands: Vec<Commands>,
    /// Which of steering, throttle and brake were logged.
    pub logged: Vec<Signal>,
    /// The yaw was logged. Otherwise it is the direction of travel.
    pub has_yaw: bool,
}

impl DriveLog {
    /// The scenario's choice of route, changed so that the simulated car starts as the logged one.
    ///
    /// A placed car finds a route of its own, which need not be the one that an assumed start
    /// has. So a log that begins at an assumed start, as a run's own trace does, keeps that start.
    pub fn route_in(&self, scenario: &Scenario) -> RouteChoice {
        let own = &scenario.route;
        let pose = self.samples[0].pose;
        if pose.speed_mps >= FLYING_MPS {
            return own.clone();
        }
        let assumed = |reversed| RouteChoice { reversed, ..own.starting(None) };
        for route in [own.clone(), assumed(own.reversed), assumed(!own.reversed)] {
            let tried = Scenario { route, ..scenario.clone() };
            let start = tried.route.start.or_else(|| Some(tried.course().ok()??.assumed_start()));
            if start.is_some_and(|start| self.begins_at(start)) {
                return tried.route;
            }
        }
        let yaw_deg = pose.yaw_rad.to_degrees();
        RouteChoice {
            start: Some(Placement { position_m: pose.position_m.into(), yaw_deg }),
            ..own.clone()
        }
    }

    fn begins_at(&self, start: Placement) -> bool {
        let pose = self.samples[0].pose;
        let apart_m = (start.position_m - DVec3::from(pose.position_m)).truncate().length();
        let turned_rad = (start.yaw_deg.to_radians() - pose.yaw_rad).wrap_angle().abs();
        apart_m <= SAME_PLACE_M
            && turned_rad <= if self.has_yaw { SAME_YAW_RAD } else { SAME_WAY_RAD }
    }

    /// Whether it has values for a signal.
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
        for (frame, commands) in frames.iter_mut().zip(&self.commands) {
            frame.decision.commands = *commands;
        }
        frames
    }
}
