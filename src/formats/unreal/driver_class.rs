//! A driver file's values, by name, from the class that has most of its names.
//!
//! The driver may be chosen long after the project was read, so each class keeps its values.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::details::{self, ShownProperty};
use super::follower;
use super::property::{Entry, Prop, Props};
use super::steering::NoticedDriver;
use crate::driver::Tuning;
use crate::driver::file::DriverFile;
use crate::formats::game::{Found, GameValues};
use crate::params::Spec;
use crate::sim::Param;

/// One name in common may be chance, unless something else says that the class is the driver.
const LEAST_SHARED_NAMES: usize = 2;

/// A class that may be a driver, with the values that the game gives it.
#[derive(Clone, Debug, PartialEq)]
pub struct DriverClass {
    /// Its own name and those of its parents in the project, nearest first.
    pub(super) names: Vec<String>,
    pub(super) native: Option<NativeParent>,
    /// Furthest first, so that the last to set a value wins.
    pub(super) layers: Vec<ValueLayer>,
    /// The names of all that it declares or sets.
    pub(super) members: BTreeSet<String>,
    /// The members that the editor can set.
    pub(super) editable: BTreeSet<String>,
    /// Those of them that are given a number or a switch.
    pub(super) settings: Vec<String>,
    pub(super) shown: Vec<ShownProperty>,
    /// The class, itself or a parent, whose code drives.
    pub(super) noticed: Option<NoticedDriver>,
}

/// The project's C++ class that a class is, or derives from.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct NativeParent {
    pub name: String,
    pub module: Option<String>,
    /// The names of all that it declares or sets.
    pub members: BTreeSet<String>,
}

/// The values that one Blueprint, placed actor or line of C++ sets.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct ValueLayer {
    pub props: Arc<Props>,
    pub origin: String,
}

/// What a project says of one driver's values.
#[derive(Clone, Debug, PartialEq)]
pub struct DriverValues {
    pub game: GameValues,
    /// Why some of them could not be taken.
    pub warnings: Vec<String>,
}

/// How surely a class is a driver's. A greater one is more so.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    shared_names: usize,
    /// It has the name of the driver's file.
    is_named: bool,
    steers: bool,
}

/// The part of a member that one parameter is.
#[derive(Clone, Copy)]
enum Part<'a> {
    Whole,
    /// `X`, `Yaw` or the like.
    Axis(&'a str),
    Element(usize),
}

/// The values of the class that fits a driver file best. Of equals, the first is taken.
pub fn values_for<'a>(
    classes: impl DoubleEndedIterator<Item = &'a DriverClass>,
    driver: &Tuning,
) -> Option<DriverValues> {
    let file = driver.as_file()?.file();
    // A game's own driver seldom has the values that describe the car, so they do not count.
    let own = file.parameters().filter(|(_, parameter)| parameter.from_car.is_none());
    let mut members: Vec<_> = own.map(|(spec, _)| member_of(spec)).collect();
    members.dedup_by_key(|member| member.name);
    let rated = classes.filter_map(|class| Some((class.fit(driver, &members)?, class)));
    let (_, class) = rated.rev().max_by(|(one, _), (other, _)| one.cmp(other))?;
    Some(class.values(file))
}

impl DriverClass {
    /// Whether it is the class of that name, or derives from it.
    pub fn is_a(&self, class: &str) -> bool {
        self.names.iter().any(|name| name == class)
    }

    /// `None` if it is not the class of a driver with these members.
    fn fit(&self, driver: &Tuning, members: &[Spec]) -> Option<Fit> {
        let is_shared = |member: &&Spec| self.members.iter().any(|name| member.is_called(name));
        let shared: Vec<_> = members.iter().filter(is_shared).collect();
        if shared.is_empty() {
            return None;
        }
        let component = driver.component();
        let class = component.class.strip_prefix('U').unwrap_or(component.class);
        let is_named = [class, component.class_hint]
            .iter()
            .any(|wanted| self.names.iter().any(|name| name.eq_ignore_ascii_case(wanted)));
        let steers = self.noticed.is_some();

        let has_most = 2 * shared.len() >= members.len();
        let has_rare = shared.iter().any(|member| !component.common_names.contains(&member.name));
        let is_no_chance = if shared.len() >= LEAST_SHARED_NAMES {
            steers || has_rare
        } else {
            steers && shared.len() == members.len()
        };
        // The follower has so many names that a short driver may find most of its own among them.
        let followers = self.members.iter().filter(|name| follower::is_own_property(name));
        let is_other_follower = followers.count() > 2 * shared.len();
        let fits = is_named || (has_most && is_no_chance && !is_other_follower);
        fits.then_some(Fit { shared_names: shared.len(), is_named, steers })
    }

    fn values(&self, file: &DriverFile) -> DriverValues {
        let members: Vec<_> = file.parameters().map(|(spec, _)| member_of(spec)).collect();
        let is_ours = |name: &str| members.iter().any(|member| member.is_called(name));
        let names = self.members.iter().map(String::as_str);
        let mut game = GameValues {
            class: self.names.first().cloned(),
            properties: details::properties(&self.shown, names, is_ours),
            unsimulated: self.settings.iter().filter(|name| !is_ours(name)).cloned().collect(),
            ..GameValues::default()
        };
        let native = self.native.as_ref();
        let declarer = native.filter(|native| native.members.iter().any(|name| is_ours(name)));
        if let Some(native) = declarer {
            game.class = Some(native.name.clone());
            game.module.clone_from(&native.module);
        }

        let mut warnings = Vec::new();
        for ((spec, _), member) in file.parameters().zip(&members) {
            let Some((text, origin)) = self.find(member, split_name(spec.name).1) else { continue };
            match spec.parse(&text) {
                Ok(value) => {
                    let param = Param::Driver(spec);
                    game.found.push(Found { param, value, origin: origin.into() });
                }
                Err(error) => {
                    warnings.push(format!("A value from {origin} was not taken: {error}"))
                }
            }
            let is_among =
                |names: &BTreeSet<String>| names.iter().any(|name| member.is_called(name));
            if declarer.is_some_and(|native| is_among(&native.members)) && !is_among(&self.editable)
            {
                game.in_code.push(spec.name.into());
            }
        }
        DriverValues { game, warnings }
    }

    /// The text of the nearest value, and where that is set.
    fn find(&self, member: &Spec, part: Part) -> Option<(String, &str)> {
        self.layers.iter().rev().find_map(|layer| {
            let entries = layer.props.entries.iter().rev();
            let mut named = entries.filter(|entry| member.is_called(&entry.name));
            Some((named.find_map(|entry| part.text_in(entry))?, layer.origin.as_str()))
        })
    }
}

/// A parameter under the name of the member that it is a part of: `Offset` for `Offset.X`.
fn member_of(spec: &Spec) -> Spec {
    Spec { name: split_name(spec.name).0, ..*spec }
}

fn split_name(name: &str) -> (&str, Part<'_>) {
    if let Some((member, axis)) = name.split_once('.') {
        (member, Part::Axis(axis))
    } else if let Some((member, index)) = name.split_once('[')
        && let Ok(index) = index.trim_end_matches(']').parse()
    {
        (member, Part::Element(index))
    } else {
        (name, Part::Whole)
    }
}

impl Part<'_> {
    /// `None` if the entry does not set this part.
    fn text_in(self, entry: &Entry) -> Option<String> {
        match (self, &entry.value) {
            (_, Prop::Skipped | Prop::Length(_)) => None,
            (Self::Whole, value) => Some(plain_text(value)),
            (Self::Element(index), Prop::Array(listed)) => Some(listed_text(listed, index)),
            // A package stores a fixed array's first element with no index.
            (Self::Element(index), value) => {
                (entry.index.unwrap_or(0) as usize == index).then(|| plain_text(value))
            }
            (Self::Axis(axis), value) => axis_text(value, axis),
        }
    }
}

/// Empty braces make a zero.
fn plain_text(value: &Prop) -> String {
    let text = value.to_text();
    if text.is_empty() && value.text().is_some() { "0".into() } else { text }
}

/// C++ fills a short list with zeros.
fn listed_text(listed: &[Prop], index: usize) -> String {
    listed.get(index).map_or("0".into(), Prop::to_text)
}

fn axis_text(value: &Prop, axis: &str) -> Option<String> {
    let index = match axis {
        "X" | "Pitch" => 0,
        "Y" | "Yaw" => 1,
        _ => 2,
    };
    match value {
        Prop::Vector(vector) => Some(Prop::Number(vector[index]).to_text()),
        Prop::Struct(members) => members.get(axis).map(Prop::to_text),
        Prop::Array(listed) => Some(listed_text(listed, index)),
        Prop::Text(code) if code.ends_with("::ZeroVector") || code.ends_with("::ZeroRotator") => {
            Some("0".into())
        }
        // A call such as `FVector(0, 150, 0)`, whose single argument stands for all.
        Prop::Text(code) if !code.is_empty() => {
            let call = code.strip_suffix([')', '}']).and_then(|call| call.split_once(['(', '{']));
            let arguments = call.map_or(&**code, |(_, arguments)| arguments);
            Some(arguments.split(',').nth(index).unwrap_or(arguments).into())
        }
        other => Some(plain_text(other)),
    }
}
