//! Drives the session on a thread of its own, newest edit first.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use crate::analysis::{Finding, findings};
use crate::session::Session;
use crate::sim::{Run, Scenario, Signal, SimError, Simulator};

/// A run that a newer edit has overtaken gets this long to finish. Without that, nothing would be
/// shown during a drag unless a run fitted between two frames.
const GRACE: Duration = Duration::from_millis(200);

/// A session's run, and what is shown beside it.
#[derive(Clone, Debug)]
pub struct Driven {
    pub run: Arc<Run>,
    /// The run with the tuning that the user came in with, unless that is this one.
    pub in_game: Option<Arc<Run>>,
    pub findings: Vec<Finding>,
}

struct Request {
    number: u64,
    session: Session,
    shown: Vec<Signal>,
}

type Answer = Result<Driven, SimError>;

pub struct Runner {
    requests: mpsc::Sender<Request>,
    answers: mpsc::Receiver<(u64, Answer)>,
    /// The number of the newest request.
    asked: Arc<AtomicU64>,
    answered: u64,
}

impl Runner {
    /// `wake` is called from the thread whenever an answer is ready.
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let (requests, inbox) = mpsc::channel::<Request>();
        let (outbox, answers) = mpsc::channel();
        let asked = Arc::new(AtomicU64::new(0));
        let newest = asked.clone();
        std::thread::spawn(move || {
            let mut worker = Worker::default();
            while let Ok(first) = inbox.recv() {
                let Request { number, session, shown } = inbox.try_iter().last().unwrap_or(first);
                let began = Instant::now();
                let overtaken =
                    || newest.load(Ordering::Relaxed) != number && began.elapsed() > GRACE;
                let answer = worker.drive(&session, &shown, &overtaken);
                if !matches!(answer, Err(SimError::Cancelled))
                    && outbox.send((number, answer)).is_ok()
                {
                    wake();
                }
            }
        });
        Self { requests, answers, asked, answered: 0 }
    }

    /// The series of the `shown` signals are made on the thread too.
    pub fn request(&mut self, session: &Session, shown: Vec<Signal>) {
        let number = self.asked.fetch_add(1, Ordering::Relaxed) + 1;
        self.requests
            .send(Request { number, session: session.clone(), shown })
            .expect("the runner's thread lives");
    }

    /// The newest request has no answer yet.
    pub fn busy(&self) -> bool {
        self.answered != self.asked.load(Ordering::Relaxed)
    }

    /// The newest answer that has not been taken, after waiting up to `patience` for the last.
    pub fn take(&mut self, patience: Duration) -> Option<Answer> {
        let began = Instant::now();
        let mut newest = None;
        while self.busy() {
            match self.answers.recv_timeout(patience.saturating_sub(began.elapsed())) {
                Ok((number, answer)) => (self.answered, newest) = (number, Some(answer)),
                Err(mpsc::RecvTimeoutError::Timeout) => break,
                Err(mpsc::RecvTimeoutError::Disconnected) => panic!("the runner's thread panicked"),
            }
        }
        newest
    }
}

#[derive(Default)]
struct Worker {
    simulator: Simulator,
    last: Option<Driven>,
}

impl Worker {
    fn drive(
        &mut self,
        session: &Session,
        shown: &[Signal],
        cancelled: &dyn Fn() -> bool,
    ) -> Answer {
        let run = self.run(&session.scenario, cancelled)?;
        for &signal in shown {
            run.series(signal);
        }
        let in_game =
            match session.in_game_scenario().map(|scenario| self.run(&scenario, cancelled)) {
                Some(Err(SimError::Cancelled)) => return Err(SimError::Cancelled),
                other => other.and_then(Result::ok),
            };
        Ok(self.last.insert(Driven { findings: findings(&run), run, in_game }).clone())
    }

    /// While a tuning slider moves, the game's run stays the same and is not driven again.
    fn run(
        &mut self,
        scenario: &Scenario,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Arc<Run>, SimError> {
        let mut known = self.last.iter().flat_map(|last| last.in_game.iter().chain([&last.run]));
        match known.find(|run| run.scenario == *scenario) {
            Some(run) => Ok(run.clone()),
            None => self.simulator.run(scenario, cancelled).map(Arc::new),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::Sample;

    #[test]
    fn a_burst_of_edits_ends_on_the_newest_and_shares_the_games_run() {
        let mut runner = Runner::new(|| {});
        let (mut session, _) = Sample::FIRST.open();
        runner.request(&session, Vec::new());
        let first = runner.take(Duration::MAX).unwrap().unwrap();
        for step in 1..=50_u8 {
            session.scenario.setup.follower.look_ahead_base = 300.0 + f32::from(step);
            runner.request(&session, Vec::new());
        }
        let last = runner.take(Duration::MAX).unwrap().unwrap();
        assert_eq!(last.run.scenario, session.scenario);
        assert!(Arc::ptr_eq(&last.in_game.unwrap(), &first.run));
        assert!(!runner.busy());
    }
}
