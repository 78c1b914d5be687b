//! From the controls to the wheels: Chaos's input shaping.

use super::axles::Axles;
use super::body::{Actuation, Body, Chassis, Ground};
use super::controls::{Controls, Response};
use super::lane_params::LaneParams;
use super::params::VehicleParams;
use super::speed_table::SpeedTable;
use crate::math::Real;

/// Below this speed Chaos takes the brake for reverse. Here it stays a brake.
const REVERSE_BELOW_MPS: f64 = 1.0;

/// How fast a control can move, in full strokes a second.
#[derive(Clone, Copy, Debug)]
struct SlewRates<R> {
    /// Away from zero.
    rise: R,
    /// Toward zero.
    fall: R,
}

impl<R: Real> SlewRates<R> {
    /// Where a control is after moving toward `goal` for one step.
    #[inline(always)]
    fn advance(self, now: R, goal: R, dt_s: f64) -> R {
        let falls = ((goal - now) * now).below(0.0);
        let rate = R::select(falls, self.fall, self.rise);
        let step_s = now.constant(dt_s);
        goal.max((-rate).mul_add(step_s, now)).min(rate.mul_add(step_s, now))
    }
}

/// The values of a car on wheels. Stepping changes none of them.
#[derive(Clone, Copy, Debug)]
pub struct WheeledModel<R = f64> {
    steering_rates: SlewRates<R>,
    pedal_rates: SlewRates<R>,
    handbrake_rate: R,
    /// The inner front wheel's angle at full steering.
    lock_rad: R,
    /// The front wheels' mean angle against the inner one's, near straight ahead.
    share_at_centre: R,
    /// The same at full lock.
    share_at_lock: R,
    drive_shares: Axles<R>,
    brakes_n: Axles<R>,
    handbrake_n: R,
    // Lanes share their switches.
    squared_steering: bool,
    squared_throttle: bool,
    reverse_as_brake: bool,
    chassis: Chassis<R>,
}

impl<R: Real> WheeledModel<R> {
    pub(super) fn new(cars: &[&VehicleParams], like: R) -> Self {
        let lanes = LaneParams::new(cars, like);
        Self {
            steering_rates: SlewRates {
                rise: lanes.each(|car| car.steering_rise_rate),
                fall: lanes.each(|car| car.steering_fall_rate),
            },
            pedal_rates: SlewRates {
                rise: lanes.each(|car| car.pedal_rise_rate),
                fall: lanes.each(|car| car.pedal_fall_rate),
            },
            handbrake_rate: lanes.each(|car| car.handbrake_rate),
            lock_rad: lanes.each(|car| car.max_steer_angle) * 1.0_f64.to_radians(),
            share_at_centre: lanes.each(|car| car.steer_share_at_centre),
            share_at_lock: lanes.each(|car| car.steer_share_at_lock),
            drive_shares: lanes.each_axle(VehicleParams::drive_shares),
            brakes_n: lanes.each_axle(VehicleParams::brakes_n),
            handbrake_n: lanes.each(VehicleParams::handbrake_n),
            squared_steering: lanes.shared().squared_steering,
            squared_throttle: lanes.shared().squared_throttle,
            reverse_as_brake: lanes.shared().reverse_as_brake,
            chassis: Chassis::new(cars, like),
        }
    }

    /// Moves the `inputs` toward what is `wanted`, and the body by what they then do.
    #[inline(always)]
    pub(super) fn step(
        &self,
        body: &mut Body<R>,
        inputs: &mut Controls<R>,
        table: &SpeedTable<R::Cell>,
        wanted: Controls<R>,
        ground: Ground<R>,
        dt_s: f64,
    ) -> Response<R> {
        *inputs = self.slewed(*inputs, wanted, body.forward_mps, dt_s);
        let Controls { steer, throttle, brake, handbrake, .. } = *inputs;
        let at_speed = table.at(body.forward_mps);
        let curved = squared_if(self.squared_steering, steer);
        let of_lock = curved * at_speed.steering_scale;
        let wheel_share = self.share_at_centre.lerp(self.share_at_lock, of_lock.abs());
        let drive_n = squared_if(self.squared_throttle, throttle) * at_speed.drive_n;
        let engine_brake_n = at_speed.engine_brake_n.only_if(!throttle.above(0.0));
        let driven = self.drive_shares;
        let wheels = Actuation {
            wheel_angle_rad: of_lock * self.lock_rad * wheel_share,
            drive_n: Axles { front: drive_n * driven.front, rear: drive_n * driven.rear },
            brake_n: Axles {
                front: brake * self.brakes_n.front + engine_brake_n * driven.front,
                rear: brake * self.brakes_n.rear
                    + engine_brake_n * driven.rear
                    + handbrake * self.handbrake_n,
            },
        };
        let tyres = body.step(&self.chassis, wheels, ground, dt_s);
        Response {
            inputs: *inputs,
            shaped_steer: [curved, of_lock],
            wheel_angle_rad: wheels.wheel_angle_rad,
            tyres,
        }
    }

    /// The controls after one step toward what is `wanted`.
    #[inline(always)]
    fn slewed(
        &self,
        now: Controls<R>,
        mut wanted: Controls<R>,
        forward_mps: R,
        dt_s: f64,
    ) -> Controls<R> {
        if self.reverse_as_brake {
            let is_full_brake = wanted.brake.above(0.0)
                & !wanted.throttle.above(0.0)
                & forward_mps.above(REVERSE_BELOW_MPS);
            wanted.brake = R::select(is_full_brake, wanted.brake.constant(1.0), wanted.brake);
        }
        let handbrake_rates = SlewRates { rise: self.handbrake_rate, fall: self.handbrake_rate };
        Controls {
            steer: self.steering_rates.advance(now.steer, wanted.steer, dt_s),
            throttle: self.pedal_rates.advance(now.throttle, wanted.throttle, dt_s),
            brake: self.pedal_rates.advance(now.brake, wanted.brake, dt_s),
            handbrake: handbrake_rates.advance(now.handbrake, wanted.handbrake, dt_s),
            ..now
        }
    }
}

#[inline(always)]
fn squared_if<R: Real>(squared: bool, input: R) -> R {
    if squared { input * input.abs() } else { input }
}
