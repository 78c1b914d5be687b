//! The tuning as text, to copy or to save.

use egui::{Button, Frame, Label, RichText, ScrollArea, Ui};

use super::{Answer, buttons};
use crate::app::theme::Palette;
use crate::follower::FollowerParams;
use crate::formats::parameters::{self, Form};

pub(super) fn show(ui: &mut Ui, chosen: &mut Form, follower: &FollowerParams) -> Option<Answer> {
    let palette = Palette::of(ui);
    ui.set_width(620.0);
    ui.heading("Export the tuning");
    ui.horizontal(|ui| {
        for &form in Form::ALL {
            if ui.add(Button::new(form.title()).selected(form == *chosen)).clicked() {
                *chosen = form;
            }
        }
    });
    let height = (ui.ctx().content_rect().height() - 280.0).clamp(100.0, 410.0);
    Frame::new().fill(palette.ground).corner_radius(4).inner_margin(10).show(ui, |ui| {
        ScrollArea::both().max_height(height).min_scrolled_height(height).auto_shrink(false).show(
            ui,
            |ui| {
                ui.add(
                    Label::new(RichText::new(chosen.write(follower)).monospace())
                        .extend()
                        .selectable(true),
                );
            },
        );
    });
    ui.label(chosen.how_to_apply());
    for warning in follower.warning().into_iter().chain(parameters::code_change_warning(follower)) {
        ui.colored_label(palette.warning, warning);
    }
    buttons(ui, "Copy", Some("Save to a file…"), "Close")
}
