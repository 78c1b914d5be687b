//! Faults of the follower's progress and steering.

use std::f64::consts::PI;
use std::ops::Range;

use crate::diagnosis::{Episode, Finding, Scene};
use crate::driver::Navigation;
use crate::driver::follower::law::ASSUMED_FPS;
use crate::driver::follower::{FollowerParams, Reasoning, kinds};
use crate::telemetry::Frame;

/// For a full-size car, progress lags once it is this far behind.
const LAG_M: f64 = 3.0;
/// A car that turns this far at full lock is circling.
const CIRCLE_RAD: f64 = 1.5 * PI;

/// The lowest frame rate at which progress keeps up with the car, at any speed up to MaxSpeed.
fn needed_fps(params: &FollowerParams, scene: &Scene) -> f64 {
    const SPEEDS: u32 = 200;
    let path = &scene.course.path;
    let edge_m = path.length_m() / (path.point_count() - 1) as f64;
    let speed_per_move_mps = ASSUMED_FPS * params.path_rules().path.spacing_m;
    // A speed just under a whole number of moves is the hardest to keep up with.
    let fps_for = |speed_mps: f64| {
        let moves = (speed_mps / speed_per_move_mps).ceil() + 1.0;
        speed_mps / (moves * edge_m)
    };
    let speeds =
        (1..=SPEEDS).map(|step| params.top_speed_mps() * f64::from(step) / f64::from(SPEEDS));
    (speeds.map(fps_for).fold(0.0, f64::max) - 1e-6).ceil()
}

/// The follower may pass only so many edges in a frame, which at a low frame rate is too few.
pub fn progress_lag(params: &FollowerParams, scene: &Scene) -> Option<Finding> {
    let fps = scene.conditions.frame_rate;
    let needed_fps = needed_fps(params, scene);
    if params.unlimited_progress || f64::from(fps) > 1.1 * needed_fps {
        return None;
    }
    let spacing_m = params.path_rules().path.spacing_m;
    let lag_m = |frame: &Frame| {
        let edge = Reasoning::from_row(scene.recording.driver_row(frame)).edge;
        let away_m = scene.course.path.point(edge as usize).truncate().distance(frame.position());
        away_m - frame.tracking.offset_m.abs() - spacing_m
    };
    let lags = |frame: &Frame| {
        frame.pose.speed_mps * frame.dt_s > spacing_m / 2.0 && lag_m(frame) > LAG_M * scene.size()
    };
    let episode =
        |frames: Range<usize>| scene.episode(scene.peak(frames.clone(), lag_m), frames.end);
    scene.grouped(kinds::PROGRESS_LAG, scene.spans(1.0, lags).into_iter().map(episode), |frame| {
        format!(
            "At {fps} fps progress falls {:.0} m behind the car; this tuning needs {needed_fps} fps or more",
            lag_m(&scene.frames[frame]),
        )
    })
}

/// Far from the path the cross-track term asks for full lock whichever way the car points.
pub fn circling(_: &FollowerParams, scene: &Scene) -> Option<Finding> {
    let reasoning = |frame: &Frame| Reasoning::from_row(scene.recording.driver_row(frame));
    let at_lock = scene.spans(0.0, |frame| {
        frame.decision.commands.steer.abs() > 0.99 && reasoning(frame).cross_track_term.abs() > 1.0
    });
    let is_circle = |frames: &Range<usize>| {
        let turns = scene.frames[frames.clone()].iter();
        let turned_rad: f64 = turns.map(|frame| frame.body.yaw_rate_rad_per_s * frame.dt_s).sum();
        turned_rad.abs() > CIRCLE_RAD
    };
    let episodes = (at_lock.into_iter().filter(is_circle))
        .map(|frames| Episode { frame: frames.start.midpoint(frames.end), harm_m: f64::INFINITY });
    scene.grouped(kinds::CIRCLING, episodes, |frame| {
        let reasoning = reasoning(&scene.frames[frame]);
        format!(
            "The car circles at full lock: {:.0} m off the path the cross-track term is {:.1}, \
             and drowns the other two at {:.1}",
            reasoning.cross_track_m.abs(),
            reasoning.cross_track_term.abs(),
            (reasoning.position_term + reasoning.heading_term).abs(),
        )
    })
}
