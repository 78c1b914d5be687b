//! The segments of the spline that a route is given as. These are in metres.

use crate::road::{Cubic, Graph, Knot, Knots, Leg, RoadKind, Route, Shape};

/// Points nearer than this are one point.
const SAME_POINT_M: f64 = 0.001;

/// The route's own segments, if it is all made of spline components.
pub fn of_component(graph: &Graph, route: &Route) -> Option<Vec<Cubic>> {
    let curve = |leg: &Leg| {
        let segment = &graph.segments[leg.segment];
        let Shape::Hermite(tangents) = segment.shape else { return None };
        let [start, end] = [segment.from, segment.to].map(|point| graph.points[point].position);
        let curve = Cubic::hermite(start, tangents, end);
        let is_component = segment.label.as_ref()?.kind == RoadKind::SplineComponent;
        is_component.then(|| if leg.backwards { curve.part(1.0, 0.0) } else { curve })
    };
    route.legs.iter().map(curve).collect()
}

/// A segment from each knot to the next: the road's own curve, or else a centripetal one. That is
/// the line that a run is judged against. A loop's last knot is a copy of its first.
pub fn through(knots: &[Knot], closed: bool) -> Vec<Cubic> {
    let mut knots = knots.to_vec();
    knots.dedup_by(|next, kept| next.position.distance(kept.position) < SAME_POINT_M);
    let count = knots.len().saturating_sub(1);
    let segment = |index: usize| {
        let before = if closed { (index + count - 1) % count } else { index.saturating_sub(1) };
        let after = if closed { (index + 2) % count } else { (index + 2).min(count) };
        let around = [before, index, index + 1, after].map(|knot| knots[knot].position);
        knots[index + 1].curve.unwrap_or_else(|| Cubic::catmull_rom(around, Knots::Centripetal))
    };
    (0..count).map(segment).collect()
}
