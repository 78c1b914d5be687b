//! From what the user has said about where to drive, to a route.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::road::{
    CentreLine, Lane, Network, PathOptions, Road, RoadKind, Route, Routing, Shaping, Stop, Survey,
    Treatment,
};

/// Where a car is put, on Unreal's axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    pub position_m: DVec3,
    pub yaw_deg: f64,
}

impl Placement {
    pub fn facing(&self) -> DVec2 {
        DVec2::from_angle(self.yaw_deg.to_radians())
    }

    pub fn is_valid(&self) -> bool {
        Network::in_world(self.position_m).is_some() && self.yaw_deg.is_finite()
    }
}

/// How a driver finds its road, and makes a path of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PathRules {
    /// How far from a placed car the nearest control point may be.
    pub search_radius_m: f64,
    /// The path is turned round if it runs against the way that a placed car faces.
    pub follows_heading: bool,
    /// A placed car is given the whole of its road from the first point, and does not walk from
    /// where it stands. A spline component then keeps its own direction, as it does in the game.
    pub takes_whole_road: bool,
    /// How far to the right of the line a car starts, if the user has not placed it.
    pub lane_offset_m: f64,
    pub path: PathOptions,
}

impl PathRules {
    /// Whether the two find the same route, before any turning round.
    pub fn routes_as(&self, other: &Self) -> bool {
        self.search_radius_m == other.search_radius_m
            && self.takes_whole_road == other.takes_whole_road
    }
}

/// What the user has said about where to drive.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RouteChoice {
    /// A road's id. With `None`, a placed car takes the nearest road that the stock component
    /// looks at, and any other car takes the default road.
    pub road: Option<String>,
    /// Turns the assumed direction round. It means nothing to a placed car.
    pub reversed: bool,
    /// `None` assumes a start at the beginning of the road.
    pub start: Option<Placement>,
    /// The network is just the route that this start once led to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resolved: Option<Resolved>,
    /// The start, any points between and the goal of a shortest legal route. It takes the place of `road`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub via: Vec<DVec2>,
    /// With `None`, these are what is usual for the kind of file.
    pub lane: Option<Lane>,
    pub shaping: Option<Shaping>,
}

/// What is kept of the search for a route, in a picture whose network is just that route.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Resolved {
    /// How far the driver had to look for the road. `None` if it did not search.
    pub search_m: Option<f64>,
}

impl RouteChoice {
    pub const MAX_STOPS: usize = 50;

    pub fn is_valid(&self) -> bool {
        self.via.len() <= Self::MAX_STOPS
            && self.via.iter().all(|stop| Network::in_world(stop.extend(0.0)).is_some())
            && self.shaping.is_none_or(Shaping::is_valid)
    }

    /// By these stops from an assumed start, in the same lane and as smooth.
    pub fn through(&self, via: Vec<DVec2>) -> Self {
        Self { via, lane: self.lane, shaping: self.shaping, ..Self::default() }
    }

    /// The two differ at most in the lane and the smoothing.
    pub fn goes_as(&self, other: &Self) -> bool {
        *self == Self { lane: self.lane, shaping: self.shaping, ..other.clone() }
    }

    /// `size` is that of the car against a full one.
    pub fn treatment(&self, network: &Network, size: f32) -> Treatment {
        let convention = network.convention;
        let shaping = self.shaping.filter(|_| convention.survey != Survey::Game);
        Treatment {
            survey: convention.survey,
            lane: self.lane.unwrap_or(convention.lane),
            shaping: shaping.unwrap_or(convention.survey.usual_shaping(size)),
            width_scale: if convention.widths_assumed { size.into() } else { 1.0 },
            car_size: size.into(),
        }
    }

    /// The route is found by a search, and not by a walk.
    pub fn is_routed(&self, network: &Network) -> bool {
        !self.via.is_empty()
            || (network.convention.routing == Routing::Shortest && self.road(network).branches)
    }

    /// As the map shows it: A, the numbers of those between, and B.
    pub fn stop_name(&self, index: usize) -> String {
        match index {
            0 => "A".into(),
            _ if index + 1 >= self.via.len() => "B".into(),
            _ => index.to_string(),
        }
    }

    /// The error is the first stop that cannot be reached, in the order of driving.
    pub fn by_stops(&self, network: &Network) -> Result<Route, usize> {
        let mut stops: Vec<_> =
            self.via.iter().filter_map(|&stop| Some(network.stop_near(stop)?.0)).collect();
        if self.reversed {
            stops.reverse();
        }
        match stops[..] {
            [] => Err(1),
            [_] => network
                .graph()
                .nearest_point(self.via[0])
                .map(|only| network.routing_graph().furthest_from(only))
                .filter(|route| !route.legs.is_empty())
                .ok_or(1),
            // Between OpenDRIVE's roads, a sharp turn is one from a lane into another that it does not lead to.
            _ => {
                network.routing_graph().through(&stops, network.convention.survey != Survey::Lanes)
            }
        }
    }

    /// The road that is driven or, if it is one that the stock component looks at, stands for them all.
    pub fn road<'a>(&self, network: &'a Network) -> &'a Road {
        self.road.as_ref().and_then(|id| network.road(id)).unwrap_or(network.default_road())
    }

    /// Of `count` points or segments, those that a placed car chooses among.
    fn candidates(
        &self,
        network: &Network,
        count: usize,
        of: fn(&Road) -> &Vec<usize>,
    ) -> Vec<usize> {
        let road = self.road(network);
        if self.road.is_some() || road.kind != RoadKind::Followed {
            return of(road).clone();
        }
        let mut seen = vec![true; count];
        let unseen = network.roads().iter().filter(|road| road.kind != RoadKind::Followed);
        for &index in unseen.flat_map(of) {
            seen[index] = false;
        }
        (0..count).filter(|&index| seen[index]).collect()
    }

    /// The control point that a placed car is nearest to, and how far away it is.
    pub fn nearest_point(&self, network: &Network) -> Option<(usize, f64)> {
        let start = self.start?;
        let points = &network.graph().points;
        let candidates = self.candidates(network, points.len(), |road| &road.points).into_iter();
        candidates
            .map(|point| (point, points[point].position.distance(start.position_m)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// How far a placed car must look for its road, if it searches as in the game.
    pub fn search_m(&self, network: &Network) -> Option<f64> {
        match self.resolved {
            Some(resolved) => resolved.search_m,
            None if self.via.is_empty()
                && network.routing(self.road(network)) == Routing::StockWalk =>
            {
                Some(self.nearest_point(network)?.1)
            }
            None => None,
        }
    }

    /// The same road from another start, or from an assumed one.
    pub fn starting(&self, start: Option<Placement>) -> Self {
        Self { start, resolved: None, ..self.clone() }
    }

    /// The route is empty if the driver finds no road.
    pub fn route(&self, network: &Network, rules: &PathRules) -> Route {
        if !self.via.is_empty() {
            return self.by_stops(network).unwrap_or_default();
        }
        if self.search_m(network).is_some_and(|search_m| search_m >= rules.search_radius_m) {
            return Route::default();
        }
        let Some(start) = self.start.filter(|_| self.resolved.is_none()) else {
            return self.assumed_route(network);
        };
        if rules.takes_whole_road {
            return self.whole_road(network, start);
        }
        match network.routing(self.road(network)) {
            Routing::StockWalk => (self.nearest_point(network))
                .map(|(point, _)| Route::stock(network.graph(), point))
                .unwrap_or_default(),
            Routing::Facing | Routing::Shortest => self.route_facing(network, start),
        }
    }

    /// The route of a car that the user has not placed.
    fn assumed_route(&self, network: &Network) -> Route {
        let route = network.default_route(self.road(network)).clone();
        let Some((&first, &last)) = route.legs.first().zip(route.legs.last()) else { return route };
        if !self.reversed {
            return route;
        }
        if route.closed || !self.is_routed(network) {
            return route.reversed();
        }
        // On a map the way back may have to take other streets.
        let (start, _) = network.graph().ends(first);
        let (_, end) = network.graph().ends(last);
        let back = network.routing_graph().through(&[end, start].map(Stop::Point), false);
        back.unwrap_or_else(|_| route.reversed())
    }

    /// The road that a placed car is on, from its first point. Where it branches there is no one
    /// such line, and the route is the one that the car faces.
    fn whole_road(&self, network: &Network, start: Placement) -> Route {
        let facing = self.route_facing(network, start);
        match facing.legs.first().and_then(|leg| network.road_of(leg.segment)) {
            Some(road) if !road.branches => network.default_route(road).clone(),
            _ => facing,
        }
    }

    /// The route from the nearest segment, the way that a placed car faces.
    fn route_facing(&self, network: &Network, start: Placement) -> Route {
        let graph = network.graph();
        let segments = self.candidates(network, graph.segments.len(), |road| &road.segments);
        network.route_facing(&segments, start.position_m, start.facing())
    }

    /// A placed car stands on or beside its route, and has some of it ahead.
    pub fn sets_off(&self, network: &Network, rules: &PathRules) -> bool {
        let route = self.route(network, rules);
        let Some((start, line)) =
            self.start.zip(CentreLine::new(&route.knots(network.graph()), route.closed))
        else {
            return false;
        };
        let place = line.nearest(start.position_m);
        let station = place.station;
        let away_m = station.position.truncate().distance(start.position_m.truncate());
        let is_beside = away_m <= 2.0 * (station.width.left_m + station.width.right_m);
        let faces_along = place.direction.truncate().dot(start.facing()) > 0.0;
        let has_road_ahead = line.closed() || station.along_m < 0.9 * line.length_m();
        is_beside && faces_along && has_road_ahead
    }
}
