//! Opening a command's INPUT as a session.

use std::path::Path;

use super::Error;
use crate::formats::{Cause, Located, unreal};
use crate::jobs::{self, Contents, OpenOptions, Opened};
use crate::session::{OpenedSession, View};
use crate::sim::Progress;

/// An input as its file has it, before any value is set.
pub struct OpenedInput {
    pub opened: OpenedSession,
    /// If a part of the file could not be read, the warning that says which.
    pub damage: Option<String>,
}

/// Opens a road, a session, a picture or a project. `level` is the name that `--level` gives.
pub fn open(path: &Path, level: Option<&str>, options: &OpenOptions) -> Result<OpenedInput, Error> {
    // Only the levels that have to be are read.
    if unreal::is_project(path) {
        return open_project(path, level, options);
    }
    let opened = jobs::open_with(path, options, &Progress::default());
    let Opened { contents, mut warnings, incomplete } = opened.map_err(|error| {
        if error.missing_road().is_some() && options.road.is_none() {
            Error::Moved(error)
        } else {
            error.into()
        }
    })?;
    let wrong_kind = |holds: &str, option: &str| {
        let why = format!("it holds {holds}, so give it to {option}");
        Err(Cause::WrongKind { wanted: "a road or a session", why }.in_file(path).into())
    };
    let saved =
        if let Contents::Session(session, _) = &contents { Some(session.clone()) } else { None };
    let (session, view) = match contents {
        Contents::Road(session) => (session, View::default()),
        Contents::Session(session, view) | Contents::Pictured(session, view) => (session, view),
        Contents::Project(_) => return open_project(path, level, options),
        Contents::Driver(_) => return Err(Error::DriverAsInput(path.into())),
        Contents::Tuning(_) => return wrong_kind("a tuning and no road", "--params"),
        Contents::Game(_) => return wrong_kind("values and no road", "--params or --vehicle"),
        Contents::Parameters(_) => return wrong_kind("parameters", "--params"),
        Contents::Parts(_) => return wrong_kind("parts", "--parts"),
        Contents::Rules(_) => return wrong_kind("rules", "--rules"),
        Contents::Vehicle(..) => return wrong_kind("a vehicle", "--vehicle"),
    };
    let damage = incomplete.then(|| warnings.first().cloned().unwrap_or_default());
    if !options.read_as.is_empty() && session.read_as != options.read_as {
        let unused =
            "It is neither a table nor GeoJSON, so the options for reading those were not used";
        warnings.push(unused.into());
    }
    let unsaved = options.road.is_some();
    let opened = OpenedSession { session, view, path: Some(path.into()), saved, warnings, unsaved };
    Ok(OpenedInput { opened, damage })
}

/// Opens the level that is named, or else the usual one.
fn open_project(
    path: &Path,
    level: Option<&str>,
    options: &OpenOptions,
) -> Result<OpenedInput, Error> {
    let levels = unreal::Levels::of(path)?;
    let pick = match level {
        Some(name) => levels.named(name)?,
        None => levels.usual(&Progress::default())?,
    };
    let mut input = open(&pick.path, level, options)?;
    if let Some(warning) = pick.warning {
        input.opened.warnings.insert(0, warning);
    }
    Ok(input)
}
