//! The levels of a project, and which of them to open.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::actors::Role;
use super::folders::{LEVEL_PARTS, actor_folder, files_under, name_under, package_file};
use super::level::rename_target;
use super::project::Project;
use super::scene::{Scene, documents_of, is_spline_name};
use super::settings::Settings;
use super::words::Words;
use super::{package, road_choice};
use crate::formats::{Cause, FileError, Located, file};
use crate::params::nearest_name;
use crate::sim::Progress;

/// The most levels that one message names.
const MAX_LISTED: usize = 20;

/// One level of a project.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelFile {
    /// Its path under `Content`, such as `Maps/Harbour`.
    pub name: String,
    pub path: PathBuf,
    /// The editor or the game starts with it.
    pub is_start_up: bool,
}

/// The level to open.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelPick {
    pub path: PathBuf,
    /// Why it is not the start-up level, if it is not and the user did not name it.
    pub warning: Option<String>,
}

/// The levels of a project.
#[derive(Clone, Debug, PartialEq)]
pub struct Levels {
    /// The path that the user gave.
    project: PathBuf,
    /// One or more. The start-up levels come first: the editor's, then the game's.
    all: Vec<LevelFile>,
    /// The name of the first start-up level, which may be one of the engine's own.
    start_up: Option<String>,
}

/// How likely a level is to be where the game's cars drive. A greater one is more so.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Promise {
    /// It has a spline that is not scenery.
    has_road: bool,
    /// It is not named as a menu, which may have a road as its backdrop.
    is_played: bool,
    is_start_up: bool,
    has_follower: bool,
    /// That of its likeliest spline.
    road_score: i32,
    has_start: bool,
    length_m: u64,
}

impl Levels {
    /// `project` is a `.uproject` file, the folder above `Content`, or that folder.
    pub fn of(project: &Path) -> Result<Self, FileError> {
        let refuse = |why: &str| {
            Cause::WrongKind { wanted: "an Unreal project", why: why.into() }.in_file(project)
        };
        let root = root_folder(project).map_err(|error| error.in_file(project))?;
        let content = root.join("Content");
        if !content.is_dir() {
            return Err(refuse("it has no Content folder"));
        }
        let settings = Settings::read(&root);
        let packages: Vec<_> = settings.editor_level.iter().chain(&settings.game_level).collect();
        let start_ups: Vec<_> =
            packages.iter().filter_map(|name| level_file(&root, name)).collect();
        let place = |path: &Path| start_ups.iter().position(|other| is_same_file(other, path));

        let mut all = Vec::new();
        for path in files_under(&content, &["umap"], &LEVEL_PARTS) {
            if !is_stub(&path) {
                let is_start_up = place(&path).is_some();
                all.push(LevelFile { name: name_under(&content, &path), path, is_start_up });
            }
        }
        if all.is_empty() {
            return Err(refuse("its Content folder holds no level"));
        }
        all.sort_by_key(|level| place(&level.path).unwrap_or(usize::MAX));
        let start_up = packages.first().and_then(|name| name.rsplit('/').next()).map(String::from);
        Ok(Self { project: project.into(), all, start_up })
    }

    /// The level of that name, with or without its folders.
    pub fn named(&self, name: &str) -> Result<LevelPick, FileError> {
        let bare = name.trim_start_matches("/Game/").trim_end_matches(".umap");
        let ending = format!("/{}", bare.to_lowercase());
        let matches =
            |level: &&LevelFile| format!("/{}", level.name.to_lowercase()).ends_with(&ending);
        let matching: Vec<_> = self.all.iter().filter(matches).collect();
        let exact = matching.iter().find(|level| level.name.eq_ignore_ascii_case(bare));
        let why = match (&matching[..], exact) {
            ([level], _) | (_, Some(level)) => {
                return Ok(LevelPick { path: level.path.clone(), warning: None });
            }
            ([], _) => {
                let names = self.all.iter().map(|level| level.name.as_str());
                let nearest = nearest_name(name, names).unwrap_or_default();
                format!("it has no level `{name}`; the nearest is `{nearest}`")
            }
            ([first, ..], _) => format!(
                "several levels are called `{name}`; give its folder too, as in `{}`",
                first.name
            ),
        };
        Err(Cause::Ambiguous(why).in_file(&self.project))
    }

    /// The start-up level if it has a road, or else the likeliest of those that do.
    pub fn usual(&self, progress: &Progress) -> Result<LevelPick, FileError> {
        let first = &self.all[0];
        let is_driven = |promise: Promise| promise.has_road && promise.is_played;
        // The other levels may be large, and are not read unless they have to be.
        if self.all.len() == 1
            || first.is_start_up
                && promise(&Project::around(&first.path), first, progress)?.is_some_and(is_driven)
        {
            return Ok(self.pick(first, &[]));
        }
        let levels = self.with_roads(progress)?;
        if self.start_up.is_none() && levels.len() > 1 {
            let mut levels = levels;
            levels.sort_by(|a, b| a.name.cmp(&b.name));
            let why = format!("it has several levels; give --level one of {}", listed(&levels));
            return Err(Cause::Ambiguous(why).in_file(&self.project));
        }
        Ok(self.pick(&levels[0], &levels[1..]))
    }

    /// The one or more levels that have a road, the likeliest first.
    pub fn with_roads(&self, progress: &Progress) -> Result<Vec<LevelFile>, FileError> {
        if self.all.len() == 1 {
            return Ok(self.all.clone());
        }
        let project = Project::around(&self.all[0].path);
        let mut rated = Vec::new();
        let mut first_error = None;
        for level in &self.all {
            match promise(&project, level, progress) {
                _ if progress.cancelled() => return Err(Cause::Cancelled.in_file(&self.project)),
                Ok(Some(promise)) => rated.push((promise, level)),
                Ok(None) => {}
                Err(error) => {
                    first_error.get_or_insert(error);
                }
            }
        }
        if rated.iter().any(|(promise, _)| promise.has_road) {
            rated.retain(|(promise, _)| promise.has_road);
        }
        if rated.is_empty() {
            let count = self.all.len();
            let why =
                format!("none of its {count} levels has a landscape spline or a spline component");
            return Err(first_error.unwrap_or_else(|| Cause::NoRoad(why).in_file(&self.project)));
        }
        rated.sort_by_key(|&(promise, _)| Reverse(promise));
        Ok(rated.into_iter().map(|(_, level)| level.clone()).collect())
    }

    /// Takes `level` for the user, where the `others` have roads too.
    pub fn pick(&self, level: &LevelFile, others: &[LevelFile]) -> LevelPick {
        let name = &level.name;
        let is_usual = level.is_start_up && *level == self.all[0];
        let mut warning = match &self.start_up {
            _ if is_usual => None,
            Some(start_up) if others.contains(&self.all[0]) && self.all[0].is_start_up => {
                Some(format!("The start-up level, {start_up}, is a menu, so {name} was opened"))
            }
            Some(start_up) => {
                Some(format!("The start-up level, {start_up}, has no road, so {name} was opened"))
            }
            None if self.all.len() > 1 => Some(format!("Only {name} has a road, so it was opened")),
            None => None,
        };
        if let Some(warning) = &mut warning
            && !others.is_empty()
        {
            *warning += &format!("; --level opens another with a road: {}", listed(others));
        }
        LevelPick { path: level.path.clone(), warning }
    }
}

/// The folder above `Content`.
fn root_folder(project: &Path) -> std::io::Result<PathBuf> {
    let whole = std::path::absolute(project)?;
    let is_inside = whole.metadata()?.is_file() || whole.ends_with("Content");
    Ok(whole.parent().filter(|_| is_inside).unwrap_or(&whole).into())
}

/// The file of the level with that package name, or of the level that it was renamed to.
fn level_file(root: &Path, name: &str) -> Option<PathBuf> {
    let path = package_file(root, name)?;
    if !is_stub(&path) {
        return Some(path);
    }
    package_file(root, &rename_target(&package::read(&path).ok()?)?)
}

/// Where the file system ignores case, a setting's spelling of a path need not be the file's.
fn is_same_file(a: &Path, b: &Path) -> bool {
    a.components().count() == b.components().count()
        && a.iter().zip(b).all(|(a, b)| a.eq_ignore_ascii_case(b))
}

/// Whether a level's file is only the stub that a rename leaves.
fn is_stub(path: &Path) -> bool {
    let names = package::read_names(path).unwrap_or_default();
    names.contains(&"ObjectRedirector".into()) && !names.contains(&"PersistentLevel".into())
}

fn listed(levels: &[LevelFile]) -> String {
    let names: Vec<_> = levels.iter().take(MAX_LISTED).map(|level| level.name.as_str()).collect();
    names.join(", ")
}

/// `None` if the level has no spline.
fn promise(
    project: &Project,
    level: &LevelFile,
    progress: &Progress,
) -> Result<Option<Promise>, FileError> {
    let path = &level.path;
    let has_actor_files = actor_folder(path).is_some_and(|folder| folder.is_dir());
    if !has_actor_files && !package::read_names(path)?.iter().any(|name| is_spline_name(name)) {
        return Ok(None);
    }
    let scout = &mut project.scout();
    let documents = documents_of(scout, package::read(path)?, progress)?;
    let scene = Scene::read(scout, documents, path)?;
    let Some(network) = &scene.network else {
        return scout.damaged.drain(..).next().map_or(Ok(None), Err);
    };
    let rated = road_choice::rate(scout, &scene, network);
    let has = |test: fn(Role) -> bool| scene.actors.iter().any(|actor| test(actor.role));
    Ok(rated.iter().max_by_key(|rated| rated.score).map(|best| Promise {
        has_road: !best.is_scenery,
        is_played: !Words::of([file::stem(path)]).name_a_menu(),
        is_start_up: level.is_start_up,
        has_follower: has(|role| role == Role::Driven),
        road_score: best.score,
        has_start: has(Role::is_start),
        length_m: best.road.length_m as u64,
    }))
}
