//! Faults of the car's speed and of its pedals.

use std::ops::Range;

use crate::diagnosis::{Episode, Finding, FindingKind, Scene, Severity, metres};
use crate::math::GRAVITY;
use crate::sim::Run;
use crate::telemetry::Frame;
use crate::telemetry::oscillation::{CHATTER_S, Chatter};
use crate::vehicle::Axles;

/// A slide must last this long, and have this share of the grip pulling sideways. Wheels that spin
/// or lock on a straight do not take the car off its line.
const MIN_SLIDE_S: f64 = 0.2;
const MIN_SIDEWAYS_SHARE: f64 = 0.4;
/// Chatter does harm if it lasts this long, and both pedals really reach this far.
const HARMFUL_CHATTER_S: f64 = 4.0;
const HARMFUL_PEDAL: f64 = 0.2;
/// A car is speeding at this many times the limit.
const SPEEDING: f64 = 1.1;

/// A bend asks for more grip than the car has. A driver that plans for some grip is judged by that,
/// in findings of its own.
pub fn too_fast(run: &Run, scene: &Scene) -> Option<Finding> {
    if run.scenario.setup.tuning.assumed_grip_g().is_some() {
        return None;
    }
    let grip_mps2 = |frame: &Frame| scene.car.grip_g(frame.local.friction) * GRAVITY;
    let share_of_grip =
        |frame: &Frame, curvature: f64| frame.pose.speed_mps.powi(2) * curvature / grip_mps2(frame);
    let demand = |frame: &Frame| share_of_grip(frame, scene.curvature_met(frame));
    // Noise in the road's points is no bend.
    let is_too_fast = |frame: &Frame| {
        demand(frame) > 1.0
            && share_of_grip(frame, scene.coarse_curvature(frame.tracking.along_m)) > 0.5
    };
    let episode = |span: Range<usize>| scene.episode(scene.peak(span.clone(), demand), span.end);
    let episodes = scene.spans(1.0, is_too_fast).into_iter().map(episode);
    scene.grouped(FindingKind::TOO_FAST, episodes, |index| {
        let frame = &scene.frames[index];
        let radius_m = 1.0 / scene.curvature_met(frame);
        format!(
            "The car met a bend of radius {} at {}, and its grip allows {}",
            metres(radius_m),
            scene.speed(frame.pose.speed_mps),
            scene.speed((grip_mps2(frame) * radius_m).sqrt()),
        )
    })
}

/// The tyres slide.
pub fn grip_exceeded(run: &Run, scene: &Scene) -> Option<Finding> {
    let assumed_g = run.scenario.setup.tuning.assumed_grip_g();
    let real_g = |frame: &Frame| scene.car.grip_g(frame.local.friction) * frame.stance.load;
    let overrates =
        |frame: &Frame| assumed_g.is_some_and(|assumed_g| real_g(frame) < assumed_g.into());
    let slides = |frame: &Frame| {
        let tyres = frame.response.tyres;
        let Axles { front, rear } = tyres.grip_used;
        front.max(rear) > 0.999
            && tyres.sideways_mps2.abs() > MIN_SIDEWAYS_SHARE * real_g(frame) * GRAVITY
    };
    let episodes = (scene.spans(0.3, slides).into_iter())
        .filter(|slide| slide.len() >= scene.frames_in(MIN_SLIDE_S))
        .map(|slide| scene.episode(slide.start, slide.end));

    let mut finding = scene.grouped(FindingKind::GRIP_EXCEEDED, episodes, |index| {
        let frame = &scene.frames[index];
        let Axles { front, rear } = frame.response.tyres.grip_used;
        let axle = if front >= rear { "front" } else { "rear" };
        let real_g = real_g(frame);
        let speed = scene.speed(frame.pose.speed_mps);
        let slid = format!("The {axle} tyres reached the car's {real_g:.2} g of grip at {speed}");
        match assumed_g {
            Some(assumed_g) if overrates(frame) => format!(
                "The driver assumes {assumed_g} g of grip and the car has {real_g:.2} g, \
                 so its {axle} tyres slid at {speed}"
            ),
            Some(assumed_g) => format!("{slid}, though the driver plans for only {assumed_g} g"),
            None => slid,
        }
    })?;

    let left_inside =
        scene.ending.left_at.is_some_and(|left_at| scene.inside_m(&scene.recording[left_at]) > 0.0);
    if overrates(&scene.frames[finding.frame]) {
        // A driver that believes in grip which is not there slides however well it brakes.
        finding.rank = FindingKind::UPSET.rank - 1;
    } else if left_inside {
        // A slide takes a car wide, so it is not why one left on the inside.
        finding.rank = FindingKind::CORNER_CUTTING.rank + 1;
    }
    Some(finding)
}

/// The brake goes on and off many times in a few seconds.
pub fn pedal_chatter(run: &Run, scene: &Scene) -> Option<Finding> {
    let all = &run.oscillation.chatter;
    let chatter = &all[..all.partition_point(|chatter| chatter.frame < scene.frames.len())];
    let window = scene.frames_in(CHATTER_S);
    let episode = |bout: &[Chatter]| {
        let frame = bout.iter().max_by_key(|chatter| chatter.brakings)?.frame;
        let hardest = |pedal: fn(&Frame) -> f64| {
            let settled = scene.frames[frame..].iter().take(window).skip(scene.frames_in(0.5));
            settled.map(pedal).fold(0.0, f64::max)
        };
        let jerks = hardest(|frame| frame.response.inputs.brake) > HARMFUL_PEDAL
            && hardest(|frame| frame.response.inputs.throttle) > HARMFUL_PEDAL;
        let lasts = bout.last()?.frame - bout[0].frame > scene.frames_in(HARMFUL_CHATTER_S);
        Some(Episode { frame, harm_m: if jerks && lasts { f64::INFINITY } else { 0.0 } })
    };
    let bouts = chatter.chunk_by(|a, b| b.frame - a.frame < window);
    scene.grouped(FindingKind::PEDAL_CHATTER, bouts.filter_map(episode), |frame| {
        let worst = chatter.iter().find(|chatter| chatter.frame == frame);
        let mut message = format!(
            "The driver braked {} times in {CHATTER_S} s at {}",
            worst.expect("it is one of the episodes").brakings,
            scene.speed(scene.frames[frame].pose.speed_mps)
        );
        if scene.car.reverse_as_brake {
            message += ", and any brake input is full brake on this car";
        }
        message
    })
}

/// A limit reaches the driver only at its zone's edge, so the car is over it until it has slowed.
pub fn speeding(_: &Run, scene: &Scene) -> Option<Finding> {
    let zones = &scene.course.surroundings.zones;
    if zones.is_empty() {
        return None;
    }
    let is_over = |frame: &Frame| {
        let limit = scene.stretch_of(frame).limit_mps;
        limit.is_some_and(|limit| frame.pose.speed_mps > SPEEDING * limit.value)
    };
    let length_m = |span: &Range<usize>| {
        scene.frames[span.end - 1].tracking.distance_m
            - scene.frames[span.start].tracking.distance_m
    };
    let mut spans = scene.spans(0.0, is_over);
    spans.retain(|span| span.len() > scene.frames_in(1.0));
    let worst = spans.iter().max_by(|a, b| length_m(a).total_cmp(&length_m(b)))?;
    let first = &scene.frames[worst.start];
    let limit = scene.stretch_of(first).limit_mps?;
    let message = format!(
        "The car was over the {} of the zone \"{}\" for {}, from {}, since it slows only once it is inside.",
        scene.speed(limit.value),
        zones[limit.zone].zone.name,
        metres(length_m(worst)),
        scene.speed(first.pose.speed_mps),
    );
    Some(Finding {
        frames: spans.iter().map(|span| span.start).collect(),
        ..Finding::new(FindingKind::SPEEDING, Severity::Note, worst.start, message)
    })
}
