//! Keeping a car in its lane where a road gains or loses one.
//!
//! The lane beside a road's edge moves by a whole lane's width where the edge does, often within
//! a few metres. Followed exactly, that would be a sharp bend in a straight road.

use glam::DVec2;

use super::shaping::Lane;
use super::smoothing::Vertex;

/// A change of lanes moves this far sideways for each metre, as a motorway's taper does.
const GENTLE_SLOPE: f64 = 1.0 / 60.0;
/// Where the next narrow place leaves no room for that, it may be as steep as this.
const STEEP_SLOPE: f64 = 1.0 / 10.0;
/// Two lanes that are out of line by no more than this are the same lane.
const ASTRIDE_M: f64 = 0.5;
/// A line this far across is in another lane. Anything less is a lane that grows narrower.
const OTHER_LANE_M: f64 = 1.5;

/// A place on a road's own line, and the room that a car has there.
pub struct LanePoint {
    /// Its offset is that of the left, middle or right lane.
    pub vertex: Vertex,
    /// The unit vector to the right of the line.
    pub right: DVec2,
    /// How much wider than one lane the part of the road is that the car may use.
    pub spare_m: f64,
}

impl LanePoint {
    fn in_lane(&self) -> DVec2 {
        self.vertex.on_map() + self.right * self.vertex.offset_m
    }

    /// How far the lane moves to the right on the way to `next`, because the road changes its width.
    /// If both edges move together, the road itself bends.
    fn lane_shift_m(&self, next: &Self, is_joint: bool) -> f64 {
        let moved_m = if is_joint {
            (next.in_lane() - self.in_lane()).dot(self.right)
        } else {
            next.vertex.offset_m - self.vertex.offset_m
        };
        let widening_m = (next.vertex.width.across_m() - self.vertex.width.across_m()).abs();
        moved_m.clamp(-widening_m, widening_m)
    }
}

/// How far to the left and to the right a car may be, at each point of a route. The offsets count
/// from where a car would be that began in its lane and never changed it.
#[derive(Default)]
struct Corridor {
    /// The distance to each point from the one before.
    steps_m: Vec<f64>,
    /// The left, middle or right lane.
    lane_m: Vec<f64>,
    leftmost_m: Vec<f64>,
    rightmost_m: Vec<f64>,
}

impl Corridor {
    fn along<'a>(legs: impl Iterator<Item = &'a Vec<LanePoint>>, lane: Lane) -> Self {
        // The share of the spare width that lies to the right of the lane.
        let right_share = match lane {
            Lane::Left => 1.0,
            Lane::Middle => 0.5,
            Lane::Right => 0.0,
        };
        let mut corridor = Self::default();
        let mut lane_m = 0.0;
        let mut before: Option<&LanePoint> = None;
        for (index, point) in legs.flat_map(|leg| leg.iter().enumerate()) {
            let is_joint = index == 0;
            let mut step_m = 0.0;
            if let Some(before) = before.replace(point) {
                lane_m += before.lane_shift_m(point, is_joint);
                if !is_joint {
                    step_m = before.vertex.on_map().distance(point.vertex.on_map());
                }
            }
            corridor.steps_m.push(step_m);
            corridor.lane_m.push(lane_m);
            corridor.leftmost_m.push(lane_m - (1.0 - right_share) * point.spare_m);
            corridor.rightmost_m.push(lane_m + right_share * point.spare_m);
        }
        corridor
    }

    /// The offset that is nearest to the lane, of those that go furthest with no change.
    fn start_m(&self) -> f64 {
        let mut left_m = f64::NEG_INFINITY;
        let mut right_m = f64::INFINITY;
        for (&leftmost_m, &rightmost_m) in self.leftmost_m.iter().zip(&self.rightmost_m) {
            if leftmost_m > right_m + ASTRIDE_M || rightmost_m < left_m - ASTRIDE_M {
                break;
            }
            left_m = left_m.max(leftmost_m);
            right_m = right_m.min(rightmost_m);
        }
        let start_m = left_m.max(0.0).min(right_m);
        if start_m.abs() < OTHER_LANE_M { 0.0 } else { start_m }
    }

    /// The offsets of a car that moves across only where it must, and then as gently as it can.
    fn line_m(&self) -> Vec<f64> {
        let left_m = |slope| envelope(&self.leftmost_m, &self.steps_m, slope, Side::Right);
        let right_m = |slope| envelope(&self.rightmost_m, &self.steps_m, slope, Side::Left);
        let gentle = left_m(GENTLE_SLOPE).into_iter().zip(right_m(GENTLE_SLOPE));
        let steep = left_m(STEEP_SLOPE).into_iter().zip(right_m(STEEP_SLOPE));
        let mut offset_m = self.start_m();
        let mut line_m = Vec::new();
        for ((left_m, right_m), (steep_left_m, steep_right_m)) in gentle.zip(steep) {
            offset_m = if left_m <= right_m {
                offset_m.clamp(left_m, right_m)
            } else {
                left_m.midpoint(right_m)
            };
            line_m.push(offset_m.max(steep_left_m).min(steep_right_m));
        }
        line_m
    }
}

/// Changes the offsets along a route's `legs`, so that a car keeps to the lane that goes through.
pub fn keep_lane(legs: &mut [Vec<LanePoint>], lane: Lane, closed: bool) {
    // On a loop, the lap that counts has one before it and one after.
    let laps = if closed { 3 } else { 1 };
    let corridor = Corridor::along(legs.iter().cycle().take(laps * legs.len()), lane);
    let line_m = corridor.line_m();
    let first = if closed { line_m.len() / laps } else { 0 };
    for (index, point) in (first..).zip(legs.iter_mut().flatten()) {
        point.vertex.offset_m += line_m[index] - corridor.lane_m[index];
    }
}

#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
}

/// The nearest line that stays on one `side` of some offsets, and is nowhere steeper than `slope`.
/// `steps_m` has the distance to each offset from the one before.
fn envelope(offsets_m: &[f64], steps_m: &[f64], slope: f64, side: Side) -> Vec<f64> {
    let bounded = |own_m: f64, neighbour_m: f64, step_m: f64| match side {
        Side::Left => own_m.min(neighbour_m + slope * step_m),
        Side::Right => own_m.max(neighbour_m - slope * step_m),
    };
    let mut line_m = offsets_m.to_vec();
    for index in 1..line_m.len() {
        line_m[index] = bounded(line_m[index], line_m[index - 1], steps_m[index]);
    }
    for index in (1..line_m.len()).rev() {
        line_m[index - 1] = bounded(line_m[index - 1], line_m[index], steps_m[index]);
    }
    line_m
}
