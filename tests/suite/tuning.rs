//! Auto-tune and sweeps, through the built program and the library.

use serde_json::Value as Json;
use splinetune::analysis::tune::{self, Goal, TuneError, TuneRequest};
use splinetune::session::Sample;
use splinetune::sim::Progress;

use crate::support::{AsFollower, Folder, assert_near, circle, outside, scenario, wavy, with};

const QUICK: &str = "--effort 0.1";

fn number(json: &Json, name: &str) -> f64 {
    json[name].as_f64().unwrap_or_else(|| panic!("no {name} in {json}"))
}

fn has_habit(run: &Json) -> bool {
    let kinds = run["findings"].as_array().unwrap().iter().map(|finding| &finding["kind"]);
    kinds.into_iter().any(|kind| kind == "weaving" || kind == "pedal_chatter")
}

/// The options by which a user would check each of the conditions, in the order that they are reported.
const CONDITIONS: [&str; 11] = [
    "",
    "--fps 30",
    "--fps 120",
    "--surface-friction 0.9",
    "--set Mass=1650",
    "--delay 0.05",
    "--set MaxSteerAngle=48",
    "--set MaxSteerAngle=32",
    "--set FrontBrakeTorque=3600 --set RearBrakeTorque=1200",
    "--fps 30 --delay 0.0333 --set MaxSteerAngle=48",
    "--surface-friction 0.9 --set MaxSteerAngle=36 --set FrontBrakeTorque=3600 \
     --set RearBrakeTorque=1200",
];

#[test]
fn hold_the_line_holds_under_every_condition_and_reports_what_run_does() {
    let folder = Folder::new();
    let before = folder.json("run --no-remedies");
    let tuned = folder.json("tune -o t.toml --effort 0.15");
    assert!(number(&tuned, "worst_error_m") < 0.3 * number(&before, "max_error_m"));
    assert!(number(&tuned, "time_s") <= 1.05 * number(&before, "time_s"));
    for (options, reported) in CONDITIONS.iter().zip(tuned["conditions"].as_array().unwrap()) {
        let run = folder.json(&format!("run --params t.toml --no-remedies {options}"));
        for figure in ["outcome", "time_s", "max_error_m"] {
            assert_eq!(run[figure], reported[figure], "{options}");
        }
        assert!(!has_habit(&run) && number(reported, "max_sideways_g") <= 1.5, "{options}");
    }

    let changed = tuned["changed"].as_object().unwrap();
    let stock = "MaxSpeed MinSpeed ThrottleGain DecelRate AccelRate LookAheadBase LookAheadSpeedFactor MaxYawDelta \
                 HeadingWeight CrosstrackGain LateralFriction CurvatureSampleSpan BrakePreviewDist";
    for (name, value) in changed {
        assert!(stock.split_whitespace().any(|stock| stock == name), "{name}");
        let digits = format!("{:e}", value.as_f64().unwrap());
        assert!(digits.find('e').unwrap() <= 4, "nobody would type {value}");
    }
    assert!(changed.get("MaxSpeed").is_none_or(|speed| speed.as_f64() < Some(3000.0)));
}

#[test]
fn a_seed_gives_one_result_and_locks_ranges_and_the_cap_are_kept() {
    let folder = Folder::new();
    let line = format!(
        "tune --sample hill --nominal --max-error 1.5 --max-sideways 0.6 --lock HeadingWeight,MinSpeed --range LookAheadBase=610:640 {QUICK}"
    );
    let tuned = folder.json(&format!("{line} -o a.toml"));
    folder.json(&format!("{line} -o b.toml"));
    folder.json(&format!("{line} -o c.toml --seed 2"));
    assert_eq!(folder.read("a.toml"), folder.read("b.toml"));
    assert_ne!(folder.read("a.toml"), folder.read("c.toml"));
    let changed = &tuned["changed"];
    assert!(changed["HeadingWeight"].is_null() && changed["MinSpeed"].is_null());
    assert!((610.0..=640.0).contains(&number(changed, "LookAheadBase")));
    assert!(
        number(&tuned["conditions"][0], "max_sideways_g") <= 0.6
            && number(&tuned, "max_error_m") <= 1.5
    );
}

#[test]
fn the_fastest_lap_of_a_circle_is_set_by_the_cap() {
    let (radius_m, cap_g) = (40.0, 0.5);
    let ring = scenario(circle(radius_m), true);
    let request = TuneRequest {
        goal: Goal::FastestLap { max_error_m: 0.5 },
        sideways_cap_g: cap_g,
        robust: false,
        effort: 0.2,
        ..TuneRequest::new(vec![ring.clone()])
    };
    let tuned = tune::tune(&request, &Progress::default(), &|_| {}).unwrap();
    // From rest at 3 m/s² to √(aR), and on at that speed.
    let top_mps = (cap_g * 9.8 * radius_m).sqrt();
    assert_near(tuned.time_s, std::f64::consts::TAU * radius_m / top_mps + top_mps / 6.0, 0.6);
    assert_eq!(tuned.shortfall, None);

    let cancelled = Progress::default();
    let result = tune::tune(&request, &cancelled, &|_| cancelled.cancel());
    assert_eq!(result.unwrap_err(), TuneError::Cancelled);
}

#[test]
fn it_recovers_a_run_that_leaves_the_road_and_holds_on_several_roads() {
    let mut lost = with(scenario(wavy(), true), "SurfaceFriction=0.4");
    lost.setup.tuning = Default::default();
    assert!(lost.run().unwrap().summary.ending.left_at.is_some());
    let open = scenario(wavy().into_iter().take(60), false);
    let request = TuneRequest {
        robust: false,
        upgrades: true,
        effort: 0.15,
        ..TuneRequest::new(vec![lost, open])
    };
    let tuned = tune::tune(&request, &Progress::default(), &|_| {}).unwrap();
    assert!(
        tuned.results.len() == 2 && tuned.results.iter().all(|result| result.summary.finished())
    );
    assert!(tuned.error_m < 1.0 && tuned.tuning.follower().braking_distance_limit, "{tuned:?}");
}

#[test]
fn a_goal_out_of_reach_exits_1_with_the_best_found_and_the_place() {
    let folder = Folder::new();
    let hairpin = (0..=12).map(|step| f64::from(step) * std::f64::consts::PI / 12.0);
    let hairpin =
        hairpin.map(|angle| format!("{},{}\n", 60.0 + 2.0 * angle.sin(), 2.0 - 2.0 * angle.cos()));
    let (out, back) = (
        (0..30).map(|x| format!("{},0\n", 2 * x)),
        (0..30).rev().map(|x| format!("{},4\n", 2 * x)),
    );
    folder.write(
        "pin.csv",
        "x,y\n".to_string() + &out.chain(hairpin).chain(back).collect::<String>(),
    );
    let output =
        folder.call(&format!("tune pin.csv -o t.toml --nominal --max-error 0.1 {QUICK} --json"));
    let json: Json = serde_json::from_str(&output.stdout).unwrap();
    assert_eq!((output.code, &json["met"]), (Some(1), &Json::Bool(false)));
    assert_near(number(&json["shortfall"], "distance_m"), 63.0, 8.0);
    assert_eq!(
        folder.json("run pin.csv --params t.toml --no-remedies")["max_error_m"],
        json["max_error_m"]
    );
}

#[test]
fn when_the_pace_cannot_be_kept_under_the_cap_the_line_is_kept_instead() {
    let hurried = Sample::Circuit.open().0.scenario;
    let pace_s = hurried.run().unwrap().summary.ending.time_s;
    let request = TuneRequest {
        robust: false,
        sideways_cap_g: 0.4,
        effort: 0.2,
        ..TuneRequest::new(vec![hurried])
    };
    let tuned = tune::tune(&request, &Progress::default(), &|_| {}).unwrap();
    assert!(tuned.error_m <= 1.0 && tuned.results[0].summary.sideways_g <= 0.4, "{tuned:?}");
    assert!(tuned.time_s > 1.05 * pace_s && tuned.shortfall.is_none(), "{tuned:?}");
}

#[test]
fn what_cannot_be_tuned_is_refused_before_any_search() {
    let folder = Folder::new();
    folder.write("p.toml", "MaxSpeed = 2000");
    for (options, expected) in [
        ("-o p.toml --params p.toml", "it is an input"),
        ("-o gone/t.toml", "no such file or folder"),
        ("-o t.toml --lock LookAhed", "the nearest is"),
        ("-o t.toml --range LookAheadBase=900:300", "the lower first"),
        ("-o t.toml --range Mass=900:3000", "not a value of the driver"),
        ("-o t.toml --range CoastDeadzone=0:0.2", "needs the upgrades"),
        ("-o t.toml --start 900,900,0,0", "builds no path"),
    ] {
        folder.refuses(&format!("tune {options}"), expected);
    }
    assert!(!folder.path("t.toml").exists());
}

#[test]
fn the_trade_off_curve_buys_time_with_error() {
    let request = TuneRequest {
        robust: false,
        effort: 0.2,
        ..TuneRequest::new(vec![scenario(wavy(), true)])
    };
    let curve = tune::trade_off(&request, &Progress::default()).unwrap();
    assert!(curve.len() >= 4, "{}", curve.len());
    assert!(curve.array_windows().all(|[a, b]| a.error_m < b.error_m && a.time_s > b.time_s));
    let mut last = request.roads[0].clone();
    last.setup.tuning = curve[1].tuning.clone();
    assert_eq!(last.run().unwrap().summary.ending.time_s, curve[1].time_s);
}

#[test]
fn a_sweep_has_a_row_for_each_cell_with_what_run_gives() {
    let folder = Folder::new();
    let json = folder.json("sweep --vary LookAheadSpeedFactor=0.1:0.5:3 --vary FrameRate=30:120:3:log NoSeam=off,on -o s.csv");
    assert_eq!(json["runs"], 18);
    let table = folder.read("s.csv");
    let rows: Vec<Vec<_>> = table.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(
        rows[0][..8],
        [
            "LookAheadSpeedFactor",
            "FrameRate",
            "NoSeam",
            "outcome",
            "time_s",
            "frames",
            "max_error_m",
            "rms_error_m"
        ]
    );
    assert_eq!((rows.len(), &rows[10][..3]), (19, &["0.3", "60", "true"][..]));
    for row in [&rows[1], &rows[10], &rows[17]] {
        let run = folder.json(&format!(
            "run --no-remedies --set LookAheadSpeedFactor={} --fps {} --set NoSeam={}",
            row[0], row[1], row[2]
        ));
        assert_eq!(run["outcome"], row[3]);
        for (column, name, tolerance) in [
            (4, "time_s", 0.1),
            (5, "frames", 10.0),
            (6, "max_error_m", 0.05),
            (7, "rms_error_m", 0.01),
        ] {
            assert_near(row[column].parse().unwrap(), number(&run, name), tolerance);
        }
    }
}

#[test]
fn a_bad_grid_is_refused_at_once() {
    let folder = Folder::new();
    for (vary, expected) in [
        ("Mass=1000:2000:100000 MaxSpeed=1:9:100000", "has 10000000000 runs"),
        ("Mass=1000:2000:1e30", "and the limit is"),
        ("Mass=1000:2000:0", "NAME=LO:HI:N"),
        ("Mass=1000:2000", "NAME=LO:HI:N"),
        ("HeadingWeight=0:2:5", "must be from 0 to 1"),
        ("Substeps=1:4:3", "not whole numbers"),
        ("Mass=1,2 mass=3,4", "given twice"),
    ] {
        folder.refuses(&format!("sweep -o s.csv --vary {vary}"), expected);
    }
    let warned = folder.json("sweep -o s.csv --vary YawInertia=0.001,2600");
    assert!(
        warned["warnings"][0].as_str().unwrap().contains("ran away")
            && folder.read("s.csv").contains("0.001,error,")
    );
}

#[test]
#[ignore = "needs the outside references"]
fn the_targets_on_the_norisring_are_met() {
    let folder = Folder::new();
    folder.copy("track.csv", outside("tracks/Norisring.csv"));
    for (options, figure, most) in [
        ("--vehicle sedan --nominal --max-error 1", "time_s", 98.6),
        ("--vehicle sedan --nominal --max-error 0.25 --upgrades", "time_s", 98.0),
        ("--effort 0.3", "worst_error_m", 0.4),
    ] {
        let tuned = folder.json(&format!("tune track.csv -o t.toml {options}"));
        assert!(number(&tuned, figure) < most && !has_habit(&tuned), "{options}: {tuned}");
    }
}
