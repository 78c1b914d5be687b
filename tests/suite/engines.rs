//! The user's whole loop against physics that is not ours: log a lap, fit, tune, and drive again.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::support::{Folder, outside, project};

/// The program that drives the exported follower in an engine. It is built on first use.
static DRIVE: LazyLock<PathBuf> = LazyLock::new(|| build("engines", Path::new("")));

/// Builds the harness in a folder of this name, with a driver file unless its path is empty.
fn build(name: &str, driver_file: &Path) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let built = Command::new(project("tests/engines/build.sh"))
        .env("OUT", &folder)
        .env("DRIVER", driver_file)
        .env("SPLINETUNE", env!("CARGO_BIN_EXE_splinetune"))
        .output()
        .unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    folder.join("drive")
}

/// A car in an engine, with a folder that has two circuits and the car that was fitted to it.
struct EngineCar {
    folder: Folder,
    /// What the harness is told of it.
    keys: &'static str,
}

impl EngineCar {
    /// Logs a modest lap of the Norisring, and fits `vehicle` to it as `car.toml`.
    fn fitted(keys: &'static str, vehicle: &str) -> Self {
        let car = Self { folder: Folder::new(), keys };
        car.folder.copy("tuned.csv", outside("tracks/Norisring.csv"));
        car.folder.copy("unseen.csv", outside("tracks/Monza.csv"));
        car.folder.copy("modest.toml", project("tests/engines/modest.toml"));
        car.drive("tuned.csv modest.toml log=log.csv");
        car.folder.json(&format!(
            "fit tuned.csv --vehicle {vehicle} --params modest.toml --log log.csv -o car.toml"
        ));
        car
    }

    /// The engine's own verdict on a lap.
    fn drive(&self, arguments: &str) -> Value {
        let output = Command::new(&*DRIVE)
            .args(arguments.split(' ').chain(self.keys.split(' ')))
            .current_dir(self.folder.path(""))
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Tunes briefly for a goal, and checks the result in the engine on each circuit.
    fn holds(&self, goal: &str, tuned_bound_m: f64, unseen_bound_m: f64) {
        self.folder.json(&format!(
            "tune tuned.csv --vehicle car.toml --params modest.toml --effort 0.25 {goal} -o t.toml"
        ));
        for (road, bound_m, time_share) in
            [("tuned.csv", tuned_bound_m, 0.02), ("unseen.csv", unseen_bound_m, 0.03)]
        {
            let run = format!("run {road} --vehicle car.toml --params t.toml --no-remedies");
            let predicted_s = self.folder.json(&run)["time_s"].as_f64().unwrap();
            let lap = self.drive(&format!("{road} t.toml"));
            let is_upright = lap["spun"] == false && lap["rolled"] == false;
            assert!(lap["outcome"] == "finished" && is_upright, "{road}: {lap}");
            assert!(lap["max_error_m"].as_f64().unwrap() <= bound_m, "{road}: {lap}");
            let miss = predicted_s / lap["time_s"].as_f64().unwrap() - 1.0;
            assert!(miss.abs() <= time_share, "{road}: {predicted_s} s against {lap}");
        }
    }
}

#[test]
#[ignore = "needs the engines and the outside references"]
fn a_jolt_car_keeps_its_fastest_lap_within_the_bound() {
    let figures = "wheelbase=2.65,mass=1500,lock=35,top_speed=153,grip=1.1";
    EngineCar::fitted("engine=jolt", figures).holds("--max-error 1", 1.0, 1.25);
}

/// Where the frames fall on the seam depends on where the logged point is, to the millimetre.
#[test]
#[ignore = "needs the engines and the outside references"]
fn a_frame_on_the_seam_is_no_change_of_driver() {
    let car = EngineCar { folder: Folder::new(), keys: "engine=godot" };
    car.folder.copy("road.csv", outside("tracks/Norisring.csv"));
    car.folder.copy("t.toml", project("tests/engines/slow_recovery.toml"));
    for origin_m in [0.0, -0.01, -0.02, -0.2] {
        car.drive(&format!("road.csv t.toml origin={origin_m} log=log.csv"));
        let run = car.folder.call("run road.csv --params t.toml --log log.csv --no-remedies");
        assert!(run.stdout.contains("works the pedals as this one does"), "{}", run.stdout);
    }
}

#[test]
#[ignore = "needs the engines and the outside references"]
fn a_godot_car_holds_the_line() {
    let figures = "wheelbase=2.65,mass=1500,lock=35,top_speed=144,grip=1.2";
    EngineCar::fitted("engine=godot", figures).holds("", 0.4, 0.5);
}

#[test]
#[ignore = "needs the engines and the outside references"]
fn a_car_with_sticky_tyres_behind_chaos_inputs_stays_on_its_wheels() {
    let keys = "engine=jolt inputs=chaos grip=2.7";
    EngineCar::fitted(keys, "sports").holds("--max-error 1", 1.0, 1.25);
}

#[test]
#[ignore = "needs the engines and the outside references"]
fn a_driver_file_drives_in_jolt_as_it_does_here() {
    let figures = "wheelbase=2.65,mass=1500,lock=35,top_speed=153,grip=1.1";
    let folder = EngineCar::fitted("engine=jolt", figures).folder;
    let stanley = "tuned.csv --driver stanley --vehicle car.toml";
    folder.json(&format!("export {stanley} --format header -o stanley.inl"));
    let predicted = folder.json(&format!("run {stanley} --no-remedies"));

    let mut drive = Command::new(build("engines-driver-file", &folder.path("stanley.inl")));
    let output = drive.arg(folder.path("tuned.csv")).args(["-", "engine=jolt"]).output().unwrap();
    let lap: Value = serde_json::from_slice(&output.stdout).unwrap();
    let miss = |figure: &str| lap[figure].as_f64().unwrap() - predicted[figure].as_f64().unwrap();
    assert!(miss("time_s").abs() < 2.0 && miss("max_error_m").abs() < 0.1, "{lap}");
}
