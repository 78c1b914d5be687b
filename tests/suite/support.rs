//! Roads, scenarios and ways of calling the program that the tests share.

use std::collections::HashMap;
use std::f64::consts::TAU;
use std::path::{Path, PathBuf};
use std::process::Command;

use glam::{DVec2, DVec3};
use splinetune::course::Placement;
use splinetune::driver::Tuning;
use splinetune::driver::follower::{FollowerParams, Reasoning};
use splinetune::formats::parameters;
use splinetune::road::{Convention, Graph, Network, Routing, Width};
use splinetune::session::{Session, Source};
use splinetune::sim::{Run, Scenario};
use splinetune::telemetry::{Frame, Recording};
use splinetune::vehicle::Preset;

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A file among the outside references, which are not part of the project.
pub fn outside(path: &str) -> PathBuf {
    project("../shared/data").join(path)
}

pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value} is not within {tolerance} of {expected}"
    );
}

/// The `sedan`, well tuned, on a road 10 m wide through `points`.
pub fn scenario(points: impl IntoIterator<Item = DVec3>, closed: bool) -> Scenario {
    let rows: Vec<_> = points.into_iter().map(|point| (point, Width::default())).collect();
    let convention = Convention::metres(Routing::Facing);
    let network = Network::new("Test".into(), Graph::through(&rows, closed), convention).unwrap();
    let mut session = Session::new(network, Source::Inside);
    session.choose_preset(Preset::Sedan);
    session.import(
        parameters::read(&Tuning::default(), include_str!("../data/baseline.toml")).unwrap(),
    );
    session.scenario
}

/// The same, with some `Name=Value` pairs set.
pub fn with(mut scenario: Scenario, values: &str) -> Scenario {
    scenario.setup.apply(
        values
            .split_whitespace()
            .map(|pair| parameters::split_assignment(&Tuning::default(), pair).unwrap()),
    );
    scenario
}

pub fn placed(mut scenario: Scenario, x: f64, y: f64, yaw_deg: f64) -> Scenario {
    scenario.route.start = Some(Placement { position_m: DVec3::new(x, y, 0.0), yaw_deg });
    scenario
}

/// Along X, with a point every 5 m.
pub fn straight(length_m: u32) -> Vec<DVec3> {
    (0..=length_m / 5).map(|step| DVec3::X * f64::from(5 * step)).collect()
}

/// A closed curve, given by its point at each angle.
pub fn ring(points: u32, at: impl Fn(f64) -> DVec2) -> Vec<DVec3> {
    (0..points).map(|step| at(TAU * f64::from(step) / f64::from(points)).extend(0.0)).collect()
}

/// Turning right.
pub fn circle(radius_m: f64) -> Vec<DVec3> {
    ring(72, |angle| DVec2::from_angle(angle) * radius_m)
}

/// A loop with bends both ways and no symmetry.
pub fn wavy() -> Vec<DVec3> {
    ring(150, |angle| {
        DVec2::from_angle(angle) * (110.0 + 22.0 * (3.0 * angle).sin() + 9.0 * (2.0 * angle).cos())
    })
}

/// The rows of a CSV file, by column. An empty cell is left out.
pub fn rows(path: &Path) -> Vec<HashMap<String, f64>> {
    let rows =
        csv::Reader::from_path(path).unwrap().into_deserialize::<HashMap<String, Option<f64>>>();
    rows.map(|row| {
        row.unwrap().into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    })
    .collect()
}

/// An empty folder that the built program runs in.
pub struct Folder(tempfile::TempDir);

pub struct Output {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    pub fn copy(&self, name: &str, from: PathBuf) -> PathBuf {
        self.write(name, std::fs::read(from).unwrap())
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The road in a file of these contents, and the warnings.
    #[track_caller]
    pub fn open(&self, name: &str, contents: impl AsRef<[u8]>) -> (Session, Vec<String>) {
        let splinetune::jobs::OpenedRoad { session, warnings, .. } = splinetune::jobs::open_road(
            &self.write(name, contents),
            &Default::default(),
            &Default::default(),
        )
        .unwrap();
        (session, warnings)
    }

    /// Runs the program with no display.
    pub fn call(&self, arguments: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_splinetune"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        let output = command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Output {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// What another program, which must succeed, prints when it is run here.
    #[track_caller]
    pub fn tool(&self, line: &str) -> String {
        let mut words = line.split_whitespace();
        let output = Command::new(words.next().unwrap())
            .args(words)
            .current_dir(self.0.path())
            .output()
            .unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// What a command that must succeed prints with `--json`.
    #[track_caller]
    pub fn json(&self, arguments: &str) -> serde_json::Value {
        let output = self.call(&format!("{arguments} --json"));
        assert_eq!(output.code, Some(0), "{arguments}: {}", output.stderr);
        serde_json::from_str(&output.stdout).unwrap()
    }

    /// Checks that a command is refused with a message that holds `expected`.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, expected: &str) {
        let output = self.call(arguments);
        assert_eq!(output.code, Some(2), "{arguments}: {}", output.stderr);
        assert!(output.stderr.contains(expected), "{arguments}: {}", output.stderr);
    }
}

/// A road among the outside references, with every value at its default.
pub fn outside_road(path: &str) -> Scenario {
    splinetune::jobs::open_road(&outside(path), &Default::default(), &Default::default())
        .unwrap()
        .session
        .scenario
}

/// The presets that have wheels and are of full size.
pub const CARS: [Preset; 3] = [Preset::Sports, Preset::Offroad, Preset::Sedan];

/// The values of a tuning that is the follower's.
pub trait AsFollower {
    fn follower(&self) -> &FollowerParams;
    fn follower_mut(&mut self) -> &mut FollowerParams;
}

impl AsFollower for Tuning {
    fn follower(&self) -> &FollowerParams {
        let Self::Follower(follower) = self else { panic!("the driver is not the follower") };
        follower
    }

    fn follower_mut(&mut self) -> &mut FollowerParams {
        let Self::Follower(follower) = self else { panic!("the driver is not the follower") };
        follower
    }
}

/// What the follower recorded in a frame of a run.
pub fn reasoning(run: &Run, frame: &Frame) -> Reasoning {
    Reasoning::from_row(run.frames.driver_row(frame))
}

/// What the follower recorded in each frame of a run.
pub fn reasonings(frames: &Recording) -> Vec<Reasoning> {
    frames.iter().map(|frame| Reasoning::from_row(frames.driver_row(frame))).collect()
}
