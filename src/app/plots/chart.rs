//! One plot, with its key.

use egui::{Color32, Label, PointerButton, Rect, RichText, Sense, Ui, vec2};
use egui_plot::{
    AxisHints, GridMark, HLine, Line, LineStyle, Plot, PlotBounds, PlotPoints, PlotResponse, PlotUi,
};
use lucide_icons::Icon;

use super::columns::Columns;
use crate::app::Command;
use crate::app::overlay_runs::{OverlayKind, OverlayRun};
use crate::app::stills::Subject;
use crate::app::theme::{Palette, small};
use crate::app::widgets::{
    caption, command_buttons, decimals_for, grid_marks, heading, icon_button, name_area, number,
    round_step, split_row, swatch, unit_of, value_text,
};
use crate::session::Chart;
use crate::telemetry::Signal;

pub const AXIS_WIDTH: f32 = 46.0;
pub const AXIS_HEIGHT: f32 = 16.0;
const KEY_HEIGHT: f32 = 20.0;
/// The key shows the values at the cursor only if it has more than this width for each line.
const ROOMY_KEY_WIDTH: f32 = 125.0;
/// A plot of curvature goes no higher than this many times the road's tightest bend.
const MAX_CURVATURE_RATIO: f32 = 2.5;
/// For that limit, even a straight road counts as having this curvature, in radians to the metre.
const MIN_ROAD_CURVATURE: f32 = 0.004;
/// Scrolling by one point changes the logarithm of the zoom by this much.
const ZOOM_PER_SCROLL: f32 = 0.005;

/// What the user has asked of a plot.
pub enum Gesture {
    /// Move the cursor to this place on the axis.
    Seek(f64),
    /// Show this stretch of the axis.
    Show([f64; 2]),
    Close(Chart),
    /// Run a command from the context menu.
    Send(Command),
}

/// One signal of an overlay, as a line on a plot.
struct OverlayLine<'a> {
    overlay: &'a OverlayRun<'a>,
    columns: &'a Columns<'a>,
    signal: Signal,
}

/// All that it takes to draw one plot.
pub struct ChartView<'a> {
    pub chart: Chart,
    /// Its lines. The first is the main one.
    pub signals: Vec<Signal>,
    /// It is for a review, where the cursor marks a place and its values would pass for the whole run's.
    pub for_review: bool,
    /// It is of a value inside the driver's code, which a picture of a plot by itself cannot show.
    pub of_local: bool,
    pub columns: &'a Columns<'a>,
    pub overlay_runs: &'a [OverlayRun<'a>],
    /// The columns of each recording that the overlays have.
    pub overlay_columns: &'a [Columns<'a>],
    /// The frame of the second cursor, if it is set.
    pub second_cursor: Option<usize>,
    pub error_bound_m: f32,
    /// The frame of the cursor.
    pub cursor: usize,
    /// The last plot carries the shared axis.
    pub is_last: bool,
}

impl ChartView<'_> {
    /// Draws the plot under its key. `pointed` becomes this chart if the pointer is on it.
    pub fn show(&self, ui: &mut Ui, height: f32, pointed: &mut Option<Chart>) -> Option<Gesture> {
        let signals = &self.signals;
        let whole = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), height));
        let mut closed = false;
        let close = |ui: &mut Ui| {
            ui.scope(|ui| {
                if self.is_gap() {
                    ui.set_invisible();
                } else if !ui.rect_contains_pointer(whole) {
                    ui.set_opacity(0.0);
                }
                let hint = format!("Close the {} plot", self.chart.title());
                closed = icon_button(ui, Icon::X, &hint, false).clicked();
            });
        };
        // A key that is too long is cut off, and must not widen the plots.
        let key = |ui: &mut Ui| self.key(&mut ui.new_child(egui::UiBuilder::new()), signals);
        split_row(ui, KEY_HEIGHT, close, key);
        let plot = self.plot(ui, signals, height - KEY_HEIGHT);
        self.draw_cursor(ui, &plot, signals[0]);
        let mut sent = Vec::new();
        if !self.of_local {
            if plot.response.contains_pointer() {
                *pointed = Some(self.chart);
            }
            plot.response.context_menu(|ui| {
                command_buttons(ui, Command::pictures(Subject::Plot(self.chart)), &mut sent);
            });
        }
        if closed {
            return Some(Gesture::Close(self.chart));
        }
        sent.pop().map(Gesture::Send).or_else(|| self.gesture(ui, &plot))
    }

    /// The title, then each line's name and its value at the cursor.
    fn key(&self, ui: &mut Ui, signals: &[Signal]) {
        let palette = Palette::of(ui);
        ui.shrink_clip_rect(ui.max_rect());
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.add_space(AXIS_WIDTH);
        ui.label(heading(ui, self.chart.title()));
        let (unit, _) = unit_of(ui, signals[0]);
        ui.label(caption(unit));
        let Some(frame) = self.columns.frames.get(self.cursor).or(self.columns.frames.last())
        else {
            return;
        };
        let roomy = ui.available_width() > ROOMY_KEY_WIDTH * signals.len() as f32;
        let own_lines = if self.is_gap() { &[] } else { signals };
        for &signal in own_lines {
            ui.add_space(if roomy { 8.0 } else { 2.0 });
            swatch(ui, palette.signal(signal));
            if signal.label() != self.chart.title() {
                ui.label(caption(signal.label()));
            } else if self.for_review {
                ui.label(caption(if self.overlay_runs.is_empty() { "The car" } else { "After" }));
            }
            if roomy && !self.for_review {
                let text = value_text(ui, signal, self.columns.frames.shown(signal, frame));
                let value = Label::new(RichText::new(text).small()).extend();
                // A fixed width keeps the key still during playback.
                let width = 6.5 * (signal.quantity().decimals() + 3) as f32;
                let used = ui.add(value).rect.width();
                ui.add_space((width - used).max(0.0));
            }
        }
        // The overlays are named where there is room: on a plot of one line.
        if signals.len() == 1 || self.for_review {
            for OverlayLine { overlay, .. } in self.overlay_lines(signals) {
                ui.add_space(4.0);
                swatch(ui, overlay.colour);
                ui.add(Label::new(caption(overlay.name)).truncate());
            }
        }
        if let Some(bound_m) = self.bound_m() {
            swatch(ui, palette.weak);
            ui.label(caption(format!("Bound {bound_m} m")));
        }
    }

    /// A plot of a gap has only the overlays' lines, and comes and goes with them.
    fn is_gap(&self) -> bool {
        matches!(self.chart, Chart::Signal(Signal::Gap | Signal::TimeGap))
    }

    fn overlay_lines(&self, signals: &[Signal]) -> Vec<OverlayLine<'_>> {
        // The road's curvature is the same in every run, so there it is the driver's reading, if it has one.
        let main = if self.chart == Chart::Curvature { signals.get(1) } else { signals.first() };
        let mut lines = Vec::new();
        for overlay in self.overlay_runs {
            for &signal in signals {
                let Some(frames) = overlay.source(signal, Some(&signal) == main) else { continue };
                let mut candidates = self.overlay_columns.iter();
                if let Some(columns) =
                    candidates.find(|columns| std::ptr::eq(columns.frames, frames))
                {
                    lines.push(OverlayLine { overlay, columns, signal });
                }
            }
        }
        lines
    }

    /// The error bound, if this plot shows it.
    fn bound_m(&self) -> Option<f32> {
        (self.chart == Chart::Error).then_some(self.error_bound_m)
    }

    /// The values at the bottom and the top of the plot.
    fn value_range(&self, signals: &[Signal]) -> [f64; 2] {
        // On a straight the grip limit has no bound.
        let lines = signals
            .iter()
            .filter(|&&signal| signal != Signal::GripSpeed || signals.len() == 1)
            .map(|&signal| self.columns.extremes(signal));
        let overlays =
            self.overlay_lines(signals).into_iter().map(|line| line.columns.extremes(line.signal));
        let bound = self.bound_m().map(|bound_m| [bound_m; 2]);
        let all = lines.chain(overlays).chain([bound]).flatten();
        let [mut low, mut high] =
            all.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or([0.0, 1.0]);
        if !matches!(self.chart, Chart::Signal(_)) {
            low = low.min(0.0);
            high = high.max(0.0);
        }
        // One frame on the seam reads a hundred times the road's curvature, and would flatten the rest.
        if self.chart == Chart::Curvature
            && let Some([_, tightest]) = self.columns.extremes(Signal::Curvature)
        {
            high = high.min(MAX_CURVATURE_RATIO * tightest.max(MIN_ROAD_CURVATURE));
        }
        let min_span = 2.0 * 0.1_f64.powi(signals[0].quantity().decimals() as i32);
        let span = f64::from(high - low).max(min_span);
        let low = f64::from(low);
        [low - 0.06 * span, low + 1.1 * span]
    }

    fn plot(&self, ui: &mut Ui, signals: &[Signal], height: f32) -> PlotResponse<()> {
        let palette = Palette::of(ui);
        let [from, to] = self.columns.range;
        let [low, high] = self.value_range(signals);
        let width = f64::from(ui.available_width().max(200.0));
        let (_, scale) = unit_of(ui, signals[0]);
        let x_ticks = Ticks {
            step: round_step((to - from) * 170.0 / width),
            scale: 1.0,
            unit: self.columns.axis.signal().quantity().unit(),
            // A label any further right would be cut by the edge.
            last_labelled: to - (to - from) * 24.0 / width,
        };
        let y_ticks = Ticks {
            step: value_step(ui, scale * (high - low), height),
            scale,
            unit: "",
            last_labelled: high,
        };
        let x_axis = x_ticks.label(AxisHints::new_x().min_thickness(AXIS_HEIGHT));
        let y_axis = y_ticks.label(AxisHints::new_y().min_thickness(AXIS_WIDTH));
        let plot = super::still(Plot::new(self.chart), palette)
            .height(height + if self.is_last { AXIS_HEIGHT } else { 0.0 })
            .min_size(vec2(20.0, 20.0))
            .show_axes([self.is_last, true])
            .custom_x_axes(palette.axis(x_axis))
            .custom_y_axes(palette.axis(y_axis))
            .x_grid_spacer(move |input| grid_marks(&input, x_ticks.spacing()))
            .y_grid_spacer(move |input| grid_marks(&input, y_ticks.spacing()))
            .sense(Sense::CLICK | Sense::DRAG);
        let shown = plot.show(ui, |plot| {
            plot.set_plot_bounds(PlotBounds::from_min_max([from, low], [to, high]));
            if let Some(bound_m) = self.bound_m() {
                let line = HLine::new("", bound_m).color(palette.weak);
                plot.hline(line.style(LineStyle::dashed_loose()).allow_hover(false));
            }
            self.draw_lines(plot, palette, [low, high], height);
        });
        name_area(&shown.response, &format!("{} plot", self.chart.title()));
        shown
    }

    /// Draws the ghost's lines, then the run's with the main one on top, and then the other overlays'.
    fn draw_lines(
        &self,
        plot: &mut PlotUi<'_>,
        palette: &Palette,
        [low, high]: [f64; 2],
        height: f32,
    ) {
        let detail = 1.5 * (high - low) as f32 / height;
        let ceiling = 2.0 * high - low;
        let mut draw = |columns: &Columns, signal: Signal, colour: Color32, width: f32| {
            for mut points in columns.lines(signal, detail) {
                for point in &mut points {
                    point.y = point.y.min(ceiling);
                }
                let line = Line::new("", PlotPoints::Owned(points)).color(colour).width(width);
                plot.line(line.allow_band(false).allow_hover(false));
            }
        };
        let overlay_lines = self.overlay_lines(&self.signals).into_iter();
        let (ghosts, others): (Vec<_>, Vec<_>) =
            overlay_lines.partition(|line| matches!(line.overlay.kind, OverlayKind::Ghost));
        let ghost_opacity = if self.for_review { 1.0 } else { 0.7 };
        for line in ghosts {
            draw(line.columns, line.signal, line.overlay.colour.gamma_multiply(ghost_opacity), 1.2);
        }
        for (index, &signal) in self.signals.iter().enumerate().rev() {
            let width = if index == 0 { 1.7 } else { 1.1 };
            draw(self.columns, signal, palette.signal(signal), width);
        }
        for line in others {
            draw(line.columns, line.signal, line.overlay.colour, 1.2);
        }
    }

    fn draw_cursor(&self, ui: &Ui, plot: &PlotResponse<()>, signal: Signal) {
        let Some(frame) = self.columns.frames.get(self.cursor) else { return };
        let palette = Palette::of(ui);
        let rect = *plot.transform.frame();
        let painter = ui.painter_at(rect);
        if let Some(second) = self.second_cursor.and_then(|index| self.columns.frames.get(index)) {
            painter.vline(
                plot.transform.position_from_point_x(self.columns.axis.of(second)),
                rect.y_range(),
                (1.5, palette.accent),
            );
        }
        let x = plot.transform.position_from_point_x(self.columns.axis.of(frame));
        painter.vline(
            x,
            rect.y_range(),
            (1.0, if self.for_review { palette.weak } else { palette.strong }),
        );
        if !self.for_review
            && let Some(value) = self.columns.frames.shown(signal, frame)
        {
            let dot = egui::pos2(x, plot.transform.position_from_point_y(value));
            painter.circle(dot, 3.0, palette.signal(signal), (1.0, palette.ground));
        }
    }

    /// A click or a drag seeks, scrolling zooms and pans, and a double click shows the whole run.
    fn gesture(&self, ui: &Ui, plot: &PlotResponse<()>) -> Option<Gesture> {
        let PlotResponse { response, transform, .. } = plot;
        let pointer = response.interact_pointer_pos().or(response.hover_pos())?;
        let place = transform.value_from_position(pointer).x;
        let [from, to] = self.columns.range;
        if response.double_clicked() {
            return Some(Gesture::Show([0.0, f64::INFINITY]));
        }
        if response.clicked() || response.dragged_by(PointerButton::Primary) {
            return Some(Gesture::Seek(place.clamp(from, to)));
        }
        let scroll = ui.input_mut(|input| std::mem::take(&mut input.smooth_scroll_delta));
        let pinch = ui.input(|input| input.zoom_delta());
        let scale = 1.0 / f64::from(pinch * (scroll.y * ZOOM_PER_SCROLL).exp());
        let shift = -f64::from(scroll.x + response.drag_delta().x) / transform.dpos_dvalue_x();
        (scale != 1.0 || shift != 0.0)
            .then(|| Gesture::Show([from, to].map(|end| place + (end - place) * scale + shift)))
    }
}

/// The grid lines along one axis, and their labels.
#[derive(Clone, Copy)]
struct Ticks {
    /// The step from one label to the next, in the unit that is shown.
    step: f64,
    /// What a plotted value is multiplied by to be shown.
    scale: f64,
    unit: &'static str,
    /// Plotted values above this get no label.
    last_labelled: f64,
}

impl Ticks {
    /// The step from one grid line to the next, in plotted values.
    fn spacing(self) -> f64 {
        self.step / self.scale
    }

    fn label(self, axis: AxisHints<'static>) -> AxisHints<'static> {
        axis.formatter(move |mark: GridMark, _: &_| {
            if mark.value > self.last_labelled {
                return String::new();
            }
            format!("{} {}", number(mark.value * self.scale, decimals_for(self.step)), self.unit)
        })
    }
}

/// The step between the numbers of a plot of this span and height. It keeps them apart, since
/// numbers that would touch are not drawn at all.
fn value_step(ui: &Ui, span: f64, height: f32) -> f64 {
    let number_height = ui.fonts_mut(|fonts| fonts.row_height(&small())).ceil();
    let step = round_step(span * f64::from((42.0 / height).min(0.6)));
    if step / span * f64::from(height) < f64::from(number_height) { 2.0 * step } else { step }
}
