//! The tuning as text, to copy or to save.

use std::fmt::Display;

use egui::{Button, Frame, Label, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::answer::{DialogAnswer, buttons};
use crate::app::Command;
use crate::app::files::FileAction;
use crate::app::theme::Palette;
use crate::formats::parameters::{Exported, Form};
use crate::session::Session;

const SAVE: &str = "Save to a file…";
const COPY_ROW_STRUCT: &str = "Copy the row struct";

/// Previews the tuning in each form that it can be exported in.
pub struct ExportDialog {
    /// The form whose tab is open.
    form: Form,
    /// The user's own copy of the Details category.
    own_copy: String,
}

impl Default for ExportDialog {
    fn default() -> Self {
        Self { form: Form::Paste, own_copy: String::new() }
    }
}

impl ExportDialog {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session) -> Option<DialogAnswer> {
        ui.set_width(680.0);
        ui.heading("Export the tuning");
        self.tabs(ui, session);
        let own_copy = Some(self.own_copy.as_str()).filter(|text| !text.trim().is_empty());
        let exported = session.export(own_copy).write(self.form);

        // The dialog keeps its height from form to form, so that its tabs stay under the hand.
        let height = (ui.ctx().content_rect().height() - 220.0).clamp(220.0, 470.0);
        ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
            ui.set_min_height(height);
            let below_preview = if self.form == Form::Paste { 230.0 } else { 130.0 };
            self.preview(ui, &exported, height - below_preview);
            ui.label(self.form.how_to_apply(&session.scenario.setup.tuning.component()));
            if self.form == Form::Paste {
                self.own_copy_field(ui);
            }
            for warning in exported.iter().flat_map(|exported| &exported.warnings) {
                ui.colored_label(Palette::of(ui).warning, warning);
            }
        });
        self.buttons(ui, exported.ok())
    }

    fn tabs(&mut self, ui: &mut Ui, session: &Session) {
        let has_rules = session.scenario.setup.avoidance().is_some();
        ui.horizontal(|ui| {
            for &form in Form::ALL.iter().filter(|&&form| has_rules || form != Form::Rules) {
                if ui.add(Button::new(form.title()).selected(form == self.form)).clicked() {
                    self.form = form;
                }
            }
        });
    }

    fn preview(&self, ui: &mut Ui, exported: &Result<Exported, impl Display>, height: f32) {
        let palette = Palette::of(ui);
        let text = match exported {
            Ok(Exported { text, row_struct, .. }) => {
                let row_struct = row_struct.as_deref().unwrap_or_default();
                RichText::new(format!("{text}\n{row_struct}")).monospace()
            }
            Err(error) => RichText::new(format!("Your own copy: {error}")).color(palette.fail),
        };
        let area = ScrollArea::vertical()
            .id_salt(self.form.name())
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false);
        Frame::new().fill(palette.ground).corner_radius(4).inner_margin(10).show(ui, |ui| {
            area.show(ui, |ui| ui.add(Label::new(text).wrap().selectable(true)));
        });
    }

    fn own_copy_field(&mut self, ui: &mut Ui) {
        ui.weak(
            "If Paste is greyed out there, your category has other properties. Copy it with \
             Shift + right click, and put that here to get it back with only these values changed.",
        );
        let field = TextEdit::singleline(&mut self.own_copy)
            .hint_text("Your own copy")
            .desired_width(f32::INFINITY);
        ui.add(field).accessible_name("Your own copy");
    }

    /// With nothing `exported`, only Close does anything.
    fn buttons(&self, ui: &mut Ui, exported: Option<Exported>) -> Option<DialogAnswer> {
        let has_row_struct =
            exported.as_ref().is_some_and(|exported| exported.row_struct.is_some());
        let others: &[&str] = if has_row_struct { &[SAVE, COPY_ROW_STRUCT] } else { &[SAVE] };
        let command = match buttons(ui, "Copy", others, "Close")? {
            DialogAnswer::Accept => {
                let what = format!("the tuning as {}", self.form.title());
                Command::Copy { what, text: exported?.text }
            }
            DialogAnswer::Other(0) => {
                Command::Browse(FileAction::Export(self.form, exported?.text))
            }
            DialogAnswer::Other(_) => {
                Command::Copy { what: "the row struct".into(), text: exported?.row_struct? }
            }
            other => return Some(other),
        };
        Some(DialogAnswer::Send(command))
    }
}
