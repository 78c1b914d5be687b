//! Debug and tune a car that follows a spline. Each module uses only those above it.

pub mod math;

pub mod params;

pub mod road;

pub mod script;

pub mod vehicle;

pub mod course;

pub mod telemetry;

pub mod diagnosis;

pub mod driver;

pub mod sim;

pub mod analysis;

pub mod formats;

pub mod session;

pub mod jobs;

pub mod app;

pub mod review;

pub mod cli;

/// Property tests try the same cases every time.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
