//! Cars in lanes do what each would do alone.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use splinetune::math::{LANES, Lanes, Real, V3};
use splinetune::script::{
    BuiltInDriver, CarState, FaultKind, Machine, MachineSetup, Purpose, Script, Spline,
};

use super::generator::random_driver;
use super::harness::*;

/// What one car did: its steering, throttle and brake in each frame, and how it failed.
#[derive(Debug, Default, PartialEq)]
struct Outcome {
    commands: Vec<[f64; 3]>,
    fault: Option<FaultKind>,
}

/// A driver whose first parameter differs from car to car.
struct Trial<'a> {
    script: Arc<Script>,
    spline: Arc<Spline>,
    moments: &'a [Moment],
    first_parameter: &'a dyn Fn(usize) -> f64,
}

impl Trial<'_> {
    fn drive<R: Real>(&self, zero: R, first_car: usize) -> Vec<Outcome> {
        let spline = Arc::new(self.spline.with_cells());
        let setup =
            MachineSetup { script: self.script.clone(), spline, purpose: Purpose::Batch, seed: 1 };
        let value = |parameter: usize, lane: usize| match parameter {
            0 => (self.first_parameter)(first_car + lane),
            _ => self.script.interface().parameters[parameter].default,
        };
        let mut machine = Machine::new(setup, value, zero);
        let mut outcomes: Vec<_> = (0..R::LANES).map(|_| Outcome::default()).collect();
        for &Moment { time_s, dt_s, car } in self.moments {
            let V3 { x, y, z } = car.position_m;
            let car = CarState {
                position_m: V3::new(zero + x, zero + y, zero + z),
                yaw_rad: zero + car.yaw_rad,
                pitch_rad: zero,
                forward_mps: zero + car.forward_mps,
                rightward_mps: zero,
            };
            let command = machine.tick(&car, time_s, dt_s, zero.below(1.0));
            for (lane, outcome) in outcomes.iter_mut().enumerate() {
                outcome
                    .commands
                    .push([command.steer, command.throttle, command.brake].map(|it| it.lane(lane)));
                outcome.fault = machine.fault(lane).map(|fault| fault.kind);
            }
        }
        outcomes
    }

    fn in_lanes(&self) -> Vec<Outcome> {
        dispatch!(Level::new(), simd => self.drive(Lanes::zero(simd), 0))
    }

    fn alone(&self) -> Vec<Outcome> {
        (0..LANES).flat_map(|car| self.drive(0.0, car)).collect()
    }
}

fn by_car_number<'a>(text: &str, moments: &'a [Moment]) -> Trial<'a> {
    Trial {
        script: compiled(text),
        spline: straight(),
        moments,
        first_parameter: &|car| car as f64,
    }
}

#[test]
fn cars_that_branch_and_loop_differently_share_lanes() {
    let moments = &recorded_moments()[..8];
    for seed in 0..60 {
        let text = random_driver(seed, false);
        let trial = by_car_number(&text, moments);
        assert_eq!(trial.in_lanes(), trial.alone(), "{text}");
    }
}

#[test]
fn a_fault_stops_only_its_own_car() {
    let text = "UPROPERTY(EditAnywhere) int32 Car; float A[15];
        void Tick(float Dt) { while (Car == 2) {} A[Car] = 60 / (Car - 5); Movement->SetSteeringInput(A[Car] / 64); }";
    let moments = &recorded_moments()[..3];
    let trial = by_car_number(text, moments);
    let outcomes = trial.in_lanes();
    assert_eq!(outcomes, trial.alone());
    assert!((0..LANES).filter(|&car| outcomes[car].fault.is_some()).eq([2, 5, 15]));
}

#[test]
fn a_whole_number_too_large_for_a_lane_is_never_rounded_in_silence() {
    let text = "UPROPERTY(EditAnywhere) int32 Car; void Tick(float Dt) { Movement->SetSteeringInput(Car * 5000001 % 2); }";
    let outcomes = by_car_number(text, &recorded_moments()[..1]).in_lanes();
    assert_eq!(outcomes[3], Outcome { commands: vec![[1.0, 0.0, 0.0]], fault: None });
    assert_eq!(outcomes[5].fault, Some(FaultKind::NeedsPrecision));
}

#[test]
fn real_drivers_give_nearly_the_same_commands_in_32_bits() {
    let example = data("example.inl");
    let moments = &recorded_moments()[..300];
    for text in BuiltInDriver::ALL.map(|driver| driver.text).into_iter().chain([&example[..]]) {
        let script = compiled(text);
        let default = script.interface().parameters[0].default;
        let first_parameter = &|car: usize| default * (0.7 + car as f64 / 20.0);
        let trial = Trial { script, spline: recorded_road(), moments, first_parameter };
        for (in_lane, alone) in trial.in_lanes().iter().zip(trial.alone()) {
            let pairs = in_lane.commands.as_flattened().iter().zip(alone.commands.as_flattened());
            let rms = (pairs.map(|(a, b)| (a - b).powi(2)).sum::<f64>()
                / (3 * moments.len()) as f64)
                .sqrt();
            assert!(rms < 0.002, "{rms} for {text:.40}");
        }
    }
}
