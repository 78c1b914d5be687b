//! The test of a run's cause, its margin and the search for its remedies, beside the window.

use std::sync::Arc;

use super::{Background, Job};
use crate::analysis::{Margin, find_remedies, findings_in, margin, name_cause};
use crate::diagnosis::{Finding, Remedy};
use crate::math::SpeedUnit;
use crate::sim::{Run, Simulator};

/// A remedy, and its run to preview.
pub type Cure = (Remedy, Arc<Run>);

/// What the search has found out.
enum Discovery {
    /// The findings with their cause named, and the margin. This comes first.
    Findings(Vec<Finding>, Option<Margin>),
    /// A cure for one of those, by its place among them.
    Cure(usize, Cure),
}

/// It searches for as long as it is kept.
pub struct RemedySearch {
    pub run: Arc<Run>,
    /// That in which the findings give speeds.
    pub unit: SpeedUnit,
    /// The run's findings with the cause named and put first, once that has been tested.
    pub findings: Option<Vec<Finding>>,
    /// For each of those.
    pub cures: Vec<Option<Cure>>,
    /// `None` until it is known, and for a run that does not finish.
    pub margin: Option<Margin>,
    job: Job<Discovery>,
}

impl RemedySearch {
    pub fn new(run: Arc<Run>, unit: SpeedUnit, background: &Background) -> Self {
        let before = run.clone();
        let job = background.start("The search for remedies", move |progress, report| {
            let cancelled = || progress.cancelled();
            let mut findings = findings_in(&before, unit);
            name_cause(&before, &mut findings, &cancelled);
            let margin = margin(&before, &cancelled);
            let mut shown = findings.clone();
            if let Some(margin) = margin {
                margin.add_finding_to(&mut shown);
            }
            report(Discovery::Findings(shown, margin));
            find_remedies(&before, &findings, &cancelled, |index, remedy| {
                let scenario = before.scenario.with_values(&remedy.set);
                if let Ok(cured) = Simulator::after(&before).run(&scenario, &cancelled) {
                    report(Discovery::Cure(index, (remedy, Arc::new(cured))));
                }
            });
        });
        Self { run, unit, findings: None, cures: Vec::new(), margin: None, job }
    }

    /// Takes what has been found so far.
    pub fn update(&mut self) {
        for discovery in self.job.take() {
            match discovery {
                Discovery::Findings(findings, margin) => {
                    self.margin = margin;
                    self.cures = vec![None; findings.len()];
                    self.findings = Some(findings);
                }
                Discovery::Cure(index, cure) => self.cures[index] = Some(cure),
            }
        }
    }

    /// Nothing more will be found.
    pub fn is_done(&self) -> bool {
        self.job.done()
    }
}
