//! The one table of parameters, over its three owners.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Conditions, Stretch, Surroundings};
use crate::follower::FollowerParams;
use crate::math::{M_PER_CM, piecewise_linear};
use crate::params::{Row, Spec, Table, Value, ValueError, nearest_name};
use crate::vehicle::{Limits, Part, Slot, VehicleParams};

/// A value for every parameter.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    pub follower: FollowerParams,
    /// With no part on it.
    pub vehicle: VehicleParams,
    /// At most one for each slot, in the slots' order.
    pub parts: Vec<Arc<Part>>,
    pub conditions: Conditions,
}

/// A row of the table, and its owner.
#[derive(Clone, Copy, Debug)]
pub enum Param {
    Follower(&'static Row<FollowerParams>),
    Vehicle(&'static Row<VehicleParams>),
    Conditions(&'static Row<Conditions>),
}

impl Param {
    pub fn all() -> impl Iterator<Item = Self> {
        (FollowerParams::ROWS.iter().map(Self::Follower))
            .chain(VehicleParams::ROWS.iter().map(Self::Vehicle))
            .chain(Conditions::ROWS.iter().map(Self::Conditions))
    }

    /// Letter case, spaces and underscores do not matter, since Unreal shows a name all three ways.
    pub fn named(name: &str) -> Result<Self, ValueError> {
        Self::in_unreal(name).ok_or_else(|| {
            let nearest = nearest_name(name, Self::all().map(|param| param.spec().name));
            ValueError::UnknownName { name: name.into(), nearest: nearest.unwrap_or_default() }
        })
    }

    /// The parameter that a property of Unreal's is, if any. A switch there has a `b` in front.
    pub fn in_unreal(name: &str) -> Option<Self> {
        let bare = name.replace([' ', '_'], "");
        let is_it = |spec: &Spec| {
            spec.name.eq_ignore_ascii_case(&bare) || bare.strip_prefix('b') == Some(spec.name)
        };
        Self::all().find(|param| is_it(param.spec()))
    }

    /// Its group, told apart from the other owners' groups.
    pub fn heading(self) -> String {
        let group = self.spec().group;
        if let Self::Vehicle(_) = self {
            format!("Vehicle: {}", group.to_lowercase())
        } else {
            group.into()
        }
    }

    pub fn spec(self) -> &'static Spec {
        match self {
            Self::Follower(row) => &row.spec,
            Self::Vehicle(row) => &row.spec,
            Self::Conditions(row) => &row.spec,
        }
    }
}

impl PartialEq for Param {
    fn eq(&self, other: &Self) -> bool {
        self.spec().name == other.spec().name
    }
}

impl Setup {
    pub fn get(&self, param: Param) -> Value {
        match param {
            Param::Follower(row) => (row.get)(&self.follower),
            Param::Vehicle(row) => (row.get)(&self.vehicle),
            Param::Conditions(row) => (row.get)(&self.conditions),
        }
    }

    pub fn set(&mut self, param: Param, value: Value) {
        match param {
            Param::Follower(row) => (row.set)(&mut self.follower, value),
            Param::Vehicle(row) => (row.set)(&mut self.vehicle, value),
            Param::Conditions(row) => (row.set)(&mut self.conditions, value),
        }
    }

    /// The vehicle as it is driven, with its parts on.
    pub fn car(&self) -> Cow<'_, VehicleParams> {
        let mut car = Cow::Borrowed(&self.vehicle);
        self.parts.iter().for_each(|part| part.fit_to(car.to_mut()));
        car
    }

    /// With `None`, the slot is emptied.
    pub fn fit(&mut self, slot: Slot, part: Option<Arc<Part>>) {
        self.parts.retain(|fitted| fitted.slot() != slot);
        self.parts.extend(part);
        self.parts.sort_by_key(|part| part.slot());
    }

    /// Whether the two make the same course of one route.
    pub fn builds_course_as(&self, other: &Self) -> bool {
        self.follower.builds_path_as(&other.follower)
            && self.vehicle.size() == other.vehicle.size()
            && self.conditions.map_limits == other.conditions.map_limits
    }

    /// Whether the two can be driven side by side in a batch.
    pub fn shares_lanes_with(&self, other: &Self) -> bool {
        let timing = |Self { conditions: c, .. }: &Self| {
            (c.frame_rate, c.delay_frames(), c.substeps, c.laps, c.randomness())
        };
        timing(self) == timing(other)
            && self.builds_course_as(other)
            && self.follower.shares_lanes_with(&other.follower)
            && self.car().shares_lanes_with(&other.car())
    }

    /// Whether a parameter has any effect with these upgrades and this engine.
    pub fn uses(&self, param: Param) -> bool {
        match param {
            Param::Follower(row) => self.follower.uses(&row.spec),
            Param::Vehicle(row) => self.vehicle.uses(&row.spec),
            Param::Conditions(_) => true,
        }
    }

    pub fn differences_from(&self, other: &Self) -> impl Iterator<Item = Param> {
        Param::all().filter(|&param| self.get(param) != other.get(param))
    }

    /// What bounds the ideal lap.
    pub fn limits(&self, surroundings: &Surroundings) -> Limits {
        let top_mps = f64::from(self.follower.max_speed) * M_PER_CM;
        let bounds = |stretch: &Stretch| {
            let friction =
                stretch.friction.map_or(self.conditions.surface_friction, |(friction, _)| friction);
            (
                stretch.span_m[0],
                friction,
                stretch.limit_mps.map_or(top_mps, |(limit_mps, _)| limit_mps.min(top_mps)),
            )
        };
        Limits::over(&self.car(), surroundings.stretches.iter().map(bounds))
    }

    /// The values that tell FeedForward how this car steers.
    pub fn steering_of_car(&self) -> Vec<(Param, Value)> {
        let car = &self.vehicle;
        let number = |value: f32| Value::Number(value).rounded(4);
        let scales = [0, 20, 60, 120].map(|mph| {
            (
                format!("CarScaleAt{mph}Mph"),
                number(
                    (piecewise_linear(&car.steering_curve, mph.into()) as f32).clamp(0.01, 100.0),
                ),
            )
        });
        let rest = [
            ("CarWheelbase".into(), number(100.0 * car.wheelbase_m())),
            ("CarLock".into(), number((car.max_steer_angle * car.steer_share_at_centre).max(1.0))),
            ("CarSquaresSteering".into(), Value::Switch(car.squared_steering)),
        ];
        rest.into_iter()
            .chain(scales)
            .map(|(name, value)| (Param::named(&name).expect("it is one of ours"), value))
            .collect()
    }

    /// Whether FeedForward's values describe the car of `other`.
    pub fn steers_as(&self, other: &Self) -> bool {
        other.steering_of_car().into_iter().all(|(param, value)| self.get(param) == value)
    }

    /// With FeedForward on, its values follow the car, unless the user has given some of their own.
    pub fn follow_car_since(&mut self, before: &Self) {
        if self.follower.feed_forward
            && (self.steers_as(before) || self.steers_as(&Self::default()))
        {
            self.apply(self.steering_of_car());
        }
    }

    pub fn apply(&mut self, values: impl IntoIterator<Item = (Param, Value)>) {
        values.into_iter().for_each(|(param, value)| self.set(param, value));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::params::Kind;
    use crate::vehicle::Preset;

    #[test]
    fn every_row_is_found_by_name_and_reads_back_its_own_values() {
        for preset in Preset::ALL {
            let setup = Setup { vehicle: preset.params(), ..Setup::default() };
            for param in Param::all() {
                let (spec, value) = (param.spec(), setup.get(param));
                assert_eq!(Param::named(spec.name).unwrap().spec(), spec);
                assert_eq!(spec.parse(&value.to_string()), Ok(value));
                assert!(spec.help.ends_with('.'), "{}", spec.name);
            }
        }
    }

    #[test]
    fn no_slider_reaches_an_impossible_value() {
        for spec in Param::all().map(Param::spec) {
            if let Kind::Number(slider) | Kind::Count(slider) = spec.kind {
                assert!(
                    spec.allowed[0] <= slider.low && slider.high <= spec.allowed[1],
                    "{}",
                    spec.name
                );
            }
        }
    }

    #[test]
    fn a_slip_in_a_name_is_answered_with_the_nearest() {
        let error = Param::named("LookAhedBase").unwrap_err();
        assert!(matches!(error, ValueError::UnknownName { nearest: "LookAheadBase", .. }));
        assert_eq!(Param::named("look_ahead_base"), Param::named("Look Ahead Base"));
    }
}
