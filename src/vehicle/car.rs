//! A car in motion: its body, and the model that moves it.

use super::body::{Body, Ground};
use super::controls::{Controls, Response};
use super::lane_params::LaneParams;
use super::params::{Mover, VehicleParams};
use super::pawn::PawnModel;
use super::rail::RailModel;
use super::speed_table::SpeedTable;
use super::wheeled::WheeledModel;
use crate::math::Real;
use crate::road::Path;

/// What moves a car. There is one for each [`Mover`].
#[derive(Clone, Copy, Debug)]
enum VehicleModel<R> {
    Wheeled,
    Pawn(PawnModel<R>),
    Rail(RailModel<R>),
}

/// One car, or a car in each lane.
#[derive(Clone, Copy, Debug)]
pub struct Car<R = f64> {
    pub body: Body<R>,
    /// Where its steering and its pedals stand, if it has any.
    inputs: Controls<R>,
    wheeled: WheeledModel<R>,
    model: VehicleModel<R>,
}

impl<R: Real> Car<R> {
    /// A car with its controls released, and the values of each lane in turn.
    pub fn new(cars: &[&VehicleParams], body: Body<R>) -> Self {
        let lanes = LaneParams::new(cars, body.x_m);
        let model = match lanes.shared().mover {
            Mover::Wheels => VehicleModel::Wheeled,
            Mover::Pawn => VehicleModel::Pawn(PawnModel::new(lanes)),
            Mover::Rail => VehicleModel::Rail(RailModel::new(lanes)),
        };
        Self {
            body,
            inputs: Controls::released(body.x_m),
            wheeled: WheeledModel::new(cars, body.x_m),
            model,
        }
    }

    /// Puts a rail's cart on the path, at this distance along it. Any other car stays where it is.
    pub fn mount(&mut self, path: &Path<R::Cell>, along_m: R) {
        if let VehicleModel::Rail(rail) = &mut self.model {
            rail.along_m = along_m;
            self.keep_to(path, &mut Response::without_wheels(self.inputs, along_m), 1.0);
            self.body.yaw_rate_rad_per_s = along_m.constant(0.0);
        }
    }

    /// Drives for one step of physics. `table` is the one for this car's values.
    #[inline(always)]
    pub fn step(
        &mut self,
        table: &SpeedTable<R::Cell>,
        wanted: Controls<R>,
        ground: Ground<R>,
        dt_s: f64,
    ) -> Response<R> {
        let Self { body, inputs, wheeled, model } = self;
        match model {
            VehicleModel::Wheeled => wheeled.step(body, inputs, table, wanted, ground, dt_s),
            VehicleModel::Pawn(pawn) => pawn.step(body, wanted, dt_s),
            VehicleModel::Rail(rail) => rail.step(body, wanted, ground, dt_s),
        }
    }

    pub fn has_wheels(&self) -> bool {
        matches!(self.model, VehicleModel::Wheeled)
    }

    /// [`Self::step`] for a car that is known to have wheels.
    #[inline(always)]
    pub fn step_wheeled(
        &mut self,
        table: &SpeedTable<R::Cell>,
        wanted: Controls<R>,
        ground: Ground<R>,
        dt_s: f64,
    ) -> Response<R> {
        self.wheeled.step(&mut self.body, &mut self.inputs, table, wanted, ground, dt_s)
    }

    /// Moves a rail's cart to where its steps have taken it. Call it after each frame's steps.
    #[inline(always)]
    pub fn keep_to(&mut self, path: &Path<R::Cell>, response: &mut Response<R>, dt_s: f64) {
        if let VehicleModel::Rail(rail) = &self.model {
            let body = &mut self.body;
            response.tyres.sideways_mps2 = rail.along_m.vectorized(
                #[inline(always)]
                || rail.place(body, path, dt_s),
            );
        }
    }
}
