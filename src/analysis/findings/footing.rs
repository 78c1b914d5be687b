//! A car that does not stay on its wheels.

use std::ops::Range;

use crate::diagnosis::{Episode, Finding, FindingKind, Scene, Severity, metres};
use crate::math::GRAVITY;
use crate::sim::Run;
use crate::telemetry::Frame;

/// Two jumps or rolls with less than this between them are one.
const SAME_EVENT_S: f64 = 0.3;
/// A full-size car's springs take up a hop of this height.
const MIN_JUMP_M: f64 = 0.01;

/// The road falls away faster than the car can follow it.
pub fn airborne(_: &Run, scene: &Scene) -> Option<Finding> {
    let height_m = |frame: &Frame| frame.stance.height_m;
    let top_m = |jump: &Range<usize>| height_m(&scene.frames[scene.peak(jump.clone(), height_m)]);
    let mut jumps = scene.spans(SAME_EVENT_S, |frame| height_m(frame) > 0.0);
    jumps.retain(|jump| top_m(jump) > MIN_JUMP_M * scene.size());
    let episodes = jumps.iter().map(|jump| scene.episode(jump.start, jump.end));
    scene.grouped(FindingKind::AIRBORNE, episodes, |index| {
        let jump =
            jumps.iter().find(|jump| jump.start == index).expect("it is one of the episodes");
        let takeoff = &scene.frames[jump.start];
        let landing = &scene.frames[jump.end - 1];
        format!(
            "The car left the ground at {}, and flew for {} with no grip",
            scene.speed(takeoff.pose.speed_mps),
            metres(landing.travelled_m - takeoff.travelled_m),
        )
    })
}

/// The tyres push sideways harder than the car's height and width allow.
pub fn tips_over(_: &Run, scene: &Scene) -> Option<Finding> {
    let car = scene.car;
    // The whole run counts, as it does in the verdict, unless the car had already left the road.
    let last = scene.ending.left_at.unwrap_or(usize::MAX);
    let tipped = |frame: &&Frame| frame.index <= last && frame.stance.has_tipped();
    let frames: Vec<_> = scene.recording.iter().filter(tipped).map(|frame| frame.index).collect();
    let gap = scene.frames_in(SAME_EVENT_S);
    let rolls = frames.chunk_by(|a, b| b - a <= gap);
    let episodes = rolls.map(|roll| Episode { frame: roll[0], harm_m: f64::INFINITY });

    let mut finding = scene.grouped(FindingKind::TIPS_OVER, episodes, |index| {
        let lifted = scene.recording[..=index].iter().rev();
        let lifted = lifted.take_while(|frame| frame.stance.lean_rad > 0.0);
        let side_g = |frame: &Frame| frame.response.tyres.sideways_mps2.abs() / GRAVITY;
        let frame = &scene.recording[index];
        let hardest = lifted.max_by(|a, b| side_g(a).total_cmp(&side_g(b))).unwrap_or(frame);
        format!(
            "The car {} roll over at {}: it corners at {:.2} g, and tips there from {:.2} g with its \
             centre of mass {}{:.2} m high and its wheels {:.2} m apart",
            if car.knows_its_height() { "would" } else { "may" },
            scene.speed(frame.pose.speed_mps),
            side_g(hardest),
            car.tipping_g() * hardest.stance.load,
            if car.knows_its_height() { "" } else { "guessed to be " },
            car.centre_of_mass_height_m(),
            car.track_width_m(),
        )
    })?;
    if car.knows_its_height() {
        finding.severity = Severity::Error;
    } else {
        finding.advice =
            Some("Set CentreOfMassHeight and TrackWidth to your car's, to know for sure.");
    }
    Some(finding)
}
