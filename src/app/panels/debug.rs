//! Finding a moment: breakpoints, bookmarks and the second cursor; and the building of the path.

use std::f32::consts::FRAC_PI_4;

use egui::containers::menu::MenuButton;
use egui::emath::Rot2;
use egui::{Button, Slider, Ui, Vec2};
use lucide_icons::Icon;

use crate::app::building::Building;
use crate::app::widgets::{
    caption, chip, command_button, command_icon, icon_button, section, signal_menu, split_row,
    typed_field, typed_number, unit_of,
};
use crate::app::{Command, Workspace};
use crate::driver::Tuning;
use crate::session::{Bookmark, Breakpoint, Edit};

/// The sections for breaks and bookmarks, and for how the path is built.
pub fn debug(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    section(ui, "Breaks and bookmarks", "", false, |ui| {
        breakpoint(ui, &work.session().scenario.setup.tuning, work.view.breakpoint, commands);
        ui.horizontal(|ui| {
            command_button(ui, Command::Bookmark, commands);
            let placed = work.view.second_cursor_m.is_some();
            let second = ui
                .add(Button::new(Command::SecondCursor.title()).selected(placed))
                .on_hover_text("Leave a cursor here, and see each value's difference from it");
            if second.clicked() {
                commands.push(Command::SecondCursor);
            }
        });
        if work.session().bookmarks.is_empty() {
            ui.label(caption("Press B to mark this place, or A on the map to pin a note."));
        }
        for (index, (bookmark, frame)) in work.bookmarks().enumerate() {
            ui.push_id(index, |ui| bookmark_row(ui, index, bookmark, frame, commands));
        }
    });
    let mut open = false;
    section(ui, "How the path is built", "", false, |ui| {
        open = true;
        building(ui, work, commands);
    });
    // Folding the section away gives the map back to the run.
    if !open && work.building.is_some() {
        commands.push(Command::Building(None));
    }
}

fn breakpoint(ui: &mut Ui, driver: &Tuning, before: Breakpoint, commands: &mut Vec<Command>) {
    let mut now = before;
    ui.horizontal(|ui| {
        ui.label("Break when");
        MenuButton::from_button(Button::new(now.signal.label()).truncate())
            .ui(ui, |ui| signal_menu(ui, driver, &mut now.signal));
    });
    let jumps = |ui: &mut Ui| {
        for (symbol, forward) in [(Icon::ChevronLast, true), (Icon::ChevronFirst, false)] {
            command_icon(ui, symbol, false, Command::SeekBreak { forward }, commands);
        }
    };
    split_row(ui, 20.0, jumps, |ui| {
        ui.label("passes");
        let (unit, scale) = unit_of(ui, now.signal);
        let shown = ((now.value * scale) as f32).to_string();
        if let Some(text) = typed_field(ui, "Break value", &shown, unit, 90.0)
            && let Some(typed) = typed_number(&text)
        {
            now.value = typed / scale;
        }
    });
    ui.checkbox(&mut now.pauses, "Pause there in playback");
    if now != before {
        commands.push(Command::Break(now));
    }
}

/// `frame` is the one in which the run passes the bookmark, if it does.
fn bookmark_row(
    ui: &mut Ui,
    index: usize,
    bookmark: &Bookmark,
    frame: Option<usize>,
    commands: &mut Vec<Command>,
) {
    let number = index + 1;
    let buttons = |ui: &mut Ui| {
        command_icon(ui, Icon::Trash2, false, Edit::DropBookmark(index).into(), commands);
        let Some(tail) = bookmark.tail() else { return };
        let turn =
            icon_button(ui, Icon::RotateCw, &format!("Turn the arrow of bookmark {number}"), false);
        if turn.on_hover_text("Turn its arrow").clicked() {
            let turned = Rot2::from_angle(FRAC_PI_4) * Vec2::from(tail);
            commands.push(Edit::PointBookmark(index, turned.round().into()).into());
        }
    };
    let mut go_there = false;
    let mut note = None;
    split_row(ui, 20.0, buttons, |ui| {
        let place = Button::new(format!("{:.0} m", bookmark.distance_m)).small();
        let place = ui.add_enabled(frame.is_some(), place);
        go_there = place.accessible_name(format!("Go to bookmark {number}")).clicked();
        let name = format!("Note of bookmark {number}");
        note = typed_field(ui, &name, &bookmark.note, "", ui.available_width() - 4.0);
    });
    if go_there && let Some(frame) = frame {
        commands.push(Command::Seek(frame));
    }
    if let Some(note) = note {
        commands.push(Edit::NoteBookmark(index, note).into());
    }
}

fn building(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    ui.horizontal_wrapped(|ui| {
        for stage in Building::STAGES {
            let shown = work.building.is_some_and(|building| building.stage == stage);
            if chip(ui, stage.title(), shown).clicked() {
                commands.push(Command::Building(if shown {
                    None
                } else {
                    Some(Building::whole(stage))
                }));
            }
        }
    });
    let Some((mut now, run)) = work.building.zip(work.run()) else {
        ui.label(caption("Click a step to see it on the map, and again to go back to the run."));
        return;
    };
    let count = Building::whole(now.stage).walk(run).legs.len();
    if count > 1 {
        let mut legs = now.legs.min(count);
        ui.spacing_mut().slider_width = ui.available_width() - 60.0;
        if ui.add(Slider::new(&mut legs, 1..=count)).accessible_name("Segments walked").changed() {
            now.legs = legs;
            commands.push(Command::Building(Some(now)));
        }
    }
    ui.label(caption(now.sentence(run)));
}
