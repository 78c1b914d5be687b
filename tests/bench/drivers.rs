//! The lap time of each driver once it is tuned to stay within a metre, with the `sedan`.
//!
//! `SPLINETUNE_BENCH_ROAD` names a loop other than the sample circuit. Arguments name built-in
//! drivers or driver files; with none, it tunes every built-in driver.
#![allow(clippy::unwrap_used)]

mod scene;

use std::time::Instant;

use splinetune::analysis::tune::{self, Goal, TuneRequest};
use splinetune::driver::Tuning;
use splinetune::driver::file::DriverFile;
use splinetune::script::BuiltInDriver;
use splinetune::sim::Progress;

fn driver(name: &str) -> Tuning {
    let from_file = || DriverFile::compile(name, &std::fs::read_to_string(name).unwrap()).unwrap();
    BuiltInDriver::named(name).map_or_else(from_file, DriverFile::built_in).into()
}

fn main() {
    let mut names: Vec<_> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if names.is_empty() {
        names = BuiltInDriver::ALL.map(|driver| driver.name.into()).into();
    }
    for name in names {
        let mut scenario = scene::one_lap().scenario;
        scenario.setup.tuning = driver(&name).starting_for(&scenario.setup.vehicle);
        let goal = Goal::FastestLap { max_error_m: 1.0 };
        let request = TuneRequest { goal, ..TuneRequest::new(vec![scenario]) };
        let began = Instant::now();
        let tuned = tune::tune(&request, &Progress::default(), &|_| {}).unwrap();
        let verdict = tuned.shortfall.map_or("met".into(), |shortfall| shortfall.message);
        let took_s = began.elapsed().as_secs_f64();
        println!(
            "{name:<20}{:7.2} s{:6.2} m, found in {took_s:.0} s: {verdict}",
            tuned.time_s, tuned.error_m
        );
        let changes = tuned
            .tuning
            .changes_from(request.tuning())
            .map(|(spec, value)| format!("{}={value}", spec.name));
        println!("    {}", changes.collect::<Vec<_>>().join(" "));
    }
}
