//! The car's values. The defaults are the `sports` preset.

use crate::math::{GRAVITY, piecewise_linear};
use crate::params::{Kind, Spec, choice, parameters};

const AIR_DENSITY_KG_PER_M3: f64 = 1.225;

choice! {
    /// The wheels that the engine turns.
    Drive {
        Rear = "rear",
        Front = "front",
        All = "all",
    }
}

choice! {
    Engine {
        /// A torque curve behind a gearbox, as in Chaos.
        Geared = "geared",
        /// A force limit at low speed and a power limit above it.
        ConstantPower = "constant_power",
    }
}

choice! {
    /// What the follower drives.
    Mover {
        Wheels = "wheels",
        Pawn = "pawn",
        Rail = "rail",
    }
}

parameters! {
    VehicleParams {
        mover: Mover = Mover::Wheels => Spec::new("Mover", "Mover", Kind::Choice(Mover::NAMES))
            .help("A car on wheels, a pawn that eases toward its commands, or a cart that sits on the path.");
        velocity_rate: f32 = 2.0 => Spec::log("Mover", "VelocityRate", 0.2, 30.0).unit("1/s")
            .help("A pawn's FInterpTo speed. Raise it if the pawn drifts wide or stops late. At 0 it takes its velocity at once.");
        turn_rate: f32 = 5.0 => Spec::log("Mover", "TurnRate", 0.5, 30.0).unit("1/s")
            .help("A pawn's RInterpTo speed. Raise it if the pawn turns in late; lower it if it weaves.");
        rail_drive_rate: f32 = 0.5 => Spec::linear("Mover", "RailDriveRate", 0.0, 5.0).unit("1/s")
            .help("How hard a rail pulls toward the target speed. Lower it for more of a coaster; at 0 only gravity moves it.");
        mass: f32 = 1500.0 => Spec::log("Body", "Mass", 500.0, 20000.0).at_least(0.1).unit("kg")
            .help("Raise it if the car in the game picks up speed, brakes and turns more slowly than here.");
        yaw_inertia: f32 = 2600.0 => Spec::log("Body", "YawInertia", 500.0, 100000.0).at_least(0.001).unit("kg m²")
            .help("Resistance to starting and stopping a turn. Raise it if the car in the game turns in more lazily than here.");
        front_axle_distance: f32 = 1.35 => Spec::linear("Body", "FrontAxleDistance", 0.5, 4.0).allowed(0.01, 50.0).unit("m")
            .help("From the centre of mass to the front axle. A longer wheelbase needs more steering for the same bend.");
        rear_axle_distance: f32 = 1.292 => Spec::linear("Body", "RearAxleDistance", 0.5, 4.0).allowed(0.01, 50.0).unit("m")
            .help("From the centre of mass to the rear axle. Raising it loads the front, so the car runs wider.");
        chassis_width: f32 = 1.8 => Spec::linear("Body", "ChassisWidth", 1.0, 3.0).allowed(0.01, 50.0).unit("m")
            .help("Sets the drag, and the room that is left beside the car.");
        chassis_height: f32 = 1.44 => Spec::linear("Body", "ChassisHeight", 1.0, 4.0).allowed(0.01, 50.0).unit("m")
            .help("Sets the drag, with the width.");
        drag_coefficient: f32 = 0.31 => Spec::linear("Body", "DragCoefficient", 0.0, 1.0).allowed(0.0, 100.0)
            .help("Raise it if the car in the game has a lower top speed than here.");

        max_steer_angle: f32 = 40.0 => Spec::linear("Steering", "MaxSteerAngle", 10.0, 60.0).allowed(0.0, 89.0).unit("°")
            .help("The inner front wheel's angle at full lock. Raise it if the car cannot make a hairpin at any speed.");
        steer_share_at_centre: f32 = 0.83 => Spec::linear("Steering", "SteerShareAtCentre", 0.5, 1.0).allowed(0.0, 1.0)
            .help("The mean angle of the two front wheels as a share of the inner one's, near straight ahead.");
        steer_share_at_lock: f32 = 0.9 => Spec::linear("Steering", "SteerShareAtLock", 0.5, 1.0).allowed(0.0, 1.0)
            .help("The same share at full lock. With Ackermann steering it is higher than at the centre.");
        steering_curve: Vec<[f32; 2]> = vec![[0.0, 1.0], [20.0, 0.8], [60.0, 0.4], [120.0, 0.3]] => Spec::new("Steering", "SteeringCurve", Kind::Curve).unit("mph: share")
            .help("The share of the lock that is left at each speed. A steep fall makes the car run wide in fast bends.");

        squared_steering: bool = true => Spec::new("Inputs", "SquaredSteering", Kind::Switch)
            .help("Chaos squares the steering input, so small corrections do very little.");
        squared_throttle: bool = true => Spec::new("Inputs", "SquaredThrottle", Kind::Switch)
            .help("Chaos squares the throttle, so the speed settles short of its target.");
        reverse_as_brake: bool = true => Spec::new("Inputs", "ReverseAsBrake", Kind::Switch)
            .help("Any brake input is full brake above 1 m/s. It is the usual cause of jerky slowing.");
        steering_rise_rate: f32 = 2.5 => Spec::log("Inputs", "SteeringRiseRate", 0.5, 30.0).at_least(0.01).unit("1/s")
            .help("How fast the steering moves away from the centre. A low rate makes a high gain weave.");
        steering_fall_rate: f32 = 5.0 => Spec::log("Inputs", "SteeringFallRate", 0.5, 30.0).at_least(0.01).unit("1/s")
            .help("How fast the steering returns toward the centre.");
        pedal_rise_rate: f32 = 6.0 => Spec::log("Inputs", "PedalRiseRate", 0.5, 30.0).at_least(0.01).unit("1/s")
            .help("How fast the throttle and the brake go down. A low rate makes braking late.");
        pedal_fall_rate: f32 = 10.0 => Spec::log("Inputs", "PedalFallRate", 0.5, 30.0).at_least(0.01).unit("1/s")
            .help("How fast the throttle and the brake come up.");
        handbrake_rate: f32 = 12.0 => Spec::log("Inputs", "HandbrakeRate", 0.5, 30.0).at_least(0.01).unit("1/s")
            .help("How fast the handbrake goes on and off. The stock follower never pulls it.");

        front_stiffness: f32 = 200000.0 => Spec::log("Tyres", "FrontCorneringStiffness", 20000.0, 1000000.0).unit("N/rad")
            .help("Sideways force for slip, on the whole axle: 200 times a Chaos wheel's CorneringStiffness. Lower it if the car in the game runs wider than here.");
        rear_stiffness: f32 = 200000.0 => Spec::log("Tyres", "RearCorneringStiffness", 20000.0, 1000000.0).unit("N/rad")
            .help("The same for the rear axle. Lower it if the tail of the car in the game swings out more than here.");
        front_friction: f32 = 3.0 => Spec::linear("Tyres", "FrontFrictionMultiplier", 0.5, 5.0).allowed(0.0, 100.0)
            .help("The front axle's grip in g, on a surface of friction 1. When it runs out the car goes straight on.");
        rear_friction: f32 = 4.0 => Spec::linear("Tyres", "RearFrictionMultiplier", 0.5, 5.0).allowed(0.0, 100.0)
            .help("The rear axle's grip in g, on a surface of friction 1. When it runs out the car spins.");
        front_wheel_radius: f32 = 0.39 => Spec::linear("Tyres", "FrontWheelRadius", 0.2, 0.8).allowed(0.005, 10.0).unit("m")
            .help("A larger wheel turns the same torque into less force.");
        rear_wheel_radius: f32 = 0.4 => Spec::linear("Tyres", "RearWheelRadius", 0.2, 0.8).allowed(0.005, 10.0).unit("m")
            .help("A larger wheel turns the same torque into less force.");

        front_brake_torque: f32 = 4500.0 => Spec::log("Brakes", "FrontBrakeTorque", 100.0, 20000.0).unit("Nm")
            .help("On each front wheel. Lower it if the car in the game takes longer to stop than here.");
        rear_brake_torque: f32 = 1500.0 => Spec::log("Brakes", "RearBrakeTorque", 100.0, 20000.0).unit("Nm")
            .help("On each rear wheel. Too much spins the car when it brakes in a bend.");
        handbrake_torque: f32 = 6000.0 => Spec::log("Brakes", "HandbrakeTorque", 100.0, 20000.0).unit("Nm")
            .help("On each rear wheel. The stock follower never pulls the handbrake.");

        drive: Drive = Drive::Rear => Spec::new("Engine", "Drive", Kind::Choice(Drive::NAMES))
            .help("The driven wheels. With all four, each axle takes half.");
        engine: Engine = Engine::Geared => Spec::new("Engine", "Engine", Kind::Choice(Engine::NAMES))
            .help("A torque curve behind a gearbox, as in Chaos, or just a force and a power.");
        max_torque: f32 = 750.0 => Spec::log(GEARED, "MaxTorque", 50.0, 3000.0).unit("Nm")
            .help("The torque at a share of 1. Lower it if the car in the game picks up speed more slowly than here.");
        torque_curve: Vec<[f32; 2]> = vec![[1000.0, 0.5], [1800.0, 0.9], [3500.0, 1.0], [6000.0, 0.8], [7000.0, 0.0]] => Spec::new(GEARED, "TorqueCurve", Kind::Curve).unit("RPM: share")
            .help("The share of MaxTorque at each engine speed. It is flat beyond its ends.");
        idle_rpm: f32 = 900.0 => Spec::linear(GEARED, "IdleRPM", 500.0, 2000.0).unit("RPM")
            .help("The engine turns no slower than this. It sets the pull from rest.");
        max_rpm: f32 = 7000.0 => Spec::linear(GEARED, "MaxRPM", 2000.0, 12000.0).unit("RPM")
            .help("A gear that would turn the engine faster gives no drive. It caps the top speed.");
        gears: Vec<f32> = vec![4.25, 2.52, 1.66, 1.22, 1.0] => Spec::new(GEARED, "Gears", Kind::List).allowed(0.01, 100.0)
            .help("The forward ratios. The car is always in the gear that pulls hardest.");
        final_ratio: f32 = 2.81 => Spec::linear(GEARED, "FinalRatio", 1.0, 8.0).allowed(0.01, 100.0)
            .help("Multiplies every gear: more pull, and a lower top speed.");
        efficiency: f32 = 0.9 => Spec::linear(GEARED, "TransmissionEfficiency", 0.5, 1.0).allowed(0.0, 1.0)
            .help("The share of the torque that reaches the wheels.");
        engine_brake_effect: f32 = 0.2 => Spec::linear(GEARED, "EngineBrakeEffect", 0.0, 1.0).unit("Nm/RPM")
            .help("Braking on each driven wheel with the throttle closed. Raise it if the car in the game slows more when it coasts.");
        max_drive_force: f32 = 4500.0 => Spec::log(CONSTANT_POWER, "MaxDriveForce", 500.0, 50000.0).unit("N")
            .help("The pull at low speed. Lower it if the car in the game moves off more slowly than here.");
        max_power: f32 = 150.0 => Spec::log(CONSTANT_POWER, "MaxPower", 10.0, 1000.0).unit("kW")
            .help("Limits the pull at high speed.");
    }
}

const GEARED: &str = "Geared engine";
const CONSTANT_POWER: &str = "Constant-power engine";

impl VehicleParams {
    /// The grip of a mover that has no tyres.
    const NEVER_SLIDES_G: f64 = 100.0;

    /// Whether a parameter has any effect on this car.
    pub fn uses(&self, spec: &Spec) -> bool {
        let idle = if self.engine == Engine::Geared { CONSTANT_POWER } else { GEARED };
        match (spec.name, self.mover) {
            ("VelocityRate" | "TurnRate", mover) => mover == Mover::Pawn,
            ("RailDriveRate", mover) => mover == Mover::Rail,
            (_, Mover::Wheels) => spec.group != idle,
            ("MaxSteerAngle", mover) => mover == Mover::Pawn,
            (name, _) => {
                ["Mover", "ChassisWidth", "FrontAxleDistance", "RearAxleDistance"].contains(&name)
            }
        }
    }

    /// Lanes share their switches and their [`SpeedTable`](super::SpeedTable), and differ in the rest.
    pub fn shares_lanes_with(&self, other: &Self) -> bool {
        let switches = |car: &Self| {
            (
                car.mover,
                car.drive,
                car.engine,
                car.squared_steering,
                car.squared_throttle,
                car.reverse_as_brake,
            )
        };
        let engine = |car: &Self| {
            [
                car.max_torque,
                car.idle_rpm,
                car.max_rpm,
                car.final_ratio,
                car.efficiency,
                car.engine_brake_effect,
                car.max_drive_force,
                car.max_power,
                car.front_wheel_radius,
                car.rear_wheel_radius,
            ]
        };
        switches(self) == switches(other)
            && engine(self) == engine(other)
            && (&self.gears, &self.torque_curve, &self.steering_curve)
                == (&other.gears, &other.torque_curve, &other.steering_curve)
    }

    /// Says so if the values contradict each other.
    pub fn warning(&self) -> Option<String> {
        let Self { idle_rpm, max_rpm, .. } = self;
        (self.engine == Engine::Geared && idle_rpm > max_rpm).then(|| {
            format!(
                "IdleRPM ({idle_rpm}) is above MaxRPM ({max_rpm}), so the engine gives no drive"
            )
        })
    }

    pub fn wheelbase_m(&self) -> f32 {
        self.front_axle_distance + self.rear_axle_distance
    }

    /// From bumper to bumper, with a third of the wheelbase beyond each axle.
    pub fn length_m(&self) -> f32 {
        1.66 * self.wheelbase_m()
    }

    /// Against a full-size car, by the wheelbase. Any car that could use a public road counts as 1.
    pub fn size(&self) -> f32 {
        Some(self.wheelbase_m() / 2.642).filter(|size| *size < 0.6).unwrap_or(1.0)
    }

    /// The steady sideways acceleration, in g, at which the first axle slides.
    pub fn grip_g(&self, surface_friction: f32) -> f64 {
        if self.mover != Mover::Wheels {
            return Self::NEVER_SLIDES_G;
        }
        f64::from(self.front_friction.min(self.rear_friction)) * f64::from(surface_friction)
    }

    /// The hardest that the car can brake on the level.
    pub fn braking_mps2(&self, surface_friction: f32) -> f64 {
        let axle = |axle: usize| {
            (self.brakes_n()[axle] / f64::from(self.mass))
                .min(self.axle_grip_mps2(axle, surface_friction))
        };
        axle(0) + axle(1)
    }

    /// The most that one axle can speed up or slow down the whole car.
    pub(super) fn axle_grip_mps2(&self, axle: usize, surface_friction: f32) -> f64 {
        self.load_shares()[axle]
            * f64::from([self.front_friction, self.rear_friction][axle])
            * f64::from(surface_friction)
            * GRAVITY
    }

    /// The circle of the centre of mass at full lock and a crawl.
    pub fn turning_radius_m(&self) -> f64 {
        if self.mover != Mover::Wheels {
            return 0.0;
        }
        let lock_rad = f64::from(self.max_steer_angle * self.steer_share_at_lock).to_radians()
            * piecewise_linear(&self.steering_curve, 0.0);
        (f64::from(self.wheelbase_m()) / lock_rad.tan()).hypot(self.rear_axle_distance.into())
    }

    /// The share of the weight on the front and the rear axle.
    pub(super) fn load_shares(&self) -> [f64; 2] {
        let [front, rear] = [self.front_axle_distance, self.rear_axle_distance].map(f64::from);
        [rear / (front + rear), front / (front + rear)]
    }

    /// The share of the drive on the front and the rear axle.
    pub(super) fn drive_shares(&self) -> [f64; 2] {
        match self.drive {
            Drive::Rear => [0.0, 1.0],
            Drive::Front => [1.0, 0.0],
            Drive::All => [0.5, 0.5],
        }
    }

    /// The full brake's force on the front and the rear axle.
    pub(super) fn brakes_n(&self) -> [f64; 2] {
        [
            axle_force_n(self.front_brake_torque, self.front_wheel_radius),
            axle_force_n(self.rear_brake_torque, self.rear_wheel_radius),
        ]
    }

    pub(super) fn handbrake_n(&self) -> f64 {
        axle_force_n(self.handbrake_torque, self.rear_wheel_radius)
    }

    /// The drag at 1 m/s. It grows with the square of the speed.
    pub(super) fn drag_n(&self) -> f64 {
        let area_m2 = f64::from(self.chassis_width) * f64::from(self.chassis_height);
        0.5 * AIR_DENSITY_KG_PER_M3 * area_m2 * f64::from(self.drag_coefficient)
    }
}

fn axle_force_n(wheel_torque_nm: f32, radius_m: f32) -> f64 {
    2.0 * f64::from(wheel_torque_nm) / f64::from(radius_m)
}
