//! The part of a class that its tick needs.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::class::{CppClass, Field, Method, STEERS, TICKS, argument_name};
use super::fragments::{Fragment, mentions, names, position, statements, written};
use super::objects::has;
use super::rewrite::Rewriter;
use crate::script::types::Object;

const BEGIN_PLAY: &str = "BeginPlay";

/// The functions and members that a draft holds, rewritten.
pub struct Reached<'a> {
    class: &'a CppClass,
    pub rewriter: Rewriter<'a>,
    /// Each under its index in the class.
    pub methods: BTreeMap<usize, Method>,
    pub fields: BTreeMap<usize, Field>,
    /// Whether the tick leads to the steering.
    pub steers: bool,
    /// The indices of the functions that have each name. They are taken out as they are reached.
    methods_left: FxHashMap<&'a str, Vec<usize>>,
    fields_left: FxHashMap<&'a str, usize>,
}

impl<'a> Reached<'a> {
    /// All that the function `entry` reaches, and as much of `BeginPlay` as bears on that.
    pub fn from_entry(class: &'a CppClass, entry: &str) -> Self {
        let mut methods_left: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (index, method) in class.methods.iter().enumerate() {
            methods_left.entry(method.name.as_str()).or_default().push(index);
        }
        let fields = class.fields.iter().enumerate();
        let mut reach = Self {
            class,
            rewriter: Rewriter::new(class),
            methods: BTreeMap::new(),
            fields: BTreeMap::new(),
            steers: false,
            methods_left,
            fields_left: fields.map(|(index, field)| (field.name.as_str(), index)).collect(),
        };
        reach.follow(vec![entry.into()]);
        reach.steers = reach.methods.values().any(|method| written(&method.body).contains(STEERS));
        if !reach.steers {
            reach.follow(reach.driving_methods());
        }
        reach.add_begin_play();
        reach
    }

    fn follow(&mut self, mut pending: Vec<String>) {
        while let Some(name) = pending.pop() {
            for index in self.methods_left.remove(name.as_str()).unwrap_or_default() {
                let method = self.rewriter.method(&self.class.methods[index]);
                pending.extend(owned_names(&method.body));
                pending.extend(owned_names(&method.arguments.concat()));
                self.methods.insert(index, method);
            }
            if let Some(index) = self.fields_left.remove(name.as_str()) {
                let mut field = self.class.fields[index].clone();
                field.value = self.rewriter.expression(&field.value);
                pending.extend(owned_names(&field.value));
                pending.extend(owned_names(&field.extent));
                self.fields.insert(index, field);
            }
        }
    }

    /// The functions that lead to the spline or the controls, which a timer or another class may call.
    fn driving_methods(&self) -> Vec<String> {
        let methods = self.class.methods.iter().filter(|method| drives(&method.body));
        let found = self.with_users(methods.map(|method| method.name.as_str()).collect());
        let helpers =
            found.into_iter().filter(|&name| name != BEGIN_PLAY && name != self.class.name);
        helpers.map(str::to_owned).collect()
    }

    fn add_begin_play(&mut self) {
        let Some(&[index]) = self.methods_left.remove(BEGIN_PLAY).as_deref() else { return };
        self.rewriter.is_setting_up = true;
        let mut method = self.rewriter.method(&self.class.methods[index]);
        let Some(braces) = method.body.first_mut() else { return };
        braces.inner = bearing_on(&braces.inner, &self.members_and_their_users());
        if !braces.inner.is_empty() {
            self.follow(owned_names(&method.body));
            self.methods.insert(index, method);
        }
    }

    /// The members that have been reached, and every function that leads to one of them.
    pub fn members_and_their_users(&self) -> FxHashSet<&'a str> {
        let members = self.fields.keys().map(|&index| &self.class.fields[index]);
        let members = members.filter(|field| !mentions(&field.ty, "*"));
        self.with_users(members.map(|field| field.name.as_str()).collect())
    }

    /// Some names, and those of all the functions that lead to one of them.
    fn with_users(&self, mut pending: Vec<&'a str>) -> FxHashSet<&'a str> {
        let mut users: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for method in &self.class.methods {
            for name in names(&method.body) {
                users.entry(name).or_default().push(method.name.as_str());
            }
        }
        let mut found = FxHashSet::default();
        while let Some(name) = pending.pop() {
            found.insert(name);
            pending.extend(users.remove(name).unwrap_or_default());
        }
        found
    }
}

/// Whether some code calls a function of the spline or of the movement.
fn drives(code: &[Fragment]) -> bool {
    let is_driving = |name: &str| has(Object::Spline, name) || has(Object::Movement, name);
    code.iter()
        .any(|fragment| (fragment.is_name && is_driving(&fragment.text)) || drives(&fragment.inner))
}

fn owned_names(fragments: &[Fragment]) -> Vec<String> {
    names(fragments).into_iter().map(str::to_owned).collect()
}

/// The statements that use one of the `wanted` names, and those that lead up to them.
fn bearing_on(block: &[Fragment], wanted: &FxHashSet<&str>) -> Vec<Fragment> {
    let all = statements(block);
    let locals: FxHashSet<_> = all.iter().filter_map(|statement| declared_by(statement)).collect();
    let mut wanted_locals: FxHashSet<&str> = FxHashSet::default();
    let mut kept = Vec::new();
    for statement in all.into_iter().rev() {
        let used = names(statement);
        if used.iter().any(|name| wanted.contains(name) || wanted_locals.contains(name)) {
            wanted_locals.extend(used.into_iter().filter(|name| locals.contains(name)));
            kept.push(statement);
        }
    }
    kept.into_iter().rev().flatten().cloned().collect()
}

/// The local that a statement declares, if it does.
fn declared_by(statement: &[Fragment]) -> Option<&str> {
    let end = position(statement, "=").or(position(statement, ";"))?;
    match &statement[..end] {
        [_, .., name] if name.is_name => Some(&name.text),
        _ => None,
    }
}

/// The function that runs once a frame: the tick or, in a class with none, one that steers and
/// that nothing else in the class calls.
pub fn entry(class: &CppClass) -> Option<&Method> {
    let tick = class.methods.iter().find(|method| TICKS.contains(&method.name.as_str()));
    tick.or_else(|| {
        let called: FxHashSet<_> = class.methods.iter().flat_map(|it| names(&it.body)).collect();
        let steering = class.methods.iter().filter(|method| mentions(&method.body, STEERS));
        let steering: FxHashSet<_> = steering.map(|method| method.name.as_str()).collect();
        class.methods.iter().find(|method| {
            let takes_time =
                matches!(&method.arguments[..], [only] if argument_name(only).contains("Delta"));
            let steers = steering.contains(method.name.as_str())
                || names(&method.body).iter().any(|name| steering.contains(name));
            takes_time && steers && !called.contains(method.name.as_str())
        })
    })
}
