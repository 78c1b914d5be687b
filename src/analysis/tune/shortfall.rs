//! Why the best tuning that was found misses its goal, and where.

use glam::DVec2;

use super::Goal;
use super::cases::{AS_SET, Cases};
use super::score::{CaseResult, Target};
use crate::analysis::{Kind, findings};
use crate::follower::FollowerParams;
use crate::sim::{Frame, Outcome, Progress, Run};

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Shortfall {
    pub message: String,
    /// The road, by its place in the request.
    #[serde(skip)]
    pub road: usize,
    pub case: String,
    pub distance_m: f64,
    pub position_m: DVec2,
}

fn peak(run: &Run, value: impl Fn(&Frame) -> f64) -> usize {
    let values = run.frames.iter().map(value).enumerate();
    values.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
}

/// The gravest of the limits that a tuning breaks. `None` if it keeps them all.
pub fn shortfall(
    cases: &Cases,
    follower: &FollowerParams,
    results: &[CaseResult],
    target: &Target,
) -> Option<Shortfall> {
    // Of several that are as bad, this takes the first.
    let worst = |by: &dyn Fn(&CaseResult) -> f64, limit: f64| {
        let result = results.iter().rev().max_by(|a, b| by(a).total_cmp(&by(b)));
        let result = result.filter(|result| by(result) > limit)?;
        Some((result, cases.record(&result.case, follower, &Progress::default()).ok()?))
    };
    let of_limit = |CaseResult { case, summary }: &CaseResult| match target.goal {
        Goal::HoldTheLine if case.name == AS_SET => {
            summary.ending.time_s / cases.roads[case.road].limit_s
        }
        _ => 0.0,
    };
    let (bound_m, cap_g) =
        (target.goal.max_error_m().unwrap_or(f64::INFINITY), target.sideways_cap_g);
    let (result, run, frame, what) =
        if let Some((result, run)) = worst(&|result| (!result.summary.finished()).into(), 0.0) {
            let frame = run.furthest_frame();
            let what = match run.ending.outcome {
                Outcome::LeftRoad => "leaves the road",
                Outcome::Collided => "hits an obstacle",
                _ => "stalls",
            };
            (result, run, frame, what.into())
        } else if let Some((result, run)) = worst(&|result| result.summary.max_error_m(), bound_m) {
            let errors = run.errors?;
            (
                result,
                run,
                errors.worst_frame,
                format!("strays {:.3} m, over the bound of {bound_m} m,", errors.max_m),
            )
        } else if let Some((result, run)) = worst(&|result| result.summary.sideways_g, cap_g) {
            let frame = peak(&run, |frame| frame.response.tyres.sideways_mps2.abs());
            (
                result,
                run,
                frame,
                format!("pulls {:.2} g, over the cap of {cap_g} g,", result.summary.sideways_g),
            )
        } else if let Some((result, run)) = worst(&of_limit, 1.0) {
            let frame = peak(&run, |frame| {
                (frame.ideal_speed_mps - frame.pose.speed_mps) * f64::from(frame.time_s > 10.0)
            });
            let (time_s, limit_s) = (run.ending.time_s, cases.roads[result.case.road].limit_s);
            (
                result,
                run,
                frame,
                format!("takes {time_s:.2} s, over the {limit_s:.2} s allowed, and loses most"),
            )
        } else {
            let (result, run) =
                worst(&|result| (result.summary.weaving + result.summary.chatter) as f64, 0.0)?;
            let habit = findings(&run)
                .into_iter()
                .find(|found| matches!(found.kind, Kind::Weaving | Kind::PedalChatter))?;
            let what = if habit.kind == Kind::Weaving { "weaves" } else { "chatters its pedals" };
            (result, run, habit.frame, what.into())
        };

    let place = run.frames.get(frame).copied().unwrap_or_default();
    let under = if result.case.name == AS_SET {
        String::new()
    } else {
        format!(", with {}", result.case.name)
    };
    // These are the road's or the start's doing, and no search can help them.
    let beyond_tuning = findings(&run).into_iter().find(|found| {
        (found.kind <= Kind::TooTight || matches!(found.kind, Kind::Collided | Kind::Blocked))
            && found.does_harm()
    });
    let cause = beyond_tuning.map(|found| format!(" {}", found.message)).unwrap_or_default();
    let (distance_m, road) = (place.tracking.distance_m, &run.scenario.network.name);
    Some(Shortfall {
        message: format!(
            "The best tuning found {what} at {distance_m:.0} m of {road}{under}.{cause}"
        ),
        road: result.case.road,
        case: result.case.name.clone(),
        distance_m,
        position_m: place.position(),
    })
}
