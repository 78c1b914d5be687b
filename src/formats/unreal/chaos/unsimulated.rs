//! The properties that a project has changed on its car, and that our car has no place for.

use std::collections::BTreeSet;

use super::numbers::{BRAKE_RATES, FRONT_WHEEL, MOVEMENT, Number, REAR_WHEEL};
use crate::formats::unreal::follower::BOOKKEEPING;
use crate::formats::unreal::layers::Layers;
use crate::formats::unreal::property::Prop;

/// What is read from a movement component besides its plain numbers.
const READ_FROM_MOVEMENT: &[&str] = &[
    "bReverseAsBrake",
    "bEnableCenterOfMassOverride",
    "CenterOfMassOverride",
    "WheelSetups",
    "EngineSetup.TorqueCurve",
    "TransmissionSetup.ForwardGearRatios",
    "TransmissionSetup.ReverseGearRatios",
    "DifferentialSetup.DifferentialType",
    "SteeringSetup.SteeringType",
    "SteeringSetup.AngleRatio",
    "SteeringSetup.SteeringCurve",
    "SteeringInputRate.InputCurveFunction",
    "SteeringInputRate.UserCurve",
    "ThrottleInputRate.InputCurveFunction",
    "ThrottleInputRate.UserCurve",
    "BrakeInputRate.InputCurveFunction",
    "BrakeInputRate.UserCurve",
];

/// What is read from a wheel besides its plain numbers.
const READ_FROM_WHEEL: &[&str] = &["AxleType", "CorneringStiffness", "LateralSlipGraph"];

/// These make no difference to how a car drives along a road.
const HARMLESS: &[&str] = &[
    "UpdatedComponent",
    "UpdatedPrimitive",
    "NavAgentProps",
    "MovementState",
    "bRequiresControllerForInputs",
    "WheelTraceCollisionResponses",
    "SleepThreshold",
    "SleepSlopeLimit",
    "TransmissionSetup.bUseAutoReverse",
    "CollisionMesh",
    "WheelWidth",
    "SweepShape",
    "SweepType",
    // The differential decides which wheels are driven.
    "bAffectedByEngine",
];

/// A switch that our car has in one position.
struct Assumed {
    path: &'static str,
    is_on: bool,
}

const ASSUMED_OF_MOVEMENT: &[Assumed] = &[
    Assumed { path: "TransmissionSetup.bUseAutomaticGears", is_on: true },
    Assumed { path: "bMechanicalSimEnabled", is_on: true },
    Assumed { path: "bSuspensionEnabled", is_on: true },
    Assumed { path: "bWheelFrictionEnabled", is_on: true },
];

const ASSUMED_OF_FRONT_WHEEL: &[Assumed] = &[
    Assumed { path: "bAffectedBySteering", is_on: true },
    Assumed { path: "bAffectedByBrake", is_on: true },
    Assumed { path: "bAffectedByHandbrake", is_on: false },
];

const ASSUMED_OF_REAR_WHEEL: &[Assumed] = &[
    Assumed { path: "bAffectedBySteering", is_on: false },
    Assumed { path: "bAffectedByBrake", is_on: true },
    Assumed { path: "bAffectedByHandbrake", is_on: true },
];

/// The properties of a mesh that bear on how the car moves. Most of its others are about its look.
const OF_MESH: &[&str] = &[
    "BodyInstance.AngularDamping",
    "BodyInstance.COMNudge",
    "BodyInstance.InertiaTensorScale",
    "BodyInstance.MassScale",
];

/// The names of the properties that were met and are not simulated.
#[derive(Default)]
pub struct Unsimulated(BTreeSet<String>);

impl Unsimulated {
    pub fn add(&mut self, name: &str) {
        self.0.insert(name.into());
    }

    pub fn add_movement(&mut self, movement: &Layers) {
        let mut read = paths(MOVEMENT);
        read.extend(BRAKE_RATES.iter().map(|rate| rate.number.path));
        read.extend(READ_FROM_MOVEMENT);
        self.add_others(movement, &read, ASSUMED_OF_MOVEMENT, "");
    }

    pub fn add_front_wheel(&mut self, wheel: &Layers) {
        self.add_others(wheel, &wheel_paths(), ASSUMED_OF_FRONT_WHEEL, " of the front wheels");
    }

    pub fn add_rear_wheel(&mut self, wheel: &Layers) {
        self.add_others(wheel, &wheel_paths(), ASSUMED_OF_REAR_WHEEL, " of the rear wheels");
    }

    pub fn add_mesh(&mut self, mesh: &Layers) {
        for path in OF_MESH.iter().filter(|path| mesh.get(path).is_some()) {
            self.add(path);
        }
    }

    /// Adds each property that is set and not `read`, unless it is a switch that stands as we assume.
    /// `whose` follows the name of such a switch.
    fn add_others(&mut self, layers: &Layers, read: &[&str], assumed: &[Assumed], whose: &str) {
        for path in changed_paths(layers, read) {
            let is_it = |name: &&str| name.eq_ignore_ascii_case(&path);
            if let Some(switch) = assumed.iter().find(|switch| is_it(&switch.path)) {
                if layers.get(&path).is_some_and(Prop::is_true) != switch.is_on {
                    self.add(&format!("{path}{whose}"));
                }
            } else if !read.iter().chain(HARMLESS).chain(&BOOKKEEPING).any(is_it) {
                self.add(&path);
            }
        }
    }

    pub fn warning(&self) -> Option<String> {
        let names = Vec::from_iter(self.0.iter().map(String::as_str)).join(", ");
        (!names.is_empty())
            .then(|| format!("Your car has properties that are not simulated: {names}"))
    }
}

fn paths(rows: &[Number]) -> Vec<&'static str> {
    rows.iter().map(|row| row.path).collect()
}

/// One class often serves both axles, so what either reads counts for both.
fn wheel_paths() -> Vec<&'static str> {
    [paths(FRONT_WHEEL), paths(REAR_WHEEL), READ_FROM_WHEEL.into()].concat()
}

/// The paths of the properties that are set. A struct of which some is `read` gives its members.
fn changed_paths(layers: &Layers, read: &[&str]) -> BTreeSet<String> {
    let mut changed = BTreeSet::new();
    for entry in layers.stack.iter().flat_map(|layer| &layer.props.entries) {
        let holds = |path: &&str| {
            path.split_once('.').is_some_and(|(holder, _)| entry.name.eq_ignore_ascii_case(holder))
        };
        if let Some(members) = entry.value.members().filter(|_| read.iter().any(holds)) {
            changed.extend(
                members.entries.iter().map(|member| format!("{}.{}", entry.name, member.name)),
            );
        } else {
            changed.insert(entry.name.to_string());
        }
    }
    changed
}
