//! How a session stands to the user's game: its cars, and what was found in it or assumed.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::Session;
use crate::formats::game::GameValues;
use crate::formats::unreal::{Discovery, GameCar, ProjectCar, Reason};
use crate::road::{Convention, Road, Routing, Survey};
use crate::vehicle::Preset;

/// The part of a drive that a note is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Road,
    Start,
    Car,
    Driver,
}

/// Says where one part of a drive in an Unreal level comes from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct GameNote {
    pub topic: Topic,
    /// A sentence without its full stop.
    pub text: String,
    /// The game's files do not say so.
    pub assumed: bool,
    /// A whole project was searched in vain, which every command warns of.
    #[serde(skip)]
    pub is_warning: bool,
}

impl GameNote {
    fn found(topic: Topic, text: String) -> Self {
        Self { topic, text, assumed: false, is_warning: false }
    }

    fn assumed(topic: Topic, text: String, is_warning: bool) -> Self {
        Self { topic, text, assumed: true, is_warning }
    }
}

impl fmt::Display for GameNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.", self.text)
    }
}

impl Session {
    /// The cars that can be picked: all those of the project that the road is in.
    pub fn project_cars(&self) -> &[ProjectCar] {
        self.discovery.as_ref().map_or(&[], |discovery| &discovery.cars)
    }

    /// The project's car whose values are in use, if one's are.
    pub fn project_car(&self) -> Option<&ProjectCar> {
        self.discovery.as_ref()?.car(self.game.vehicle_name.as_ref()?)
    }

    /// Drives the project's car of that name, if there is one.
    pub fn choose_project_car(&mut self, name: &str) {
        let Some(discovery) = self.discovery.clone() else { return };
        if let Some(car) = discovery.car(name) {
            self.forget_game_vehicle();
            self.take_game(GameValues { home: self.game.home.clone(), ..car.game_values() });
        }
    }

    /// What the car is called: as in the game if it comes from there, and else as its preset.
    pub fn car_name(&self) -> &str {
        match &self.game.vehicle_name {
            Some(name) => name,
            None if self.game.has_vehicle() => "the game's car",
            None => self.preset.name(),
        }
    }

    /// What the tuning that the user came in with is called. It is the game's only if they said so.
    pub fn initial_tuning_name(&self) -> &'static str {
        if self.in_game_known {
            "In game"
        } else if self.in_game == self.in_game.defaults() {
            "Defaults"
        } else {
            "Initial"
        }
    }

    /// Why the follower would not drive a road, in a game that has the follower.
    pub fn road_caveat(&self, road: &Road) -> Option<&'static str> {
        let has_stock_walk = self.scenario.network.convention.routing == Routing::StockWalk;
        road.kind.caveat().filter(|_| has_stock_walk)
    }

    /// A level takes the follower's own walk once the game is known to have the follower, even if
    /// that is known from another file than the level.
    pub(super) fn take_followers_walk(&mut self) {
        let network = &self.scenario.network;
        let convention = network.convention;
        if self.game.class.is_none()
            || convention.survey != Survey::Game
            || convention.routing == Routing::StockWalk
        {
            return;
        }
        let convention = Convention { routing: Routing::StockWalk, ..convention };
        if let Ok(walked) =
            network.edited(network.name.clone(), network.graph().clone(), convention)
        {
            self.scenario.network = Arc::new(walked);
        }
    }

    /// What was found in an Unreal level and what was assumed. Nothing is said of what the user chose.
    pub fn game_notes(&self) -> Vec<GameNote> {
        let Some(discovery) = &self.discovery else { return Vec::new() };
        let notes = [
            self.road_note(discovery),
            self.start_note(),
            self.car_note(discovery),
            Some(self.driver_note(discovery)),
        ];
        notes.into_iter().flatten().collect()
    }

    /// What could not be read of the project's car that is in use.
    pub fn car_warnings(&self) -> &[String] {
        self.project_car().map_or(&[], |car| &car.warnings)
    }

    fn road_note(&self, discovery: &Discovery) -> Option<GameNote> {
        let route = &self.scenario.route;
        let road = route.road(&self.scenario.network);
        if road.id != discovery.road || !route.via.is_empty() {
            return None;
        }
        let name = &road.name;
        Some(match &discovery.road_reason {
            Reason::Found(why) => {
                GameNote::found(Topic::Road, format!("The road is {name}, {why}"))
            }
            Reason::Assumed(why) => {
                let text = format!("The road is assumed to be {name}, since {why}");
                GameNote::assumed(Topic::Road, text, discovery.in_project)
            }
        })
    }

    fn start_note(&self) -> Option<GameNote> {
        let route = &self.scenario.route;
        match (route.start, &self.game.car) {
            (None, _) if route.via.is_empty() => {
                let text = "The start and the direction are assumed".into();
                Some(GameNote::assumed(Topic::Start, text, false))
            }
            (Some(start), Some(actor)) if self.game.start == Some(start) => {
                Some(GameNote::found(Topic::Start, format!("The start is that of {actor}")))
            }
            _ => None,
        }
    }

    fn car_note(&self, discovery: &Discovery) -> Option<GameNote> {
        let is_changed = self.scenario.setup.vehicle != self.game.vehicle(self.preset);
        if is_changed {
            return None;
        }
        let name = self.car_name();
        let no_car = |why: &str| {
            let text = format!("The car is the preset {name}, since {why}");
            Some(GameNote::assumed(Topic::Car, text, discovery.in_project))
        };
        match (&discovery.game_car, discovery.game_car()) {
            (GameCar::First(reason), Some(car)) if self.project_car() == Some(car) => {
                Some(match reason {
                    Reason::Found(why) => {
                        GameNote::found(Topic::Car, format!("The car is {name}, {why}"))
                    }
                    Reason::Assumed(why) => {
                        let text = format!("The car is assumed to be {name}, since {why}");
                        GameNote::assumed(Topic::Car, text, discovery.in_project)
                    }
                })
            }
            _ if self.game.has_vehicle() || self.preset != Preset::Sports => None,
            (GameCar::Unknown { why }, _) => no_car(why),
            (_, Some(car)) if car.values.is_empty() => {
                no_car(&format!("no value of {} was found", car.name))
            }
            _ => None,
        }
    }

    fn driver_note(&self, discovery: &Discovery) -> GameNote {
        if let Some(class) = &self.game.class {
            return GameNote::found(Topic::Driver, format!("The driver is {class}"));
        }
        let searched = if discovery.in_project { "this project" } else { "this file" };
        let text = format!("No driver was found in {searched}, so the run is not the game's own");
        GameNote::assumed(Topic::Driver, text, discovery.in_project && !self.in_game_known)
    }
}
