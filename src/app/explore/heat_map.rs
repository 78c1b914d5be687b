//! Two parameters against one figure.

use egui::containers::menu::MenuButton;
use egui::{Align2, Button, ComboBox, Mesh, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, pos2, vec2};

use crate::analysis::{Metric, Sweep, Vary};
use crate::app::Command;
use crate::app::theme::{self, Palette};
use crate::app::widgets::{caption, heat_bar, name_area, number, trial_text, with_unit};
use crate::course::Conditions;
use crate::jobs::SweepJob;
use crate::params::Slider;
use crate::session::Edit;
use crate::sim::{Param, Scenario, Setup};

const SIDE: usize = 32;
/// A closer look covers this share of each slider.
const CLOSER: f64 = 0.3;

pub struct HeatMap {
    /// Up, then across. `None` until the user chooses.
    chosen: Option<[Param; 2]>,
    metric: Metric,
    /// For a closer look, the range of each.
    ranges: Option<[Option<Slider>; 2]>,
    pub sweep_job: Option<SweepJob>,
}

impl Default for HeatMap {
    fn default() -> Self {
        Self { chosen: None, metric: Metric::MaxError, ranges: None, sweep_job: None }
    }
}

fn param_menu(ui: &mut Ui, name: &str, chosen: &mut Param, setup: &Setup) {
    let all: Vec<_> = setup
        .params()
        .filter(|&param| setup.uses(param) && Vary::across(param, setup, SIDE).is_some())
        .collect();
    let (button, _) = MenuButton::from_button(Button::new(chosen.spec().name)).ui(ui, |ui| {
        let mut groups: Vec<Vec<Param>> = Vec::new();
        for &param in &all {
            match groups.iter_mut().find(|group| group[0].heading() == param.heading()) {
                Some(group) => group.push(param),
                None => groups.push(vec![param]),
            }
        }
        for group in groups {
            ui.menu_button(group[0].heading(), |ui| {
                group
                    .iter()
                    .for_each(|&param| _ = ui.selectable_value(chosen, param, param.spec().name));
            });
        }
    });
    button.accessible_name(name);
}

impl HeatMap {
    /// The user's choice, unless it is of another driver. Then it is the pair that this driver suggests.
    fn params(&self, setup: &Setup) -> [Param; 2] {
        let has_both = |chosen: &[Param; 2]| chosen.iter().all(|&param| setup.get(param).is_some());
        let suggested = || setup.tuning.heat_map_axes().map(|specs| specs.map(Param::Driver));
        let conditions = [&Conditions::ROW.delay, &Conditions::ROW.surface_friction];
        self.chosen.filter(has_both).or_else(suggested).unwrap_or(conditions.map(Param::Conditions))
    }

    pub fn sweep(&self, scenario: &Scenario) -> Option<Sweep> {
        let params = self.params(&scenario.setup);
        let axis = |index: usize| match self.ranges.and_then(|ranges| ranges[index]) {
            Some(range) => Some(Vary::along(params[index], range, SIDE)),
            None => Vary::across(params[index], &scenario.setup, SIDE),
        };
        Sweep::new(scenario.clone(), vec![axis(0)?, axis(1)?]).ok()
    }

    pub fn controls(&mut self, ui: &mut Ui, setup: &Setup) {
        let metrics =
            ComboBox::from_id_salt("metric").selected_text(self.metric.name()).show_ui(ui, |ui| {
                Metric::ALL.iter().for_each(|&metric| {
                    _ = ui.selectable_value(&mut self.metric, metric, metric.name())
                });
            });
        metrics.response.accessible_name("Metric");
        let before = self.params(setup);
        let [mut up, mut across] = before;
        ui.label(caption("across"));
        param_menu(ui, "Parameter across", &mut across, setup);
        ui.label(caption("and up"));
        param_menu(ui, "Parameter up", &mut up, setup);
        // To choose the other axis's parameter swaps the two.
        let params = if up == across { [before[1], before[0]] } else { [up, across] };
        if params != before {
            self.chosen = Some(params);
            self.ranges = None;
        }

        let closer = ui.add(Button::new("Closer").selected(self.ranges.is_some()));
        if closer.on_hover_text("Look only around the current values").clicked() {
            let around = |param: Param| {
                let slider = setup.slider(param)?;
                let now = setup.number(param)?;
                let from = (slider.share_of(now) - CLOSER / 2.0).clamp(0.0, 1.0 - CLOSER);
                Some(slider.between([slider.at(from), slider.at(from + CLOSER)]))
            };
            self.ranges = self.ranges.is_none().then(|| params.map(around));
        }
    }

    /// Gives the setup under the pointer.
    pub fn show(&self, ui: &mut Ui, setup: &Setup, commands: &mut Vec<Command>) -> Option<Setup> {
        let (whole, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK);
        name_area(&response, "Heat map");
        let (sweep_job, palette) = (self.sweep_job.as_ref()?, Palette::of(ui));
        let [up, across] = [0, 1].map(|axis| &sweep_job.sweep.axes[axis]);
        let (rows, columns) = (up.count() as usize, across.count() as usize);
        let rect = Rect::from_min_max(whole.min + vec2(78.0, 2.0), whole.max - vec2(10.0, 38.0));
        let size = rect.size() / vec2(columns as f32, rows as f32);
        let area = |cell: usize| {
            let (row, column) = ((cell / columns + 1) as f32, (cell % columns) as f32);
            Rect::from_min_size(rect.left_bottom() + size * vec2(column, -row), size)
        };

        // The scale is logarithmic and leaves out the worst tenth, so that the good region has shape.
        let figure = |cell: usize| self.metric.of(sweep_job.best_known(cell)?.as_ref().ok()?);
        let mut figures: Vec<_> =
            (0..rows * columns).filter_map(figure).map(|value| value.max(1e-3)).collect();
        figures.sort_by(f64::total_cmp);
        let range =
            figures.first().map(|&low| [low, figures[figures.len() * 9 / 10].max(low * 1.001)]);
        let (mut mesh, bound_m) = (Mesh::default(), f64::from(setup.conditions.error_bound));
        let passes = |cell: usize| {
            let summary = sweep_job.best_known(cell).and_then(|trial| trial.as_ref().ok());
            summary.is_some_and(|summary| summary.passes(&setup.conditions))
        };
        for cell in (0..rows * columns).filter(|&cell| sweep_job.best_known(cell).is_some()) {
            let share = figure(cell)
                .zip(range)
                .map(|(value, [low, high])| (value / low).ln() / (high / low).ln());
            mesh.add_colored_rect(
                area(cell),
                share.map_or(palette.control, |share| palette.heat(share as f32)),
            );
        }
        ui.painter().rect_filled(rect, 0, palette.ground);
        ui.painter().add(mesh);
        for cell in (0..rows * columns).filter(|&cell| passes(cell)) {
            let (at, (row, column)) = (area(cell), (cell / columns, cell % columns));
            for (open, from, to) in [
                (column > 0 && !passes(cell - 1), at.left_top(), at.left_bottom()),
                (column + 1 < columns && !passes(cell + 1), at.right_top(), at.right_bottom()),
                (row > 0 && !passes(cell - columns), at.left_bottom(), at.right_bottom()),
                (row + 1 < rows && !passes(cell + columns), at.left_top(), at.right_top()),
            ] {
                open.then(|| ui.painter().line_segment([from, to], (1.5, palette.strong)));
            }
        }

        let label = |at: Pos2, align, text: String| {
            ui.painter().text(at, align, text, theme::small(), palette.weak)
        };
        let ticks = |count: usize, room: f32| {
            (0..count).step_by((count as f32 / room.max(2.0)).ceil() as usize)
        };
        for row in ticks(rows, rect.height() / 34.0) {
            label(
                area(row * columns).left_center() - vec2(5.0, 0.0),
                Align2::RIGHT_CENTER,
                with_unit(up.param, &up.value(row)),
            );
        }
        for column in ticks(columns, rect.width() / 100.0) {
            label(
                area(column).center_bottom() + vec2(0.0, 3.0),
                Align2::CENTER_TOP,
                with_unit(across.param, &across.value(column)),
            );
        }
        let place_on = |axis: &Vary| axis.place_of(&setup.get(axis.param)?);
        if let Some((row, column)) = place_on(up).zip(place_on(across)) {
            let centre = rect.left_bottom() + size * vec2(column + 0.5, -row - 0.5);
            ui.painter().circle(centre, 4.5, palette.strong, Stroke::new(2.0, palette.ground));
        }
        self.key(
            ui,
            Rect::from_min_max(pos2(rect.left(), whole.bottom() - 18.0), whole.max),
            range,
            bound_m,
        );

        let from_corner =
            (response.hover_pos().filter(|&at| rect.contains(at))? - rect.left_bottom()) / size;
        let cell = (-from_corner.y as usize).min(rows - 1) * columns
            + (from_corner.x as usize).min(columns - 1);
        ui.painter().rect_stroke(area(cell), 0, (1.5, palette.strong), StrokeKind::Outside);
        let values = sweep_job.sweep.values(cell);
        let named: Vec<_> = values
            .iter()
            .rev()
            .map(|(param, value)| format!("{} {}", param.spec().name, with_unit(*param, value)))
            .collect();
        let result = sweep_job.cells()[cell].as_ref().map_or("Driving…".into(), trial_text);
        if response.on_hover_text_at_pointer(format!("{}\n{result}", named.join("\n"))).clicked() {
            commands.push(Edit::SetAll(values).into());
        }
        Some(sweep_job.sweep.setup(cell))
    }

    fn key(&self, ui: &mut Ui, rect: Rect, range: Option<[f64; 2]>, bound_m: f64) {
        let layout = egui::Layout::left_to_right(egui::Align::Center);
        let (ui, palette) = (
            &mut ui.new_child(egui::UiBuilder::new().max_rect(rect).layout(layout)),
            Palette::of(ui),
        );
        if let Some([low, high]) = range {
            heat_bar(
                ui,
                &number(low, 2),
                &format!("{} {} or more", number(high, 2), self.metric.unit()),
            );
        }
        let entry = |ui: &mut Ui, text: String| {
            ui.add_space(8.0);
            let (symbol, _) = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover());
            ui.label(caption(text));
            symbol
        };
        let symbol = entry(ui, "Does not finish".into());
        ui.painter().rect_filled(symbol, 0, palette.control);
        let symbol = entry(ui, format!("Within {bound_m:.2} m"));
        ui.painter().rect_stroke(symbol, 0, (1.5, palette.strong), StrokeKind::Inside);
        let symbol = entry(ui, "Now".into());
        ui.painter().circle_filled(symbol.center(), 4.0, palette.strong);
    }
}
