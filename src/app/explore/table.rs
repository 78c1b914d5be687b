//! The table of this tuning under every chosen surface, timing and part.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, Grid, Label, PopupCloseBehavior, Response, RichText, ScrollArea, Ui};

use crate::analysis::{Matrix, MatrixCell, drive_cells};
use crate::app::Command;
use crate::app::background::background;
use crate::app::theme::Palette;
use crate::app::widgets::{caption, chip, heading, trial_text};
use crate::course::{Surface, Timing};
use crate::jobs::Job;
use crate::session::{Edit, Session, TuneOptions};
use crate::sim::{Scenario, Setup, Trial};
use crate::vehicle::Mover;

/// A row's name that is longer than this is a part's, and needs a wider column.
const SHORT_NAME_CHARS: usize = 8;
const MAX_CELL_WIDTH: f32 = 220.0;

/// The pane with a cell for each condition.
#[derive(Default)]
pub struct TablePane {
    /// `None` while the pane is closed.
    runs: Option<TableRuns>,
}

/// The cells of one table, which fill in as they are driven.
struct TableRuns {
    /// The road that they are driven on. Its setup is not used, since each cell has its own.
    road: Scenario,
    /// Row by row.
    cells: Vec<MatrixCell>,
    columns: usize,
    /// The result of each cell, once it has been driven.
    trials: Vec<Option<Trial>>,
    /// It reports each result with its cell's index.
    job: Job<(usize, Trial)>,
}

/// Draws a switch for each of `all`, and updates the list of those that are on, which keeps that order.
///
/// `switch` is told whether an item is on, and says whether it was clicked.
fn switches<T: PartialEq + Clone>(
    all: &[T],
    chosen: &mut Vec<T>,
    mut switch: impl FnMut(&T, bool) -> bool,
) {
    let mut now_on = Vec::new();
    let mut changed = false;
    for item in all {
        let was_on = chosen.contains(item);
        let clicked = switch(item, was_on);
        changed |= clicked;
        if was_on != clicked {
            now_on.push(item.clone());
        }
    }
    if changed {
        *chosen = now_on;
    }
}

impl TablePane {
    /// The row over the table, which chooses its surfaces, timings and parts.
    pub fn controls(&self, ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
        let mut matrix = session.matrix.clone();
        ui.label(heading(ui, "Table"));
        ui.spacing_mut().item_spacing.x = 3.0;
        let switch = |ui: &mut Ui, name: &str, on: bool| {
            chip(ui, name, on).accessible_name(format!("Try {name}")).clicked()
        };
        switches(Surface::ALL, &mut matrix.surfaces, |surface, on| switch(ui, surface.name(), on));
        ui.add_space(8.0);
        switches(Timing::ALL, &mut matrix.timings, |timing, on| switch(ui, timing.name(), on));
        ui.add_space(8.0);
        let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        MenuButton::from_button(Button::new("Parts…").small()).config(config).ui(ui, |ui| {
            ScrollArea::vertical().show(ui, |ui| {
                switches(&session.parts(), &mut matrix.parts, |part, mut on| {
                    ui.checkbox(&mut on, part.title()).changed()
                });
            });
        });
        if matrix != session.matrix && matrix.is_valid() {
            commands.push(Edit::Matrix(matrix).into());
        }
        ui.add_space(8.0);
        let help = "Auto-tune, with every cell as a condition that it must hold under";
        if ui.small_button("Tune for all").on_hover_text(help).clicked() {
            let options = TuneOptions { whole_table: true, ..session.tune_options.clone() };
            commands.push(Edit::TuneOptions(options).into());
            commands.push(Command::AutoTune);
        }
    }

    /// Keeps the table up with what is `wanted`. During a drag it stays as it is, since the run comes first.
    pub fn update(
        &mut self,
        wanted: Option<(&Scenario, &Matrix)>,
        ctx: &egui::Context,
        dragging: bool,
    ) {
        let Some((scenario, matrix)) = wanted else {
            self.runs = None;
            return;
        };
        let cells = matrix.cells(&scenario.setup);
        let road = Scenario { setup: Setup::default(), ..scenario.clone() };
        let current =
            self.runs.as_ref().is_some_and(|runs| runs.road == road && runs.cells == cells);
        if !dragging && !current {
            self.runs = Some(TableRuns::start(road, cells, matrix.columns(), ctx));
        }
        if let Some(runs) = &mut self.runs {
            for (index, trial) in runs.job.take() {
                runs.trials[index] = Some(trial);
                ctx.request_repaint();
            }
        }
    }

    /// Draws the table, and gives the setup under the pointer.
    pub fn show(&self, ui: &mut Ui, now: &Setup, commands: &mut Vec<Command>) -> Option<Setup> {
        let mut hovered = None;
        let width = ui.available_width();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if now.vehicle.mover != Mover::Wheels {
                let warning = caption("This mover has no tyres, so only the timing tells.");
                ui.label(warning.color(Palette::of(ui).warning));
            }
            if let Some(runs) = &self.runs {
                let grid = Grid::new("table").spacing([6.0, 4.0]);
                hovered = grid.show(ui, |ui| runs.rows(ui, width, now, commands)).inner;
            }
            ui.label(caption(
                "Each cell has the lap time and the worst error. Click one to open its run.",
            ));
        });
        hovered
    }
}

impl TableRuns {
    fn start(road: Scenario, cells: Vec<MatrixCell>, columns: usize, ctx: &egui::Context) -> Self {
        let their_road = road.clone();
        let their_cells = cells.clone();
        let job = background(ctx).start("The table", move |progress, report| {
            drive_cells(&their_road, &their_cells, progress, report);
        });
        Self { road, trials: vec![None; cells.len()], cells, columns: columns.max(1), job }
    }

    /// Fills a grid of this width, and gives the setup under the pointer, unless that is the one `now`.
    fn rows(
        &self,
        ui: &mut Ui,
        width: f32,
        now: &Setup,
        commands: &mut Vec<Command>,
    ) -> Option<Setup> {
        let has_long_names = self.cells.iter().any(|cell| cell.row.len() > SHORT_NAME_CHARS);
        let name_width = if has_long_names { 140.0 } else { 50.0 };
        let cell_width = ((width - name_width - 34.0) / self.columns as f32).min(MAX_CELL_WIDTH);
        ui.label("");
        for cell in self.cells.iter().take(self.columns) {
            ui.label(caption(cell.column));
        }
        ui.end_row();

        let mut hovered = None;
        for (cells, trials) in self.cells.chunks(self.columns).zip(self.trials.chunks(self.columns))
        {
            ui.scope(|ui| {
                ui.set_width(name_width);
                ui.add(Label::new(&cells[0].row).truncate());
            });
            for (cell, trial) in cells.iter().zip(trials) {
                let is_now = cell.setup == *now;
                let response = cell_button(ui, cell, trial.as_ref(), is_now, cell_width);
                if response.hovered() && !is_now {
                    hovered = Some(cell.setup.clone());
                }
                if response.clicked() {
                    commands.push(Edit::Circumstances(cell.setup.clone().into()).into());
                }
            }
            ui.end_row();
        }
        hovered
    }
}

/// The cell whose conditions the session has just now is framed.
fn cell_button(
    ui: &mut Ui,
    cell: &MatrixCell,
    trial: Option<&Trial>,
    is_now: bool,
    width: f32,
) -> Response {
    let palette = Palette::of(ui);
    let (text, colour) = match trial {
        None => ("…".into(), palette.weak),
        Some(Ok(run)) if run.finished() => {
            let figures = format!("{:.1} s  {:.2} m", run.ending.time_s, run.max_error_m());
            if run.passes(&cell.setup.conditions) {
                (format!("Pass  {figures}"), palette.pass)
            } else {
                (format!("Fail  {figures}"), palette.warning)
            }
        }
        Some(trial) => (trial_text(trial), palette.fail),
    };
    let button = Button::new(RichText::new(&text).size(11.5).color(colour))
        .fill(colour.gamma_multiply(0.12))
        .stroke((if is_now { 1.0 } else { 0.0 }, palette.strong))
        .truncate();
    ui.add_sized([width, 24.0], button).accessible_name(format!("{}: {text}", cell.name()))
}
