//! Small changes that cure a finding. Each is driven before it is offered.

use rayon::prelude::*;
use serde::{Serialize, Serializer};

use super::{Finding, Kind, Severity, findings};
use crate::params::{self, Value};
use crate::sim::{Outcome, Param, Run, Scenario, Simulator};

/// A ladder moves its parameters together, each up or down by a power of the step.
type Ladder = &'static [(&'static str, f32)];

const STEPS: [f32; 6] = [1.2, 1.5, 2.0, 3.0, 5.0, 10.0];
/// The search drives no more than this many frames in all, unless that is under a few runs.
const MOST_FRAMES: usize = 1_700_000;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Remedy {
    #[serde(serialize_with = "by_name")]
    pub set: Vec<(Param, Value)>,
    /// It turns on an upgrade, which the stock component does not have.
    pub upgrade: bool,
    /// Those of the run with it.
    pub outcome: Outcome,
    pub time_s: f64,
    pub max_error_m: f64,
}

fn by_name<S: Serializer>(set: &[(Param, Value)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(set.iter().map(|(param, value)| (param.spec().name, value)))
}

impl Remedy {
    pub fn applied_to(&self, scenario: &Scenario) -> Scenario {
        with(scenario, &self.set)
    }

    pub fn changes(&self) -> String {
        self.set
            .iter()
            .map(|(param, value)| format!("{} {value}", param.spec().name))
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub fn effect(&self, before: &Run) -> String {
        let Self { time_s, max_error_m, .. } = self;
        match (self.outcome, before.ending.outcome) {
            (Outcome::Finished, Outcome::Finished) => {
                format!("{:+.2} s, worst error {max_error_m:.2} m", time_s - before.ending.time_s)
            }
            (Outcome::Finished, _) => {
                format!("finishes in {time_s:.2} s, worst error {max_error_m:.2} m")
            }
            (outcome, _) => {
                format!("still fails: {} at {time_s:.1} s", outcome.title().to_lowercase())
            }
        }
    }
}

fn with(scenario: &Scenario, set: &[(Param, Value)]) -> Scenario {
    let mut scenario = scenario.clone();
    scenario.setup.apply(set.iter().cloned());
    scenario
}

/// What to try for each kind, the likeliest first, and then the upgrade that cures it.
fn cures(kind: Kind) -> (&'static [Ladder], &'static str) {
    const SOONER: Ladder = &[
        ("DecelRate", 2.0),
        ("ThrottleGain", 1.0),
        ("CurvatureSampleSpan", 2.0),
        ("AccelRate", -0.7),
        ("LateralFriction", -0.25),
    ];
    const CLOSER: Ladder = &[("LookAheadBase", -1.0), ("HeadingWeight", -1.0)];
    const SLOWER: Ladder = &[("MaxSpeed", -0.7), ("LateralFriction", -0.5)];
    match kind {
        Kind::NoRoadInReach => (&[&[("SearchRadius", 1.0)], &[("SearchRadius", 3.0)]], ""),
        Kind::StartsAtEnd | Kind::WrongDirection => (&[], "DirectionFromHeading=true"),
        Kind::SplineOvershoot => (&[], "Resampling=centripetal"),
        Kind::ProgressLag => {
            (&[&[("ResampleSpacing", 1.0)], &[("MaxSpeed", -1.0)]], "UnlimitedProgress=true")
        }
        Kind::Circling => (&[&[("CrosstrackGain", -2.0)]], ""),
        Kind::PreviewGap => (
            &[
                &[("AccelRate", -1.5)],
                &[("CurvatureSampleSpan", 2.0), ("BrakePreviewDist", -0.3), ("AccelRate", -0.7)],
                SOONER,
                SLOWER,
            ],
            "BrakingDistanceLimit=true",
        ),
        Kind::LateBraking => (
            &[
                &[("BrakePreviewDist", 0.5), ("DecelRate", 2.0), ("AccelRate", -1.0)],
                SOONER,
                SLOWER,
            ],
            "BrakingDistanceLimit=true",
        ),
        Kind::GripExceeded => (
            &[
                &[("LateralFriction", -1.0)],
                &[
                    ("LateralFriction", -1.0),
                    ("DecelRate", 2.0),
                    ("CurvatureSampleSpan", 2.0),
                    ("ThrottleGain", 1.0),
                ],
                SLOWER,
            ],
            "",
        ),
        Kind::Weaving => (
            &[
                &[("CrosstrackGain", -2.0)],
                &[("LookAheadBase", 0.7), ("CrosstrackGain", -1.5)],
                &[("MaxYawDelta", -0.7)],
                &[("MaxYawDelta", 0.7), ("CrosstrackGain", -2.0)],
            ],
            "",
        ),
        Kind::CornerCutting => (
            &[
                &[("LookAheadBase", -1.0)],
                CLOSER,
                &[
                    ("LookAheadBase", -1.0),
                    ("LookAheadSpeedFactor", -0.5),
                    ("MaxYawDelta", -0.5),
                    ("HeadingWeight", -1.0),
                ],
            ],
            "",
        ),
        Kind::Strays => (
            &[
                &[("MaxYawDelta", -1.0)],
                &[("CrosstrackGain", 1.0), ("MaxYawDelta", -0.5)],
                &[("LookAheadBase", 1.0)],
                SLOWER,
            ],
            "",
        ),
        Kind::CurvatureNoise => (&[&[("CurvatureSampleSpan", 2.0)]], "SteadyCurvature=true"),
        Kind::PedalChatter => (
            &[
                &[("ThrottleGain", -2.0)],
                &[("DecelRate", -1.0), ("ThrottleGain", -1.0), ("CurvatureSampleSpan", 1.0)],
            ],
            "",
        ),
        Kind::SeamSpike => (&[], "NoSeam=true"),
        Kind::LeftRoad => (&[CLOSER, SOONER, SLOWER], ""),
        Kind::Stalled => {
            (&[&[("MinSpeed", 1.0), ("ThrottleGain", 1.0)], &[("CrosstrackGain", -2.0)]], "")
        }
        Kind::OvershootsEnd => (&[], "StopAtEnd=true BrakeAtEnd=true"),
        Kind::TooFewPoints | Kind::TooTight | Kind::JunctionChoice => (&[], ""),
    }
}

/// The changes to try, in waves from the smallest up.
fn candidates(kind: Kind, scenario: &Scenario) -> Vec<Vec<Vec<(Param, Value)>>> {
    let (ladders, upgrade) = cures(kind);
    let named = |name: &str| Param::named(name).expect("it is one of ours");
    let moved = |&(name, power): &(&str, f32), step: f32| {
        let (param, spec) = (named(name), named(name).spec());
        let (Value::Number(now), params::Kind::Number(slider)) =
            (scenario.setup.get(param), spec.kind)
        else {
            return None;
        };
        let most = if name == "SearchRadius" { spec.allowed[1] } else { slider.high.max(now) };
        Some((
            param,
            Value::Number((now * step.powf(power)).clamp(slider.low.min(now), most)).rounded(2),
        ))
    };
    let mut waves: Vec<Vec<Vec<_>>> = STEPS
        .iter()
        .map(|&step| {
            ladders
                .iter()
                .map(|ladder| ladder.iter().filter_map(|knob| moved(knob, step)).collect())
                .collect()
        })
        .collect();
    let switch = |pair: &str| {
        pair.split_once('=')
            .and_then(|(name, value)| Some((named(name), named(name).spec().parse(value).ok()?)))
    };
    let upgrade: Vec<_> = upgrade.split_whitespace().filter_map(switch).collect();
    let gentler = [("PlannedDeceleration", -1.0), ("ThrottleGain", 1.0)]
        .iter()
        .filter_map(|knob| moved(knob, 2.0));
    if !upgrade.is_empty() {
        let plans = matches!(kind, Kind::OvershootsEnd | Kind::LateBraking | Kind::PreviewGap);
        waves.push(vec![upgrade.clone()]);
        waves.extend(plans.then(|| vec![upgrade.into_iter().chain(gentler).collect()]));
    }
    for wave in &mut waves {
        wave.iter_mut()
            .for_each(|set| set.retain(|(param, value)| scenario.setup.get(*param) != *value));
        wave.retain(|set| !set.is_empty());
    }
    waves
}

/// What one change led to.
struct Tried {
    remedy: Remedy,
    found: Vec<(Kind, Severity)>,
    no_worse: bool,
    frames: usize,
}

fn try_change(
    before: &Run,
    set: &[(Param, Value)],
    cancelled: &(dyn Fn() -> bool + Sync),
) -> Option<Tried> {
    let run = Simulator::after(before).run(&with(&before.scenario, set), cancelled).ok()?;
    let (outcome, max_error_m) = (run.ending.outcome, run.errors?.max_m);
    let reached_m = |run: &Run| {
        run.frames
            .get(run.ending.left_at.unwrap_or(run.frames.len().saturating_sub(1)))
            .map_or(0.0, |frame| frame.reading.distance_m)
    };
    let no_worse = match (before.ending.outcome, outcome) {
        (Outcome::Finished, Outcome::Finished) => {
            run.passed()
                || before
                    .errors
                    .is_some_and(|errors| !before.passed() && max_error_m <= 1.02 * errors.max_m)
        }
        (_, Outcome::Finished) | (Outcome::NoPath, _) => true,
        (Outcome::Finished, _) | (Outcome::Stalled, Outcome::LeftRoad) => false,
        // To end in the same place under another name is no cure.
        _ => reached_m(&run) > reached_m(before) + 50.0,
    };
    let upgrade = set.iter().any(|(param, _)| param.spec().reach == params::Reach::Upgrade);
    let remedy =
        Remedy { set: set.into(), upgrade, outcome, time_s: run.ending.time_s, max_error_m };
    let found = findings(&run).iter().map(|finding| (finding.kind, finding.severity)).collect();
    Some(Tried { remedy, found, no_worse, frames: run.frames.len() })
}

/// Looks for a remedy for each finding that does harm, the root cause first, and calls `report`
/// with its place in `found`. The smallest change wins if the run then finishes with nothing new.
pub fn find_remedies(
    run: &Run,
    found: &[Finding],
    cancelled: &(dyn Fn() -> bool + Sync),
    mut report: impl FnMut(usize, Remedy),
) {
    let harmful = |kind: Kind| {
        found.iter().any(|finding| finding.kind == kind && finding.severity != Severity::Note)
    };
    let flaws = |tried: &Tried| {
        let is_new = |(kind, severity): &&(Kind, Severity)| {
            *severity != Severity::Note && !harmful(*kind) && *kind != Kind::OvershootsEnd
        };
        (
            tried.remedy.outcome != Outcome::Finished,
            tried.remedy.upgrade,
            tried.found.iter().filter(is_new).count(),
        )
    };
    let best = |tried: &[Tried], kind: Kind| {
        let cures = |index: &usize| {
            tried[*index].no_worse && tried[*index].found.iter().all(|(found, _)| *found != kind)
        };
        (0..tried.len()).filter(cures).min_by_key(|&index| flaws(&tried[index]))
    };
    let curable = |(_, finding): &(usize, &Finding)| {
        harmful(finding.kind) && cures(finding.kind) != (&[], "")
    };
    let (mut tried, mut uncured) = (Vec::<Tried>::new(), Vec::new());
    let mut budget = MOST_FRAMES.max(8 * run.frames.len());
    for (index, finding) in found.iter().enumerate().filter(curable) {
        // Half of what is left is kept for the findings that follow.
        let (kept, own_from) = (budget / 2, tried.len());
        for (number, wave) in candidates(finding.kind, &run.scenario).into_iter().enumerate() {
            // What cured a cause may well cure its effects, but only a finding's own changes are small.
            let from = if finding.kind >= Kind::LeftRoad || number > 1 { 0 } else { own_from };
            let so_far =
                best(&tried[from..], finding.kind).map(|index| flaws(&tried[from + index]));
            let is_upgrade = number >= STEPS.len();
            if cancelled()
                || so_far == Some((false, false, 0))
                || (is_upgrade && so_far.is_some_and(|flaws| !flaws.0))
            {
                break;
            } else if budget > kept || is_upgrade {
                let fresh = wave
                    .into_par_iter()
                    .filter(|set| tried.iter().all(|tried| tried.remedy.set != *set));
                let results: Vec<_> =
                    fresh.filter_map(|set| try_change(run, &set, cancelled)).collect();
                budget = budget.saturating_sub(results.iter().map(|tried| tried.frames).sum());
                tried.extend(results);
            }
        }
        // The chosen change goes to the front, to win a tie for the findings that follow.
        match best(&tried, finding.kind).filter(|_| !cancelled()) {
            Some(chosen) if !flaws(&tried[chosen]).0 => {
                tried[..=chosen].rotate_right(1);
                report(index, tried[0].remedy.clone());
            }
            _ => uncured.push(index),
        }
    }
    for index in uncured.into_iter().filter(|_| !cancelled()) {
        best(&tried, found[index].kind)
            .inspect(|&chosen| report(index, tried[chosen].remedy.clone()));
    }
}

/// A run's findings, each with its remedy if there is one.
pub fn findings_with_remedies(run: &Run) -> Vec<Finding> {
    let mut found = findings(run);
    find_remedies(run, &found.clone(), &|| false, |index, remedy| {
        found[index].remedy = Some(remedy)
    });
    found
}
