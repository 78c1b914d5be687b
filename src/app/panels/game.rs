//! How the simulation stands to the user's game: what was read from it, and its drive log.

use egui::{Label, Ui};

use crate::app::theme::Palette;
use crate::app::widgets::{caption, section, split_row};
use crate::app::{Command, Workspace};
use crate::session::Edit;

pub fn game(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    let (session, palette) = (work.session(), Palette::of(ui));
    let unseen = work.run().and_then(|run| run.road()).and_then(|road| road.kind.caveat());
    for warning in unseen.map(String::from).into_iter().chain(session.warnings()) {
        ui.label(caption(format!("{warning}.")).color(palette.warning));
        ui.separator();
    }

    if !work.warnings.is_empty() {
        section(ui, "About the file", &work.warnings.len().to_string(), true, |ui| {
            egui::ScrollArea::vertical().max_height(110.0).show(ui, |ui| {
                work.warnings.iter().for_each(|warning| {
                    _ = ui.label(caption(format!("{warning}.")).color(palette.warning))
                });
            });
        });
        ui.separator();
    }

    if let Some(log) = &session.log {
        section(
            ui,
            "Drive log",
            &log.path.file_name().unwrap_or_default().to_string_lossy(),
            true,
            |ui| {
                if let Some((comparison, law)) =
                    work.driven().and_then(|driven| driven.log.as_ref())
                {
                    ui.label(format!(
                        "Gap {:.2} m and {}, rms",
                        comparison.gap_m,
                        work.view.speed_unit.text(comparison.gap_mps, 1)
                    ));
                    let share = 100 * comparison.covered / comparison.frames.len();
                    if share < 95 {
                        ui.label(caption(format!("The run covers {share}% of the log.")));
                    }
                    ui.label(caption(law.sentence()).color(if law.differs() {
                        palette.warning
                    } else {
                        palette.weak
                    }));
                }
                ui.horizontal(|ui| {
                    for command in [Command::FitCar, Edit::DropLog.into()] {
                        commands.extend(ui.button(command.title()).clicked().then_some(command));
                    }
                });
            },
        );
        ui.separator();
    }

    let found = &session.game.found;
    if !found.is_empty() {
        section(ui, "From the game", &format!("{} values", found.len()), false, |ui| {
            let mut origins: Vec<_> = found.iter().map(|found| found.origin.as_str()).collect();
            origins.sort_unstable();
            origins.dedup();
            for origin in origins {
                ui.label(caption(origin));
                for found in found.iter().filter(|found| found.origin == origin) {
                    let value = |ui: &mut Ui| {
                        let text = found.value.to_string();
                        ui.label(if text.len() > 12 { "…" } else { &text }).on_hover_text(&text);
                    };
                    split_row(ui, 16.0, value, |ui| {
                        drop(ui.add(Label::new(found.param.spec().name).truncate()))
                    });
                }
            }
        });
        ui.separator();
    }
}
