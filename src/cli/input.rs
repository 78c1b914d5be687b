//! The input and the options that every command shares.

use std::path::{Path, PathBuf};

use super::opening::{self, OpenedInput};
use super::parsers::{OptionValue, each_use, one_of, value_of};
use super::read_options::ReadOptions;
use super::route_options::RouteOptions;
use super::world_options::WorldOptions;
use super::{Error, driver_option, vehicle_option};
use crate::course::Conditions;
use crate::formats::drive_log::{LogChoice, LogRole};
use crate::formats::parameters::{self, WantedDriver};
use crate::jobs::{self, Contents, OpenOptions};
use crate::math::SpeedUnit;
use crate::session::{DriverChoice, Edit, OpenedSession, Sample, Session, Stash};
use crate::sim::{Progress, SimError};

/// One input, and the options over it.
#[derive(clap::Args)]
pub struct Input {
    /// A road (JSON, CSV, OSM, GeoJSON, GPX, KML, KMZ, OpenDRIVE), an Unreal level or project, a session or a saved picture; without it, the built-in sample
    input: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

/// Any number of inputs, and the options over each.
#[derive(clap::Args)]
pub struct Inputs {
    /// Roads or sessions; without any, the built-in sample
    pub input: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
}

impl Input {
    pub fn load(&self) -> Result<Loaded, Error> {
        self.options.load(self.input.as_ref())
    }

    /// The input once with each of its logs. The tunings in `other_params` are among its stashes.
    pub fn load_each_log(&self, other_params: &[PathBuf]) -> Result<Vec<Loaded>, Error> {
        let input = self.input.as_ref();
        let mut stashes = Vec::new();
        for path in other_params {
            let other = self.options.load_with(input, Some(path), None)?;
            let tuning = other.opened.session.scenario.setup.tuning;
            stashes.push(Stash {
                name: path.display().to_string(),
                tuning,
                shown: false,
                is_automatic: false,
            });
        }
        let mut loads = Vec::new();
        for log in &self.options.log {
            loads.push(self.options.load_with(input, self.options.params.as_ref(), Some(log))?);
        }
        if loads.is_empty() {
            loads.push(self.load()?);
        }
        // With no --log, a session may still have a log of its own.
        loads.retain(|loaded| loaded.opened.session.log.is_some());
        for loaded in &mut loads {
            loaded.opened.session.stashes.extend_from_slice(&stashes);
        }
        Ok(loads)
    }
}

impl Inputs {
    /// One or more, each with the options over it.
    pub fn each(&self) -> impl Iterator<Item = Result<Loaded, Error>> {
        (0..self.input.len().max(1)).map(|index| self.load(index))
    }

    /// Checks `--driver`, whose faults are no fault of any one input.
    pub fn check_driver(&self) -> Result<(), Error> {
        self.options.driver().map(drop)
    }

    /// The input at this index or, if none was given, the sample.
    pub fn load(&self, index: usize) -> Result<Loaded, Error> {
        self.options.load(self.input.get(index))
    }
}

/// Later options win over earlier ones: the input, `--vehicle`, `--driver`, `--params`, the rest, `--set`.
#[derive(clap::Args)]
struct Options {
    /// The level to open, if INPUT is a project; else the start-up level, or the likeliest that has a road
    #[arg(long, value_name = "NAME", requires = "input")]
    level: Option<String>,
    /// Where the road is now, if INPUT is a session whose road has moved
    #[arg(long, value_name = "FILE", requires = "input")]
    road_file: Option<PathBuf>,
    /// Show speeds in mph, in findings and pictures
    #[arg(long)]
    mph: bool,
    /// A built-in sample, in place of INPUT
    #[arg(long, value_name = "NAME", conflicts_with = "input", ignore_case = true, value_parser = one_of(Sample::NAMES, Sample::named))]
    sample: Option<Sample>,
    /// A built-in driver, which `splinetune drivers` lists, or a driver file [default: the session's, else follower]
    #[arg(long, value_name = "NAME|FILE")]
    driver: Option<PathBuf>,
    /// The driver's values, in any exported form or from a Blueprint; what it leaves out is the starting value for the car
    #[arg(long, value_name = "FILE")]
    params: Option<PathBuf>,
    /// Set any parameter; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// sports, offroad, sedan, rc10, pawn, rail, a car of the project by its name in `info`, a vehicle file or Blueprint, or wheelbase=M,mass=KG,lock=DEG,top_speed=KMH,grip=G
    #[arg(long, value_name = "PRESET|FILE")]
    vehicle: Option<PathBuf>,
    /// Frames a second [default: 60]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_of(&Conditions::ROW.frame_rate))]
    fps: Option<OptionValue>,
    /// The road's friction [default: 1]
    #[arg(long, value_name = "X", allow_negative_numbers = true, value_parser = value_of(&Conditions::ROW.surface_friction))]
    surface_friction: Option<OptionValue>,
    /// Seconds by which the controls are held back [default: 0]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = value_of(&Conditions::ROW.delay))]
    delay: Option<OptionValue>,
    /// Physics steps in each frame [default: 1]
    #[arg(long, value_name = "N", value_parser = value_of(&Conditions::ROW.substeps))]
    substeps: Option<OptionValue>,
    /// Laps of a loop [default: 1]
    #[arg(long, value_name = "N", value_parser = value_of(&Conditions::ROW.laps))]
    laps: Option<OptionValue>,
    /// A log of a drive in the game; the car starts where it does; `fit` takes several
    #[arg(long, value_name = "FILE.csv")]
    log: Vec<PathBuf>,
    /// Which car of the log, if it holds several
    #[arg(long, value_name = "N", requires = "log")]
    log_car: Option<usize>,
    /// The log's column for time, x, y, z, speed, yaw, steering, throttle or brake; may be repeated
    #[arg(long, value_name = "ROLE=NAME", requires = "log", value_parser = log_column)]
    log_column: Vec<(String, String)>,
    #[command(flatten)]
    route: RouteOptions,
    #[command(flatten)]
    reading: ReadOptions,
    #[command(flatten)]
    world: WorldOptions,
}

/// An input with every option applied.
pub struct Loaded {
    pub opened: OpenedSession,
    /// Every file that was read, which no output may replace.
    pub files: Vec<PathBuf>,
    /// If a part of the input could not be read, the warning that says which.
    pub damage: Option<String>,
}

impl Loaded {
    /// The error for a run that could not be made, under the name of its file or road.
    pub fn sim_error(&self, error: SimError) -> Error {
        let name = &self.opened.session.scenario.network.name;
        Error::Sim {
            road: self.opened.path.as_ref().map_or(name.clone(), |path| path.display().to_string()),
            error,
        }
    }
}

impl Options {
    fn driver(&self) -> Result<Option<DriverChoice>, Error> {
        self.driver.as_deref().map(driver_option::choice).transpose()
    }

    fn open(
        &self,
        input: Option<&PathBuf>,
        driver: Option<&DriverChoice>,
    ) -> Result<OpenedInput, Error> {
        let Some(path) = input else {
            let opened = OpenedSession::sample(self.sample.unwrap_or(Sample::FIRST));
            return Ok(OpenedInput { opened, damage: None });
        };
        let tuning = driver.map(|choice| choice.driver.clone()).unwrap_or_default();
        let options = OpenOptions {
            driver: WantedDriver { tuning, is_fixed: driver.is_some() },
            read_as: self.reading.read_as(),
            road: self.road_file.clone(),
        };
        opening::open(path, self.level.as_deref(), &options)
    }

    fn load(&self, input: Option<&PathBuf>) -> Result<Loaded, Error> {
        if self.log.len() > 1 {
            return Err(Error::Usage("only fit takes more than one --log".into()));
        }
        self.load_with(input, self.params.as_ref(), self.log.first())
    }

    /// Loads with these files in place of those that `--params` and `--log` name.
    fn load_with(
        &self,
        input: Option<&PathBuf>,
        params: Option<&PathBuf>,
        log: Option<&PathBuf>,
    ) -> Result<Loaded, Error> {
        let driver = self.driver()?;
        let OpenedInput { mut opened, damage } = self.open(input, driver.as_ref())?;
        if self.mph {
            opened.view.speed_unit = SpeedUnit::Mph;
        }
        let session = &mut opened.session;
        let warnings = &mut opened.warnings;
        let mut files = session.inputs();
        files.extend([input, params, log].into_iter().flatten().cloned());
        files.extend(self.world.files());

        let mut edits = Vec::new();
        if let Some(vehicle) = &self.vehicle {
            edits.push(vehicle_option::edit(vehicle, session, &mut files, warnings)?);
        }
        if let Some(choice) = driver {
            edits.push(choice.into());
        }
        if let Some(path) = params
            && let Some(edit) = self.params_edit(path, &after(&edits, session), warnings)?
        {
            edits.push(edit);
        }
        edits.append(&mut self.world.value_edits(session)?);
        let named = [&self.fps, &self.surface_friction, &self.delay, &self.substeps, &self.laps];
        edits.push(Edit::SetAll(named.into_iter().flatten().cloned().collect()));
        let driver = after(&edits, session).scenario.setup.tuning;
        let set = each_use("--set", &self.set, |text| parameters::split_assignment(&driver, text))?;
        edits.push(Edit::SetAll(set));
        // As one edit, so that a value which describes the car follows it only if no option sets it.
        Edit::All(edits).apply(session);
        opened.view.bind_signals(&driver);
        if let Some(path) = &session.driver_path {
            files.push(path.clone());
        }

        Edit::Route(self.route.choice(&session.scenario, warnings)?).apply(session);
        if let Some(path) = log {
            let choice =
                LogChoice { car: self.log_car, columns: self.log_column.iter().cloned().collect() };
            let log = jobs::open_log(path, choice, &session.scenario.network, warnings)?;
            Edit::overlay_log(&session.scenario, log).apply(session);
        }
        Edit::Scenery(self.world.scenery(&session.scenario)?).apply(session);
        Ok(Loaded { opened, files, damage })
    }

    /// What `--params` asks for.
    fn params_edit(
        &self,
        path: &Path,
        session: &Session,
        warnings: &mut Vec<String>,
    ) -> Result<Option<Edit>, Error> {
        let mut options = OpenOptions::for_driver(&session.scenario.setup.tuning);
        options.driver.is_fixed = self.driver.is_some();
        let opened = jobs::open_values(path, &options, &Progress::default())?;
        warnings.extend(opened.warnings);
        Ok(match opened.contents {
            Contents::Parameters(values) => Some(values.into()),
            Contents::Tuning(tuning) => Some(Edit::Tuning(tuning)),
            Contents::Driver(choice) => Some(choice.into()),
            Contents::Game(mut game) => {
                // A car that was named by itself is not replaced by the one beside the driver.
                let is_of_project = |vehicle: &Path| {
                    let found = session.discovery.as_ref();
                    found.is_some_and(|found| found.car(&vehicle.to_string_lossy()).is_some())
                };
                if let Some(vehicle) = &self.vehicle
                    && (vehicle.exists() || is_of_project(vehicle))
                {
                    game.forget_vehicle();
                }
                Some(Edit::Game(game.into()))
            }
            _ => None,
        })
    }
}

/// The session as some edits will leave it. Names cannot be looked up until its driver is known.
fn after(edits: &[Edit], session: &Session) -> Session {
    let mut edited = session.clone();
    Edit::All(edits.to_vec()).apply(&mut edited);
    edited
}

fn log_column(text: &str) -> Result<(String, String), String> {
    let roles = LogRole::NAMES;
    let pair =
        text.split_once('=').map(|(role, name)| (role.trim().to_lowercase(), name.trim().into()));
    pair.filter(|(role, _)| roles.contains(&role.as_str()))
        .ok_or_else(|| format!("it needs ROLE=NAME, where ROLE is one of {}", roles.join(", ")))
}
