//! The zones, obstacles and upsets on the road, and their values.

use egui::{Label, Rect, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use crate::app::tools::{Prop, Tool};
use crate::app::widgets::{
    caption, chip, heading, icon_button, in_digits, place_fields, speed_unit, split_row,
    typed_field, typed_number,
};
use crate::app::{Command, Workspace};
use crate::course::{Course, Jolt, Upset};
use crate::road::{Convention, Obstacle, Zone};
use crate::session::Edit;

const ROW_HEIGHT: f32 = 20.0;
/// An item that is further out of view than this, in points, only takes its room.
const DRAWN_BEYOND_VIEW: f32 = 200.0;
const OFF_ROUTE: &str = "off this route";

/// It takes no room on a road with nothing on it.
pub fn scenery(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    let count = work.session().scenario.scenery.count();
    let placing = matches!(work.tool, Tool::Place(_));
    if !placing && count == 0 {
        return;
    }
    let toggle = |ui: &mut Ui| {
        if chip(ui, if placing { "Done" } else { "Change" }, placing).clicked() {
            commands.push(Command::Tool(if placing {
                Tool::Look
            } else {
                Tool::Place(Prop::Zone)
            }));
        }
    };
    split_row(ui, ROW_HEIGHT, toggle, |ui| {
        ui.label(heading(ui, "On the road"));
        ui.label(caption(count.to_string()));
    });
    if placing {
        ui.horizontal(|ui| {
            ui.label("Add");
            for &prop in Prop::ALL {
                if chip(ui, prop.name(), work.tool == Tool::Place(prop)).clicked() {
                    commands.push(Command::Tool(Tool::Place(prop)));
                }
            }
        });
        items(ui, work, commands);
    }
    ui.separator();
}

/// The fields of every zone, box and upset.
fn items(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    let scenario = &work.session().scenario;
    let convention = &scenario.network.convention;
    let course = work.run().and_then(|run| run.course.as_deref());
    let mut changed = (*scenario.scenery).clone();
    ScrollArea::vertical().id_salt("scenery").max_height(240.0).show(ui, |ui| {
        list(ui, "Zone", &mut changed.zones, |ui, name, item| zone(ui, name, item, course));
        list(ui, "Box", &mut changed.obstacles, |ui, name, item| {
            obstacle(ui, name, item, convention)
        });
        list(ui, "Upset", &mut changed.upsets, |ui, name, item| upset(ui, name, item, course));
    });
    if changed != *scenario.scenery && changed.is_valid() {
        commands.push(Edit::Scenery(changed.into()).into());
    }
}

/// `show` is given a name that tells the item's fields from the others', and says whether it stays.
fn list<T>(
    ui: &mut Ui,
    kind: &str,
    items: &mut Vec<T>,
    mut show: impl FnMut(&mut Ui, &str, &mut T) -> bool,
) {
    let mut number = 0;
    items.retain_mut(|item| {
        number += 1;
        let room =
            Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), 2.0 * ROW_HEIGHT));
        if !ui.is_rect_visible(room.expand(DRAWN_BEYOND_VIEW)) {
            ui.allocate_space(room.size());
            return true;
        }
        let name = format!("{kind} {number}");
        ui.push_id(&name, |ui| show(ui, &name, item)).inner
    });
}

/// A row that ends in the button that removes the item. It says whether the item stays.
fn title_row(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let mut removed = false;
    let remove = |ui: &mut Ui| {
        removed = icon_button(ui, Icon::Trash2, &format!("Remove {name}"), false).clicked();
    };
    split_row(ui, ROW_HEIGHT, remove, contents);
    !removed
}

/// Gives the value as the user has left it. An empty field has none, and what cannot be read changes nothing.
fn optional_field(
    ui: &mut Ui,
    item: &str,
    label: &str,
    unit: &str,
    value: Option<f64>,
) -> Option<f64> {
    ui.label(caption(label));
    let shown = value.map(|value| in_digits(value, 3)).unwrap_or_default();
    let width = if unit.is_empty() { 50.0 } else { 66.0 };
    match typed_field(ui, &format!("{item} {label}"), &shown, unit, width) {
        Some(text) if text.trim().is_empty() => None,
        Some(text) => typed_number(&text).or(value),
        None => value,
    }
}

/// A field that cannot be left empty.
fn field(ui: &mut Ui, item: &str, label: &str, unit: &str, value: &mut f64) {
    if let Some(typed) = optional_field(ui, item, label, unit, Some(*value)) {
        *value = typed;
    }
}

fn zone(ui: &mut Ui, name: &str, zone: &mut Zone, course: Option<&Course>) -> bool {
    let stays = title_row(ui, name, |ui| {
        if let Some(typed) = typed_field(ui, &format!("{name} name"), &zone.name, "", 100.0) {
            zone.name = typed;
        }
        if let Some(course) = course
            && let Some([from_m, to_m]) = course.surroundings.span_m(zone)
        {
            let mut length_m = to_m - from_m;
            field(ui, name, "length", "m", &mut length_m);
            if length_m > 0.0 && length_m != to_m - from_m {
                zone.pins = Zone::pins_between(&course.centre_line, [from_m, from_m + length_m]);
            }
        } else {
            ui.label(caption(OFF_ROUTE));
        }
    });
    ui.horizontal(|ui| {
        let friction = optional_field(ui, name, "friction", "", zone.friction.map(f64::from));
        zone.friction = friction.map(|friction| friction as f32);
        let unit = speed_unit(ui.ctx());
        let limit = zone.limit_kmh.map(|kmh| f64::from(kmh) * unit.per_kmh());
        let limit = optional_field(ui, name, "limit", unit.symbol(), limit);
        zone.limit_kmh = limit.map(|limit| (limit / unit.per_kmh()) as f32);
    });
    stays
}

fn obstacle(ui: &mut Ui, name: &str, obstacle: &mut Obstacle, convention: &Convention) -> bool {
    let Obstacle { centre_m, size_m, yaw_deg } = obstacle;
    let stays = title_row(ui, name, |ui| {
        ui.label(name);
        field(ui, name, "yaw", "°", yaw_deg);
    });
    ui.horizontal(|ui| {
        field(ui, name, "width", "m", &mut size_m.y);
        field(ui, name, "length", "m", &mut size_m.x);
    });
    ui.horizontal(|ui| {
        if let Some(place_m) = place_fields(ui, name, convention, centre_m.extend(0.0)) {
            *centre_m = place_m.truncate();
        }
    });
    stays
}

fn upset(ui: &mut Ui, name: &str, upset: &mut Upset, course: Option<&Course>) -> bool {
    title_row(ui, name, |ui| {
        match &mut upset.jolt {
            Jolt::ShoveMps(speed_mps) => field(ui, name, "Shove to the right", "m/s", speed_mps),
            Jolt::HandbrakeS(time_s) => field(ui, name, "Handbrake for", "s", time_s),
        }
        if let Some(course) = course
            && course.surroundings.upsets.iter().all(|placed| placed.upset.pin != upset.pin)
        {
            ui.add(Label::new(caption(OFF_ROUTE)).truncate());
        }
    })
}
