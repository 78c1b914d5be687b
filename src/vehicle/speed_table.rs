//! Everything about a car that depends on its speed and its gear alone, worked out once.

use std::f64::consts::TAU;

use super::params::{Drive, Engine, VehicleParams};
use crate::math::{Cell, MPS_PER_MPH, Real, piecewise_linear};

const ROWS_PER_MPS: f64 = 10.0;
/// Above this speed the table is flat.
const TOP_SPEED_MPS: f64 = 150.0;
const ROWS_PER_GEAR: usize = (TOP_SPEED_MPS * ROWS_PER_MPS) as usize + 1;
/// No car goes this fast.
const NEVER_MPS: f64 = 1e9;

/// The table's number for reverse. A table for no gearbox has this one gear.
pub(super) const REVERSE_GEAR: f64 = 0.0;
/// The table's number for first gear, which the higher ones count on from.
pub(super) const FIRST_GEAR: f64 = 1.0;

/// A car's pull, engine braking and steering at every speed, in each of its gears.
#[derive(Clone, Debug)]
pub(super) struct SpeedTable<C = f64> {
    /// One gear after another. Each has an [`AtSpeed`], with the rise of its first three values to
    /// the next row.
    rows: Vec<[C; 8]>,
}

/// What a car has at one speed, in one gear.
#[derive(Clone, Copy, Debug)]
pub(super) struct AtSpeed<R> {
    /// The whole car's pull at full throttle.
    pub drive_n: R,
    /// The whole car's braking with the throttle closed.
    pub engine_brake_n: R,
    /// The share of the lock that the steering curve leaves.
    pub steering_scale: R,
    /// The gearbox leaves this gear above and below these speeds.
    pub change_up_mps: R,
    pub change_down_mps: R,
}

/// One gear of a car.
struct Gear<'a> {
    car: &'a VehicleParams,
    /// With the final ratio.
    ratio: f64,
    /// The mean radius of the driven wheels.
    radius_m: f64,
    /// Reverse only ever brakes here, since the car never goes backward.
    drives: bool,
    change_up_mps: f64,
    change_down_mps: f64,
}

impl<'a> Gear<'a> {
    /// A forward gear that is never left.
    fn new(car: &'a VehicleParams, gear_ratio: f32) -> Self {
        let shares = car.drive_shares();
        Self {
            car,
            ratio: f64::from(gear_ratio) * f64::from(car.final_ratio),
            radius_m: shares.front * f64::from(car.front_wheel_radius)
                + shares.rear * f64::from(car.rear_wheel_radius),
            drives: true,
            change_up_mps: NEVER_MPS,
            change_down_mps: -NEVER_MPS,
        }
    }

    /// The forward gear at this place in the gearbox, counting from 0.
    fn forward(car: &'a VehicleParams, index: usize) -> Self {
        let ratios = car.forward_gears();
        let mut gear = Self::new(car, ratios[index]);
        let change_mps_per_rpm = car.change_rpm_scale() / gear.rpm_per_mps();
        if index > 0 {
            gear.change_down_mps = f64::from(car.change_down_rpm) * change_mps_per_rpm;
        }
        if index + 1 < ratios.len() {
            let by_rpm_mps = f64::from(car.change_up_rpm) * change_mps_per_rpm;
            gear.change_up_mps = by_rpm_mps.min(gear.last_driven_row_mps());
        }
        gear
    }

    fn rpm_per_mps(&self) -> f64 {
        self.ratio / self.radius_m * 60.0 / TAU
    }

    /// Past this speed the table fades the drive out, so a change that waited longer might never come.
    fn last_driven_row_mps(&self) -> f64 {
        match self.car.engine {
            Engine::Geared => {
                let limit_mps = f64::from(self.car.max_rpm) / self.rpm_per_mps();
                (limit_mps * ROWS_PER_MPS).floor() / ROWS_PER_MPS
            }
            Engine::ConstantPower => NEVER_MPS,
        }
    }

    /// Before any limit.
    fn rpm(&self, speed_mps: f64) -> f64 {
        (speed_mps * self.rpm_per_mps()).max(self.car.idle_rpm.into())
    }

    fn drive_n(&self, speed_mps: f64) -> f64 {
        let car = self.car;
        let rpm = self.rpm(speed_mps);
        match car.engine {
            _ if !self.drives => 0.0,
            Engine::ConstantPower => {
                f64::from(car.max_drive_force).min(f64::from(car.max_power) * 1e3 / speed_mps)
            }
            Engine::Geared if rpm > car.max_rpm.into() => 0.0,
            Engine::Geared => {
                let torque_nm =
                    piecewise_linear(&car.torque_curve, rpm) * f64::from(car.max_torque);
                torque_nm * self.ratio * f64::from(car.efficiency) / self.radius_m
            }
        }
    }

    fn engine_brake_n(&self, speed_mps: f64) -> f64 {
        let car = self.car;
        if car.engine == Engine::ConstantPower {
            return 0.0;
        }
        let driven_wheels = if car.drive == Drive::All { 4.0 } else { 2.0 };
        let rpm = self.rpm(speed_mps).min(car.max_rpm.into());
        driven_wheels * rpm * f64::from(car.engine_brake_effect) / self.radius_m
    }

    /// Its rows of the table. `steering_scales` has one for each row, and one more.
    fn rows(self, steering_scales: &[f64]) -> impl Iterator<Item = [f64; 8]> {
        let mut drive_n = self.drive_n(0.0);
        let mut brake_n = self.engine_brake_n(0.0);
        steering_scales.array_windows().enumerate().map(move |(index, &[scale, next_scale])| {
            let next_mps = (index + 1) as f64 / ROWS_PER_MPS;
            let next_drive_n = self.drive_n(next_mps);
            let next_brake_n = self.engine_brake_n(next_mps);
            let row = [
                drive_n,
                brake_n,
                scale,
                self.change_up_mps,
                next_drive_n - drive_n,
                next_brake_n - brake_n,
                next_scale - scale,
                self.change_down_mps,
            ];
            drive_n = next_drive_n;
            brake_n = next_brake_n;
            row
        })
    }
}

impl<C: Cell> SpeedTable<C> {
    pub fn new(car: &VehicleParams) -> Self {
        let mut gears = Vec::new();
        if car.has_gearbox() {
            gears.push(Gear { drives: false, ..Gear::new(car, car.reverse_ratio) });
            gears.extend((0..car.forward_gears().len()).map(|index| Gear::forward(car, index)));
        } else {
            gears.push(Gear::new(car, 1.0));
        }
        let steering_scale = |row: usize| {
            piecewise_linear(&car.steering_curve, row as f64 / ROWS_PER_MPS / MPS_PER_MPH)
        };
        let steering_scales: Vec<_> = (0..=ROWS_PER_GEAR).map(steering_scale).collect();
        Self { rows: C::table(gears.into_iter().flat_map(|gear| gear.rows(&steering_scales))) }
    }

    /// `gear` is `None` for a car with no gearbox.
    #[inline(always)]
    pub fn at<R: Real<Cell = C>>(&self, speed_mps: R, gear: Option<R>) -> AtSpeed<R> {
        let place = speed_mps.within(0.0, TOP_SPEED_MPS) * ROWS_PER_MPS;
        let row = match gear {
            Some(gear) => gear.mul_add(gear.constant(ROWS_PER_GEAR as f64), place.floor()),
            None => place,
        };
        let [drive, brake, scale, up_mps, drive_rise, brake_rise, scale_rise, down_mps] =
            row.gather(&self.rows);
        let share = place - place.floor();
        AtSpeed {
            drive_n: drive_rise.mul_add(share, drive),
            engine_brake_n: brake_rise.mul_add(share, brake),
            steering_scale: scale_rise.mul_add(share, scale),
            change_up_mps: up_mps,
            change_down_mps: down_mps,
        }
    }
}

/// A car's pull at full throttle, in the gear that pulls hardest.
pub(super) fn best_drive_n(car: &VehicleParams, speed_mps: f64) -> f64 {
    let ratios = if car.engine == Engine::Geared { car.forward_gears() } else { &[1.0] };
    ratios.iter().map(|&ratio| Gear::new(car, ratio).drive_n(speed_mps)).fold(0.0, f64::max)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vehicle::Preset;

    fn at(preset: Preset, speed_mps: f64) -> AtSpeed<f64> {
        let car = preset.params();
        SpeedTable::new(&car).at(speed_mps, car.has_gearbox().then_some(FIRST_GEAR))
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
