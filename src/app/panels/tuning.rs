//! Every parameter: the vehicle and the conditions folded away, then the tuning with the few that matter most on top.

use egui::{Button, ComboBox, Grid, Role, Ui, WidgetInfo};

use super::param_row::ParamRow;
use crate::app::widgets::{caption, command_buttons, heading, section};
use crate::app::{Command, Pane, Prop, Tool, Workspace};
use crate::course::{Surface, Timing};
use crate::driver::{Note, NoteContext};
use crate::jobs::SweepJob;
use crate::session::Edit;
use crate::sim::{Owner, Param, Setup};
use crate::vehicle::{Mover, Preset, Slot};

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
    let setup = panel.setup;
    let featured = setup.tuning.featured();
    let is_featured = |param: Param| {
        featured.iter().flat_map(|group| &group.specs).any(|&spec| Param::Driver(spec) == param)
    };
    let in_use_by = |owner: Owner| -> Vec<_> {
        let owned = setup.params().filter(|param| param.owner() == owner);
        owned.filter(|&param| setup.uses(param) && !is_featured(param)).collect()
    };
    let same_group = |a: &Param, b: &Param| a.spec().group == b.spec().group;
    let vehicle = in_use_by(Owner::Vehicle);
    section(ui, "Vehicle", &panel.changed(&vehicle, session.car_name()), false, |ui| {
        panel.project_cars(ui);
        panel.presets(ui, session.preset);
        let small = (panel.setup.vehicle.size() < 1.0).then_some(Edit::StartingValues.into());
        command_buttons(ui, [Command::ShowSketch].into_iter().chain(small), panel.commands);
        if session.game.has_vehicle() {
            let forget = Command::from(Edit::ForgetGameVehicle);
            ui.label(caption("The preset gives what your game's files do not."));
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
    let conditions = in_use_by(Owner::Conditions);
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

    for group in &featured {
        ui.label(heading(ui, group.heading));
        panel.rows(ui, &group.specs.iter().copied().map(Param::Driver).collect::<Vec<_>>());
    }
    for group in in_use_by(Owner::Driver).chunk_by(same_group) {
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

    /// The list of the open project's cars, if it has any.
    fn project_cars(&mut self, ui: &mut Ui) {
        let session = self.work.session();
        if session.project_cars().is_empty() {
            return;
        }
        let chosen = session.project_car().map(|car| car.name.as_str());
        let list = ComboBox::from_id_salt("project cars")
            .width(ui.available_width())
            .truncate()
            .selected_text(chosen.unwrap_or("Pick a car of the project"))
            .show_ui(ui, |ui| {
                for car in session.project_cars() {
                    if ui.selectable_label(chosen == Some(&car.name), &car.name).clicked() {
                        self.commands.push(Edit::ProjectCar(car.name.clone()).into());
                    }
                }
            });
        list.response
            .widget_info(|| WidgetInfo::labeled(Role::ComboBox, true, "Cars of the project"));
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
            let Some(value) = self.setup.get(param) else { continue };
            let row = ParamRow {
                param,
                // The game may have another driver, which has no such parameter.
                baseline: self.baseline.get(param).unwrap_or_else(|| value.clone()),
                value,
                driver: &self.setup.tuning,
                initial_tuning: self.work.session().initial_tuning_name(),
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
        let Param::Driver(spec) = param else { return None };
        let moment =
            self.work.moment().filter(|moment| moment.is_of(&self.setup.tuning.recorded()));
        let as_set = self.setup.conditions.surface_friction;
        let friction = moment.map_or(as_set, |moment| moment.frame.local.friction);
        let has_tyres = self.setup.vehicle.mover == Mover::Wheels;
        let grip_g = has_tyres.then(|| self.setup.car().grip_g(friction));
        self.setup.tuning.note(spec, NoteContext { moment, grip_g })
    }
}
