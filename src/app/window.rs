//! The window's state, and the order of one frame.

use std::time::Duration;

use egui::{CentralPanel, Frame, Margin, Panel, ScrollArea, Ui, ViewportCommand};

use super::dialogs::Dialog;
use super::explore::{Explorer, Pane};
use super::files::Files;
use super::map::Map;
use super::notices::Notices;
use super::stills::Studio;
use super::theme::{self, Palette};
use super::{Command, Launch, Workspace, panels, plots};

/// What the window runs in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    Desktop,
    /// There are no system dialogs, and a frame waits for its work, so each is the same every time.
    Headless,
}

pub struct App {
    pub(super) host: Host,
    pub(super) ctx: egui::Context,
    pub(super) work: Workspace,
    pub(super) files: Files,
    pub(super) studio: Option<&'static dyn Studio>,
    pub(super) map: Map,
    pub(super) explorer: Explorer,
    pub(super) dialog: Option<Dialog>,
    pub(super) notices: Notices,
    /// The user has agreed to close the window.
    pub(super) quitting: bool,
    pub(super) commands: Vec<Command>,
    after_typing: Vec<Command>,
    title: String,
    /// The share of the window's height that the plots take.
    pub(super) plots_share: f32,
}

impl App {
    pub fn new(ctx: &egui::Context, launch: Launch, host: Host) -> Self {
        theme::install(ctx);
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        Self {
            host,
            ctx: ctx.clone(),
            work: Workspace::new(launch, ctx),
            files: Files::default(),
            studio: None,
            map: Map::default(),
            explorer: Explorer::default(),
            dialog: None,
            notices: Notices::default(),
            quitting: false,
            commands: Vec::new(),
            after_typing: Vec::new(),
            title: String::new(),
            plots_share: 0.41,
        }
    }

    /// Without one, the only picture that it can make is of the window.
    pub fn with_studio(self, studio: &'static dyn Studio) -> Self {
        Self { studio: Some(studio), ..self }
    }

    pub fn workspace(&self) -> &Workspace {
        &self.work
    }

    /// The command is carried out in the next frame.
    pub fn send(&mut self, command: Command) {
        self.commands.push(command);
    }

    pub fn show(&mut self, ui: &mut Ui) {
        self.take_input();
        self.catch_up();
        super::widgets::show_speeds_in(ui, self.work.view.speed_unit);
        let palette = Palette::of(ui);
        let panel = |x, y| Frame::new().fill(palette.panel).inner_margin(Margin::symmetric(x, y));
        let height = ui.available_height();

        Panel::top("menu").frame(panel(8, 4)).show(ui, |ui| {
            panels::menu(ui, &self.work, &self.explorer, &self.files.recent, &mut self.commands);
        });
        Panel::bottom("transport")
            .frame(panel(10, 6))
            .show(ui, |ui| panels::transport(ui, &self.work, &mut self.commands));
        let scrolled = |ui: &mut Ui, contents: &mut dyn FnMut(&mut Ui)| {
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| panel(12, 6).show(ui, contents));
        };
        Panel::left("tuning")
            .frame(panel(0, 0))
            .default_size(304.0)
            .size_range(290.0..=520.0)
            .show(ui, |ui| {
                scrolled(ui, &mut |ui| {
                    panels::road(ui, &self.work, &mut self.commands);
                    panels::editor(ui, &self.work, &mut self.commands);
                    panels::route(ui, &self.work, &mut self.commands);
                    panels::scenery(ui, &self.work, &mut self.commands);
                    panels::tuning(
                        ui,
                        &self.work,
                        self.explorer.strip.as_ref(),
                        &mut self.commands,
                    );
                });
            });
        // What a slider has just changed is drawn below, in this same frame.
        self.catch_up();
        Panel::right("inspector")
            .frame(panel(0, 0))
            .default_size(264.0)
            .size_range(256.0..=440.0)
            .show(ui, |ui| {
                scrolled(ui, &mut |ui| {
                    self.explorer.auto_tune.show(ui, &self.work, &mut self.commands);
                    panels::game(ui, &self.work, &mut self.commands);
                    panels::inspector(ui, &self.work);
                    panels::rules(ui, &self.work, &mut self.commands);
                    panels::findings(ui, &self.work, &mut self.commands);
                    panels::details(ui, &self.work);
                    panels::debug(ui, &self.work, &mut self.commands);
                    panels::stash(ui, &self.work, &mut self.commands);
                });
            });
        Panel::top("summary").frame(panel(12, 6)).resizable(false).show(ui, |ui| {
            panels::summary(ui, &self.work, &mut self.commands);
        });
        // A panel remembers its size in points, so each window height has a panel of its own.
        let plots = Panel::bottom(("plots", height as u32))
            .frame(panel(8, 4))
            .resizable(true)
            .default_size(height * self.plots_share)
            .size_range(120.0..=(height * 0.7).max(120.0))
            .show(ui, |ui| match self.explorer.pane {
                Pane::Plots => plots::show(ui, &mut self.work, &mut self.commands),
                _ => self.show_pane(ui),
            });
        if self.dragging() {
            self.plots_share = plots.response.rect.height() / height;
        }
        let map = CentralPanel::default().frame(Frame::new().fill(palette.ground));
        let map = map.show(ui, |ui| self.map.show(ui, &mut self.work, &mut self.commands));

        self.notices.show(ui, map.response.rect, self.files.task.as_ref(), &mut self.commands);
        self.show_dialog();
        self.finish_frame();
    }

    fn take_input(&mut self) {
        self.receive_messages();
        let (typing, mut pressed) = (self.ctx.text_edit_focused(), Vec::new());
        if self.dialog.is_none() {
            pressed = Command::pressed(&self.ctx);
        }
        let (dropped, closing, elapsed_s) = self.ctx.input(|input| {
            let dropped: Vec<_> = input
                .raw
                .dropped_files
                .iter()
                .map(|file| Command::OpenPath(file.path().into()))
                .collect();
            (dropped, input.viewport().close_requested(), input.stable_dt)
        });
        pressed.extend(dropped);
        if closing && (typing || self.work.unsaved()) && !self.quitting {
            self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            pressed.push(Command::Quit);
        }
        // What is being typed counts first: the field gives it up when it is drawn without the focus.
        if typing && !pressed.is_empty() {
            self.ctx.memory_mut(|memory| memory.stop_text_input());
            self.after_typing = pressed;
        } else {
            self.commands.append(&mut pressed);
        }
        self.work.play_for(elapsed_s.into());
    }

    /// Carries out the commands so far, and brings the run up to date.
    fn catch_up(&mut self) {
        for command in std::mem::take(&mut self.commands) {
            self.execute(command);
            self.ctx.request_repaint();
        }
        let patience = match self.host {
            Host::Desktop => Duration::from_millis(12),
            Host::Headless => Duration::MAX,
        };
        self.work.sync(patience, self.dragging());
        self.work.look_for_remedies(self.dragging(), self.host == Host::Headless);
    }

    fn dragging(&self) -> bool {
        self.ctx.input(|input| input.pointer.any_down())
    }

    fn finish_frame(&mut self) {
        self.commands.append(&mut self.after_typing);
        self.catch_up();
        if !self.dragging() {
            self.work.end_step();
            self.keep_work();
        }
        self.explore(self.dragging());
        self.take_picture_when_due();
        self.watch_road();
        if self.work.playing() {
            self.ctx.request_repaint();
        }
        let name = self.work.file().map(|path| crate::formats::file::stem(path));
        let name = name.as_ref().unwrap_or(&self.work.session().scenario.network.name);
        let title = format!("{name}{} - splinetune", if self.work.unsaved() { "*" } else { "" });
        if title != self.title {
            self.ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}
