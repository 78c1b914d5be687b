//! A session that can leave the machine: its route and no other road, and nobody's names.

use std::sync::Arc;

use super::{Against, Session, Source, View, stored};
use crate::course::{PathRules, Resolved, RouteChoice, Scenery};
use crate::driver::Tuning;
use crate::formats::game::{Found, GameValues};
use crate::formats::parameters::line;
use crate::formats::png::{Carried, MAX_SESSION_MB};
use crate::road::{
    CentreLine, Convention, Graph, Knot, Label, Network, Route, Routing, Segment, Shape, Zone,
};
use crate::sim::Scenario;

/// The scenario on a network that is just its route. Every tuning drives it as it drove the whole.
fn resolved(Scenario { network, route: choice, scenery, setup }: &Scenario) -> Option<Scenario> {
    let anywhere = PathRules { search_radius_m: f64::INFINITY, ..setup.tuning.path_rules() };
    let graph = network.graph();
    let mut route = choice.route(network, &anywhere);
    let mut search_m = choice.search_m(network);
    if route.legs.is_empty() {
        // The road goes along all the same, with a distance that says that the car finds none.
        route = Route::walk(graph, choice.road(network).assumed_start);
        search_m = Some(f64::INFINITY);
    }
    let length_m = route.length_m(graph);
    if length_m > Network::MAX_ROUTE_M {
        return None;
    }
    let treatment = choice.treatment(network, setup.vehicle.size());
    let mut convention = network.convention;
    let mut alone = route.alone(graph);
    // A walk never takes a segment that returns to its own start backwards.
    let mut reversed = route.closed && matches!(route.legs[..], [only] if only.backwards);
    let mut scenery = scenery.clone();
    if treatment.reshapes() {
        let knots = treatment.knots(graph, &route, length_m);
        // One segment cannot have the map's limits, so they go with it in the scenery.
        if let Some(line) = CentreLine::new(&knots, route.closed) {
            Arc::make_mut(&mut scenery).posted.extend(Zone::posted(graph, &route, &line));
        }
        alone = as_one_segment(&knots, route.closed)?;
        reversed = false;
        convention = Convention {
            unit_m: convention.unit_m,
            y_north: convention.y_north,
            ..Convention::metres(Routing::Facing)
        };
    }
    leave_out_street_names(&mut alone, &mut scenery, &choice.road(network).name);
    let network = Network::new(network.name.clone(), alone, convention).ok()?;
    let resolved = choice.start.map(|_| Resolved { search_m });
    let route = RouteChoice { reversed, start: choice.start, resolved, ..RouteChoice::default() };
    Some(Scenario { network: network.into(), route, scenery, setup: setup.clone() })
}

/// Street names say where a route is. Only the name of the road as a whole is kept, which the picture shows anyway.
fn leave_out_street_names(graph: &mut Graph, scenery: &mut Arc<Scenery>, road_name: &str) {
    for label in graph.segments.iter_mut().filter_map(|segment| segment.label.as_mut()) {
        if label.name != road_name {
            *label = Arc::new(Label { name: String::new(), ..(**label).clone() });
        }
    }
    for zone in &mut Arc::make_mut(scenery).posted {
        zone.name = Zone::MAP_LIMIT_NAME.into();
    }
}

/// A road of one segment through all of `knots`.
fn as_one_segment(knots: &[Knot], closed: bool) -> Option<Graph> {
    let mut graph = Graph::default();
    graph.add_point("1".into(), knots.first()?.position);
    if !closed {
        graph.add_point("2".into(), knots.last()?.position);
    }
    let (points, widths) = knots.iter().map(|knot| (knot.position, knot.width)).unzip();
    graph.add_segment(Segment {
        from: 0,
        to: if closed { 0 } else { 1 },
        shape: Shape::Points(points),
        widths,
        label: None,
    });
    Some(graph)
}

impl Session {
    /// This session on just its route, without paths, class names or the stashes that `view` does not show.
    fn portable(&self, view: &View) -> Option<Self> {
        let unnamed = |found: &Found| Found { origin: "the game".into(), ..found.clone() };
        let game = GameValues {
            found: self.game.found.iter().map(unnamed).collect(),
            unsimulated: self.game.unsimulated.clone(),
            in_code: self.game.in_code.clone(),
            ..GameValues::default()
        };
        let mut stashes = self.stashes.clone();
        stashes.retain(|stash| stash.shown || view.against == Against::Stash(stash.name.clone()));
        // Whoever reopens it can be asked for the current driver's file, but for no other.
        let setup = &self.scenario.setup;
        let can_reopen = |tuning: &Tuning| {
            view.shares_code || !tuning.is_own_code() || tuning.has_driver_of(&setup.tuning)
        };
        stashes.retain(|stash| can_reopen(&stash.tuning));
        let keeps_in_game = can_reopen(&self.in_game);
        Some(Self {
            driver_path: None,
            in_game: if keeps_in_game { &self.in_game } else { &setup.tuning }.clone(),
            in_game_known: self.in_game_known && keeps_in_game,
            scenario: resolved(&self.scenario)?,
            source: Source::Inside,
            depends_on: Arc::default(),
            game: game.into(),
            discovery: None,
            log: None,
            unread_log: None,
            draft: None,
            stashes,
            own_parts: Vec::new(),
            ..self.clone()
        })
    }

    /// What a saved picture holds. A route too large to be read back is left out, and so is a
    /// user's own code unless the view shares it.
    pub fn carried(&self, view: &View, with_road: bool) -> Carried {
        let portable = if with_road { self.portable(view) } else { None };
        let text = portable.map(|session| stored::write_portable(&session, view));
        Carried {
            session: text.filter(|text| text.len() <= MAX_SESSION_MB << 20),
            tuning: Some(line::write(&self.scenario.setup.tuning)),
        }
    }
}
