//! How slow a lap may become before a change has ruined it.

use crate::math::GRAVITY;
use crate::sim::Run;
use crate::vehicle::IdealLap;

/// A lap may take this many times as long as is fair, and a few seconds more to start and to stop.
const MAX_SLOWDOWN: f64 = 1.5;
const ALLOWANCE_S: f64 = 3.0;
/// The time that it may take to slow for an obstacle and pass it.
const OBSTACLE_S: f64 = 15.0;
/// The grip that a driver is taken to plan for, if it does not say.
const USUAL_GRIP_G: f32 = 0.8;
/// A full-size car that has come this far has shown the speed that it goes at.
const UP_TO_SPEED_M: f64 = 50.0;

/// The longest that a changed run's lap may take. It is infinite if nothing says what would be fair.
///
/// A fair time is the run's own, or else that of a lap which slows for each bend as the driver means to.
pub fn time_limit_s(run: &Run) -> f64 {
    let fair_s = [own_time_s(run), planned_time_s(run)].into_iter().flatten().reduce(f64::max);
    fair_s.map_or(f64::INFINITY, |fair_s| MAX_SLOWDOWN * fair_s + ALLOWANCE_S)
}

/// For a run that did not finish, it is the whole road at the fastest that the car went.
fn own_time_s(run: &Run) -> Option<f64> {
    if run.summary.finished() {
        return Some(run.summary.ending.time_s);
    }
    if run.summary.progress_m < UP_TO_SPEED_M * f64::from(run.scenario.setup.vehicle.size()) {
        return None;
    }
    let fastest_mps = run.frames.iter().map(|frame| frame.pose.speed_mps).reduce(f64::max)?;
    Some(run.course.as_ref()?.centre_line.length_m() / fastest_mps)
}

fn planned_time_s(run: &Run) -> Option<f64> {
    let setup = &run.scenario.setup;
    let course = run.course.as_ref()?;
    let line = &course.centre_line;
    // A driver that plans for more than is usual may be at fault in just that.
    let grip_g = setup.tuning.assumed_grip_g().map_or(USUAL_GRIP_G, |own| own.min(USUAL_GRIP_G));
    let limits = setup.limits(&course.surroundings).with_sideways_cap(f64::from(grip_g) * GRAVITY);
    let start_edge = line.at(run.frames.first()?.tracking.along_m).edge;
    let passing_s = OBSTACLE_S * run.scenario.scenery.obstacles.len() as f64;
    Some(IdealLap::new(line, start_edge, &limits).time_s? + passing_s)
}
