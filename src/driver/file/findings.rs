//! The spline's traps that a driver file fell into, and the changes that are worth trying.

use super::row::FileRow;
use super::{FileTuning, kinds};
use crate::diagnosis::{Finding, FindingKind, Scene, metres};
use crate::driver::Diagnosis;
use crate::telemetry::Frame;

/// Frames in a trap that are no further apart than this are one episode.
const EPISODE_GAP_S: f64 = 1.0;

impl Diagnosis for FileTuning {
    fn findings(&self, scene: &Scene) -> Vec<Finding> {
        [unwrapped_distance(scene), closest_jump(scene)].into_iter().flatten().collect()
    }
}

fn row(scene: &Scene, frame: &Frame) -> FileRow {
    FileRow::from_row(scene.recording.driver_row(frame))
}

/// One finding for all the frames in which `size_m` is defined, told by the row where it is largest.
fn trap(
    scene: &Scene,
    kind: FindingKind,
    size_m: fn(&FileRow) -> f64,
    message: impl FnOnce(FileRow, &Frame) -> String,
) -> Option<Finding> {
    let size_in = |frame: &Frame| size_m(&row(scene, frame)).abs();
    let spans = scene.spans(EPISODE_GAP_S, |frame| !size_in(frame).is_nan());
    let episodes = spans.iter().map(|span| scene.episode(span.start, span.end));
    scene.grouped(kind, episodes, |start| {
        let span = spans.iter().find(|span| span.start == start).expect("an episode starts a span");
        let frame = &scene.frames[scene.peak(span.clone(), |frame| size_in(frame).max(0.0))];
        message(row(scene, frame), frame)
    })
}

fn unwrapped_distance(scene: &Scene) -> Option<Finding> {
    trap(
        scene,
        kinds::UNWRAPPED_DISTANCE,
        |row| row.clamped_m,
        |row, _| {
            let side = if row.clamped_m > 0.0 { "past the end" } else { "before the start" };
            format!(
                "Line {} asks for a distance up to {} {side} of the loop. Unreal clamps it and does not wrap it, so the answer sticks at the joint",
                row.clamped_line,
                metres(row.clamped_m.abs()),
            )
        },
    )
}

fn closest_jump(scene: &Scene) -> Option<Finding> {
    trap(
        scene,
        kinds::CLOSEST_JUMP,
        |row| row.jump_m,
        |row, frame| {
            let way = if row.jump_m > 0.0 { "on" } else { "back" };
            format!(
                "The closest point of line {} jumps {} {way} along the spline, {:.0} m in, where another part of the road is nearer",
                row.jump_line,
                metres(row.jump_m.abs()),
                frame.tracking.distance_m,
            )
        },
    )
}
