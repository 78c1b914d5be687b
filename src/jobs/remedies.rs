//! The search for remedies, beside the window.

use std::sync::Arc;

use super::{Background, Job};
use crate::analysis::find_remedies;
use crate::diagnosis::{Finding, Remedy};
use crate::sim::{Run, Simulator};

/// A remedy, and its run to preview.
pub type Cure = (Remedy, Arc<Run>);

/// It searches for as long as it is kept.
pub struct RemedySearch {
    pub run: Arc<Run>,
    /// For each finding.
    pub cures: Vec<Option<Cure>>,
    pub job: Job<(usize, Cure)>,
}

impl RemedySearch {
    pub fn new(run: Arc<Run>, findings: Vec<Finding>, background: &Background) -> Self {
        let (cures, before) = (vec![None; findings.len()], run.clone());
        let job = background.start("The search for remedies", move |progress, report| {
            let cancelled = || progress.cancelled();
            find_remedies(&before, &findings, &cancelled, |index, remedy| {
                if let Ok(cured) = Simulator::after(&before)
                    .run(&before.scenario.with_values(&remedy.set), &cancelled)
                {
                    report((index, (remedy, Arc::new(cured))));
                }
            });
        });
        Self { run, cures, job }
    }

    /// Takes what has been found so far.
    pub fn update(&mut self) {
        for (index, cure) in self.job.take() {
            self.cures[index] = Some(cure);
        }
    }
}
