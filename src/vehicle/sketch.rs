//! A whole car from five figures.

use super::params::{Drive, VehicleParams};
use super::presets::Preset;
use crate::math::{GRAVITY, KMH_PER_MPS};
use crate::params::{Spec, Table, Value, parameters};

/// The drag at the top speed, as a share of the most force that the tyres can give.
const TOP_SPEED_DRAG_SHARE: f32 = 0.15;
/// A car with more grip than this is taken to sit lower, so that no more load moves at its limit.
const ROAD_CAR_GRIP_G: f32 = 1.2;
const MAX_DRAG_COEFFICIENT: f32 = 100.0;
/// A sketched car's values are rounded to so many digits, to be easy to read.
const DIGITS: usize = 4;

parameters! {
    /// The five figures that a whole car is made from. The defaults are the `sedan`'s.
    Sketch {
        wheelbase: f32 = 2.642 => Spec::log("Sketch", "wheelbase", 0.1, 8.0).allowed(0.05, 30.0).unit("m")
            .help("From the front axle to the rear one.");
        mass: f32 = 1500.0 => Spec::log("Sketch", "mass", 1.0, 40000.0).allowed(0.1, 200000.0).unit("kg")
            .help("With its load.");
        lock: f32 = 40.0 => Spec::linear("Sketch", "lock", 10.0, 60.0).allowed(1.0, 80.0).unit("°")
            .help("The front wheels' angle at full steering.");
        top_speed: f32 = 240.0 => Spec::log("Sketch", "top_speed", 5.0, 400.0).allowed(1.0, 500.0).unit("km/h")
            .help("On the level, at full throttle.");
        grip: f32 = 1.0 => Spec::linear("Sketch", "grip", 0.2, 3.0).allowed(0.05, 10.0).unit("g")
            .help("The most sideways acceleration, on a surface of friction 1.");
    }
}

impl Sketch {
    /// The `sedan`, scaled so that it answers alike: lengths by the wheelbase and forces by the
    /// weight. Drag and power meet at the top speed. Unlike the `sedan`'s, its load moves between the axles.
    pub fn car(&self) -> VehicleParams {
        let sedan = Preset::Sedan.params();
        let size = self.wheelbase / sedan.wheelbase_m();
        let weight = self.mass / sedan.mass;
        let force = weight * self.grip;
        let top_mps = self.top_speed / KMH_PER_MPS as f32;
        let resisting_n = TOP_SPEED_DRAG_SHARE * GRAVITY as f32 * self.mass * self.grip;
        let mut car = VehicleParams {
            mass: self.mass,
            yaw_inertia: sedan.yaw_inertia * weight * size * size,
            front_axle_distance: sedan.front_axle_distance * size,
            rear_axle_distance: sedan.rear_axle_distance * size,
            chassis_width: sedan.chassis_width * size,
            chassis_height: sedan.chassis_height * size,
            max_steer_angle: self.lock,
            steering_rise_rate: sedan.steering_rise_rate / size.sqrt(),
            steering_fall_rate: sedan.steering_fall_rate / size.sqrt(),
            front_stiffness: sedan.front_stiffness * weight,
            rear_stiffness: sedan.rear_stiffness * weight,
            front_friction: self.grip,
            rear_friction: sedan.rear_friction * self.grip,
            wheel_load_ratio: (ROAD_CAR_GRIP_G / self.grip).min(1.0),
            front_wheel_radius: sedan.front_wheel_radius * size,
            rear_wheel_radius: sedan.rear_wheel_radius * size,
            front_brake_torque: sedan.front_brake_torque * force * size,
            rear_brake_torque: sedan.rear_brake_torque * force * size,
            handbrake_torque: sedan.handbrake_torque * force * size,
            drive: Drive::Rear,
            max_drive_force: sedan.max_drive_force * force,
            max_power: resisting_n * top_mps / 1e3,
            // Its changes of gear are spread over its own range of speed.
            final_ratio: sedan.final_ratio * size * Self::default().top_speed / self.top_speed,
            ..sedan
        };
        // A slow car needs more drag than any coefficient gives, so its body is taken to be taller.
        let drag_needed =
            resisting_n / (top_mps * top_mps) / car.drag_n() as f32 * car.drag_coefficient;
        car.drag_coefficient = drag_needed.min(MAX_DRAG_COEFFICIENT);
        car.chassis_height *= drag_needed / car.drag_coefficient;
        for row in VehicleParams::ROWS {
            if let Value::Number(number) = (row.get)(&car).rounded(DIGITS) {
                let [low, high] = row.spec.allowed;
                (row.set)(&mut car, Value::Number(number.clamp(low, high)));
            }
        }
        car
    }
}
