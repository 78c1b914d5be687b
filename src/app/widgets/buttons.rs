//! Buttons and menus.

use egui::{Button, ProgressBar, Response, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::icon;
use crate::app::Command;
use crate::app::theme::{self, Palette};
use crate::driver::Tuning;
use crate::sim::Progress;
use crate::telemetry::{Signal, SignalGroup};

/// A button with no text. `name` is for screen readers.
pub fn icon_button(ui: &mut Ui, symbol: Icon, name: &str, selected: bool) -> Response {
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding, vec2(4.0, 0.0));
    let response = ui.add(Button::selectable(selected, icon(symbol)));
    ui.spacing_mut().button_padding = padding;
    response.accessible_name(name)
}

/// An icon that sends a command, and names it and its key on hover.
pub fn command_icon(
    ui: &mut Ui,
    symbol: Icon,
    selected: bool,
    command: Command,
    commands: &mut Vec<Command>,
) {
    let title = command.title();
    let response = icon_button(ui, symbol, &title, selected).on_hover_ui(|ui| {
        match command.key_text(ui.ctx()) {
            Some(key) => ui.label(format!("{title}  ({key})")),
            None => ui.label(&title),
        };
    });
    if response.clicked() {
        commands.push(command);
    }
}

/// A button that has a command's title, and sends it.
pub fn command_button(ui: &mut Ui, command: Command, commands: &mut Vec<Command>) {
    if ui.button(command.title()).clicked() {
        commands.push(command);
    }
}

/// A button for each command, such as the entries of a context menu.
pub fn command_buttons(
    ui: &mut Ui,
    listed: impl IntoIterator<Item = Command>,
    commands: &mut Vec<Command>,
) {
    for command in listed {
        command_button(ui, command, commands);
    }
}

/// A small button that stands for one of a few choices.
pub fn chip(ui: &mut Ui, text: &str, selected: bool) -> Response {
    ui.add(Button::new(text).small().selected(selected))
}

/// The one button of a panel or a dialog that stands out.
pub fn primary_button(ui: &mut Ui, text: &str) -> Response {
    let palette = Palette::of(ui);
    let text = RichText::new(text).font(theme::bold(12.5)).color(palette.on_accent);
    ui.add(Button::new(text).fill(palette.accent))
}

/// The entries of a menu that chooses a signal.
pub fn signal_menu(ui: &mut Ui, driver: &Tuning, chosen: &mut Signal) {
    for stage in SignalGroup::OF_A_RUN {
        ui.menu_button(format!("{} signals", stage.title()), |ui| {
            for signal in driver.signals_in(stage) {
                ui.selectable_value(chosen, signal, signal.label());
            }
        });
    }
}

/// How far some work has come, with a button that cancels it.
pub fn progress_bar(ui: &mut Ui, progress: &Progress) {
    ui.ctx().request_repaint_after_secs(0.1);
    let share = progress.share().unwrap_or(0.0);
    ui.add(ProgressBar::new(share).desired_width(120.0).desired_height(6.0));
    if ui.add_enabled(!progress.cancelled(), Button::new("Cancel")).clicked() {
        progress.cancel();
    }
}
