//! Axle forces, and the motion that they cause. Pairs are front, then rear.

use super::VehicleParams;
use crate::math::{GRAVITY, Mask, Real};

/// Chaos lets an axle take away no more than this share of its sideways speed in one step.
const SIDEWAYS_CAP: f64 = 0.2;

/// What the car stands on.
#[derive(Clone, Copy, Debug)]
pub struct Ground<R = f64> {
    pub friction: R,
    /// Gravity's pull down the slope, in world X and Y.
    pub downhill_mps2: [R; 2],
}

/// What the wheels are made to do.
#[derive(Clone, Copy, Debug, Default)]
pub struct Actuation<R = f64> {
    pub wheel_angle_rad: R,
    pub drive_n: [R; 2],
    pub brake_n: [R; 2],
}

/// How hard the tyres worked in a step.
#[derive(Clone, Copy, Debug, Default)]
pub struct TyreUsage<R = f64> {
    /// The share of each axle's grip that was used. At 1 it slides.
    pub grip_used: [R; 2],
    /// The tyres' push to the right.
    pub sideways_mps2: R,
}

/// The values of a car that its motion depends on.
#[derive(Clone, Copy, Debug)]
pub struct Chassis<R = f64> {
    mass_kg: R,
    /// The inverses of the mass and the yaw inertia.
    per_kg: R,
    per_kg_m2: R,
    axle_distance_m: [R; 2],
    stiffness_n_per_rad: [R; 2],
    /// On a surface of friction 1.
    grip_n: [R; 2],
    /// At 1 m/s.
    drag_n: R,
}

/// Where the centre of mass is, and how it moves. Turning is positive to the right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body<R = f64> {
    pub x_m: R,
    pub y_m: R,
    pub yaw_rad: R,
    pub forward_mps: R,
    pub sideways_mps: R,
    pub yaw_rate_rad_per_s: R,
}

impl<R: Real> Chassis<R> {
    /// The values of each lane in turn, as numbers like `like`.
    pub fn new(lanes: &[&VehicleParams], like: R) -> Self {
        let each =
            |field: fn(&VehicleParams) -> f32| like.per_lane(|lane| field(lanes[lane]).into());
        let load_n = |axle: usize| {
            each(|p| p.mass) * like.per_lane(|lane| lanes[lane].load_shares()[axle]) * GRAVITY
        };
        Self {
            mass_kg: each(|p| p.mass),
            per_kg: like.constant(1.0) / each(|p| p.mass),
            per_kg_m2: like.constant(1.0) / each(|p| p.yaw_inertia),
            axle_distance_m: [each(|p| p.front_axle_distance), each(|p| p.rear_axle_distance)],
            stiffness_n_per_rad: [each(|p| p.front_stiffness), each(|p| p.rear_stiffness)],
            grip_n: [load_n(0) * each(|p| p.front_friction), load_n(1) * each(|p| p.rear_friction)],
            drag_n: like.per_lane(|lane| lanes[lane].drag_n()),
        }
    }

    /// An axle's force along and across its wheels, and the share of its grip that they use.
    #[inline(always)]
    fn axle(
        &self,
        axle: usize,
        push_n: R,
        [along_mps, across_mps]: [R; 2],
        friction: R,
        dt_s: f64,
    ) -> [R; 3] {
        let by_slip_n =
            self.stiffness_n_per_rad[axle] * across_mps.abs().acute_atan2(along_mps.abs());
        let side_n = by_slip_n.min(self.mass_kg * across_mps.abs() * (SIDEWAYS_CAP / dt_s));
        let side_n = side_n.copysign(-across_mps);
        let (square, grip_n) =
            (push_n.mul_add(push_n, side_n * side_n), self.grip_n[axle] * friction);
        let wanted_n = square.sqrt();
        let most_n = wanted_n.max(grip_n).at_least(1e-9);
        // Most of the time no car slides, and the forces need not wait for the root.
        let slides = (grip_n * grip_n).less(square);
        if !slides.any() {
            return [push_n, side_n, wanted_n / most_n];
        }
        let share = R::select(slides, grip_n / most_n, grip_n.constant(1.0));
        [push_n * share, side_n * share, wanted_n / most_n]
    }
}

/// A vector turned to the right by the angle that has this sine and cosine.
#[inline(always)]
fn turned<R: Real>([x, y]: [R; 2], sin: R, cos: R) -> [R; 2] {
    [x.mul_add(cos, -(y * sin)), x.mul_add(sin, y * cos)]
}

impl<R: Real> Body<R> {
    pub fn at_rest(x_m: R, y_m: R, yaw_rad: R) -> Self {
        let zero = x_m.constant(0.0);
        Self { x_m, y_m, yaw_rad, forward_mps: zero, sideways_mps: zero, yaw_rate_rad_per_s: zero }
    }

    #[inline(always)]
    pub fn select(mask: R::Mask, yes: Self, no: Self) -> Self {
        Self {
            x_m: R::select(mask, yes.x_m, no.x_m),
            y_m: R::select(mask, yes.y_m, no.y_m),
            yaw_rad: R::select(mask, yes.yaw_rad, no.yaw_rad),
            forward_mps: R::select(mask, yes.forward_mps, no.forward_mps),
            sideways_mps: R::select(mask, yes.sideways_mps, no.sideways_mps),
            yaw_rate_rad_per_s: R::select(mask, yes.yaw_rate_rad_per_s, no.yaw_rate_rad_per_s),
        }
    }

    #[inline(always)]
    pub fn speed_mps(&self) -> R {
        (self.forward_mps * self.forward_mps + self.sideways_mps * self.sideways_mps).sqrt()
    }

    /// One step of semi-implicit Euler: velocities, then yaw, then position.
    #[inline(always)]
    pub fn step(
        &mut self,
        chassis: &Chassis<R>,
        wheels: Actuation<R>,
        ground: Ground<R>,
        dt_s: f64,
    ) -> TyreUsage<R> {
        let Self { forward_mps, sideways_mps, yaw_rate_rad_per_s: spin, .. } = *self;
        if dt_s <= 0.0 {
            let zero = spin.constant(0.0);
            return TyreUsage { grip_used: [zero; 2], sideways_mps2: zero };
        }
        let [pull_x, pull_y] = ground.downhill_mps2;
        let (pull_forward, pull_sideways) = if (pull_x.abs() + pull_y.abs()).above(0.0).any() {
            let (sin, cos) = self.yaw_rad.sin_cos();
            turned([pull_x, pull_y], -sin, cos).into()
        } else {
            (spin.constant(0.0), spin.constant(0.0))
        };

        // Brakes do no more than stop the car, which on a slope includes holding it there.
        let Actuation { drive_n, brake_n, .. } = wheels;
        let stopping_n = (chassis.mass_kg * (forward_mps * (1.0 / dt_s) + pull_forward)
            + drive_n[0]
            + drive_n[1])
            .at_least(0.0);
        let brake_share = stopping_n / (brake_n[0] + brake_n[1]).max(stopping_n).at_least(1e-9);

        let (sin, cos) = wheels.wheel_angle_rad.wrap_angle().sin_cos();
        let [front_m, rear_m] = chassis.axle_distance_m;
        let nose_mps = sideways_mps + front_m * spin;
        let front_mps = turned([forward_mps, nose_mps], -sin, cos);
        let rear_mps = [forward_mps, sideways_mps - rear_m * spin];
        let [front_push, front_side, front_used] = chassis.axle(
            0,
            drive_n[0] - brake_n[0] * brake_share,
            front_mps,
            ground.friction,
            dt_s,
        );
        let [rear_push, rear_side, rear_used] =
            chassis.axle(1, drive_n[1] - brake_n[1] * brake_share, rear_mps, ground.friction, dt_s);

        let [nose_push_n, nose_side_n] = turned([front_push, front_side], sin, cos);
        let forward_n = nose_push_n + (rear_push - chassis.drag_n * forward_mps * forward_mps);
        let sideways_mps2 = (nose_side_n + rear_side) * chassis.per_kg;
        let forward_mps2 =
            forward_n.mul_add(chassis.per_kg, sideways_mps.mul_add(spin, pull_forward));
        let (step_s, dt_s) = (dt_s, spin.constant(dt_s));
        self.forward_mps = forward_mps2.mul_add(dt_s, forward_mps).at_least(0.0);
        self.sideways_mps =
            (sideways_mps2 + (pull_sideways - forward_mps * spin)).mul_add(dt_s, sideways_mps);
        let torque_nm = front_m.mul_add(nose_side_n, -(rear_m * rear_side));
        self.yaw_rate_rad_per_s = torque_nm.mul_add(chassis.per_kg_m2 * dt_s, spin);
        self.yaw_rad = self.yaw_rate_rad_per_s.mul_add(dt_s, self.yaw_rad).wrap_angle();
        self.travel(step_s);
        TyreUsage { grip_used: [front_used, rear_used], sideways_mps2 }
    }

    #[inline(always)]
    pub(super) fn travel(&mut self, dt_s: f64) {
        let ((sin, cos), dt_s) = (self.yaw_rad.sin_cos(), self.x_m.constant(dt_s));
        let [x_mps, y_mps] = turned([self.forward_mps, self.sideways_mps], sin, cos);
        (self.x_m, self.y_m) = (x_mps.mul_add(dt_s, self.x_m), y_mps.mul_add(dt_s, self.y_m));
    }
}
