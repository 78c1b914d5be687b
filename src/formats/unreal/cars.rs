//! The Chaos vehicles of a project, and their values.

use std::collections::BTreeSet;

use super::actors::Actor;
use super::discovery::ProjectCar;
use super::layers::Layers;
use super::lineage::{Lineage, VEHICLE_PAWN, component_name, is_vehicle_movement};
use super::object::{Document, Handle};
use super::project::Project;
use super::property::{External, Link};
use super::{chaos, driver};
use crate::formats::FileError;
use crate::formats::game::GameValues;

/// The name under which the engine creates a vehicle's body.
const VEHICLE_MESH: &str = "VehicleMesh";

/// The class of a Chaos vehicle.
#[derive(Clone)]
pub struct CarClass {
    /// Its name, as the editor shows it.
    pub name: String,
    /// It is always an external link.
    pub link: Link,
}

impl CarClass {
    pub fn lineage(&self, project: &mut Project) -> Lineage {
        Lineage::of(project, &Document::empty(), Some(&self.link))
    }

    /// Whether both are one class, however its path was spelt.
    pub fn is(&self, other: &Self) -> bool {
        self.name == other.name && self.package().eq_ignore_ascii_case(other.package())
    }

    /// The name of a Blueprint's package. It is empty for a C++ class.
    pub fn package(&self) -> &str {
        match &self.link {
            Link::External(class) if !class.package.starts_with("/Script/") => &class.package,
            _ => "",
        }
    }

    /// Whether it carries the follower.
    pub fn has_driver(&self, scout: &mut Project) -> bool {
        let lineage = self.lineage(scout);
        let mut game = GameValues::default();
        driver::read_class(scout, &lineage, &mut game).is_ok() && game.class.is_some()
    }
}

/// The components of a vehicle that bear on how it drives.
struct Components {
    movement: Layers,
    /// `None` if no Blueprint or level has a say in it.
    mesh: Option<Layers>,
}

impl Components {
    fn of_class(project: &mut Project, lineage: &Lineage) -> Result<Self, FileError> {
        let mesh = lineage.components().into_iter().find(is_vehicle_mesh);
        Ok(Self {
            movement: Layers::of_movement(project, lineage)?,
            mesh: mesh.map(|mesh| Layers::of_template(project, &mesh, lineage)).transpose()?,
        })
    }

    fn of_placed(project: &mut Project, actor: &Actor) -> Result<Self, FileError> {
        let lineage = Lineage::of_object(project, &actor.handle);
        let mut components = Self::of_class(project, &lineage)?;
        if let Some(movement) = actor.handle.children().find(is_vehicle_movement) {
            components.movement = Layers::of_placed(project, &movement)?;
        }
        if let Some(mesh) = actor.handle.children().find(is_vehicle_mesh) {
            components.mesh = Some(Layers::of_placed(project, &mesh)?);
        }
        Ok(components)
    }
}

fn is_vehicle_mesh(component: &Handle) -> bool {
    component_name(component) == VEHICLE_MESH
}

/// The values of a vehicle's class.
pub fn read_class(project: &mut Project, lineage: &Lineage) -> Result<ProjectCar, FileError> {
    read(project, lineage.name().into(), false, |project| Components::of_class(project, lineage))
}

/// The values of a vehicle that stands in a level.
pub fn read_placed(project: &mut Project, actor: &Actor) -> Result<ProjectCar, FileError> {
    read(project, actor.label.clone(), true, |project| Components::of_placed(project, actor))
}

fn read(
    project: &mut Project,
    name: String,
    is_placed: bool,
    components: impl FnOnce(&mut Project) -> Result<Components, FileError>,
) -> Result<ProjectCar, FileError> {
    // The car's warnings are kept with it, since they matter only while it is the one driven.
    let others = std::mem::take(&mut project.warnings);
    let mut values = Vec::new();
    let outcome = components(project)
        .and_then(|car| chaos::read(project, &car.movement, car.mesh.as_ref(), &mut values));
    let mut warnings = std::mem::replace(&mut project.warnings, others);
    outcome?;
    if values.is_empty() && warnings.is_empty() {
        warnings.push(format!(
            "{name} sets no value of the car, and no C++ source was found that does, \
            so all come from the preset"
        ));
    }
    Ok(ProjectCar { name, values, warnings, is_placed })
}

/// Every Chaos vehicle of the project, by name. A C++ class counts only if nothing derives from it.
pub fn classes(scout: &mut Project) -> Vec<CarClass> {
    let native = scout.classes();
    let mut leaves: BTreeSet<_> = native.iter().map(|(name, _)| name).collect();
    leaves.retain(|name| Lineage::of_native(scout, name).is_vehicle());
    let mut vehicle_names: BTreeSet<_> = leaves.iter().map(|name| name.to_string()).collect();
    vehicle_names.insert(VEHICLE_PAWN.into());
    for (_, class) in native.iter() {
        leaves.remove(class.parent.as_str());
    }

    // Only a Blueprint that names a vehicle can be one, so each round finds the next generation.
    let blueprints = scout.blueprints();
    let mut unread: Vec<_> = blueprints.iter().collect();
    let mut cars = Vec::new();
    loop {
        let is_sign = |name: &str| name.contains("VehicleMovement") || vehicle_names.contains(name);
        let likely: Vec<_> =
            unread.extract_if(.., |blueprint| blueprint.mentions().any(is_sign)).collect();
        if likely.is_empty() {
            break;
        }
        for blueprint in likely {
            let class = CarClass { name: blueprint.name.clone(), link: blueprint.class.clone() };
            let lineage = class.lineage(scout);
            if lineage.is_vehicle() {
                leaves.retain(|name| !lineage.is_a(name));
                vehicle_names.insert(class.name.clone());
                cars.push(class);
            }
        }
    }
    for name in leaves {
        let class = External { package: "/Script/".into(), outer: "".into(), name: name.into() };
        cars.push(CarClass { name: name.into(), link: class.into() });
    }
    cars.sort_by_key(|car| car.name.to_lowercase());
    cars
}
