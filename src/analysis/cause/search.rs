//! Trying each suspect, alone and then in pairs.

use std::cell::OnceCell;

use rayon::prelude::*;

use super::harm::Harm;
use crate::analysis::findings::{findings, findings_in};
use crate::analysis::probe::Prober;
use crate::diagnosis::{Counterfactual, Finding, Influence, Severity};
use crate::math::SpeedUnit;
use crate::sim::{Run, WhatIf};

/// Only so many of the likeliest suspects are tried in pairs.
const MAX_PAIRED: usize = 4;
/// So many of the best changes to single numbers are tried, where a driver declares no counterfactual.
const MAX_PROBED: usize = 12;

type Cancelled<'a> = &'a (dyn Fn() -> bool + Sync);

/// A finding that may be the cause, and the ways to take it out of the run.
struct Suspect<'a> {
    /// Its place in the list.
    index: usize,
    finding: &'a Finding,
    /// Those of its kind and of the driver, each of which takes out nothing else.
    declared: Vec<Counterfactual>,
    /// The driver's own numbers are changed in turn too, since it does not say which of them matter.
    is_probed: bool,
}

/// The findings that are borne out, by their places in the list.
struct Cause {
    main: usize,
    /// The harm stays unless this one is taken out as well.
    partner: Option<usize>,
}

struct CauseSearch<'a> {
    run: &'a Run,
    harm: &'a Harm<'a>,
    cancelled: Cancelled<'a>,
}

impl CauseSearch<'_> {
    /// The likeliest first. A minor finding in the road was never reached, or did no harm there.
    fn suspects<'b>(&self, found: &'b [Finding]) -> Vec<Suspect<'b>> {
        let mut suspects = Vec::new();
        for (index, finding) in found.iter().enumerate() {
            let kind = finding.kind;
            let is_harmless_road = kind.influence == Influence::Road && !finding.does_harm();
            if is_harmless_road || !self.harm.may_follow_from(finding) {
                continue;
            }
            let own = self.run.scenario.setup.tuning.counterfactuals(kind);
            let is_probed = own.is_empty() && kind.is_tuned_in;
            let declared = kind.undone_by.iter().copied().map(Counterfactual::World).chain(own);
            suspects.push(Suspect { index, finding, declared: declared.collect(), is_probed });
        }
        suspects
    }

    /// The run with these faults taken out, if it is spared the harm.
    fn spared(&self, counterfactuals: &[&Counterfactual]) -> Option<Run> {
        let what_if = counterfactuals.iter().copied().fold(WhatIf::new(self.run), WhatIf::with);
        let other = what_if.run(self.cancelled)?;
        self.harm.is_absent_from(&other, what_if.is_level()).then_some(other)
    }

    /// Whether a probed change spares the run by removing the suspect, and not merely by slowing the car.
    fn bears_out(&self, suspect: &Suspect, change: &Counterfactual) -> bool {
        self.spared(&[change]).is_some_and(|other| {
            self.harm.is_passed_without(suspect.finding.kind, &other, &findings(&other))
        })
    }

    fn probed_changes(&self) -> Vec<Counterfactual> {
        let probes = Prober::new(self.run, self.cancelled).around(&[]);
        let best = probes.into_iter().take(MAX_PROBED);
        best.map(|probe| Counterfactual::Values(probe.change)).collect()
    }

    fn cause(&self, found: &[Finding]) -> Option<Cause> {
        let suspects = self.suspects(found);
        let probed = OnceCell::new();
        let probed = || probed.get_or_init(|| self.probed_changes());
        for suspect in &suspects {
            let is_enough = suspect.declared.iter().any(|one| self.spared(&[one]).is_some())
                || (suspect.is_probed
                    && probed().par_iter().any(|change| self.bears_out(suspect, change)));
            if is_enough {
                return Some(Cause { main: suspect.index, partner: None });
            }
        }

        let paired = &suspects[..suspects.len().min(MAX_PAIRED)];
        for (place, first) in paired.iter().enumerate() {
            for second in &paired[place + 1..] {
                let is_enough_with = |one: &Counterfactual| {
                    second.declared.iter().any(|other| self.spared(&[one, other]).is_some())
                };
                if first.declared.par_iter().any(is_enough_with) {
                    return Some(Cause { main: first.index, partner: Some(second.index) });
                }
            }
        }
        None
    }
}

/// Tests the findings that may have made the run fail. The one that is borne out goes first, and
/// the finding of the failure names it. If none is, or the test is cancelled, nothing changes.
pub fn name_cause(run: &Run, found: &mut [Finding], cancelled: Cancelled) {
    let Some(harm) = Harm::of(run, found) else { return };
    let cause = CauseSearch { run, harm: &harm, cancelled }.cause(found);
    let Some(Cause { main, partner }) = cause.filter(|_| !cancelled()) else { return };

    // A cut that is itself the worst error is not its own cause.
    let kind_of = |index: usize| (index != harm.finding).then_some(found[index].kind);
    let named: Vec<_> = [Some(main), partner].into_iter().flatten().filter_map(kind_of).collect();
    found[harm.finding].put_down_to(&named);
    for index in [Some(main), partner].into_iter().flatten() {
        if !found[index].does_harm() {
            found[index].severity = Severity::Warning;
        }
    }
    found[main].is_cause = true;
    found.sort_by_key(|finding| (!finding.is_cause, !finding.does_harm(), finding.rank));
}

/// A run's findings, with the cause of its failure tested, named and put first.
pub fn findings_with_causes(run: &Run, unit: SpeedUnit) -> Vec<Finding> {
    let mut found = findings_in(run, unit);
    name_cause(run, &mut found, &|| false);
    found
}
