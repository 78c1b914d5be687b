//! A driver at work, in one car or in a car for each lane.

use super::Tuning;
use super::follower::Law;
use crate::math::Real;
use crate::road::Path;
use crate::telemetry::{Decision, Pose};

/// The control law of any driver, with the state that it keeps from frame to frame.
///
/// It is an enum, and not a trait object, so that the law is inlined into the loop of a batch.
#[derive(Clone, Debug)]
pub enum Controller<R = f64> {
    Follower(Law<R>),
}

impl<R: Real> Controller<R> {
    /// `lanes` has a tuning for each lane, all of which [share](Tuning::shares_lanes_with) them.
    /// The cars stand nearest to `path_point`.
    pub fn new(lanes: &[&Tuning], path: &Path<R::Cell>, path_point: R) -> Self {
        let followers: Vec<_> = lanes.iter().map(|Tuning::Follower(follower)| follower).collect();
        Self::Follower(Law::new(&followers, path, path_point))
    }

    /// Decides one frame. If `rows` is given, the first lane's
    /// [recorded signals](super::Instruments::recorded) are added to it.
    #[inline(always)]
    pub fn step(
        &mut self,
        path: &Path<R::Cell>,
        pose: Pose<R>,
        dt_s: f64,
        rows: Option<&mut Vec<f64>>,
    ) -> Decision<R> {
        match self {
            Self::Follower(law) => law.step(path, pose, dt_s, rows),
        }
    }

    /// Tells one lane of a zone's or a rule's speed limit, which holds until the next call.
    /// The car eases down to it, unless it is `urgent`.
    #[inline(always)]
    pub fn limit_speed(&mut self, lane: usize, limit_mps: f64, urgent: bool) {
        match self {
            Self::Follower(law) => law.limit_speed(lane, limit_mps, urgent),
        }
    }
}
