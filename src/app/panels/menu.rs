//! The menu bar.

use std::path::PathBuf;

use egui::{Align, Button, Layout, MenuBar, Ui};
use lucide_icons::Icon;

use crate::app::explore::Explorer;
use crate::app::menus::{Entry, menus};
use crate::app::stills::Subject;
use crate::app::theme::Palette;
use crate::app::widgets::{command_icon, primary_button};
use crate::app::{Command, Workspace};
use crate::session::Edit;

fn entry(
    ui: &mut Ui,
    entry: Entry,
    work: &Workspace,
    explorer: &Explorer,
    commands: &mut Vec<Command>,
) {
    let (session, command) = (
        work.session(),
        match entry {
            Entry::Item(command) => command,
            Entry::Line => return drop(ui.separator()),
            Entry::Menu(name, entries) => {
                let enabled = !entries.is_empty();
                let contents = |ui: &mut Ui| {
                    entries
                        .into_iter()
                        .for_each(|inner| self::entry(ui, inner, work, explorer, commands));
                    (name == "Help")
                        .then(|| ui.weak(concat!("splinetune ", env!("CARGO_PKG_VERSION"))));
                };
                return drop(ui.add_enabled_ui(enabled, |ui| ui.menu_button(name, contents)));
            }
        },
    );
    let (enabled, selected) = match &command {
        Command::Undo => (work.history().can_undo(), false),
        Command::Redo => (work.history().can_redo(), false),
        Command::Edit(Edit::BackToInGame) => {
            (session.in_game != session.scenario.setup.tuning, false)
        }
        Command::DropGhost => (work.ghost().is_some(), false),
        Command::Pane(pane) => (true, *pane == explorer.pane),
        Command::CompareWith(against) => (true, *against == work.view.against),
        Command::FollowCar => (true, work.view.follow_car),
        Command::Speeds(unit) => (true, *unit == work.view.speed_unit),
        Command::Theme(theme) => (true, ui.options(|options| options.theme_preference == *theme)),
        _ => (true, false),
    };
    let button = Button::new(command.title())
        .shortcut_text(command.key_text(ui.ctx()).unwrap_or_default())
        .selected(selected);
    commands.extend(ui.add_enabled(enabled, button).clicked().then_some(command));
}

pub fn menu(
    ui: &mut Ui,
    work: &Workspace,
    explorer: &Explorer,
    recent: &[PathBuf],
    commands: &mut Vec<Command>,
) {
    let session = work.session();
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding = egui::vec2(7.0, 3.0);
        menus(work, recent).into_iter().for_each(|menu| entry(ui, menu, work, explorer, commands));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if primary_button(ui, "Export").on_hover_text("Take the tuning to your game").clicked()
            {
                commands.push(Command::ShowExport);
            }
            let goal = session.tune_request([]).sentence(&[]);
            let tune = ui.add_enabled(
                !explorer.auto_tune.is_running(),
                Button::new(Command::AutoTune.title()).frame(true).fill(Palette::of(ui).control),
            );
            if tune
                .on_hover_text(format!("Search for {goal}. The Tune menu has its options."))
                .clicked()
            {
                commands.push(Command::AutoTune);
            }
            for (symbol, command) in
                [Icon::ImageDown, Icon::Camera].into_iter().zip(Command::pictures(Subject::Card))
            {
                command_icon(ui, symbol, false, command, commands);
            }
        });
    });
}
