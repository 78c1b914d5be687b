//! The look-up tables of a car, which all lanes of a batch share.

use super::params::VehicleParams;
use super::speed_table::SpeedTable;
use crate::math::{Cell, Real, piecewise_linear};

/// An input curve is tabulated at so many equal steps.
const CURVE_STEPS: u32 = 200;

/// All that is worked out once for a car, and looked up in each step.
#[derive(Clone, Debug)]
pub struct CarTables<C = f64> {
    pub(super) speed: SpeedTable<C>,
    pub(super) steering: InputCurve<C>,
    pub(super) throttle: InputCurve<C>,
    pub(super) brake: InputCurve<C>,
}

impl<C: Cell> CarTables<C> {
    pub fn new(car: &VehicleParams) -> Self {
        Self {
            speed: SpeedTable::new(car),
            steering: InputCurve::new(&car.steering_input_curve),
            throttle: InputCurve::new(&car.throttle_input_curve),
            brake: InputCurve::new(&car.brake_input_curve),
        }
    }
}

/// What an input becomes, for inputs from 0 to 1.
#[derive(Clone, Debug)]
pub(super) struct InputCurve<C> {
    /// Each has a value and its rise to the next row. There are none if the curve changes nothing.
    rows: Vec<[C; 8]>,
}

impl<C: Cell> InputCurve<C> {
    fn new(points: &[[f32; 2]]) -> Self {
        if points == VehicleParams::STRAIGHT_CURVE {
            return Self { rows: Vec::new() };
        }
        let value = |step: u32| {
            piecewise_linear(points, f64::from(step) / f64::from(CURVE_STEPS)).clamp(0.0, 1.0)
        };
        let row = |step| [value(step), value(step + 1) - value(step), 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
        Self { rows: C::table((0..=CURVE_STEPS).map(row)) }
    }

    /// The curve at the size of `input`, with its sign.
    #[inline(always)]
    pub fn at<R: Real<Cell = C>>(&self, input: R) -> R {
        if self.rows.is_empty() {
            return input;
        }
        input.vectorized(
            #[inline(always)]
            || {
                let place = input.abs().within(0.0, 1.0) * f64::from(CURVE_STEPS);
                let [value, rise, ..] = place.gather(&self.rows);
                let output = rise.mul_add(place - place.floor(), value);
                R::select(input.below(0.0), -output, output)
            },
        )
    }
}
