//! Opening a file of any kind, told by its content.

use std::path::Path;

use crate::formats::parameters::{self, Assignments};
use crate::formats::{Cause, FileError, ReadError, file, point_list, road_json, vehicle_file};
use crate::road::Network;
use crate::session::{Session, Source, View, stored};
use crate::vehicle::{Preset, VehicleParams};

#[derive(Debug)]
pub enum Contents {
    /// A road, with every value at its default.
    Road(Session),
    Session(Session, View),
    Parameters(Assignments),
    Vehicle(Preset, VehicleParams),
}

#[derive(Debug)]
pub struct Opened {
    pub contents: Contents,
    /// What had to be assumed or left out.
    pub warnings: Vec<String>,
}

pub fn open(path: &Path) -> Result<Opened, FileError> {
    let mut warnings = Vec::new();
    let contents = file::read(path, |text| {
        if stored::looks_like(text) {
            let (session, view) = stored::read(text, |source| {
                let road = beside(path, source);
                let network = file::read(&road, |text| read_road(text, &road, &mut warnings))?;
                Ok((network, source_of(&road)))
            })?;
            Ok(Contents::Session(session, view))
        } else if vehicle_file::looks_like(text) {
            vehicle_file::read(text).map(|(preset, vehicle)| Contents::Vehicle(preset, vehicle))
        } else if parameters::looks_like(text) {
            parameters::read(text).map(Contents::Parameters)
        } else {
            Ok(Contents::Road(Session::new(read_road(text, path, &mut warnings)?, source_of(path))))
        }
    })?;
    Ok(Opened { contents, warnings })
}

/// A path that a session gives, from the folder where the session really is.
fn beside(session: &Path, relative: &Path) -> std::path::PathBuf {
    let linked = session.is_symlink().then(|| session.canonicalize().ok()).flatten();
    linked.as_deref().unwrap_or(session).parent().unwrap_or(Path::new("")).join(relative)
}

fn source_of(road: &Path) -> Source {
    std::path::absolute(road).map_or(Source::Inside, Source::File)
}

fn read_road(text: &str, path: &Path, warnings: &mut Vec<String>) -> Result<Network, ReadError> {
    match text.trim_start().chars().next() {
        Some('{') => road_json::read(text, file::stem(path)),
        _ if text.contains("\"control_points\"") => road_json::read(text, file::stem(path)),
        Some('<') => {
            let why = "it is XML, and a road is our JSON or a table of points".into();
            Err(Cause::WrongKind { wanted: "a road", why }.into())
        }
        _ => point_list::read(text, file::stem(path), warnings),
    }
}
