//! The input and the options that every command shares.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Error;
use super::road_options::{ReadOptions, RouteOptions};
use crate::app::Launch;
use crate::formats::drive_log::{self, LogChoice};
use crate::formats::game::{Found, GameValues};
use crate::formats::{Cause, Located, file, parameters, unreal, vehicle_file};
use crate::jobs::{self, Contents, Opened};
use crate::params::{Value, ValueError};
use crate::session::{Sample, View};
use crate::sim::{Param, Progress, SimError};
use crate::vehicle::Preset;

pub type Assignment = (Param, Value);

#[derive(clap::Args)]
pub struct Input {
    /// A road, an Unreal level or project, a session or a saved picture; without it, the built-in sample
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
    /// The level to open, if INPUT is a project; else the editor's start-up level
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
    /// The follower's values, in any exported form or from a Blueprint; what it leaves out is the default
    #[arg(long, value_name = "FILE")]
    params: Option<PathBuf>,
    /// Set any parameter; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parameters::split_assignment)]
    set: Vec<Assignment>,
    /// sports, offroad, sedan, rc10, pawn, rail, a vehicle file or Blueprint, or wheelbase=M,mass=KG,lock=DEG,top_speed=KMH,grip=G
    #[arg(long, value_name = "PRESET|FILE")]
    vehicle: Option<PathBuf>,
    /// Frames a second [default: 60]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_of("FrameRate"))]
    fps: Option<Assignment>,
    /// The road's friction [default: 1]
    #[arg(long, value_name = "X", allow_negative_numbers = true, value_parser = value_of("SurfaceFriction"))]
    surface_friction: Option<Assignment>,
    /// Seconds by which the controls are held back [default: 0]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = value_of("Delay"))]
    delay: Option<Assignment>,
    /// Physics steps in each frame [default: 1]
    #[arg(long, value_name = "N", value_parser = value_of("Substeps"))]
    substeps: Option<Assignment>,
    /// Laps of a loop [default: 1]
    #[arg(long, value_name = "N", value_parser = value_of("Laps"))]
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

pub struct Loaded {
    pub launch: Launch,
    /// Every file that was read, which no output may replace.
    pub files: Vec<PathBuf>,
}

impl Loaded {
    pub fn sim_error(&self, error: SimError) -> Error {
        let name = &self.launch.session.scenario.network.name;
        Error::Sim {
            road: self
                .launch
                .opened
                .as_ref()
                .map_or(name.clone(), |path| path.display().to_string()),
            error,
        }
    }
}

impl Options {
    fn load(&self, input: Option<&PathBuf>) -> Result<Loaded, Error> {
        let mut launch = match input {
            Some(path) => self.open(path)?,
            None => Launch::sample(self.sample.unwrap_or(Sample::FIRST)),
        };
        if self.mph {
            launch.view.speed_unit = crate::math::SpeedUnit::Mph;
        }
        let mut files: Vec<_> = [input, self.params.as_ref(), self.log.as_ref()]
            .into_iter()
            .flatten()
            .cloned()
            .chain(launch.session.inputs())
            .chain(self.world.files())
            .collect();
        let as_opened = launch.session.scenario.setup.clone();
        let (session, warnings) = (&mut launch.session, &mut launch.warnings);
        let mut values_in = |path: &Path| {
            jobs::open_values(path, &Progress::default()).map(|opened| {
                warnings.extend(opened.warnings);
                opened.contents
            })
        };

        if let Some(vehicle) = &self.vehicle {
            match vehicle.to_str().and_then(Preset::named) {
                Some(preset) => session.choose_preset(preset),
                None if unreal::is_package(vehicle) => match values_in(vehicle)? {
                    Contents::Game(game) if game.has_vehicle() || game.is_empty() => {
                        let found = game.found.into_iter().filter(Found::is_of_vehicle).collect();
                        session.take_game(GameValues { found, ..GameValues::default() });
                        files.push(vehicle.clone());
                    }
                    _ => {
                        return Err(Cause::WrongKind {
                            wanted: "a vehicle",
                            why: "it sets no value of one".into(),
                        }
                        .in_file(vehicle)
                        .into());
                    }
                },
                None if vehicle.exists() => {
                    let (preset, car) = file::read(vehicle, vehicle_file::read)?;
                    session.choose_vehicle(preset, car);
                    files.push(vehicle.clone());
                }
                None if vehicle.to_string_lossy().contains('=') => {
                    let sketch = vehicle_file::read_sketch(&vehicle.to_string_lossy());
                    session.choose_vehicle(
                        Preset::Sedan,
                        sketch.map_err(|error| Error::Usage(format!("--vehicle: {error}")))?.car(),
                    );
                }
                None => {
                    let (name, presets) = (vehicle.display(), Preset::NAMES.join(", "));
                    return Err(Error::Usage(format!(
                        "--vehicle: `{name}` is neither a file nor one of {presets}"
                    )));
                }
            }
        }
        match self.params.as_deref().map(values_in).transpose()? {
            Some(Contents::Parameters(values)) => session.import(values),
            Some(Contents::Tuning(follower)) => session.scenario.setup.follower = *follower,
            // A car that was named by itself is not replaced by the one beside the follower.
            Some(Contents::Game(mut game)) => {
                game.found.retain(|found| {
                    !found.is_of_vehicle()
                        || self.vehicle.as_ref().is_none_or(|vehicle| !vehicle.exists())
                });
                session.take_game(game);
            }
            _ => {}
        }
        self.world.apply_values(session)?;
        let scenario = &mut session.scenario;
        let named = [&self.fps, &self.surface_friction, &self.delay, &self.substeps, &self.laps];
        scenario.setup.apply(named.into_iter().flatten().chain(&self.set).cloned());

        scenario.setup.follow_car_since(&as_opened);

        self.route.apply(scenario, warnings)?;
        if let Some(path) = &self.log {
            let choice =
                LogChoice { car: self.log_car, columns: self.log_column.iter().cloned().collect() };
            session.overlay(jobs::open_log(path, choice, warnings)?);
        }
        self.world.place(&mut session.scenario)?;
        Ok(Loaded { launch, files })
    }

    fn open(&self, path: &Path) -> Result<Launch, Error> {
        let (how, progress) = (&self.reading.read_as(), &Progress::default());
        let opened = self.road_file.as_ref().map_or_else(
            || jobs::open_told(path, how, progress),
            |road| jobs::open_moved(path, road, progress),
        );
        let Opened { contents, warnings, .. } = opened.map_err(|error| {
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
            Contents::Project(levels) => return self.open(levels.pick(self.level.as_deref())?),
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
        let mut warnings = warnings;
        warnings.extend((!how.is_empty() && session.read_as != *how).then(|| {
            "It is neither a table nor GeoJSON, so the options for reading those were not used"
                .into()
        }));
        let saved = is_session.then(|| session.clone());
        Ok(Launch {
            session,
            view,
            opened: Some(path.into()),
            saved,
            warnings,
            unsaved: self.road_file.is_some(),
        })
    }
}

fn log_column(text: &str) -> Result<(String, String), String> {
    let roles = drive_log::ROLES.map(|(role, _)| role);
    let pair =
        text.split_once('=').map(|(role, name)| (role.trim().to_lowercase(), name.trim().into()));
    pair.filter(|(role, _)| roles.contains(&role.as_str()))
        .ok_or_else(|| format!("it needs ROLE=NAME, where ROLE is one of {}", roles.join(", ")))
}

/// Parses the name of one of our choices, and lists them in the help.
pub fn one_of<T: Clone + Send + Sync + 'static>(
    names: &'static [&'static str],
    named: fn(&str) -> Option<T>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names).map(move |name| named(&name).expect("clap checked the name"))
}

pub fn value_of(name: &'static str) -> impl Fn(&str) -> Result<Assignment, ValueError> + Clone {
    move |text| parameters::split_assignment(&format!("{name}={text}"))
}

pub fn number_in(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number =
            text.trim().replace(',', ".").parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("it needs a number from {} to {}", range.start(), range.end()))
    }
}
