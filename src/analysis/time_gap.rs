//! Two runs, lined up by distance.

use crate::telemetry::{Frame, Gap, Recording};

/// A plot needs no more points than this.
const MAX_FRAMES: usize = 4000;

/// Frames of `ours`, each with how much later `theirs` gets to the same place, while it does.
pub fn time_gaps(ours: &Recording, theirs: &Recording) -> Recording {
    let distance_m = |frame: &Frame| frame.tracking.distance_m;
    let furthest_m = theirs.last().map_or(-1.0, distance_m);
    let moving = ours.array_windows().filter(|[before, frame]| {
        distance_m(frame) > distance_m(before) && distance_m(frame) <= furthest_m
    });
    let with_gap = |[_, frame]: &[Frame; 2]| {
        let later_s =
            theirs.between(distance_m(frame), distance_m)(|frame| frame.time_s) - frame.time_s;
        Frame { gap: Some(Gap::AtPlace { sooner_s: later_s as f32 }), ..*frame }
    };
    moving.step_by(1 + ours.len() / MAX_FRAMES).map(with_gap).collect::<Vec<_>>().into()
}
