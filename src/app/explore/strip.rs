//! Under a slider: what each other value of it would do.

use egui::{Color32, Rect, Sense, Shape, Ui};

use crate::app::theme::Palette;
use crate::app::widgets::{name_area, trial_text};
use crate::course::Conditions;
use crate::jobs::SweepJob;
use crate::sim::Trial;

/// The gap between two bars, in points.
const GAP: f32 = 0.8;

/// Answers the pointer, and gives the bars for the caller to paint behind the slider's handle.
///
/// A bar is taller the further the car strays, and full if it does not finish. Colour says the same.
pub fn strip(ui: &Ui, rect: Rect, sweep_job: &SweepJob) -> Shape {
    let cells = sweep_job.cells();
    let conditions = &sweep_job.sweep.scenario.setup.conditions;
    let width = rect.width() / cells.len() as f32;
    let mut bars = Vec::new();
    for (cell, trial) in cells.iter().enumerate() {
        let Some(trial) = trial else { continue };
        let (share, colour) = bar(trial, conditions, Palette::of(ui));
        let left = rect.left() + width * cell as f32;
        let bottom = rect.top() + share * rect.height();
        let area = Rect::from_x_y_ranges(left..=left + width - GAP, rect.top()..=bottom);
        bars.push(Shape::rect_filled(area, 0, colour));
    }

    let axis = &sweep_job.sweep.axes[0];
    let name = axis.param.spec().name;
    let response = ui.interact(rect, ui.scope_id().with("strip"), Sense::hover());
    name_area(&response, &format!("Other values of {name}"));
    if let Some(pointer) = response.hover_pos() {
        let cell = (((pointer.x - rect.left()) / width) as usize).min(cells.len() - 1);
        if let Some(trial) = &cells[cell] {
            let text = format!("{name} {}: {}", axis.value(cell), trial_text(trial));
            response.on_hover_text_at_pointer(text);
        }
    }
    Shape::Vec(bars)
}

/// The share of the strip's height that a run's bar takes, and its colour.
fn bar(trial: &Trial, conditions: &Conditions, palette: &Palette) -> (f32, Color32) {
    let Some(run) = trial.as_ref().ok().filter(|run| run.finished()) else {
        return (1.0, palette.fail);
    };
    let error_m = run.max_error_m();
    let bound_m = f64::from(conditions.error_bound);
    // Each doubling of the error adds the same height.
    let share = (0.45 + 0.15 * (error_m / bound_m).log2()).clamp(0.15, 0.8);
    (share as f32, if run.passes(conditions) { palette.pass } else { palette.warning })
}
