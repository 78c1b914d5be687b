//! Routes, the walks that find them, and their points.

use glam::{DVec2, DVec3};

use super::curve::{Cubic, Knots};
use super::geometry::Geometry;
use super::graph::{Graph, Leg, Segment, Shape};
use super::width::Width;
use crate::math::M_PER_CM;

/// Unreal stores a point of a landscape spline about this often.
pub const SAMPLE_SPACING_M: f64 = 5.12;

/// A way through a graph. An empty one means that none was found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    /// Its segments in the order of driving, each leaving where the last arrived.
    pub legs: Vec<Leg>,
    /// It ends on the control point where it began.
    pub closed: bool,
    /// What is not driven of its first leg and of its last. Only the straight lines of maps and tracks are cut so.
    pub trim_cm: [u32; 2],
}

/// One of a route's sampled points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knot {
    pub position: DVec3,
    /// The road's width there, facing the way that the route runs.
    pub width: Width,
    /// The road's own curve from the knot before. `None` where the road gives only points.
    pub curve: Option<Cubic>,
}

impl Knot {
    /// The curve from the knot at `index` to the next: the road's own, or else a centripetal one.
    pub(super) fn curve_after(knots: &[Self], index: usize, closed: bool) -> Cubic {
        if let Some(curve) = knots[index + 1].curve {
            return curve;
        }
        // A loop's last knot is a copy of its first, and so no neighbour of it.
        let last = knots.len() - 1;
        let before = if closed && index == 0 { last - 1 } else { index.saturating_sub(1) };
        let after = if closed && index + 1 == last { 1 } else { (index + 2).min(last) };
        let around = [before, index, index + 1, after].map(|knot| knots[knot].position);
        Cubic::catmull_rom(around, Knots::Centripetal)
    }

    /// The furthest that an edge lies from any of `knots`.
    pub(super) fn widest_side_m(knots: &[Self]) -> f64 {
        knots.iter().map(|knot| knot.width.widest_side_m()).fold(0.0, f64::max)
    }
}

impl Route {
    /// The route of one leg by itself.
    pub fn of(leg: Leg) -> Self {
        Self { legs: vec![leg], ..Self::default() }
    }

    /// Takes each point's first unused segment until none is left, or it is back at `start`.
    pub fn walk(graph: &Graph, start: usize) -> Self {
        match graph.points[start].segments.first() {
            Some(&segment) => Self::walk_on(graph, graph.leaving(start, segment)),
            None => Self::default(),
        }
    }

    /// The walk that begins with a given leg.
    fn walk_on(graph: &Graph, first: Leg) -> Self {
        let mut used = vec![false; graph.segments.len()];
        let mut route = Self::default();
        let mut leg = first;
        loop {
            used[leg.segment] = true;
            route.legs.push(leg);
            let point = graph.end_of(leg);
            route.closed = point == graph.start_of(first);
            match graph.points[point].segments.iter().find(|&&segment| !used[segment]) {
                Some(&segment) if !route.closed => leg = graph.leaving(point, segment),
                _ => return route,
            }
        }
    }

    /// The stock component's route: a walk from wherever the walk from `nearest` stops.
    pub fn stock(graph: &Graph, nearest: usize) -> Self {
        match Self::walk(graph, nearest).legs.last() {
            Some(&leg) => Self::walk(graph, graph.end_of(leg)),
            None => Self::default(),
        }
    }

    /// A walk from the nearest of `segments` to `position`, the way that is `facing`.
    pub fn facing(graph: &Graph, segments: &[usize], position: DVec3, facing: DVec2) -> Self {
        let Some(leg) = nearest_leg(graph, segments, position, facing) else {
            return Self::default();
        };
        let mut route = Self::walk_on(graph, leg);
        // The last step of a point list is too short for a path, so it borrows the one before.
        if !route.closed
            && route.legs.len() == 1
            && let Some(behind) = Self::walk_on(graph, leg.reversed()).legs.get(1)
        {
            route.legs.insert(0, behind.reversed());
        }
        route
    }

    /// The length that is driven.
    pub fn length_m(&self, graph: &Graph) -> f64 {
        let legs_m: f64 = self.legs.iter().map(|leg| graph.segment_length_m(leg.segment)).sum();
        legs_m - self.trim_m().iter().sum::<f64>()
    }

    /// What is not driven of its first leg and of its last.
    pub fn trim_m(&self) -> [f64; 2] {
        self.trim_cm.map(|cm| f64::from(cm) * M_PER_CM)
    }

    /// Whether the first stretch that it shares with a route on an earlier form of its graph is driven the other way.
    pub fn runs_against(&self, graph: &Graph, earlier: &Self, earlier_graph: &Graph) -> bool {
        /// One edit changes only a few legs, so a shared one is among the first.
        const LEGS_TO_TRY: usize = 8;
        fn ids(graph: &Graph, leg: Leg) -> [&str; 2] {
            [graph.start_of(leg), graph.end_of(leg)].map(|point| graph.points[point].id.as_str())
        }
        for &leg in self.legs.iter().take(LEGS_TO_TRY) {
            let [from, to] = ids(graph, leg);
            for &earlier_leg in &earlier.legs {
                let earlier_ids = ids(earlier_graph, earlier_leg);
                if earlier_ids == [to, from] {
                    return true;
                }
                if earlier_ids == [from, to] {
                    return false;
                }
            }
        }
        false
    }

    /// The same route from its other end.
    pub fn reversed(mut self) -> Self {
        self.legs = self.legs.into_iter().rev().map(Leg::reversed).collect();
        self.trim_cm.reverse();
        self
    }

    /// The legs' points in a chain. A closed route ends on a copy of its first.
    pub fn knots(&self, graph: &Graph) -> Vec<Knot> {
        let mut knots = Vec::new();
        for leg in &self.legs {
            let geometry = graph.geometry(leg.segment);
            let steps = match &geometry {
                Geometry::Points(points) => points.len() - 1,
                Geometry::Curve(curve) => {
                    (curve.length_by(4) / SAMPLE_SPACING_M).ceil().max(1.0) as usize
                }
            };
            let stored = |step: usize| if leg.backwards { steps - step } else { step };
            let share = |step: usize| stored(step) as f64 / steps as f64;
            // Each leg begins on the knot that the one before it ended on.
            let first_step = if knots.is_empty() { 0 } else { 1 };
            for step in first_step..=steps {
                let width = graph.segments[leg.segment].width_at(share(step));
                let width = if leg.backwards { width.flipped() } else { width };
                knots.push(match &geometry {
                    Geometry::Points(points) => {
                        Knot { position: points[stored(step)], width, curve: None }
                    }
                    Geometry::Curve(curve) => Knot {
                        position: curve.point(share(step)),
                        width,
                        curve: (step > 0).then(|| curve.part(share(step - 1), share(step))),
                    },
                });
            }
        }
        knots
    }

    /// A graph of this route and nothing else, whose walk from its first point has the very same knots.
    pub fn alone(&self, graph: &Graph) -> Graph {
        let mut points: Vec<_> = self.legs.iter().map(|&leg| graph.start_of(leg)).collect();
        if let Some(&last) = self.legs.last()
            && !self.closed
        {
            points.push(graph.end_of(last));
        }
        let mut alone = Graph::default();
        for (number, &point) in (1..).zip(&points) {
            alone.add_point(format!("{number}"), graph.points[point].position);
        }
        for (here, leg) in self.legs.iter().enumerate() {
            let next = (here + 1) % points.len();
            let (from, to) = if leg.backwards { (next, here) } else { (here, next) };
            let mut segment = Segment { from, to, ..graph.segments[leg.segment].clone() };
            // An automatic curve takes its direction from neighbours that may be left behind.
            if let Shape::CatmullRom(knots) = segment.shape {
                segment.shape = Shape::Hermite(graph.automatic(leg.segment, knots).tangents());
            }
            alone.add_segment(segment);
        }
        alone
    }

    /// Every segment once, in stretches that run from junction to junction.
    pub fn stretches(graph: &Graph) -> Vec<Self> {
        let points = 0..graph.points.len();
        let is_plain: Vec<_> = points.clone().map(|point| graph.degree(point) == 2).collect();
        let (plain, ends): (Vec<_>, Vec<_>) = points.partition(|&point| is_plain[point]);
        let mut used = vec![false; graph.segments.len()];
        let mut stretches = Vec::new();
        // Whatever is left after the junctions and dead ends is a plain loop.
        for start in ends.into_iter().chain(plain) {
            for &first in &graph.points[start].segments {
                let mut legs = Vec::new();
                let mut point = start;
                let mut segment = first;
                while !used[segment] {
                    used[segment] = true;
                    legs.push(graph.leaving(point, segment));
                    point = graph.neighbour(point, segment);
                    match graph.points[point].segments.iter().find(|&&other| other != segment) {
                        Some(&onward) if is_plain[point] => segment = onward,
                        _ => break,
                    }
                }
                if !legs.is_empty() {
                    stretches.push(Self { legs, closed: point == start, ..Self::default() });
                }
            }
        }
        stretches
    }
}

/// The nearest of `segments` to `position`, driven the way that is `facing`.
pub(super) fn nearest_leg(
    graph: &Graph,
    segments: &[usize],
    position: DVec3,
    facing: DVec2,
) -> Option<Leg> {
    let mut nearest = None;
    let mut nearest_m = f64::INFINITY;
    for &segment in segments {
        for [from, to] in Route::of(Leg::forwards(segment)).knots(graph).array_windows() {
            let step = to.position - from.position;
            let share = (position - from.position).dot(step) / step.length_squared();
            let distance_m = position.distance(from.position + step * share.clamp(0.0, 1.0));
            if distance_m < nearest_m {
                nearest = Some(Leg { segment, backwards: step.truncate().dot(facing) < 0.0 });
                nearest_m = distance_m;
            }
        }
    }
    nearest
}

#[cfg(test)]
mod tests {
    use glam::dvec3;

    use super::*;

    /// A square 0-1-2-3 with a spur from 2 to 4, its segments stored in the given order.
    fn square(joins: &[(usize, usize)]) -> Graph {
        let mut graph = Graph::default();
        for (x, y) in [(0.0, 0.0), (50.0, 0.0), (50.0, 50.0), (0.0, 50.0), (90.0, 90.0)] {
            graph.add_point(format!("{x} {y}"), dvec3(x, y, 0.0));
        }
        for &(from, to) in joins {
            let widths = vec![Width::new(2.0, 7.0).with_bank(10.0)];
            let shape = Shape::CatmullRom(Knots::Centripetal);
            graph.add_segment(Segment { from, to, shape, widths, label: None });
        }
        graph
    }

    fn arrivals(graph: &Graph, route: &Route) -> Vec<usize> {
        route.legs.iter().map(|&leg| graph.ends(leg).1).collect()
    }

    #[test]
    fn stored_order_decides_the_branch_at_a_junction() {
        let round = square(&[(0, 1), (2, 1), (2, 3), (3, 0), (2, 4)]);
        let route = Route::stock(&round, 0);
        assert_eq!((arrivals(&round, &route), route.closed), (vec![1, 2, 3, 0], true));

        let spur_first = square(&[(0, 1), (2, 4), (2, 1), (2, 3), (3, 0)]);
        let route = Route::stock(&spur_first, 0);
        assert_eq!((arrivals(&spur_first, &route), route.closed), (vec![2, 1, 0, 3, 2], false));
    }

    #[test]
    fn a_segment_driven_backwards_swaps_its_sides() {
        let graph = square(&[(1, 0)]);
        let knots = Route::walk(&graph, 0).knots(&graph);
        assert_eq!(knots.len(), 11);
        assert_eq!(knots[0].position, DVec3::ZERO);
        assert_eq!(knots[5].width, Width::new(7.0, 2.0).with_bank(-10.0));
    }

    #[test]
    fn a_route_can_follow_the_way_that_the_car_faces() {
        let graph = square(&[(0, 1), (1, 2), (2, 3)]);
        let from = |facing| Route::facing(&graph, &[0, 1, 2], dvec3(55.0, 25.0, 0.0), facing);
        assert_eq!(arrivals(&graph, &from(DVec2::Y)), [2, 3]);
        assert_eq!(arrivals(&graph, &from(-DVec2::Y)), [1, 0]);
    }

    #[test]
    fn stretches_cover_each_segment_once() {
        let graph = square(&[(0, 1), (2, 1), (2, 3), (3, 0), (2, 4)]);
        let shape = |route: &Route| (route.legs.len(), route.closed);
        assert_eq!(
            Route::stretches(&graph).iter().map(shape).collect::<Vec<_>>(),
            [(4, true), (1, false)]
        );
    }
}
