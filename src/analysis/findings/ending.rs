//! How the run ended, and what led to that.

use super::{Finding, Kind, Scene, Severity, finding, world};
use crate::sim::{Outcome, Run, Scenario};

pub fn no_path(run: &Run) -> Finding {
    let Scenario { network, route, setup, .. } = &run.scenario;
    let radius_m = setup.follower.search_radius_m();
    let unreached = (!route.via.is_empty()).then(|| route.by_stops(network).err()).flatten();
    let (kind, message) = match (route.search_m(network), unreached) {
        (_, Some(stop)) => {
            let last = route.via.len().max(2) - 1;
            let [from, to] = [stop - 1, stop]
                .map(|stop| route.stop_name(if route.reversed { last - stop } else { stop }));
            (Kind::NoRoute, format!("No legal route leads from stop {from} to stop {to}."))
        }
        (Some(distance_m), _) if distance_m >= radius_m => (
            Kind::NoRoadInReach,
            format!(
                "The nearest control point is {distance_m:.1} m from the car, and SearchRadius reaches {radius_m:.1} m."
            ),
        ),
        _ => (
            Kind::TooFewPoints,
            "The route has fewer than the three points that the follower needs for a path.".into(),
        ),
    };
    finding(kind, Severity::Error, 0, message)
}

/// `found` has the causes first.
pub fn ending(scene: &Scene, found: &[Finding]) -> Vec<Finding> {
    let run = scene.run;
    let (last, overshoot_m) = (run.frames.len() - 1, run.overshoot_m());
    let index = run.furthest_frame();
    let frame = &run.frames[index];
    let (distance_m, speed) = (frame.tracking.distance_m, scene.speed(frame.pose.speed_mps));

    let causes = || {
        found.iter().filter(|finding| finding.does_harm() && finding.kind <= Kind::CornerCutting)
    };
    let lasting =
        |finding: &&Finding| finding.kind <= Kind::Circling || finding.kind == Kind::Weaving;
    let near = |finding: &&Finding| {
        finding.frames.iter().any(|&at| at + scene.frames_in(8.0) >= index) || lasting(finding)
    };
    let after = causes()
        .find(near)
        .map(|cause| format!(", because of the finding \"{}\"", cause.kind.title()))
        .unwrap_or_default();

    let mut endings = Vec::new();
    match run.ending.outcome {
        Outcome::LeftRoad => {
            let side = if frame.tracking.offset_m > 0.0 { "right" } else { "left" };
            let message = format!(
                "The car left the road to the {side} at {:.1} s, {distance_m:.0} m in, at {speed}{}{after}.",
                frame.time_s,
                scene.in_zone(index)
            );
            endings.push(finding(Kind::LeftRoad, Severity::Error, index, message));
        }
        Outcome::Collided => endings.push(world::collided(scene)),
        Outcome::Stalled if scene.frames.is_empty() => {}
        Outcome::Stalled if frame.decision.ended => {
            let message = format!(
                "The car rolled {overshoot_m:.0} m past the end without braking, and was still doing {speed}."
            );
            endings.push(finding(Kind::OvershootsEnd, Severity::Error, index, message));
        }
        Outcome::Stalled => {
            let message = format!(
                "The car gained under a metre of road in 10 s, {distance_m:.0} m in, at {speed}{}{after}.",
                scene.in_zone(index)
            );
            endings.push(
                world::blocked(scene)
                    .unwrap_or_else(|| finding(Kind::Stalled, Severity::Error, index, message)),
            );
        }
        Outcome::Finished if overshoot_m > scene.bound_m.max(scene.size) => {
            let arriving =
                scene.frames.last().map_or(speed, |frame| scene.speed(frame.pose.speed_mps));
            let message = format!(
                "The car stopped {overshoot_m:.1} m past the end, which it reached at {arriving}."
            );
            endings.push(finding(Kind::OvershootsEnd, Severity::Warning, last, message));
        }
        Outcome::Finished | Outcome::NoPath => {}
    }

    // A failure is never left unexplained.
    if let Some(errors) = run.errors.filter(|errors| {
        run.ending.outcome == Outcome::Finished
            && errors.max_m > scene.bound_m
            && causes().count() == 0
    }) {
        let tracking = run.frames[errors.worst_frame].tracking;
        let (error_m, bound_m) = (errors.max_m, scene.setup.conditions.error_bound);
        let message = match scene.bend(&run.frames[errors.worst_frame]) {
            _ if errors.worst_frame < scene.on_line_from => format!(
                "The car starts {error_m:.2} m off the line, against a bound of {bound_m} m."
            ),
            Some(bend) if bend * tracking.offset_m < 0.0 => {
                format!(
                    "The car ran {error_m:.2} m wide in a bend of radius {:.0} m, against a bound of {bound_m} m.",
                    1.0 / bend.abs()
                )
            }
            _ => format!(
                "The car strayed {error_m:.2} m from the line, {:.0} m in, against a bound of {bound_m} m.",
                tracking.distance_m
            ),
        };
        endings.push(finding(Kind::Strays, Severity::Warning, errors.worst_frame, message));
    }
    endings
}
