//! A component's values, stacked as Unreal stacks them: C++, then Blueprints, then the placed actor.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::native::{APPENDED, Assignment};
use super::object::{Document, Handle, Link, MAX_DEPTH, Prop, Props};
use super::project::Project;
use crate::formats::FileError;

/// The engine's modules that a road's or a car's classes come from.
const ENGINE_MODULES: [&str; 9] = [
    "Engine",
    "CoreUObject",
    "Landscape",
    "Foliage",
    "ChaosVehicles",
    "Niagara",
    "NavigationSystem",
    "AIModule",
    "UMG",
];

pub struct Layer {
    pub props: Arc<Props>,
    /// Where it is, for the user.
    pub origin: String,
    /// The document that its local links are in. C++ has none.
    pub document: Option<Arc<Document>>,
}

/// What a class finally derives from.
#[derive(Clone, Debug, PartialEq)]
pub enum Root {
    Engine,
    /// A C++ class of the project, by its module and name.
    Native(String, String),
    /// A Blueprint whose file was not found.
    Missing(String),
}

/// A class's Blueprints, nearest first, and what is behind them.
pub struct Lineage {
    pub blueprints: Vec<Handle>,
    pub root: Root,
}

/// Furthest first.
pub struct Layers {
    pub stack: Vec<Layer>,
    /// The root of the actor's class, and of the component's own.
    pub actor_root: Root,
    pub own_root: Root,
}

/// The module of a C++ class. `None` for a Blueprint.
fn module_of(class: &Link) -> Option<&str> {
    match class {
        // Old T3D gives an engine class by its bare name.
        Link::External(external) if external.package.is_empty() => Some("Engine"),
        Link::External(external) => external.package.strip_prefix("/Script/"),
        Link::Local(_) => None,
    }
}

pub fn is_of_engine(object: &Handle) -> bool {
    object
        .object()
        .class
        .as_ref()
        .is_none_or(|class| module_of(class).is_some_and(|module| ENGINE_MODULES.contains(&module)))
}

impl Lineage {
    pub fn of(project: &mut Project, document: &Arc<Document>, class: Option<&Link>) -> Self {
        let (mut blueprints, mut next) = (Vec::<Handle>::new(), class.cloned());
        while let Some(class) = next.filter(|_| blueprints.len() < MAX_DEPTH) {
            let document =
                blueprints.last().map_or(document, |blueprint| &blueprint.document).clone();
            let name = document.name_of(Some(&class)).to_string();
            match module_of(&class) {
                Some(module) if ENGINE_MODULES.contains(&module) => break,
                Some(module) => {
                    return Self { blueprints, root: Root::Native(module.into(), name) };
                }
                None => {}
            }
            let Some(blueprint) = project.follow(&document, &class) else {
                return Self {
                    blueprints,
                    root: Root::Missing(name.trim_end_matches("_C").into()),
                };
            };
            next = blueprint.object().parent.clone();
            blueprints.push(blueprint);
        }
        Self { blueprints, root: Root::Engine }
    }

    pub fn of_object(project: &mut Project, object: &Handle) -> Self {
        Self::of(project, &object.document, object.object().class.as_ref())
    }
}

fn default_object(blueprint: &Handle) -> Option<Handle> {
    let name = format!("Default__{}", blueprint.name());
    blueprint.document.handles().find(|handle| handle.name() == name)
}

/// A Blueprint's components: those that C++ made, and those added or overridden in the editor.
pub fn templates(blueprint: &Handle) -> Vec<Handle> {
    let mut found: Vec<_> = default_object(blueprint).iter().flat_map(Handle::children).collect();
    found.extend(
        blueprint.document.handles().filter(|handle| handle.name().ends_with("_GEN_VARIABLE")),
    );
    found
}

fn component_name(component: &Handle) -> &str {
    component.name().trim_end_matches("_GEN_VARIABLE")
}

pub fn is_vehicle_movement(component: &Handle) -> bool {
    component.class_name().contains("VehicleMovement") || component.name() == "VehicleMovementComp"
}

impl Layer {
    fn of(object: &Handle, origin: String) -> Result<Self, FileError> {
        Ok(Self { props: object.props()?, origin, document: Some(object.document.clone()) })
    }

    fn in_blueprint(object: &Handle, blueprint: &Handle) -> Result<Self, FileError> {
        Self::of(object, blueprint.name().trim_end_matches("_C").into())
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
        layers.add_native(project, &lineage.root, |receiver, _| receiver.is_empty());
        for blueprint in lineage.blueprints.iter().rev() {
            layers.stack.extend(
                default_object(blueprint)
                    .map(|object| Layer::in_blueprint(&object, blueprint))
                    .transpose()?,
            );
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
        // A vehicle's movement is the engine's own, and is reached by a getter of any name.
        let is_movement =
            |receiver: &str| is_vehicle_movement(component) && receiver.contains("Movement");
        layers.add_native(project, &actor.root, |receiver, variable| {
            is_movement(receiver)
                || variable(name).is_some_and(|variable| {
                    [variable.clone(), format!("Get{variable}()")].contains(&receiver.into())
                })
        });
        for blueprint in actor.blueprints.iter().rev() {
            let template =
                templates(blueprint).into_iter().find(|template| component_name(template) == name);
            layers.stack.extend(
                template.map(|template| Layer::in_blueprint(&template, blueprint)).transpose()?,
            );
        }
        Ok(layers)
    }

    /// A component of a placed actor.
    pub fn of_placed(project: &mut Project, component: &Handle) -> Result<Self, FileError> {
        let actor = component.outer().unwrap_or_else(|| component.clone());
        let lineage = Lineage::of_object(project, &actor);
        let mut layers = Self::of_template(project, component, &lineage)?;
        layers.stack.push(Layer::of(component, format!("{} in the level", actor.label()))?);
        Ok(layers)
    }

    /// `applies` is given an assignment's receiver, and a way to find a component's variable.
    fn add_native(
        &mut self,
        project: &mut Project,
        root: &Root,
        applies: impl Fn(&str, &dyn Fn(&str) -> Option<String>) -> bool,
    ) {
        let Root::Native(_, name) = root else { return };
        let classes = project.classes();
        let chain = classes.chain(name);
        let variable = |component: &str| {
            chain.iter().find_map(|class| class.components.get(component).cloned())
        };
        for Assignment { receiver, props, file, line } in
            chain.iter().flat_map(|class| class.assignments())
        {
            if applies(receiver, &variable) {
                project.files.insert(file.clone());
                let origin =
                    format!("{}, line {line}", file.file_name().unwrap_or_default().display());
                self.stack.push(Layer { props: Arc::new(props.clone()), origin, document: None });
            }
        }
    }

    /// The nearest value at a dotted path. So structs merge member by member.
    pub fn find(&self, path: &str) -> Option<(&Prop, &Layer)> {
        self.stack.iter().rev().find_map(|layer| Some((layer.props.get(path)?, layer)))
    }

    pub fn get(&self, path: &str) -> Option<&Prop> {
        self.find(path).map(|(value, _)| value)
    }

    /// An array, and the nearest layer that has a say in it. A package stores one whole, while
    /// text and C++ change single elements. `None` if those leave any of it unknown.
    pub fn array(&self, path: &str) -> Option<(Vec<Prop>, &Layer)> {
        let (mut elements, mut length, mut nearest) = (BTreeMap::<u32, Prop>::new(), None, None);
        for layer in &self.stack {
            let Some((holder, name)) = layer.props.holder(path) else { continue };
            for entry in holder.named(name) {
                nearest = Some(layer);
                match (entry.index, &entry.value) {
                    (None, Prop::Array(whole)) => {
                        (elements, length) =
                            ((0..).zip(whole.iter().cloned()).collect(), Some(whole.len() as u32));
                    }
                    (None, &Prop::Length(count)) => {
                        elements.retain(|&index, _| index < count);
                        length = Some(count);
                    }
                    (None, _) => {}
                    (Some(index), value) => {
                        let index = if index == APPENDED { length? } else { index };
                        length = length.map(|length| length.max(index.saturating_add(1)));
                        match (elements.get_mut(&index), value) {
                            (Some(Prop::Struct(old)), Prop::Struct(new)) => {
                                old.0.extend(new.0.iter().cloned())
                            }
                            _ => drop(elements.insert(index, value.clone())),
                        }
                    }
                }
            }
        }
        (length? as usize == elements.len()).then_some((elements.into_values().collect(), nearest?))
    }
}
