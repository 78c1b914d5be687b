//! Finding the place on the centre line that is nearest to a point.

use glam::{DVec2, DVec3};

use super::line::{CentreLine, Place, Station};
use crate::math::Real;
use crate::road::polyline::running_total;

/// A search that reaches no further than this may stop early. It covers 300 m/s at 60 fps.
const USUAL_REACH_M: f64 = 15.0;
/// On a loop a search reaches no further than this share of a lap, so that it never meets itself.
const LONGEST_REACH_IN_LAPS: f64 = 0.45;

/// The place on one edge that is nearest to a point.
#[derive(Clone, Copy)]
struct Foot {
    edge: isize,
    share: f64,
    distance_m: f64,
}

impl CentreLine {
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
            let offset = (point - from.position) * scale;
            let step = (to.position - from.position) * scale;
            let share = (offset.dot(step) / step.length_squared()).within(0.0, 1.0);
            Foot { edge: edge as isize, share, distance_m: offset.distance(step * share) }
        });
        let best = feet.min_by(|a, b| a.distance_m.total_cmp(&b.distance_m));
        let best = best.expect("there is an edge");
        self.place(best.edge, best.share)
    }

    /// The nearest place as seen from above that is within `reach_m`, along the line, of `around_m`.
    pub fn nearest_around(&self, point: DVec2, around_m: f64, mut reach_m: f64) -> Place {
        if self.closed {
            reach_m = reach_m.min(LONGEST_REACH_IN_LAPS * self.length_m());
        }
        let foot_on = |number: isize| {
            let edge = self.edge(number);
            let offset = point - edge.from.position.truncate();
            let step = edge.step().truncate();
            let centre_m = around_m - edge.laps_m - edge.from.along_m;
            let foot_m =
                (offset.dot(step) / step.length_squared()).within(0.0, 1.0) * edge.length_m();
            let share = foot_m.within(centre_m - reach_m, centre_m + reach_m) / edge.length_m();
            Foot { edge: number, share, distance_m: offset.distance(step * share) }
        };
        let first = self.edge_at(around_m);
        let (_, first_index) = self.lap_and_index(first);
        let straightness =
            if reach_m <= USUAL_REACH_M { self.straightness[first_index] } else { 0.0 };
        let mut best = foot_on(first);
        for way in [1, -1] {
            let mut number = first;
            loop {
                let edge = self.edge(number);
                let station = if way > 0 { edge.to } else { edge.from };
                let station_m = edge.laps_m + station.along_m;
                // Anything nearer than the best so far is within twice that distance of it.
                let past_best_m =
                    way as f64 * (station_m - self.edge(best.edge).along_m(best.share));
                if past_best_m * straightness > 2.0 * best.distance_m && straightness > 0.0 {
                    break;
                }
                // The line cannot come nearer faster than it runs, so it is safe to skip as far
                // along it as this station is further away than the best so far.
                let skip_m =
                    (point.distance(station.position.truncate()) - best.distance_m).at_least(0.0);
                let next_m = station_m + way as f64 * skip_m;
                if !self.has_edge(number + way) || (next_m - around_m).abs() >= reach_m {
                    break;
                }
                number = way * Ord::max(way * self.edge_at(next_m), way * number + 1);
                let foot = foot_on(number);
                if foot.distance_m < best.distance_m {
                    best = foot;
                }
            }
        }
        self.place(best.edge, best.share)
    }

    /// Works out what lets a search stop early. A line that turns by θ in all has chords of at least cos(θ / 2) of their arcs.
    pub(super) fn measure_straightness(&mut self, turns_rad: &[f64]) {
        let level_share = |[from, to]: &[Station; 2]| {
            (to.position - from.position).truncate().length() / (to.along_m - from.along_m)
        };
        let least_level_share = self.stations.array_windows().map(level_share).fold(1.0, f64::min);
        let totals_rad = running_total(turns_rad.iter().map(|turn_rad| turn_rad.abs()));
        let straightness = |[from, to]: &[Station; 2]| {
            let before_rad = self.total_at(&totals_rad, self.edge_at(from.along_m - USUAL_REACH_M));
            let after_rad = self.total_at(&totals_rad, self.edge_at(to.along_m + USUAL_REACH_M));
            least_level_share * (1.0 - (after_rad - before_rad).powi(2) / 8.0)
        };
        self.straightness = self.stations.array_windows().map(straightness).collect();
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use proptest::prelude::*;

    use super::*;
    use crate::road::{Graph, Route, Width};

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
