//! What changes with the size of the car.

use super::{Conditions, Param, Setup};
use crate::follower::FollowerParams;
use crate::params::{Kind, Slider, Value};
use crate::vehicle::VehicleParams;

/// Of the `rc10`, for which the small car's starting values were found.
const TENTH_SCALE: f32 = 0.125;

fn plain(number: f32) -> f32 {
    let Value::Number(number) = Value::Number(number).rounded(2) else {
        unreachable!("it stays a number")
    };
    number
}

impl Setup {
    /// The tuning and the conditions that a car starts with: the stock ones, unless it is small.
    pub fn starting_with(vehicle: VehicleParams) -> Self {
        let (size, mut setup) = (vehicle.size(), Self { vehicle, ..Self::default() });
        if size == 1.0 {
            return setup;
        }
        // Lengths go with the size, and speeds and times with its root, which keeps the motion alike.
        let (length, pace) = (size / TENTH_SCALE, (size / TENTH_SCALE).sqrt());
        let car = &setup.vehicle;
        setup.follower = FollowerParams {
            max_speed: plain(400.0 * pace),
            min_speed: plain(100.0 * pace),
            throttle_gain: plain(0.01 / pace),
            decel_rate: 10.0,
            accel_rate: 2.0,
            look_ahead_base: plain(60.0 * length),
            look_ahead_speed_factor: plain(0.2 * pace),
            max_yaw_delta: plain(35.0 * car.max_steer_angle.max(1.0) / 24.0),
            heading_weight: 0.1,
            crosstrack_gain: plain(0.002 / length),
            lateral_friction: plain((0.38 * car.grip_g(1.0) as f32).clamp(0.1, 2.0)),
            curvature_sample_span: plain(200.0 * length),
            brake_preview_dist: plain(200.0 * length),
            probe_length: plain(10000.0 * size),
            probe_spread: plain(60.0 * car.chassis_width),
            pass_offset: plain(110.0 * car.chassis_width),
            avoid_speed: plain(700.0 * size.sqrt() * 0.6),
            resample_spacing: plain((10.0 * length).min(50.0)),
            ..FollowerParams::default()
        };
        setup.conditions =
            Conditions { error_bound: plain((0.2 * length).min(1.0)), ..Conditions::default() };
        setup
    }

    /// The range that a number's slider covers, for a car of this size.
    pub fn slider(&self, param: Param) -> Option<Slider> {
        let spec = param.spec();
        let (Kind::Number(slider) | Kind::Count(slider)) = spec.kind else { return None };
        // The powers of the size that its two ends go with.
        let powers = match spec.unit.symbol() {
            _ if self.vehicle.size() == 1.0 => return Some(slider),
            "cm" | "m" => [1.0; 2],
            "cm/s" => [1.0, 0.5],
            "1/cm" => [0.0, -1.0],
            "s/cm" => [0.0, -0.5],
            "kg" | "N" | "N/rad" => [3.0; 2],
            "kW" => [3.5; 2],
            "Nm" => [4.0; 2],
            "kg m²" => [5.0; 2],
            _ => return Some(slider),
        };
        let end = |end: f32, power: f32| {
            plain(end * self.vehicle.size().powf(power)).clamp(spec.allowed[0], spec.allowed[1])
        };
        Some(slider.between([end(slider.low, powers[0]), end(slider.high, powers[1])]))
    }
}
