//! Choosing a session's driver, and changing its text.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Session;
use crate::driver::Tuning;
use crate::driver::file::DriverFile;
use crate::formats::driver_file;

/// A driver that the user has picked or opened.
#[derive(Clone, Debug, PartialEq)]
pub struct DriverChoice {
    /// Its values are not looked at.
    pub driver: Tuning,
    /// The absolute path of its file. `None` for a built-in driver, or for text that has no file.
    pub path: Option<PathBuf>,
}

impl DriverChoice {
    /// A driver that is in no file of the user's.
    pub fn of(driver: impl Into<Tuning>) -> Self {
        Self { driver: driver.into(), path: None }
    }

    /// The driver that was read from the file at `path`.
    pub fn in_file(file: Arc<DriverFile>, path: &Path) -> Self {
        Self { driver: file.into(), path: std::path::absolute(path).ok() }
    }
}

impl Session {
    /// The file that the current driver was read from, if it has one.
    pub fn driver_file(&self) -> Option<&Path> {
        let name = self.scenario.setup.tuning.name();
        // A stash may have brought another driver since that file was opened.
        self.driver_path.as_deref().filter(|path| driver_file::name_for(path) == name)
    }

    /// Whether the tuning, In game or a stash has a driver file of the user's own.
    pub fn has_own_code(&self) -> bool {
        let stashed = self.stashes.iter().map(|stash| &stash.tuning);
        [&self.scenario.setup.tuning, &self.in_game]
            .into_iter()
            .chain(stashed)
            .any(Tuning::is_own_code)
    }

    /// Takes a driver. A new text of the current one keeps the user's values. Any other starts
    /// with its own, or the game's, and a tuning that would be lost is stashed.
    pub(super) fn choose_driver(&mut self, DriverChoice { driver, path }: DriverChoice) {
        self.draft.take_if(|draft| draft.name == driver.name());
        let current = &self.scenario.setup.tuning;
        let is_current = driver.name() == current.name();
        if is_current || path.is_some() {
            self.driver_path = path;
        }
        if is_current {
            if let Some(tuning) = driver.as_file() {
                self.replace_driver_text(tuning.file().clone());
            }
            return;
        }
        let car = &self.scenario.setup.vehicle;
        // The user's own code may have been typed here, and be in no file.
        let is_kept = (*current == current.starting_for(car) && !current.is_own_code())
            || (self.in_game_known && *current == self.in_game)
            || self.stashes.iter().any(|stash| stash.tuning == *current);
        let chosen = if self.in_game_known && self.in_game.has_driver_of(&driver) {
            self.in_game.clone()
        } else {
            driver.starting_for(car)
        };
        if !is_kept {
            let stem = current.name().to_string();
            self.stash(&stem);
        }
        self.scenario.setup.tuning = chosen;
        self.take_projects_driver_values();
    }

    /// Takes the driver of a tuning that is about to be taken, unless that is in use.
    pub(super) fn choose_driver_of(&mut self, tuning: &Tuning) {
        if !tuning.has_driver_of(&self.scenario.setup.tuning) {
            self.choose_driver(DriverChoice::of(tuning.clone()));
        }
    }

    /// Takes another text for the driver, with the user's values for the parameters that it still has.
    pub(super) fn replace_driver_text(&mut self, file: Arc<DriverFile>) {
        let setup = &mut self.scenario.setup;
        let old = &setup.tuning;
        let mut new = match old.as_file() {
            Some(tuning) => Tuning::File(tuning.carried_to(file)),
            None => Tuning::from(file),
        };
        // A value that has only just come to describe the car is given this car's.
        let described = old.car_values(&setup.vehicle);
        let mut car_values = new.car_values(&setup.vehicle);
        car_values.retain(|(spec, _)| !described.iter().any(|(other, _)| other.matches(spec)));
        new.apply(car_values);
        setup.tuning = new;
    }

    /// Until the user says what their game has, a tuning is compared with its own driver's starting values.
    pub(super) fn start_from_current_driver(&mut self) {
        let setup = &self.scenario.setup;
        if !self.in_game_known && !self.in_game.has_driver_of(&setup.tuning) {
            self.in_game = setup.tuning.starting_for(&setup.vehicle);
        }
    }
}
