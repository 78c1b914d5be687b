//! Work on a thread of its own, which reports as it goes and stops when it is dropped.

use std::sync::{Arc, mpsc};

use crate::sim::Progress;

pub struct Job<T> {
    pub progress: Arc<Progress>,
    reports: mpsc::Receiver<T>,
    done: bool,
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl<T: Send + 'static> Job<T> {
    /// `wake` is called from the thread at each report, and at the end.
    pub fn start(
        wake: impl Fn() + Send + Sync + 'static,
        work: impl FnOnce(&Progress, &(dyn Fn(T) + Sync)) + Send + 'static,
    ) -> Self {
        let ((sender, reports), progress) = (mpsc::channel(), Arc::new(Progress::default()));
        let shared = progress.clone();
        std::thread::spawn(move || {
            work(&shared, &|report| _ = sender.send(report).inspect(|()| wake()));
            drop(sender);
            wake();
        });
        Self { progress, reports, done: false }
    }

    /// The reports so far, or with `wait` all that there will be.
    pub fn take(&mut self, wait: bool) -> Vec<T> {
        let mut taken = Vec::new();
        while !self.done {
            match if wait {
                self.reports.recv().map_err(Into::into)
            } else {
                self.reports.try_recv()
            } {
                Ok(report) => taken.push(report),
                Err(mpsc::TryRecvError::Empty) => break,
                Err(mpsc::TryRecvError::Disconnected) => self.done = true,
            }
        }
        taken
    }

    /// Every report has been taken.
    pub fn done(&self) -> bool {
        self.done
    }
}
