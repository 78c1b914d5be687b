//! Starting and stopping the searches and sweeps that the window calls for.

use std::sync::Arc;

use egui::Ui;
use lucide_icons::Icon;

use super::Pane;
use super::auto_tune::AutoTune;
use super::heat_map::HeatMap;
use super::table::TablePane;
use super::trade_off::TradeOff;
use crate::analysis::{Sweep, Vary};
use crate::app::background::background;
use crate::app::state::AppState;
use crate::app::widgets::{command_icon, split_row};
use crate::app::{Command, Workspace};
use crate::jobs::{Job, SweepJob};
use crate::sim::{Param, Run, Scenario, Setup, Simulator};

const STRIP_CELLS: usize = 32;

/// The run that is being driven for the cell or the point under the pointer.
struct HoverPreview {
    setup: Setup,
    job: Job<Arc<Run>>,
}

/// Owns the runs that the user has not driven yet.
#[derive(Default)]
pub struct Explorer {
    pub pane: Pane,
    /// The parameter whose slider was last used.
    pub in_use: Option<Param>,
    /// The sweep along that slider.
    pub strip: Option<SweepJob>,
    pub auto_tune: AutoTune,
    heat_map: HeatMap,
    trade_off: TradeOff,
    table: TablePane,
    /// The setup under the pointer in this frame.
    hovered: Option<Setup>,
    hover_preview: Option<HoverPreview>,
}

/// Keeps a job up with the sweep that is wanted. During a drag it stays as it is, since the run comes first.
fn refresh(job: &mut Option<SweepJob>, wanted: Option<Sweep>, ctx: &egui::Context, dragging: bool) {
    let stays = job
        .as_ref()
        .zip(wanted.as_ref())
        .is_some_and(|(job, sweep)| job.shows(sweep) || (dragging && job.sweep.axes == sweep.axes));
    if !stays {
        *job = wanted.map(|sweep| SweepJob::new(sweep, &background(ctx)));
    }
    if let Some(job) = job
        && !job.done()
    {
        job.update();
        if job.done() {
            ctx.request_repaint();
        }
    }
}

impl Explorer {
    /// The heat map, the curve or the table, under a row that leads back to the plots.
    pub fn show_pane(&mut self, ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
        ui.take_available_space();
        let setup = &work.session().scenario.setup;
        let mut closing = Vec::new();
        let close = |ui: &mut Ui| {
            command_icon(ui, Icon::X, false, Command::Pane(Pane::Plots), &mut closing)
        };
        split_row(ui, 24.0, close, |ui| match self.pane {
            Pane::HeatMap => self.heat_map.controls(ui, setup),
            Pane::Table => self.table.controls(ui, work.session(), commands),
            Pane::TradeOff => self.trade_off.controls(ui, work, commands),
            Pane::Plots => {}
        });
        self.hovered = match self.pane {
            Pane::HeatMap => self.heat_map.show(ui, setup, commands),
            Pane::Table => self.table.show(ui, setup, commands),
            Pane::TradeOff => self.trade_off.show(ui, work, commands),
            Pane::Plots => None,
        };
        commands.append(&mut closing);
    }

    /// Starts and stops the work that the window now calls for, and takes its results.
    pub fn update(&mut self, state: &mut AppState, dragging: bool) {
        let ctx = &state.ctx;
        let session = state.work.session();
        let scenario = &session.scenario;
        let strip = self.in_use.and_then(|param| {
            let axes = vec![Vary::along(param, scenario.setup.slider(param)?, STRIP_CELLS)];
            Sweep::new(scenario.clone(), axes).ok()
        });
        refresh(&mut self.strip, strip, ctx, dragging);
        let heat = if self.pane == Pane::HeatMap { self.heat_map.sweep(scenario) } else { None };
        refresh(&mut self.heat_map.sweep_job, heat, ctx, dragging);
        self.trade_off.update(ctx);
        let table = (self.pane == Pane::Table).then_some((scenario, &session.matrix));
        self.table.update(table, ctx, dragging);
        self.update_hover_preview(state);
        self.auto_tune.update(state);
    }

    fn update_hover_preview(&mut self, AppState { ctx, work, .. }: &mut AppState) {
        let Some((setup, run)) = self.hovered.take().zip(work.run().cloned()) else {
            self.hover_preview = None;
            if work.previews.hover_preview.take().is_some() {
                ctx.request_repaint();
            }
            return;
        };
        self.hover_preview.take_if(|preview| preview.setup != setup);
        let preview = self.hover_preview.get_or_insert_with(|| {
            let scenario = Scenario { setup: setup.clone(), ..run.scenario.clone() };
            let job = background(ctx).start("The preview", move |progress, report| {
                if let Ok(run) = Simulator::after(&run).run(&scenario, &|| progress.cancelled()) {
                    report(Arc::new(run));
                }
            });
            HoverPreview { setup, job }
        });
        if let Some(run) = preview.job.take().pop() {
            work.previews.hover_preview = Some(run);
            ctx.request_repaint();
        }
    }

    pub fn find_trade_off(&mut self, state: &AppState) {
        self.trade_off.find(state.work.session().tune_request([]), &state.ctx);
    }

    /// Shows a pane, or goes back to the plots if it is there already.
    pub fn toggle_pane(&mut self, state: &AppState, pane: Pane) {
        self.pane = if self.pane == pane { Pane::Plots } else { pane };
        if self.pane == Pane::TradeOff && !self.trade_off.is_of(state.work.session()) {
            self.find_trade_off(state);
        }
    }
}
