//! Every kind of curve that a segment may be, as one cubic.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::params::choice;

choice! {
    /// How a Catmull-Rom curve spaces its knots.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    Knots {
        Uniform = "uniform",
        Centripetal = "centripetal",
        Chordal = "chordal",
    }
}

/// A cubic in Hermite form, over t from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cubic {
    pub start: DVec3,
    /// The derivative by t at the start, so its length matters.
    pub start_tangent: DVec3,
    pub end: DVec3,
    /// The derivative by t at the end.
    pub end_tangent: DVec3,
}

impl Cubic {
    /// How many equal steps of t a [`Self::trace`] has.
    pub const TRACE_STEPS: usize = 32;

    /// The curve between two points, with the tangents at its start and its end.
    pub fn hermite(start: DVec3, [start_tangent, end_tangent]: [DVec3; 2], end: DVec3) -> Self {
        Self { start, start_tangent, end, end_tangent }
    }

    /// The Bézier curve with one handle.
    pub fn quadratic_bezier(start: DVec3, handle: DVec3, end: DVec3) -> Self {
        Self::hermite(start, [2.0 * (handle - start), 2.0 * (end - handle)], end)
    }

    /// The Bézier curve with two handles.
    pub fn cubic_bezier(start: DVec3, [first, second]: [DVec3; 2], end: DVec3) -> Self {
        Self::hermite(start, [3.0 * (first - start), 3.0 * (end - second)], end)
    }

    /// The stretch between the middle two points: the Barry-Goldman curve, by its end tangents.
    pub fn catmull_rom([before, start, end, after]: [DVec3; 4], knots: Knots) -> Self {
        let interval = |step: DVec3| match knots {
            Knots::Uniform => 1.0,
            Knots::Centripetal => step.length().sqrt(),
            Knots::Chordal => step.length(),
        };
        let chord = end - start;
        let middle = interval(chord);
        let tangent = |outer_step: DVec3| {
            let outer = interval(outer_step);
            if outer * middle > 0.0 {
                (outer_step * (middle * middle / outer) + chord * outer) / (outer + middle)
            } else {
                chord
            }
        };
        Self::hermite(start, [tangent(start - before), tangent(after - end)], end)
    }

    /// The coefficients of t² and t³.
    fn powers(&self) -> (DVec3, DVec3) {
        let cubed = self.start_tangent + self.end_tangent - 2.0 * (self.end - self.start);
        (self.end - self.start - self.start_tangent - cubed, cubed)
    }

    /// The point at `t`, which is exactly the end at 1.
    pub fn point(&self, t: f64) -> DVec3 {
        if t == 1.0 {
            return self.end;
        }
        let (squared, cubed) = self.powers();
        self.start + t * (self.start_tangent + t * (squared + t * cubed))
    }

    /// The derivative at `t`.
    pub fn tangent(&self, t: f64) -> DVec3 {
        let (squared, cubed) = self.powers();
        self.start_tangent + t * (2.0 * squared + 3.0 * t * cubed)
    }

    /// The part from `from` to `to`, which runs backwards if `to` is the lower.
    pub fn part(&self, from: f64, to: f64) -> Self {
        let tangents = [from, to].map(|t| self.tangent(t) * (to - from));
        Self::hermite(self.point(from), tangents, self.point(to))
    }

    /// The tangents at its start and its end.
    pub fn tangents(&self) -> [DVec3; 2] {
        [self.start_tangent, self.end_tangent]
    }

    /// Enough points to draw it by.
    pub fn trace(&self) -> Vec<DVec3> {
        let steps = Self::TRACE_STEPS;
        (0..=steps).map(|step| self.point(step as f64 / steps as f64)).collect()
    }

    /// The length of `chords` chords at equal steps of t.
    pub fn length_by(&self, chords: usize) -> f64 {
        let at = |step: usize| self.point(step as f64 / chords as f64);
        (0..chords).map(|step| at(step).distance(at(step + 1))).sum()
    }

    /// How many equal steps of t keep their chords within `tolerance` of the curve.
    pub fn steps_within(&self, tolerance: f64) -> f64 {
        let (squared, cubed) = self.powers();
        let bend = (2.0 * squared).length().max((2.0 * squared + 6.0 * cubed).length());
        (bend / (8.0 * tolerance)).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec3;

    use super::*;

    const UNEVEN: [DVec3; 4] =
        [dvec3(0.0, 0.0, 0.0), dvec3(2.0, 0.0, 1.0), dvec3(4.0, 1.0, 0.0), dvec3(4.0, 60.0, 0.0)];

    /// The textbook pyramid of linear interpolations.
    fn barry_goldman(points: [DVec3; 4], alpha: f64, share: f64) -> DVec3 {
        let mut knots = [0.0; 4];
        for i in 1..4 {
            knots[i] = knots[i - 1] + points[i].distance(points[i - 1]).powf(alpha);
        }
        let t = knots[1] + (knots[2] - knots[1]) * share;
        let mix =
            |a: DVec3, b, i: usize, j: usize| a.lerp(b, (t - knots[i]) / (knots[j] - knots[i]));
        let [a, b, c] = [0, 1, 2].map(|i| mix(points[i], points[i + 1], i, i + 1));
        mix(mix(a, b, 0, 2), mix(b, c, 1, 3), 1, 2)
    }

    #[test]
    fn catmull_rom_matches_the_pyramid_for_each_spacing() {
        for (knots, alpha) in
            [(Knots::Uniform, 0.0), (Knots::Centripetal, 0.5), (Knots::Chordal, 1.0)]
        {
            for t in [0.0, 0.2, 0.5, 0.9, 1.0] {
                let point = Cubic::catmull_rom(UNEVEN, knots).point(t);
                assert!(point.distance(barry_goldman(UNEVEN, alpha, t)) < 1e-9, "{knots:?} at {t}");
            }
        }
    }

    #[test]
    fn beziers_match_their_bernstein_forms() {
        let [a, b, c, d] = UNEVEN;
        let t = 0.3;
        let s = 1.0 - t;
        let quadratic = s * s * a + 2.0 * s * t * b + t * t * c;
        let cubic = s * s * s * a + 3.0 * s * s * t * b + 3.0 * s * t * t * c + t * t * t * d;
        assert!(Cubic::quadratic_bezier(a, b, c).point(t).distance(quadratic) < 1e-12);
        assert!(Cubic::cubic_bezier(a, [b, c], d).point(t).distance(cubic) < 1e-12);
    }

    #[test]
    fn a_backward_part_retraces_the_curve() {
        let curve = Cubic::catmull_rom(UNEVEN, Knots::Uniform);
        assert!(curve.part(0.8, 0.4).point(0.25).distance(curve.point(0.7)) < 1e-12);
    }

    #[test]
    fn repeated_points_give_a_finite_curve() {
        let [a, b, ..] = UNEVEN;
        for points in [[a, a, b, b], [a, b, b, a], [a; 4]] {
            assert!(Cubic::catmull_rom(points, Knots::Centripetal).point(0.5).is_finite());
        }
    }
}
