//! Choosing which of the car's values to move, and how far.

use nalgebra::{DMatrix, DVector};
use rayon::prelude::*;

use super::trial::{ALONG_M, Trial};
use crate::sim::Param;

/// Misses this small are the rounding of the log.
const NOISE: f64 = 0.02;
/// Slopes are taken over this step of a value's logarithm, to see past the chatter of the pedals.
const STEP: f64 = 0.06;
/// A value moves only if that leaves no more than this share of the misses.
const WORTH_IT: f64 = 0.9;

/// Gives how far each value moved, and those that the log pins down.
/// `None` if it is cancelled or the physics fails.
pub fn search(trial: &Trial, params: &[Param]) -> Option<(DVector<f64>, Vec<usize>)> {
    let (mut logs, mut free) = (DVector::zeros(params.len()), Vec::new());
    trial.progress.expect(params.len() / 2 + 3);
    let timed = Trial { along_m: ALONG_M[1], ..*trial };
    let effects = free_values(trial, params, &mut logs, &mut free)?;
    let floor = trial.misses(params, &logs)?.norm().max(NOISE);
    if !free.is_empty() {
        logs = timed.solve(params, &logs, &free, STEP / 3.0)?.1;
    }
    // A value with a small effect everywhere may show only in the time, which adds it all up.
    if trial.gap_m(&trial.scaled(params, &logs)).ok()? > ALONG_M[1] {
        free_values(&timed, params, &mut logs, &mut free)?;
    }
    // A value that stayed is pinned down too, if moving it would have shown.
    let pinned = (0..params.len())
        .filter(|index| free.contains(index) || STEP * effects.column(*index).norm() > 2.0 * floor)
        .collect();
    Some((polish(&timed, params, logs, &free)?, pinned))
}

/// Frees one value after another, for as long as each earns its place. Gives the effect that each
/// of the others would have had.
fn free_values(
    trial: &Trial,
    params: &[Param],
    logs: &mut DVector<f64>,
    free: &mut Vec<usize>,
) -> Option<DMatrix<f64>> {
    loop {
        let (misses, effects) =
            (trial.misses(params, logs)?, own_effects(trial.slopes(params, logs, STEP)?, free));
        // What a value promises is less the further it would have to move.
        let promise = |&index: &usize| {
            let effect = effects.column(index);
            effect.dot(&misses).powi(2) / (effect.norm_squared() + 0.25 * misses.norm_squared())
                * 0.97_f64.powi(index as i32)
        };
        let mut candidates: Vec<_> = (0..params.len())
            .filter(|index| !free.contains(index) && effects.column(*index).norm() > 1e-6)
            .collect();
        candidates.sort_by(|a, b| promise(b).total_cmp(&promise(a)));
        let tried = candidates.iter().take(3).map(|&index| {
            Some((index, trial.solve(params, logs, &[&free[..], &[index]].concat(), STEP)?))
        });
        let best =
            tried.collect::<Option<Vec<_>>>()?.into_iter().min_by(|a, b| a.1.0.total_cmp(&b.1.0));
        trial.progress.advance().then_some(())?;
        match best {
            Some((index, (cost, better)))
                if cost < WORTH_IT * misses.norm() && misses.norm() > NOISE =>
            {
                free.push(index);
                *logs = better;
            }
            _ => return Some(effects),
        }
    }
}

/// Slopes cannot see whether a frame lands on the seam, or when a pedal trips. Small trial steps
/// in each value and each pair of values can.
fn polish(
    trial: &Trial,
    params: &[Param],
    mut logs: DVector<f64>,
    pinned: &[usize],
) -> Option<DVector<f64>> {
    let cost = |logs: &DVector<f64>| Some(trial.misses(params, logs)?.norm());
    let unit = |index: usize| DVector::from_fn(params.len(), |row, _| f64::from(row == index));
    let pairs = pinned
        .iter()
        .flat_map(|&a| pinned.iter().take(2).filter(move |&&b| b < a).map(move |&b| (a, b)));
    let ways: Vec<_> = pinned
        .iter()
        .map(|&index| unit(index))
        .chain(pairs.flat_map(|(a, b)| [unit(a) + unit(b), unit(a) - unit(b)]))
        .collect();
    let mut best = cost(&logs)?;
    for step in [0.02, 0.008, 0.003, 0.001, 0.004, 0.002, 0.0005] {
        let nearby: Vec<_> =
            ways.iter().flat_map(|way| [&logs + way * step, &logs - way * step]).collect();
        for (cost, near) in nearby
            .into_par_iter()
            .map(|near| Some((cost(&near)?, near)))
            .collect::<Option<Vec<_>>>()?
        {
            if cost < best {
                (best, logs) = (cost, near);
            }
        }
    }
    Some(logs)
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
