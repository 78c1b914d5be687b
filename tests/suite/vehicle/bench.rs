//! Stepping a car by hand.

use splinetune::vehicle::{
    Body, Car, CarTables, Controls, Ground, Preset, Pull, Response, Timestep, VehicleParams,
};

pub const FLAT: Ground = Ground { friction: 1.0, pull: Pull { x_mps2: 0.0, y_mps2: 0.0 } };
pub const DT_S: f64 = 1.0 / 60.0;

/// Holds the controls for some frames, from a speed.
pub fn hold(
    params: &VehicleParams,
    speed_mps: f64,
    controls: Controls,
    ground: Ground,
    frames: u32,
) -> (Body, Response) {
    let mut car = Car::new(&[params], Body { forward_mps: speed_mps, ..Body::default() });
    let table = CarTables::new(params);
    let response = (0..frames)
        .map(|_| car.step(&table, controls, ground, Timestep::whole(DT_S)))
        .reduce(|_, last| last);
    (car.body, response.unwrap())
}

/// A sedan with no drag, whose pedals answer at once.
pub fn plain() -> VehicleParams {
    VehicleParams {
        drag_coefficient: 0.0,
        pedal_rise_rate: 1e3,
        handbrake_rate: 1e3,
        ..Preset::Sedan.params()
    }
}
