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
/// Edges under this share of ResampleSpacing are the doing of the road's own points.
const SHORT_EDGE_SHARE: f64 = 0.8;
/// The edges that hold progress back are those that it passed in this time before it lagged.
const FALLING_BEHIND_S: f64 = 0.3;

/// The lowest frame rate at which progress keeps up with the car, at any speed up to MaxSpeed.
fn needed_fps(params: &FollowerParams, edge_m: f64) -> f64 {
    const SPEEDS: u32 = 200;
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
    if params.unlimited_progress {
        return None;
    }
    let path = &scene.course.path;
    let spacing_m = params.path_rules().path.spacing_m;
    let edge_of =
        |frame: &Frame| Reasoning::from_row(scene.recording.driver_row(frame)).edge as usize;
    let lag_m = |frame: &Frame| {
        let away_m = path.point(edge_of(frame)).truncate().distance(frame.position());
        away_m - frame.tracking.offset_m.abs() - spacing_m
    };
    // The road's points may be crowded in just one place.
    let mean_edge_m = path.length_m() / (path.point_count() - 1) as f64;
    let edge_m = |lagging_from: usize| {
        let earlier = lagging_from.saturating_sub(scene.frames_in(FALLING_BEHIND_S));
        let [from, to] = [earlier, lagging_from].map(|frame| edge_of(&scene.frames[frame]));
        if to <= from {
            return mean_edge_m;
        }
        mean_edge_m.min((path.distance_m(to) - path.distance_m(from)) / (to - from) as f64)
    };

    let mut spans = scene.spans(1.0, |frame| lag_m(frame) > LAG_M * scene.size());
    spans.retain(|span| {
        let first = &scene.frames[span.start];
        let edge_m = edge_m(span.start);
        first.pose.speed_mps * first.dt_s > edge_m / 2.0
            && f64::from(fps) <= 1.1 * needed_fps(params, edge_m)
    });
    let episode = |span: &Range<usize>| scene.episode(scene.peak(span.clone(), lag_m), span.end);
    scene.grouped(kinds::PROGRESS_LAG, spans.iter().map(episode), |frame| {
        let span = spans.iter().find(|span| span.contains(&frame));
        let edge_m = edge_m(span.expect("it is one of the episodes").start);
        let mut message = format!(
            "At {fps} fps progress falls {:.0} m behind the car; this tuning needs {} fps or more",
            lag_m(&scene.frames[frame]),
            needed_fps(params, edge_m),
        );
        if edge_m < SHORT_EDGE_SHARE * spacing_m {
            message += &format!(
                ", since the spacing of the road's points cuts the path into steps of {edge_m:.2} m, \
                 where ResampleSpacing is {spacing_m:.2} m"
            );
        }
        message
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
