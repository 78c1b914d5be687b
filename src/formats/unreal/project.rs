//! The folder around a package: its other packages, its levels and its C++ sources.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use walkdir::WalkDir;

use super::native::Classes;
use super::object::{Document, External, Handle, Link};
use super::package;
use crate::formats::{Cause, FileError, Located, file};
use crate::params::nearest_name;

const ACTORS: &str = "__ExternalActors__";

/// What one read has loaded, and what it has to tell.
pub struct Project {
    /// The folder above `Content`. `None` for a file that stands alone.
    root: Option<PathBuf>,
    packages: HashMap<Arc<str>, Option<Arc<Document>>>,
    classes: OnceCell<Arc<Classes>>,
    /// Every file that a value was taken from.
    pub files: BTreeSet<PathBuf>,
    pub warnings: Vec<String>,
    /// Files that are there but could not be read, as happens during a save.
    pub damaged: Vec<FileError>,
}

pub fn is_project(path: &Path) -> bool {
    path.is_dir() || has_extension(path, "uproject")
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The files at any depth under a folder, in a fixed order. Folders named in `skip` are not entered.
pub fn files_under(folder: &Path, extensions: &[&str], skip: &[&str]) -> Vec<PathBuf> {
    let walk = WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| !skip.iter().any(|name| entry.file_name() == *name));
    let paths =
        walk.flatten().filter(|entry| !entry.file_type().is_dir()).map(|entry| entry.into_path());
    paths.filter(|path| extensions.iter().any(|extension| has_extension(path, extension))).collect()
}

/// The `Content` folder that a file is in. A project may have another of that name inside it.
fn content_of(path: &Path) -> Option<&Path> {
    let contents = || {
        path.ancestors().filter(|folder| folder.file_name().is_some_and(|name| name == "Content"))
    };
    let beside_project = |content: &&Path| {
        let mut entries =
            content.parent().and_then(|root| root.read_dir().ok()).into_iter().flatten().flatten();
        entries.any(|entry| has_extension(&entry.path(), "uproject"))
    };
    contents().find(beside_project).or_else(|| contents().next())
}

/// Unreal's names ignore case, and real projects rely on that.
fn entry_in_any_case(folder: PathBuf, name: &str) -> Option<PathBuf> {
    let other_case = || {
        folder
            .read_dir()
            .ok()?
            .flatten()
            .find(|entry| entry.file_name().eq_ignore_ascii_case(name))
            .map(|entry| entry.path())
    };
    Some(folder.join(name)).filter(|path| path.exists()).or_else(other_case)
}

/// The folder where a level keeps a file for each actor.
pub fn actor_folder(level: &Path) -> Option<PathBuf> {
    let level = std::path::absolute(level).ok().filter(|level| has_extension(level, "umap"))?;
    let content = content_of(&level)?;
    Some(content.join(ACTORS).join(level.strip_prefix(content).ok()?.with_extension("")))
}

impl Project {
    pub fn around(path: Option<&Path>) -> Self {
        let path = path.and_then(|path| std::path::absolute(path).ok());
        Self {
            root: path
                .as_deref()
                .and_then(content_of)
                .and_then(Path::parent)
                .map(Path::to_path_buf),
            packages: HashMap::new(),
            classes: OnceCell::new(),
            files: BTreeSet::new(),
            warnings: Vec::new(),
            damaged: Vec::new(),
        }
    }

    pub fn with_classes(classes: Classes) -> Self {
        Self { classes: Arc::new(classes).into(), ..Self::around(None) }
    }

    pub fn warn(&mut self, warning: String) {
        // A level of a thousand alike actors would say the same of each.
        if self.warnings.len() < 50 && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// The file of `/Game/Cars/BP_Car`, or of a plug-in's package. It is never outside the project.
    fn file_of(&self, package: &str) -> Option<PathBuf> {
        let (mount, rest) = package.strip_prefix('/')?.split_once('/')?;
        let plain = |part: &str| !part.is_empty() && !part.contains(['.', '\\', ':']);
        let root = self.root.as_ref().filter(|_| plain(mount) && rest.split('/').all(plain))?;
        let content = if mount == "Game" {
            root.join("Content")
        } else {
            root.join("Plugins").join(mount).join("Content")
        };
        ["uasset", "umap"].iter().find_map(|extension| {
            format!("{rest}.{extension}").split('/').try_fold(content.clone(), entry_in_any_case)
        })
    }

    fn package(&mut self, name: &Arc<str>) -> Option<Arc<Document>> {
        if !self.packages.contains_key(name) {
            let path = self.file_of(name);
            self.files.extend(path.clone());
            let document = path.and_then(|path| {
                package::read(&path).map_err(|error| self.damaged.push(error)).ok()
            });
            self.packages.insert(name.clone(), document);
        }
        self.packages[name].clone()
    }

    /// The object that a link of `from` names, if its file is there. A rename stub is followed.
    pub fn follow(&mut self, from: &Arc<Document>, link: &Link) -> Option<Handle> {
        let mut handle = self.find(from, link)?;
        for _ in 0..8 {
            if handle.class_name() != "ObjectRedirector" {
                break;
            }
            let target = handle.document.bodies.as_ref()?.redirection(handle.index)?;
            handle = self.find(&handle.document, &target)?;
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

    /// The project's C++ classes. They are read on first use.
    pub fn classes(&self) -> Arc<Classes> {
        let read = || {
            let skip = ["Content", "Intermediate", "Binaries", "ThirdParty"];
            let folders =
                self.root.iter().flat_map(|root| [root.join("Source"), root.join("Plugins")]);
            let paths: Vec<_> =
                folders.flat_map(|folder| files_under(&folder, &["h", "cpp"], &skip)).collect();
            let text =
                |path: &PathBuf| file::read(path, |text| Ok(text.to_string())).unwrap_or_default();
            let mut classes = Classes::default();
            for (path, text) in paths.iter().zip(paths.par_iter().map(text).collect::<Vec<_>>()) {
                let module = path
                    .ancestors()
                    .find(|folder| folder.parent().is_some_and(|above| above.ends_with("Source")));
                classes.add_source(
                    &text,
                    path,
                    module.and_then(|folder| folder.file_name()?.to_str()),
                );
            }
            Arc::new(classes)
        };
        self.classes.get_or_init(read).clone()
    }
}

/// The levels of a project.
#[derive(Clone, Debug, PartialEq)]
pub struct Levels {
    project: PathBuf,
    /// Each one's name under `Content`, and its file.
    pub all: Vec<(String, PathBuf)>,
    /// The one that the editor starts with.
    pub usual: Option<usize>,
}

impl Levels {
    /// `project` is a `.uproject` file, the folder above `Content`, or that folder.
    pub fn of(project: &Path) -> Result<Self, FileError> {
        let refuse = |why: &str| {
            Cause::WrongKind { wanted: "an Unreal project", why: why.into() }.in_file(project)
        };
        let whole = std::path::absolute(project)
            .and_then(|path| path.metadata().map(|_| path))
            .map_err(|error| error.in_file(project))?;
        let root = if whole.is_file() || whole.ends_with("Content") {
            whole.parent().unwrap_or(&whole)
        } else {
            &whole
        };
        let content = root.join("Content");
        if !content.is_dir() {
            return Err(refuse("it has no Content folder"));
        }
        let is_stub = |path: &Path| {
            package::read_names(path).is_ok_and(|names| {
                ["ObjectRedirector", "PersistentLevel"].map(|name| names.contains(&name.into()))
                    == [true, false]
            })
        };
        let named = |path: PathBuf| {
            let name = path
                .strip_prefix(&content)
                .unwrap_or(&path)
                .with_extension("")
                .to_string_lossy()
                .replace('\\', "/");
            (name, path)
        };
        let levels = files_under(&content, &["umap"], &[ACTORS, "__ExternalObjects__"]);
        let all: Vec<_> = levels.into_iter().filter(|path| !is_stub(path)).map(named).collect();
        if all.is_empty() {
            return Err(refuse("its Content folder holds no level"));
        }
        let settings =
            file::read(&root.join("Config/DefaultEngine.ini"), |text| Ok(text.to_string()))
                .unwrap_or_default();
        let usual = ["EditorStartupMap=/Game/", "GameDefaultMap=/Game/"].iter().find_map(|key| {
            let name = settings
                .lines()
                .find_map(|line| line.trim().strip_prefix(key))?
                .split('.')
                .next()?;
            all.iter().position(|(own, _)| own == name)
        });
        Ok(Self { project: project.into(), usual: usual.or((all.len() == 1).then_some(0)), all })
    }

    /// The level of that name, with or without its folders, or else the usual one.
    pub fn pick(&self, name: Option<&str>) -> Result<&Path, FileError> {
        let names = || self.all.iter().map(|(name, _)| name.as_str());
        let refuse = |why: String| Err(Cause::Ambiguous(why).in_file(&self.project));
        let listed = names().take(20).collect::<Vec<_>>().join(", ");
        let Some(name) = name else {
            return self.usual.map_or_else(
                || refuse(format!("it has several levels; give --level one of {listed}")),
                |usual| Ok(self.all[usual].1.as_path()),
            );
        };
        let wanted = format!(
            "/{}",
            name.trim_start_matches("/Game/").trim_end_matches(".umap").to_lowercase()
        );
        let matching: Vec<_> = self
            .all
            .iter()
            .filter(|(own, _)| format!("/{}", own.to_lowercase()).ends_with(&wanted))
            .collect();
        match matching[..] {
            [(_, path)] => Ok(path.as_path()),
            [] => refuse(format!(
                "it has no level `{name}`; the nearest is `{}`",
                nearest_name(name, names()).unwrap_or_default()
            )),
            _ => refuse(format!(
                "several levels are called `{name}`; give its folder too, as in `{}`",
                matching[0].0
            )),
        }
    }
}
