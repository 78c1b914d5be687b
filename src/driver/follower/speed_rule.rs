//! The speed that the follower allows itself in a bend.

use super::FollowerParams;
use crate::math::{GRAVITY, Real};

/// A turn of no more than this is a straight.
pub const STRAIGHT_RAD: f64 = 1e-4;

/// √(μgR), held between MinSpeed and MaxSpeed. The radius is the span over the turn within it.
#[derive(Clone, Copy, Debug)]
pub struct SpeedRule<R = f64> {
    pub max_speed_mps: R,
    pub min_speed_mps: R,
    /// The grip that the follower believes in.
    pub grip_mps2: R,
    /// The length of path over which a turn is measured.
    pub span_m: R,
}

impl<R: Real> SpeedRule<R> {
    /// With the parameters of each lane in turn. `like` is any number of the right type.
    pub fn new(lanes: &[&FollowerParams], like: R) -> Self {
        let each =
            |field: fn(&FollowerParams) -> f32| like.per_lane(|lane| field(lanes[lane]).into());
        let metres = |field| each(field) / like.constant(100.0);
        Self {
            max_speed_mps: metres(|params| params.max_speed),
            min_speed_mps: metres(|params| params.min_speed.min(params.max_speed)),
            grip_mps2: each(|params| params.lateral_friction) * GRAVITY,
            span_m: metres(|params| params.curvature_sample_span),
        }
    }

    /// The speed at which a turn takes all of the believed grip.
    #[inline(always)]
    pub fn by_grip_mps(&self, turn_rad: R) -> R {
        (self.grip_mps2 * self.span_m / turn_rad.at_least(STRAIGHT_RAD)).sqrt()
    }

    #[inline(always)]
    pub fn limit_mps(&self, turn_rad: R) -> R {
        let in_bend = self.by_grip_mps(turn_rad).max(self.min_speed_mps).min(self.max_speed_mps);
        R::select(turn_rad.above(STRAIGHT_RAD), in_bend, self.max_speed_mps)
    }
}
