//! The search for remedies, beside the window.

use std::sync::{Arc, mpsc};

use crate::analysis::{Finding, Remedy, find_remedies};
use crate::sim::{Progress, Run, Simulator};

/// A remedy, and its run to preview.
pub type Cure = (Remedy, Arc<Run>);

/// It searches for as long as it is kept.
pub struct RemedySearch {
    pub run: Arc<Run>,
    /// For each finding.
    pub cures: Vec<Option<Cure>>,
    pub done: bool,
    progress: Arc<Progress>,
    found: mpsc::Receiver<(usize, Cure)>,
}

impl Drop for RemedySearch {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl RemedySearch {
    /// `wake` is called from another thread at each remedy, and at the end.
    pub fn new(run: Arc<Run>, findings: Vec<Finding>, wake: impl Fn() + Send + 'static) -> Self {
        let (sender, found) = mpsc::channel();
        let search = Self {
            run: run.clone(),
            cures: vec![None; findings.len()],
            done: false,
            progress: Arc::default(),
            found,
        };
        let progress = search.progress.clone();
        std::thread::spawn(move || {
            let cancelled = || progress.cancelled();
            find_remedies(&run, &findings, &cancelled, |index, remedy| {
                if let Ok(cured) =
                    Simulator::after(&run).run(&remedy.applied_to(&run.scenario), &cancelled)
                    && sender.send((index, (remedy, Arc::new(cured)))).is_ok()
                {
                    wake();
                }
            });
            drop(sender);
            wake();
        });
        search
    }

    /// Takes what has been found, or with `wait` all that will be.
    pub fn update(&mut self, wait: bool) {
        while !self.done {
            match if wait { self.found.recv().map_err(Into::into) } else { self.found.try_recv() } {
                Ok((index, cure)) => self.cures[index] = Some(cure),
                Err(mpsc::TryRecvError::Empty) => break,
                Err(mpsc::TryRecvError::Disconnected) => self.done = true,
            }
        }
    }
}
