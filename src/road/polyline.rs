//! Measures of a line that runs straight from each of its points to the next.

use glam::{DVec2, DVec3};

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

/// The same as [`nearest_share`], as seen from above.
pub fn nearest_share_on_map(point: DVec2, from: DVec3, to: DVec3) -> f64 {
    nearest_share(point.extend(0.0), from.with_z(0.0), to.with_z(0.0))
}

/// The sum of the line's steps as seen from above.
pub fn length_on_map_m(points: &[DVec3]) -> f64 {
    points.array_windows().map(|[from, to]| from.truncate().distance(to.truncate())).sum()
}

/// The angle from one direction to another, positive to the right. It is zero if either has no length.
pub fn turn_rad(from: DVec2, to: DVec2) -> f64 {
    from.perp_dot(to).atan2(from.dot(to))
}

/// Zero, then the first value, then the sum of the first two, and so on.
pub fn running_total(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut total = 0.0;
    let totals = std::iter::once(0.0).chain(values).map(|value| {
        total += value;
        total
    });
    totals.collect()
}
