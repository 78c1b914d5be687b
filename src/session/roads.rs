//! What becomes of a session when its road is replaced, read again or edited.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Session, Source};
use crate::course::Rule;
use crate::formats::read_as::ReadAs;
use crate::params::Value;
use crate::road::{Network, NetworkError, RoadEdit, Survey};
use crate::sim::{Owner, Param, Scenario};

impl Session {
    /// This tuning, car and conditions on the road of `fresh`.
    pub fn moved_to(&self, fresh: Self) -> Self {
        if self.is_untouched_sample() {
            return fresh;
        }
        let mut before = self.clone();
        if self.is_of_other_game_than(&fresh) {
            before.forget_game();
        }
        let is_tuned = before.scenario.setup.tuning != before.in_game;
        let tuning = before.scenario.setup.tuning.clone();
        let is_same_file = before.is_on_file_of(&fresh);
        let fresh_game = (*fresh.game).clone();
        let scenery = before.scenario.scenery;
        let mut moved = Self {
            scenario: Scenario {
                setup: before.scenario.setup,
                scenery: if is_same_file { scenery } else { scenery.cleared().into() },
                ..fresh.scenario
            },
            bookmarks: if is_same_file { before.bookmarks } else { fresh.bookmarks },
            matrix: before.matrix,
            own_parts: before.own_parts,
            preset: before.preset,
            draft: before.draft,
            stashes: before.stashes,
            tune_options: before.tune_options,
            game: before.game.placed_as(&fresh_game).into(),
            driver_path: before.driver_path,
            in_game: if before.in_game_known { before.in_game } else { fresh.in_game },
            in_game_known: before.in_game_known,
            ..fresh
        };
        moved.take_level(fresh_game);
        if is_tuned {
            moved.scenario.setup.tuning = tuning;
        }
        moved
    }

    /// Such a sample has nothing worth bringing, and its tuning was never in anyone's game.
    fn is_untouched_sample(&self) -> bool {
        self.source == Source::Sample
            && !self.in_game_known
            && self.scenario.setup == self.baseline()
            && self.scenario.setup.tuning.as_file().is_none()
            && self.stashes.is_empty()
            && self.draft.is_none()
            && self.tune_options.is_usual()
            && self.own_parts.is_empty()
            && self.scenario.scenery.rules == Rule::usual(1.0)
    }

    /// Whether `fresh` is a level of another game than the one that this session's values are from.
    fn is_of_other_game_than(&self, fresh: &Self) -> bool {
        match (&self.game.home, &fresh.game.home) {
            (_, None) => false,
            (Some(own), Some(other)) => own != other,
            // Values from a loose file may go with a loose level, but a project has its own.
            (None, Some(_)) => {
                let is_project = fresh.discovery.as_ref().is_some_and(|found| found.in_project);
                is_project && !self.game.is_empty()
            }
        }
    }

    /// Drops the game's car and driver. A tuning that the user has changed stays, as their own.
    fn forget_game(&mut self) {
        let had_vehicle = self.game.has_vehicle();
        self.game = Arc::default();
        if had_vehicle {
            self.choose_preset(self.preset);
        }
        if self.in_game_known {
            let setup = &mut self.scenario.setup;
            let starting = setup.tuning.starting_for(&setup.vehicle);
            if setup.tuning == self.in_game {
                setup.tuning = starting.clone();
            }
            self.in_game = starting;
            self.in_game_known = false;
        }
    }

    fn is_on_file_of(&self, other: &Self) -> bool {
        matches!(self.source, Source::File(_)) && self.source == other.source
    }

    /// Moving to the road of `fresh` would leave behind a road that has no file, or things that were put on this one.
    pub fn has_work_left_by(&self, fresh: &Self) -> bool {
        !self.is_on_file_of(fresh) && self.has_work_on_road()
    }

    /// Its road has no file, or things have been put on it.
    pub fn has_work_on_road(&self) -> bool {
        let things = self.scenario.scenery.count() + self.bookmarks.len();
        self.source == Source::Inside || things > 0
    }

    /// Takes the road's files as they now are. The tuning stays, and so does whatever else the
    /// user has changed; what was as the level had it follows the level.
    pub fn reload(&mut self, fresh: &Self) {
        let own = self.scenario.setup.clone();
        let baseline = self.baseline();
        let mut game = (*fresh.game).clone();
        if self.has_own_choice_of_car() {
            let chosen = self.project_car().zip(fresh.discovery.as_ref());
            game.forget_vehicle();
            if let Some(car) = chosen.and_then(|(car, discovery)| discovery.car(&car.name)) {
                game = game.updated(car.game_values());
            }
        }
        self.reload_route(fresh);
        self.scenario.network = fresh.scenario.network.clone();
        self.depends_on = fresh.depends_on.clone();
        self.understood = fresh.understood.clone();
        self.discovery = fresh.discovery.clone();
        self.game = self.game.placed_as(&game).into();
        self.take_level(game);
        let is_kept = |(param, value): &(Param, Value)| {
            param.owner() == Owner::Driver || baseline.get(*param).as_ref() != Some(value)
        };
        self.scenario.setup.apply(own.values().filter(is_kept));
    }

    /// The user has picked another car than the level's, or has gone back to a preset.
    fn has_own_choice_of_car(&self) -> bool {
        let levels_car = self.discovery.as_ref().and_then(|discovery| discovery.game_car());
        let levels_name = levels_car.and_then(|car| car.game_values().vehicle_name);
        match &self.game.vehicle_name {
            Some(name) => levels_name.as_ref() != Some(name),
            None => levels_name.is_some() && !self.game.has_vehicle(),
        }
    }

    /// Carries the route over to the network of `fresh`.
    fn reload_route(&mut self, fresh: &Self) {
        let Scenario { network, route, .. } = &mut self.scenario;
        let is_levels_road = match (&route.road, &self.discovery) {
            (Some(id), Some(discovery)) => *id == discovery.road,
            (None, Some(discovery)) => network.default_road().id == discovery.road,
            (road, None) => road.is_none(),
        };
        if is_levels_road && route.via.is_empty() {
            route.road.clone_from(&fresh.scenario.route.road);
        } else if let Some(id) = &route.road
            && fresh.scenario.network.road(id).is_none()
        {
            // Its first control point has gone, so it is looked for by its name.
            let name = network.road(id).map(|road| &road.name);
            let mut roads = fresh.scenario.network.roads().iter();
            route.road = roads.find(|road| Some(&road.name) == name).map(|road| road.id.clone());
        }
        if is_levels_road && route.start == self.game.start && !route.reversed {
            route.start = fresh.game.start;
        }
    }

    /// The road with an edit made. `None` if that changes nothing.
    pub fn edited_road(&self, edit: RoadEdit) -> Result<Option<Network>, NetworkError> {
        let Scenario { network, route, setup, .. } = &self.scenario;
        let mut convention = network.convention;
        let mut name = network.name.clone();
        let mut graph = Cow::Borrowed(network.graph());
        // Once one width is given, the assumed ones become what they were shown as.
        if matches!(edit, RoadEdit::WidthAt(..) | RoadEdit::WidthOf(..)) {
            let scale = route.treatment(network, setup.vehicle.size()).width_scale;
            for width in graph.to_mut().segments.iter_mut().flat_map(|segment| &mut segment.widths)
            {
                *width = width.scaled(scale);
            }
            convention.widths_assumed = false;
        }
        if convention.survey == Survey::Game {
            convention.survey = Survey::Exact;
            name += " (edited copy)";
        }
        let Some(graph) = graph.edited(edit) else { return Ok(None) };
        if graph.points.iter().any(|point| Network::in_world(point.position).is_none()) {
            return Ok(None);
        }
        network.edited(name, graph, convention).map(Some)
    }

    /// Keeps an edited road in the session. Its file stops reloading, and is still never written over.
    pub fn take_edited_road(&mut self, network: Arc<Network>) {
        self.depends_on =
            self.road_file().into_iter().chain(self.depends_on.iter().cloned()).collect();
        self.source = Source::Inside;
        self.understood = None;
        self.read_as = ReadAs::default();
        let route = &mut self.scenario.route;
        let old = &self.scenario.network;
        let rules = &self.scenario.setup.tuning.path_rules();
        let is_rejoined = old.graph().segments.len() != network.graph().segments.len();
        let is_walked = route.start.is_none() && !route.is_routed(old);
        let walk_before = (is_rejoined && is_walked).then(|| route.route(old, rules));
        if route.road.as_ref().is_some_and(|id| network.road(id).is_none()) {
            route.road = None;
        }
        // The walk may begin from another point, and the car should not turn round for that.
        if let Some(before) = walk_before
            && route.route(&network, rules).runs_against(network.graph(), &before, old.graph())
        {
            route.reversed = !route.reversed;
        }
        self.scenario.network = network;
    }
}
