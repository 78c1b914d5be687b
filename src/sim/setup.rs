//! A value for every parameter.

use std::borrow::Cow;
use std::sync::Arc;

use super::Param;
use crate::course::{Avoidance, Conditions, CourseOptions, Stretch, Surroundings};
use crate::driver::Tuning;
use crate::params::{Slider, Value, ValueError, round_to_figures};
use crate::vehicle::{Limits, Part, Slot, StretchLimits, VehicleParams};

/// The error bound that a small car starts with, for each unit of its size. It is 0.2 m for the `rc10`.
const BOUND_PER_SIZE_M: f32 = 1.6;

/// The driver, the car and the conditions, each with all of its values.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    pub tuning: Tuning,
    /// With no part on it.
    pub vehicle: VehicleParams,
    /// At most one for each slot, in the slots' order.
    pub parts: Vec<Arc<Part>>,
    pub conditions: Conditions,
}

impl Setup {
    /// The tuning of `driver` and the conditions that a car starts with: the defaults, unless it is small.
    pub fn starting_with(driver: &Tuning, vehicle: VehicleParams) -> Self {
        let usual = Conditions::default();
        let error_bound = round_to_figures((BOUND_PER_SIZE_M * vehicle.size()).min(1.0), 2);
        let run_off = round_to_figures(usual.run_off * vehicle.size(), 3);
        Self {
            tuning: driver.starting_for(&vehicle),
            conditions: Conditions { error_bound, run_off, ..usual },
            vehicle,
            parts: Vec::new(),
        }
    }

    /// The same car and conditions, with another tuning.
    pub fn with_tuning(&self, tuning: Tuning) -> Self {
        Self {
            tuning,
            vehicle: self.vehicle.clone(),
            parts: self.parts.clone(),
            conditions: self.conditions.clone(),
        }
    }

    /// Every parameter that it has a value for.
    pub fn params(&self) -> impl Iterator<Item = Param> {
        Param::all(&self.tuning)
    }

    /// One of those, by [its name](Param::find).
    pub fn param(&self, name: &str) -> Result<Param, ValueError> {
        Param::named(&self.tuning, name)
    }

    /// `None` for a parameter of another driver.
    pub fn get(&self, param: Param) -> Option<Value> {
        match param {
            Param::Driver(spec) => self.tuning.get(spec),
            Param::Vehicle(row) => Some((row.get)(&self.vehicle)),
            Param::Conditions(row) => Some((row.get)(&self.conditions)),
        }
    }

    /// `None` for a parameter that is not a number, or is another driver's.
    pub fn number(&self, param: Param) -> Option<f32> {
        self.get(param)?.number()
    }

    /// Every parameter with its value.
    pub fn values(&self) -> impl Iterator<Item = (Param, Value)> {
        self.params().filter_map(|param| Some((param, self.get(param)?)))
    }

    /// Does nothing for a parameter of another driver.
    pub fn set(&mut self, param: Param, value: Value) {
        match param {
            Param::Driver(spec) => self.tuning.set(spec, value),
            Param::Vehicle(row) => (row.set)(&mut self.vehicle, value),
            Param::Conditions(row) => (row.set)(&mut self.conditions, value),
        }
    }

    pub fn apply(&mut self, values: impl IntoIterator<Item = (Param, Value)>) {
        for (param, value) in values {
            self.set(param, value);
        }
    }

    /// Whether a parameter has any effect with these switches and this engine.
    pub fn uses(&self, param: Param) -> bool {
        match param {
            Param::Driver(spec) => self.tuning.get(spec).is_some() && self.tuning.uses(spec),
            Param::Vehicle(row) => self.vehicle.uses(&row.spec),
            Param::Conditions(_) => true,
        }
    }

    pub fn differences_from(&self, other: &Self) -> impl Iterator<Item = Param> {
        self.params().filter(|&param| self.get(param) != other.get(param))
    }

    /// The range that a number's slider covers, for a car of this size.
    pub fn slider(&self, param: Param) -> Option<Slider> {
        param.spec().slider_for_size(self.vehicle.size())
    }

    /// The vehicle as it is driven, with its parts on.
    pub fn car(&self) -> Cow<'_, VehicleParams> {
        let mut car = Cow::Borrowed(&self.vehicle);
        for part in &self.parts {
            part.fit_to(car.to_mut());
        }
        car
    }

    /// The frames that a command takes to reach the car: its own, and those of the conditions.
    pub fn delay_frames(&self) -> usize {
        self.conditions.delay_frames() + self.car().input_delay_frames as usize
    }

    /// Puts a part in its slot. With `None`, the slot is emptied.
    pub fn fit(&mut self, slot: Slot, part: Option<Arc<Part>>) {
        self.parts.retain(|fitted| fitted.slot() != slot);
        self.parts.extend(part);
        self.parts.sort_by_key(|part| part.slot());
    }

    /// `None` if the driver does not look for obstacles.
    pub fn avoidance(&self) -> Option<Avoidance> {
        self.tuning.avoidance(&self.vehicle)
    }

    pub fn course_options(&self) -> CourseOptions {
        CourseOptions {
            rules: self.tuning.path_rules(),
            car_size: self.vehicle.size(),
            map_limits: self.conditions.map_limits,
        }
    }

    /// Whether the two can be driven side by side in a batch.
    pub fn shares_lanes_with(&self, other: &Self) -> bool {
        self.conditions.shares_lanes_with(&other.conditions)
            && self.course_options() == other.course_options()
            && self.tuning.shares_lanes_with(&other.tuning)
            && self.car().shares_lanes_with(&other.car())
    }

    /// What bounds the ideal lap.
    pub fn limits(&self, surroundings: &Surroundings) -> Limits {
        let top_mps = self.tuning.top_speed_mps();
        let bounds = |stretch: &Stretch| {
            let [from_m, _] = stretch.span_m;
            StretchLimits {
                from_m,
                friction: stretch.friction_or(self.conditions.surface_friction),
                top_speed_mps: stretch.limited(top_mps),
            }
        };
        Limits::over(&self.car(), surroundings.stretches.iter().map(bounds))
    }

    /// Whether the driver goes by values that describe the car, and they are not this car's.
    pub fn driver_mistakes_car(&self) -> bool {
        let mut values = self.tuning.car_values(&self.vehicle);
        values.retain(|(spec, _)| self.tuning.uses(spec));
        !self.tuning.has_values(&values)
    }

    /// Makes the driver's values that describe the car follow it, if they are in use. They stay
    /// if the user has given some of their own, which were neither the defaults nor `before`'s car's.
    pub fn follow_car_since(&mut self, before: &Self) {
        if !self.driver_mistakes_car() {
            return;
        }
        let values = self.tuning.car_values(&self.vehicle);
        let defaults = self.tuning.defaults();
        let are_defaults =
            values.iter().all(|(spec, _)| self.tuning.get(spec) == defaults.get(spec));
        if are_defaults || self.tuning.has_values(&self.tuning.car_values(&before.vehicle)) {
            self.tuning.apply(values);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vehicle::Preset;

    #[test]
    fn every_row_is_found_by_name_and_reads_back_its_own_values() {
        for preset in Preset::ALL {
            let setup = Setup { vehicle: preset.params(), ..Setup::default() };
            assert_eq!(setup.values().count(), setup.params().count());
            for (param, value) in setup.values() {
                let spec = param.spec();
                assert_eq!(setup.param(spec.name).unwrap().spec(), spec);
                assert_eq!(spec.parse(&value.to_string()), Ok(value));
                assert!(spec.help.ends_with('.'), "{}", spec.name);
            }
        }
    }
}
