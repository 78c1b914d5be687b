//! Driving the candidates for each finding, and choosing among them.

use rayon::prelude::*;

use super::candidates::waves;
use crate::analysis::{findings, findings_in};
use crate::diagnosis::{Finding, FindingKind, Influence, Remedy};
use crate::math::SpeedUnit;
use crate::params::{Assignment, Reach};
use crate::sim::{Run, Simulator};
use crate::telemetry::Outcome;

/// One round of the search drives no more than this many frames, unless that is under a few runs.
const FRAME_BUDGET: usize = 1_700_000;
const MIN_RUNS: usize = 8;
/// A run that still does not finish is better only if it gets this much further.
const FURTHER_M: f64 = 50.0;
/// Only a finding's own first waves are sure to be small changes. After these, any other's may do.
const OWN_WAVES: usize = 2;

type Cancelled<'a> = &'a (dyn Fn() -> bool + Sync);

/// What one change led to.
struct Attempt {
    remedy: Remedy,
    findings: Vec<Finding>,
    no_worse: bool,
    frames: usize,
}

fn drive_with(before: &Run, change: &[Assignment], cancelled: Cancelled) -> Option<Run> {
    Simulator::after(before).run(&before.scenario.with_values(change), cancelled).ok()
}

fn is_no_worse(before: &Run, after: &Run) -> bool {
    match (before.summary.ending.outcome, after.summary.ending.outcome) {
        (Outcome::Finished, Outcome::Finished) => {
            let as_close = after.summary.max_error_m() <= 1.02 * before.summary.max_error_m();
            after.passed() || (!before.passed() && as_close)
        }
        (_, Outcome::Finished) | (Outcome::NoPath, _) => true,
        (Outcome::Finished, _) | (Outcome::Stalled, Outcome::LeftRoad | Outcome::Collided) => false,
        (Outcome::Collided, Outcome::Stalled) => true,
        // To end in the same place under another name is no cure.
        _ => after.summary.progress_m > before.summary.progress_m + FURTHER_M,
    }
}

impl Attempt {
    fn new(before: &Run, change: Vec<Assignment>, cancelled: Cancelled) -> Option<Self> {
        let run = drive_with(before, &change, cancelled)?;
        let remedy = Remedy {
            upgrade: change.iter().any(|(spec, _)| spec.reach == Reach::Upgrade),
            set: change,
            outcome: run.summary.ending.outcome,
            time_s: run.summary.ending.time_s,
            max_error_m: run.summary.errors?.max_m,
        };
        Some(Self {
            remedy,
            findings: findings(&run),
            no_worse: is_no_worse(before, &run),
            frames: run.frames.len(),
        })
    }
}

/// Why a change that cures a finding is less than ideal. They compare field by field, the gravest first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Flaws {
    unfinished: bool,
    /// The fault is still there in another form.
    renamed: bool,
    upgrade: bool,
    new_warnings: usize,
}

/// An attempt that removes a finding. The least is the best, and the earlier wins a tie.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Contender {
    flaws: Flaws,
    attempt: usize,
}

struct RemedySearch<'a> {
    run: &'a Run,
    found: &'a [Finding],
    cancelled: Cancelled<'a>,
    attempts: Vec<Attempt>,
}

impl RemedySearch<'_> {
    fn flaws(&self, attempt: &Attempt, cured: FindingKind) -> Flaws {
        let harmful = || attempt.findings.iter().filter(|finding| finding.does_harm());
        let is_new = |finding: &&Finding| {
            finding.kind != FindingKind::OVERSHOOTS_END
                && !self.found.iter().any(|old| old.kind == finding.kind && old.does_harm())
        };
        Flaws {
            unfinished: attempt.remedy.outcome != Outcome::Finished,
            renamed: harmful().any(|finding| finding.kind.is_same_fault(&cured)),
            upgrade: attempt.remedy.upgrade,
            new_warnings: harmful().filter(is_new).count(),
        }
    }

    /// The attempts after which the finding is gone, whatever else happens.
    fn removing(&self, kind: FindingKind) -> impl Iterator<Item = Contender> {
        (self.attempts.iter().enumerate())
            .filter(move |(_, attempt)| attempt.findings.iter().all(|finding| finding.kind != kind))
            .map(move |(index, attempt)| Contender {
                flaws: self.flaws(attempt, kind),
                attempt: index,
            })
    }

    /// The best of the attempts from `first` on.
    fn best(&self, kind: FindingKind, first: usize) -> Option<Contender> {
        let counts =
            |each: &Contender| each.attempt >= first && self.attempts[each.attempt].no_worse;
        self.removing(kind).filter(counts).min()
    }

    /// Gives the number of frames that it drove.
    fn try_all(&mut self, changes: Vec<Vec<Assignment>>) -> usize {
        let attempts: Vec<_> = (changes.into_par_iter())
            .filter(|change| self.attempts.iter().all(|attempt| attempt.remedy.set != *change))
            .filter_map(|change| Attempt::new(self.run, change, self.cancelled))
            .collect();
        let frames = attempts.iter().map(|attempt| attempt.frames).sum();
        self.attempts.extend(attempts);
        frames
    }

    /// Reports each remedy with which the run finishes, and gives the findings that have none.
    fn each_alone(&mut self, mut report: impl FnMut(usize, Remedy)) -> Vec<usize> {
        let tuning = &self.run.scenario.setup.tuning;
        let mut budget = FRAME_BUDGET.max(MIN_RUNS * self.run.frames.len());
        let mut uncured = Vec::new();
        let mut chosen_so_far = 0;
        for (index, finding) in self.found.iter().enumerate() {
            let kind = finding.kind;
            let cures = tuning.cures(kind);
            if !finding.does_harm() || cures.is_empty() {
                continue;
            }
            // Half of what is left is kept for the findings that follow.
            let kept = budget / 2;
            let own_first = self.attempts.len();
            for (number, wave) in waves(&cures, tuning).into_iter().enumerate() {
                // What cured a cause may well cure its effects.
                let borrows = kind.influence == Influence::Ending || number >= OWN_WAVES;
                let will_do = |Contender { flaws, .. }| {
                    flaws == Flaws::default()
                        || (wave.is_upgrade && !flaws.unfinished && !flaws.renamed)
                };
                let first = if borrows { 0 } else { own_first };
                if (self.cancelled)() || self.best(kind, first).is_some_and(will_do) {
                    break;
                }
                if budget > kept || wave.is_upgrade {
                    budget = budget.saturating_sub(self.try_all(wave.changes));
                }
            }
            match self.best(kind, 0).filter(|_| !(self.cancelled)()) {
                Some(Contender { flaws, attempt }) if !flaws.unfinished => {
                    report(index, self.attempts[attempt].remedy.clone());
                    // Chosen changes queue at the front, so the root cause's wins a tie for what follows.
                    if attempt >= chosen_so_far {
                        self.attempts[chosen_so_far..=attempt].rotate_right(1);
                        chosen_so_far += 1;
                    }
                }
                _ => uncured.push(index),
            }
        }
        uncured
    }

    /// A second fault can hide the cure for the first, so this adds the remedies for what is left.
    fn try_in_pairs(&mut self, kind: FindingKind, by_upgrade: bool) {
        let Some(first) = self.removing(kind).filter(|each| each.flaws.upgrade == by_upgrade).min()
        else {
            return;
        };
        let first = self.attempts[first.attempt].remedy.set.clone();
        let Some(run) = drive_with(self.run, &first, self.cancelled) else { return };
        let found = findings(&run);
        let mut rest = RemedySearch {
            run: &run,
            found: &found,
            cancelled: self.cancelled,
            attempts: Vec::new(),
        };
        let mut pairs = Vec::new();
        rest.each_alone(|_, second| {
            let mut pair = first.clone();
            pair.retain(|(spec, _)| second.set.iter().all(|(other, _)| other != spec));
            pair.extend(second.set);
            pairs.push(pair);
        });
        pairs.dedup();
        self.try_all(pairs);
    }
}

/// Looks for a remedy for each finding that does harm, the root cause first, and calls `report`
/// with its place in `found`. The smallest change wins if the run then finishes with nothing new.
pub fn find_remedies(
    run: &Run,
    found: &[Finding],
    cancelled: Cancelled,
    mut report: impl FnMut(usize, Remedy),
) {
    let mut search = RemedySearch { run, found, cancelled, attempts: Vec::new() };
    let uncured = search.each_alone(&mut report);
    if let Some(&first) = uncured.first() {
        let kind = found[first].kind;
        for by_upgrade in [false, true] {
            if search.best(kind, 0).is_none_or(|best| best.flaws.unfinished) {
                search.try_in_pairs(kind, by_upgrade);
            }
        }
    }
    if cancelled() {
        return;
    }
    for index in uncured {
        if let Some(best) = search.best(found[index].kind, 0) {
            report(index, search.attempts[best.attempt].remedy.clone());
        }
    }
}

/// A run's findings, each with its remedy if there is one.
pub fn findings_with_remedies(run: &Run, unit: SpeedUnit) -> Vec<Finding> {
    let mut found = findings_in(run, unit);
    find_remedies(run, &found.clone(), &|| false, |index, remedy| {
        found[index].remedy = Some(remedy);
    });
    found
}
