//! Measuring the centre line's curvature.

use super::line::{CentreLine, Station};
use crate::math::Real;
use crate::road::polyline::running_total;
use crate::road::route::SAMPLE_SPACING_M;

/// Curvature is averaged over the gap between the road's points, up to this far.
const LONGEST_SPAN_M: f64 = SAMPLE_SPACING_M;
/// A car takes a kink over the width of its road, or over this on one that is narrower.
const SHORTEST_KINK_SPAN_M: f64 = 0.5;
/// At a kink the curvature is over this many times its mean across that span.
const SPIKE_RATIO: f64 = 2.0;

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

    /// Spreads the turn at each kink over the length in which a car would take it.
    ///
    /// A kink is a spike whose radius is under half of that length, so a real hairpin is none.
    fn spread_kinks(&self, curvatures: &mut [f64]) {
        let span_at =
            |at: &Station| at.width.across_m().clamp(SHORTEST_KINK_SPAN_M, LONGEST_SPAN_M);
        let mut spread_to = isize::MIN;
        for (index, station) in self.line.stations.iter().enumerate() {
            let span_m = span_at(station);
            let sharpness = curvatures[index].abs();
            let is_kink = sharpness * span_m > 2.0
                && sharpness > SPIKE_RATIO * self.curvature(station.along_m, span_m).abs();
            if !is_kink {
                continue;
            }
            let first = self.line.edge_at(station.along_m - span_m).max(spread_to);
            spread_to = self.line.edge_at(station.along_m + span_m) + 1;
            for number in first..spread_to {
                let (_, edge) = self.line.lap_and_index(number);
                for index in [edge, edge + 1] {
                    curvatures[index] = self.curvature(self.line.stations[index].along_m, span_m);
                }
            }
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
        let mut curvatures: Vec<_> = stations
            .map(|(station, gap_m)| headings.curvature(station.along_m, gap_m.min(LONGEST_SPAN_M)))
            .collect();
        headings.spread_kinks(&mut curvatures);
        for (station, curvature) in self.stations.iter_mut().zip(curvatures) {
            station.curvature = curvature;
        }
    }
}
