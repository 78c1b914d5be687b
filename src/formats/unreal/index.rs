//! All the Blueprints of a project, known by their name tables alone.
//!
//! A name table is at the head of its file and holds the name of every class that the Blueprint
//! uses, so it tells cheaply which few files are worth reading whole.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::folders::{LEVEL_PARTS, files_under, name_under};
use super::package;
use super::property::{Link, Name};
use crate::formats::file;

/// A Blueprint that has not been read beyond its name table.
#[derive(Debug)]
pub struct IndexedBlueprint {
    /// Its name, as the editor shows it.
    pub name: String,
    /// Its generated class.
    pub class: Link,
    /// Its name table.
    pub names: Vec<Name>,
}

/// A folder of assets, and the first part of the names of the packages in it.
struct Mount {
    name: String,
    content: PathBuf,
}

impl IndexedBlueprint {
    /// The names of the Blueprints and C++ classes that it may use, among many other words.
    pub fn mentions(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(|name| {
            let name = name.rsplit('.').next().unwrap_or(name);
            name.strip_suffix("_C").unwrap_or(name)
        })
    }
}

/// Those of the project at `root` and of its plug-ins, in a fixed order. A file that cannot be read
/// is passed over.
pub fn blueprints(root: &Path) -> Vec<IndexedBlueprint> {
    let mut found = Vec::new();
    for mount in mounts(root) {
        let files = files_under(&mount.content, &["uasset"], &LEVEL_PARTS);
        found.par_extend(files.par_iter().filter_map(|path| mount.blueprint(path)));
    }
    found
}

fn mounts(root: &Path) -> Vec<Mount> {
    let plugins = root.join("Plugins").read_dir().into_iter().flatten().flatten();
    let mut mounts: Vec<_> = plugins
        .map(|plugin| Mount {
            name: plugin.file_name().to_string_lossy().into(),
            content: plugin.path().join("Content"),
        })
        .collect();
    mounts.sort_by(|a, b| a.name.cmp(&b.name));
    mounts.insert(0, Mount { name: "Game".into(), content: root.join("Content") });
    mounts
}

impl Mount {
    fn blueprint(&self, path: &Path) -> Option<IndexedBlueprint> {
        let names = package::read_names(path).ok()?;
        let name = file::stem(path);
        // The stub that a rename leaves has the class's name too.
        let has = |wanted: &str| names.iter().any(|name| name.eq_ignore_ascii_case(wanted));
        if !has("BlueprintGeneratedClass") || !has(&format!("{name}_C")) || has("ObjectRedirector")
        {
            return None;
        }
        let class = Link::to_class(&format!("/{}/{}", self.name, name_under(&self.content, path)))?;
        Some(IndexedBlueprint { name, class, names })
    }
}
