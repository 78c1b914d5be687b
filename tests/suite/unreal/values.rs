//! The follower's and the car's values, from C++, Blueprints and placed actors.

use serde_json::json;
use splinetune::jobs::{self, Contents};

use super::fixtures::{HEADER, car_blueprint, project};
use crate::support::{AsFollower, Folder};

#[test]
fn values_are_layered_as_unreal_layers_them() {
    let folder = project();
    let info = folder.json("info Racer --level open --vehicle offroad");
    for (name, value, origin) in [
        ("MaxSpeed", json!(2000), "Racer.h, line 11"),
        ("ThrottleGain", json!(0.004), "Racer.cpp, line 2"),
        ("DecelRate", json!(4), "Racer.cpp, line 2"),
        ("MaxYawDelta", json!(30), "Racer.cpp, line 4"),
        ("HeadingWeight", json!(0.4), "Racer.cpp, line 11"),
        ("LookAheadBase", json!(800), "BP_Car"),
        ("AccelRate", json!(3), "My car in the level"),
        ("Mass", json!(1800), "BP_Car"),
        ("MaxTorque", json!(640), "Racer.cpp, line 14"),
        ("MaxRPM", json!(6500), "BP_Car"),
        ("TorqueCurve", json!([[0, 0.5], [5000, 1]]), "BP_Car"),
        ("Gears", json!([3.5, 1.5]), "Racer.cpp, line 17"),
        ("Drive", json!("all"), "Racer.cpp, line 18"),
        ("FrontWheelRadius", json!(0.35), "Racer.cpp, line 25"),
    ] {
        assert_eq!(info["values"][name], json!({ "value": value, "from": origin }), "{name}");
    }
    assert!(
        info["values"]["MinSpeed"].is_null() && info["values"]["FinalRatio"].is_null(),
        "these are left to the defaults and the preset"
    );
    assert_eq!(info["not_simulated"], json!(["LaneOffset", "bHonk"]));

    let export = folder.json("export Racer/Racer.uproject --level Maps/Open --format ini");
    assert!(
        export["text"]
            .as_str()
            .unwrap()
            .contains("[/Script/Racer.SplineFollowerComponent]\nMaxSpeed=2000\n")
    );
    assert!(export["warnings"].to_string().contains("LaneOffset, bHonk"));
    let header = folder.json("export --params Racer/Source/Racer/Public/Racer.h --format json");
    assert!(header["text"].as_str().unwrap().contains("\"LookAheadBase\": 1000,"));
}

#[test]
fn under_an_engine_class_what_no_file_sets_is_the_engines_default() {
    let folder = Folder::new();
    folder.write("BP_Car.uasset", car_blueprint("/Script/ChaosVehicles.WheeledVehiclePawn", 800.0));
    let values = &folder.json("info --params BP_Car.uasset")["values"];
    assert_eq!(values["MaxTorque"], json!({ "value": 300, "from": "the engine's default" }));
    assert_eq!(
        (&values["MaxRPM"]["value"], &values["LookAheadBase"]["value"]),
        (&json!(6500), &json!(800))
    );
    assert!(folder.json("info --vehicle BP_Car.uasset")["values"]["LookAheadBase"].is_null());
}

#[test]
fn a_constant_in_the_users_code_needs_a_code_change() {
    let folder = project();
    let members = "static constexpr float CoastDeadzone = 0.1f; UPROPERTY(EditAnywhere) float SharpCurveSensitivity = 2.f;";
    folder.write(
        "Racer/Source/Racer/Public/Racer.h",
        HEADER.replace("float Smoothed = 0.f;", members),
    );
    let needs_code = |set: &str| {
        let command =
            format!("export Racer/Content/Maps/Open.umap --format ini -o tuning.ini --set {set}");
        folder.json(&command).to_string().contains("needs a code change")
    };
    assert!(needs_code("CoastDeadzone=0.2") && needs_code("CoastDeadzone=0.05"));
    assert!(!needs_code("SharpCurveSensitivity=4"));
}

#[test]
fn a_copied_car_gives_its_values() {
    let text = "Begin Map\nBegin Level\nBegin Actor Class=/Script/Engine.Pawn Name=Car\n\
        Begin Object Class=/Script/Racer.Driver Name=\"Driver\"\nEnd Object\n\
        Begin Object Name=\"Driver\"\nLookAheadBase=650.000000\nEnd Object\nEnd Actor\nEnd Level\nEnd Map\n";
    let Contents::Game(game) = jobs::open_pasted(text, None, &Default::default()).unwrap().contents
    else {
        panic!("it has no road")
    };
    assert_eq!(game.tuning(&Default::default()).follower().look_ahead_base, 650.0);
    assert!(
        jobs::open_pasted(&text[..text.find("650").unwrap()], None, &Default::default())
            .unwrap_err()
            .to_string()
            .contains("cut off")
    );
}
