//! A cart that sits on the path, and has only a speed of its own.

use super::body::Body;
use super::controls::{Controls, Response};
use super::ground::Ground;
use super::lane_params::LaneParams;
use crate::math::Real;
use crate::road::Path;

/// A cart that is told to stop sheds its speed at this rate at least, in 1/s.
const BRAKE_RATE: f64 = 2.0;
/// The cart faces along a chord that reaches this far each way. A chord turns smoothly, where the
/// path's edges turn in jumps.
const HALF_CHORD_M: f64 = 0.5;

/// A cart on a rail.
#[derive(Clone, Copy, Debug)]
pub(super) struct RailModel<R> {
    drive_rate: R,
    /// Its distance along the path.
    pub along_m: R,
}

impl<R: Real> RailModel<R> {
    /// A cart at the start of the path.
    pub fn new(lanes: LaneParams<R>) -> Self {
        let drive_rate = lanes.each(|car| car.rail_drive_rate);
        Self { drive_rate, along_m: drive_rate.constant(0.0) }
    }

    /// Changes its speed and its distance. [`Self::place`] then moves the body there.
    #[inline(always)]
    pub fn step(
        &mut self,
        body: &mut Body<R>,
        wanted: Controls<R>,
        ground: Ground<R>,
        dt_s: f64,
    ) -> Response<R> {
        let goal_mps = wanted.goal_mps();
        let driven = goal_mps.above(0.0);
        let (sin, cos) = body.yaw_rad.sin_cos();
        let pull_mps2 = (ground.pull.x_mps2 * cos + ground.pull.y_mps2 * sin).only_if(driven);
        let rate = R::select(driven, self.drive_rate, self.drive_rate.at_least(BRAKE_RATE));

        let before_mps = body.forward_mps;
        let eased_mps = before_mps.lerp(goal_mps, (rate * dt_s).within(0.0, 1.0));
        body.forward_mps = (eased_mps + pull_mps2 * dt_s).at_least(0.0);
        // The mean of the two speeds keeps the energy exactly on an even slope.
        self.along_m = self.along_m + (before_mps + body.forward_mps) * (0.5 * dt_s);
        Response::without_wheels(wanted, goal_mps.constant(0.0))
    }

    /// Puts the body where the cart has come to, and gives its sideways acceleration.
    #[inline(always)]
    pub fn place(&self, body: &mut Body<R>, path: &Path<R::Cell>, dt_s: f64) -> R {
        // Adding a lap keeps the chord's rear end from falling before the start of a loop.
        let lap_m = if path.closed() { path.length_m() } else { 0.0 };
        let along_m =
            if path.closed() { self.along_m } else { self.along_m.within(0.0, path.length_m()) };
        let here = path.at(along_m).point;
        let ahead = path.at(along_m + (lap_m + HALF_CHORD_M)).point;
        let behind = path.at(along_m + (lap_m - HALF_CHORD_M)).point;
        let yaw_rad = (ahead - behind).heading();

        body.yaw_rate_rad_per_s = (yaw_rad - body.yaw_rad).wrap_angle() * (1.0 / dt_s);
        body.x_m = here.x;
        body.y_m = here.y;
        body.yaw_rad = yaw_rad;
        body.sideways_mps = yaw_rad.constant(0.0);
        // An open rail ends in a buffer.
        if !path.closed() {
            body.forward_mps = body.forward_mps.only_if(self.along_m.below(path.length_m()));
        }
        body.forward_mps * body.yaw_rate_rad_per_s
    }
}
