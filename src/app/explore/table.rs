//! The table of this tuning under every chosen surface, timing and part.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, Grid, Label, PopupCloseBehavior, RichText, ScrollArea, Ui};

use crate::analysis::{Matrix, MatrixCell, drive_cells};
use crate::app::Command;
use crate::app::background::background;
use crate::app::theme::Palette;
use crate::app::widgets::{caption, heading, trial_text};
use crate::course::{Surface, Timing};
use crate::jobs::Job;
use crate::session::Edit;
use crate::session::{Session, TuneOptions};
use crate::sim::{Scenario, Setup, Trial};
use crate::vehicle::Mover;

#[derive(Default)]
pub struct TablePane {
    /// What is being driven, on the road of the scenario.
    driving: Option<(Scenario, Job<(usize, Trial)>)>,
    cells: Vec<MatrixCell>,
    trials: Vec<Option<Trial>>,
    columns: usize,
}

/// A button that adds something to a list or takes it out. The list keeps the order of `all`.
fn toggles<T: PartialEq + Clone>(
    all: &[T],
    chosen: &mut Vec<T>,
    mut clicked: impl FnMut(&T, bool) -> bool,
) {
    let kept: Vec<_> = all
        .iter()
        .filter(|item| chosen.contains(item) != clicked(item, chosen.contains(item)))
        .cloned()
        .collect();
    if kept.len() != chosen.len() {
        *chosen = kept;
    }
}

impl TablePane {
    pub fn controls(&self, ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
        let mut matrix = session.matrix.clone();
        ui.label(heading(ui, "Table"));
        ui.spacing_mut().item_spacing.x = 3.0;
        let chip = |ui: &mut Ui, name: &str, on: bool| {
            ui.add(Button::new(name).small().selected(on))
                .accessible_name(format!("Try {name}"))
                .clicked()
        };
        toggles(Surface::ALL, &mut matrix.surfaces, |surface, on| chip(ui, surface.name(), on));
        ui.add_space(8.0);
        toggles(Timing::ALL, &mut matrix.timings, |timing, on| chip(ui, timing.name(), on));
        ui.add_space(8.0);
        let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        MenuButton::from_button(Button::new("Parts…").small()).config(config).ui(ui, |ui| {
            ScrollArea::vertical().show(ui, |ui| {
                toggles(&session.parts(), &mut matrix.parts, |part, mut on| {
                    ui.checkbox(&mut on, part.title()).changed()
                })
            });
        });
        commands.extend(
            (matrix != session.matrix && matrix.is_valid()).then(|| Edit::Matrix(matrix).into()),
        );
        ui.add_space(8.0);
        if ui
            .small_button("Tune for all")
            .on_hover_text("Auto-tune, with every cell as a condition that it must hold under")
            .clicked()
        {
            commands.extend([
                Edit::TuneOptions(TuneOptions {
                    whole_table: true,
                    ..session.tune_options.clone()
                })
                .into(),
                Command::AutoTune,
            ]);
        }
    }

    /// During a drag it stays as it is, since the run comes first.
    pub fn update(
        &mut self,
        wanted: Option<(&Scenario, &Matrix)>,
        ctx: &egui::Context,
        dragging: bool,
    ) {
        let Some((scenario, matrix)) = wanted else { return *self = Self::default() };
        let cells = matrix.cells(&scenario.setup);
        let road = Scenario { setup: Setup::default(), ..scenario.clone() };
        let current =
            self.driving.as_ref().is_some_and(|(driven, _)| *driven == road) && cells == self.cells;
        if !dragging && !current {
            let (driven, shared) = (road.clone(), cells.clone());
            let job = background(ctx).start("The table", move |progress, report| {
                drive_cells(&driven, &shared, progress, report)
            });
            *self = Self {
                driving: Some((road, job)),
                trials: vec![None; cells.len()],
                cells,
                columns: matrix.columns(),
            };
        }
        for (index, trial) in self.driving.iter_mut().flat_map(|(_, job)| job.take()) {
            self.trials[index] = Some(trial);
            ctx.request_repaint();
        }
    }

    /// Gives the setup under the pointer.
    pub fn show(&self, ui: &mut Ui, now: &Setup, commands: &mut Vec<Command>) -> Option<Setup> {
        let (palette, columns, mut hovered) = (Palette::of(ui), self.columns.max(1), None);
        let name_width =
            if self.cells.iter().any(|cell| cell.row.len() > 8) { 140.0 } else { 50.0 };
        let width = ((ui.available_width() - name_width - 34.0) / columns as f32).min(220.0);
        let row = |ui: &mut Ui, (cells, trials): (&[MatrixCell], &[Option<Trial>])| {
            ui.scope(|ui| {
                ui.set_width(name_width);
                ui.add(Label::new(&cells[0].row).truncate());
            });
            for (cell, trial) in cells.iter().zip(trials) {
                let (text, colour) = match trial {
                    None => ("…".into(), palette.weak),
                    Some(Ok(run)) if run.finished() => {
                        let (verdict, colour) = if run.passes(&cell.setup.conditions) {
                            ("Pass", palette.pass)
                        } else {
                            ("Fail", palette.warning)
                        };
                        (
                            format!(
                                "{verdict}  {:.1} s  {:.2} m",
                                run.ending.time_s,
                                run.max_error_m()
                            ),
                            colour,
                        )
                    }
                    Some(trial) => (trial_text(trial), palette.fail),
                };
                let button = Button::new(RichText::new(&text).size(11.5).color(colour))
                    .fill(colour.gamma_multiply(0.12))
                    .truncate();
                let button = button.stroke((f32::from(cell.setup == *now), palette.strong));
                let response = ui
                    .add_sized([width, 24.0], button)
                    .accessible_name(format!("{}: {text}", cell.name()));
                hovered = response
                    .hovered()
                    .then(|| cell.setup.clone())
                    .filter(|setup| setup != now)
                    .or(hovered.take());
                commands.extend(
                    response
                        .clicked()
                        .then(|| Edit::Circumstances(cell.setup.clone().into()).into()),
                );
            }
            ui.end_row();
        };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if now.vehicle.mover != Mover::Wheels {
                ui.label(
                    caption("This mover has no tyres, so only the timing tells.")
                        .color(palette.warning),
                );
            }
            Grid::new("table").spacing([6.0, 4.0]).show(ui, |ui| {
                ui.label("");
                self.cells.iter().take(columns).for_each(|cell| _ = ui.label(caption(cell.column)));
                ui.end_row();
                let mut row = row;
                self.cells
                    .chunks(columns)
                    .zip(self.trials.chunks(columns))
                    .for_each(|both| row(ui, both));
            });
            ui.label(caption(
                "Each cell has the lap time and the worst error. Click one to open its run.",
            ));
        });
        hovered
    }
}
