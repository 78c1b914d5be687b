//! How a session stands to the user's game: its cars, its driver, and what was found in it or assumed.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

use super::Session;
use crate::driver::Tuning;
use crate::formats::game::GameValues;
use crate::formats::unreal::{
    Discovery, GameCar, NoticedDriver, ProjectCar, Reason, is_like_follower,
};
use crate::road::{Convention, Road, Routing, Survey};
use crate::sim::Param;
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
    /// The ways to a driver like the one that the note is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offer: Option<DriverOffer>,
}

/// What can stand in for a driver that was noticed in the project.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct DriverOffer {
    pub class: String,
    /// The C++ that a driver file can be drafted from. A Blueprint has none.
    #[serde(skip)]
    pub files: Vec<PathBuf>,
    /// The command that drafts it.
    pub draft_command: Option<String>,
    /// The name of the nearest built-in driver.
    pub nearest: &'static str,
}

impl DriverOffer {
    fn of(NoticedDriver { class, files, nearest }: &NoticedDriver) -> Self {
        let paths: Vec<_> = files.iter().map(|path| shell_word(path)).collect();
        let command = format!("splinetune drivers --draft {}", paths.join(" "));
        Self {
            class: class.clone(),
            files: files.clone(),
            draft_command: (!files.is_empty()).then_some(command),
            nearest: nearest.name,
        }
    }
}

/// A path as it is typed in a shell.
fn shell_word(path: &Path) -> String {
    let text = path.display().to_string();
    if cfg!(windows) {
        format!("\"{text}\"")
    } else if text.chars().all(|letter| letter.is_alphanumeric() || "/._-".contains(letter)) {
        text
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

impl GameNote {
    fn found(topic: Topic, text: String) -> Self {
        Self { topic, text, assumed: false, is_warning: false, offer: None }
    }

    fn assumed(topic: Topic, text: String, is_warning: bool) -> Self {
        Self { topic, text, assumed: true, is_warning, offer: None }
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

    /// Pins the follower's values that have just been found. A driver of another law keeps its own.
    pub(super) fn take_followers_values(&mut self) {
        let tuning = &mut self.scenario.setup.tuning;
        if is_like_follower(tuning) {
            *tuning = self.game.tuning(tuning);
            self.pin_in_game();
        } else {
            self.in_game = self.game.tuning(&Tuning::default());
            self.in_game_known = true;
        }
    }

    /// Takes the values of a level that has just been read, with those for a driver file that is
    /// in use, or else is In game.
    pub(super) fn take_level(&mut self, game: GameValues) {
        let current = self.scenario.setup.tuning.clone();
        let pinned = self.in_game_known.then(|| self.in_game.clone());
        self.take_game(game);
        let values_for = |driver: &Tuning| driver.as_file().and(self.projects_values(driver));
        if let Some(values) = values_for(&current) {
            self.pin_projects_values(values, &current);
            self.scenario.setup.tuning = self.in_game.clone();
        } else if let Some(pinned) = pinned
            && let Some(values) = values_for(&pinned)
        {
            self.pin_projects_values(values, &pinned);
        }
    }

    /// Gives a driver that has just been chosen the project's values, if the project has that driver.
    pub(super) fn take_projects_driver_values(&mut self) {
        let driver = self.scenario.setup.tuning.clone();
        if self.in_game_known && self.in_game.has_driver_of(&driver) {
            return;
        }
        let Some(values) = self.projects_values(&driver) else { return };
        if self.is_in_game_only_copy() {
            self.scenario.setup.tuning = self.in_game.clone();
            let stem = self.in_game.name().to_string();
            self.stash(&stem);
        }
        self.pin_projects_values(values, &driver);
        self.scenario.setup.tuning = self.in_game.clone();
    }

    /// Whether In game holds code or values that neither the project nor a stash could give back.
    fn is_in_game_only_copy(&self) -> bool {
        let in_game = &self.in_game;
        let is_projects = !in_game.is_own_code()
            && self
                .projects_values(in_game)
                .is_some_and(|values| self.tuning_with(&values, in_game) == *in_game);
        let is_stashed = self.stashes.iter().any(|stash| stash.tuning == *in_game);
        self.in_game_known && !is_projects && !is_stashed
    }

    fn projects_values(&self, driver: &Tuning) -> Option<GameValues> {
        self.discovery.as_ref()?.values_for(driver)
    }

    fn pin_projects_values(&mut self, values: GameValues, driver: &Tuning) {
        self.in_game = self.tuning_with(&values, driver);
        self.in_game_known = true;
        self.game = self.game.updated(values).into();
    }

    /// A driver with the project's values. Where the project does not describe the car to a driver
    /// file, this car does.
    fn tuning_with(&self, values: &GameValues, driver: &Tuning) -> Tuning {
        let mut tuning = values.tuning(driver);
        if tuning.as_file().is_some() {
            let mut car_values = tuning.car_values(&self.scenario.setup.vehicle);
            car_values.retain(|&(spec, _)| values.origin(Param::Driver(spec)).is_none());
            tuning.apply(car_values);
        }
        tuning
    }

    /// A level takes the follower's own walk once the game is known to have the follower, even if
    /// that is known from another file than the level.
    pub(super) fn take_followers_walk(&mut self) {
        let network = &self.scenario.network;
        let convention = network.convention;
        if self.game.class.is_none()
            || !is_like_follower(&self.in_game)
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
        let notes = [self.road_note(discovery), self.start_note(), self.car_note(discovery)];
        notes.into_iter().flatten().chain(self.driver_notes(discovery)).collect()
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

    fn driver_notes(&self, discovery: &Discovery) -> Vec<GameNote> {
        if let Some(class) = &self.game.class {
            let mut notes = vec![GameNote::found(Topic::Driver, format!("The driver is {class}"))];
            for refusal in discovery.refusals(class, &self.in_game) {
                notes.push(GameNote::assumed(Topic::Driver, refusal, true));
            }
            return notes;
        }
        let is_warning = discovery.in_project && !self.in_game_known;
        let Some(noticed) = discovery.noticed_driver() else {
            let searched = if discovery.in_project { "this project" } else { "this file" };
            let text =
                format!("No driver was found in {searched}, so the run is not the game's own");
            return vec![GameNote::assumed(Topic::Driver, text, is_warning)];
        };
        let class = &noticed.class;
        let kind = if noticed.files.is_empty() { "a Blueprint" } else { "a C++ class" };
        let text = format!(
            "The game's driver seems to be {class}, {kind} that queries a spline and sets the steering"
        );
        let offer = Some(DriverOffer::of(noticed));
        let driver = self.scenario.setup.tuning.name();
        let caveat = format!("The run is driven by {driver}, with none of the values of {class}");
        vec![
            GameNote { offer, ..GameNote::found(Topic::Driver, text) },
            GameNote::assumed(Topic::Driver, caveat, is_warning),
        ]
    }
}
