//! Styles of text, and the rows and sections that panels are made of.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align, Align2, CollapsingHeader, Layout, Response, RichText, Ui, pos2, vec2};
use lucide_icons::Icon;

use crate::app::theme::{self, Palette};

pub fn icon(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).font(theme::icons(14.0))
}

/// Small, faint text.
pub fn caption(text: impl Into<String>) -> RichText {
    RichText::new(text).small().weak()
}

/// The title of a part of a panel.
pub fn heading(ui: &Ui, text: impl Into<String>) -> RichText {
    RichText::new(text).font(theme::bold(12.5)).color(Palette::of(ui).strong)
}

/// Names something painted, such as the map, for screen readers.
pub fn name_area(response: &Response, name: &str) {
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, name));
}

/// A part of a side panel that folds away. `note` stands beside its title.
pub fn section(ui: &mut Ui, title: &str, note: &str, open: bool, contents: impl FnOnce(&mut Ui)) {
    let header =
        CollapsingHeader::new(heading(ui, title)).id_salt(title).default_open(open).icon(chevron);
    let row = header.show_unindented(ui, contents).header_response.rect;

    let colour = Palette::of(ui).weak;
    let right = ui.max_rect().right();
    let mut job = LayoutJob::simple_singleline(note.into(), theme::small(), colour);
    job.wrap = TextWrapping::truncate_at_width(right - row.right() - 8.0);
    let galley = ui.painter().layout_job(job);
    let corner = pos2(right, row.center().y) - galley.size() * vec2(1.0, 0.5);
    ui.painter().galley(corner, galley, colour);
}

fn chevron(ui: &mut Ui, openness: f32, response: &Response) {
    let symbol = if openness > 0.5 { Icon::ChevronDown } else { Icon::ChevronRight };
    let centre = response.rect.center();
    let colour = Palette::of(ui).weak;
    ui.painter().text(centre, Align2::CENTER_CENTER, symbol.unicode(), theme::icons(13.0), colour);
}

/// A row whose `right` part is laid out first, from the right, and whose `left` takes the rest.
pub fn split_row(
    ui: &mut Ui,
    height: f32,
    right: impl FnOnce(&mut Ui),
    left: impl FnOnce(&mut Ui),
) {
    let size = vec2(ui.available_width(), height);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().interact_size.y = height;
        right(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), left);
    });
}
