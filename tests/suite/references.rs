//! Figures from independent implementations, on data that belongs to others.

use splinetune::jobs::{self, Contents};
use splinetune::road::{CentreLine, Route};
use splinetune::vehicle::{
    Actuation, Body, Chassis, Drive, IdealLap, Limits, Preset, VehicleParams,
};

use crate::support::{Folder, assert_near, outside, project, rows};
use crate::vehicle::FLAT;

#[test]
#[ignore = "needs the outside references"]
fn runs_on_real_circuits_match_an_independent_implementation() {
    // The reference's sports car has no delay and no damping, and is always in its best gear.
    const IDEAL_DRIVE_LINE: &str = "--set InputDelayFrames=0 --set LinearDamping=0 \
        --set GearChangeTime=0 --set BrakeSelectsReverse=false --set ChangeUpRPM=6350 \
        --set ChangeDownRPM=3750";
    let folder = Folder::new();
    folder.copy("baseline.toml", project("tests/data/baseline.toml"));
    folder.copy("logged.toml", outside("logs/norisring_simulated.toml"));
    for (track, options, outcome, time_s, error_m) in [
        ("Monza", "--vehicle sedan --params baseline.toml", "finished", 227.15, 0.78),
        ("Norisring", "--vehicle sedan --params logged.toml", "finished", 108.0, 0.61),
        ("Norisring", IDEAL_DRIVE_LINE, "finished", 88.37, 7.54),
        ("Monza", IDEAL_DRIVE_LINE, "left_road", 36.9, 7.4),
    ] {
        folder.copy("track.csv", outside(&format!("tracks/{track}.csv")));
        let run = folder.json(&format!("run track.csv {options}"));
        assert_eq!(run["outcome"], outcome);
        assert_near(run["time_s"].as_f64().unwrap(), time_s, 0.003 * time_s);
        assert_near(run["max_error_m"].as_f64().unwrap(), error_m, 0.1);
    }
}

#[test]
#[ignore = "needs the outside references"]
fn point_lists_have_their_known_lengths() {
    let folder = Folder::new();
    for (file, length_m, closed) in [
        ("tracks/Monza.csv", 5790.202, true),
        ("tracks/Norisring.csv", 2295.750, true),
        ("tracks/Suzuka.csv", 5802.884, true),
        ("roads/csv/f1tenth_spielberg_centerline.csv", 342.925, true),
        ("roads/csv/f1tenth_spielberg_raceline.csv", 338.128, true),
        ("roads/csv/f1tenth_spielberg_donkeysim.txt", 342.925, true),
        ("roads/csv/autoware_mini_erm_10cm.csv", 716.860, false),
        ("roads/csv/udacity_highway_map.csv", 6914.149, true),
    ] {
        folder.copy("road", outside(file));
        let info = folder.json("info road");
        assert_near(info["length_m"].as_f64().unwrap(), length_m, 0.01 * length_m);
        assert_eq!(info["roads"][0]["closed"], closed, "{file}");
    }
}

#[test]
#[ignore = "needs the outside references"]
fn ideal_laps_match_trajectory_planning_helpers() {
    // 7.84 m/s² of grip and of brake, 4 m/s² of drive, and no drag.
    let car = VehicleParams {
        drive: Drive::All,
        rear_friction: 1.0,
        max_drive_force: 4.0 * 1500.0,
        max_power: 1e4,
        front_brake_torque: 1e5,
        rear_brake_torque: 1e5,
        drag_coefficient: 0.0,
        ..Preset::Sedan.params()
    };
    for (track, time_s) in [("Monza", 212.4), ("Norisring", 93.2), ("Suzuka", 218.6)] {
        let opened =
            jobs::open(&outside(&format!("tracks/{track}.csv")), &Default::default()).unwrap();
        let Contents::Road(session) = opened.contents else { panic!("{track} is a road") };
        let graph = session.scenario.network.graph();
        let line = CentreLine::new(&Route::walk(graph, 0).knots(graph), true).unwrap();
        assert_near(
            IdealLap::new(&line, 0, &Limits::new(&car, 0.8, 30.0)).time_s.unwrap(),
            time_s,
            0.01 * time_s,
        );
    }
}

/// The furthest that our body strays from an open-loop run of CommonRoad's BMW 320i.
fn gap_m(manoeuvre: &str, substeps: u32) -> f64 {
    let car = VehicleParams {
        mass: 1093.2952,
        yaw_inertia: 1791.5995,
        front_axle_distance: 1.1561957,
        rear_axle_distance: 1.4227171,
        front_stiffness: 129696.69,
        rear_stiffness: 105400.27,
        front_friction: 100.0,
        rear_friction: 100.0,
        drag_coefficient: 0.0,
        ..VehicleParams::default()
    };
    let (chassis, rows) =
        (Chassis::new(&[&car], 0.0), rows(&outside(&format!("manoeuvres/{manoeuvre}.csv"))));
    let (speed_mps, slip_rad) = (rows[0]["v"], -rows[0]["slip_angle"]);
    let mut body = Body {
        forward_mps: speed_mps * slip_rad.cos(),
        sideways_mps: speed_mps * slip_rad.sin(),
        yaw_rate_rad_per_s: -rows[0]["yaw_rate"],
        ..Body::default()
    };
    let gaps = rows.array_windows().map(|[now, next]| {
        for step in 0..substeps {
            let steer = now["steer"]
                + (next["steer"] - now["steer"]) * f64::from(step) / f64::from(substeps);
            let wheels = Actuation { wheel_angle_rad: -steer, ..Actuation::default() };
            body.step(&chassis, wheels, FLAT, 1.0 / 60.0 / f64::from(substeps));
            body.forward_mps = (speed_mps.powi(2) - body.sideways_mps.powi(2)).sqrt();
        }
        (body.x_m - next["x"]).hypot(body.y_m + next["y"])
    });
    gaps.fold(0.0, f64::max)
}

#[test]
#[ignore = "needs the outside references"]
fn the_body_follows_commonroad_manoeuvres() {
    for manoeuvre in ["st_ramp_15", "st_ramp_25", "st_sine_20"] {
        assert_near(gap_m(manoeuvre, 1), 0.0, 0.25);
        assert_near(gap_m(manoeuvre, 16), 0.0, 0.02);
    }
    assert_near(gap_m("ks_cog_const_5", 16), 0.0, 0.15);
}
