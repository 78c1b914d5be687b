//! Faults of the line that the car takes.

use std::f64::consts::PI;

use crate::diagnosis::{Episode, Finding, FindingKind, Scene, Severity, metres};
use crate::sim::Run;
use crate::telemetry::{Frame, SignalRole};

/// A car that points further than this from the road's direction is turning round, and cuts nothing.
const TURNING_ROUND_RAD: f64 = 0.6 * PI;
/// A full-size car's body is over the edge once it is out by this much.
const OVERHANG_M: f64 = 0.05;

/// The car is beyond the bound, on the inside of a bend.
pub fn corner_cutting(_: &Run, scene: &Scene) -> Option<Finding> {
    let line = &scene.course.centre_line;
    let inside_m = |frame: &Frame| scene.inside_m(frame);
    let faces_along = |frame: &Frame| {
        let direction = line.at(frame.tracking.along_m).direction.truncate();
        frame.facing().angle_to(direction).abs() < TURNING_ROUND_RAD
    };
    let mut cuts =
        scene.spans(0.5, |frame| frame.error_m() > scene.bound_m() && inside_m(frame) > 0.0);
    cuts.retain(|cut| faces_along(&scene.frames[cut.start]));
    let episodes = cuts.into_iter().map(|cut| {
        let frame = scene.peak(cut, inside_m);
        Episode { frame, harm_m: inside_m(&scene.frames[frame]) }
    });

    let found = scene.grouped(FindingKind::CORNER_CUTTING, episodes, |index| {
        let frame = &scene.frames[index];
        let look_ahead = scene.recording.with_role(SignalRole::LookAhead).next();
        let look_ahead_m = look_ahead.and_then(|signal| scene.recording.read(signal, frame));
        let reach_m = look_ahead_m.unwrap_or(0.0).max(5.0 * scene.size());
        let in_reach = (line.stations().iter()).filter(|station| {
            line.ahead_m(frame.tracking.along_m, station.along_m).abs() < reach_m
        });
        let here = scene.bend(frame).unwrap_or_default().abs();
        let sharpest = in_reach.map(|station| station.curvature.abs()).fold(here, f64::max);
        let looking = look_ahead_m.map(|ahead_m| format!(", looking {} ahead", metres(ahead_m)));
        format!(
            "The car ran {:.2} m inside a bend of radius {}{}",
            inside_m(frame),
            metres(1.0 / sharpest),
            looking.unwrap_or_default()
        )
    });
    found.filter(Finding::does_harm)
}

/// The car's centre stays on the road, and its body does not. Where the file gives no width, it is a note.
pub fn over_the_edge(_: &Run, scene: &Scene) -> Option<Finding> {
    if scene.ending.left_at.is_some() {
        return None;
    }
    let overhang_m = |frame: &Frame| -frame.tracking.room_m;
    let mut spans = scene.spans(1.0, |frame| overhang_m(frame) > OVERHANG_M * scene.size());
    // A car that is put over the edge is not at fault until it has driven onto the road.
    spans.retain(|span| span.start > 0 || scene.frames[0].tracking.offset_m.abs() < OVERHANG_M);
    let peaks: Vec<_> = spans.into_iter().map(|span| scene.peak(span, overhang_m)).collect();
    let frames = peaks.iter().map(|&peak| &scene.frames[peak]);
    let worst = frames.max_by(|a, b| overhang_m(a).total_cmp(&overhang_m(b)))?;

    let is_assumed = scene.course.network.convention.widths_assumed;
    let width = scene.course.centre_line.at(worst.tracking.along_m).station.width;
    let message = format!(
        "The car's body was {:.2} m over the edge of the road, {:.0} m in, where the road {} {:.1} m \
         wide and the car {:.1} m.",
        overhang_m(worst),
        worst.tracking.distance_m,
        if is_assumed { "is taken to be" } else { "is" },
        width.across_m(),
        scene.car.chassis_width,
    );
    let severity = if is_assumed { Severity::Note } else { Severity::Warning };
    Some(Finding {
        frames: peaks,
        ..Finding::new(FindingKind::OVER_THE_EDGE, severity, worst.index, message)
    })
}
