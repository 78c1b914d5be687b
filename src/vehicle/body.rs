//! Axle forces, and the motion that they cause. Pairs are front, then rear.

use super::VehicleParams;
use crate::math::{GRAVITY, Real};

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
pub struct Strain<R = f64> {
    /// The share of each axle's grip that was used. At 1 it slides.
    pub grip_used: [R; 2],
    /// The tyres' push to the right.
    pub sideways_mps2: R,
}

/// The values of a car that its motion depends on.
#[derive(Clone, Copy, Debug)]
pub struct Chassis<R = f64> {
    mass_kg: R,
    inertia_kg_m2: R,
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
    pub fn new(lanes: &[VehicleParams], like: R) -> Self {
        let each =
            |field: fn(&VehicleParams) -> f32| like.per_lane(|lane| field(&lanes[lane]).into());
        let load_n = |axle: usize| {
            each(|p| p.mass) * like.per_lane(|lane| lanes[lane].load_shares()[axle]) * GRAVITY
        };
        Self {
            mass_kg: each(|p| p.mass),
            inertia_kg_m2: each(|p| p.yaw_inertia),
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
        let by_slip_n = self.stiffness_n_per_rad[axle] * across_mps.abs().atan2(along_mps.abs());
        let side_n = by_slip_n.min(self.mass_kg * across_mps.abs() * (SIDEWAYS_CAP / dt_s));
        let side_n = R::select(across_mps.above(0.0), -side_n, side_n);
        let wanted_n = (push_n * push_n + side_n * side_n).sqrt();
        let grip_n = self.grip_n[axle] * friction;
        let per_most = grip_n.constant(1.0) / wanted_n.max(grip_n).at_least(1e-9);
        [push_n * grip_n * per_most, side_n * grip_n * per_most, wanted_n * per_most]
    }
}

impl<R: Real> Body<R> {
    pub fn at_rest(x_m: R, y_m: R, yaw_rad: R) -> Self {
        let zero = x_m.constant(0.0);
        Self { x_m, y_m, yaw_rad, forward_mps: zero, sideways_mps: zero, yaw_rate_rad_per_s: zero }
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
    ) -> Strain<R> {
        let Self { forward_mps, sideways_mps, yaw_rate_rad_per_s: spin, .. } = *self;
        if dt_s <= 0.0 {
            let zero = spin.constant(0.0);
            return Strain { grip_used: [zero; 2], sideways_mps2: zero };
        }
        let (yaw_sin, yaw_cos) = self.yaw_rad.sin_cos();
        let [pull_x, pull_y] = ground.downhill_mps2;
        let (pull_forward, pull_sideways) =
            (pull_x * yaw_cos + pull_y * yaw_sin, pull_y * yaw_cos - pull_x * yaw_sin);

        // Brakes do no more than stop the car, which on a slope includes holding it there.
        let Actuation { drive_n, brake_n, .. } = wheels;
        let stopping_n = (chassis.mass_kg * (forward_mps * (1.0 / dt_s) + pull_forward)
            + drive_n[0]
            + drive_n[1])
            .at_least(0.0);
        let brake_share = stopping_n / (brake_n[0] + brake_n[1]).max(stopping_n).at_least(1e-9);

        let (sin, cos) = wheels.wheel_angle_rad.sin_cos();
        let [front_m, rear_m] = chassis.axle_distance_m;
        let nose_mps = sideways_mps + front_m * spin;
        let front_mps = [forward_mps * cos + nose_mps * sin, nose_mps * cos - forward_mps * sin];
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

        let nose_side_n = front_side * cos + front_push * sin;
        let forward_n = rear_push + front_push * cos
            - front_side * sin
            - chassis.drag_n * forward_mps * forward_mps;
        let sideways_mps2 = (nose_side_n + rear_side) / chassis.mass_kg;
        let forward_mps2 = forward_n / chassis.mass_kg + pull_forward + sideways_mps * spin;
        self.forward_mps = (forward_mps + forward_mps2 * dt_s).at_least(0.0);
        self.sideways_mps =
            sideways_mps + (sideways_mps2 + pull_sideways - forward_mps * spin) * dt_s;
        self.yaw_rate_rad_per_s =
            spin + (front_m * nose_side_n - rear_m * rear_side) / chassis.inertia_kg_m2 * dt_s;

        self.yaw_rad = (self.yaw_rad + self.yaw_rate_rad_per_s * dt_s).wrap_angle();
        let (sin, cos) = self.yaw_rad.sin_cos();
        self.x_m = self.x_m + (self.forward_mps * cos - self.sideways_mps * sin) * dt_s;
        self.y_m = self.y_m + (self.forward_mps * sin + self.sideways_mps * cos) * dt_s;
        Strain { grip_used: [front_used, rear_used], sideways_mps2 }
    }
}
