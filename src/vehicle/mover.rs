//! The movers with no wheels: a pawn that eases toward its commands, and a cart on a rail.

use super::{Body, Controls, Ground, Mover, VehicleParams};
use crate::math::{Real, interp_to};
use crate::road::Path;

/// A rail's cart that is told to stop sheds its speed at this rate at least, in 1/s.
const RAIL_BRAKE_RATE: f64 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct KinematicMover<R> {
    pub mover: Mover,
    speed_rate: R,
    turn_rate: R,
    /// A rail's cart, by its distance along the path.
    pub along_m: R,
}

impl<R: Real> KinematicMover<R> {
    pub fn new(lanes: &[&VehicleParams], zero: R) -> Self {
        let mover = lanes[0].mover;
        let speed_rate = |car: &VehicleParams| {
            if mover == Mover::Rail { car.rail_drive_rate } else { car.velocity_rate }
        };
        Self {
            mover,
            speed_rate: zero.per_lane(|lane| speed_rate(lanes[lane]).into()),
            turn_rate: zero.per_lane(|lane| lanes[lane].turn_rate.into()),
            along_m: zero,
        }
    }

    /// `turn_rad` is the commanded yaw, from the present one. It gives the sideways acceleration.
    #[inline(always)]
    pub fn step(
        &mut self,
        body: &mut Body<R>,
        wanted: Controls<R>,
        turn_rad: R,
        ground: Ground<R>,
        dt_s: f64,
    ) -> R {
        let (zero, (sin, cos)) = (turn_rad.constant(0.0), body.yaw_rad.sin_cos());
        let goal_mps = wanted.speed_mps.only_if(!wanted.handbrake.above(0.0));
        if self.mover == Mover::Rail {
            let (driven, speed_mps) = (goal_mps.above(0.0), body.forward_mps);
            let pull_mps2 =
                (ground.downhill_mps2[0] * cos + ground.downhill_mps2[1] * sin).only_if(driven);
            let rate =
                R::select(driven, self.speed_rate, self.speed_rate.at_least(RAIL_BRAKE_RATE));
            body.forward_mps = (speed_mps.lerp(goal_mps, (rate * dt_s).within(0.0, 1.0))
                + pull_mps2 * dt_s)
                .at_least(0.0);
            // The mean of the two speeds keeps the energy exactly on an even slope.
            self.along_m = self.along_m + (speed_mps + body.forward_mps) * (0.5 * dt_s);
            return zero;
        }
        // `RInterpTo` for the yaw, and then `FInterpTo` for the velocity, on the new axes.
        let turned_rad = interp_to(zero, turn_rad, dt_s, self.turn_rate, 1e-4_f64.to_radians());
        let (sin, cos) = turned_rad.wrap_angle().sin_cos();
        let sliding_mps = body.sideways_mps * cos - body.forward_mps * sin;
        body.forward_mps = interp_to(
            body.forward_mps * cos + body.sideways_mps * sin,
            goal_mps,
            dt_s,
            self.speed_rate,
            1e-6,
        );
        body.sideways_mps = interp_to(sliding_mps, zero, dt_s, self.speed_rate, 1e-6);
        (body.yaw_rad, body.yaw_rate_rad_per_s) =
            ((body.yaw_rad + turned_rad).wrap_angle(), turned_rad * (1.0 / dt_s));
        body.travel(dt_s);
        (body.sideways_mps - sliding_mps) * (1.0 / dt_s)
    }

    /// Puts a rail's cart where it has come to, and gives its sideways acceleration. An open rail ends in a buffer.
    #[inline(always)]
    pub fn keep_to(&self, body: &mut Body<R>, path: &Path<R::Cell>, dt_s: f64) -> R {
        // The chord over a metre turns smoothly, where the path's edges turn in jumps.
        let lap_m = if path.closed() { path.length_m() } else { 0.0 };
        let along_m =
            if path.closed() { self.along_m } else { self.along_m.within(0.0, path.length_m()) };
        let (here, way) = (
            path.at(along_m).point,
            path.at(along_m + (lap_m + 0.5)).point - path.at(along_m + (lap_m - 0.5)).point,
        );
        body.yaw_rate_rad_per_s = (way.heading() - body.yaw_rad).wrap_angle() * (1.0 / dt_s);
        (body.x_m, body.y_m, body.yaw_rad, body.sideways_mps) =
            (here.x, here.y, way.heading(), here.x.constant(0.0));
        if !path.closed() {
            body.forward_mps = body.forward_mps.only_if(self.along_m.below(path.length_m()));
        }
        body.forward_mps * body.yaw_rate_rad_per_s
    }
}
