//! The list of keys and gestures, in groups.

use egui::{Grid, ScrollArea, Ui};

use super::answer::DialogAnswer;
use crate::app::keys::{KEY_GROUPS, KeyGroup};
use crate::app::widgets::heading;

const COLUMNS: usize = 3;
/// The room that the title, the button and the margins take, in points.
const FRAME_HEIGHT: f32 = 130.0;

pub(super) fn show(ui: &mut Ui) -> Option<DialogAnswer> {
    ui.heading("Keys and mouse");
    let height = ui.ctx().content_rect().height() - FRAME_HEIGHT;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            // The last column takes the groups that are left over.
            let each = KEY_GROUPS.len() / COLUMNS;
            for column in 0..COLUMNS {
                let end =
                    if column + 1 == COLUMNS { KEY_GROUPS.len() } else { (column + 1) * each };
                let grid = Grid::new(("keys", column)).spacing([12.0, 1.0]).min_row_height(16.0);
                grid.show(ui, |ui| {
                    for group in &KEY_GROUPS[column * each..end] {
                        show_group(ui, group);
                    }
                });
                ui.add_space(16.0);
            }
        });
    });
    ui.button("Close").clicked().then_some(DialogAnswer::Cancel)
}

fn show_group(ui: &mut Ui, group: &KeyGroup) {
    ui.label(heading(ui, group.title));
    ui.end_row();
    let mut commands: Vec<_> = group.keys.iter().map(|binding| &binding.command).collect();
    // A command with two keys is listed once.
    commands.dedup();
    for command in commands {
        row(ui, &command.title(), &command.key_text(ui.ctx()).unwrap_or_default());
    }
    for gesture in group.gestures {
        row(ui, gesture.what, gesture.how);
    }
    ui.end_row();
}

fn row(ui: &mut Ui, what: &str, how: &str) {
    ui.label(what);
    ui.weak(how);
    ui.end_row();
}
