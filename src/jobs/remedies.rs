//! The search for remedies, beside the window.

use std::sync::Arc;

use super::Job;
use crate::analysis::{Finding, Remedy, find_remedies};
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
    pub fn new(
        run: Arc<Run>,
        findings: Vec<Finding>,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        let (cures, before) = (vec![None; findings.len()], run.clone());
        let job = Job::start(wake, move |progress, report| {
            let cancelled = || progress.cancelled();
            find_remedies(&before, &findings, &cancelled, |index, remedy| {
                if let Ok(cured) =
                    Simulator::after(&before).run(&remedy.applied_to(&before.scenario), &cancelled)
                {
                    report((index, (remedy, Arc::new(cured))));
                }
            });
        });
        Self { run, cures, job }
    }

    /// Takes what has been found, or with `wait` all that will be.
    pub fn update(&mut self, wait: bool) {
        for (index, cure) in self.job.take(wait) {
            self.cures[index] = Some(cure);
        }
    }
}
