//! Measures of a line that runs straight from each of its points to the next.

use glam::DVec3;

/// The sum of the line's steps.
pub fn length_m(points: &[DVec3]) -> f64 {
    points.array_windows().map(|[from, to]| from.distance(*to)).sum()
}

/// The middle one of `values`, or zero if there are none.
pub fn median(mut values: Vec<f64>) -> f64 {
    if values.is_empty() {
        return 0.0;
    }
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f64::total_cmp).1
}

/// The median of the steps that go anywhere.
pub fn median_step_m(points: &[DVec3]) -> f64 {
    let steps_m = points.array_windows().map(|[from, to]| from.distance(*to));
    median(steps_m.filter(|&step_m| step_m > 0.0).collect())
}

/// The share of the way from `from` to `to`, from 0 to 1, that is nearest to `point`.
pub fn nearest_share(point: DVec3, from: DVec3, to: DVec3) -> f64 {
    let step = to - from;
    ((point - from).dot(step) / step.length_squared().max(1e-18)).clamp(0.0, 1.0)
}
