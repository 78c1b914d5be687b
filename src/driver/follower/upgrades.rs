//! The cures for the stock follower's faults that act in each frame. All are off by default.

use super::FollowerParams;
use crate::math::{GRAVITY, MPS_PER_MPH, Real, V3};
use crate::road::{Edge, Path};

/// A chord must span this many of the path's edges, and this far, for its direction to be steady.
const EDGES_PER_CHORD: f64 = 4.0;
const SHORTEST_CHORD_M: f64 = 2.0;
/// With steady curvature, sharpness is what the stock follower's is at its default span.
pub const SHARP_SPAN_M: f64 = 0.5;
/// The car comes to the end of an open road at no less than this, so that it does arrive.
const CREEP_MPS: f64 = 0.6;
/// The follower ends one edge early, and the car needs about a metre more to come to rest.
const STOP_SHORT_M: f64 = 2.0;
/// The speeds at which the car's steering scale is given.
const SCALE_SPEEDS_MPH: [f64; 4] = [0.0, 20.0, 60.0, 120.0];

/// The upgrades' switches, which lanes share, and their numbers in metres, seconds and radians.
#[derive(Clone, Debug)]
pub struct Upgrades<R> {
    pub unlimited_progress: bool,
    pub steady_curvature: bool,
    stop_at_end: bool,
    pub feed_forward: bool,
    squared_steering: bool,
    /// For each path point, the square of the fastest speed from which the car can slow for all
    /// that follows. It is empty unless BrakingDistanceLimit is on.
    plan: Vec<R>,
    /// Twice the planned deceleration.
    twice_decel_mps2: R,
    /// The share of the braking that is let off when a bend takes all of the grip.
    release: R,
    /// The length of the chords between which curvature is measured.
    chord_m: R,
    wheelbase_m: R,
    lock_rad: R,
    lead_s: R,
    /// The share of the lock that the car has at each of [`SCALE_SPEEDS_MPH`].
    scales: [R; 4],
}

/// The three terms whose sum, clipped, is the steering.
#[derive(Clone, Copy)]
pub struct SteeringTerms<R> {
    pub position: R,
    pub heading: R,
    pub cross_track: R,
}

impl<R: Real> SteeringTerms<R> {
    #[inline(always)]
    pub fn sum(&self) -> R {
        self.position + self.heading + self.cross_track
    }
}

/// What the path asks of a car that is exactly on it.
pub struct OnTheLine<R> {
    pub yaw_rad: R,
    /// How far the bearing of the aim then is to the right of that yaw.
    pub to_aim_rad: R,
    /// The share of the lock.
    pub steer: R,
}

/// The path around a place, from two chords that meet there.
struct Bend<R> {
    /// In 1/m, positive to the right.
    curvature: R,
    point: V3<R>,
    direction: V3<R>,
}

#[inline(always)]
fn bend<R: Real>(path: &Path<R::Cell>, centre_m: R, chord_m: R) -> Bend<R> {
    centre_m.vectorized(
        #[inline(always)]
        || {
            // A lap more keeps the distances on a loop above zero.
            let centre_m = if path.closed() { centre_m + path.length_m() } else { centre_m };
            let before = path.at(centre_m - chord_m).point;
            let point = path.at(centre_m).point;
            let after = path.at(centre_m + chord_m).point;
            let arriving = point - before;
            let leaving = after - point;
            let turn_rad =
                arriving.cross(leaving).z.atan2(arriving.x * leaving.x + arriving.y * leaving.y);
            // At the end of an open path a chord has no length, and so no direction.
            let measurable = arriving.dot(arriving).min(leaving.dot(leaving)).above(1e-4);
            Bend {
                curvature: (turn_rad / chord_m).only_if(measurable),
                point,
                direction: after - before,
            }
        },
    )
}

impl<R: Real> Upgrades<R> {
    pub fn new(lanes: &[&FollowerParams], like: R) -> Self {
        let each =
            |field: fn(&FollowerParams) -> f32| like.per_lane(|lane| field(lanes[lane]).into());
        let shared = lanes[0];
        Self {
            unlimited_progress: shared.unlimited_progress,
            steady_curvature: shared.steady_curvature,
            stop_at_end: shared.stop_at_end,
            feed_forward: shared.feed_forward,
            squared_steering: shared.car_squares_steering,
            plan: Vec::new(),
            release: each(|params| params.plan_brake_release),
            twice_decel_mps2: each(|params| params.planned_deceleration) * (2.0 * GRAVITY),
            chord_m: (each(|params| params.resample_spacing) * (EDGES_PER_CHORD / 100.0))
                .at_least(SHORTEST_CHORD_M),
            wheelbase_m: each(|params| params.car_wheelbase) * 0.01,
            lock_rad: each(|params| params.car_lock) * 1.0_f64.to_radians(),
            lead_s: each(|params| params.feed_forward_lead),
            scales: [
                each(|params| params.car_scale_0),
                each(|params| params.car_scale_20),
                each(|params| params.car_scale_60),
                each(|params| params.car_scale_120),
            ],
        }
    }

    #[inline(always)]
    pub fn has_plan(&self) -> bool {
        !self.plan.is_empty()
    }

    /// The turn over `span_m` from `from_m`, by chords, which do not jump at the vertices.
    #[inline(always)]
    pub fn steady_turn(&self, path: &Path<R::Cell>, from_m: R, span_m: R) -> R {
        bend(path, from_m + span_m * 0.5, self.chord_m.max(span_m * 0.5)).curvature.abs() * span_m
    }

    /// Passes the square of each point's own limit backward at the planned deceleration. A point's
    /// demand is the share of the believed grip that its bend takes at 1 m/s.
    #[inline(always)]
    pub fn plan_speeds(&mut self, path: &Path<R::Cell>, mut squares: Vec<R>, demands: &[R]) {
        let count = squares.len();
        // A second time round carries the start of a loop back through its end.
        let last = if path.closed() { 2 * count } else { count - 1 };
        for point in (0..last).rev().map(|step| step % count) {
            let length_m = path.edge(squares[point].constant(point as f64)).length_m;
            let next = squares[if point + 1 < count { point + 1 } else { 0 }];
            let used = (next * demands[point]).within(0.0, 1.0);
            let braking = -(self.release * used * used) + 1.0;
            squares[point] = squares[point].min(next + self.twice_decel_mps2 * braking * length_m);
        }
        // Each edge looks up the point at its end.
        squares.rotate_left(1);
        self.plan = squares;
    }

    /// The fastest that the car may go here, for all that lies ahead. `None` if nothing is planned.
    #[inline(always)]
    pub fn planned_speed(
        &self,
        path: &Path<R::Cell>,
        index: R,
        edge: &Edge<R>,
        on_edge_m: R,
    ) -> Option<R> {
        let for_bends = if self.has_plan() {
            let to_next_m = edge.length_m - on_edge_m;
            Some((index.pick(&self.plan) + self.twice_decel_mps2 * to_next_m).sqrt())
        } else {
            None
        };
        if !self.stop_at_end || path.closed() {
            return for_bends;
        }
        let left_m = (-(edge.start_m + on_edge_m) + (path.length_m() - STOP_SHORT_M)).at_least(0.0);
        let for_end = (self.twice_decel_mps2 * left_m).sqrt().at_least(CREEP_MPS);
        Some(for_bends.unwrap_or(for_end).min(for_end))
    }

    /// So near the end the target is too low for the stock pedal to climb a slope, so the throttle
    /// opens as the car slows below a creep.
    #[inline(always)]
    pub fn keep_creeping(&self, path: &Path<R::Cell>, pedal: R, speed_mps: R, target_mps: R) -> R {
        if !self.stop_at_end || path.closed() {
            return pedal;
        }
        let creep_mps = target_mps.min(target_mps.constant(CREEP_MPS));
        R::select(speed_mps.less(creep_mps), pedal.max(-(speed_mps / creep_mps) + 1.0), pedal)
    }

    /// For a car that is `along_m` from the start of the path.
    #[inline(always)]
    pub fn on_the_line(
        &self,
        path: &Path<R::Cell>,
        along_m: R,
        aim: V3<R>,
        speed_mps: R,
    ) -> OnTheLine<R> {
        let here = bend(path, along_m, self.chord_m);
        let soon = bend(path, along_m + speed_mps * self.lead_s, self.chord_m);
        // The car points out of a bend, since it is the rear axle that travels along its heading.
        let yaw_rad = here.direction.heading() - here.curvature * self.wheelbase_m * 0.5;
        let mut scale = self.scales[0];
        for (knot, [from, to]) in SCALE_SPEEDS_MPH.array_windows().enumerate() {
            let share =
                ((speed_mps * (1.0 / MPS_PER_MPH) - *from) * (1.0 / (to - from))).within(0.0, 1.0);
            scale = scale + (self.scales[knot + 1] - self.scales[knot]) * share;
        }
        let wheel_angle_rad = (soon.curvature * self.wheelbase_m).atan2(scale.constant(1.0));
        OnTheLine {
            yaw_rad,
            to_aim_rad: (aim - here.point).heading() - yaw_rad,
            steer: wheel_angle_rad / (self.lock_rad * scale),
        }
    }

    /// Scales the terms so that their sum, once the car has squared it, is what they add up to now.
    #[inline(always)]
    pub fn undo_squaring(&self, terms: SteeringTerms<R>) -> SteeringTerms<R> {
        if !self.squared_steering {
            return terms;
        }
        // Near zero the root's slope has no bound, so there it is a straight line.
        let root = terms.sum().abs().at_least(1e-3).sqrt();
        SteeringTerms {
            position: terms.position / root,
            heading: terms.heading / root,
            cross_track: terms.cross_track / root,
        }
    }
}
