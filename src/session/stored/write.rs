//! Writing a session's file.

use std::path::Path;

use super::drivers::DriverList;
use super::layout::{
    DraftEntry, FORMAT, GameEntry, LogEntry, RoadEntry, SessionFile, StashEntry, VERSION,
};
use crate::driver::Tuning;
use crate::formats::game::{Found, GameValues};
use crate::formats::parameters::table;
use crate::formats::read_as::ReadAs;
use crate::formats::{road_json, vehicle_file};
use crate::params::Table;
use crate::session::{DriverCode, Session, Stash, View};
use crate::sim::{Param, Scenario};

/// The text of a session that is to be saved at `path`. Every value is in it, defaults included.
pub fn write(session: &Session, view: &View, path: &Path) -> String {
    text_of(session, view, path, true)
}

/// The text of a session that goes into a picture, with a user's own code only if the view shares it.
pub fn write_portable(session: &Session, view: &View) -> String {
    text_of(session, view, Path::new(""), view.shares_code)
}

/// A tuning's values, if it is the follower's.
fn follower_table(tuning: &Tuning) -> Option<toml::Table> {
    tuning.as_file().is_none().then(|| table(tuning.values()))
}

/// A tuning's values, if it is a driver file's.
fn file_table(tuning: &Tuning) -> Option<toml::Table> {
    tuning.as_file().is_some().then(|| table(tuning.values()))
}

fn text_of(session: &Session, view: &View, path: &Path, with_own_code: bool) -> String {
    let Scenario { route, scenery, setup, .. } = &session.scenario;
    let mut drivers = DriverList::default();
    let driver = drivers.number_of(&setup.tuning);
    let in_game_driver = drivers.number_of(&session.in_game);
    let mut stashes = Vec::new();
    for Stash { name, shown, is_automatic, tuning } in &session.stashes {
        stashes.push(StashEntry {
            name: name.clone(),
            shown: *shown,
            automatic: Some(*is_automatic),
            driver: drivers.number_of(tuning),
            follower: follower_table(tuning),
            tuning: file_table(tuning),
        });
    }
    // It may still show a signal of the driver before this one.
    let mut view = view.clone();
    view.bind_signals(&setup.tuning);
    let file = SessionFile {
        format: FORMAT.into(),
        version: VERSION,
        in_game_known: session.in_game_known,
        driver,
        driver_source: session.driver_file().and_then(|file| relative(file, path)),
        in_game_driver,
        route: route.clone(),
        follower: follower_table(&setup.tuning),
        tuning: file_table(&setup.tuning),
        in_game: Some(table(session.in_game.values())),
        vehicle: vehicle_file::table(session.preset, &setup.vehicle),
        conditions: table(setup.conditions.values()),
        view,
        stashes,
        bookmarks: session.bookmarks.clone(),
        auto_tune: session.tune_options.fitted_to(&setup.tuning),
        fitted_parts: setup.parts.clone(),
        own_parts: session.own_parts.clone(),
        table: session.matrix.clone(),
        scenery: scenery.clone(),
        draft: session.draft.as_deref().map(draft_entry),
        game: game_entry(session),
        drivers: drivers.entries(with_own_code),
        log: log_entry(session, path),
        road: road_entry(session, path),
    };
    toml::to_string(&file).expect("a session is plain data")
}

fn draft_entry(draft: &DriverCode) -> DraftEntry {
    DraftEntry { name: draft.name.clone(), text: draft.text.clone() }
}

/// `None` if nothing is known of a game.
fn game_entry(session: &Session) -> Option<GameEntry> {
    let mut game = (*session.game).clone();
    game.home = None;
    game.properties.clear();
    if game == GameValues::default() {
        return None;
    }
    let drivers = [&session.in_game, &session.scenario.setup.tuning, &Tuning::default()];
    let mut found = Vec::new();
    for Found { param, value, origin } in game.found {
        let Param::Driver(spec) = param else {
            // It needs its prefix if any of the drivers has taken its name.
            let names = drivers.iter().map(|driver| param.unique_name(driver));
            found.push([
                names.max_by_key(String::len).unwrap_or_default(),
                value.to_string(),
                origin,
            ]);
            continue;
        };
        if drivers.iter().any(|driver| driver.get(spec).is_some()) {
            found.push([spec.name.into(), value.to_string(), origin]);
        }
    }
    let GameValues { class, module, vehicle_name, car, start, unsimulated, in_code, .. } = game;
    Some(GameEntry { class, module, vehicle_name, car, start, unsimulated, in_code, found })
}

fn log_entry(session: &Session, path: &Path) -> Option<LogEntry> {
    let (log, choice) = match &session.log {
        Some(log) => (log.path.clone(), log.choice.clone()),
        None => session.unread_log.clone()?,
    };
    let source = relative(&log, path).unwrap_or_else(|| log.to_string_lossy().into());
    Some(LogEntry { source, choice })
}

/// A road whose file is gone, or has a name that is not Unicode, is kept inside.
fn road_entry(session: &Session, path: &Path) -> RoadEntry {
    let network = &session.scenario.network;
    match session.road_file().and_then(|road| relative(&road, path)) {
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
    }
}

/// The way from a session's folder to a file, with `/` on every system. `None` if the file is
/// gone or its name is not Unicode.
fn relative(file: &Path, session: &Path) -> Option<String> {
    let session = session.canonicalize().or_else(|_| std::path::absolute(session)).ok()?;
    let folder = session.parent()?.canonicalize().ok()?;
    let way = pathdiff::diff_paths(file.canonicalize().ok()?, folder)?;
    // On Windows there is no relative way to another drive.
    if !way.is_relative() {
        return file.to_str().map(String::from);
    }
    let parts: Option<Vec<_>> = way.iter().map(|part| part.to_str()).collect();
    Some(parts?.join("/"))
}
