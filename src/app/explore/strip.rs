//! Under a slider: what each other value of it would do.

use egui::{Rect, Sense, Ui};

use crate::app::theme::Palette;
use crate::app::widgets::{name_area, trial_text};
use crate::jobs::SweepJob;

/// A bar is taller the further the car strays, and full if it does not finish. Colour says the same.
pub fn strip(ui: &Ui, rect: Rect, sweep_job: &SweepJob) {
    let (palette, cells) = (Palette::of(ui), sweep_job.cells());
    let bound_m = f64::from(sweep_job.sweep.scenario.setup.conditions.error_bound);
    let width = rect.width() / cells.len() as f32;
    for (cell, trial) in cells.iter().enumerate() {
        let Some(trial) = trial else { continue };
        let error_m = trial.as_ref().ok().filter(|run| run.finished()).map(|run| run.max_error_m());
        let (share, colour) = match error_m {
            None => (1.0, palette.fail),
            Some(error_m) => {
                let share = (0.45 + 0.15 * (error_m / bound_m).log2()).clamp(0.15, 0.8) as f32;
                (share, if error_m <= bound_m { palette.pass } else { palette.warning })
            }
        };
        let left = rect.left() + width * cell as f32;
        let bar = Rect::from_x_y_ranges(
            left..=left + width - 0.8,
            rect.top()..=rect.top() + share * rect.height(),
        );
        ui.painter().rect_filled(bar, 0, colour);
    }

    let name = sweep_job.sweep.axes[0].param.spec().name;
    let response = ui.interact(rect, ui.scope_id().with("strip"), Sense::hover());
    name_area(&response, &format!("Other values of {name}"));
    if let Some(pointer) = response.hover_pos() {
        let cell = (((pointer.x - rect.left()) / width) as usize).min(cells.len() - 1);
        if let Some(trial) = &cells[cell] {
            let value = sweep_job.sweep.axes[0].value(cell);
            response.on_hover_text_at_pointer(format!("{name} {value}: {}", trial_text(trial)));
        }
    }
}
