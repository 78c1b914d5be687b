//! Opening a file of any kind, told by its content.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::contents::{Contents, OpenOptions, Opened, OpenedRoad};
use super::values;
use crate::formats::drive_log::{self, LogChoice};
use crate::formats::parameters::{self, WantedDriver};
use crate::formats::read_as::ReadAs;
use crate::formats::unreal::{self, Levels};
use crate::formats::{
    Cause, FileError, Located, ReadError, driver_file, file, maps, parts_table, png, point_list,
    road_json, rules_table, vehicle_file,
};
use crate::road::Network;
use crate::session::stored::{self, Stored};
use crate::session::{DriverChoice, Log, Session, Source};
use crate::sim::{Progress, Scenario};

/// The first bytes of a gzip and of a bzip2 file.
const COMPRESSED: [&[u8]; 2] = [b"\x1f\x8b", b"BZh9"];

/// Opens a file of any kind.
pub fn open(path: &Path, progress: &Progress) -> Result<Opened, FileError> {
    open_with(path, &OpenOptions::default(), progress)
}

/// Opens a file of any kind, with what the user has said of it.
pub fn open_with(
    path: &Path,
    options: &OpenOptions,
    progress: &Progress,
) -> Result<Opened, FileError> {
    if options.road.is_some() {
        return file::read(path, |text| open_session(text, path, options, progress));
    }
    open_as(path, options, progress, |text| {
        if stored::looks_like(text) {
            open_session(text, path, options, progress).map(Some)
        } else {
            Ok(None)
        }
    })
}

/// Opens a picture that does not hold its driver's code, with that driver's file.
pub fn open_with_driver(
    picture: &Path,
    driver: &Path,
    progress: &Progress,
) -> Result<Opened, FileError> {
    let choice = DriverChoice::in_file(driver_file::read(driver)?, driver);
    let driver = WantedDriver { tuning: choice.driver, is_fixed: true };
    let mut opened =
        open_with(picture, &OpenOptions { driver, ..OpenOptions::default() }, progress)?;
    if let Contents::Pictured(session, _) = &mut opened.contents {
        session.driver_path = choice.path;
    }
    Ok(opened)
}

/// Opens a file for its values: any form of parameters, a session's tuning, or the game's own files.
pub fn open_values(
    path: &Path,
    options: &OpenOptions,
    progress: &Progress,
) -> Result<Opened, FileError> {
    let first = |text: &str| values::in_text(text, path, &options.driver);
    let mut opened = open_as(path, options, progress, first)?;
    opened.contents = match opened.contents {
        Contents::Road(session) if !session.game.is_empty() => {
            opened.warnings.extend_from_slice(session.car_warnings());
            Contents::Game(Arc::unwrap_or_clone(session.game))
        }
        Contents::Road(_) | Contents::Project(_) => {
            let why = "it holds no driver and no vehicle".into();
            return Err(Cause::WrongKind { wanted: "a parameter file", why }.in_file(path));
        }
        Contents::Pictured(session, _) => {
            let tuning = values::taken_for(&options.driver, session.scenario.setup.tuning);
            Contents::Tuning(tuning.map_err(|cause| cause.in_file(path))?.into())
        }
        other => other,
    };
    Ok(opened)
}

/// `first` has the first look at a text file.
fn open_as(
    path: &Path,
    options: &OpenOptions,
    progress: &Progress,
    first: impl FnOnce(&str) -> Result<Option<Opened>, ReadError>,
) -> Result<Opened, FileError> {
    let source = std::path::absolute(path).map_or(Source::Inside, Source::File);
    let head = file::head(path);
    if unreal::is_project(path) {
        open_project(path, progress)
    } else if png::is_picture(&head) {
        open_picture(path, &options.driver).map_err(|error| error.in_file(path))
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
            None => open_text(text, path, options, source, Some(path)),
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

fn open_picture(path: &Path, driver: &WantedDriver) -> Result<Opened, ReadError> {
    match png::read(&file::read_bytes(path, png::MAX_MB)?)? {
        png::Carried { session: Some(text), .. } => {
            // A picture comes from anywhere, so nothing in it may lead to a file on this machine.
            let elsewhere = |path: &Path, _: &ReadAs| {
                Err(Cause::Impossible("a picture's road must be inside it".into()).in_file(path))
            };
            let Stored { session, view, warnings, .. } =
                stored::read_with(&text, driver, elsewhere)?;
            Ok(Opened { warnings, ..Contents::Pictured(session, view).into() })
        }
        png::Carried { tuning: Some(line), .. } => values::parameters(&line, driver),
        _ => Err(Cause::OnlyPixels.into()),
    }
}

/// Text from the clipboard. `near` is a file of the project that it may have been copied from.
pub fn open_pasted(
    text: &str,
    near: Option<&Path>,
    options: &OpenOptions,
) -> Result<Opened, FileError> {
    let name = Path::new("Pasted");
    open_text(text, name, options, Source::Inside, near).map_err(|error| error.in_file(name))
}

fn open_text(
    text: &str,
    path: &Path,
    options: &OpenOptions,
    source: Source,
    near: Option<&Path>,
) -> Result<Opened, ReadError> {
    let how = &options.read_as;
    let name = file::stem(path);
    let mut warnings = Vec::new();
    let mut incomplete = false;
    let contents = if maps::looks_like_geojson(text) {
        let network = maps::read_geojson(text, name, how, &mut warnings)?;
        Contents::Road(Session { read_as: how.clone(), ..Session::new(network, source) })
    } else if maps::looks_like_overpass(text) {
        Contents::Road(Session::new(maps::read_overpass(text, name, &mut warnings)?, source))
    } else if text.trim_start().starts_with('<') {
        let salvaged = maps::read_xml(text.as_bytes(), name, &mut warnings)?;
        incomplete = salvaged.incomplete;
        Contents::Road(Session::new(salvaged.network, source))
    } else if unreal::looks_like_t3d(text) {
        return Ok(Opened::of_level(unreal::from_t3d(text, path, near)?, source));
    } else if unreal::looks_like_header(text) {
        return Ok(Opened::of_level(unreal::from_header(text, path)?, source));
    } else if driver_file::looks_like(text) {
        let driver = driver_file::compile(text, path)?.into();
        let path = if let Source::File(path) = source { Some(path) } else { None };
        Contents::Driver(DriverChoice { driver, path })
    } else if parts_table::looks_like(text) {
        Contents::Parts(parts_table::read(text)?)
    } else if rules_table::looks_like(text) {
        Contents::Rules(rules_table::read(text)?)
    } else if parameters::names_its_driver(text) {
        return values::parameters(text, &options.driver);
    } else if vehicle_file::looks_like(text) {
        vehicle_file::read(text).map(|(preset, vehicle)| Contents::Vehicle(preset, vehicle))?
    } else if parameters::looks_like_any(&options.driver.tuning, text) {
        return values::parameters(text, &options.driver);
    } else if text.trim_start().starts_with('{') || text.contains("\"control_points\"") {
        Contents::Road(Session::new(road_json::read(text, name)?, source))
    } else {
        let (network, understood) = point_list::read(text, name, how, &mut warnings)?;
        if let Some(line) = understood.cut_off_line {
            warnings.insert(0, format!("The table is cut off in its last row, on line {line}"));
            incomplete = true;
        }
        Contents::Road(Session {
            read_as: how.clone(),
            understood: Some(understood.into()),
            ..Session::new(network, source)
        })
    };
    Ok(Opened { contents, warnings, incomplete })
}

/// Opens what must be a road, and never a session, which could name itself.
pub fn open_road(path: &Path, how: &ReadAs, progress: &Progress) -> Result<OpenedRoad, FileError> {
    let options = OpenOptions { read_as: how.clone(), ..OpenOptions::default() };
    match open_as(path, &options, progress, |_| Ok(None))? {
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
    options: &OpenOptions,
    progress: &Progress,
) -> Result<Opened, ReadError> {
    let mut warnings = Vec::new();
    let mut incomplete = false;
    let stored = stored::read_with(text, &options.driver, |source, own| {
        let road_path = options.road.clone().unwrap_or_else(|| beside(path, source));
        let how = if options.read_as.is_empty() { own } else { &options.read_as };
        let road = open_road(&road_path, how, progress)?;
        warnings = road.warnings;
        incomplete = road.incomplete;
        Ok(road.session)
    })?;
    let Stored { mut session, view, log, driver_source, warnings: own_warnings } = stored;
    warnings.extend(own_warnings);
    if let Some(source) = driver_source {
        session.driver_path = beside(path, &source).canonicalize().ok();
        if has_outdated_driver(&session) && !options.driver.is_fixed {
            let name = session.scenario.setup.tuning.name();
            warnings.push(format!(
                "{name} has changed, and the session drives the text that it was saved with"
            ));
        }
    }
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
    Ok(Opened { contents: Contents::Session(session, view), warnings, incomplete })
}

/// Whether the file of a session's driver has another text than the session has.
fn has_outdated_driver(session: &Session) -> bool {
    let path = session.driver_file().filter(|path| path.is_file());
    let Some((path, tuning)) = path.zip(session.scenario.setup.tuning.as_file()) else {
        return false;
    };
    file::read(path, |text| Ok(text.lines().ne(tuning.file().text().lines()))).unwrap_or(false)
}

/// A path that a session gives, from the folder where the session really is.
fn beside(session: &Path, relative: &Path) -> PathBuf {
    let linked = session.is_symlink().then(|| session.canonicalize().ok()).flatten();
    linked.as_deref().unwrap_or(session).parent().unwrap_or(Path::new("")).join(relative)
}
