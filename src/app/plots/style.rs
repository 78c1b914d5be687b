//! How every plot looks.

use crate::app::theme::Palette;

/// A plot in our colours, which the pointer cannot move by itself.
pub fn still<'a>(plot: egui_plot::Plot<'a>, palette: &Palette) -> egui_plot::Plot<'a> {
    plot.grid_color(palette.line)
        .grid_fade(0.0)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .allow_double_click_reset(false)
        .show_x(false)
        .show_y(false)
}
