//! Whether another value of the driver's would explain logs that do not show its commands.

use rayon::prelude::*;

use super::trial::{Trials, cost};
use crate::params::{Kind, Value};
use crate::sim::{Owner, Param, Setup};
use crate::vehicle::VehicleParams;

/// The logarithms of the factors that are tried on each value first.
const FIRST_TURNS: [f64; 8] = [-1.0, -0.6, -0.3, -0.1, 0.1, 0.3, 0.6, 1.0];
/// The best of those is then moved either way by each of these.
const LATER_TURNS: [f64; 5] = [0.12, 0.06, 0.03, 0.015, 0.007];
/// The driver is to blame if one value leaves less than this share of the fitted car's misses.
const CLEARLY_BETTER: f64 = 0.7;

/// The one value of the driver's that does clearly better, on either car, than the fit has done.
pub fn likelier_driver_value(
    trials: &Trials,
    given: &VehicleParams,
    fitted: &VehicleParams,
) -> Option<&'static str> {
    let setup = &trials.logs[0].setup;
    let is_tried = |&param: &Param| {
        let is_number = matches!(param.spec().kind, Kind::Number(_));
        param.owner() == Owner::Driver && is_number && setup.uses(param)
    };
    let params: Vec<_> = setup.params().filter(is_tried).collect();
    let least_cost =
        |&param: &Param| least_cost(trials, given, param).min(least_cost(trials, fitted, param));
    let costs: Vec<_> = params.par_iter().map(least_cost).collect();
    let (param, cost) = params.into_iter().zip(costs).min_by(|(_, a), (_, b)| a.total_cmp(b))?;
    (cost < CLEARLY_BETTER * trials.cost(fitted)).then_some(param.spec().name)
}

/// The least that a car misses by, over the values of one parameter.
fn least_cost(trials: &Trials, car: &VehicleParams, param: Param) -> f64 {
    let cost_at = |turn: f64| {
        let misses = trials.misses_with(|log| {
            let mut setup = Setup { vehicle: car.clone(), ..log.setup.clone() };
            if let Some(number) = setup.number(param) {
                let [low, high] = param.spec().allowed;
                setup.set(param, Value::Number((number * turn.exp() as f32).clamp(low, high)));
            }
            setup
        });
        cost(misses.as_ref())
    };
    let mut best_turn = 0.0;
    let mut least = f64::INFINITY;
    let later = LATER_TURNS.map(|turn| vec![-turn, turn]);
    for changes in std::iter::once(FIRST_TURNS.to_vec()).chain(later) {
        let from = best_turn;
        for change in changes {
            let cost = cost_at(from + change);
            if cost < least {
                least = cost;
                best_turn = from + change;
            }
        }
    }
    least
}
