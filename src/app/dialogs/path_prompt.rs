//! Typing a path, for those who prefer it and for desktops with no file dialog.

use std::path::PathBuf;

use egui::{Key, TextEdit, Ui};

use super::answer::{Answer, buttons};
use crate::app::files::FileAction;
use crate::app::theme::Palette;

pub struct PathPrompt {
    pub action: FileAction,
    text: String,
    /// Whether something is there already. `None` until the field has been shown.
    exists: Option<bool>,
}

impl PathPrompt {
    pub fn new(action: FileAction, text: String) -> Self {
        Self { action, text, exists: None }
    }

    /// Windows puts quotes round a copied path, and a shell's users write `~`.
    pub fn path(&self) -> PathBuf {
        let text = self.text.trim().trim_matches(['"', '\'']);
        let in_home = text.strip_prefix("~/").zip(std::env::home_dir());
        in_home.map_or(text.into(), |(rest, home)| home.join(rest))
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        ui.set_width(520.0);
        ui.heading(self.action.title());
        let field = ui.add(
            TextEdit::singleline(&mut self.text)
                .hint_text("The file's path")
                .desired_width(f32::INFINITY),
        );
        let field = field.accessible_name("File path");
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        if field.changed() || self.exists.is_none() {
            self.exists = Some(self.path().exists());
        }
        let replaces = self.action.ending().is_some() && self.exists == Some(true);
        if replaces {
            ui.colored_label(Palette::of(ui).warning, "A file of that name exists.");
        }
        let action = if replaces {
            "Replace"
        } else if self.action.ending().is_some() {
            "Save"
        } else {
            "Open"
        };
        // Replacing a file takes the button that says so.
        let answer =
            buttons(ui, action, &[], "Cancel").or((entered && !replaces).then_some(Answer::Accept));
        answer.filter(|answer| matches!(answer, Answer::Cancel) || !self.text.trim().is_empty())
    }
}
