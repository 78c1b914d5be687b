//! Every parameter: the vehicle and the conditions folded away, then the tuning with the few that matter most on top.

use std::sync::Arc;

use egui::{Button, ComboBox, Grid, Role, Ui, WidgetInfo};

use super::driver::driver_row;
use super::param_row::ParamRow;
use crate::app::widgets::{caption, chip, command_button, heading, section};
use crate::app::{Command, Pane, Prop, Tool, Workspace};
use crate::course::{Surface, Timing};
use crate::driver::{Note, NoteContext};
use crate::jobs::SweepJob;
use crate::session::Edit;
use crate::sim::{Owner, Param, Setup};
use crate::vehicle::{Mover, Part, Preset, Slot};

/// The lower part of the left-hand panel. `strip` is the sweep along the slider in use.
pub fn tuning(
    ui: &mut Ui,
    work: &Workspace,
    strip: Option<&SweepJob>,
    commands: &mut Vec<Command>,
) {
    let session = work.session();
    let setup = &session.scenario.setup;
    let mut panel = ParamPanel { work, strip, setup, baseline: session.baseline(), commands };
    panel.vehicle(ui);
    panel.conditions(ui);
    ui.add(egui::Separator::default().spacing(2.0));
    panel.driver(ui);
}

struct ParamPanel<'a> {
    work: &'a Workspace,
    strip: Option<&'a SweepJob>,
    setup: &'a Setup,
    /// What each value counts as changed from.
    baseline: Setup,
    commands: &'a mut Vec<Command>,
}

fn same_group(one: &Param, other: &Param) -> bool {
    one.spec().group == other.spec().group
}

impl ParamPanel<'_> {
    /// The parameters of one owner that have any effect on this setup.
    fn in_use_by(&self, owner: Owner) -> Vec<Param> {
        self.setup
            .params()
            .filter(|&param| param.owner() == owner && self.setup.uses(param))
            .collect()
    }

    fn vehicle(&mut self, ui: &mut Ui) {
        let session = self.work.session();
        let params = self.in_use_by(Owner::Vehicle);
        let note = self.with_changes(&params, session.car_name());
        section(ui, "Vehicle", &note, false, |ui| {
            self.project_cars(ui);
            self.presets(ui, session.preset);
            command_button(ui, Command::ShowSketch, self.commands);
            if self.setup.vehicle.size() < 1.0 {
                command_button(ui, Edit::StartingValues.into(), self.commands);
            }
            if session.game.has_vehicle() {
                let forget = Command::from(Edit::ForgetGameVehicle);
                ui.label(caption("The preset gives what your game's files do not."));
                if ui.small_button(forget.title()).clicked() {
                    self.commands.push(forget);
                }
            }
            ui.indent("groups", |ui| {
                let fitted: Vec<_> = self.setup.parts.iter().map(|part| part.name()).collect();
                section(ui, "Parts", &fitted.join(", "), false, |ui| self.parts(ui));
                for group in params.chunk_by(same_group) {
                    self.folded_group(ui, group);
                }
            });
        });
    }

    fn conditions(&mut self, ui: &mut Ui) {
        let now = &self.setup.conditions;
        let params = self.in_use_by(Owner::Conditions);
        let summary = format!("{} fps, friction {}", now.frame_rate, now.surface_friction);
        section(ui, "Conditions", &self.with_changes(&params, &summary), false, |ui| {
            self.surfaces_and_timings(ui);
            command_button(ui, Command::Tool(Tool::Place(Prop::Zone)), self.commands);
            command_button(ui, Command::Pane(Pane::Table), self.commands);
            let mut groups = params.chunk_by(same_group);
            if let Some(first) = groups.next() {
                self.rows(ui, first);
            }
            for group in groups {
                self.folded_group(ui, group);
            }
        });
    }

    fn driver(&mut self, ui: &mut Ui) {
        driver_row(ui, self.work, self.commands);
        let mut rest = self.in_use_by(Owner::Driver);
        for group in self.setup.tuning.featured() {
            let params: Vec<_> = group.specs.iter().copied().map(Param::Driver).collect();
            ui.label(heading(ui, group.heading));
            self.rows(ui, &params);
            rest.retain(|param| !params.contains(param));
        }
        for group in rest.chunk_by(same_group) {
            self.folded_group(ui, group);
        }
    }

    /// A section for some parameters that are all of one group.
    fn folded_group(&mut self, ui: &mut Ui, group: &[Param]) {
        let note = self.with_changes(group, "");
        section(ui, group[0].spec().group, &note, false, |ui| self.rows(ui, group));
    }

    /// A section's note, with how many of its values have changed.
    fn with_changes(&self, params: &[Param], note: &str) -> String {
        let has_changed = |param: &&Param| self.setup.get(**param) != self.baseline.get(**param);
        match params.iter().filter(has_changed).count() {
            0 => note.into(),
            count if note.is_empty() => format!("{count} changed"),
            count => format!("{note}, {count} changed"),
        }
    }

    fn surfaces_and_timings(&mut self, ui: &mut Ui) {
        let now = &self.setup.conditions;
        ui.horizontal(|ui| {
            for &surface in Surface::ALL {
                let button = chip(ui, surface.name(), now.are_as(|other| surface.apply(other)));
                if button.on_hover_text(format!("Friction {}", surface.friction())).clicked() {
                    self.commands.push(Edit::Surface(surface).into());
                }
            }
        });
        ui.horizontal(|ui| {
            for &timing in Timing::ALL {
                let button = chip(ui, timing.name(), now.are_as(|other| timing.apply(other)));
                if button.on_hover_text(timing.description()).clicked() {
                    self.commands.push(Edit::Timing(timing).into());
                }
            }
        });
    }

    fn parts(&mut self, ui: &mut Ui) {
        let parts = self.work.session().parts();
        Grid::new("parts").show(ui, |ui| {
            for &slot in Slot::ALL {
                ui.label(slot.name());
                self.part_list(ui, slot, &parts);
                ui.end_row();
            }
        });
        ui.label(caption("Open a table of parts to add your own."));
    }

    /// Chooses among those of `parts` that go in one slot.
    fn part_list(&mut self, ui: &mut Ui, slot: Slot, parts: &[Arc<Part>]) {
        const NO_PART: &str = "none";
        let fitted = self.setup.parts.iter().find(|part| part.slot() == slot);
        let list = ComboBox::from_id_salt(slot.name())
            .truncate()
            .selected_text(fitted.map_or(NO_PART, |part| part.name()));
        let list = list.show_ui(ui, |ui| {
            let entry = ui.selectable_label(fitted.is_none(), NO_PART);
            if entry.on_hover_text("The car as its values have it").clicked() {
                self.commands.push(Edit::Part(slot, None).into());
            }
            for part in parts.iter().filter(|part| part.slot() == slot) {
                let entry = ui.selectable_label(fitted == Some(part), part.name());
                if entry.on_hover_text(part.effects()).clicked() {
                    self.commands.push(Edit::Part(slot, Some(part.clone())).into());
                }
            }
        });
        list.response.accessible_name(format!("{} part", slot.name()));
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
                let button = ui.add(Button::new(preset.name()).selected(preset == chosen));
                if button.on_hover_text(preset.description()).clicked() {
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
