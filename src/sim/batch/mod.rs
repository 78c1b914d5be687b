//! Many runs at once, on all cores and in SIMD lanes, through the same stepper as a recorded run.

mod group;
mod prepared;
mod ruler;
mod schedule;

pub use schedule::Batch;
