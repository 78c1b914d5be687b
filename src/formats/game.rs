//! What the user's Unreal project says about their driver and their car.

use std::path::PathBuf;

use crate::course::Placement;
use crate::driver::Tuning;
use crate::params::Value;
use crate::sim::{Param, Setup};
use crate::vehicle::{Preset, VehicleParams};

/// One value that the project sets.
#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    pub param: Param,
    pub value: Value,
    /// The file or actor that sets it.
    pub origin: String,
}

/// A property of the driver's component, whether or not it is simulated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameProperty {
    /// As the project spells it.
    pub name: String,
    /// Its value as the Details panel would copy it. It is empty if that could not be read.
    pub text: String,
    /// It is known to stand in the same Details category as the driver's values.
    pub is_in_category: bool,
}

/// The values that were read from a project, and where they came from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GameValues {
    /// The driver's values and the car's.
    pub found: Vec<Found>,
    /// The name of the Blueprint, class or placed actor that the car's values are those of.
    pub vehicle_name: Option<String>,
    /// The folder of their project, or the file of a level that is in none. It is not stored.
    pub home: Option<PathBuf>,
    /// The driver's properties that are not simulated.
    pub unsimulated: Vec<String>,
    /// Those of `found` that are plain C++ members, which the editor cannot set.
    pub in_code: Vec<String>,
    /// All that is known of the component's properties. They are not stored.
    pub properties: Vec<GameProperty>,
    /// The driver's class, if one was found.
    pub class: Option<String>,
    /// The C++ module of that class.
    pub module: Option<String>,
    /// The label of the placed car or PlayerStart.
    pub car: Option<String>,
    /// Where that stands, if a car would set off from there.
    pub start: Option<Placement>,
}

impl GameValues {
    /// They say nothing of a driver or a car.
    pub fn is_empty(&self) -> bool {
        self.found.is_empty() && self.class.is_none()
    }

    pub fn has_vehicle(&self) -> bool {
        self.found.iter().any(Found::is_of_vehicle)
    }

    /// Those of the car, without the driver's or the start.
    pub fn vehicle_only(self) -> Self {
        let found = self.found.into_iter().filter(Found::is_of_vehicle).collect();
        Self { found, vehicle_name: self.vehicle_name, home: self.home, ..Self::default() }
    }

    /// Drops those of the car.
    pub fn forget_vehicle(&mut self) {
        self.found.retain(|found| !found.is_of_vehicle());
        self.vehicle_name = None;
    }

    /// Where the project sets a parameter, if it does.
    pub fn origin(&self, param: Param) -> Option<&str> {
        self.found.iter().find(|found| found.param == param).map(|found| found.origin.as_str())
    }

    fn over(&self, mut setup: Setup) -> Setup {
        setup.apply(self.found.iter().map(|found| (found.param, found.value.clone())));
        setup
    }

    /// The game's values for a driver, over that driver's defaults.
    pub fn tuning(&self, driver: &Tuning) -> Tuning {
        self.over(Setup { tuning: driver.defaults(), ..Setup::default() }).tuning
    }

    /// No file has the yaw inertia, so the preset's grows with the mass.
    pub fn vehicle(&self, preset: Preset) -> VehicleParams {
        let base = preset.params();
        let found = self.over(Setup { vehicle: base.clone(), ..Setup::default() }).vehicle;
        VehicleParams { yaw_inertia: base.yaw_inertia * (found.mass / base.mass), ..found }
    }

    /// These values, with the driver's or the car's replaced by those that `newer` has.
    pub fn updated(&self, mut newer: Self) -> Self {
        let has_driver = newer.class.is_some();
        let has_vehicle = newer.has_vehicle();
        let is_replaced =
            |found: &Found| if found.is_of_vehicle() { has_vehicle } else { has_driver };
        newer.found.extend(self.found.iter().filter(|found| !is_replaced(found)).cloned());
        let whose = if has_driver { &newer } else { self };
        let Self { unsimulated, in_code, properties, class, module, .. } = whose.clone();
        Self {
            found: newer.found,
            vehicle_name: if has_vehicle { newer.vehicle_name } else { self.vehicle_name.clone() },
            home: newer.home.or_else(|| self.home.clone()),
            unsimulated,
            in_code,
            properties,
            class,
            module,
            car: self.car.clone(),
            start: self.start,
        }
    }

    /// These values, with the car standing where `level` has it.
    pub fn placed_as(&self, level: &Self) -> Self {
        Self { car: level.car.clone(), start: level.start, ..self.clone() }
    }

    pub fn unsimulated_warning(&self) -> Option<String> {
        let names = self.unsimulated.join(", ");
        (!names.is_empty())
            .then(|| format!("Your component has properties that are not simulated: {names}"))
    }
}

impl Found {
    pub fn is_of_vehicle(&self) -> bool {
        matches!(self.param, Param::Vehicle(_))
    }
}
