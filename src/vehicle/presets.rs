//! The cars that come with the tool.

use super::params::{Drive, Engine, Mover, VehicleParams};
use crate::params::choice;

choice! {
    /// A car that comes with the tool.
    Preset {
        Sports = "sports",
        Offroad = "offroad",
        Sedan = "sedan",
        Rc10 = "rc10",
        Pawn = "pawn",
        Rail = "rail",
    }
}

impl Preset {
    /// One line about it, for a menu.
    pub fn description(self) -> &'static str {
        match self {
            Self::Sports => "The sports car of Unreal's Vehicle template",
            Self::Offroad => "The offroad car of Unreal's Vehicle template",
            Self::Sedan => "An ordinary road car, without Chaos's input shaping",
            Self::Rc10 => "A 1:10 car with F1TENTH's figures",
            Self::Pawn => "No wheels: its velocity and its yaw ease toward the commands",
            Self::Rail => "It sits on the path, and is faster downhill and slower uphill",
        }
    }

    /// Its values.
    pub fn params(self) -> VehicleParams {
        match self {
            Self::Sports => VehicleParams::default(),
            Self::Offroad => offroad(),
            Self::Sedan => sedan(),
            Self::Rc10 => rc10(),
            Self::Pawn => VehicleParams { mover: Mover::Pawn, ..sedan() },
            Self::Rail => VehicleParams { mover: Mover::Rail, ..sedan() },
        }
    }
}

fn offroad() -> VehicleParams {
    VehicleParams {
        yaw_inertia: 3400.0,
        front_axle_distance: 1.683,
        rear_axle_distance: 1.352,
        chassis_height: 1.6,
        drag_coefficient: 0.1,
        steer_share_at_centre: 0.85,
        steer_share_at_lock: 0.85,
        front_stiffness: 150000.0,
        rear_stiffness: 150000.0,
        front_friction: 4.0,
        front_wheel_radius: 0.5,
        rear_wheel_radius: 0.5,
        front_brake_torque: 3000.0,
        rear_brake_torque: 3000.0,
        drive: Drive::All,
        max_torque: 600.0,
        torque_curve: vec![[0.0, 0.5], [800.0, 0.9], [2000.0, 1.0], [4000.0, 0.9], [5000.0, 0.0]],
        idle_rpm: 1200.0,
        max_rpm: 5000.0,
        gears: vec![2.85, 2.02, 1.35, 1.0],
        final_ratio: 3.08,
        engine_brake_effect: 0.05,
        gear_change_time: 0.4,
        change_up_rpm: 4500.0,
        reverse_ratio: 2.86,
        ..VehicleParams::default()
    }
}

fn sedan() -> VehicleParams {
    VehicleParams {
        // With the drag coefficient, these give 0.49 v² newtons.
        chassis_width: 1.78,
        chassis_height: 1.45,
        steer_share_at_centre: 1.0,
        steer_share_at_lock: 1.0,
        steering_curve: vec![[0.0, 1.0]],
        squared_steering: false,
        squared_throttle: false,
        reverse_as_brake: false,
        front_stiffness: 120000.0,
        rear_stiffness: 150000.0,
        front_friction: 1.0,
        rear_friction: 1.05,
        // These give 6000 N in front, 3000 N behind and 8000 N of handbrake.
        front_wheel_radius: 0.32,
        rear_wheel_radius: 0.32,
        front_brake_torque: 960.0,
        rear_brake_torque: 480.0,
        handbrake_torque: 1280.0,
        engine: Engine::ConstantPower,
        // An ordinary five-speed gearbox, for when it is given a GearChangeTime.
        gears: vec![3.0, 2.0, 1.45, 1.1, 0.85],
        final_ratio: 3.5,
        change_down_rpm: 3000.0,
        gear_change_time: 0.0,
        linear_damping: 0.0,
        input_delay_frames: 0,
        max_physics_delta_time: 0.0,
        ..VehicleParams::default()
    }
}

fn rc10() -> VehicleParams {
    VehicleParams {
        mass: 3.74,
        yaw_inertia: 0.04712,
        front_axle_distance: 0.15875,
        rear_axle_distance: 0.17145,
        // With the drag coefficient, these give 0.02 v² newtons.
        chassis_width: 0.31,
        chassis_height: 0.15,
        drag_coefficient: 0.702,
        max_steer_angle: 24.0,
        steering_rise_rate: 7.6,
        steering_fall_rate: 7.6,
        front_stiffness: 94.0,
        rear_stiffness: 101.0,
        front_friction: 1.05,
        // These give 12 N on each axle.
        front_wheel_radius: 0.05,
        rear_wheel_radius: 0.05,
        front_brake_torque: 0.3,
        rear_brake_torque: 0.3,
        handbrake_torque: 0.3,
        drive: Drive::All,
        max_drive_force: 20.0,
        max_power: 0.26,
        ..sedan()
    }
}
