//! Drives the session on a thread of its own, newest edit first.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use super::{Background, Job};
use crate::analysis::{Comparison, LawAgreement, findings_in, time_gaps};
use crate::diagnosis::Finding;
use crate::session::Session;
use crate::sim::{Run, Scenario, SimError, Simulator};
use crate::telemetry::{Recording, Signal};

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
    /// The drive log against this run, and against its driver.
    pub log: Option<(Arc<Comparison>, LawAgreement)>,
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
pub struct RunRequest {
    pub session: Session,
    /// The series of these signals are made on the thread too.
    pub shown: Vec<Signal>,
    /// A drag is under way, so there is no time to drive anything beside the run.
    pub hurried: bool,
    pub unit: crate::math::SpeedUnit,
}

type Answer = Result<Driven, SimError>;

/// What the user is told has stopped, if a run panics.
const TITLE: &str = "The run";

/// A job that drives whichever session it was last given, for as long as it is kept.
pub struct RunJob {
    /// Each request goes with its number, and its answer comes back with the same.
    requests: mpsc::Sender<(u64, RunRequest)>,
    answers: Job<(u64, Answer)>,
    /// The number of the newest request.
    asked: Arc<AtomicU64>,
    /// The number of the newest answer that has been taken.
    answered: u64,
}

impl RunJob {
    pub fn new(background: &Background) -> Self {
        let mut worker = Worker::default();
        Self::driving_with(background, move |request, overtaken| {
            // If it panics, what it had cached goes with it.
            let mut busy = std::mem::take(&mut worker);
            let answer = busy.drive(request, overtaken);
            worker = busy;
            answer
        })
    }

    fn driving_with(
        background: &Background,
        mut drive: impl FnMut(&RunRequest, &dyn Fn() -> bool) -> Answer + Send + 'static,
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

    pub fn request(&mut self, request: RunRequest) {
        let number = self.asked.fetch_add(1, Ordering::Relaxed) + 1;
        self.requests.send((number, request)).expect("the thread outlives every panic of a run");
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
            let left = patience.saturating_sub(began.elapsed());
            let Some((number, answer)) = self.answers.next_within(left) else { break };
            self.answered = number;
            newest = Some(answer);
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
        RunRequest { session, shown, hurried, unit }: &RunRequest,
        cancelled: &dyn Fn() -> bool,
    ) -> Answer {
        // The map draws these, and must not make them on the window's thread.
        session.scenario.network.outlines();
        let run = self.run(&session.scenario, cancelled)?;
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
            stashes.extend(beside(session.scenario.with_tuning(stash.tuning.clone()))?.map(
                |other| Compared {
                    number,
                    name: stash.name.clone(),
                    gaps: Arc::new(time_gaps(&run.frames, &other.frames)),
                    run: other,
                },
            ));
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
            setup.set(
                setup.param("LookAheadBase").unwrap(),
                crate::params::Value::Number(300.0 + f32::from(step)),
            );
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
            Worker::default().drive(request, overtaken)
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
