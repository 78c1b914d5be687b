//! What Auto-tune is asked for: the goal, the limits, the roads and the free parameters.

use egui::{DragValue, Grid, Label, ScrollArea, Ui};
use lucide_icons::Icon;

use crate::app::Command;
use crate::app::files::FileAction;
use crate::app::widgets::{caption, heading, icon_button, typed_field};
use crate::params::{Spec, Value};
use crate::session::{Edit, Session, TuneOptions};
use crate::sim::{Param, Scenario};

const LIST_HEIGHT: f32 = 372.0;
const FIELD_WIDTH: f32 = 96.0;

/// The contents of Auto-tune's dialog. `other_roads` are those that it tunes on besides the session's.
pub fn options(
    ui: &mut Ui,
    session: &Session,
    other_roads: &mut Vec<Scenario>,
    commands: &mut Vec<Command>,
) {
    let mut options = session.tune_options.clone();
    ui.spacing_mut().item_spacing.y = 5.0;
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(300.0);
            goal(ui, session, &mut options, commands);
            ui.add_space(6.0);
            limits(ui, &mut options);
            ui.add_space(6.0);
            switches(ui, &mut options);
            ui.add_space(6.0);
            roads(ui, session, other_roads, commands);
        });
        ui.add_space(16.0);
        ui.vertical(|ui| {
            ui.set_width(430.0);
            ui.label(heading(ui, "It may move"));
            let area =
                ScrollArea::vertical().max_height(LIST_HEIGHT).min_scrolled_height(LIST_HEIGHT);
            area.auto_shrink(false).show(ui, |ui| freedoms(ui, session, &mut options));
        });
    });
    if options != session.tune_options {
        commands.push(Edit::TuneOptions(options).into());
    }
}

fn goal(ui: &mut Ui, session: &Session, options: &mut TuneOptions, commands: &mut Vec<Command>) {
    ui.label(heading(ui, "Goal"));
    ui.radio_value(&mut options.fastest, false, "Hold the line");
    ui.label(caption("The least worst error, on a lap at most 5% slower."));
    ui.horizontal(|ui| {
        ui.radio_value(&mut options.fastest, true, "Fastest lap");
        ui.label(caption("within"));
        let shown = session.scenario.setup.conditions.error_bound.to_string();
        if let Some(text) = typed_field(ui, "Error bound", &shown, "m", 64.0)
            && let Ok(value) = Param::ERROR_BOUND.spec().parse(&text)
        {
            commands.push(Edit::Set(Param::ERROR_BOUND, value).into());
        }
    });
}

fn limits(ui: &mut Ui, options: &mut TuneOptions) {
    let cap = DragValue::new(&mut options.sideways_cap_g)
        .range(TuneOptions::CAPS_G)
        .speed(0.01)
        .max_decimals(2)
        .suffix(" g");
    let effort = DragValue::new(&mut options.effort)
        .range(TuneOptions::EFFORTS)
        .speed(0.02)
        .max_decimals(2)
        .suffix(" ×");
    let seed = DragValue::new(&mut options.seed).speed(0.05);
    Grid::new("limits").show(ui, |ui| {
        let mut row = |name: &str, value: DragValue, help: &str| {
            ui.label(name).on_hover_text(help);
            ui.add(value).accessible_name(name);
            ui.end_row();
        };
        row("Sideways cap", cap, "This car cannot roll over, and yours can.");
        row("Effort", effort, "The search takes so many times as long as usual.");
        row("Seed", seed, "The same seed gives the same result.");
    });
}

fn switches(ui: &mut Ui, options: &mut TuneOptions) {
    ui.checkbox(&mut options.robust, "Robust");
    ui.label(caption(
        "It must also hold at 30 and 120 fps, with 10% less grip, 10% more mass, and a frame of delay.",
    ));
    ui.checkbox(&mut options.whole_table, "In every cell of the table")
        .on_hover_text("Tune > Table of conditions chooses its surfaces, timings and parts.");
    ui.checkbox(&mut options.upgrades, "Allow upgrades");
    ui.label(caption("Your game then needs the exported header."));
}

fn roads(
    ui: &mut Ui,
    session: &Session,
    other_roads: &mut Vec<Scenario>,
    commands: &mut Vec<Command>,
) {
    ui.label(heading(ui, "Roads"));
    ui.add(Label::new(&session.scenario.network.name).truncate());
    ScrollArea::vertical().id_salt("roads").max_height(66.0).show(ui, |ui| {
        other_roads.retain(|road| {
            let name = &road.network.name;
            let mut removed = false;
            ui.horizontal(|ui| {
                removed = icon_button(ui, Icon::X, &format!("Leave out {name}"), false).clicked();
                ui.add(Label::new(name).truncate());
            });
            !removed
        });
    });
    let add = Command::Browse(FileAction::TuneRoad);
    if ui.small_button(add.title()).clicked() {
        commands.push(add);
    }
}

/// A row for each parameter that Auto-tune can move, which locks it or sets its range.
fn freedoms(ui: &mut Ui, session: &Session, options: &mut TuneOptions) {
    let request = Session { tune_options: options.clone(), ..session.clone() }.tune_request([]);
    Grid::new("freedoms").spacing([8.0, 3.0]).min_col_width(FIELD_WIDTH).show(ui, |ui| {
        for (param, value) in request.setup().values() {
            let usual = request.usual_range(param).ok();
            if usual.is_none() && !request.may_switch(param) {
                continue;
            }
            if !free_box(ui, param.spec(), options) {
                ui.label(caption(format!("stays {value}")));
            } else if let Some(usual) = usual {
                range_fields(ui, param.spec(), [usual.low, usual.high], options);
            }
            ui.end_row();
        }
    });
}

/// The tick box that unlocks a parameter. It says whether the parameter may move.
fn free_box(ui: &mut Ui, spec: &Spec, options: &mut TuneOptions) -> bool {
    let mut free = !options.locked.iter().any(|name| name == spec.name);
    let response = ui.checkbox(&mut free, spec.name).accessible_name(format!("Move {}", spec.name));
    if response.on_hover_text(spec.help).changed() {
        options.locked.retain(|name| name != spec.name);
        if !free {
            options.locked.push(spec.name.into());
        }
    }
    free
}

/// The two ends of a parameter's range. An end that is typed past the other takes that along.
fn range_fields(ui: &mut Ui, spec: &Spec, usual: [f32; 2], options: &mut TuneOptions) {
    let [low, high] = options.ranges.get(spec.name).copied().unwrap_or(usual);
    let mut field = |end: &str, now: f32| {
        let name = format!("{end} {}", spec.name);
        let text = typed_field(ui, &name, &now.to_string(), spec.unit.symbol(), FIELD_WIDTH)?;
        match spec.parse(&text) {
            Ok(Value::Number(number)) => Some(number),
            _ => None,
        }
    };
    let typed_low = field("Lowest", low);
    let typed_high = field("Highest", high);
    let range = match (typed_low, typed_high) {
        (Some(low), _) => [low, high.max(low)],
        (None, Some(high)) => [low.min(high), high],
        (None, None) => return,
    };
    if range == usual {
        options.ranges.remove(spec.name);
    } else {
        options.ranges.insert(spec.name.into(), range);
    }
}
