//! Which car the game brings into a level where none is placed.

use std::collections::BTreeSet;

use super::actors::Role;
use super::cars::CarClass;
use super::discovery::Reason;
use super::layers::Layers;
use super::lineage::{Lineage, Root, blueprint_name, mentions};
use super::object::Document;
use super::project::Project;
use super::property::{Link, Prop};
use super::scene::Scene;
use super::settings::Settings;
use crate::formats::file;

/// The game mode's property for the class that its player gets.
const DEFAULT_PAWN: &str = "DefaultPawnClass";

/// A class that the game brings into a level, and what says so.
pub struct NamedCar {
    pub class: CarClass,
    pub reason: Reason,
}

/// The car that the game brings into a level where none is placed, or else why none is known.
/// `cars` are all those of the project.
pub fn spawned_car(
    project: &mut Project,
    scene: &Scene,
    cars: &[CarClass],
) -> Result<NamedCar, String> {
    let scout = &mut project.scout();
    let mut named = Vec::new();
    let mode = game_mode(project, scene);
    let mut why_none = match cars {
        [] => "no Chaos vehicle was found".to_string(),
        _ => "nothing says which of the project's cars is driven".to_string(),
    };
    if let Some(mode) = &mode
        && let Some(link) = default_pawn(project, mode)
    {
        let pawn = Lineage::of(project, &Document::empty(), Some(&link));
        let name = pawn.name().to_string();
        let role = format!("the default pawn of {}", mode.name());
        if pawn.is_vehicle() {
            named.push(NamedCar { class: CarClass { name, link }, reason: Reason::Found(role) });
        } else if pawn.is_complete(project) {
            why_none = format!("{name}, {role}, is no Chaos vehicle");
        } else {
            why_none = format!("{name}, {role}, was not found");
        }
    } else if let Some(Root::Missing(mode)) = mode.as_ref().map(|mode| &mode.root) {
        why_none = format!("the game mode {mode} was not found");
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

/// The class that a game mode gives its player, if it names one.
fn default_pawn(project: &mut Project, mode: &Lineage) -> Option<Link> {
    match Layers::of_class(project, mode).ok()?.get(DEFAULT_PAWN)? {
        Prop::Link(class @ Link::External(_)) => Some(class.clone()),
        _ => None,
    }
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
    let mut overridden = vec![DEFAULT_PAWN];
    let mut names = BTreeSet::new();
    for layer in layers.stack.iter().rev() {
        for link in layer.props.links(&overridden) {
            if let Link::External(class) = link {
                names.insert(blueprint_name(&class.name).into());
            }
        }
        overridden.extend(layer.props.entries.iter().map(|entry| &*entry.name));
    }
    names
}
