//! How a run ends, judged apart from the follower.

use super::tracker::Spot;
use super::{Conditions, Course};
use crate::math::{Mask, Real};
use crate::params::choice;

const AFTER_LEAVING_S: f64 = 3.0;
const STALL_S: f64 = 10.0;
const MIN_GAIN_M: f64 = 1.0;
const AT_REST_MPS: f64 = 0.1;

choice! {
    #[derive(serde::Serialize)]
    #[serde(rename_all = "snake_case")]
    Outcome {
        Finished = "finished",
        LeftRoad = "left_road",
        Stalled = "stalled",
        Collided = "collided",
        NoPath = "no_path",
    }
}

impl Outcome {
    pub fn title(self) -> &'static str {
        match self {
            Self::Finished => "Finished",
            Self::LeftRoad => "Left the road",
            Self::Stalled => "Stalled",
            Self::Collided => "Collided",
            Self::NoPath => "No path",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ending {
    pub outcome: Outcome,
    /// The first lap's on a finished loop, else the last frame's.
    pub time_s: f64,
    /// The frame in which the car left the road.
    pub left_at: Option<usize>,
}

impl Ending {
    pub const NO_PATH: Self = Self { outcome: Outcome::NoPath, time_s: 0.0, left_at: None };
}

/// Times are counted in usual frames, and one that has not come is infinite.
pub(super) struct Judge<R: Real> {
    /// The length of a lap, and the progress that ends the run. `None` on an open road.
    loop_m: Option<[f64; 2]>,
    frame_rate: f64,
    after_leaving: f64,
    stall: f64,
    entered: R::Mask,
    finished: R::Mask,
    collided: R::Mask,
    now: f64,
    left_at: R,
    left_in_frame: R,
    left_m: R,
    lapped_at: R,
    /// The last time that the car got anywhere.
    gain_at: R,
    gain_progress_m: R,
    gain_speed_mps: R,
}

impl<R: Real> Judge<R> {
    pub fn new(course: &Course, conditions: &Conditions, zero: R) -> Self {
        let line = &course.centre_line;
        let (never, no) = (zero.constant(f64::INFINITY), zero.above(0.0));
        Self {
            loop_m: line
                .closed()
                .then(|| [line.length_m(), course.distance_to_finish_m(conditions)]),
            frame_rate: conditions.frame_rate.into(),
            after_leaving: conditions.frames_in(AFTER_LEAVING_S) as f64,
            stall: conditions.frames_in(STALL_S) as f64,
            entered: no,
            finished: no,
            collided: no,
            now: 0.0,
            left_at: never,
            left_in_frame: never,
            left_m: never,
            lapped_at: never,
            gain_at: zero,
            gain_progress_m: zero,
            gain_speed_mps: zero,
        }
    }

    /// The cars whose runs end in this frame. `ended` is the follower's own word.
    #[inline(always)]
    pub fn rule(
        &mut self,
        (frame, time): (usize, f64),
        spot: &Spot<R>,
        speed_mps: R,
        ended: R::Mask,
        collided: R::Mask,
    ) -> R::Mask {
        (self.now, self.collided) = (time, collided);
        let (now, progress_m) = (speed_mps.constant(time), spot.progress_m);
        let off_road = spot.to_edge_m.below(0.0);
        self.entered = self.entered | !off_road;
        if off_road.any() {
            let leaves = self.entered & off_road & now.less(self.left_at);
            self.left_at.set_if(leaves, now);
            self.left_in_frame.set_if(leaves, now.constant(frame as f64));
            self.left_m.set_if(leaves, progress_m);
        }

        let mut gains = !progress_m.less(self.gain_progress_m + MIN_GAIN_M);
        if let Some([lap_m, goal_m]) = self.loop_m {
            let lapped = !progress_m.below(lap_m);
            if lapped.any() {
                self.lapped_at.set_if(lapped, self.lapped_at.min(now));
            }
            self.finished = !progress_m.below(goal_m);
        } else {
            // Past the end there is no road to gain, so a long stop on ice counts by the speed it sheds.
            gains = gains | (ended & !(self.gain_speed_mps - 1.0).less(speed_mps));
            self.gain_speed_mps.set_if(gains, speed_mps);
            self.finished = ended & !progress_m.below(MIN_GAIN_M) & speed_mps.below(AT_REST_MPS);
        }
        self.gain_at = self.gain_at.max(now.only_if(gains));
        self.gain_progress_m = self.gain_progress_m.max(progress_m.only_if(gains));

        let stalled = !(now - self.gain_at).below(self.stall);
        collided
            | !(now - self.left_at).below(self.after_leaving)
            | (now.less(self.left_at) & (self.finished | stalled))
    }

    /// The progress at which a car left the road.
    pub fn left_m(&self, lane: usize) -> Option<f64> {
        Some(self.left_m.lane(lane)).filter(|left_m| left_m.is_finite())
    }

    /// Of a car whose run ends in the frame that was last ruled on.
    pub fn ending(&self, lane: usize) -> Ending {
        let came = |frame: R| Some(frame.lane(lane)).filter(|frame| frame.is_finite());
        let (outcome, timed) = match came(self.left_at) {
            Some(_) => (Outcome::LeftRoad, None),
            None if self.collided.lane(lane) => (Outcome::Collided, None),
            None if self.finished.lane(lane) => (Outcome::Finished, came(self.lapped_at)),
            None => (Outcome::Stalled, None),
        };
        Ending {
            outcome,
            time_s: timed.unwrap_or(self.now) / self.frame_rate,
            left_at: came(self.left_in_frame).map(|frame| frame as usize),
        }
    }
}
