//! Changes of gear, and what the brake does to them.

use std::f64::consts::TAU;

use splinetune::vehicle::{
    Body, Car, CarTables, Controls, Preset, Sketch, Timestep, VehicleParams,
};

use super::bench::{DT_S, FLAT, plain};
use crate::support::assert_near;

const COAST: Controls =
    Controls { steer: 0.0, throttle: 0.0, brake: 0.0, handbrake: 0.0, speed_mps: 0.0 };
const THROTTLE: Controls = Controls { throttle: 1.0, ..COAST };
const TAP: Controls = Controls { brake: 0.01, ..COAST };

/// A car on a level straight.
struct TestDrive {
    car: Car,
    tables: CarTables,
}

/// What one step began at, and did.
struct Sample {
    speed_mps: f64,
    gear: f64,
    gain_mps2: f64,
}

impl TestDrive {
    fn new(params: &VehicleParams) -> Self {
        Self { car: Car::new(&[params], Body::default()), tables: CarTables::new(params) }
    }

    fn hold(&mut self, controls: Controls, frames: usize) -> Vec<Sample> {
        let step = |_| {
            let speed_mps = self.car.body.forward_mps;
            let gear = self.car.step(&self.tables, controls, FLAT, Timestep::whole(DT_S)).gear;
            Sample { speed_mps, gear, gain_mps2: (self.car.body.forward_mps - speed_mps) / DT_S }
        };
        (0..frames).map(step).collect()
    }

    fn speed_up_to(&mut self, speed_mps: f64) {
        let is_there = (0..6000).any(|_| self.hold(THROTTLE, 1)[0].speed_mps > speed_mps);
        assert!(is_there, "it got to {} m/s", self.car.body.forward_mps);
    }
}

/// The engine's own drivetrain, with a flat torque curve.
fn engine_defaults() -> VehicleParams {
    VehicleParams {
        max_torque: 300.0,
        torque_curve: vec![[0.0, 1.0]],
        max_rpm: 4500.0,
        front_wheel_radius: 0.32,
        rear_wheel_radius: 0.32,
        ..Preset::Offroad.params()
    }
}

/// The stretches that are spent in neutral.
fn changes(samples: &[Sample]) -> Vec<&[Sample]> {
    samples.chunk_by(|a, b| a.gear == b.gear).filter(|stretch| stretch[0].gear == 0.0).collect()
}

#[test]
fn each_change_up_comes_at_its_engine_speed_and_leaves_no_drive_for_its_time() {
    let samples = TestDrive::new(&Preset::Sports.params()).hold(THROTTLE, 600);
    let changes = changes(&samples);
    assert!(changes.len() >= 2);
    for (change, ratio) in changes.iter().zip([4.25, 2.52, 1.66]) {
        let speed_mps = 6000.0 / 60.0 * TAU * 0.4 / (ratio * 2.81);
        assert!((speed_mps..speed_mps + 0.2).contains(&change[0].speed_mps));
        assert_near(change.len() as f64 * DT_S, 0.2, 1e-9);
        assert!(change.iter().all(|sample| sample.gain_mps2 < 0.0));
    }
}

#[test]
fn a_coasting_car_changes_down_at_its_engine_speed() {
    let mut drive = TestDrive::new(&Preset::Sports.params());
    drive.speed_up_to(30.0);
    let samples = drive.hold(COAST, 1800);
    let speed_mps = 2000.0 / 60.0 * TAU * 0.4 / (2.52 * 2.81);
    assert_near(changes(&samples)[0][0].speed_mps, speed_mps, 0.05);
    assert_eq!(samples.last().unwrap().gear, 1.0);
}

#[test]
fn a_tap_of_the_brake_at_speed_costs_two_changes_of_gear() {
    for (brake_selects_reverse, lost_s) in [(true, 0.8), (false, 0.0)] {
        let mut drive =
            TestDrive::new(&VehicleParams { brake_selects_reverse, ..engine_defaults() });
        drive.speed_up_to(26.0);
        drive.hold(TAP, 1);
        let samples = drive.hold(THROTTLE, 90);
        let undriven = samples.iter().filter(|sample| sample.gain_mps2 < 0.0).count();
        assert_near(undriven as f64 * DT_S, lost_s, 1.5 * DT_S);
    }
}

#[test]
fn coasting_in_reverse_brakes_at_the_engines_limit() {
    let car =
        VehicleParams { drag_coefficient: 0.0, linear_damping: 0.0, ..Preset::Sports.params() };
    let mut drive = TestDrive::new(&car);
    drive.speed_up_to(35.0);
    drive.hold(TAP, 1);
    let last = drive.hold(COAST, 20).pop().unwrap();
    assert_eq!(last.gear, -1.0);
    assert_near(last.gain_mps2, -2.0 * 7000.0 * 0.2 / 0.4 / 1500.0, 1e-4);
}

#[test]
fn a_constant_power_engine_changes_gear_only_if_that_takes_time() {
    let speed_after_10_s = |gear_change_time| {
        let car = VehicleParams { gear_change_time, ..plain() };
        let samples = TestDrive::new(&car).hold(THROTTLE, 601);
        (samples[600].speed_mps, changes(&samples).len())
    };
    for (change_s, change_count) in [(0.0, 0), (0.5, 1)] {
        let (speed_mps, count) = speed_after_10_s(change_s);
        assert_eq!(count, change_count);
        assert_near(speed_mps, 3.0 * (10.0 - f64::from(change_s)), 1e-4);
    }
}

#[test]
fn a_described_car_changes_gear_within_its_own_range_of_speed() {
    let sketch = Sketch { wheelbase: 0.5, mass: 12.0, top_speed: 40.0, ..Sketch::default() };
    let car = VehicleParams { gear_change_time: 0.2, ..sketch.car() };
    assert_eq!(changes(&TestDrive::new(&car).hold(THROTTLE, 3600)).len(), 4);
}

#[test]
fn an_engine_that_cannot_reach_its_change_up_says_so_and_still_changes() {
    let car = VehicleParams { max_rpm: 4000.0, ..Preset::Sports.params() };
    assert!(car.warning().unwrap().contains("changes up at 3600 RPM"));
    TestDrive::new(&car).speed_up_to(40.0);
}
