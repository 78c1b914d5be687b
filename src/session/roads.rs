//! What becomes of a session when its road is replaced, read again or edited.

use std::sync::Arc;

use super::{Session, Source};
use crate::course::Rule;
use crate::formats::read_as::ReadAs;
use crate::params::Value;
use crate::road::{Convention, Network, NetworkError, RoadEdit, Survey};
use crate::sim::{Owner, Param, Scenario};

impl Session {
    /// This tuning, car and conditions on the road of `fresh`. A sample that nobody has touched
    /// has nothing worth bringing, and its tuning was never in anyone's game.
    pub fn moved_to(&self, fresh: Self) -> Self {
        let setup = self.scenario.setup.clone();
        if self.source == Source::Sample
            && !self.in_game_known
            && setup == self.baseline()
            && self.stashes.is_empty()
            && self.tune_options.is_usual()
            && self.own_parts.is_empty()
            && self.scenario.scenery.rules == Rule::usual(1.0)
        {
            return fresh;
        }
        let mut moved = Self {
            scenario: Scenario {
                setup,
                scenery: self.scenario.scenery.cleared().into(),
                ..fresh.scenario
            },
            matrix: self.matrix.clone(),
            own_parts: self.own_parts.clone(),
            preset: self.preset,
            stashes: self.stashes.clone(),
            tune_options: self.tune_options.clone(),
            game: self.game.placed_as(&fresh.game).into(),
            in_game: if self.in_game_known { self.in_game.clone() } else { fresh.in_game },
            in_game_known: self.in_game_known,
            ..fresh
        };
        if self.is_on_file_of(&moved) {
            (moved.scenario.scenery, moved.bookmarks) =
                (self.scenario.scenery.clone(), self.bookmarks.clone());
        }
        moved.take_game((*fresh.game).clone());
        if self.scenario.setup.tuning != self.in_game {
            moved.scenario.setup.tuning = self.scenario.setup.tuning.clone();
        }
        moved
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
        let (before, baseline) = (self.clone(), self.baseline());
        let Scenario { network, route, .. } = &mut self.scenario;
        let name =
            route.road.as_ref().and_then(|id| network.road(id)).map(|road| road.name.clone());
        *network = fresh.scenario.network.clone();
        if route.road.as_ref().is_some_and(|id| network.road(id).is_none()) {
            route.road = network
                .roads()
                .iter()
                .find(|road| Some(&road.name) == name.as_ref())
                .map(|road| road.id.clone());
        }
        if route.start == self.game.start && route.road.is_none() && !route.reversed {
            route.start = fresh.game.start;
        }
        (self.depends_on, self.understood) = (fresh.depends_on.clone(), fresh.understood.clone());
        self.game = self.game.placed_as(&fresh.game).into();
        self.take_game((*fresh.game).clone());
        let own = &before.scenario.setup;
        let is_kept = |(param, value): &(Param, Value)| {
            param.owner() == Owner::Driver || baseline.get(*param).as_ref() != Some(value)
        };
        self.scenario.setup.apply(own.values().filter(is_kept));
    }

    /// The road with an edit made. `None` if that changes nothing.
    pub fn edited_road(&self, edit: RoadEdit) -> Result<Option<Network>, NetworkError> {
        let Scenario { network, route, setup, .. } = &self.scenario;
        let (mut convention, mut name) = (network.convention, network.name.clone());
        let mut graph = std::borrow::Cow::Borrowed(network.graph());
        // Once one width is given, the assumed ones become what they were shown as.
        if matches!(edit, RoadEdit::WidthAt(..) | RoadEdit::WidthOf(..)) {
            let scale = route.treatment(network, setup.vehicle.size()).width_scale;
            graph
                .to_mut()
                .segments
                .iter_mut()
                .flat_map(|segment| &mut segment.widths)
                .for_each(|width| *width = width.scaled(scale));
            convention.widths_assumed = false;
        }
        if convention.survey == Survey::Game {
            (convention, name) = (
                Convention { survey: Survey::Exact, ..convention },
                format!("{name} (edited copy)"),
            );
        }
        let sound = |graph: &crate::road::Graph| {
            graph.points.iter().all(|point| Network::in_world(point.position).is_some())
        };
        graph
            .edited(edit)
            .filter(sound)
            .map(|graph| network.edited(name, graph, convention))
            .transpose()
    }

    /// The road now lives in the session. Its file no longer reloads, and is still never written over.
    pub fn take_edited_road(&mut self, network: Arc<Network>) {
        self.depends_on =
            self.road_file().into_iter().chain(self.depends_on.iter().cloned()).collect();
        (self.source, self.understood, self.read_as) = (Source::Inside, None, ReadAs::default());
        let route = &mut self.scenario.route;
        let old = &self.scenario.network;
        let rules = &self.scenario.setup.tuning.path_rules();
        let rejoined = old.graph().segments.len() != network.graph().segments.len();
        let before = (rejoined && route.start.is_none() && !route.is_routed(old))
            .then(|| route.route(old, rules));
        route.road.take_if(|id| network.road(id).is_none());
        // The walk may now begin from another point, and the car should not turn round for that.
        route.reversed ^= before.is_some_and(|before| {
            route.route(&network, rules).runs_against(network.graph(), &before, old.graph())
        });
        self.scenario.network = network;
    }
}
