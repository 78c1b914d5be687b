//! All the roads of one file.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::outlines::share_along;
use super::{
    Anchor, Graph, Lane, RoadKind, RoadOutlines, Route, RoutingGraph, Segment, Shape, Shaping,
    Stop, in_space,
};

/// The most road that one file may hold.
const MAX_LENGTH_M: f64 = 5e8;

/// How a car gets its route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Routing {
    /// As in the game: by the order of the segments, whichever way the car faces.
    StockWalk,
    /// From the nearest place, the way that the car faces.
    Facing,
    /// By the shortest legal way to somewhere far off, as on a map.
    Shortest,
}

/// How a road's line was come by, which says how far it can be trusted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Survey {
    /// Its points lie on a smooth road.
    #[default]
    Exact,
    /// It is Unreal's own, which the game drives as it is.
    Game,
    /// Straight lines with sharp corners.
    Map,
    Gps,
    /// OpenDRIVE's reference lines, which need not be the middle of the road, or meet.
    Lanes,
}

impl Survey {
    pub fn is_curved(self) -> bool {
        !matches!(self, Self::Map | Self::Gps)
    }

    /// Enough to make it drivable for a car of this size against a full one.
    pub fn usual_shaping(self, size: f32) -> Shaping {
        let [smooth_m, round_m] = match self {
            Self::Exact | Self::Game => [0.0; 2],
            Self::Map => [1.0, 7.0],
            Self::Gps => [2.0, 8.0],
            Self::Lanes => [0.2, 5.0],
        }
        .map(|full_m: f64| (full_m * f64::from(size) * 100.0).round() / 100.0);
        Shaping { smooth_m, round_m }
    }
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
    #[serde(default)]
    pub survey: Survey,
    /// Where a car drives unless it is told otherwise.
    #[serde(default)]
    pub lane: Lane,
    /// The file gives no widths, so they go with the size of the car.
    #[serde(default)]
    pub widths_assumed: bool,
}

impl Convention {
    /// An exact road in metres, on Unreal's axes.
    pub fn metres(routing: Routing) -> Self {
        Self {
            unit_m: 1.0,
            y_north: false,
            routing,
            survey: Survey::Exact,
            lane: Lane::Middle,
            widths_assumed: false,
        }
    }

    /// Metres in a unit of length.
    pub fn unit_m(name: &str) -> Option<f64> {
        Self::UNITS.iter().find(|(known, _)| *known == name).map(|(_, unit_m)| *unit_m)
    }

    /// The units that a file may be in, with their lengths in metres.
    pub const UNITS: [(&str, f64); 6] =
        [("m", 1.0), ("cm", 0.01), ("mm", 0.001), ("km", 1000.0), ("ft", 0.3048), ("in", 0.0254)];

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
    /// More than two ways meet somewhere on it.
    pub branches: bool,
    /// Where a run starts when no start is given: its first dead end, else its first point.
    pub assumed_start: usize,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NetworkError {
    #[error("it holds no road: there is no segment with any length")]
    Empty,
    #[error("its roads are {:.0} km long, and the limit is {} km; check its units", .0 / 1e3, MAX_LENGTH_M / 1e3)]
    TooLong(f64),
    #[error("one step of it is {:.0} km long, and the limit is {} km; check its units", .0 / 1e3, Network::MAX_ROUTE_M / 1e3)]
    TooFar(f64),
    #[error("more than {} segments meet at control point `{}`", Network::MAX_WAYS, .0)]
    TooManyWays(String),
}

#[derive(Debug)]
pub struct Network {
    pub name: String,
    pub convention: Convention,
    graph: Graph,
    roads: Vec<Road>,
    /// The maps that it was flattened onto, if it was given in degrees.
    pub anchors: Vec<Anchor>,
    /// Shared by all the edits of one road.
    lineage: Arc<()>,
    outlines: OnceLock<RoadOutlines>,
    routing_graph: OnceLock<RoutingGraph>,
    /// For each road.
    default_routes: Vec<OnceLock<Route>>,
    default_road: OnceLock<usize>,
}

impl Network {
    /// No coordinate may be further from zero than this.
    pub const MAX_COORDINATE_M: f64 = 1e8;
    /// The longest that a route may be, and so one segment.
    pub const MAX_ROUTE_M: f64 = 2e6;
    /// The most segments that may meet at one point.
    pub const MAX_WAYS: usize = 100;

    /// The position, if it is finite and within the limit.
    pub fn in_world(position: DVec3) -> Option<DVec3> {
        position.abs().cmple(DVec3::splat(Self::MAX_COORDINATE_M)).all().then_some(position)
    }

    pub fn new(name: String, graph: Graph, convention: Convention) -> Result<Self, NetworkError> {
        if let Some(point) = graph.points.iter().find(|point| point.segments.len() > Self::MAX_WAYS)
        {
            return Err(NetworkError::TooManyWays(point.id.clone()));
        }
        let roads = separate_roads(&graph, &name, convention.survey)?;
        let network = Self {
            name,
            convention,
            graph,
            default_routes: vec![OnceLock::new(); roads.len()],
            roads,
            anchors: Vec::new(),
            lineage: Arc::default(),
            outlines: OnceLock::new(),
            routing_graph: OnceLock::new(),
            default_road: OnceLock::new(),
        };
        match network.length_m() {
            length_m if length_m > MAX_LENGTH_M => Err(NetworkError::TooLong(length_m)),
            length_m if length_m > 0.0 => Ok(network),
            _ => Err(NetworkError::Empty),
        }
    }

    /// This road with another graph.
    pub fn edited(
        &self,
        name: String,
        graph: Graph,
        convention: Convention,
    ) -> Result<Self, NetworkError> {
        Ok(Self {
            anchors: self.anchors.clone(),
            lineage: self.lineage.clone(),
            ..Self::new(name, graph, convention)?
        })
    }

    /// The two are the same road, before and after any edits.
    pub fn is_edit_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.lineage, &other.lineage)
    }

    /// Where a longitude and a latitude are, if the road was given in degrees.
    pub fn on_map(&self, lon_lat: DVec2) -> Option<DVec2> {
        let point = in_space(lon_lat);
        let nearest = self
            .anchors
            .iter()
            .min_by(|a, b| a.centre.distance(point).total_cmp(&b.centre.distance(point)));
        nearest.map(|anchor| anchor.flatten(point))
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

    /// The longest road that the stock component looks at, else the longest; the first wins a tie.
    /// On a map it gives way to one that has a route over half as long again.
    pub fn default_road(&self) -> &Road {
        let index = self.default_road.get_or_init(|| {
            let unseen = |road: &Road| road.kind != RoadKind::Followed;
            let mut order: Vec<_> = self.roads.iter().enumerate().collect();
            order.sort_by(|(_, a), (_, b)| {
                unseen(a).cmp(&unseen(b)).then(b.length_m.total_cmp(&a.length_m))
            });
            let (mut best, mut best_m) = (order[0].0, 0.0);
            for &(index, road) in order
                .iter()
                .take(20)
                .filter(|_| self.convention.routing == Routing::Shortest && order.len() > 1)
            {
                if road.length_m > 1.5 * best_m {
                    let route_m = self.default_route(road).length_m(&self.graph);
                    (best, best_m) =
                        if route_m > 1.5 * best_m { (index, route_m) } else { (best, best_m) };
                }
            }
            best
        });
        &self.roads[*index]
    }

    /// What is driven on one of its roads when the user has said nothing. It is found on first use.
    pub fn default_route(&self, road: &Road) -> &Route {
        let index = self.roads.partition_point(|other| other.points[0] < road.points[0]);
        self.default_routes[index].get_or_init(|| {
            let walk = Route::walk(&self.graph, road.assumed_start);
            if self.routing(road) != Routing::Shortest {
                return walk;
            }
            let plain = [walk.clone(), walk.reversed()]
                .into_iter()
                .find(|walk| !road.branches && self.is_legal(walk));
            plain.unwrap_or_else(|| self.routing_graph().long_route(&road.points))
        })
    }

    /// It keeps to the one-way streets and the turn rules.
    pub fn is_legal(&self, route: &Route) -> bool {
        route.goes_with_traffic(&self.graph)
            && (self.graph.turns.is_empty()
                || self.routing_graph().allows_turns(route.legs.iter().map(|leg| leg.number())))
    }

    /// The stop that is nearest to a place, and where that is. On a road that is driven through its own points, it is one of them.
    pub fn stop_near(&self, place: DVec2) -> Option<(Stop, DVec2)> {
        let point = self.graph.nearest_point(place)?;
        let at_point = (Stop::Point(point), self.graph.points[point].position.truncate());
        let (mut best, mut best_m) = (at_point, at_point.1.distance(place));
        let cut = !matches!(self.convention.survey, Survey::Exact | Survey::Game);
        for (segment, Segment { shape, .. }) in
            self.graph.segments.iter().enumerate().filter(|_| cut && at_point.1 != place)
        {
            let Shape::Points(points) = shape else { continue };
            for (edge, &[from, to]) in points.array_windows().enumerate() {
                let foot = from.lerp(to, share_along(place, from, to));
                if foot.truncate().distance_squared(place) < best_m * best_m {
                    let before_m: f64 =
                        points[..=edge].array_windows().map(|[a, b]| a.distance(*b)).sum();
                    best = (
                        Stop::Along { segment, along_m: before_m + from.distance(foot) },
                        foot.truncate(),
                    );
                    best_m = best.1.distance(place);
                }
            }
        }
        // At a junction every way must be open, and not only the one that the place is a hair nearer to.
        Some(if best.1.distance(at_point.1) < 0.5 { at_point } else { best })
    }

    pub fn routing_graph(&self) -> &RoutingGraph {
        self.routing_graph.get_or_init(|| RoutingGraph::new(&self.graph))
    }

    pub fn routing(&self, road: &Road) -> Routing {
        if road.kind == RoadKind::SplineComponent {
            Routing::Facing
        } else {
            self.convention.routing
        }
    }

    pub fn road_of(&self, segment: usize) -> Option<&Road> {
        self.roads.iter().find(|road| road.segments.binary_search(&segment).is_ok())
    }

    /// The road that has the control point `id`.
    pub fn road(&self, id: &str) -> Option<&Road> {
        let point = self.graph.points.iter().position(|point| point.id == id)?;
        self.roads.iter().find(|road| road.points.binary_search(&point).is_ok())
    }

    /// Makes all that is made on first use, which on a large network is too slow for the window's thread.
    pub fn prepare(&self) {
        rayon::join(|| self.outlines(), || self.default_route(self.default_road()));
    }

    /// It is made on first use.
    pub fn outlines(&self) -> &RoadOutlines {
        let curved = matches!(self.convention.survey, Survey::Exact | Survey::Game);
        self.outlines.get_or_init(|| RoadOutlines::new(&self.graph, curved, self.length_m()))
    }
}

/// Two networks are the same when they are shared, so comparing sessions costs nothing.
impl PartialEq for Network {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// A map's lengths are as seen from above, since its heights are too noisy to count.
fn separate_roads(
    graph: &Graph,
    file_name: &str,
    survey: Survey,
) -> Result<Vec<Road>, NetworkError> {
    let length_of = |segment: usize| match survey {
        Survey::Exact | Survey::Game => graph.segment_length_m(segment),
        _ => graph
            .trace(segment)
            .array_windows()
            .map(|[a, b]| a.truncate().distance(b.truncate()))
            .sum(),
    };
    let mut roads = Vec::new();
    for points in graph.parts() {
        let leaving = |&point: &usize| {
            graph.points[point]
                .segments
                .iter()
                .copied()
                .filter(move |&segment| graph.segments[segment].from == point)
        };
        let (first, mut segments) =
            (points[0], points.iter().flat_map(leaving).collect::<Vec<_>>());
        segments.sort_unstable();
        let mut length_m = 0.0;
        for segment_m in segments.iter().map(|&segment| length_of(segment)) {
            length_m += Some(segment_m)
                .filter(|&segment_m| segment_m <= Network::MAX_ROUTE_M)
                .ok_or(NetworkError::TooFar(segment_m))?;
        }
        let branches = points.iter().any(|&point| graph.degree(point) > 2);
        let dead_end = points.iter().copied().find(|&point| graph.degree(point) == 1);
        let label = segments
            .iter()
            .find_map(|&segment| graph.segments[segment].label.as_deref())
            .cloned()
            .unwrap_or_default();
        roads.push(Road {
            // On a map, a network is not the one street that comes first in it.
            name: if branches && matches!(survey, Survey::Map | Survey::Lanes) {
                String::new()
            } else {
                label.name
            },
            branches,
            kind: label.kind,
            id: graph.points[first].id.clone(),
            length_m,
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
    Ok(roads)
}
