//! The parameters, signals and roles that a file declares.

use splinetune::script::{BuiltInDriver, FromCar, Parameter, Purpose, Role, Scalar};

use super::harness::*;
use crate::support::assert_near;

fn parameters(members: &str) -> Vec<Parameter> {
    compiled(&format!("{members}\nvoid Tick(float) {{}}")).interface().parameters.clone()
}

#[test]
fn a_property_gives_its_help_group_unit_and_limits() {
    let script = compiled(&data("example.inl"));
    let interface = script.interface();
    let [look_ahead, kp, _, top_speed] = &interface.parameters[..] else {
        panic!("there are four")
    };
    assert_eq!(look_ahead.property.category.as_deref(), Some("Steering"));
    assert_eq!([look_ahead.slider.low, look_ahead.slider.high], [100.0, 3000.0]);
    assert_eq!(script.source().slice(look_ahead.initializer.unwrap()), "600.f");
    assert_eq!(kp.property.help, "");
    assert_eq!(top_speed.property.unit.symbol, "km/h");
    assert_eq!(top_speed.allowed, [0.1, f64::INFINITY]);
    let signals: Vec<_> = interface.signals.iter().map(|signal| &signal.name[..]).collect();
    assert_eq!(signals, ["Aim.X", "Aim.Y", "Aim.Z", "Wanted"]);
}

#[test]
fn a_slider_is_made_from_what_is_given() {
    for (meta, declaration, expected) in [
        ("", "float P = 8", [2.0, 32.0]),
        ("", "float P = -8", [-32.0, -2.0]),
        ("", "float P", [0.0, 1.0]),
        ("", "int32 P = 3", [1.0, 12.0]),
        ("ClampMin = -1, ClampMax = \"1.0\"", "float P = 0.5f", [-1.0, 1.0]),
        ("ClampMax = 10", "float P = 8", [2.0, 10.0]),
        ("UIMin = 50", "float P = 8", [50.0, 100.0]),
    ] {
        let slider =
            parameters(&format!("UPROPERTY(EditAnywhere, meta = ({meta})) {declaration};"))[0]
                .slider;
        assert_eq!([slider.low, slider.high], expected, "{meta} {declaration}");
    }
}

#[test]
fn help_is_the_comment_that_goes_with_the_property() {
    let members =
        "// About the file.\n\n// Two\n// lines.\nUPROPERTY(EditAnywhere) float A; // Not B's.
        UPROPERTY(EditAnywhere) bool B = true;\n UPROPERTY(EditAnywhere) int32 C; // After.
        /**\n * Starred.\n */ UPROPERTY(EditAnywhere) FVector2D D = {1, 2};";
    let found = parameters(members);
    let helps: Vec<_> = found.iter().map(|it| &it.property.help[..]).collect();
    assert_eq!(helps, ["Two lines.", "", "After.", "Starred.", "Starred."]);
    assert_eq!((found[1].property.ty, found[1].default), (Scalar::Bool, 1.0));
    assert_eq!((&found[4].property.name[..], found[4].default), ("D.Y", 2.0));
}

#[test]
fn roles_come_out_in_metres_and_seconds() {
    let text = r#"UPROPERTY(EditAnywhere, meta = (Role = LaneOffset)) float Lane = 150;
        UPROPERTY(VisibleAnywhere, meta = (Role = "TargetSpeed", Units = "km/h")) float Target;
        void Tick(float Dt) { Target = 36; }"#;
    let roles = after_frames(text, Purpose::Batch, 1).roles();
    assert_near(roles.lane_offset_m.unwrap(), 1.5, 1e-12);
    assert_near(roles.target_speed_mps.unwrap(), 10.0, 1e-12);
    assert_eq!(roles.speed_limit_mps, None);
}

#[test]
fn every_built_in_driver_explains_its_parameters_and_has_an_aim() {
    for driver in BuiltInDriver::ALL {
        let script = compiled(driver.text);
        assert!(script.interface().role(Role::Aim).is_some(), "{}", driver.name);
        for Parameter { property, slider, default, .. } in &script.interface().parameters {
            assert!(!property.help.is_empty() && property.category.is_some(), "{}", property.name);
            assert!((slider.low..=slider.high).contains(&(*default as f32)), "{}", property.name);
        }
    }
    let stanley = compiled(BuiltInDriver::STANLEY.text);
    let followed = stanley.interface().parameters.iter().filter_map(|it| it.from_car);
    assert!(followed.eq(FromCar::ALL));
}
