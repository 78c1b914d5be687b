//! How the run ended, and what led to that.

use super::obstacles;
use crate::diagnosis::{Finding, FindingKind, Influence, Scene, Severity};
use crate::script::Fault;
use crate::sim::{Run, Scenario};
use crate::telemetry::Outcome;

/// A fault that acts nearby can be the cause of what happens up to this long after it.
const NEARBY_S: f64 = 8.0;

/// Why the driver built no path.
pub fn no_path(run: &Run) -> Finding {
    let Scenario { network, route, setup, .. } = &run.scenario;
    let error = |kind, message| Finding::new(kind, Severity::Error, 0, message);
    if !route.via.is_empty()
        && let Err(unreached) = route.by_stops(network)
    {
        let last = route.via.len().max(2) - 1;
        let name = |stop: usize| route.stop_name(if route.reversed { last - stop } else { stop });
        let message = format!(
            "No legal route leads from stop {} to stop {}.",
            name(unreached - 1),
            name(unreached)
        );
        return error(FindingKind::NO_ROUTE, message);
    }
    let radius_m = setup.tuning.path_rules().search_radius_m;
    if let Some(distance_m) = route.search_m(network).filter(|&distance_m| distance_m >= radius_m) {
        let message = format!(
            "The nearest control point is {distance_m:.1} m from the car, and {} reaches {radius_m:.1} m.",
            setup.tuning.search_radius_name()
        );
        return error(FindingKind::NO_ROAD_IN_REACH, message);
    }
    let message = "The route has fewer than the three points that a path needs.";
    error(FindingKind::TOO_FEW_POINTS, message.into())
}

/// `found` has the causes first.
pub fn ending(run: &Run, scene: &Scene, found: &[Finding]) -> Vec<Finding> {
    let causes = || found.iter().filter(|finding| finding.does_harm() && finding.kind.is_cause());
    let frame = &run.frames[run.furthest_frame()];
    let reaches_the_end = |finding: &&Finding| {
        finding.kind.influence != Influence::Nearby
            || finding.frames.iter().any(|&at| at + scene.frames_in(NEARBY_S) >= frame.index)
    };
    let because = (causes().find(reaches_the_end))
        .map(|cause| format!(", because of the finding \"{}\"", cause.kind.title))
        .unwrap_or_default();
    let speed = scene.speed(frame.pose.speed_mps);
    let place =
        format!("{:.0} m in, at {speed}{}", frame.tracking.distance_m, scene.in_zone(frame.index));
    let error = |kind, message| vec![Finding::new(kind, Severity::Error, frame.index, message)];

    match scene.ending.outcome {
        Outcome::LeftRoad => {
            let side = if frame.tracking.offset_m > 0.0 { "right" } else { "left" };
            let time_s = frame.time_s;
            let message =
                format!("The car left the road to the {side} at {time_s:.1} s, {place}{because}.");
            error(FindingKind::LEFT_ROAD, message)
        }
        Outcome::DriverError => {
            let Fault { kind, line } = scene.ending.fault.expect("a driver error has its fault");
            let (name, index) = (run.scenario.setup.tuning.name(), frame.index);
            error(
                FindingKind::DRIVER_ERROR,
                format!("On line {line} of {name}, in frame {index}, {kind}."),
            )
        }
        Outcome::Collided => vec![obstacles::collided(run, scene)],
        // A car that starts at the end has a finding that says so.
        Outcome::Stalled if scene.frames.is_empty() => Vec::new(),
        Outcome::Stalled if frame.decision.ended => {
            let message = format!(
                "The car rolled {:.0} m past the end without braking, and was still doing {speed}.",
                run.summary.overshoot_m
            );
            error(FindingKind::OVERSHOOTS_END, message)
        }
        Outcome::Stalled => match obstacles::blocked(run, scene) {
            Some(blocked) => vec![blocked],
            None => {
                let message =
                    format!("The car gained under a metre of road in 10 s, {place}{because}.");
                error(FindingKind::STALLED, message)
            }
        },
        Outcome::Finished => {
            // A failure is never left unexplained.
            let unexplained = strays(run, scene).filter(|_| causes().next().is_none());
            overshoots_end(run, scene).into_iter().chain(unexplained).collect()
        }
        Outcome::NoPath => Vec::new(),
    }
}

fn overshoots_end(run: &Run, scene: &Scene) -> Option<Finding> {
    let overshoot_m = run.summary.overshoot_m;
    let run_off_m = scene.conditions.run_off;
    let lacks_room = overshoot_m > run_off_m.into();
    if !lacks_room && overshoot_m <= scene.bound_m().max(scene.size()) {
        return None;
    }
    let arriving = scene.speed(scene.frames.last()?.pose.speed_mps);
    let message =
        format!("The car stopped {overshoot_m:.1} m past the end, which it reached at {arriving}.");
    let severity = if lacks_room { Severity::Error } else { Severity::Warning };
    Some(Finding::new(FindingKind::OVERSHOOTS_END, severity, run.frames.len() - 1, message))
}

/// The worst error, if it breaks the bound.
fn strays(run: &Run, scene: &Scene) -> Option<Finding> {
    let errors = run.summary.errors.filter(|errors| errors.max_m > scene.bound_m())?;
    let frame = &run.frames[errors.worst_frame];
    let error_m = errors.max_m;
    let outside_of =
        scene.bend(frame).filter(|curvature| curvature * frame.tracking.deviation_m < 0.0);
    let what = if let Some(curvature) = outside_of {
        format!("ran {error_m:.2} m wide in a bend of radius {:.0} m", 1.0 / curvature.abs())
    } else {
        format!("strayed {error_m:.2} m from the line, {:.0} m in", frame.tracking.distance_m)
    };
    let message = format!("The car {what}, against a bound of {} m.", scene.conditions.error_bound);
    Some(Finding::new(FindingKind::STRAYS, Severity::Warning, frame.index, message))
}
