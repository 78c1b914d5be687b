//! Feeding recorded poses to the driver, or to the judge's tracker, with no car.

use std::sync::Arc;

use glam::DVec3;

use super::joining::Joining;
use super::tracker::{Locate, Tracker};
use super::{MAX_FRAMES, Scenario, Setup, SimError};
use crate::course::{Course, Placement, RouteChoice};
use crate::driver::{Controller, Senses};
use crate::script::Fault;
use crate::telemetry::{Frame, Recording, TimedPose};

/// What a driver made of some poses.
#[derive(Debug)]
pub struct Replay {
    /// With no path this is `None`, and there are no frames.
    pub course: Option<Arc<Course>>,
    /// The path point that progress began at.
    pub start_index: usize,
    /// Only their time, pose and decision are filled in, and the driver's own signals.
    pub frames: Recording,
    /// What ended it early, in the last of the frames.
    pub fault: Option<Fault>,
}

impl Replay {
    /// The path is built from the first pose, as a placed car's is.
    pub fn new(scenario: &Scenario, poses: &[TimedPose]) -> Result<Self, SimError> {
        if poses.len() > MAX_FRAMES {
            return Err(SimError::TooLong);
        }
        let start = poses.first().map(|first| Placement {
            position_m: first.pose.position_m.into(),
            yaw_deg: first.pose.yaw_rad.to_degrees(),
        });
        let route = RouteChoice { start, ..scenario.route.clone() };
        let course = Scenario { route, ..scenario.clone() }.course()?;
        Ok(match course.zip(start) {
            Some((course, start)) => {
                Self::feed(course, &scenario.setup, poses, start.position_m, &[])
            }
            None => Self { course: None, start_index: 0, frames: Vec::new().into(), fault: None },
        })
    }

    /// On a course that is already built, from the path point nearest to `start`. The driver is
    /// told of the speed limits that it passes, as it is in a run.
    pub fn on(course: Arc<Course>, setup: &Setup, poses: &[TimedPose], start: DVec3) -> Self {
        let limits_mps = speed_limits_mps(&course, poses, start);
        Self::feed(course, setup, poses, start, &limits_mps)
    }

    /// `limits_mps` has the speed limit at each pose, or is empty.
    fn feed(
        course: Arc<Course>,
        setup: &Setup,
        poses: &[TimedPose],
        start: DVec3,
        limits_mps: &[f64],
    ) -> Self {
        let Setup { tuning, conditions, .. } = setup;
        let start_index = course.path.nearest_point(start);
        let mut controller =
            Controller::new(&[tuning], &*course, start_index as f64, conditions.random_seed);
        let mut frames = Vec::with_capacity(poses.len());
        let mut driver_rows = Vec::new();
        for (index, &TimedPose { time_s, dt_s, pose }) in poses.iter().enumerate() {
            if let Some(&limit_mps) = limits_mps.get(index) {
                controller.limit_speed(0, limit_mps, index == 0);
            }
            let decision = controller.step(
                &course.path,
                Senses::of_pose(pose, time_s, dt_s),
                Some(&mut driver_rows),
            );
            frames.push(Frame { index, time_s, dt_s, pose, decision, ..Frame::default() });
            if decision.failed {
                break;
            }
        }
        let frames = Recording::new(frames, tuning.recorded(), driver_rows)
            .with_drawings(controller.take_drawings());
        Self { course: Some(course), start_index, frames, fault: controller.fault(0) }
    }
}

/// The limit that the zones set at each pose. It is infinite where there is none.
fn speed_limits_mps(course: &Course, poses: &[TimedPose], start: DVec3) -> Vec<f64> {
    let line = &course.centre_line;
    let mut tracker = Tracker::new(line, start);
    let mut limits_mps = Vec::with_capacity(poses.len());
    for TimedPose { dt_s, pose, .. } in poses {
        let place = [pose.position_m.x, pose.position_m.y];
        let progress_m = tracker.locate(place, pose.speed_mps * dt_s, true).progress_m;
        let stretch = course.surroundings.stretch_at(line.within_lap(tracker.start_m + progress_m));
        limits_mps.push(stretch.limited(f64::INFINITY));
    }
    limits_mps
}

/// Recorded poses as the judge sees them, with distance counted from `start`.
pub fn track(course: &Course, setup: &Setup, start: Placement, poses: &[TimedPose]) -> Vec<Frame> {
    let Some(first) = poses.first() else { return Vec::new() };
    let mut before = DVec3::from(first.pose.position_m);
    let mut tracker = Tracker::new(&course.centre_line, start.position_m);
    tracker.jump_to(before);
    let mut joining = Joining::new(&[setup], 0.0);
    let mut travelled_m = 0.0;
    let mut frames = Vec::with_capacity(poses.len());
    for (index, &TimedPose { time_s, dt_s, pose }) in poses.iter().enumerate() {
        let position = DVec3::from(pose.position_m);
        let step_m = before.distance(position);
        before = position;
        travelled_m += step_m;
        // Between rows that are far apart, the road may be longer than the straight line.
        let projection = tracker.locate(position.truncate().into(), 2.0 * step_m, true);
        let error_m =
            joining.error(projection.offset_m.abs(), projection.progress_m, time_s).counted_m;
        let tracking = tracker.tracking(
            &projection,
            projection.offset_m,
            error_m,
            setup.vehicle.chassis_width,
        );
        frames.push(Frame { index, time_s, dt_s, pose, travelled_m, tracking, ..Frame::default() });
    }
    frames
}
