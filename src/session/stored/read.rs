//! Reading a session's file.

use std::path::{Path, PathBuf};

use super::layout::{FORMAT, GameEntry, RoadEntry, SessionFile, StashEntry, VERSION};
use crate::driver::Tuning;
use crate::formats::drive_log::LogChoice;
use crate::formats::game::{Found, GameValues};
use crate::formats::parameters::{self, Entries};
use crate::formats::read_as::ReadAs;
use crate::formats::{
    Cause, FileError, Located, ReadError, check_header, parts_table, road_json, vehicle_file,
};
use crate::session::{Session, Source, Stash, View};
use crate::sim::{Owner, Scenario, Setup};

/// The line that names the format is among so many of a file's first.
const HEADER_LINES: usize = 50;

/// What a session's file holds.
pub struct Stored {
    pub session: Session,
    pub view: View,
    /// The path of its drive log as the file has it, and the user's choices for that. The log is not read here.
    pub log: Option<(PathBuf, LogChoice)>,
}

/// Whether some text says that it is a session.
pub fn looks_like(text: &str) -> bool {
    let names_format =
        |line: &str| line.trim_start().starts_with("format") && line.contains(FORMAT);
    text.lines().take(HEADER_LINES).any(names_format)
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
    check_ranges(&file, &driver)?;
    if let Some(column) = file.view.bind_signals(&driver).first() {
        return Err(impossible("[view]", &format!("there is no signal `{column}`")));
    }

    let road = road_of(&file.road, open_road)?;
    let network = road.scenario.network.clone();
    if let Some(id) = file.route.road.as_ref().filter(|id| network.road(id).is_none()) {
        let why = format!("the road's file no longer has a control point `{id}` on a road");
        return Err(impossible("[route]", &why));
    }

    let mut setup = Setup { tuning, vehicle, parts: Vec::new(), conditions };
    for part in file.fitted_parts {
        setup.fit(part.slot(), Some(part));
    }
    let mut session = Session {
        scenario: Scenario { network, route: file.route, scenery: file.scenery, setup },
        preset,
        game: game_values(file.game.unwrap_or_default(), &driver, road.game.home.clone())?.into(),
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
    let log = file.log.map(|log| (log.source.into(), log.choice));
    Ok(Stored { session, view: file.view, log })
}

fn impossible(place: &str, why: &str) -> ReadError {
    Cause::Impossible(why.into()).at(place)
}

/// Refuses what is well formed and yet could not have been set in the program.
fn check_ranges(file: &SessionFile<Entries>, driver: &Tuning) -> Result<(), ReadError> {
    if file.route.start.is_some_and(|start| !start.is_valid()) {
        return Err(impossible("[route.start]", "it is not a place in the world"));
    }
    if !file.route.is_valid() {
        return Err(impossible("[route]", "its stops or its smoothing are out of range"));
    }
    if !file.auto_tune.is_valid(driver) {
        return Err(impossible("[auto_tune]", "it has an unknown name, or a number out of range"));
    }
    if !file.scenery.is_valid() {
        let why = "a zone, an obstacle, an upset or a rule is out of range, or there are too many";
        return Err(impossible("[scenery]", why));
    }
    if !file.table.is_valid() || file.own_parts.len() > parts_table::MAX_PARTS {
        return Err(impossible("[table]", "it has too many rows or columns"));
    }
    if !file.view.is_valid() {
        return Err(impossible("[view]", "its camera or zoom cannot be shown"));
    }
    Ok(())
}

/// A session of just the road, from its own file or from inside this one.
fn road_of(
    entry: &RoadEntry,
    open_road: impl FnOnce(&Path, &ReadAs) -> Result<Session, FileError>,
) -> Result<Session, ReadError> {
    let unopened = |error: FileError| ReadError::from(Cause::Road(error.into()));
    match (&entry.source, &entry.inside) {
        (Some(path), None) => open_road(Path::new(path), &entry.read_as).map_err(unopened),
        (None, Some(json)) => {
            let mut network = road_json::read(json, "Road".into())
                .map_err(|error| unopened(error.in_file(Path::new("[road] inside"))))?;
            network.convention = entry.convention.unwrap_or(network.convention);
            if !network.convention.unit_m.is_normal() {
                return Err(impossible("[road.convention]", "its unit is not a length"));
            }
            Ok(Session::new(network, Source::Inside))
        }
        _ => Err(impossible("[road]", "it needs either `source` or `inside`")),
    }
}

/// `home` is that of the session's road.
fn game_values(
    entry: GameEntry,
    driver: &Tuning,
    home: Option<PathBuf>,
) -> Result<GameValues, ReadError> {
    let GameEntry { class, module, vehicle_name, car, start, unsimulated, in_code, found: rows } =
        entry;
    let mut found = Vec::new();
    for [name, value, origin] in rows {
        let (param, value) = parameters::split_assignment(driver, &format!("{name}={value}"))
            .map_err(|error| error.at("[game]"))?;
        found.push(Found { param, value, origin });
    }
    Ok(GameValues { home, class, module, vehicle_name, car, start, unsimulated, in_code, found })
}
