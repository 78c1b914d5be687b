//! What was found in a project, and what had to be assumed, on the way to what its game drives.

use super::driver_class::{self, DriverClass, DriverValues};
use super::follower::is_like_follower;
use super::steering::NoticedDriver;
use crate::driver::Tuning;
use crate::formats::game::{Found, GameValues};

/// Why one road or car was taken.
#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// The project says so, in a way that ends a sentence: "which BP_Car refers to".
    Found(String),
    /// It does not say, and this is why it was taken all the same: "it is the longest".
    Assumed(String),
}

/// A car that the user can pick.
#[derive(Clone, Debug, PartialEq)]
pub struct ProjectCar {
    /// That of its class, or the label of a placed one. No two have the same.
    pub name: String,
    /// All that the project's files say of it.
    pub values: Vec<Found>,
    /// What could not be read of it.
    pub warnings: Vec<String>,
    /// It stands in the level, where other cars are only classes.
    pub is_placed: bool,
}

/// Which of a project's cars its game drives in a level.
#[derive(Clone, Debug, PartialEq)]
pub enum GameCar {
    /// The first in the list of them.
    First(Reason),
    /// `why` is a clause, such as "no Chaos vehicle was found".
    Unknown { why: String },
}

/// How a level's road and car were come by. It is found again each time that the level is read.
#[derive(Clone, Debug, PartialEq)]
pub struct Discovery {
    /// The level is in a whole project, so that what was not found is not there.
    pub in_project: bool,
    /// The id of the road that the game drives.
    pub road: String,
    pub road_reason: Reason,
    /// The places of all the roads in their network, from the likeliest to the least.
    pub ranking: Vec<usize>,
    /// All the cars of the project.
    pub cars: Vec<ProjectCar>,
    pub game_car: GameCar,
    /// The follower's class and values, if the project has it.
    pub follower: Option<GameValues>,
    /// The classes that may be a driver's, from the likeliest to be in use to the least.
    pub driver_classes: Vec<DriverClass>,
}

impl ProjectCar {
    /// Its values under its name. One that has none is only the preset, and so has no name.
    pub fn game_values(&self) -> GameValues {
        let vehicle_name = (!self.values.is_empty()).then(|| self.name.clone());
        GameValues { found: self.values.clone(), vehicle_name, ..GameValues::default() }
    }
}

impl Discovery {
    /// The car that the game drives, if one was found.
    pub fn game_car(&self) -> Option<&ProjectCar> {
        match self.game_car {
            GameCar::First(_) => self.cars.first(),
            GameCar::Unknown { .. } => None,
        }
    }

    /// The likeliest class that queries a spline and sets the steering.
    pub fn noticed_driver(&self) -> Option<&NoticedDriver> {
        self.driver_classes.iter().find_map(|class| class.noticed.as_ref())
    }

    /// A driver's class and values, if the project has that driver.
    pub fn values_for(&self, driver: &Tuning) -> Option<GameValues> {
        match driver_class::values_for(self.driver_classes.iter(), driver) {
            Some(values) => Some(values.game),
            None => self.follower.clone().filter(|_| is_like_follower(driver)),
        }
    }

    /// Why some of the values in `class` could not be taken for a driver file.
    pub fn refusals(&self, class: &str, driver: &Tuning) -> Vec<String> {
        let classes = self.driver_classes.iter().filter(|other| other.is_a(class));
        let values = driver_class::values_for(classes, driver);
        values.map(|DriverValues { warnings, .. }| warnings).unwrap_or_default()
    }

    /// The car of that name, in any case.
    pub fn car(&self, name: &str) -> Option<&ProjectCar> {
        self.cars.iter().find(|car| car.name.eq_ignore_ascii_case(name))
    }
}
