//! A climb that the car cannot make.

use crate::diagnosis::{Finding, FindingKind, Scene, Severity};
use crate::math::GRAVITY;
use crate::sim::Run;
use crate::telemetry::Outcome;

/// A gentler climb than this, as a rise over a run, is not worth a suspicion.
const MIN_GRADE: f64 = 0.02;
/// A throttle above this is as good as full.
const FULL_THROTTLE: f64 = 0.95;

/// The run stalled, and the furthest that the car got is on a climb.
pub fn too_steep(_: &Run, scene: &Scene) -> Option<Finding> {
    let last = scene.recording.last()?;
    if scene.ending.outcome != Outcome::Stalled
        || last.decision.ended
        || last.local.action.is_some()
    {
        return None;
    }
    let frame = &scene.recording[scene.frame_at(last.tracking.distance_m)];
    let slope_rad = frame.tracking.slope_rad;
    if slope_rad.tan() < MIN_GRADE {
        return None;
    }

    let climb = format!(
        "The road climbs at {:.0}%, {:.0} m in{}",
        100.0 * slope_rad.tan(),
        frame.tracking.distance_m,
        scene.in_zone(frame.index)
    );
    let friction = frame.local.friction;
    let grip_g = scene.car.grip_g(friction);
    let traction_g = scene.car.traction_mps2(friction) / GRAVITY;
    let since = &scene.recording[frame.index..];
    let throttle = since.iter().map(|frame| frame.decision.commands.throttle).fold(0.0, f64::max);
    let (why, advice) = if !scene.car.has_wheels() {
        (", and the car came to a stop on it".into(), "Ease the slope, or drive it harder.")
    } else if traction_g < slope_rad.tan() {
        let why = format!(
            ", and with {grip_g:.2} g of grip the driven wheels spin on anything over {:.0}%",
            100.0 * traction_g
        );
        (why, "Ease the slope, or give the car more grip or more driven wheels.")
    } else if throttle < FULL_THROTTLE {
        let why = format!(
            ". Its {grip_g:.2} g of grip would do, but the driver gives only {:.0}% throttle",
            100.0 * throttle
        );
        (why, "Make the driver press the throttle harder when the car is slow.")
    } else {
        let why = format!(". Its {grip_g:.2} g of grip would do, but full throttle does not");
        (why, "Ease the slope, or give the car more torque or a lower gear.")
    };
    let message = format!("{climb}{why}.");
    Some(Finding {
        advice: Some(advice),
        ..Finding::new(FindingKind::TOO_STEEP, Severity::Warning, frame.index, message)
    })
}
