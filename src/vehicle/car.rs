//! From the controls to the wheels: Chaos's input shaping.

use super::mover::KinematicMover;
use super::{Actuation, Body, Chassis, Ground, Mover, SpeedTable, TyreUsage, VehicleParams};
use crate::math::Real;
use crate::road::Path;

/// Below this speed Chaos takes the brake for reverse. Here it stays a brake.
const REVERSE_BELOW_MPS: f64 = 1.0;

/// Steering from -1 to 1, and the rest from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls<R = f64> {
    pub steer: R,
    pub throttle: R,
    pub brake: R,
    pub handbrake: R,
    /// A mover with no pedals goes by this.
    pub speed_mps: R,
}

/// What the car made of its controls in one step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Response<R = f64> {
    /// The controls after slewing.
    pub inputs: Controls<R>,
    /// The steering after squaring, and then after the curve over speed.
    pub shaped_steer: [R; 2],
    pub wheel_angle_rad: R,
    pub tyres: TyreUsage<R>,
}

impl<R: Real> Response<R> {
    /// That of a mover with no wheels to turn.
    #[inline(always)]
    fn released(inputs: Controls<R>) -> Self {
        let zero = inputs.steer.constant(0.0);
        Self {
            inputs,
            shaped_steer: [inputs.steer; 2],
            wheel_angle_rad: zero,
            tyres: TyreUsage { grip_used: [zero; 2], sideways_mps2: zero },
        }
    }
}

/// The values that shape the controls. Rates are rise, then fall; axles are front, then rear.
#[derive(Clone, Copy, Debug)]
struct Linkage<R> {
    steering_rates: [R; 2],
    pedal_rates: [R; 2],
    handbrake_rate: R,
    lock_rad: R,
    share_at_centre: R,
    share_at_lock: R,
    drive_shares: [R; 2],
    brakes_n: [R; 2],
    handbrake_n: R,
    // Lanes share their switches.
    squared_steering: bool,
    squared_throttle: bool,
    reverse_as_brake: bool,
}

/// One car, or a car in each lane.
#[derive(Clone, Copy, Debug)]
pub struct Car<R = f64> {
    pub body: Body<R>,
    inputs: Controls<R>,
    linkage: Linkage<R>,
    chassis: Chassis<R>,
    glider: KinematicMover<R>,
}

impl<R: Real> Car<R> {
    /// A car with its controls released, and the values of each lane in turn.
    pub fn new(lanes: &[&VehicleParams], body: Body<R>) -> Self {
        let zero = body.x_m.constant(0.0);
        let derived = |value: fn(&VehicleParams) -> f64| zero.per_lane(|lane| value(lanes[lane]));
        let each =
            |field: fn(&VehicleParams) -> f32| zero.per_lane(|lane| field(lanes[lane]).into());
        let linkage = Linkage {
            steering_rates: [each(|p| p.steering_rise_rate), each(|p| p.steering_fall_rate)],
            pedal_rates: [each(|p| p.pedal_rise_rate), each(|p| p.pedal_fall_rate)],
            handbrake_rate: each(|p| p.handbrake_rate),
            lock_rad: each(|p| p.max_steer_angle) * 1.0_f64.to_radians(),
            share_at_centre: each(|p| p.steer_share_at_centre),
            share_at_lock: each(|p| p.steer_share_at_lock),
            drive_shares: [derived(|p| p.drive_shares()[0]), derived(|p| p.drive_shares()[1])],
            brakes_n: [derived(|p| p.brakes_n()[0]), derived(|p| p.brakes_n()[1])],
            handbrake_n: derived(VehicleParams::handbrake_n),
            squared_steering: lanes[0].squared_steering,
            squared_throttle: lanes[0].squared_throttle,
            reverse_as_brake: lanes[0].reverse_as_brake,
        };
        let inputs =
            Controls { steer: zero, throttle: zero, brake: zero, handbrake: zero, speed_mps: zero };
        Self {
            body,
            inputs,
            linkage,
            chassis: Chassis::new(lanes, zero),
            glider: KinematicMover::new(lanes, zero),
        }
    }

    /// A rail's cart is put on the path, at this distance along it.
    pub fn mount(&mut self, path: &Path<R::Cell>, along_m: R) {
        self.glider.along_m = along_m;
        self.keep_to(path, &mut Response::released(self.inputs), 1.0);
        self.body.yaw_rate_rad_per_s = along_m.constant(0.0);
    }

    /// To be called after each frame's steps. Only a rail needs it.
    #[inline(always)]
    pub fn keep_to(&mut self, path: &Path<R::Cell>, response: &mut Response<R>, dt_s: f64) {
        if self.glider.mover == Mover::Rail {
            let (glider, body) = (&self.glider, &mut self.body);
            response.tyres.sideways_mps2 = glider.along_m.vectorized(
                #[inline(always)]
                || glider.keep_to(body, path, dt_s),
            );
        }
    }

    #[inline(always)]
    pub fn step(
        &mut self,
        table: &SpeedTable<R::Cell>,
        wanted: Controls<R>,
        ground: Ground<R>,
        dt_s: f64,
    ) -> Response<R> {
        if self.has_wheels() {
            return self.step_wheeled(table, wanted, ground, dt_s);
        }
        let (turn_rad, mut response) =
            (wanted.steer * self.linkage.lock_rad, Response::released(wanted));
        response.tyres.sideways_mps2 =
            self.glider.step(&mut self.body, wanted, turn_rad, ground, dt_s);
        response
    }

    pub fn has_wheels(&self) -> bool {
        self.glider.mover == Mover::Wheels
    }

    /// The step of a car that has wheels.
    #[inline(always)]
    pub fn step_wheeled(
        &mut self,
        table: &SpeedTable<R::Cell>,
        mut wanted: Controls<R>,
        ground: Ground<R>,
        dt_s: f64,
    ) -> Response<R> {
        let linkage = &self.linkage;
        if linkage.reverse_as_brake {
            let stamps = wanted.brake.above(0.0)
                & !wanted.throttle.above(0.0)
                & self.body.forward_mps.above(REVERSE_BELOW_MPS);
            wanted.brake = R::select(stamps, wanted.brake.constant(1.0), wanted.brake);
        }
        self.inputs = Controls {
            steer: slew(self.inputs.steer, wanted.steer, linkage.steering_rates, dt_s),
            throttle: slew(self.inputs.throttle, wanted.throttle, linkage.pedal_rates, dt_s),
            brake: slew(self.inputs.brake, wanted.brake, linkage.pedal_rates, dt_s),
            handbrake: slew(
                self.inputs.handbrake,
                wanted.handbrake,
                [linkage.handbrake_rate; 2],
                dt_s,
            ),
            ..self.inputs
        };
        let Controls { steer, throttle, brake, handbrake, .. } = self.inputs;
        let at_speed = table.at(self.body.forward_mps);
        let curved = squared_if(linkage.squared_steering, steer);
        let of_lock = curved * at_speed.steering_scale;
        let drive_n = squared_if(linkage.squared_throttle, throttle) * at_speed.drive_n;
        let engine_brake_n = at_speed.engine_brake_n.only_if(!throttle.above(0.0));
        let [front_share, rear_share] = linkage.drive_shares;
        let wheels = Actuation {
            wheel_angle_rad: of_lock
                * linkage.lock_rad
                * linkage.share_at_centre.lerp(linkage.share_at_lock, of_lock.abs()),
            drive_n: [drive_n * front_share, drive_n * rear_share],
            brake_n: [
                brake * linkage.brakes_n[0] + engine_brake_n * front_share,
                brake * linkage.brakes_n[1]
                    + engine_brake_n * rear_share
                    + handbrake * linkage.handbrake_n,
            ],
        };
        let tyres = self.body.step(&self.chassis, wheels, ground, dt_s);
        Response {
            inputs: self.inputs,
            shaped_steer: [curved, of_lock],
            wheel_angle_rad: wheels.wheel_angle_rad,
            tyres,
        }
    }
}

/// Moves toward `goal`: at the fall rate when that is toward zero, else at the rise rate.
#[inline(always)]
fn slew<R: Real>(now: R, goal: R, [rise, fall]: [R; 2], dt_s: f64) -> R {
    let (rate, dt_s) = (R::select(((goal - now) * now).below(0.0), fall, rise), now.constant(dt_s));
    goal.max((-rate).mul_add(dt_s, now)).min(rate.mul_add(dt_s, now))
}

#[inline(always)]
fn squared_if<R: Real>(squared: bool, input: R) -> R {
    if squared { input * input.abs() } else { input }
}
