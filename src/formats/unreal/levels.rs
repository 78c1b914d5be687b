//! The levels of a project, and which of them to open.

use std::path::{Path, PathBuf};

use super::folders::{LEVEL_PARTS, files_under};
use super::package;
use super::project::text_of;
use crate::formats::{Cause, FileError, Located};
use crate::params::nearest_name;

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
        let levels = files_under(&content, &["umap"], &LEVEL_PARTS);
        let all: Vec<_> = levels.into_iter().filter(|path| !is_stub(path)).map(named).collect();
        if all.is_empty() {
            return Err(refuse("its Content folder holds no level"));
        }
        let settings = text_of(&root.join("Config/DefaultEngine.ini"));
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
