//! What `--vehicle` may name: a preset, a car of the project, a file or a few figures.

use std::path::{Path, PathBuf};

use super::Error;
use crate::formats::{Cause, Located, file, unreal, vehicle_file};
use crate::jobs::{self, Contents};
use crate::session::{Edit, Session};
use crate::sim::Progress;
use crate::vehicle::Preset;

/// The most cars of a project that a message names.
const MAX_LISTED_CARS: usize = 20;

/// The edit that `--vehicle` asks for. If it names a file, that is added to `files`.
pub fn edit(
    vehicle: &Path,
    session: &Session,
    files: &mut Vec<PathBuf>,
    warnings: &mut Vec<String>,
) -> Result<Edit, Error> {
    let text = vehicle.to_string_lossy();
    let project_car = session.discovery.as_ref().and_then(|discovery| discovery.car(&text));
    if let Some(preset) = Preset::named(&text) {
        // A placed car's values stand over any preset. A car that was only inferred gives way.
        let is_inferred = session.project_car().is_some_and(|car| !car.is_placed);
        let chosen = Edit::Preset(preset);
        Ok(if is_inferred { Edit::All(vec![Edit::ForgetGameVehicle, chosen]) } else { chosen })
    } else if unreal::is_package(vehicle) {
        files.push(vehicle.into());
        blueprint_edit(vehicle, warnings)
    } else if let Some(car) = project_car.filter(|_| !vehicle.is_file()) {
        if car.values.is_empty() {
            warnings.extend(car.warnings.iter().cloned());
        }
        Ok(Edit::ProjectCar(car.name.clone()))
    } else if vehicle.exists() {
        files.push(vehicle.into());
        let (preset, car) = file::read(vehicle, vehicle_file::read)?;
        Ok(Edit::Vehicle(preset, car.into()))
    } else if text.contains('=') {
        let sketch = vehicle_file::read_sketch(&text);
        sketch.map(Edit::Sketch).map_err(|error| Error::Usage(format!("--vehicle: {error}")))
    } else {
        let mut names = Preset::NAMES.to_vec();
        let cars = session.project_cars().iter().take(MAX_LISTED_CARS);
        names.extend(cars.map(|car| car.name.as_str()));
        let names = names.join(", ");
        Err(Error::Usage(format!("--vehicle: `{text}` is neither a file nor one of {names}")))
    }
}

/// Takes the car's values in a Blueprint or a level, and leaves the driver's.
fn blueprint_edit(path: &Path, warnings: &mut Vec<String>) -> Result<Edit, Error> {
    let opened = jobs::open_values(path, &Default::default(), &Progress::default())?;
    warnings.extend(opened.warnings);
    match opened.contents {
        Contents::Game(game) if game.has_vehicle() || game.is_empty() => {
            Ok(Edit::All(vec![Edit::ForgetGameVehicle, Edit::Game(game.vehicle_only().into())]))
        }
        _ => {
            let why = "it sets no value of one".into();
            Err(Cause::WrongKind { wanted: "a vehicle", why }.in_file(path).into())
        }
    }
}
