//! The plots of a review, which set a run beside the one before.

use egui::Ui;

use super::chart::ChartView;
use super::columns::Columns;
use super::stack::grip_matters;
use crate::app::overlay_runs::{OverlayKind, OverlayRun};
use crate::app::theme::Palette;
use crate::app::widgets::show_speeds_in;
use crate::session::{Axis, Chart, Review};
use crate::sim::Run;
use crate::telemetry::{Outcome, Signal, SignalRole};

/// After a run that does not finish, the axis is this many times as long as the lines, so that
/// they are seen to stop.
const UNFINISHED_AXIS_RATIO: f64 = 1.08;

/// Plots the run and the one before against distance.
pub fn of_review(ui: &mut Ui, review: &Review, charts: &[Chart], chart_height: f32) {
    ui.spacing_mut().item_spacing.y = 0.0;
    show_speeds_in(ui, review.unit);
    let run = &review.run;
    let range = [0.0, axis_length_m(review)];
    let pixels = ui.available_width() as usize;
    let columns = Columns::new(&run.frames, Axis::Distance, range, pixels);

    let mut overlay_runs = Vec::new();
    let mut overlay_columns = Vec::new();
    if let Some(before) = &review.before
        && !before.run.frames.is_empty()
    {
        let frames = &before.run.frames;
        let colour = Palette::of(ui).before;
        overlay_runs.push(OverlayRun { name: "Before", colour, frames, kind: OverlayKind::Ghost });
        overlay_columns.push(Columns::new(frames, Axis::Distance, range, pixels));
    }

    let place_m = review.place().map_or(0.0, |(frame, _)| frame.tracking.distance_m);
    for (index, &chart) in charts.iter().enumerate() {
        let is_compared = matches!(chart, Chart::Speed | Chart::Steering | Chart::Error);
        let view = ChartView {
            chart,
            signals: signals_of(chart, run),
            for_review: true,
            of_local: false,
            columns: &columns,
            overlay_runs: if is_compared { &overlay_runs } else { &[] },
            overlay_columns: &overlay_columns,
            error_bound_m: run.scenario.setup.conditions.error_bound,
            cursor: run.frames.reaching(place_m, |frame| frame.tracking.distance_m),
            second_cursor: None,
            is_last: index + 1 == charts.len(),
        };
        view.show(ui, chart_height, &mut None);
    }
}

fn axis_length_m(review: &Review) -> f64 {
    let runs = review.before.iter().map(|before| &before.run).chain([&review.run]);
    let last_frames = runs.filter_map(|run| run.frames.last());
    let furthest_m = last_frames.map(|frame| frame.tracking.distance_m).fold(1.0, f64::max);
    let finished = review.run.summary.ending.outcome == Outcome::Finished;
    if finished { furthest_m } else { UNFINISHED_AXIS_RATIO * furthest_m }
}

/// Fewer lines than the window has, so that before and after can be told apart in a chat.
fn signals_of(chart: Chart, run: &Run) -> Vec<Signal> {
    let driver = &run.scenario.setup.tuning;
    match chart {
        Chart::Speed => {
            let mut signals = vec![Signal::Speed];
            signals.extend(driver.signals_with(SignalRole::SpeedLimit));
            if grip_matters(run) {
                signals.push(Signal::GripSpeed);
            }
            signals
        }
        Chart::Steering => vec![Signal::Steer],
        _ => chart.signals(driver),
    }
}
