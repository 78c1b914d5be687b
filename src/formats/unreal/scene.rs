//! A level's documents, and the roads and actors in them.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::actors::{self, Actor};
use super::folders::{actor_folder, files_under};
use super::native::Classes;
use super::object::{Document, Handle};
use super::project::Project;
use super::splines::component::{self, Spline};
use super::splines::{landscape, tell_points_apart};
use super::{follower, package};
use crate::formats::{Cause, FileError, Located, file};
use crate::math::M_PER_CM;
use crate::road::{Convention, Graph, Network, Road, RoadKind, Routing, Survey};
use crate::sim::Progress;

/// The ends of a spline meet if they are nearer to each other than this.
const MAX_MEETING_M: f64 = 2.0;

/// All that is placed in a level, or in some copied text.
pub struct Scene {
    /// The level's own comes first, and then those of its actors' files.
    pub documents: Vec<Arc<Document>>,
    /// Its splines, to be driven the way that a car faces. `None` if it has none.
    pub network: Option<Network>,
    pub actors: Vec<Actor>,
    /// Why a spline was left out, if one was.
    pub left_out: Option<String>,
    sources: Vec<RoadSource>,
}

/// A component, and the segments of the network that it gave.
pub struct RoadSource {
    pub component: Handle,
    /// It is not marked as a closed loop, but was closed since it comes back to its start.
    pub was_closed: bool,
    segments: Range<usize>,
}

/// Gathers the splines of a level into one graph.
#[derive(Default)]
struct RoadReader {
    graph: Graph,
    sources: Vec<RoadSource>,
    /// The `LandscapeSplineActor` that the stock component looks at has been met.
    has_followed: bool,
    /// The level has a car or a PlayerStart.
    has_start: bool,
    left_out: Option<String>,
}

impl Scene {
    /// `path` gives the network its name. What cannot be read is noted in `project`.
    pub fn read(
        project: &mut Project,
        documents: Vec<Arc<Document>>,
        path: &Path,
    ) -> Result<Self, FileError> {
        let actors = actors::survey(&mut project.scout(), &documents);
        let has_start = actors.iter().any(|actor| actor.role.is_start());
        let mut reader = RoadReader { has_start, ..RoadReader::default() };
        for object in documents.iter().flat_map(Document::handles) {
            if !object.object().is_template
                && let Err(error) = reader.take(project, &object)
            {
                project.damaged.push(error);
            }
        }
        let RoadReader { mut graph, sources, left_out, .. } = reader;
        let mut network = None;
        if !graph.segments.is_empty() {
            tell_points_apart(&mut graph);
            let convention = Convention {
                unit_m: M_PER_CM,
                survey: Survey::Game,
                ..Convention::metres(Routing::Facing)
            };
            let made = Network::new(file::stem(path), graph, convention);
            network = Some(made.map_err(|error| error.in_file(path))?);
        }
        Ok(Self { documents, network, actors, left_out, sources })
    }

    /// Where one of its roads came from.
    pub fn source_of(&self, road: &Road) -> Option<&RoadSource> {
        let segment = *road.segments.first()?;
        let index = self.sources.partition_point(|source| source.segments.end <= segment);
        self.sources.get(index)
    }
}

impl RoadReader {
    fn take(&mut self, project: &mut Project, object: &Handle) -> Result<(), FileError> {
        let first_segment = self.graph.segments.len();
        let mut was_closed = false;
        if object.class_name() == "LandscapeSplinesComponent" {
            self.take_landscape(project, object)?;
        } else if component::is_spline(object) {
            let Some(mut graph) = self.read_spline(project, object)? else { return Ok(()) };
            was_closed = self.close_if_lap(&mut graph);
            self.graph.append(graph, false);
        } else {
            return Ok(());
        }
        let segments = first_segment..self.graph.segments.len();
        self.sources.push(RoadSource { component: object.clone(), was_closed, segments });
        Ok(())
    }

    /// Closes a spline that comes back to its start, and says whether it did. A gap is bridged only
    /// for a car that is placed: one that starts at the first point drives the whole spline anyway.
    fn close_if_lap(&self, graph: &mut Graph) -> bool {
        let length_m = |graph: &Graph| -> f64 {
            (0..graph.segments.len()).map(|segment| graph.segment_length_m(segment)).sum()
        };
        let mut lap = graph.clone();
        let is_lap = lap.close_if_lap()
            && (self.has_start || length_m(&lap) - length_m(graph) < MAX_MEETING_M);
        if is_lap {
            *graph = lap;
        }
        is_lap
    }

    fn take_landscape(&mut self, project: &mut Project, object: &Handle) -> Result<(), FileError> {
        let is_followed = !self.has_followed
            && object.outer().is_some_and(|actor| actor.class_name() == "LandscapeSplineActor");
        self.has_followed |= is_followed;
        let kind = if is_followed { RoadKind::Followed } else { RoadKind::Landscape };
        // Only the stock component's own search can stumble on a point with no segment.
        self.graph.append(landscape::read(project, object, kind)?, is_followed);
        Ok(())
    }

    fn read_spline(
        &mut self,
        project: &mut Project,
        object: &Handle,
    ) -> Result<Option<Graph>, FileError> {
        match component::read(project, object)? {
            Spline::Read(graph) => Ok(Some(graph)),
            Spline::LeftOut(why) => {
                project.warn(why.clone());
                self.left_out.get_or_insert(why);
                Ok(None)
            }
        }
    }
}

/// Whether a name in a package's table is a sign of a spline in it.
pub fn is_spline_name(name: &str) -> bool {
    ["LandscapeSplineSegment", "SplineCurves"].contains(&name) || name.ends_with("SplineComponent")
}

/// A package's own document, and those of its actors' files that may matter.
pub fn documents_of(
    project: &mut Project,
    document: Arc<Document>,
    progress: &Progress,
) -> Result<Vec<Arc<Document>>, FileError> {
    let path = document.path.clone();
    let is_partitioned = document.has_class("WorldPartition");
    let mut documents = vec![document];
    let Some(folder) = actor_folder(&path).filter(|folder| folder.is_dir() || is_partitioned)
    else {
        return Ok(documents);
    };
    let files = files_under(&folder, &["uasset"], &[]);
    project.files.insert(folder);
    progress.expect(files.len());
    let classes = project.classes();
    let read = |file: &PathBuf| progress.advance().then(|| read_if_it_matters(file, &classes));
    let results: Option<Vec<_>> = files.par_iter().map(read).collect();
    for result in results.ok_or_else(|| Cause::Cancelled.in_file(&path))? {
        match result {
            Ok(document) => documents.extend(document),
            Err(error) => project.damaged.push(error),
        }
    }
    Ok(documents)
}

/// Of the files of meshes, lights and the like, which are most, only the head is read.
fn read_if_it_matters(file: &Path, classes: &Classes) -> Result<Option<Arc<Document>>, FileError> {
    let matters = |name: &str| {
        let is_own_class = name.ends_with("_C") || classes.get(name).is_some();
        is_own_class
            || is_spline_name(name)
            || follower::is_sign(name)
            || name.contains("VehicleMovement")
            || name.contains("PlayerStart")
            || name == actors::START_CAPSULE
    };
    if package::read_names(file)?.iter().any(|name| matters(name)) {
        package::read(file).map(Some)
    } else {
        Ok(None)
    }
}
