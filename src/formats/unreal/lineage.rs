//! What a class derives from: Blueprints, then the project's C++, then the engine.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::native::Class;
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

/// The engine's class for a Chaos vehicle, and the name of the component that moves one.
pub const VEHICLE_PAWN: &str = "WheeledVehiclePawn";
pub const VEHICLE_MOVEMENT: &str = "VehicleMovementComp";

/// Unreal ends with this the name of a component that was added in the Blueprint editor.
const ADDED_IN_EDITOR: &str = "_GEN_VARIABLE";

/// What a class derives from once its Blueprints are used up.
#[derive(Clone, Debug, PartialEq)]
pub enum Root {
    Engine,
    /// A C++ class of the project, under the name that packages know it by.
    Native {
        /// It is empty where only the sources say which.
        module: String,
        name: String,
    },
    /// A Blueprint whose file was not found.
    Missing(String),
}

/// A class's Blueprints, and what is behind them.
#[derive(Clone)]
pub struct Lineage {
    /// The generated classes, nearest first.
    pub blueprints: Vec<Handle>,
    pub root: Root,
    /// The names of the class and of its parents, nearest first, as far as they are known.
    pub names: Vec<String>,
}

impl Root {
    /// The name of the project's C++ class, if it is one.
    pub fn native_name(&self) -> Option<&str> {
        if let Self::Native { name, .. } = self { Some(name) } else { None }
    }

    /// The module of that class. `chain` is the class and its parents, furthest first.
    pub fn module(&self, chain: &[&Class]) -> Option<String> {
        match self {
            Self::Native { module, .. } if !module.is_empty() => Some(module.clone()),
            _ => chain.last()?.module.clone(),
        }
    }
}

impl Lineage {
    /// That of the class which a link of `document` names.
    pub fn of(project: &mut Project, document: &Arc<Document>, class: Option<&Link>) -> Self {
        let mut lineage = Self { blueprints: Vec::new(), root: Root::Engine, names: Vec::new() };
        let mut document = document.clone();
        let mut next = class.cloned();
        while let Some(class) = next.filter(|_| lineage.blueprints.len() < MAX_DEPTH) {
            let name = document.name_of(Some(&class)).to_string();
            if let Some(module) = module_of(&class) {
                lineage.end_at_native(project, module, &name);
                break;
            }
            let Some(blueprint) = project.follow(&document, &class) else {
                lineage.names.push(blueprint_name(&name).into());
                lineage.root = Root::Missing(blueprint_name(&name).into());
                break;
            };
            next = blueprint.object().parent.clone();
            document = blueprint.document.clone();
            lineage.names.push(blueprint_name(blueprint.name()).into());
            lineage.blueprints.push(blueprint);
        }
        lineage
    }

    fn end_at_native(&mut self, project: &Project, module: &str, name: &str) {
        if ENGINE_MODULES.contains(&module) {
            self.names.push(name.into());
            return;
        }
        // A Blueprint has its parent's old name until it is saved again.
        let settings = project.settings();
        let name = settings.current_class_name(name);
        let classes = project.classes();
        let parents = classes.chain(name).into_iter().rev().map(|class| class.parent.clone());
        self.names.push(name.into());
        self.names.extend(parents);
        self.root = Root::Native { module: module.into(), name: name.into() };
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
    pub fn of_native(project: &Project, name: &str) -> Self {
        let mut lineage = Self { blueprints: Vec::new(), root: Root::Engine, names: Vec::new() };
        lineage.end_at_native(project, "", name);
        lineage
    }

    /// The class's own name, as the editor shows it.
    pub fn name(&self) -> &str {
        self.names.first().map_or("", String::as_str)
    }

    /// Those of `names` that are the project's own classes, and not the engine's.
    pub fn own_names(&self) -> &[String] {
        let ends_in_engine = match &self.root {
            Root::Engine => true,
            Root::Native { name, .. } => self.names.last() != Some(name),
            Root::Missing(_) => false,
        };
        &self.names[..self.names.len().saturating_sub(usize::from(ends_in_engine))]
    }

    /// Whether it is the class of that name, or derives from it.
    pub fn is_a(&self, class: &str) -> bool {
        self.names.iter().any(|name| name == class)
    }

    /// Whether every class up to the engine's own was found.
    pub fn is_complete(&self, project: &Project) -> bool {
        match &self.root {
            Root::Engine => true,
            Root::Native { name, .. } => project.classes().get(name).is_some(),
            Root::Missing(_) => false,
        }
    }

    /// Whether it is a Chaos vehicle.
    pub fn is_vehicle(&self) -> bool {
        self.is_a(VEHICLE_PAWN) || self.components().iter().any(is_vehicle_movement)
    }

    /// The names of all the classes that its Blueprints and its C++ use.
    pub fn mentions(&self, project: &Project) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for blueprint in &self.blueprints {
            names.extend(mentions(&blueprint.document));
        }
        if let Root::Native { name, .. } = &self.root {
            let classes = project.classes();
            for class in classes.chain(name) {
                names.extend(classes.mentioned_by(class).map(String::from));
            }
        }
        names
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

/// The names of all that a package uses from other packages, with classes as the editor shows them.
pub fn mentions(document: &Document) -> impl Iterator<Item = String> {
    document.externals().into_iter().map(|external| blueprint_name(&external.name).into())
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
    component.class_name().contains("VehicleMovement") || component.name() == VEHICLE_MOVEMENT
}
