//! Why a run ended as it did, in plain sentences.

use serde::Serialize;

use crate::math::{KMH_PER_MPS, M_PER_CM};
use crate::road::Routing;
use crate::sim::{Outcome, Run};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    NoRoadInReach,
    TooFewPoints,
    StartsAtEnd,
    WrongDirection,
    LeftRoad,
    Stalled,
    OvershootsEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    pub kind: Kind,
    pub severity: Severity,
    pub message: String,
    pub frame: usize,
}

/// Causes come before their effects.
pub fn findings(run: &Run) -> Vec<Finding> {
    [no_path, bad_start, bad_ending, overshoots_end].iter().filter_map(|find| find(run)).collect()
}

fn error(kind: Kind, frame: usize, message: String) -> Option<Finding> {
    Some(Finding { kind, severity: Severity::Error, message, frame })
}

fn no_path(run: &Run) -> Option<Finding> {
    if run.ending.outcome != Outcome::NoPath {
        return None;
    }
    let network = &run.scenario.network;
    let radius_m = f64::from(run.scenario.setup.follower.search_radius) * M_PER_CM;
    match run.scenario.route.nearest_point(network) {
        Some((_, distance_m))
            if distance_m >= radius_m
                && network.routing(run.scenario.route.road(network)) == Routing::StockWalk =>
        {
            error(
                Kind::NoRoadInReach,
                0,
                format!(
                    "The nearest control point is {distance_m:.1} m from the car, and SearchRadius reaches {radius_m:.1} m."
                ),
            )
        }
        _ => error(
            Kind::TooFewPoints,
            0,
            "The route has fewer than the three points that the follower needs for a path.".into(),
        ),
    }
}

fn bad_start(run: &Run) -> Option<Finding> {
    let (first, path) = (run.frames.first()?, &run.course.as_ref()?.path);
    if first.decision.ended {
        let message = format!(
            "The car starts at the end of the path, which runs toward it from {:.0} m away; put it at the other end.",
            path.length_m()
        );
        return error(Kind::StartsAtEnd, 0, message);
    }
    let along = path.direction_from(first.decision.index as usize).truncate();
    let angle_deg = run.start?.facing().angle_to(along.try_normalize()?).abs().to_degrees();
    (angle_deg > 90.0).then(|| Finding {
        kind: Kind::WrongDirection,
        severity: if run.passed() { Severity::Note } else { Severity::Warning },
        message: format!("The car faces {angle_deg:.0}° away from the path, whose direction comes from the order of the road's segments."),
        frame: 0,
    })
}

fn bad_ending(run: &Run) -> Option<Finding> {
    let index = run.ending.left_at.or(run.frames.len().checked_sub(1))?;
    let frame = &run.frames[index];
    let (time_s, distance_m) = (frame.time_s, frame.reading.distance_m);
    let speed_kmh = frame.pose.speed_mps * KMH_PER_MPS;
    match run.ending.outcome {
        Outcome::LeftRoad => {
            let side = if frame.reading.offset_m > 0.0 { "right" } else { "left" };
            let message = format!(
                "The car left the road to the {side} at {time_s:.1} s, {distance_m:.0} m in, at {speed_kmh:.0} km/h."
            );
            error(Kind::LeftRoad, index, message)
        }
        Outcome::Stalled if frame.decision.ended && !run.frames[0].decision.ended => {
            let message = format!(
                "The car rolled {:.0} m past the end without braking, and was still doing {speed_kmh:.0} km/h.",
                run.overshoot_m()
            );
            error(Kind::OvershootsEnd, index, message)
        }
        Outcome::Stalled if !run.frames[0].decision.ended => {
            let message = format!(
                "The car gained under a metre of road in 10 s, {distance_m:.0} m in, and was doing {speed_kmh:.0} km/h."
            );
            error(Kind::Stalled, index, message)
        }
        _ => None,
    }
}

fn overshoots_end(run: &Run) -> Option<Finding> {
    let overshoot_m = run.overshoot_m();
    let bound_m = f64::from(run.scenario.setup.conditions.error_bound);
    (overshoot_m > bound_m && run.ending.outcome == Outcome::Finished).then(|| Finding {
        kind: Kind::OvershootsEnd,
        severity: Severity::Warning,
        message: format!("The car stopped {overshoot_m:.1} m past the end, since the follower does not slow down before it."),
        frame: run.frames.len() - 1,
    })
}
