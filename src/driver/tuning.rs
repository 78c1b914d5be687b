//! A driver and its values.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::Driver;
use super::file::{DriverFile, FileTuning};
use super::follower::FollowerParams;
use crate::params::{Assignment, Spec, Value};
use crate::telemetry::{Signal, SignalGroup, SignalRole};
use crate::vehicle::VehicleParams;

/// One of the drivers, with a value for each of its parameters. It has the methods of [`Driver`].
#[derive(Clone, Debug, PartialEq)]
pub enum Tuning {
    Follower(FollowerParams),
    File(FileTuning),
}

impl From<Arc<DriverFile>> for Tuning {
    /// With the defaults that the file declares.
    fn from(file: Arc<DriverFile>) -> Self {
        Self::File(FileTuning::new(file))
    }
}

impl Default for Tuning {
    fn default() -> Self {
        Self::Follower(FollowerParams::default())
    }
}

impl Deref for Tuning {
    type Target = dyn Driver;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Follower(follower) => follower,
            Self::File(file) => file,
        }
    }
}

impl DerefMut for Tuning {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Follower(follower) => follower,
            Self::File(file) => file,
        }
    }
}

impl Tuning {
    /// `None` for any other driver.
    pub fn as_follower(&self) -> Option<&FollowerParams> {
        if let Self::Follower(follower) = self { Some(follower) } else { None }
    }

    /// `None` for a driver that is not a driver file.
    pub fn as_file(&self) -> Option<&FileTuning> {
        if let Self::File(file) = self { Some(file) } else { None }
    }

    /// Whether one controller can drive both, each in a lane of its own.
    pub fn shares_lanes_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Follower(one), Self::Follower(other)) => one.shares_lanes_with(other),
            (Self::File(one), Self::File(other)) => one.has_file_of(other),
            _ => false,
        }
    }

    /// The same driver with its declared defaults.
    pub fn defaults(&self) -> Self {
        let mut defaults = self.clone();
        defaults.reset();
        defaults
    }

    /// The same driver with the values that this car should start with.
    pub fn starting_for(&self, car: &VehicleParams) -> Self {
        let mut starting = self.clone();
        starting.reset_for(car);
        starting
    }

    /// Every parameter with its value.
    pub fn values(&self) -> impl Iterator<Item = Assignment> {
        self.specs().iter().filter_map(|&spec| Some((spec, self.get(spec)?)))
    }

    /// The values that `other` does not have.
    pub fn changes_from(&self, other: &Self) -> impl Iterator<Item = Assignment> {
        self.values().filter(|(spec, value)| other.get(spec).as_ref() != Some(value))
    }

    /// Whether it has all of these values.
    pub fn has_values(&self, values: &[Assignment]) -> bool {
        values.iter().all(|(spec, value)| self.get(spec).as_ref() == Some(value))
    }

    pub fn apply<'a>(&mut self, values: impl IntoIterator<Item = (&'a Spec, Value)>) {
        for (spec, value) in values {
            self.set(spec, value);
        }
    }

    /// The signals of a group that a run with this driver has, in the order of a trace.
    pub fn signals_in(&self, group: SignalGroup) -> Vec<Signal> {
        // A driver's reading of the curvature stands next to the road's own.
        let (readings, own): (Vec<_>, Vec<_>) =
            self.signals().into_iter().partition(|signal| signal.has_role(SignalRole::Curvature));
        if group == SignalGroup::Driver {
            return own;
        }
        let mut signals = Vec::new();
        for &signal in Signal::COMMON.iter().filter(|signal| signal.group() == group) {
            signals.push(signal);
            if signal == Signal::Curvature {
                signals.extend(&readings);
            }
        }
        signals
    }

    /// The signal, common or the driver's own, that has this column in a trace.
    pub fn signal_named(&self, column: &str) -> Option<Signal> {
        let mut signals = Signal::COMMON.iter().copied().chain(self.signals());
        signals.find(|signal| signal.column() == column)
    }

    /// The driver's signals that play a role.
    pub fn signals_with(&self, role: SignalRole) -> Vec<Signal> {
        self.signals().into_iter().filter(|signal| signal.has_role(role)).collect()
    }
}
