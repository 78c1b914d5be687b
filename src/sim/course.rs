//! From a start to a route, and from the route to the two lines that a run needs.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::tracker::{Locate, Tracker};
use super::{Conditions, Frame, Sample, Setup};
use crate::follower::{FollowerParams, Path, PathOptions, TooManyPoints, resample};
use crate::road::{CentreLine, Leg, Network, Road, RoadKind, Route, Routing};

/// A loop is driven this much further than its laps.
const RUN_ON_M: f64 = 300.0;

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

    pub fn is_possible(&self) -> bool {
        Network::in_world(self.position_m).is_some() && self.yaw_deg.is_finite()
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
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Resolved {
    /// How far the follower had to look for the road. `None` if it did not search.
    pub search_m: Option<f64>,
}

impl RouteChoice {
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
        network
            .roads()
            .iter()
            .filter(|road| road.kind != RoadKind::Followed)
            .flat_map(of)
            .for_each(|&index| seen[index] = false);
        (0..count).filter(|&index| seen[index]).collect()
    }

    /// The control point that a placed car is nearest to, and how far away it is.
    pub fn nearest_point(&self, network: &Network) -> Option<(usize, f64)> {
        let (start, points) = (self.start?, &network.graph().points);
        let candidates = self.candidates(network, points.len(), |road| &road.points).into_iter();
        candidates
            .map(|point| (point, points[point].position.distance(start.position_m)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// How far a placed car must look for its road, if it searches as in the game.
    pub fn search_m(&self, network: &Network) -> Option<f64> {
        match self.resolved {
            Some(resolved) => resolved.search_m,
            None if network.routing(self.road(network)) == Routing::StockWalk => {
                Some(self.nearest_point(network)?.1)
            }
            None => None,
        }
    }

    /// The same road from another start, or from an assumed one.
    pub fn starting(&self, start: Option<Placement>) -> Self {
        Self { start, resolved: None, ..self.clone() }
    }

    /// The route is empty if the follower finds no road.
    pub fn route(&self, network: &Network, follower: &FollowerParams) -> Route {
        let (graph, road) = (network.graph(), self.road(network));
        match (self.start.filter(|_| self.resolved.is_none()), network.routing(road)) {
            (None, _)
                if self
                    .search_m(network)
                    .is_some_and(|search_m| search_m >= follower.search_radius_m()) =>
            {
                Route::default()
            }
            (None, _) => {
                let route = Route::walk(graph, road.assumed_start);
                if self.reversed { route.reversed() } else { route }
            }
            (Some(_), Routing::StockWalk) => (self.nearest_point(network))
                .filter(|&(_, distance_m)| distance_m < follower.search_radius_m())
                .map(|(point, _)| Route::stock(graph, point))
                .unwrap_or_default(),
            (Some(start), Routing::Facing) => {
                let segments =
                    self.candidates(network, graph.segments.len(), |road| &road.segments);
                Route::facing(graph, &segments, start.position_m, start.facing())
            }
        }
    }

    /// A placed car stands on or beside its route, and has some of it ahead.
    pub fn sets_off(&self, network: &Network, follower: &FollowerParams) -> bool {
        let route = self.route(network, follower);
        let Some((start, line)) =
            self.start.zip(CentreLine::new(&route.knots(network.graph()), route.closed))
        else {
            return false;
        };
        let place = line.nearest(start.position_m);
        let (station, ahead) =
            (place.station, place.direction.truncate().dot(start.facing()) > 0.0);
        let beside = station.position.truncate().distance(start.position_m.truncate())
            <= 2.0 * (station.width.left_m + station.width.right_m);
        beside && ahead && (line.closed() || station.along_m < 0.9 * line.length_m())
    }
}

/// A route that can be driven.
#[derive(Debug)]
pub struct Course {
    pub network: Arc<Network>,
    pub route: Route,
    /// What the judge measures against.
    pub centre_line: Arc<CentreLine>,
    /// What the follower steers by.
    pub path: Path,
    options: PathOptions,
}

impl Course {
    /// `None` if the follower would build no path. `last` is used again if it fits.
    pub(super) fn build(
        network: &Arc<Network>,
        choice: &RouteChoice,
        follower: &FollowerParams,
        last: Option<&Arc<Self>>,
    ) -> Result<Option<Arc<Self>>, TooManyPoints> {
        let (route, options) = (choice.route(network, follower), follower.path_options());
        let course = Self::along(network, route, options, last)?;
        match course.as_ref().zip(choice.start).filter(|_| follower.direction_from_heading) {
            Some((course, start)) if course.runs_against(start) => {
                Self::along(network, course.route.clone().reversed(), options, last)
            }
            _ => Ok(course),
        }
    }

    fn runs_against(&self, start: Placement) -> bool {
        let point = self.path.nearest_point(start.position_m).min(self.path.point_count() - 2);
        self.path.direction_from(point).truncate().dot(start.facing()) < 0.0
    }

    fn along(
        network: &Arc<Network>,
        route: Route,
        options: PathOptions,
        last: Option<&Arc<Self>>,
    ) -> Result<Option<Arc<Self>>, TooManyPoints> {
        let last = last.filter(|last| last.network == *network && last.route == route);
        if let Some(last) = last.filter(|last| last.options == options) {
            return Ok(Some(last.clone()));
        }
        let knots = route.knots(network.graph());
        if knots.len() < 3 {
            return Ok(None);
        }
        let points: Vec<_> = knots.iter().map(|knot| knot.position).collect();
        let path = Path::new(&resample(&points, route.closed, options)?, route.closed);
        let centre_line = last
            .map(|last| last.centre_line.clone())
            .or_else(|| CentreLine::new(&knots, route.closed).map(Arc::new));
        Ok(path.zip(centre_line).map(|(path, centre_line)| {
            Arc::new(Self { network: network.clone(), route, centre_line, path, options })
        }))
    }

    /// On a point of the path, facing along it.
    fn placement_at(&self, point: usize) -> Placement {
        let yaw_deg = self.path.direction_from(point).truncate().to_angle().to_degrees();
        Placement { position_m: self.path.point(point), yaw_deg }
    }

    pub fn assumed_start(&self) -> Placement {
        self.placement_at(0)
    }

    /// The first place from which a placed car sets off along this course, or else back along it. The very first may not
    /// do, since from there the stock walk runs toward the car.
    pub fn placed_start(&self, choice: &RouteChoice, follower: &FollowerParams) -> Placement {
        let graph = self.network.graph();
        let joint = |leg: &Leg| {
            self.placement_at(self.path.nearest_point(graph.points[graph.ends(*leg).0].position))
        };
        let turned = |start: Placement| Placement {
            yaw_deg: (-start.facing()).to_angle().to_degrees(),
            ..start
        };
        let (along, back) = (
            self.route.legs.iter().take(20).map(joint),
            self.route.legs.iter().rev().take(20).map(joint).map(turned),
        );
        let sets_off =
            |start: &Placement| choice.starting(Some(*start)).sets_off(&self.network, follower);
        along.chain(back).find(sets_off).unwrap_or(self.assumed_start())
    }

    /// From the first point of the route.
    pub fn distance_to_finish_m(&self, conditions: &Conditions) -> f64 {
        let lap_m = self.centre_line.length_m();
        if self.route.closed {
            f64::from(conditions.laps) * lap_m + lap_m.min(RUN_ON_M)
        } else {
            lap_m
        }
    }

    pub fn laps_to_cover(&self, distance_m: f64) -> u32 {
        let lap_m = self.centre_line.length_m();
        if self.route.closed {
            ((distance_m - lap_m.min(RUN_ON_M)) / lap_m).ceil().clamp(1.0, 1e4) as u32
        } else {
            1
        }
    }

    /// Recorded poses as the judge sees them, with distance counted from `start`.
    pub fn judge(&self, setup: &Setup, start: Placement, samples: &[Sample]) -> Vec<Frame> {
        let mut tracker = Tracker::new(&self.centre_line, start.position_m);
        let (mut before, mut travelled_m) = (None::<DVec3>, 0.0);
        let frame = |&Sample { time_s, dt_s, pose }| {
            let position = DVec3::from(pose.position_m);
            let step_m = before.replace(position).map(|before| before.distance(position));
            if step_m.is_none() {
                tracker.jump_to(position);
            }
            travelled_m += step_m.unwrap_or(0.0);
            let spot =
                tracker.locate(position.truncate().into(), 2.0 * step_m.unwrap_or(0.0), true);
            let reading = tracker.reading(&spot, setup.vehicle.chassis_width);
            Frame { time_s, dt_s, pose, travelled_m, reading, ..Frame::default() }
        };
        samples.iter().map(frame).collect()
    }
}
