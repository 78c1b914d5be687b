//! How a run ends, judged apart from the driver.

use super::Setup;
use super::tracker::RoadProjection;
use crate::course::Course;
use crate::math::{Mask, Real};
use crate::script::Fault;
use crate::telemetry::{Ending, Outcome};

/// A run goes on this long after the car leaves the road, so that the user sees what happened.
const AFTER_LEAVING_S: f64 = 3.0;
/// A car has stalled if it takes this long to gain [`MIN_GAIN_M`].
const STALL_S: f64 = 10.0;
const MIN_GAIN_M: f64 = 1.0;
/// Past the end there is no road to gain, so a long stop on ice counts by the speed that it sheds.
const MIN_SHED_MPS: f64 = 1.0;
const AT_REST_MPS: f64 = 0.1;
/// A car this near the end of an open road has reached it. Lanes can tell no less apart.
const END_MARGIN_M: f64 = 0.01;

/// What the judge is told of a frame.
pub struct Observation<'a, R: Real> {
    pub frame: usize,
    /// The time, in usual frames.
    pub now: f64,
    pub projection: &'a RoadProjection<R>,
    pub speed_mps: R,
    /// The driver's own word that it has reached the end.
    pub driver_ended: R::Mask,
    pub driver_failed: R::Mask,
    pub collided: R::Mask,
}

/// The distances that matter on a loop.
#[derive(Clone, Copy)]
struct Laps {
    lap_m: f64,
    /// The progress that ends the run.
    finish_m: f64,
}

/// The end of an open road, for a driver that does not tell when it is there.
#[derive(Clone, Copy)]
struct RoadEnd<R> {
    /// The progress at which a car has reached it.
    reached_m: f64,
    /// A car that stops with this much progress is within its error bound of it.
    near_m: R,
}

/// Times are counted in usual frames, and one that has not come is infinite.
pub struct Judge<R: Real> {
    /// `None` on an open road.
    laps: Option<Laps>,
    road_end: Option<RoadEnd<R>>,
    frame_rate: f64,
    after_leaving: f64,
    stall: f64,
    /// A car that starts off the road cannot leave it until it has entered.
    entered: R::Mask,
    finished: R::Mask,
    collided: R::Mask,
    now: f64,
    progress_m: R,
    /// The time, the frame and the progress at which a car left the road.
    left_at: R,
    left_in_frame: R,
    left_m: R,
    /// The end of the first lap.
    lapped_at: R,
    /// The last time that a car got anywhere, and its progress and speed then.
    gain_at: R,
    gain_progress_m: R,
    gain_speed_mps: R,
}

impl<R: Real> Judge<R> {
    /// The cars start `start_m` along the centre line.
    pub fn new(course: &Course, lanes: &[&Setup], start_m: f64, zero: R) -> Self {
        let conditions = &lanes[0].conditions;
        let line = &course.centre_line;
        let to_go_m = line.length_m() - start_m;
        let road_end = RoadEnd {
            reached_m: to_go_m - END_MARGIN_M,
            near_m: zero.per_lane(|lane| to_go_m - f64::from(lanes[lane].conditions.error_bound)),
        };
        let laps =
            Laps { lap_m: line.length_m(), finish_m: course.distance_to_finish_m(conditions) };
        let never = zero.constant(f64::INFINITY);
        let no = zero.above(0.0);
        Self {
            laps: line.closed().then_some(laps),
            road_end: (!line.closed() && !lanes[0].tuning.knows_the_end()).then_some(road_end),
            frame_rate: conditions.frame_rate.into(),
            after_leaving: conditions.frames_in(AFTER_LEAVING_S) as f64,
            stall: conditions.frames_in(STALL_S) as f64,
            entered: no,
            finished: no,
            collided: no,
            now: 0.0,
            progress_m: zero,
            left_at: never,
            left_in_frame: never,
            left_m: never,
            lapped_at: never,
            gain_at: zero,
            gain_progress_m: zero,
            gain_speed_mps: zero,
        }
    }

    /// Gives the cars whose runs end in this frame.
    #[inline(always)]
    pub fn rule(&mut self, seen: &Observation<R>) -> R::Mask {
        let Observation { speed_mps, driver_ended, collided, .. } = *seen;
        let progress_m = seen.projection.progress_m;
        let now = speed_mps.constant(seen.now);
        self.now = seen.now;
        self.progress_m = progress_m;
        self.collided = collided;

        let off_road = seen.projection.to_edge_m.below(0.0);
        self.entered = self.entered | !off_road;
        if off_road.any() {
            let leaves = self.entered & off_road & now.less(self.left_at);
            self.left_at.set_if(leaves, now);
            self.left_in_frame.set_if(leaves, now.constant(seen.frame as f64));
            self.left_m.set_if(leaves, progress_m);
        }

        let mut gains = !progress_m.less(self.gain_progress_m + MIN_GAIN_M);
        if let Some(Laps { lap_m, finish_m }) = self.laps {
            let lapped = !progress_m.below(lap_m);
            if lapped.any() {
                self.lapped_at.set_if(lapped, self.lapped_at.min(now));
            }
            self.finished = !progress_m.below(finish_m);
        } else if let Some(RoadEnd { reached_m, near_m }) = self.road_end {
            let stops_near = speed_mps.below(AT_REST_MPS) & !progress_m.less(near_m);
            self.finished =
                !progress_m.below(MIN_GAIN_M) & (stops_near | progress_m.above(reached_m));
        } else {
            let sheds_speed = !(self.gain_speed_mps - MIN_SHED_MPS).less(speed_mps);
            gains = gains | (driver_ended & sheds_speed);
            self.gain_speed_mps.set_if(gains, speed_mps);
            self.finished =
                driver_ended & !progress_m.below(MIN_GAIN_M) & speed_mps.below(AT_REST_MPS);
        }
        self.gain_at = self.gain_at.max(now.only_if(gains));
        self.gain_progress_m = self.gain_progress_m.max(progress_m.only_if(gains));

        let stalled = !(now - self.gain_at).below(self.stall);
        let left_long_ago = !(now - self.left_at).below(self.after_leaving);
        let on_road = now.less(self.left_at);
        seen.driver_failed | collided | left_long_ago | (on_road & (self.finished | stalled))
    }

    /// The cars whose runs are over at this progress, since they have reached the end of the road.
    /// How far they have passed it within that last frame is no fault.
    #[inline(always)]
    pub fn has_arrived(&self, progress_m: R) -> R::Mask {
        progress_m.above(self.road_end.map_or(f64::INFINITY, |end| end.reached_m))
    }

    /// Whether a car drives on past the end of an open road until it stops.
    pub fn counts_overshoot(&self) -> bool {
        self.road_end.is_none()
    }

    /// The progress at which a car left the road, or else its progress now.
    pub fn progress_m(&self, lane: usize) -> f64 {
        if_it_came(self.left_m, lane).unwrap_or(self.progress_m.lane(lane))
    }

    /// Of a car whose run ends in the frame that was last ruled on.
    /// `fault` is its driver's, which counts unless the car had already left the road.
    pub fn ending(&self, lane: usize, fault: Option<Fault>) -> Ending {
        let left_at = if_it_came(self.left_in_frame, lane).map(|frame| frame as usize);
        let outcome = if left_at.is_some() {
            Outcome::LeftRoad
        } else if fault.is_some() {
            Outcome::DriverError
        } else if self.collided.lane(lane) {
            Outcome::Collided
        } else if self.finished.lane(lane) {
            Outcome::Finished
        } else {
            Outcome::Stalled
        };
        let lapped_at = if_it_came(self.lapped_at, lane).filter(|_| outcome == Outcome::Finished);
        let time_s = lapped_at.unwrap_or(self.now) / self.frame_rate;
        Ending {
            outcome,
            time_s,
            left_at,
            fault: fault.filter(|_| outcome == Outcome::DriverError),
        }
    }
}

fn if_it_came<R: Real>(value: R, lane: usize) -> Option<f64> {
    Some(value.lane(lane)).filter(|value| value.is_finite())
}
