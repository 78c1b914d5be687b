//! Keys to the colours of the plots and the map.

use egui::{Color32, Mesh, Rect, Sense, Stroke, Ui, vec2};

use super::caption;
use crate::app::theme::Palette;

/// A short line in a colour.
pub fn swatch(ui: &mut Ui, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover());
    ui.painter().hline(rect.x_range(), rect.center().y, Stroke::new(2.0, colour));
}

/// The colours of [`Palette::heat`], between the values at their ends.
pub fn heat_bar(ui: &mut Ui, low: &str, high: &str) {
    const STEPS: u8 = 24;
    ui.label(caption(low));
    let (bar, _) = ui.allocate_exact_size(vec2(72.0, 6.0), Sense::hover());
    let edge = |step: u8| egui::lerp(bar.x_range(), f32::from(step) / f32::from(STEPS));
    let mut mesh = Mesh::default();
    for step in 0..STEPS {
        let part = Rect::from_x_y_ranges(edge(step)..=edge(step + 1), bar.y_range());
        mesh.add_colored_rect(part, Palette::of(ui).heat(f32::from(step) / f32::from(STEPS - 1)));
    }
    ui.painter().add(mesh);
    ui.label(caption(high));
}
