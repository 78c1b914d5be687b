//! The open session with all that the window shows of it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use glam::DVec2;

use super::playback::Playback;
use super::runs::Runs;
use super::save_state::SaveState;
use crate::analysis::Margin;
use crate::app::Tool;
use crate::app::building::Building;
use crate::app::code::{Local, LocalPlots};
use crate::jobs::{Background, Cure, Driven};
use crate::script::Fault;
use crate::session::{Bookmark, Chart, Edit, History, OpenedSession, Session, View};
use crate::sim::{Run, Scenario, SimError};
use crate::telemetry::{Frame, Moment};

/// Runs that the user is offered, which are drawn over their own.
#[derive(Default)]
pub struct Previews {
    /// The finding whose remedy is under the pointer.
    pub remedy: Option<usize>,
    /// The run of the cell or the point under the pointer.
    pub hover_preview: Option<Arc<Run>>,
    /// The best that Auto-tune has found, while it searches.
    pub best_so_far: Option<Arc<Run>>,
}

/// What the panels draw. It keeps its parts in step as the session changes.
pub struct Workspace {
    history: History<Session>,
    save_state: SaveState,
    runs: Runs,
    pub view: View,
    pub playback: Playback,
    pub previews: Previews,
    /// The values of the driver's code that the user has plotted.
    pub(in crate::app) plotted_locals: Vec<Local>,
    /// Those values over the run, once they have been worked out.
    pub(in crate::app) local_plots: Option<LocalPlots>,
    /// What a click on the map does.
    pub tool: Tool,
    /// The plot under the pointer.
    pub(in crate::app) hovered_plot: Option<Chart>,
    /// The map shows this, in place of the run.
    pub(in crate::app) building: Option<Building>,
    /// What had to be assumed or left out in reading the road.
    pub(in crate::app) warnings: Vec<String>,
}

/// What is shown.
impl Workspace {
    pub(in crate::app) fn new(opened: OpenedSession, background: Background) -> Self {
        Self {
            save_state: SaveState::new(&opened),
            history: History::new(opened.session),
            runs: Runs::new(background),
            view: opened.view,
            playback: Playback::default(),
            previews: Previews::default(),
            plotted_locals: Vec::new(),
            local_plots: None,
            tool: Tool::Look,
            hovered_plot: None,
            building: None,
            warnings: opened.warnings,
        }
    }

    pub fn session(&self) -> &Session {
        self.history.now()
    }

    pub fn history(&self) -> &History<Session> {
        &self.history
    }

    /// Closing the session would lose work.
    pub fn unsaved(&self) -> bool {
        self.save_state.is_unsaved(self.session())
    }

    /// What is left if the unsaved work is discarded.
    pub(in crate::app) fn last_saved(&self) -> Option<&Session> {
        self.save_state.last_saved(self.session())
    }

    /// The file that Save writes to.
    pub(in crate::app) fn file(&self) -> Option<&PathBuf> {
        self.save_state.file(self.session())
    }

    /// The newest run, and those that are shown beside it.
    pub fn driven(&self) -> Option<&Driven> {
        self.runs.driven()
    }

    /// The newest run. While [`Self::busy`], it is of an earlier state of the session.
    pub fn run(&self) -> Option<&Arc<Run>> {
        self.runs.run()
    }

    /// The run from before the last change.
    pub fn ghost(&self) -> Option<&Arc<Run>> {
        self.runs.ghost()
    }

    /// Why there is no run.
    pub fn failure(&self) -> Option<SimError> {
        self.runs.failure()
    }

    /// What the driver's code did that ended the run, if the run is of that code.
    pub fn driver_fault(&self) -> Option<Fault> {
        let run = self.run()?;
        let is_current =
            run.scenario.setup.tuning.has_driver_of(&self.session().scenario.setup.tuning);
        run.summary.ending.fault.filter(|_| is_current)
    }

    /// What is shown is not yet the session's run.
    pub fn busy(&self) -> bool {
        self.runs.busy()
    }

    /// The scenario whose roads the map draws. The outlines of an edited road are made along with
    /// its run, so until that is ready the road of the last run stands in.
    pub(in crate::app) fn scenario_to_draw(&self) -> &Scenario {
        let now = &self.session().scenario;
        match self.run() {
            Some(run) if run.scenario.network != now.network => &run.scenario,
            _ => now,
        }
    }

    /// The remedy for a finding of the run, once one has been found.
    pub fn cure(&self, finding: usize) -> Option<&Cure> {
        self.runs.remedies(self.session())?.cures.get(finding)?.as_ref()
    }

    /// More remedies may yet be found.
    pub fn searching(&self) -> bool {
        self.runs.remedies(self.session()).is_none_or(|search| !search.is_done())
    }

    /// `None` until it has been worked out, and for a run that does not finish.
    pub fn margin(&self) -> Option<Margin> {
        self.runs.remedies(self.session())?.margin
    }

    /// The frame under the cursor.
    pub fn frame(&self) -> Option<&Frame> {
        self.run()?.frames.get(self.view.frame)
    }

    /// The frame under the cursor, with what its driver recorded there.
    pub fn moment(&self) -> Option<Moment<'_>> {
        self.run()?.moment(self.view.frame)
    }

    pub fn last_frame(&self) -> usize {
        self.run().map_or(0, |run| run.frames.len().saturating_sub(1))
    }

    /// The frame under the second cursor.
    pub fn second_cursor(&self) -> Option<usize> {
        let distance_m = self.view.second_cursor_m?;
        Some(self.run()?.frames.reaching(distance_m, |frame| frame.tracking.distance_m))
    }

    /// Each bookmark, with the frame in which the run passes it.
    pub fn bookmarks(&self) -> impl Iterator<Item = (&Bookmark, Option<usize>)> {
        let bookmarks = self.session().bookmarks.iter();
        bookmarks.map(|bookmark| (bookmark, self.run().and_then(|run| bookmark.frame(&run.frames))))
    }

    /// A mark on the route, at the place nearest to one on the map, or else at the cursor.
    pub(in crate::app) fn bookmark_at(&self, place_m: Option<DVec2>) -> Option<Bookmark> {
        match place_m {
            Some(place_m) => Bookmark::near(self.run()?, place_m),
            None => self.frame().map(Bookmark::at),
        }
    }
}

/// Changes to the session.
impl Workspace {
    /// Makes an edit, as part of the step of undo that is under way.
    pub(in crate::app) fn edit(&mut self, edit: Edit) {
        // Through a drag, the ghost stays the run from before it.
        let before_step = self.history.before_step();
        let in_step = before_step.is_some_and(|before| before.scenario != self.session().scenario);
        self.change(in_step, |history| history.edit(|session| edit.apply(session)));
    }

    /// Makes an edit that is a step of undo by itself.
    pub(in crate::app) fn edit_as_step(&mut self, edit: Edit) {
        self.end_step();
        self.edit(edit);
        self.end_step();
    }

    pub(in crate::app) fn end_step(&mut self) {
        self.history.end_step();
    }

    pub(in crate::app) fn undo(&mut self) {
        self.change(false, History::undo);
    }

    pub(in crate::app) fn redo(&mut self) {
        self.change(false, History::redo);
    }

    /// Moves to the road of `fresh`. The tuning comes along, and the step can be undone.
    pub(in crate::app) fn move_to(&mut self, fresh: Box<Session>) {
        let was_saved = !self.unsaved();
        self.edit(Edit::MoveTo(fresh));
        self.save_state.note_move(was_saved.then(|| self.history.now().clone()));
    }

    /// A file's new contents are no edit of the user's, so every step of undo gets them.
    pub(in crate::app) fn reload(&mut self, fresh: Arc<Session>) {
        let old = self.session().scenario.network.clone();
        let reload = |session: &mut Session| {
            if session.scenario.network == old {
                Edit::Reload(fresh.clone()).apply(session);
            }
        };
        self.history.rewrite(reload);
        self.save_state.rewrite(reload);
        self.runs.keep_as_ghost();
    }

    /// `session` has been written to `path`. Edits that were made meanwhile stay unsaved.
    pub(in crate::app) fn saved_as(&mut self, session: Session, path: PathBuf) {
        self.save_state = SaveState::written(session, path);
    }

    /// Changes the history, and drops whatever was about the road, the car or the route before.
    fn change(&mut self, keep_ghost: bool, change: impl FnOnce(&mut History<Session>)) {
        let before = self.session().scenario.clone();
        change(&mut self.history);
        let after = &self.history.now().scenario;
        if !keep_ghost && *after != before {
            self.runs.keep_as_ghost();
        }
        if !after.setup.tuning.has_driver_of(&before.setup.tuning) {
            self.view.bind_signals(&after.setup.tuning);
        }
        let moved = !after.network.is_edit_of(&before.network);
        if moved {
            self.tool = Tool::Look;
            self.runs.clear();
            self.warnings.clear();
            self.view.reset_place();
        }
        if after.setup.vehicle.size() != before.setup.vehicle.size() {
            self.runs.drop_ghost();
        }
        if moved || !after.route.goes_as(&before.route) {
            self.runs.drop_ghost();
            self.playback.rewind(&mut self.view);
        }
    }
}

/// Runs and playback.
impl Workspace {
    /// Brings the run up to date, waiting up to `patience` for one that has just been asked for.
    pub(in crate::app) fn sync(&mut self, patience: Duration, dragging: bool) {
        let cursor_m = self.frame().map(|frame| frame.tracking.distance_m);
        if let Some(run) = self.runs.sync(self.history.now(), &self.view, patience, dragging) {
            self.playback.keep_place(&mut self.view, cursor_m, &run.frames);
        }
    }

    pub(in crate::app) fn look_for_remedies(&mut self, dragging: bool) {
        self.runs.look_for_remedies(self.history.now(), dragging);
    }

    /// Plots a value of the driver's code, or closes its plot.
    pub(in crate::app) fn toggle_plot(&mut self, local: Local) {
        if self.plotted_locals.contains(&local) {
            self.plotted_locals.retain(|plotted| *plotted != local);
        } else {
            self.plotted_locals.push(local);
        }
    }

    pub(in crate::app) fn drop_ghost(&mut self) {
        self.runs.drop_ghost();
    }

    pub(in crate::app) fn seek(&mut self, frame: usize) {
        self.playback.seek(&mut self.view, self.runs.run().map(|run| &run.frames), frame);
    }

    pub(in crate::app) fn play(&mut self) {
        self.playback.play(&mut self.view, self.runs.run().map(|run| &run.frames));
    }

    /// Moves playback on by some of the user's time.
    pub(in crate::app) fn play_for(&mut self, elapsed_s: f64) {
        self.playback.advance(&mut self.view, self.runs.run().map(|run| &run.frames), elapsed_s);
    }
}
