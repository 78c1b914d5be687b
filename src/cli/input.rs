//! The input and the options that every command shares.

use std::path::{Path, PathBuf};

use super::parsers::{Assignment, each_use, one_of, value_of};
use super::read_options::ReadOptions;
use super::route_options::RouteOptions;
use super::{Error, vehicle_option};
use crate::course::Conditions;
use crate::formats::drive_log::{LogChoice, LogRole};
use crate::formats::{Cause, Located, parameters, unreal};
use crate::jobs::{self, Contents, Opened};
use crate::session::{Edit, OpenedSession, Sample, Session, View};
use crate::sim::{Progress, SimError};

#[derive(clap::Args)]
pub struct Input {
    /// A road (JSON, CSV, OSM, GeoJSON, GPX, KML, KMZ, OpenDRIVE), an Unreal level or project, a session or a saved picture; without it, the built-in sample
    input: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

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
}

impl Inputs {
    /// One or more, each with the options over it.
    pub fn each(&self) -> impl Iterator<Item = Result<Loaded, Error>> {
        (0..self.input.len().max(1)).map(|index| self.load(index))
    }

    pub fn load(&self, index: usize) -> Result<Loaded, Error> {
        self.options.load(self.input.get(index))
    }
}

/// Later options win over earlier ones: the input, `--vehicle`, `--params`, the rest, `--set`.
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
    fps: Option<Assignment>,
    /// The road's friction [default: 1]
    #[arg(long, value_name = "X", allow_negative_numbers = true, value_parser = value_of(&Conditions::ROW.surface_friction))]
    surface_friction: Option<Assignment>,
    /// Seconds by which the controls are held back [default: 0]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = value_of(&Conditions::ROW.delay))]
    delay: Option<Assignment>,
    /// Physics steps in each frame [default: 1]
    #[arg(long, value_name = "N", value_parser = value_of(&Conditions::ROW.substeps))]
    substeps: Option<Assignment>,
    /// Laps of a loop [default: 1]
    #[arg(long, value_name = "N", value_parser = value_of(&Conditions::ROW.laps))]
    laps: Option<Assignment>,
    /// A log of a drive in the game; the car starts where it does
    #[arg(long, value_name = "FILE.csv")]
    log: Option<PathBuf>,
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
    world: super::world_options::WorldOptions,
}

/// An input with every option applied.
pub struct Loaded {
    pub opened: OpenedSession,
    /// Every file that was read, which no output may replace.
    pub files: Vec<PathBuf>,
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
    fn load(&self, input: Option<&PathBuf>) -> Result<Loaded, Error> {
        let mut opened = match input {
            Some(path) => self.open(path)?,
            None => OpenedSession::sample(self.sample.unwrap_or(Sample::FIRST)),
        };
        if self.mph {
            opened.view.speed_unit = crate::math::SpeedUnit::Mph;
        }
        let mut files: Vec<_> = [input, self.params.as_ref(), self.log.as_ref()]
            .into_iter()
            .flatten()
            .cloned()
            .chain(opened.session.inputs())
            .chain(self.world.files())
            .collect();
        let session = &mut opened.session;
        let warnings = &mut opened.warnings;

        let mut values = Vec::new();
        if let Some(vehicle) = &self.vehicle {
            values.push(vehicle_option::edit(vehicle, session, &mut files, warnings)?);
        }
        if let Some(edit) = self.params_edit(session, warnings)? {
            values.push(edit);
        }
        values.append(&mut self.world.value_edits(session)?);
        let named = [&self.fps, &self.surface_friction, &self.delay, &self.substeps, &self.laps];
        values.push(Edit::SetAll(named.into_iter().flatten().cloned().collect()));
        let driver = &session.scenario.setup.tuning;
        let set = each_use("--set", &self.set, |text| parameters::split_assignment(driver, text))?;
        values.push(Edit::SetAll(set));
        Edit::All(values).apply(session);

        Edit::Route(self.route.choice(&session.scenario, warnings)?).apply(session);
        if let Some(path) = &self.log {
            let choice =
                LogChoice { car: self.log_car, columns: self.log_column.iter().cloned().collect() };
            let log = jobs::open_log(path, choice, &session.scenario.network, warnings)?;
            Edit::overlay_log(&session.scenario, log).apply(session);
        }
        Edit::Scenery(self.world.scenery(&session.scenario)?).apply(session);
        Ok(Loaded { opened, files })
    }

    /// What `--params` asks for.
    fn params_edit(
        &self,
        session: &Session,
        warnings: &mut Vec<String>,
    ) -> Result<Option<Edit>, Error> {
        let Some(path) = &self.params else { return Ok(None) };
        let opened = jobs::open_values(path, &Progress::default())?;
        warnings.extend(opened.warnings);
        Ok(match opened.contents {
            Contents::Parameters(values) => Some(values.into()),
            Contents::Tuning(tuning) => Some(Edit::Tuning(tuning)),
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

    /// Opens the level that `--level` names, or else the usual one.
    fn open_project(&self, path: &Path) -> Result<OpenedSession, Error> {
        let levels = unreal::Levels::of(path)?;
        let pick = match &self.level {
            Some(name) => levels.named(name)?,
            None => levels.usual(&Progress::default())?,
        };
        let mut opened = self.open(&pick.path)?;
        opened.warnings.splice(..0, pick.warning);
        Ok(opened)
    }

    fn open(&self, path: &Path) -> Result<OpenedSession, Error> {
        // Only the levels that have to be are read.
        if unreal::is_project(path) {
            return self.open_project(path);
        }
        let how = &self.reading.read_as();
        let progress = &Progress::default();
        let opened = match &self.road_file {
            Some(road) => jobs::open_moved(path, road, progress),
            None => jobs::open_told(path, how, progress),
        };
        let Opened { contents, mut warnings, .. } = opened.map_err(|error| {
            if error.missing_road().is_some() && self.road_file.is_none() {
                Error::Moved(error)
            } else {
                error.into()
            }
        })?;
        let wrong_kind = |why: &str| {
            Cause::WrongKind { wanted: "a road or a session", why: why.into() }.in_file(path).into()
        };
        let (session, view, is_session) = match contents {
            Contents::Road(session) => (session, View::default(), false),
            Contents::Session(session, view) => (session, view, true),
            Contents::Pictured(session, view) => (session, view, false),
            Contents::Tuning(_) => {
                return Err(wrong_kind("it holds a tuning and no road, so give it to --params"));
            }
            Contents::Project(_) => return self.open_project(path),
            Contents::Game(_) => {
                return Err(wrong_kind(
                    "it holds values and no road, so give it to --params or --vehicle",
                ));
            }
            Contents::Parameters(_) => {
                return Err(wrong_kind("it holds parameters, so give it to --params"));
            }
            Contents::Parts(_) => return Err(wrong_kind("it holds parts, so give it to --parts")),
            Contents::Rules(_) => return Err(wrong_kind("it holds rules, so give it to --rules")),
            Contents::Vehicle(..) => {
                return Err(wrong_kind("it holds a vehicle, so give it to --vehicle"));
            }
        };
        if !how.is_empty() && session.read_as != *how {
            let unused =
                "It is neither a table nor GeoJSON, so the options for reading those were not used";
            warnings.push(unused.into());
        }
        let saved = is_session.then(|| session.clone());
        Ok(OpenedSession {
            session,
            view,
            path: Some(path.into()),
            saved,
            warnings,
            unsaved: self.road_file.is_some(),
        })
    }
}

fn log_column(text: &str) -> Result<(String, String), String> {
    let roles = LogRole::NAMES;
    let pair =
        text.split_once('=').map(|(role, name)| (role.trim().to_lowercase(), name.trim().into()));
    pair.filter(|(role, _)| roles.contains(&role.as_str()))
        .ok_or_else(|| format!("it needs ROLE=NAME, where ROLE is one of {}", roles.join(", ")))
}
