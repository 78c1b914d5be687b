//! Drives the session on a thread of its own, newest edit first.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use super::driving::{Driven, RunRequest, SessionRunner};
use super::{Background, Job};
use crate::sim::SimError;

/// A run that a newer edit has overtaken gets this long to finish. Without that, nothing would be
/// shown during a drag unless a run fitted between two frames.
const GRACE: Duration = Duration::from_millis(200);

type RunResult = Result<Driven, SimError>;

/// What the user is told has stopped, if a run panics.
const TITLE: &str = "The run";

/// A job that drives whichever session it was last given, for as long as it is kept.
pub struct RunJob {
    /// Each request goes with its number, and its answer comes back with the same.
    requests: mpsc::Sender<(u64, RunRequest)>,
    answers: Job<(u64, RunResult)>,
    /// The number of the newest request.
    asked: Arc<AtomicU64>,
    /// The number of the newest answer that has been taken.
    answered: u64,
}

impl RunJob {
    pub fn new(background: &Background) -> Self {
        let mut runner = SessionRunner::default();
        Self::driving_with(background, move |request, overtaken| {
            // If it panics, what it had cached goes with it.
            let mut busy = std::mem::take(&mut runner);
            let answer = busy.drive(request, overtaken);
            runner = busy;
            answer
        })
    }

    fn driving_with(
        background: &Background,
        mut drive: impl FnMut(&RunRequest, &dyn Fn() -> bool) -> RunResult + Send + 'static,
    ) -> Self {
        let (requests, inbox) = mpsc::channel::<(u64, RunRequest)>();
        let asked = Arc::new(AtomicU64::new(0));
        let newest = asked.clone();
        let guard = background.clone();
        let answers = background.start(TITLE, move |progress, report| {
            while let Ok(first) = inbox.recv() {
                let (number, request) = inbox.try_iter().last().unwrap_or(first);
                let began = Instant::now();
                let overtaken = || {
                    let outdated = newest.load(Ordering::Relaxed) != number;
                    progress.cancelled() || (outdated && began.elapsed() > GRACE)
                };
                match guard.catch(TITLE, || drive(&request, &overtaken)) {
                    Some(Err(SimError::Cancelled)) => {}
                    Some(answer) => report((number, answer)),
                    // It is answered all the same, or the last run would pass for this one.
                    None => report((number, Err(SimError::Cancelled))),
                }
            }
        });
        Self { requests, answers, asked, answered: 0 }
    }

    /// Asks for a run, in place of any that has not been begun.
    pub fn request(&mut self, request: RunRequest) {
        let number = self.asked.fetch_add(1, Ordering::Relaxed) + 1;
        self.requests.send((number, request)).expect("the thread outlives every panic of a run");
    }

    /// The newest request has no answer yet.
    pub fn busy(&self) -> bool {
        self.answered != self.asked.load(Ordering::Relaxed)
    }

    /// The newest answer that has not been taken, after waiting up to `patience` for the last.
    pub fn take(&mut self, patience: Duration) -> Option<RunResult> {
        let began = Instant::now();
        let mut newest = None;
        while self.busy() {
            let left = patience.saturating_sub(began.elapsed());
            let Some((number, answer)) = self.answers.next_within(left) else { break };
            self.answered = number;
            newest = Some(answer);
        }
        newest
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::params::Value;
    use crate::session::{Sample, Session};

    fn request(session: &Session) -> RunRequest {
        let unit = Default::default();
        RunRequest { session: session.clone(), shown: Vec::new(), hurried: false, unit }
    }

    #[test]
    fn a_burst_of_edits_ends_on_the_newest_and_shares_the_games_run() {
        let mut job = RunJob::new(&Background::default());
        let (mut session, _) = Sample::FIRST.open();
        job.request(request(&session));
        let first = job.take(Duration::MAX).unwrap().unwrap();
        for step in 1..=50_u8 {
            let setup = &mut session.scenario.setup;
            setup
                .set(setup.param("LookAheadBase").unwrap(), Value::Number(300.0 + f32::from(step)));
            job.request(request(&session));
        }
        let last = job.take(Duration::MAX).unwrap().unwrap();
        assert_eq!(last.run.scenario, session.scenario);
        assert!(Arc::ptr_eq(&last.in_game.unwrap(), &first.run));
        assert!(!job.busy());
    }

    #[test]
    fn a_run_that_panics_is_reported_and_the_next_is_driven() {
        let background = Background::default();
        let mut job = RunJob::driving_with(&background, |request, overtaken| {
            assert!(!request.hurried, "too fast");
            SessionRunner::default().drive(request, overtaken)
        });
        let (session, _) = Sample::FIRST.open();
        job.request(RunRequest { hurried: true, ..request(&session) });
        assert!(job.take(Duration::MAX).unwrap().is_err());
        assert!(!job.busy());
        assert_eq!(background.crashes.take()[0].message, "too fast");
        job.request(request(&session));
        assert_eq!(job.take(Duration::MAX).unwrap().unwrap().run.scenario, session.scenario);
    }
}
