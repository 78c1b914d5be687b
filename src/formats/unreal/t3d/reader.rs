//! The blocks of T3D, as a document of objects.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use glam::DVec3;

use super::values;
use crate::formats::unreal::object::{Document, Object};
use crate::formats::unreal::property::{Entry, External, Link, MAX_DEPTH, Prop, Props};
use crate::formats::{Cause, Located, ReadError};

/// The blocks that are objects, and the others that may stand around or inside them.
const OBJECT_BLOCKS: [&str; 2] = ["actor", "object"];
const OTHER_BLOCKS: [&str; 6] = ["map", "level", "brush", "polylist", "polygon", "surface"];

/// Whether one of the first lines opens a block of T3D.
pub fn looks_like(text: &str) -> bool {
    let opens = |line: &str| {
        let head = line.trim_start().get(..9).unwrap_or_default();
        let head = head.to_ascii_lowercase().replace('_', " ");
        ["begin map", "begin act", "begin obj", "begin spl"].contains(&head.as_str())
    };
    text.lines().filter(|line| !line.trim().is_empty()).take(5).any(opens)
}

/// `path` is what errors about its objects will name.
pub fn read(text: &str, path: &Path) -> Result<Arc<Document>, ReadError> {
    let mut reader = Reader::default();
    for (number, line) in (1..).zip(text.lines()) {
        reader.line(line.trim()).map_err(|cause| cause.at_line(number))?;
    }
    if reader.open.iter().any(Option::is_some) {
        return Err(Cause::CutOff.at_line(text.lines().count()));
    }
    Ok(reader.finish(path))
}

#[derive(Default)]
struct Reader {
    objects: Vec<Object>,
    /// Those of each object.
    props: Vec<Props>,
    by_name: HashMap<ScopedName, usize>,
    /// The blocks that are open: an object, or `None` for any other.
    open: Vec<Option<usize>>,
    /// In a copy from the spline tool, the world position of its first point.
    tool_location: Option<DVec3>,
}

/// An object's name is unique among those that its owner has.
#[derive(PartialEq, Eq, Hash)]
struct ScopedName {
    /// `None` for an actor.
    owner: Option<usize>,
    name: String,
}

/// The value of `key=` on a `Begin` line.
fn attribute<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let opening = format!(" {key}=");
    let start = line.to_ascii_lowercase().find(&opening)? + opening.len();
    match line[start..].strip_prefix('"') {
        Some(quoted) => quoted.split('"').next(),
        None => line[start..].split_whitespace().next(),
    }
}

impl Reader {
    fn line(&mut self, line: &str) -> Result<(), Cause> {
        let head = line.split('=').next().unwrap_or_default().to_ascii_lowercase();
        let mut words = head.split([' ', '_', '\t']);
        let verb = words.next().unwrap_or_default();
        let block = words.next().unwrap_or_default();
        let is_object = OBJECT_BLOCKS.contains(&block);
        let is_block = is_object || OTHER_BLOCKS.contains(&block);
        match verb {
            "begin" | "end" if block == "splines" && self.open.is_empty() => {}
            "begin" if self.open.len() >= MAX_DEPTH => {
                return Err(Cause::Damaged("its blocks are nested too deeply".into()));
            }
            "begin" if is_object => self.begin_object(line),
            "begin" if is_block => self.open.push(None),
            "end" if is_block => {
                self.open.pop();
            }
            "spline" if block == "location:" => {
                let part = |key| attribute(line, key)?.parse().ok();
                self.tool_location =
                    Some(["x", "y", "z"].map(|key| part(key).unwrap_or(0.0)).into());
            }
            _ => self.property(line)?,
        }
        Ok(())
    }

    fn property(&mut self, line: &str) -> Result<(), Cause> {
        if let Some(&Some(object)) = self.open.last()
            && let Some((key, text)) = line.split_once('=')
            && let Some(entry) = values::entry(key, text)?
        {
            self.props[object].entries.push(entry);
        }
        Ok(())
    }

    /// A subobject appears twice: with its class, and later with its values.
    fn begin_object(&mut self, line: &str) {
        let owner = self.open.iter().rev().find_map(|&block| block);
        let name = attribute(line, "name").unwrap_or_default();
        let index = self.find(owner, name).unwrap_or_else(|| self.add_object(owner, name));
        if let Some(class) = attribute(line, "class") {
            self.objects[index].class = Some(External::parse(class).into());
        }
        self.open.push(Some(index));
    }

    fn find(&self, owner: Option<usize>, name: &str) -> Option<usize> {
        self.by_name.get(&ScopedName { owner, name: name.into() }).copied()
    }

    fn add_object(&mut self, owner: Option<usize>, name: &str) -> usize {
        let index = self.objects.len();
        let outer = owner.map(Link::Local);
        self.objects.push(Object { name: name.into(), outer, ..Object::default() });
        self.props.push(Props::default());
        self.by_name.insert(ScopedName { owner, name: name.into() }, index);
        index
    }

    fn finish(mut self, path: &Path) -> Arc<Document> {
        for index in 0..self.objects.len() {
            let mut props = std::mem::take(&mut self.props[index]);
            for entry in &mut props.entries {
                self.resolve(&mut entry.value, index);
            }
            self.props[index] = props;
        }
        self.adopt_loose_splines();
        for (object, props) in self.objects.iter_mut().zip(self.props) {
            object.props = Arc::new(props).into();
        }
        Document::new(path.into(), self.objects, None)
    }

    /// Turns the links in a value of the object `from` into local ones, where this text has their targets.
    fn resolve(&self, value: &mut Prop, from: usize) {
        match value {
            Prop::Struct(members) => {
                for member in &mut members.entries {
                    self.resolve(&mut member.value, from);
                }
            }
            Prop::Array(elements) => {
                for element in elements {
                    self.resolve(element, from);
                }
            }
            Prop::Link(Link::External(target)) => {
                if let Some(index) = self.target_of(target, from).filter(|&index| index != from) {
                    *value = Prop::Link(Link::Local(index));
                }
            }
            _ => {}
        }
    }

    /// The object of that name in the actor that the link names, else the nearest to `from`.
    fn target_of(&self, link: &External, from: usize) -> Option<usize> {
        let named_actor = self.find(None, &link.outer);
        let owners =
            std::iter::successors(Some(from), |&object| match self.objects[object].outer {
                Some(Link::Local(owner)) => Some(owner),
                _ => None,
            });
        let mut scopes = named_actor.into_iter().chain(owners);
        scopes
            .find_map(|scope| self.find(Some(scope), &link.name))
            .or_else(|| self.find(None, &link.name))
    }

    /// The spline tool copies points and segments with no actor, so they are given one.
    fn adopt_loose_splines(&mut self) {
        let loose: Vec<_> =
            (0..self.objects.len()).filter(|&index| is_loose(&self.objects[index])).collect();
        let Some(&first) = loose.first() else { return };
        let actor = self.add_object(None, "Copied splines");
        let component = self.add_object(Some(actor), "Splines");
        let class = |name: &str| External::parse(&format!("/Script/Landscape.{name}")).into();
        self.objects[actor].class = Some(class("LandscapeSplineActor"));
        self.objects[component].class = Some(class("LandscapeSplinesComponent"));
        for index in loose {
            self.objects[index].outer = Some(Link::Local(component));
        }
        let local = self.props[first].vector_at("Location");
        let offset = self.tool_location.map_or(DVec3::ZERO, |world| world - local);
        self.props[component] =
            Props::from(vec![Entry::new("RelativeLocation", Prop::Vector(offset))]);
    }
}

/// Whether it is a part of a landscape spline that nothing owns.
fn is_loose(object: &Object) -> bool {
    let Some(Link::External(class)) = &object.class else { return false };
    object.outer.is_none()
        && ["LandscapeSplineControlPoint", "LandscapeSplineSegment"].contains(&&*class.name)
}
