//! Each fault shows with its upgrade off, and is gone with it on.

use splinetune::diagnosis::FindingKind;
use splinetune::driver::follower::{Reasoning, kinds};
use splinetune::sim::{Run, Scenario};
use splinetune::vehicle::Preset;

use crate::findings::{bend, case, has, noisy_straight, stock, uneven};
use crate::support::{
    Folder, assert_near, circle, outside, placed, project, reasoning, reasonings, rows, scenario,
    straight, with,
};

#[track_caller]
fn assert_cures(scenario: Scenario, kind: FindingKind, upgrade: &str) {
    assert!(has(&scenario, kind), "{kind:?} does not show");
    assert!(!has(&with(scenario, upgrade), kind), "{upgrade} does not cure it");
}

fn spread(run: &Run, value: fn(&Reasoning) -> f64) -> f64 {
    let all = reasonings(&run.frames);
    let values = || all[300..800].iter().map(value);
    values().fold(0.0, f64::max) / values().fold(f64::INFINITY, f64::min)
}

#[test]
fn progress_never_lags() {
    assert_cures(
        stock(straight(1500), Preset::Sports, "FrameRate=10 MaxSubsteps=6"),
        kinds::PROGRESS_LAG,
        "UnlimitedProgress=true",
    );
}

#[test]
fn the_limit_heeds_the_whole_braking_distance() {
    let upgrade = "BrakingDistanceLimit=true ThrottleGain=0.02";
    assert_cures(stock(bend(200.0, 20.0, 90.0), Preset::Sedan, ""), kinds::LATE_BRAKING, upgrade);
    let gapped =
        stock(bend(200.0, 8.0, 90.0), Preset::Sedan, "BrakePreviewDist=10000 DecelRate=10");
    assert_cures(gapped, kinds::PREVIEW_GAP, upgrade);

    // Before the bend the limit is the parabola of a steady 0.3 g.
    let run =
        stock(bend(300.0, 20.0, 90.0), Preset::Sedan, &format!("{upgrade} SteadyCurvature=true"))
            .run()
            .unwrap();
    let [far, near] =
        [200.0, 280.0].map(|x| &run.frames[run.frames.reaching(x, |frame| frame.position().x)]);
    let gained = reasoning(&run, far).speed_limit_mps.powi(2)
        - reasoning(&run, near).speed_limit_mps.powi(2);
    assert_near(gained / (2.0 * (near.position().x - far.position().x)), 0.3 * 9.8, 1e-3);
}

#[test]
fn curvature_is_steady_and_sharpness_ignores_the_span() {
    let on_circle = |values: &str| with(scenario(circle(50.0), true), values).run().unwrap();
    assert!(spread(&on_circle("CurvatureSampleSpan=50"), |reasoning| reasoning.curvature) > 1.9);
    let (steady, long) = (
        on_circle("CurvatureSampleSpan=50 SteadyCurvature=true"),
        on_circle("SteadyCurvature=true"),
    );
    assert!(spread(&steady, |reasoning| reasoning.curvature) < 1.05);
    assert_near(reasonings(&steady.frames)[300].curvature, 1.0 / 50.0, 5e-4);
    assert_near(
        reasonings(&long.frames)[300].sharpness,
        reasonings(&steady.frames)[300].sharpness,
        1e-3,
    );
    assert_eq!(reasonings(&on_circle("").frames)[300].sharpness, 1.0);
    assert_cures(
        stock(noisy_straight(), Preset::Sports, "CurvatureSampleSpan=200"),
        kinds::CURVATURE_NOISE,
        "SteadyCurvature=true CurvatureSampleSpan=1000",
    );
}

#[test]
fn a_loop_has_no_seam_and_no_kink() {
    assert_cures(case("slow_frames"), kinds::SEAM_SPIKE, "NoSeam=true");
    let bulge_m = |values: &str| {
        let course = with(scenario(circle(50.0), true), values).course().unwrap().unwrap();
        (0..course.path.point_count())
            .map(|index| (course.path.point(index).length() - 50.0).abs())
            .fold(0.0, f64::max)
    };
    assert!(bulge_m("") > 0.02 && bulge_m("NoSeam=true") < 1e-3);
}

#[test]
fn the_path_runs_the_way_that_the_car_faces() {
    assert_cures(
        placed(case("open_from_first_point"), 0.0, 0.0, 190.0),
        FindingKind::STARTS_AT_END,
        "DirectionFromHeading=true",
    );
    let facing_right = case("open_to_the_end");
    assert_eq!(
        with(facing_right.clone(), "DirectionFromHeading=true").run().unwrap().summary.errors,
        facing_right.run().unwrap().summary.errors
    );
}

#[test]
fn the_car_stops_at_the_end() {
    for preset in crate::support::CARS {
        let scenario = stock(straight(300), preset, "ThrottleGain=0.005");
        assert_cures(scenario.clone(), FindingKind::OVERSHOOTS_END, "StopAtEnd=true");
        let run = with(scenario, "StopAtEnd=true").run().unwrap();
        assert!(run.passed());
        assert_near(run.frames.last().unwrap().position().x, 300.0, 1.0);
    }
}

#[test]
fn the_car_reaches_an_end_that_is_uphill() {
    for preset in crate::support::CARS {
        for slope in [0.03, 0.08, 0.15] {
            let road = straight(300).into_iter().map(|point| point.with_z(point.x * slope));
            let run = stock(road, preset, "StopAtEnd=true").run().unwrap();
            assert!(run.passed(), "{preset:?} at {slope}: {:?}", run.summary.ending);
        }
    }
}

#[test]
fn feed_forward_holds_a_bend_that_the_heading_term_cuts() {
    for preset in crate::support::CARS {
        let mut scenario = stock(bend(100.0, 15.0, 90.0), preset, "MaxSpeed=900");
        scenario.setup.tuning.apply(scenario.setup.tuning.car_values(&scenario.setup.vehicle));
        assert_cures(scenario.clone(), FindingKind::CORNER_CUTTING, "FeedForward=true");
        let [stock_m, upgraded_m] = ["", "FeedForward=true"].map(|values| {
            with(scenario.clone(), values).run().unwrap().summary.errors.unwrap().max_m
        });
        assert!(upgraded_m < stock_m / 5.0, "{preset:?}: {stock_m} to {upgraded_m}");
    }
}

#[test]
fn the_path_keeps_to_unevenly_spaced_points() {
    for upgrade in ["Resampling=centripetal", "Resampling=chordal"] {
        assert_cures(
            stock(uneven(), Preset::Sports, "MaxSpeed=500"),
            kinds::SPLINE_OVERSHOOT,
            upgrade,
        );
    }
}

#[test]
fn every_other_export_points_to_the_header() {
    let folder = Folder::new();
    for form in ["toml", "json", "cpp", "ini", "datatable", "python", "paste"] {
        let export = folder.json(&format!(
            "export --set NoSeam=true --set Resampling=chordal --format {form} -o out"
        ));
        assert!(
            export["warnings"]
                .to_string()
                .contains("no NoSeam, Resampling: export the follower itself"),
            "{form}"
        );
        assert_eq!(
            folder
                .call("export --params out --format toml")
                .stdout
                .contains("Resampling = \"chordal\""),
            form != "paste"
        );
    }
}

#[test]
#[ignore = "needs the outside references"]
fn together_they_hold_the_sedan_within_a_quarter_metre_on_real_circuits() {
    let folder = Folder::new();
    folder.copy("params.toml", project("tests/data/upgraded.toml"));
    for track in ["Monza", "Norisring", "Suzuka"] {
        folder.copy("road.csv", outside(&format!("tracks/{track}.csv")));
        let run = folder.json("run road.csv --vehicle sedan --params params.toml");
        assert_eq!(run["outcome"], "finished");
        assert_near(run["max_error_m"].as_f64().unwrap(), 0.0, 0.25);
    }
}

#[test]
#[ignore = "needs g++"]
fn the_exported_header_does_what_replay_does() {
    let each = [
        "UnlimitedProgress=1",
        "BrakingDistanceLimit=1",
        "BrakingDistanceLimit=1 --set PlanSpanBehind=0.4 --set PlanBrakeRelease=0.7",
        "StopAtEnd=1",
        "SteadyCurvature=1",
        "NoSeam=1",
        "DirectionFromHeading=1",
        "Resampling=centripetal",
        "Resampling=chordal",
        "FeedForward=1",
    ];
    let folder = Folder::new();
    folder.copy("replay.cpp", project("tests/data/replay.cpp"));
    let mut seen = Vec::new();
    for upgrades in [&[][..], &each].into_iter().chain(each.chunks(1)) {
        let set: String =
            upgrades.iter().map(|upgrade| format!(" --set {upgrade}")).collect::<String>()
                + " --set DecelRate=3 --set HeadingWeight=0.5";
        folder.json(&format!("export --format header -o follower.h {set}"));
        folder.tool("g++ -std=c++17 -Wall -Wextra -Wshadow -Werror replay.cpp -o replay");
        let mut all_printed = String::new();
        for name in [
            "hills_uneven_frames",
            "junction",
            "loop_mixed_directions",
            "open_from_first_point",
            "open_to_the_end",
            "slow_frames",
        ] {
            for file in ["road.json", "poses.csv"] {
                folder.copy(file, project("tests/data/follower").join(name).join(file));
            }
            // One car is turned round, to face against its path.
            folder.write("poses.csv", folder.read("poses.csv").replace(",15.4573,", ",190,"));
            let tuning = folder.call(&format!("export --format toml {set}")).stdout;
            folder.write("tuning.toml", tuning);
            folder
                .json("replay road.json --params tuning.toml --poses poses.csv --trace trace.csv");
            let (ours, course) =
                (rows(&folder.path("trace.csv")), case(name).course().unwrap().unwrap());
            let knots = course.route.knots(course.network.graph());
            let points = knots
                .iter()
                .map(|knot| knot.position * 100.0)
                .map(|cm| format!("{} {} {}\n", cm.x, cm.y, cm.z));
            let poses = ours.iter().map(|row| {
                let [x, y, z, speed] = ["x", "y", "z", "speed"].map(|column| row[column] * 100.0);
                format!("{} {x} {y} {z} {} {speed}\n", row["dt"], row["yaw"])
            });
            folder.write(
                "input",
                format!(
                    "{} {}\n{}",
                    u8::from(course.route.closed),
                    knots.len(),
                    points.chain(poses).collect::<String>()
                ),
            );
            let printed = folder.tool(&format!("{} input", folder.path("replay").display()));
            assert_eq!(printed.lines().count(), ours.len());
            for (frame, (line, row)) in printed.lines().zip(&ours).enumerate() {
                for (theirs, column) in line.split(' ').zip(["index", "steer", "throttle", "brake"])
                {
                    assert!(
                        (theirs.parse::<f64>().unwrap() - row[column]).abs() < 1e-5,
                        "{upgrades:?}, {name}, frame {frame}, {column}: {theirs} for {}",
                        row[column]
                    );
                }
            }
            all_printed += &printed;
        }
        assert!(
            !seen.contains(&all_printed),
            "{upgrades:?} must change something for this test to mean anything"
        );
        seen.push(all_printed);
    }
}
