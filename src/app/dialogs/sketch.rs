//! Describing a car by five figures.

use egui::{Grid, Ui};

use super::answer::{Answer, buttons};
use crate::app::theme::Palette;
use crate::app::widgets::{caption, typed_field};
use crate::params::Table;
use crate::session::Edit;
use crate::vehicle::Sketch;

#[derive(Default)]
pub struct SketchDialog {
    sketch: Sketch,
    refusal: Option<String>,
}

impl SketchDialog {
    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        ui.set_width(470.0);
        ui.heading("Describe a car");
        ui.label("The rest is that of an ordinary road car, scaled to these.");
        Grid::new("sketch").spacing([10.0, 5.0]).min_col_width(84.0).show(ui, |ui| {
            for row in Sketch::ROWS {
                let spec = &row.spec;
                ui.label(spec.name.replace('_', " "));
                let typed = typed_field(
                    ui,
                    spec.name,
                    &(row.get)(&self.sketch).to_string(),
                    spec.unit.symbol(),
                    84.0,
                );
                if let Some(text) = typed {
                    self.refusal = spec
                        .parse(&text)
                        .map(|value| (row.set)(&mut self.sketch, value))
                        .err()
                        .map(|error| error.to_string());
                }
                ui.label(caption(spec.help));
                ui.end_row();
            }
        });
        self.refusal
            .as_ref()
            .inspect(|refusal| _ = ui.colored_label(Palette::of(ui).fail, *refusal));
        match buttons(ui, "Use this car", &[], "Cancel")? {
            Answer::Accept => self
                .refusal
                .is_none()
                .then(|| Answer::Send(Edit::Sketch(self.sketch.clone()).into())),
            other => Some(other),
        }
    }
}
