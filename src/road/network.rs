//! All the roads of one file.

use std::sync::{Arc, OnceLock};

use glam::{DVec2, DVec3};

use super::circuit::circuit_lap;
use super::convention::{Convention, Routing};
use super::globe::{Anchor, in_space};
use super::graph::{Graph, Shape};
use super::label::RoadKind;
use super::limits::{self, NetworkError};
use super::outlines::RoadOutlines;
use super::polyline::{self, nearest_share_on_map};
use super::real_edges::widen_splines_to_real_edges;
use super::roads::{Road, separate_roads};
use super::route::Route;
use super::routing::{RoutingGraph, Stop};

/// So many of a map's longest roads are tried for the default one.
const DEFAULT_ROAD_CANDIDATES: usize = 20;
/// A shorter road becomes a map's default only if its route is this many times as long.
const MUCH_LONGER: f64 = 1.5;
/// A stop this near to a control point is at that point.
const SNAP_TO_POINT_M: f64 = 0.5;

/// A graph that is within the limits, with its roads and all that is worked out from them.
///
/// It never changes: an edit makes a new one. What is slow to work out is made on first use.
#[derive(Debug)]
pub struct Network {
    /// What the file calls itself, or else the file's name.
    pub name: String,
    pub convention: Convention,
    graph: Graph,
    roads: Vec<Road>,
    /// The maps that it was flattened onto, if it was given in degrees.
    pub anchors: Vec<Anchor>,
    /// All the edits of one network share this, and nothing else does.
    lineage: Arc<()>,
    outlines: OnceLock<RoadOutlines>,
    routing_graph: OnceLock<RoutingGraph>,
    /// The default route of each road.
    default_routes: Vec<OnceLock<Route>>,
    /// The index of the default road.
    default_road: OnceLock<usize>,
}

impl Network {
    /// No coordinate may be further from zero than this.
    pub const MAX_COORDINATE_M: f64 = 1e8;
    /// The longest that a route may be, and so one segment.
    pub const MAX_ROUTE_M: f64 = limits::MAX_ROUTE_M;
    /// The most segments that may meet at one point.
    pub const MAX_WAYS: usize = limits::MAX_WAYS;

    /// The position, if it is finite and within the limit.
    pub fn in_world(position: DVec3) -> Option<DVec3> {
        position.abs().cmple(DVec3::splat(Self::MAX_COORDINATE_M)).all().then_some(position)
    }

    /// Checks a graph against the limits, and sorts it into roads. A spline with no width takes that of the road under it.
    pub fn new(
        name: String,
        mut graph: Graph,
        convention: Convention,
    ) -> Result<Self, NetworkError> {
        let crowded = graph.points.iter().find(|point| point.segments.len() > Self::MAX_WAYS);
        if let Some(point) = crowded {
            return Err(NetworkError::TooManyWays(point.id.clone()));
        }
        let roads = separate_roads(&graph, &name, convention.survey)?;
        widen_splines_to_real_edges(&mut graph);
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
            length_m if length_m > limits::MAX_LENGTH_M => Err(NetworkError::TooLong(length_m)),
            length_m if length_m > 0.0 => Ok(network),
            _ => Err(NetworkError::Empty),
        }
    }

    /// This network with another graph.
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

    /// Whether the two are the same network, before and after any edits.
    pub fn is_edit_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.lineage, &other.lineage)
    }

    /// Where a longitude and a latitude are, if the network was given in degrees.
    pub fn on_map(&self, lon_lat: DVec2) -> Option<DVec2> {
        let point = in_space(lon_lat);
        let distance_m = |anchor: &Anchor| anchor.centre.distance(point);
        let nearest = self.anchors.iter().min_by(|a, b| distance_m(a).total_cmp(&distance_m(b)))?;
        Some(nearest.flatten(point))
    }

    /// Its control points and segments.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// One or more roads, in the order of their first points.
    pub fn roads(&self) -> &[Road] {
        &self.roads
    }

    /// The length of all its roads together.
    pub fn length_m(&self) -> f64 {
        self.roads.iter().map(|road| road.length_m).sum()
    }

    /// The longest road that the stock component looks at, else the longest; the first wins a tie.
    /// On a map it gives way to one that has a route over half as long again.
    pub fn default_road(&self) -> &Road {
        &self.roads[*self.default_road.get_or_init(|| self.find_default_road())]
    }

    fn find_default_road(&self) -> usize {
        let is_unseen = |road: &Road| road.kind != RoadKind::Followed;
        let mut order: Vec<_> = self.roads.iter().enumerate().collect();
        order.sort_by(|(_, a), (_, b)| {
            is_unseen(a).cmp(&is_unseen(b)).then(b.length_m.total_cmp(&a.length_m))
        });
        let (mut best, _) = order[0];
        if self.convention.routing != Routing::Shortest || order.len() == 1 {
            return best;
        }
        let mut best_route_m = 0.0;
        for &(index, road) in order.iter().take(DEFAULT_ROAD_CANDIDATES) {
            if road.length_m > MUCH_LONGER * best_route_m {
                let route_m = self.default_route(road).length_m(&self.graph);
                if route_m > MUCH_LONGER * best_route_m {
                    best = index;
                    best_route_m = route_m;
                }
            }
        }
        best
    }

    /// What is driven on one of its roads when the user has said nothing.
    pub fn default_route(&self, road: &Road) -> &Route {
        let index = self.roads.partition_point(|other| other.points[0] < road.points[0]);
        self.default_routes[index].get_or_init(|| self.find_default_route(road))
    }

    fn find_default_route(&self, road: &Road) -> Route {
        let walk = Route::walk(&self.graph, road.assumed_start);
        if self.routing(road) != Routing::Shortest {
            return walk;
        }
        if !road.branches {
            for walk in [walk.clone(), walk.reversed()] {
                if self.is_legal(&walk) {
                    return walk;
                }
            }
        } else if let Some(lap) = circuit_lap(&self.graph, road)
            && self.is_legal(&lap)
        {
            return lap;
        }
        self.routing_graph().long_route(&road.points)
    }

    /// Whether a route keeps to the one-way streets and the turn rules.
    pub fn is_legal(&self, route: &Route) -> bool {
        route.legs.iter().all(|&leg| self.graph.allows(leg))
            && (self.graph.turns.is_empty()
                || self.routing_graph().allows_turns(route.legs.iter().map(|leg| leg.number())))
    }

    /// The stop that is nearest to a place, and where that is. On an exact road it is a control point.
    pub fn stop_near(&self, place: DVec2) -> Option<(Stop, DVec2)> {
        let point = self.graph.nearest_point(place)?;
        let position = self.graph.points[point].position.truncate();
        if !self.convention.survey.is_exact() && position != place {
            // At a junction every way must be open, and not only the one that the place is a hair nearer to.
            if let Some((stop, foot)) = self.stop_on_segment(place, position.distance(place))
                && foot.distance(position) >= SNAP_TO_POINT_M
            {
                return Some((stop, foot));
            }
        }
        Some((Stop::Point(point), position))
    }

    /// The nearest stop part of the way along a segment, and where that is, if it is within `within_m`.
    fn stop_on_segment(&self, place: DVec2, mut within_m: f64) -> Option<(Stop, DVec2)> {
        let mut nearest = None;
        for (index, segment) in self.graph.segments.iter().enumerate() {
            let Shape::Points(points) = &segment.shape else { continue };
            for (edge, &[from, to]) in points.array_windows().enumerate() {
                let foot = from.lerp(to, nearest_share_on_map(place, from, to));
                if foot.truncate().distance_squared(place) < within_m * within_m {
                    let along_m = polyline::length_m(&points[..=edge]) + from.distance(foot);
                    nearest = Some((Stop::Along { segment: index, along_m }, foot.truncate()));
                    within_m = foot.truncate().distance(place);
                }
            }
        }
        nearest
    }

    /// The graph as a search for routes needs it.
    pub fn routing_graph(&self) -> &RoutingGraph {
        self.routing_graph.get_or_init(|| RoutingGraph::new(&self.graph))
    }

    /// How a car gets its route on one of its roads.
    pub fn routing(&self, road: &Road) -> Routing {
        if road.kind == RoadKind::SplineComponent {
            Routing::Facing
        } else {
            self.convention.routing
        }
    }

    /// The road that a segment is a part of.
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

    /// Its roads as plain lines.
    pub fn outlines(&self) -> &RoadOutlines {
        let curved = self.convention.survey.is_exact();
        self.outlines.get_or_init(|| RoadOutlines::new(&self.graph, curved, self.length_m()))
    }
}

/// Two networks are the same when they are shared, so comparing sessions costs nothing.
impl PartialEq for Network {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
