//! The actors of a level, and the part that each plays in a drive.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;
use std::sync::Arc;

use super::driver;
use super::layers::Layers;
use super::lineage::{Lineage, is_of_engine, is_vehicle_movement};
use super::object::{Document, Handle};
use super::project::Project;
use super::property::{Link, Prop};
use super::words::Words;

/// The links that only say where an object is, and not what it uses.
const STRUCTURAL_LINKS: [&str; 4] = ["AttachParent", "Owner", "ParentComponent", "Instigator"];
/// The component that the engine gives every PlayerStart.
pub const START_CAPSULE: &str = "CollisionCapsule";

/// What an actor is to a drive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It carries the follower.
    Driven,
    /// A Chaos vehicle.
    Vehicle,
    /// A pawn that is named as a car, and moves by some other means.
    OtherCar,
    /// A subclass of PlayerStart, such as a slot of a starting grid.
    OwnStart,
    PlayerStart,
    /// It is named as one that brings things into the level.
    Spawner,
    /// It is named as one that steers cars.
    Controller,
    Other,
}

/// What is known of a class that actors are of.
pub struct ActorClass {
    pub lineage: Lineage,
    /// The words of its name and its parents'.
    pub words: Words,
    /// The names of the classes that it uses.
    pub mentions: BTreeSet<String>,
    is_vehicle: bool,
}

/// An actor that is placed in a level.
pub struct Actor {
    pub handle: Handle,
    pub label: String,
    pub class: Rc<ActorClass>,
    pub role: Role,
    /// The names of the objects and classes that it and its components have in their properties,
    /// and of those objects' owners.
    pub references: BTreeSet<String>,
}

impl Role {
    /// Whether the actor is itself a car.
    pub fn is_car(self) -> bool {
        matches!(self, Self::Driven | Self::Vehicle | Self::OtherCar)
    }

    /// Whether a car may start from where the actor stands.
    pub fn is_start(self) -> bool {
        self.is_car() || matches!(self, Self::OwnStart | Self::PlayerStart)
    }
}

impl ActorClass {
    pub fn new(project: &Project, lineage: Lineage) -> Self {
        Self {
            words: Words::of(&lineage.names),
            mentions: lineage.mentions(project),
            is_vehicle: lineage.is_vehicle(),
            lineage,
        }
    }
}

impl Actor {
    /// Whether a Chaos vehicle's values can be had from it.
    pub fn is_vehicle(&self) -> bool {
        self.class.is_vehicle || self.handle.children().any(|child| is_vehicle_movement(&child))
    }

    /// Its label and its tags, which are its own and not its class's.
    pub fn own_names(&self) -> Vec<String> {
        let mut names = vec![self.label.clone()];
        names.extend(tags(&self.handle, "Tags"));
        names
    }

    fn find_role(&self, scout: &mut Project) -> Role {
        let lineage = &self.class.lineage;
        if self.handle.children().any(|component| is_driver(scout, &component)) {
            return Role::Driven;
        }
        if self.is_vehicle() {
            return Role::Vehicle;
        }
        if lineage.name() == "PlayerStart" {
            return Role::PlayerStart;
        }
        // A class that was not found is still known by the component that it inherits.
        let has_capsule = || self.handle.children().any(|child| child.name() == START_CAPSULE);
        if lineage.names.iter().any(|name| name.contains("PlayerStart"))
            || (!lineage.is_complete(scout) && has_capsule())
        {
            return Role::OwnStart;
        }
        // A mesh or a light is nothing more, whatever its label says.
        if is_of_engine(&self.handle) && !lineage.is_a("Actor") && !lineage.is_a("Pawn") {
            return Role::Other;
        }
        let label = Words::of([&self.label]);
        let says = |test: fn(&Words) -> bool| test(&label) || test(&self.class.words);
        if lineage.is_a("Pawn") && says(Words::name_a_vehicle) {
            Role::OtherCar
        } else if says(Words::name_a_spawner) {
            Role::Spawner
        } else if says(Words::name_a_driver) && !label.name_a_line() {
            Role::Controller
        } else {
            Role::Other
        }
    }
}

/// The actors of a level's documents, in stored order. What cannot be read of one is passed over.
pub fn survey(scout: &mut Project, documents: &[Arc<Document>]) -> Vec<Actor> {
    let mut classes = HashMap::<String, Rc<ActorClass>>::new();
    let mut actors = Vec::new();
    for handle in documents.iter().flat_map(Document::handles) {
        if handle.object().is_template || !handle.is_actor() {
            continue;
        }
        let class = classes.entry(class_path(&handle)).or_insert_with(|| {
            let lineage = Lineage::of_object(scout, &handle);
            Rc::new(ActorClass::new(scout, lineage))
        });
        let mut actor = Actor {
            label: handle.label(),
            class: class.clone(),
            role: Role::Other,
            references: references(&handle),
            handle,
        };
        actor.role = actor.find_role(scout);
        actors.push(actor);
    }
    actors
}

/// The names in an object's array of tags.
pub fn tags(object: &Handle, array: &str) -> Vec<String> {
    let props = object.props().unwrap_or_default();
    props.elements(array).into_iter().filter_map(Prop::text).map(String::from).collect()
}

/// Two Blueprints in different folders may have one name.
fn class_path(actor: &Handle) -> String {
    match &actor.object().class {
        Some(Link::External(class)) => format!("{}.{}", class.package, class.name),
        _ => actor.class_name().into(),
    }
}

fn is_driver(scout: &mut Project, component: &Handle) -> bool {
    // Any plug-in's component comes this way, and one that cannot be read is no follower.
    driver::may_be(component)
        && Layers::of_placed(scout, component)
            .is_ok_and(|layers| driver::is(scout, component, &layers))
}

fn references(actor: &Handle) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    // The engine's own components refer to meshes and materials, which are of no interest.
    let components = actor.children().filter(|component| !is_of_engine(component));
    for object in components.chain([actor.clone()]) {
        for link in object.props().unwrap_or_default().links(&STRUCTURAL_LINKS) {
            match link {
                Link::Local(index) => {
                    let target = object.sibling(*index);
                    names.extend([target.name().into(), target.outer_name().into()]);
                }
                Link::External(target) => {
                    names.extend([target.name.to_string(), target.outer.to_string()]);
                }
            }
        }
    }
    names.remove(actor.name());
    names
}
