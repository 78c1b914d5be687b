//! The built program, as scripts call it.

use crate::support::{Folder, assert_near, project, rows};

#[test]
fn info_lists_the_separate_roads_and_road_picks_one() {
    let folder = Folder::new();
    folder.copy("town.json", project("samples/town.json"));
    let info = folder.json("info town.json");
    let field = |key: &str| {
        info["roads"].as_array().unwrap().iter().map(|road| road[key].clone()).collect::<Vec<_>>()
    };
    assert_eq!(field("name"), ["Streets", "Park lane"]);
    let lengths: Vec<_> = field("length_m").iter().map(|length| length.as_f64().unwrap()).collect();
    assert_near(info["length_m"].as_f64().unwrap(), lengths.iter().sum(), 1e-5);
    let lane = folder.json("run town.json --road 2");
    assert_near(lane["path"]["length_m"].as_f64().unwrap(), lengths[1], 0.1);
    folder.refuses("run town.json --road Park", "the nearest is `Park lane`");
}

#[test]
fn a_trace_has_a_row_for_each_frame_and_replays_to_the_same_commands() {
    let folder = Folder::new();
    let run = folder.json("run --sample town --fps 30 --trace run.csv");
    folder.json("replay --sample town --poses run.csv --trace replay.csv");
    let (driven, replayed) = (rows(&folder.path("run.csv")), rows(&folder.path("replay.csv")));
    assert_eq!(run["frames"], driven.len());
    assert_near(
        driven.iter().map(|row| row["error"]).fold(0.0, f64::max),
        run["max_error_m"].as_f64().unwrap(),
        1e-6,
    );
    for (driven, replayed) in driven.iter().zip(&replayed) {
        for column in ["index", "steer", "throttle", "brake"] {
            assert_near(driven[column], replayed[column], 1e-9);
        }
    }
}

#[test]
fn a_car_that_leaves_the_road_or_finds_none_is_a_result() {
    let folder = Folder::new();
    let off = folder.json("run --surface-friction 0.1");
    assert_eq!(off["outcome"], "left_road");
    assert!(
        off["findings"]
            .as_array()
            .unwrap()
            .iter()
            .any(|finding| finding["kind"] == "left_road" && finding["severity"] == "error")
    );
    let lost = folder.json("run --start -5000,0,0,0");
    assert_eq!((&lost["outcome"], &lost["frames"]), (&"no_path".into(), &0.into()));
    assert!(lost["max_error_m"].is_null() && lost["path"].is_null());
}

#[test]
fn every_export_drives_the_same_run_when_imported() {
    let folder = Folder::new();
    let changes = "--set LookAheadBase=612.34567 --set CoastDeadzone=0.1";
    let expected = folder.json(&format!("run {changes}"));
    for form in ["toml", "json", "cpp", "ini", "datatable", "python"] {
        let exported = folder.json(&format!("export {changes} --format {form} -o tuning"));
        assert!(exported["warnings"][0].as_str().unwrap().contains("CoastDeadzone"));
        assert_eq!(
            folder.call(&format!("export {changes} --format {form}")).stdout,
            folder.read("tuning")
        );
        assert_eq!(folder.json("run --params tuning"), expected);
    }
}

#[test]
fn code_is_printed_as_it_is_written() {
    let folder = Folder::new();
    for form in ["header", "rules", "datatable"] {
        let printed = folder.call(&format!("export --format {form}"));
        let written = folder.json(&format!("export --format {form} -o {form}"));
        assert_eq!(printed.stdout, folder.read(form));
        assert!(
            form == "header" || printed.stderr.contains(written["row_struct"].as_str().unwrap())
        );
    }
}

#[test]
fn a_parameter_file_is_over_the_defaults_and_set_is_over_that() {
    let folder = Folder::new();
    let utf16: Vec<u8> = "\u{feff}MinSpeed = 250\r\nmaxspeed = 900\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    folder.write("tuning.toml", utf16);
    let output = folder.call("export --set MaxSpeed=800 --params tuning.toml --format json");
    let values: serde_json::Value = serde_json::from_str(&output.stdout).unwrap();
    assert_eq!(
        [&values["MinSpeed"], &values["MaxSpeed"], &values["LookAheadBase"]],
        [250, 800, 1500]
    );
}

#[test]
fn a_vehicle_file_is_over_the_preset_that_it_names() {
    let folder = Folder::new();
    folder.write("car.toml", "preset = \"sedan\"\nMass = 2100\n");
    assert_eq!(
        folder.json("run --vehicle car.toml"),
        folder.json("run --vehicle sedan --set Mass=2100")
    );
    assert_ne!(folder.json("run --vehicle car.toml"), folder.json("run --vehicle sedan"));
}

#[test]
fn shot_draws_the_chosen_frame_with_no_display() {
    let folder = Folder::new();
    let picture = |options: &str| {
        folder.json(&format!("shot -o a.png --size 1280x720 {options}"));
        image::open(folder.path("a.png")).unwrap().into_rgb8()
    };
    let first = picture("--frame 100");
    assert_eq!(first.dimensions(), (1280, 720));
    assert!(first == picture("--frame 100") && first != picture("--frame 101"));
    assert!(first.get_pixel(640, 2).0[0] < 60 && picture("--light").get_pixel(640, 2).0[0] > 200);
    folder.refuses("shot -o a.png --frame 99999", "there is no frame 99999");
}

/// Stands in for the editor: one actor, whose follower lacks DecelRate, and which prints what is set.
const EDITOR: &str = r#"
import contextlib
ActorComponent = EditorActorSubsystem = None
log_warning = print
ScopedEditorTransaction = lambda title: print(ascii(title)) or contextlib.nullcontext()
class Everything:
    get_selected_level_actors = lambda self: [self]
    get_components_by_class = lambda self, _: [self, object()]
    get_actor_label = lambda self: "Car"
    get_editor_property = lambda self, name: 1 / (name != "DecelRate")
    set_editor_property = lambda self, name, value: print(name, repr(value))
get_editor_subsystem = lambda _: Everything()
"#;

#[test]
#[ignore = "needs Python and g++"]
fn the_python_and_cpp_exports_run_whatever_the_name() {
    let folder = Folder::new();
    let road =
        crate::roads::text(r#""name": "=\"');\nimport os # 길\\","#, r#"{"from": "A", "to": "B"}"#);
    folder.write("road.json", road);
    folder.write("unreal.py", EDITOR);
    folder.json("export road.json --set MaxSpeed=1234.5 --format python -o apply.py");
    let printed = folder.tool("python3 apply.py");
    assert!(printed.contains(r#"for ="\');\nimport os # \uae38\\'"#), "{printed}");
    assert!(
        printed.contains("MaxSpeed 1234.5\n") && printed.contains("Car has no property DecelRate")
    );

    folder.json("export road.json --set MaxSpeed=1234.567 --format cpp -o tuning.h");
    folder.write(
        "main.cpp",
        "struct T {\n#include \"tuning.h\"\n};\nstatic_assert(T().MaxSpeed == 1234.567f, \"\");",
    );
    folder.tool("g++ -Wall -Werror -fsyntax-only main.cpp");
}
