//! Everything that undo covers.

use std::path::PathBuf;
use std::sync::Arc;

use crate::follower::FollowerParams;
use crate::formats::parameters::Assignments;
use crate::road::Network;
use crate::sim::{RouteChoice, Scenario, Setup};
use crate::vehicle::Preset;

/// Where a session's road is kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// In a file of its own, at this absolute path.
    File(PathBuf),
    /// In the session.
    Inside,
    /// In the program. A saved session holds a copy, which a later sample cannot change.
    Sample,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Session {
    pub scenario: Scenario,
    pub source: Source,
    /// What the vehicle's values are changes from.
    pub preset: Preset,
    /// The tuning that the user came in with.
    pub in_game: FollowerParams,
    /// The user has given those values. Until then they are the stock ones, or a sample's.
    pub in_game_known: bool,
}

impl Session {
    /// A road with every value at its default.
    pub fn new(network: Network, source: Source) -> Self {
        Self {
            scenario: Scenario {
                network: Arc::new(network),
                route: RouteChoice::default(),
                setup: Setup::default(),
            },
            source,
            preset: Preset::Sports,
            in_game: FollowerParams::default(),
            in_game_known: false,
        }
    }

    /// This tuning, car and conditions on the road of `fresh`. A sample that nobody has touched
    /// has nothing worth bringing, and its tuning was never in anyone's game.
    pub fn moved_to(&self, fresh: Self) -> Self {
        let setup = self.scenario.setup.clone();
        if self.source == Source::Sample && !self.in_game_known && setup == self.baseline() {
            return fresh;
        }
        Self {
            scenario: Scenario { setup, ..fresh.scenario },
            preset: self.preset,
            in_game: if self.in_game_known { self.in_game.clone() } else { fresh.in_game },
            in_game_known: self.in_game_known,
            ..fresh
        }
    }

    /// Takes a parameter file's values, over the follower's defaults. The first file that a user
    /// brings is what their game has.
    pub fn import(&mut self, values: Assignments) {
        let setup = &mut self.scenario.setup;
        setup.follower = FollowerParams::default();
        setup.apply(values);
        if !self.in_game_known {
            self.pin_in_game();
        }
    }

    pub fn pin_in_game(&mut self) {
        self.in_game = self.scenario.setup.follower.clone();
        self.in_game_known = true;
    }

    pub fn choose_preset(&mut self, preset: Preset) {
        self.preset = preset;
        self.scenario.setup.vehicle = preset.params();
    }

    /// What each value counts as changed from: the game's tuning, the preset, the usual conditions.
    pub fn baseline(&self) -> Setup {
        Setup { follower: self.in_game.clone(), vehicle: self.preset.params(), ..Setup::default() }
    }

    /// The same drive with the tuning that the user came in with, unless that is this one.
    pub fn in_game_scenario(&self) -> Option<Scenario> {
        (self.in_game != self.scenario.setup.follower).then(|| {
            let mut scenario = self.scenario.clone();
            scenario.setup.follower = self.in_game.clone();
            scenario
        })
    }

    /// The file that no output may replace.
    pub fn road_file(&self) -> Option<PathBuf> {
        if let Source::File(path) = &self.source { Some(path.clone()) } else { None }
    }
}
