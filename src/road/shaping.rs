//! Making a route drivable: its lane, smoothing within a distance, and corners rounded to a radius.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::smoothing::{
    Vertex, blurred, resampled, round_corners, smooth, without_standstills, without_strays,
};
use super::{CentreLine, Graph, Knot, Route, Survey, Traffic, Width};
use crate::params::choice;

const LANE_M: f64 = 3.5;
const MAX_POINTS: f64 = 1e6;

choice! {
    #[derive(Default, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    Lane {
        Left = "left",
        #[default]
        Middle = "middle",
        Right = "right",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shaping {
    /// Smoothing moves the line no further than this.
    pub smooth_m: f64,
    /// Tighter corners are then cut to this radius, which moves the line by up to as much.
    pub round_m: f64,
}

impl Shaping {
    pub const MOST: Self = Self { smooth_m: 20.0, round_m: 200.0 };

    pub fn is_valid(self) -> bool {
        (0.0..=Self::MOST.smooth_m).contains(&self.smooth_m)
            && (0.0..=Self::MOST.round_m).contains(&self.round_m)
    }
}

/// All that turns a route into the points that are driven.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Treatment {
    pub survey: Survey,
    pub lane: Lane,
    pub shaping: Shaping,
    /// For widths that were assumed, the size of the car against a full one.
    pub width_scale: f64,
}

impl Treatment {
    /// It moves the line, and does not leave the file's own points.
    pub fn reshapes(&self) -> bool {
        !self.survey.is_curved()
            || self.survey == Survey::Lanes
            || self.lane != Lane::Middle
            || self.shaping != Shaping::default()
    }

    /// How far to the right of the road's own line the car is to drive.
    fn offset_m(&self, Width { left_m, right_m }: Width, one_way: bool) -> f64 {
        let across_m = left_m + right_m;
        let lane_m = LANE_M.min(if one_way { across_m } else { across_m / 2.0 });
        match self.lane {
            Lane::Right => right_m - lane_m / 2.0,
            Lane::Left => lane_m / 2.0 - left_m,
            // An OpenDRIVE line may run along the road's edge. Any other is the middle by its maker's word.
            Lane::Middle if self.survey == Survey::Lanes => (right_m - left_m) / 2.0,
            Lane::Middle => 0.0,
        }
    }

    fn vertex(&self, position: DVec3, width: Width, traffic: Traffic) -> Vertex {
        let width = width.scaled(self.width_scale);
        Vertex {
            position,
            sides_m: DVec3::new(
                width.left_m,
                width.right_m,
                self.offset_m(width, traffic != Traffic::Both),
            ),
        }
    }

    /// A closed route ends on a copy of its first.
    pub fn knots(&self, graph: &Graph, route: &Route, length_m: f64) -> Vec<Knot> {
        if !self.reshapes() {
            let scaled = |knot: Knot| Knot { width: knot.width.scaled(self.width_scale), ..knot };
            return route.knots(graph).into_iter().map(scaled).collect();
        }
        let (closed, Shaping { smooth_m, round_m }) = (route.closed, self.shaping);
        // A loop too small for the radius would shrink to nothing.
        let round_m = if closed { round_m.min(length_m / 10.0) } else { round_m };
        let step_m =
            Some((round_m / 8.0).max(smooth_m / 2.0)).filter(|step_m| *step_m > 0.0).unwrap_or(0.5);
        let step_m = step_m.clamp(0.05, 2.0).min(length_m / 8.0).max(length_m / MAX_POINTS);

        let mut line = self.polyline(graph, route);
        if self.survey == Survey::Gps && smooth_m > 0.0 {
            line.dedup_by_key(|vertex| vertex.position);
            line = without_standstills(&without_strays(&line), smooth_m);
        }
        let Some(mut line) = resampled(&line, closed, step_m) else { return Vec::new() };
        smooth(&mut line, closed, step_m, smooth_m);
        round_corners(&mut line, closed, round_m);
        if line.iter().any(|vertex| vertex.sides_m.z != 0.0) {
            let sides: Vec<_> = line.iter().map(|vertex| vertex.sides_m).collect();
            let eased = blurred(&sides, closed, (4.0 / step_m) as usize);
            line.iter_mut().zip(eased).for_each(|(vertex, sides_m)| vertex.sides_m = sides_m);
            line = resampled(&in_lane(&line, closed), closed, step_m).unwrap_or(line);
            round_corners(&mut line, closed, round_m);
        }

        let line = resampled(&line, closed, step_m).unwrap_or(line);
        let knot = |Vertex { position, sides_m }: &Vertex| {
            let [left_m, right_m] =
                [sides_m.x, sides_m.y].map(|side_m| side_m.clamp(0.0, Width::MAX_M));
            Knot { position: *position, width: Width { left_m, right_m }, curve: None }
        };
        line.iter().chain(line.first().filter(|_| closed)).map(knot).collect()
    }

    /// The route's own line, finely enough to be taken as straight between its vertices.
    fn polyline(&self, graph: &Graph, route: &Route) -> Vec<Vertex> {
        let traffic = |leg: &super::Leg| graph.segments[leg.segment].traffic();
        if self.survey.is_curved() && self.survey != Survey::Lanes {
            let (line, traffic) = (
                CentreLine::new(&route.knots(graph), route.closed),
                route.legs.first().map(traffic),
            );
            let stations = line.iter().flat_map(CentreLine::stations);
            return stations
                .map(|at| self.vertex(at.position, at.width, traffic.unwrap_or_default()))
                .collect();
        }
        let mut line: Vec<Vertex> = Vec::new();
        for (number, leg) in route.legs.iter().enumerate() {
            let mut knots = Route::of(*leg).knots(graph);
            for (at_end, trim_m) in
                [number == 0, number + 1 == route.legs.len()].into_iter().zip(route.trim_m())
            {
                knots.reverse();
                shorten(&mut knots, if at_end { trim_m } else { 0.0 });
            }
            let mut own: Vec<_> = knots
                .iter()
                .map(|knot| self.vertex(knot.position, knot.width, traffic(leg)))
                .collect();
            if self.survey == Survey::Lanes {
                // The lines of two roads need not meet, though their lanes do.
                own = in_lane(&own, false);
                let (joint, gap_m) = (
                    own[0].position,
                    line.last().map_or(0.0, |last| last.position.distance(own[0].position)),
                );
                let near = |vertex: &Vertex| vertex.position.distance(joint) < 3.0 * gap_m;
                while line.len() > 1 && line.pop_if(|vertex| near(vertex)).is_some() {}
                own.drain(
                    ..own.iter().take_while(|vertex| near(vertex)).count().min(own.len() - 1),
                );
            }
            line.extend(own);
        }
        line
    }
}

/// Each vertex moved sideways by its own offset, with its widths measured from there.
fn in_lane(line: &[Vertex], closed: bool) -> Vec<Vertex> {
    let count = line.len();
    let moved = |(index, Vertex { position, sides_m }): (usize, &Vertex)| {
        let (before, after) = match closed {
            true => ((index + count - 1) % count, (index + 1) % count),
            false => (index.saturating_sub(1), (index + 1).min(count - 1)),
        };
        let right: DVec2 =
            (line[after].position - line[before].position).truncate().normalize_or_zero().perp();
        let offset_m = sides_m.z;
        Vertex {
            position: position + (right * offset_m).extend(0.0),
            sides_m: DVec3::new(sides_m.x + offset_m, sides_m.y - offset_m, 0.0),
        }
    };
    line.iter().enumerate().map(moved).collect()
}

/// Takes a length off the end, and leaves two knots at least.
fn shorten(knots: &mut Vec<Knot>, mut by_m: f64) {
    while let [.., before, last] = knots[..]
        && by_m > 0.0
    {
        let (step_m, count) = (before.position.distance(last.position), knots.len());
        if step_m > by_m || count == 2 {
            knots[count - 1].position = last.position.move_towards(before.position, by_m);
            return;
        }
        knots.pop();
        by_m -= step_m;
    }
}
