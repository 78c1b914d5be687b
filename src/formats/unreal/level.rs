//! All that a level, a Blueprint or some copied actors hold: roads, a start and the game's values.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::actors::Role;
use super::discovery::{Discovery, ProjectCar};
use super::lineage::Lineage;
use super::native::Classes;
use super::object::{Document, Handle};
use super::project::Project;
use super::property::Link;
use super::scene::{Scene, documents_of};
use super::{cars, drive, driver, package, t3d};
use crate::formats::game::GameValues;
use crate::formats::{Cause, FileError, Located, ReadError};
use crate::road::Network;
use crate::sim::Progress;

const NO_SPLINE: &str =
    "it has no landscape spline and no spline component; a sublevel is opened by its own file";
const NO_ACTOR_FILES: &str = "it is a World Partition level, and no actor file under \
    Content/__ExternalActors__ holds one; open it inside its project";
const NO_SEGMENTS: &str =
    "it has control points and no segments; select the segments too, and copy again";
const PLAIN_BLUEPRINT: &str = "it is a Blueprint with no follower or vehicle; \
    open the level that it is placed in, or the car's Blueprint";
const NO_ORDER: &str = "Text does not hold each point's order of segments, \
    so the car may drive the other way in the game";

/// What was read from one of Unreal's files, and from those that it leads to.
#[derive(Debug)]
pub struct Level {
    /// `None` if it holds values and no road.
    pub roads: Option<LevelRoads>,
    pub game: GameValues,
    pub warnings: Vec<String>,
    /// The other files and folders that it was read from.
    pub depends_on: Vec<PathBuf>,
    /// A part of it could not be read, as happens during a save. The first warning says which.
    pub incomplete: bool,
}

/// A level's splines, and what its game does with them.
#[derive(Debug)]
pub struct LevelRoads {
    pub network: Network,
    pub discovery: Discovery,
}

/// Reads a level, one actor's file or a Blueprint.
pub fn from_package(path: &Path, progress: &Progress) -> Result<Level, FileError> {
    let mut project = Project::around(path);
    let document = package::read(path)?;
    if !document.has_class("Level") {
        if let Some(class) = document.first_of_class("BlueprintGeneratedClass") {
            return from_blueprint(project, &class);
        }
        if document.handles().any(|object| object.is_redirector()) {
            let target = rename_target(&document);
            let target = target.unwrap_or_else(|| "the file with the new name".into());
            return Err(Cause::RenameStub(target).in_file(path));
        }
    }
    let is_partitioned = document.has_class("WorldPartition");
    let documents = documents_of(&mut project, document, progress)?;
    let why_none = if is_partitioned && documents.len() == 1 { NO_ACTOR_FILES } else { NO_SPLINE };
    let mut level = from_documents(project, documents, path, why_none)?;
    if level.game.home.is_none() {
        level.game.home = std::path::absolute(path).ok();
    }
    Ok(level)
}

/// Reads copied actors or splines. `near` is a file of the project that they came from, if known.
pub fn from_t3d(text: &str, path: &Path, near: Option<&Path>) -> Result<Level, ReadError> {
    let mut project = near.map(Project::around).unwrap_or_default();
    let document = t3d::read(text, path)?;
    if document.has_class("LandscapeSplineSegment") {
        project.warn(NO_ORDER.into());
    }
    let has_points = document.has_class("LandscapeSplineControlPoint");
    let why_none = if has_points { NO_SEGMENTS } else { NO_SPLINE };
    from_documents(project, vec![document], path, why_none).map_err(|error| error.error)
}

/// Reads the follower's values in one C++ header or source file.
pub fn from_header(text: &str, path: &Path) -> Result<Level, ReadError> {
    let mut classes = Classes::default();
    classes.add_source(text, path, None);
    let mut project = Project::with_classes(classes);
    let mut game = GameValues::default();
    driver::read_header(&mut project, &mut game).map_err(|error| error.error)?;
    if game.is_empty() {
        let why = "none of its classes sets a value of the follower".into();
        return Err(Cause::WrongKind { wanted: "a parameter file", why }.into());
    }
    Ok(Level::new(project, None, game))
}

/// The package that a rename stub points to.
pub fn rename_target(stub: &Arc<Document>) -> Option<String> {
    stub.handles().find_map(|object| match object.redirection()? {
        Link::External(target) => Some(target.package.to_string()),
        Link::Local(_) => None,
    })
}

fn from_blueprint(mut project: Project, class: &Handle) -> Result<Level, FileError> {
    let lineage = Lineage::of_blueprint(&mut project, class);
    let mut game = GameValues::default();
    if lineage.is_vehicle() {
        let car = cars::read_class(&mut project, &lineage)?;
        take_car(&mut project, car, &mut game);
    }
    driver::read_class(&mut project, &lineage, &mut game)?;
    if game.is_empty() && !lineage.is_vehicle() {
        return Err(refusal(project, &class.document.path, PLAIN_BLUEPRINT));
    }
    Ok(Level::new(project, None, game))
}

/// `why_none` is the reason to give if they hold neither a road nor a value.
fn from_documents(
    mut project: Project,
    documents: Vec<Arc<Document>>,
    path: &Path,
    why_none: &str,
) -> Result<Level, FileError> {
    let mut scene = Scene::read(&mut project, documents, path)?;
    let Some(mut network) = scene.network.take() else {
        let game = placed_values(&mut project, &scene)?;
        if game.is_empty() {
            return Err(refusal(project, path, scene.left_out.as_deref().unwrap_or(why_none)));
        }
        return Ok(Level::new(project, None, game));
    };
    let drive::LevelDrive { game, discovery, routing } =
        drive::find(&mut project, &scene, &network)?;
    network.convention.routing = routing;
    Ok(Level::new(project, Some(LevelRoads { network, discovery }), game))
}

/// The values of the car among some actors that come with no road.
fn placed_values(project: &mut Project, scene: &Scene) -> Result<GameValues, FileError> {
    let mut game = GameValues::default();
    let with_role = |role| scene.actors.iter().find(|actor| actor.role == role);
    if let Some(actor) = with_role(Role::Driven).or(with_role(Role::Vehicle)) {
        if actor.is_vehicle() {
            let car = cars::read_placed(project, actor)?;
            take_car(project, car, &mut game);
        }
        driver::read_placed(project, &actor.handle, &mut game);
    }
    Ok(game)
}

fn take_car(project: &mut Project, car: ProjectCar, game: &mut GameValues) {
    *game = game.updated(car.game_values());
    project.warn_of_all(&car.warnings);
}

/// The error for a file that gave nothing. A part that could not be read is the likelier cause.
fn refusal(project: Project, path: &Path, why: &str) -> FileError {
    let damaged = project.damaged.into_iter().next();
    damaged.unwrap_or_else(|| Cause::NoRoad(why.into()).in_file(path))
}

impl Level {
    fn new(mut project: Project, roads: Option<LevelRoads>, mut game: GameValues) -> Self {
        game.home = project.root().map(PathBuf::from);
        let incomplete = !project.damaged.is_empty();
        let others = std::mem::take(&mut project.warnings);
        for error in std::mem::take(&mut project.damaged) {
            project.warn(format!("Left out {error}"));
        }
        project.warn_of_all(&others);
        let depends_on = project.files.into_iter().collect();
        Self { roads, game, warnings: project.warnings, depends_on, incomplete }
    }
}
