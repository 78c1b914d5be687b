//! What stands beside the code: the numbers of its lines at the left, and their values at the right.

use egui::{
    Align2, Button, Galley, Label, Layout, Pos2, Rangef, Rect, RichText, Ui, UiBuilder, pos2,
};

use super::Local;
use super::highlight::font;
use super::tracer::Traced;
use crate::app::Command;
use crate::app::theme::{self, Palette};
use crate::script::WatchValue;

pub const NUMBERS_WIDTH: f32 = 32.0;
pub const VALUES_WIDTH: f32 = 150.0;

/// Where the lines of the code are on the screen.
pub struct Margins {
    /// From the left of the numbers to the right of the values.
    across: Rangef,
    /// The top and the bottom of each line, which may be wrapped over several rows.
    lines: Vec<Rangef>,
}

impl Margins {
    pub fn new(galley: &Galley, corner: Pos2, across: Rangef) -> Self {
        let mut lines: Vec<Rangef> = Vec::new();
        let mut goes_on = false;
        for row in &galley.rows {
            let down = row.rect().translate(corner.to_vec2()).y_range();
            match lines.last_mut() {
                Some(line) if goes_on => line.max = down.max,
                _ => lines.push(down),
            }
            goes_on = !row.ends_with_newline;
        }
        Self { across, lines }
    }

    /// The whole width of a line, by its number from 1.
    pub fn line(&self, number: usize) -> Option<Rect> {
        Some(Rect::from_x_y_ranges(self.across, *self.lines.get(number.checked_sub(1)?)?))
    }

    /// The lines that are in view, each with its number.
    fn visible(&self, ui: &Ui) -> Vec<(usize, Rect)> {
        let all = (1..=self.lines.len()).filter_map(|number| Some((number, self.line(number)?)));
        all.filter(|(_, rect)| ui.is_rect_visible(*rect)).collect()
    }

    /// Draws the numbers, and tints each line that has a problem and writes the problem beside it.
    pub fn show_numbers<'a>(&self, ui: &mut Ui, problem_on: impl Fn(usize) -> Option<&'a str>) {
        let palette = Palette::of(ui);
        for (number, rect) in self.visible(ui) {
            let problem = problem_on(number);
            let colour = if problem.is_some() { palette.fail } else { palette.weak };
            let at = pos2(rect.left() + NUMBERS_WIDTH - 6.0, rect.top());
            ui.painter().text(at, Align2::RIGHT_TOP, number.to_string(), font(), colour);
            if let Some(problem) = problem {
                ui.painter().rect_filled(rect, 0, palette.fail.gamma_multiply(0.12));
                let text = RichText::new(problem).font(theme::small()).color(palette.fail);
                value_cell(ui, number, rect).add(Label::new(text).truncate());
            }
        }
    }

    /// Draws each line's values as buttons that plot them, but on the lines that `is_taken`.
    pub fn show_values(
        &self,
        ui: &mut Ui,
        traced: &Traced,
        plotted: &[Local],
        is_taken: impl Fn(usize) -> bool,
        commands: &mut Vec<Command>,
    ) {
        for (number, rect) in self.visible(ui) {
            let Some(line) = traced.trace.line(number).filter(|_| !is_taken(number)) else {
                continue;
            };
            let mut cell = value_cell(ui, number, rect);
            for (index, value) in line.values.iter().enumerate() {
                // The values of one line share its room.
                let width = cell.available_width() / (line.values.len() - index) as f32;
                cell.scope(|ui| {
                    ui.set_max_width(width);
                    value_button(ui, traced, value, number, plotted, commands);
                });
            }
        }
    }
}

/// The room for a line's values.
fn value_cell(ui: &mut Ui, number: usize, line: Rect) -> Ui {
    let room = line.with_min_x(line.right() - VALUES_WIDTH + 6.0);
    let layout = Layout::left_to_right(egui::Align::Min);
    let mut cell =
        ui.new_child(UiBuilder::new().id_salt(("line", number)).max_rect(room).layout(layout));
    let spacing = cell.spacing_mut();
    spacing.interact_size = egui::Vec2::ZERO;
    spacing.button_padding = egui::vec2(2.0, 0.0);
    spacing.item_spacing.x = 2.0;
    cell
}

fn value_button(
    ui: &mut Ui,
    traced: &Traced,
    value: &WatchValue,
    line: usize,
    plotted: &[Local],
    commands: &mut Vec<Command>,
) {
    let script = traced.file.script();
    let watch = &script.watches()[value.watch];
    let local = Local::of(script, value.watch);
    let shown = value.text(watch);
    let is_plotted = plotted.contains(&local);
    let palette = Palette::of(ui);
    let colour = if is_plotted { palette.strong } else { palette.accent };
    let text = RichText::new(&shown).font(theme::small()).color(colour);
    let mut tip = format!("{} = {shown}", watch.name);
    if value.times > 1 {
        tip += &format!(", the last of {} times", value.times);
    }
    tip += if is_plotted { "\nClick to close its plot." } else { "\nClick to plot it." };
    let button = ui.add(Button::selectable(is_plotted, text).small().truncate());
    let button = button.accessible_name(format!("{} on line {line} is {shown}", watch.name));
    if button.on_hover_text(tip).clicked() {
        commands.push(Command::PlotLocal(local));
    }
}
