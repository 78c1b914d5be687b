//! Two parameters against one figure: which they are, and what a click on a cell does.

use egui::containers::menu::MenuButton;
use egui::{Button, ComboBox, Sense, Ui};

use super::heat_grid::HeatGrid;
use crate::analysis::{Metric, Sweep, Vary};
use crate::app::Command;
use crate::app::widgets::{caption, name_area, trial_text, with_unit};
use crate::course::Conditions;
use crate::jobs::SweepJob;
use crate::params::Slider;
use crate::session::Edit;
use crate::sim::{Param, Scenario, Setup};

/// The map has so many cells each way.
const SIDE: usize = 32;
/// A closer look covers this share of each slider.
const CLOSER: f64 = 0.3;

/// Something of which the map's two axes each have one.
#[derive(Clone, Copy, PartialEq)]
struct Axes<T> {
    up: T,
    across: T,
}

/// The pane that colours a grid of runs by one of their figures.
pub struct HeatMap {
    /// `None` until the user chooses.
    chosen: Option<Axes<Param>>,
    metric: Metric,
    /// For a closer look, the range of each parameter that has a slider.
    ranges: Option<Axes<Option<Slider>>>,
    /// The runs, while the pane is open.
    pub sweep_job: Option<SweepJob>,
}

impl Default for HeatMap {
    fn default() -> Self {
        Self { chosen: None, metric: Metric::MaxError, ranges: None, sweep_job: None }
    }
}

/// A menu of the parameters that can be swept, by their headings. `name` is for screen readers.
fn param_menu(ui: &mut Ui, name: &str, chosen: &mut Param, setup: &Setup) {
    let can_vary = |&param: &Param| setup.uses(param) && Vary::across(param, setup, SIDE).is_some();
    let (button, _) = MenuButton::from_button(Button::new(chosen.spec().name)).ui(ui, |ui| {
        let mut groups: Vec<Vec<Param>> = Vec::new();
        for param in setup.params().filter(can_vary) {
            match groups.iter_mut().find(|group| group[0].heading() == param.heading()) {
                Some(group) => group.push(param),
                None => groups.push(vec![param]),
            }
        }
        for group in groups {
            ui.menu_button(group[0].heading(), |ui| {
                for param in group {
                    ui.selectable_value(chosen, param, param.spec().name);
                }
            });
        }
    });
    button.accessible_name(name);
}

/// The part of a parameter's slider that is around its value.
fn range_around(setup: &Setup, param: Param) -> Option<Slider> {
    let slider = setup.slider(param)?;
    let now = setup.number(param)?;
    let from = (slider.share_of(now) - CLOSER / 2.0).clamp(0.0, 1.0 - CLOSER);
    Some(slider.between([slider.at(from), slider.at(from + CLOSER)]))
}

impl HeatMap {
    /// The user's choice, unless it is of another driver. Then it is the pair that this driver suggests.
    fn params(&self, setup: &Setup) -> Axes<Param> {
        if let Some(chosen) = self.chosen
            && setup.get(chosen.up).is_some()
            && setup.get(chosen.across).is_some()
        {
            return chosen;
        }
        match setup.tuning.heat_map_axes() {
            Some([up, across]) => Axes { up: Param::Driver(up), across: Param::Driver(across) },
            None => Axes {
                up: Param::Conditions(&Conditions::ROW.delay),
                across: Param::Conditions(&Conditions::ROW.surface_friction),
            },
        }
    }

    /// The runs that the pane needs for a scenario.
    pub fn sweep(&self, scenario: &Scenario) -> Option<Sweep> {
        let params = self.params(&scenario.setup);
        let axis = |param: Param, range: Option<Slider>| match range {
            Some(range) => Some(Vary::along(param, range, SIDE)),
            None => Vary::across(param, &scenario.setup, SIDE),
        };
        let up = axis(params.up, self.ranges.and_then(|ranges| ranges.up))?;
        let across = axis(params.across, self.ranges.and_then(|ranges| ranges.across))?;
        Sweep::new(scenario.clone(), vec![up, across]).ok()
    }

    /// The row over the map, which chooses the figure, the parameters and their ranges.
    pub fn controls(&mut self, ui: &mut Ui, setup: &Setup) {
        let metrics = ComboBox::from_id_salt("metric").selected_text(self.metric.name());
        let metrics = metrics.show_ui(ui, |ui| {
            for &metric in Metric::ALL {
                ui.selectable_value(&mut self.metric, metric, metric.name());
            }
        });
        metrics.response.accessible_name("Metric");

        let before = self.params(setup);
        let mut params = before;
        ui.label(caption("across"));
        param_menu(ui, "Parameter across", &mut params.across, setup);
        ui.label(caption("and up"));
        param_menu(ui, "Parameter up", &mut params.up, setup);
        // To choose the other axis's parameter swaps the two.
        if params.up == params.across {
            params = Axes { up: before.across, across: before.up };
        }
        if params != before {
            self.chosen = Some(params);
            self.ranges = None;
        }

        let closer = ui.add(Button::new("Closer").selected(self.ranges.is_some()));
        if closer.on_hover_text("Look only around the current values").clicked() {
            self.ranges = match self.ranges {
                Some(_) => None,
                None => Some(Axes {
                    up: range_around(setup, params.up),
                    across: range_around(setup, params.across),
                }),
            };
        }
    }

    /// Draws the map, and gives the setup under the pointer.
    pub fn show(&self, ui: &mut Ui, setup: &Setup, commands: &mut Vec<Command>) -> Option<Setup> {
        let (whole, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK);
        name_area(&response, "Heat map");
        let job = self.sweep_job.as_ref()?;
        let grid = HeatGrid::new(job, self.metric, setup, whole);
        grid.draw(ui);

        let cell = grid.cell_at(response.hover_pos()?)?;
        grid.highlight(ui, cell);
        let values = job.sweep.values(cell);
        let mut tip = String::new();
        for (param, value) in values.iter().rev() {
            tip += &format!("{} {}\n", param.spec().name, with_unit(*param, value));
        }
        tip += &job.cells()[cell].as_ref().map_or("Driving…".into(), trial_text);
        if response.on_hover_text_at_pointer(tip).clicked() {
            commands.push(Edit::SetAll(values).into());
        }
        Some(job.sweep.setup(cell))
    }
}
