//! Finding a moment: breakpoints, bookmarks and the second cursor; and the building of the path.

use std::f32::consts::FRAC_PI_4;

use egui::containers::menu::MenuButton;
use egui::emath::Rot2;
use egui::{Button, Slider, Ui, Vec2};
use lucide_icons::Icon;

use crate::app::building::Building;
use crate::app::widgets::{
    caption, command_icon, icon_button, section, signal_menu, split_row, typed_field, typed_number,
};
use crate::app::{Command, Workspace};
use crate::driver::Tuning;
use crate::session::Breakpoint;
use crate::session::Edit;

pub fn debug(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    section(ui, "Breaks and bookmarks", "", false, |ui| {
        breakpoint(ui, &work.session().scenario.setup.tuning, work.view.breakpoint, commands);
        ui.horizontal(|ui| {
            commands.extend(
                ui.button(Command::Bookmark.title()).clicked().then_some(Command::Bookmark),
            );
            let second = Button::new(Command::SecondCursor.title())
                .selected(work.view.second_cursor_m.is_some());
            commands.extend(
                ui.add(second)
                    .on_hover_text("Leave a cursor here, and see each value's difference from it")
                    .clicked()
                    .then_some(Command::SecondCursor),
            );
        });
        bookmarks(ui, work, commands);
    });
    let mut open = false;
    section(ui, "How the path is built", "", false, |ui| {
        open = true;
        building(ui, work, commands);
    });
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
        command_icon(ui, Icon::ChevronLast, false, Command::SeekBreak { forward: true }, commands);
        command_icon(
            ui,
            Icon::ChevronFirst,
            false,
            Command::SeekBreak { forward: false },
            commands,
        );
    };
    split_row(ui, 20.0, jumps, |ui| {
        ui.label("passes");
        let (unit, scale) = crate::app::widgets::unit_of(ui, now.signal);
        let typed =
            typed_field(ui, "Break value", &((now.value * scale) as f32).to_string(), unit, 90.0);
        now.value =
            typed.and_then(|text| typed_number(&text)).map_or(now.value, |typed| typed / scale);
    });
    ui.checkbox(&mut now.pauses, "Pause there in playback");
    commands.extend((now != before).then_some(Command::Break(now)));
}

fn bookmarks(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    if work.session().bookmarks.is_empty() {
        ui.label(caption("Press B to mark this place, or A on the map to pin a note."));
    }
    for (index, (bookmark, frame)) in work.bookmarks().enumerate() {
        let (mut go, mut note) = (false, None);
        ui.push_id(index, |ui| {
            let remove = |ui: &mut Ui| {
                command_icon(ui, Icon::Trash2, false, Edit::DropBookmark(index).into(), commands);
                if let Some(tail) = bookmark.tail() {
                    let name = format!("Turn the arrow of bookmark {}", index + 1);
                    if icon_button(ui, Icon::RotateCw, &name, false)
                        .on_hover_text("Turn its arrow")
                        .clicked()
                    {
                        let turned = Rot2::from_angle(FRAC_PI_4) * Vec2::from(tail);
                        commands.push(Edit::PointBookmark(index, turned.round().into()).into());
                    }
                }
            };
            split_row(ui, 20.0, remove, |ui| {
                let place = Button::new(format!("{:.0} m", bookmark.distance_m)).small();
                go = ui
                    .add_enabled(frame.is_some(), place)
                    .accessible_name(format!("Go to bookmark {}", index + 1))
                    .clicked();
                note = typed_field(
                    ui,
                    &format!("Note of bookmark {}", index + 1),
                    &bookmark.note,
                    "",
                    ui.available_width() - 4.0,
                );
            });
        });
        commands.extend(frame.filter(|_| go).map(Command::Seek));
        commands.extend(note.map(|note| Edit::NoteBookmark(index, note).into()));
    }
}

fn building(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    ui.horizontal_wrapped(|ui| {
        for stage in Building::STAGES {
            let shown = work.building.is_some_and(|building| building.stage == stage);
            if ui.add(Button::new(stage.title()).small().selected(shown)).clicked() {
                commands.push(Command::Building(
                    (!shown).then_some(Building { stage, legs: usize::MAX }),
                ));
            }
        }
    });
    let Some((before, run)) = work.building.zip(work.run()) else {
        ui.label(caption("Click a step to see it on the map, and again to go back to the run."));
        return;
    };
    let mut now = before;
    let count = Building { legs: usize::MAX, ..now }.walk(run).legs.len();
    if count > 1 {
        let mut legs = now.legs.min(count);
        ui.spacing_mut().slider_width = ui.available_width() - 60.0;
        if ui.add(Slider::new(&mut legs, 1..=count)).accessible_name("Segments walked").changed() {
            now.legs = legs;
        }
    }
    ui.label(caption(now.sentence(run)));
    commands.extend((now != before).then_some(Command::Building(Some(now))));
}
