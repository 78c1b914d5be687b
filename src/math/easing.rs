//! Easing toward a goal, and curves given as points.

use super::real::Real;

/// Unreal's `FInterpTo`. Within `snap` of the goal, or with no rate, the result is the goal.
#[inline(always)]
pub fn interp_to<R: Real>(now: R, goal: R, dt_s: f64, rate: R, snap: f64) -> R {
    let arrives = !rate.above(0.0) | (goal - now).abs().below(snap);
    R::select(arrives, goal, now.lerp(goal, (rate * dt_s).within(0.0, 1.0)))
}

/// The line through `points`, which rise in x, at `x`. It is flat beyond its ends.
pub fn piecewise_linear(points: &[[f32; 2]], x: f64) -> f64 {
    let next = points.partition_point(|point| f64::from(point[0]) < x);
    let [x0, y0] = points[next.saturating_sub(1)].map(f64::from);
    let [x1, y1] = points[next.min(points.len() - 1)].map(f64::from);
    if x1 > x0 { y0.lerp(y1, (x - x0) / (x1 - x0)) } else { y0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn easing_closes_the_gap_geometrically() {
        let value = (0..60).fold(0.0, |now, _| interp_to(now, 10.0, 1.0 / 60.0, 2.0, 1e-6));
        assert!((value - 10.0 * (1.0 - (29.0_f64 / 30.0).powi(60))).abs() < 1e-12);
    }

    #[test]
    fn easing_never_overshoots_and_jumps_with_no_rate() {
        assert_eq!(interp_to(0.0, 10.0, 1.0, 30.0, 1e-6), 10.0);
        assert_eq!(interp_to(0.0, 10.0, 0.01, 0.0, 1e-6), 10.0);
        assert_eq!(interp_to(3.0, 10.0, 0.0, 2.0, 1e-6), 3.0);
    }

    #[test]
    fn a_curve_is_flat_beyond_its_ends() {
        let curve = [[10.0, 1.0], [20.0, 3.0]];
        assert_eq!([0.0, 15.0, 99.0].map(|x| piecewise_linear(&curve, x)), [1.0, 2.0, 3.0]);
    }
}
