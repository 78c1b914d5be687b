//! Measuring the centre line's curvature.

use super::line::CentreLine;
use crate::math::Real;
use crate::road::polyline::running_total;
use crate::road::route::SAMPLE_SPACING_M;

/// Curvature is averaged over the gap between the road's points, up to this far.
const LONGEST_SPAN_M: f64 = SAMPLE_SPACING_M;

/// The line's heading at a distance along it. It counts on through whole turns.
#[derive(Clone, Copy)]
struct HeadingAt {
    along_m: f64,
    heading_rad: f64,
}

/// A line, and the heading of each of its edges.
struct Headings<'a> {
    line: &'a CentreLine,
    totals_rad: Vec<f64>,
}

impl Headings<'_> {
    /// An edge's heading, which holds at its middle.
    fn of_edge(&self, number: isize) -> HeadingAt {
        let edge = self.line.edge(number);
        HeadingAt {
            along_m: edge.laps_m + (edge.from.along_m + edge.to.along_m) / 2.0,
            heading_rad: self.line.total_at(&self.totals_rad, number),
        }
    }

    /// The heading between the middles of two edges or, near an open end, at the last of them.
    fn at(&self, along_m: f64) -> HeadingAt {
        let number = self.line.edge_at(along_m);
        let here = self.of_edge(number);
        let neighbour = if along_m < here.along_m { number - 1 } else { number + 1 };
        if !self.line.has_edge(neighbour) {
            return here;
        }
        let there = self.of_edge(neighbour);
        let share = (along_m - here.along_m) / (there.along_m - here.along_m);
        HeadingAt { along_m, heading_rad: here.heading_rad.lerp(there.heading_rad, share) }
    }

    /// The mean curvature over a span that is centred on `along_m`.
    fn curvature(&self, along_m: f64, span_m: f64) -> f64 {
        let from = self.at(along_m - span_m / 2.0);
        let to = self.at(along_m + span_m / 2.0);
        if to.along_m > from.along_m {
            (to.heading_rad - from.heading_rad) / (to.along_m - from.along_m)
        } else {
            0.0
        }
    }
}

impl CentreLine {
    /// Sets each station's curvature from the turn across a span centred on it. A Catmull-Rom
    /// curve's curvature saws up and down between its knots, and a span of one gap cancels that.
    pub(super) fn measure_curvature(&mut self, turns_rad: &[f64], knot_gaps_m: &[f64]) {
        let headings =
            Headings { line: self, totals_rad: running_total(turns_rad.iter().copied()) };
        let stations = self.stations.iter().zip(knot_gaps_m);
        let curvatures: Vec<_> = stations
            .map(|(station, gap_m)| headings.curvature(station.along_m, gap_m.min(LONGEST_SPAN_M)))
            .collect();
        for (station, curvature) in self.stations.iter_mut().zip(curvatures) {
            station.curvature = curvature;
        }
    }
}
