//! Describing a car by five figures.

use egui::{Grid, Ui};

use super::answer::{DialogAnswer, buttons};
use crate::app::theme::Palette;
use crate::app::widgets::{caption, typed_field};
use crate::params::Table;
use crate::session::Edit;
use crate::vehicle::Sketch;

const FIELD_WIDTH: f32 = 84.0;

/// Asks for the figures of a [`Sketch`].
#[derive(Default)]
pub struct SketchDialog {
    sketch: Sketch,
    /// Why what was last typed could not be taken.
    refusal: Option<String>,
}

impl SketchDialog {
    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<DialogAnswer> {
        ui.set_width(470.0);
        ui.heading("Describe a car");
        ui.label("The rest is that of an ordinary road car, scaled to these.");
        let grid = Grid::new("sketch").spacing([10.0, 5.0]).min_col_width(FIELD_WIDTH);
        grid.show(ui, |ui| self.rows(ui));
        if let Some(refusal) = &self.refusal {
            ui.colored_label(Palette::of(ui).fail, refusal);
        }
        match buttons(ui, "Use this car", &[], "Cancel")? {
            DialogAnswer::Accept if self.refusal.is_some() => None,
            DialogAnswer::Accept => {
                Some(DialogAnswer::Send(Edit::Sketch(self.sketch.clone()).into()))
            }
            other => Some(other),
        }
    }

    fn rows(&mut self, ui: &mut Ui) {
        for row in Sketch::ROWS {
            let spec = &row.spec;
            ui.label(spec.name.replace('_', " "));
            let shown = (row.get)(&self.sketch).to_string();
            if let Some(text) = typed_field(ui, spec.name, &shown, spec.unit.symbol(), FIELD_WIDTH)
            {
                match spec.parse(&text) {
                    Ok(value) => {
                        (row.set)(&mut self.sketch, value);
                        self.refusal = None;
                    }
                    Err(error) => self.refusal = Some(error.to_string()),
                }
            }
            ui.label(caption(spec.help));
            ui.end_row();
        }
    }
}
