//! The window's stack of plots, with its toolbar.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, PopupCloseBehavior, ScrollArea, Ui};

use super::chart::{self, ChartView, Gesture};
use super::columns::Columns;
use crate::app::overlay_runs::{OverlayRun, overlay_runs};
use crate::app::theme::Palette;
use crate::app::widgets::{caption, split_row};
use crate::app::{Command, Workspace};
use crate::driver::Tuning;
use crate::session::{Axis, Chart, View};
use crate::sim::{Run, Scenario};
use crate::telemetry::{Signal, SignalGroup};
use crate::vehicle::Mover;

const MIN_CHART_HEIGHT: f32 = 62.0;
const TOOLBAR_HEIGHT: f32 = 22.0;
/// The plots zoom in no further than this stretch of the axis, in seconds or metres.
const MIN_ZOOM_SPAN: f64 = 0.2;

/// Fills the pane with the plots and their toolbar.
pub fn show(ui: &mut Ui, work: &mut Workspace, commands: &mut Vec<Command>) {
    ui.take_available_space();
    charts(ui, work, ui.available_height() - TOOLBAR_HEIGHT, false, commands);
    let driver = work.session().scenario.setup.tuning.clone();
    toolbar(ui, &driver, &mut work.view, commands);
}

/// Whether the road is slippery, in whole or in part.
pub(super) fn grip_matters(run: &Run) -> bool {
    let Scenario { setup, scenery, .. } = &run.scenario;
    setup.vehicle.mover == Mover::Wheels
        && (setup.conditions.surface_friction < 1.0
            || scenery.zones.iter().any(|zone| zone.friction.is_some()))
}

/// The lines of a plot. On a slippery road, what the surface allows takes the place of the ideal
/// lap. A mover with no tyres has neither.
fn signals_of(chart: Chart, run: &Run) -> Vec<Signal> {
    let mut signals = chart.signals(&run.scenario.setup.tuning);
    if let [_, .., Signal::IdealSpeed] = signals[..] {
        if grip_matters(run) {
            signals.pop();
            signals.push(Signal::GripSpeed);
        } else if run.scenario.setup.vehicle.mover != Mover::Wheels {
            signals.pop();
        }
    }
    signals
}

/// Draws the view's plots. Unless `only_chosen` is set, plots of the gaps to the overlays follow.
pub fn charts(
    ui: &mut Ui,
    work: &mut Workspace,
    height: f32,
    only_chosen: bool,
    commands: &mut Vec<Command>,
) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let overlay_runs = overlay_runs(work, Palette::of(ui));
    let mut charts = work.view.charts.clone();
    // A gap is plotted for as long as there is something to have a gap to.
    for gap in [Signal::TimeGap, Signal::Gap] {
        if !only_chosen && overlay_runs.iter().any(|overlay| overlay.source(gap, true).is_some()) {
            charts.push(Chart::Signal(gap));
        }
    }
    let local_count = work.local_plots.as_ref().map_or(0, |locals| locals.plots.len());
    let chart_count = charts.len() + local_count;

    let run = work.run().filter(|run| !run.frames.is_empty()).cloned();
    let mut hovered = None;
    if let Some(run) = &run
        && chart_count > 0
    {
        let stack = Stack { work, run, charts: &charts, overlay_runs: &overlay_runs, chart_count };
        if let Some(gesture) = stack.show(ui, height, &mut hovered, commands) {
            apply(ui, gesture, run, &mut work.view, commands);
        }
    } else {
        let hint = if run.is_some() {
            "Add a plot below."
        } else if work.busy() {
            "Driving…"
        } else {
            "The car has not moved. The panel on the right says why."
        };
        ui.add_sized([ui.available_width(), height], egui::Label::new(caption(hint)));
    }
    work.hovered_plot = hovered;
}

/// The plots of a run that has frames.
struct Stack<'a> {
    work: &'a Workspace,
    run: &'a Run,
    charts: &'a [Chart],
    overlay_runs: &'a [OverlayRun<'a>],
    /// How many plots there are, with those of values in the driver's code.
    chart_count: usize,
}

impl Stack<'_> {
    /// Draws the plots of values in the driver's code, and then the others.
    fn show(
        &self,
        ui: &mut Ui,
        height: f32,
        hovered: &mut Option<Chart>,
        commands: &mut Vec<Command>,
    ) -> Option<Gesture> {
        let Self { work, run, charts, overlay_runs, chart_count } = *self;
        let view = &work.view;
        let whole = axis_length(run, view.axis);
        let range = view.zoom.filter(|[from, _]| *from < whole).unwrap_or([0.0, whole]);
        let pixels = (ui.available_width() - chart::AXIS_WIDTH).max(1.0) as usize;
        let columns = Columns::new(&run.frames, view.axis, range, pixels);
        let overlay_columns: Vec<_> = overlay_runs
            .iter()
            .flat_map(|overlay| [Some(overlay.frames), overlay.source(Signal::TimeGap, true)])
            .flatten()
            .map(|frames| Columns::new(frames, view.axis, range, pixels))
            .collect();
        let chart_height =
            ((height - chart::AXIS_HEIGHT) / chart_count as f32).floor().max(MIN_CHART_HEIGHT);
        let error_bound_m = run.scenario.setup.conditions.error_bound;

        let mut gesture = None;
        ScrollArea::vertical().max_height(height).auto_shrink(false).show(ui, |ui| {
            if let Some(locals) = &work.local_plots {
                let columns = Columns::new(&locals.frames, view.axis, range, pixels);
                for (index, plot) in locals.plots.iter().enumerate() {
                    let chart = ChartView {
                        chart: Chart::Signal(plot.signals[0]),
                        signals: plot.signals.clone(),
                        for_review: false,
                        of_local: true,
                        columns: &columns,
                        overlay_runs: &[],
                        overlay_columns: &[],
                        error_bound_m,
                        cursor: view.frame,
                        second_cursor: work.second_cursor(),
                        is_last: index + 1 == chart_count,
                    };
                    match chart.show(ui, chart_height, hovered) {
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
                    signals: signals_of(chart, run),
                    for_review: false,
                    of_local: false,
                    columns: &columns,
                    overlay_runs,
                    overlay_columns: &overlay_columns,
                    error_bound_m,
                    cursor: view.frame,
                    second_cursor: work.second_cursor(),
                    is_last: index + 1 == charts.len(),
                };
                if let Some(made) = chart.show(ui, chart_height, hovered) {
                    gesture = Some(made);
                }
            }
        });
        gesture
    }
}

/// How far the axis goes when it shows the whole of a run, which must have frames.
fn axis_length(run: &Run, axis: Axis) -> f64 {
    axis.of(&run.frames[run.frames.len() - 1]).max(1.0)
}

fn apply(ui: &Ui, gesture: Gesture, run: &Run, view: &mut View, commands: &mut Vec<Command>) {
    match gesture {
        Gesture::Seek(place) => {
            let frame = run.frames.reaching(place, |frame| view.axis.of(frame));
            commands.push(Command::Seek(frame));
        }
        Gesture::Show([from, to]) => {
            let whole = axis_length(run, view.axis);
            let span = (to - from).clamp(MIN_ZOOM_SPAN, whole);
            let from = from.clamp(0.0, whole - span);
            view.zoom = (span < whole).then_some([from, from + span]);
            ui.ctx().request_repaint();
        }
        Gesture::Close(chart) => view.charts.retain(|shown| *shown != chart),
        Gesture::Send(command) => commands.push(command),
    }
}

fn toolbar(ui: &mut Ui, driver: &Tuning, view: &mut View, commands: &mut Vec<Command>) {
    let axis_buttons = |ui: &mut Ui| {
        for axis in [Axis::Time, Axis::Distance] {
            let is_shown = axis == view.axis;
            let button = Button::selectable(is_shown, axis.signal().label()).small();
            if ui.add(button).clicked() && !is_shown {
                commands.push(Command::SwitchAxis);
            }
        }
        if view.zoom.is_some() && ui.small_button("Whole run").clicked() {
            view.zoom = None;
        }
    };
    split_row(ui, TOOLBAR_HEIGHT, axis_buttons, |ui| {
        let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let menu = MenuButton::from_button(Button::new("Plots").small()).config(stays_open);
        menu.ui(ui, |ui| chart_menu(ui, driver, &mut view.charts));
    });
}

/// A checkbox for each ready-made plot, and for each signal.
fn chart_menu(ui: &mut Ui, driver: &Tuning, charts: &mut Vec<Chart>) {
    let mut checkbox = |ui: &mut Ui, chart: Chart| {
        let mut shown = charts.contains(&chart);
        if ui.checkbox(&mut shown, chart.title()).changed() {
            charts.retain(|other| *other != chart);
            if shown {
                charts.push(chart);
            }
        }
    };
    for chart in Chart::READY_MADE {
        checkbox(ui, chart);
    }
    ui.separator();
    for group in SignalGroup::OF_A_RUN {
        ui.menu_button(format!("{} signals", group.title()), |ui| {
            for signal in driver.signals_in(group) {
                checkbox(ui, Chart::Signal(signal));
            }
        });
    }
}
