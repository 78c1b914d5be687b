//! Faults of the path that the follower builds.

use std::f64::consts::FRAC_PI_2;
use std::ops::Range;

use glam::DVec3;

use crate::diagnosis::{Episode, Finding, Scene};
use crate::driver::follower::{FollowerParams, Reasoning, kinds};
use crate::road::{Cubic, Knots, stretch_curve};
use crate::telemetry::Frame;

/// A tangent that is this many times its chord comes from points that are unevenly spaced.
const LONG_TANGENT: f64 = 1.8;
/// A swing counts if it exceeds a centripetal curve's by this share of the error bound.
const SHARE_OF_BOUND: f64 = 0.3;
/// Only so many of the widest swings are looked at.
const MAX_SWINGS: usize = 100;

/// The furthest that a curve goes from the straight line between its ends.
fn swing_m(curve: Cubic) -> f64 {
    let chord = curve.end - curve.start;
    let off_chord_m = |point: DVec3| {
        let share = (point - curve.start).dot(chord) / chord.length_squared().max(1e-12);
        point.distance(curve.start + chord * share.clamp(0.0, 1.0))
    };
    (1..16).map(|step| off_chord_m(curve.point(f64::from(step) / 16.0))).fold(0.0, f64::max)
}

/// The uniform Catmull-Rom curve swings wide where a short gap between points lies next to a long one.
pub fn spline_overshoot(_: &FollowerParams, scene: &Scene) -> Option<Finding> {
    let course = scene.course;
    let points: Vec<_> = course.knots.iter().map(|knot| knot.position).collect();
    let overshoot = |index: usize| {
        let curve = stretch_curve(&points, index, course.route.closed, course.options.rules.path);
        let longest_m = curve.start_tangent.length().max(curve.end_tangent.length());
        if longest_m < LONG_TANGENT * curve.start.distance(curve.end) {
            return None;
        }
        let around = [index.saturating_sub(1), index, index + 1, (index + 2).min(points.len() - 1)];
        let centripetal = Cubic::catmull_rom(around.map(|index| points[index]), Knots::Centripetal);
        let allowed_m = SHARE_OF_BOUND * scene.bound_m() + swing_m(centripetal);
        Some((index, swing_m(curve))).filter(|(_, swing_m)| *swing_m > allowed_m)
    };
    let mut swings: Vec<_> = (0..points.len() - 1).filter_map(overshoot).collect();
    swings.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let mut places = Vec::new();
    for (index, swing_m) in swings.into_iter().take(MAX_SWINGS) {
        let along_m = course.centre_line.nearest(points[index]).station.along_m;
        if let Some(mut episode) = scene.episode_along(along_m) {
            // One that the car never reaches has done no harm, however wide it is.
            if episode.harm_m > 0.0 {
                episode.harm_m = episode.harm_m.max(swing_m);
            }
            places.push((episode, index, swing_m));
        }
    }

    let gap_m =
        |index: usize| points.get(index + 1).map_or(0.0, |next| next.distance(points[index]));
    let episodes = places.iter().map(|(episode, ..)| *episode);
    scene.grouped(kinds::SPLINE_OVERSHOOT, episodes, |frame| {
        let there = places.iter().find(|(episode, ..)| episode.frame == frame);
        let &(_, index, swing_m) = there.expect("it is one of the episodes");
        format!(
            "The resampled path swings {swing_m:.1} m off the stored line, where a gap of \
             {:.1} m between points lies next to one of {:.0} m",
            gap_m(index),
            gap_m(index.saturating_sub(1)).max(gap_m(index + 1)),
        )
    })
}

/// The edge that closes a loop has no direction, which the follower reads as a right angle.
pub fn seam_spike(params: &FollowerParams, scene: &Scene) -> Option<Finding> {
    let path = &scene.course.path;
    if !path.closed() {
        return None;
    }
    let reasoning = |frame: &Frame| Reasoning::from_row(scene.recording.driver_row(frame));
    let seam = (path.point_count() - 1) as f64;
    let on_seam = |frame: &Frame| {
        let Reasoning { edge, turn_here_rad, .. } = reasoning(frame);
        edge == seam && turn_here_rad == FRAC_PI_2
    };
    // It is charged only with error that was not there before it.
    let episode = |frames: Range<usize>| {
        let earlier = frames.start.saturating_sub(scene.frames_in(2.0));
        let before_m = scene.episode(earlier, earlier).harm_m;
        let after_m = scene.episode(frames.start, frames.start).harm_m;
        Episode { frame: frames.start, harm_m: after_m - before_m }
    };
    let episodes = scene.spans(0.0, on_seam).into_iter().map(episode);
    scene.grouped(kinds::SEAM_SPIKE, episodes, |frame| {
        let effect = if params.braking_distance_limit {
            "steered as if in a sharp bend".into()
        } else {
            let limit_mps = reasoning(&scene.frames[frame]).speed_limit_mps;
            format!("dropped the speed limit to {}", scene.speed(limit_mps))
        };
        format!("One frame read a 90° turn at the loop's joint, and {effect}")
    })
}
