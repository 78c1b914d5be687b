//! Objects and the documents that hold them, whichever form they were read from.

use std::fmt::Debug;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::property::{External, Link, Name, Prop, Props};
use crate::formats::{Cause, FileError, Located};

/// An actor, a component, a class or any other of Unreal's objects.
#[derive(Debug, Default)]
pub struct Object {
    pub name: Name,
    pub class: Option<Link>,
    /// The parent class, if this is a class.
    pub parent: Option<Link>,
    /// The object that owns it.
    pub outer: Option<Link>,
    /// It holds a class's defaults, and is not placed in a level.
    pub is_template: bool,
    /// Those of a package's objects are decoded on first use.
    pub props: OnceLock<Arc<Props>>,
}

/// Decodes the objects of a package one at a time, since few of a level's are ever needed.
pub trait Decoder: Debug + Send + Sync {
    fn props(&self, object: usize) -> Result<Props, Cause>;

    /// Where an object points, given that it is a rename stub.
    fn redirection(&self, object: usize) -> Option<Link>;

    /// The objects of other packages that it refers to, by hard or by soft references.
    fn externals(&self) -> Vec<Arc<External>>;
}

/// One package, or one piece of T3D.
#[derive(Debug)]
pub struct Document {
    pub path: PathBuf,
    objects: Vec<Object>,
    /// The objects that each object owns.
    children: Vec<Vec<usize>>,
    /// `None` for text, whose objects have their properties already.
    decoder: Option<Box<dyn Decoder>>,
}

/// An object, together with the document that its links are resolved in.
#[derive(Clone, Debug)]
pub struct Handle {
    pub document: Arc<Document>,
    pub index: usize,
}

impl Document {
    /// Every local link must be to one of `objects`.
    pub fn new(
        path: PathBuf,
        objects: Vec<Object>,
        decoder: Option<Box<dyn Decoder>>,
    ) -> Arc<Self> {
        let mut children = vec![Vec::new(); objects.len()];
        for (index, object) in objects.iter().enumerate() {
            if let Some(Link::Local(outer)) = object.outer {
                children[outer].push(index);
            }
        }
        Arc::new(Self { path, objects, children, decoder })
    }

    /// A document of no objects, from which to follow links that are all external.
    pub fn empty() -> Arc<Self> {
        Self::new(PathBuf::new(), Vec::new(), None)
    }

    /// It was read from a package, and not from text.
    pub fn is_package(&self) -> bool {
        self.decoder.is_some()
    }

    /// All its objects, in stored order.
    pub fn handles(self: &Arc<Self>) -> impl Iterator<Item = Handle> {
        (0..self.objects.len()).map(|index| Handle { document: self.clone(), index })
    }

    /// Its first object of exactly that class.
    pub fn first_of_class(self: &Arc<Self>, class: &str) -> Option<Handle> {
        self.handles().find(|handle| handle.class_name() == class)
    }

    pub fn has_class(self: &Arc<Self>, class: &str) -> bool {
        self.first_of_class(class).is_some()
    }

    /// The objects of other packages that it refers to anywhere, even in a Blueprint's graph.
    pub fn externals(&self) -> Vec<Arc<External>> {
        self.decoder.as_ref().map(|decoder| decoder.externals()).unwrap_or_default()
    }

    /// The name of the object that one of its links leads to. It is empty for no link.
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

    /// Another object of the same document.
    pub fn sibling(&self, index: usize) -> Self {
        Self { document: self.document.clone(), index }
    }

    /// The object that owns it, if that is in the same document.
    pub fn outer(&self) -> Option<Self> {
        match self.object().outer {
            Some(Link::Local(outer)) => Some(self.sibling(outer)),
            _ => None,
        }
    }

    /// The objects that it owns.
    pub fn children(&self) -> impl Iterator<Item = Self> {
        self.document.children[self.index].iter().map(|&index| self.sibling(index))
    }

    /// An actor belongs to the level or, in text, to nothing.
    pub fn is_actor(&self) -> bool {
        if self.document.is_package() {
            self.outer_name() == "PersistentLevel"
        } else {
            self.outer().is_none()
        }
    }

    /// A component belongs to an actor.
    pub fn is_component(&self) -> bool {
        self.outer().is_some_and(|outer| outer.is_actor())
    }

    /// The properties that it stores itself, without those that it inherits.
    pub fn props(&self) -> Result<Arc<Props>, FileError> {
        match (self.object().props.get(), &self.document.decoder) {
            (Some(props), _) => Ok(props.clone()),
            (None, Some(decoder)) => {
                let props = decoder.props(self.index).map_err(|cause| self.fault(cause))?;
                Ok(self.object().props.get_or_init(|| Arc::new(props)).clone())
            }
            (None, None) => Ok(Arc::default()),
        }
    }

    /// It is the stub that a rename leaves behind.
    pub fn is_redirector(&self) -> bool {
        self.class_name() == "ObjectRedirector"
    }

    /// Where it points, if it is a rename stub.
    pub fn redirection(&self) -> Option<Link> {
        let decoder = self.document.decoder.as_ref().filter(|_| self.is_redirector())?;
        decoder.redirection(self.index)
    }

    /// The name that the editor shows for an actor.
    pub fn label(&self) -> String {
        let props = self.props().unwrap_or_default();
        props.get("ActorLabel").and_then(Prop::text).unwrap_or(self.name()).into()
    }

    /// An error that names this object and its file.
    pub fn fault(&self, cause: Cause) -> FileError {
        cause.at(format_args!("object `{}`", self.name())).in_file(&self.document.path)
    }
}
