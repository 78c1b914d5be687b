//! Where a graph's segments run: their curves, lengths and headings.

use glam::{DVec2, DVec3};

use super::curve::{Cubic, Knots};
use super::graph::{Graph, Leg, Segment, Shape};
use super::polyline::{self, nearest_share_on_map};
use super::width::Width;

/// A segment's line, whichever [`Shape`] it is stored as.
pub(super) enum Geometry<'a> {
    Points(&'a [DVec3]),
    Curve(Cubic),
}

/// The place on a segment that is nearest to a point, as seen from above.
#[derive(Clone, Copy, Debug, Default)]
pub struct SegmentFoot {
    /// How far the point is from the segment.
    pub distance_m: f64,
    /// How far through the segment's trace the place is, from 0 to 1.
    pub share: f64,
}

impl Graph {
    /// A segment's points, or its curve.
    pub(super) fn geometry(&self, index: usize) -> Geometry<'_> {
        let segment = &self.segments[index];
        let start = self.points[segment.from].position;
        let end = self.points[segment.to].position;
        Geometry::Curve(match segment.shape {
            Shape::Points(ref points) => return Geometry::Points(points),
            Shape::Hermite(tangents) => Cubic::hermite(start, tangents, end),
            Shape::QuadraticBezier(handle) => Cubic::quadratic_bezier(start, handle, end),
            Shape::CubicBezier(handles) => Cubic::cubic_bezier(start, handles, end),
            Shape::CatmullRom(knots) => self.automatic(index, knots),
        })
    }

    /// The smooth curve between a segment's ends that takes its direction from their neighbours.
    pub fn automatic(&self, index: usize, knots: Knots) -> Cubic {
        let Segment { from, to, .. } = self.segments[index];
        let start = self.points[from].position;
        let end = self.points[to].position;
        let before = self.beyond(from, index, start - end);
        let after = self.beyond(to, index, end - start);
        Cubic::catmull_rom([before, start, end, after], knots)
    }

    /// The neighbour that an automatic curve heads for after leaving `segment` at `point`.
    /// A side road, which continues into none of a junction's other ways, arrives straight.
    fn beyond(&self, point: usize, segment: usize, heading: DVec3) -> DVec3 {
        /// The cosine of the sharpest turn at a junction that still counts as the same road.
        const SAME_ROAD: f64 = 0.5;
        let here = &self.points[point];
        let straightness = |next: &DVec3| {
            (*next - here.position).normalize_or_zero().dot(heading.normalize_or_zero())
        };
        let others = here.segments.iter().filter(|&&other| other != segment);
        others
            .map(|&other| self.points[self.neighbour(point, other)].position)
            .max_by(|a, b| straightness(a).total_cmp(&straightness(b)))
            .filter(|next| here.segments.len() == 2 || straightness(next) > SAME_ROAD)
            .unwrap_or(here.position + heading)
    }

    /// The segment's curve, or the one that comes nearest to its points.
    pub fn cubic(&self, segment: usize) -> Cubic {
        match self.geometry(segment) {
            Geometry::Curve(curve) => curve,
            Geometry::Points([first, second, .., before_last, last]) => {
                let length_m = self.segment_length_m(segment);
                let tangents = [second - first, last - before_last]
                    .map(|step| step.normalize_or_zero() * length_m);
                Cubic::hermite(*first, tangents, *last)
            }
            Geometry::Points(_) => self.automatic(segment, Knots::Centripetal),
        }
    }

    /// Where the Bézier handle at the start of a leg stands.
    pub fn handle(&self, leg: Leg) -> DVec3 {
        let curve = self.cubic(leg.segment);
        if leg.backwards {
            curve.end - curve.end_tangent / 3.0
        } else {
            curve.start + curve.start_tangent / 3.0
        }
    }

    /// A segment as a line, finely enough to draw and to pick.
    pub fn trace(&self, segment: usize) -> Vec<DVec3> {
        match self.geometry(segment) {
            Geometry::Points(points) => points.into(),
            Geometry::Curve(curve) => curve.trace(),
        }
    }

    /// A segment's length in 3D.
    pub fn segment_length_m(&self, index: usize) -> f64 {
        match self.geometry(index) {
            Geometry::Points(points) => polyline::length_m(points),
            Geometry::Curve(curve) => curve.length_by(64),
        }
    }

    /// The way that a leg sets off, as a unit vector seen from above.
    pub(super) fn heading(&self, leg: Leg) -> DVec2 {
        // A curve's tangent may be zero at its very ends.
        let way = match (self.geometry(leg.segment), leg.backwards) {
            (Geometry::Points(points), false) => points[1] - points[0],
            (Geometry::Points(points), true) => points[points.len() - 2] - points[points.len() - 1],
            (Geometry::Curve(curve), false) => curve.tangent(0.01),
            (Geometry::Curve(curve), true) => -curve.tangent(0.99),
        };
        way.truncate().normalize_or_zero()
    }

    /// The width where a point's first segment meets it.
    pub fn width_at(&self, point: usize) -> Width {
        let Some(&first) = self.points[point].segments.first() else { return Width::default() };
        let segment = &self.segments[first];
        segment.width_at(if segment.from == point { 0.0 } else { 1.0 })
    }

    /// The control point on a road that is nearest to `place`, as seen from above.
    pub fn nearest_point(&self, place: DVec2) -> Option<usize> {
        let points = self.points.iter().enumerate();
        let on_roads = points.filter(|(_, point)| !point.segments.is_empty());
        on_roads
            .map(|(index, point)| (index, point.position.truncate().distance_squared(place)))
            .min_by(|(_, a), (_, b)| a.total_cmp(b))
            .map(|(index, _)| index)
    }

    /// The place on a segment that is nearest to `point`.
    pub fn foot_on(&self, segment: usize, point: DVec2) -> SegmentFoot {
        let trace = self.trace(segment);
        let feet = trace.array_windows().enumerate().map(|(edge, &[from, to])| {
            let share = nearest_share_on_map(point, from, to);
            SegmentFoot {
                distance_m: from.lerp(to, share).truncate().distance(point),
                share: (edge as f64 + share) / (trace.len() - 1) as f64,
            }
        });
        feet.min_by(|a, b| a.distance_m.total_cmp(&b.distance_m)).unwrap_or_default()
    }
}
