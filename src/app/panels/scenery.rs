//! The zones, obstacles and upsets on the road, and their values.

use egui::{Button, Label, ScrollArea, Ui};
use lucide_icons::Icon;

use crate::app::tools::{Prop, Tool};
use crate::app::widgets::{
    caption, heading, icon_button, in_digits, place_fields, split_row, typed_field, typed_number,
};
use crate::app::{Command, Workspace};
use crate::course::{Course, Jolt, Upset};
use crate::road::{Convention, Obstacle, Zone};
use crate::session::Edit;

const ROW_HEIGHT: f32 = 20.0;

/// It takes no room on a road with nothing on it.
pub fn scenery(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    let (now, course) =
        (&work.session().scenario.scenery, work.run().and_then(|run| run.course.as_deref()));
    let placing = if let Tool::Place(prop) = work.tool { Some(prop) } else { None };
    if placing.is_none() && now.count() == 0 {
        return;
    }
    let button = |ui: &mut Ui| {
        let (text, tool) = if placing.is_some() {
            ("Done", Tool::Look)
        } else {
            ("Change", Tool::Place(Prop::Zone))
        };
        commands.extend(
            ui.add(Button::new(text).small().selected(placing.is_some()))
                .clicked()
                .then_some(Command::Tool(tool)),
        );
    };
    split_row(ui, ROW_HEIGHT, button, |ui| {
        ui.label(heading(ui, "On the road"));
        ui.label(caption(now.count().to_string()));
    });
    if placing.is_some() {
        ui.horizontal(|ui| {
            ui.label("Add");
            for &prop in Prop::ALL {
                commands.extend(
                    ui.add(Button::new(prop.name()).small().selected(placing == Some(prop)))
                        .clicked()
                        .then_some(Command::Tool(Tool::Place(prop))),
                );
            }
        });
        let mut changed = (**now).clone();
        ScrollArea::vertical().id_salt("scenery").max_height(240.0).show(ui, |ui| {
            each(ui, "Zone", &mut changed.zones, |ui, name, zone| {
                self::zone(ui, name, zone, course)
            });
            each(ui, "Box", &mut changed.obstacles, |ui, name, shape| {
                obstacle(ui, name, shape, &work.session().scenario.network.convention)
            });
            each(ui, "Upset", &mut changed.upsets, |ui, name, upset| {
                self::upset(ui, name, upset, course)
            });
        });
        commands.extend(
            (changed != **now && changed.is_valid()).then(|| Edit::Scenery(changed.into()).into()),
        );
    }
    ui.separator();
}

/// `show` is given a name that tells the item's fields from the others', and says whether it stays.
fn each<T>(
    ui: &mut Ui,
    kind: &str,
    items: &mut Vec<T>,
    mut show: impl FnMut(&mut Ui, &str, &mut T) -> bool,
) {
    let mut numbers = 1..;
    items.retain_mut(|item| {
        let name = format!("{kind} {}", numbers.next().unwrap_or_default());
        // One that is out of view only takes its room.
        let room = egui::Rect::from_min_size(
            ui.cursor().min,
            egui::vec2(ui.available_width(), 2.0 * ROW_HEIGHT),
        );
        if !ui.is_rect_visible(room.expand(200.0)) {
            ui.allocate_space(room.size());
            return true;
        }
        ui.push_id(&name, |ui| show(ui, &name, item)).inner
    });
}

/// A row that ends in the button that removes the item. It says whether the item stays.
fn title_row(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let mut stays = true;
    split_row(
        ui,
        ROW_HEIGHT,
        |ui| stays = !icon_button(ui, Icon::Trash2, &format!("Remove {name}"), false).clicked(),
        contents,
    );
    stays
}

/// An empty field has no value. What cannot be read leaves it as it was.
fn field(ui: &mut Ui, name: &str, [label, unit]: [&str; 2], value: Option<f64>) -> Option<f64> {
    ui.add(Label::new(caption(label)));
    let shown = value.map(|value| in_digits(value, 3)).unwrap_or_default();
    match typed_field(
        ui,
        &format!("{name} {label}"),
        &shown,
        unit,
        if unit.is_empty() { 50.0 } else { 66.0 },
    ) {
        Some(text) if text.trim().is_empty() => None,
        Some(text) => typed_number(&text).or(value),
        None => value,
    }
}

fn zone(ui: &mut Ui, name: &str, zone: &mut Zone, course: Option<&Course>) -> bool {
    let stays = title_row(ui, name, |ui| {
        zone.name = typed_field(ui, &format!("{name} name"), &zone.name, "", 100.0)
            .unwrap_or(zone.name.clone());
        let lying = course
            .and_then(|course| Some((&*course.centre_line, course.surroundings.span_m(zone)?)));
        let Some((line, [from_m, to_m])) = lying else {
            return drop(ui.label(caption("off this route")));
        };
        if let Some(length_m) = field(ui, name, ["length", "m"], Some(to_m - from_m))
            .filter(|&length_m| length_m > 0.0 && length_m != to_m - from_m)
        {
            zone.pins = Zone::pins_between(line, [from_m, from_m + length_m]);
        }
    });
    ui.horizontal(|ui| {
        zone.friction = field(ui, name, ["friction", ""], zone.friction.map(f64::from))
            .map(|friction| friction as f32);
        let unit = crate::app::widgets::speed_unit(ui.ctx());
        let limit = zone.limit_kmh.map(|kmh| f64::from(kmh) * unit.per_kmh());
        zone.limit_kmh = field(ui, name, ["limit", unit.symbol()], limit)
            .map(|limit| (limit / unit.per_kmh()) as f32);
    });
    stays
}

fn obstacle(ui: &mut Ui, name: &str, obstacle: &mut Obstacle, convention: &Convention) -> bool {
    let Obstacle { centre_m, size_m, yaw_deg } = obstacle;
    let typed = |ui: &mut Ui, words, value: &mut f64| {
        *value = field(ui, name, words, Some(*value)).unwrap_or(*value)
    };
    let stays = title_row(ui, name, |ui| {
        ui.label(name);
        typed(ui, ["yaw", "°"], yaw_deg);
    });
    ui.horizontal(|ui| {
        typed(ui, ["width", "m"], &mut size_m.y);
        typed(ui, ["length", "m"], &mut size_m.x);
    });
    ui.horizontal(|ui| {
        *centre_m = place_fields(ui, name, convention, centre_m.extend(0.0))
            .map_or(*centre_m, |place_m| place_m.truncate());
    });
    stays
}

fn upset(ui: &mut Ui, name: &str, upset: &mut Upset, course: Option<&Course>) -> bool {
    title_row(ui, name, |ui| {
        let (words, amount) = match &mut upset.jolt {
            Jolt::ShoveMps(speed_mps) => (["Shove to the right", "m/s"], speed_mps),
            Jolt::HandbrakeS(time_s) => (["Handbrake for", "s"], time_s),
        };
        *amount = field(ui, name, words, Some(*amount)).unwrap_or(*amount);
        if course.is_some_and(|course| {
            course.surroundings.upsets.iter().all(|placed| placed.upset.pin != upset.pin)
        }) {
            ui.add(Label::new(caption("off this route")).truncate());
        }
    })
}
