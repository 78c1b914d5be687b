//! The project around a package: its other packages and its C++ sources.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use rayon::prelude::*;

use super::folders::{files_under, has_project_file, package_file, root_of, text_of};
use super::index::{self, IndexedBlueprint};
use super::native::Classes;
use super::object::{Document, Handle};
use super::package;
use super::property::{External, Link, Name};
use super::settings::Settings;
use crate::formats::FileError;

/// A level of a thousand actors could otherwise warn of each.
const MAX_WARNINGS: usize = 50;
/// The most renames in a row that are followed.
const MAX_REDIRECTIONS: usize = 8;
/// The folders under `Source` and `Plugins` that hold none of the project's own classes.
const NOT_SOURCE: [&str; 4] = ["Content", "Intermediate", "Binaries", "ThirdParty"];

/// What one read has loaded, and what it has to tell.
#[derive(Default)]
pub struct Project {
    root: Option<PathBuf>,
    /// Each package that has been asked for, or `None` if it could not be had.
    packages: HashMap<Name, Option<Arc<Document>>>,
    shared: Rc<Shared>,
    /// Every file that a value was taken from.
    pub files: BTreeSet<PathBuf>,
    pub warnings: Vec<String>,
    /// Files that are there but could not be read, as happens during a save.
    pub damaged: Vec<FileError>,
}

/// What is read of the whole project, each part on its first use.
#[derive(Default)]
struct Shared {
    classes: OnceCell<Arc<Classes>>,
    settings: OnceCell<Arc<Settings>>,
    blueprints: OnceCell<Arc<Vec<IndexedBlueprint>>>,
}

impl Project {
    /// The project that a file is in, if it is in one.
    pub fn around(path: &Path) -> Self {
        Self { root: root_of(path), ..Self::default() }
    }

    /// A project of nothing but some C++.
    pub fn with_classes(classes: Classes) -> Self {
        let shared = Shared { classes: Arc::new(classes).into(), ..Shared::default() };
        Self { shared: Rc::new(shared), ..Self::default() }
    }

    /// The same project with a record of its own, for looking at files that may not matter.
    /// A fault in one of those is then no fault of the level.
    pub fn scout(&self) -> Self {
        Self { root: self.root.clone(), shared: self.shared.clone(), ..Self::default() }
    }

    /// The folder above `Content`. `None` for a file that stands alone.
    pub fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    /// Whether its `.uproject` file is there, so that what is not found is not in the project.
    pub fn is_whole(&self) -> bool {
        self.root().is_some_and(has_project_file)
    }

    pub fn warn(&mut self, warning: String) {
        if self.warnings.len() < MAX_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub fn warn_of_all(&mut self, warnings: &[String]) {
        for warning in warnings {
            self.warn(warning.clone());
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
                    handle.name().eq_ignore_ascii_case(name)
                        && ["", &**outer].contains(&handle.outer_name())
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

    /// Its C++ classes.
    pub fn classes(&self) -> Arc<Classes> {
        self.once(&self.shared.classes, read_classes)
    }

    /// What its `DefaultEngine.ini` says.
    pub fn settings(&self) -> Arc<Settings> {
        self.once(&self.shared.settings, Settings::read)
    }

    /// All its Blueprints.
    pub fn blueprints(&self) -> Arc<Vec<IndexedBlueprint>> {
        self.once(&self.shared.blueprints, index::blueprints)
    }

    fn once<T: Default>(&self, cell: &OnceCell<Arc<T>>, read: fn(&Path) -> T) -> Arc<T> {
        cell.get_or_init(|| Arc::new(self.root().map(read).unwrap_or_default())).clone()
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

/// A module is a folder directly under `Source`.
fn module_of(source: &Path) -> Option<&str> {
    let is_module = |folder: &&Path| folder.parent().is_some_and(|above| above.ends_with("Source"));
    source.ancestors().find(is_module)?.file_name()?.to_str()
}
