//! The one table of parameters, over its three owners.

use crate::course::Conditions;
use crate::driver::Tuning;
use crate::params::{Row, Spec, Table, ValueError, nearest_name};
use crate::vehicle::VehicleParams;

/// Whose value a parameter is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Driver,
    Vehicle,
    Conditions,
}

impl Owner {
    /// What messages call it. It is also the prefix in a name such as `Vehicle.MaxSteerAngle`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Driver => "driver",
            Self::Vehicle => "vehicle",
            Self::Conditions => "conditions",
        }
    }
}

/// A row of the table. The driver's rows depend on which driver it is.
#[derive(Clone, Copy, Debug)]
pub enum Param {
    Driver(&'static Spec),
    Vehicle(&'static Row<VehicleParams>),
    Conditions(&'static Row<Conditions>),
}

impl Param {
    pub const ERROR_BOUND: Self = Self::Conditions(&Conditions::ROW.error_bound);
    pub const RUN_OFF: Self = Self::Conditions(&Conditions::ROW.run_off);
    pub const LAPS: Self = Self::Conditions(&Conditions::ROW.laps);

    /// The driver's parameters, then the vehicle's, then the conditions.
    pub fn all(driver: &Tuning) -> impl Iterator<Item = Self> {
        (driver.specs().iter().copied().map(Self::Driver))
            .chain(VehicleParams::ROWS.iter().copied().map(Self::Vehicle))
            .chain(Conditions::ROWS.iter().copied().map(Self::Conditions))
    }

    /// Finds a parameter as [`Self::find`] does, or else names the nearest.
    pub fn named(driver: &Tuning, name: &str) -> Result<Self, ValueError> {
        Self::find(driver, name).ok_or_else(|| {
            let nearest = nearest_name(name, Self::all(driver).map(|param| param.spec().name));
            ValueError::UnknownName { name: name.into(), nearest: nearest.unwrap_or_default() }
        })
    }

    /// Finds a parameter by any spelling that [`Spec::is_called`] takes. The driver's own names come
    /// first, and a prefix such as `Vehicle.` picks out another owner's.
    pub fn find(driver: &Tuning, name: &str) -> Option<Self> {
        // A driver file's own name may have a dot in it, as `Offset.X` has.
        if let Some(&own) = driver.specs().iter().find(|spec| spec.is_called(name)) {
            return Some(Self::Driver(own));
        }
        let (prefix, name) = match name.split_once('.') {
            Some((prefix, name)) => (Some(prefix), name),
            None => (None, name),
        };
        let is_owned = |param: &Self| {
            prefix.is_none_or(|prefix| prefix.eq_ignore_ascii_case(param.owner().name()))
        };
        Self::all(driver).filter(is_owned).find(|param| param.spec().is_called(name))
    }

    /// The name by which [`Self::find`] finds it, which has a prefix if the driver has taken its own.
    pub fn unique_name(self, driver: &Tuning) -> String {
        let name = self.spec().name;
        match self.owner() {
            _ if Self::find(driver, name) == Some(self) => name.into(),
            Owner::Driver => name.into(),
            Owner::Vehicle => format!("Vehicle.{name}"),
            Owner::Conditions => format!("Conditions.{name}"),
        }
    }

    /// Whether it only says what counts as a pass, and moves no car.
    pub fn is_of_verdict(self) -> bool {
        [Self::ERROR_BOUND, Self::RUN_OFF].contains(&self)
    }

    pub fn owner(self) -> Owner {
        match self {
            Self::Driver(_) => Owner::Driver,
            Self::Vehicle(_) => Owner::Vehicle,
            Self::Conditions(_) => Owner::Conditions,
        }
    }

    pub fn spec(self) -> &'static Spec {
        match self {
            Self::Driver(spec) => spec,
            Self::Vehicle(row) => &row.spec,
            Self::Conditions(row) => &row.spec,
        }
    }

    /// Its group, told apart from the other owners' groups.
    pub fn heading(self) -> String {
        let group = self.spec().group;
        match self.owner() {
            Owner::Vehicle => format!("Vehicle: {}", group.to_lowercase()),
            Owner::Driver | Owner::Conditions => group.into(),
        }
    }
}

impl PartialEq for Param {
    fn eq(&self, other: &Self) -> bool {
        self.owner() == other.owner() && self.spec().matches(other.spec())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_in_a_name_is_answered_with_the_nearest() {
        let named = |name| Param::named(&Tuning::default(), name);
        let error = named("LookAhedBase").unwrap_err();
        assert!(matches!(error, ValueError::UnknownName { nearest: "LookAheadBase", .. }));
        assert_eq!(named("look_ahead_base"), named("Look Ahead Base"));
    }

    #[test]
    fn a_prefix_picks_the_owner() {
        let find = |name| Param::find(&Tuning::default(), name);
        assert_eq!(find("Vehicle.Mass"), Some(Param::Vehicle(&VehicleParams::ROW.mass)));
        assert_eq!(find("Vehicle.MaxSpeed"), None);
    }

    #[test]
    fn no_slider_reaches_an_impossible_value() {
        for spec in Param::all(&Tuning::default()).map(Param::spec) {
            let [low, high] = spec.allowed;
            let inside =
                spec.slider().is_none_or(|slider| low <= slider.low && slider.high <= high);
            assert!(inside, "{}", spec.name);
        }
    }
}
