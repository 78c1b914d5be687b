//! Telling whether a line that is not marked as closed is a lap.
//!
//! It is one if its ends meet, if they face each other across a short gap, or if it runs on over
//! its own start. All distances are in 3D, so a ramp that passes above its start is no lap.

use glam::DVec3;

use super::convention::Survey;
use super::curve::{Cubic, Knots};
use super::graph::{Graph, Segment, Shape};
use super::polyline::{length_m, median_step_m, nearest_share};

/// The cosine of the sharpest turn into or out of a gap that is still in line.
const IN_LINE: f64 = 0.65;
/// The cosine of the widest angle between two passes of the start that still run the same way.
const SAME_WAY: f64 = 0.5;
/// An edge may lie this share of its length inside the bend that it spans.
const SAG_SHARE: f64 = 0.1;

/// The part of a line that makes one lap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lap {
    /// How many of the line's points are in the lap. The last of them leads to the first.
    pub point_count: usize,
    /// The sideways step from where the line comes round to its first point, in metres.
    pub miss_m: DVec3,
}

/// How nearly a line must come back to its start.
#[derive(Clone, Copy)]
struct Tolerances {
    /// Ends this near are one point, whichever way they face.
    meet_m: f64,
    /// Ends this near are joined if they are in line.
    gap_m: f64,
    /// A second pass this near to the first is on the same road.
    beside_m: f64,
    /// An end's direction is taken over at least this distance, to see past noise.
    heading_span_m: f64,
}

impl Tolerances {
    fn of(points: &[DVec3], survey: Survey) -> Option<Self> {
        let [first, second, .., before_last, last] = *points else { return None };
        let length_m = length_m(points);
        if !survey.is_curved() {
            let beside_m = (0.02 * length_m).min(8.0);
            return Some(Self {
                meet_m: 0.5,
                gap_m: (0.15 * length_m).min(15.0),
                beside_m,
                heading_span_m: 2.5 * beside_m,
            });
        }
        let usual_step_m = median_step_m(points);
        let step_m = usual_step_m.max(first.distance(second)).max(before_last.distance(last));
        Some(Self {
            meet_m: 0.05 * usual_step_m,
            gap_m: (2.0 * step_m).max((0.02 * length_m).min(10.0)),
            beside_m: (0.005 * length_m).min(2.0),
            heading_span_m: (0.002 * length_m).min(1.0),
        })
    }
}

/// The lap that `points` make, or `None` if they are an open line.
///
/// The points are in metres, on any axes. `survey` says how far they can be trusted.
pub fn find_lap(points: &[DVec3], survey: Survey) -> Option<Lap> {
    find_within(points, Tolerances::of(points, survey)?)
}

fn find_within(points: &[DVec3], tolerances: Tolerances) -> Option<Lap> {
    if let Some(lap) = lap_to_second_pass(points, tolerances) {
        return Some(lap);
    }
    let (first, last) = (points[0], points[points.len() - 1]);
    let gap_m = first.distance(last);
    if gap_m <= tolerances.meet_m {
        let leaves = points.iter().any(|point| point.distance(first) > 2.0 * tolerances.meet_m);
        return leaves.then_some(Lap { point_count: points.len() - 1, miss_m: DVec3::ZERO });
    }
    let leaving = heading_from(first, points.iter(), tolerances.heading_span_m)?;
    let arriving = -heading_from(last, points.iter().rev(), tolerances.heading_span_m)?;
    let across = (first - last) / gap_m;
    let in_line = arriving.dot(across) > IN_LINE && leaving.dot(across) > IN_LINE;
    (gap_m <= tolerances.gap_m && in_line)
        .then_some(Lap { point_count: points.len(), miss_m: DVec3::ZERO })
}

/// The direction to the first of `points` that is over `span_m` from `origin`.
fn heading_from<'a>(
    origin: DVec3,
    mut points: impl Iterator<Item = &'a DVec3>,
    span_m: f64,
) -> Option<DVec3> {
    points.find(|point| point.distance(origin) > span_m).map(|point| (point - origin).normalize())
}

/// How far `point` is from an edge, beyond what the edge's sag could explain.
fn clearance_m(point: DVec3, from: DVec3, to: DVec3) -> f64 {
    let share = nearest_share(point, from, to);
    let sag_m = 4.0 * share * (1.0 - share) * SAG_SHARE * from.distance(to);
    point.distance(from.lerp(to, share)) - sag_m
}

/// The lap that ends where the line first comes back to its start, if it then keeps to its own track.
fn lap_to_second_pass(points: &[DVec3], tolerances: Tolerances) -> Option<Lap> {
    let start = points[0];
    let clear_m = 4.0 * tolerances.beside_m;
    let away = points.iter().position(|point| point.distance(start) > clear_m)?;
    let is_near =
        |edge: &usize| clearance_m(start, points[*edge], points[edge + 1]) <= tolerances.beside_m;
    let distance_m = |edge: usize| {
        let (from, to) = (points[edge], points[edge + 1]);
        start.distance(from.lerp(to, nearest_share(start, from, to)))
    };
    let edge = (away + 1..points.len() - 1)
        .skip_while(|edge| !is_near(edge))
        .take_while(is_near)
        .min_by(|&a, &b| distance_m(a).total_cmp(&distance_m(b)))?;

    let (lap, overrun) = points.split_at(edge + 1);
    let leaving = heading_from(start, points.iter(), tolerances.heading_span_m)?;
    let arriving = -heading_from(overrun[0], lap.iter().rev(), tolerances.heading_span_m)?;
    let runs_far_on = overrun.iter().any(|point| point.distance(start) > clear_m);
    let is_same_road = runs_far_on || leaving.dot(arriving) > SAME_WAY;
    if !is_same_road || !retraces(overrun, lap, 2.0 * tolerances.beside_m) {
        return None;
    }

    // A closing edge much shorter than its neighbours would make a curve through them overshoot.
    let (from, to) = (points[edge], points[edge + 1]);
    let share = (start - from).dot(to - from) / from.distance_squared(to);
    if share > 1.5 {
        return Some(Lap { point_count: edge + 2, miss_m: DVec3::ZERO });
    }
    let after = points.get(edge + 2).copied().unwrap_or(to);
    let curve = Cubic::catmull_rom([points[edge - 1], from, to, after], Knots::Centripetal);
    let t = nearest_share(start, from, to);
    let miss_m = (start - curve.point(t)).reject_from_normalized(curve.tangent(t).try_normalize()?);
    let point_count = edge + usize::from(share >= 0.5);
    (point_count >= 3).then_some(Lap { point_count, miss_m })
}

/// Whether `overrun` keeps within `within_m` of `lap` until it ends or has gone right round.
fn retraces(overrun: &[DVec3], lap: &[DVec3], within_m: f64) -> bool {
    let mut edge = 0;
    let mut matched = lap[0];
    for &point in overrun {
        // The lap may wander this far from the point before it comes to it.
        let reach_m = 2.0 * (point.distance(matched) + within_m);
        while clearance_m(point, lap[edge], lap[edge + 1]) > within_m {
            edge += 1;
            if point.distance(lap[edge]) > reach_m {
                return false;
            }
            if edge + 1 == lap.len() {
                return true;
            }
        }
        matched = point;
    }
    true
}

impl Lap {
    /// Bends the end of the lap's `positions` toward its start, so that the joint has no kink.
    pub fn ease_joint(&self, positions: &mut [DVec3]) {
        /// The sideways step is spread over this many times its own size.
        const RUN_PER_MISS: f64 = 60.0;
        let run_m = (RUN_PER_MISS * self.miss_m.length()).min(length_m(positions) / 4.0);
        let Some(mut ahead) = positions.first().map(|start| start - self.miss_m) else { return };
        let mut to_go_m = 0.0;
        for position in positions.iter_mut().rev() {
            to_go_m += position.distance(ahead);
            if to_go_m >= run_m {
                break;
            }
            ahead = *position;
            let share = 1.0 - to_go_m / run_m;
            *position += self.miss_m * share * share * (3.0 - 2.0 * share);
        }
    }
}

impl Graph {
    /// Makes a loop of a spline that is a lap, and says whether it did. What runs on over the start is dropped.
    ///
    /// The graph must be one open chain, each segment leading from a point to the next. Any other is left alone.
    pub fn close_if_lap(&mut self) -> bool {
        let is_chain = self.points.len() == self.segments.len() + 1
            && (0..).zip(&self.segments).all(|(at, link)| link.from == at && link.to == at + 1);
        if !is_chain || self.segments.len() < 2 {
            return false;
        }
        let mut trace = vec![self.points[0].position];
        for segment in 0..self.segments.len() {
            trace.extend(&self.cubic(segment).trace()[1..]);
        }
        let Some(mut tolerances) = Tolerances::of(&trace, Survey::Game) else { return false };
        // A spline is drawn by hand, and its last point is often left a step short of its first.
        let controls: Vec<_> = self.points.iter().map(|point| point.position).collect();
        let step_m = median_step_m(&controls);
        tolerances.meet_m = 0.05 * step_m;
        tolerances.gap_m = tolerances.gap_m.max((2.0 * step_m).min(0.1 * length_m(&trace)));
        let Some(lap) = find_within(&trace, tolerances) else { return false };

        if lap.point_count == trace.len() {
            self.bridge_ends();
        } else {
            self.cut_at_start(lap.point_count as f64 / Cubic::TRACE_STEPS as f64);
        }
        true
    }

    /// Adds a smooth segment from a chain's last point to its first.
    fn bridge_ends(&mut self) {
        let last = self.segments.len() - 1;
        let (arriving, leaving) = (self.cubic(last), self.cubic(0));
        let gap_m = arriving.end.distance(leaving.start);
        let tangents = [arriving.tangent(0.99), leaving.tangent(0.01)]
            .map(|tangent| tangent.normalize_or_zero() * gap_m);
        let shape = Shape::Hermite(tangents);
        self.add_segment(Segment { from: last + 1, to: 0, shape, ..self.segments[last].clone() });
    }

    /// Leads a chain into its first point after `segments` of its segments, a part of one included.
    fn cut_at_start(&mut self, segments: f64) {
        /// A smaller part of a segment is too short to turn in, so the one before takes it over.
        const LEAST_SHARE: f64 = 0.1;
        let last = (segments - LEAST_SHARE).max(0.0) as usize;
        let share = (segments - last as f64).min(1.0);
        self.segments[last].shape = Shape::Hermite(self.cubic(last).part(0.0, share).tangents());
        self.segments[last].to = 0;
        self.segments.truncate(last + 1);
        self.points.truncate(last + 1);
        self.points[0].segments.push(last);
    }
}

#[cfg(test)]
mod tests {
    use glam::{DVec2, dvec3};

    use super::*;
    use crate::road::{Route, Width};

    /// Points `step_deg` apart on a circle of radius 50 m, which spirals out and up by `drift_m` a lap.
    fn arc(degrees: u32, step_deg: usize, drift_m: DVec2) -> Vec<DVec3> {
        let point = |degree: u32| {
            let drift_m = drift_m * f64::from(degree) / 360.0;
            (DVec2::from_angle(f64::from(degree).to_radians()) * (50.0 + drift_m.x))
                .extend(drift_m.y)
        };
        (0..=degrees).step_by(step_deg).map(point).collect()
    }

    fn point_count(points: &[DVec3], survey: Survey) -> Option<usize> {
        find_lap(points, survey).map(|lap| lap.point_count)
    }

    #[test]
    fn a_lap_has_the_same_points_however_far_it_runs_on() {
        for survey in [Survey::Exact, Survey::Gps] {
            for degrees in [350, 360, 370, 450, 720, 1000] {
                let points = arc(degrees, 10, DVec2::X * 0.3);
                assert_eq!(point_count(&points, survey), Some(36), "{degrees}° {survey:?}");
            }
        }
    }

    #[test]
    fn an_arc_a_spiral_and_a_ramp_are_open() {
        for points in
            [arc(300, 10, DVec2::ZERO), arc(400, 10, DVec2::X * 6.0), arc(400, 10, DVec2::Y * 4.0)]
        {
            assert_eq!(point_count(&points, Survey::Exact), None);
        }
    }

    #[test]
    fn a_line_that_passes_its_start_and_goes_elsewhere_is_open() {
        let mut points = arc(360, 10, DVec2::ZERO);
        points.extend((1..20).map(|step| dvec3(50.0, 8.0 * f64::from(step), 0.0)));
        assert_eq!(point_count(&points, Survey::Exact), None);
        assert_eq!(point_count(&points, Survey::Gps), None);
    }

    #[test]
    fn the_joint_of_a_lap_that_misses_its_start_is_eased() {
        let mut points = arc(380, 1, DVec2::X);
        let lap = find_lap(&points, Survey::Exact).unwrap();
        points.truncate(lap.point_count);
        lap.ease_joint(&mut points);
        assert_eq!(points.len(), 360);
        assert!((points[359].length() - 50.0).abs() < 0.01, "{}", points[359]);
    }

    #[test]
    fn a_spline_is_closed_across_a_gap_and_cut_where_it_overruns() {
        for (degrees, closed) in [(280, false), (340, true), (360, true), (400, true)] {
            let rows = arc(degrees, 20, DVec2::ZERO).into_iter().map(|at| (at, Width::default()));
            let mut graph = Graph::through(&rows.collect::<Vec<_>>(), false);
            assert_eq!(graph.close_if_lap(), closed, "{degrees}°");
            let route = Route::walk(&graph, 0);
            assert_eq!(route.closed, closed);
            assert_eq!(route.legs.len(), if closed { 18 } else { 14 }, "{degrees}°");
        }
    }
}
