//! Explaining logs by as few changes as possible.
//!
//! Where the model is true to the game, a few of its values are wrong and the rest are right.
//! Turning every knob at once would spread that over all those which have a like effect.

use super::knobs::Candidate;
use super::solver::{Attempt, Solver};
use crate::vehicle::VehicleParams;

/// A change is made only if it leaves less than this share of the misses.
const WORTH_IT: f64 = 0.9;
/// So many of the most promising knobs are tried for each change.
const KNOBS_TRIED: usize = 3;
/// The most steps that the solver takes with each.
const STEPS: usize = 6;
/// The changes of the delay that are tried beside them, in frames.
const DELAY_CHANGES: [i32; 5] = [-1, 1, 2, 3, 5];

/// Makes one change after another to `car`, for as long as each earns its place.
pub fn fewest_changes(solver: &Solver, car: &VehicleParams) -> Attempt {
    let mut best = solver.attempt(Candidate::new(car.clone()));
    loop {
        let from = &best.candidate;
        let turned = from.turned_knobs();
        let mut tried = Vec::new();
        for knob in solver.by_promise(from).into_iter().take(KNOBS_TRIED) {
            tried.push(solver.solve_with(from.clone(), &[&turned[..], &[knob]].concat(), STEPS));
        }
        let delayed = DELAY_CHANGES.into_iter().filter_map(|change| from.delayed(change));
        if let Some(nearest) = solver.best_of(delayed.collect()) {
            tried.push(solver.solve_with(nearest.candidate, &turned, STEPS));
        }
        match tried.into_iter().min_by(|a, b| a.score.total_cmp(&b.score)) {
            Some(next) if next.score < WORTH_IT * best.score => best = next,
            _ => return best,
        }
    }
}
