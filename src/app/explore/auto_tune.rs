//! Auto-tune in the window: starting it, watching it, and applying its result.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use egui::{Button, Grid, Label, RichText, Ui};
use lucide_icons::Icon;

use crate::analysis::tune::{self, CaseResult, TuneError, TuneRequest, Tuned};
use crate::app::background::background;
use crate::app::state::AppState;
use crate::app::theme::Palette;
use crate::app::widgets::{caption, command_icon, heading, progress_bar, split_row, trial_text};
use crate::app::{Command, Workspace};
use crate::jobs::Job;
use crate::session::{Bookmark, Edit};
use crate::sim::{Progress, Run, Scenario};

/// The best run so far is recorded no more often than this, since that takes from the search.
const PREVIEW_EVERY: Duration = Duration::from_millis(300);

/// What a search reports to the window.
enum TuneUpdate {
    /// A run with the best tuning so far.
    Best(Arc<Run>),
    Done(Result<Box<Tuned>, TuneError>),
}

/// A search that is under way.
struct RunningTune {
    request: TuneRequest,
    job: Job<TuneUpdate>,
}

/// A search that has given a tuning.
struct FinishedTune {
    request: TuneRequest,
    tuned: Box<Tuned>,
}

/// The window's search for a tuning, and the result of the last one.
#[derive(Default)]
pub struct AutoTune {
    /// Further roads that the tuning must hold on. Only their networks and routes count.
    pub other_roads: Vec<Scenario>,
    running: Option<RunningTune>,
    last: Option<FinishedTune>,
}

/// Whether the request was for this road, car and conditions.
fn is_for(request: &TuneRequest, work: &Workspace) -> bool {
    request.roads[0] == work.session().scenario.with_tuning(request.roads[0].setup.tuning.clone())
}

/// Searches, and reports the best run so far every now and then.
fn search(request: &TuneRequest, progress: &Progress, report: &(dyn Fn(TuneUpdate) + Sync)) {
    let shown = Mutex::new(None::<Instant>);
    let tuned = tune::tune(request, progress, &|tuning| {
        let Ok(mut shown) = shown.lock() else { return };
        if shown.is_none_or(|at| at.elapsed() > PREVIEW_EVERY) {
            let mut scenario = request.roads[0].clone();
            scenario.setup.tuning = tuning.clone();
            if let Ok(run) = scenario.run() {
                report(TuneUpdate::Best(Arc::new(run)));
            }
            *shown = Some(Instant::now());
        }
    });
    report(TuneUpdate::Done(tuned.map(Box::new)));
}

impl AutoTune {
    /// Starts a search in the background, in place of any that is running.
    pub fn start(&mut self, state: &AppState) {
        let session = state.work.session();
        let setup = &session.scenario.setup;
        let others =
            self.other_roads.iter().map(|road| Scenario { setup: setup.clone(), ..road.clone() });
        let request = session.tune_request(others);
        let asked = request.clone();
        let job = background(&state.ctx)
            .start("Auto-tune", move |progress, report| search(&asked, progress, report));
        self.running = Some(RunningTune { request, job });
        self.last = None;
    }

    /// Takes what the search has reported, and stops one that is out of date.
    pub fn update(&mut self, state: &mut AppState) {
        if self.running.as_ref().is_some_and(|running| !is_for(&running.request, &state.work)) {
            self.running = None;
            let why = "Auto-tune was stopped, since the road, the car or the conditions changed";
            state.notices.warn(why);
        }
        let updates = self.running.as_mut().map(|running| running.job.take()).unwrap_or_default();
        for update in updates {
            state.ctx.request_repaint();
            match update {
                TuneUpdate::Best(run) => state.work.previews.best_so_far = Some(run),
                TuneUpdate::Done(tuned) => self.take_result(state, tuned),
            }
        }
        // A job that ends with no result has panicked.
        if self.running.as_ref().is_some_and(|running| running.job.done()) {
            self.running = None;
        }
        if self.running.is_none() {
            state.work.previews.best_so_far = None;
        }
    }

    fn take_result(&mut self, state: &mut AppState, tuned: Result<Box<Tuned>, TuneError>) {
        let Some(RunningTune { request, .. }) = self.running.take() else { return };
        match tuned {
            Ok(tuned) => {
                state.work.edit_as_step(Edit::Tuned(tuned.tuning.clone().into()));
                self.last = Some(FinishedTune { request, tuned });
            }
            Err(TuneError::Cancelled) => {}
            Err(error) => state.notices.fail(format!("Auto-tune: {error}")),
        }
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Stops any search, and hides the last result.
    pub fn dismiss(&mut self) {
        self.running = None;
        self.last = None;
    }

    /// It takes no room unless it is running, or its result is what the sliders have.
    pub fn show(&self, ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
        let applied = self.last.as_ref().filter(|FinishedTune { request, tuned }| {
            is_for(request, work) && tuned.tuning == work.session().scenario.setup.tuning
        });
        if self.running.is_none() && applied.is_none() {
            return;
        }
        let buttons = |ui: &mut Ui| {
            if applied.is_some() {
                command_icon(ui, Icon::X, false, Command::DismissAutoTune, commands);
            }
            command_icon(ui, Icon::Settings2, false, Command::ShowTuneOptions, commands);
        };
        split_row(ui, 20.0, buttons, |ui| {
            ui.label(heading(ui, "Auto-tune"));
        });
        if let Some(RunningTune { request, job }) = &self.running {
            ui.label(caption(format!("Looking for {}.", request.sentence(&[]))));
            ui.horizontal(|ui| progress_bar(ui, &job.progress));
            if let Some(run) = &work.previews.best_so_far {
                let text = format!("Best so far: {}", trial_text(&Ok(run.summary)));
                ui.label(caption(text).color(Palette::of(ui).pass));
            }
        } else if let Some(FinishedTune { request, tuned }) = applied {
            result(ui, request, tuned, work, commands);
        }
        ui.separator();
    }
}

/// Says whether the goal was met and, if not, offers the place and a remedy.
fn result(
    ui: &mut Ui,
    request: &TuneRequest,
    tuned: &Tuned,
    work: &Workspace,
    commands: &mut Vec<Command>,
) {
    let palette = Palette::of(ui);
    let goal = tuned.sentence(request);
    if let Some(shortfall) = &tuned.shortfall {
        ui.label(caption(format!("Not met: {goal}. {}", shortfall.message)).color(palette.warning));
        let place = Bookmark::new(shortfall.position_m, shortfall.distance_m);
        let run = work.run().filter(|_| shortfall.road == 0);
        if let Some(frame) = run.and_then(|run| place.frame(&run.frames))
            && ui.small_button("Go there").clicked()
        {
            commands.push(Command::Seek(frame));
        }
        if let Some(remedy) = &shortfall.remedy
            && ui.add(Button::new(format!("Try {}", remedy.changes())).small().wrap()).clicked()
        {
            commands.push(Edit::remedy(remedy).into());
        }
    } else {
        ui.label(caption(format!("Met: {goal}.")).color(palette.pass));
    }
    case_table(ui, request, tuned);
}

/// The time, worst error and sideways acceleration of each case that the tuning was tried in.
fn case_table(ui: &mut Ui, request: &TuneRequest, tuned: &Tuned) {
    let palette = Palette::of(ui);
    let small = |text: String| RichText::new(text).small();
    Grid::new("cases").spacing([8.0, 1.0]).min_col_width(0.0).min_row_height(14.0).show(ui, |ui| {
        for CaseResult { case, summary } in &tuned.results {
            let road = &request.roads[case.road].network.name;
            let name = if case.is_as_set && request.roads.len() > 1 { road } else { &case.name };
            ui.scope(|ui| {
                ui.set_width(104.0);
                ui.add(Label::new(caption(name)).wrap());
            });
            match summary.failure(&case.setup.conditions) {
                None => ui.label(small(format!("{:.1} s", summary.ending.time_s))),
                Some(failure) => ui
                    .label(small("fails".into()).color(palette.fail))
                    .on_hover_text(failure.title()),
            };
            ui.label(small(format!("{:.2} m", summary.max_error_m())));
            ui.label(small(format!("{:.2} g", summary.sideways_g)));
            ui.end_row();
        }
    });
}
