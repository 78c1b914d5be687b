//! A Chaos vehicle's values, as our car's.

use super::layers::{Layers, Lineage, Root};
use super::object::{Document, Link, Prop};
use super::project::Project;
use super::simulation::{take_car_value, text};
use crate::formats::FileError;
use crate::formats::game::Found;
use crate::math::M_PER_CM;

const ENGINE_DEFAULT: &str = "the engine's default";

/// Our name, Chaos's, the factor between them, and the engine's default in Chaos's unit.
type Number = (&'static str, &'static str, f64, Option<f64>);

const MOVEMENT: &[Number] = &[
    ("Mass", "Mass", 1.0, Some(1500.0)),
    ("ChassisWidth", "ChassisWidth", M_PER_CM, Some(180.0)),
    ("ChassisHeight", "ChassisHeight", M_PER_CM, Some(140.0)),
    ("DragCoefficient", "DragCoefficient", 1.0, Some(0.3)),
    ("MaxTorque", "EngineSetup.MaxTorque", 1.0, Some(300.0)),
    ("IdleRPM", "EngineSetup.EngineIdleRPM", 1.0, Some(1200.0)),
    ("MaxRPM", "EngineSetup.MaxRPM", 1.0, Some(4500.0)),
    ("EngineBrakeEffect", "EngineSetup.EngineBrakeEffect", 1.0, Some(0.05)),
    ("FinalRatio", "TransmissionSetup.FinalRatio", 1.0, Some(3.08)),
    ("TransmissionEfficiency", "TransmissionSetup.TransmissionEfficiency", 1.0, Some(0.9)),
    ("SteeringRiseRate", "SteeringInputRate.RiseRate", 1.0, None),
    ("SteeringFallRate", "SteeringInputRate.FallRate", 1.0, None),
    ("PedalRiseRate", "ThrottleInputRate.RiseRate", 1.0, None),
    ("PedalFallRate", "ThrottleInputRate.FallRate", 1.0, None),
    ("HandbrakeRate", "HandbrakeInputRate.RiseRate", 1.0, None),
];

/// A stiffness of 1000 is 100,000 N/rad on each of an axle's two wheels.
const FRONT_WHEEL: &[Number] = &[
    ("MaxSteerAngle", "MaxSteerAngle", 1.0, Some(50.0)),
    ("FrontWheelRadius", "WheelRadius", M_PER_CM, Some(32.0)),
    ("FrontFrictionMultiplier", "FrictionForceMultiplier", 1.0, Some(2.0)),
    ("FrontCorneringStiffness", "CorneringStiffness", 200.0, Some(1000.0)),
    ("FrontBrakeTorque", "MaxBrakeTorque", 1.0, Some(1500.0)),
];

const REAR_WHEEL: &[Number] = &[
    ("RearWheelRadius", "WheelRadius", M_PER_CM, Some(32.0)),
    ("RearFrictionMultiplier", "FrictionForceMultiplier", 1.0, Some(2.0)),
    ("RearCorneringStiffness", "CorneringStiffness", 200.0, Some(1000.0)),
    ("RearBrakeTorque", "MaxBrakeTorque", 1.0, Some(1500.0)),
    ("HandbrakeTorque", "MaxHandBrakeTorque", 1.0, Some(3000.0)),
];

struct Reader<'a> {
    project: &'a mut Project,
    found: &'a mut Vec<Found>,
}

/// Only under an engine class is a value that no file sets known to be the engine's default.
fn is_all_known(layers: &Layers) -> bool {
    layers.actor_root == Root::Engine && layers.own_root == Root::Engine
}

/// A value and its origin, or the engine's default if that applies.
fn value(layers: &Layers, path: &str, default: Option<Prop>) -> Option<(Prop, String)> {
    let found = layers.find(path).map(|(value, layer)| (value.clone(), layer.origin.clone()));
    found.or(default
        .filter(|_| is_all_known(layers))
        .map(|default| (default, ENGINE_DEFAULT.into())))
}

pub fn read(
    project: &mut Project,
    movement: &Layers,
    found: &mut Vec<Found>,
) -> Result<(), FileError> {
    let mut reader = Reader { project, found };
    reader.missing(&movement.actor_root);
    reader.numbers(movement, MOVEMENT);
    reader.drive_line(movement);
    reader.steering(movement);
    reader.curve(movement, "TorqueCurve", "EngineSetup.TorqueCurve")?;
    reader.curve(movement, "SteeringCurve", "SteeringSetup.SteeringCurve")?;
    reader.wheels(movement)
}

impl Reader<'_> {
    fn take(&mut self, name: &str, text: &str, origin: &str) {
        take_car_value(self.project, self.found, name, text, origin);
    }

    fn missing(&mut self, root: &Root) {
        if let Root::Missing(blueprint) = root {
            self.project.warn(format!(
                "{blueprint} was not found, so the car's values in it come from the preset"
            ));
        }
    }

    fn numbers(&mut self, layers: &Layers, rows: &[Number]) {
        for &(name, path, factor, default) in rows {
            if let Some((value, origin)) = value(layers, path, default.map(Prop::Number)) {
                self.take(
                    name,
                    &text(&value.number().map_or(value, |number| Prop::Number(number * factor))),
                    &origin,
                );
            }
        }
    }

    fn drive_line(&mut self, movement: &Layers) {
        match movement.array("TransmissionSetup.ForwardGearRatios") {
            Some((gears, layer)) => self.take(
                "Gears",
                &gears.iter().map(text).collect::<Vec<_>>().join(" "),
                &layer.origin,
            ),
            None if is_all_known(movement) => {
                self.take("Gears", "2.85 2.02 1.35 1", ENGINE_DEFAULT)
            }
            None => {}
        }
        if let Some((kind, origin)) = value(
            movement,
            "DifferentialSetup.DifferentialType",
            Some(Prop::Text("RearWheelDrive".into())),
        ) {
            self.take(
                "Drive",
                kind.variant().unwrap_or_default().trim_end_matches("WheelDrive"),
                &origin,
            );
        }
        let geared = ["EngineSetup", "TransmissionSetup"]
            .into_iter()
            .find_map(|path| value(movement, path, Some(Prop::Skipped)));
        if let Some((_, origin)) = geared {
            self.take("Engine", "geared", &origin);
        }
        if let Some((on, origin)) = value(movement, "bReverseAsBrake", None) {
            self.take("ReverseAsBrake", &text(&on), &origin);
        }
        for (name, path) in
            [("SquaredSteering", "SteeringInputRate"), ("SquaredThrottle", "ThrottleInputRate")]
        {
            if let Some((function, origin)) =
                value(movement, &format!("{path}.InputCurveFunction"), None)
            {
                self.take(
                    name,
                    &(function.variant() == Some("SquaredFunction")).to_string(),
                    &origin,
                );
            }
        }
    }

    fn steering(&mut self, movement: &Layers) {
        let kind =
            value(movement, "SteeringSetup.SteeringType", Some(Prop::Text("AngleRatio".into())));
        let Some((kind, origin)) = kind else { return };
        let ratio = movement.get("SteeringSetup.AngleRatio").and_then(Prop::number).unwrap_or(0.7);
        let shares = match kind.variant() {
            Some("Ackermann") => [0.83, 0.9],
            Some("SingleAngle") => [1.0; 2],
            _ => [ratio.midpoint(1.0); 2],
        };
        for (name, share) in ["SteerShareAtCentre", "SteerShareAtLock"].into_iter().zip(shares) {
            self.take(name, &text(&Prop::Number(share)), &origin);
        }
    }

    /// A curve is in a file of its own, or inline. Chaos scales it so that its highest point is 1.
    fn curve(&mut self, movement: &Layers, name: &str, path: &str) -> Result<(), FileError> {
        let external = movement
            .find(&format!("{path}.ExternalCurve"))
            .and_then(|(value, layer)| value.link().zip(layer.document.as_ref()));
        let (keys, origin) =
            match (external, movement.array(&format!("{path}.EditorCurveData.Keys"))) {
                (Some((link, document)), _) => match self.project.follow(document, link) {
                    Some(curve) => match curve.props()?.get("FloatCurve.Keys") {
                        Some(Prop::Array(keys)) => (keys.clone(), curve.name().into()),
                        _ => return Ok(()),
                    },
                    None => {
                        self.missing(&Root::Missing(document.name_of(Some(link)).into()));
                        return Ok(());
                    }
                },
                (None, Some((keys, layer))) => (keys, layer.origin.clone()),
                (None, None) => return Ok(()),
            };
        let highest = keys.iter().map(|key| key.number_at("Value")).fold(0.0, f64::max);
        if highest > 0.0 {
            let point = |key: &Prop| {
                format!(
                    "{} {} ",
                    key.number_at("Time") as f32,
                    (key.number_at("Value") / highest).max(0.0) as f32
                )
            };
            self.take(name, &keys.iter().map(point).collect::<String>(), &origin);
        }
        Ok(())
    }

    /// The front is the first wheel that says so, else the first; the rear likewise from the last.
    fn wheels(&mut self, movement: &Layers) -> Result<(), FileError> {
        let Some((setups, layer)) = movement.array("WheelSetups") else { return Ok(()) };
        let document = layer
            .document
            .clone()
            .unwrap_or_else(|| Document::new(Default::default(), Vec::new(), None));
        let mut wheels = Vec::new();
        for class in setups.iter().take(32).filter_map(|setup| setup.get("WheelClass")?.link()) {
            // A link that is local to another layer's document means nothing in this one.
            if matches!(class, Link::External(_)) {
                let lineage = Lineage::of(self.project, &document, Some(class));
                self.missing(&lineage.root);
                wheels.push(Layers::of_class(self.project, &lineage)?);
            }
        }
        let on_axle = |axle: &str| {
            wheels.iter().find(|wheel| wheel.get("AxleType").and_then(Prop::variant) == Some(axle))
        };
        for (wheel, rows) in [
            (on_axle("Front").or(wheels.first()), FRONT_WHEEL),
            (on_axle("Rear").or(wheels.last()), REAR_WHEEL),
        ] {
            wheel.inspect(|wheel| self.numbers(wheel, rows));
        }
        Ok(())
    }
}
