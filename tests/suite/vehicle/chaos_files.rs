//! What is read of a Chaos car's inputs, gearbox, body and physics steps.

use serde_json::{Value, json};
use splinetune::params::Table;
use splinetune::vehicle::{Preset, VehicleParams};

use crate::sessions::open;
use crate::support::{Folder, assert_near, project};

/// A level with a road and a car, whose movement and mesh have these lines.
fn level(movement: &str, mesh: &str) -> String {
    format!(
        r#"Begin Map
Begin Level
Begin Actor Class=/Script/Engine.Actor Name=Road
Begin Object Class=/Script/Engine.SplineComponent Name="Spline"
SplineCurves=(Position=(Points=((),(InVal=1.0,OutVal=(X=10000.0,Y=0.0,Z=0.0)))))
End Object
RootComponent="Spline"
End Actor
Begin Actor Class=/Script/ChaosVehicles.WheeledVehiclePawn Name=Car
Begin Object Class=/Script/ChaosVehicles.ChaosWheeledVehicleMovementComponent Name="VehicleMovementComp"
{movement}
End Object
Begin Object Class=/Script/Engine.SkeletalMeshComponent Name="VehicleMesh"
{mesh}
End Object
End Actor
End Level
End Map
"#
    )
}

fn info(movement: &str, mesh: &str) -> Value {
    let folder = Folder::new();
    folder.write("level.t3d", level(movement, mesh));
    folder.json("info level.t3d")
}

fn value<'a>(info: &'a Value, name: &str) -> &'a Value {
    &info["values"][name]["value"]
}

#[test]
fn the_throttle_is_squared_on_top_of_its_curve() {
    let linear = info("ThrottleInputRate=(InputCurveFunction=LinearFunction)", "");
    assert_eq!(value(&linear, "SquaredThrottle"), true);
    assert_eq!(value(&linear, "ThrottleInputCurve"), &json!([[0, 0], [1, 1]]));

    let squared = info("ThrottleInputRate=(InputCurveFunction=SquaredFunction)", "");
    assert_eq!(value(&squared, "SquaredThrottle"), true);
    assert_eq!(value(&squared, "ThrottleInputCurve")[10], json!([0.5, 0.25]));
}

#[test]
fn a_custom_curve_is_a_table_and_an_empty_one_changes_nothing() {
    let custom = info(
        "ThrottleInputRate=(InputCurveFunction=CustomCurve)
        SteeringInputRate=(InputCurveFunction=CustomCurve,UserCurve=(EditorCurveData=(Keys=((),(Time=0.5,Value=0.1),(Time=1.0,Value=0.8)))))",
        "",
    );
    assert_eq!(value(&custom, "SquaredSteering"), false);
    assert_eq!(value(&custom, "SteeringInputCurve"), &json!([[0, 0], [0.5, 0.1], [1, 0.8]]));
    assert_eq!(value(&custom, "ThrottleInputCurve"), &json!([[0, 0], [1, 1]]));
}

#[test]
fn the_brake_the_gearbox_the_split_and_the_damping_are_read() {
    let info = info(
        "ThrottleInputRate=(RiseRate=2.0,FallRate=3.0)
        BrakeInputRate=(RiseRate=25.0)
        TransmissionSetup=(GearChangeTime=0.7,ReverseGearRatios=(3.5))
        DifferentialSetup=(DifferentialType=AllWheelDrive,FrontRearSplit=0.9)",
        "BodyInstance=(LinearDamping=0.2)",
    );
    for (name, number) in [
        ("BrakeRiseRate", 25.0),
        ("BrakeFallRate", 10.0),
        ("GearChangeTime", 0.7),
        ("ChangeUpRPM", 4500.0),
        ("ReverseRatio", 3.5),
        ("FrontRearSplit", 0.9),
        ("LinearDamping", 0.2),
    ] {
        assert_near(value(&info, name).as_f64().unwrap(), number, 1e-6);
    }
    assert!(!info["warnings"].to_string().contains("not simulated"));
}

#[test]
fn the_centre_of_mass_is_read_only_if_its_override_is_on() {
    for (is_on, height_m) in [("True", json!(0.75)), ("False", Value::Null)] {
        let movement =
            format!("bEnableCenterOfMassOverride={is_on}\nCenterOfMassOverride=(X=0,Y=0,Z=75.0)");
        assert_eq!(value(&info(&movement, ""), "CentreOfMassHeight"), &height_m);
    }
}

#[test]
fn a_changed_property_that_is_not_simulated_is_named() {
    let info = info(
        "DownforceCoefficient=2.0
        bMechanicalSimEnabled=True
        TransmissionSetup=(bUseAutomaticGears=False,FinalRatio=3.0)
        EngineSetup=(EngineRevUpMOI=9.0)",
        "BodyInstance=(AngularDamping=3.0)",
    );
    let names = "not simulated: BodyInstance.AngularDamping, DownforceCoefficient, \
        EngineSetup.EngineRevUpMOI, TransmissionSetup.bUseAutomaticGears\"";
    assert!(info["warnings"].to_string().contains(names), "{}", info["warnings"]);
}

#[test]
fn the_projects_limits_on_a_step_of_physics_are_read() {
    for (lines, longest_s, substeps) in [
        ("MaxPhysicsDeltaTime=0.05\nMaxSubsteps=4", 0.05, Value::Null),
        ("MaxPhysicsDeltaTime=0.05\nbSubstepping=True", 0.016667, json!(6)),
        ("bSubstepping=True\nMaxSubstepDeltaTime=0.01\nMaxSubsteps=4", 0.01, json!(4)),
    ] {
        let folder = Folder::new();
        folder.write("Game/Game.uproject", "{}");
        folder.write("Game/Content/level.t3d", level("", ""));
        let settings = format!("[/Script/Engine.PhysicsSettings]\n{lines}\n");
        folder.write("Game/Config/DefaultEngine.ini", settings);
        let info = folder.json("info Game/Content/level.t3d");
        assert_near(value(&info, "MaxPhysicsDeltaTime").as_f64().unwrap(), longest_s, 1e-7);
        assert_eq!(value(&info, "MaxSubsteps"), &substeps);
    }
}

#[test]
fn a_stored_car_keeps_its_values_and_takes_its_presets_for_those_it_lacks() {
    for name in ["whole.toml", "inside.toml", "beside.toml"] {
        let path = project("tests/data/version-1").join(name);
        let stored: toml::Table = std::fs::read_to_string(&path).unwrap().parse().unwrap();
        let stored = stored["vehicle"].as_table().unwrap();
        let preset = Preset::named(stored["preset"].as_str().unwrap()).unwrap().params();
        let (session, _) = open(&path);
        for row in VehicleParams::ROWS {
            let expected = match stored.get(row.spec.name) {
                Some(toml::Value::String(text)) => row.spec.parse(text).unwrap(),
                Some(value) => row.spec.parse(&value.to_string()).unwrap(),
                None => (row.get)(&preset),
            };
            assert_eq!((row.get)(&session.scenario.setup.vehicle), expected, "{}", row.spec.name);
        }
    }
}
