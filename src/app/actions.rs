//! Handing each command to the part of the window that carries it out.

use std::path::PathBuf;

use egui::ViewportCommand;

use super::background::background;
use super::dialogs::{CommandPalette, Dialog, Reading};
use super::files::{FileAction, FileBrowser, Leaving};
use super::map::NoteDraft;
use super::state::AppState;
use super::stills::Subject;
use super::{App, Command, Pane, Tool, Workspace, road_editing};
use crate::driver::file::DriverFile;
use crate::formats::drive_log::LogChoice;
use crate::formats::parameters::line;
use crate::jobs;
use crate::script::BuiltInDriver;
use crate::session::{Bookmark, DriverChoice, Edit, OpenedSession};

/// One press of a zoom key changes the map's scale by this factor.
const ZOOM_STEP: f64 = 1.6;
/// The sizes that text and controls may have, in tenths of the usual size.
const SCALE_TENTHS: [f32; 2] = [6.0, 25.0];

impl App {
    pub(super) fn execute(&mut self, command: Command) {
        let Some(command) = self.saver.hold_back(command) else { return };
        let state = &mut self.state;
        let work = &mut state.work;
        match command {
            Command::Browse(action) => self.browser.browse(state, action),
            Command::TypePath(action) => FileBrowser::ask_to_type(state, action),
            Command::UseFile(action, path) => self.use_file(action, path),
            Command::OpenPath(path) => self.use_file(FileAction::Open, path),
            Command::OpenAs(path, how) => self.opener.open_as(state, path, how),
            Command::OpenLog(path, choice) => self.opener.open_log(state, path, choice),
            Command::OpenSample(sample) => {
                state.send(Command::Leave(Leaving::Open(OpenedSession::sample(sample).into())));
            }
            Command::Paste(text) => self.opener.paste(state, text),
            Command::AskForPaste => state.ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::Save => self.saver.save(state, None),
            Command::Recover => self.autosave.recover(state),
            Command::SetRecoveryAside => self.autosave.set_found_aside(state),

            Command::Quit => state.send(Command::Leave(Leaving::Quit)),
            Command::Leave(leaving) => {
                if work.unsaved() && leaving.drops_work_of(work.session()) {
                    state.dialog = Some(Dialog::Unsaved(leaving));
                } else {
                    self.leave(leaving);
                }
            }
            Command::SaveAndLeave(leaving) => self.saver.save(state, Some(leaving)),
            Command::DiscardAndLeave(leaving) => self.leave(leaving),
            Command::Dismiss => self.saver.cancel(),

            Command::ShowReading => state.dialog = reading_dialog(work),
            Command::ShowSketch => state.dialog = Some(Dialog::Sketch(Default::default())),
            Command::ShowExport => state.dialog = Some(Dialog::Export(Default::default())),
            Command::ShowTuneOptions => state.dialog = Some(Dialog::TuneOptions),
            Command::AskToStash => state.dialog = Some(Dialog::StashName(Default::default())),
            Command::ShowKeys => state.dialog = Some(Dialog::Keys),
            Command::ShowPalette => {
                state.dialog = Some(Dialog::Palette(CommandPalette::new(work, &state.recent)));
            }

            Command::Edit(edit) => work.edit(edit),
            Command::Undo => work.undo(),
            Command::Redo => work.redo(),
            Command::FitCar => self.fitter.start(state),

            Command::ShowCode(line) => {
                if work.session().code().is_none() {
                    // The follower is not a driver file, but there is one that has its law.
                    let editable = DriverFile::built_in(BuiltInDriver::FOLLOWER_EDITABLE);
                    work.edit_as_step(DriverChoice::of(editable).into());
                    state.notices.tell("This is follower-editable, the follower's law as code");
                }
                self.code_editor.open_at(work, line);
            }
            Command::ShowFault => {
                work.seek(work.last_frame());
                self.code_editor.open_at(work, None);
            }
            Command::HideCode => self.code_editor.open = false,
            Command::OpenCode(code) => {
                work.edit_as_step(Edit::code(work.session(), *code));
                self.code_editor.open_at(work, None);
            }
            Command::SaveCode => self.source_file.save(state),
            Command::PlotLocal(local) => {
                work.toggle_plot(local);
                self.explorer.pane = Pane::Plots;
            }

            Command::AutoTune => self.explorer.auto_tune.start(state),
            Command::DismissAutoTune => self.explorer.auto_tune.dismiss(),
            Command::AddTuneRoad(road) => {
                self.explorer.auto_tune.other_roads.push(*road);
                state.send(Command::ShowTuneOptions);
            }
            Command::FindTradeOff => self.explorer.find_trade_off(state),
            Command::Pane(pane) => self.explorer.toggle_pane(state, pane),
            Command::Use(param) => self.explorer.in_use = Some(param),

            Command::Tool(Tool::Draw(None)) => state.send(Command::Leave(Leaving::Draw)),
            Command::Tool(tool) => road_editing::choose_tool(work, tool, self.map.camera()),
            Command::Escape => {
                let selected = matches!(work.tool, Tool::Edit(Some(_)));
                let tool = if selected { Tool::Edit(None) } else { Tool::Look };
                road_editing::choose_tool(work, tool, self.map.camera());
            }
            Command::EditRoad(edit) => road_editing::edit_road(state, edit),
            Command::BeginRoad(ends) => road_editing::begin_road(work, ends),
            Command::DeleteSelected => road_editing::delete_selected(state),
            Command::CompareCurves => work.view.compare_curves = !work.view.compare_curves,

            Command::Picture(to, subject) => {
                let hovered_map = self.map.pointer_m.map(|_| Subject::Map);
                let hovered_plot = work.hovered_plot.take().map(Subject::Plot);
                let subject = subject.or(hovered_map).or(hovered_plot).unwrap_or(Subject::Window);
                self.pictures.take(state, to, subject, self.map.size());
            }
            Command::LeaveRoadOut(capture, path) => self.pictures.save(state, capture, path, false),
            Command::Copy { what, text } => {
                state.ctx.copy_text(text);
                state.notices.tell(format!("Copied {what}"));
            }
            Command::CopyTuning => {
                let text = line::write(&work.session().scenario.setup.tuning);
                let what = "the tuning as one line. Ctrl+V applies it".into();
                state.send(Command::Copy { what, text });
            }
            Command::ShareCode => work.view.shares_code = !work.view.shares_code,
            Command::CompareWith(against) => work.view.against = against,
            Command::Pin { note, at_m } => {
                if let Some(bookmark) = work.bookmark_at(at_m.or(self.map.pointer_m)) {
                    let index = work.session().bookmarks.len();
                    self.map.note_draft = note.then(|| NoteDraft::new(index));
                    work.edit(Edit::AddBookmark(bookmark.with_arrow()));
                }
            }
            Command::Bookmark => {
                if let Some(bookmark) = work.frame().map(Bookmark::at) {
                    work.edit(Edit::AddBookmark(bookmark));
                }
            }

            Command::PlayPause if work.playback.is_playing() => work.playback.pause(),
            Command::PlayPause => work.play(),
            Command::ChangeSpeed(steps) => work.playback.change_speed(steps),
            Command::Step(frames) => {
                work.playback.pause();
                work.seek(work.view.frame.saturating_add_signed(frames));
            }
            Command::Seek(frame) => work.seek(frame),
            Command::SeekEnd => work.seek(work.last_frame()),
            Command::SeekWorst => {
                let errors = work.run().and_then(|run| run.summary.errors);
                work.seek(errors.map_or(0, |errors| errors.worst_frame));
            }
            Command::SeekBreak { forward } => seek_break(state, forward),
            Command::Break(breakpoint) => work.view.breakpoint = breakpoint,
            Command::SecondCursor => {
                work.view.second_cursor_m = match work.view.second_cursor_m {
                    Some(_) => None,
                    None => work.frame().map(|frame| frame.tracking.distance_m),
                };
            }
            Command::Preview(finding) => work.previews.remedy = finding,
            Command::Building(building) => work.building = building,

            Command::Zoom { closer } => {
                self.map.zoom(&mut work.view, if closer { ZOOM_STEP } else { 1.0 / ZOOM_STEP });
            }
            Command::Fit => {
                work.view.camera = None;
                work.view.follow_car = false;
                work.view.zoom = None;
            }
            Command::FollowCar => self.map.toggle_follow(&mut work.view),
            Command::SwitchAxis => {
                let run = work.run().cloned();
                work.view.switch_axis(run.as_ref().map(|run| &run.frames));
            }
            Command::DropGhost => work.drop_ghost(),
            Command::Theme(theme) => state.ctx.set_theme(theme),
            Command::Speeds(unit) => work.view.speed_unit = unit,
            Command::Scale(0) => state.ctx.set_zoom_factor(1.0),
            Command::Scale(steps) => {
                let [least, most] = SCALE_TENTHS;
                let tenths = (state.ctx.zoom_factor() * 10.0).round() + f32::from(steps);
                state.ctx.set_zoom_factor(tenths.clamp(least, most) / 10.0);
            }
        }
    }

    fn use_file(&mut self, action: FileAction, path: PathBuf) {
        let state = &mut self.state;
        match action {
            FileAction::SaveCode => self.source_file.save_to(state, path),
            FileAction::Open | FileAction::OpenDriver => {
                self.opener.open(state, path, jobs::open_with)
            }
            FileAction::DraftDriver => self.opener.draft(state, path),
            FileAction::Import => self.opener.open(state, path, jobs::open_values),
            FileAction::Log => self.opener.open_log(state, path, LogChoice::default()),
            FileAction::TuneRoad => self.opener.open_tune_road(state, path),
            FileAction::Relocate(session) => self.opener.relocate(state, session, path),
            FileAction::FindDriver(picture) => self.opener.open_with_driver(state, picture, path),
            FileAction::Save { road_inside } => self.saver.save_to(state, path, road_inside),
            FileAction::Export(_, text) => self.saver.export_text(state, path, text),
            FileAction::Road(form) => self.saver.export_road(state, path, form),
            FileAction::Picture(capture) => self.pictures.save(state, capture, path, true),
            FileAction::Clip => self.pictures.save_clip(state, path),
            FileAction::Report => self.pictures.save_report(state, path),
        }
    }

    /// Leaves the session or its road, with no question asked.
    fn leave(&mut self, leaving: Leaving) {
        let state = &mut self.state;
        match leaving {
            Leaving::Open(opened) => open(state, *opened),
            Leaving::Recover(opened) => {
                self.autosave.adopt_found(state);
                open(state, *opened);
            }
            Leaving::Move(fresh, warnings) => {
                state.work.move_to(fresh);
                state.work.warnings = warnings;
            }
            Leaving::Draw => road_editing::choose_tool(&mut state.work, Tool::Draw(None), None),
            Leaving::Quit => {
                self.quitting = true;
                state.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }
}

/// Replaces the workspace. The unit of speeds is the user's, and stays.
fn open(state: &mut AppState, mut opened: OpenedSession) {
    state.imported = Vec::from_iter(opened.path.clone());
    opened.view.speed_unit = state.work.view.speed_unit;
    state.work = Workspace::new(opened, background(&state.ctx));
}

/// The dialog that asks how to read the open road, if that came from a table.
fn reading_dialog(work: &Workspace) -> Option<Dialog> {
    let session = work.session();
    let table = session.understood.as_deref()?.clone();
    let reading = Reading::new(session.road_file()?, None, Some(table), session.read_as.closed);
    Some(Dialog::Reading(reading))
}

fn seek_break(AppState { work, notices, .. }: &mut AppState, forward: bool) {
    let breakpoint = work.view.breakpoint;
    let now = work.view.frame;
    let found = work.run().and_then(|run| {
        if forward {
            breakpoint.first_among(&run.frames, now + 1..=work.last_frame())
        } else {
            breakpoint.first_among(&run.frames, (0..now).rev())
        }
    });
    match found {
        Some(frame) => work.seek(frame),
        None => notices.tell(format!(
            "{} does not pass {} {} this frame",
            breakpoint.signal.label(),
            breakpoint.value,
            if forward { "after" } else { "before" }
        )),
    }
}
