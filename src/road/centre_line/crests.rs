//! Measuring the centre line's crests and dips.
//!
//! A second derivative of single heights would be mostly noise. This one is taken between the mean
//! heights of three stretches in a row, which is also about what a car's springs leave of a bump.

use super::line::CentreLine;
use crate::road::polyline::running_total;

/// Each stretch is as long as the road is wide, within these limits, so a model's track keeps its bumps.
const SHORTEST_STRETCH_M: f64 = 0.5;
const LONGEST_STRETCH_M: f64 = 6.0;
/// A vertical curvature under this, a radius of 100 km, is none.
const NEGLIGIBLE: f64 = 1e-5;
/// The cosine of the steepest slope that is allowed for, which keeps a wall's curvature finite.
const STEEPEST_COSINE: f64 = 0.2;

/// The area under a line's heights, from its start to each station.
struct HeightIntegral<'a> {
    line: &'a CentreLine,
    /// Heights count from this, so that a high road loses no precision.
    datum_m: f64,
    totals_m2: Vec<f64>,
}

impl<'a> HeightIntegral<'a> {
    fn new(line: &'a CentreLine) -> Self {
        let datum_m = line.stations[0].position.z;
        let areas_m2 = line.stations.array_windows().map(|[from, to]| {
            (from.position.z.midpoint(to.position.z) - datum_m) * (to.along_m - from.along_m)
        });
        Self { line, datum_m, totals_m2: running_total(areas_m2) }
    }

    fn up_to_m2(&self, along_m: f64) -> f64 {
        let number = self.line.edge_at(along_m);
        let edge = self.line.edge(number);
        let run_m = along_m - edge.along_m(0.0);
        let rise_m = edge.step().z * run_m / edge.length_m();
        let mean_m = edge.from.position.z - self.datum_m + rise_m / 2.0;
        self.line.total_at(&self.totals_m2, number) + mean_m * run_m
    }

    fn vertical_curvature(&self, along_m: f64, stretch_m: f64) -> f64 {
        // Near an open end the stretches stop short, and stay on the line.
        let reach_m = 1.5 * stretch_m;
        let centre_m = if self.line.closed {
            along_m
        } else {
            along_m.max(reach_m).min(self.line.length_m() - reach_m)
        };
        let [a, b, c, d] =
            [-1.5, -0.5, 0.5, 1.5].map(|at| self.up_to_m2(centre_m + at * stretch_m));
        let [before_m, here_m, after_m] = [b - a, c - b, d - c].map(|area_m2| area_m2 / stretch_m);
        let sine = (after_m - before_m) / (2.0 * stretch_m);
        let cosine = (1.0 - sine * sine).max(0.0).sqrt().max(STEEPEST_COSINE);
        let curvature = (before_m - 2.0 * here_m + after_m) / (stretch_m * stretch_m * cosine);
        if curvature.abs() < NEGLIGIBLE { 0.0 } else { curvature }
    }
}

impl CentreLine {
    /// Sets each station's vertical curvature.
    pub(super) fn measure_crests(&mut self) {
        let first_m = self.stations[0].position.z;
        if self.stations.iter().all(|station| station.position.z == first_m) {
            return;
        }
        let integral = HeightIntegral::new(self);
        let curvatures = self.stations.iter().map(|station| {
            let stretch_m = station.width.across_m().clamp(SHORTEST_STRETCH_M, LONGEST_STRETCH_M);
            integral.vertical_curvature(station.along_m, stretch_m.min(self.length_m() / 3.0))
        });
        let curvatures: Vec<_> = curvatures.collect();
        for (station, curvature) in self.stations.iter_mut().zip(curvatures) {
            station.vertical_curvature = curvature;
        }
    }
}
