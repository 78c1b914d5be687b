//! The edits that change where segments run and how wide they are.

use glam::{DVec2, DVec3};

use super::road_edit::CurveKind;
use crate::math::Real;
use crate::road::curve::Knots;
use crate::road::graph::{Graph, Leg, Segment, Shape};
use crate::road::route::Route;
use crate::road::width::Width;

impl Graph {
    /// Moves a point. Sampled points and handles follow, less and less toward each segment's other end.
    pub(super) fn move_point(&mut self, point: usize, to: DVec3) {
        let by = to - self.points[point].position;
        self.points[point].position += by;
        for &index in &self.points[point].segments {
            let segment = &mut self.segments[index];
            let at_start = f64::from(segment.from == point);
            let at_end = f64::from(segment.to == point);
            let shift_at = |share: f64| by * at_start.lerp(at_end, share);
            match &mut segment.shape {
                Shape::Points(points) => {
                    let last = (points.len() - 1) as f64;
                    for (step, position) in points.iter_mut().enumerate() {
                        let share = step as f64 / last;
                        *position += shift_at(share * share * (3.0 - 2.0 * share));
                    }
                }
                Shape::CubicBezier([first, second]) => {
                    *first += shift_at(0.0);
                    *second += shift_at(1.0);
                }
                Shape::QuadraticBezier(handle) => *handle += shift_at(0.5),
                Shape::Hermite(_) | Shape::CatmullRom(_) => {}
            }
        }
    }

    /// Moves the handle at the start of a leg. With `in_line`, the one opposite it turns with it.
    pub(super) fn move_handle(&mut self, leg: Leg, to: DVec2, in_line: bool) {
        let point = self.start_of(leg);
        let position = self.points[point].position;
        let reach = to.extend(self.handle(leg).z) - position;
        if in_line && let [first, second] = self.points[point].segments[..] {
            // A handle on its own point has no direction for the other to follow.
            let Some(direction) = reach.try_normalize() else { return };
            let other = self.leaving(point, if first == leg.segment { second } else { first });
            self.set_handle(other, -direction * self.handle(other).distance(position));
        }
        self.set_handle(leg, reach);
    }

    /// Puts the handle at the start of a leg `reach` away from its control point.
    fn set_handle(&mut self, leg: Leg, reach: DVec3) {
        let mut curve = self.cubic(leg.segment);
        if leg.backwards {
            curve.end_tangent = reach * -3.0;
        } else {
            curve.start_tangent = reach * 3.0;
        }
        self.segments[leg.segment].shape = Shape::Hermite(curve.tangents());
    }

    /// Sets the width at a point. Left and right are those of its first segment.
    pub(super) fn set_width_at(&mut self, point: usize, width: Width) {
        let segments = self.points[point].segments.clone();
        for &segment in &segments {
            let ends_here = |segment: usize| self.leaving(point, segment).backwards;
            let runs_against_first =
                segment != segments[0] && ends_here(segment) == ends_here(segments[0]);
            let width = if runs_against_first { width.flipped() } else { width };
            self.segments[segment].set_width_at(point, width);
        }
    }

    /// A segment's shape as another kind, as near to its present line as that kind allows.
    pub(super) fn shape_as(&self, segment: usize, kind: CurveKind) -> Shape {
        let shape = &self.segments[segment].shape;
        if CurveKind::of(shape) == kind {
            return shape.clone();
        }
        match kind {
            CurveKind::Centripetal => Shape::CatmullRom(Knots::Centripetal),
            CurveKind::Uniform => Shape::CatmullRom(Knots::Uniform),
            CurveKind::Chordal => Shape::CatmullRom(Knots::Chordal),
            CurveKind::Tangents => Shape::Hermite(self.cubic(segment).tangents()),
            CurveKind::Points => {
                let knots = Route::of(Leg::forwards(segment)).knots(self);
                Shape::Points(knots.iter().map(|knot| knot.position).collect())
            }
        }
    }
}

impl Segment {
    /// Stores the same line from its other end. One-way traffic turns round with it.
    pub(super) fn reverse(&mut self) {
        std::mem::swap(&mut self.from, &mut self.to);
        match &mut self.shape {
            Shape::Points(points) => points.reverse(),
            Shape::Hermite(tangents) => *tangents = [-tangents[1], -tangents[0]],
            Shape::CubicBezier(handles) => handles.reverse(),
            Shape::QuadraticBezier(_) | Shape::CatmullRom(_) => {}
        }
        self.widths = self.widths.iter().rev().map(|width| width.flipped()).collect();
    }

    /// Sets the two sides all along it. Its banking stays.
    pub(super) fn set_width(&mut self, width: Width) {
        for own in &mut self.widths {
            *own = width.with_bank(own.bank_deg);
        }
        if self.widths.iter().all(|own| *own == self.widths[0]) {
            self.widths.truncate(1);
        }
    }

    /// Sets the width at the end that is on `point`. The change fades toward the other end.
    fn set_width_at(&mut self, point: usize, width: Width) {
        let at_end = self.from != point;
        let old = self.width_at(if at_end { 1.0 } else { 0.0 });
        let count = self.widths.len().max(2);
        let changed = |index: usize| {
            let share = index as f64 / (count - 1) as f64;
            let weight = if at_end { share } else { 1.0 - share };
            let own = self.width_at(share);
            let left_m = own.left_m + (width.left_m - old.left_m) * weight;
            let right_m = own.right_m + (width.right_m - old.right_m) * weight;
            Width { left_m, right_m, ..own }.clamped()
        };
        self.widths = (0..count).map(changed).collect();
    }
}
