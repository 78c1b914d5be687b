//! Making a centre line from a route's knots.

use super::line::{CentreLine, Station};
use crate::math::ArcIndex;
use crate::road::polyline::turn_rad;
use crate::road::route::Knot;

/// The line's straight edges stay this near the curve.
const TOLERANCE_M: f64 = 0.001;
const LONGEST_EDGE_M: f64 = 2.0;

impl CentreLine {
    /// The line through `knots`, or `None` if they all stand on one spot. A loop's last is a copy of its first.
    pub fn new(knots: &[Knot], closed: bool) -> Option<Self> {
        let mut knots = knots.to_vec();
        knots.dedup_by(|next, kept| next.position.distance(kept.position) < TOLERANCE_M);
        let [first, second, ..] = knots[..] else { return None };

        let mut last = Station::straight(first.position, 0.0, first.width);
        let mut stations = vec![last];
        let mut knot_gaps_m = vec![first.position.distance(second.position)];
        for (index, [from, to]) in knots.array_windows().enumerate() {
            let curve = Knot::curve_after(&knots, index, closed);
            let chord_m = from.position.distance(to.position);
            let steps = curve.steps_within(TOLERANCE_M).max(chord_m / LONGEST_EDGE_M).ceil();
            for step in 1..=steps as usize {
                let t = step as f64 / steps;
                let position = curve.point(t);
                let along_m = last.along_m + position.distance(last.position);
                if along_m > last.along_m {
                    let width = from.width.lerp(to.width, t);
                    last = Station::straight(position, along_m, width);
                    stations.push(last);
                    knot_gaps_m.push(chord_m);
                }
            }
        }

        let ends_m: Vec<_> = stations[1..].iter().map(|station| station.along_m).collect();
        let mut line = Self {
            index: ArcIndex::new(&ends_m),
            stations,
            closed,
            is_flat: true,
            widest_side_m: Knot::widest_side_m(&knots),
            straightness: Vec::new(),
        };
        let turns_rad = line.turns_rad();
        line.measure_curvature(&turns_rad, &knot_gaps_m);
        line.measure_straightness(&turns_rad);
        line.measure_crests();
        line.is_flat =
            line.stations.iter().all(|at| at.width.bank_deg == 0.0 && at.vertical_curvature == 0.0);
        Some(line)
    }

    /// The turn at the end of each edge, as seen from above. The last is into the first edge.
    fn turns_rad(&self) -> Vec<f64> {
        let step = |number: isize| self.edge(number).step().truncate();
        (0..self.edge_count() as isize).map(|edge| turn_rad(step(edge), step(edge + 1))).collect()
    }
}
