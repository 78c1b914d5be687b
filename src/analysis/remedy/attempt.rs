//! One change that has been driven, and whether it is fit to offer.

use crate::analysis::findings::findings;
use crate::diagnosis::{Finding, FindingKind, Remedy};
use crate::params::{Assignment, Reach};
use crate::sim::{Run, Simulator};
use crate::telemetry::Outcome;

/// A run that still does not finish is better only if it gets this much further.
const FURTHER_M: f64 = 50.0;
/// A run that still strays is better only if its worst error falls to this share.
const CLOSER_SHARE: f64 = 0.8;

/// Says whether the search is no longer wanted.
pub type Cancelled<'a> = &'a (dyn Fn() -> bool + Sync);

/// What one change led to.
pub struct Attempt {
    pub remedy: Remedy,
    pub findings: Vec<Finding>,
    /// The run passes, or its failure is much less than it was.
    pub helps: bool,
    pub frames: usize,
}

/// Why a change that cures a finding is less than ideal. They compare field by field, the gravest first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Flaws {
    pub unfinished: bool,
    pub fails: bool,
    /// The fault is still there in another form.
    pub renamed: bool,
    pub upgrade: bool,
    pub new_warnings: usize,
    /// The finding is still there, as a note.
    pub lingers: bool,
}

/// `None` if the run cannot be driven, or is cancelled.
pub fn drive_with(before: &Run, change: &[Assignment], cancelled: Cancelled) -> Option<Run> {
    Simulator::after(before).run(&before.scenario.with_values(change), cancelled).ok()
}

fn helps(before: &Run, after: &Run) -> bool {
    match (before.summary.ending.outcome, after.summary.ending.outcome) {
        (Outcome::Finished, Outcome::Finished) => {
            let error_m = before.summary.max_error_m();
            let strayed = error_m > before.scenario.setup.conditions.error_bound.into();
            after.passed() || (strayed && after.summary.max_error_m() <= CLOSER_SHARE * error_m)
        }
        (_, Outcome::Finished) | (Outcome::NoPath, _) => true,
        (Outcome::Finished, _) | (Outcome::Stalled, Outcome::LeftRoad | Outcome::Collided) => false,
        (Outcome::Collided, Outcome::Stalled) => true,
        // To end in the same place under another name is no cure.
        _ => after.summary.progress_m > before.summary.progress_m + FURTHER_M,
    }
}

impl Attempt {
    /// `None` if the change leaves no run to judge.
    pub fn new(before: &Run, change: Vec<Assignment>, cancelled: Cancelled) -> Option<Self> {
        let run = drive_with(before, &change, cancelled)?;
        let remedy = Remedy {
            upgrade: change.iter().any(|(spec, _)| spec.reach == Reach::Upgrade),
            set: change,
            outcome: run.summary.ending.outcome,
            passed: run.passed(),
            time_s: run.summary.ending.time_s,
            max_error_m: run.summary.errors?.max_m,
        };
        Some(Self {
            remedy,
            findings: findings(&run),
            helps: helps(before, &run),
            frames: run.frames.len(),
        })
    }

    /// Whether no finding of this kind does harm in the run.
    pub fn removes(&self, kind: FindingKind) -> bool {
        !self.findings.iter().any(|finding| finding.kind == kind && finding.does_harm())
    }

    /// As a cure for `cured`, in a run whose findings were `found`.
    pub fn flaws(&self, cured: FindingKind, found: &[Finding]) -> Flaws {
        let harmful = || self.findings.iter().filter(|finding| finding.does_harm());
        let is_new = |finding: &&Finding| {
            finding.kind != FindingKind::OVERSHOOTS_END
                && !found.iter().any(|old| old.kind == finding.kind && old.does_harm())
        };
        Flaws {
            unfinished: self.remedy.outcome != Outcome::Finished,
            fails: !self.remedy.passed,
            renamed: harmful().any(|finding| finding.kind.is_same_fault(&cured)),
            upgrade: self.remedy.upgrade,
            new_warnings: harmful().filter(is_new).count(),
            lingers: self.findings.iter().any(|finding| finding.kind == cured),
        }
    }
}
