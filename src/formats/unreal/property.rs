//! The values of an object's properties, whichever form they were read from.

use std::sync::Arc;

use glam::DVec3;

/// The longest chain of outers, parents or nested values that is followed.
pub const MAX_DEPTH: usize = 64;

/// The name of an object, a class or a property. It is shared, since a package repeats its names.
pub type Name = Arc<str>;

/// A reference to an object.
#[derive(Clone, Debug, PartialEq)]
pub enum Link {
    /// An object of the same document, by its index.
    Local(usize),
    External(Arc<External>),
}

/// An object of another package.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct External {
    /// Such as `/Script/Engine` or `/Game/Cars/BP_Car`.
    pub package: Name,
    /// The name of the object that owns it.
    pub outer: Name,
    pub name: Name,
}

/// The value of one property.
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
    /// C++ has resized an array to this length.
    Length(u32),
    /// A null reference, or a value of a type that nothing here needs.
    Skipped,
}

/// A property's name and value.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub name: Name,
    /// Its place, if it is one element of an array.
    pub index: Option<u32>,
    pub value: Prop,
}

/// The properties of an object or a struct, in stored order. Of two with one name, the later wins.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Props {
    pub entries: Vec<Entry>,
}

impl External {
    /// Reads a path such as `/Script/Engine.SplineComponent`, in any of the ways that Unreal quotes one.
    pub fn parse(reference: &str) -> Self {
        let unquoted = reference.trim_matches(['"', '\'']);
        let path = unquoted.rsplit('\'').next().unwrap_or_default().trim_matches('"');
        let mut parts = path.rsplit(['.', ':']);
        let name = parts.next().unwrap_or_default();
        let outer = parts.next().unwrap_or_default();
        let package = match path.split_once('.') {
            Some((package, _)) if package.starts_with('/') => package,
            _ => "",
        };
        Self { package: package.into(), outer: outer.into(), name: name.into() }
    }
}

impl Link {
    /// The class that a setting or some C++ gives by its path. That of a Blueprint may be written
    /// as `/Game/BP_Car`, `/Game/BP_Car.BP_Car` or `/Game/BP_Car.BP_Car_C`.
    pub fn to_class(path: &str) -> Option<Self> {
        let path = path[path.find('/')?..].trim_end_matches(['"', '\'']);
        let (package, name) = path.split_once('.').unwrap_or((path, ""));
        let name = if package.starts_with("/Script/") {
            name.into()
        } else {
            format!("{}_C", package.rsplit('/').next()?).into()
        };
        Some(External { package: package.into(), outer: Name::default(), name }.into())
    }
}

impl From<External> for Link {
    fn from(external: External) -> Self {
        Self::External(Arc::new(external))
    }
}

impl From<Vec<Entry>> for Props {
    fn from(entries: Vec<Entry>) -> Self {
        Self { entries }
    }
}

impl Entry {
    /// A property that is not an element of an array.
    pub fn new(name: &str, value: Prop) -> Self {
        Self { name: name.into(), index: None, value }
    }
}

impl Props {
    /// The entries of one name. Unreal's names ignore case.
    pub fn named<'a>(&'a self, name: &str) -> impl DoubleEndedIterator<Item = &'a Entry> {
        self.entries.iter().filter(move |entry| entry.name.eq_ignore_ascii_case(name))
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

    /// One element of a fixed array, whose first is stored with no index.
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

    /// Every link in them, at any depth, but those of the properties in `except`.
    pub fn links(&self, except: &[&str]) -> Vec<&Link> {
        let wanted = self.entries.iter().filter(|entry| !except.contains(&&*entry.name));
        wanted.flat_map(|entry| entry.value.links()).collect()
    }

    /// A vector, which is zero if it is not stored.
    pub fn vector_at(&self, path: &str) -> DVec3 {
        self.get(path).map_or(DVec3::ZERO, Prop::vector)
    }
}

impl Prop {
    pub fn members(&self) -> Option<&Props> {
        if let Self::Struct(members) = self { Some(members) } else { None }
    }

    /// The member of a struct at a dotted path.
    pub fn get(&self, path: &str) -> Option<&Self> {
        self.members()?.get(path)
    }

    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn is_true(&self) -> bool {
        *self == Self::Bool(true)
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// A plain value as the text that a parameter reads.
    pub fn to_text(&self) -> String {
        match self {
            Self::Number(number) => (*number as f32).to_string(),
            Self::Bool(truth) => truth.to_string(),
            other => other.text().unwrap_or_default().into(),
        }
    }

    /// An enum's value without the enum's name.
    pub fn variant(&self) -> Option<&str> {
        self.text()?.rsplit("::").next()
    }

    pub fn link(&self) -> Option<&Link> {
        if let Self::Link(link) = self { Some(link) } else { None }
    }

    fn links(&self) -> Vec<&Link> {
        match self {
            Self::Link(link) => vec![link],
            Self::Struct(members) => members.links(&[]),
            Self::Array(elements) => elements.iter().flat_map(Self::links).collect(),
            _ => Vec::new(),
        }
    }

    /// A member that is a number. Text leaves out those that are zero.
    pub fn number_at(&self, path: &str) -> f64 {
        self.get(path).and_then(Self::number).unwrap_or(0.0)
    }

    /// A member that is a vector, which is zero if it is not stored.
    pub fn vector_at(&self, path: &str) -> DVec3 {
        self.get(path).map_or(DVec3::ZERO, Self::vector)
    }

    /// This as a vector or a rotator. Text gives one as a struct of numbers.
    pub fn vector(&self) -> DVec3 {
        if let Self::Vector(vector) = self {
            return *vector;
        }
        let part = |axis: &str, angle: &str| self.number_at(axis) + self.number_at(angle);
        DVec3::new(part("X", "Pitch"), part("Y", "Yaw"), part("Z", "Roll"))
    }
}
