//! All the roads of one file.

use std::collections::HashSet;
use std::sync::OnceLock;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{CentreLine, Graph, RoadKind, Route};

/// The most road that one file may hold.
const MOST_LENGTH_M: f64 = 2e6;

/// How a placed car gets its route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Routing {
    /// As in the game: by the order of the segments, whichever way the car faces.
    StockWalk,
    /// From the nearest place, the way that the car faces.
    Facing,
}

/// What the source meant by its numbers and its order.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Convention {
    /// Metres in one of the file's units.
    pub unit_m: f64,
    /// The file's Y points north, against Unreal's.
    pub y_north: bool,
    pub routing: Routing,
}

impl Convention {
    /// The units that a file may be in, with their lengths in metres.
    pub const UNITS: [(&str, f64); 5] =
        [("m", 1.0), ("cm", 0.01), ("mm", 0.001), ("km", 1000.0), ("ft", 0.3048)];

    pub fn unit_name(&self) -> &'static str {
        Self::UNITS.iter().find(|(_, unit_m)| *unit_m == self.unit_m).map_or("", |(name, _)| name)
    }

    fn scale(&self) -> DVec3 {
        DVec3::new(1.0, if self.y_north { -1.0 } else { 1.0 }, 1.0) * self.unit_m
    }

    pub fn to_world(&self, in_file: DVec3) -> DVec3 {
        in_file * self.scale()
    }

    pub fn to_file(&self, world: DVec3) -> DVec3 {
        world / self.scale()
    }
}

/// A set of segments that are joined to each other.
#[derive(Clone, Debug, PartialEq)]
pub struct Road {
    /// No two roads have the same.
    pub name: String,
    pub kind: RoadKind,
    /// The id of its first control point, which stays when names change.
    pub id: String,
    /// Its control points and its segments, both in stored order.
    pub points: Vec<usize>,
    pub segments: Vec<usize>,
    pub length_m: f64,
    /// It has no dead end.
    pub closed: bool,
    /// Where a run starts when no start is given: its first dead end, else its first point.
    pub assumed_start: usize,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NetworkError {
    #[error("it holds no road: there is no segment with any length")]
    Empty,
    #[error("its roads are {:.0} km long, and the limit is {} km; check its units", .0 / 1e3, MOST_LENGTH_M / 1e3)]
    TooLong(f64),
    #[error("more than {} segments meet at control point `{}`", Network::MOST_WAYS, .0)]
    TooManyWays(String),
}

#[derive(Debug)]
pub struct Network {
    pub name: String,
    pub convention: Convention,
    graph: Graph,
    roads: Vec<Road>,
    outlines: OnceLock<Vec<CentreLine>>,
}

impl Network {
    /// No coordinate may be further from zero than this.
    pub const MOST_COORDINATE_M: f64 = 1e8;
    /// The most segments that may meet at one point.
    pub const MOST_WAYS: usize = 100;

    /// The position, if it is finite and within the limit.
    pub fn in_world(position: DVec3) -> Option<DVec3> {
        position.abs().cmple(DVec3::splat(Self::MOST_COORDINATE_M)).all().then_some(position)
    }

    pub fn new(name: String, graph: Graph, convention: Convention) -> Result<Self, NetworkError> {
        if let Some(point) =
            graph.points.iter().find(|point| point.segments.len() > Self::MOST_WAYS)
        {
            return Err(NetworkError::TooManyWays(point.id.clone()));
        }
        let roads = separate_roads(&graph, &name);
        let network = Self { name, convention, graph, roads, outlines: OnceLock::new() };
        match network.length_m() {
            length_m if length_m > MOST_LENGTH_M => Err(NetworkError::TooLong(length_m)),
            length_m if length_m > 0.0 => Ok(network),
            _ => Err(NetworkError::Empty),
        }
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// One or more roads, in the order of their first points.
    pub fn roads(&self) -> &[Road] {
        &self.roads
    }

    pub fn length_m(&self) -> f64 {
        self.roads.iter().map(|road| road.length_m).sum()
    }

    /// The longest road that the stock component looks at, else the longest. The first wins a tie.
    pub fn default_road(&self) -> &Road {
        let unseen = |road: &Road| road.kind != RoadKind::Followed;
        let best = self
            .roads
            .iter()
            .min_by(|a, b| unseen(a).cmp(&unseen(b)).then(b.length_m.total_cmp(&a.length_m)));
        best.expect("there is a road")
    }

    pub fn routing(&self, road: &Road) -> Routing {
        if road.kind == RoadKind::SplineComponent {
            Routing::Facing
        } else {
            self.convention.routing
        }
    }

    /// The road that has the control point `id`.
    pub fn road(&self, id: &str) -> Option<&Road> {
        let point = self.graph.points.iter().position(|point| point.id == id)?;
        self.roads.iter().find(|road| road.points.binary_search(&point).is_ok())
    }

    /// The centre line of every stretch between junctions, for drawing. It is made on first use.
    pub fn outlines(&self) -> &[CentreLine] {
        self.outlines.get_or_init(|| {
            let line = |route: &Route| CentreLine::new(&route.knots(&self.graph), route.closed);
            Route::stretches(&self.graph).iter().filter_map(line).collect()
        })
    }
}

/// Two networks are the same when they are shared, so comparing sessions costs nothing.
impl PartialEq for Network {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// The graph's connected parts, by flood fill. A point with no segment is not a road.
fn separate_roads(graph: &Graph, file_name: &str) -> Vec<Road> {
    let mut seen = vec![false; graph.points.len()];
    let mut roads = Vec::new();
    for first in 0..graph.points.len() {
        if seen[first] || graph.points[first].segments.is_empty() {
            continue;
        }
        seen[first] = true;
        let (mut points, mut segments, mut pending) = (Vec::new(), Vec::new(), vec![first]);
        while let Some(point) = pending.pop() {
            points.push(point);
            for &segment in &graph.points[point].segments {
                let leg = graph.leaving(point, segment);
                segments.extend((!leg.backwards).then_some(segment));
                let next = graph.ends(leg).1;
                if !std::mem::replace(&mut seen[next], true) {
                    pending.push(next);
                }
            }
        }
        points.sort_unstable();
        segments.sort_unstable();
        let dead_end = points.iter().copied().find(|&point| graph.degree(point) == 1);
        let label = segments
            .iter()
            .find_map(|&segment| graph.segments[segment].label.as_deref())
            .cloned()
            .unwrap_or_default();
        roads.push(Road {
            name: label.name,
            kind: label.kind,
            id: graph.points[first].id.clone(),
            length_m: segments.iter().map(|&segment| graph.segment_length_m(segment)).sum(),
            closed: dead_end.is_none(),
            assumed_start: dead_end.unwrap_or(first),
            points,
            segments,
        });
    }
    let alone = roads.len() == 1;
    let mut taken = HashSet::new();
    for (number, road) in (1..).zip(&mut roads) {
        if road.name.is_empty() {
            road.name = if alone { file_name.into() } else { format!("Road {number}") };
        }
        while !taken.insert(road.name.to_lowercase()) {
            road.name += &format!(" ({number})");
        }
    }
    roads
}
