//! Feeding recorded poses to the follower, with no car and no judge.

use std::sync::Arc;

use glam::DVec3;

use super::{Course, Drive, Frame, Placement, RouteChoice, Scenario, SimError};
use crate::follower::{Follower, FollowerParams, Pose};

/// A recorded pose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub time_s: f64,
    pub dt_s: f64,
    pub pose: Pose,
}

impl Sample {
    /// No car goes this fast, so one that does is a bad file, or the arithmetic running away.
    pub const MAX_SPEED_MPS: f64 = 10_000.0;
}

#[derive(Debug)]
pub struct Replay {
    /// With no path this is `None`, and there are no frames.
    pub course: Option<Arc<Course>>,
    /// The path point that progress began at.
    pub start_index: usize,
    /// Only their time, pose and decision are filled in.
    pub frames: Vec<Frame>,
}

impl Replay {
    /// The path is built from the first sample, as a placed car's is.
    pub fn new(scenario: &Scenario, samples: &[Sample]) -> Result<Self, SimError> {
        if samples.len() > Drive::MAX_FRAMES {
            return Err(SimError::TooLong);
        }
        let params = &scenario.setup.follower;
        let start = (samples.first()).map(|first| Placement {
            position_m: first.pose.position_m.into(),
            yaw_deg: first.pose.yaw_rad.to_degrees(),
        });
        let choice = RouteChoice { start, ..scenario.route.clone() };
        let Some((course, start)) =
            Scenario { route: choice, ..scenario.clone() }.course()?.zip(start)
        else {
            return Ok(Self { course: None, start_index: 0, frames: Vec::new() });
        };
        Ok(Self::on(course, params, samples, start.position_m))
    }

    /// On a course that is already built, from the path point nearest to `start`.
    pub fn on(
        course: Arc<Course>,
        params: &FollowerParams,
        samples: &[Sample],
        start: DVec3,
    ) -> Self {
        let start_index = course.path.nearest_point(start);
        let mut follower = Follower::new(&[params], &course.path, start_index as f64);
        let frame = |&Sample { time_s, dt_s, pose }| {
            let decision = follower.step(&course.path, pose, dt_s);
            let preview_m = course.path.point_at(decision.preview_along_m).truncate();
            Frame { time_s, dt_s, pose, decision, preview_m, ..Frame::default() }
        };
        Self { frames: samples.iter().map(frame).collect(), course: Some(course), start_index }
    }
}
