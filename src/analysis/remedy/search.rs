//! Driving the candidates for each finding, and choosing among them.

use rayon::prelude::*;

use super::attempt::{Attempt, Cancelled, Flaws, drive_with};
use super::candidates::waves;
use crate::analysis::cause::findings_with_causes;
use crate::analysis::findings::findings;
use crate::analysis::probe::{Probe, Prober, merged};
use crate::analysis::time_limit::time_limit_s;
use crate::diagnosis::{Finding, FindingKind, Influence, Remedy};
use crate::math::SpeedUnit;
use crate::params::Assignment;
use crate::sim::Run;

/// One round of the search drives no more than this many frames, unless that is under a few runs.
const FRAME_BUDGET: usize = 1_700_000;
const MIN_RUNS: usize = 8;
/// Only a finding's own first waves are sure to be small changes. After these, any other's may do.
const OWN_WAVES: usize = 2;
/// Probing goes on from the best change of each round, for up to so many rounds.
const PROBE_ROUNDS: usize = 6;
/// So many of a round's best probes are driven again with every frame, to see their findings.
const VERIFIED_PROBES: usize = 6;

/// An attempt that removes a finding. The least is the best, and the earlier wins a tie.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Contender {
    flaws: Flaws,
    attempt: usize,
}

struct RemedySearch<'a> {
    run: &'a Run,
    found: &'a [Finding],
    /// A change with which the run takes longer has ruined it.
    time_limit_s: f64,
    cancelled: Cancelled<'a>,
    attempts: Vec<Attempt>,
}

impl<'a> RemedySearch<'a> {
    /// The kinds of the findings that do harm, the cause first.
    fn harmful(&self) -> impl Iterator<Item = FindingKind> + use<'a> {
        self.found.iter().filter(|finding| finding.does_harm()).map(|finding| finding.kind)
    }

    /// The attempts after which the finding does no harm and the lap is not ruined, whatever else happens.
    fn removing(&self, kind: FindingKind) -> impl Iterator<Item = Contender> {
        (self.attempts.iter().enumerate())
            .filter(|(_, attempt)| attempt.remedy.time_s <= self.time_limit_s)
            .filter(move |(_, attempt)| attempt.removes(kind))
            .map(move |(index, attempt)| Contender {
                flaws: attempt.flaws(kind, self.found),
                attempt: index,
            })
    }

    /// The best of the attempts from `first` on that are fit to offer.
    fn best(&self, kind: FindingKind, first: usize) -> Option<Contender> {
        let counts = |each: &Contender| each.attempt >= first && self.attempts[each.attempt].helps;
        // Of those that finish and still fail, the one that strays least is of most use.
        let order = |each: &Contender| {
            let Flaws { unfinished, fails, .. } = each.flaws;
            let error_m = self.attempts[each.attempt].remedy.max_error_m;
            let error_cm = if fails && !unfinished { (100.0 * error_m) as u64 } else { 0 };
            (unfinished, fails, error_cm, *each)
        };
        self.removing(kind).filter(counts).min_by_key(order)
    }

    fn has_passing_remedy(&self, kind: FindingKind) -> bool {
        self.best(kind, 0).is_some_and(|best| !best.flaws.fails)
    }

    /// The best change that needs no upgrade, and is fit to offer.
    fn best_stock(&self, kind: FindingKind) -> Option<Contender> {
        let counts = |each: &Contender| !each.flaws.upgrade && self.attempts[each.attempt].helps;
        self.removing(kind).filter(counts).min()
    }

    /// The run passes with a remedy. That may be an upgrade only if nothing else makes it finish.
    fn is_settled(&self, kind: FindingKind) -> bool {
        let nearly_there = |stock: Contender| stock.flaws.fails && !stock.flaws.unfinished;
        self.has_passing_remedy(kind) && !self.best_stock(kind).is_some_and(nearly_there)
    }

    fn change(&self, contender: Contender) -> &[Assignment] {
        &self.attempts[contender.attempt].remedy.set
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

    /// Tries what the driver declares for each finding, from the smallest change up.
    fn try_declared_cures(&mut self) {
        let tuning = &self.run.scenario.setup.tuning;
        let mut budget = FRAME_BUDGET.max(MIN_RUNS * self.run.frames.len());
        for kind in self.harmful() {
            // Half of what is left is kept for the findings that follow.
            let kept = budget / 2;
            let own_first = self.attempts.len();
            // What cured a cause may well cure its effects.
            let is_effect = kind.influence == Influence::Ending || kind == FindingKind::STRAYS;
            for (number, wave) in waves(&tuning.cures(kind), tuning).into_iter().enumerate() {
                let will_do = |Contender { flaws, .. }| {
                    flaws == Flaws::default() || (wave.is_upgrade && !flaws.fails && !flaws.renamed)
                };
                let first = if is_effect || number >= OWN_WAVES { 0 } else { own_first };
                if (self.cancelled)() || self.best(kind, first).is_some_and(will_do) {
                    break;
                }
                if budget > kept || wave.is_upgrade {
                    budget = budget.saturating_sub(self.try_all(wave.changes));
                }
            }
        }
    }

    /// A second fault can hide the cure for the first, so this adds the cures for what is left.
    fn try_in_pairs(&mut self, kind: FindingKind, by_upgrade: bool) {
        let Some(first) = self.removing(kind).filter(|each| each.flaws.upgrade == by_upgrade).min()
        else {
            return;
        };
        if !first.flaws.fails {
            return;
        }
        let first = self.change(first).to_vec();
        let Some(run) = drive_with(self.run, &first, self.cancelled) else { return };
        let found = findings(&run);
        let mut rest = RemedySearch { run: &run, found: &found, attempts: Vec::new(), ..*self };
        rest.try_declared_cures();
        let mut pairs = Vec::new();
        let seconds = rest.harmful().flat_map(|kind| [rest.best(kind, 0), rest.best_stock(kind)]);
        for second in seconds.flatten() {
            let pair = merged(&first, rest.change(second));
            if !pairs.contains(&pair) {
                pairs.push(pair);
            }
        }
        self.try_all(pairs);
    }

    /// Drives the most promising probes again, with every frame.
    fn verify(&mut self, probes: &[Probe]) {
        let mut changes: Vec<_> = probes.iter().map(|probe| probe.change.clone()).collect();
        // The last of the sound probes are the largest changes, which may remove a finding that
        // the smallest leave.
        let sound = probes.partition_point(|probe| probe.score.is_sound());
        if sound > VERIFIED_PROBES {
            changes.drain(VERIFIED_PROBES / 2..sound - VERIFIED_PROBES / 2);
        }
        changes.truncate(VERIFIED_PROBES);
        self.try_all(changes);
    }

    /// Changes more of the driver's numbers in each round, on top of the best so far.
    fn try_probes(&mut self, wanted: &[FindingKind]) {
        let mut base = match self.best_stock(wanted[0]) {
            Some(stock) => self.change(stock).to_vec(),
            None => Vec::new(),
        };
        let Some(base_run) = drive_with(self.run, &base, self.cancelled) else { return };
        let prober = Prober::new(self.run, self.cancelled);
        let mut base_score = prober.score(&base_run.summary);
        for _ in 0..PROBE_ROUNDS {
            let gains = |probe: &Probe| probe.score.clearly_beats(&base_score);
            let mut probes = prober.around(&base);
            if !base_score.is_sound() && !probes.iter().any(gains) {
                probes = prober.in_pairs(&base);
            }
            self.verify(&probes);
            if wanted.iter().all(|&kind| self.is_settled(kind)) {
                return;
            }
            let Some(next) = probes.into_iter().find(gains) else { return };
            base = next.change;
            base_score = next.score;
        }
    }

    /// A finding that has no part in the failure is cured on top of the best remedy for that.
    fn try_on_top_of(&mut self, main: FindingKind) {
        let Some(main) = self.best(main, 0) else { return };
        let on_top = |kind| {
            let own = self.removing(kind).min()?;
            Some(merged(self.change(main), self.change(own)))
        };
        let lacking = self.harmful().filter(|&kind| !self.has_passing_remedy(kind));
        let changes = lacking.filter_map(on_top).collect();
        self.try_all(changes);
    }

    fn search(&mut self) {
        self.try_declared_cures();
        let main = self.harmful().find(|&kind| self.removing(kind).next().is_some());
        if let Some(main) = main {
            if self.best(main, 0).is_none_or(|best| best.flaws.fails || best.flaws.upgrade) {
                self.try_in_pairs(main, false);
            }
            if !self.has_passing_remedy(main) {
                self.try_in_pairs(main, true);
            }
            self.try_on_top_of(main);
        }
        let wanted: Vec<_> = (self.harmful())
            .filter(|&kind| kind.influence != Influence::Road && !self.is_settled(kind))
            .collect();
        if !wanted.is_empty() && self.run.summary.sliver.is_none() {
            self.try_probes(&wanted);
        }
    }
}

/// Looks for a remedy for each finding that does harm, and calls `report` with its place in `found`.
///
/// A remedy makes its finding harmless, lessens the run's failure and does not ruin the lap. The smallest
/// change wins if the run then passes with nothing new.
pub fn find_remedies(
    run: &Run,
    found: &[Finding],
    cancelled: Cancelled,
    mut report: impl FnMut(usize, Remedy),
) {
    if !found.iter().any(Finding::does_harm) {
        return;
    }
    let time_limit_s = time_limit_s(run);
    let mut search = RemedySearch { run, found, time_limit_s, cancelled, attempts: Vec::new() };
    search.search();
    if cancelled() {
        return;
    }
    let mut chosen = 0;
    for (index, finding) in found.iter().enumerate().filter(|(_, finding)| finding.does_harm()) {
        let Some(Contender { attempt, .. }) = search.best(finding.kind, 0) else { continue };
        report(index, search.attempts[attempt].remedy.clone());
        // Chosen changes queue at the front, so the cause's wins a tie for what follows.
        if attempt >= chosen {
            search.attempts[chosen..=attempt].rotate_right(1);
            chosen += 1;
        }
    }
}

/// A run's findings with their tested cause, each with its remedy if there is one.
pub fn findings_with_remedies(run: &Run, unit: SpeedUnit) -> Vec<Finding> {
    let mut found = findings_with_causes(run, unit);
    find_remedies(run, &found.clone(), &|| false, |index, remedy| {
        found[index].remedy = Some(remedy);
    });
    found
}
