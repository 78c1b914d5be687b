//! What a class derives from: Blueprints, then the project's C++, then the engine.

use std::sync::Arc;

use super::object::{Document, Handle};
use super::project::Project;
use super::property::{Link, MAX_DEPTH};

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

/// Unreal ends with this the name of a component that was added in the Blueprint editor.
const ADDED_IN_EDITOR: &str = "_GEN_VARIABLE";

/// What a class derives from once its Blueprints are used up.
#[derive(Clone, Debug, PartialEq)]
pub enum Root {
    Engine,
    /// A C++ class of the project, by its module and name.
    Native(String, String),
    /// A Blueprint whose file was not found.
    Missing(String),
}

/// A class's Blueprints, and what is behind them.
#[derive(Clone)]
pub struct Lineage {
    /// The generated classes, nearest first.
    pub blueprints: Vec<Handle>,
    pub root: Root,
}

impl Lineage {
    /// That of the class which a link of `document` names.
    pub fn of(project: &mut Project, document: &Arc<Document>, class: Option<&Link>) -> Self {
        let mut blueprints = Vec::<Handle>::new();
        let mut document = document.clone();
        let mut next = class.cloned();
        while let Some(class) = next.filter(|_| blueprints.len() < MAX_DEPTH) {
            let name = document.name_of(Some(&class)).to_string();
            match module_of(&class) {
                Some(module) if ENGINE_MODULES.contains(&module) => break,
                Some(module) => {
                    return Self { blueprints, root: Root::Native(module.into(), name) };
                }
                None => {}
            }
            let Some(blueprint) = project.follow(&document, &class) else {
                return Self { blueprints, root: Root::Missing(blueprint_name(&name).into()) };
            };
            next = blueprint.object().parent.clone();
            document = blueprint.document.clone();
            blueprints.push(blueprint);
        }
        Self { blueprints, root: Root::Engine }
    }

    /// That of an object's class.
    pub fn of_object(project: &mut Project, object: &Handle) -> Self {
        Self::of(project, &object.document, object.object().class.as_ref())
    }

    /// That of a Blueprint's generated class.
    pub fn of_blueprint(project: &mut Project, class: &Handle) -> Self {
        Self::of(project, &class.document, Some(&Link::Local(class.index)))
    }

    /// That of one of the project's C++ classes.
    pub fn of_native(name: &str) -> Self {
        Self { blueprints: Vec::new(), root: Root::Native(String::new(), name.into()) }
    }

    /// The components of all its Blueprints, nearest first. One that is overridden comes twice.
    pub fn components(&self) -> Vec<Handle> {
        self.blueprints.iter().flat_map(templates).collect()
    }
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

/// Whether an object's own class is one of the engine's.
pub fn is_of_engine(object: &Handle) -> bool {
    let Some(class) = &object.object().class else { return true };
    module_of(class).is_some_and(|module| ENGINE_MODULES.contains(&module))
}

/// A Blueprint's name as the editor shows it, from that of its generated class.
pub fn blueprint_name(class: &str) -> &str {
    class.strip_suffix("_C").unwrap_or(class)
}

/// The object that holds the defaults of a Blueprint's own variables.
pub fn default_object(blueprint: &Handle) -> Option<Handle> {
    let name = format!("Default__{}", blueprint.name());
    blueprint.document.handles().find(|handle| handle.name() == name)
}

/// A Blueprint's components: those that C++ made, and those added or overridden in the editor.
pub fn templates(blueprint: &Handle) -> Vec<Handle> {
    let mut found: Vec<_> = default_object(blueprint).iter().flat_map(Handle::children).collect();
    found.extend(
        blueprint.document.handles().filter(|handle| handle.name().ends_with(ADDED_IN_EDITOR)),
    );
    found
}

/// The name that a placed component and its templates have in common.
pub fn component_name(component: &Handle) -> &str {
    component.name().trim_end_matches(ADDED_IN_EDITOR)
}

/// Whether a component is what moves a Chaos vehicle.
pub fn is_vehicle_movement(component: &Handle) -> bool {
    component.class_name().contains("VehicleMovement") || component.name() == "VehicleMovementComp"
}
