//! Writing a session's file.

use std::path::Path;

use super::layout::{FORMAT, GameEntry, LogEntry, RoadEntry, SessionFile, StashEntry, VERSION};
use crate::formats::game::{Found, GameValues};
use crate::formats::parameters::table;
use crate::formats::read_as::ReadAs;
use crate::formats::{road_json, vehicle_file};
use crate::params::Table;
use crate::session::{Session, Stash, View};
use crate::sim::Scenario;

/// The text of a session that is to be saved at `path`. Every value is in it, defaults included.
pub fn write(session: &Session, view: &View, path: &Path) -> String {
    let Scenario { route, scenery, setup, .. } = &session.scenario;
    let stash_entry = |stash: &Stash| StashEntry {
        name: stash.name.clone(),
        shown: stash.shown,
        tuning: table(stash.tuning.values()),
    };
    let file = SessionFile {
        format: FORMAT.into(),
        version: VERSION,
        in_game_known: session.in_game_known,
        route: route.clone(),
        tuning: table(setup.tuning.values()),
        in_game: Some(table(session.in_game.values())),
        vehicle: vehicle_file::table(session.preset, &setup.vehicle),
        conditions: table(setup.conditions.values()),
        view: view.clone(),
        stashes: session.stashes.iter().map(stash_entry).collect(),
        bookmarks: session.bookmarks.clone(),
        auto_tune: session.tune_options.clone(),
        fitted_parts: setup.parts.clone(),
        own_parts: session.own_parts.clone(),
        table: session.matrix.clone(),
        scenery: scenery.clone(),
        game: game_entry(&session.game),
        log: log_entry(session, path),
        road: road_entry(session, path),
    };
    toml::to_string(&file).expect("a session is plain data")
}

/// `None` if nothing is known of a game.
fn game_entry(game: &GameValues) -> Option<GameEntry> {
    if *game == (GameValues { home: game.home.clone(), ..GameValues::default() }) {
        return None;
    }
    let GameValues { class, module, vehicle_name, car, start, unsimulated, in_code, found, .. } =
        game.clone();
    let row =
        |found: Found| [found.param.spec().name.into(), found.value.to_string(), found.origin];
    let found = found.into_iter().map(row).collect();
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
