//! What went wrong in a run and why, in plain sentences with the run's own numbers.
//!
//! These detectors judge the road and the car's path, and so work for any driver. Each driver adds its own.

mod detect;
mod ending;
mod footing;
mod hill;
mod obstacles;
mod road;
mod speed;
mod steering;
mod tight_bends;
mod upsets;
mod weaving;

pub use detect::{findings, findings_in};
