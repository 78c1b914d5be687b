//! The first values that a constructor gives to the members.

use rustc_hash::FxHashMap;

use super::class::{CppClass, Field};
use super::fragments::{Fragment, mentions, names, split, statements, text_at, written};

/// Moves each plain value of the constructor to its member, and gives the statements that remain.
pub fn take_from_constructor(class: &mut CppClass) -> Vec<Vec<Fragment>> {
    let CppClass { name, fields, methods, .. } = class;
    let mut namesakes = methods.iter().filter(|method| method.name == *name);
    let Some(constructor) = namesakes.find(|method| !mentions(&method.returns, "~")) else {
        return Vec::new();
    };
    let order: FxHashMap<_, _> =
        fields.iter().enumerate().map(|(index, field)| (field.name.clone(), index)).collect();
    for initializer in split(&constructor.initializers, ",") {
        if let [member, brackets] = initializer
            && let Some(&index) = order.get(&member.text)
        {
            fields[index].value = constructed(&fields[index], brackets);
        }
    }
    let mut remaining = Vec::new();
    for statement in constructor.body.iter().flat_map(|braces| statements(&braces.inner)) {
        // A first value can use only the members above its own.
        let is_above = |name: &str, index| order.get(name).is_none_or(|&other| other < index);
        if let [member, equals, value @ .., _] = statement
            && equals.text == "="
            && let Some(&index) = order.get(&member.text)
            && names(value).into_iter().all(|name| is_above(name, index))
            && value.iter().all(|fragment| fragment.text != "=")
        {
            fields[index].value = value.to_vec();
        } else {
            remaining.push(statement.to_vec());
        }
    }
    remaining
}

/// The value that `Member(...)` or `Member{...}` gives.
fn constructed(field: &Field, brackets: &Fragment) -> Vec<Fragment> {
    if brackets.text == "{" {
        return vec![brackets.clone()];
    }
    match split(&brackets.inner, ",").as_slice() {
        [] => Vec::new(),
        [only] if !is_made_from_one_number(field, only) => only.to_vec(),
        _ => vec![Fragment::new("", &written(&field.ty)), brackets.clone()],
    }
}

/// Unreal's structs are not converted from a number, so `Offset(0.f)` needs its type's name.
fn is_made_from_one_number(field: &Field, value: &[Fragment]) -> bool {
    text_at(&field.ty, 0).starts_with('F') && names(value).is_empty() && value.len() == 1
}
