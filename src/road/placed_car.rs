//! The route of a placed car that goes the way it faces.

use glam::{DVec2, DVec3};

use super::convention::Routing;
use super::graph::{Graph, Leg};
use super::network::Network;
use super::outlines::Outline;
use super::route::{Route, nearest_leg};

/// A car may be meant for a road that begins up to this far ahead of it, as on a starting grid.
const LONGEST_APPROACH_M: f64 = 100.0;
/// The cosine of the widest angle from a car's heading to such a start, and to the way that it runs.
const AHEAD: f64 = 0.5;
/// What lies ahead of a car is a sliver if it is under this share of such a road.
const SLIVER_SHARE: f64 = 0.1;
/// The end of a road is kept this many times as far from the car as its start is.
const CLEARANCE: f64 = 1.2;

impl Network {
    /// The route from the nearest of `segments` to a car at `position`, the way that it is `facing`.
    ///
    /// On a circuit that is the lap, and on any other map it leads somewhere far off. A car with only
    /// a sliver of road ahead drives the road that begins in front of it, if there is one.
    pub fn route_facing(&self, segments: &[usize], position: DVec3, facing: DVec2) -> Route {
        let graph = self.graph();
        let walk = Route::facing(graph, segments, position, facing);
        let Some(road) = walk.legs.first().and_then(|leg| self.road_of(leg.segment)) else {
            return walk;
        };
        if self.routing(road) == Routing::Shortest && road.branches {
            let usual = self.default_route(road);
            if usual.closed {
                return lap_facing(graph, usual, position, facing);
            }
            return self.routing_graph().furthest_along(walk.legs[0]);
        }
        if !walk.closed
            && let Some(ahead) = road_beginning_ahead(graph, segments, position, facing)
            && length_ahead_m(graph, &walk, position) < SLIVER_SHARE * ahead.length_m(graph)
        {
            return ahead;
        }
        walk
    }
}

/// A lap, turned round if it runs against a car.
fn lap_facing(graph: &Graph, lap: &Route, position: DVec3, facing: DVec2) -> Route {
    let segments: Vec<_> = lap.legs.iter().map(|leg| leg.segment).collect();
    let nearest = nearest_leg(graph, &segments, position, facing);
    if nearest.is_some_and(|leg| lap.legs.contains(&leg)) {
        lap.clone()
    } else {
        lap.clone().reversed()
    }
}

/// How much of a route is left from its nearest knot to `position`.
fn length_ahead_m(graph: &Graph, route: &Route, position: DVec3) -> f64 {
    let stations = Outline::through(&route.knots(graph)).stations;
    let distance_m = |index: &usize| stations[*index].position.distance(position);
    let nearest = (0..stations.len()).min_by(|a, b| distance_m(a).total_cmp(&distance_m(b)));
    nearest.map_or(0.0, |nearest| stations[stations.len() - 1].along_m - stations[nearest].along_m)
}

/// The walk from the nearest dead end of `segments` that lies ahead of a car and leads on the same way.
fn road_beginning_ahead(
    graph: &Graph,
    segments: &[usize],
    position: DVec3,
    facing: DVec2,
) -> Option<Route> {
    let approach = |leg: Leg| graph.points[graph.start_of(leg)].position - position;
    let begins_ahead = |&leg: &Leg| {
        graph.degree(graph.start_of(leg)) == 1
            && approach(leg).length() <= LONGEST_APPROACH_M
            && approach(leg).normalize_or_zero().truncate().dot(facing) > AHEAD
            && graph.heading(leg).dot(facing) > AHEAD
    };
    let legs = segments.iter().map(|&segment| Leg::forwards(segment));
    let first = legs
        .flat_map(|leg| [leg, leg.reversed()])
        .filter(begins_ahead)
        .min_by(|&a, &b| approach(a).length().total_cmp(&approach(b).length()))?;

    // A driver begins at the nearest place of its path, which must not be the end that the car stands on.
    let mut route = Route::walk(graph, graph.start_of(first));
    let clear_m = CLEARANCE * approach(first).length();
    let is_near = |leg: &Leg| graph.foot_on(leg.segment, position.truncate()).distance_m < clear_m;
    let last_clear = route.legs.iter().rposition(|leg| !is_near(leg))?;
    route.legs.truncate(last_clear + 1);
    Some(route)
}
