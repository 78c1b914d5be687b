//! The control for one parameter, of any kind.

use egui::{ComboBox, Id, Label, RichText, SliderClamping, Ui};
use lucide_icons::Icon;

use crate::app::explore::strip;
use crate::app::theme::Palette;
use crate::app::widgets::{caption, heading, icon_button, split_row, typed_field};
use crate::jobs::SweepJob;
use crate::params::{Kind, Reach, Slider, Spec, Value};
use crate::sim::{Param, Setup};

const FIELD_WIDTH: f32 = 100.0;

pub struct ParamRow<'a> {
    pub param: Param,
    pub value: Value,
    /// What it counts as changed from, and is reset to.
    pub baseline: Value,
    /// Where in the user's project the baseline is set.
    pub origin: Option<&'a str>,
    pub note: Option<Note>,
    pub range: Option<Slider>,
    /// What its other values would do, if it is the slider in use.
    pub strip: Option<&'a SweepJob>,
}

pub struct Note {
    pub text: String,
    pub warns: bool,
}

impl ParamRow<'_> {
    /// The bound changes no run, and more laps only make a longer one.
    pub fn has_strip(&self) -> bool {
        self.range.is_some() && !["ErrorBound", "Laps"].contains(&self.param.spec().name)
    }

    /// Gives the new value if the user chose one, and whether they are at this row.
    pub fn show(&self, ui: &mut Ui) -> (Option<Value>, bool) {
        let mut touched = false;
        let spec = self.param.spec();
        let shown = ui.push_id(spec.name, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let mut chosen = self.title_line(ui);
            let mut typed = None;
            let mut field = |ui: &mut Ui, width: f32| {
                typed = typed_field(
                    ui,
                    &format!("{} value", spec.name),
                    &self.value.to_string(),
                    spec.unit.symbol(),
                    width,
                );
            };
            match (self.range, &self.value) {
                (Some(range), &Value::Number(number)) => {
                    split_row(
                        ui,
                        20.0,
                        |ui| field(ui, FIELD_WIDTH),
                        |ui| {
                            let (moved, response) = slider(ui, spec, range, number);
                            chosen = moved.or(chosen.take());
                            touched = response.is_pointer_button_down_on() || response.has_focus();
                            if let Some(sweep_job) = self.strip {
                                let rail =
                                    response.rect.x_range().shrink(response.rect.height() / 2.5);
                                let top = response.rect.bottom();
                                strip(
                                    ui,
                                    egui::Rect::from_x_y_ranges(rail, top..=top + 8.0),
                                    sweep_job,
                                );
                            }
                        },
                    );
                }
                (_, Value::List(_) | Value::Curve(_)) => field(ui, ui.available_width()),
                _ => {}
            }
            let chosen = self.checked(ui, typed, chosen);
            if let Some(Note { text, warns }) = &self.note {
                let palette = Palette::of(ui);
                ui.add(
                    Label::new(caption(text).color(if *warns {
                        palette.warning
                    } else {
                        palette.weak
                    }))
                    .truncate(),
                );
            }
            chosen
        });
        let chosen = shown.inner.filter(|value| *value != self.value);
        touched |= chosen.is_some();
        (chosen, touched)
    }

    /// The name and the reset button, and the whole control of a switch or a choice.
    fn title_line(&self, ui: &mut Ui) -> Option<Value> {
        let (spec, palette) = (self.param.spec(), Palette::of(ui));
        let changed = self.value != self.baseline;
        let mut chosen = None;
        let right = |ui: &mut Ui| {
            match (spec.kind, &self.value) {
                (_, &Value::Switch(mut on)) => {
                    let changed = ui.checkbox(&mut on, "").accessible_name(spec.name).changed();
                    chosen = changed.then_some(Value::Switch(on));
                }
                (Kind::Choice(names), &Value::Choice(current)) => {
                    let list = ComboBox::from_id_salt(spec.name).selected_text(current).show_ui(
                        ui,
                        |ui| {
                            for &name in names {
                                if ui.selectable_label(name == current, name).clicked() {
                                    chosen = Some(Value::Choice(name));
                                }
                            }
                        },
                    );
                    list.response.accessible_name(spec.name);
                }
                (_, &Value::Number(number)) => drop(
                    spec.unit
                        .everyday(number, crate::app::widgets::speed_unit(ui.ctx()))
                        .map(|text| ui.label(caption(text))),
                ),
                _ => {}
            }
            // The button holds its place while hidden, so that what follows keeps its identity.
            ui.scope(|ui| {
                if !changed {
                    ui.set_invisible();
                }
                let reset =
                    icon_button(ui, Icon::RotateCcw, &format!("Reset {}", spec.name), false);
                if reset
                    .on_hover_text(format!("Back to {} ({})", self.baseline, self.baseline_name()))
                    .clicked()
                {
                    chosen = Some(self.baseline.clone());
                }
            });
        };
        split_row(ui, 16.0, right, |ui| {
            let name =
                RichText::new(spec.name).color(if changed { palette.accent } else { palette.text });
            let label = ui.add(Label::new(name).truncate()).on_hover_ui(|ui| self.help(ui));
            if changed {
                ui.painter().circle_filled(
                    label.rect.left_center() - egui::vec2(6.0, 0.0),
                    2.2,
                    palette.accent,
                );
            }
        });
        chosen
    }

    fn baseline_name(&self) -> &'static str {
        match self.param {
            Param::Follower(_) => "In game",
            Param::Vehicle(_) if self.origin.is_some() => "In game",
            Param::Vehicle(_) => "the preset",
            Param::Conditions(_) => "the default",
        }
    }

    fn help(&self, ui: &mut Ui) {
        let spec = self.param.spec();
        ui.label(heading(ui, spec.name));
        ui.label(spec.help);
        if let Param::Follower(_) = self.param {
            ui.label(caption(format!(
                "In game: {}. Stock default: {}.",
                self.baseline,
                Setup::default().get(self.param)
            )));
        }
        if let Some(origin) = self.origin {
            ui.label(caption(format!("Your game has it from {origin}.")));
        } else if spec.reach == Reach::Upgrade {
            ui.colored_label(
                Palette::of(ui).warning,
                "Part of an upgrade: the game needs the exported follower for it.",
            );
        } else if spec.reach == Reach::CodeChange {
            ui.colored_label(
                Palette::of(ui).warning,
                "A constant in the stock component: changing it needs a code change.",
            );
        }
    }

    /// Reads what was typed. A refusal stands under the field for as long as the value does.
    fn checked(&self, ui: &mut Ui, typed: Option<String>, chosen: Option<Value>) -> Option<Value> {
        let id = Id::unique(("refusal", self.param.spec().name));
        match typed.map(|text| self.param.spec().parse(&text)) {
            Some(Ok(value)) => {
                ui.data_mut(|data| data.remove::<(Value, String)>(id));
                return Some(value);
            }
            Some(Err(error)) => drop(
                ui.data_mut(|data| data.insert_temp(id, (self.value.clone(), error.to_string()))),
            ),
            None => {}
        }
        match ui.data(|data| data.get_temp::<(Value, String)>(id)) {
            Some((value, refusal)) if value == self.value => {
                drop(ui.label(caption(refusal).color(Palette::of(ui).fail)))
            }
            Some(_) => ui.data_mut(|data| data.remove::<(Value, String)>(id)),
            None => {}
        }
        chosen
    }
}

fn slider(
    ui: &mut Ui,
    spec: &Spec,
    range: Slider,
    mut number: f32,
) -> (Option<Value>, egui::Response) {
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
    let response = ui.add(slider).accessible_name(spec.name);
    // Three figures are finer than a pixel.
    (response.changed().then(|| Value::Number(number).rounded(3)), response)
}
