//! Car-steps a second on one core, counting only cars that are still driving.
//!
//! `SPLINETUNE_BENCH_ROAD` names a loop other than the sample circuit. `SPLINETUNE_BENCH_PEER` is a
//! command that prints JSON with `car_steps_per_s`; it is run first, and each figure is set against it.
#![allow(clippy::unwrap_used)]

mod scene;

use std::process::Command;
use std::time::Instant;

use fearless_simd::Level;
use splinetune::driver::Tuning;
use splinetune::formats::parameters;
use splinetune::params::Value;
use splinetune::session::Sample;
use splinetune::sim::{Batch, Scenario, Setup};
use splinetune::vehicle::Preset;

fn scale(setup: &mut Setup, name: &str, factor: f32) {
    let param = setup.param(name).unwrap();
    setup.set(param, Value::Number(setup.number(param).unwrap() * factor));
}

/// A grid of look-aheads about the scenario's own: from 0.8 to 1.2 of the base, and 0.83 to 1.15 of the factor.
fn grid(scenario: &Scenario, cars: usize) -> Vec<Setup> {
    let is_file = scenario.setup.tuning.as_file().is_some();
    let [base, factor] =
        if is_file { ["LookAhead", "Kp"] } else { ["LookAheadBase", "LookAheadSpeedFactor"] };
    let car = |number: usize| {
        let mut setup = scenario.setup.clone();
        scale(&mut setup, base, 0.8 + (number / 16) as f32 / 40.0);
        scale(&mut setup, factor, (40 + number % 16) as f32 / 48.0);
        setup
    };
    (0..cars).map(car).collect()
}

fn peer() -> Option<f64> {
    let line = std::env::var("SPLINETUNE_BENCH_PEER").ok()?;
    let mut words = line.split_whitespace();
    let output = Command::new(words.next()?).args(words).output().unwrap();
    serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["car_steps_per_s"].as_f64()
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().unwrap();
    let only = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let peer = peer();
    if let Some(peer) = peer {
        println!("{:<28}{:6.1} M/s", "the peer", peer / 1e6);
    }
    let time = |name: &str, scenario: &Scenario, cars: usize, level: Level| {
        if only.as_ref().is_some_and(|only| !name.contains(only)) {
            return;
        }
        let setups = grid(scenario, cars);
        let once = |_| {
            let began = Instant::now();
            let trials = Batch::with_level(scenario, level).run(&setups, &|| false);
            let steps: usize = trials.iter().map(|trial| trial.unwrap().frames).sum();
            steps as f64 / began.elapsed().as_secs_f64()
        };
        let best = (0..10).map(once).fold(0.0, f64::max);
        let ratio =
            peer.map(|peer| format!("{:6.1} times the peer", best / peer)).unwrap_or_default();
        println!("{name:<28}{:6.1} M/s{ratio}", best / 1e6);
    };

    let lap = scene::one_lap().scenario;
    let best = Level::new();
    time("sedan, 256 cars", &lap, 256, best);
    time("example.inl", &scene::one_lap_by_file().scenario, 256, best);
    for preset in [Preset::Sports, Preset::Offroad] {
        let mut other = lap.clone();
        other.setup.vehicle = preset.params();
        other.setup.set(other.setup.param("MaxYawDelta").unwrap(), Value::Number(12.0));
        time(preset.name(), &other, 256, best);
    }
    let mut stock = lap.clone();
    stock.setup = Setup::default();
    time("stock tuning, sports", &stock, 256, best);
    let mut upgraded = lap.clone();
    upgraded.setup.apply(
        parameters::read(&Tuning::default(), include_str!("../data/upgraded.toml")).unwrap().values,
    );
    time("every upgrade", &upgraded, 256, best);
    time(
        "hill road",
        &Scenario { setup: lap.setup.clone(), ..Sample::Hill.open().0.scenario },
        256,
        best,
    );
    for sample in [Sample::Server, Sample::Obstacles, Sample::Pawn] {
        time(&format!("the {} sample", sample.name()), &sample.open().0.scenario, 256, best);
    }
    for cars in [32, 16, 4] {
        time(&format!("{cars} cars"), &lap, cars, best);
    }
    time("plain", &lap, 256, Level::baseline());
}
