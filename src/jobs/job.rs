//! The one way to work in the background: a thread that reports as it goes, and whose panic is caught.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::sim::Progress;

/// Some work panicked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{title} stopped on a bug in splinetune ({message}). Your work is unchanged.")]
pub struct Crash {
    /// What was being done, such as "Auto-tune".
    pub title: String,
    /// What the panic said.
    pub message: String,
}

/// The crashes that the user has yet to be told of. Clones share one list.
#[derive(Clone, Debug, Default)]
pub struct CrashLog(Arc<Mutex<Vec<Crash>>>);

impl CrashLog {
    /// Empties the list.
    pub fn take(&self) -> Vec<Crash> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn push(&self, crash: Crash) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(crash);
    }
}

/// Starts jobs, and says who hears from them.
#[derive(Clone)]
pub struct Background {
    /// It is called from a job's thread whenever there is something new to take.
    pub wake: Arc<dyn Fn() + Send + Sync>,
    /// Where the panics of its jobs are noted.
    pub crashes: CrashLog,
    /// [`Job::take`] waits for the job's end, so that results never depend on timing.
    pub blocking: bool,
}

impl Default for Background {
    /// It wakes nobody and never waits.
    fn default() -> Self {
        Self { wake: Arc::new(|| {}), crashes: CrashLog::default(), blocking: false }
    }
}

impl Background {
    /// Runs `work` on a thread of its own. Its second argument sends a report to the [`Job`].
    pub fn start<T: Send + 'static>(
        &self,
        title: &str,
        work: impl FnOnce(&Progress, &(dyn Fn(T) + Sync)) + Send + 'static,
    ) -> Job<T> {
        let (sender, reports) = mpsc::channel();
        let progress = Arc::new(Progress::default());
        let job = Job { progress: progress.clone(), reports, blocking: self.blocking, done: false };
        let background = self.clone();
        let title = title.to_string();
        std::thread::spawn(move || {
            let report = |report: T| {
                if sender.send(report).is_ok() {
                    (background.wake)();
                }
            };
            background.catch(&title, || work(&progress, &report));
            // The sender goes last, since losing it tells the job that all is over.
            drop(progress);
            drop(sender);
            (background.wake)();
        });
        if self.blocking {
            // The owner must come back to wait, however long the thread takes to wake it.
            (self.wake)();
        }
        job
    }

    /// Runs one step of a job. If it panics, the crash is noted and the result is `None`.
    pub fn catch<T>(&self, title: &str, step: impl FnOnce() -> T) -> Option<T> {
        // Jobs work on copies, so a panic leaves nothing of the user's half changed.
        match catch_unwind(AssertUnwindSafe(step)) {
            Ok(result) => Some(result),
            Err(payload) => {
                self.crashes.push(Crash { title: title.into(), message: panic_message(&*payload) });
                (self.wake)();
                None
            }
        }
    }
}

fn panic_message(payload: &(dyn Any + Send)) -> String {
    let literal = payload.downcast_ref::<&str>().copied();
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    literal.or(formatted).unwrap_or("no message").into()
}

/// Work on another thread, which sends reports of type `T`. Dropping it cancels the work.
pub struct Job<T> {
    /// How far the work has come, and the way to cancel it.
    pub progress: Arc<Progress>,
    reports: mpsc::Receiver<T>,
    blocking: bool,
    done: bool,
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl<T> Job<T> {
    /// The reports so far, or from a blocking [`Background`] all that there will be.
    pub fn take(&mut self) -> Vec<T> {
        let patience = if self.blocking { Duration::MAX } else { Duration::ZERO };
        std::iter::from_fn(|| self.next_within(patience)).collect()
    }

    /// Waits for the work to end, and gives the reports that are left.
    pub fn finish(&mut self) -> Vec<T> {
        std::iter::from_fn(|| self.next_within(Duration::MAX)).collect()
    }

    /// The next report, if it comes in time.
    pub fn next_within(&mut self, patience: Duration) -> Option<T> {
        let received = self.reports.recv_timeout(patience);
        self.done = matches!(received, Err(RecvTimeoutError::Disconnected));
        received.ok()
    }

    /// The work has ended, whether by finishing or by a panic, and every report has been taken.
    pub fn done(&self) -> bool {
        self.done
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_ends_the_job_keeps_its_reports_and_is_noted() {
        let background = Background::default();
        let mut job = background.start("Counting", |_, report| {
            report(1);
            panic!("no number after {}", 1);
        });
        assert_eq!(job.finish(), [1]);
        assert!(job.done());
        let crash = Crash { title: "Counting".into(), message: "no number after 1".into() };
        assert_eq!(background.crashes.take(), [crash]);
    }
}
