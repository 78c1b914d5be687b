//! A car in motion: its body, and the model that moves it.

use super::body::Body;
use super::controls::{Controls, Response};
use super::ground::Ground;
use super::lane_params::LaneParams;
use super::params::{Mover, VehicleParams};
use super::pawn::PawnModel;
use super::rail::RailModel;
use super::tables::CarTables;
use super::timestep::Timestep;
use super::wheeled::WheeledModel;
use crate::math::Real;
use crate::road::Path;

/// What moves a car. There is one for each [`Mover`].
#[derive(Clone, Copy, Debug)]
enum VehicleModel<R> {
    Wheeled(WheeledModel<R>),
    Pawn(PawnModel<R>),
    Rail(RailModel<R>),
}

/// One car, or a car in each lane.
#[derive(Clone, Copy, Debug)]
pub struct Car<R = f64> {
    pub body: Body<R>,
    model: VehicleModel<R>,
}

impl<R: Real> Car<R> {
    /// A car with its controls released, and the values of each lane in turn.
    pub fn new(cars: &[&VehicleParams], body: Body<R>) -> Self {
        let lanes = LaneParams::new(cars, body.x_m);
        let model = match lanes.shared().mover {
            Mover::Wheels => VehicleModel::Wheeled(WheeledModel::new(cars, body.x_m)),
            Mover::Pawn => VehicleModel::Pawn(PawnModel::new(lanes)),
            Mover::Rail => VehicleModel::Rail(RailModel::new(lanes)),
        };
        Self { body, model }
    }

    /// Puts a rail's cart on the path, at this distance along it. Any other car stays where it is.
    pub fn mount(&mut self, path: &Path<R::Cell>, along_m: R) {
        if let VehicleModel::Rail(rail) = &mut self.model {
            rail.along_m = along_m;
            let mut response = Response::without_wheels(Controls::released(along_m), along_m);
            self.keep_to(path, &mut response, 1.0);
            self.body.yaw_rate_rad_per_s = along_m.constant(0.0);
        }
    }

    /// Drives for one step of physics. `tables` are those of this car's values.
    #[inline(always)]
    pub fn step(
        &mut self,
        tables: &CarTables<R::Cell>,
        wanted: Controls<R>,
        ground: Ground<R>,
        time: Timestep,
    ) -> Response<R> {
        let Self { body, model } = self;
        match model {
            VehicleModel::Wheeled(wheeled) => wheeled.step(body, tables, wanted, ground, time),
            VehicleModel::Pawn(pawn) => pawn.step(body, wanted, time.physics_s),
            VehicleModel::Rail(rail) => rail.step(body, wanted, ground, time.physics_s),
        }
    }

    pub fn has_wheels(&self) -> bool {
        matches!(self.model, VehicleModel::Wheeled(_))
    }

    /// [`Self::step`] for a car that [has wheels](Self::has_wheels), with no code for other movers.
    #[inline(always)]
    pub fn step_wheeled(
        &mut self,
        tables: &CarTables<R::Cell>,
        wanted: Controls<R>,
        ground: Ground<R>,
        time: Timestep,
    ) -> Response<R> {
        let VehicleModel::Wheeled(wheeled) = &mut self.model else {
            unreachable!("the caller has checked for wheels")
        };
        wheeled.step(&mut self.body, tables, wanted, ground, time)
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
