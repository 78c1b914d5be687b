//! The control for one parameter, of any kind.

use egui::{ComboBox, Id, Label, Rect, RichText, Shape, SliderClamping, Ui, vec2};
use lucide_icons::Icon;

use crate::app::explore::strip;
use crate::app::theme::Palette;
use crate::app::widgets::{caption, heading, icon_button, speed_unit, split_row, typed_field};
use crate::driver::{Note, Tuning};
use crate::jobs::SweepJob;
use crate::params::{Kind, Reach, Slider, Value};
use crate::sim::Param;

const FIELD_WIDTH: f32 = 100.0;
const SLIDER_ROW_HEIGHT: f32 = 20.0;
/// The strip starts this far under the middle of the slider, and ends with the row.
const STRIP_OFFSET: f32 = 3.0;

/// A parameter's name, its slider, switch or list, and its field.
pub struct ParamRow<'a> {
    pub param: Param,
    pub value: Value,
    /// The driver whose panel it stands in.
    pub driver: &'a Tuning,
    /// What it counts as changed from, and is reset to.
    pub baseline: Value,
    /// What the tuning that the user came in with is called.
    pub initial_tuning: &'static str,
    /// Where in the user's project the baseline is set.
    pub origin: Option<&'a str>,
    pub note: Option<Note>,
    /// The range of its slider, if it has one.
    pub range: Option<Slider>,
    /// What its other values would do, if it is the slider in use.
    pub strip: Option<&'a SweepJob>,
}

/// What the user did at a row in this frame.
#[derive(Default)]
pub struct RowResponse {
    /// The new value, if they chose one.
    pub chosen: Option<Value>,
    /// They are holding the slider, or have changed the value.
    pub in_use: bool,
}

/// Why some typed text was not taken. It is shown for as long as the parameter keeps `value`.
#[derive(Clone)]
struct Refusal {
    value: Value,
    why: String,
}

impl ParamRow<'_> {
    /// The bound changes no run, and more laps only make a longer one.
    pub fn has_strip(&self) -> bool {
        self.range.is_some() && !self.param.is_of_verdict() && self.param != Param::LAPS
    }

    pub fn show(&self, ui: &mut Ui) -> RowResponse {
        let mut response = RowResponse::default();
        ui.push_id(self.param.spec().name, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            response.chosen = self.title_line(ui);
            let mut typed = None;
            match (self.range, &self.value) {
                (Some(range), &Value::Number(number)) => {
                    let field = |ui: &mut Ui| typed = self.field(ui, FIELD_WIDTH);
                    let slider = |ui: &mut Ui| self.slider(ui, range, number, &mut response);
                    split_row(ui, SLIDER_ROW_HEIGHT, field, slider);
                }
                (_, Value::List(_) | Value::Curve(_)) => {
                    typed = self.field(ui, ui.available_width())
                }
                _ => {}
            }
            if let Some(value) = self.parse_or_refuse(ui, typed) {
                response.chosen = Some(value);
            }
            if let Some(Note { text, warns }) = &self.note {
                let palette = Palette::of(ui);
                let colour = if *warns { palette.warning } else { palette.weak };
                ui.add(Label::new(caption(text).color(colour)).truncate());
            }
        });
        response.chosen.take_if(|value| *value == self.value);
        response.in_use |= response.chosen.is_some();
        response
    }

    fn field(&self, ui: &mut Ui, width: f32) -> Option<String> {
        let spec = self.param.spec();
        let name = format!("{} value", spec.name);
        typed_field(ui, &name, &self.value.to_string(), spec.unit.symbol(), width)
    }

    fn slider(&self, ui: &mut Ui, range: Slider, mut number: f32, row: &mut RowResponse) {
        let spec = self.param.spec();
        ui.spacing_mut().slider_width = ui.available_width() - 4.0;
        ui.spacing_mut().interact_size.y = 15.0;
        let mut slider = egui::Slider::new(&mut number, range.low..=range.high)
            .show_value(false)
            .clamping(SliderClamping::Edits);
        if let Some(smallest) = range.log_from {
            slider = slider.logarithmic(true).smallest_positive(smallest.into());
        }
        if let Kind::Count(_) = spec.kind {
            slider = slider.integer();
        }
        let behind_handle = ui.painter().add(Shape::Noop);
        let response = ui.add(slider).accessible_name(spec.name);
        if response.changed() {
            // Three figures are finer than a pixel.
            row.chosen = Some(Value::Number(number).rounded(3));
        }
        row.in_use = response.is_pointer_button_down_on() || response.has_focus();
        if let Some(sweep_job) = self.strip {
            let rail = response.rect.x_range().shrink(response.rect.height() / 2.5);
            let middle = response.rect.center().y;
            let below = middle + STRIP_OFFSET..=middle + SLIDER_ROW_HEIGHT / 2.0;
            let bars = strip(ui, Rect::from_x_y_ranges(rail, below), sweep_job);
            ui.painter().set(behind_handle, bars);
        }
    }

    /// The name and the reset button, and the whole control of a switch or a choice.
    fn title_line(&self, ui: &mut Ui) -> Option<Value> {
        let palette = Palette::of(ui);
        let changed = self.value != self.baseline;
        let mut chosen = None;
        let right = |ui: &mut Ui| {
            chosen = self.beside_name(ui);
            if self.reset_button(ui, changed) {
                chosen = Some(self.baseline.clone());
            }
        };
        split_row(ui, 16.0, right, |ui| {
            let colour = if changed { palette.accent } else { palette.text };
            let name = RichText::new(self.param.spec().name).color(colour);
            let label = ui.add(Label::new(name).truncate()).on_hover_ui(|ui| self.help(ui));
            if changed {
                let dot = label.rect.left_center() - vec2(6.0, 0.0);
                ui.painter().circle_filled(dot, 2.2, palette.accent);
            }
        });
        chosen
    }

    /// A switch, a list of choices, or a number in everyday units.
    fn beside_name(&self, ui: &mut Ui) -> Option<Value> {
        let spec = self.param.spec();
        let mut chosen = None;
        match (spec.kind, &self.value) {
            (_, &Value::Switch(mut on)) => {
                let response = ui.checkbox(&mut on, "").accessible_name(spec.name);
                if response.changed() {
                    chosen = Some(Value::Switch(on));
                }
            }
            (Kind::Choice(names), &Value::Choice(current)) => {
                let list = ComboBox::from_id_salt(spec.name).selected_text(current);
                let list = list.show_ui(ui, |ui| {
                    for &name in names {
                        if ui.selectable_label(name == current, name).clicked() {
                            chosen = Some(Value::Choice(name));
                        }
                    }
                });
                list.response.accessible_name(spec.name);
            }
            (_, &Value::Number(number)) => {
                if let Some(text) = spec.unit.everyday(number, speed_unit(ui.ctx())) {
                    ui.label(caption(text));
                }
            }
            _ => {}
        }
        chosen
    }

    /// Says whether it was clicked. It holds its place while hidden, so that what follows keeps its identity.
    fn reset_button(&self, ui: &mut Ui, visible: bool) -> bool {
        let button = ui.scope(|ui| {
            if !visible {
                ui.set_invisible();
            }
            icon_button(ui, Icon::RotateCcw, &format!("Reset {}", self.param.spec().name), false)
                .on_hover_text(format!("Back to {} ({})", self.baseline, self.baseline_name()))
        });
        button.inner.clicked()
    }

    fn baseline_name(&self) -> &'static str {
        match self.param {
            Param::Driver(_) => self.initial_tuning,
            Param::Vehicle(_) if self.origin.is_some() => "In game",
            Param::Vehicle(_) => "the preset",
            Param::Conditions(_) => "the default",
        }
    }

    fn help(&self, ui: &mut Ui) {
        let spec = self.param.spec();
        ui.label(heading(ui, spec.name));
        ui.label(spec.help);
        if let Param::Driver(spec) = self.param
            && let Some(default) = self.driver.defaults().get(spec)
        {
            let mut text = format!("Stock default: {default}.");
            if self.baseline != default {
                text = format!("{}: {}. {text}", self.initial_tuning, self.baseline);
            }
            ui.label(caption(text));
        }
        let warning = Palette::of(ui).warning;
        if let Some(origin) = self.origin {
            ui.label(caption(format!("Your game has it from {origin}.")));
        } else if spec.reach == Reach::Upgrade {
            let text = "Part of an upgrade: the game needs the exported header for it.";
            ui.colored_label(warning, text);
        } else if spec.reach == Reach::CodeChange {
            let text = "A constant in the stock component: changing it needs a code change.";
            ui.colored_label(warning, text);
        }
    }

    /// Reads what was typed, or shows why it cannot be taken.
    fn parse_or_refuse(&self, ui: &mut Ui, typed: Option<String>) -> Option<Value> {
        let spec = self.param.spec();
        let id = Id::unique(("refusal", spec.name));
        let parsed = typed.map(|text| spec.parse(&text));
        let refusal = match &parsed {
            Some(Ok(_)) => None,
            Some(Err(error)) => Some(Refusal { value: self.value.clone(), why: error.to_string() }),
            None => ui.data(|data| data.get_temp::<Refusal>(id)),
        };
        match refusal.filter(|refusal| refusal.value == self.value) {
            Some(refusal) => {
                ui.label(caption(&refusal.why).color(Palette::of(ui).fail));
                ui.data_mut(|data| data.insert_temp(id, refusal));
            }
            None => ui.data_mut(|data| data.remove::<Refusal>(id)),
        }
        parsed?.ok()
    }
}
