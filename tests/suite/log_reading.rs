//! A log's start, units, axes and dead columns, and a run's own trace as its log.

use splinetune::analysis::DriveLog;
use splinetune::formats::drive_log::{self, LogChoice};
use splinetune::math::Real;
use splinetune::sim::Scenario;
use splinetune::telemetry::{Frame, Signal};

use crate::support::{Folder, assert_near, project, ring, scenario};

#[test]
fn a_run_s_own_trace_is_its_log() {
    let folder = Folder::new();
    let lap: String = ring(24, |angle| glam::dvec2(80.0 * angle.cos(), 50.0 * angle.sin()))
        .iter()
        .map(|point| format!("{},{}\n", point.x, point.y))
        .collect();
    folder.write("lap.csv", format!("x,y\n{lap}"));
    folder.copy("open.json", project("samples/open-road.json"));
    folder.copy("closed.json", project("samples/figure-8.json"));
    let maps = ["village.osm", "walk.gpx", "crossing.xodr"];
    for name in maps {
        folder.copy(name, project("tests/data/maps").join(name));
    }
    let roads = ["lap.csv", "open.json", "closed.json"].into_iter().chain(maps);
    let drives = roads.flat_map(|road| [(road, ""), (road, "--reverse")]);
    for (road, start) in drives.chain([("lap.csv", "--start 78,-6,0,-100")]) {
        let traced = folder.json(&format!("run {road} {start} --no-remedies --trace d.csv"));
        let logged = folder.json(&format!("run {road} --no-remedies --log d.csv"));
        assert_eq!(logged["time_s"], traced["time_s"], "{road} {start}");
        assert!(logged["log"]["gap_m"].as_f64().unwrap() < 1e-3, "{road} {start}: {logged}");
        assert!(!logged["log"].to_string().contains("differs"), "{road} {start}: {logged}");
    }
}

/// A sedan on a loop that has no symmetry, and ten of its frames a second.
fn drive() -> (Scenario, Vec<Frame>) {
    let at =
        |angle: f64| glam::DVec2::from_angle(angle) * (90.0 + 20.0 * (2.0 * angle + 1.0).sin());
    let scenario = scenario(ring(72, at), true);
    let frames = scenario.run().unwrap().frames.iter().step_by(6).copied().collect();
    (scenario, frames)
}

fn read(
    (scenario, frames): &(Scenario, Vec<Frame>),
    header: &str,
    cells: impl Fn(&Frame) -> Vec<f64>,
) -> (DriveLog, Vec<String>) {
    let mut text = format!("{header}\n");
    for frame in frames {
        let cells: Vec<_> = cells(frame).iter().map(|cell| format!("{cell:.4}")).collect();
        text += &(cells.join(",") + "\n");
    }
    let mut warnings = Vec::new();
    let log = drive_log::read(&text, &LogChoice::default(), &scenario.network, &mut warnings);
    (log.unwrap(), warnings)
}

#[test]
fn a_log_s_units_and_axes_are_found_from_its_headings_or_its_road() {
    let drive = drive();
    // The time at the start and in each second, and then X and Y in each metre.
    for (header, [epoch, per_s, x_per_m, y_per_m], warning) in [
        ("Timestamp,World_X,World_Y", [0.0, 1.0, 100.0, 100.0], None),
        ("Time (ms),X (m),Y (m)", [0.0, 1e3, 1.0, 1.0], None),
        ("t,east_m,north_m", [0.0, 1.0, 1.0, -1.0], None),
        ("TimeStamp,POS_X,POS_Y", [1.7e12, 1e3, 1.0, 1.0], Some("ms and m, on Unreal's axes")),
        ("time,x,y", [0.0, 1e3, 100.0, 100.0], Some("ms and cm, on Unreal's axes")),
        ("time,x,y", [1.7e9, 1.0, 1.0, -1.0], Some("s and m, with Y north")),
        ("time,x,y", [0.0, 1e9, 1.0, 1.0], Some("ns and m, on Unreal's axes")),
        ("Timestamp,World_X,World_Y", [0.0, 1.0, 100.0, -100.0], Some("s and cm, with Y north")),
    ] {
        let (log, warnings) = read(&drive, header, |frame| {
            let place = frame.position();
            vec![epoch + frame.time_s * per_s, place.x * x_per_m, place.y * y_per_m]
        });
        assert_eq!(warnings.len(), warning.iter().count(), "{header}: {warnings:?}");
        assert!(warning.is_none_or(|words| warnings[0].contains(words)), "{warnings:?}");
        let last = log.samples.last().unwrap();
        let expected = drive.1.last().unwrap();
        assert_near(last.time_s, expected.time_s, 1e-3);
        assert_near(last.pose.position_m.x, expected.pose.position_m.x, 1e-3);
        assert_near(last.pose.position_m.y, expected.pose.position_m.y, 1e-3);
        assert_eq!(log.route_in(&drive.0), drive.0.route, "it begins at the assumed start");
    }
}

#[test]
fn a_yaw_and_a_steering_of_another_sense_are_corrected() {
    let drive = drive();
    let degree = 1.0_f64.to_degrees();
    // Anticlockwise in degrees and in radians, and by the compass.
    for (per_rad, at_east) in [(-degree, 0.0), (-1.0, 0.0), (degree, 90.0)] {
        let (log, warnings) = read(&drive, "t,east_m,north_m,heading,steer", |frame| {
            let place = frame.position();
            let yaw = frame.pose.yaw_rad * per_rad + at_east;
            vec![frame.time_s, place.x, -place.y, yaw, -frame.decision.commands.steer]
        });
        assert!(warnings[0].contains("positive to the left"), "{warnings:?}");
        let expected = drive.1.last().unwrap();
        let yaw_rad = log.samples.last().unwrap().pose.yaw_rad;
        assert_near((yaw_rad - expected.pose.yaw_rad).wrap_angle(), 0.0, 1e-3);
        assert_near(log.commands.last().unwrap().steer, expected.decision.commands.steer, 1e-3);
    }
}

#[test]
fn a_column_that_is_0_while_the_car_shows_otherwise_is_named_and_passed_over() {
    let mut drive = drive();
    let header = "t,x_m,y_m,yaw,SteeringInput,Throttle,Brake";
    let cells = |frame: &Frame| {
        vec![frame.time_s, frame.position().x, frame.position().y, 0.0, 0.0, 0.0, 0.0]
    };
    let (log, warnings) = read(&drive, header, cells);
    assert!(log.logged.is_empty() && !log.has_yaw);
    for name in ["yaw", "steeringinput", "throttle", "brake"] {
        let words = format!("`{name}` is 0 in every row");
        assert!(warnings.iter().any(|warning| warning.contains(&words)), "{warnings:?}");
    }

    // At an even speed along a straight, all of those zeros are true.
    for frame in &mut drive.1 {
        frame.pose.position_m = glam::dvec3(10.0 * frame.time_s, 0.0, 0.0).into();
    }
    let (log, warnings) = read(&drive, header, cells);
    assert_eq!(log.logged, [Signal::Steer, Signal::Throttle, Signal::Brake]);
    assert!(log.has_yaw && warnings.is_empty(), "{warnings:?}");
}
