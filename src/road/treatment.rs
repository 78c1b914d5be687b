//! Making a route drivable: its lane, smoothing within a distance, and corners rounded to a radius.

use glam::{DVec2, DVec3};

use super::centre_line::CentreLine;
use super::convention::Survey;
use super::gps_noise::{without_standstills, without_strays};
use super::graph::{Graph, Leg};
use super::label::Traffic;
use super::lane_changes::{LanePoint, keep_lane};
use super::route::{Knot, Route};
use super::sampling::canonical_knots;
use super::shaping::{Lane, Shaping};
use super::smoothing::{Vertex, ease_cross_sections, resampled, round_corners, smooth};
use super::width::Width;

/// The width of the left or the right lane, where the road has room for it.
const LANE_M: f64 = 3.5;
/// A change of lane offset is eased over about this far to each side.
const LANE_EASING_M: f64 = 4.0;
/// The most vertices that a line is shaped with. A longer one takes longer steps.
const MAX_VERTICES: f64 = 1e6;

/// All that turns a route into the points that are driven.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Treatment {
    pub survey: Survey,
    pub lane: Lane,
    pub shaping: Shaping,
    /// What widths are multiplied by: the size of the car against a full one if they were assumed, else 1.
    pub width_scale: f64,
    /// The size of the car against a full one.
    pub car_size: f64,
}

impl Treatment {
    /// Whether it moves the line off the file's own.
    pub fn reshapes(&self) -> bool {
        !self.survey.is_exact() || self.lane != Lane::Middle || self.shaping != Shaping::default()
    }

    /// The points that are driven along a route of `length_m`. A closed one ends on a copy of its first.
    pub fn knots(&self, graph: &Graph, route: &Route, length_m: f64) -> Vec<Knot> {
        if !self.reshapes() {
            let scaled = |knot: Knot| Knot { width: knot.width.scaled(self.width_scale), ..knot };
            return self.exact_knots(graph, route).into_iter().map(scaled).collect();
        }
        let Some(mut line) = self.shaped(self.polyline(graph, route), route.closed, length_m)
        else {
            return Vec::new();
        };
        if route.closed {
            line.push(line[0]);
        }
        let knot = |vertex: Vertex| Knot {
            position: vertex.position,
            width: vertex.width.clamped(),
            curve: None,
        };
        line.into_iter().map(knot).collect()
    }

    /// The knots of an exact road. A table's are the same however finely it samples that road.
    fn exact_knots(&self, graph: &Graph, route: &Route) -> Vec<Knot> {
        let knots = route.knots(graph);
        if self.survey == Survey::Sampled {
            canonical_knots(knots, route.closed, self.car_size)
        } else {
            knots
        }
    }

    /// A line smoothed, rounded and moved into its lane. `None` if it has no length.
    fn shaped(&self, mut line: Vec<Vertex>, closed: bool, length_m: f64) -> Option<Vec<Vertex>> {
        let Shaping { smooth_m, mut round_m } = self.shaping;
        if closed {
            // A loop too small for the radius would shrink to nothing.
            round_m = round_m.min(length_m / 10.0);
        }
        let step_m = step_m(Shaping { smooth_m, round_m }, length_m);

        if self.survey == Survey::Gps && smooth_m > 0.0 {
            line.dedup_by_key(|vertex| vertex.position);
            line = without_standstills(&without_strays(&line), smooth_m);
        }
        let mut line = resampled(&line, closed, step_m)?;
        smooth(&mut line, closed, step_m, smooth_m);
        round_corners(&mut line, closed, round_m);
        if line.iter().any(|vertex| vertex.offset_m != 0.0) {
            ease_cross_sections(&mut line, closed, (LANE_EASING_M / step_m) as usize);
            line = resampled(&in_lane(&line, closed), closed, step_m).unwrap_or(line);
            round_corners(&mut line, closed, round_m);
        }
        Some(resampled(&line, closed, step_m).unwrap_or(line))
    }

    /// The route's own line, finely enough to be taken as straight between its vertices.
    fn polyline(&self, graph: &Graph, route: &Route) -> Vec<Vertex> {
        let traffic = |leg: &Leg| graph.segments[leg.segment].traffic();
        if self.survey.is_exact() {
            let traffic = route.legs.first().map(traffic).unwrap_or_default();
            let line = CentreLine::new(&self.exact_knots(graph, route), route.closed);
            let stations = line.iter().flat_map(CentreLine::stations);
            return stations.map(|at| self.vertex(at.position, at.width, traffic)).collect();
        }
        let [start_trim_m, end_trim_m] = route.trim_m();
        let mut line = Vec::new();
        let mut lane_legs = Vec::new();
        for (index, leg) in route.legs.iter().enumerate() {
            let mut knots = Route::of(*leg).knots(graph);
            if index == 0 {
                knots.reverse();
                shorten(&mut knots, start_trim_m);
                knots.reverse();
            }
            if index + 1 == route.legs.len() {
                shorten(&mut knots, end_trim_m);
            }
            let vertices = knots.iter().map(|at| self.vertex(at.position, at.width, traffic(leg)));
            if self.survey == Survey::Lanes {
                lane_legs.push(self.lane_points(&vertices.collect::<Vec<_>>(), traffic(leg)));
            } else {
                line.extend(vertices);
            }
        }
        keep_lane(&mut lane_legs, self.lane, route.closed);
        for leg in lane_legs {
            let vertices: Vec<_> = leg.iter().map(|point| point.vertex).collect();
            // The lines of two roads need not meet, though their lanes do.
            append_across_gap(&mut line, &in_lane(&vertices, false));
        }
        line
    }

    /// The vertices of one leg, each with the room that it has for a change of lanes.
    fn lane_points(&self, line: &[Vertex], traffic: Traffic) -> Vec<LanePoint> {
        let point = |(index, &vertex): (usize, &Vertex)| LanePoint {
            vertex,
            right: right_at(line, index, false),
            spare_m: (self.usable_m(vertex.width, traffic) - LANE_M).max(0.0),
        };
        line.iter().enumerate().map(point).collect()
    }

    /// The width of the part of an OpenDRIVE road that the car may use.
    fn usable_m(&self, width: Width, traffic: Traffic) -> f64 {
        let across_m = width.across_m();
        let own_side_m = match (self.lane, traffic) {
            (Lane::Left, Traffic::Both) => width.left_m,
            (Lane::Right, Traffic::Both) => width.right_m,
            _ => return across_m,
        };
        // The reference line mostly parts the two directions, but it may run along an edge.
        own_side_m.max(across_m / 2.0).min(across_m - LANE_M)
    }

    fn vertex(&self, position: DVec3, width: Width, traffic: Traffic) -> Vertex {
        let width = width.scaled(self.width_scale);
        Vertex { position, width, offset_m: self.offset_m(width, traffic) }
    }

    /// How far to the right of the road's own line the car is to drive.
    fn offset_m(&self, width: Width, traffic: Traffic) -> f64 {
        let lane_count = if traffic == Traffic::Both { 2.0 } else { 1.0 };
        let lane_m = LANE_M.min(width.across_m() / lane_count);
        match self.lane {
            Lane::Right => width.right_m - lane_m / 2.0,
            Lane::Left => lane_m / 2.0 - width.left_m,
            // An OpenDRIVE line may run along the road's edge. Any other is the middle by its maker's word.
            Lane::Middle if self.survey == Survey::Lanes => (width.right_m - width.left_m) / 2.0,
            Lane::Middle => 0.0,
        }
    }
}

/// The unit vector to the right of a line at one of its vertices.
fn right_at(line: &[Vertex], index: usize, closed: bool) -> DVec2 {
    let count = line.len();
    let before = if closed { (index + count - 1) % count } else { index.saturating_sub(1) };
    let after = if closed { (index + 1) % count } else { (index + 1).min(count - 1) };
    (line[after].on_map() - line[before].on_map()).normalize_or_zero().perp()
}

/// The gap between vertices that is fine enough for a shaping, on a line of `length_m`.
fn step_m(shaping: Shaping, length_m: f64) -> f64 {
    const UNSHAPED_STEP_M: f64 = 0.5;
    const SHORTEST_STEP_M: f64 = 0.05;
    const LONGEST_STEP_M: f64 = 2.0;
    const MIN_STEPS: f64 = 8.0;
    let needed_m = (shaping.round_m / 8.0).max(shaping.smooth_m / 2.0);
    let step_m = if needed_m > 0.0 { needed_m } else { UNSHAPED_STEP_M };
    let step_m = step_m.clamp(SHORTEST_STEP_M, LONGEST_STEP_M);
    step_m.min(length_m / MIN_STEPS).max(length_m / MAX_VERTICES)
}

/// Adds `next` to `line`. If they do not meet, both give up some length, so that the step between them is gentle.
fn append_across_gap(line: &mut Vec<Vertex>, next: &[Vertex]) {
    const RUN_PER_GAP: f64 = 3.0;
    let joint = next[0].position;
    let gap_m = line.last().map_or(0.0, |last| last.position.distance(joint));
    let is_near = |vertex: &Vertex| vertex.position.distance(joint) < RUN_PER_GAP * gap_m;
    while line.len() > 1 && line.last().is_some_and(is_near) {
        line.pop();
    }
    let first_kept = next.iter().position(|vertex| !is_near(vertex)).unwrap_or(next.len() - 1);
    line.extend(&next[first_kept..]);
}

/// Each vertex moved sideways by its own offset, with its widths measured from there. On a banked road that changes its height.
fn in_lane(line: &[Vertex], closed: bool) -> Vec<Vertex> {
    let moved = |index: usize| {
        let right = right_at(line, index, closed);
        let Vertex { position, width, offset_m } = line[index];
        Vertex {
            position: position
                + (right * offset_m).extend(-offset_m * width.bank_deg.to_radians().sin()),
            width: Width {
                left_m: width.left_m + offset_m,
                right_m: width.right_m - offset_m,
                ..width
            },
            offset_m: 0.0,
        }
    };
    (0..line.len()).map(moved).collect()
}

/// Takes a length off the end, and leaves two knots at least.
fn shorten(knots: &mut Vec<Knot>, mut by_m: f64) {
    while let [earlier @ .., before, last] = &mut knots[..]
        && by_m > 0.0
    {
        let step_m = before.position.distance(last.position);
        if step_m > by_m || earlier.is_empty() {
            last.position = last.position.move_towards(before.position, by_m);
            return;
        }
        knots.pop();
        by_m -= step_m;
    }
}
