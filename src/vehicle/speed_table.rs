//! Everything about a car that depends on its speed alone, worked out once.

use std::f64::consts::TAU;

use super::params::{Drive, Engine, VehicleParams};
use crate::math::{Cell, MPS_PER_MPH, Real, piecewise_linear};

const ROWS_PER_MPS: f64 = 10.0;
/// Above this speed the table is flat.
const TOP_SPEED_MPS: f64 = 150.0;

/// A car's pull, engine braking and steering at every speed.
///
/// Each row has the three values of [`AtSpeed`], and then their rise to the next row.
#[derive(Clone, Debug)]
pub struct SpeedTable<C = f64>(Vec<[C; 8]>);

/// What a car has at one speed.
#[derive(Clone, Copy, Debug)]
pub(super) struct AtSpeed<R> {
    /// The whole car's pull at full throttle.
    pub drive_n: R,
    /// The whole car's braking with the throttle closed.
    pub engine_brake_n: R,
    /// The share of the lock that the steering curve leaves.
    pub steering_scale: R,
}

impl<C: Cell> SpeedTable<C> {
    pub fn new(car: &VehicleParams) -> Self {
        let last_row = (TOP_SPEED_MPS * ROWS_PER_MPS) as usize;
        let values: Vec<_> =
            (0..=last_row + 1).map(|row| at_speed(car, row as f64 / ROWS_PER_MPS)).collect();
        let row = |[here, next]: &[AtSpeed<f64>; 2]| {
            [
                here.drive_n,
                here.engine_brake_n,
                here.steering_scale,
                0.0,
                next.drive_n - here.drive_n,
                next.engine_brake_n - here.engine_brake_n,
                next.steering_scale - here.steering_scale,
                0.0,
            ]
        };
        Self(C::table(values.array_windows().map(row)))
    }

    #[inline(always)]
    pub(super) fn at<R: Real<Cell = C>>(&self, speed_mps: R) -> AtSpeed<R> {
        let place = speed_mps.within(0.0, TOP_SPEED_MPS) * ROWS_PER_MPS;
        let [drive, brake, scale, _, drive_rise, brake_rise, scale_rise, _] = place.gather(&self.0);
        let share = place - place.floor();
        AtSpeed {
            drive_n: drive_rise.mul_add(share, drive),
            engine_brake_n: brake_rise.mul_add(share, brake),
            steering_scale: scale_rise.mul_add(share, scale),
        }
    }
}

fn at_speed(car: &VehicleParams, speed_mps: f64) -> AtSpeed<f64> {
    let steering_scale = piecewise_linear(&car.steering_curve, speed_mps / MPS_PER_MPH);
    if car.engine == Engine::ConstantPower {
        let by_power_n = f64::from(car.max_power) * 1e3 / speed_mps;
        let drive_n = f64::from(car.max_drive_force).min(by_power_n);
        return AtSpeed { drive_n, engine_brake_n: 0.0, steering_scale };
    }
    let shares = car.drive_shares();
    let radius_m = shares.front * f64::from(car.front_wheel_radius)
        + shares.rear * f64::from(car.rear_wheel_radius);
    let driven_wheels = if car.drive == Drive::All { 4.0 } else { 2.0 };
    let in_gear = |&gear: &f32| {
        let ratio = f64::from(gear) * f64::from(car.final_ratio);
        let rpm = (speed_mps / radius_m * ratio * 60.0 / TAU).max(car.idle_rpm.into());
        let share =
            if rpm > car.max_rpm.into() { 0.0 } else { piecewise_linear(&car.torque_curve, rpm) };
        let torque_nm = share * f64::from(car.max_torque);
        AtSpeed {
            drive_n: torque_nm * ratio * f64::from(car.efficiency) / radius_m,
            engine_brake_n: driven_wheels * rpm * f64::from(car.engine_brake_effect) / radius_m,
            steering_scale,
        }
    };
    // The car is in the gear that pulls hardest. On a tie, as when every gear is past the limit,
    // that is the last.
    let best = car.gears.iter().map(in_gear).max_by(|a, b| a.drive_n.total_cmp(&b.drive_n));
    best.unwrap_or(AtSpeed { drive_n: 0.0, engine_brake_n: 0.0, steering_scale })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vehicle::Preset;

    fn at(preset: Preset, speed_mps: f64) -> AtSpeed<f64> {
        SpeedTable::new(&preset.params()).at(speed_mps)
    }

    #[test]
    fn from_rest_a_geared_car_pulls_at_idle_in_first() {
        let sports = at(Preset::Sports, 0.0);
        assert!((sports.drive_n - 0.5 * 750.0 * 4.25 * 2.81 * 0.9 / 0.4).abs() < 0.01);
        assert!((sports.engine_brake_n - 2.0 * 900.0 * 0.2 / 0.4).abs() < 0.01);
        assert!((at(Preset::Offroad, 0.0).engine_brake_n - 4.0 * 1200.0 * 0.05 / 0.5).abs() < 0.01);
    }

    #[test]
    fn the_sedan_is_limited_by_force_and_then_by_power() {
        assert_eq!(at(Preset::Sedan, 0.0).drive_n, 4500.0);
        assert!((at(Preset::Sedan, 50.03).drive_n - 150e3 / 50.03).abs() < 0.01);
    }

    #[test]
    fn the_steering_curve_is_in_miles_an_hour() {
        assert!((at(Preset::Sports, 40.0 * MPS_PER_MPH).steering_scale - 0.6).abs() < 1e-6);
    }
}
