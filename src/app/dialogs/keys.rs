//! The list of keys and gestures.

use egui::{Grid, Ui};

use super::answer::Answer;
use crate::app::keys::KEYS;

const MOUSE: [(&str, &str); 12] = [
    ("Zoom the map or the plots", "Wheel"),
    ("Pan the map", "Drag"),
    ("Pan the plots", "Right-drag"),
    ("Go to a place", "Click the trail or a plot"),
    ("Set the start", "Drag the car"),
    ("Drag the car or a handle freely", "Shift+drag"),
    ("Pin or remove a note or a stop", "Right-click"),
    ("Editing: join two points", "Shift+click"),
    ("Editing: add a point", "Double-click"),
    ("Show it all again", "Double-click"),
    ("Go to the next control", "Tab"),
    ("On the map: pan, and click its middle", "Arrows, Enter"),
];

pub(super) fn show(ui: &mut Ui) -> Option<Answer> {
    ui.heading("Keys and mouse");
    let mut rows: Vec<_> = KEYS
        .iter()
        .map(|(_, command)| (command.title(), command.key_text(ui.ctx()).unwrap_or_default()))
        .collect();
    rows.dedup();
    rows.extend(MOUSE.map(|(what, how)| (what.into(), how.into())));
    ui.horizontal_top(|ui| {
        for (column, rows) in rows.chunks(rows.len().div_ceil(3)).enumerate() {
            Grid::new(("keys", column)).spacing([12.0, 2.0]).show(ui, |ui| {
                for (what, how) in rows {
                    ui.label(what);
                    ui.weak(how);
                    ui.end_row();
                }
            });
            ui.add_space(12.0);
        }
    });
    ui.button("Close").clicked().then_some(Answer::Cancel)
}
