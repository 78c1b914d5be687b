//! From a route to the two lines that a run needs.

use std::sync::Arc;

use glam::DVec3;

use super::tracker::{Locate, Tracker};
use super::{
    Conditions, Frame, Placement, RouteChoice, Sample, Scenario, Setup, SimError, Surroundings,
};
use crate::follower::FollowerParams;
use crate::road::{CentreLine, Knot, Leg, Network, Outline, Route, Treatment, Zone};
use crate::road::{Path, PathOptions, resample};

/// A loop is driven this much further than its laps.
const RUN_ON_M: f64 = 300.0;

/// A route that can be driven.
#[derive(Debug)]
pub struct Course {
    pub network: Arc<Network>,
    pub route: Route,
    /// The route's points, in its lane and smoothed.
    pub knots: Arc<[Knot]>,
    pub treatment: Treatment,
    /// The route as the file has it, if it was reshaped.
    pub original: Option<Arc<Outline>>,
    /// Where the stock walk would have gone, if the route was searched for and is another.
    pub stock_walk: Option<Arc<Outline>>,
    /// What the judge measures against.
    pub centre_line: Arc<CentreLine>,
    /// What the follower steers by.
    pub path: Path,
    pub surroundings: Surroundings,
    /// What else it was built for: the path's options, the car's size, and whether a map's limits hold.
    built_for: (PathOptions, f32, bool),
    /// The choice and the search radius that led to the route, before any turning round.
    chosen: Arc<(RouteChoice, f32, Route)>,
}

impl Course {
    /// For `setup`, in place of the scenario's own. `None` if the follower would build no path. `last` is used again if it fits.
    pub(super) fn build(
        scenario @ Scenario { network, route: choice, .. }: &Scenario,
        setup: &Setup,
        last: Option<&Arc<Self>>,
    ) -> Result<Option<Arc<Self>>, SimError> {
        let (follower, last) = (&setup.follower, last.filter(|last| last.network == *network));
        // On a large network, finding the route takes longer than driving it.
        let chosen = match last.map(|last| &last.chosen) {
            Some(chosen) if chosen.0.goes_as(choice) && chosen.1 == follower.search_radius => {
                chosen.clone()
            }
            _ => {
                Arc::new((choice.clone(), follower.search_radius, choice.route(network, follower)))
            }
        };
        let along = |route: &Route| Self::along(scenario, setup, &chosen, route, last);
        let course = along(&chosen.2)?;
        match course.as_ref().zip(choice.start).filter(|_| follower.direction_from_heading) {
            Some((course, start)) if course.runs_against(start) => {
                along(&course.route.clone().reversed())
            }
            _ => Ok(course),
        }
    }

    fn runs_against(&self, start: Placement) -> bool {
        let point = self.path.nearest_point(start.position_m).min(self.path.point_count() - 2);
        self.path.direction_from(point).truncate().dot(start.facing()) < 0.0
    }

    fn along(
        Scenario { network, route: choice, scenery, .. }: &Scenario,
        setup: &Setup,
        chosen: &Arc<(RouteChoice, f32, Route)>,
        route: &Route,
        last: Option<&Arc<Self>>,
    ) -> Result<Option<Arc<Self>>, SimError> {
        let built_for @ (options, size, map_limits) =
            (setup.follower.path_options(), setup.vehicle.size(), setup.conditions.map_limits);
        let treatment = choice.treatment(network, size);
        let last = last.filter(|last| last.route == *route && last.treatment == treatment);
        if let Some(last) = last.filter(|last| {
            last.built_for == built_for
                && last.surroundings.scenery == *scenery
                && Arc::ptr_eq(&last.chosen, chosen)
        }) {
            return Ok(Some(last.clone()));
        }
        let graph = network.graph();
        let knots = match last.ok_or_else(|| route.length_m(graph)) {
            Ok(last) => last.knots.clone(),
            Err(length_m) if length_m > Network::MAX_ROUTE_M => {
                return Err(SimError::RouteTooLong(length_m));
            }
            Err(length_m) => treatment.knots(graph, route, length_m).into(),
        };
        if knots.len() < 3 {
            return Ok(None);
        }
        let points: Vec<_> = knots.iter().map(|knot| knot.position).collect();
        let path = Path::new(&resample(&points, route.closed, options)?, route.closed);
        let centre_line = last
            .map(|last| last.centre_line.clone())
            .or_else(|| CentreLine::new(&knots, route.closed).map(Arc::new));
        let outline = |route: &Route| Arc::new(Outline::through(&route.knots(graph)));
        let stock_walk =
            chosen.0.is_routed(network).then(|| Route::stock(graph, graph.ends(route.legs[0]).0));
        Ok(path.zip(centre_line).map(|(path, centre_line)| {
            let posted = if map_limits {
                [Zone::posted(graph, route, &centre_line), scenery.posted.clone()].concat()
            } else {
                Vec::new()
            };
            Arc::new(Self {
                surroundings: Surroundings::new(scenery, posted, &centre_line, size),
                network: network.clone(),
                route: route.clone(),
                original: treatment.reshapes().then(|| outline(route)),
                stock_walk: stock_walk.filter(|walk| walk != route).as_ref().map(outline),
                knots,
                treatment,
                centre_line,
                path,
                built_for,
                chosen: chosen.clone(),
            })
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
            let tracking = tracker.tracking(&spot, setup.vehicle.chassis_width);
            Frame { time_s, dt_s, pose, travelled_m, tracking, ..Frame::default() }
        };
        samples.iter().map(frame).collect()
    }
}
