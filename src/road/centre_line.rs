//! The line that a run is judged against. No parameter can move it.

use glam::{DVec2, DVec3};

use super::{Cubic, Knot, Knots, Width};
use crate::math::{ArcIndex, Real};

/// The line's straight edges stay this near the curve.
const TOLERANCE_M: f64 = 0.001;
const LONGEST_EDGE_M: f64 = 2.0;
/// Curvature is averaged over the gap between the road's points, up to this far.
const CURVATURE_SPAN_M: f64 = 5.12;
/// A search that reaches no further than this may stop early. It covers 300 m/s at 60 fps.
const USUAL_REACH_M: f64 = 15.0;

/// A vertex of the line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Station {
    pub position: DVec3,
    pub along_m: f64,
    pub width: Width,
    /// In 1/m, positive in a bend to the right.
    pub curvature: f64,
}

/// The point of the line that is nearest to something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// The line's values there. On a loop `along_m` counts on through the laps.
    pub station: Station,
    /// The way that the line runs, as a unit vector.
    pub direction: DVec3,
    /// It lies `share` of the way from station `edge` to the next.
    pub edge: usize,
    pub share: f64,
}

/// The road's own curve, or a centripetal one through its points, as short straight edges.
#[derive(Clone, Debug)]
pub struct CentreLine {
    /// Two or more. On a loop the last is a copy of the first.
    stations: Vec<Station>,
    closed: bool,
    widest_side_m: f64,
    index: ArcIndex,
    /// For each edge, the least ratio of XY distance to distance along the line, within the usual reach.
    straightness: Vec<f64>,
}

/// A point on an edge. On a loop, edge numbers count on through the laps.
#[derive(Clone, Copy)]
struct Foot {
    edge: isize,
    share: f64,
    distance_m: f64,
}

impl CentreLine {
    /// `None` if the knots all stand on one spot.
    pub fn new(knots: &[Knot], closed: bool) -> Option<Self> {
        let mut knots = knots.to_vec();
        knots.dedup_by(|next, kept| next.position.distance(kept.position) < TOLERANCE_M);
        let last = knots.len().checked_sub(1).filter(|&last| last > 0)?;
        let first = Station {
            position: knots[0].position,
            along_m: 0.0,
            width: knots[0].width,
            curvature: 0.0,
        };
        let mut stations = vec![first];
        let mut spans_m = vec![knots[0].position.distance(knots[1].position)];
        for (index, [from, to]) in knots.array_windows().enumerate() {
            let curve = to.curve.unwrap_or_else(|| {
                let before = if index > 0 {
                    index - 1
                } else if closed {
                    last - 1
                } else {
                    0
                };
                let after = if index + 1 < last {
                    index + 2
                } else if closed {
                    1
                } else {
                    last
                };
                let around = [before, index, index + 1, after].map(|knot| knots[knot].position);
                Cubic::catmull_rom(around, Knots::Centripetal)
            });
            let chord_m = from.position.distance(to.position);
            let steps = curve.steps_within(TOLERANCE_M).max(chord_m / LONGEST_EDGE_M).ceil();
            for step in 1..=steps as usize {
                let (t, previous) = (step as f64 / steps, stations[stations.len() - 1]);
                let position = curve.point(t);
                let along_m = previous.along_m + position.distance(previous.position);
                if along_m > previous.along_m {
                    stations.push(Station {
                        position,
                        along_m,
                        width: from.width.lerp(to.width, t),
                        curvature: 0.0,
                    });
                    spans_m.push(chord_m);
                }
            }
        }
        let ends_m: Vec<_> = stations[1..].iter().map(|station| station.along_m).collect();
        let widest_side_m =
            knots.iter().map(|knot| knot.width.left_m.max(knot.width.right_m)).fold(0.0, f64::max);
        let mut line = Self {
            index: ArcIndex::new(&ends_m),
            stations,
            closed,
            widest_side_m,
            straightness: Vec::new(),
        };
        let turns = line.turns();
        line.measure_curvature(&turns, &spans_m);
        line.measure_straightness(&turns);
        Some(line)
    }

    /// The XY turn at the end of each edge. The last is into the first edge.
    fn turns(&self) -> Vec<f64> {
        let chord = |edge: usize| {
            (self.stations[edge + 1].position - self.stations[edge].position).truncate()
        };
        let turn = |from: DVec2, to: DVec2| from.perp_dot(to).atan2(from.dot(to));
        (0..self.edge_count())
            .map(|edge| turn(chord(edge), chord((edge + 1) % self.edge_count())))
            .collect()
    }

    /// A line that turns by θ in all has chords of at least cos(θ / 2) of their arcs.
    fn measure_straightness(&mut self, turns: &[f64]) {
        let level = |[from, to]: &[Station; 2]| {
            (to.position - from.position).truncate().length() / (to.along_m - from.along_m)
        };
        let least_level = self.stations.array_windows().map(level).fold(1.0, f64::min);
        let totals = running_total(turns.iter().map(|turn| turn.abs()));
        self.straightness = (self.stations.array_windows())
            .map(|[from, to]| {
                let [before, after] = [from.along_m - USUAL_REACH_M, to.along_m + USUAL_REACH_M]
                    .map(|along_m| self.total_at(&totals, self.edge_at(along_m)));
                least_level * (1.0 - (after - before).powi(2) / 8.0)
            })
            .collect();
    }

    /// The entry of a running total for an edge, counting on through the laps.
    fn total_at(&self, totals: &[f64], edge: isize) -> f64 {
        let (laps, index) = self.lap_and_index(edge);
        totals[index] + laps * totals[self.edge_count()]
    }

    /// Takes the turn across a span centred on each station. A Catmull-Rom curve's curvature
    /// saws up and down between its points, and a span of one gap cancels that.
    fn measure_curvature(&mut self, turns: &[f64], spans_m: &[f64]) {
        let headings = running_total(turns.iter().copied());
        let middle = |edge: isize| {
            let (from, to, laps_m) = self.edge(edge);
            (laps_m + (from.along_m + to.along_m) / 2.0, self.total_at(&headings, edge))
        };
        let heading_at = |along_m: f64| {
            let edge = self.edge_at(along_m);
            let here = middle(edge);
            let other = if along_m < here.0 { edge - 1 } else { edge + 1 };
            if !self.has_edge(other) {
                return here;
            }
            let other = middle(other);
            (along_m, here.1.lerp(other.1, (along_m - here.0) / (other.0 - here.0)))
        };
        let curvatures: Vec<_> = (self.stations.iter().zip(spans_m))
            .map(|(station, span_m)| {
                let half_m = span_m.min(CURVATURE_SPAN_M) / 2.0;
                let (from, to) =
                    (heading_at(station.along_m - half_m), heading_at(station.along_m + half_m));
                if to.0 > from.0 { (to.1 - from.1) / (to.0 - from.0) } else { 0.0 }
            })
            .collect();
        for (station, curvature) in self.stations.iter_mut().zip(curvatures) {
            station.curvature = curvature;
        }
    }

    pub fn stations(&self) -> &[Station] {
        &self.stations
    }

    pub fn closed(&self) -> bool {
        self.closed
    }

    pub fn widest_side_m(&self) -> f64 {
        self.widest_side_m
    }

    pub fn length_m(&self) -> f64 {
        self.stations[self.edge_count()].along_m
    }

    /// The same place, by a distance that is on the line itself.
    pub fn within_lap(&self, along_m: f64) -> f64 {
        if self.closed {
            along_m.rem_euclid(self.length_m())
        } else {
            along_m.clamp(0.0, self.length_m())
        }
    }

    /// How far one place is ahead of another: on a loop, the shorter way round.
    pub fn ahead_m(&self, from_m: f64, to_m: f64) -> f64 {
        let laps = if self.closed { ((to_m - from_m) / self.length_m()).round() } else { 0.0 };
        to_m - from_m - laps * self.length_m()
    }

    /// How far a car has to go from one place to another. `None` if that is behind it for good.
    pub fn still_to_go_m(&self, from_m: f64, to_m: f64) -> Option<f64> {
        Some(if self.closed { self.within_lap(to_m - from_m) } else { to_m - from_m })
            .filter(|ahead_m| *ahead_m >= 0.0)
    }

    fn edge_count(&self) -> usize {
        self.stations.len() - 1
    }

    fn has_edge(&self, edge: isize) -> bool {
        self.closed || (0..self.edge_count() as isize).contains(&edge)
    }

    #[inline]
    fn lap_and_index(&self, edge: isize) -> (f64, usize) {
        match self.edge_count() as isize {
            count if (0..count).contains(&edge) => (0.0, edge as usize),
            count => (edge.div_euclid(count) as f64, edge.rem_euclid(count) as usize),
        }
    }

    /// An edge's two stations, and the length of the whole laps before it.
    #[inline]
    fn edge(&self, edge: isize) -> (&Station, &Station, f64) {
        let (laps, index) = self.lap_and_index(edge);
        (&self.stations[index], &self.stations[index + 1], laps * self.length_m())
    }

    fn edge_at(&self, along_m: f64) -> isize {
        let other_lap = self.closed && !(0.0..self.length_m()).contains(&along_m);
        let laps = if other_lap { (along_m / self.length_m()).floor() } else { 0.0 };
        let in_lap_m = along_m - laps * self.length_m();
        let mut edge = self.index.edge_at_or_before(in_lap_m) as usize;
        while edge + 1 < self.edge_count() && self.stations[edge + 1].along_m < in_lap_m {
            edge += 1;
        }
        laps as isize * self.edge_count() as isize + edge as isize
    }

    /// The place at a distance along the line, which wraps if it is closed.
    pub fn at(&self, along_m: f64) -> Place {
        let edge = self.edge_at(along_m);
        let (from, to, laps_m) = self.edge(edge);
        let share =
            ((along_m - laps_m - from.along_m) / (to.along_m - from.along_m)).clamp(0.0, 1.0);
        self.place(Foot { edge, share, distance_m: 0.0 })
    }

    /// The curvature at a dozen places or so between two distances along the line.
    pub fn curvatures(&self, ends_m: [f64; 2]) -> impl Iterator<Item = f64> {
        let [a, b] = ends_m.map(|along_m| self.edge_at(along_m));
        (a.min(b)..=a.max(b))
            .step_by(1 + a.abs_diff(b) / 16)
            .map(|edge| self.edge(edge).0.curvature)
    }

    /// The nearest place on the whole line, in 3D so that a bridge is told from the road below.
    pub fn nearest(&self, point: DVec3) -> Place {
        self.nearest_scaled(point, DVec3::ONE)
    }

    /// The nearest place on the whole line as seen from above.
    pub fn nearest_on_map(&self, point: DVec2) -> Place {
        self.nearest_scaled(point.extend(0.0), DVec3::new(1.0, 1.0, 0.0))
    }

    fn nearest_scaled(&self, point: DVec3, scale: DVec3) -> Place {
        let feet = self.stations.array_windows().enumerate().map(|(edge, [from, to])| {
            let (offset, step) =
                ((point - from.position) * scale, (to.position - from.position) * scale);
            let share = (offset.dot(step) / step.length_squared()).within(0.0, 1.0);
            Foot { edge: edge as isize, share, distance_m: offset.distance(step * share) }
        });
        self.place(
            feet.min_by(|a, b| a.distance_m.total_cmp(&b.distance_m)).expect("there is an edge"),
        )
    }

    /// The XY-nearest place within `reach_m`, along the line, of `around_m`.
    pub fn nearest_around(&self, point: DVec2, around_m: f64, reach_m: f64) -> Place {
        let reach_m = if self.closed { reach_m.min(0.45 * self.length_m()) } else { reach_m };
        let foot_on = |edge: isize| {
            let (from, to, laps_m) = self.edge(edge);
            let (offset, step) =
                (point - from.position.truncate(), (to.position - from.position).truncate());
            let (centre_m, length_m) =
                (around_m - laps_m - from.along_m, to.along_m - from.along_m);
            let foot_m = (offset.dot(step) / step.length_squared()).within(0.0, 1.0) * length_m;
            let share = foot_m.within(centre_m - reach_m, centre_m + reach_m) / length_m;
            Foot { edge, share, distance_m: offset.distance(step * share) }
        };
        let first = self.edge_at(around_m);
        let mut best = foot_on(first);
        let straightness = if reach_m <= USUAL_REACH_M {
            self.straightness[self.lap_and_index(first).1]
        } else {
            0.0
        };
        for way in [1, -1] {
            let mut edge = first;
            loop {
                let (from, to, laps_m) = self.edge(edge);
                let station = if way > 0 { to } else { from };
                // Anything nearer than the best so far is within twice that distance of it.
                let past_best_m = way as f64 * (laps_m + station.along_m - self.along_m(best));
                if past_best_m * straightness > 2.0 * best.distance_m && straightness > 0.0 {
                    break;
                }
                // The line cannot come nearer faster than it runs, so it is safe to skip as far
                // along it as this station is further away than the best so far.
                let skip_m =
                    (point.distance(station.position.truncate()) - best.distance_m).at_least(0.0);
                let next_m = laps_m + station.along_m + way as f64 * skip_m;
                if !self.has_edge(edge + way) || (next_m - around_m).abs() >= reach_m {
                    break;
                }
                edge = way * Ord::max(way * self.edge_at(next_m), way * edge + 1);
                let foot = foot_on(edge);
                if foot.distance_m < best.distance_m {
                    best = foot;
                }
            }
        }
        self.place(best)
    }

    #[inline]
    fn along_m(&self, foot: Foot) -> f64 {
        let (from, to, laps_m) = self.edge(foot.edge);
        laps_m + from.along_m.lerp(to.along_m, foot.share)
    }

    fn place(&self, foot @ Foot { edge, share, .. }: Foot) -> Place {
        let (from, to, _) = self.edge(edge);
        let step = to.position - from.position;
        let station = Station {
            position: from.position + step * share,
            along_m: self.along_m(foot),
            width: from.width.lerp(to.width, share),
            curvature: from.curvature.lerp(to.curvature, share),
        };
        let direction = step / (to.along_m - from.along_m);
        Place { station, direction, edge: self.lap_and_index(edge).1, share }
    }
}

/// Zero, then the sum of the first value, of the first two, and so on.
fn running_total(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut total = 0.0;
    let totals = std::iter::once(0.0).chain(values).map(|value| {
        total += value;
        total
    });
    totals.collect()
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use proptest::prelude::*;

    use super::super::{Graph, Route};
    use super::*;

    fn line(points: impl Iterator<Item = DVec2>, closed: bool) -> CentreLine {
        let rows: Vec<_> = points.map(|point| (point.extend(0.0), Width::default())).collect();
        let graph = Graph::through(&rows, closed);
        CentreLine::new(&Route::walk(&graph, 0).knots(&graph), closed).unwrap()
    }

    fn circle(radius_m: f64) -> CentreLine {
        line((0..60).map(|step| DVec2::from_angle(TAU * f64::from(step) / 60.0) * radius_m), true)
    }

    #[test]
    fn a_circle_has_its_length_and_one_curvature_all_round() {
        let line = circle(40.0);
        assert!((line.length_m() - TAU * 40.0).abs() < 0.01);
        for station in line.stations() {
            assert!((station.curvature * 40.0 - 1.0).abs() < 0.002, "{station:?}");
        }
    }

    #[test]
    fn distance_counts_on_through_the_joint_of_a_loop() {
        let line = circle(40.0);
        let lap_m = line.length_m();
        let at = |angle: f64, around_m| {
            line.nearest_around(DVec2::from_angle(angle) * 41.0, around_m, 10.0)
        };
        assert!((at(0.1, lap_m - 1.0).station.along_m - (lap_m + 4.0)).abs() < 0.02);
        assert!((at(-0.1, 1.0).station.along_m + 4.0).abs() < 0.02);
    }

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn stopping_early_finds_what_a_search_of_the_whole_reach_finds(
            points in prop::collection::vec(prop::array::uniform2(-40.0..40.0), 3..8),
            offset in prop::array::uniform2(-4.0..4.0),
            share in 0.0..1.0,
        ) {
            let line = line(points.into_iter().map(DVec2::from), false);
            let around = line.stations()[(share * line.edge_count() as f64) as usize];
            let car = around.position.truncate() + DVec2::from(offset);
            let found_m = line.nearest_around(car, around.along_m, 10.0).station.position.truncate().distance(car);
            let mut in_reach = line.stations().iter().filter(|station| (station.along_m - around.along_m).abs() <= 10.0);
            prop_assert!(in_reach.all(|station| station.position.truncate().distance(car) >= found_m - 1e-9));
        }

        #[test]
        fn skipping_finds_what_a_full_search_finds(
            points in prop::collection::vec(prop::array::uniform2(-20.0..20.0), 3..8),
            car in prop::array::uniform2(-25.0..25.0),
            share in 0.0..1.0,
        ) {
            let (line, car) = (line(points.into_iter().map(DVec2::from), false), DVec2::from(car));
            let distance = |place: Place| place.station.position.truncate().distance(car);
            let skipped = line.nearest_around(car, share * line.length_m(), 1e4);
            prop_assert!((distance(skipped) - distance(line.nearest_on_map(car))).abs() < 1e-9);
        }
    }
}
