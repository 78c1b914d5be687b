//! One plot, with its key.

use egui::{Color32, Label, PointerButton, Rect, RichText, Sense, Ui, vec2};
use egui_plot::{
    AxisHints, GridMark, HLine, Line, LineStyle, Plot, PlotBounds, PlotPoints, PlotResponse,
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

pub enum Gesture {
    /// To this place on the axis.
    Seek(f64),
    /// This stretch of the axis.
    Show([f64; 2]),
    Close(Chart),
    Send(Command),
}

pub struct ChartView<'a> {
    pub chart: Chart,
    /// Its lines. The first is the main one.
    pub signals: Vec<Signal>,
    /// It is for a review, where the cursor marks a place and its values would pass for the whole run's.
    pub reviewed: bool,
    /// It is of a value inside the driver's code, which a picture of a plot by itself cannot show.
    pub of_local: bool,
    pub columns: &'a Columns<'a>,
    pub overlay_runs: &'a [OverlayRun<'a>],
    /// The columns of each recording that the overlay_runs have.
    pub others: &'a [Columns<'a>],
    pub second_cursor: Option<usize>,
    pub error_bound_m: f32,
    pub cursor: usize,
    /// The last plot carries the shared axis.
    pub last: bool,
}

impl ChartView<'_> {
    /// `pointed` becomes this chart if the pointer is on it.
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
                closed = icon_button(
                    ui,
                    Icon::X,
                    &format!("Close the {} plot", self.chart.title()),
                    false,
                )
                .clicked();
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
        let closed = closed.then_some(Gesture::Close(self.chart));
        closed.or(sent.pop().map(Gesture::Send)).or_else(|| self.gesture(ui, &plot))
    }

    /// The title, then each line's name and its value at the cursor.
    fn key(&self, ui: &mut Ui, signals: &[Signal]) {
        let palette = Palette::of(ui);
        ui.shrink_clip_rect(ui.max_rect());
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.add_space(AXIS_WIDTH);
        ui.label(heading(ui, self.chart.title()));
        ui.label(caption(unit_of(ui, signals[0]).0));
        let Some(frame) = self.columns.frames.get(self.cursor).or(self.columns.frames.last())
        else {
            return;
        };
        let roomy = ui.available_width() > 125.0 * signals.len() as f32;
        for &signal in signals.iter().filter(|_| !self.is_gap()) {
            ui.add_space(if roomy { 8.0 } else { 2.0 });
            swatch(ui, palette.signal(signal));
            if signal.label() != self.chart.title() {
                ui.label(caption(signal.label()));
            } else if self.reviewed {
                ui.label(caption(if self.overlay_runs.is_empty() { "The car" } else { "After" }));
            }
            if roomy && !self.reviewed {
                let value = Label::new(
                    RichText::new(value_text(ui, signal, self.columns.frames.shown(signal, frame)))
                        .small(),
                )
                .extend();
                // A fixed width keeps the key still during playback.
                let width = 6.5 * (signal.quantity().decimals() + 3) as f32;
                let used = ui.add(value).rect.width();
                ui.add_space((width - used).max(0.0));
            }
        }
        // The overlay_runs are named where there is room: on a plot of one line.
        for (overlay, ..) in self
            .companion_lines(signals)
            .into_iter()
            .filter(|_| signals.len() == 1 || self.reviewed)
        {
            ui.add_space(4.0);
            swatch(ui, overlay.colour);
            ui.add(Label::new(caption(overlay.name)).truncate());
        }
        if let Some(bound_m) = self.bound_m() {
            swatch(ui, palette.weak);
            ui.label(caption(format!("Bound {bound_m} m")));
        }
    }

    /// A plot of a gap has only the overlay_runs' lines, and comes and goes with them.
    fn is_gap(&self) -> bool {
        matches!(self.chart, Chart::Signal(Signal::Gap | Signal::TimeGap))
    }

    fn companion_lines(&self, signals: &[Signal]) -> Vec<(&OverlayRun<'_>, &Columns<'_>, Signal)> {
        // The road's curvature is the same in every run, so there it is the driver's reading, if it has one.
        let main = if self.chart == Chart::Curvature { signals.get(1) } else { signals.first() };
        let pairs = self
            .overlay_runs
            .iter()
            .flat_map(|overlay| signals.iter().map(move |&signal| (overlay, signal)));
        let line = |(overlay, signal): (_, Signal)| {
            let frames = OverlayRun::source(overlay, signal, Some(&signal) == main)?;
            Some((
                overlay,
                self.others.iter().find(|columns| std::ptr::eq(columns.frames, frames))?,
                signal,
            ))
        };
        pairs.filter_map(line).collect()
    }

    fn bound_m(&self) -> Option<f32> {
        (self.chart == Chart::Error).then_some(self.error_bound_m)
    }

    fn value_range(&self, signals: &[Signal]) -> [f64; 2] {
        // On a straight the grip limit has no bound.
        let lines = signals
            .iter()
            .filter(|&&signal| signal != Signal::GripSpeed || signals.len() == 1)
            .map(|&signal| self.columns.extremes(signal));
        let beside = self
            .companion_lines(signals)
            .into_iter()
            .map(|(_, columns, signal)| columns.extremes(signal));
        let all = lines.chain(beside).chain([self.bound_m().map(|bound_m| [bound_m; 2])]).flatten();
        let [mut low, mut high] =
            all.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or([0.0, 1.0]);
        if !matches!(self.chart, Chart::Signal(_)) {
            (low, high) = (low.min(0.0), high.max(0.0));
        }
        // One frame on the seam reads a hundred times the road's curvature, and would flatten the rest.
        if let (Chart::Curvature, Some([_, road])) =
            (self.chart, self.columns.extremes(Signal::Curvature))
        {
            high = high.min(2.5 * road.max(0.004));
        }
        let least_span = 2.0 * 0.1_f64.powi(signals[0].quantity().decimals() as i32);
        let (low, span) = (f64::from(low), f64::from(high - low).max(least_span));
        [low - 0.06 * span, low + 1.1 * span]
    }

    fn plot(&self, ui: &mut Ui, signals: &[Signal], height: f32) -> PlotResponse<()> {
        let palette = Palette::of(ui);
        let ([from, to], [low, high]) = (self.columns.range, self.value_range(signals));
        let detail = 1.5 * (high - low) as f32 / height;
        let x_step = round_step((to - from) * 170.0 / f64::from(ui.available_width().max(200.0)));
        let scale = unit_of(ui, signals[0]).1;
        let y_step = value_step(ui, scale * (high - low), height);
        // A label any further right would be cut by the edge.
        let last_label = to - (to - from) * 24.0 / f64::from(ui.available_width().max(200.0));
        let x_unit = self.columns.axis.signal().quantity().unit();
        let axis = |hints: AxisHints<'static>,
                    [step, scale]: [f64; 2],
                    unit: &'static str,
                    highest: f64| {
            let label = move |mark: GridMark, _: &_| {
                if mark.value > highest {
                    String::new()
                } else {
                    format!("{} {unit}", number(mark.value * scale, decimals_for(step)))
                }
            };
            palette.axis(hints.formatter(label))
        };
        let plot = super::still(Plot::new(self.chart), palette)
            .height(height + if self.last { AXIS_HEIGHT } else { 0.0 })
            .min_size(vec2(20.0, 20.0))
            .show_axes([self.last, true])
            .custom_x_axes(axis(
                AxisHints::new_x().min_thickness(AXIS_HEIGHT),
                [x_step, 1.0],
                x_unit,
                last_label,
            ))
            .custom_y_axes(axis(
                AxisHints::new_y().min_thickness(AXIS_WIDTH),
                [y_step, scale],
                "",
                high,
            ))
            .x_grid_spacer(move |input| grid_marks(&input, x_step))
            .y_grid_spacer(move |input| grid_marks(&input, y_step / scale))
            .sense(Sense::CLICK | Sense::DRAG);
        let shown = plot.show(ui, |plot| {
            plot.set_plot_bounds(PlotBounds::from_min_max([from, low], [to, high]));
            if let Some(bound_m) = self.bound_m() {
                plot.hline(
                    HLine::new("", bound_m)
                        .color(palette.weak)
                        .style(LineStyle::dashed_loose())
                        .allow_hover(false),
                );
            }
            let mut draw = |columns: &Columns, signal: Signal, colour: Color32, width: f32| {
                for mut points in columns.lines(signal, detail) {
                    points.iter_mut().for_each(|point| point.y = point.y.min(2.0 * high - low));
                    plot.line(
                        Line::new("", PlotPoints::Owned(points))
                            .color(colour)
                            .width(width)
                            .allow_band(false)
                            .allow_hover(false),
                    );
                }
            };
            let (ghosts, others): (Vec<_>, Vec<_>) = self
                .companion_lines(signals)
                .into_iter()
                .partition(|(overlay, ..)| matches!(overlay.kind, OverlayKind::Ghost));
            ghosts.into_iter().for_each(|(ghost, columns, signal)| {
                draw(
                    columns,
                    signal,
                    ghost.colour.gamma_multiply(if self.reviewed { 1.0 } else { 0.7 }),
                    1.2,
                )
            });
            for (index, &signal) in signals.iter().enumerate().rev() {
                draw(
                    self.columns,
                    signal,
                    palette.signal(signal),
                    if index == 0 { 1.7 } else { 1.1 },
                );
            }
            others
                .into_iter()
                .for_each(|(overlay, columns, signal)| draw(columns, signal, overlay.colour, 1.2));
        });
        name_area(&shown.response, &format!("{} plot", self.chart.title()));
        shown
    }

    fn draw_cursor(&self, ui: &Ui, plot: &PlotResponse<()>, signal: Signal) {
        let Some(frame) = self.columns.frames.get(self.cursor) else { return };
        let (palette, rect) = (Palette::of(ui), *plot.transform.frame());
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
            (1.0, if self.reviewed { palette.weak } else { palette.strong }),
        );
        if let Some(value) = self.columns.frames.shown(signal, frame).filter(|_| !self.reviewed) {
            let dot = egui::pos2(x, plot.transform.position_from_point_y(value));
            painter.circle(dot, 3.0, palette.signal(signal), (1.0, palette.ground));
        }
    }

    fn gesture(
        &self,
        ui: &Ui,
        PlotResponse { response, transform, .. }: &PlotResponse<()>,
    ) -> Option<Gesture> {
        let pointer = response.interact_pointer_pos().or(response.hover_pos())?;
        let (place, [from, to]) = (transform.value_from_position(pointer).x, self.columns.range);
        if response.double_clicked() {
            return Some(Gesture::Show([0.0, f64::INFINITY]));
        }
        if response.clicked() || response.dragged_by(PointerButton::Primary) {
            return Some(Gesture::Seek(place.clamp(from, to)));
        }
        let (scroll, pinch) = ui.input_mut(|input| {
            (std::mem::take(&mut input.smooth_scroll_delta), input.zoom_delta())
        });
        let scale = 1.0 / f64::from(pinch * (scroll.y * 0.005).exp());
        let shift = -f64::from(scroll.x + response.drag_delta().x) / transform.dpos_dvalue_x();
        (scale != 1.0 || shift != 0.0)
            .then(|| Gesture::Show([from, to].map(|end| place + (end - place) * scale + shift)))
    }
}

/// Between the numbers of a plot of this span and height. Those that would touch are not drawn at all.
fn value_step(ui: &Ui, span: f64, height: f32) -> f64 {
    let number_height = ui.fonts_mut(|fonts| fonts.row_height(&small())).ceil();
    let step = round_step(span * f64::from((42.0 / height).min(0.6)));
    if step / span * f64::from(height) < f64::from(number_height) { 2.0 * step } else { step }
}
