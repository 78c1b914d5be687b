//! The menu bar.

use std::path::PathBuf;

use egui::{Align, Button, Layout, MenuBar, ThemePreference, Ui};
use lucide_icons::Icon;

use crate::app::explore::{Explorer, Pane};
use crate::app::files::Errand;
use crate::app::stills::Subject;
use crate::app::theme::Palette;
use crate::app::widgets::{command_icon, primary_button};
use crate::app::{Command, Edit, Prop, StashEdit, Tool, Workspace};
use crate::formats::road_export::RoadForm;
use crate::session::{Against, Sample};

pub fn menu(
    ui: &mut Ui,
    work: &Workspace,
    explorer: &Explorer,
    recent: &[PathBuf],
    commands: &mut Vec<Command>,
) {
    let session = work.session();
    let mut items = |ui: &mut Ui, listed: Vec<Command>| {
        for command in listed {
            let (enabled, selected) = match &command {
                Command::Undo => (work.history().can_undo(), false),
                Command::Redo => (work.history().can_redo(), false),
                Command::Edit(Edit::BackToInGame) => {
                    (session.in_game != session.scenario.setup.follower, false)
                }
                Command::DropGhost => (work.ghost().is_some(), false),
                Command::Pane(pane) => (true, *pane == explorer.pane),
                Command::CompareWith(against) => (true, *against == work.view.against),
                Command::FollowCar => (true, work.view.follow_car),
                Command::Theme(theme) => {
                    (true, ui.options(|options| options.theme_preference == *theme))
                }
                _ => (true, false),
            };
            let key = command.key_text(ui.ctx()).unwrap_or_default();
            let button = Button::new(command.title()).shortcut_text(key).selected(selected);
            if ui.add_enabled(enabled, button).clicked() {
                commands.push(command);
            }
        }
    };
    let mut shortcuts = Vec::new();
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding = egui::vec2(7.0, 3.0);
        ui.menu_button("File", |ui| {
            items(ui, vec![Command::Browse(Errand::Open), Command::TypePath]);
            ui.add_enabled_ui(!recent.is_empty(), |ui| {
                ui.menu_button("Recent", |ui| {
                    items(ui, recent.iter().cloned().map(Command::OpenPath).collect())
                });
            });
            ui.menu_button("Samples", |ui| {
                items(ui, Sample::ALL.iter().copied().map(Command::OpenSample).collect())
            });
            ui.separator();
            let [beside, inside] =
                [false, true].map(|road_inside| Command::Browse(Errand::Save { road_inside }));
            items(ui, vec![Command::Save, beside, inside]);
            ui.separator();
            items(
                ui,
                vec![
                    Command::Browse(Errand::Import),
                    Command::Browse(Errand::Log),
                    Command::ShowExport,
                ],
            );
            ui.separator();

            items(
                ui,
                RoadForm::ALL.iter().map(|&form| Command::Browse(Errand::Road(form))).collect(),
            );
            ui.separator();
            items(ui, vec![Command::Quit]);
        });
        ui.menu_button("Edit", |ui| {
            items(ui, vec![Command::Undo, Command::Redo, Command::AskForPaste]);
            ui.separator();
            items(
                ui,
                [Tool::Route, Tool::Place(Prop::Zone), Tool::Edit(None), Tool::Draw(None)]
                    .map(Command::Tool)
                    .into(),
            );
        });
        ui.menu_button("View", |ui| {
            items(
                ui,
                vec![
                    Command::Fit,
                    Command::FollowCar,
                    Command::SeekWorst,
                    Command::SwitchAxis,
                    Command::DropGhost,
                ],
            );
            ui.separator();
            items(
                ui,
                [ThemePreference::Dark, ThemePreference::Light, ThemePreference::System]
                    .map(Command::Theme)
                    .into(),
            );
        });
        ui.menu_button("Tune", |ui| {
            items(ui, vec![Command::AutoTune, Command::ShowTuneOptions]);
            items(ui, [Pane::HeatMap, Pane::TradeOff, Pane::Table].map(Command::Pane).into());
            ui.separator();
            items(
                ui,
                [
                    Edit::Stash(StashEdit::Push),
                    Edit::BackToInGame,
                    Edit::PinInGame,
                    Edit::StockDefaults,
                ]
                .map(Command::Edit)
                .into(),
            );
        });
        ui.menu_button("Share", |ui| {
            items(ui, Command::pictures(Subject::Card).into());
            ui.menu_button("Compare the card with", |ui| {
                let stashes =
                    session.stashes.iter().map(|stash| Against::Stash(stash.name.clone()));
                let all = [Against::Usual, Against::InGame]
                    .into_iter()
                    .chain(stashes)
                    .chain([Against::Nothing]);
                items(ui, all.map(Command::CompareWith).collect());
            });
            items(ui, vec![Command::CopyTuning]);
            ui.separator();
            items(
                ui,
                [Subject::Window, Subject::Map].into_iter().flat_map(Command::pictures).collect(),
            );
            ui.menu_button("A plot", |ui| {
                items(
                    ui,
                    work.view
                        .charts
                        .iter()
                        .flat_map(|&chart| Command::pictures(Subject::Plot(chart)))
                        .collect(),
                );
            });
            items(ui, vec![Command::Browse(Errand::Clip), Command::Browse(Errand::Report)]);
            ui.separator();
            items(ui, [true, false].map(|note| Command::Pin { note, at_m: None }).into());
        });
        ui.menu_button("Help", |ui| {
            items(ui, vec![Command::ShowKeys]);
            ui.separator();
            ui.weak(concat!("splinetune ", env!("CARGO_PKG_VERSION")));
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if primary_button(ui, "Export").on_hover_text("Take the tuning to your game").clicked()
            {
                shortcuts.push(Command::ShowExport);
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
                shortcuts.push(Command::AutoTune);
            }
            for (symbol, command) in
                [Icon::ImageDown, Icon::Camera].into_iter().zip(Command::pictures(Subject::Card))
            {
                command_icon(ui, symbol, false, command, &mut shortcuts);
            }
        });
    });
    commands.append(&mut shortcuts);
}
