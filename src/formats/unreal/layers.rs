//! A component's values, stacked as Unreal stacks them: C++, then Blueprints, then the placed actor.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::lineage::{
    Lineage, Root, VEHICLE_MOVEMENT, blueprint_name, component_name, default_object,
    is_vehicle_movement, templates,
};
use super::native::{APPENDED, Assignment};
use super::object::{Document, Handle};
use super::project::Project;
use super::property::{Entry, Prop, Props};
use crate::formats::FileError;

/// The values that one Blueprint, placed actor or line of C++ sets.
pub struct Layer {
    pub props: Arc<Props>,
    /// Where it is, for the user.
    pub origin: String,
    /// The document that its local links are in. C++ has none.
    pub document: Option<Arc<Document>>,
}

/// All that sets a value of one component or class.
pub struct Layers {
    /// Furthest first, so that the last to set a value wins.
    pub stack: Vec<Layer>,
    /// The root of the class of the component's actor.
    pub actor_root: Root,
    /// The root of the component's own class.
    pub own_root: Root,
}

/// Whose values the statements of a C++ class are searched for.
#[derive(Clone, Copy)]
enum Target<'a> {
    /// The class's own.
    Class,
    /// Those of a component that it creates under this name.
    Component(&'a str),
    /// Those of a vehicle's movement, which the engine creates under this name.
    Movement(&'a str),
}

impl Layer {
    fn of(object: &Handle, origin: String) -> Result<Self, FileError> {
        Ok(Self { props: object.props()?, origin, document: Some(object.document.clone()) })
    }

    fn in_blueprint(object: &Handle, blueprint: &Handle) -> Result<Self, FileError> {
        Self::of(object, blueprint_name(blueprint.name()).into())
    }

    fn in_level(object: &Handle, actor: &Handle) -> Result<Self, FileError> {
        Self::of(object, format!("{} in the level", actor.label()))
    }

    fn in_code(Assignment { props, file, line, .. }: &Assignment) -> Self {
        let origin = format!("{}, line {line}", file.file_name().unwrap_or_default().display());
        Self { props: props.clone(), origin, document: None }
    }
}

impl Layers {
    /// The defaults of a class: a wheel's, say.
    pub fn of_class(project: &mut Project, lineage: &Lineage) -> Result<Self, FileError> {
        let mut layers = Self {
            stack: Vec::new(),
            actor_root: lineage.root.clone(),
            own_root: lineage.root.clone(),
        };
        layers.add_native(project, &lineage.root, Target::Class);
        for blueprint in lineage.blueprints.iter().rev() {
            if let Some(defaults) = default_object(blueprint) {
                layers.stack.push(Layer::in_blueprint(&defaults, blueprint)?);
            }
        }
        Ok(layers)
    }

    /// A component as the class of its actor makes it.
    pub fn of_template(
        project: &mut Project,
        component: &Handle,
        actor: &Lineage,
    ) -> Result<Self, FileError> {
        let own = Lineage::of_object(project, component);
        let mut layers = Self { actor_root: actor.root.clone(), ..Self::of_class(project, &own)? };
        let name = component_name(component);
        let target = if is_vehicle_movement(component) {
            Target::Movement(name)
        } else {
            Target::Component(name)
        };
        layers.add_native(project, &actor.root, target);
        for blueprint in actor.blueprints.iter().rev() {
            let templates = templates(blueprint);
            if let Some(template) = templates.iter().find(|other| component_name(other) == name) {
                layers.stack.push(Layer::in_blueprint(template, blueprint)?);
            }
        }
        Ok(layers)
    }

    /// The movement component of a vehicle's class, which may have no Blueprint.
    pub fn of_movement(project: &mut Project, vehicle: &Lineage) -> Result<Self, FileError> {
        if let Some(movement) = vehicle.components().into_iter().find(is_vehicle_movement) {
            return Self::of_template(project, &movement, vehicle);
        }
        let mut layers =
            Self { stack: Vec::new(), actor_root: vehicle.root.clone(), own_root: Root::Engine };
        layers.add_native(project, &vehicle.root, Target::Movement(VEHICLE_MOVEMENT));
        Ok(layers)
    }

    /// A component of a placed actor.
    pub fn of_placed(project: &mut Project, component: &Handle) -> Result<Self, FileError> {
        let actor = component.outer().unwrap_or_else(|| component.clone());
        let lineage = Lineage::of_object(project, &actor);
        let mut layers = Self::of_template(project, component, &lineage)?;
        layers.stack.push(Layer::in_level(component, &actor)?);
        Ok(layers)
    }

    /// The own properties of a placed actor, whose class is `lineage`.
    pub fn of_actor(
        project: &mut Project,
        actor: &Handle,
        lineage: &Lineage,
    ) -> Result<Self, FileError> {
        let mut layers = Self::of_class(project, lineage)?;
        layers.stack.push(Layer::in_level(actor, actor)?);
        Ok(layers)
    }

    /// Adds what the C++ class at `root`, and its parents, set for `target`.
    fn add_native(&mut self, project: &mut Project, root: &Root, target: Target) {
        let Root::Native { name, .. } = root else { return };
        let classes = project.classes();
        let chain = classes.chain(name);
        let holds = |receiver: &str, component: &str| {
            let variable = chain.iter().find_map(|class| class.components.get(component));
            variable.is_some_and(|name| receiver == name || receiver == format!("Get{name}()"))
        };
        for assignment in chain.iter().flat_map(|class| class.assignments()) {
            let receiver = assignment.receiver.as_str();
            let applies = match target {
                Target::Class => receiver.is_empty(),
                Target::Component(name) => holds(receiver, name),
                // It is reached by a getter of any name.
                Target::Movement(name) => receiver.contains("Movement") || holds(receiver, name),
            };
            if applies {
                project.files.insert(assignment.file.clone());
                self.stack.push(Layer::in_code(assignment));
            }
        }
    }

    /// The names of all the properties that any layer sets.
    pub fn names(&self) -> BTreeSet<&str> {
        self.stack.iter().flat_map(|layer| &layer.props.entries).map(|entry| &*entry.name).collect()
    }

    /// The nearest value at a dotted path, and its layer. So structs merge member by member.
    pub fn find(&self, path: &str) -> Option<(&Prop, &Layer)> {
        self.stack.iter().rev().find_map(|layer| Some((layer.props.get(path)?, layer)))
    }

    /// The nearest value at a dotted path.
    pub fn get(&self, path: &str) -> Option<&Prop> {
        self.find(path).map(|(value, _)| value)
    }

    /// An array, and the nearest layer that has a say in it. A package stores one whole, while
    /// text and C++ change single elements. `None` if those leave any of it unknown.
    pub fn array(&self, path: &str) -> Option<(Vec<Prop>, &Layer)> {
        let mut array = PartialArray::default();
        let mut nearest = None;
        for layer in &self.stack {
            let Some((holder, name)) = layer.props.holder(path) else { continue };
            for entry in holder.named(name) {
                nearest = Some(layer);
                array.apply(entry)?;
            }
        }
        Some((array.whole()?, nearest?))
    }
}

/// An array of which some elements, and perhaps the length, are known.
#[derive(Default)]
struct PartialArray {
    elements: BTreeMap<u32, Prop>,
    length: Option<u32>,
}

impl PartialArray {
    /// `None` if it adds to an array whose end is unknown.
    fn apply(&mut self, entry: &Entry) -> Option<()> {
        match (entry.index, &entry.value) {
            (None, Prop::Array(whole)) => {
                self.elements = (0..).zip(whole.iter().cloned()).collect();
                self.length = Some(whole.len() as u32);
            }
            (None, &Prop::Length(length)) => {
                self.elements.retain(|&index, _| index < length);
                self.length = Some(length);
            }
            (None, _) => {}
            (Some(APPENDED), value) => self.set(self.length?, value),
            (Some(index), value) => self.set(index, value),
        }
        Some(())
    }

    fn set(&mut self, index: u32, value: &Prop) {
        self.length = self.length.map(|length| length.max(index.saturating_add(1)));
        if let (Some(Prop::Struct(old)), Prop::Struct(new)) = (self.elements.get_mut(&index), value)
        {
            old.entries.extend(new.entries.iter().cloned());
        } else {
            self.elements.insert(index, value.clone());
        }
    }

    fn whole(self) -> Option<Vec<Prop>> {
        let is_whole = self.length? as usize == self.elements.len();
        is_whole.then(|| self.elements.into_values().collect())
    }
}
