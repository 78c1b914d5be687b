//! Objects and their properties, whichever form they were read from.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use glam::DVec3;

use super::package::Bodies;
use crate::formats::{Cause, FileError, Located};

/// The longest chain of outers, parents or nested values that is followed.
pub const MAX_DEPTH: usize = 64;

pub type Name = Arc<str>;

#[derive(Clone, Debug, PartialEq)]
pub enum Link {
    /// An object of the same document.
    Local(usize),
    External(Arc<External>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct External {
    /// Such as `/Script/Engine` or `/Game/Cars/BP_Car`.
    pub package: Name,
    pub outer: Name,
    pub name: Name,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Prop {
    Number(f64),
    Bool(bool),
    /// A string, a name or an enum's value.
    Text(Name),
    Link(Link),
    /// Also a rotator, as pitch, yaw and roll.
    Vector(DVec3),
    Struct(Props),
    Array(Vec<Prop>),
    /// C++ has resized an array.
    Length(u32),
    /// Of a type that nothing here needs.
    Skipped,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub name: Name,
    /// Its place, if it is one element of an array.
    pub index: Option<u32>,
    pub value: Prop,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Props(pub Vec<Entry>);

impl Props {
    pub fn named<'a>(&'a self, name: &str) -> impl DoubleEndedIterator<Item = &'a Entry> {
        self.0.iter().filter(move |entry| entry.name.eq_ignore_ascii_case(name))
    }

    /// The struct that holds the last part of a dotted path, and that part.
    pub fn holder<'p>(&self, path: &'p str) -> Option<(&Self, &'p str)> {
        match path.split_once('.') {
            Some((first, rest)) => self.get(first)?.members()?.holder(rest),
            None => Some((self, path)),
        }
    }

    /// The value at a dotted path, such as `EngineSetup.MaxTorque`.
    pub fn get(&self, path: &str) -> Option<&Prop> {
        let (holder, name) = self.holder(path)?;
        holder.named(name).next_back().map(|entry| &entry.value)
    }

    /// A fixed array's first element is stored with no index.
    pub fn element(&self, name: &str, index: u32) -> Option<&Prop> {
        self.named(name).find(|entry| entry.index.unwrap_or(0) == index).map(|entry| &entry.value)
    }

    /// An array that is stored whole, or as an entry for each element.
    pub fn elements(&self, name: &str) -> Vec<&Prop> {
        match self.get(name) {
            Some(Prop::Array(elements)) => elements.iter().collect(),
            _ => self.named(name).map(|entry| &entry.value).collect(),
        }
    }
}

impl Prop {
    pub fn members(&self) -> Option<&Props> {
        if let Self::Struct(members) = self { Some(members) } else { None }
    }

    pub fn get(&self, path: &str) -> Option<&Self> {
        self.members()?.get(path)
    }

    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// An enum's value without the enum's name.
    pub fn variant(&self) -> Option<&str> {
        self.text()?.rsplit("::").next()
    }

    pub fn link(&self) -> Option<&Link> {
        if let Self::Link(link) = self { Some(link) } else { None }
    }

    /// Text leaves out the members that are zero.
    pub fn number_at(&self, path: &str) -> f64 {
        self.get(path).and_then(Self::number).unwrap_or(0.0)
    }

    pub fn vector_at(&self, path: &str) -> DVec3 {
        self.get(path).map_or(DVec3::ZERO, Self::vector)
    }

    pub fn vector(&self) -> DVec3 {
        match self {
            Self::Vector(vector) => *vector,
            _ => [["X", "Pitch"], ["Y", "Yaw"], ["Z", "Roll"]]
                .map(|[a, b]| self.number_at(a) + self.number_at(b))
                .into(),
        }
    }
}

#[derive(Debug, Default)]
pub struct Object {
    pub name: Name,
    pub class: Option<Link>,
    /// A class's parent class.
    pub parent: Option<Link>,
    pub outer: Option<Link>,
    /// It holds a class's defaults, and is not placed in a level.
    pub is_template: bool,
    /// A package's are decoded on first use.
    pub props: OnceLock<Arc<Props>>,
}

/// One package, or one piece of T3D.
#[derive(Debug)]
pub struct Document {
    pub path: PathBuf,
    pub objects: Vec<Object>,
    /// The objects that each object owns.
    children: Vec<Vec<usize>>,
    /// `None` for text, whose objects have their properties already.
    pub bodies: Option<Bodies>,
}

/// An object of a document.
#[derive(Clone, Debug)]
pub struct Handle {
    pub document: Arc<Document>,
    pub index: usize,
}

impl Document {
    /// Every local link must be to one of `objects`.
    pub fn new(path: PathBuf, objects: Vec<Object>, bodies: Option<Bodies>) -> Arc<Self> {
        let mut children = vec![Vec::new(); objects.len()];
        for (index, object) in objects.iter().enumerate() {
            if let Some(Link::Local(outer)) = object.outer {
                children[outer].push(index);
            }
        }
        Arc::new(Self { path, objects, children, bodies })
    }

    pub fn handles(self: &Arc<Self>) -> impl Iterator<Item = Handle> {
        (0..self.objects.len()).map(|index| Handle { document: self.clone(), index })
    }

    pub fn name_of<'a>(&'a self, link: Option<&'a Link>) -> &'a str {
        match link {
            Some(Link::Local(index)) => &self.objects[*index].name,
            Some(Link::External(external)) => &external.name,
            None => "",
        }
    }
}

impl Handle {
    pub fn object(&self) -> &Object {
        &self.document.objects[self.index]
    }

    pub fn name(&self) -> &str {
        &self.object().name
    }

    pub fn class_name(&self) -> &str {
        self.document.name_of(self.object().class.as_ref())
    }

    pub fn outer_name(&self) -> &str {
        self.document.name_of(self.object().outer.as_ref())
    }

    pub fn sibling(&self, index: usize) -> Self {
        Self { document: self.document.clone(), index }
    }

    pub fn outer(&self) -> Option<Self> {
        if let Some(Link::Local(outer)) = self.object().outer {
            Some(self.sibling(outer))
        } else {
            None
        }
    }

    pub fn children(&self) -> impl Iterator<Item = Self> {
        self.document.children[self.index].iter().map(|&index| self.sibling(index))
    }

    pub fn props(&self) -> Result<Arc<Props>, FileError> {
        match (self.object().props.get(), &self.document.bodies) {
            (Some(props), _) => Ok(props.clone()),
            (None, Some(bodies)) => {
                let props = bodies.decode(self.index).map_err(|cause| self.fault(cause))?;
                Ok(self.object().props.get_or_init(|| Arc::new(props)).clone())
            }
            (None, None) => Ok(Arc::default()),
        }
    }

    /// The name that the editor shows for an actor.
    pub fn label(&self) -> String {
        let props = self.props().unwrap_or_default();
        props.get("ActorLabel").and_then(Prop::text).unwrap_or(self.name()).into()
    }

    pub fn fault(&self, cause: Cause) -> FileError {
        cause.at(format_args!("object `{}`", self.name())).in_file(&self.document.path)
    }
}
