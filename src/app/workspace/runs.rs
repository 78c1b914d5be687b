//! A session's newest run, the one before it, and the remedies for its findings.

use std::sync::Arc;
use std::time::Duration;

use crate::jobs::{Background, Driven, RemedySearch, RunJob, RunRequest};
use crate::session::{Session, View};
use crate::sim::{Run, SimError};

/// Keeps the runs that are shown up with the session.
pub struct Runs {
    background: Background,
    job: RunJob,
    /// What the job was last asked for.
    requested: Option<RunRequest>,
    result: Option<Result<Driven, SimError>>,
    /// The run from before the last change.
    ghost: Option<Arc<Run>>,
    remedies: Option<RemedySearch>,
}

impl Runs {
    pub fn new(background: Background) -> Self {
        Self {
            job: RunJob::new(&background),
            background,
            requested: None,
            result: None,
            ghost: None,
            remedies: None,
        }
    }

    pub fn driven(&self) -> Option<&Driven> {
        self.result.as_ref()?.as_ref().ok()
    }

    pub fn run(&self) -> Option<&Arc<Run>> {
        self.driven().map(|driven| &driven.run)
    }

    pub fn failure(&self) -> Option<SimError> {
        self.result.as_ref()?.as_ref().err().copied()
    }

    pub fn busy(&self) -> bool {
        self.job.busy()
    }

    /// The run from before the last change, unless it is the same as this one.
    pub fn ghost(&self) -> Option<&Arc<Run>> {
        let run = self.run()?;
        self.ghost.as_ref().filter(|ghost| ghost.scenario != run.scenario)
    }

    /// The run that is shown becomes the ghost.
    pub fn keep_as_ghost(&mut self) {
        self.ghost = self.run().cloned();
    }

    pub fn drop_ghost(&mut self) {
        self.ghost = None;
    }

    /// Shows nothing until the next run is ready.
    pub fn clear(&mut self) {
        self.result = None;
    }

    /// Asks for a run if the session has changed, and takes the newest that is ready.
    ///
    /// It waits up to `patience` for a run that it has just asked for, so that a short one shows
    /// in this frame. It gives the run that is shown from now on, if that is a new one.
    pub fn sync(
        &mut self,
        session: &Session,
        view: &View,
        patience: Duration,
        dragging: bool,
    ) -> Option<Arc<Run>> {
        let changed = self.requested.as_ref().is_none_or(|last| {
            last.session != *session || last.unit != view.speed_unit || (last.hurried && !dragging)
        });
        let patience = if changed && !self.busy() { patience } else { Duration::ZERO };
        if changed {
            let request = RunRequest {
                session: session.clone(),
                shown: view.signals(&session.scenario.setup.tuning),
                hurried: dragging,
                unit: view.speed_unit,
            };
            self.requested = Some(request.clone());
            self.job.request(request);
        }

        let answer = self.job.take(patience)?;
        let run = answer.as_ref().ok().map(|driven| driven.run.clone());
        if run
            .as_ref()
            .is_some_and(|run| !run.scenario.network.is_edit_of(&session.scenario.network))
        {
            return None;
        }
        let new_run = run.filter(|run| self.run().is_none_or(|shown| !Arc::ptr_eq(run, shown)));
        self.result = Some(answer);
        new_run
    }

    /// The search for remedies, if it is for the run of this session.
    pub fn remedies(&self, session: &Session) -> Option<&RemedySearch> {
        let run = self.run().filter(|run| run.scenario == session.scenario)?;
        let unit = self.requested.as_ref()?.unit;
        self.remedies.as_ref().filter(|search| Arc::ptr_eq(run, &search.run) && search.unit == unit)
    }

    /// Takes what the search has found, the tested cause included. A new one does not begin until a drag is over.
    pub fn look_for_remedies(&mut self, session: &Session, dragging: bool) {
        if self.remedies(session).is_none() {
            let settled = self.run().filter(|_| !dragging && !self.busy());
            self.remedies = settled.zip(self.requested.as_ref()).map(|(run, request)| {
                RemedySearch::new(run.clone(), request.unit, &self.background)
            });
        }
        let Some(search) = &mut self.remedies else { return };
        search.update();
        if let (Some(Ok(driven)), Some(tested)) = (&mut self.result, &search.findings)
            && driven.findings != *tested
        {
            driven.findings.clone_from(tested);
        }
    }
}
