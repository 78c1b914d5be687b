//! Bad input is refused with its file, place and cause, and nothing is lost.

use proptest::prelude::*;
use splinetune::jobs::{self, Contents};

use crate::roads::text;
use crate::support::{Folder, project, seeded};

#[test]
fn a_bad_road_is_named_with_its_place_and_cause() {
    let folder = Folder::new();
    let good = text("", r#"{"from": "A", "to": "B"}"#);
    for (contents, expected) in [
        (String::new(), "it is empty"),
        ("\0\u{1}PNG".into(), "it is not a text file"),
        ("Dear reader,\nthis is a letter.".into(), "it is not a table of numbers"),
        ("MaxSpeed = 900".into(), "it is not a road or a session: it holds parameters"),
        (r#"{"type": "Letter"}"#.into(), "it is not a splinetune road"),
        (good[..90].into(), "line 2, column 31: it is cut off"),
        (good.replace("[0, 0]", "[NaN, 0]"), "line 2, column 45: expected value"),
        (good.replace("[0, 0]", "[1e300, 0]"), "control point `A`: it reaches over"),
        (
            good.replace(r#""to": "B""#, r#""to": "Z""#),
            "segments[0], from `A` to `Z`: there is no control point `Z`",
        ),
        (
            good.replace(r#""id": "C""#, r#""id": "A""#),
            "control point `A`: two control points have this id",
        ),
        (good.replace("half_width\": 3", "half_width\": -3"), "control point `B`: a width must be"),
        (good.replace("half_width", "halfwidth"), "line 2, column 100: unknown field `halfwidth`"),
        (good.replace(r#""version": 1"#, r#""version": 2, "lanes": 4"#), "it is of version 2"),
        (text("", ""), "it holds no road"),
    ] {
        folder.write("road.json", contents);
        folder.refuses("run road.json", &format!("road.json: {expected}"));
    }
    folder.refuses("info gone.csv", "gone.csv: there is no such file");
}

#[test]
fn a_bad_session_is_named_with_its_place_and_cause() {
    let folder = Folder::new();
    folder.copy("town.json", project("samples/town.json"));
    let good = std::fs::read_to_string(project("samples/town.toml")).unwrap();
    for (contents, expected) in [
        (good.replace("version = 1", "version = 99\nnovelty = 1"), "it is of version 99"),
        (
            good.replace("town.json", "gone.json"),
            "its road cannot be opened: gone.json: there is no such file",
        ),
        (good.replace("MaxSpeed", "MaxSped"), "line 13: there is no parameter `MaxSped`"),
        (good.replace("yaw_deg = 0", "yaw_deg = nan"), "[route.start]: it is not a place"),
        (
            good.replace("[route.start]", "[route]\nroad = \"Nowhere\"\n[route.start]"),
            "[route]: the road's file no longer has",
        ),
    ] {
        folder.write("session.toml", contents);
        folder.refuses("run session.toml", &format!("session.toml: {expected}"));
    }
}

#[test]
fn an_impossible_option_is_refused() {
    let folder = Folder::new();
    folder.write("poses.csv", "t,dt,x,y,z,yaw\n0,0.1,0,0,0,0\n");
    for (arguments, expected) in [
        ("run --set LookAhedBase=1", "the nearest is `LookAheadBase`"),
        ("run --set HeadingWeight=1.5", "HeadingWeight must be from 0 to 1"),
        ("run --set MaxSpeed=NaN", "MaxSpeed needs a number"),
        ("run --fps 0", "FrameRate must be from"),
        ("run --delay -1", "Delay must be from"),
        ("run --start 1,2,3", "it needs four numbers"),
        ("run --vehicle bus", "neither a file nor one of sports, offroad, sedan"),
        ("run --set YawInertia=0.001", "the physics ran away"),
        ("shot -o a.png --size 100000x100000", "from 100 to 8192"),
        (
            "replay --poses poses.csv",
            "poses.csv: it is not a file of poses: it has no column `speed`",
        ),
        (
            "export --format toml -o nowhere/a.toml",
            "nowhere/a.toml: there is no such file or folder",
        ),
    ] {
        folder.refuses(arguments, expected);
        let json: serde_json::Value =
            serde_json::from_str(&folder.call(&format!("{arguments} --json")).stdout).unwrap();
        assert!(json["error"].as_str().unwrap().contains(expected));
    }
}

#[test]
fn no_output_replaces_an_input() {
    let folder = Folder::new();
    for name in ["town.json", "town.toml"] {
        folder.copy(name, project("samples").join(name));
    }
    folder.write("tuning.toml", "MaxSpeed = 900");
    let before = ["town.json", "town.toml", "tuning.toml"].map(|name| folder.read(name));
    for arguments in [
        "run town.toml --trace ./town.json",
        "shot town.toml -o town.toml",
        "export --params tuning.toml --format toml -o tuning.toml",
    ] {
        folder.refuses(arguments, "it is an input");
    }
    assert_eq!(["town.json", "town.toml", "tuning.toml"].map(|name| folder.read(name)), before);
}

proptest! {
    #![proptest_config(seeded(900))]

    #[test]
    fn a_damaged_file_is_refused_or_driven_and_never_panics(
        name in prop::sample::select(&["samples/town.json", "tests/data/version-1/inside.toml", "tests/data/version-1/road.csv", "tests/data/maps/village.osm", "tests/data/maps/crossing.xodr", "tests/data/maps/walk.gpx", "tests/data/maps/lines.geojson"][..]),
        damage in prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, "[-0-9,.;e\" \n]{0,2}"), 1..4),
    ) {
        let mut bytes = std::fs::read(project(name)).unwrap();
        for (place, length, replacement) in damage {
            let start = place.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + length), replacement.into_bytes());
        }
        let folder = Folder::new();
        match jobs::open(&folder.write("damaged", bytes), &Default::default()).map(|opened| opened.contents) {
            Ok(Contents::Road(session) | Contents::Session(session, _)) => {
                let errors = session.scenario.run().ok().and_then(|run| run.summary.errors);
                prop_assert!(errors.is_none_or(|errors| errors.rms_m.is_finite()));
            }
            Ok(_) => {}
            Err(error) => prop_assert!(error.to_string().contains("damaged: ")),
        }
    }
}
