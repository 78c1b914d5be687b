//! The open session, its newest run, and the cursor on that run.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::building::Building;
use super::{Launch, Tool};
use crate::jobs::{Cure, Driven, RemedySearch, Request, Runner};
use crate::math::SpeedUnit;
use crate::session::{Bookmark, Chart, History, Session, View};
use crate::sim::{Frame, Run, SimError};

pub const PLAY_SPEEDS: [f64; 8] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const REAL_TIME: usize = 3;

pub struct Workspace {
    history: History<Session>,
    pub view: View,
    /// The session's own file, once it has one.
    file: Option<PathBuf>,
    /// The session as it was last saved or opened.
    saved: Session,
    /// The session as it was on moving to another road with nothing unsaved.
    moved: Option<Session>,
    /// Not even `saved` is in a file.
    never_saved: bool,

    runner: Runner,
    /// The session that the runner was last given, whether in a hurry, and the unit for its findings.
    requested: Option<(Session, bool, SpeedUnit)>,
    result: Option<Result<Driven, SimError>>,
    /// The run from before the last change.
    pub(super) ghost: Option<Arc<Run>>,

    ctx: egui::Context,
    remedies: Option<RemedySearch>,
    /// The finding whose remedy is under the pointer.
    pub(super) previewed: Option<usize>,
    /// The run of the cell or the point under the pointer, and the best that Auto-tune has found.
    pub glimpse: Option<Arc<Run>>,
    pub best_so_far: Option<Arc<Run>>,
    pub tool: Tool,
    /// The plot under the pointer.
    pub(super) pointed: Option<Chart>,
    /// The map shows this, in place of the run.
    pub(super) building: Option<Building>,
    /// What had to be assumed or left out in reading the road.
    pub(super) warnings: Vec<String>,

    /// The place on the road that the cursor keeps to while the run changes under it.
    anchor_m: Option<f64>,
    /// While playing, how far playback is past the cursor, in frames.
    playing: Option<f64>,
    /// An index into [`PLAY_SPEEDS`].
    pub(super) speed: usize,
}

impl Workspace {
    pub(super) fn new(launch: Launch, ctx: &egui::Context) -> Self {
        let woken = ctx.clone();
        Self {
            ctx: ctx.clone(),
            remedies: None,
            previewed: None,
            pointed: None,
            tool: Tool::Look,
            glimpse: None,
            best_so_far: None,
            building: None,
            warnings: launch.warnings,
            file: launch
                .opened
                .filter(|_| launch.saved.is_some())
                .and_then(|path| std::path::absolute(path).ok()),
            saved: launch.saved.unwrap_or_else(|| launch.session.clone()),
            moved: None,
            never_saved: launch.unsaved,
            history: History::new(launch.session),
            view: launch.view,
            runner: Runner::new(move || woken.request_repaint()),
            requested: None,
            result: None,
            ghost: None,
            anchor_m: None,
            playing: None,
            speed: REAL_TIME,
        }
    }

    pub fn session(&self) -> &Session {
        self.history.now()
    }

    pub fn history(&self) -> &History<Session> {
        &self.history
    }

    pub fn unsaved(&self) -> bool {
        self.never_saved
            || (*self.session() != self.saved && Some(self.session()) != self.moved.as_ref())
    }

    /// What is left if the unsaved work is discarded.
    pub(super) fn last_saved(&self) -> Option<&Session> {
        let on_this_road = |session: &&Session| {
            session.scenario.network.is_edit_of(&self.session().scenario.network)
        };
        self.moved
            .iter()
            .chain([&self.saved])
            .find(on_this_road)
            .filter(|_| !self.never_saved || self.file().is_some())
    }

    /// A session's file is about the road that it had, and is not saved over from another.
    pub(super) fn file(&self) -> Option<&PathBuf> {
        self.file
            .as_ref()
            .filter(|_| self.saved.scenario.network.is_edit_of(&self.session().scenario.network))
    }

    pub(super) fn saved_as(&mut self, path: PathBuf) {
        (self.saved, self.file, self.moved) =
            (self.session().clone(), std::path::absolute(path).ok(), None);
        self.never_saved = false;
    }

    /// The tuning comes along, and the step can be undone.
    pub(super) fn move_to(&mut self, fresh: Session) {
        let unsaved = self.unsaved();
        self.edit(|session| *session = session.moved_to(fresh));
        self.moved = (!unsaved).then(|| self.session().clone());
    }

    /// A file's new contents are no edit of the user's, so every step of undo gets them.
    pub(super) fn reload(&mut self, fresh: &Session) {
        let old = self.session().scenario.network.clone();
        let reload = |session: &mut Session| {
            if session.scenario.network == old {
                session.reload(fresh);
            }
        };
        self.history.rewrite(reload);
        self.moved.iter_mut().chain([&mut self.saved]).for_each(reload);
        self.ghost = self.run().cloned();
    }

    pub fn driven(&self) -> Option<&Driven> {
        self.result.as_ref()?.as_ref().ok()
    }

    pub fn failure(&self) -> Option<SimError> {
        self.result.as_ref()?.as_ref().err().copied()
    }

    /// The search for this run's remedies. It does not begin until a drag is over.
    fn search(&self) -> Option<&RemedySearch> {
        self.remedies.as_ref().filter(|search| {
            self.run().is_some_and(|run| {
                Arc::ptr_eq(run, &search.run) && run.scenario == self.session().scenario
            })
        })
    }

    pub fn cure(&self, finding: usize) -> Option<&Cure> {
        self.search()?.cures.get(finding)?.as_ref()
    }

    pub fn searching(&self) -> bool {
        self.search().is_none_or(|search| !search.job.done())
    }

    pub(super) fn look_for_remedies(&mut self, dragging: bool, wait: bool) {
        if self.search().is_none() {
            let (driven, ctx) =
                (self.driven().filter(|_| !dragging && !self.busy()), self.ctx.clone());
            self.remedies = driven.map(|driven| {
                RemedySearch::new(driven.run.clone(), driven.findings.clone(), move || {
                    ctx.request_repaint()
                })
            });
        }
        self.remedies.iter_mut().for_each(|search| search.update(wait));
    }

    pub fn second_cursor(&self) -> Option<usize> {
        Some(
            self.run()?
                .frames
                .reaching(self.view.second_cursor_m?, |frame| frame.tracking.distance_m),
        )
    }

    /// Each with the frame in which the run passes it.
    pub fn bookmarks(&self) -> impl Iterator<Item = (&Bookmark, Option<usize>)> {
        self.session()
            .bookmarks
            .iter()
            .map(|bookmark| (bookmark, self.run().and_then(|run| bookmark.frame(&run.frames))))
    }

    /// A mark on the route, at the place nearest to one on the map, or else at the cursor.
    pub(super) fn bookmark_at(&self, place_m: Option<glam::DVec2>) -> Option<Bookmark> {
        let run = self.run()?;
        let Some(place_m) = place_m else { return self.frame().map(Bookmark::at) };
        let line = &run.course.as_ref()?.centre_line;
        let station = line.nearest_on_map(place_m).station;
        let ahead_m = station.along_m - line.nearest(run.start?.position_m).station.along_m;
        let on_road = place_m.distance(station.position.truncate()) <= line.widest_side_m();
        let distance_m =
            if line.closed() { ahead_m.rem_euclid(line.length_m()) } else { ahead_m.max(0.0) };
        Some(Bookmark::new(if on_road { place_m } else { station.position.truncate() }, distance_m))
    }

    pub fn run(&self) -> Option<&Arc<Run>> {
        self.driven().map(|driven| &driven.run)
    }

    pub fn ghost(&self) -> Option<&Arc<Run>> {
        self.ghost
            .as_ref()
            .filter(|ghost| self.run().is_some_and(|run| run.scenario != ghost.scenario))
    }

    /// The frame under the cursor.
    pub fn frame(&self) -> Option<&Frame> {
        self.run()?.frames.get(self.view.frame)
    }

    pub fn last_frame(&self) -> usize {
        self.run().map_or(0, |run| run.frames.len().saturating_sub(1))
    }

    /// What is shown is not yet the session's run.
    pub fn busy(&self) -> bool {
        self.runner.busy()
    }

    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Session)) {
        let in_step = self
            .history
            .before_step()
            .is_some_and(|before| before.scenario != self.session().scenario);
        self.change(in_step, |history| history.edit(change));
    }

    pub(super) fn end_step(&mut self) {
        self.history.end_step();
    }

    pub(super) fn undo(&mut self) {
        self.change(false, History::undo);
    }

    pub(super) fn redo(&mut self) {
        self.change(false, History::redo);
    }

    fn change(&mut self, keep_ghost: bool, change: impl FnOnce(&mut History<Session>)) {
        let before = self.session().scenario.clone();
        change(&mut self.history);
        if !keep_ghost && self.session().scenario != before {
            self.ghost = self.run().cloned();
        }
        let after = &self.history.now().scenario;
        let moved = !after.network.is_edit_of(&before.network);
        if moved {
            self.tool = Tool::Look;
            self.result = None;
            self.warnings.clear();
            self.view.reset_place();
        }
        self.ghost.take_if(|_| after.setup.vehicle.size() != before.setup.vehicle.size());
        if moved || !after.route.goes_as(&before.route) {
            (self.ghost, self.playing, self.anchor_m, self.view.frame, self.view.zoom) =
                (None, None, None, 0, None);
        }
    }

    /// Asks for a run if the session has changed, and takes the newest that is ready. It waits up
    /// to `patience` for a run that it has just asked for, so that a short one shows in this frame.
    pub(super) fn sync(&mut self, patience: Duration, dragging: bool) {
        let changed = self.requested.as_ref().is_none_or(|(session, hurried, unit)| {
            session != self.session() || *unit != self.view.speed_unit || (*hurried && !dragging)
        });
        let patience = if changed && !self.runner.busy() { patience } else { Duration::ZERO };
        if changed {
            let session = self.session().clone();
            self.requested = Some((session.clone(), dragging, self.view.speed_unit));
            self.runner.request(Request {
                session,
                shown: self.view.signals(),
                hurried: dragging,
                unit: self.view.speed_unit,
            });
        }
        let on_this_road = |answer: &Result<Driven, _>| {
            answer.as_ref().map_or(true, |driven| {
                driven.run.scenario.network.is_edit_of(&self.history.now().scenario.network)
            })
        };
        let Some(answer) = self.runner.take(patience).filter(on_this_road) else { return };
        match (&answer, self.run()) {
            (Ok(driven), Some(shown)) if Arc::ptr_eq(&driven.run, shown) => {}
            (Ok(Driven { run, .. }), _) => {
                self.anchor_m =
                    self.anchor_m.or(self.frame().map(|frame| frame.tracking.distance_m));
                let anchored = self.anchor_m.map(|anchor_m| {
                    run.frames.reaching(anchor_m, |frame| frame.tracking.distance_m)
                });
                self.view.frame =
                    anchored.unwrap_or(self.view.frame).min(run.frames.len().saturating_sub(1));
            }
            (Err(_), _) => {}
        }
        self.result = Some(answer);
    }

    pub(super) fn seek(&mut self, frame: usize) {
        (self.view.frame, self.anchor_m) = (frame.min(self.last_frame()), None);
        // Zoomed plots turn the page when the cursor leaves them.
        let place = self.frame().map(|frame| self.view.axis.of(frame));
        if let Some((place, [from, to])) = place.zip(self.view.zoom)
            && !(from..=to).contains(&place)
        {
            let start = (place - (to - from) * if place > to { 0.1 } else { 0.9 }).max(0.0);
            self.view.zoom = Some([start, start + to - from]);
        }
    }

    pub fn playing(&self) -> bool {
        self.playing.is_some()
    }

    pub(super) fn set_playing(&mut self, playing: bool) {
        self.playing = playing.then_some(0.0);
        if playing && self.view.frame == self.last_frame() {
            self.seek(0);
        }
    }

    /// Moves playback on by some of the user's time.
    pub(super) fn play_for(&mut self, elapsed_s: f64) {
        let Some(ahead) = self.playing else { return };
        let ahead = ahead
            + elapsed_s * PLAY_SPEEDS[self.speed] / self.frame().map_or(1.0, |frame| frame.dt_s);
        let (now, next, breakpoint) =
            (self.view.frame, self.view.frame + ahead as usize, self.view.breakpoint);
        let stop = self
            .run()
            .filter(|_| breakpoint.pauses)
            .and_then(|run| breakpoint.first_among(&run.frames, now + 1..=next));
        self.seek(stop.unwrap_or(next));
        self.playing =
            (stop.is_none() && self.view.frame < self.last_frame()).then_some(ahead.fract());
    }
}
