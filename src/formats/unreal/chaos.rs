//! A Chaos vehicle's values, as our car's.

use glam::DVec2;

use super::layers::Layers;
use super::lineage::{Lineage, Root};
use super::object::Document;
use super::project::Project;
use super::property::{Link, Prop};
use super::values;
use crate::formats::FileError;
use crate::formats::game::Found;
use crate::math::M_PER_CM;
use crate::params::Row;
use crate::sim::Param;
use crate::vehicle::VehicleParams;

/// The origin of a value that no file sets.
const ENGINE_DEFAULT: &str = "the engine's default";
const DEFAULT_GEARS: &str = "2.85 2.02 1.35 1";
/// The outer wheel's share of the inner wheel's angle, under the steering type `AngleRatio`.
const DEFAULT_ANGLE_RATIO: f64 = 0.7;
/// A stiffness of 1000 is 100,000 N/rad on each of an axle's two wheels.
const AXLE_N_PER_RAD: f64 = 200.0;
/// How wide a step in a curve is made, as a share of its time.
const STEP_WIDTH: f64 = 1e-4;
/// The most wheels of one car that are looked at.
const MAX_WHEELS: usize = 32;

/// One of our car's parameters.
type CarRow = &'static Row<VehicleParams>;

/// One of our car's numbers, and where Chaos keeps it.
struct Number {
    ours: CarRow,
    /// The dotted path of Chaos's property.
    path: &'static str,
    /// Ours is Chaos's times this.
    factor: f64,
    /// The engine's default, in Chaos's unit. With `None` the preset's value stays.
    default: Option<f64>,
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

const MOVEMENT: &[Number] = &[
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
    Number::new(&VehicleParams::ROW.steering_rise_rate, "SteeringInputRate.RiseRate"),
    Number::new(&VehicleParams::ROW.steering_fall_rate, "SteeringInputRate.FallRate"),
    Number::new(&VehicleParams::ROW.pedal_rise_rate, "ThrottleInputRate.RiseRate"),
    Number::new(&VehicleParams::ROW.pedal_fall_rate, "ThrottleInputRate.FallRate"),
    Number::new(&VehicleParams::ROW.handbrake_rate, "HandbrakeInputRate.RiseRate"),
];

const FRONT_WHEEL: &[Number] = &[
    Number::new(&VehicleParams::ROW.max_steer_angle, "MaxSteerAngle").or(50.0),
    Number::new(&VehicleParams::ROW.front_wheel_radius, "WheelRadius").or(32.0).times(M_PER_CM),
    Number::new(&VehicleParams::ROW.front_friction, "FrictionForceMultiplier").or(2.0),
    Number::new(&VehicleParams::ROW.front_stiffness, "CorneringStiffness")
        .or(1000.0)
        .times(AXLE_N_PER_RAD),
    Number::new(&VehicleParams::ROW.front_brake_torque, "MaxBrakeTorque").or(1500.0),
];

const REAR_WHEEL: &[Number] = &[
    Number::new(&VehicleParams::ROW.rear_wheel_radius, "WheelRadius").or(32.0).times(M_PER_CM),
    Number::new(&VehicleParams::ROW.rear_friction, "FrictionForceMultiplier").or(2.0),
    Number::new(&VehicleParams::ROW.rear_stiffness, "CorneringStiffness")
        .or(1000.0)
        .times(AXLE_N_PER_RAD),
    Number::new(&VehicleParams::ROW.rear_brake_torque, "MaxBrakeTorque").or(1500.0),
    Number::new(&VehicleParams::ROW.handbrake_torque, "MaxHandBrakeTorque").or(3000.0),
];

/// Adds to `found` all that a vehicle's movement component, and its wheels, say of the car.
pub fn read(
    project: &mut Project,
    movement: &Layers,
    found: &mut Vec<Found>,
) -> Result<(), FileError> {
    let mut reader = Reader { project, found };
    reader.check_root(&movement.actor_root);
    reader.numbers(movement, MOVEMENT);
    reader.drive_line(movement);
    reader.inputs(movement);
    reader.steering(movement);
    reader.curve(movement, &VehicleParams::ROW.torque_curve, "EngineSetup.TorqueCurve")?;
    reader.curve(movement, &VehicleParams::ROW.steering_curve, "SteeringSetup.SteeringCurve")?;
    reader.wheels(movement)
}

/// Only under an engine class is a value that no file sets known to be the engine's default.
fn is_all_known(layers: &Layers) -> bool {
    layers.actor_root == Root::Engine && layers.own_root == Root::Engine
}

/// A value and its origin. `default` is the engine's, and is given only if it is known to apply.
fn value<'a>(layers: &'a Layers, path: &str, default: Option<Prop>) -> Option<(Prop, &'a str)> {
    match layers.find(path) {
        Some((value, layer)) => Some((value.clone(), &layer.origin)),
        None if is_all_known(layers) => Some((default?, ENGINE_DEFAULT)),
        None => None,
    }
}

/// A curve's keys as times and values that rise in time.
///
/// A saved curve may have a key twice. Two keys of one time and different values are a step, which is
/// kept as a very steep slope.
fn curve_points(keys: &[Prop]) -> Vec<DVec2> {
    let point = |key: &Prop| DVec2::new(key.number_at("Time"), key.number_at("Value"));
    let mut keys: Vec<_> = keys.iter().map(point).collect();
    keys.sort_by(|a, b| a.x.total_cmp(&b.x));
    let mut points = Vec::<DVec2>::new();
    for same_time in keys.chunk_by(|a, b| a.x as f32 == b.x as f32) {
        let arriving = same_time[0];
        let leaving = same_time[same_time.len() - 1];
        // Before the first key there is no curve to arrive by.
        let just_before = arriving.x - STEP_WIDTH * arriving.x.abs().max(1.0);
        if arriving.y != leaving.y && points.last().is_some_and(|last| last.x < just_before) {
            points.push(arriving.with_x(just_before));
        }
        points.push(leaving);
    }
    points
}

struct Reader<'a> {
    project: &'a mut Project,
    found: &'a mut Vec<Found>,
}

impl Reader<'_> {
    fn take(&mut self, row: CarRow, text: &str, origin: &str) {
        values::take(self.project, self.found, Param::Vehicle(row), text, origin);
    }

    fn check_root(&mut self, root: &Root) {
        if let Root::Missing(blueprint) = root {
            self.warn_of_missing(blueprint);
        }
    }

    fn warn_of_missing(&mut self, asset: &str) {
        self.project
            .warn(format!("{asset} was not found, so the car's values in it come from the preset"));
    }

    fn numbers(&mut self, layers: &Layers, rows: &[Number]) {
        for row in rows {
            if let Some((mut value, origin)) =
                value(layers, row.path, row.default.map(Prop::Number))
            {
                if let Prop::Number(number) = &mut value {
                    *number *= row.factor;
                }
                self.take(row.ours, &value.to_text(), origin);
            }
        }
    }

    fn drive_line(&mut self, movement: &Layers) {
        if let Some((gears, layer)) = movement.array("TransmissionSetup.ForwardGearRatios") {
            let gears: Vec<_> = gears.iter().map(Prop::to_text).collect();
            self.take(&VehicleParams::ROW.gears, &gears.join(" "), &layer.origin);
        } else if is_all_known(movement) {
            self.take(&VehicleParams::ROW.gears, DEFAULT_GEARS, ENGINE_DEFAULT);
        }

        let rear = Some(Prop::Text("RearWheelDrive".into()));
        if let Some((kind, origin)) = value(movement, "DifferentialSetup.DifferentialType", rear) {
            let axles = kind.variant().unwrap_or_default().trim_end_matches("WheelDrive");
            self.take(&VehicleParams::ROW.drive, axles, origin);
        }

        let geared = ["EngineSetup", "TransmissionSetup"]
            .into_iter()
            .find_map(|path| value(movement, path, Some(Prop::Skipped)));
        if let Some((_, origin)) = geared {
            self.take(&VehicleParams::ROW.engine, "geared", origin);
        }
    }

    fn inputs(&mut self, movement: &Layers) {
        if let Some((on, origin)) = value(movement, "bReverseAsBrake", None) {
            self.take(&VehicleParams::ROW.reverse_as_brake, &on.to_text(), origin);
        }
        for (row, path) in [
            (&VehicleParams::ROW.squared_steering, "SteeringInputRate.InputCurveFunction"),
            (&VehicleParams::ROW.squared_throttle, "ThrottleInputRate.InputCurveFunction"),
        ] {
            if let Some((function, origin)) = value(movement, path, None) {
                let is_squared = function.variant() == Some("SquaredFunction");
                self.take(row, &is_squared.to_string(), origin);
            }
        }
    }

    /// Our one front wheel turns by the mean of Chaos's two, as a share of the inner one's angle.
    fn steering(&mut self, movement: &Layers) {
        let default = Some(Prop::Text("AngleRatio".into()));
        let Some((kind, origin)) = value(movement, "SteeringSetup.SteeringType", default) else {
            return;
        };
        let ratio = movement.get("SteeringSetup.AngleRatio").and_then(Prop::number);
        let mean = ratio.unwrap_or(DEFAULT_ANGLE_RATIO).midpoint(1.0);
        let (at_centre, at_lock) = match kind.variant() {
            Some("Ackermann") => (0.83, 0.9),
            Some("SingleAngle") => (1.0, 1.0),
            _ => (mean, mean),
        };
        self.take(
            &VehicleParams::ROW.steer_share_at_centre,
            &Prop::Number(at_centre).to_text(),
            origin,
        );
        self.take(
            &VehicleParams::ROW.steer_share_at_lock,
            &Prop::Number(at_lock).to_text(),
            origin,
        );
    }

    /// A curve is in a file of its own, or inline.
    fn curve(&mut self, movement: &Layers, row: CarRow, path: &str) -> Result<(), FileError> {
        if let Some((Prop::Link(link), layer)) = movement.find(&format!("{path}.ExternalCurve"))
            && let Some(document) = &layer.document
        {
            let Some(asset) = self.project.follow(document, link) else {
                self.warn_of_missing(document.name_of(Some(link)));
                return Ok(());
            };
            if let Some(Prop::Array(keys)) = asset.props()?.get("FloatCurve.Keys") {
                self.take_curve(row, keys, asset.name());
            }
        } else if let Some((keys, layer)) = movement.array(&format!("{path}.EditorCurveData.Keys"))
        {
            self.take_curve(row, &keys, &layer.origin);
        }
        Ok(())
    }

    /// Chaos scales a curve so that its highest point is 1.
    fn take_curve(&mut self, row: CarRow, keys: &[Prop], origin: &str) {
        let points = curve_points(keys);
        let highest = points.iter().map(|point| point.y).fold(0.0, f64::max);
        if highest > 0.0 {
            let pair = |point: &DVec2| {
                format!("{} {} ", point.x as f32, (point.y / highest).max(0.0) as f32)
            };
            self.take(row, &points.iter().map(pair).collect::<String>(), origin);
        }
    }

    /// The front is the first wheel that says so, else the first; the rear likewise, else the last.
    fn wheels(&mut self, movement: &Layers) -> Result<(), FileError> {
        let Some((setups, _)) = movement.array("WheelSetups") else { return Ok(()) };
        let mut wheels = Vec::new();
        for setup in setups.iter().take(MAX_WHEELS) {
            // The elements come from several documents, so a local link means nothing here.
            if let Some(Prop::Link(class @ Link::External(_))) = setup.get("WheelClass") {
                let lineage = Lineage::of(self.project, &Document::empty(), Some(class));
                self.check_root(&lineage.root);
                wheels.push(Layers::of_class(self.project, &lineage)?);
            }
        }
        let on_axle = |axle: &str| {
            wheels.iter().find(|wheel| wheel.get("AxleType").and_then(Prop::variant) == Some(axle))
        };
        if let Some(front) = on_axle("Front").or(wheels.first()) {
            self.numbers(front, FRONT_WHEEL);
        }
        if let Some(rear) = on_axle("Rear").or(wheels.last()) {
            self.numbers(rear, REAR_WHEEL);
        }
        Ok(())
    }
}
