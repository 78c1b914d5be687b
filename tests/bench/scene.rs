//! The lap that the benchmarks drive.

use std::path::PathBuf;

use splinetune::driver::file::DriverFile;
use splinetune::formats::{file, parameters};
use splinetune::jobs::{self, Contents};
use splinetune::params::Value;
use splinetune::session::Session;
use splinetune::vehicle::Preset;

pub const TUNING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/baseline.toml");

pub fn road() -> PathBuf {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/circuit.json");
    std::env::var_os("SPLINETUNE_BENCH_ROAD").map_or(sample.into(), PathBuf::from)
}

/// The same lap with the example driver file, as it is tuned for Monza.
#[allow(dead_code, reason = "not every benchmark uses it")]
pub fn one_lap_by_file() -> Session {
    let mut session = one_lap();
    let text = include_str!("../data/drivers/example.inl");
    let setup = &mut session.scenario.setup;
    setup.tuning = DriverFile::compile("example.inl", text).unwrap().into();
    for (name, number) in [("LookAhead", 390.0), ("Kp", 0.025), ("Ki", 0.005), ("TopSpeed", 62.0)] {
        setup.set(setup.param(name).unwrap(), Value::Number(number));
    }
    session
}

pub fn one_lap() -> Session {
    let Contents::Road(mut session) = jobs::open(&road(), &Default::default()).unwrap().contents
    else {
        panic!("it must be a road")
    };
    session.choose_preset(Preset::Sedan);
    let values = file::read(TUNING.as_ref(), |text| parameters::read(&session.in_game, text));
    session.import(values.unwrap());
    session
}
