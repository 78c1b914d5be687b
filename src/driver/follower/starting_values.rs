//! The follower's values that depend on the car.

use super::FollowerParams;
use crate::math::piecewise_linear;
use crate::params::round_to_figures;
use crate::vehicle::VehicleParams;

/// The size of the `rc10`, for which the small car's starting values were found.
const TENTH_SCALE: f32 = 0.125;

/// The stock values, unless the car is small.
pub fn for_car(car: &VehicleParams) -> FollowerParams {
    let size = car.size();
    if size == 1.0 {
        return FollowerParams::default();
    }
    // Lengths go with the size, and speeds and times with its root, which keeps the motion alike.
    let length = size / TENTH_SCALE;
    let pace = length.sqrt();
    let plain = |number: f32| round_to_figures(number, 2);
    FollowerParams {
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
    }
}

/// The defaults, but for the values that tell FeedForward how this car steers.
pub fn describing(car: &VehicleParams) -> FollowerParams {
    let plain = |number: f32| round_to_figures(number, 4);
    let scale_at = |speed_mph: f64| {
        plain((piecewise_linear(&car.steering_curve, speed_mph) as f32).clamp(0.01, 100.0))
    };
    FollowerParams {
        car_wheelbase: plain(100.0 * car.wheelbase_m()),
        car_lock: plain((car.max_steer_angle * car.steer_share_at_centre).max(1.0)),
        car_squares_steering: car.squared_steering,
        car_scale_0: scale_at(0.0),
        car_scale_20: scale_at(20.0),
        car_scale_60: scale_at(60.0),
        car_scale_120: scale_at(120.0),
        ..FollowerParams::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_defaults_describe_the_default_car() {
        assert_eq!(describing(&VehicleParams::default()), FollowerParams::default());
    }
}
