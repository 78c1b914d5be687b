//! Control points, and the segments that join them.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::{Cubic, Knots, TurnRule};
use crate::math::Real;

/// Metres from the centre line to each edge, facing the way that the line runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Width {
    pub left_m: f64,
    pub right_m: f64,
}

impl Default for Width {
    fn default() -> Self {
        Self::each_side(5.0)
    }
}

impl Width {
    /// The furthest that an edge may lie from the centre line.
    pub const MAX_M: f64 = 1000.0;

    pub fn each_side(half_m: f64) -> Self {
        Self { left_m: half_m, right_m: half_m }
    }

    pub fn is_valid(self) -> bool {
        [self.left_m, self.right_m].iter().all(|side_m| (0.0..=Self::MAX_M).contains(side_m))
    }

    pub fn lerp(self, other: Self, share: f64) -> Self {
        Self {
            left_m: self.left_m.lerp(other.left_m, share),
            right_m: self.right_m.lerp(other.right_m, share),
        }
    }

    pub fn scaled(self, scale: f64) -> Self {
        Self { left_m: self.left_m * scale, right_m: self.right_m * scale }
    }

    pub fn flipped(self) -> Self {
        Self { left_m: self.right_m, right_m: self.left_m }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ControlPoint {
    pub id: String,
    pub position: DVec3,
    /// The segments that meet here, in the order that a walk tries them.
    pub segments: Vec<usize>,
}

impl ControlPoint {
    /// The end of its id. In a level the rest names its actor and its component.
    pub fn name(&self) -> &str {
        self.id.rsplit('.').next().unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// Two or more sampled centre points, ends included.
    Points(Vec<DVec3>),
    /// The tangents at the two ends, both pointing from `from` toward `to`.
    Hermite([DVec3; 2]),
    QuadraticBezier(DVec3),
    CubicBezier([DVec3; 2]),
    /// A smooth curve that takes its direction from the neighbouring control points.
    CatmullRom(Knots),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Segment {
    pub from: usize,
    pub to: usize,
    pub shape: Shape,
    /// One or more widths, spread evenly from end to end.
    pub widths: Vec<Width>,
    pub label: Option<Arc<Label>>,
}

/// What a segment is a part of.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    pub name: String,
    pub kind: RoadKind,
    pub traffic: Traffic,
    pub speed_limit_kmh: Option<f64>,
}

/// The ways that a segment may be driven on a legal route. Forward is from `from` to `to`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Traffic {
    #[default]
    Both,
    Forward,
    Backward,
    None,
}

impl Traffic {
    pub fn allows(self, backwards: bool) -> bool {
        self == Self::Both || self == if backwards { Self::Backward } else { Self::Forward }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoadKind {
    /// The stock component looks at it. In a level that is the first `LandscapeSplineActor`.
    #[default]
    Followed,
    /// Any other landscape spline.
    Landscape,
    SplineComponent,
}

impl RoadKind {
    /// Why the stock component would not drive it.
    pub fn caveat(self) -> Option<&'static str> {
        match self {
            Self::Followed => None,
            Self::Landscape => Some(
                "The stock component cannot see this road: it looks only at the level's first LandscapeSplineActor",
            ),
            Self::SplineComponent => {
                Some("The stock component cannot see this road, which is a spline component")
            }
        }
    }
}

impl Segment {
    pub fn traffic(&self) -> Traffic {
        self.label.as_ref().map_or(Traffic::Both, |label| label.traffic)
    }

    /// The width at `share` of the way through the segment's points, or of its t.
    pub fn width_at(&self, share: f64) -> Width {
        let last = self.widths.len() - 1;
        let place = share * last as f64;
        let index = (place as usize).min(last);
        self.widths[index].lerp(self.widths[(index + 1).min(last)], place - index as f64)
    }
}

/// A segment, and the way that it is driven.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Leg {
    pub segment: usize,
    /// Entered at its `to` end.
    pub backwards: bool,
}

impl Leg {
    pub fn reversed(self) -> Self {
        Self { backwards: !self.backwards, ..self }
    }

    /// Twice its segment, and one more if it is backwards.
    pub(super) fn number(self) -> u32 {
        2 * self.segment as u32 + u32::from(self.backwards)
    }

    pub(super) fn numbered(number: u32) -> Self {
        Self { segment: number as usize / 2, backwards: number % 2 == 1 }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    pub points: Vec<ControlPoint>,
    pub segments: Vec<Segment>,
    pub turns: Vec<TurnRule>,
}

impl Graph {
    /// Joins each row to the next, and the last to the first if `closed`.
    pub fn through(rows: &[(DVec3, Width)], closed: bool) -> Self {
        let mut graph = Self::default();
        for (index, &(position, _)) in rows.iter().enumerate() {
            graph.add_point((index + 1).to_string(), position);
        }
        for from in 0..rows.len().saturating_sub(usize::from(!closed)) {
            let to = (from + 1) % rows.len();
            let shape = Shape::Points(vec![rows[from].0, rows[to].0]);
            let widths = vec![rows[from].1, rows[to].1];
            graph.add_segment(Segment { from, to, shape, widths, label: None });
        }
        graph
    }

    pub fn add_point(&mut self, id: String, position: DVec3) {
        self.points.push(ControlPoint { id, position, segments: Vec::new() });
    }

    /// Adds a segment between two existing points, last in the order of each.
    pub fn add_segment(&mut self, segment: Segment) {
        let index = self.segments.len();
        self.points[segment.from].segments.push(index);
        if segment.to != segment.from {
            self.points[segment.to].segments.push(index);
        }
        self.segments.push(segment);
    }

    /// Adds another graph, but for its turn rules. Its points with no segment come only if `keep_loose`.
    pub fn append(&mut self, other: Self, keep_loose: bool) {
        let first_segment = self.segments.len();
        let mut new_index = Vec::new();
        for mut point in other.points {
            new_index.push(self.points.len());
            point.segments.iter_mut().for_each(|segment| *segment += first_segment);
            self.points.extend((keep_loose || !point.segments.is_empty()).then_some(point));
        }
        let moved = |segment: Segment| Segment {
            from: new_index[segment.from],
            to: new_index[segment.to],
            ..segment
        };
        self.segments.extend(other.segments.into_iter().map(moved));
    }

    /// The leg that leaves `point` by `segment`.
    pub fn leaving(&self, point: usize, segment: usize) -> Leg {
        Leg { segment, backwards: self.segments[segment].from != point }
    }

    /// Every leg that leaves a point. A segment that returns to it gives two.
    pub(super) fn exits(&self, point: usize) -> impl Iterator<Item = Leg> {
        let both = |&segment: &usize| [false, true].map(|backwards| Leg { segment, backwards });
        self.points[point]
            .segments
            .iter()
            .flat_map(both)
            .filter(move |&leg| self.ends(leg).0 == point)
    }

    pub(super) fn legs_between(&self, [from, to]: [usize; 2]) -> impl Iterator<Item = Leg> {
        self.exits(from).filter(move |&leg| self.ends(leg).1 == to)
    }

    /// The control points that a leg leaves and arrives at.
    pub fn ends(&self, leg: Leg) -> (usize, usize) {
        let Segment { from, to, .. } = self.segments[leg.segment];
        if leg.backwards { (to, from) } else { (from, to) }
    }

    /// How many ways lead out of a point. A segment that returns to it counts twice.
    pub fn degree(&self, point: usize) -> usize {
        let ways =
            |&index: &usize| 1 + usize::from(self.segments[index].from == self.segments[index].to);
        self.points[point].segments.iter().map(ways).sum()
    }

    /// A segment's points, or its curve.
    pub(super) fn geometry(&self, index: usize) -> Geometry<'_> {
        let segment = &self.segments[index];
        let [start, end] = [segment.from, segment.to].map(|point| self.points[point].position);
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
        let [start, end] = [from, to].map(|point| self.points[point].position);
        Cubic::catmull_rom(
            [
                self.beyond(from, index, start - end),
                start,
                end,
                self.beyond(to, index, end - start),
            ],
            knots,
        )
    }

    /// The way that a leg sets off, as seen from above.
    pub(super) fn heading(&self, leg: Leg) -> DVec2 {
        let way = match (self.geometry(leg.segment), leg.backwards) {
            (Geometry::Points(points), false) => points[1] - points[0],
            (Geometry::Points(points), true) => points[points.len() - 2] - points[points.len() - 1],
            (Geometry::Curve(curve), false) => curve.tangent(0.01),
            (Geometry::Curve(curve), true) => -curve.tangent(0.99),
        };
        way.truncate().normalize_or_zero()
    }

    /// Of the points that are on a road, as seen from above.
    pub fn nearest_point(&self, place: DVec2) -> Option<usize> {
        let on_roads =
            self.points.iter().enumerate().filter(|(_, point)| !point.segments.is_empty());
        let distances = on_roads
            .map(|(index, point)| (index, point.position.truncate().distance_squared(place)));
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    /// The points of each connected part, in order. A point with no segment is in none.
    pub fn parts(&self) -> Vec<Vec<usize>> {
        let (mut seen, mut parts) = (vec![false; self.points.len()], Vec::new());
        for first in (0..self.points.len()).filter(|&point| !self.points[point].segments.is_empty())
        {
            let mut part: Vec<_> =
                (!std::mem::replace(&mut seen[first], true)).then_some(first).into_iter().collect();
            let mut done = 0;
            while let Some(&point) = part.get(done) {
                let neighbours = self.points[point]
                    .segments
                    .iter()
                    .map(|&segment| self.ends(self.leaving(point, segment)).1);
                part.extend(neighbours.filter(|&next| !std::mem::replace(&mut seen[next], true)));
                done += 1;
            }
            part.sort_unstable();
            parts.extend((!part.is_empty()).then_some(part));
        }
        parts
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
        (here.segments.iter().filter(|&&other| other != segment))
            .map(|&other| self.points[self.ends(self.leaving(point, other)).1].position)
            .max_by(|a, b| straightness(a).total_cmp(&straightness(b)))
            .filter(|next| here.segments.len() == 2 || straightness(next) > SAME_ROAD)
            .unwrap_or(here.position + heading)
    }

    pub fn segment_length_m(&self, index: usize) -> f64 {
        match self.geometry(index) {
            Geometry::Points(points) => points.array_windows().map(|[a, b]| a.distance(*b)).sum(),
            Geometry::Curve(curve) => curve.length_by(64),
        }
    }
}

pub(super) enum Geometry<'a> {
    Points(&'a [DVec3]),
    Curve(Cubic),
}
