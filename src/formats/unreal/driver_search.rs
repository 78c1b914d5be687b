//! Gathering the classes of a project that may be its driver, each as the game is likeliest to use it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::actors::Actor;
use super::cars::CarClass;
use super::driver_class::{DriverClass, NativeParent, ValueLayer};
use super::folders::has_extension;
use super::layers::Layers;
use super::lineage::{Lineage, Root, blueprint_name, is_of_engine};
use super::native::Class;
use super::object::{Document, Handle};
use super::project::Project;
use super::property::{Entry, Prop, Props};
use super::steering::{NoticedDriver, Signs};
use super::{details, driver};
use crate::formats::FileError;

/// The classes that were gathered.
#[derive(Default)]
pub struct Gathered {
    /// Those that are placed come first, then those of the cars, and then the rest.
    pub classes: Vec<DriverClass>,
    /// The files that hold the code or the values of those that drive.
    pub files: BTreeSet<PathBuf>,
}

struct Search<'a> {
    scout: &'a mut Project,
    /// The signs in the code of each Blueprint and C++ class that has any.
    signs: BTreeMap<String, Signs>,
    /// The names of the classes that have been taken. Only the first use of each counts.
    seen: BTreeSet<String>,
    gathered: Gathered,
}

/// `actors` and `cars` are in the order in which they are likely to be the one that is driven.
/// What cannot be read is passed over.
pub fn gather<'actor, 'car>(
    scout: &mut Project,
    actors: impl Iterator<Item = &'actor Actor>,
    cars: impl Iterator<Item = &'car CarClass>,
) -> Gathered {
    let signs = signs_of_classes(scout);
    let mut search = Search { scout, signs, seen: BTreeSet::new(), gathered: Gathered::default() };
    for actor in actors {
        search.add_actor(actor);
    }
    for car in cars {
        let lineage = car.lineage(search.scout);
        search.add_class(&lineage);
    }
    // A driver's child, or a Blueprint that carries it, has the last word on its values.
    let mut rest = search.blueprints_with_drivers();
    for (name, _) in search.scout.classes().iter() {
        rest.push(Lineage::of_native(search.scout, name));
    }
    rest.sort_by_key(|lineage| (lineage.blueprints.is_empty(), Reverse(lineage.names.len())));
    // A carrier's component must be taken before the component's own class is.
    for lineage in &rest {
        search.add_components(lineage);
    }
    for lineage in &rest {
        search.add_class(lineage);
    }
    search.gathered
}

fn signs_of_classes(project: &Project) -> BTreeMap<String, Signs> {
    let mut signs = BTreeMap::new();
    for (name, class) in project.classes().iter() {
        signs.insert(name.to_string(), class.signs.clone());
    }
    for blueprint in project.blueprints().iter() {
        let own = Signs::among(blueprint.names.iter().map(|name| &**name));
        signs.entry(blueprint.name.clone()).or_default().add(&own);
    }
    signs.retain(|_, signs| !signs.is_empty());
    signs
}

impl Search<'_> {
    fn add_actor(&mut self, actor: &Actor) {
        for component in actor.handle.children() {
            self.add_component(&component, |scout| Layers::of_placed(scout, &component));
        }
        let lineage = &actor.class.lineage;
        if !is_of_engine(&actor.handle)
            && self.seen.insert(lineage.name().into())
            && let Ok(layers) = Layers::of_actor(self.scout, &actor.handle, lineage)
        {
            self.add_with_parts(lineage, &layers);
        }
    }

    fn add_class(&mut self, lineage: &Lineage) {
        if self.seen.insert(lineage.name().into())
            && let Ok(layers) = Layers::of_class(self.scout, lineage)
        {
            self.add_with_parts(lineage, &layers);
        }
    }

    /// Adds a class with its components and, for a pawn, its AI controller.
    fn add_with_parts(&mut self, lineage: &Lineage, layers: &Layers) {
        self.add_components(lineage);
        if let Some((Prop::Link(class), layer)) = layers.find("AIControllerClass") {
            let document = layer.document.clone().unwrap_or_else(Document::empty);
            let controller = Lineage::of(self.scout, &document, Some(class));
            if self.seen.insert(controller.name().into())
                && let Ok(layers) = Layers::of_class(self.scout, &controller)
            {
                self.add(&controller, &layers);
            }
        }
        self.add(lineage, layers);
    }

    fn add_components(&mut self, lineage: &Lineage) {
        for component in lineage.components() {
            self.add_component(&component, |scout| Layers::of_template(scout, &component, lineage));
        }
    }

    fn add_component(
        &mut self,
        component: &Handle,
        layers: impl FnOnce(&mut Project) -> Result<Layers, FileError>,
    ) {
        if driver::may_be(component)
            && self.seen.insert(blueprint_name(component.class_name()).into())
            && let Ok(layers) = layers(self.scout)
        {
            let lineage = Lineage::of_object(self.scout, component);
            self.add(&lineage, &layers);
        }
    }

    /// The Blueprints that drive, or that name a class which does.
    fn blueprints_with_drivers(&mut self) -> Vec<Lineage> {
        let drivers = self.signs.iter().filter(|(_, signs)| signs.are_of_a_driver());
        let mut drivers: BTreeSet<_> = drivers.map(|(name, _)| name.clone()).collect();
        let blueprints = self.scout.blueprints();
        let mut unread: Vec<_> = blueprints.iter().collect();
        let mut found = Vec::new();
        while !drivers.is_empty() {
            let likely: Vec<_> = unread
                .extract_if(.., |blueprint| blueprint.mentions().any(|name| drivers.contains(name)))
                .collect();
            drivers.clear();
            for blueprint in likely {
                let lineage = Lineage::of(self.scout, &Document::empty(), Some(&blueprint.class));
                if self.noticed(&lineage).is_some() {
                    drivers.insert(blueprint.name.clone());
                }
                found.push(lineage);
            }
        }
        found
    }

    /// The first class, going down from the engine's, whose code completes a driver.
    fn noticed(&self, lineage: &Lineage) -> Option<NoticedDriver> {
        let mut signs = Signs::default();
        for name in lineage.own_names().iter().rev() {
            let Some(own) = self.signs.get(name) else { continue };
            signs.add(own);
            if signs.are_of_a_driver() {
                let files = self.scout.classes().get(name).map(Class::files).unwrap_or_default();
                let nearest = signs.nearest_driver();
                return Some(NoticedDriver { class: name.clone(), files, nearest });
            }
        }
        None
    }

    fn add(&mut self, lineage: &Lineage, layers: &Layers) {
        let classes = self.scout.classes();
        let chain = classes.chain(lineage.root.native_name().unwrap_or_default());
        let mut editable: BTreeSet<_> =
            chain.iter().flat_map(|class| class.editable.iter().cloned()).collect();
        let mut stack: Vec<_> = lineage.blueprints.iter().map(unset_variables).collect();
        editable.extend(names_in(&stack));
        for layer in &layers.stack {
            stack.push(ValueLayer { props: layer.props.clone(), origin: layer.origin.clone() });
        }
        let is_setting =
            |name: &&String| matches!(layers.get(name), Some(Prop::Number(_) | Prop::Bool(_)));
        let class = DriverClass {
            names: lineage.own_names().to_vec(),
            native: native_parent(&lineage.root, &chain),
            members: names_in(&stack).chain(editable.iter().cloned()).collect(),
            layers: stack,
            settings: editable.iter().filter(is_setting).cloned().collect(),
            editable,
            shown: details::shown(&chain, layers),
            noticed: self.noticed(lineage),
        };
        if let Some(noticed) = &class.noticed {
            let documents = layers.stack.iter().filter_map(|layer| layer.document.as_ref());
            let paths = documents.map(|document| &document.path);
            let assets = paths.filter(|path| has_extension(path, "uasset"));
            self.gathered.files.extend(assets.chain(&noticed.files).cloned());
        }
        if class.noticed.is_some() || !class.members.is_empty() {
            self.gathered.classes.push(class);
        }
    }
}

fn names_in(layers: &[ValueLayer]) -> impl Iterator<Item = String> {
    layers.iter().flat_map(|layer| &layer.props.entries).map(|entry| entry.name.to_string())
}

/// A zero for each variable that a Blueprint declares, since a package leaves that value out.
fn unset_variables(class: &Handle) -> ValueLayer {
    let asset = class.document.first_of_class("Blueprint");
    let props = asset.and_then(|asset| asset.props().ok()).unwrap_or_default();
    let variables = props.elements("NewVariables");
    let names = variables.iter().filter_map(|variable| variable.get("VarName")?.text());
    let zeros: Vec<_> = names.map(|name| Entry::new(name, Prop::Number(0.0))).collect();
    ValueLayer { props: Arc::new(Props::from(zeros)), origin: blueprint_name(class.name()).into() }
}

fn native_parent(root: &Root, chain: &[&Class]) -> Option<NativeParent> {
    let name = root.native_name()?;
    let mut members = BTreeSet::new();
    for class in chain {
        let own = class.assignments().filter(|set| set.receiver.is_empty());
        members.extend(own.map(|set| set.property.to_string()));
        members.extend(class.editable.iter().cloned());
    }
    Some(NativeParent { name: name.into(), module: root.module(chain), members })
}
