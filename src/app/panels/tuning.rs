//! Every parameter, with the few that matter most on top.

use egui::{Button, Ui};

use super::param_row::{Note, ParamRow};
use crate::app::widgets::{caption, command_buttons, heading, section};
use crate::app::{Command, Edit, Workspace};
use crate::jobs::Landscape;
use crate::math::M_PER_CM;
use crate::sim::{Param, Setup};
use crate::vehicle::Preset;

/// What a newcomer sees, under these headings.
const FIRST: [(&str, &[&str]); 3] = [
    ("Look-ahead", &["LookAheadBase", "LookAheadSpeedFactor"]),
    ("Steering blend", &["MaxYawDelta", "HeadingWeight", "CrosstrackGain"]),
    ("Friction", &["LateralFriction"]),
];

struct Panel<'a> {
    work: &'a Workspace,
    strip: Option<&'a Landscape>,
    setup: &'a Setup,
    baseline: Setup,
    commands: &'a mut Vec<Command>,
}

pub fn tuning(
    ui: &mut Ui,
    work: &Workspace,
    strip: Option<&Landscape>,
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
    for (title, names) in FIRST {
        ui.label(heading(ui, title));
        panel.rows(
            ui,
            &Param::all().filter(|param| names.contains(&param.spec().name)).collect::<Vec<_>>(),
        );
    }
    ui.separator();

    let is_first =
        |param: &Param| FIRST.iter().any(|(_, names)| names.contains(&param.spec().name));
    let owned = |by: fn(&Param) -> bool| {
        Param::all().filter(by).filter(|param| !is_first(param)).collect::<Vec<_>>()
    };
    let same_group = |a: &Param, b: &Param| a.spec().group == b.spec().group;
    let mut follower = owned(|param| matches!(param, Param::Follower(_)));
    follower.retain(|param| panel.setup.follower.uses(param.spec()));
    for group in follower.chunk_by(same_group) {
        section(ui, group[0].spec().group, &panel.changed(group, ""), false, |ui| {
            panel.rows(ui, group)
        });
    }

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
        panel.rows(ui, &conditions)
    });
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

    fn presets(&mut self, ui: &mut Ui, chosen: Preset) {
        ui.horizontal(|ui| {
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
            let (chosen, touched) = row.show(ui);
            self.commands.extend(
                (touched && row.strip.is_none() && row.has_strip()).then_some(Command::Use(param)),
            );
            self.commands.extend(chosen.map(|value| Edit::Set(param, value).into()));
        }
    }

    /// What else bears on a parameter just now.
    fn note(&self, param: Param) -> Option<Note> {
        let Setup { follower, vehicle, conditions } = self.setup;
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
            "LateralFriction" => {
                let grip_g = vehicle.grip_g(conditions.surface_friction);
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
