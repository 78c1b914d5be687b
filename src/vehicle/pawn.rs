//! A pawn with no wheels, whose yaw and velocity ease toward its commands.

use super::body::Body;
use super::controls::{Controls, Response};
use super::lane_params::LaneParams;
use crate::math::{Real, interp_to};

/// Within this of its goal, Unreal's `RInterpTo` is there.
const YAW_SNAP_RAD: f64 = 1e-4_f64.to_radians();
/// Within this of its goal, Unreal's `FInterpTo` is there.
const SPEED_SNAP_MPS: f64 = 1e-6;

/// The values of a pawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct PawnModel<R> {
    /// How far from its present yaw full steering sets its goal.
    lock_rad: R,
    velocity_rate: R,
    turn_rate: R,
}

impl<R: Real> PawnModel<R> {
    pub fn new(lanes: LaneParams<R>) -> Self {
        Self {
            lock_rad: lanes.each(|car| car.max_steer_angle) * 1.0_f64.to_radians(),
            velocity_rate: lanes.each(|car| car.velocity_rate),
            turn_rate: lanes.each(|car| car.turn_rate),
        }
    }

    /// `RInterpTo` for the yaw, and then `FInterpTo` for the velocity, on the new axes.
    #[inline(always)]
    pub fn step(&self, body: &mut Body<R>, wanted: Controls<R>, dt_s: f64) -> Response<R> {
        let zero = wanted.steer.constant(0.0);
        let goal_rad = wanted.steer * self.lock_rad;
        let turned_rad = interp_to(zero, goal_rad, dt_s, self.turn_rate, YAW_SNAP_RAD);
        let (sin, cos) = turned_rad.wrap_angle().sin_cos();
        let ahead_mps = body.forward_mps * cos + body.sideways_mps * sin;
        let sliding_mps = body.sideways_mps * cos - body.forward_mps * sin;

        let goal_mps = wanted.goal_mps();
        body.forward_mps = interp_to(ahead_mps, goal_mps, dt_s, self.velocity_rate, SPEED_SNAP_MPS);
        body.sideways_mps = interp_to(sliding_mps, zero, dt_s, self.velocity_rate, SPEED_SNAP_MPS);
        body.yaw_rad = (body.yaw_rad + turned_rad).wrap_angle();
        body.yaw_rate_rad_per_s = turned_rad * (1.0 / dt_s);
        body.travel(dt_s);
        Response::without_wheels(wanted, (body.sideways_mps - sliding_mps) * (1.0 / dt_s))
    }
}
