//! From a start to a route, and from the route to the two lines that a run needs.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::follower::{FollowerParams, Path, TooManyPoints, resample};
use crate::math::M_PER_CM;
use crate::road::{CentreLine, Network, Route, Routing};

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
        self.position_m.abs().cmple(DVec3::splat(Network::MOST_COORDINATE_M)).all()
            && self.yaw_deg.is_finite()
    }
}

/// What the user has said about where to drive.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RouteChoice {
    /// A road's id. With `None`, a placed car takes the nearest road, and any other the longest.
    pub road: Option<String>,
    /// Turns the assumed direction round. It means nothing to a placed car.
    pub reversed: bool,
    /// `None` assumes a start at the beginning of the road.
    pub start: Option<Placement>,
}

impl RouteChoice {
    /// The control point that a placed car is nearest to, and how far away it is.
    pub fn nearest_point(&self, network: &Network) -> Option<(usize, f64)> {
        let (start, points) = (self.start?, &network.graph().points);
        let candidates = match self.road.as_ref().and_then(|id| network.road(id)) {
            Some(road) => road.points.clone(),
            None => (0..points.len()).collect(),
        };
        (candidates
            .into_iter()
            .map(|point| (point, points[point].position.distance(start.position_m))))
        .min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The route is empty if the follower finds no road.
    pub fn route(&self, network: &Network, follower: &FollowerParams) -> Route {
        let graph = network.graph();
        let road = self.road.as_ref().and_then(|id| network.road(id));
        match (self.start, network.convention.routing) {
            (None, _) => {
                let route = Route::walk(graph, road.unwrap_or(network.longest()).assumed_start);
                if self.reversed { route.reversed() } else { route }
            }
            (Some(_), Routing::StockWalk) => (self.nearest_point(network))
                .filter(|&(_, distance_m)| {
                    distance_m < f64::from(follower.search_radius) * M_PER_CM
                })
                .map(|(point, _)| Route::stock(graph, point))
                .unwrap_or_default(),
            (Some(start), Routing::Facing) => {
                let segments = road.map_or_else(
                    || (0..graph.segments.len()).collect(),
                    |road| road.segments.clone(),
                );
                Route::facing(graph, &segments, start.position_m, start.facing())
            }
        }
    }
}

/// A route that can be driven.
#[derive(Debug)]
pub struct Course {
    pub network: Arc<Network>,
    pub route: Route,
    /// What the judge measures against.
    pub centre_line: CentreLine,
    /// What the follower steers by.
    pub path: Path,
    /// The ResampleSpacing that the path was made with, in cm.
    spacing: f32,
}

impl Course {
    /// `None` if the follower would build no path. `last` is used again if it fits.
    pub(super) fn build(
        network: &Arc<Network>,
        choice: &RouteChoice,
        follower: &FollowerParams,
        last: Option<&Arc<Self>>,
    ) -> Result<Option<Arc<Self>>, TooManyPoints> {
        let (route, spacing) = (choice.route(network, follower), follower.resample_spacing);
        let fits = |last: &&Arc<Self>| {
            last.network == *network && last.route == route && last.spacing == spacing
        };
        if let Some(last) = last.filter(fits) {
            return Ok(Some(last.clone()));
        }
        let knots = route.knots(network.graph());
        if knots.len() < 3 {
            return Ok(None);
        }
        let points: Vec<_> = knots.iter().map(|knot| knot.position).collect();
        let path = Path::new(
            &resample(&points, route.closed, f64::from(spacing) * M_PER_CM)?,
            route.closed,
        );
        Ok(path.zip(CentreLine::new(&knots, route.closed)).map(|(path, centre_line)| {
            Arc::new(Self { network: network.clone(), route, centre_line, path, spacing })
        }))
    }

    /// On the path's first point, facing along its first edge.
    pub fn assumed_start(&self) -> Placement {
        let yaw_deg = self.path.direction_from(0).truncate().to_angle().to_degrees();
        Placement { position_m: self.path.point(0), yaw_deg }
    }
}
