//! Round steps for the axes of plots and the map's scale bar.

use egui_plot::{GridInput, GridMark};

const MAX_GRID_LINES: usize = 100;

/// The largest of 1, 2 and 5 times a power of ten that is no more than `most`.
pub fn round_step(most: f64) -> f64 {
    let power = 10_f64.powf(most.log10().floor());
    [5.0 * power, 2.0 * power].into_iter().find(|&step| step <= most).unwrap_or(power)
}

/// The decimals that a multiple of `step` needs.
pub fn decimals_for(step: f64) -> usize {
    (-step.log10() - 1e-9).ceil().max(0.0) as usize
}

/// A plot's grid lines, at each multiple of one step.
pub fn grid_marks(input: &GridInput, step_size: f64) -> Vec<GridMark> {
    let (low, high) = input.bounds;
    let first = (low / step_size).ceil() as i64;
    let last = (high / step_size).floor() as i64;
    let mark = |index: i64| GridMark { value: index as f64 * step_size, step_size };
    (first..=last).take(MAX_GRID_LINES).map(mark).collect()
}
