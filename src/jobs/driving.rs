//! Driving a session, and the runs that are shown beside its own.

use std::sync::Arc;

use crate::analysis::{Comparison, LawAgreement, findings_in, time_gaps};
use crate::diagnosis::Finding;
use crate::math::SpeedUnit;
use crate::session::{Log, Session, Stash};
use crate::sim::{Run, Scenario, SimError, Simulator};
use crate::telemetry::{Recording, Signal};

/// What the window wants driven.
#[derive(Clone, Debug)]
pub struct RunRequest {
    pub session: Session,
    /// The signals that are on screen, whose series are made in the background too.
    pub shown: Vec<Signal>,
    /// A drag is under way, so there is no time to drive anything beside the run.
    pub hurried: bool,
    /// The unit of the speeds in the findings.
    pub unit: SpeedUnit,
}

/// A session's run, and what is shown beside it.
#[derive(Clone, Debug)]
pub struct Driven {
    pub run: Arc<Run>,
    /// The run with the tuning that the user came in with, unless that is this one or the request
    /// was hurried.
    pub in_game: Option<Arc<Run>>,
    pub findings: Vec<Finding>,
    pub log: Option<LogMatch>,
    /// The stashes that are ticked.
    pub stashes: Vec<StashRun>,
}

/// How a drive log compares with a run.
#[derive(Clone, Debug)]
pub struct LogMatch {
    /// The log's rows, and their gap to the run.
    pub comparison: Arc<Comparison>,
    /// Whether the log's controls are what this driver would have given.
    pub law: LawAgreement,
}

/// A stash that is driven beside the run.
#[derive(Clone, Debug)]
pub struct StashRun {
    /// Its index among all the stashes.
    pub number: usize,
    pub name: String,
    pub run: Arc<Run>,
    /// Frames of the session's run, each with the stash's time gap at that place.
    pub gaps: Arc<Recording>,
}

/// Answers requests. It keeps its last answer, so that a run that has not changed is not driven again.
#[derive(Default)]
pub struct SessionRunner {
    simulator: Simulator,
    last: Option<Driven>,
}

impl SessionRunner {
    pub fn drive(
        &mut self,
        RunRequest { session, shown, hurried, unit }: &RunRequest,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Driven, SimError> {
        // The map draws these, and must not make them on the window's thread.
        session.scenario.network.outlines();
        let run = self.run(&session.scenario, cancelled)?;
        for &signal in shown {
            run.frames.series(signal);
        }
        let in_game = match session.in_game_scenario() {
            Some(scenario) => self.run_beside(&scenario, *hurried, cancelled)?,
            None => None,
        };
        let mut stashes = Vec::new();
        let ticked = session.stashes.iter().enumerate().filter(|(_, stash)| stash.shown);
        for (number, stash) in ticked.take(Stash::MAX_SHOWN) {
            let scenario = session.scenario.with_tuning(stash.tuning.clone());
            if let Some(other) = self.run_beside(&scenario, *hurried, cancelled)? {
                let gaps = Arc::new(time_gaps(&run.frames, &other.frames));
                stashes.push(StashRun { number, name: stash.name.clone(), run: other, gaps });
            }
        }
        let log = session.log.as_ref().and_then(|log| match_log(log, &run));
        let driven = Driven { findings: findings_in(&run, *unit), run, in_game, log, stashes };
        self.last = Some(driven.clone());
        Ok(driven)
    }

    fn run(
        &mut self,
        scenario: &Scenario,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Arc<Run>, SimError> {
        match self.known(scenario) {
            Some(run) => Ok(run),
            None => self.simulator.run(scenario, cancelled).map(Arc::new),
        }
    }

    /// A run to compare with. `None` if it cannot be driven, or in a hurry has not been already.
    fn run_beside(
        &mut self,
        scenario: &Scenario,
        hurried: bool,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Arc<Run>>, SimError> {
        if hurried {
            return Ok(self.known(scenario));
        }
        match self.run(scenario, cancelled) {
            Err(SimError::Cancelled) => Err(SimError::Cancelled),
            driven => Ok(driven.ok()),
        }
    }

    /// The run of a scenario, if the last answer has it. While a slider moves, the game's run does not change.
    fn known(&self, scenario: &Scenario) -> Option<Arc<Run>> {
        let last = self.last.as_ref()?;
        let stashes = last.stashes.iter().map(|stash| &stash.run);
        let mut runs = last.in_game.iter().chain([&last.run]).chain(stashes);
        runs.find(|run| run.scenario == *scenario).cloned()
    }
}

/// `None` if the run has no route to lay the log on.
fn match_log(log: &Log, run: &Run) -> Option<LogMatch> {
    let course = run.course.as_ref()?;
    let rows = log.drive.on(&run.scenario, course, run.start?);
    let comparison = Arc::new(Comparison::new(rows, &run.frames));
    Some(LogMatch { comparison, law: log.drive.law(&run.scenario, course) })
}
