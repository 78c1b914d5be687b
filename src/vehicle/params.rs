//! The car's values. The defaults are the `sports` preset.

use crate::params::{Kind, Row, Slider, Spec, choice, parameters};

choice! {
    /// The wheels that the engine turns.
    Drive {
        Rear = "rear",
        Front = "front",
        All = "all",
    }
}

choice! {
    /// How the pull depends on the speed.
    Engine {
        /// A torque curve behind a gearbox, as in Chaos.
        Geared = "geared",
        /// A force limit at low speed and a power limit above it.
        ConstantPower = "constant_power",
    }
}

choice! {
    /// The kind of thing that is driven.
    Mover {
        /// A car with tyres, an engine and brakes.
        Wheels = "wheels",
        /// Its velocity and its yaw ease toward the commands.
        Pawn = "pawn",
        /// A cart that sits on the path.
        Rail = "rail",
    }
}

parameters! {
    /// Every value of a car that a user can set, in the units that Unreal shows.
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
        centre_of_mass_height: f32 = 0.0 => Spec::linear("Body", "CentreOfMassHeight", 0.0, 2.0).allowed(0.0, 50.0).unit("m")
            .help("Above the ground. Give it, and a run fails if the car would roll over. At 0 it is guessed, and rolling is only a warning.");
        track_width: f32 = 0.0 => Spec::linear("Body", "TrackWidth", 0.0, 3.0).allowed(0.0, 50.0).unit("m")
            .help("Between the left and the right wheels. A narrow car rolls over sooner. At 0 it is guessed from ChassisWidth.");
        drag_coefficient: f32 = 0.31 => Spec::linear("Body", "DragCoefficient", 0.0, 1.0).allowed(0.0, 100.0)
            .help("Raise it if the car in the game has a lower top speed than here.");
        linear_damping: f32 = 0.01 => Spec::linear("Body", "LinearDamping", 0.0, 0.5).allowed(0.0, 10.0).unit("1/s")
            .help("Drag in proportion to speed. Raise it if the car in the game needs more throttle than here to hold a low speed.");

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
        steering_input_curve: Vec<[f32; 2]> = Self::STRAIGHT_CURVE.into() => Spec::new("Inputs", "SteeringInputCurve", Kind::Curve).unit("input: output")
            .help("What the steering input becomes, to either side, before any squaring.");
        throttle_input_curve: Vec<[f32; 2]> = Self::STRAIGHT_CURVE.into() => Spec::new("Inputs", "ThrottleInputCurve", Kind::Curve).unit("input: output")
            .help("What the throttle input becomes, before any squaring.");
        brake_input_curve: Vec<[f32; 2]> = Self::STRAIGHT_CURVE.into() => Spec::new("Inputs", "BrakeInputCurve", Kind::Curve).unit("input: output")
            .help("What the brake input becomes.");
        steering_rise_rate: f32 = 2.5 => Spec::log("Inputs", "SteeringRiseRate", 0.5, 30.0).at_least(0.01).unit("1/s")
            .help("How fast the steering moves away from the centre. A low rate makes a high gain weave.");
        steering_fall_rate: f32 = 5.0 => Spec::log("Inputs", "SteeringFallRate", 0.5, 30.0).at_least(0.01).unit("1/s")
            .help("How fast the steering returns toward the centre.");
        pedal_rise_rate: f32 = 6.0 => Spec::log("Inputs", "PedalRiseRate", 0.5, 30.0).at_least(0.01).unit("1/s")
            .help("How fast the throttle and the brake go down. A low rate makes braking late.");
        pedal_fall_rate: f32 = 10.0 => Spec::log("Inputs", "PedalFallRate", 0.5, 30.0).at_least(0.01).unit("1/s")
            .help("How fast the throttle and the brake come up.");
        brake_rise_rate: f32 = 0.0 => Spec::log("Inputs", "BrakeRiseRate", 0.5, 30.0).or_zero().unit("1/s")
            .help("How fast the brake goes down, if it has a rate of its own. At 0 it has PedalRiseRate.");
        brake_fall_rate: f32 = 0.0 => Spec::log("Inputs", "BrakeFallRate", 0.5, 30.0).or_zero().unit("1/s")
            .help("How fast the brake comes up, if it has a rate of its own. At 0 it has PedalFallRate.");
        handbrake_rate: f32 = 12.0 => Spec::log("Inputs", "HandbrakeRate", 0.5, 30.0).at_least(0.01).unit("1/s")
            .help("How fast the handbrake goes on and off. The stock follower never pulls it.");

        input_delay_frames: u32 = 1 => Spec::new("Timing", "InputDelayFrames", Kind::Count(Slider { low: 0.0, high: 10.0, log_from: None })).allowed(0.0, 1000.0)
            .help("The frames that a command takes to reach the car, on top of Delay. Chaos always takes one.");
        max_physics_delta_time: f32 = 1.0 / 30.0 => Spec::linear("Timing", "MaxPhysicsDeltaTime", 0.0, 0.1).allowed(0.0, 10.0).unit("s")
            .help("The longest step of physics. If a frame needs longer ones, the car goes into slow motion. At 0 there is no limit.");
        max_substeps: u32 = 1 => Spec::count("Timing", "MaxSubsteps", 16.0).allowed(1.0, 64.0)
            .help("A long frame is cut into up to this many steps, to keep each within MaxPhysicsDeltaTime.");

        front_stiffness: f32 = 200000.0 => Spec::log("Tyres", "FrontCorneringStiffness", 20000.0, 1000000.0).unit("N/rad")
            .help("Sideways force for slip, on the whole axle: 200 times a Chaos wheel's CorneringStiffness. Lower it if the car in the game runs wider than here.");
        rear_stiffness: f32 = 200000.0 => Spec::log("Tyres", "RearCorneringStiffness", 20000.0, 1000000.0).unit("N/rad")
            .help("The same for the rear axle. Lower it if the tail of the car in the game swings out more than here.");
        slip_damping: f32 = 0.0 => Spec::log("Tyres", "SlipDamping", 0.5, 30.0).or_zero().unit("1/s")
            .help("The most that an axle pushes against its sideways speed, as a share of the mass. Godot's tyres work so, and are softer at low speed. At 0 there is no such limit.");
        front_friction: f32 = 3.0 => Spec::linear("Tyres", "FrontFrictionMultiplier", 0.5, 5.0).allowed(0.0, 100.0)
            .help("The front axle's grip in g, on a surface of friction 1. When it runs out the car goes straight on.");
        rear_friction: f32 = 4.0 => Spec::linear("Tyres", "RearFrictionMultiplier", 0.5, 5.0).allowed(0.0, 100.0)
            .help("The rear axle's grip in g, on a surface of friction 1. When it runs out the car spins.");
        wheel_load_ratio: f32 = 0.0 => Spec::linear("Tyres", "WheelLoadRatio", 0.0, 1.0).allowed(0.0, 1.0)
            .help("How far grip follows the load that driving moves to the rear and braking to the front. Raise it if the car in the game runs wide under throttle.");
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
            .help("The driven wheels. With all four, FrontRearSplit shares the torque.");
        front_rear_split: f32 = 0.5 => Spec::linear("Engine", "FrontRearSplit", 0.0, 1.0).allowed(0.0, 1.0)
            .help("The rear axle's share of the torque, when all four wheels are driven.");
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
        efficiency: f32 = 0.9 => Spec::linear(GEARED, "TransmissionEfficiency", 0.5, 1.0).allowed(0.0, 1.0)
            .help("The share of the torque that reaches the wheels.");
        engine_brake_effect: f32 = 0.2 => Spec::linear(GEARED, "EngineBrakeEffect", 0.0, 1.0).unit("Nm/RPM")
            .help("Braking on each driven wheel with the throttle closed. Raise it if the car in the game slows more when it coasts.");
        max_drive_force: f32 = 4500.0 => Spec::log(CONSTANT_POWER, "MaxDriveForce", 500.0, 50000.0).unit("N")
            .help("The pull at low speed. Lower it if the car in the game moves off more slowly than here.");
        max_power: f32 = 150.0 => Spec::log(CONSTANT_POWER, "MaxPower", 10.0, 1000.0).unit("kW")
            .help("Limits the pull at high speed.");

        gear_change_time: f32 = 0.2 => Spec::linear(GEARBOX, "GearChangeTime", 0.0, 1.5).allowed(0.0, 10.0).unit("s")
            .help("How long each change leaves the car with no drive. A constant-power engine has a gearbox only if this is above 0.");
        gears: Vec<f32> = vec![4.25, 2.52, 1.66, 1.22, 1.0] => Spec::new(GEARBOX, "Gears", Kind::List).allowed(0.01, 100.0)
            .help("The forward ratios, from first gear up.");
        final_ratio: f32 = 2.81 => Spec::linear(GEARBOX, "FinalRatio", 1.0, 8.0).allowed(0.01, 100.0)
            .help("Multiplies every gear: more pull, earlier changes and a lower top speed.");
        change_up_rpm: f32 = 6000.0 => Spec::linear(GEARBOX, "ChangeUpRPM", 2000.0, 12000.0).unit("RPM")
            .help("Above this engine speed the gearbox changes up.");
        change_down_rpm: f32 = 2000.0 => Spec::linear(GEARBOX, "ChangeDownRPM", 500.0, 6000.0).unit("RPM")
            .help("Below this engine speed the gearbox changes down.");
        brake_selects_reverse: bool = true => Spec::new(GEARBOX, "BrakeSelectsReverse", Kind::Switch)
            .help("With ReverseAsBrake, each touch of the brake selects reverse and the next throttle selects first, at any speed, as in Unreal 5.");
        reverse_ratio: f32 = 4.04 => Spec::linear(GEARBOX, "ReverseRatio", 1.0, 8.0).allowed(0.01, 100.0)
            .help("It sets the engine braking while the car coasts with reverse selected.");

        unexplained_offset: f32 = 0.0 => Spec::linear("Fit", "UnexplainedOffset", 0.0, 1.0).allowed(0.0, 100.0).unit("m")
            .help("How far sideways a fit still missed the game's car. Auto-tune's fastest lap leaves this much room, up to half of its bound.");
    }
}

const GEARED: &str = "Geared engine";
const CONSTANT_POWER: &str = "Constant-power engine";
const GEARBOX: &str = "Gearbox";

impl VehicleParams {
    /// The input curve that changes nothing.
    pub const STRAIGHT_CURVE: [[f32; 2]; 2] = [[0.0, 0.0], [1.0, 1.0]];

    /// Whether it changes gear.
    pub fn has_gearbox(&self) -> bool {
        self.engine == Engine::Geared || self.gear_change_time > 0.0
    }

    /// Whether a parameter has any effect on this car.
    pub fn uses(&self, spec: &Spec) -> bool {
        let row = Self::ROW;
        let is_among = |rows: &[&Row<Self>]| rows.iter().any(|row| row.is(spec));
        let of_any_mover = [
            &row.mover,
            &row.chassis_width,
            &row.front_axle_distance,
            &row.rear_axle_distance,
            &row.input_delay_frames,
            &row.unexplained_offset,
        ];
        if is_among(&of_any_mover) {
            true
        } else if is_among(&[&row.velocity_rate, &row.turn_rate]) {
            self.mover == Mover::Pawn
        } else if row.rail_drive_rate.is(spec) {
            self.mover == Mover::Rail
        } else if row.max_steer_angle.is(spec) {
            self.mover != Mover::Rail
        } else {
            self.mover == Mover::Wheels && self.uses_on_wheels(spec)
        }
    }

    fn uses_on_wheels(&self, spec: &Spec) -> bool {
        let row = Self::ROW;
        let is_geared = self.engine == Engine::Geared;
        if row.front_rear_split.is(spec) {
            self.drive == Drive::All
        } else if row.max_substeps.is(spec) {
            self.max_physics_delta_time > 0.0
        } else if row.brake_selects_reverse.is(spec) {
            self.has_gearbox() && self.reverse_as_brake
        } else if row.reverse_ratio.is(spec) {
            is_geared && self.reverse_as_brake && self.brake_selects_reverse
        } else {
            match spec.group {
                GEARED => is_geared,
                CONSTANT_POWER => !is_geared,
                GEARBOX => self.has_gearbox() || row.gear_change_time.is(spec),
                _ => true,
            }
        }
    }

    /// Whether two cars can be lanes of one batch. Lanes share their switches and their
    /// [`CarTables`](super::CarTables), and differ in the rest.
    pub fn shares_lanes_with(&self, other: &Self) -> bool {
        self.has_switches_of(other)
            && self.has_speed_table_of(other)
            && self.has_input_curves_of(other)
    }

    fn has_switches_of(&self, other: &Self) -> bool {
        self.mover == other.mover
            && self.squared_steering == other.squared_steering
            && self.squared_throttle == other.squared_throttle
            && self.reverse_as_brake == other.reverse_as_brake
            && self.brake_selects_reverse == other.brake_selects_reverse
            && self.has_gearbox() == other.has_gearbox()
            && self.max_physics_delta_time == other.max_physics_delta_time
            && self.knows_its_height() == other.knows_its_height()
            && self.max_substeps == other.max_substeps
    }

    fn has_input_curves_of(&self, other: &Self) -> bool {
        self.steering_input_curve == other.steering_input_curve
            && self.throttle_input_curve == other.throttle_input_curve
            && self.brake_input_curve == other.brake_input_curve
    }

    fn has_speed_table_of(&self, other: &Self) -> bool {
        self.drive == other.drive
            && self.engine == other.engine
            && self.max_torque == other.max_torque
            && self.idle_rpm == other.idle_rpm
            && self.max_rpm == other.max_rpm
            && self.final_ratio == other.final_ratio
            && self.efficiency == other.efficiency
            && self.engine_brake_effect == other.engine_brake_effect
            && self.max_drive_force == other.max_drive_force
            && self.max_power == other.max_power
            && self.front_wheel_radius == other.front_wheel_radius
            && self.rear_wheel_radius == other.rear_wheel_radius
            && self.front_rear_split == other.front_rear_split
            && self.change_up_rpm == other.change_up_rpm
            && self.change_down_rpm == other.change_down_rpm
            && self.reverse_ratio == other.reverse_ratio
            && self.gears == other.gears
            && self.torque_curve == other.torque_curve
            && self.steering_curve == other.steering_curve
    }
}
