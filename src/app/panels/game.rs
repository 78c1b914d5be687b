//! How the simulation stands to the user's game: what was read from it, and its drive log.

use std::collections::BTreeMap;

use egui::{Label, ScrollArea, Ui};

use crate::app::files::FileAction;
use crate::app::theme::Palette;
use crate::app::widgets::{caption, command_buttons, section, split_row};
use crate::app::{Command, Workspace};
use crate::driver::Tuning;
use crate::formats::game::Found;
use crate::jobs::LogMatch;
use crate::session::{DriverChoice, DriverOffer, Edit, Log, Session, Topic};

/// Longer lists of warnings scroll.
const WARNINGS_HEIGHT: f32 = 110.0;
/// A run that covers less of its log than this says so.
const WHOLE_LOG_PERCENT: usize = 95;
/// A longer value, such as a curve, is shown only under the pointer.
const MAX_VALUE_LETTERS: usize = 12;

pub fn game(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    let session = work.session();
    let driven_road = work.run().and_then(|run| run.road());
    let caveat = driven_road.and_then(|road| session.road_caveat(road)).map(String::from);
    for text in caveat.into_iter().chain(session.warnings()) {
        warning(ui, &text);
        ui.separator();
    }
    notes(ui, session, commands);
    file_warnings(ui, work.warnings.iter().chain(session.car_warnings()).collect());
    if let Some(log) = &session.log {
        drive_log(ui, work, log, commands);
    }
    values(ui, &session.game.found);
}

fn warning(ui: &mut Ui, text: &str) {
    ui.label(caption(format!("{text}.")).color(Palette::of(ui).warning));
}

fn notes(ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
    let mut notes = session.game_notes();
    // The Road section says where the car starts.
    notes.retain(|note| note.topic != Topic::Start);
    if notes.is_empty() {
        return;
    }
    section(ui, "Found and assumed", "", true, |ui| {
        for note in &notes {
            if note.is_warning {
                warning(ui, &note.text);
            } else {
                ui.label(caption(note.to_string()));
            }
            if let Some(offer) = &note.offer {
                ui.horizontal_wrapped(|ui| offer_buttons(ui, session, offer, commands));
            }
        }
    });
    ui.separator();
}

fn offer_buttons(ui: &mut Ui, session: &Session, offer: &DriverOffer, commands: &mut Vec<Command>) {
    if let Some(file) = offer.files.last()
        && ui.button("Draft a driver file").clicked()
    {
        commands.push(Command::UseFile(FileAction::DraftDriver, file.clone()));
    }
    if session.scenario.setup.tuning.name() == offer.nearest {
        return;
    }
    let button = ui.button(format!("Try {}", offer.nearest));
    if button.on_hover_text("The built-in driver that is nearest to it").clicked()
        && let Some(driver) = Tuning::built_in(offer.nearest)
    {
        commands.push(Edit::from(DriverChoice::of(driver)).into());
    }
}

fn file_warnings(ui: &mut Ui, warnings: Vec<&String>) {
    if warnings.is_empty() {
        return;
    }
    section(ui, "About the file", &warnings.len().to_string(), true, |ui| {
        ScrollArea::vertical().max_height(WARNINGS_HEIGHT).show(ui, |ui| {
            for text in warnings {
                warning(ui, text);
            }
        });
    });
    ui.separator();
}

fn drive_log(ui: &mut Ui, work: &Workspace, log: &Log, commands: &mut Vec<Command>) {
    let palette = Palette::of(ui);
    let name = log.path.file_name().unwrap_or_default().to_string_lossy();
    section(ui, "Drive log", &name, true, |ui| {
        if let Some(LogMatch { comparison, law }) =
            work.driven().and_then(|driven| driven.log.as_ref())
        {
            let speed_gap = work.view.speed_unit.text(comparison.gap_mps, 1);
            ui.label(format!("Gap {:.2} m and {speed_gap}, rms", comparison.gap_m));
            let percent = 100 * comparison.covered / comparison.frames.len();
            if percent < WHOLE_LOG_PERCENT {
                ui.label(caption(format!("The run covers {percent}% of the log.")));
            }
            let colour = if law.differs() { palette.warning } else { palette.weak };
            ui.label(caption(law.sentence()).color(colour));
        }
        command_buttons(ui, [Command::FitCar, Edit::DropLog.into()], commands);
    });
    ui.separator();
}

/// The game's values, under the files that set them.
fn values(ui: &mut Ui, found: &[Found]) {
    if found.is_empty() {
        return;
    }
    section(ui, "From the game", &format!("{} values", found.len()), false, |ui| {
        let mut by_origin = BTreeMap::<_, Vec<_>>::new();
        for value in found {
            by_origin.entry(value.origin.as_str()).or_default().push(value);
        }
        for (origin, values) in by_origin {
            ui.label(caption(origin));
            for found in values {
                value_row(ui, found);
            }
        }
    });
    ui.separator();
}

fn value_row(ui: &mut Ui, found: &Found) {
    let value = |ui: &mut Ui| {
        let text = found.value.to_string();
        let shown = if text.len() > MAX_VALUE_LETTERS { "…" } else { &text };
        ui.label(shown).on_hover_text(&text);
    };
    split_row(ui, 16.0, value, |ui| {
        ui.add(Label::new(found.param.spec().name).truncate());
    });
}
