//! The window's parts, and the order of one frame.

use std::path::PathBuf;
use std::time::Duration;

use egui::{CentralPanel, Frame, Margin, Panel, ScrollArea, Ui, ViewportCommand};

use super::background::background;
use super::code::{CodeEditor, SourceFile, Tracer};
use super::explore::{Explorer, Pane};
use super::files::{Autosave, FileBrowser, Fitter, Opener, Pictures, Reloader, Saver};
use super::map::Map;
use super::state::AppState;
use super::stills::ImageExporter;
use super::theme::{self, Palette};
use super::{Command, Host, Workspace, panels, plots, widgets};
use crate::formats::file;
use crate::session::OpenedSession;

/// How long a frame waits for a run that it has just asked for, so that a short one shows with no lag.
const RUN_PATIENCE: Duration = Duration::from_millis(12);
const USUAL_PLOTS_SHARE: f32 = 0.41;
/// In a narrower window, the driver's code takes the place of the left-hand panel.
const ROOM_FOR_CODE_AND_SLIDERS: f32 = 1700.0;
/// The share of the width that the code takes at first.
const CODE_SHARE: f32 = 0.45;

/// The window. Each of its parts owns one concern, and they share an `AppState`.
pub struct App {
    pub(super) state: AppState,
    pub(super) map: Map,
    pub(super) explorer: Explorer,
    pub(super) browser: FileBrowser,
    pub(super) opener: Opener,
    pub(super) saver: Saver,
    pub(super) autosave: Autosave,
    pub(super) pictures: Pictures,
    pub(super) fitter: Fitter,
    pub(super) code_editor: CodeEditor,
    pub(super) source_file: SourceFile,
    tracer: Tracer,
    reloader: Reloader,
    /// The user has agreed to close the window.
    pub(super) quitting: bool,
    /// The share of the window's height that the plots take.
    pub(super) plots_share: f32,
    /// The commands that wait for a text field to give up what has been typed in it.
    after_typing: Vec<Command>,
    /// The title as the system last had it.
    title: String,
}

impl App {
    pub fn new(ctx: &egui::Context, opened: OpenedSession, host: Host) -> Self {
        host.install(ctx);
        theme::install(ctx);
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        Self {
            state: AppState::new(ctx, Workspace::new(opened, background(ctx))),
            map: Map::default(),
            explorer: Explorer::default(),
            browser: FileBrowser::default(),
            opener: Opener::default(),
            saver: Saver::default(),
            autosave: Autosave::default(),
            pictures: Pictures::default(),
            fitter: Fitter::default(),
            code_editor: CodeEditor::default(),
            source_file: SourceFile::default(),
            tracer: Tracer::default(),
            reloader: Reloader::default(),
            quitting: false,
            plots_share: USUAL_PLOTS_SHARE,
            after_typing: Vec::new(),
            title: String::new(),
        }
    }

    /// Without an exporter, the only picture that it can make is of the window.
    pub fn with_exporter(mut self, exporter: &'static dyn ImageExporter) -> Self {
        self.pictures.exporter = Some(exporter);
        self
    }

    pub fn workspace(&self) -> &Workspace {
        &self.state.work
    }

    /// The command is carried out in the next frame.
    pub fn send(&mut self, command: Command) {
        self.state.send(command);
    }

    /// Keeps unsaved work in `folder`. With `resume` it opens what was left there, and otherwise it offers that.
    pub fn keep_work_in(&mut self, folder: PathBuf, resume: bool) {
        self.autosave.begin(&mut self.state, folder, resume);
    }

    /// Finishes writing. Unsaved work stays to be recovered, unless the user has chosen to discard it.
    pub fn close(&mut self) {
        self.source_file.finish(&mut self.state);
        self.saver.finish(&mut self.state);
        self.autosave.close(&self.state.work, self.quitting);
    }

    /// Runs one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        self.take_results();
        self.take_input();
        self.catch_up();
        widgets::show_speeds_in(ui, self.state.work.view.speed_unit);
        let height = ui.available_height();
        self.show_bars(ui);
        self.code_editor.open &= self.state.work.session().code().is_some();
        if !self.code_editor.open || ui.available_width() >= ROOM_FOR_CODE_AND_SLIDERS {
            self.show_left_panel(ui);
        }
        self.show_code_panel(ui);
        // What a slider has just changed is drawn below, in this same frame.
        self.catch_up();
        self.show_right_panel(ui);
        self.show_centre(ui, height);
        if let Some(dialog) = self.state.dialog.take() {
            let AppState { ctx, work, commands, .. } = &mut self.state;
            let tune_roads = &mut self.explorer.auto_tune.other_roads;
            self.state.dialog = dialog.show(ctx, work, tune_roads, commands);
        }
        self.finish_frame();
    }

    fn show_bars(&mut self, ui: &mut Ui) {
        let AppState { work, commands, recent, .. } = &mut self.state;
        Panel::top("menu")
            .frame(panel_frame(ui, 8, 4))
            .show(ui, |ui| panels::menu(ui, work, &self.explorer, recent, commands));
        Panel::bottom("transport")
            .frame(panel_frame(ui, 10, 6))
            .show(ui, |ui| panels::transport(ui, work, commands));
    }

    fn show_left_panel(&mut self, ui: &mut Ui) {
        let AppState { work, commands, .. } = &mut self.state;
        let panel = Panel::left("tuning").default_size(304.0).size_range(290.0..=520.0);
        side_panel(ui, panel, |ui| {
            panels::road(ui, work, commands);
            panels::editor(ui, work, commands);
            panels::route(ui, work, commands);
            panels::scenery(ui, work, commands);
            panels::tuning(ui, work, self.explorer.strip.as_ref(), commands);
        });
    }

    fn show_code_panel(&mut self, ui: &mut Ui) {
        let AppState { work, commands, .. } = &mut self.state;
        let Some(code) = work.session().code().filter(|_| self.code_editor.open) else { return };
        let is_saved = self.source_file.holds(&code);
        let traced = self.tracer.traced.as_ref();
        let room = ui.available_width();
        Panel::left("code")
            .frame(panel_frame(ui, 0, 0))
            .default_size(room * CODE_SHARE)
            .size_range(360.0..=(room * 0.7).max(360.0))
            .show(ui, |ui| self.code_editor.show(ui, work, &code, traced, is_saved, commands));
    }

    fn show_right_panel(&mut self, ui: &mut Ui) {
        let AppState { work, commands, .. } = &mut self.state;
        let panel = Panel::right("inspector").default_size(264.0).size_range(256.0..=440.0);
        side_panel(ui, panel, |ui| {
            self.explorer.auto_tune.show(ui, work, commands);
            panels::game(ui, work, commands);
            panels::inspector(ui, work);
            panels::rules(ui, work, commands);
            panels::findings(ui, work, commands);
            panels::details(ui, work);
            panels::debug(ui, work, commands);
            panels::stash(ui, work, commands);
        });
    }

    /// The summary, the map and the plots. `height` is the whole window's.
    fn show_centre(&mut self, ui: &mut Ui, height: f32) {
        let dragging = self.dragging();
        let AppState { work, commands, notices, .. } = &mut self.state;
        Panel::top("summary")
            .frame(panel_frame(ui, 12, 6))
            .resizable(false)
            .show(ui, |ui| panels::summary(ui, work, commands));
        // A panel remembers its size in points, so each window height has a panel of its own.
        let plots = Panel::bottom(("plots", height as u32))
            .frame(panel_frame(ui, 8, 4))
            .resizable(true)
            .default_size(height * self.plots_share)
            .size_range(120.0..=(height * 0.7).max(120.0))
            .show(ui, |ui| match self.explorer.pane {
                Pane::Plots => plots::show(ui, work, commands),
                _ => self.explorer.show_pane(ui, work, commands),
            });
        if dragging {
            self.plots_share = plots.response.rect.height() / height;
        }
        let map = CentralPanel::default()
            .frame(Frame::new().fill(Palette::of(ui).ground))
            .show(ui, |ui| self.map.show(ui, work, commands));
        notices.show(ui, map.response.rect, commands);
    }

    /// Takes what has been done in the background, and tells of whatever panicked there.
    fn take_results(&mut self) {
        let state = &mut self.state;
        self.saver.update(state);
        self.browser.update(state);
        self.autosave.update(state);
        self.opener.update(state, &self.autosave);
        self.reloader.update(state);
        self.source_file.update(state);
        self.fitter.update(state);
        self.pictures.update(state);
        for crash in background(&state.ctx).crashes.take() {
            state.notices.fail(crash);
        }
    }

    fn take_input(&mut self) {
        let AppState { ctx, work, dialog, commands, .. } = &mut self.state;
        let typing = ctx.text_edit_focused();
        let mut pressed = if dialog.is_none() { Command::pressed(ctx) } else { Vec::new() };
        ctx.input(|input| {
            for file in &input.raw.dropped_files {
                pressed.push(Command::OpenPath(file.path().into()));
            }
        });
        let closing = ctx.input(|input| input.viewport().close_requested());
        if closing && (typing || work.unsaved()) && !self.quitting {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            pressed.push(Command::Quit);
        }
        // What is being typed counts first: the field gives it up when it is drawn without the focus.
        if CodeEditor::has_focus(ctx) {
            // The editor gives up each keystroke at once, and there Save is about the code.
            let in_editor =
                |command| if command == Command::Save { Command::SaveCode } else { command };
            commands.extend(pressed.into_iter().map(in_editor));
            if ctx.input(|input| input.pointer.any_pressed()) {
                work.end_step();
            }
        } else if typing && !pressed.is_empty() {
            ctx.memory_mut(|memory| memory.stop_text_input());
            self.after_typing = pressed;
        } else {
            commands.append(&mut pressed);
        }
        work.play_for(ctx.input(|input| input.stable_dt).into());
    }

    /// Carries out the commands so far and those that they send, and brings the run up to date.
    fn catch_up(&mut self) {
        while !self.state.commands.is_empty() {
            for command in std::mem::take(&mut self.state.commands) {
                self.execute(command);
            }
            self.state.ctx.request_repaint();
        }
        let patience = match Host::of(&self.state.ctx) {
            Host::Desktop => RUN_PATIENCE,
            Host::Headless => Duration::MAX,
        };
        let dragging = self.dragging();
        self.state.work.sync(patience, dragging);
        self.state.work.look_for_remedies(dragging);
    }

    fn dragging(&self) -> bool {
        self.state.ctx.input(|input| input.pointer.any_down())
    }

    fn finish_frame(&mut self) {
        self.state.commands.append(&mut self.after_typing);
        self.catch_up();
        let dragging = self.dragging();
        if !dragging {
            // All that is typed between two clicks is one step of undo.
            if !CodeEditor::has_focus(&self.state.ctx) {
                self.state.work.end_step();
            }
            self.autosave.keep(&self.state.work);
        }
        self.explorer.update(&mut self.state, dragging);
        self.tracer.update(&mut self.state, self.code_editor.open);
        self.pictures.take_screenshot_when_due(&self.state);
        if self.state.work.playback.is_playing() {
            self.state.ctx.request_repaint();
        }
        self.update_title();
    }

    fn update_title(&mut self) {
        let work = &self.state.work;
        let name = match work.file() {
            Some(path) => file::stem(path),
            None => work.session().scenario.network.name.clone(),
        };
        let title = format!("{name}{} - splinetune", if work.unsaved() { "*" } else { "" });
        if title != self.title {
            self.state.ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

/// A panel's background, with margins in points.
fn panel_frame(ui: &Ui, margin_x: i8, margin_y: i8) -> Frame {
    Frame::new().fill(Palette::of(ui).panel).inner_margin(Margin::symmetric(margin_x, margin_y))
}

/// A panel that scrolls, with its scroll bar outside its margins.
fn side_panel(ui: &mut Ui, panel: Panel, contents: impl FnOnce(&mut Ui)) {
    panel.frame(panel_frame(ui, 0, 0)).show(ui, |ui| {
        let area = ScrollArea::vertical().auto_shrink(false);
        area.show(ui, |ui| panel_frame(ui, 12, 6).show(ui, contents));
    });
}
