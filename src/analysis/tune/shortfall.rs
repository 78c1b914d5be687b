//! Why the best tuning that was found misses its goal, and where.

use glam::DVec2;

use super::Goal;
use super::cases::{CaseResult, Cases};
use super::score::Target;
use crate::analysis::{findings_with_causes, findings_with_remedies};
use crate::diagnosis::{Finding, FindingKind, Influence, Remedy};
use crate::driver::Tuning;
use crate::math::SpeedUnit;
use crate::sim::{Failure, Progress, Run};
use crate::telemetry::{Frame, Outcome};

/// A car that starts from rest is behind the ideal lap for this long, through no fault of its tuning.
const SETTING_OFF_S: f64 = 10.0;

/// The place where a tuning breaks a limit, and a sentence about it.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Shortfall {
    pub message: String,
    /// The road, by its place in the request.
    #[serde(skip)]
    pub road: usize,
    /// The name of the case.
    pub case: String,
    /// How far into the run it is.
    pub distance_m: f64,
    pub position_m: DVec2,
    /// A change that the search was not free to make, and that mends it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remedy: Option<Remedy>,
}

/// One of the limits that every tuning must keep.
#[derive(Clone, Copy)]
enum Limit {
    Finish,
    Error {
        bound_m: f64,
    },
    Sideways {
        cap_g: f64,
    },
    Time,
    Oscillation,
    /// Whatever else the verdict asks, so that a tuning which meets its goal also passes `check`.
    Verdict,
}

impl Limit {
    /// Those of a target, the gravest first.
    fn all(target: &Target) -> Vec<Self> {
        let sideways = Self::Sideways { cap_g: target.sideways_cap_g };
        match target.goal {
            Goal::HoldTheLine => {
                vec![Self::Finish, Self::Verdict, sideways, Self::Time, Self::Oscillation]
            }
            Goal::FastestLap { max_error_m } => {
                vec![
                    Self::Finish,
                    Self::Error { bound_m: max_error_m },
                    Self::Verdict,
                    sideways,
                    Self::Oscillation,
                ]
            }
        }
    }

    /// Above zero if a case breaks it, and higher the worse it does.
    fn excess(self, cases: &Cases, CaseResult { case, summary }: &CaseResult) -> f64 {
        match self {
            Self::Finish => (!summary.finished()).into(),
            Self::Error { bound_m } => {
                summary.errors.map_or(0.0, |errors| errors.settled_m - bound_m)
            }
            Self::Verdict => match summary.failure(&case.setup.conditions) {
                Some(Failure::Strays { error_m, .. }) => error_m,
                failure => failure.is_some().into(),
            },
            Self::Sideways { cap_g } => summary.sideways_g - cap_g,
            Self::Time if case.is_as_set => {
                summary.ending.time_s / cases.roads[case.road].limit_s - 1.0
            }
            Self::Time => 0.0,
            Self::Oscillation => (summary.weaving + summary.chatter) as f64,
        }
    }

    /// The frame in which a run breaks it, and words for what the car does there.
    fn breach(self, run: &Run, limit_s: f64) -> (usize, String) {
        let summary = &run.summary;
        match self {
            Self::Finish => {
                let what = match summary.ending.outcome {
                    Outcome::LeftRoad => "leaves the road",
                    Outcome::Collided => "hits an obstacle",
                    Outcome::DriverError => "has a fault in its driver file",
                    _ => "stalls",
                };
                (run.furthest_frame(), what.into())
            }
            Self::Error { bound_m } => {
                let what = format!(
                    "strays {:.3} m, over the bound of {bound_m} m,",
                    summary.max_error_m()
                );
                (peak(run, Frame::error_m), what)
            }
            Self::Verdict => match run.failure() {
                Some(Failure::Overshoots { overshoot_m, run_off_m }) => {
                    let what = format!(
                        "stops {overshoot_m:.0} m past the end, where RunOff leaves {run_off_m} m,"
                    );
                    (run.furthest_frame(), what)
                }
                Some(Failure::Sliver(_)) => (0, "has next to none of its road ahead".into()),
                Some(Failure::Strays { .. }) => {
                    Self::Error { bound_m: run.scenario.setup.conditions.typed_bound_m() }
                        .breach(run, limit_s)
                }
                failure => {
                    let title = failure.map(|failure| failure.title().to_lowercase());
                    (run.furthest_frame(), format!("fails ({})", title.unwrap_or_default()))
                }
            },
            Self::Sideways { cap_g } => {
                let what = format!("pulls {:.2} g, over the cap of {cap_g} g,", summary.sideways_g);
                (peak(run, |frame| frame.response.tyres.sideways_mps2.abs()), what)
            }
            Self::Time => {
                let time_s = summary.ending.time_s;
                let what =
                    format!("takes {time_s:.2} s, over the {limit_s:.2} s allowed, and loses most");
                let loss_mps = |frame: &Frame| {
                    let is_under_way = frame.time_s > SETTING_OFF_S;
                    if is_under_way { frame.ideal_speed_mps - frame.pose.speed_mps } else { 0.0 }
                };
                (peak(run, loss_mps), what)
            }
            Self::Oscillation => match run.oscillation.weaving.first() {
                Some(bout) => (bout[0].to, "weaves".into()),
                None => {
                    let first = run.oscillation.chatter.first();
                    (first.map_or(0, |chatter| chatter.frame), "chatters its pedals".into())
                }
            },
        }
    }
}

fn peak(run: &Run, value: impl Fn(&Frame) -> f64) -> usize {
    run.frames.iter().max_by(|a, b| value(a).total_cmp(&value(b))).map_or(0, |frame| frame.index)
}

/// The finding that lays the failure on the road, the start or an obstacle, which no search can help.
fn beyond_tuning(found: &[Finding]) -> Option<&Finding> {
    const OF_THE_WORLD: [FindingKind; 3] =
        [FindingKind::COLLIDED, FindingKind::BLOCKED, FindingKind::TOO_STEEP];
    let is_beyond = |finding: &&Finding| {
        let kind = finding.kind;
        finding.does_harm() && (kind.influence == Influence::Road || OF_THE_WORLD.contains(&kind))
    };
    match Finding::cause_among(found) {
        Some(cause) => Some(cause).filter(is_beyond),
        None => found.iter().find(is_beyond),
    }
}

/// The search never slows a whole road for the sake of its end, so the driver's own cure is offered.
fn offer_for_overshoot(run: &Run, message: &mut String) -> Option<Remedy> {
    let found = findings_with_remedies(run, SpeedUnit::default());
    let finding = found.into_iter().find(|finding| finding.kind == FindingKind::OVERSHOOTS_END)?;
    if let Some(remedy) = &finding.remedy {
        *message += &format!(" Try {}.", remedy.changes());
    } else if let Some(advice) = finding.advice {
        *message += &format!(" {advice}");
    }
    finding.remedy
}

/// The gravest of the limits that a tuning breaks. `None` if it keeps them all.
pub fn shortfall(
    cases: &Cases,
    tuning: &Tuning,
    results: &[CaseResult],
    target: &Target,
) -> Option<Shortfall> {
    let (limit, CaseResult { case, .. }) = Limit::all(target).into_iter().find_map(|limit| {
        let excess = |result| limit.excess(cases, result);
        // Of several that are as bad, this takes the first.
        let worst = results.iter().rev().max_by(|a, b| excess(a).total_cmp(&excess(b)))?;
        (excess(worst) > 0.0).then_some((limit, worst))
    })?;
    let run = cases.record(case, tuning, &Progress::default()).ok()?;
    let (frame, what) = limit.breach(&run, cases.roads[case.road].limit_s);
    let place = run.frames.get(frame).copied().unwrap_or_default();
    let distance_m = place.tracking.distance_m;

    let road = &run.scenario.network.name;
    let under = if case.is_as_set { String::new() } else { format!(", with {}", case.name) };
    let mut message =
        format!("The best tuning found {what} at {distance_m:.0} m of {road}{under}.");
    if let Some(cause) = beyond_tuning(&findings_with_causes(&run, Default::default())) {
        message += &format!(" {}", cause.message);
    }
    let overshoots = matches!(run.failure(), Some(Failure::Overshoots { .. }));
    let remedy = if overshoots { offer_for_overshoot(&run, &mut message) } else { None };
    Some(Shortfall {
        remedy,
        message,
        road: case.road,
        case: case.name.clone(),
        distance_m,
        position_m: place.position(),
    })
}
