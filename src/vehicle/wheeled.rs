//! From the controls to the wheels: Chaos's input shaping.

use super::axles::Axles;
use super::body::{Actuation, Body, Chassis};
use super::controls::{Controls, Response, ShapedSteer};
use super::gearbox::Gearbox;
use super::ground::Ground;
use super::lane_params::LaneParams;
use super::params::VehicleParams;
use super::tables::CarTables;
use super::timestep::Timestep;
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

/// A car on wheels: its values, and where its controls and its gearbox stand.
#[derive(Clone, Copy, Debug)]
pub(super) struct WheeledModel<R> {
    /// The controls after slewing.
    inputs: Controls<R>,
    /// `None` if it never changes gear.
    gearbox: Option<Gearbox<R>>,
    steering_rates: SlewRates<R>,
    throttle_rates: SlewRates<R>,
    brake_rates: SlewRates<R>,
    handbrake_rate: R,
    /// The inner front wheel's angle at full steering.
    lock_rad: R,
    /// The front wheels' mean angle against the inner one's, near straight ahead.
    share_at_centre: R,
    /// The same at full lock.
    share_at_lock: R,
    drive_shares: Axles<R>,
    engine_brake_shares: Axles<R>,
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
        let own_or = |own: f32, shared: f32| if own > 0.0 { own } else { shared };
        Self {
            inputs: Controls::released(like),
            gearbox: lanes.shared().has_gearbox().then(|| Gearbox::new(lanes)),
            steering_rates: SlewRates {
                rise: lanes.each(|car| car.steering_rise_rate),
                fall: lanes.each(|car| car.steering_fall_rate),
            },
            brake_rates: SlewRates {
                rise: lanes.each(|car| own_or(car.brake_rise_rate, car.pedal_rise_rate)),
                fall: lanes.each(|car| own_or(car.brake_fall_rate, car.pedal_fall_rate)),
            },
            throttle_rates: SlewRates {
                rise: lanes.each(|car| car.pedal_rise_rate),
                fall: lanes.each(|car| car.pedal_fall_rate),
            },
            handbrake_rate: lanes.each(|car| car.handbrake_rate),
            lock_rad: lanes.each(|car| car.max_steer_angle) * 1.0_f64.to_radians(),
            share_at_centre: lanes.each(|car| car.steer_share_at_centre),
            share_at_lock: lanes.each(|car| car.steer_share_at_lock),
            drive_shares: lanes.each_axle(VehicleParams::drive_shares),
            engine_brake_shares: lanes.each_axle(VehicleParams::driven_wheel_shares),
            brakes_n: lanes.each_axle(VehicleParams::brakes_n),
            handbrake_n: lanes.each(VehicleParams::handbrake_n),
            squared_steering: lanes.shared().squared_steering,
            squared_throttle: lanes.shared().squared_throttle,
            reverse_as_brake: lanes.shared().reverse_as_brake,
            chassis: Chassis::new(cars, like),
        }
    }

    /// Moves its inputs toward what is `wanted`, and the body by what they then do.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        body: &mut Body<R>,
        tables: &CarTables<R::Cell>,
        wanted: Controls<R>,
        ground: Ground<R>,
        time: Timestep,
    ) -> Response<R> {
        let speed_mps = body.forward_mps;
        self.inputs = self.slewed(wanted, speed_mps, time.game_s);
        let curved = squared_if(self.squared_steering, tables.steering.at(self.inputs.steer));
        let throttle = tables.throttle.at(self.inputs.throttle);
        let brake = tables.brake.at(self.inputs.brake);

        let mut selected_gear = None;
        if let Some(gearbox) = &mut self.gearbox {
            gearbox.heed_pedals(wanted);
            selected_gear = Some(gearbox.gear);
        }
        let at_speed = tables.speed.at(speed_mps, selected_gear);
        let mut drive_n = squared_if(self.squared_throttle, throttle) * at_speed.drive_n;
        let mut gear = speed_mps.constant(1.0);
        if let Some(gearbox) = &mut self.gearbox {
            let engaged = gearbox.step(&at_speed, speed_mps, time.physics_s);
            drive_n = drive_n.only_if(engaged);
            gear = gearbox.number(engaged);
        }

        let of_lock = curved * at_speed.steering_scale;
        let wheel_share = self.share_at_centre.lerp(self.share_at_lock, of_lock.abs());
        let engine_brake_n = at_speed.engine_brake_n.only_if(!throttle.above(0.0));
        let driven = self.drive_shares;
        let engine_braked = self.engine_brake_shares;
        let wheels = Actuation {
            wheel_angle_rad: of_lock * self.lock_rad * wheel_share,
            drive_n: Axles { front: drive_n * driven.front, rear: drive_n * driven.rear },
            brake_n: Axles {
                front: brake * self.brakes_n.front + engine_brake_n * engine_braked.front,
                rear: brake * self.brakes_n.rear
                    + engine_brake_n * engine_braked.rear
                    + self.inputs.handbrake * self.handbrake_n,
            },
        };
        let tyres = body.step(&self.chassis, wheels, ground, time.physics_s);
        Response {
            inputs: self.inputs,
            shaped_steer: ShapedSteer { curved, of_lock },
            gear,
            wheel_angle_rad: wheels.wheel_angle_rad,
            tyres,
        }
    }

    /// The controls after one step toward what is `wanted`.
    #[inline(always)]
    fn slewed(&self, mut wanted: Controls<R>, forward_mps: R, dt_s: f64) -> Controls<R> {
        let now = self.inputs;
        if self.reverse_as_brake {
            let is_full_brake = wanted.brake.above(0.0)
                & !wanted.throttle.above(0.0)
                & forward_mps.above(REVERSE_BELOW_MPS);
            wanted.brake = R::select(is_full_brake, wanted.brake.constant(1.0), wanted.brake);
        }
        let handbrake_rates = SlewRates { rise: self.handbrake_rate, fall: self.handbrake_rate };
        Controls {
            steer: self.steering_rates.advance(now.steer, wanted.steer, dt_s),
            throttle: self.throttle_rates.advance(now.throttle, wanted.throttle, dt_s),
            brake: self.brake_rates.advance(now.brake, wanted.brake, dt_s),
            handbrake: handbrake_rates.advance(now.handbrake, wanted.handbrake, dt_s),
            ..now
        }
    }
}

#[inline(always)]
fn squared_if<R: Real>(squared: bool, input: R) -> R {
    if squared { input * input.abs() } else { input }
}
