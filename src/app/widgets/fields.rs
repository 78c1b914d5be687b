//! Fields that values are typed into.

use egui::text::CCursorRange;
use egui::{Align2, Id, Key, TextEdit, Ui};
use glam::DVec3;

use super::{caption, in_digits};
use crate::road::Convention;

/// It has room for eight digits, a sign and a unit.
const LENGTH_FIELD_WIDTH: f32 = 100.0;

/// A field that shows `value`. It gives what was typed when that is finished and differs.
///
/// `name` is for screen readers, and no two fields on screen may have the same.
pub fn typed_field(ui: &mut Ui, name: &str, value: &str, unit: &str, width: f32) -> Option<String> {
    let id = Id::unique(("typed", name));
    let mut text = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_else(|| value.into());
    let is_name = unit.is_empty() && value.parse::<f64>().is_err();
    let align = if is_name { Align2::LEFT_CENTER } else { Align2::RIGHT_CENTER };
    let field = TextEdit::singleline(&mut text).id(id).desired_width(width).align(align);
    let mut output = field.suffix(caption(unit)).show(ui);
    let response = output.response.response.accessible_name(name);
    if response.gained_focus() {
        output.state.cursor.set_char_range(Some(CCursorRange::select_all(&output.galley)));
        output.state.store(ui.ctx(), id);
    }
    if response.has_focus() {
        if response.changed() {
            ui.data_mut(|data| data.insert_temp(id, text));
        }
        return None;
    }
    let typed = ui.data_mut(|data| data.remove_temp::<String>(id));
    typed.filter(|typed| typed != value && !ui.input(|input| input.key_pressed(Key::Escape)))
}

/// Reads a number with a decimal point or a comma.
pub fn typed_number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// A length in the road file's own unit. It gives the length in metres, if one was typed.
pub fn length_field(
    ui: &mut Ui,
    name: &str,
    convention: &Convention,
    length_m: f64,
) -> Option<f64> {
    let typed = field_in_file_unit(ui, name, convention, length_m / convention.unit_m)?;
    Some(typed * convention.unit_m)
}

/// X and Y in the road file's own axes and unit. It gives the place if either was typed.
pub fn place_fields(
    ui: &mut Ui,
    name: &str,
    convention: &Convention,
    place_m: DVec3,
) -> Option<DVec3> {
    let mut in_file = convention.to_file(place_m);
    let mut changed = false;
    for (axis, value) in [("X", &mut in_file.x), ("Y", &mut in_file.y)] {
        ui.label(caption(axis));
        if let Some(typed) =
            field_in_file_unit(ui, format!("{name} {axis}").trim(), convention, *value)
        {
            *value = typed;
            changed = true;
        }
    }
    changed.then(|| convention.to_world(in_file))
}

fn field_in_file_unit(ui: &mut Ui, name: &str, convention: &Convention, value: f64) -> Option<f64> {
    // It is shown to a hundredth of the unit, or to a centimetre if that is finer.
    let steps = 100.0 * convention.unit_m.max(1.0);
    let shown = in_digits((value * steps).round() / steps, 8);
    typed_number(&typed_field(ui, name, &shown, convention.unit_name(), LENGTH_FIELD_WIDTH)?)
}
