//! Drives the session on a thread of its own, newest edit first.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use crate::analysis::{Comparison, Finding, Law, findings_in, time_gaps};
use crate::session::Session;
use crate::sim::{Recording, Run, Scenario, Signal, SimError, Simulator};

/// A run that a newer edit has overtaken gets this long to finish. Without that, nothing would be
/// shown during a drag unless a run fitted between two frames.
const GRACE: Duration = Duration::from_millis(200);

/// A session's run, and what is shown beside it.
#[derive(Clone, Debug)]
pub struct Driven {
    pub run: Arc<Run>,
    /// The run with the tuning that the user came in with, unless that is this one or the request
    /// was hurried.
    pub in_game: Option<Arc<Run>>,
    pub findings: Vec<Finding>,
    /// The drive log against this run, and against its follower.
    pub log: Option<(Arc<Comparison>, Law)>,
    pub stashes: Vec<Compared>,
}

/// A stash that is driven beside the run.
#[derive(Clone, Debug)]
pub struct Compared {
    /// Its place among all the stashes.
    pub number: usize,
    pub name: String,
    pub run: Arc<Run>,
    /// Frames of the session's run, each with the stash's time gap at that place.
    pub gaps: Arc<Recording>,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub session: Session,
    /// The series of these signals are made on the thread too.
    pub shown: Vec<Signal>,
    /// A drag is under way, so there is no time to drive anything beside the run.
    pub hurried: bool,
    pub unit: crate::math::SpeedUnit,
}

type Answer = Result<Driven, SimError>;

pub struct Runner {
    requests: mpsc::Sender<(u64, Request)>,
    answers: mpsc::Receiver<(u64, Answer)>,
    /// The number of the newest request.
    asked: Arc<AtomicU64>,
    answered: u64,
}

impl Runner {
    /// `wake` is called from the thread whenever an answer is ready.
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let (requests, inbox) = mpsc::channel::<(u64, Request)>();
        let (outbox, answers) = mpsc::channel();
        let asked = Arc::new(AtomicU64::new(0));
        let newest = asked.clone();
        std::thread::spawn(move || {
            let mut worker = Worker::default();
            while let Ok(first) = inbox.recv() {
                let (number, request) = inbox.try_iter().last().unwrap_or(first);
                let began = Instant::now();
                let overtaken =
                    || newest.load(Ordering::Relaxed) != number && began.elapsed() > GRACE;
                let answer = worker.drive(&request, &overtaken);
                if !matches!(answer, Err(SimError::Cancelled))
                    && outbox.send((number, answer)).is_ok()
                {
                    wake();
                }
            }
        });
        Self { requests, answers, asked, answered: 0 }
    }

    pub fn request(&mut self, request: Request) {
        let number = self.asked.fetch_add(1, Ordering::Relaxed) + 1;
        self.requests.send((number, request)).expect("the runner's thread lives");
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
        Request { session, shown, hurried, unit }: &Request,
        cancelled: &dyn Fn() -> bool,
    ) -> Answer {
        let run = self.run(&session.scenario, cancelled)?;
        run.scenario.network.outlines();
        for &signal in shown {
            run.frames.series(signal);
        }
        let mut beside = |scenario: Scenario| match if *hurried {
            Ok(self.known(&scenario))
        } else {
            self.run(&scenario, cancelled).map(Some)
        } {
            Err(SimError::Cancelled) => Err(SimError::Cancelled),
            driven => Ok(driven.ok().flatten()),
        };
        let in_game = session.in_game_scenario().map(&mut beside).transpose()?.flatten();
        let mut stashes = Vec::new();
        for (number, stash) in session.stashes.iter().enumerate().filter(|(_, stash)| stash.shown) {
            stashes.extend(beside(session.scenario_with(&stash.follower))?.map(|other| Compared {
                number,
                name: stash.name.clone(),
                gaps: Arc::new(time_gaps(&run.frames, &other.frames)),
                run: other,
            }));
        }
        let log = session.log.as_ref().zip(run.course.as_ref().zip(run.start)).map(
            |(log, (course, start))| {
                let rows = log.drive.on(&run.scenario, course, start);
                (Arc::new(Comparison::new(rows, &run.frames)), log.drive.law(&run.scenario, course))
            },
        );
        Ok(self
            .last
            .insert(Driven { findings: findings_in(&run, *unit), run, in_game, log, stashes })
            .clone())
    }

    /// While a tuning slider moves, the game's run stays the same and is not driven again.
    fn known(&self, scenario: &Scenario) -> Option<Arc<Run>> {
        let last = self.last.as_ref()?;
        last.in_game
            .iter()
            .chain([&last.run])
            .chain(last.stashes.iter().map(|stash| &stash.run))
            .find(|run| run.scenario == *scenario)
            .cloned()
    }

    fn run(
        &mut self,
        scenario: &Scenario,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Arc<Run>, SimError> {
        self.known(scenario)
            .map_or_else(|| self.simulator.run(scenario, cancelled).map(Arc::new), Ok)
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
        runner.request(Request {
            session: session.clone(),
            shown: Vec::new(),
            hurried: false,
            unit: Default::default(),
        });
        let first = runner.take(Duration::MAX).unwrap().unwrap();
        for step in 1..=50_u8 {
            session.scenario.setup.follower.look_ahead_base = 300.0 + f32::from(step);
            runner.request(Request {
                session: session.clone(),
                shown: Vec::new(),
                hurried: false,
                unit: Default::default(),
            });
        }
        let last = runner.take(Duration::MAX).unwrap().unwrap();
        assert_eq!(last.run.scenario, session.scenario);
        assert!(Arc::ptr_eq(&last.in_game.unwrap(), &first.run));
        assert!(!runner.busy());
    }
}
