//! Small changes that cure a finding. Each is driven before it is offered.

use rayon::prelude::*;
use serde::{Serialize, Serializer};

use super::cures::{STEPS, candidates, is_curable};
use super::{Finding, Kind, Severity, findings};
use crate::params::{self, Value};
use crate::sim::{Outcome, Param, Run, Scenario, Simulator};

/// One round of the search drives no more than this many frames, unless that is under a few runs.
const MAX_FRAMES: usize = 1_700_000;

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
    let no_worse = match (before.ending.outcome, outcome) {
        (Outcome::Finished, Outcome::Finished) => {
            run.passed()
                || before
                    .errors
                    .is_some_and(|errors| !before.passed() && max_error_m <= 1.02 * errors.max_m)
        }
        (_, Outcome::Finished) | (Outcome::NoPath, _) => true,
        (Outcome::Finished, _) | (Outcome::Stalled, Outcome::LeftRoad | Outcome::Collided) => false,
        (Outcome::Collided, Outcome::Stalled) => true,
        // To end in the same place under another name is no cure.
        _ => run.progress_m() > before.progress_m() + 50.0,
    };
    let upgrade = set.iter().any(|(param, _)| param.spec().reach == params::Reach::Upgrade);
    let remedy =
        Remedy { set: set.into(), upgrade, outcome, time_s: run.ending.time_s, max_error_m };
    let found = findings(&run).iter().map(|finding| (finding.kind, finding.severity)).collect();
    Some(Tried { remedy, found, no_worse, frames: run.frames.len() })
}

/// Why a change that cures a finding is less than ideal, the gravest first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Flaws {
    unfinished: bool,
    /// The car is still too fast for the bend, only for the other reason.
    renamed: bool,
    upgrade: bool,
    new_warnings: usize,
}

struct Search<'a> {
    run: &'a Run,
    found: &'a [Finding],
    cancelled: &'a (dyn Fn() -> bool + Sync),
    tried: Vec<Tried>,
}

impl Search<'_> {
    fn harmful(&self, kind: Kind) -> bool {
        self.found.iter().any(|finding| finding.kind == kind && finding.does_harm())
    }

    fn flaws(&self, tried: &Tried, cured: Kind) -> Flaws {
        let too_fast = |kind| matches!(kind, Kind::LateBraking | Kind::PreviewGap);
        let mut warnings = tried
            .found
            .iter()
            .filter(|(_, severity)| *severity != Severity::Note)
            .map(|(kind, _)| *kind);
        Flaws {
            unfinished: tried.remedy.outcome != Outcome::Finished,
            upgrade: tried.remedy.upgrade,
            new_warnings: warnings
                .clone()
                .filter(|&kind| !self.harmful(kind) && kind != Kind::OvershootsEnd)
                .count(),
            renamed: too_fast(cured) && warnings.any(too_fast),
        }
    }

    /// The changes after which the finding is gone, whatever else happens.
    fn removing(&self, kind: Kind) -> impl Iterator<Item = (Flaws, usize)> {
        let tried = self.tried.iter().enumerate();
        tried
            .filter(move |(_, tried)| tried.found.iter().all(|(found, _)| *found != kind))
            .map(move |(index, tried)| (self.flaws(tried, kind), index))
    }

    fn best(&self, kind: Kind, from: usize) -> Option<(Flaws, usize)> {
        self.removing(kind).filter(|&(_, index)| index >= from && self.tried[index].no_worse).min()
    }

    /// Gives the number of frames that it drove.
    fn try_all(&mut self, sets: Vec<Vec<(Param, Value)>>) -> usize {
        let fresh = sets
            .into_par_iter()
            .filter(|set| self.tried.iter().all(|tried| tried.remedy.set != *set));
        let results: Vec<_> =
            fresh.filter_map(|set| try_change(self.run, &set, self.cancelled)).collect();
        let frames = results.iter().map(|tried| tried.frames).sum();
        self.tried.extend(results);
        frames
    }

    /// Reports each remedy with which the run finishes, and gives the findings that have none.
    fn each_alone(&mut self, mut report: impl FnMut(usize, Remedy)) -> Vec<usize> {
        let (mut budget, mut uncured) = (MAX_FRAMES.max(8 * self.run.frames.len()), Vec::new());
        let mut queued = 0;
        for (index, &Finding { kind, .. }) in self.found.iter().enumerate() {
            if !self.harmful(kind) || !is_curable(kind) {
                continue;
            }
            // Half of what is left is kept for the findings that follow.
            let (kept, own_from) = (budget / 2, self.tried.len());
            for (number, wave) in candidates(kind, &self.run.scenario).into_iter().enumerate() {
                // What cured a cause may well cure its effects, but only a finding's own changes are small.
                let from = if kind >= Kind::LeftRoad || number > 1 { 0 } else { own_from };
                let is_upgrade = number >= STEPS.len();
                let will_do = |(flaws, _): (Flaws, _)| {
                    flaws == Flaws::default() || (is_upgrade && !flaws.unfinished && !flaws.renamed)
                };
                if (self.cancelled)() || self.best(kind, from).is_some_and(will_do) {
                    break;
                } else if budget > kept || is_upgrade {
                    budget = budget.saturating_sub(self.try_all(wave));
                }
            }
            // Chosen changes queue at the front, so the root cause's wins a tie for what follows.
            match self.best(kind, 0).filter(|_| !(self.cancelled)()) {
                Some((flaws, chosen)) if !flaws.unfinished => {
                    report(index, self.tried[chosen].remedy.clone());
                    if chosen >= queued {
                        self.tried[queued..=chosen].rotate_right(1);
                        queued += 1;
                    }
                }
                _ => uncured.push(index),
            }
        }
        uncured
    }

    /// A second fault can hide the cure for the first, so this adds the remedies for what is left.
    fn try_in_pairs(&mut self, kind: Kind, by_upgrade: bool) -> Option<()> {
        let (_, first) =
            self.removing(kind).filter(|(flaws, _)| flaws.upgrade == by_upgrade).min()?;
        let first = self.tried[first].remedy.set.clone();
        let run = Simulator::after(self.run)
            .run(&with(&self.run.scenario, &first), self.cancelled)
            .ok()?;
        let mut pairs = Vec::new();
        Search { run: &run, found: &findings(&run), cancelled: self.cancelled, tried: Vec::new() }
            .each_alone(|_, second| {
                let kept = first
                    .iter()
                    .filter(|(param, _)| second.set.iter().all(|(other, _)| other != param));
                pairs.push(kept.chain(&second.set).cloned().collect());
            });
        pairs.dedup();
        self.try_all(pairs);
        Some(())
    }
}

/// Looks for a remedy for each finding that does harm, the root cause first, and calls `report`
/// with its place in `found`. The smallest change wins if the run then finishes with nothing new.
pub fn find_remedies(
    run: &Run,
    found: &[Finding],
    cancelled: &(dyn Fn() -> bool + Sync),
    mut report: impl FnMut(usize, Remedy),
) {
    let mut search = Search { run, found, cancelled, tried: Vec::new() };
    let uncured = search.each_alone(&mut report);
    for by_upgrade in [false, true] {
        let kind = uncured.first().map(|&index| found[index].kind);
        let open =
            kind.filter(|&kind| search.best(kind, 0).is_none_or(|(flaws, _)| flaws.unfinished));
        open.and_then(|kind| search.try_in_pairs(kind, by_upgrade));
    }
    for index in uncured.into_iter().filter(|_| !cancelled()) {
        if let Some((_, chosen)) = search.best(found[index].kind, 0) {
            report(index, search.tried[chosen].remedy.clone());
        }
    }
}

/// A run's findings, each with its remedy if there is one.
pub fn findings_with_remedies(run: &Run, unit: crate::math::SpeedUnit) -> Vec<Finding> {
    let mut found = super::findings_in(run, unit);
    find_remedies(run, &found.clone(), &|| false, |index, remedy| {
        found[index].remedy = Some(remedy)
    });
    found
}
