//! Naming a tuning that is about to be stashed.

use egui::Ui;

use super::answer::{DialogAnswer, buttons, only_field};
use crate::app::theme::Palette;
use crate::session::{Edit, Session, StashEdit};

/// Asks what a new stash is to be called.
#[derive(Default)]
pub struct StashPrompt {
    text: String,
}

impl StashPrompt {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session) -> Option<DialogAnswer> {
        ui.set_width(340.0);
        ui.heading("Stash this tuning");
        let usual = session.free_stash_name(Session::STASH_STEM);
        let field = only_field(ui, "Name of the stash", &mut self.text, &usual);
        let name = match self.text.trim() {
            "" => usual,
            typed => typed.to_string(),
        };
        let replaces = session.stashes.iter().any(|stash| stash.name == name);
        if replaces {
            ui.colored_label(Palette::of(ui).warning, "A stash of that name exists.");
        }
        // Replacing a stash takes the button that says so.
        let by_key = (field.entered && !replaces).then_some(DialogAnswer::Accept);
        match buttons(ui, if replaces { "Replace" } else { "Stash" }, &[], "Cancel").or(by_key)? {
            DialogAnswer::Accept => {
                Some(DialogAnswer::Send(Edit::Stash(StashEdit::PushAs(name)).into()))
            }
            other => Some(other),
        }
    }
}
