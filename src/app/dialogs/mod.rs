//! The questions that stop the window until they are answered.

mod export;
mod keys;
mod palette;
mod path_prompt;
mod picker;
mod reading;
mod sketch;

use egui::{Align, Frame, Id, Layout, Modal, Ui};

use super::files::{Errand, Leaving};
use super::widgets::primary_button;
use super::{App, Command};
use export::ExportDialog;
pub use palette::Palette;
pub use path_prompt::PathPrompt;
pub use picker::Picker;
pub use reading::Reading;
use sketch::SketchDialog;

pub enum Dialog {
    Path(PathPrompt),
    Export(ExportDialog),
    Pick(Picker),
    Unsaved(Leaving),
    TuneOptions,
    Reading(Reading),
    Sketch(SketchDialog),
    Keys,
    Palette(Palette),
    /// A session's road is not at this path, and the errand finds it.
    Moved {
        road: std::path::PathBuf,
        errand: Errand,
        recovering: bool,
    },
}

/// What the user did in a dialog.
enum Answer {
    Cancel,
    /// The main button.
    Accept,
    /// One of the other buttons.
    Other(usize),
    Send(Command),
}

/// A row of buttons, from the right: the main one, the others, and a way out.
fn buttons(ui: &mut Ui, accept: &str, others: &[&str], cancel: &str) -> Option<Answer> {
    ui.add_space(8.0);
    let row = ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 24.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            let accepted = primary_button(ui, accept).clicked().then_some(Answer::Accept);
            let other = (0..others.len())
                .filter(|&index| ui.button(others[index]).clicked())
                .max()
                .map(Answer::Other);
            accepted.or(other).or(ui.button(cancel).clicked().then_some(Answer::Cancel))
        },
    );
    row.inner
}

fn unsaved(ui: &mut Ui) -> Option<Answer> {
    ui.set_width(340.0);
    ui.heading("Save your changes?");
    ui.label("This session has changes that are not saved.");
    buttons(ui, "Save", &["Discard"], "Cancel")
}

fn moved(ui: &mut Ui, road: &std::path::Path, recovering: bool) -> Option<Answer> {
    ui.set_width(440.0);
    ui.heading(format!("Where is {}?", road.file_name().unwrap_or_default().display()));
    ui.label(format!("The session's road is no longer at {}. Show where it is now, and the tuning and all else are kept.", road.display()));
    buttons(ui, "Find the road…", if recovering { &["Stop asking"] } else { &[] }, "Cancel")
}

impl App {
    pub(super) fn show_dialog(&mut self) {
        let Some(mut dialog) = self.dialog.take() else { return };

        let modal = Modal::new(Id::unique(("dialog", std::mem::discriminant(&dialog))));
        let shown = modal.frame(Frame::window(&self.ctx.global_style())).show(&self.ctx, |ui| {
            ui.spacing_mut().item_spacing.y = 8.0;
            match &mut dialog {
                Dialog::Path(prompt) => prompt.show(ui),
                Dialog::Export(export) => export.show(ui, self.work.session()),
                Dialog::Pick(picker) => picker.show(ui),
                Dialog::Unsaved(_) => unsaved(ui),
                Dialog::TuneOptions => {
                    ui.heading("Auto-tune");
                    let roads = &mut self.explorer.auto_tune.other_roads;
                    super::explore::options(ui, self.work.session(), roads, &mut self.commands);
                    buttons(ui, "Start", &[], "Close")
                }
                Dialog::Reading(reading) => reading.show(ui),
                Dialog::Sketch(sketch) => sketch.show(ui),
                Dialog::Keys => keys::show(ui),
                Dialog::Palette(palette) => palette.show(ui, &self.work),
                Dialog::Moved { road, recovering, .. } => moved(ui, road, *recovering),
            }
        });
        let closed = shown.should_close().then_some(Answer::Cancel);
        let Some(answer) = shown.inner.or(closed) else {
            self.dialog = Some(dialog);
            return;
        };
        match (dialog, answer) {
            (_, Answer::Send(command)) => self.execute(command),
            (Dialog::Path(prompt), Answer::Accept) => {
                self.run_errand(prompt.errand.clone(), prompt.path())
            }
            (Dialog::Moved { errand, .. }, Answer::Accept) => self.browse(errand),
            (Dialog::Moved { .. }, Answer::Other(_)) => self.set_found_aside(),
            (Dialog::TuneOptions, Answer::Accept) => self.send(Command::AutoTune),
            (Dialog::Unsaved(leaving), Answer::Accept) => {
                self.files.after_save = Some(leaving);
                self.save();
            }
            (Dialog::Unsaved(leaving), Answer::Other(_)) => self.leave_now(leaving),
            _ => self.files.after_save = None,
        }
        self.ctx.request_repaint();
    }
}
