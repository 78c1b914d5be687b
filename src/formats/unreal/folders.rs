//! Where things are in a project's folders.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::formats::file;

/// The folder of `Content` in which levels keep a file for each actor.
const ACTORS: &str = "__ExternalActors__";
/// The folders of `Content` that hold the parts of levels, and no assets.
pub const LEVEL_PARTS: [&str; 2] = [ACTORS, "__ExternalObjects__"];

/// Whether a path stands for a whole project, as a `.uproject` file or a folder does.
pub fn is_project(path: &Path) -> bool {
    path.is_dir() || has_extension(path, "uproject")
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The files at any depth under a folder, in a fixed order. Folders named in `skip` are not entered.
pub fn files_under(folder: &Path, extensions: &[&str], skip: &[&str]) -> Vec<PathBuf> {
    WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| !skip.iter().any(|name| entry.file_name() == *name))
        .flatten()
        .filter(|entry| !entry.file_type().is_dir())
        .map(|entry| entry.into_path())
        .filter(|path| extensions.iter().any(|extension| has_extension(path, extension)))
        .collect()
}

/// The text of a file that the project can do without. It is empty if it cannot be read.
pub fn text_of(path: &Path) -> String {
    file::read(path, |text| Ok(text.to_string())).unwrap_or_default()
}

/// A file's path under a folder as Unreal writes it: with `/`, and without an extension.
pub fn name_under(folder: &Path, file: &Path) -> String {
    let relative = file.strip_prefix(folder).unwrap_or(file).with_extension("");
    relative.to_string_lossy().replace('\\', "/")
}

/// Whether a `.uproject` file is in a folder.
pub fn has_project_file(folder: &Path) -> bool {
    let Ok(entries) = folder.read_dir() else { return false };
    entries.flatten().any(|entry| has_extension(&entry.path(), "uproject"))
}

/// The `Content` folder that a file is in. A project may have another of that name inside it.
fn content_of(path: &Path) -> Option<&Path> {
    let contents = || path.ancestors().filter(|folder| folder.ends_with("Content"));
    let beside_project = contents().find(|content| content.parent().is_some_and(has_project_file));
    beside_project.or_else(|| contents().next())
}

/// The folder above the `Content` that a file is in.
pub fn root_of(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    Some(content_of(&path)?.parent()?.into())
}

/// The folder where a level keeps a file for each actor, whether or not it has any.
pub fn actor_folder(level: &Path) -> Option<PathBuf> {
    let level = std::path::absolute(level).ok().filter(|level| has_extension(level, "umap"))?;
    let content = content_of(&level)?;
    Some(content.join(ACTORS).join(level.strip_prefix(content).ok()?.with_extension("")))
}

/// The file of `/Game/Cars/BP_Car`, or of a plug-in's package. It is never outside `root`.
pub fn package_file(root: &Path, package: &str) -> Option<PathBuf> {
    let (mount, rest) = package.strip_prefix('/')?.split_once('/')?;
    let is_plain = |part: &str| !part.is_empty() && !part.contains(['.', '\\', ':']);
    if !is_plain(mount) || !rest.split('/').all(is_plain) {
        return None;
    }
    let content = match mount {
        "Game" => root.join("Content"),
        plugin => root.join("Plugins").join(plugin).join("Content"),
    };
    ["uasset", "umap"].iter().find_map(|extension| {
        format!("{rest}.{extension}").split('/').try_fold(content.clone(), entry_in_any_case)
    })
}

/// Unreal's names ignore case, and real projects rely on that.
fn entry_in_any_case(folder: PathBuf, name: &str) -> Option<PathBuf> {
    let exact = folder.join(name);
    if exact.exists() {
        return Some(exact);
    }
    let mut entries = folder.read_dir().ok()?.flatten();
    Some(entries.find(|entry| entry.file_name().eq_ignore_ascii_case(name))?.path())
}
