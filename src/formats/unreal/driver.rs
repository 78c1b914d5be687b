//! Finding the follower: on an actor, in a Blueprint, or anywhere in the project.

use std::collections::BTreeSet;

use super::follower;
use super::layers::Layers;
use super::lineage::{Lineage, Root, is_of_engine, is_vehicle_movement};
use super::native::Class;
use super::object::{Document, Handle};
use super::project::Project;
use crate::formats::FileError;
use crate::formats::game::GameValues;

/// How many of the follower's own names make a class of another name the follower. Any driver may
/// have a `ThrottleGain` and a `LookAheadBase`.
const NAMES_IN_A_PROJECT: usize = 3;
/// The same for a file that the user has given as the follower's.
const NAMES_IN_A_HEADER: usize = 2;

/// Whether a component is worth reading to see if it is the follower.
pub fn may_be(component: &Handle) -> bool {
    !is_of_engine(component) && !is_vehicle_movement(component)
}

/// Whether a component with these values is the follower.
pub fn is(project: &Project, component: &Handle, layers: &Layers) -> bool {
    is_class(project, component.class_name(), layers)
}

/// A little likeness has to do where the class itself cannot be read. Where it can, another driver
/// that shares a name or two with the follower is told from it.
fn is_class(project: &Project, class: &str, layers: &Layers) -> bool {
    if !follower::resembles(class, layers) {
        return false;
    }
    let classes = project.classes();
    let native = layers.own_root.native_name().unwrap_or_default();
    let chain = classes.chain(native);
    let is_readable = layers.own_root == Root::Engine || !chain.is_empty();
    if !is_readable || !project.is_whole() {
        return true;
    }
    let declared = chain.iter().flat_map(|class| &class.editable).map(String::as_str);
    Likeness::of(&[class, native], layers.names().into_iter().chain(declared))
        .is_enough(NAMES_IN_A_PROJECT)
}

/// Takes the values of the follower on a placed actor, if it has one.
pub fn read_placed(project: &mut Project, actor: &Handle, game: &mut GameValues) {
    read_first(project, actor.children().collect(), Layers::of_placed, game);
}

/// Takes the values of the follower that a class has as a component, or that it is.
pub fn read_class(
    project: &mut Project,
    lineage: &Lineage,
    game: &mut GameValues,
) -> Result<(), FileError> {
    let layers_of = |project: &mut Project, component: &Handle| {
        Layers::of_template(project, component, lineage)
    };
    if !read_first(project, lineage.components(), layers_of, game)
        && !lineage.is_vehicle()
        && let Some(blueprint) = lineage.blueprints.first()
    {
        let own = Layers::of_class(project, lineage)?;
        if is_class(project, blueprint.name(), &own) {
            follower::read(project, blueprint.name(), &own, game);
        }
    }
    Ok(())
}

/// Says whether one of the components was the follower.
fn read_first(
    project: &mut Project,
    components: Vec<Handle>,
    layers_of: impl Fn(&mut Project, &Handle) -> Result<Layers, FileError>,
    game: &mut GameValues,
) -> bool {
    for component in components.iter().filter(|component| may_be(component)) {
        if let Ok(layers) = layers_of(project, component)
            && is(project, component, &layers)
        {
            if let Root::Missing(blueprint) = &layers.actor_root {
                follower::warn_of_missing(project, blueprint);
            }
            follower::read(project, component.class_name(), &layers, game);
            return true;
        }
    }
    false
}

/// Takes the defaults of the follower's class, for a project in which no car is known to carry it.
pub fn read_project(project: &mut Project, game: &mut GameValues) -> Result<(), FileError> {
    if read_native(project, NAMES_IN_A_PROJECT, game)? {
        return Ok(());
    }
    let blueprints = project.blueprints();
    for blueprint in blueprints.iter() {
        let signs = blueprint.names.iter().filter(|name| follower::is_own_property(name)).count();
        if signs >= NAMES_IN_A_PROJECT && game.class.is_none() {
            let lineage = Lineage::of(project, &Document::empty(), Some(&blueprint.class));
            read_class(project, &lineage, game)?;
        }
    }
    Ok(())
}

/// Takes the follower's values from the only C++ that `project` has.
pub fn read_header(project: &mut Project, game: &mut GameValues) -> Result<(), FileError> {
    read_native(project, NAMES_IN_A_HEADER, game)?;
    Ok(())
}

/// How much a class is like the follower. A greater one is more so.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    /// It has the follower's name, and at least one of its values.
    is_named: bool,
    /// How many of the follower's own values it sets.
    values: usize,
}

impl Likeness {
    fn of<'a>(class_names: &[&str], properties: impl Iterator<Item = &'a str>) -> Self {
        let own: BTreeSet<_> = properties.filter(|name| follower::is_own_property(name)).collect();
        let is_named =
            !own.is_empty() && class_names.iter().any(|name| follower::is_class_name(name));
        Self { is_named, values: own.len() }
    }

    fn of_native(name: &str, class: &Class) -> Self {
        let own = class.assignments().filter(|set| set.receiver.is_empty());
        Self::of(&[name], own.map(|set| &*set.property))
    }

    fn is_enough(&self, least_values: usize) -> bool {
        self.is_named || self.values >= least_values
    }
}

/// Says whether a class was like enough.
fn read_native(
    project: &mut Project,
    least_values: usize,
    game: &mut GameValues,
) -> Result<bool, FileError> {
    let classes = project.classes();
    let rated = classes.iter().map(|(name, class)| (Likeness::of_native(name, class), name));
    let Some((likeness, name)) = rated.max() else { return Ok(false) };
    if !likeness.is_enough(least_values) {
        return Ok(false);
    }
    let lineage = Lineage::of_native(project, name);
    let layers = Layers::of_class(project, &lineage)?;
    follower::read(project, name, &layers, game);
    Ok(true)
}
