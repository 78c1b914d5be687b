//! The lap that the benchmarks drive.

use std::path::PathBuf;

use splinetune::formats::{file, parameters};
use splinetune::jobs::{self, Contents};
use splinetune::session::Session;
use splinetune::vehicle::Preset;

pub const TUNING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/baseline.toml");

pub fn road() -> PathBuf {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/circuit.json");
    std::env::var_os("SPLINETUNE_BENCH_ROAD").map_or(sample.into(), PathBuf::from)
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
