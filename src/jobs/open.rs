//! Opening a file of any kind, told by its content.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::contents::{Contents, Opened, OpenedRoad};
use crate::driver::Tuning;
use crate::formats::drive_log::{self, LogChoice};
use crate::formats::parameters;
use crate::formats::read_as::ReadAs;
use crate::formats::unreal::{self, Levels};
use crate::formats::{
    Cause, FileError, Located, ReadError, file, maps, parts_table, png, point_list, road_json,
    rules_table, vehicle_file,
};
use crate::road::Network;
use crate::session::{Log, Session, Source, stored};
use crate::sim::{Progress, Scenario, Setup};

/// The first bytes of a gzip and of a bzip2 file.
const COMPRESSED: [&[u8]; 2] = [b"\x1f\x8b", b"BZh9"];

/// Opens a file of any kind.
pub fn open(path: &Path, progress: &Progress) -> Result<Opened, FileError> {
    open_told(path, &ReadAs::default(), progress)
}

/// Opens a file with what the user has said of its numbers.
pub fn open_told(path: &Path, how: &ReadAs, progress: &Progress) -> Result<Opened, FileError> {
    open_as(path, how, progress, |text| {
        if stored::looks_like(text) {
            open_session(text, path, None, how, progress).map(Some)
        } else {
            Ok(None)
        }
    })
}

/// Opens a session with `road` in place of the file that it names.
pub fn open_moved(session: &Path, road: &Path, progress: &Progress) -> Result<Opened, FileError> {
    file::read(session, |text| {
        open_session(text, session, Some(road), &ReadAs::default(), progress)
    })
}

/// Opens a file for its values: any form of parameters, a session's tuning, or the game's own files.
pub fn open_values(path: &Path, progress: &Progress) -> Result<Opened, FileError> {
    let parameters = |text: &str| {
        if unreal::looks_like_t3d(text)
            || unreal::looks_like_header(text)
            || parameters::is_line(text)
        {
            return Ok(None);
        }
        let values = parameters::read(&Tuning::default(), text)?;
        Ok(Some(Contents::Parameters(values).into()))
    };
    let mut opened = open_as(path, &ReadAs::default(), progress, parameters)?;
    opened.contents = match opened.contents {
        Contents::Road(session) if !session.game.is_empty() => {
            opened.warnings.extend_from_slice(session.car_warnings());
            Contents::Game(Arc::unwrap_or_clone(session.game))
        }
        Contents::Road(_) | Contents::Project(_) => {
            return Err(Cause::WrongKind {
                wanted: "a parameter file",
                why: "it holds no driver and no vehicle".into(),
            }
            .in_file(path));
        }
        Contents::Pictured(session, _) => Contents::Tuning(session.scenario.setup.tuning.into()),
        other => other,
    };
    Ok(opened)
}

/// `first` has the first look at a text file.
fn open_as(
    path: &Path,
    how: &ReadAs,
    progress: &Progress,
    first: impl FnOnce(&str) -> Result<Option<Opened>, ReadError>,
) -> Result<Opened, FileError> {
    let source = std::path::absolute(path).map_or(Source::Inside, Source::File);
    let head = file::head(path);
    if unreal::is_project(path) {
        open_project(path, progress)
    } else if png::is_picture(&head) {
        open_picture(path).map(Opened::from).map_err(|error| error.in_file(path))
    } else if unreal::is_package(path) {
        Ok(Opened::of_level(unreal::from_package(path, progress)?, source))
    } else if maps::is_streamed(&head) {
        let mut warnings = Vec::new();
        let maps::Salvaged { network, incomplete } =
            maps::read_file(path, progress, &mut warnings).map_err(|error| error.in_file(path))?;
        Ok(Opened { contents: Contents::Road(Session::new(network, source)), warnings, incomplete })
    } else if COMPRESSED.iter().any(|signature| head.starts_with(signature)) {
        Err(Cause::Compressed.in_file(path))
    } else {
        file::read(path, |text| match first(text)? {
            Some(opened) => Ok(opened),
            None => open_text(text, path, how, source, Some(path)),
        })
    }
}

/// Opens the only level that has a road, or else lists those that do.
fn open_project(path: &Path, progress: &Progress) -> Result<Opened, FileError> {
    let levels = Levels::of(path)?;
    let with_roads = levels.with_roads(progress)?;
    let [only] = &with_roads[..] else { return Ok(Contents::Project(with_roads).into()) };
    let pick = levels.pick(only, &[]);
    let level = unreal::from_package(&pick.path, progress)?;
    let mut opened = Opened::of_level(level, Source::File(pick.path));
    opened.warnings.splice(..0, pick.warning);
    Ok(opened)
}

fn open_picture(path: &Path) -> Result<Contents, ReadError> {
    match png::read(&file::read_bytes(path, png::MAX_MB)?)? {
        png::Carried { session: Some(text), .. } => {
            // A picture comes from anywhere, so nothing in it may lead to a file on this machine.
            let elsewhere = |path: &Path, _: &ReadAs| {
                Err(Cause::Impossible("a picture's road must be inside it".into()).in_file(path))
            };
            let stored::Stored { session, view, .. } = stored::read(&text, elsewhere)?;
            Ok(Contents::Pictured(session, view))
        }
        png::Carried { tuning: Some(line), .. } => open_line(&line),
        _ => Err(Cause::OnlyPixels.into()),
    }
}

fn open_line(text: &str) -> Result<Contents, ReadError> {
    let mut setup = Setup::default();
    setup.apply(parameters::line::read(&setup.tuning, text)?);
    Ok(Contents::Tuning(setup.tuning.into()))
}

/// Text from the clipboard. `near` is a file of the project that it may have been copied from.
pub fn open_pasted(text: &str, near: Option<&Path>) -> Result<Opened, FileError> {
    let name = Path::new("Pasted");
    open_text(text, name, &ReadAs::default(), Source::Inside, near)
        .map_err(|error| error.in_file(name))
}

fn open_text(
    text: &str,
    path: &Path,
    how: &ReadAs,
    source: Source,
    near: Option<&Path>,
) -> Result<Opened, ReadError> {
    let mut warnings = Vec::new();
    let contents = if maps::looks_like_geojson(text) {
        let network = maps::read_geojson(text, file::stem(path), how, &mut warnings)?;
        Contents::Road(Session { read_as: how.clone(), ..Session::new(network, source) })
    } else if maps::looks_like_overpass(text) {
        Contents::Road(Session::new(
            maps::read_overpass(text, file::stem(path), &mut warnings)?,
            source,
        ))
    } else if text.trim_start().starts_with('<') {
        Contents::Road(Session::new(
            maps::read_xml(text.as_bytes(), file::stem(path), &mut warnings)?.network,
            source,
        ))
    } else if unreal::looks_like_t3d(text) {
        return Ok(Opened::of_level(unreal::from_t3d(text, path, near)?, source));
    } else if unreal::looks_like_header(text) {
        return Ok(Opened::of_level(unreal::from_header(text, path)?, source));
    } else if parts_table::looks_like(text) {
        Contents::Parts(parts_table::read(text)?)
    } else if rules_table::looks_like(text) {
        Contents::Rules(rules_table::read(text)?)
    } else if parameters::is_line(text) {
        open_line(text)?
    } else if vehicle_file::looks_like(text) {
        vehicle_file::read(text).map(|(preset, vehicle)| Contents::Vehicle(preset, vehicle))?
    } else if parameters::looks_like(&Tuning::default(), text) {
        Contents::Parameters(parameters::read(&Tuning::default(), text)?)
    } else if text.trim_start().starts_with('{') || text.contains("\"control_points\"") {
        Contents::Road(Session::new(road_json::read(text, file::stem(path))?, source))
    } else {
        let (network, understood) = point_list::read(text, file::stem(path), how, &mut warnings)?;
        Contents::Road(Session {
            read_as: how.clone(),
            understood: Some(understood.into()),
            ..Session::new(network, source)
        })
    };
    Ok(Opened { warnings, ..contents.into() })
}

/// Opens what must be a road, and never a session, which could name itself.
pub fn open_road(path: &Path, how: &ReadAs, progress: &Progress) -> Result<OpenedRoad, FileError> {
    match open_as(path, how, progress, |_| Ok(None))? {
        Opened { contents: Contents::Road(session), warnings, incomplete } => {
            Ok(OpenedRoad { session, warnings, incomplete })
        }
        _ => Err(no_road(path)),
    }
}

/// The scenario of a road or a session.
pub fn open_scenario(path: &Path, progress: &Progress) -> Result<Scenario, FileError> {
    match open(path, progress)?.contents {
        Contents::Road(session)
        | Contents::Session(session, _)
        | Contents::Pictured(session, _) => Ok(session.scenario),
        _ => Err(no_road(path)),
    }
}

fn no_road(path: &Path) -> FileError {
    Cause::NoRoad("it holds only values, or is a whole project".into()).in_file(path)
}

/// Whether a file has the header of the game's drive logs. It is a point list too.
pub fn is_drive_log(path: &Path) -> bool {
    path.is_file()
        && !unreal::is_package(path)
        && !maps::is_streamed(&file::head(path))
        && file::read(path, |text| Ok(drive_log::looks_like(text))).unwrap_or(false)
}

/// Opens a log of a drive on `network`.
pub fn open_log(
    path: &Path,
    choice: LogChoice,
    network: &Network,
    warnings: &mut Vec<String>,
) -> Result<Log, FileError> {
    let drive =
        Arc::new(file::read(path, |text| drive_log::read(text, &choice, network, warnings))?);
    Ok(Log { path: std::path::absolute(path).map_err(|error| error.in_file(path))?, choice, drive })
}

fn open_session(
    text: &str,
    path: &Path,
    road: Option<&Path>,
    how: &ReadAs,
    progress: &Progress,
) -> Result<Opened, ReadError> {
    let mut warnings = Vec::new();
    let stored::Stored { mut session, view, log } = stored::read(text, |source, own| {
        let road = open_road(
            &road.map_or_else(|| beside(path, source), PathBuf::from),
            if how.is_empty() { own } else { how },
            progress,
        )?;
        warnings = road.warnings;
        Ok(road.session)
    })?;
    // The session is of use without its log.
    if let Some((source, choice)) = log {
        let source = beside(path, &source);
        match open_log(&source, choice.clone(), &session.scenario.network, &mut warnings) {
            Ok(log) => session.log = Some(log),
            // A warning can be in a picture of the window, so it names no folder.
            Err(FileError { error, .. }) => {
                warnings.push(format!(
                    "The drive log was left out: {}: {error}",
                    source.file_name().unwrap_or_default().display()
                ));
                session.unread_log = Some((std::path::absolute(&source).unwrap_or(source), choice));
            }
        }
    }
    Ok(Opened { warnings, ..Contents::Session(session, view).into() })
}

/// A path that a session gives, from the folder where the session really is.
fn beside(session: &Path, relative: &Path) -> PathBuf {
    let linked = session.is_symlink().then(|| session.canonicalize().ok()).flatten();
    linked.as_deref().unwrap_or(session).parent().unwrap_or(Path::new("")).join(relative)
}
