//! The project around a package: its other packages and its C++ sources.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::folders::{files_under, package_file, root_of};
use super::native::Classes;
use super::object::{Document, Handle};
use super::package;
use super::property::{External, Link, Name};
use crate::formats::{FileError, file};

/// A level of a thousand actors could otherwise warn of each.
const MAX_WARNINGS: usize = 50;
/// The most renames in a row that are followed.
const MAX_REDIRECTIONS: usize = 8;
/// The folders under `Source` and `Plugins` that hold none of the project's own classes.
const NOT_SOURCE: [&str; 4] = ["Content", "Intermediate", "Binaries", "ThirdParty"];

/// What one read has loaded, and what it has to tell.
#[derive(Default)]
pub struct Project {
    /// The folder above `Content`. `None` for a file that stands alone.
    root: Option<PathBuf>,
    /// Each package that has been asked for, or `None` if it could not be had.
    packages: HashMap<Name, Option<Arc<Document>>>,
    classes: OnceCell<Arc<Classes>>,
    /// Every file that a value was taken from.
    pub files: BTreeSet<PathBuf>,
    pub warnings: Vec<String>,
    /// Files that are there but could not be read, as happens during a save.
    pub damaged: Vec<FileError>,
}

impl Project {
    /// The project that a file is in, if it is in one.
    pub fn around(path: &Path) -> Self {
        Self { root: root_of(path), ..Self::default() }
    }

    /// A project of nothing but some C++.
    pub fn with_classes(classes: Classes) -> Self {
        Self { classes: Arc::new(classes).into(), ..Self::default() }
    }

    pub fn warn(&mut self, warning: String) {
        if self.warnings.len() < MAX_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// The object that a link of `from` names, if its file is there. A rename stub is followed.
    pub fn follow(&mut self, from: &Arc<Document>, link: &Link) -> Option<Handle> {
        let mut handle = self.find(from, link)?;
        for _ in 0..MAX_REDIRECTIONS {
            if !handle.is_redirector() {
                break;
            }
            handle = self.find(&handle.document, &handle.redirection()?)?;
        }
        Some(handle)
    }

    fn find(&mut self, from: &Arc<Document>, link: &Link) -> Option<Handle> {
        match link {
            Link::Local(index) => Some(Handle { document: from.clone(), index: *index }),
            Link::External(external) => {
                let External { package, outer, name } = &**external;
                let is_it = |handle: &Handle| {
                    handle.name() == &**name && ["", &**outer].contains(&handle.outer_name())
                };
                self.package(package)?.handles().find(is_it)
            }
        }
    }

    fn package(&mut self, name: &Name) -> Option<Arc<Document>> {
        if !self.packages.contains_key(name) {
            let document = self.load(name);
            self.packages.insert(name.clone(), document);
        }
        self.packages[name].clone()
    }

    fn load(&mut self, name: &str) -> Option<Arc<Document>> {
        let path = package_file(self.root.as_ref()?, name)?;
        let read = package::read(&path);
        self.files.insert(path);
        match read {
            Ok(document) => Some(document),
            Err(error) => {
                self.damaged.push(error);
                None
            }
        }
    }

    /// The project's C++ classes. They are read on first use.
    pub fn classes(&self) -> Arc<Classes> {
        let read = || Arc::new(self.root.as_deref().map(read_classes).unwrap_or_default());
        self.classes.get_or_init(read).clone()
    }
}

fn read_classes(root: &Path) -> Classes {
    let paths: Vec<_> = ["Source", "Plugins"]
        .iter()
        .flat_map(|folder| files_under(&root.join(folder), &["h", "cpp"], &NOT_SOURCE))
        .collect();
    let texts: Vec<_> = paths.par_iter().map(|path| text_of(path)).collect();
    let mut classes = Classes::default();
    for (path, text) in paths.iter().zip(texts) {
        classes.add_source(&text, path, module_of(path));
    }
    classes
}

/// The text of a file that the project can do without. It is empty if it cannot be read.
pub fn text_of(path: &Path) -> String {
    file::read(path, |text| Ok(text.to_string())).unwrap_or_default()
}

/// A module is a folder directly under `Source`.
fn module_of(source: &Path) -> Option<&str> {
    let is_module = |folder: &&Path| folder.parent().is_some_and(|above| above.ends_with("Source"));
    source.ancestors().find(is_module)?.file_name()?.to_str()
}
