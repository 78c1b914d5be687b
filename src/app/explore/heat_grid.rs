//! Drawing the heat map: its cells, the outline of those that pass, its axes and its key.

use egui::{
    Align, Align2, Layout, Mesh, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, UiBuilder, Vec2, pos2,
    vec2,
};

use crate::analysis::{Metric, Vary};
use crate::app::theme::{self, Palette};
use crate::app::widgets::{caption, heat_bar, number, with_unit};
use crate::jobs::SweepJob;
use crate::sim::Setup;

/// The room for labels at the top left, and for labels and the key at the bottom right, in points.
const MARGINS: [Vec2; 2] = [vec2(78.0, 2.0), vec2(10.0, 38.0)];
const KEY_HEIGHT: f32 = 18.0;
/// The labels of the axes are at least this far apart, in points.
const LABEL_SPACING: Vec2 = vec2(100.0, 34.0);
/// A logarithmic scale cannot begin at zero, so it begins no lower than this.
const LOWEST_FIGURE: f64 = 1e-3;
const OUTLINE_WIDTH: f32 = 1.5;

/// A sweep over two parameters, laid out on the screen. Cells are numbered row by row from the bottom left.
pub struct HeatGrid<'a> {
    job: &'a SweepJob,
    metric: Metric,
    /// The values that the user has now.
    setup: &'a Setup,
    up: &'a Vary,
    across: &'a Vary,
    rows: usize,
    columns: usize,
    /// All of its room, with the labels and the key.
    whole: Rect,
    /// The room of the cells alone.
    rect: Rect,
}

/// The figures at the two ends of the colours.
#[derive(Clone, Copy)]
struct ColourScale {
    low: f64,
    high: f64,
}

impl<'a> HeatGrid<'a> {
    /// The first axis of the job's sweep runs up, and the second across.
    pub fn new(job: &'a SweepJob, metric: Metric, setup: &'a Setup, whole: Rect) -> Self {
        let up = &job.sweep.axes[0];
        let across = &job.sweep.axes[1];
        let [before, after] = MARGINS;
        Self {
            job,
            metric,
            setup,
            up,
            across,
            rows: up.count() as usize,
            columns: across.count() as usize,
            whole,
            rect: Rect::from_min_max(whole.min + before, whole.max - after),
        }
    }

    pub fn draw(&self, ui: &mut Ui) {
        let scale = self.colour_scale();
        self.draw_cells(ui, scale);
        self.draw_outline(ui);
        self.draw_labels(ui);
        self.draw_current_values(ui);
        self.draw_key(ui, scale);
    }

    /// The cell under a place on the screen.
    pub fn cell_at(&self, place: Pos2) -> Option<usize> {
        if !self.rect.contains(place) {
            return None;
        }
        let in_cells = (place - self.rect.left_bottom()) / self.cell_size();
        let row = (-in_cells.y as usize).min(self.rows - 1);
        let column = (in_cells.x as usize).min(self.columns - 1);
        Some(row * self.columns + column)
    }

    /// Draws a frame round a cell.
    pub fn highlight(&self, ui: &Ui, cell: usize) {
        let stroke = (OUTLINE_WIDTH, Palette::of(ui).strong);
        ui.painter().rect_stroke(self.area(cell), 0, stroke, StrokeKind::Outside);
    }

    fn cells(&self) -> std::ops::Range<usize> {
        0..self.rows * self.columns
    }

    fn cell_size(&self) -> Vec2 {
        self.rect.size() / vec2(self.columns as f32, self.rows as f32)
    }

    fn area(&self, cell: usize) -> Rect {
        let row = (cell / self.columns) as f32;
        let column = (cell % self.columns) as f32;
        let top_left = self.rect.left_bottom() + self.cell_size() * vec2(column, -(row + 1.0));
        Rect::from_min_size(top_left, self.cell_size())
    }

    /// `None` if the cell's run does not finish, or is not known yet.
    fn figure(&self, cell: usize) -> Option<f64> {
        self.metric.of(self.job.best_known(cell)?.as_ref().ok()?)
    }

    fn bound_m(&self) -> f64 {
        f64::from(self.setup.conditions.error_bound)
    }

    fn passes(&self, cell: usize) -> bool {
        let summary = self.job.best_known(cell).and_then(|trial| trial.as_ref().ok());
        summary.is_some_and(|summary| summary.passes(&self.setup.conditions))
    }

    /// The scale is logarithmic and leaves out the worst tenth, so that the good region has shape.
    fn colour_scale(&self) -> Option<ColourScale> {
        let figures = self.cells().filter_map(|cell| self.figure(cell));
        let mut figures: Vec<_> = figures.map(|figure| figure.max(LOWEST_FIGURE)).collect();
        figures.sort_by(f64::total_cmp);
        let low = *figures.first()?;
        Some(ColourScale { low, high: figures[figures.len() * 9 / 10].max(low * 1.001) })
    }

    fn draw_cells(&self, ui: &Ui, scale: Option<ColourScale>) {
        let palette = Palette::of(ui);
        let mut mesh = Mesh::default();
        for cell in self.cells().filter(|&cell| self.job.best_known(cell).is_some()) {
            let colour = match self.figure(cell).zip(scale) {
                Some((figure, ColourScale { low, high })) => {
                    palette.heat(((figure / low).ln() / (high / low).ln()) as f32)
                }
                None => palette.control,
            };
            mesh.add_colored_rect(self.area(cell), colour);
        }
        ui.painter().rect_filled(self.rect, 0, palette.ground);
        ui.painter().add(mesh);
    }

    /// Draws each edge between a cell whose run passes and one whose run does not.
    fn draw_outline(&self, ui: &Ui) {
        let edge = |neighbour: usize, ends: [Pos2; 2]| {
            if !self.passes(neighbour) {
                ui.painter().line_segment(ends, (OUTLINE_WIDTH, Palette::of(ui).strong));
            }
        };
        for cell in self.cells().filter(|&cell| self.passes(cell)) {
            let area = self.area(cell);
            let row = cell / self.columns;
            let column = cell % self.columns;
            if column > 0 {
                edge(cell - 1, [area.left_top(), area.left_bottom()]);
            }
            if column + 1 < self.columns {
                edge(cell + 1, [area.right_top(), area.right_bottom()]);
            }
            if row > 0 {
                edge(cell - self.columns, [area.left_bottom(), area.right_bottom()]);
            }
            if row + 1 < self.rows {
                edge(cell + self.columns, [area.left_top(), area.right_top()]);
            }
        }
    }

    fn draw_labels(&self, ui: &Ui) {
        let label = |at: Pos2, align: Align2, axis: &Vary, index: usize| {
            let text = with_unit(axis.param, &axis.value(index));
            ui.painter().text(at, align, text, theme::small(), Palette::of(ui).weak);
        };
        let room_for = self.rect.size() / LABEL_SPACING;
        let labelled = |count: usize, room_for: f32| {
            (0..count).step_by((count as f32 / room_for.max(2.0)).ceil() as usize)
        };
        for row in labelled(self.rows, room_for.y) {
            let at = self.area(row * self.columns).left_center() - vec2(5.0, 0.0);
            label(at, Align2::RIGHT_CENTER, self.up, row);
        }
        for column in labelled(self.columns, room_for.x) {
            let at = self.area(column).center_bottom() + vec2(0.0, 3.0);
            label(at, Align2::CENTER_TOP, self.across, column);
        }
    }

    fn draw_current_values(&self, ui: &Ui) {
        let place_on = |axis: &Vary| axis.place_of(&self.setup.get(axis.param)?);
        if let Some((row, column)) = place_on(self.up).zip(place_on(self.across)) {
            let palette = Palette::of(ui);
            let centre =
                self.rect.left_bottom() + self.cell_size() * vec2(column + 0.5, -row - 0.5);
            ui.painter().circle(centre, 4.5, palette.strong, Stroke::new(2.0, palette.ground));
        }
    }

    fn draw_key(&self, ui: &mut Ui, scale: Option<ColourScale>) {
        let palette = Palette::of(ui);
        let top_left = pos2(self.rect.left(), self.whole.bottom() - KEY_HEIGHT);
        let row = UiBuilder::new()
            .max_rect(Rect::from_min_max(top_left, self.whole.max))
            .layout(Layout::left_to_right(Align::Center));
        let ui = &mut ui.new_child(row);
        if let Some(ColourScale { low, high }) = scale {
            let high = format!("{} {} or more", number(high, 2), self.metric.unit());
            heat_bar(ui, &number(low, 2), &high);
        }
        let symbol = key_entry(ui, "Does not finish");
        ui.painter().rect_filled(symbol, 0, palette.control);
        let symbol = key_entry(ui, &format!("Within {:.2} m", self.bound_m()));
        ui.painter().rect_stroke(symbol, 0, (OUTLINE_WIDTH, palette.strong), StrokeKind::Inside);
        let symbol = key_entry(ui, "Now");
        ui.painter().circle_filled(symbol.center(), 4.0, palette.strong);
    }
}

/// Writes an entry of the key, and gives the room for its symbol.
fn key_entry(ui: &mut Ui, text: &str) -> Rect {
    ui.add_space(8.0);
    let (symbol, _) = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover());
    ui.label(caption(text));
    symbol
}
