//! T3D: the text of a copied actor, or of a copy from the landscape spline tool.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use glam::DVec3;

use super::object::{Document, Entry, External, Link, MAX_DEPTH, Object, Prop, Props};
use crate::formats::{Cause, Located, ReadError};

/// The properties whose values name an object.
const LINKS: [&str; 6] =
    ["AttachParent", "RootComponent", "ControlPoint", "Segment", "WheelClass", "ExternalCurve"];

pub fn looks_like(text: &str) -> bool {
    let opens = |line: &str| {
        let line =
            line.trim_start().get(..9).unwrap_or_default().to_ascii_lowercase().replace('_', " ");
        ["begin map", "begin act", "begin obj", "begin spl"].contains(&line.as_str())
    };
    text.lines().filter(|line| !line.trim().is_empty()).take(5).any(opens)
}

#[derive(Default)]
struct Reader {
    objects: Vec<Object>,
    props: Vec<Props>,
    /// An object, by its owner and its name.
    by_name: HashMap<(Option<usize>, String), usize>,
    /// The blocks that are open: an object, or `None` for any other.
    open: Vec<Option<usize>>,
    /// In a copy from the spline tool, the world position of its first point.
    tool_location: Option<DVec3>,
}

pub fn read(text: &str, path: &Path) -> Result<Arc<Document>, ReadError> {
    let mut reader = Reader::default();
    let mut last = 0;
    for (number, line) in (1..).zip(text.lines()) {
        reader.line(line.trim()).map_err(|cause| cause.at_line(number))?;
        last = number;
    }
    if reader.open.iter().any(Option::is_some) {
        return Err(Cause::CutOff.at_line(last));
    }
    Ok(reader.finish(path))
}

/// A path such as `/Script/Engine.SplineComponent`, in any of the ways that T3D quotes one.
fn external(reference: &str) -> External {
    let path = reference
        .trim_matches(['"', '\''])
        .rsplit('\'')
        .next()
        .unwrap_or_default()
        .trim_matches('"');
    let mut parts = path.rsplit(['.', ':']);
    let (name, outer) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let package =
        path.split_once('.').map(|(package, _)| package).filter(|package| package.starts_with('/'));
    External { package: package.unwrap_or_default().into(), outer: outer.into(), name: name.into() }
}

/// The value of `key=` on a `Begin` line.
fn attribute<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let start = line.to_ascii_lowercase().find(&format!(" {key}="))? + key.len() + 2;
    match line[start..].strip_prefix('"') {
        Some(quoted) => quoted.split('"').next(),
        None => line[start..].split_whitespace().next(),
    }
}

impl Reader {
    fn line(&mut self, line: &str) -> Result<(), Cause> {
        let head = line.split('=').next().unwrap_or_default().to_ascii_lowercase();
        let mut words = head.split([' ', '_', '\t']);
        match (words.next().unwrap_or_default(), words.next().unwrap_or_default()) {
            ("begin" | "end", "splines") if self.open.is_empty() => {}
            ("begin", _) if self.open.len() >= MAX_DEPTH => {
                return Err(Cause::Damaged("its blocks are nested too deeply".into()));
            }
            ("begin", "actor" | "object") => self.begin(line),
            ("begin", "map" | "level" | "brush" | "polylist" | "polygon" | "surface") => {
                self.open.push(None)
            }
            (
                "end",
                "actor" | "object" | "map" | "level" | "brush" | "polylist" | "polygon" | "surface",
            ) => drop(self.open.pop()),
            ("spline", "location:") => {
                let part = |key| {
                    attribute(line, key).and_then(|number| number.parse().ok()).unwrap_or(0.0)
                };
                self.tool_location = Some(["x", "y", "z"].map(part).into());
            }
            _ => {
                if let (Some(&Some(object)), Some((key, text))) =
                    (self.open.last(), line.split_once('='))
                {
                    self.props[object].0.extend(entry(key, text)?);
                }
            }
        }
        Ok(())
    }

    /// A subobject appears twice: with its class, and later with its values.
    fn begin(&mut self, line: &str) {
        let owner = self.open.iter().rev().find_map(|&block| block);
        let name = attribute(line, "name").unwrap_or_default();
        let index = *self.by_name.entry((owner, name.into())).or_insert(self.objects.len());
        if index == self.objects.len() {
            self.objects.push(Object {
                name: name.into(),
                outer: owner.map(Link::Local),
                ..Object::default()
            });
            self.props.push(Props::default());
        }
        if let Some(class) = attribute(line, "class") {
            self.objects[index].class = Some(Link::External(external(class).into()));
        }
        self.open.push(Some(index));
    }

    fn finish(mut self, path: &Path) -> Arc<Document> {
        for index in 0..self.objects.len() {
            let mut props = std::mem::take(&mut self.props[index]);
            props.0.iter_mut().for_each(|entry| self.resolve(&mut entry.value, index));
            self.props[index] = props;
        }
        self.gather_tool_copy();
        for (object, props) in self.objects.iter().zip(self.props) {
            object.props.get_or_init(|| Arc::new(props));
        }
        Document::new(path.into(), self.objects, None)
    }

    /// Turns links to objects of this text into local ones: a named actor's, else the nearest.
    fn resolve(&self, value: &mut Prop, from: usize) {
        match value {
            Prop::Struct(members) => {
                members.0.iter_mut().for_each(|entry| self.resolve(&mut entry.value, from))
            }
            Prop::Array(elements) => {
                elements.iter_mut().for_each(|element| self.resolve(element, from))
            }
            Prop::Link(Link::External(target)) => {
                let owner = |scope: &Option<usize>| match self.objects[(*scope)?].outer {
                    Some(Link::Local(owner)) => Some(Some(owner)),
                    _ => Some(None),
                };
                let named_actor =
                    self.by_name.get(&(None, target.outer.to_string())).map(|&actor| Some(actor));
                let own = std::iter::successors(Some(Some(from)), owner);
                let found = named_actor
                    .into_iter()
                    .chain(own)
                    .find_map(|scope| self.by_name.get(&(scope, target.name.to_string())));
                if let Some(&index) = found.filter(|&&index| index != from) {
                    *value = Prop::Link(Link::Local(index));
                }
            }
            _ => {}
        }
    }

    /// The spline tool copies points and segments with no actor, so they are given one.
    fn gather_tool_copy(&mut self) {
        let is_loose = |object: &Object| match &object.class {
            Some(Link::External(class)) => {
                object.outer.is_none()
                    && ["LandscapeSplineControlPoint", "LandscapeSplineSegment"]
                        .contains(&&*class.name)
            }
            _ => false,
        };
        let loose: Vec<_> =
            (0..self.objects.len()).filter(|&index| is_loose(&self.objects[index])).collect();
        let Some(&first) = loose.first() else { return };
        let (actor, component) = (self.objects.len(), self.objects.len() + 1);
        loose.iter().for_each(|&index| self.objects[index].outer = Some(Link::Local(component)));
        for (name, class, outer) in [
            ("Copied splines", "LandscapeSplineActor", None),
            ("Splines", "LandscapeSplinesComponent", Some(actor)),
        ] {
            let class =
                Some(Link::External(external(&format!("/Script/Landscape.{class}")).into()));
            self.objects.push(Object {
                name: name.into(),
                class,
                outer: outer.map(Link::Local),
                ..Object::default()
            });
        }
        let local = self.props[first].get("Location").map_or(DVec3::ZERO, Prop::vector);
        let value = Prop::Vector(self.tool_location.map_or(DVec3::ZERO, |world| world - local));
        self.props.extend([
            Props::default(),
            Props(vec![Entry { name: "RelativeLocation".into(), index: None, value }]),
        ]);
    }
}

/// A line such as `Points(2)=(…)`. `None` for what is no plain property.
fn entry(key: &str, text: &str) -> Result<Option<Entry>, Cause> {
    let (name, index) =
        match key.trim().strip_suffix([')', ']']).and_then(|key| key.split_once(['(', '['])) {
            Some((name, index)) => (name, index.parse().ok()),
            None => (key.trim(), None),
        };
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
        return Ok(None);
    }
    let value = Values(text.trim()).value(name, 0)?;
    Ok(Some(Entry { name: name.into(), index, value }))
}

/// The rest of a value's text.
struct Values<'a>(&'a str);

impl<'a> Values<'a> {
    fn value(&mut self, name: &str, depth: usize) -> Result<Prop, Cause> {
        if depth > MAX_DEPTH {
            return Err(Cause::Damaged("a value is nested too deeply".into()));
        }
        if let Some(rest) = self.0.trim_start().strip_prefix('(') {
            self.0 = rest;
            return self.group(name, depth);
        }
        let word = self.word().trim();
        Ok(match word.parse() {
            _ if word == "None" => Prop::Skipped,
            _ if LINKS.contains(&name) => Prop::Link(Link::External(external(word).into())),
            Ok(number) => Prop::Number(number),
            _ if word.eq_ignore_ascii_case("true") => Prop::Bool(true),
            _ if word.eq_ignore_ascii_case("false") => Prop::Bool(false),
            _ => {
                let quoted = word.strip_prefix('"').and_then(|word| word.strip_suffix('"'));
                Prop::Text(
                    quoted
                        .unwrap_or(word)
                        .replace("\\\"", "\"")
                        .replace("\\'", "'")
                        .replace("\\\\", "\\")
                        .into(),
                )
            }
        })
    }

    /// Up to the next comma or closing bracket that is outside quotes and its own brackets.
    fn word(&mut self) -> &'a str {
        let (mut quoted, mut escaped, mut brackets) = (false, false, 0_usize);
        let end = self.0.find(|c| {
            match c {
                '"' if !escaped => quoted = !quoted,
                ',' | ')' if !quoted && brackets == 0 => return true,
                '(' if !quoted => brackets += 1,
                ')' if !quoted => brackets -= 1,
                _ => {}
            }
            escaped = c == '\\' && !escaped;
            false
        });
        let word;
        (word, self.0) = self.0.split_at(end.unwrap_or(self.0.len()));
        word
    }

    /// A struct if its items are named, else an array. The opening bracket has been read.
    fn group(&mut self, name: &str, depth: usize) -> Result<Prop, Cause> {
        let (mut members, mut elements) = (Vec::new(), Vec::new());
        loop {
            self.0 = self.0.trim_start_matches([',', ' ']);
            if let Some(rest) = self.0.strip_prefix(')') {
                self.0 = rest;
                return Ok(if elements.is_empty() {
                    Prop::Struct(Props(members))
                } else {
                    Prop::Array(elements)
                });
            } else if self.0.is_empty() {
                return Err(Cause::CutOff);
            }
            let key_end = self
                .0
                .find(|c: char| !c.is_alphanumeric() && !"_[] ".contains(c))
                .unwrap_or(self.0.len());
            match self.0.split_at(key_end) {
                (key, rest) if rest.starts_with('=') => {
                    self.0 = &rest[1..];
                    members.push(Entry {
                        name: key.trim().into(),
                        index: None,
                        value: self.value(key, depth + 1)?,
                    });
                }
                _ => elements.push(self.value(name, depth + 1)?),
            }
        }
    }
}
