//! Routes, and the walks that find them.

use glam::{DVec2, DVec3};

use super::graph::Geometry;
use super::{Cubic, Graph, Leg, Segment, Shape, Width};

/// Unreal stores a point of a landscape spline about this often.
const SAMPLE_SPACING_M: f64 = 5.12;

/// An ordered list of directed segments.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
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
    pub width: Width,
    /// The road's own curve from the knot before. `None` where the road gives only points.
    pub curve: Option<Cubic>,
}

impl Route {
    /// Takes each point's first unused segment until none is left, or it is back at `start`.
    pub fn walk(graph: &Graph, start: usize) -> Self {
        match graph.points[start].segments.first() {
            Some(&segment) => Self::walk_on(graph, graph.leaving(start, segment)),
            None => Self::default(),
        }
    }

    fn walk_on(graph: &Graph, first: Leg) -> Self {
        let mut used = vec![false; graph.segments.len()];
        let start = graph.ends(first).0;
        let mut route = Self::default();
        let mut next = Some(first);
        while let Some(leg) = next.filter(|_| !route.closed) {
            used[leg.segment] = true;
            route.legs.push(leg);
            let point = graph.ends(leg).1;
            route.closed = point == start;
            let unused = graph.points[point].segments.iter().find(|&&segment| !used[segment]);
            next = unused.map(|&segment| graph.leaving(point, segment));
        }
        route
    }

    /// The stock component's route: a walk from wherever the walk from `nearest` stops.
    pub fn stock(graph: &Graph, nearest: usize) -> Self {
        match Self::walk(graph, nearest).legs.last() {
            Some(&leg) => Self::walk(graph, graph.ends(leg).1),
            None => Self::default(),
        }
    }

    /// A walk from the nearest of `segments` to `position`, the way that is `facing`.
    pub fn facing(graph: &Graph, segments: &[usize], position: DVec3, facing: DVec2) -> Self {
        let mut nearest = (f64::INFINITY, None);
        for &segment in segments {
            let alone = Self::of(Leg { segment, backwards: false });
            for [from, to] in alone.knots(graph).array_windows() {
                let step = to.position - from.position;
                let share = (position - from.position).dot(step) / step.length_squared();
                let distance = position.distance(from.position + step * share.clamp(0.0, 1.0));
                if distance < nearest.0 {
                    let backwards = step.truncate().dot(facing) < 0.0;
                    nearest = (distance, Some(Leg { segment, backwards }));
                }
            }
        }
        let Some(leg) = nearest.1 else { return Self::default() };
        let mut route = Self::walk_on(graph, leg);
        // The last step of a point list is too short for a path, so it borrows the one before.
        if !route.closed && route.legs.len() == 1 {
            let behind = Self::walk_on(graph, leg.reversed()).legs.get(1).copied();
            route.legs.splice(..0, behind.map(Leg::reversed));
        }
        route
    }

    pub fn length_m(&self, graph: &Graph) -> f64 {
        self.legs.iter().map(|leg| graph.segment_length_m(leg.segment)).sum::<f64>()
            - self.trim_m().iter().sum::<f64>()
    }

    pub fn trim_m(&self) -> [f64; 2] {
        self.trim_cm.map(|cm| f64::from(cm) * crate::math::M_PER_CM)
    }

    /// One leg by itself.
    pub fn of(leg: Leg) -> Self {
        Self { legs: vec![leg], ..Self::default() }
    }

    pub(super) fn goes_with_traffic(&self, graph: &Graph) -> bool {
        self.legs.iter().all(|leg| graph.segments[leg.segment].traffic().allows(leg.backwards))
    }

    /// The first stretch that it shares with a route on an earlier form of its graph is driven the other way.
    pub fn runs_against(&self, graph: &Graph, earlier: &Self, earlier_graph: &Graph) -> bool {
        fn ids(graph: &Graph, leg: Leg) -> [&str; 2] {
            <[usize; 2]>::from(graph.ends(leg)).map(|end| &graph.points[end].id[..])
        }
        let mut own = self.legs.iter().map(|&leg| ids(graph, leg)).take(8);
        let way = own.find_map(|[from, to]| {
            earlier
                .legs
                .iter()
                .map(|&leg| ids(earlier_graph, leg))
                .find(|ends| *ends == [from, to] || *ends == [to, from])
                .map(|ends| ends[0] == to)
        });
        way.unwrap_or(false)
    }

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
            for step in usize::from(!knots.is_empty())..=steps {
                let (position, curve) = match &geometry {
                    Geometry::Points(points) => (points[stored(step)], None),
                    Geometry::Curve(curve) => (
                        curve.point(share(step)),
                        (step > 0).then(|| curve.part(share(step - 1), share(step))),
                    ),
                };
                let width = graph.segments[leg.segment].width_at(share(step));
                let width = if leg.backwards { width.flipped() } else { width };
                knots.push(Knot { position, width, curve });
            }
        }
        knots
    }

    /// A graph of this route and nothing else, whose walk from its first point has the very same knots.
    pub fn alone(&self, graph: &Graph) -> Graph {
        let (mut alone, count) = (Graph::default(), self.legs.len());
        let last = self.legs.last().filter(|_| !self.closed).map(|&leg| graph.ends(leg).1);
        for (number, point) in (1..).zip(self.legs.iter().map(|&leg| graph.ends(leg).0).chain(last))
        {
            alone.add_point(format!("{number}"), graph.points[point].position);
        }
        for (index, leg) in self.legs.iter().enumerate() {
            let (here, next) = (index, if self.closed { (index + 1) % count } else { index + 1 });
            let (from, to) = if leg.backwards { (next, here) } else { (here, next) };
            let mut segment = Segment { from, to, ..graph.segments[leg.segment].clone() };
            // An automatic curve takes its direction from neighbours that may be left behind.
            if let (Shape::CatmullRom(_), Geometry::Curve(curve)) =
                (&segment.shape, graph.geometry(leg.segment))
            {
                segment.shape = Shape::Hermite(curve.tangents());
            }
            alone.add_segment(segment);
        }
        alone
    }

    /// Every segment once, in stretches that run from junction to junction.
    pub fn stretches(graph: &Graph) -> Vec<Self> {
        let mut used = vec![false; graph.segments.len()];
        let degrees: Vec<_> = (0..graph.points.len()).map(|point| graph.degree(point)).collect();
        let (plain, ends): (Vec<_>, Vec<_>) =
            (0..graph.points.len()).partition(|&point| degrees[point] == 2);
        let mut stretches = Vec::new();
        // Whatever is left after the junctions and dead ends is a plain loop.
        for start in ends.into_iter().chain(plain) {
            for &first in &graph.points[start].segments {
                let (mut legs, mut point, mut next) = (Vec::new(), start, Some(first));
                while let Some(segment) = next.filter(|&segment| !used[segment]) {
                    used[segment] = true;
                    let leg = graph.leaving(point, segment);
                    legs.push(leg);
                    point = graph.ends(leg).1;
                    let onward =
                        graph.points[point].segments.iter().filter(|_| degrees[point] == 2);
                    next = onward.copied().find(|&other| other != segment);
                }
                if !legs.is_empty() {
                    stretches.push(Self { legs, closed: point == start, ..Self::default() });
                }
            }
        }
        stretches
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec3;

    use super::super::{Knots, Segment, Shape};
    use super::*;

    /// A square 0-1-2-3 with a spur from 2 to 4, its segments stored in the given order.
    fn square(joins: &[(usize, usize)]) -> Graph {
        let mut graph = Graph::default();
        for (x, y) in [(0.0, 0.0), (50.0, 0.0), (50.0, 50.0), (0.0, 50.0), (90.0, 90.0)] {
            graph.add_point(format!("{x} {y}"), dvec3(x, y, 0.0));
        }
        for &(from, to) in joins {
            let widths = vec![Width { left_m: 2.0, right_m: 7.0 }];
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
        assert_eq!(knots[5].width, Width { left_m: 7.0, right_m: 2.0 });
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
