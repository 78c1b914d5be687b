//! The follower's values, by name, from any component that has them.

use std::collections::BTreeSet;

use super::details;
use super::layers::Layers;
use super::lineage::Root;
use super::project::Project;
use super::values::take;
use crate::driver::Tuning;
use crate::formats::game::GameValues;
use crate::params::Reach;
use crate::sim::{Owner, Param};

/// So many of the names that other components have too are together a sign of the driver.
const COMMON_NAMES_NEEDED: usize = 3;

/// What the engine stores for every component.
pub const BOOKKEEPING: [&str; 14] = [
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

/// The default driver's parameter of that name.
fn param(name: &str) -> Option<Param> {
    Param::find(&Tuning::default(), name).filter(|param| param.owner() == Owner::Driver)
}

/// Whether a property is one that other kinds of component have too.
fn is_common(name: &str) -> bool {
    Tuning::default().component().common_names.contains(&name)
}

/// Whether a class is named as the driver's is.
pub fn is_class_name(name: &str) -> bool {
    name.contains(Tuning::default().component().class_hint)
}

/// Whether a property is one that the driver has, and other kinds of component do not.
pub fn is_own_property(name: &str) -> bool {
    let driver = Tuning::default();
    driver.specs().iter().any(|spec| spec.name == name && spec.reach == Reach::Stock)
        && !is_common(name)
}

/// Whether a driver is the follower, or a driver file with most of the follower's own values.
pub fn is_like_follower(driver: &Tuning) -> bool {
    let own_count =
        |driver: &Tuning| driver.specs().iter().filter(|spec| is_own_property(spec.name)).count();
    2 * own_count(driver) > own_count(&Tuning::default())
}

/// Whether a name, of a class or a property, is a sign of the driver.
pub fn is_sign(name: &str) -> bool {
    is_class_name(name) || is_own_property(name)
}

/// Whether a component of this class, with these values, has any sign of being the driver.
pub fn resembles(class: &str, layers: &Layers) -> bool {
    let names = layers.names();
    is_class_name(class)
        || layers.own_root.native_name().is_some_and(is_class_name)
        || names.iter().any(|name| is_sign(name))
        || names.iter().filter(|name| is_common(name)).count() >= COMMON_NAMES_NEEDED
}

/// Adds the driver's class and values to `game`.
pub fn read(project: &mut Project, class: &str, layers: &Layers, game: &mut GameValues) {
    // In C++ a plain member is the component's own business; only a property is a setting.
    let stored = layers.stack.iter().filter(|layer| layer.document.is_some());
    let mut settings: BTreeSet<_> =
        stored.flat_map(|layer| &layer.props.entries).map(|entry| entry.name.to_string()).collect();
    game.class = Some(class.into());
    match &layers.own_root {
        Root::Native { name, .. } => {
            let classes = project.classes();
            let chain = classes.chain(name);
            settings.extend(chain.iter().flat_map(|class| class.editable.iter().cloned()));
            game.class = Some(name.clone());
            game.module = layers.own_root.module(&chain);
        }
        Root::Missing(blueprint) => warn_of_missing(project, blueprint),
        Root::Engine => {}
    }
    let classes = project.classes();
    let chain = classes.chain(layers.own_root.native_name().unwrap_or_default());
    let shown = details::shown(&chain, layers);
    game.properties =
        details::properties(&shown, layers.names().into_iter(), |name| param(name).is_some());
    for name in layers.names() {
        if let Some(param) = param(name)
            && let Some((value, layer)) = layers.find(name)
        {
            take(project, &mut game.found, param, &value.to_text(), &layer.origin);
            if !settings.contains(name) {
                game.in_code.push(param.spec().name.into());
            }
        }
    }
    settings.retain(|name| param(name).is_none() && !BOOKKEEPING.contains(&name.as_str()));
    game.unsimulated = settings.into_iter().collect();
}

/// Warns that a Blueprint which may set some of the driver's values is not there.
pub fn warn_of_missing(project: &mut Project, blueprint: &str) {
    project.warn(format!("{blueprint} was not found, so the follower's values in it are missing"));
}
