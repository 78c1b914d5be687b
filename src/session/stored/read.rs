//! Reading a session's file.

use std::path::{Path, PathBuf};

use super::drivers::StoredDrivers;
use super::layout::{FORMAT, GameEntry, RoadEntry, SessionFile, StashEntry, VERSION};
use crate::course::Conditions;
use crate::driver::Tuning;
use crate::formats::drive_log::LogChoice;
use crate::formats::game::{Found, GameValues};
use crate::formats::parameters::{self, Entries, WantedDriver};
use crate::formats::read_as::ReadAs;
use crate::formats::{
    Cause, FileError, Located, ReadError, check_header, parts_table, road_json, vehicle_file,
};
use crate::session::{DriverCode, Session, Source, Stash, View};
use crate::sim::{Owner, Scenario, Setup};
use crate::vehicle::VehicleParams;

/// The line that names the format is among so many of a file's first.
const HEADER_LINES: usize = 50;

/// What a session's file holds.
pub struct Stored {
    pub session: Session,
    pub view: View,
    /// The path of its drive log as the file has it, and the user's choices for that. The log is not read here.
    pub log: Option<(PathBuf, LogChoice)>,
    /// The path of its driver's own file, as the file has it. The session has the text, so that is not read either.
    pub driver_source: Option<PathBuf>,
    pub warnings: Vec<String>,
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
    read_with(text, &WantedDriver::default(), open_road)
}

/// The same for a session that may lack its driver's text, which `offered` may then supply.
pub fn read_with(
    text: &str,
    offered: &WantedDriver,
    open_road: impl FnOnce(&Path, &ReadAs) -> Result<Session, FileError>,
) -> Result<Stored, ReadError> {
    let mut file = parse(text)?;
    let drivers = StoredDrivers::new(text, &file.drivers, offered)?;
    let tuning = drivers.current(&file)?;
    let in_game = match &file.in_game {
        Some(entries) => drivers.tuning(file.in_game_driver, entries)?,
        None => tuning.clone(),
    };
    let mut stashes = Vec::new();
    for StashEntry { name, shown, automatic, driver, follower, tuning } in &file.stashes {
        let Some(entries) = follower.as_ref().or(tuning.as_ref()) else {
            return Err(impossible("[[stashes]]", &format!("the stash `{name}` has no values")));
        };
        let tuning = drivers.tuning(*driver, entries)?;
        let is_automatic = automatic.unwrap_or_else(|| name.starts_with(Stash::AUTOMATIC_STEM));
        stashes.push(Stash { name: name.clone(), shown: *shown, is_automatic, tuning });
    }
    let (preset, vehicle) = vehicle_file::from_entries(text, file.vehicle.clone())?;
    let conditions = conditions_in(text, &file.conditions, &vehicle)?;
    if drivers.has_stand_in {
        file.auto_tune = file.auto_tune.fitted_to(&tuning);
    }
    check_ranges(&file, &tuning)?;
    let unknown_signals = file.view.bind_signals(&tuning);
    if let Some(column) = unknown_signals.first().filter(|_| !drivers.has_stand_in) {
        return Err(impossible("[view]", &format!("there is no signal `{column}`")));
    }

    let road = road_of(&file.road, open_road)?;
    let network = road.scenario.network.clone();
    if let Some(id) = file.route.road.as_ref().filter(|id| network.road(id).is_none()) {
        let why = format!("the road's file no longer has a control point `{id}` on a road");
        return Err(impossible("[route]", &why));
    }

    let game = game_values(file.game.unwrap_or_default(), [&in_game, &tuning], &road.game)?;
    let mut setup = Setup { tuning, vehicle, parts: Vec::new(), conditions };
    for part in file.fitted_parts {
        setup.fit(part.slot(), Some(part));
    }
    let mut session = Session {
        scenario: Scenario { network, route: file.route, scenery: file.scenery, setup },
        preset,
        game: game.into(),
        in_game,
        in_game_known: file.in_game_known,
        stashes,
        draft: file.draft.map(|draft| DriverCode::new(draft.name, None, &draft.text).into()),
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
        driver_source: file.driver_source.map(PathBuf::from),
        warnings: drivers.warnings,
    })
}

/// Reads just the tuning of a session that has a driver file, so that its road need not be there.
pub fn read_tuning(text: &str) -> Result<Option<Tuning>, ReadError> {
    // Any other is read as a parameter file, which asks less of it.
    let Some(file) = parse(text).ok().filter(|file| file.driver.is_some()) else { return Ok(None) };
    StoredDrivers::new(text, &file.drivers, &WantedDriver::default())?.current(&file).map(Some)
}

fn parse(text: &str) -> Result<SessionFile<Entries>, ReadError> {
    let syntax = |error| ReadError::toml(text, &error);
    check_header(toml::from_str(text).map_err(syntax)?, FORMAT, VERSION, "a splinetune session")?;
    toml::from_str(text).map_err(syntax)
}

fn conditions_in(
    text: &str,
    entries: &Entries,
    vehicle: &VehicleParams,
) -> Result<Conditions, ReadError> {
    let mut setup = Setup::default();
    // Left out, the room past the end of a road is what suits the size of the car.
    setup.conditions.run_off =
        Setup::starting_with(&setup.tuning, vehicle.clone()).conditions.run_off;
    let values = parameters::from_entries(&setup.tuning, text, entries)?;
    setup.apply(parameters::only(values, Owner::Conditions)?);
    Ok(setup.conditions)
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

/// A found value is of one of `drivers`, or of the follower. What is not stored is taken from
/// `of_road`, which is what has just been read with the session's road.
fn game_values(
    entry: GameEntry,
    drivers: [&Tuning; 2],
    of_road: &GameValues,
) -> Result<GameValues, ReadError> {
    let GameEntry { class, module, vehicle_name, car, start, unsimulated, in_code, found: rows } =
        entry;
    let mut found = Vec::new();
    for [name, value, origin] in rows {
        let read =
            |driver: &Tuning| parameters::split_assignment(driver, &format!("{name}={value}"));
        match drivers
            .into_iter()
            .map(read)
            .find(Result::is_ok)
            .unwrap_or_else(|| read(&Tuning::default()))
        {
            Ok((param, value)) => found.push(Found { param, value, origin }),
            // The driver's text may have been edited since, and refuse what the game had.
            Err(_) if drivers.iter().any(|driver| driver.as_file().is_some()) => {}
            Err(error) => return Err(error.at("[game]")),
        }
    }
    let home = of_road.home.clone();
    let properties = if class == of_road.class { of_road.properties.clone() } else { Vec::new() };
    Ok(GameValues {
        found,
        vehicle_name,
        home,
        unsimulated,
        in_code,
        properties,
        class,
        module,
        car,
        start,
    })
}
