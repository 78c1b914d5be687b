//! Changing a road. Points and segments are named by their places in the graph before the change.

use glam::{DVec2, DVec3};

use super::graph::Geometry;
use super::outlines::share_along;
use super::{Cubic, Graph, Knots, Leg, Route, Segment, Shape, Width};
use crate::math::Real;
use crate::params::choice;

choice! {
    /// The shapes that a segment can be switched to.
    CurveKind {
        Centripetal = "centripetal",
        Uniform = "uniform",
        Chordal = "chordal",
        Tangents = "tangents",
        Points = "points",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RoadEdit {
    Move {
        point: usize,
        to: DVec3,
    },
    /// A new point, which is then the last, joined to an old one.
    Extend {
        from: usize,
        to: DVec2,
    },
    /// Its two neighbours are joined, if it has just two.
    DeletePoint(usize),
    Join(usize, usize),
    /// Joins a dead end, or the first one along the road from a point, to the road's other end.
    CloseLoop(usize),
    /// A new point, which is then the last, at the place on the segment nearest to `near`.
    Split {
        segment: usize,
        near: DVec2,
    },
    Reverse(usize),
    DeleteSegment(usize),
    /// The handle at the start of a leg. With `in_line`, the next segment's turns with it.
    Handle {
        leg: Leg,
        to: DVec2,
        in_line: bool,
    },
    WidthAt(usize, Width),
    WidthOf(usize, Width),
    /// Of one segment, or of all.
    Curve(Option<usize>, CurveKind),
}

impl CurveKind {
    pub fn of(shape: &Shape) -> Self {
        match shape {
            Shape::Points(_) => Self::Points,
            Shape::CatmullRom(Knots::Centripetal) => Self::Centripetal,
            Shape::CatmullRom(Knots::Uniform) => Self::Uniform,
            Shape::CatmullRom(Knots::Chordal) => Self::Chordal,
            Shape::Hermite(_) | Shape::QuadraticBezier(_) | Shape::CubicBezier(_) => Self::Tangents,
        }
    }
}

impl Graph {
    /// The segment's curve, or the one that comes nearest to its points.
    pub fn cubic(&self, segment: usize) -> Cubic {
        match self.geometry(segment) {
            Geometry::Curve(curve) => curve,
            Geometry::Points([first, second, .., before, last]) => {
                let length_m = self.segment_length_m(segment);
                Cubic::hermite(
                    *first,
                    [second - first, last - before].map(|step| step.normalize_or_zero() * length_m),
                    *last,
                )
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

    /// How far a point is from a segment as seen from above, and at what share of its trace.
    pub fn foot_on(&self, segment: usize, point: DVec2) -> (f64, f64) {
        let trace = self.trace(segment);
        let feet = trace.array_windows().enumerate().map(|(edge, &[from, to])| {
            let share = share_along(point, from, to);
            (
                from.lerp(to, share).truncate().distance(point),
                (edge as f64 + share) / (trace.len() - 1) as f64,
            )
        });
        feet.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
    }

    /// The width where a point's first segment meets it.
    pub fn width_at(&self, point: usize) -> Width {
        let segment = self.points[point].segments.first().map(|&segment| &self.segments[segment]);
        segment
            .map_or(Width::default(), |segment| segment.width_at(f64::from(segment.from != point)))
    }

    /// `None` if it names what is not there, or would do nothing.
    pub fn edited(&self, edit: RoadEdit) -> Option<Self> {
        use RoadEdit::*;
        let (point, segment) =
            (|index: usize| self.points.get(index), |index: usize| self.segments.get(index));
        let mut graph = self.clone();
        match edit {
            Move { point: index, to } => graph.move_point(index, to - point(index)?.position),
            Extend { from, to } => {
                let added = graph.new_point(to.extend(point(from)?.position.z));
                graph.join(from, added);
            }
            DeletePoint(index) => {
                let own = &point(index)?.segments;
                if let [first, second] = own[..] {
                    let [from, to] =
                        [first, second].map(|segment| self.ends(self.leaving(index, segment)).1);
                    if from != to {
                        // It runs as the first did, and each neighbour tries it in its old turn, so that a walk goes the same way.
                        let (ahead, added) =
                            (self.segments[first].to == index, self.segments.len());
                        graph.join(if ahead { from } else { to }, if ahead { to } else { from });
                        graph.turns.iter_mut().for_each(|rule| rule.bridge([from, to], index));
                        for (neighbour, old) in [(from, first), (to, second)] {
                            let tried = &mut graph.points[neighbour].segments;
                            tried.pop();
                            tried
                                .iter_mut()
                                .filter(|segment| **segment == old)
                                .for_each(|segment| *segment = added);
                        }
                    }
                }
                graph.remove_segments(own);
            }
            Join(from, to) => {
                point(from).and(point(to)).filter(|_| from != to).map(|_| graph.join(from, to))?
            }
            CloseLoop(index) => {
                let walk = Route::stock(self, point(index).map(|_| index)?);
                let (first, last) =
                    (self.ends(*walk.legs.first()?).0, self.ends(*walk.legs.last()?).1);
                (!walk.closed && walk.legs.len() > 1).then(|| graph.join(last, first))?;
            }
            Split { segment: index, near } => segment(index)
                .map(|_| graph.split(index, self.foot_on(index, near).1.clamp(0.01, 0.99)))?,
            Reverse(index) => graph.segments[index] = reversed(segment(index)?),
            DeleteSegment(index) => segment(index).map(|_| graph.remove_segments(&[index]))?,
            Handle { leg, to, in_line } => {
                let start = segment(leg.segment).map(|_| self.ends(leg).0)?;
                let reach = to.extend(self.handle(leg).z) - self.points[start].position;
                graph.set_handle(leg, reach);
                if let (true, &[first, second]) = (in_line, &self.points[start].segments[..]) {
                    let other =
                        self.leaving(start, if first == leg.segment { second } else { first });
                    graph.set_handle(
                        other,
                        -reach.try_normalize()?
                            * self.handle(other).distance(self.points[start].position),
                    );
                }
            }
            WidthAt(index, width) => {
                let first = self.leaving(index, *point(index)?.segments.first()?);
                for &other in &point(index)?.segments {
                    // Left and right are those of the first segment, which the others may run against.
                    let against = other != first.segment
                        && self.leaving(index, other).backwards == first.backwards;
                    set_end_width(
                        &mut graph.segments[other],
                        index,
                        if against { width.flipped() } else { width },
                    );
                }
            }
            WidthOf(index, width) => graph.segments.get_mut(index)?.widths = vec![width],
            Curve(only, kind) => {
                let all = only.map_or(0..self.segments.len(), |index| index..index + 1);
                all.filter(|&index| index < self.segments.len())
                    .for_each(|index| graph.segments[index].shape = self.shape_as(index, kind));
            }
        }
        graph.turns = graph.turns.iter().filter(|rule| rule.fits(&graph)).cloned().collect();
        (graph != *self).then_some(graph)
    }

    fn shape_as(&self, segment: usize, kind: CurveKind) -> Shape {
        match kind {
            _ if CurveKind::of(&self.segments[segment].shape) == kind => {
                self.segments[segment].shape.clone()
            }
            CurveKind::Centripetal => Shape::CatmullRom(Knots::Centripetal),
            CurveKind::Uniform => Shape::CatmullRom(Knots::Uniform),
            CurveKind::Chordal => Shape::CatmullRom(Knots::Chordal),
            CurveKind::Tangents => Shape::Hermite(self.cubic(segment).tangents()),
            CurveKind::Points => {
                let alone = Route::of(Leg { segment, backwards: false });
                Shape::Points(alone.knots(self).iter().map(|knot| knot.position).collect())
            }
        }
    }

    fn new_point(&mut self, position: DVec3) -> usize {
        let highest =
            self.points.iter().filter_map(|point| point.id.parse::<u64>().ok()).max().unwrap_or(0);
        self.add_point(
            highest.saturating_add(1).max(self.points.len() as u64 + 1).to_string(),
            position,
        );
        self.points.len() - 1
    }

    /// The new segment is of a kind with the one that it continues, and runs the same way.
    fn join(&mut self, from: usize, to: usize) {
        let like = self.points[from].segments.first().map(|&segment| &self.segments[segment]);
        let mut widths = vec![self.width_at(from); 2];
        if !self.points[to].segments.is_empty() {
            widths[1] = self.width_at(to);
        }
        let (label, shape) =
            (like.and_then(|like| like.label.clone()), like.map(|like| &like.shape));
        let (from, to) = if like.is_some_and(|like| like.from == from) && self.degree(from) == 1 {
            widths.reverse();
            (to, from)
        } else {
            (from, to)
        };
        let shape = match shape {
            Some(Shape::CatmullRom(knots)) => Shape::CatmullRom(*knots),
            _ => Shape::CatmullRom(Knots::Centripetal),
        };
        self.add_segment(Segment { from, to, shape, widths, label });
    }

    /// Sampled points and handles follow, less and less toward each segment's other end.
    fn move_point(&mut self, point: usize, by: DVec3) {
        self.points[point].position += by;
        for &index in &self.points[point].segments {
            let segment = &mut self.segments[index];
            let [at_start, at_end] = [segment.from, segment.to].map(|end| f64::from(end == point));
            let follow = |places: &mut [DVec3], share: &dyn Fn(usize) -> f64| {
                places
                    .iter_mut()
                    .enumerate()
                    .for_each(|(index, place)| *place += by * at_start.lerp(at_end, share(index)));
            };
            match &mut segment.shape {
                Shape::Points(points) => {
                    let last = (points.len() - 1) as f64;
                    follow(points, &|index| {
                        (index as f64 / last).powi(2) * (3.0 - 2.0 * index as f64 / last)
                    });
                }
                Shape::CubicBezier(handles) => follow(handles, &|index| index as f64),
                Shape::QuadraticBezier(handle) => follow(std::slice::from_mut(handle), &|_| 0.5),
                Shape::Hermite(_) | Shape::CatmullRom(_) => {}
            }
        }
    }

    fn set_handle(&mut self, leg: Leg, reach: DVec3) {
        let mut tangents = self.cubic(leg.segment).tangents();
        tangents[usize::from(leg.backwards)] = reach * if leg.backwards { -3.0 } else { 3.0 };
        self.segments[leg.segment].shape = Shape::Hermite(tangents);
    }

    fn split(&mut self, index: usize, share: f64) {
        let whole = self.segments[index].clone();
        let (position, [first, second]) = match self.geometry(index) {
            Geometry::Points(points) => {
                let place = share * (points.len() - 1) as f64;
                // On a stored point if there is one between the ends, so that no step becomes tiny.
                let (edge, inner) =
                    (place as usize, (place.round() as usize).clamp(1, points.len().max(3) - 2));
                let position = if points.len() > 2 {
                    points[inner]
                } else {
                    points[edge].lerp(points[edge + 1], place.fract())
                };
                let halves = [
                    [&points[..inner], &[position]].concat(),
                    [&[position], &points[(inner + 1).min(points.len() - 1)..]].concat(),
                ];
                (position, halves.map(Shape::Points))
            }
            Geometry::Curve(curve) if matches!(whole.shape, Shape::CatmullRom(_)) => {
                (curve.point(share), [whole.shape.clone(), whole.shape.clone()])
            }
            Geometry::Curve(curve) => (
                curve.point(share),
                [(0.0, share), (share, 1.0)]
                    .map(|(from, to)| Shape::Hermite(curve.part(from, to).tangents())),
            ),
        };
        let widths = |from: f64, to: f64| {
            let steps = (((to - from) * (whole.widths.len() - 1) as f64).ceil() as usize).max(1);
            (0..=steps)
                .map(|step| whole.width_at(from.lerp(to, step as f64 / steps as f64)))
                .collect()
        };
        let (middle, added) = (self.new_point(position), self.segments.len());
        self.segments[index] =
            Segment { to: middle, shape: first, widths: widths(0.0, share), ..whole.clone() };
        self.segments.push(Segment {
            from: middle,
            shape: second,
            widths: widths(share, 1.0),
            ..whole.clone()
        });
        self.points[middle].segments = vec![index, added];
        self.turns.iter_mut().for_each(|rule| rule.split([whole.from, whole.to], middle));
        // The far point tries the new half where it tried the whole.
        let far = &mut self.points[whole.to].segments;
        match far.iter().position(|&segment| segment == index).filter(|_| whole.from != whole.to) {
            Some(place) => far[place] = added,
            None => far.push(added),
        }
    }

    /// Points that they leave with no segment go too, with their turn rules.
    fn remove_segments(&mut self, removed: &[usize]) {
        let mut lost: Vec<_> = removed
            .iter()
            .flat_map(|&index| [self.segments[index].from, self.segments[index].to])
            .collect();
        let moved = |index: usize, gone: &[usize]| {
            index - gone.iter().filter(|&&other| other < index).count()
        };
        for point in &mut self.points {
            point.segments.retain(|segment| !removed.contains(segment));
            point.segments.iter_mut().for_each(|segment| *segment = moved(*segment, removed));
        }
        lost.retain(|&point| self.points[point].segments.is_empty());
        self.turns.retain(|rule| rule.points.iter().all(|point| !lost.contains(point)));
        lost.sort_unstable();
        lost.dedup();
        let (mut segments, mut points) = (0.., 0..);
        self.segments.retain(|_| segments.next().is_some_and(|index| !removed.contains(&index)));
        self.points.retain(|_| points.next().is_some_and(|index| !lost.contains(&index)));
        for segment in &mut self.segments {
            (segment.from, segment.to) = (moved(segment.from, &lost), moved(segment.to, &lost));
        }
        for point in self.turns.iter_mut().flat_map(|rule| &mut rule.points) {
            *point = moved(*point, &lost);
        }
    }
}

/// The same line, stored from its other end. One-way traffic turns round with it.
fn reversed(segment: &Segment) -> Segment {
    let shape = match &segment.shape {
        Shape::Points(points) => Shape::Points(points.iter().rev().copied().collect()),
        Shape::Hermite([start, end]) => Shape::Hermite([-end, -start]),
        Shape::CubicBezier([first, second]) => Shape::CubicBezier([*second, *first]),
        same => same.clone(),
    };
    let widths = segment.widths.iter().rev().map(|width| width.flipped()).collect();
    Segment { from: segment.to, to: segment.from, shape, widths, label: segment.label.clone() }
}

/// The change fades along the segment.
fn set_end_width(segment: &mut Segment, point: usize, width: Width) {
    let (at_end, count) = (segment.from != point, segment.widths.len().max(2));
    let old = segment.width_at(at_end.into());
    let changed = |index: usize| {
        let share = index as f64 / (count - 1) as f64;
        let (own, weight) = (segment.width_at(share), if at_end { share } else { 1.0 - share });
        let side = |own_m: f64, old_m: f64, new_m: f64| {
            (own_m + (new_m - old_m) * weight).clamp(0.0, Width::MAX_M)
        };
        Width {
            left_m: side(own.left_m, old.left_m, width.left_m),
            right_m: side(own.right_m, old.right_m, width.right_m),
        }
    };
    segment.widths = (0..count).map(changed).collect();
}
