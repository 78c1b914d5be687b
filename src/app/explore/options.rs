//! What Auto-tune is asked for: the goal, the limits, the roads and the free parameters.

use egui::{Button, DragValue, Grid, Label, ScrollArea, Ui};
use lucide_icons::Icon;

use crate::app::Command;
use crate::app::files::FileAction;
use crate::app::widgets::{caption, heading, icon_button, typed_field};
use crate::params::Value;
use crate::session::Edit;
use crate::session::{Session, TuneOptions};
use crate::sim::{Param, Scenario};

pub fn options(
    ui: &mut Ui,
    session: &Session,
    other_roads: &mut Vec<Scenario>,
    commands: &mut Vec<Command>,
) {
    let mut tune_options = session.tune_options.clone();
    ui.spacing_mut().item_spacing.y = 5.0;
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(300.0);
            goal(ui, session, &mut tune_options, commands);
            roads(ui, session, other_roads, commands);
        });
        ui.add_space(16.0);
        ui.vertical(|ui| {
            ui.set_width(430.0);
            ui.label(heading(ui, "It may move"));
            let area = ScrollArea::vertical().max_height(372.0).min_scrolled_height(372.0);
            area.auto_shrink(false).show(ui, |ui| freedoms(ui, session, &mut tune_options));
        });
    });
    commands.extend(
        (tune_options != session.tune_options).then(|| Edit::TuneOptions(tune_options).into()),
    );
}

fn goal(
    ui: &mut Ui,
    session: &Session,
    tune_options: &mut TuneOptions,
    commands: &mut Vec<Command>,
) {
    ui.label(heading(ui, "Goal"));
    ui.radio_value(&mut tune_options.fastest, false, "Hold the line");
    ui.label(caption("The least worst error, on a lap at most 5% slower."));
    ui.horizontal(|ui| {
        ui.radio_value(&mut tune_options.fastest, true, "Fastest lap");
        ui.label(caption("within"));
        let bound = Param::ERROR_BOUND;
        let typed = typed_field(
            ui,
            "Error bound",
            &session.scenario.setup.conditions.error_bound.to_string(),
            "m",
            64.0,
        );
        commands.extend(
            typed
                .and_then(|text| bound.spec().parse(&text).ok())
                .map(|value| Edit::Set(bound, value).into()),
        );
    });
    ui.add_space(6.0);
    Grid::new("limits").show(ui, |ui| {
        let mut row = |name: &str, value: DragValue, help: &str| {
            ui.label(name).on_hover_text(help);
            ui.add(value).accessible_name(name);
            ui.end_row();
        };
        let cap = DragValue::new(&mut tune_options.sideways_cap_g)
            .range(TuneOptions::CAPS_G)
            .speed(0.01)
            .max_decimals(2);
        row("Sideways cap", cap.suffix(" g"), "This car cannot roll over, and yours can.");
        let effort = DragValue::new(&mut tune_options.effort)
            .range(TuneOptions::EFFORTS)
            .speed(0.02)
            .max_decimals(2);
        row("Effort", effort.suffix(" ×"), "The search takes so many times as long as usual.");
        row(
            "Seed",
            DragValue::new(&mut tune_options.seed).speed(0.05),
            "The same seed gives the same result.",
        );
    });
    ui.add_space(6.0);
    ui.checkbox(&mut tune_options.robust, "Robust");
    ui.label(caption("It must also hold at 30 and 120 fps, with 10% less grip, 10% more mass, and a frame of delay."));
    ui.checkbox(&mut tune_options.whole_table, "In every cell of the table")
        .on_hover_text("Tune > Table of conditions chooses its surfaces, timings and parts.");
    ui.checkbox(&mut tune_options.upgrades, "Allow upgrades");
    ui.label(caption("Your game then needs the exported header."));
}

fn roads(
    ui: &mut Ui,
    session: &Session,
    other_roads: &mut Vec<Scenario>,
    commands: &mut Vec<Command>,
) {
    ui.add_space(6.0);
    ui.label(heading(ui, "Roads"));
    ui.add(Label::new(&session.scenario.network.name).truncate());
    ScrollArea::vertical().id_salt("roads").max_height(66.0).show(ui, |ui| {
        other_roads.retain(|road| {
            let row = ui.horizontal(|ui| {
                let removed =
                    icon_button(ui, Icon::X, &format!("Leave out {}", road.network.name), false)
                        .clicked();
                ui.add(Label::new(&road.network.name).truncate());
                removed
            });
            !row.inner
        });
    });
    let add = Command::Browse(FileAction::TuneRoad);
    commands.extend(ui.add(Button::new(add.title()).small()).clicked().then_some(add));
}

fn freedoms(ui: &mut Ui, session: &Session, tune_options: &mut TuneOptions) {
    let request =
        Session { tune_options: tune_options.clone(), ..session.clone() }.tune_request([]);
    Grid::new("freedoms").spacing([8.0, 3.0]).min_col_width(96.0).show(ui, |ui| {
        for (param, value) in request.setup().values() {
            let spec = param.spec();
            let usual = request.usual_range(param).ok();
            if usual.is_none() && !request.may_switch(param) {
                continue;
            }
            let mut free = !tune_options.locked.iter().any(|name| name == spec.name);
            if ui
                .checkbox(&mut free, spec.name)
                .accessible_name(format!("Move {}", spec.name))
                .on_hover_text(spec.help)
                .changed()
            {
                tune_options.locked.retain(|name| name != spec.name);
                tune_options.locked.extend((!free).then(|| spec.name.into()));
            }
            match usual.filter(|_| free).map(|usual| [usual.low, usual.high]) {
                None if free => {}
                None => _ = ui.label(caption(format!("stays {value}"))),
                Some(usual) => {
                    let mut range = tune_options.ranges.get(spec.name).copied().unwrap_or(usual);
                    for (end, name) in ["Lowest", "Highest"].into_iter().enumerate() {
                        let typed = typed_field(
                            ui,
                            &format!("{name} {}", spec.name),
                            &range[end].to_string(),
                            spec.unit.symbol(),
                            96.0,
                        );
                        if let Some(Ok(Value::Number(number))) = typed.map(|text| spec.parse(&text))
                        {
                            range[end] = number;
                            range[1 - end] =
                                if range[0] > range[1] { number } else { range[1 - end] };
                            tune_options.ranges.insert(spec.name.into(), range);
                            tune_options
                                .ranges
                                .retain(|name, range| name != spec.name || *range != usual);
                        }
                    }
                }
            }
            ui.end_row();
        }
    });
}
