//! The menu bar.

use std::path::PathBuf;

use egui::{Align, Button, Layout, MenuBar, Ui};
use lucide_icons::Icon;

use crate::app::explore::Explorer;
use crate::app::menus::{MenuEntry, menus};
use crate::app::stills::Subject;
use crate::app::theme::Palette;
use crate::app::widgets::{command_icon, primary_button};
use crate::app::{Command, Workspace};
use crate::session::Edit;

/// The menus, and at the right the buttons for the steps that matter most.
pub fn menu(
    ui: &mut Ui,
    work: &Workspace,
    explorer: &Explorer,
    recent: &[PathBuf],
    commands: &mut Vec<Command>,
) {
    let mut bar = MenuBarView { work, explorer, commands };
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding = egui::vec2(7.0, 3.0);
        for menu in menus(work, recent) {
            bar.entry(ui, menu);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| bar.buttons(ui));
    });
}

struct MenuBarView<'a> {
    work: &'a Workspace,
    explorer: &'a Explorer,
    commands: &'a mut Vec<Command>,
}

impl MenuBarView<'_> {
    fn entry(&mut self, ui: &mut Ui, entry: MenuEntry) {
        match entry {
            MenuEntry::Item(command) => {
                let button = Button::new(command.title())
                    .shortcut_text(command.key_text(ui.ctx()).unwrap_or_default())
                    .selected(self.is_in_effect(ui, &command));
                if ui.add_enabled(self.is_enabled(&command), button).clicked() {
                    self.commands.push(command);
                }
            }
            MenuEntry::Menu(name, entries) => {
                let enabled = !entries.is_empty();
                let contents = |ui: &mut Ui| {
                    for inner in entries {
                        self.entry(ui, inner);
                    }
                };
                ui.add_enabled_ui(enabled, |ui| ui.menu_button(name, contents));
            }
            MenuEntry::Separator => {
                ui.separator();
            }
            MenuEntry::Version => {
                ui.weak(concat!("splinetune ", env!("CARGO_PKG_VERSION")));
            }
        }
    }

    /// Whether a command would do anything just now.
    fn is_enabled(&self, command: &Command) -> bool {
        let session = self.work.session();
        match command {
            Command::Undo => self.work.history().can_undo(),
            Command::Redo => self.work.history().can_redo(),
            Command::Edit(Edit::BackToInGame) => session.in_game != session.scenario.setup.tuning,
            Command::DropGhost => self.work.ghost().is_some(),
            _ => true,
        }
    }

    /// Whether what a command chooses is the current choice.
    fn is_in_effect(&self, ui: &Ui, command: &Command) -> bool {
        let view = &self.work.view;
        match command {
            Command::Pane(pane) => *pane == self.explorer.pane,
            Command::CompareWith(against) => *against == view.against,
            Command::ShareCode => view.shares_code,
            Command::FollowCar => view.follow_car,
            Command::Speeds(unit) => *unit == view.speed_unit,
            Command::Theme(theme) => ui.options(|options| options.theme_preference == *theme),
            _ => false,
        }
    }

    /// They are laid out from the right.
    fn buttons(&mut self, ui: &mut Ui) {
        if primary_button(ui, "Export").on_hover_text("Take the tuning to your game").clicked() {
            self.commands.push(Command::ShowExport);
        }
        let goal = self.work.session().tune_request([]).sentence(&[]);
        let tune = Button::new(Command::AutoTune.title()).frame(true).fill(Palette::of(ui).control);
        let tune = ui
            .add_enabled(!self.explorer.auto_tune.is_running(), tune)
            .on_hover_text(format!("Search for {goal}. The Tune menu has its options."));
        if tune.clicked() {
            self.commands.push(Command::AutoTune);
        }
        let [save_card, copy_card] = Command::pictures(Subject::Card);
        command_icon(ui, Icon::ImageDown, false, save_card, self.commands);
        command_icon(ui, Icon::Camera, false, copy_card, self.commands);
    }
}
