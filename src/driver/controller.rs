//! A driver at work, in one car or in a car for each lane.

use super::file::FileLaw;
use super::follower::Law;
use super::{Lines, Senses, Tuning};
use crate::math::Real;
use crate::road::Path;
use crate::script::Fault;
use crate::telemetry::{Decision, Drawing};

/// The control law of any driver, with the state that it keeps from frame to frame.
///
/// It is an enum, and not a trait object, so that the law is inlined into the loop of a batch.
#[derive(Clone, Debug)]
pub enum Controller<R: Real = f64> {
    Follower(Law<R>),
    File(Box<FileLaw<R>>),
}

impl<R: Real> Controller<R> {
    /// `lanes` has a tuning for each lane, all of which [share](Tuning::shares_lanes_with) them.
    /// The cars stand nearest to `path_point`, and any random numbers come from `seed`.
    pub fn new(lanes: &[&Tuning], lines: &impl Lines<R::Cell>, path_point: R, seed: u32) -> Self {
        match lanes[0] {
            Tuning::Follower(_) => {
                let followers: Vec<_> =
                    lanes.iter().filter_map(|lane| lane.as_follower()).collect();
                Self::Follower(Law::new(&followers, lines.path(), path_point))
            }
            Tuning::File(_) => {
                let files: Vec<_> = lanes.iter().filter_map(|lane| lane.as_file()).collect();
                Self::File(FileLaw::new(&files, lines, seed, path_point.constant(0.0)).into())
            }
        }
    }

    /// Decides one frame. If `rows` is given, the first lane's
    /// [recorded signals](super::Instruments::recorded) are added to it.
    #[inline(always)]
    pub fn step(
        &mut self,
        path: &Path<R::Cell>,
        senses: Senses<R>,
        rows: Option<&mut Vec<f64>>,
    ) -> Decision<R> {
        match self {
            Self::Follower(law) => law.step(path, senses.pose, senses.dt_s, rows),
            Self::File(law) => senses.forward_mps.vectorized(
                #[inline(always)]
                move || law.step(&senses, rows),
            ),
        }
    }

    /// Tells one lane of a zone's or a rule's speed limit, which holds until the next call.
    /// The car eases down to it, unless it is `urgent`. A driver file has no way to hear of it.
    #[inline(always)]
    pub fn limit_speed(&mut self, lane: usize, limit_mps: f64, urgent: bool) {
        match self {
            Self::Follower(law) => law.limit_speed(lane, limit_mps, urgent),
            Self::File(_) => {}
        }
    }

    /// Why a lane's driver has [failed](Decision::failed), if it has.
    pub fn fault(&self, lane: usize) -> Option<Fault> {
        match self {
            Self::Follower(_) => None,
            Self::File(law) => law.fault(lane),
        }
    }

    /// What the driver has drawn in the frames that were recorded.
    pub fn take_drawings(&mut self) -> Vec<Drawing> {
        match self {
            Self::Follower(_) => Vec::new(),
            Self::File(law) => law.take_drawings(),
        }
    }
}
