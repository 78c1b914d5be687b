//! A stack of plots: the window's, with its toolbar, or a review's.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, PopupCloseBehavior, ScrollArea, Ui};

use super::chart::{self, ChartView, Gesture};
use super::columns::Columns;
use crate::app::overlay_runs::{OverlayKind, OverlayRun, overlay_runs};
use crate::app::theme::Palette;
use crate::app::widgets::{caption, split_row};
use crate::app::{Command, Workspace};
use crate::driver::Tuning;
use crate::session::{Axis, Chart, Review, View};
use crate::sim::{Run, Scenario};
use crate::telemetry::{Outcome, Signal, SignalGroup, SignalRole};
use crate::vehicle::Mover;

const MIN_CHART_HEIGHT: f32 = 62.0;

pub fn show(ui: &mut Ui, work: &mut Workspace, commands: &mut Vec<Command>) {
    ui.take_available_space();
    charts(ui, work, ui.available_height() - 22.0, false, commands);
    let driver = work.session().scenario.setup.tuning.clone();
    toolbar(ui, &driver, &mut work.view, commands);
}

/// The run and the one before, on one axis. It goes on past a run that fails, so that the lines are seen to stop.
pub fn of_review(ui: &mut Ui, review: &Review, charts: &[Chart], each: f32) {
    ui.spacing_mut().item_spacing.y = 0.0;
    crate::app::widgets::show_speeds_in(ui, review.unit);
    let (run, conditions) = (&review.run, &review.run.scenario.setup.conditions);
    let before =
        review.before.iter().map(|before| &before.run).filter(|before| !before.frames.is_empty());
    let reached_m = before
        .clone()
        .chain([run])
        .filter_map(|run| run.frames.last())
        .map(|frame| frame.tracking.distance_m);
    let beyond = if run.summary.ending.outcome == Outcome::Finished { 1.0 } else { 1.08 };
    let (range, count) =
        ([0.0, beyond * reached_m.fold(1.0, f64::max)], ui.available_width() as usize);
    let colour = Palette::of(ui).before;
    let overlay_runs: Vec<_> = before
        .map(|run| OverlayRun {
            name: "Before",
            colour,
            frames: &run.frames,
            kind: OverlayKind::Ghost,
        })
        .collect();
    let others: Vec<_> = overlay_runs
        .iter()
        .map(|before| Columns::new(before.frames, Axis::Distance, range, count))
        .collect();
    let columns = Columns::new(&run.frames, Axis::Distance, range, count);
    let driver = &run.scenario.setup.tuning;
    let place_m = review.place().map_or(0.0, |(frame, _)| frame.tracking.distance_m);
    for (index, &chart) in charts.iter().enumerate() {
        // Fewer lines than the window has, so that before and after can be told apart in a chat.
        let (signals, compared) = match chart {
            Chart::Curvature => (chart.signals(driver), false),
            Chart::Speed => (
                [Signal::Speed]
                    .into_iter()
                    .chain(driver.signals_with(SignalRole::SpeedLimit))
                    .chain(grip_matters(run).then_some(Signal::GripSpeed))
                    .collect(),
                true,
            ),
            Chart::Steering => (vec![Signal::Steer], true),
            _ => (chart.signals(driver), chart == Chart::Error),
        };
        let view = ChartView {
            chart,
            signals,
            reviewed: true,
            of_local: false,
            columns: &columns,
            overlay_runs: if compared { &overlay_runs } else { &[] },
            others: &others,
            error_bound_m: conditions.error_bound,
            cursor: run.frames.reaching(place_m, |frame| frame.tracking.distance_m),
            second_cursor: None,
            last: index + 1 == charts.len(),
        };
        view.show(ui, each, &mut None);
    }
}

/// The road is slippery, in whole or in part.
fn grip_matters(run: &Run) -> bool {
    let Scenario { setup, scenery, .. } = &run.scenario;
    setup.vehicle.mover == Mover::Wheels
        && (setup.conditions.surface_friction < 1.0
            || scenery.zones.iter().any(|zone| zone.friction.is_some()))
}

/// There, what the surface allows takes the place of the ideal lap. A mover with no tyres has neither.
fn with_grip(mut signals: Vec<Signal>, run: &Run) -> Vec<Signal> {
    if let [_, .., Signal::IdealSpeed] = signals[..]
        && (grip_matters(run) || run.scenario.setup.vehicle.mover != Mover::Wheels)
    {
        signals.pop();
        signals.extend(grip_matters(run).then_some(Signal::GripSpeed));
    }
    signals
}

/// With `only_chosen`, no plot of a gap is added to the view's own.
pub fn charts(
    ui: &mut Ui,
    work: &mut Workspace,
    height: f32,
    only_chosen: bool,
    commands: &mut Vec<Command>,
) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut pointed = None;
    let mut view = work.view.clone();
    let overlay_runs = overlay_runs(work, Palette::of(ui));
    // A gap is plotted for as long as there is something to have a gap to.
    let gaps = [Signal::TimeGap, Signal::Gap].into_iter().filter(|&gap| {
        !only_chosen && overlay_runs.iter().any(|overlay| overlay.source(gap, true).is_some())
    });
    let charts: Vec<_> = view.charts.iter().copied().chain(gaps.map(Chart::Signal)).collect();

    let locals = work.local_plots.as_ref();
    let chart_count = charts.len() + locals.map_or(0, |locals| locals.plots.len());

    match work.run().filter(|run| !run.frames.is_empty()) {
        Some(run) if chart_count > 0 => {
            let whole = view.axis.of(&run.frames[run.frames.len() - 1]).max(1.0);
            let range = view.zoom.filter(|[from, _]| *from < whole).unwrap_or([0.0, whole]);
            let count = (ui.available_width() - chart::AXIS_WIDTH).max(1.0) as usize;
            let columns = Columns::new(&run.frames, view.axis, range, count);
            let others = overlay_runs
                .iter()
                .flat_map(|overlay| [Some(overlay.frames), overlay.source(Signal::TimeGap, true)])
                .flatten();
            let others: Vec<_> =
                others.map(|frames| Columns::new(frames, view.axis, range, count)).collect();
            let each =
                ((height - chart::AXIS_HEIGHT) / chart_count as f32).floor().max(MIN_CHART_HEIGHT);
            let mut gesture = None;
            ScrollArea::vertical().max_height(height).auto_shrink(false).show(ui, |ui| {
                if let Some(locals) = locals {
                    let columns = Columns::new(&locals.frames, view.axis, range, count);
                    for (index, plot) in locals.plots.iter().enumerate() {
                        let chart = ChartView {
                            chart: Chart::Signal(plot.signals[0]),
                            signals: plot.signals.clone(),
                            reviewed: false,
                            of_local: true,
                            columns: &columns,
                            overlay_runs: &[],
                            others: &[],
                            error_bound_m: run.scenario.setup.conditions.error_bound,
                            cursor: view.frame,
                            second_cursor: work.second_cursor(),
                            last: index + 1 == chart_count,
                        };
                        match chart.show(ui, each, &mut pointed) {
                            Some(Gesture::Close(_)) => {
                                commands.push(Command::PlotLocal(plot.local.clone()))
                            }
                            Some(other) => gesture = Some(other),
                            None => {}
                        }
                    }
                }
                for (index, &chart) in charts.iter().enumerate() {
                    let chart = ChartView {
                        chart,
                        signals: with_grip(chart.signals(&run.scenario.setup.tuning), run),
                        reviewed: false,
                        of_local: false,
                        columns: &columns,
                        overlay_runs: &overlay_runs,
                        others: &others,
                        error_bound_m: run.scenario.setup.conditions.error_bound,
                        cursor: view.frame,
                        second_cursor: work.second_cursor(),
                        last: index + 1 == charts.len(),
                    };
                    gesture = chart.show(ui, each, &mut pointed).or(gesture.take());
                }
            });
            match gesture {
                Some(Gesture::Seek(place)) => commands
                    .push(Command::Seek(run.frames.reaching(place, |frame| view.axis.of(frame)))),
                Some(Gesture::Show([from, to])) => {
                    let span = (to - from).clamp(0.2, whole);
                    let from = from.clamp(0.0, whole - span);
                    view.zoom = (span < whole).then_some([from, from + span]);
                    ui.ctx().request_repaint();
                }
                Some(Gesture::Close(chart)) => view.charts.retain(|shown| *shown != chart),
                Some(Gesture::Send(command)) => commands.push(command),
                None => {}
            }
        }
        Some(_) => drop(ui.add_sized(
            [ui.available_width(), height],
            egui::Label::new(caption("Add a plot below.")),
        )),
        None => drop(ui.add_sized(
            [ui.available_width(), height],
            egui::Label::new(caption(if work.busy() {
                "Driving…"
            } else {
                "The car has not moved. The panel on the right says why."
            })),
        )),
    }
    (work.view, work.hovered_plot) = (view, pointed);
}

fn toolbar(ui: &mut Ui, driver: &Tuning, view: &mut View, commands: &mut Vec<Command>) {
    let (axis, mut zoom) = (view.axis, view.zoom);
    let axes = |ui: &mut Ui| {
        for option in [Axis::Time, Axis::Distance] {
            if ui.add(Button::selectable(option == axis, option.signal().label()).small()).clicked()
                && option != axis
            {
                commands.push(Command::SwitchAxis);
            }
        }
        if zoom.is_some() && ui.small_button("Whole run").clicked() {
            zoom = None;
        }
    };
    let charts = &mut view.charts;
    let mut tick = |ui: &mut Ui, chart: Chart| {
        let mut shown = charts.contains(&chart);
        if ui.checkbox(&mut shown, chart.title()).changed() {
            charts.retain(|other| *other != chart);
            charts.extend(shown.then_some(chart));
        }
    };
    split_row(ui, 22.0, axes, |ui| {
        let menu = MenuButton::from_button(Button::new("Plots").small());
        menu.config(MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside)).ui(
            ui,
            |ui| {
                Chart::READY_MADE.into_iter().for_each(|chart| tick(ui, chart));
                ui.separator();
                for stage in SignalGroup::OF_A_RUN {
                    ui.menu_button(format!("{} signals", stage.title()), |ui| {
                        for signal in driver.signals_in(stage) {
                            tick(ui, Chart::Signal(signal));
                        }
                    });
                }
            },
        );
    });
    view.zoom = zoom;
}
