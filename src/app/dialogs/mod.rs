//! The questions that stop the window until they are answered.

mod export;
mod keys;
mod path_prompt;

use egui::{Align, Frame, Id, Layout, Modal, Ui};

use super::App;
use super::files::{Errand, Leaving};
use super::widgets::primary_button;
use crate::formats::parameters::Form;
pub use path_prompt::PathPrompt;

pub enum Dialog {
    Path(PathPrompt),
    Export(Form),
    Unsaved(Leaving),
    Keys,
}

/// What the user did in a dialog.
enum Answer {
    Cancel,
    /// The main button.
    Accept,
    /// The other thing that it offers.
    Other,
}

/// A row of buttons, from the right: the main one, the other if there is one, and a way out.
fn buttons(ui: &mut Ui, accept: &str, other: Option<&str>, cancel: &str) -> Option<Answer> {
    ui.add_space(8.0);
    let row = ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 24.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            let accepted = primary_button(ui, accept).clicked().then_some(Answer::Accept);
            let other =
                other.is_some_and(|other| ui.button(other).clicked()).then_some(Answer::Other);
            accepted.or(other).or(ui.button(cancel).clicked().then_some(Answer::Cancel))
        },
    );
    row.inner
}

fn unsaved(ui: &mut Ui) -> Option<Answer> {
    ui.set_width(340.0);
    ui.heading("Save your changes?");
    ui.label("This session has changes that are not saved.");
    buttons(ui, "Save", Some("Discard"), "Cancel")
}

impl App {
    pub(super) fn show_dialog(&mut self) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let follower = &self.work.session().scenario.setup.follower;
        let modal = Modal::new(Id::unique(("dialog", std::mem::discriminant(&dialog))));
        let shown = modal.frame(Frame::window(&self.ctx.global_style())).show(&self.ctx, |ui| {
            ui.spacing_mut().item_spacing.y = 8.0;
            match &mut dialog {
                Dialog::Path(prompt) => prompt.show(ui),
                Dialog::Export(form) => export::show(ui, form, follower),
                Dialog::Unsaved(_) => unsaved(ui),
                Dialog::Keys => keys::show(ui),
            }
        });
        let closed = shown.should_close().then_some(Answer::Cancel);
        let Some(answer) = shown.inner.or(closed) else {
            self.dialog = Some(dialog);
            return;
        };
        match (dialog, answer) {
            (Dialog::Keys, _) | (_, Answer::Cancel) => self.files.after_save = None,
            (Dialog::Path(prompt), _) => self.run_errand(prompt.errand.clone(), prompt.path()),
            (Dialog::Export(form), Answer::Accept) => {
                self.ctx.copy_text(form.write(follower));
                self.notices.tell(format!("Copied the tuning as {}", form.title()));
            }
            (Dialog::Export(form), Answer::Other) => self.browse(Errand::Export(form)),
            (Dialog::Unsaved(leaving), Answer::Accept) => {
                self.files.after_save = Some(leaving);
                self.save();
            }
            (Dialog::Unsaved(leaving), Answer::Other) => self.leave_now(leaving),
        }
        self.ctx.request_repaint();
    }
}
