//! A session as TOML.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Bookmark, Session, Source, Stash, TuneOptions, View};
use crate::analysis::Matrix;
use crate::course::{Placement, RouteChoice, Scenery};
use crate::driver::Tuning;
use crate::formats::drive_log::LogChoice;
use crate::formats::game::{Found, GameValues};
use crate::formats::parameters::{self, Entries, table};
use crate::formats::read_as::ReadAs;
use crate::formats::{
    Cause, FileError, Located, ReadError, check_header, parts_table, road_json, vehicle_file,
};
use crate::params::Table;
use crate::road::Convention;
use crate::sim::{Owner, Scenario, Setup};
use crate::vehicle::Part;

const FORMAT: &str = "splinetune-session";
const VERSION: u32 = 1;

/// `Values` is a flat table of parameters: with places when it is read, and in order when written.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SessionFile<Values: Default> {
    format: String,
    version: u32,
    #[serde(default)]
    in_game_known: bool,
    #[serde(default)]
    route: RouteChoice,
    #[serde(default, rename = "follower")]
    tuning: Values,
    /// Left out, it is the same as `tuning`.
    in_game: Option<Values>,
    #[serde(default)]
    vehicle: Values,
    #[serde(default)]
    conditions: Values,
    #[serde(default)]
    view: View,
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    stashes: Vec<StashEntry<Values>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    bookmarks: Vec<Bookmark>,
    #[serde(default, skip_serializing_if = "TuneOptions::is_usual")]
    auto_tune: TuneOptions,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    fitted_parts: Vec<Arc<Part>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    own_parts: Vec<Arc<Part>>,
    #[serde(default)]
    table: Matrix,
    #[serde(default)]
    scenery: Arc<Scenery>,
    game: Option<GameEntry>,
    log: Option<LogEntry>,
    road: RoadEntry,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StashEntry<Values> {
    name: String,
    #[serde(default)]
    shown: bool,
    #[serde(rename = "follower")]
    tuning: Values,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct GameEntry {
    class: Option<String>,
    module: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    vehicle_name: Option<String>,
    car: Option<String>,
    start: Option<Placement>,
    unsimulated: Vec<String>,
    in_code: Vec<String>,
    /// The name, the value and the origin of each.
    found: Vec<[String; 3]>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct LogEntry {
    source: String,
    #[serde(default)]
    choice: LogChoice,
}

pub struct Stored {
    pub session: Session,
    pub view: View,
    /// The path of its drive log, as the session has it. The log is not read here.
    pub log: Option<(PathBuf, LogChoice)>,
}

impl GameEntry {
    fn of(game: &GameValues) -> Option<Self> {
        let GameValues { class, module, vehicle_name, car, start, unsimulated, in_code, .. } =
            game.clone();
        let found = game.found.iter().map(|found| {
            [found.param.spec().name.into(), found.value.to_string(), found.origin.clone()]
        });
        let nothing = GameValues { home: game.home.clone(), ..GameValues::default() };
        (*game != nothing).then(|| Self {
            vehicle_name,
            class,
            module,
            car,
            start,
            unsimulated,
            in_code,
            found: found.collect(),
        })
    }

    /// `home` is that of the session's road.
    fn values(self, driver: &Tuning, home: Option<PathBuf>) -> Result<GameValues, ReadError> {
        let Self { class, module, vehicle_name, car, start, unsimulated, in_code, found } = self;
        let read = |[name, value, origin]: [String; 3]| {
            let (param, value) = parameters::split_assignment(driver, &format!("{name}={value}"))
                .map_err(|error| error.at("[game]"))?;
            Ok::<_, ReadError>(Found { param, value, origin })
        };
        Ok(GameValues {
            vehicle_name,
            home,
            class,
            module,
            car,
            start,
            unsimulated,
            in_code,
            found: found.into_iter().map(read).collect::<Result<_, _>>()?,
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RoadEntry {
    /// Relative to the session's folder.
    source: Option<String>,
    #[serde(default, skip_serializing_if = "ReadAs::is_empty")]
    read_as: ReadAs,
    /// The road itself, as our JSON.
    inside: Option<String>,
    /// That of the file which a road inside came from.
    convention: Option<Convention>,
}

pub fn looks_like(text: &str) -> bool {
    text.lines()
        .take(50)
        .any(|line| line.trim_start().starts_with("format") && line.contains(FORMAT))
}

/// Reads a session. `open_road` is given the road's path, as the session has it.
pub fn read(
    text: &str,
    open_road: impl FnOnce(&Path, &ReadAs) -> Result<Session, FileError>,
) -> Result<Stored, ReadError> {
    let syntax = |error| ReadError::toml(text, &error);
    check_header(toml::from_str(text).map_err(syntax)?, FORMAT, VERSION, "a splinetune session")?;
    let mut file: SessionFile<Entries> = toml::from_str(text).map_err(syntax)?;

    let driver = Tuning::default();
    let values = |entries, owner| -> Result<Setup, ReadError> {
        let mut setup = Setup { tuning: driver.clone(), ..Setup::default() };
        setup.apply(parameters::only(parameters::from_entries(&driver, text, entries)?, owner)?);
        Ok(setup)
    };
    let tuning_in = |entries| values(entries, Owner::Driver).map(|setup| setup.tuning);
    let tuning = tuning_in(&file.tuning)?;
    let in_game = tuning_in(file.in_game.as_ref().unwrap_or(&file.tuning))?;
    let conditions = values(&file.conditions, Owner::Conditions)?.conditions;
    let mut stashes = Vec::new();
    for StashEntry { name, shown, tuning } in &file.stashes {
        stashes.push(Stash { name: name.clone(), shown: *shown, tuning: tuning_in(tuning)? });
    }
    let (preset, vehicle) = vehicle_file::from_entries(text, file.vehicle.clone())?;

    let impossible = |place: &str, why: &str| Err(Cause::Impossible(why.into()).at(place));
    if !file.route.start.is_none_or(|start| start.is_valid()) {
        return impossible("[route.start]", "it is not a place in the world");
    }
    if !file.route.is_valid() {
        return impossible("[route]", "its stops or its smoothing are out of range");
    }
    if !file.auto_tune.is_valid(&driver) {
        return impossible("[auto_tune]", "it has an unknown name, or a number out of range");
    }
    if !file.scenery.is_valid() {
        return impossible(
            "[scenery]",
            "a zone, an obstacle, an upset or a rule is out of range, or there are too many",
        );
    }
    if !file.table.is_valid() || file.own_parts.len() > parts_table::MOST {
        return impossible("[table]", "it has too many rows or columns");
    }
    if let Some(column) = file.view.bind_signals(&driver).first() {
        return impossible("[view]", &format!("there is no signal `{column}`"));
    }
    if !file.view.is_valid() {
        return impossible("[view]", "its camera or zoom cannot be shown");
    }
    let road = match (&file.road.source, &file.road.inside) {
        (Some(path), None) => open_road(Path::new(path), &file.road.read_as)
            .map_err(|error| Cause::Road(error.into()))?,
        (None, Some(json)) => {
            let inside =
                |error: ReadError| Cause::Road(error.in_file(Path::new("[road] inside")).into());
            let mut network = road_json::read(json, "Road".into()).map_err(inside)?;
            network.convention = file.road.convention.unwrap_or(network.convention);
            if !network.convention.unit_m.is_normal() {
                return impossible("[road.convention]", "its unit is not a length");
            }
            Session::new(network, Source::Inside)
        }
        _ => return impossible("[road]", "it needs either `source` or `inside`"),
    };
    let network = road.scenario.network.clone();
    if let Some(id) = file.route.road.as_ref().filter(|id| network.road(id).is_none()) {
        return impossible(
            "[route]",
            &format!("the road's file no longer has a control point `{id}` on a road"),
        );
    }

    let mut setup = Setup { tuning, vehicle, parts: Vec::new(), conditions };
    file.fitted_parts.into_iter().for_each(|part| setup.fit(part.slot(), Some(part)));
    let scenario = Scenario { network, route: file.route, scenery: file.scenery, setup };
    let game = file.game.unwrap_or_default().values(&driver, road.game.home.clone())?.into();
    let mut session = Session {
        scenario,
        preset,
        game,
        in_game,
        in_game_known: file.in_game_known,
        stashes,
        bookmarks: file.bookmarks,
        tune_options: file.auto_tune,
        matrix: file.table,
        own_parts: file.own_parts,
        ..road
    };
    session.take_followers_walk();
    Ok(Stored {
        session,
        view: file.view,
        log: file.log.map(|log| (log.source.into(), log.choice)),
    })
}

/// The text of a session that is to be saved at `path`. Every value is in it, defaults included.
pub fn write(session: &Session, view: &View, path: &Path) -> String {
    let Scenario { network, route, scenery, setup } = &session.scenario;
    let road = match session.road_file().and_then(|road| relative(&road, path)) {
        Some(source) => RoadEntry {
            source: Some(source),
            read_as: session.read_as.clone(),
            inside: None,
            convention: None,
        },
        None => RoadEntry {
            source: None,
            read_as: ReadAs::default(),
            inside: Some(road_json::write(network)),
            convention: Some(network.convention),
        },
    };
    let log = session
        .log
        .as_ref()
        .map(|log| (log.path.clone(), log.choice.clone()))
        .or(session.unread_log.clone());
    let log = log.map(|(log, choice)| LogEntry {
        source: relative(&log, path).unwrap_or_else(|| log.to_string_lossy().into()),
        choice,
    });
    let file = SessionFile {
        format: FORMAT.into(),
        version: VERSION,
        in_game_known: session.in_game_known,
        route: route.clone(),
        tuning: table(setup.tuning.values()),
        in_game: Some(table(session.in_game.values())),
        vehicle: vehicle_file::table(session.preset, &setup.vehicle),
        stashes: session
            .stashes
            .iter()
            .map(|stash| StashEntry {
                name: stash.name.clone(),
                shown: stash.shown,
                tuning: table(stash.tuning.values()),
            })
            .collect(),
        bookmarks: session.bookmarks.clone(),
        auto_tune: session.tune_options.clone(),
        fitted_parts: setup.parts.clone(),
        own_parts: session.own_parts.clone(),
        table: session.matrix.clone(),
        scenery: scenery.clone(),
        game: GameEntry::of(&session.game),
        log,
        conditions: table(setup.conditions.values()),
        view: view.clone(),
        road,
    };
    toml::to_string(&file).expect("a session is plain data")
}

/// The way from a session's folder to its road, with `/` on every system. `None` if the road is
/// gone or its name is not Unicode, and so has to be kept inside.
fn relative(road: &Path, session: &Path) -> Option<String> {
    let session: PathBuf = session.canonicalize().or_else(|_| std::path::absolute(session)).ok()?;
    let path =
        pathdiff::diff_paths(road.canonicalize().ok()?, session.parent()?.canonicalize().ok()?)?;
    // On Windows there is no relative way to another drive.
    let parts: Option<Vec<_>> = path.iter().map(|part| part.to_str()).collect();
    if path.is_relative() { Some(parts?.join("/")) } else { road.to_str().map(String::from) }
}
