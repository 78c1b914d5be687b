//! What came of each shove and each pull of the handbrake.

use crate::course::{PlacedUpset, Scenery};
use crate::diagnosis::{Finding, FindingKind, Scene, Severity, metres};
use crate::sim::{Run, Scenario, Simulator};
use crate::telemetry::{Frame, Outcome, Recording};

/// A full-size car has recovered once it stays this near to where it would have been, for this long.
const RECOVERED_M: f64 = 0.1;
const RECOVERED_S: f64 = 2.0;

/// Each upset that the car met, against the same run with none.
pub fn upsets(run: &Run, scene: &Scene) -> Vec<Finding> {
    let upsets = &scene.course.surroundings.upsets;
    if upsets.is_empty() {
        return Vec::new();
    }
    let scenery = Scenery { upsets: Vec::new(), ..(*run.scenario.scenery).clone() };
    let calm = Scenario { scenery: scenery.into(), ..run.scenario.clone() };
    match Simulator::after(run).run(&calm, &|| false) {
        Ok(calm) if !calm.frames.is_empty() => {
            upsets.iter().filter_map(|placed| upset(scene, placed, &calm.frames)).collect()
        }
        _ => Vec::new(),
    }
}

/// `None` if the car never gets there.
fn upset(scene: &Scene, placed: &PlacedUpset, calm: &Recording) -> Option<Finding> {
    let at_m = scene.course.centre_line.still_to_go_m(scene.start_m(), placed.along_m)?;
    let first = scene.frames.partition_point(|frame| frame.tracking.distance_m < at_m);
    let from = scene.frames.get(first)?;
    let moved_m = |frame: &Frame| {
        let there = calm.between(frame.tracking.distance_m, |frame| frame.tracking.distance_m);
        (frame.tracking.offset_m - there(|frame| frame.tracking.offset_m)).abs()
    };

    // The last frame in which it is out of place, before a spell in which it is not.
    let spell = scene.frames_in(RECOVERED_S);
    let mut last = first;
    let mut furthest_m = 0.0_f64;
    for frame in &scene.frames[first..] {
        furthest_m = furthest_m.max(moved_m(frame));
        if moved_m(frame) > RECOVERED_M * scene.size() {
            last = frame.index;
        }
        if frame.index > last + spell {
            break;
        }
    }

    let sequel = if last == first {
        "it kept its line".into()
    } else if last + spell < scene.frames.len() {
        let to = &scene.frames[last];
        let distance = metres(to.tracking.distance_m - from.tracking.distance_m);
        format!("it was back on its line {:.1} s and {distance} later", to.time_s - from.time_s)
    } else if scene.ending.outcome == Outcome::Finished {
        "the run was over before it had recovered".into()
    } else {
        "it never recovered".into()
    };
    let message = format!(
        "At {at_m:.0} m and {}, {} moved the car by {furthest_m:.2} m, and {sequel}.",
        scene.speed(from.pose.speed_mps),
        placed.upset.jolt.words(),
    );
    let harmful = last > first && scene.episode(first, last).harm_m > scene.bound_m();
    let severity = if harmful { Severity::Warning } else { Severity::Note };
    Some(Finding {
        frames: vec![first, last],
        ..Finding::new(FindingKind::UPSET, severity, first, message)
    })
}
