//! All that a level, a Blueprint or some copied actors hold: roads, a start and the game's values.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DVec3;
use rayon::prelude::*;

use super::folders::{actor_folder, files_under};
use super::layers::Layers;
use super::lineage::{Lineage, Root, is_of_engine, is_vehicle_movement};
use super::native::{Class, Classes};
use super::object::{Document, Handle};
use super::project::Project;
use super::property::{Link, Prop};
use super::simulation::{Placement, Progress, is_driver, is_driver_name, read_driver, sets_off};
use super::splines::component::{self, Spline};
use super::splines::{landscape, tell_points_apart};
use super::transform::to_world;
use super::{chaos, package, t3d};
use crate::formats::game::GameValues;
use crate::formats::{Cause, FileError, Located, ReadError, file};
use crate::math::M_PER_CM;
use crate::road::{Convention, Graph, Network, RoadKind, Routing, Survey};

#[derive(Debug)]
pub struct Level {
    /// `None` if it holds values and no road.
    pub network: Option<Network>,
    pub game: GameValues,
    pub warnings: Vec<String>,
    /// The other files and folders that it was read from.
    pub depends_on: Vec<PathBuf>,
    /// A part of it could not be read, as happens during a save.
    pub incomplete: bool,
}

pub fn from_package(path: &Path, progress: &Progress) -> Result<Level, FileError> {
    let mut project = Project::around(path);
    let document = package::read(path)?;
    let has = |class: &str| document.has_class(class);
    let mut documents = vec![document.clone()];
    if let Some(folder) =
        actor_folder(path).filter(|folder| folder.is_dir() || has("WorldPartition"))
    {
        documents.extend(
            scan(&folder, &mut project, progress).ok_or_else(|| Cause::Cancelled.in_file(path))?,
        );
        project.files.insert(folder);
    }
    let blueprint = document
        .handles()
        .find(|handle| handle.class_name() == "BlueprintGeneratedClass" && !has("Level"));
    let nothing = match &blueprint {
        _ if has("ObjectRedirector") && !has("Level") && blueprint.is_none() => {
            let target = document.handles().find_map(|stub| match stub.redirection()? {
                Link::External(target) => Some(target.package.to_string()),
                Link::Local(_) => None,
            });
            Cause::RenameStub(target.unwrap_or("the file with the new name".into()))
        }
        Some(_) => Cause::NoRoad("it is a Blueprint with no follower or vehicle; open the level that it is placed in, or the car's Blueprint".into()),
        None if has("WorldPartition") && documents.len() == 1 => {
            Cause::NoRoad("it is a World Partition level, and no actor file under Content/__ExternalActors__ holds one; open it inside its project".into())
        }
        None => no_spline(),
    };
    Gatherer::new(project).gather(&documents, blueprint, path, nothing)
}

/// `near` is a file of the project that the text was copied from, if one is known.
pub fn from_t3d(text: &str, path: &Path, near: Option<&Path>) -> Result<Level, ReadError> {
    let mut project = near.map(Project::around).unwrap_or_default();
    let document = t3d::read(text, path)?;
    if document.handles().any(|handle| handle.class_name() == "LandscapeSplineSegment") {
        project.warn("Text does not hold each point's order of segments, so the car may drive the other way in the game".into());
    }
    let nothing =
        if document.handles().any(|handle| handle.class_name() == "LandscapeSplineControlPoint") {
            Cause::NoRoad(
                "it has control points and no segments; select the segments too, and copy again"
                    .into(),
            )
        } else {
            no_spline()
        };
    Gatherer::new(project).gather(&[document], None, path, nothing).map_err(|error| error.error)
}

/// The follower's values in one C++ header or source file.
pub fn from_header(text: &str, path: &Path) -> Result<Level, ReadError> {
    let mut classes = Classes::default();
    classes.add_source(text, path, None);
    let mut gatherer = Gatherer::new(Project::with_classes(classes));
    let why = "none of its classes sets a value of the follower".into();
    gatherer.native_follower().map_err(|error| error.error)?;
    gatherer
        .finish(path, Cause::WrongKind { wanted: "a parameter file", why })
        .map_err(|error| error.error)
}

fn no_spline() -> Cause {
    Cause::NoRoad(
        "it has no landscape spline and no spline component; a sublevel is opened by its own file"
            .into(),
    )
}

/// The actor files that may matter. Of the others only the head is read. `None` if cancelled.
fn scan(folder: &Path, project: &mut Project, progress: &Progress) -> Option<Vec<Arc<Document>>> {
    let matters = |name: &str| {
        ["LandscapeSplineSegment", "SplineCurves"].contains(&name)
            || ["SplineComponent", "PlayerStart"].iter().any(|end| name.ends_with(end))
            || name.contains("VehicleMovement")
            || is_driver_name(name)
    };
    let paths = files_under(folder, &["uasset"], &[]);
    progress.expect(paths.len());
    let read = |path: &PathBuf| {
        let wanted = package::read_names(path).map(|names| names.iter().any(|name| matters(name)));
        progress
            .advance()
            .then(|| wanted.and_then(|wanted| wanted.then(|| package::read(path)).transpose()))
    };
    let results: Vec<_> = paths.par_iter().map(read).collect::<Option<_>>()?;
    Some(
        results
            .into_iter()
            .filter_map(|result| result.map_err(|error| project.damaged.push(error)).ok()?)
            .collect(),
    )
}

/// What may stand for the car, from the least telling to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    PlayerStart,
    Vehicle,
    Follower,
}

struct Gatherer {
    project: Project,
    graph: Graph,
    game: GameValues,
    /// The stock component has found its `LandscapeSplineActor`.
    followed: bool,
    /// It is a vehicle's Blueprint, which may set no value of its own.
    has_vehicle: bool,
    start: Option<(Claim, Placement)>,
}

impl Gatherer {
    fn new(project: Project) -> Self {
        Self {
            project,
            graph: Graph::default(),
            game: GameValues::default(),
            followed: false,
            has_vehicle: false,
            start: None,
        }
    }

    fn gather(
        mut self,
        documents: &[Arc<Document>],
        blueprint: Option<Handle>,
        path: &Path,
        nothing: Cause,
    ) -> Result<Level, FileError> {
        if let Some(blueprint) = blueprint {
            let lineage = Lineage::of_blueprint(&mut self.project, &blueprint);
            self.blueprint_values(&blueprint, &lineage)?;
            return self.finish(path, nothing);
        }
        let mut car: Option<(Claim, Handle)> = None;
        for object in documents
            .iter()
            .flat_map(Document::handles)
            .filter(|object| !object.object().is_template)
        {
            match self.take_road(&object).and_then(|()| self.claim(&object)) {
                Ok(Some(claim)) if car.as_ref().is_none_or(|(best, _)| claim.0 > *best) => {
                    car = Some(claim)
                }
                Ok(_) => {}
                Err(error) => self.project.damaged.push(error),
            }
        }
        if let Some(Err(error)) = car.map(|(claim, actor)| self.take_car(claim, &actor)) {
            self.project.damaged.push(error);
        }
        if self.game.class.is_none() && !self.graph.segments.is_empty() {
            self.native_follower()?;
        }
        self.finish(path, nothing)
    }

    fn take_road(&mut self, object: &Handle) -> Result<(), FileError> {
        if object.class_name() == "LandscapeSplinesComponent" {
            let followed =
                object.outer().is_some_and(|actor| actor.class_name() == "LandscapeSplineActor")
                    && !std::mem::replace(&mut self.followed, true);
            let graph = landscape::read(
                &mut self.project,
                object,
                if followed { RoadKind::Followed } else { RoadKind::Landscape },
            )?;
            // Only the stock component's own search can stumble on a point with no segment.
            self.graph.append(graph, followed);
        } else if component::is_spline(object) {
            match component::read(&mut self.project, object)? {
                Spline::Read(graph) => self.graph.append(graph, false),
                Spline::LeftOut(why) => self.project.warn(why),
            }
        }
        Ok(())
    }

    /// The actor that an object makes a candidate for the car.
    fn claim(&mut self, object: &Handle) -> Result<Option<(Claim, Handle)>, FileError> {
        if object.class_name().ends_with("PlayerStart") {
            return Ok(Some((Claim::PlayerStart, object.clone())));
        }
        let claim = if !object.is_component() {
            None
        } else if is_vehicle_movement(object) {
            Some(Claim::Vehicle)
        } else if is_of_engine(object) {
            None
        } else {
            // Any plug-in's component comes this way, and one that cannot be read is no follower.
            let layers = Layers::of_placed(&mut self.project, object);
            layers
                .is_ok_and(|layers| is_driver(object.class_name(), &layers))
                .then_some(Claim::Follower)
        };
        Ok(claim.zip(object.outer()))
    }

    fn take_car(&mut self, claim: Claim, actor: &Handle) -> Result<(), FileError> {
        let root = actor
            .props()?
            .get("RootComponent")
            .and_then(Prop::link)
            .and_then(|root| self.project.follow(&actor.document, root));
        if let Some(root) = root {
            let affine = to_world(&mut self.project, &root)?;
            let yaw_deg = affine.transform_vector3(DVec3::X).truncate().to_angle().to_degrees();
            self.start = Some((claim, Placement { position_m: affine.translation, yaw_deg }))
                .filter(|(_, start)| start.is_valid());
        }
        self.game.car = Some(actor.label());
        self.take_values(actor.children().collect(), Layers::of_placed)
    }

    fn blueprint_values(&mut self, blueprint: &Handle, lineage: &Lineage) -> Result<(), FileError> {
        let components = lineage.components();
        self.has_vehicle = components.iter().any(is_vehicle_movement);
        self.take_values(components, |project, component| {
            Layers::of_template(project, component, lineage)
        })?;
        // The Blueprint may be the component itself.
        let own = Layers::of_class(&mut self.project, lineage)?;
        if self.game.class.is_none() && is_driver(blueprint.name(), &own) {
            read_driver(&mut self.project, blueprint.name(), &own, &mut self.game);
        }
        Ok(())
    }

    fn take_values(
        &mut self,
        components: Vec<Handle>,
        layers_of: impl Fn(&mut Project, &Handle) -> Result<Layers, FileError>,
    ) -> Result<(), FileError> {
        if let Some(movement) = components.iter().find(|component| is_vehicle_movement(component)) {
            let layers = layers_of(&mut self.project, movement)?;
            chaos::read(&mut self.project, &layers, &mut self.game.found)?;
        }
        for component in components.iter().filter(|component| !is_of_engine(component)) {
            if let Ok(layers) = layers_of(&mut self.project, component)
                && is_driver(component.class_name(), &layers)
            {
                if let Root::Missing(blueprint) = &layers.actor_root {
                    self.project.warn(format!(
                        "{blueprint} was not found, so the follower's values in it are missing"
                    ));
                }
                read_driver(&mut self.project, component.class_name(), &layers, &mut self.game);
                break;
            }
        }
        Ok(())
    }

    /// With no placed follower, as when the game spawns the car, the C++ defaults are still known.
    fn native_follower(&mut self) -> Result<(), FileError> {
        let classes = self.project.classes();
        let likeness = |(name, class): &(&str, &Class)| {
            let own = class.assignments().filter(|set| set.receiver.is_empty());
            let telling = own.filter(|set| is_driver_name(&set.property)).count();
            (telling > 0 && is_driver_name(name), telling)
        };
        // One telling name alone may be any other component's.
        if let Some((name, _)) =
            classes.iter().max_by_key(likeness).filter(|class| likeness(class) >= (false, 2))
        {
            let lineage = Lineage::of_native(name);
            let layers = Layers::of_class(&mut self.project, &lineage)?;
            read_driver(&mut self.project, name, &layers, &mut self.game);
        }
        Ok(())
    }

    fn finish(self, path: &Path, nothing: Cause) -> Result<Level, FileError> {
        let Self { mut project, mut graph, mut game, start, has_vehicle, .. } = self;
        tell_points_apart(&mut graph);
        let incomplete = !project.damaged.is_empty();
        let network = if graph.segments.is_empty() {
            None
        } else {
            let convention = Convention {
                unit_m: M_PER_CM,
                survey: Survey::Game,
                ..Convention::metres(Routing::StockWalk)
            };
            Some(
                Network::new(file::stem(path), graph, convention)
                    .map_err(|error| error.in_file(path))?,
            )
        };
        if has_vehicle && !game.has_vehicle() {
            project.warn("The Blueprint sets no value of the car, and no C++ source was found that does, so all come from the preset".into());
        } else if network.is_none() && game.is_empty() {
            let left_out = project
                .warnings
                .iter()
                .find(|warning| warning.contains("left out"))
                .cloned()
                .map(Cause::NoRoad);
            return Err(project
                .damaged
                .into_iter()
                .next()
                .unwrap_or_else(|| left_out.unwrap_or(nothing).in_file(path)));
        }
        for error in std::mem::take(&mut project.damaged) {
            project.warn(format!("Left out {error}"));
        }
        if let Some((network, (claim, placement))) = network.as_ref().zip(start) {
            // What the game would drive is driven as it would, traps and all. Anything else is a guess.
            let as_in_game =
                claim == Claim::Follower || network.default_road().kind == RoadKind::Followed;
            if as_in_game || sets_off(network, None, placement, &game) {
                game.start = Some(placement);
            } else {
                let car = game.car.as_deref().unwrap_or_default();
                project.warn(format!(
                    "A car would not set off along {} from {car}, so a start is assumed",
                    network.default_road().name
                ));
            }
        }
        Ok(Level {
            network,
            game,
            warnings: project.warnings,
            depends_on: project.files.into_iter().collect(),
            incomplete,
        })
    }
}
