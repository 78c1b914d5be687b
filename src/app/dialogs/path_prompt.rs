//! Typing a path, for those who prefer it and for desktops with no file dialog.

use std::path::PathBuf;

use egui::Ui;

use super::answer::{DialogAnswer, buttons, only_field};
use crate::app::Command;
use crate::app::files::FileAction;
use crate::app::theme::Palette;

/// Asks for the path of the file that an action reads or writes.
pub struct PathPrompt {
    action: FileAction,
    text: String,
    /// Whether something is there already. `None` until the field has been shown.
    exists: Option<bool>,
}

impl PathPrompt {
    /// `text` is what the field starts with.
    pub fn new(action: FileAction, text: String) -> Self {
        Self { action, text, exists: None }
    }

    /// Windows puts quotes round a copied path, and a shell's users write `~`.
    fn path(&self) -> PathBuf {
        let text = self.text.trim().trim_matches(['"', '\'']);
        let in_home = text.strip_prefix("~/").zip(std::env::home_dir());
        in_home.map_or(text.into(), |(rest, home)| home.join(rest))
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<DialogAnswer> {
        ui.set_width(520.0);
        ui.heading(self.action.title());
        let field = only_field(ui, "File path", &mut self.text, "The file's path");
        if field.changed || self.exists.is_none() {
            self.exists = Some(self.path().exists());
        }
        let writes = self.action.output().is_some();
        let replaces = writes && self.exists == Some(true);
        if replaces {
            ui.colored_label(Palette::of(ui).warning, "A file of that name exists.");
        }
        let verb = if replaces {
            "Replace"
        } else if writes {
            "Save"
        } else {
            "Open"
        };
        // Replacing a file takes the button that says so.
        let by_key = (field.entered && !replaces).then_some(DialogAnswer::Accept);
        match buttons(ui, verb, &[], "Cancel").or(by_key)? {
            DialogAnswer::Accept if self.text.trim().is_empty() => None,
            DialogAnswer::Accept => {
                Some(DialogAnswer::Send(Command::UseFile(self.action.clone(), self.path())))
            }
            other => Some(other),
        }
    }
}
