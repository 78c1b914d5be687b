//! How the run ended, or where it was at its worst.

use super::obstacles;
use crate::diagnosis::{Finding, FindingKind, Scene, Severity};
use crate::script::Fault;
use crate::sim::{Run, Scenario};
use crate::telemetry::{Frame, Outcome};

/// A stall is told by its last so many seconds.
const STALL_END_S: f64 = 5.0;
/// A full-size car that is slower than this is only creeping.
const CREEPING_MPS: f64 = 0.5;
/// A slope is worth a word from this rise over a run.
const NOTABLE_GRADE: f64 = 0.05;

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

/// A failure always has a finding at its own frame, among `found` or else among these.
pub fn ending(run: &Run, scene: &Scene, found: &[Finding]) -> Vec<Finding> {
    let frame = &run.frames[run.furthest_frame()];
    let speed = scene.speed(frame.pose.speed_mps);
    let place =
        format!("{:.0} m in, at {speed}{}", frame.tracking.distance_m, scene.in_zone(frame.index));
    let error = |kind, message| vec![Finding::new(kind, Severity::Error, frame.index, message)];

    match scene.ending.outcome {
        Outcome::LeftRoad => {
            let side = if frame.tracking.offset_m > 0.0 { "right" } else { "left" };
            let time_s = frame.time_s;
            let message = format!("The car left the road to the {side} at {time_s:.1} s, {place}.");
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
                let how = how_it_stalled(scene);
                let message =
                    format!("The car gained under a metre of road in 10 s, {place}, {how}.");
                error(FindingKind::STALLED, message)
            }
        },
        Outcome::Finished => {
            let is_told = |worst: &Finding| {
                let is_cut = |cut: &Finding| cut.kind == FindingKind::CORNER_CUTTING;
                found.iter().any(|cut| is_cut(cut) && cut.frame == worst.frame)
            };
            let unexplained = strays(run, scene).filter(|worst| !is_told(worst));
            overshoots_end(run, scene).into_iter().chain(unexplained).collect()
        }
        Outcome::NoPath => Vec::new(),
    }
}

/// What the car and its driver were doing as the run was given up.
fn how_it_stalled(scene: &Scene) -> String {
    let frames =
        &scene.recording[scene.recording.len().saturating_sub(scene.frames_in(STALL_END_S))..];
    let most = |value: fn(&Frame) -> f64| frames.iter().map(value).fold(0.0, f64::max);
    let throttle = most(|frame| frame.decision.commands.throttle);
    let brake = most(|frame| frame.decision.commands.brake);
    let last = &frames[frames.len() - 1];
    if most(|frame| frame.pose.speed_mps) > CREEPING_MPS * scene.size() {
        let way = if last.body.forward_mps < 0.0 {
            "rolling back"
        } else {
            "moving, but not along the road"
        };
        format!("while {way}")
    } else if throttle == 0.0 && brake > 0.0 {
        "with the driver holding the brake".into()
    } else if throttle == 0.0 {
        "with the driver giving no throttle".into()
    } else if scene.car.has_wheels() {
        let grip_g = scene.car.grip_g(last.local.friction);
        format!("with {:.0}% throttle and {grip_g:.2} g of grip", 100.0 * throttle)
    } else {
        format!("with the driver asking for {}", scene.speed(last.decision.target_speed_mps))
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
    let grade = frame.tracking.slope_rad.tan();
    let slope = if grade.abs() < NOTABLE_GRADE {
        String::new()
    } else {
        let way = if grade > 0.0 { "climb" } else { "descent" };
        format!(" on a {way} of {:.0}%", 100.0 * grade.abs())
    };
    let message = format!(
        "The car {what}, at {}{slope}{}, against a bound of {} m.",
        scene.speed(frame.pose.speed_mps),
        scene.in_zone(frame.index),
        scene.conditions.error_bound
    );
    Some(Finding::new(FindingKind::STRAYS, Severity::Warning, frame.index, message))
}
