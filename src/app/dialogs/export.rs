//! The tuning as text, to copy or to save.

use egui::{Button, Frame, Label, RichText, ScrollArea, TextEdit, Ui};

use super::answer::{Answer, buttons};
use crate::app::Command;
use crate::app::files::FileAction;
use crate::app::theme::Palette;
use crate::formats::parameters::Form;
use crate::session::Session;

pub struct ExportDialog {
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
    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session) -> Option<Answer> {
        let palette = Palette::of(ui);
        ui.set_width(680.0);
        ui.heading("Export the tuning");
        ui.horizontal(|ui| {
            for &form in Form::ALL.iter().filter(|&&form| {
                form != Form::Rules || session.scenario.setup.avoidance().is_some()
            }) {
                if ui.add(Button::new(form.title()).selected(form == self.form)).clicked() {
                    self.form = form;
                }
            }
        });
        let own_copy = Some(self.own_copy.as_str()).filter(|text| !text.trim().is_empty());
        let exported = session.export(own_copy).write(self.form);
        let preview = match &exported {
            Ok(exported) => RichText::new(format!(
                "{}\n{}",
                exported.text,
                exported.row_struct.as_deref().unwrap_or_default()
            ))
            .monospace(),
            Err(error) => RichText::new(format!("Your own copy: {error}")).color(palette.fail),
        };

        // The dialog keeps its height from form to form, so that its tabs stay under the hand.
        let height = (ui.ctx().content_rect().height() - 220.0).clamp(220.0, 470.0);
        ui.allocate_ui(egui::vec2(ui.available_width(), height), |ui| {
            ui.set_min_height(height);
            let preview_height = height - if self.form == Form::Paste { 230.0 } else { 130.0 };
            Frame::new().fill(palette.ground).corner_radius(4).inner_margin(10).show(ui, |ui| {
                let area = ScrollArea::vertical().id_salt(self.form.name()).max_height(preview_height).min_scrolled_height(preview_height);
                area.auto_shrink(false).show(ui, |ui| ui.add(Label::new(preview).wrap().selectable(true)));
            });
            ui.label(self.form.how_to_apply(&session.scenario.setup.tuning.component()));
            if self.form == Form::Paste {
                ui.weak("If Paste is greyed out there, your category has other properties. Copy it with Shift + right click, and put that here to get it back with only these values changed.");
                let field = TextEdit::singleline(&mut self.own_copy).hint_text("Your own copy").desired_width(f32::INFINITY);
                ui.add(field).accessible_name("Your own copy");
            }
            for warning in exported.iter().flat_map(|exported| &exported.warnings) {
                ui.colored_label(palette.warning, warning);
            }
        });

        let row_struct = exported.as_ref().ok().and_then(|exported| exported.row_struct.clone());
        let others: &[&str] = if row_struct.is_some() {
            &["Save to a file…", "Copy the row struct"]
        } else {
            &["Save to a file…"]
        };
        match (buttons(ui, "Copy", others, "Close")?, exported) {
            (Answer::Accept, Ok(exported)) => Some(Answer::Send(Command::Copy {
                what: format!("the tuning as {}", self.form.title()),
                text: exported.text,
            })),
            (Answer::Other(0), Ok(exported)) => {
                Some(Answer::Send(Command::Browse(FileAction::Export(self.form, exported.text))))
            }
            (Answer::Other(_), Ok(_)) => row_struct
                .map(|text| Answer::Send(Command::Copy { what: "the row struct".into(), text })),
            (Answer::Cancel, _) => Some(Answer::Cancel),
            _ => None,
        }
    }
}
