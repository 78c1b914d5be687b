//! Fitting the car's least certain values to a drive log, by Levenberg-Marquardt.

mod fit_car;
mod search;
mod trial;

pub use fit_car::{Fit, FitError, fit};
