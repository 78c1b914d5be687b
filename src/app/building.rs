//! The steps by which the driver builds its path.

use crate::math::M_PER_CM;
use crate::road::{Route, Routing};
use crate::sim::{Run, Scenario};

/// One of those steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuildStage {
    /// It finds the control point that is nearest to the car.
    Search,
    /// It walks from there to an end of the road.
    WalkBack,
    /// It walks from that end along the route.
    WalkForward,
    /// It spaces points evenly along the route.
    Resample,
}

/// The step that the map shows, in place of the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Building {
    pub stage: BuildStage,
    /// How many segments of a walk are shown.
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

/// What the search for a road found.
#[derive(Clone, Copy)]
pub struct PointSearch {
    /// The index of the control point that is nearest to the car.
    pub point: usize,
    pub distance_m: f64,
    /// How far the driver looks.
    pub radius_m: f64,
}

impl PointSearch {
    fn succeeded(self) -> bool {
        self.distance_m < self.radius_m
    }
}

/// `None` unless the car searches as it does in the game.
pub fn search(Scenario { network, route, setup, .. }: &Scenario) -> Option<PointSearch> {
    if !route.via.is_empty() || network.routing(route.road(network)) != Routing::StockWalk {
        return None;
    }
    let (point, distance_m) = route.nearest_point(network)?;
    Some(PointSearch { point, distance_m, radius_m: setup.tuning.path_rules().search_radius_m })
}

impl Building {
    pub const STAGES: [BuildStage; 4] =
        [BuildStage::Search, BuildStage::WalkBack, BuildStage::WalkForward, BuildStage::Resample];

    /// A stage with all of its walk shown.
    pub fn whole(stage: BuildStage) -> Self {
        Self { stage, legs: usize::MAX }
    }

    /// The part of this stage's walk that is shown.
    pub fn walk(self, run: &Run) -> Route {
        let route = match self.stage {
            BuildStage::WalkBack => search(&run.scenario)
                .filter(|search| search.succeeded())
                .map(|search| Route::walk(run.scenario.network.graph(), search.point)),
            BuildStage::WalkForward => run.course.as_ref().map(|course| course.route.clone()),
            BuildStage::Search | BuildStage::Resample => None,
        };
        let mut route = route.unwrap_or_default();
        route.closed &= self.legs >= route.legs.len();
        route.legs.truncate(self.legs);
        route
    }

    /// What happens in this stage of a run, in words.
    pub fn sentence(self, run: &Run) -> String {
        let sentence = match (self.stage, search(&run.scenario)) {
            (BuildStage::Search | BuildStage::WalkBack, None) => Some(NO_SEARCH.into()),
            (BuildStage::Search, Some(search)) => Some(search_sentence(run, search)),
            (BuildStage::WalkBack | BuildStage::WalkForward, _) => self.walk_sentence(run),
            (BuildStage::Resample, _) => resample_sentence(run),
        };
        sentence.unwrap_or_else(|| "The driver never gets this far.".into())
    }

    fn walk_sentence(self, run: &Run) -> Option<String> {
        let graph = run.scenario.network.graph();
        let walk = self.walk(run);
        let (start, _) = graph.ends(*walk.legs.first()?);
        let (_, end) = graph.ends(*walk.legs.last()?);
        let from = graph.points[start].name();
        let way = format!("{} segments lead to {}", walk.legs.len(), graph.points[end].name());
        Some(if self.stage == BuildStage::WalkBack {
            format!(
                "From {from}, always by a point's first unused segment, {way}. The route starts \
                 where this walk stops."
            )
        } else if walk.closed {
            format!("Afresh from {from}, {way}, which closes the loop.")
        } else {
            format!("Afresh from {from}, {way}.")
        })
    }
}

const NO_SEARCH: &str = "This start needs no search and no walk back. A car placed on a landscape \
                         spline or a JSON road does.";

fn search_sentence(run: &Run, search: PointSearch) -> String {
    let PointSearch { point, distance_m, radius_m } = search;
    let name = run.scenario.network.graph().points[point].name();
    let radius = run.scenario.setup.tuning.search_radius_name();
    let verdict = if search.succeeded() { "within" } else { "beyond" };
    format!(
        "The nearest control point is {name}, {distance_m:.1} m away: {verdict} the {radius} \
         of {radius_m:.0} m."
    )
}

fn resample_sentence(run: &Run) -> Option<String> {
    let course = run.course.as_ref()?;
    let stored = course.knots.len();
    let resampled = course.path.point_count();
    let spacing_cm = (course.options.rules.path.spacing_m / M_PER_CM) as f32;
    Some(format!(
        "The route's {stored} stored points become {resampled} path points, up to {spacing_cm} cm \
         apart. Zoom in to see them."
    ))
}
