//! Faults of the follower's speed limit.

use std::ops::Range;

use crate::diagnosis::{Finding, Scene, Severity};
use crate::driver::follower::speed_rule::SpeedRule;
use crate::driver::follower::{FollowerParams, Reasoning, kinds};
use crate::math::{GRAVITY, M_PER_CM};
use crate::telemetry::Frame;
use crate::vehicle::Mover;

/// A bend is taken too fast if it asks for this many times the believed grip.
const GRIP_EXCESS: f64 = 1.5;
/// For a full-size car, it must also be taken this much faster than it is meant to be.
const SPEED_EXCESS_MPS: f64 = 1.5;
/// For a full-size car, the approach to a bend begins this far before the preview point meets it.
const APPROACH_M: f64 = 20.0;
/// Noise must hold the limit under this share of MaxSpeed, for so many seconds.
const HELD_SHARE: f64 = 0.8;
const MIN_HELD_S: usize = 3;
/// For a full-size car, the road ahead is checked for real bends at steps of this length.
const BEND_STEP_M: f64 = 24.0;

/// A run's speeds, against those that the follower would choose if it read the road truly.
struct Speeds<'a> {
    params: &'a FollowerParams,
    scene: &'a Scene<'a>,
    rule: SpeedRule,
    preview_m: f64,
}

fn speed_mps(frame: &Frame) -> f64 {
    frame.pose.speed_mps
}

impl<'a> Speeds<'a> {
    fn new(params: &'a FollowerParams, scene: &'a Scene) -> Self {
        let preview_m = f64::from(params.brake_preview_dist) * M_PER_CM;
        Self { params, scene, rule: SpeedRule::new(&[params], 0.0), preview_m }
    }

    fn reasoning(&self, frame: &Frame) -> Reasoning {
        Reasoning::from_row(self.scene.recording.driver_row(frame))
    }

    /// The speed that a bend is meant for.
    fn meant_mps(&self, curvature: f64) -> f64 {
        // Over a span of one metre the turn is the curvature, whatever span is set.
        SpeedRule { span_m: 1.0, ..self.rule }.limit_mps(curvature.abs())
    }

    fn meant_for_mps(&self, frame: &Frame) -> f64 {
        self.meant_mps(self.scene.curvature_met(frame))
    }

    fn excess_mps(&self, frame: &Frame) -> f64 {
        speed_mps(frame) - self.meant_for_mps(frame)
    }

    fn is_too_fast(&self, frame: &Frame) -> bool {
        let sideways_mps2 = speed_mps(frame).powi(2) * self.scene.curvature_met(frame);
        sideways_mps2 > GRIP_EXCESS * self.rule.grip_mps2
            && self.excess_mps(frame) > SPEED_EXCESS_MPS * self.scene.size().sqrt()
    }

    /// The frames in which the car could brake for the bend that it meets at `apex`.
    fn approach(&self, apex: usize) -> Range<usize> {
        let margin_m = APPROACH_M * self.scene.size();
        let apex_m = self.scene.frames[apex].tracking.distance_m;
        self.scene.frame_at(apex_m - self.preview_m.max(margin_m) - margin_m)..apex + 1
    }

    fn fastest_mps(&self, frames: Range<usize>) -> f64 {
        speed_mps(&self.scene.frames[self.scene.peak(frames, speed_mps)])
    }

    fn slowest(&self, frames: Range<usize>) -> usize {
        self.scene.peak(frames, |frame| -speed_mps(frame))
    }

    /// Where the car was slowest after braking for a bend, if it then sped up again.
    fn dip_before(&self, apex: usize) -> Option<usize> {
        if self.params.braking_distance_limit {
            return None;
        }
        let scene = self.scene;
        let approach = self.approach(apex);
        let fastest = scene.peak(approach.clone(), speed_mps);
        let warned = scene.peak(approach.clone(), |frame| self.reasoning(frame).turn_ahead_rad);
        let released = scene
            .peak(warned..apex + 1, |frame| frame.decision.target_speed_mps - speed_mps(frame));
        let sped_up = |&dip: &usize| {
            let before_mps = self.fastest_mps(approach.start..dip + 1);
            let after_mps = self.fastest_mps(dip..apex + 1);
            dip > warned
                && before_mps.min(after_mps) > speed_mps(&scene.frames[dip]) + scene.size().sqrt()
        };
        [self.slowest(warned..released + 1), self.slowest(fastest..apex + 1)]
            .into_iter()
            .find(sped_up)
    }

    fn preview_gap_message(&self, apex: usize) -> String {
        let scene = self.scene;
        let dip = self.dip_before(apex).unwrap_or(apex);
        format!(
            "The car slowed to {}, then sped up to {} before a bend meant for {}, \
             because the preview point {:.0} m ahead had passed it",
            scene.speed(speed_mps(&scene.frames[dip])),
            scene.speed(self.fastest_mps(dip..apex + 1)),
            scene.speed(self.meant_for_mps(&scene.frames[apex])),
            self.preview_m,
        )
    }

    fn late_braking_message(&self, apex: usize) -> String {
        let Self { scene, params, preview_m, .. } = *self;
        let frame = &scene.frames[apex];
        let from_mps = self.fastest_mps(self.approach(apex));
        let to_mps = self.meant_for_mps(frame);
        let braking_mps2 = scene.car.braking_mps2(frame.local.friction);
        let needed_m = (from_mps.powi(2) - to_mps.powi(2)) / (2.0 * braking_mps2);
        let from = scene.speed(from_mps);
        let to = scene.speed(to_mps);
        let late =
            format!("The car met a bend meant for {to} at {}", scene.speed(speed_mps(frame)));
        if scene.car.mover != Mover::Wheels {
            format!("{late}, since it had not yet eased down from {from}")
        } else if params.braking_distance_limit {
            format!(
                "{late}, since it did not slow at the planned {} g",
                params.planned_deceleration
            )
        } else if needed_m > preview_m {
            format!(
                "The car needs {needed_m:.0} m to slow from {from} to {to}, and looks {preview_m:.0} m ahead"
            )
        } else {
            format!(
                "{late}, with its target speed still at {}, though {:.0} m would do to brake",
                scene.speed(frame.decision.target_speed_mps),
                needed_m.ceil(),
            )
        }
    }

    fn mean_limit_mps(&self, frames: &[Frame]) -> f64 {
        let total: f64 = frames.iter().map(|frame| self.reasoning(frame).speed_limit_mps).sum();
        total / frames.len() as f64
    }

    /// Whether the limit is low throughout some frames, with no bend, zone or end to account for it.
    fn is_held_by_noise(&self, frames: &[Frame]) -> bool {
        let Self { scene, params, rule, .. } = *self;
        let line = &scene.course.centre_line;
        let top_mps = rule.max_speed_mps;
        let along_m = frames[frames.len() / 2].tracking.along_m;
        let stopping_m = top_mps.powi(2) / (2.0 * GRAVITY * f64::from(params.planned_deceleration));
        let stops_soon =
            params.stop_at_end && !line.closed() && line.length_m() - along_m < stopping_m;
        let reach_m = if params.braking_distance_limit { stopping_m } else { self.preview_m };
        let step_m = BEND_STEP_M * scene.size();
        let steps = ((reach_m + rule.span_m) / step_m).min(50.0) as u32 + 1;
        let is_straight = |step: u32| {
            self.meant_mps(scene.coarse_curvature(along_m + step_m * f64::from(step))) >= top_mps
        };
        self.mean_limit_mps(frames) < HELD_SHARE * top_mps
            && !stops_soon
            && frames.iter().all(|frame| frame.local.limit_mps.is_infinite())
            && (0..=steps).all(is_straight)
    }
}

/// Bends that are entered too fast: late braking, or braking that was taken back.
pub fn too_fast(params: &FollowerParams, scene: &Scene) -> Vec<Finding> {
    let speeds = Speeds::new(params, scene);
    let mut gaps = Vec::new();
    let mut late = Vec::new();
    for span in scene.spans(1.0, |frame| speeds.is_too_fast(frame)) {
        let apex = scene.peak(span.clone(), |frame| speeds.excess_mps(frame));
        let frame = &scene.frames[apex];
        // Noise in the road's points is no bend.
        let sideways_mps2 =
            scene.coarse_curvature(frame.tracking.along_m) * speed_mps(frame).powi(2);
        if sideways_mps2 <= 0.5 * speeds.rule.grip_mps2 {
            continue;
        }
        let episodes = if speeds.dip_before(apex).is_some() { &mut gaps } else { &mut late };
        episodes.push(scene.episode(apex, span.end));
    }
    let gap = scene.grouped(kinds::PREVIEW_GAP, gaps, |apex| speeds.preview_gap_message(apex));
    let late = scene.grouped(kinds::LATE_BRAKING, late, |apex| speeds.late_braking_message(apex));
    gap.into_iter().chain(late).collect()
}

/// Over a short span, noise in the points of a straight road reads as bends.
pub fn curvature_noise(params: &FollowerParams, scene: &Scene) -> Option<Finding> {
    let speeds = Speeds::new(params, scene);
    let second = scene.frames_in(1.0);
    let held: Vec<_> = scene
        .frames
        .chunks_exact(second)
        .filter(|frames| speeds.is_held_by_noise(frames))
        .collect();
    if held.len() < MIN_HELD_S {
        return None;
    }
    let total_mps: f64 = held.iter().map(|frames| speeds.mean_limit_mps(frames)).sum();
    let message = format!(
        "The road is straight, but noise in its points reads as bends and holds the car to {} of its {} for {} s.",
        scene.speed(total_mps / held.len() as f64),
        scene.speed(speeds.rule.max_speed_mps),
        held.len(),
    );
    let is_a_tenth = held.len() * second * 10 > scene.frames.len();
    let severity = if is_a_tenth { Severity::Warning } else { Severity::Note };
    Some(Finding::new(kinds::CURVATURE_NOISE, severity, held[held.len() / 2][0].index, message))
}
