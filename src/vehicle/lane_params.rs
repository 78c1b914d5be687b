//! Gathering one value from the car of each lane.

use super::axles::Axles;
use super::params::VehicleParams;
use crate::math::Real;

/// The car of each lane.
#[derive(Clone, Copy)]
pub(super) struct LaneParams<'a, R> {
    cars: &'a [&'a VehicleParams],
    /// Any number of the kind that is to be made.
    like: R,
}

impl<'a, R: Real> LaneParams<'a, R> {
    pub fn new(cars: &'a [&'a VehicleParams], like: R) -> Self {
        Self { cars, like }
    }

    /// A car to read the switches from, which all lanes share.
    pub fn shared(self) -> &'a VehicleParams {
        self.cars[0]
    }

    /// One value of each lane's car.
    pub fn each<T: Into<f64>>(self, value: impl Fn(&VehicleParams) -> T) -> R {
        self.like.per_lane(|lane| value(self.cars[lane]).into())
    }

    /// One value for each axle of each lane's car.
    pub fn each_axle(self, values: impl Fn(&VehicleParams) -> Axles<f64>) -> Axles<R> {
        Axles { front: self.each(|car| values(car).front), rear: self.each(|car| values(car).rear) }
    }
}
