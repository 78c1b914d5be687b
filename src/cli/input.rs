//! The input and the options that every command shares.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use glam::DVec3;

use super::Error;
use crate::app::Launch;
use crate::formats::{Cause, Located, file, parameters, vehicle_file};
use crate::jobs::{self, Contents, Opened};
use crate::params::{Value, ValueError, nearest_name};
use crate::road::Network;
use crate::session::{Sample, View};
use crate::sim::{Param, Placement, SimError};
use crate::vehicle::Preset;

type Assignment = (Param, Value);

/// Later options win over earlier ones: the input, `--vehicle`, `--params`, the rest, `--set`.
#[derive(clap::Args)]
pub struct Input {
    /// A road or a session; without it, the built-in sample
    input: Option<PathBuf>,
    /// A built-in sample, in place of INPUT
    #[arg(long, value_name = "NAME", conflicts_with = "input", ignore_case = true, value_parser = one_of(Sample::NAMES, Sample::named))]
    sample: Option<Sample>,
    /// The follower's values, as TOML, JSON or C++; what it leaves out is the default
    #[arg(long, value_name = "FILE")]
    params: Option<PathBuf>,
    /// Set any parameter; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parameters::split_assignment)]
    set: Vec<Assignment>,
    /// sports, offroad, sedan, or a vehicle file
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
    /// Where the car is put, in metres and degrees on Unreal's axes
    #[arg(long, value_name = "X,Y,Z,YAW", allow_hyphen_values = true, value_parser = placement)]
    start: Option<Placement>,
    /// The road to drive, by name or by its number in `info`; else the longest
    #[arg(long, value_name = "NAME")]
    road: Option<String>,
    /// Drive the road the other way, from an assumed start
    #[arg(long, conflicts_with = "start")]
    reverse: bool,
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

impl Input {
    pub fn load(&self) -> Result<Loaded, Error> {
        let mut launch = match &self.input {
            Some(path) => open(path)?,
            None => Launch::sample(self.sample.unwrap_or(Sample::FIRST)),
        };
        let session = &mut launch.session;
        let mut files: Vec<_> =
            self.input.iter().chain(&self.params).cloned().chain(session.road_file()).collect();

        if let Some(vehicle) = &self.vehicle {
            match vehicle.to_str().and_then(Preset::named) {
                Some(preset) => session.choose_preset(preset),
                None if vehicle.exists() => {
                    (session.preset, session.scenario.setup.vehicle) =
                        file::read(vehicle, vehicle_file::read)?;
                    files.push(vehicle.clone());
                }
                None => {
                    let (name, presets) = (vehicle.display(), Preset::NAMES.join(", "));
                    return Err(Error::Usage(format!(
                        "--vehicle: `{name}` is neither a file nor one of {presets}"
                    )));
                }
            }
        }
        if let Some(params) = &self.params {
            session.import(file::read(params, parameters::read)?);
        }
        let scenario = &mut session.scenario;
        let named = [&self.fps, &self.surface_friction, &self.delay, &self.substeps, &self.laps];
        scenario.setup.apply(named.into_iter().flatten().chain(&self.set).cloned());

        if let Some(name) = &self.road {
            scenario.route.road = Some(road_id(&scenario.network, name)?);
        }
        if self.start.is_some() || self.road.is_some() || self.reverse {
            (scenario.route.start, scenario.route.reversed) = (self.start, self.reverse);
        }
        Ok(Loaded { launch, files })
    }
}

fn open(path: &Path) -> Result<Launch, Error> {
    let Opened { contents, warnings } = jobs::open(path)?;
    let wrong_kind = |why: &str| {
        Cause::WrongKind { wanted: "a road or a session", why: why.into() }.in_file(path).into()
    };
    let (session, view, is_session) = match contents {
        Contents::Road(session) => (session, View::default(), false),
        Contents::Session(session, view) => (session, view, true),
        Contents::Parameters(_) => {
            return Err(wrong_kind("it holds parameters, so give it to --params"));
        }
        Contents::Vehicle(..) => {
            return Err(wrong_kind("it holds a vehicle, so give it to --vehicle"));
        }
    };
    let saved = is_session.then(|| session.clone());
    Ok(Launch { session, view, opened: Some(path.into()), saved, warnings })
}

fn road_id(network: &Network, name: &str) -> Result<String, Error> {
    let roads = network.roads();
    let named: Vec<_> =
        roads.iter().filter(|road| road.name.to_lowercase() == name.to_lowercase()).collect();
    let numbered = name.parse::<usize>().ok().and_then(|number| roads.get(number.checked_sub(1)?));
    match (&named[..], numbered) {
        (&[road], _) | (&[], Some(road)) => Ok(road.id.clone()),
        ([], None) => {
            let nearest =
                nearest_name(name, roads.iter().map(|road| road.name.as_str())).unwrap_or_default();
            Err(Error::Usage(format!(
                "--road: {} has no road `{name}`; the nearest is `{nearest}`",
                network.name
            )))
        }
        _ => Err(Error::Usage(format!(
            "--road: {} roads are called `{name}`; give its number in `info`",
            named.len()
        ))),
    }
}

/// Parses the name of one of our choices, and lists them in the help.
pub fn one_of<T: Clone + Send + Sync + 'static>(
    names: &'static [&'static str],
    named: fn(&str) -> Option<T>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names).map(move |name| named(&name).expect("clap checked the name"))
}

fn value_of(name: &'static str) -> impl Fn(&str) -> Result<Assignment, ValueError> + Clone {
    move |text| parameters::split_assignment(&format!("{name}={text}"))
}

fn placement(text: &str) -> Result<Placement, &'static str> {
    let numbers: Result<Vec<f64>, _> =
        text.split(',').map(|number| number.trim().parse()).collect();
    let placement = match numbers.as_deref() {
        Ok(&[x, y, z, yaw_deg]) => Some(Placement { position_m: DVec3::new(x, y, z), yaw_deg }),
        _ => None,
    };
    placement.filter(Placement::is_possible).ok_or("it needs four numbers, such as 10,-2.5,0,90")
}
