//! The cars of a project, and which of them its game drives in a level.

use std::collections::BTreeSet;

use super::actors::{Actor, Role};
use super::discovery::{ProjectCar, Reason};
use super::layers::Layers;
use super::lineage::{Lineage, Root, VEHICLE_PAWN, blueprint_name, is_vehicle_movement, mentions};
use super::object::Document;
use super::project::Project;
use super::property::{External, Link, Prop};
use super::scene::Scene;
use super::settings::Settings;
use super::{chaos, driver};
use crate::formats::game::GameValues;
use crate::formats::{FileError, file};

/// The class of a Chaos vehicle.
#[derive(Clone)]
pub struct CarClass {
    pub name: String,
    link: Link,
}

/// A class that the game brings into a level, and what says so.
pub struct NamedCar {
    pub class: CarClass,
    pub reason: Reason,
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

    fn has_driver(&self, scout: &mut Project) -> bool {
        let lineage = self.lineage(scout);
        let mut game = GameValues::default();
        driver::read_class(scout, &lineage, &mut game).is_ok() && game.class.is_some()
    }
}

/// The values of a vehicle's class.
pub fn read_class(project: &mut Project, lineage: &Lineage) -> Result<ProjectCar, FileError> {
    read(project, lineage.name().into(), false, |project| Layers::of_movement(project, lineage))
}

/// The values of a vehicle that stands in a level.
pub fn read_placed(project: &mut Project, actor: &Actor) -> Result<ProjectCar, FileError> {
    read(project, actor.label.clone(), true, |project| {
        if let Some(movement) = actor.handle.children().find(is_vehicle_movement) {
            return Layers::of_placed(project, &movement);
        }
        let lineage = Lineage::of_object(project, &actor.handle);
        Layers::of_movement(project, &lineage)
    })
}

fn read(
    project: &mut Project,
    name: String,
    is_placed: bool,
    movement: impl FnOnce(&mut Project) -> Result<Layers, FileError>,
) -> Result<ProjectCar, FileError> {
    // The car's warnings are kept with it, since they matter only while it is the one driven.
    let others = std::mem::take(&mut project.warnings);
    let mut values = Vec::new();
    let outcome = movement(project).and_then(|layers| chaos::read(project, &layers, &mut values));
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

/// The car that the game brings into a level where none is placed, or else why none is known.
/// `cars` are all those of the project.
pub fn spawned(
    project: &mut Project,
    scene: &Scene,
    cars: &[CarClass],
) -> Result<NamedCar, String> {
    let scout = &mut project.scout();
    let mut named = Vec::new();
    let mut why_none = match cars {
        [] => "no Chaos vehicle was found".to_string(),
        _ => "nothing says which of the project's cars is driven".to_string(),
    };
    let mode = game_mode(project, scene);
    if let Some(mode) = &mode {
        match default_pawn(project, mode) {
            Some(Ok(class)) => {
                let reason = Reason::Found(format!("the default pawn of {}", mode.name()));
                named.push(NamedCar { class, reason });
            }
            Some(Err(why)) => why_none = format!("the default pawn of {}, {why}", mode.name()),
            None => {}
        }
    }
    named.extend(named_by_others(scout, scene, mode.as_ref(), cars));
    // The car that carries the follower is the one to tune, whatever the player drives.
    if let Some(place) = named.iter().position(|car| car.class.has_driver(scout)) {
        return Ok(named.swap_remove(place));
    }
    if let Some(first) = named.into_iter().next() {
        return Ok(first);
    }
    let assumed = |class: &CarClass, why: &str| NamedCar {
        class: class.clone(),
        reason: Reason::Assumed(why.into()),
    };
    // In a part of a project, the one car that is there need not be the only one.
    if let [only] = cars
        && project.is_whole()
    {
        Ok(assumed(only, "it is the project's only car"))
    } else if let Some(driven) = cars.iter().find(|car| car.has_driver(scout)) {
        Ok(assumed(driven, "it carries the follower"))
    } else {
        Err(why_none)
    }
}

/// The level's own game mode, or else the one that the project's settings give it.
fn game_mode(project: &mut Project, scene: &Scene) -> Option<Lineage> {
    for actor in &scene.actors {
        let props = actor.handle.props().unwrap_or_default();
        if let Some(Prop::Link(class)) = props.get("DefaultGameMode") {
            return Some(Lineage::of(project, &actor.handle.document, Some(class)));
        }
    }
    let settings = project.settings();
    let class = settings.game_mode_for(&file::stem(&scene.documents.first()?.path))?;
    let file = Settings::file(project.root()?);
    project.files.insert(file);
    Some(Lineage::of(project, &Document::empty(), Some(class)))
}

/// The car that a game mode gives its player, or why its pawn is none. `None` if it names no pawn.
fn default_pawn(project: &mut Project, mode: &Lineage) -> Option<Result<CarClass, String>> {
    let layers = Layers::of_class(project, mode).ok()?;
    let link = layers.get("DefaultPawnClass")?.link()?;
    let pawn =
        Lineage::of(project, &Document::empty(), Some(link).filter(|link| is_external(link)));
    let name = pawn.name().to_string();
    Some(if pawn.is_vehicle() {
        Ok(CarClass { name, link: link.clone() })
    } else if matches!(pawn.root, Root::Missing(_)) {
        Err(format!("{name}, was not found"))
    } else {
        Err(format!("{name}, is no Chaos vehicle"))
    })
}

fn is_external(link: &Link) -> bool {
    matches!(link, Link::External(_))
}

/// The cars that spawners, the game mode and the level itself name, from the surest to the least.
fn named_by_others(
    scout: &mut Project,
    scene: &Scene,
    mode: Option<&Lineage>,
    cars: &[CarClass],
) -> Vec<NamedCar> {
    let mut named = Vec::<NamedCar>::new();
    let mut add = |names: &BTreeSet<String>, reason: &dyn Fn() -> Reason| {
        for class in cars.iter().filter(|car| names.contains(&car.name)) {
            if named.iter().all(|other| !other.class.is(class)) {
                named.push(NamedCar { class: class.clone(), reason: reason() });
            }
        }
    };
    let by = |name: &str| Reason::Found(format!("which {name} names"));
    let (spawners, others): (Vec<_>, Vec<_>) = scene
        .actors
        .iter()
        .partition(|actor| matches!(actor.role, Role::Spawner | Role::Controller));

    // A class in a property is there to be spawned. One in a graph or in code may only be cast to.
    for actor in spawners.iter().chain(&others) {
        let names = actor.references.iter().map(|name| blueprint_name(name).into()).collect();
        add(&names, &|| by(&actor.label));
    }
    let mut seen = BTreeSet::new();
    for actor in spawners.iter().chain(&others) {
        if seen.insert(actor.class.lineage.name()) {
            add(&classes_in_defaults(scout, &actor.class.lineage), &|| by(&actor.label));
        }
    }
    if let Some(mode) = mode {
        add(&classes_in_defaults(scout, mode), &|| by(mode.name()));
    }
    for actor in &spawners {
        add(&actor.class.mentions, &|| by(&actor.label));
    }
    let used_by = |name: &str| Reason::Assumed(format!("{name} uses it"));
    if let Some(mode) = mode {
        add(&mode.mentions(scout), &|| used_by(mode.name()));
    }
    let in_level = scene.documents.iter().flat_map(|document| mentions(document)).collect();
    add(&in_level, &|| used_by("the level"));
    for actor in &others {
        add(&actor.class.mentions, &|| used_by(&actor.label));
    }
    named
}

/// The names of the classes that a class has in its properties, unless a subclass replaced them.
fn classes_in_defaults(scout: &mut Project, lineage: &Lineage) -> BTreeSet<String> {
    let Ok(layers) = Layers::of_class(scout, lineage) else { return BTreeSet::new() };
    let mut overridden = vec!["DefaultPawnClass"];
    let mut names = BTreeSet::new();
    for layer in layers.stack.iter().rev() {
        for link in layer.props.links(&overridden) {
            if let Link::External(class) = link {
                names.insert(blueprint_name(&class.name).into());
            }
        }
        overridden.extend(layer.props.0.iter().map(|entry| &*entry.name));
    }
    names
}
