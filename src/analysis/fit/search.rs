//! Choosing which of the car's values to move, and how far.

use nalgebra::{DMatrix, DVector};
use rayon::prelude::*;

use super::trial::{Attempt, FINE_ALONG_M, LogTrial};
use crate::sim::Param;

/// Misses this small are the rounding of the log.
const NOISE: f64 = 0.02;
/// Slopes are taken over this step of a value's logarithm, to see past the chatter of the pedals.
const STEP: f64 = 0.06;
/// A value moves only if that leaves no more than this share of the misses.
const WORTH_IT: f64 = 0.9;
/// So many of the most promising values are tried in each round.
const TRIED_PER_ROUND: usize = 3;
/// A value's promise is multiplied by this for each one that comes before it in the list.
const LATER_DISCOUNT: f64 = 0.97;
/// A value whose effect is smaller than this has none.
const NO_EFFECT: f64 = 1e-6;
/// The steps of the logarithms that are tried at the end, in order.
const POLISH_STEPS: [f64; 7] = [0.02, 0.008, 0.003, 0.001, 0.004, 0.002, 0.0005];

/// What a search has found.
pub struct Solution {
    /// For each value, the logarithm of the factor that it moved by.
    pub scales: DVector<f64>,
    /// The values that the log pins down, by their places in the list.
    pub pinned: Vec<usize>,
}

/// Finds the values that fit a log. `None` if it is cancelled or the physics fails.
pub fn search(trial: &LogTrial, params: &[Param]) -> Option<Solution> {
    trial.progress.expect(params.len() / 2 + 3);
    let mut scales = DVector::zeros(params.len());
    let mut free = Vec::new();
    let effects = free_values(trial, params, &mut scales, &mut free)?;
    let floor = trial.cost(params, &scales)?.max(NOISE);

    let timed = LogTrial { along_m: FINE_ALONG_M, ..*trial };
    if !free.is_empty() {
        scales = timed.solve(params, &scales, &free, STEP / 3.0)?.scales;
    }
    // A value with a small effect everywhere may show only in the time, which adds it all up.
    if trial.gap_m(&trial.scaled(params, &scales)).ok()? > FINE_ALONG_M {
        free_values(&timed, params, &mut scales, &mut free)?;
    }
    // A value that stayed is pinned down too, if moving it would have shown.
    let would_show = |index: usize| STEP * effects.column(index).norm() > 2.0 * floor;
    let pinned =
        (0..params.len()).filter(|&index| free.contains(&index) || would_show(index)).collect();
    Some(Solution { scales: polish(&timed, params, scales, &free)?, pinned })
}

/// Frees one value after another, for as long as each earns its place. Gives the effect that each
/// of the others would have had.
fn free_values(
    trial: &LogTrial,
    params: &[Param],
    scales: &mut DVector<f64>,
    free: &mut Vec<usize>,
) -> Option<DMatrix<f64>> {
    loop {
        let misses = trial.misses(params, scales)?;
        let effects = own_effects(trial.slopes(params, scales, STEP)?, free);
        let mut best: Option<(usize, Attempt)> = None;
        for index in most_promising(&effects, &misses, free) {
            let attempt = trial.solve(params, scales, &[&free[..], &[index]].concat(), STEP)?;
            if best.as_ref().is_none_or(|(_, best)| attempt.cost < best.cost) {
                best = Some((index, attempt));
            }
        }
        if !trial.progress.advance() {
            return None;
        }
        let cost = misses.norm();
        match best {
            Some((index, attempt)) if attempt.cost < WORTH_IT * cost && cost > NOISE => {
                free.push(index);
                *scales = attempt.scales;
            }
            _ => return Some(effects),
        }
    }
}

/// The few values that are not yet `free` and whose effects look most like the misses.
fn most_promising(effects: &DMatrix<f64>, misses: &DVector<f64>, free: &[usize]) -> Vec<usize> {
    // What a value promises is less the further it would have to move.
    let promise = |index: usize| {
        let effect = effects.column(index);
        let gain =
            effect.dot(misses).powi(2) / (effect.norm_squared() + 0.25 * misses.norm_squared());
        gain * LATER_DISCOUNT.powi(index as i32)
    };
    let mut candidates: Vec<_> = (0..effects.ncols())
        .filter(|index| !free.contains(index) && effects.column(*index).norm() > NO_EFFECT)
        .collect();
    candidates.sort_by(|&a, &b| promise(b).total_cmp(&promise(a)));
    candidates.truncate(TRIED_PER_ROUND);
    candidates
}

/// Slopes cannot see whether a frame lands on the seam, or when a pedal trips. Small trial steps
/// in each free value, and in its pairs with the first two, can.
fn polish(
    trial: &LogTrial,
    params: &[Param],
    scales: DVector<f64>,
    free: &[usize],
) -> Option<DVector<f64>> {
    let unit = |index: usize| DVector::from_fn(params.len(), |row, _| f64::from(row == index));
    let mut directions: Vec<_> = free.iter().map(|&index| unit(index)).collect();
    for &index in free {
        for &other in free.iter().take(2).filter(|&&other| other < index) {
            directions.push(unit(index) + unit(other));
            directions.push(unit(index) - unit(other));
        }
    }
    let attempt = |scales| Some(Attempt { cost: trial.cost(params, &scales)?, scales });
    let mut best = attempt(scales)?;
    for step in POLISH_STEPS {
        let both_ways = |way: &DVector<f64>| [&best.scales + way * step, &best.scales - way * step];
        let nearby: Vec<_> = directions.iter().flat_map(both_ways).collect();
        let attempts: Option<Vec<_>> = nearby.into_par_iter().map(attempt).collect();
        for near in attempts? {
            if near.cost < best.cost {
                best = near;
            }
        }
    }
    Some(best.scales)
}

/// The part of each value's effect that the `free` values cannot have, by Gram-Schmidt.
fn own_effects(mut slopes: DMatrix<f64>, free: &[usize]) -> DMatrix<f64> {
    for &index in free {
        if let Some(unit) = slopes.column(index).try_normalize(1e-12) {
            slopes -= &unit * (unit.transpose() * &slopes);
        }
    }
    slopes
}
