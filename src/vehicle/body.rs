//! Axle forces, and the motion that they cause.

use super::axles::Axles;
use super::ground::{Ground, Pull};
use super::lane_params::LaneParams;
use super::params::VehicleParams;
use crate::math::{GRAVITY, Mask, Real};

/// Chaos lets an axle take away no more than this share of its sideways speed in one step.
const SIDEWAYS_CAP: f64 = 0.2;
/// A force is divided by no less than this.
const TINY_N: f64 = 1e-9;

/// What the wheels are made to do.
#[derive(Clone, Copy, Debug, Default)]
pub struct Actuation<R = f64> {
    /// The mean angle of the front wheels, positive to the right.
    pub wheel_angle_rad: R,
    pub drive_n: Axles<R>,
    pub brake_n: Axles<R>,
}

/// How hard the tyres worked in a step.
#[derive(Clone, Copy, Debug, Default)]
pub struct TyreUsage<R = f64> {
    /// The share of each axle's grip that was used. At 1 it slides.
    pub grip_used: Axles<R>,
    /// The tyres' push to the right.
    pub sideways_mps2: R,
}

/// The values of one axle that its force depends on.
#[derive(Clone, Copy, Debug)]
struct Axle<R> {
    /// How far it is from the centre of mass.
    distance_m: R,
    stiffness_n_per_rad: R,
    /// The most force that it can give on a surface of friction 1.
    grip_n: R,
    /// What that gains for each newton that pushes the car forward.
    grip_per_push: R,
}

impl<R: Real> Axle<R> {
    /// Its grip on a surface of friction 1, while the tyres push the car forward so hard.
    #[inline(always)]
    fn grip_under_n(&self, push_n: R) -> R {
        self.grip_per_push.mul_add(push_n, self.grip_n).at_least(0.0)
    }
}

/// What an axle gives, on the axes of its own wheels.
struct AxleForce<R> {
    along_n: R,
    across_n: R,
    /// The share of its grip that this takes.
    grip_used: R,
}

/// The values of a car that its motion depends on.
#[derive(Clone, Copy, Debug)]
pub struct Chassis<R = f64> {
    mass_kg: R,
    /// The inverse of the mass.
    per_kg: R,
    /// The inverse of the yaw inertia.
    per_kg_m2: R,
    axles: Axles<Axle<R>>,
    /// Whether any lane's load moves between its axles.
    transfers_load: bool,
    /// The drag at 1 m/s.
    drag_n: R,
    /// The share of its speed that damping takes in a second.
    damping_per_s: R,
    /// The most that an axle pushes for each m/s of its sideways speed.
    slip_n_per_mps: R,
}

/// Where the centre of mass is, and how it moves. Sideways and turning are positive to the right.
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
    /// The values of each lane in turn, in numbers of the same kind as `like`.
    pub fn new(cars: &[&VehicleParams], like: R) -> Self {
        let lanes = LaneParams::new(cars, like);
        let mass_kg = lanes.each(|car| car.mass);
        let load_shares = lanes.each_axle(VehicleParams::load_shares);
        let transfer = lanes.each(VehicleParams::load_transfer);
        let front = Axle {
            distance_m: lanes.each(|car| car.front_axle_distance),
            stiffness_n_per_rad: lanes.each(|car| car.front_stiffness),
            grip_n: mass_kg * load_shares.front * GRAVITY * lanes.each(|car| car.front_friction),
            grip_per_push: -transfer * lanes.each(|car| car.front_friction),
        };
        let rear = Axle {
            distance_m: lanes.each(|car| car.rear_axle_distance),
            stiffness_n_per_rad: lanes.each(|car| car.rear_stiffness),
            grip_n: mass_kg * load_shares.rear * GRAVITY * lanes.each(|car| car.rear_friction),
            grip_per_push: transfer * lanes.each(|car| car.rear_friction),
        };
        Self {
            mass_kg,
            per_kg: like.constant(1.0) / mass_kg,
            per_kg_m2: like.constant(1.0) / lanes.each(|car| car.yaw_inertia),
            axles: Axles { front, rear },
            transfers_load: transfer.above(0.0).any(),
            drag_n: lanes.each(VehicleParams::drag_n),
            damping_per_s: lanes.each(|car| car.linear_damping),
            slip_n_per_mps: lanes.each(VehicleParams::slip_n_per_mps),
        }
    }

    /// Each axle's grip while the axles are asked for these pushes, which move load between them.
    #[inline(always)]
    fn grips_n(&self, push_n: Axles<R>, friction: R) -> Axles<R> {
        let Axles { front, rear } = &self.axles;
        let at_rest_n = Axles { front: front.grip_n * friction, rear: rear.grip_n * friction };
        if !self.transfers_load {
            return at_rest_n;
        }
        let total_n = push_n.front.abs().min(at_rest_n.front).copysign(push_n.front)
            + push_n.rear.abs().min(at_rest_n.rear).copysign(push_n.rear);
        Axles {
            front: front.grip_under_n(total_n) * friction,
            rear: rear.grip_under_n(total_n) * friction,
        }
    }

    /// The force of an axle that is asked for `push_n`, and whose wheels move at a velocity.
    #[inline(always)]
    fn axle_force(
        &self,
        axle: &Axle<R>,
        push_n: R,
        [along_mps, across_mps]: [R; 2],
        grip_n: R,
        dt_s: f64,
    ) -> AxleForce<R> {
        let by_slip_n = axle.stiffness_n_per_rad * across_mps.abs().acute_atan2(along_mps.abs());
        let cap_n = self.mass_kg * across_mps.abs() * (SIDEWAYS_CAP / dt_s);
        let cap_n = cap_n.min(self.slip_n_per_mps * across_mps.abs());
        let side_n = by_slip_n.min(cap_n).copysign(-across_mps);
        let wanted_squared = push_n.mul_add(push_n, side_n * side_n);
        let wanted_n = wanted_squared.sqrt();
        let larger_n = wanted_n.max(grip_n).at_least(TINY_N);
        let grip_used = wanted_n / larger_n;
        // Most of the time no car slides, and the forces need not wait for the root.
        let slides = (grip_n * grip_n).less(wanted_squared);
        if !slides.any() {
            return AxleForce { along_n: push_n, across_n: side_n, grip_used };
        }
        let share = R::select(slides, grip_n / larger_n, grip_n.constant(1.0));
        AxleForce { along_n: push_n * share, across_n: side_n * share, grip_used }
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

    /// `yes` in the lanes where `mask` is set, and `no` in the others.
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

    /// Its speed over the ground, whichever way it faces.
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
        let Self { forward_mps, sideways_mps, yaw_rate_rad_per_s: yaw_rate, .. } = *self;
        if dt_s <= 0.0 {
            let zero = yaw_rate.constant(0.0);
            return TyreUsage { grip_used: Axles::splat(zero), sideways_mps2: zero };
        }
        let [pull_forward, pull_sideways] = self.slope_pull_mps2(ground);

        // Brakes do no more than stop the car, which on a slope includes holding it there.
        let Actuation { drive_n, brake_n, .. } = wheels;
        let momentum_n = chassis.mass_kg * (forward_mps * (1.0 / dt_s) + pull_forward);
        let stopping_n = (momentum_n + drive_n.front + drive_n.rear).at_least(0.0);
        let brake_share =
            stopping_n / (brake_n.front + brake_n.rear).max(stopping_n).at_least(TINY_N);

        let (sin, cos) = wheels.wheel_angle_rad.wrap_angle().sin_cos();
        let axles = &chassis.axles;
        let front_m = axles.front.distance_m;
        let rear_m = axles.rear.distance_m;
        let front_mps = turned([forward_mps, sideways_mps + front_m * yaw_rate], -sin, cos);
        let rear_mps = [forward_mps, sideways_mps - rear_m * yaw_rate];
        let front_push_n = drive_n.front - brake_n.front * brake_share;
        let rear_push_n = drive_n.rear - brake_n.rear * brake_share;
        let grip_n =
            chassis.grips_n(Axles { front: front_push_n, rear: rear_push_n }, ground.friction);
        let front = chassis.axle_force(&axles.front, front_push_n, front_mps, grip_n.front, dt_s);
        let rear = chassis.axle_force(&axles.rear, rear_push_n, rear_mps, grip_n.rear, dt_s);

        let [nose_push_n, nose_side_n] = turned([front.along_n, front.across_n], sin, cos);
        let forward_n = nose_push_n + (rear.along_n - chassis.drag_n * forward_mps * forward_mps);
        let sideways_mps2 = (nose_side_n + rear.across_n) * chassis.per_kg;
        let pull_forward = (-chassis.damping_per_s).mul_add(forward_mps, pull_forward);
        let pull_sideways = (-chassis.damping_per_s).mul_add(sideways_mps, pull_sideways);
        let forward_mps2 =
            forward_n.mul_add(chassis.per_kg, sideways_mps.mul_add(yaw_rate, pull_forward));
        let sliding_mps2 = sideways_mps2 + (pull_sideways - forward_mps * yaw_rate);
        let torque_nm = front_m.mul_add(nose_side_n, -(rear_m * rear.across_n));

        let step_s = yaw_rate.constant(dt_s);
        self.forward_mps = forward_mps2.mul_add(step_s, forward_mps).at_least(0.0);
        self.sideways_mps = sliding_mps2.mul_add(step_s, sideways_mps);
        self.yaw_rate_rad_per_s = torque_nm.mul_add(chassis.per_kg_m2 * step_s, yaw_rate);
        self.yaw_rad = self.yaw_rate_rad_per_s.mul_add(step_s, self.yaw_rad).wrap_angle();
        self.travel(dt_s);
        let grip_used = Axles { front: front.grip_used, rear: rear.grip_used };
        TyreUsage { grip_used, sideways_mps2 }
    }

    /// Gravity's pull forward and to the right. On level ground no sine is needed.
    #[inline(always)]
    fn slope_pull_mps2(&self, ground: Ground<R>) -> [R; 2] {
        let Pull { x_mps2: pull_x, y_mps2: pull_y } = ground.pull;
        if (pull_x.abs() + pull_y.abs()).above(0.0).any() {
            let (sin, cos) = self.yaw_rad.sin_cos();
            turned([pull_x, pull_y], -sin, cos)
        } else {
            [pull_x.constant(0.0); 2]
        }
    }

    /// Moves on at its velocity.
    #[inline(always)]
    pub(super) fn travel(&mut self, dt_s: f64) {
        let (sin, cos) = self.yaw_rad.sin_cos();
        let [x_mps, y_mps] = turned([self.forward_mps, self.sideways_mps], sin, cos);
        let step_s = self.x_m.constant(dt_s);
        self.x_m = x_mps.mul_add(step_s, self.x_m);
        self.y_m = y_mps.mul_add(step_s, self.y_m);
    }
}
