//! The curves that a reference line is made of, and the cubics that describe the rest of a road.

use glam::DVec2;

/// The gap between samples on a straight.
const STRAIGHT_STEP_M: f64 = 5.0;
/// The gap between samples on anything else.
const CURVE_STEP_M: f64 = 1.0;

/// `a + b·x + c·x² + d·x³`, with x counted from `from_m`.
#[derive(Clone, Copy)]
pub struct Polynomial {
    pub from_m: f64,
    /// `a`, `b`, `c` and `d`.
    pub terms: [f64; 4],
}

impl Polynomial {
    fn at(self, along_m: f64) -> f64 {
        let x = along_m - self.from_m;
        self.terms.iter().rev().fold(0.0, |sum, term| sum * x + term)
    }

    fn slope(self, along_m: f64) -> f64 {
        let [_, b, c, d] = self.terms;
        let x = along_m - self.from_m;
        b + x * (2.0 * c + 3.0 * d * x)
    }
}

/// The last of some records that has begun by `along_m`, or else the first.
pub fn record_at<T>(records: &[T], along_m: f64, from_m: impl Fn(&T) -> f64) -> Option<&T> {
    let begun = records.partition_point(|record| from_m(record) <= along_m);
    records.get(begun.saturating_sub(1))
}

/// The value that a row of polynomials has at `along_m`, or 0 if there are none.
pub fn value_at(records: &[Polynomial], along_m: f64) -> f64 {
    record_at(records, along_m, |record| record.from_m).map_or(0.0, |record| record.at(along_m))
}

/// The shape of a piece, in a frame that has it start at the origin and face along X.
pub enum PlanCurve {
    /// A curve whose curvature changes evenly: a line, an arc or a spiral.
    Clothoid { start_curvature: f64, end_curvature: f64 },
    /// The distance sideways against the distance forward.
    Cubic(Polynomial),
    /// Both distances against one parameter, which grows by `per_m` for each metre.
    Parametric { forward: Polynomial, sideways: Polynomial, per_m: f64 },
}

impl PlanCurve {
    pub const LINE: Self = Self::arc(0.0);

    pub const fn arc(curvature: f64) -> Self {
        Self::Clothoid { start_curvature: curvature, end_curvature: curvature }
    }
}

/// One `<geometry>` of a reference line.
pub struct PlanPiece {
    /// Where it begins along its road.
    pub from_m: f64,
    pub origin: DVec2,
    pub heading_rad: f64,
    pub length_m: f64,
    pub curve: PlanCurve,
}

/// A place on a reference line.
#[derive(Clone, Copy)]
pub struct PlanPoint {
    pub along_m: f64,
    /// East and north.
    pub place: DVec2,
}

impl PlanPiece {
    /// Places on it from end to end.
    pub fn points(&self) -> Vec<PlanPoint> {
        let steps = match self.curve {
            PlanCurve::Clothoid { start_curvature: 0.0, end_curvature: 0.0 } => {
                (self.length_m / STRAIGHT_STEP_M).ceil().max(1.0)
            }
            _ => (self.length_m / CURVE_STEP_M).ceil().max(2.0),
        };
        let step_m = self.length_m / steps;
        let facing = DVec2::from_angle(self.heading_rad);
        let mut local = DVec2::ZERO;
        let mut points = Vec::new();
        for step in 0..=steps as usize {
            let along_m = step as f64 * step_m;
            local = self.advanced(local, along_m, if step == 0 { 0.0 } else { step_m });
            let place = self.origin + facing.rotate(local);
            points.push(PlanPoint { along_m: self.from_m + along_m, place });
        }
        points
    }

    /// The place at `along_m` in the piece's own frame, given the place `step_m` before it.
    fn advanced(&self, before: DVec2, along_m: f64, step_m: f64) -> DVec2 {
        match self.curve {
            PlanCurve::Parametric { forward, sideways, per_m } => {
                DVec2::new(forward.at(along_m * per_m), sideways.at(along_m * per_m))
            }
            // By Simpson's rule over the heading, which is a parabola in the distance.
            PlanCurve::Clothoid { start_curvature, end_curvature } => {
                let change = end_curvature - start_curvature;
                let direction = |steps_back: f64| {
                    let at_m = along_m - steps_back * step_m;
                    let mean_curvature = start_curvature + 0.5 * change * at_m / self.length_m;
                    DVec2::from_angle(at_m * mean_curvature)
                };
                before + (direction(0.0) + 4.0 * direction(0.5) + direction(1.0)) * (step_m / 6.0)
            }
            // The length is along the curve, so the midpoint rule finds the distance forward.
            PlanCurve::Cubic(cubic) => {
                let gain_m = |forward_m: f64| step_m / cubic.slope(forward_m).hypot(1.0);
                let forward_m = before.x + gain_m(before.x + gain_m(before.x) / 2.0);
                DVec2::new(forward_m, cubic.at(forward_m))
            }
        }
    }
}
