//! A component's properties as its Details panel has them, which an export must match.

use super::layers::Layers;
use super::native::Class;
use super::property::Prop;
use crate::formats::game::GameProperty;

/// A member that the Details panel shows under a category.
#[derive(Clone, Debug, PartialEq)]
pub struct ShownProperty {
    name: String,
    category: String,
    /// Its value as the panel would copy it.
    text: String,
}

/// The members that `chain` declares under a category, with the values that `layers` give them.
pub fn shown(chain: &[&Class], layers: &Layers) -> Vec<ShownProperty> {
    let members = chain.iter().flat_map(|class| &class.shown);
    members
        .map(|member| ShownProperty {
            name: member.name.clone(),
            category: member.category.clone(),
            text: layers.get(&member.name).map_or(member.unset_text.into(), details_text),
        })
        .collect()
}

/// The properties that are `shown`, or among the `names` that are set. `is_ours` says which are
/// the driver's values.
pub fn properties<'a>(
    shown: &[ShownProperty],
    names: impl Iterator<Item = &'a str>,
    is_ours: impl Fn(&str) -> bool,
) -> Vec<GameProperty> {
    let ours: Vec<_> = shown.iter().filter(|member| is_ours(&member.name)).collect();
    let categories = ours.iter().map(|member| &member.category);
    let count =
        |category: &&String| ours.iter().filter(|member| member.category == **category).count();
    let our_category = categories.max_by_key(count);

    let mut properties = Vec::new();
    for member in shown {
        properties.push(GameProperty {
            name: member.name.clone(),
            text: member.text.clone(),
            is_in_category: Some(&member.category) == our_category,
        });
    }
    // These have no category that is known, and tell only how the project spells them.
    for name in names.filter(|name| is_ours(name)) {
        if !shown.iter().any(|member| member.name == name) {
            let text = String::new();
            properties.push(GameProperty { name: name.into(), text, is_in_category: false });
        }
    }
    properties
}

/// It is empty for anything but a number or a switch, since a wrong text would be pasted over the real value.
fn details_text(value: &Prop) -> String {
    match value {
        Prop::Bool(true) => "True".into(),
        Prop::Bool(false) => "False".into(),
        Prop::Number(_) => value.to_text(),
        _ => String::new(),
    }
}
