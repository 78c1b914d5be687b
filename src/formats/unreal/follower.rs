//! The follower's values, by name, from any component that has them.

use std::collections::BTreeSet;

use super::layers::{Layers, Root};
use super::object::Prop;
use super::project::Project;
use crate::driver::Tuning;
use crate::formats::game::{Found, GameValues};
use crate::params::Reach;
use crate::sim::{Owner, Param};

/// What the engine stores for every component.
const BOOKKEEPING: [&str; 14] = [
    "CreationMethod",
    "UCSSerializationIndex",
    "UCSModifiedProperties",
    "PrimaryComponentTick",
    "ComponentTags",
    "AssetUserData",
    "AttachParent",
    "UberGraphFrame",
    "bNetAddressable",
    "bAutoActivate",
    "bReplicates",
    "bIsActive",
    "bEditableWhenInherited",
    "bCanEverAffectNavigation",
];

fn param(name: &str) -> Option<Param> {
    Param::find(&Tuning::default(), name).filter(|param| param.owner() == Owner::Driver)
}

/// Whether a name is one that other kinds of component have too.
fn is_common(name: &str) -> bool {
    Tuning::default().component().common_names.contains(&name)
}

/// Whether a name, of a class or a property, is a sign of the default driver.
pub fn is_telling(name: &str) -> bool {
    let driver = Tuning::default();
    let is_property =
        driver.specs().iter().any(|spec| spec.name == name && spec.reach == Reach::Stock);
    name.contains(driver.component().class_hint) || (is_property && !is_common(name))
}

fn names(layers: &Layers) -> BTreeSet<&str> {
    layers.stack.iter().flat_map(|layer| &layer.props.0).map(|entry| &*entry.name).collect()
}

pub fn is_follower(class: &str, layers: &Layers) -> bool {
    let names = names(layers);
    let root = if let Root::Native(_, name) = &layers.own_root { name } else { class };
    [class, root].iter().chain(&names).any(|name| is_telling(name))
        || names.iter().filter(|name| is_common(name)).count() >= 3
}

/// Adds a value to `found`, or a warning if it cannot be so.
pub fn take(project: &mut Project, found: &mut Vec<Found>, param: Param, text: &str, origin: &str) {
    match param.spec().parse(text) {
        Ok(value) => found.push(Found { param, value, origin: origin.into() }),
        Err(error) => project.warn(format!("A value from {origin} was not taken: {error}")),
    }
}

/// A plain value as the text that a parameter reads.
pub fn text(value: &Prop) -> String {
    match value {
        Prop::Number(number) => (*number as f32).to_string(),
        Prop::Bool(truth) => truth.to_string(),
        other => other.text().unwrap_or_default().into(),
    }
}

pub fn read(project: &mut Project, class: &str, layers: &Layers, game: &mut GameValues) {
    // In C++ a plain member is the component's own business; only a property is a setting.
    let stored = layers.stack.iter().filter(|layer| layer.document.is_some());
    let mut others: BTreeSet<_> =
        stored.flat_map(|layer| &layer.props.0).map(|entry| entry.name.to_string()).collect();
    game.class = Some(class.into());
    match &layers.own_root {
        Root::Native(module, name) => {
            let classes = project.classes();
            let chain = classes.chain(name);
            others.extend(chain.iter().flat_map(|class| class.editable.clone()));
            let module = chain
                .last()
                .and_then(|class| class.module.clone())
                .filter(|_| module.is_empty())
                .unwrap_or(module.clone());
            (game.module, game.class) =
                (Some(module).filter(|module| !module.is_empty()), Some(name.clone()));
        }
        Root::Missing(blueprint) => project
            .warn(format!("{blueprint} was not found, so the follower's values in it are missing")),
        Root::Engine => {}
    }
    for name in names(layers) {
        if let Some((param, (value, layer))) = param(name).zip(layers.find(name)) {
            take(project, &mut game.found, param, &text(value), &layer.origin);
            game.in_code.extend((!others.contains(name)).then(|| param.spec().name.into()));
        }
    }
    game.unsimulated = others
        .into_iter()
        .filter(|name| param(name).is_none() && !BOOKKEEPING.contains(&name.as_str()))
        .collect();
}
