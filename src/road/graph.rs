//! Control points, the segments that join them, and how they connect.

use std::sync::Arc;

use glam::DVec3;

use super::curve::Knots;
use super::label::{Label, Traffic};
use super::turn_rule::TurnRule;
use super::width::Width;

/// A place where segments begin and end.
#[derive(Clone, Debug, PartialEq)]
pub struct ControlPoint {
    /// The file's name for it. No two points of a graph have the same.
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

/// The line that a segment takes between its two control points.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// Two or more sampled centre points, ends included.
    Points(Vec<DVec3>),
    /// The tangents at the two ends, both pointing from `from` toward `to`.
    Hermite([DVec3; 2]),
    /// The position of its one handle.
    QuadraticBezier(DVec3),
    /// The positions of its two handles, that of `from` first.
    CubicBezier([DVec3; 2]),
    /// A smooth curve that takes its direction from the neighbouring control points.
    CatmullRom(Knots),
}

/// The road between two control points.
#[derive(Clone, Debug, PartialEq)]
pub struct Segment {
    /// The index of the control point where it begins.
    pub from: usize,
    /// The index of the control point where it ends.
    pub to: usize,
    pub shape: Shape,
    /// One or more widths, spread evenly from end to end.
    pub widths: Vec<Width>,
    /// `None` is an unnamed road that is open both ways.
    pub label: Option<Arc<Label>>,
}

impl Segment {
    /// The ways that it may be driven.
    pub fn traffic(&self) -> Traffic {
        self.label.as_ref().map_or(Traffic::Both, |label| label.traffic)
    }

    /// The width at `share` of the way through the segment's points, or of its t.
    pub fn width_at(&self, share: f64) -> Width {
        Width::along(&self.widths, share)
    }
}

/// A segment, and the way that it is driven.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Leg {
    /// The segment's index in its graph.
    pub segment: usize,
    /// The segment is entered at its `to` end.
    pub backwards: bool,
}

impl Leg {
    /// A segment driven from its `from` end.
    pub fn forwards(segment: usize) -> Self {
        Self { segment, backwards: false }
    }

    /// The same segment, driven the other way.
    pub fn reversed(self) -> Self {
        Self { backwards: !self.backwards, ..self }
    }

    /// Its index among all of a graph's legs: twice its segment, and one more if it is backwards.
    pub(super) fn number(self) -> u32 {
        2 * self.segment as u32 + u32::from(self.backwards)
    }

    /// The leg with this [`Self::number`].
    pub(super) fn numbered(number: u32) -> Self {
        Self { segment: number as usize / 2, backwards: number % 2 == 1 }
    }
}

/// Control points and segments, which refer to each other by index.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    pub points: Vec<ControlPoint>,
    pub segments: Vec<Segment>,
    /// The turn restrictions that a legal route keeps to.
    pub turns: Vec<TurnRule>,
}

impl Graph {
    /// Joins each row's position to the next, and the last to the first if `closed`.
    pub fn through(rows: &[(DVec3, Width)], closed: bool) -> Self {
        let mut graph = Self::default();
        for (index, &(position, _)) in rows.iter().enumerate() {
            graph.add_point((index + 1).to_string(), position);
        }
        let segment_count = if closed { rows.len() } else { rows.len().saturating_sub(1) };
        for from in 0..segment_count {
            let to = (from + 1) % rows.len();
            let (start, start_width) = rows[from];
            let (end, end_width) = rows[to];
            let shape = Shape::Points(vec![start, end]);
            let widths = vec![start_width, end_width];
            graph.add_segment(Segment { from, to, shape, widths, label: None });
        }
        graph
    }

    /// Adds a control point that no segment meets yet.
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
            for segment in &mut point.segments {
                *segment += first_segment;
            }
            if keep_loose || !point.segments.is_empty() {
                self.points.push(point);
            }
        }
        self.segments.extend(other.segments.into_iter().map(|segment| Segment {
            from: new_index[segment.from],
            to: new_index[segment.to],
            ..segment
        }));
    }

    /// The leg that leaves `point` by `segment`.
    pub fn leaving(&self, point: usize, segment: usize) -> Leg {
        Leg { segment, backwards: self.segments[segment].from != point }
    }

    /// The control point that a leg leaves.
    pub fn start_of(&self, leg: Leg) -> usize {
        self.end_of(leg.reversed())
    }

    /// The control point that a leg arrives at.
    pub fn end_of(&self, leg: Leg) -> usize {
        let segment = &self.segments[leg.segment];
        if leg.backwards { segment.from } else { segment.to }
    }

    /// The control points that a leg leaves and arrives at.
    pub fn ends(&self, leg: Leg) -> (usize, usize) {
        (self.start_of(leg), self.end_of(leg))
    }

    /// The control point at the other end of one of a point's segments.
    pub(super) fn neighbour(&self, point: usize, segment: usize) -> usize {
        self.end_of(self.leaving(point, segment))
    }

    /// Whether the traffic lets a car drive a leg.
    pub(super) fn allows(&self, leg: Leg) -> bool {
        self.segments[leg.segment].traffic().allows(leg.backwards)
    }

    /// Every leg that leaves a point. A segment that returns to it gives two.
    pub(super) fn exits(&self, point: usize) -> impl Iterator<Item = Leg> {
        let both_ways =
            |&segment: &usize| [Leg::forwards(segment), Leg::forwards(segment).reversed()];
        let legs = self.points[point].segments.iter().flat_map(both_ways);
        legs.filter(move |&leg| self.start_of(leg) == point)
    }

    /// Every leg that leads straight from one point to another.
    pub(super) fn legs_between(&self, from: usize, to: usize) -> impl Iterator<Item = Leg> {
        self.exits(from).filter(move |&leg| self.end_of(leg) == to)
    }

    /// How many ways lead out of a point. A segment that returns to it counts twice.
    pub fn degree(&self, point: usize) -> usize {
        let ways = |segment: &Segment| if segment.from == segment.to { 2 } else { 1 };
        self.points[point].segments.iter().map(|&index| ways(&self.segments[index])).sum()
    }

    /// The points of each connected part, in order. A point with no segment is in none.
    pub fn parts(&self) -> Vec<Vec<usize>> {
        let mut seen = vec![false; self.points.len()];
        let mut parts = Vec::new();
        for first in 0..self.points.len() {
            if seen[first] || self.points[first].segments.is_empty() {
                continue;
            }
            seen[first] = true;
            let mut part = vec![first];
            let mut visited = 0;
            while let Some(&point) = part.get(visited) {
                for &segment in &self.points[point].segments {
                    let next = self.neighbour(point, segment);
                    if !seen[next] {
                        seen[next] = true;
                        part.push(next);
                    }
                }
                visited += 1;
            }
            part.sort_unstable();
            parts.push(part);
        }
        parts
    }
}

impl TurnRule {
    /// Whether its points make a way through `graph`.
    pub fn fits(&self, graph: &Graph) -> bool {
        let is_joined = |&[from, to]: &[usize; 2]| graph.legs_between(from, to).next().is_some();
        (3..=Self::MAX_POINTS).contains(&self.points.len())
            && self.points.array_windows().all(is_joined)
    }
}
