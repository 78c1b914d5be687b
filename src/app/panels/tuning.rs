//! Every parameter: the vehicle and the conditions folded away, then the tuning with the few that matter most on top.

use egui::{Button, ComboBox, Grid, Ui};

use super::param_row::{Note, ParamRow};
use crate::app::widgets::{caption, command_buttons, heading, section};
use crate::app::{Command, Pane, Prop, Tool, Workspace};
use crate::jobs::SweepJob;
use crate::math::M_PER_CM;
use crate::session::Edit;
use crate::sim::{Param, Setup, Surface, Timing};
use crate::vehicle::{Mover, Preset, Slot};

/// What a newcomer sees, under these headings.
const FIRST: [(&str, &[&str]); 3] = [
    ("Look-ahead", &["LookAheadBase", "LookAheadSpeedFactor"]),
    ("Steering blend", &["MaxYawDelta", "HeadingWeight", "CrosstrackGain"]),
    ("Friction", &["LateralFriction"]),
];

struct Panel<'a> {
    work: &'a Workspace,
    strip: Option<&'a SweepJob>,
    setup: &'a Setup,
    baseline: Setup,
    commands: &'a mut Vec<Command>,
}

pub fn tuning(
    ui: &mut Ui,
    work: &Workspace,
    strip: Option<&SweepJob>,
    commands: &mut Vec<Command>,
) {
    let session = work.session();
    let mut panel = Panel {
        work,
        strip,
        setup: &session.scenario.setup,
        baseline: session.baseline(),
        commands,
    };
    let is_first =
        |param: &Param| FIRST.iter().any(|(_, names)| names.contains(&param.spec().name));
    let owned = |by: fn(&Param) -> bool| {
        Param::all().filter(by).filter(|param| !is_first(param)).collect::<Vec<_>>()
    };
    let same_group = |a: &Param, b: &Param| a.spec().group == b.spec().group;
    let mut vehicle = owned(|param| matches!(param, Param::Vehicle(_)));
    vehicle.retain(|param| panel.setup.vehicle.uses(param.spec()));
    section(ui, "Vehicle", &panel.changed(&vehicle, session.preset.name()), false, |ui| {
        panel.presets(ui, session.preset);
        let small = (panel.setup.vehicle.size() < 1.0).then_some(Edit::StartingValues.into());
        command_buttons(ui, [Command::ShowSketch].into_iter().chain(small), panel.commands);
        if session.game.has_vehicle() {
            let forget = Command::from(Edit::ForgetGameVehicle);
            ui.label(caption("Your game's values stand over the preset."));
            panel.commands.extend(ui.small_button(forget.title()).clicked().then_some(forget));
        }
        ui.indent("groups", |ui| {
            let fitted: Vec<_> = panel.setup.parts.iter().map(|part| part.name()).collect();
            section(ui, "Parts", &fitted.join(", "), false, |ui| panel.parts(ui));
            for group in vehicle.chunk_by(same_group) {
                section(ui, group[0].spec().group, &panel.changed(group, ""), false, |ui| {
                    panel.rows(ui, group)
                });
            }
        });
    });

    let conditions = &panel.setup.conditions;
    let note = format!("{} fps, friction {}", conditions.frame_rate, conditions.surface_friction);
    let conditions = owned(|param| matches!(param, Param::Conditions(_)));
    section(ui, "Conditions", &panel.changed(&conditions, &note), false, |ui| {
        panel.circumstances(ui);
        for (number, group) in conditions.chunk_by(same_group).enumerate() {
            match number {
                0 => panel.rows(ui, group),
                _ => section(ui, group[0].spec().group, &panel.changed(group, ""), false, |ui| {
                    panel.rows(ui, group)
                }),
            }
        }
    });
    ui.separator();

    for (title, names) in FIRST {
        ui.label(heading(ui, title));
        panel.rows(
            ui,
            &Param::all().filter(|param| names.contains(&param.spec().name)).collect::<Vec<_>>(),
        );
    }

    let mut follower = owned(|param| matches!(param, Param::Follower(_)));
    follower.retain(|param| panel.setup.follower.uses(param.spec()));
    for group in follower.chunk_by(same_group) {
        section(ui, group[0].spec().group, &panel.changed(group, ""), false, |ui| {
            panel.rows(ui, group)
        });
    }
}

impl Panel<'_> {
    /// A section's note, with how many of its values have changed.
    fn changed(&self, params: &[Param], note: &str) -> String {
        match params
            .iter()
            .filter(|&&param| self.setup.get(param) != self.baseline.get(param))
            .count()
        {
            0 => note.into(),
            count if note.is_empty() => format!("{count} changed"),
            count => format!("{note}, {count} changed"),
        }
    }

    fn circumstances(&mut self, ui: &mut Ui) {
        let now = &self.setup.conditions;
        let mut choice = |ui: &mut Ui, name: &str, chosen: bool, help: String, edit: Edit| {
            self.commands.extend(
                ui.add(Button::new(name).small().selected(chosen))
                    .on_hover_text(help)
                    .clicked()
                    .then_some(edit.into()),
            );
        };
        ui.horizontal(|ui| {
            for &surface in Surface::ALL {
                choice(
                    ui,
                    surface.name(),
                    now.are_as(|other| surface.apply(other)),
                    format!("Friction {}", surface.friction()),
                    Edit::Surface(surface),
                );
            }
        });
        ui.horizontal(|ui| {
            for &timing in Timing::ALL {
                choice(
                    ui,
                    timing.name(),
                    now.are_as(|other| timing.apply(other)),
                    timing.description().into(),
                    Edit::Timing(timing),
                );
            }
        });
        command_buttons(
            ui,
            [Command::Tool(Tool::Place(Prop::Zone)), Command::Pane(Pane::Table)],
            self.commands,
        );
    }

    fn parts(&mut self, ui: &mut Ui) {
        let parts = self.work.session().parts();
        Grid::new("parts").show(ui, |ui| {
            for &slot in Slot::ALL {
                let fitted = self.setup.parts.iter().find(|part| part.slot() == slot);
                ui.label(slot.name());
                let list = ComboBox::from_id_salt(slot.name())
                    .truncate()
                    .selected_text(fitted.map_or("none", |part| part.name()))
                    .show_ui(ui, |ui| {
                        for part in [None]
                            .into_iter()
                            .chain(parts.iter().filter(|part| part.slot() == slot).map(Some))
                        {
                            let entry = ui.selectable_label(
                                part == fitted,
                                part.map_or("none", |part| part.name()),
                            );
                            let entry = entry.on_hover_text(
                                part.map_or("The car as its values have it".into(), |part| {
                                    part.effects()
                                }),
                            );
                            self.commands.extend(
                                entry.clicked().then(|| Edit::Part(slot, part.cloned()).into()),
                            );
                        }
                    });
                list.response.accessible_name(format!("{} part", slot.name()));
                ui.end_row();
            }
        });
        ui.label(caption("Open a table of parts to add your own."));
    }

    fn presets(&mut self, ui: &mut Ui, chosen: Preset) {
        ui.horizontal_wrapped(|ui| {
            for &preset in Preset::ALL {
                if ui
                    .add(Button::new(preset.name()).selected(preset == chosen))
                    .on_hover_text(preset.description())
                    .clicked()
                {
                    self.commands.push(Edit::Preset(preset).into());
                }
            }
        });
    }

    fn rows(&mut self, ui: &mut Ui, params: &[Param]) {
        for &param in params {
            let row = ParamRow {
                param,
                value: self.setup.get(param),
                baseline: self.baseline.get(param),
                origin: self.work.session().game.origin(param),
                note: self.note(param),
                range: self.setup.slider(param),
                strip: self.strip.filter(|strip| strip.sweep.axes[0].param == param),
            };
            let response = row.show(ui);
            if response.in_use && row.strip.is_none() && row.has_strip() {
                self.commands.push(Command::Use(param));
            }
            if let Some(value) = response.chosen {
                self.commands.push(Edit::Set(param, value).into());
            }
        }
    }

    /// What else bears on a parameter just now.
    fn note(&self, param: Param) -> Option<Note> {
        let Setup { follower, conditions, .. } = self.setup;
        let frame = self.work.frame().filter(|frame| !frame.decision.ended);
        // These notes are always there, so that no slider jumps as sharpness comes and goes.
        let in_effect = |value: Option<String>, overridden: bool| {
            let sharp = frame.map_or(0.0, |frame| frame.decision.sharp * 100.0);
            let text = match value {
                Some(value) if overridden => {
                    format!("In effect here: {value}, as the bend is {sharp:.0}% sharp")
                }
                Some(value) => format!("In effect here: {value}"),
                None => "Not in effect here".into(),
            };
            Some(Note { text, warns: overridden && sharp >= 100.0 })
        };
        match param.spec().name {
            "LookAheadSpeedFactor" => {
                let overridden = frame.is_some_and(|frame| {
                    let by_speed_m =
                        frame.pose.speed_mps * f64::from(follower.look_ahead_speed_factor);
                    (f64::from(follower.look_ahead_base) * M_PER_CM + by_speed_m
                        - frame.decision.look_ahead_m)
                        .abs()
                        >= 0.05
                });
                in_effect(
                    frame.map(|frame| format!("{:.1} m", frame.decision.look_ahead_m)),
                    overridden,
                )
            }
            "HeadingWeight" => {
                let weight = frame.map(|frame| frame.decision.heading_weight);
                let overridden = weight.is_some_and(|weight| {
                    (weight - f64::from(follower.heading_weight)).abs() >= 0.005
                });
                in_effect(weight.map(|weight| format!("{weight:.2}")), overridden)
            }
            "LateralFriction" if self.setup.vehicle.mover == Mover::Wheels => {
                let grip_g = self.setup.car().grip_g(
                    frame.map_or(conditions.surface_friction, |frame| frame.local.friction),
                );
                let warns = f64::from(follower.lateral_friction) > grip_g;
                let verdict = if warns { ": less than this" } else { "" };
                Some(Note {
                    text: format!("The car really has {grip_g:.2} g of grip{verdict}"),
                    warns,
                })
            }
            "MinSpeed" => follower.warning().map(|_| Note {
                text: "Above MaxSpeed, which is used instead".into(),
                warns: true,
            }),
            _ => None,
        }
    }
}
