//! From a route to the two lines that a run needs.

use std::sync::{Arc, OnceLock};

use glam::DVec3;

use super::{Conditions, PathRules, Placement, RouteChoice, Scenery, Surroundings};
use crate::road::{
    CentreLine, Cubic, Knot, Leg, Network, Outline, Path, RoadKind, Route, TooManyPoints,
    Treatment, Zone, resample,
};
use crate::script::Spline;

/// A loop is driven this much further than its laps.
const RUN_ON_M: f64 = 300.0;
/// A run that covers less than this share of its road is a sliver.
const SLIVER_SHARE: f64 = 0.1;
/// No route covers all of a road that branches, so there a sliver is also shorter than this, for a full-size car.
const SLIVER_OF_NETWORK_M: f64 = 200.0;
/// A start for a placed car is looked for at so many joints from each end of the route.
const JOINTS_TRIED: usize = 20;

/// A route that can be driven.
#[derive(Clone, Debug)]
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
    /// What the driver steers by.
    pub path: Path,
    pub surroundings: Surroundings,
    pub options: CourseOptions,
    search: Arc<RouteSearch>,
    /// It is made on first use, and shared by all courses with these knots.
    spline: Arc<OnceLock<Arc<Spline>>>,
}

/// All that a course takes from the driver, the car and the conditions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CourseOptions {
    pub rules: PathRules,
    /// The car against a full-size one.
    pub car_size: f32,
    /// A map's speed limits hold.
    pub map_limits: bool,
}

/// A run that is too short to say anything about its road.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Sliver {
    /// From the start to the end of the route.
    pub ahead_m: f64,
    pub road_m: f64,
}

/// Why a route cannot be made into a course.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum CourseError {
    #[error(transparent)]
    Path(#[from] TooManyPoints),
    #[error(
        "the route is {:.0} km long, and the limit is {} km; choose a shorter one, or check the file's units",
        .length_m / 1e3,
        Network::MAX_ROUTE_M / 1e3
    )]
    RouteTooLong { length_m: f64 },
}

/// A route before any turning round, and what led to it. On a large network, finding the route
/// takes longer than driving it, so it is kept for the next course.
#[derive(Debug)]
struct RouteSearch {
    choice: RouteChoice,
    rules: PathRules,
    route: Route,
}

/// What a course is made from.
struct CourseBuilder<'a> {
    network: &'a Arc<Network>,
    choice: &'a RouteChoice,
    scenery: &'a Arc<Scenery>,
    options: CourseOptions,
    search: Arc<RouteSearch>,
    /// An earlier course on the same network, whose parts are used again where they fit.
    last: Option<&'a Arc<Course>>,
}

impl CourseBuilder<'_> {
    fn along(&self, route: &Route) -> Result<Option<Arc<Course>>, CourseError> {
        let Self { network, scenery, options, .. } = *self;
        let graph = network.graph();
        let treatment = self.choice.treatment(network, options.car_size);
        let last = self.last.filter(|last| last.route == *route && last.treatment == treatment);
        if let Some(last) = last
            && last.options == options
            && last.surroundings.scenery == *scenery
            && Arc::ptr_eq(&last.search, &self.search)
        {
            return Ok(Some(last.clone()));
        }

        let knots = match last {
            Some(last) => last.knots.clone(),
            None => {
                let length_m = route.length_m(graph);
                if length_m > Network::MAX_ROUTE_M {
                    return Err(CourseError::RouteTooLong { length_m });
                }
                treatment.knots(graph, route, length_m).into()
            }
        };
        if knots.len() < 3 {
            return Ok(None);
        }
        let points: Vec<_> = knots.iter().map(|knot| knot.position).collect();
        let path = Path::new(&resample(&points, route.closed, options.rules.path)?, route.closed);
        let centre_line = match last {
            Some(last) => Some(last.centre_line.clone()),
            None => CentreLine::new(&knots, route.closed).map(Arc::new),
        };
        let Some((path, centre_line)) = path.zip(centre_line) else { return Ok(None) };

        let mut posted = Vec::new();
        if options.map_limits {
            posted = Zone::posted(graph, route, &centre_line);
            posted.extend_from_slice(&scenery.posted);
        }
        let outline = |route: &Route| Arc::new(Outline::through(&route.knots(graph)));
        let (first_point, _) = graph.ends(route.legs[0]);
        let stock_walk = self.choice.is_routed(network).then(|| Route::stock(graph, first_point));
        Ok(Some(Arc::new(Course {
            surroundings: Surroundings::new(scenery, &posted, &centre_line, options.car_size),
            network: network.clone(),
            route: route.clone(),
            original: treatment.reshapes().then(|| outline(route)),
            stock_walk: stock_walk.filter(|walk| walk != route).as_ref().map(outline),
            knots,
            treatment,
            centre_line,
            path,
            options,
            search: self.search.clone(),
            spline: last.map(|last| last.spline.clone()).unwrap_or_default(),
        })))
    }
}

impl Course {
    /// `None` if the driver would build no path. What fits of `last` is used again.
    pub fn build(
        network: &Arc<Network>,
        choice: &RouteChoice,
        scenery: &Arc<Scenery>,
        options: CourseOptions,
        last: Option<&Arc<Self>>,
    ) -> Result<Option<Arc<Self>>, CourseError> {
        let rules = options.rules;
        let last = last.filter(|last| last.network == *network);
        let search = match last.map(|last| &last.search) {
            Some(search) if search.choice.goes_as(choice) && search.rules.routes_as(&rules) => {
                search.clone()
            }
            _ => {
                let route = choice.route(network, &rules);
                Arc::new(RouteSearch { choice: choice.clone(), rules, route })
            }
        };
        let builder = CourseBuilder { network, choice, scenery, options, search, last };
        let course = builder.along(&builder.search.route)?;
        if let Some((course, start)) = course.as_ref().zip(choice.start)
            && rules.follows_heading
            && !(rules.takes_whole_road && course.is_spline_component())
            && course.runs_against(start)
        {
            return builder.along(&course.route.clone().reversed());
        }
        Ok(course)
    }

    /// The line as a driver file sees it.
    pub fn spline(&self) -> &Arc<Spline> {
        self.spline.get_or_init(|| {
            let as_stored = !self.treatment.reshapes();
            let spline =
                Spline::of_route(self.network.graph(), &self.route, &self.knots, as_stored);
            spline.expect("the centre line has a length").into()
        })
    }

    fn is_spline_component(&self) -> bool {
        let road = self.network.road_of(self.route.legs[0].segment);
        road.is_some_and(|road| road.kind == RoadKind::SplineComponent)
    }

    /// The same course, with all of it at one height. `None` if nothing is left of it then.
    pub fn levelled(&self) -> Option<Self> {
        let level = |point: DVec3| point.with_z(0.0);
        let level_knot = |knot: &Knot| Knot {
            position: level(knot.position),
            curve: knot.curve.map(|curve| {
                Cubic::hermite(level(curve.start), curve.tangents().map(level), level(curve.end))
            }),
            ..*knot
        };
        let knots: Arc<[Knot]> = self.knots.iter().map(level_knot).collect();
        let centre_line = Arc::new(CentreLine::new(&knots, self.route.closed)?);
        let points: Vec<_> =
            (0..self.path.point_count()).map(|point| level(self.path.point(point))).collect();
        let posted = self.surroundings.zones.iter().filter(|placed| placed.posted);
        let posted: Vec<_> = posted.map(|placed| placed.zone.clone()).collect();
        let scenery = &self.surroundings.scenery;
        let spline = Spline::of_route(self.network.graph(), &self.route, &knots, false)?;
        Some(Self {
            surroundings: Surroundings::new(scenery, &posted, &centre_line, self.options.car_size),
            path: Path::new(&points, self.path.closed())?,
            spline: Arc::new(Arc::new(spline).into()),
            knots,
            centre_line,
            ..self.clone()
        })
    }

    /// The same course, with a spline that has [none of Unreal's traps](Spline::without_traps).
    pub fn without_spline_traps(&self) -> Self {
        let spline = Arc::new(self.spline().without_traps());
        Self { spline: Arc::new(spline.into()), ..self.clone() }
    }

    fn runs_against(&self, start: Placement) -> bool {
        let point = self.path.nearest_point(start.position_m).min(self.path.point_count() - 2);
        self.path.direction_from(point).truncate().dot(start.facing()) < 0.0
    }

    /// On a point of the path, facing along it.
    fn placement_at(&self, point: usize) -> Placement {
        let yaw_deg = self.path.direction_from(point).truncate().to_angle().to_degrees();
        Placement { position_m: self.path.point(point), yaw_deg }
    }

    /// Where a car starts if the user has not placed it.
    pub fn assumed_start(&self) -> Placement {
        let mut start = self.placement_at(0);
        start.position_m += (start.facing().perp() * self.options.rules.lane_offset_m).extend(0.0);
        start
    }

    /// The first place from which a placed car sets off along this course, or else back along it.
    /// The very first may not do, since from there the stock walk runs toward the car.
    pub fn placed_start(&self, choice: &RouteChoice) -> Placement {
        let graph = self.network.graph();
        let at_joint = |leg: &Leg| {
            let (joint, _) = graph.ends(*leg);
            self.placement_at(self.path.nearest_point(graph.points[joint].position))
        };
        let turned_round = |start: Placement| Placement {
            yaw_deg: (-start.facing()).to_angle().to_degrees(),
            ..start
        };
        let along = self.route.legs.iter().take(JOINTS_TRIED).map(at_joint);
        let back = self.route.legs.iter().rev().take(JOINTS_TRIED).map(at_joint).map(turned_round);
        let sets_off = |start: &Placement| {
            choice.starting(Some(*start)).sets_off(&self.network, &self.options.rules)
        };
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

    /// `None` if a car that starts so far along the centre line has a fair part of its road ahead.
    pub fn sliver(&self, start_m: f64) -> Option<Sliver> {
        if self.route.closed {
            return None;
        }
        let line_m = self.centre_line.length_m();
        let ahead_m = line_m - start_m;
        let of_route = Some(Sliver { ahead_m, road_m: line_m });
        let is_sliver = |sliver: &Sliver| sliver.ahead_m < SLIVER_SHARE * sliver.road_m;
        // A route between stops is as long as the user wants it, however large the map.
        let walked = self.network.road_of(self.route.legs.first()?.segment);
        let walked = walked.filter(|_| !self.search.choice.is_routed(&self.network));
        let is_short = ahead_m < SLIVER_OF_NETWORK_M * f64::from(self.options.car_size);
        let of_road = (walked.filter(|road| is_short || !road.branches))
            .map(|road| Sliver { ahead_m, road_m: road.length_m });
        of_route.filter(is_sliver).or(of_road.filter(is_sliver))
    }

    /// The fewest laps with which a run goes at least this far.
    pub fn laps_to_cover(&self, distance_m: f64) -> u32 {
        let lap_m = self.centre_line.length_m();
        if self.route.closed {
            ((distance_m - lap_m.min(RUN_ON_M)) / lap_m).ceil().clamp(1.0, 1e4) as u32
        } else {
            1
        }
    }
}
