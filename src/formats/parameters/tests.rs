//! Every form, written and read back.

use proptest::prelude::*;

use super::*;
use crate::driver::Tuning;
use crate::driver::follower::FollowerParams;
use crate::formats::game::GameValues;
use crate::sim::Setup;

fn read(text: &str) -> Result<Imported, crate::formats::ReadError> {
    super::read(&Tuning::default(), text)
}

fn imported(text: &str) -> FollowerParams {
    let mut setup = Setup::default();
    setup.apply(read(text).unwrap().values);
    setup.tuning.as_follower().unwrap().clone()
}

fn exported(form: Form, params: &FollowerParams, name: &str, own_copy: Option<&str>) -> Exported {
    let tuning = &Tuning::Follower(params.clone());
    Export {
        tuning,
        name,
        game: &GameValues::default(),
        own_copy,
        other_rows: Vec::new(),
        rules: &[],
    }
    .write(form)
    .unwrap()
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn every_form_gives_back_the_same_bits_whatever_the_name(
        bits in 0..1e7_f32.to_bits(),
        share in 0.0..1.0_f32,
        brake_at_end: bool,
        name in r#"(["'\\\n\r=#;,{/* 길]|MaxSpeed = 1;|import unreal|UCLASS|\[/Script/){0,8}"#,
    ) {
        for &form in Form::ALL.iter().filter(|&&form| form != Form::Rules) {
            let brake_at_end = brake_at_end || form == Form::Paste;
            let params = FollowerParams { look_ahead_base: f32::from_bits(bits), heading_weight: share, brake_at_end, ..Default::default() };
            let text = exported(form, &params, &name, None).text;
            prop_assert!(looks_like(&Tuning::default(), &text), "{text}");
            prop_assert_eq!(&imported(&text), &params);
        }
    }
}

#[test]
fn numbers_are_written_as_a_person_would() {
    for (form, expected) in [
        (Form::Toml, "\nLookAheadSpeedFactor = 0.3  # s\n"),
        (Form::Json, "\"LookAheadSpeedFactor\": 0.3,"),
        (Form::Cpp, "\nfloat MaxSpeed = 3000.f;  // cm/s\n"),
        (Form::Ini, "\nMaxSpeed=3000\n"),
        (Form::Paste, r#"{"Tagged":[["MaxSpeed","3000.0"],"#),
        (Form::DataTable, "\n\"'=A1 B\",\"3000\","),
    ] {
        let text = exported(form, &FollowerParams::default(), "=A1\nB", None).text;
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn a_paste_has_the_stock_keys_alone_and_names_what_it_cannot_carry() {
    let paste = exported(
        Form::Paste,
        &FollowerParams { coast_deadzone: 0.2, ..Default::default() },
        "",
        None,
    );
    assert_eq!(read(&paste.text).unwrap().values.len(), 15);
    assert!(paste.warnings.iter().any(|warning| warning.contains("CoastDeadzone = 0.2")));
}

#[test]
fn the_users_own_copy_comes_back_with_only_our_values_changed() {
    let own = r#"{"Tagged":[["bDrawDebug","True"],["LookAheadBase","1500.000000"],["CoastDeadzone","0.050000"],["Tint","(R=1,G=0)"]]}"#;
    let params = FollowerParams {
        look_ahead_base: 900.0,
        coast_deadzone: 0.2,
        max_speed: 2000.0,
        ..Default::default()
    };
    let paste = exported(Form::Paste, &params, "", Some(own));
    assert_eq!(paste.text.trim(), own.replace("1500.000000", "900.0").replace("0.050000", "0.2"));
    assert!(paste.warnings.iter().any(|warning| warning.contains("MaxSpeed = 2000")));
    assert_eq!(read(own).unwrap().others, ["bDrawDebug", "Tint"]);
}

#[test]
fn cpp_is_read_as_a_compiler_would() {
    let text = "/*\nfloat MinSpeed = 1.f;\n*/\nUPROPERTY(EditAnywhere, meta=(ClampMin=\"0\"))\nfloat MaxSpeed{900.f}; float DecelRate = 4;\nAccelRate = 2.5f;";
    assert_eq!(
        imported(text),
        FollowerParams { max_speed: 900.0, decel_rate: 4.0, accel_rate: 2.5, ..Default::default() }
    );
}

#[test]
fn the_followers_section_is_picked_out_of_an_ini() {
    let ini = "[/Script/G.SplineFollowerComponent]\nMaxSpeed=1500\n[/Script/G.Drone]\nMaxSpeed=9000\nMinSpeed=1";
    assert_eq!(imported(ini), FollowerParams { max_speed: 1500.0, ..Default::default() });
}

#[test]
fn a_session_gives_its_tuning() {
    let session = "format = \"splinetune-session\"\n[road]\nsource = \"gone.csv\"\n[follower]\nMaxSpeed = 900";
    assert_eq!(imported(session).max_speed, 900.0);
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (text, expected) in [
        (
            "MaxSpeed = 1\nLookAhead = 2",
            "line 2: there is no parameter `LookAhead`; the nearest is `LookAheadBase`",
        ),
        ("\nMaxSpeed = nan", "line 2: MaxSpeed needs a number"),
        ("{\n\"HeadingWeight\": 1.5}", "line 2: HeadingWeight must be from 0 to 1"),
        ("MaxSpeed = 1\nmaxspeed = 2", "line 2: MaxSpeed is given twice"),
        ("// tuned\nfloat MinSpeed = fast;", "line 2: MinSpeed needs a number"),
        ("float MinSpeed = 1;\nfloat LookAheadBase = 9", "line 2: it is cut off"),
        ("MinSpeed = 1\nMaxSpeed =", "line 2: "),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}
