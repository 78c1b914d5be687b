//! The steps by which the driver builds its path.

use crate::math::M_PER_CM;
use crate::road::{Route, Routing};
use crate::sim::{Run, Scenario};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuildStage {
    Search,
    WalkBack,
    WalkForward,
    Resample,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Building {
    pub stage: BuildStage,
    /// How much of a walk is shown.
    pub legs: usize,
}

impl BuildStage {
    pub fn title(self) -> &'static str {
        match self {
            Self::Search => "1 Search",
            Self::WalkBack => "2 Walk back",
            Self::WalkForward => "3 Walk forward",
            Self::Resample => "4 Resample",
        }
    }
}

/// The nearest control point, its distance and the search radius, if the car searches as in the game.
pub fn search(Scenario { network, route, setup, .. }: &Scenario) -> Option<(usize, f64, f64)> {
    let (point, distance_m) = route.nearest_point(network).filter(|_| {
        route.via.is_empty() && network.routing(route.road(network)) == Routing::StockWalk
    })?;
    Some((point, distance_m, setup.tuning.path_rules().search_radius_m))
}

impl Building {
    pub const STAGES: [BuildStage; 4] =
        [BuildStage::Search, BuildStage::WalkBack, BuildStage::WalkForward, BuildStage::Resample];

    /// The part of this stage's walk that is shown.
    pub fn walk(self, run: &Run) -> Route {
        let mut route = match (self.stage, search(&run.scenario), &run.course) {
            (BuildStage::WalkBack, Some((point, distance_m, radius_m)), _)
                if distance_m < radius_m =>
            {
                Route::walk(run.scenario.network.graph(), point)
            }
            (BuildStage::WalkForward, _, Some(course)) => course.route.clone(),
            _ => Route::default(),
        };
        route.closed &= self.legs >= route.legs.len();
        route.legs.truncate(self.legs);
        route
    }

    pub fn sentence(self, run: &Run) -> String {
        let graph = run.scenario.network.graph();
        let walk = self.walk(run);
        let ends = walk.legs.first().zip(walk.legs.last()).map(|(&first, &last)| {
            [graph.ends(first).0, graph.ends(last).1].map(|point| graph.points[point].name())
        });
        let count = walk.legs.len();
        match (self.stage, search(&run.scenario), ends, &run.course) {
            (BuildStage::Search, Some((point, distance_m, radius_m)), ..) => {
                let verdict = if distance_m < radius_m { "within" } else { "beyond" };
                format!("The nearest control point is {}, {distance_m:.1} m away: {verdict} the {} of {radius_m:.0} m.", graph.points[point].name(), run.scenario.setup.tuning.search_radius_name())
            }
            (BuildStage::Search | BuildStage::WalkBack, None, ..) => "This start needs no search and no walk back. A car placed on a landscape spline or a JSON road does.".into(),
            (BuildStage::WalkBack, _, Some([from, to]), _) => {
                format!("From {from}, always by a point's first unused segment, {count} segments lead to {to}. The route starts where this walk stops.")
            }
            (BuildStage::WalkForward, _, Some([from, to]), _) => {
                format!("Afresh from {from}, {count} segments lead to {to}{}.", if walk.closed { ", which closes the loop" } else { "" })
            }
            (BuildStage::Resample, .., Some(course)) => format!(
                "The route's {} stored points become {} path points, up to {} cm apart. Zoom in to see them.",
                course.knots.len(),
                course.path.point_count(),
                (course.options.rules.path.spacing_m / M_PER_CM) as f32,
            ),
            _ => "The driver never gets this far.".into(),
        }
    }
}
