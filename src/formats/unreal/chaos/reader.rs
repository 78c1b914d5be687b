//! Reading a vehicle's movement component, its mesh and its wheels.

use glam::DVec2;

use super::curves::{self, curve_points, curve_text};
use super::numbers::{
    BRAKE_RATES, CarRow, FRONT_STIFFNESS, FRONT_WHEEL, MESH, MOVEMENT, Number, REAR_STIFFNESS,
    REAR_WHEEL,
};
use super::unsimulated::Unsimulated;
use crate::formats::FileError;
use crate::formats::game::Found;
use crate::formats::unreal::layers::Layers;
use crate::formats::unreal::lineage::{Lineage, Root};
use crate::formats::unreal::object::Document;
use crate::formats::unreal::project::Project;
use crate::formats::unreal::property::{Link, Prop};
use crate::formats::unreal::values;
use crate::math::M_PER_CM;
use crate::sim::Param;
use crate::vehicle::VehicleParams;

/// The origin of a value that no file sets.
const ENGINE_DEFAULT: &str = "the engine's default";
const PROJECT_SETTINGS: &str = "DefaultEngine.ini";
const DEFAULT_REVERSE_RATIO: &str = "2.86";
const DEFAULT_GEARS: &str = "2.85 2.02 1.35 1";
/// The outer wheel's share of the inner wheel's angle, under the steering type `AngleRatio`.
const DEFAULT_ANGLE_RATIO: f64 = 0.7;
/// The most wheels of one car that are looked at.
const MAX_WHEELS: usize = 32;

/// Adds to `found` all that a vehicle's movement component, its mesh and its wheels say of the car.
pub fn read(
    project: &mut Project,
    movement: &Layers,
    mesh: Option<&Layers>,
    found: &mut Vec<Found>,
) -> Result<(), FileError> {
    let mut reader = Reader { project, found, unsimulated: Unsimulated::default() };
    reader.check_root(&movement.actor_root);
    reader.numbers(movement, MOVEMENT);
    reader.drive_line(movement);
    reader.centre_of_mass(movement);
    reader.brake_rates(movement);
    reader.inputs(movement)?;
    reader.steering(movement);
    reader.curve(movement, &VehicleParams::ROW.torque_curve, "EngineSetup.TorqueCurve")?;
    reader.curve(movement, &VehicleParams::ROW.steering_curve, "SteeringSetup.SteeringCurve")?;
    reader.wheels(movement)?;
    if let Some(mesh) = mesh {
        reader.numbers(mesh, MESH);
        reader.unsimulated.add_mesh(mesh);
    }
    reader.physics_steps();
    reader.unsimulated.add_movement(movement);
    if let Some(warning) = reader.unsimulated.warning() {
        reader.project.warn(warning);
    }
    Ok(())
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

/// A curve that a file sets.
struct Curve {
    points: Vec<DVec2>,
    origin: String,
}

struct Reader<'a> {
    project: &'a mut Project,
    found: &'a mut Vec<Found>,
    unsimulated: Unsimulated,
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
        let reverse = movement.array("TransmissionSetup.ReverseGearRatios");
        if let Some((ratios, layer)) = reverse
            && let Some(first) = ratios.first().and_then(Prop::number)
        {
            self.take(
                &VehicleParams::ROW.reverse_ratio,
                &Prop::Number(first.abs()).to_text(),
                &layer.origin,
            );
        } else if is_all_known(movement) {
            self.take(&VehicleParams::ROW.reverse_ratio, DEFAULT_REVERSE_RATIO, ENGINE_DEFAULT);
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

    /// The override counts from the mesh's origin, which a vehicle has on the ground. One that is
    /// no higher than that cannot be told from a mesh with another origin.
    fn centre_of_mass(&mut self, movement: &Layers) {
        if !movement.get("bEnableCenterOfMassOverride").is_some_and(Prop::is_true) {
            return;
        }
        let Some((place, layer)) = movement.find("CenterOfMassOverride") else { return };
        let place_m = place.vector() * M_PER_CM;
        if place_m.z > 0.0 {
            let height = Prop::Number(place_m.z).to_text();
            self.take(&VehicleParams::ROW.centre_of_mass_height, &height, &layer.origin);
        }
        if place_m.z <= 0.0 || place_m.truncate() != DVec2::ZERO {
            self.unsimulated.add("CenterOfMassOverride other than a height above the ground");
        }
    }

    fn brake_rates(&mut self, movement: &Layers) {
        for rate in BRAKE_RATES {
            let Number { ours, path, default, .. } = rate.number;
            if let Some((own, layer)) = movement.find(path) {
                self.take(ours, &own.to_text(), &layer.origin);
            } else if let (Some(_), Some(default)) = (movement.get(rate.throttle_path), default) {
                self.take(ours, &default.to_string(), ENGINE_DEFAULT);
            }
        }
    }

    fn inputs(&mut self, movement: &Layers) -> Result<(), FileError> {
        if let Some((on, origin)) = value(movement, "bReverseAsBrake", None) {
            self.take(&VehicleParams::ROW.reverse_as_brake, &on.to_text(), origin);
        }
        if let Some((function, layer)) = movement.find("SteeringInputRate.InputCurveFunction") {
            // The switch squares exactly, and tells a driver that it has to.
            let is_squared = function.variant() == Some("SquaredFunction");
            self.take(&VehicleParams::ROW.squared_steering, &is_squared.to_string(), &layer.origin);
            if !is_squared {
                self.input_curve(
                    movement,
                    &VehicleParams::ROW.steering_input_curve,
                    "SteeringInputRate",
                )?;
            }
        }
        if let Some((_, layer)) = movement.find("ThrottleInputRate.InputCurveFunction") {
            // Chaos squares the throttle on top of whichever curve it has.
            self.take(&VehicleParams::ROW.squared_throttle, "true", &layer.origin);
        }
        self.input_curve(movement, &VehicleParams::ROW.throttle_input_curve, "ThrottleInputRate")?;
        self.input_curve(movement, &VehicleParams::ROW.brake_input_curve, "BrakeInputRate")
    }

    /// Takes the InputCurveFunction of the input at `path`. An empty custom curve changes nothing.
    fn input_curve(&mut self, movement: &Layers, row: CarRow, path: &str) -> Result<(), FileError> {
        let Some((function, layer)) = movement.find(&format!("{path}.InputCurveFunction")) else {
            return Ok(());
        };
        let points = match function.variant() {
            Some("SquaredFunction") => curves::parabola(),
            Some("CustomCurve") => match self.find_curve(movement, &format!("{path}.UserCurve"))? {
                Some(custom) if !custom.points.is_empty() => custom.points,
                _ => curves::straight(),
            },
            _ => curves::straight(),
        };
        self.take(row, &curve_text(&points), &layer.origin);
        Ok(())
    }

    /// The project's limits on a step of physics, where it has changed them.
    fn physics_steps(&mut self) {
        let settings = self.project.settings();
        let physics = &settings.physics;
        if let Some(longest_s) = physics.longest_step_s() {
            self.take(&VehicleParams::ROW.max_physics_delta_time, longest_s, PROJECT_SETTINGS);
        }
        if let Some(count) = physics.max_substeps() {
            self.take(&VehicleParams::ROW.max_substeps, count, PROJECT_SETTINGS);
        }
        if physics.ticks_async {
            self.unsimulated.add("bTickPhysicsAsync");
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
    fn find_curve(&mut self, layers: &Layers, path: &str) -> Result<Option<Curve>, FileError> {
        let curve = |keys: &[Prop], origin: &str| Curve {
            points: curve_points(keys),
            origin: origin.into(),
        };
        if let Some((Prop::Link(link), layer)) = layers.find(&format!("{path}.ExternalCurve"))
            && let Some(document) = &layer.document
        {
            let Some(asset) = self.project.follow(document, link) else {
                self.warn_of_missing(document.name_of(Some(link)));
                return Ok(None);
            };
            return Ok(match asset.props()?.get("FloatCurve.Keys") {
                Some(Prop::Array(keys)) => Some(curve(keys, asset.name())),
                _ => None,
            });
        }
        let inline = layers.array(&format!("{path}.EditorCurveData.Keys"));
        Ok(inline.map(|(keys, layer)| curve(&keys, &layer.origin)))
    }

    /// Chaos scales these curves so that their highest point is 1.
    fn curve(&mut self, movement: &Layers, row: CarRow, path: &str) -> Result<(), FileError> {
        let Some(mut curve) = self.find_curve(movement, path)? else { return Ok(()) };
        let highest = curve.points.iter().map(|point| point.y).fold(0.0, f64::max);
        if highest > 0.0 {
            for point in &mut curve.points {
                point.y /= highest;
            }
            self.take(row, &curve_text(&curve.points), &curve.origin);
        }
        Ok(())
    }

    /// A wheel that has a LateralSlipGraph goes by that, and not by its CorneringStiffness.
    fn stiffness(&mut self, wheel: &Layers, row: Number) -> Result<(), FileError> {
        if let Some(graph) = self.find_curve(wheel, "LateralSlipGraph")?
            && let Some(stiffness) = curves::slip_graph_stiffness(&graph.points)
        {
            self.take(row.ours, &Prop::Number(stiffness * row.factor).to_text(), &graph.origin);
            self.unsimulated.add("LateralSlipGraph beyond its first slope");
        } else {
            self.numbers(wheel, &[row]);
        }
        Ok(())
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
            self.stiffness(front, FRONT_STIFFNESS)?;
            self.unsimulated.add_front_wheel(front);
        }
        if let Some(rear) = on_axle("Rear").or(wheels.last()) {
            self.numbers(rear, REAR_WHEEL);
            self.stiffness(rear, REAR_STIFFNESS)?;
            self.unsimulated.add_rear_wheel(rear);
        }
        Ok(())
    }
}
