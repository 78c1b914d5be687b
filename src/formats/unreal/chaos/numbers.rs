//! Where Chaos keeps each of our car's plain numbers.

use crate::math::M_PER_CM;
use crate::params::Row;
use crate::vehicle::VehicleParams;

/// A stiffness of 1000 is 100,000 N/rad on each of an axle's two wheels.
const AXLE_N_PER_RAD: f64 = 200.0;

/// One of our car's parameters.
pub type CarRow = &'static Row<VehicleParams>;

/// One of our car's numbers, and where Chaos keeps it.
pub struct Number {
    pub ours: CarRow,
    /// The dotted path of Chaos's property.
    pub path: &'static str,
    /// Ours is Chaos's times this.
    pub factor: f64,
    /// The engine's default, in Chaos's unit. With `None` the preset's value stays.
    pub default: Option<f64>,
}

impl Number {
    const fn new(ours: CarRow, path: &'static str) -> Self {
        Self { ours, path, factor: 1.0, default: None }
    }

    const fn times(self, factor: f64) -> Self {
        Self { factor, ..self }
    }

    const fn or(self, default: f64) -> Self {
        Self { default: Some(default), ..self }
    }
}

pub const MOVEMENT: &[Number] = &[
    Number::new(&VehicleParams::ROW.mass, "Mass").or(1500.0),
    Number::new(&VehicleParams::ROW.chassis_width, "ChassisWidth").or(180.0).times(M_PER_CM),
    Number::new(&VehicleParams::ROW.chassis_height, "ChassisHeight").or(140.0).times(M_PER_CM),
    Number::new(&VehicleParams::ROW.drag_coefficient, "DragCoefficient").or(0.3),
    Number::new(&VehicleParams::ROW.max_torque, "EngineSetup.MaxTorque").or(300.0),
    Number::new(&VehicleParams::ROW.idle_rpm, "EngineSetup.EngineIdleRPM").or(1200.0),
    Number::new(&VehicleParams::ROW.max_rpm, "EngineSetup.MaxRPM").or(4500.0),
    Number::new(&VehicleParams::ROW.engine_brake_effect, "EngineSetup.EngineBrakeEffect").or(0.05),
    Number::new(&VehicleParams::ROW.final_ratio, "TransmissionSetup.FinalRatio").or(3.08),
    Number::new(&VehicleParams::ROW.efficiency, "TransmissionSetup.TransmissionEfficiency").or(0.9),
    Number::new(&VehicleParams::ROW.change_up_rpm, "TransmissionSetup.ChangeUpRPM").or(4500.0),
    Number::new(&VehicleParams::ROW.change_down_rpm, "TransmissionSetup.ChangeDownRPM").or(2000.0),
    Number::new(&VehicleParams::ROW.gear_change_time, "TransmissionSetup.GearChangeTime").or(0.4),
    Number::new(&VehicleParams::ROW.front_rear_split, "DifferentialSetup.FrontRearSplit"),
    Number::new(&VehicleParams::ROW.steering_rise_rate, "SteeringInputRate.RiseRate"),
    Number::new(&VehicleParams::ROW.steering_fall_rate, "SteeringInputRate.FallRate"),
    Number::new(&VehicleParams::ROW.pedal_rise_rate, "ThrottleInputRate.RiseRate"),
    Number::new(&VehicleParams::ROW.pedal_fall_rate, "ThrottleInputRate.FallRate"),
    Number::new(&VehicleParams::ROW.handbrake_rate, "HandbrakeInputRate.RiseRate"),
];

/// A rate of the brake, which stays the engine's when only the throttle's is changed.
pub struct BrakeRate {
    pub number: Number,
    /// The path of the throttle's same rate.
    pub throttle_path: &'static str,
}

pub const BRAKE_RATES: &[BrakeRate] = &[
    BrakeRate {
        number: Number::new(&VehicleParams::ROW.brake_rise_rate, "BrakeInputRate.RiseRate").or(6.0),
        throttle_path: "ThrottleInputRate.RiseRate",
    },
    BrakeRate {
        number: Number::new(&VehicleParams::ROW.brake_fall_rate, "BrakeInputRate.FallRate")
            .or(10.0),
        throttle_path: "ThrottleInputRate.FallRate",
    },
];

pub const MESH: &[Number] =
    &[Number::new(&VehicleParams::ROW.linear_damping, "BodyInstance.LinearDamping")];

pub const FRONT_WHEEL: &[Number] = &[
    Number::new(&VehicleParams::ROW.wheel_load_ratio, "WheelLoadRatio"),
    Number::new(&VehicleParams::ROW.max_steer_angle, "MaxSteerAngle").or(50.0),
    Number::new(&VehicleParams::ROW.front_wheel_radius, "WheelRadius").or(32.0).times(M_PER_CM),
    Number::new(&VehicleParams::ROW.front_friction, "FrictionForceMultiplier").or(2.0),
    Number::new(&VehicleParams::ROW.front_brake_torque, "MaxBrakeTorque").or(1500.0),
];

pub const REAR_WHEEL: &[Number] = &[
    Number::new(&VehicleParams::ROW.rear_wheel_radius, "WheelRadius").or(32.0).times(M_PER_CM),
    Number::new(&VehicleParams::ROW.rear_friction, "FrictionForceMultiplier").or(2.0),
    Number::new(&VehicleParams::ROW.rear_brake_torque, "MaxBrakeTorque").or(1500.0),
    Number::new(&VehicleParams::ROW.handbrake_torque, "MaxHandBrakeTorque").or(3000.0),
];

pub const FRONT_STIFFNESS: Number = stiffness(&VehicleParams::ROW.front_stiffness);
pub const REAR_STIFFNESS: Number = stiffness(&VehicleParams::ROW.rear_stiffness);

const fn stiffness(ours: CarRow) -> Number {
    Number::new(ours, "CorneringStiffness").or(1000.0).times(AXLE_N_PER_RAD)
}
