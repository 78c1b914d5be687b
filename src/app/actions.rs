//! Carrying out commands.

use super::dialogs::{Dialog, Palette, Reading};
use super::files::{Errand, Leaving};
use super::stills::Subject;
use super::workspace::PLAY_SPEEDS;
use super::{App, Command, Edit, Launch, Tool};
use crate::formats::parameters::line;
use crate::session::{Axis, Bookmark};

impl App {
    pub(super) fn execute(&mut self, command: Command) {
        let work = &mut self.work;
        match command {
            Command::Browse(errand) => self.browse(errand),
            Command::TypePath => self.ask_for_path(Errand::Open),
            Command::OpenLog(path, choice) => self.open_log(path, choice),
            Command::Paste(text) => self.paste(text),
            Command::AskForPaste => self.ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste),
            Command::Copy { what, text } => {
                self.ctx.copy_text(text);
                self.notices.tell(format!("Copied {what}"));
            }
            Command::AutoTune => self.start_auto_tune(),
            Command::DismissAutoTune => self.explorer.auto_tune.dismiss(),
            Command::ShowTuneOptions => self.dialog = Some(Dialog::TuneOptions),
            Command::FindTradeOff => self.find_trade_off(),
            Command::Pane(pane) => self.choose_pane(pane),
            Command::Use(param) => self.explorer.in_use = Some(param),
            Command::OpenAs(path, how) => self.open_as(path, how),
            Command::ShowReading => {
                let session = work.session();
                let table = session.road_file().zip(session.understood.as_deref().cloned());
                self.dialog = table.map(|(path, table)| {
                    Dialog::Reading(Reading::new(path, None, Some(table), session.read_as.closed))
                });
            }
            Command::ShowSketch => self.dialog = Some(Dialog::Sketch(Default::default())),
            Command::Tool(tool) => self.choose_tool(tool),
            Command::Escape => {
                let selected = matches!(work.tool, Tool::Edit(Some(_)));
                self.choose_tool(if selected { Tool::Edit(None) } else { Tool::Look });
            }
            Command::EditRoad(edit) => self.edit_road(edit),
            Command::BeginRoad(ends) => self.begin_road(ends),
            Command::DeleteSelected => self.delete_selected(),
            Command::CompareCurves => work.view.compare_curves ^= true,
            Command::FitCar => self.fit(),
            Command::OpenPath(path) => self.run_errand(Errand::Open, path),
            Command::OpenSample(sample) => self.leave(Leaving::Open(Launch::sample(sample).into())),
            Command::Save => self.save(),
            Command::ShowExport => self.dialog = Some(Dialog::Export(Default::default())),
            Command::Picture(to, subject) => {
                let pointed = self
                    .map
                    .pointer_m
                    .map(|_| Subject::Map)
                    .or(work.pointed.take().map(Subject::Plot));
                self.ask_for_picture(to, subject.or(pointed).unwrap_or(Subject::Window));
            }
            Command::LeaveRoadOut(taken, path) => self.save_picture(taken, path, false),
            Command::CopyTuning => {
                let text = line::write(&work.session().scenario.setup.follower);
                self.execute(Command::Copy {
                    what: "the tuning as one line. Ctrl+V applies it".into(),
                    text,
                });
            }
            Command::CompareWith(against) => work.view.against = against,
            Command::Pin { note, at_m } => {
                if let Some(bookmark) = work.bookmark_at(at_m.or(self.map.pointer_m)) {
                    self.map.editing =
                        note.then(|| (work.session().bookmarks.len(), String::new()));
                    self.execute(Edit::AddBookmark(bookmark.with_arrow()).into());
                }
            }
            Command::Quit => self.leave(Leaving::Quit),

            Command::Edit(edit) => work.edit(|session| edit.apply(session)),
            Command::Undo => work.undo(),
            Command::Redo => work.redo(),

            Command::PlayPause => work.set_playing(!work.playing()),
            Command::Step(frames) => {
                work.set_playing(false);
                work.seek(work.view.frame.saturating_add_signed(frames));
            }
            Command::Seek(frame) => work.seek(frame),
            Command::SeekEnd => work.seek(work.last_frame()),
            Command::SeekWorst => work
                .seek(work.run().and_then(|run| run.errors).map_or(0, |errors| errors.worst_frame)),
            Command::SeekBreak { forward } => {
                let (breakpoint, now, last) =
                    (work.view.breakpoint, work.view.frame, work.last_frame());
                let found = work.run().and_then(|run| match forward {
                    true => breakpoint.first_among(&run.frames, now + 1..=last),
                    false => breakpoint.first_among(&run.frames, (0..now).rev()),
                });
                match found {
                    Some(frame) => work.seek(frame),
                    None => self.notices.tell(format!(
                        "{} does not pass {} {} this frame",
                        breakpoint.signal.label(),
                        breakpoint.value,
                        if forward { "after" } else { "before" }
                    )),
                }
            }
            Command::Break(breakpoint) => work.view.breakpoint = breakpoint,
            Command::Bookmark => {
                if let Some(bookmark) = work.frame().map(Bookmark::at) {
                    self.execute(Edit::AddBookmark(bookmark).into());
                }
            }
            Command::SecondCursor => {
                work.view.second_cursor_m = work
                    .frame()
                    .map(|frame| frame.tracking.distance_m)
                    .filter(|_| work.view.second_cursor_m.is_none());
            }
            Command::Preview(finding) => work.previewed = finding,
            Command::Building(building) => work.building = building,
            Command::ChangeSpeed(steps) => {
                work.speed = work.speed.saturating_add_signed(steps).min(PLAY_SPEEDS.len() - 1)
            }

            Command::Zoom { closer } => {
                self.map.zoom(&mut work.view, if closer { 1.6 } else { 1.0 / 1.6 })
            }
            Command::Fit => {
                (work.view.camera, work.view.follow_car, work.view.zoom) = (None, false, None)
            }
            Command::FollowCar => self.map.toggle_follow(&mut work.view),
            Command::SwitchAxis => {
                let (old, new) = (
                    work.view.axis,
                    if work.view.axis == Axis::Time { Axis::Distance } else { Axis::Time },
                );
                // The plots go on showing the same frames.
                let converted = work.run().zip(work.view.zoom).and_then(|(run, zoom)| {
                    let [from, to] = zoom.map(|place| {
                        run.frames.get(run.frames.reaching(place, |frame| old.of(frame)))
                    });
                    Some([new.of(from?), new.of(to?)]).filter(|[from, to]| from < to)
                });
                (work.view.axis, work.view.zoom) = (new, converted);
            }
            Command::DropGhost => work.ghost = None,
            Command::Theme(theme) => self.ctx.set_theme(theme),
            Command::Speeds(unit) => work.view.speed_unit = unit,
            Command::Scale(0) => self.ctx.set_zoom_factor(1.0),
            Command::Scale(steps) => self.ctx.set_zoom_factor(
                ((self.ctx.zoom_factor() * 10.0).round() + f32::from(steps)).clamp(6.0, 25.0)
                    / 10.0,
            ),
            Command::ShowPalette => {
                self.dialog = Some(Dialog::Palette(Palette::new(work, &self.files.recent)))
            }
            Command::Recover => self.recover(),
            Command::ShowKeys => self.dialog = Some(Dialog::Keys),
        }
    }
}
