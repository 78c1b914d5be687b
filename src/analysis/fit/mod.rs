//! Fitting the car's least certain values to drive logs.
//!
//! `trial` drives a log again with another car, `knobs` lists what may move, `solver` moves the
//! numbers, and `sparse` and `search` choose which to move and try the choices that are not numbers.
//! `fit_car` judges what they find.

mod demands;
mod driver_check;
mod fit_car;
mod knobs;
mod outcome;
mod search;
mod solver;
mod sparse;
mod trial;

pub use fit_car::{FitError, fit};
pub use outcome::Fit;
