//! The runs that the user has not driven yet: Auto-tune, the strip under a slider, the heat map,
//! the trade-off curve and the table.

mod auto_tune;
mod heat_map;
mod options;
mod strip;
mod table;
mod trade_off;

use std::sync::Arc;

use egui::Ui;
use lucide_icons::Icon;

use super::widgets::{command_icon, split_row};
use super::{App, Command, Host};
use crate::analysis::{Sweep, Vary};
use crate::jobs::{Job, SweepJob};
use crate::sim::{Param, Run, Scenario, Setup, Simulator};
pub use auto_tune::AutoTune;
use heat_map::HeatMap;
pub use options::options;
pub use strip::strip;
use trade_off::TradeOff;

const STRIP_CELLS: usize = 32;

/// What stands under the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pane {
    #[default]
    Plots,
    HeatMap,
    TradeOff,
    Table,
}

impl Pane {
    pub fn title(self) -> &'static str {
        ["Plots", "Heat map", "Time against error", "Table of conditions"][self as usize]
    }
}

#[derive(Default)]
pub struct Explorer {
    pub pane: Pane,
    /// The parameter whose slider was last used.
    pub in_use: Option<Param>,
    pub strip: Option<SweepJob>,
    pub auto_tune: AutoTune,
    heat_map: HeatMap,
    trade_off: TradeOff,
    table: table::Table,
    /// The setup under the pointer in this frame, and the one that is being driven for the map.
    hovered: Option<Setup>,
    glimpse: Option<(Setup, Job<Arc<Run>>)>,
}

/// A function that any thread can call to have the window drawn again.
pub fn waker(ctx: &egui::Context) -> impl Fn() + Send + Sync + use<> {
    let ctx = ctx.clone();
    move || ctx.request_repaint()
}

/// Keeps a landscape up with a sweep. During a drag it stays as it is, since the run comes first.
fn refresh(
    sweep_job: &mut Option<SweepJob>,
    sweep: Option<Sweep>,
    ctx: &egui::Context,
    dragging: bool,
) {
    let stays = |shown: &SweepJob, sweep: &Sweep| {
        shown.shows(sweep) || (dragging && shown.sweep.axes == sweep.axes)
    };
    match sweep {
        Some(sweep) if sweep_job.as_ref().is_some_and(|shown| stays(shown, &sweep)) => {}
        sweep => *sweep_job = sweep.map(|sweep| SweepJob::new(sweep, waker(ctx))),
    }
}

impl App {
    /// The heat map, the curve or the table, under a row that leads back to the plots.
    pub(super) fn show_pane(&mut self, ui: &mut Ui) {
        ui.take_available_space();
        let Explorer { pane, heat_map, trade_off, table, hovered, .. } = &mut self.explorer;
        let (work, commands) = (&self.work, &mut self.commands);
        let mut asked = Vec::new();
        let close =
            |ui: &mut Ui| command_icon(ui, Icon::X, false, Command::Pane(Pane::Plots), &mut asked);
        split_row(ui, 24.0, close, |ui| match pane {
            Pane::HeatMap => heat_map.controls(ui, &work.session().scenario.setup),
            Pane::Table => table.controls(ui, work.session(), commands),
            _ => trade_off.controls(ui, work, commands),
        });
        *hovered = match pane {
            Pane::HeatMap => heat_map.show(ui, &work.session().scenario.setup, commands),
            Pane::Table => table.show(ui, &work.session().scenario.setup, commands),
            _ => trade_off.show(ui, work, commands),
        };
        commands.append(&mut asked);
    }

    /// Starts and stops the work that the window now calls for, and takes its results.
    pub(super) fn explore(&mut self, dragging: bool) {
        let wait = self.host == Host::Headless;
        let (explorer, scenario) = (&mut self.explorer, &self.work.session().scenario);
        let strip = explorer.in_use.and_then(|param| {
            let axes = vec![Vary::along(param, scenario.setup.slider(param)?, STRIP_CELLS)];
            Sweep::new(scenario.clone(), axes).ok()
        });
        refresh(&mut explorer.strip, strip, &self.ctx, dragging);
        let heat =
            (explorer.pane == Pane::HeatMap).then(|| explorer.heat_map.sweep(scenario)).flatten();
        refresh(&mut explorer.heat_map.sweep_job, heat, &self.ctx, dragging);
        for sweep_job in explorer.strip.iter_mut().chain(&mut explorer.heat_map.sweep_job) {
            let before = sweep_job.done();
            sweep_job.update(wait);
            if before != sweep_job.done() {
                self.ctx.request_repaint();
            }
        }
        explorer.trade_off.update(wait, &self.ctx);
        explorer.table.update(
            (explorer.pane == Pane::Table).then_some((scenario, &self.work.session().matrix)),
            &self.ctx,
            dragging,
            wait,
        );
        self.update_glimpse(wait);
        self.update_auto_tune(wait);
    }

    fn update_glimpse(&mut self, wait: bool) {
        let Explorer { hovered, glimpse, .. } = &mut self.explorer;
        let Some((setup, run)) = hovered.take().zip(self.work.run().cloned()) else {
            *glimpse = None;
            self.work.glimpse.take().inspect(|_| self.ctx.request_repaint());
            return;
        };
        glimpse.take_if(|(driven, _)| *driven != setup);
        let (_, job) = glimpse.get_or_insert_with(|| {
            let scenario = Scenario { setup: setup.clone(), ..run.scenario.clone() };
            let job = Job::start(waker(&self.ctx), move |progress, report| {
                Simulator::after(&run)
                    .run(&scenario, &|| progress.cancelled())
                    .into_iter()
                    .map(Arc::new)
                    .for_each(report);
            });
            (setup, job)
        });
        if let Some(run) = job.take(wait).pop() {
            self.work.glimpse = Some(run);
            self.ctx.request_repaint();
        }
    }

    pub(super) fn find_trade_off(&mut self) {
        let request = self.work.session().tune_request([]);
        self.explorer.trade_off.find(request, &self.ctx);
    }

    pub(super) fn choose_pane(&mut self, pane: Pane) {
        self.explorer.pane = if self.explorer.pane == pane { Pane::Plots } else { pane };
        if self.explorer.pane == Pane::TradeOff
            && !self.explorer.trade_off.is_of(self.work.session())
        {
            self.find_trade_off();
        }
    }
}
