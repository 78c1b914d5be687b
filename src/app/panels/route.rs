//! The route through a network, its lane, and how it is made drivable.

use egui::{Slider, SliderClamping, Ui, vec2};

use crate::app::tools::Tool;
use crate::app::widgets::{caption, chip, heading, split_row, typed_field, typed_number};
use crate::app::{Command, Workspace};
use crate::course::RouteChoice;
use crate::road::{Lane, Shaping, Survey};
use crate::session::Edit;

/// Where the sliders end for a full-size car. Larger values can be typed.
const SLIDER_ENDS: Shaping = Shaping { smooth_m: 5.0, round_m: 30.0 };
const NAME_WIDTH: f32 = 104.0;

/// It takes no room on a road that is driven just as its file has it.
pub fn route(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    let scenario = &work.session().scenario;
    let choice = &scenario.route;
    let size = scenario.setup.vehicle.size();
    let treatment = choice.treatment(&scenario.network, size);
    if work.tool != Tool::Route && choice.via.is_empty() && !treatment.reshapes() {
        return;
    }
    title_row(ui, work, commands);
    ui.horizontal(|ui| {
        ui.label("Lane");
        for &lane in Lane::ALL {
            if chip(ui, lane.name(), lane == treatment.lane).clicked() {
                commands
                    .push(Edit::Route(RouteChoice { lane: Some(lane), ..choice.clone() }).into());
            }
        }
    });

    if treatment.survey == Survey::Game {
        ui.label(caption("An Unreal road is never smoothed, since the game would not."));
    } else {
        let shaping = shaping_rows(ui, treatment.shaping, f64::from(size));
        if shaping != treatment.shaping {
            let changed = RouteChoice { shaping: Some(shaping), ..choice.clone() };
            commands.push(Edit::Route(changed).into());
        } else if choice.shaping.is_none() && shaping != Shaping::default() {
            ui.label(caption(
                "It was smoothed and rounded on opening, so that a car can drive it. The thin \
                 line is the original.",
            ));
        }
    }
    ui.separator();
}

fn title_row(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    let choice = &work.session().scenario.route;
    let choosing = work.tool == Tool::Route;
    let buttons = |ui: &mut Ui| {
        let toggle = chip(ui, if choosing { "Done" } else { "Choose" }, choosing);
        if toggle.on_hover_text("Click a start and a goal on the map").clicked() {
            commands.push(Command::Tool(if choosing { Tool::Look } else { Tool::Route }));
        }
        if !choice.via.is_empty() && ui.small_button("Clear stops").clicked() {
            commands.push(Edit::Route(choice.through(Vec::new())).into());
        }
    };
    let length = match work.run().and_then(|run| run.course.as_ref()) {
        Some(course) => format!("{:.0} m", course.centre_line.length_m()),
        None => "none".into(),
    };
    split_row(ui, 20.0, buttons, |ui| {
        ui.label(heading(ui, "Route"));
        ui.label(caption(length));
    });
}

/// Gives the shaping as the user has left it. `size` is the car's, with 1 for full size.
fn shaping_rows(ui: &mut Ui, now: Shaping, size: f64) -> Shaping {
    let smooth_m = length_row(ui, "Smooth within", now.smooth_m, size * SLIDER_ENDS.smooth_m);
    let round_m = length_row(ui, "Round corners to", now.round_m, size * SLIDER_ENDS.round_m);
    Shaping {
        smooth_m: smooth_m.clamp(0.0, Shaping::MOST.smooth_m),
        round_m: round_m.clamp(0.0, Shaping::MOST.round_m),
    }
}

/// A slider and a field for one length. It gives the length as the user has left it.
fn length_row(ui: &mut Ui, name: &str, mut length_m: f64, slider_end_m: f64) -> f64 {
    let shown = length_m.to_string();
    let mut typed = None;
    let field = |ui: &mut Ui| typed = typed_field(ui, &format!("{name} value"), &shown, "m", 56.0);
    split_row(ui, 20.0, field, |ui| {
        ui.allocate_ui(vec2(NAME_WIDTH, 20.0), |ui| {
            ui.set_width(NAME_WIDTH);
            ui.label(name);
        });
        ui.spacing_mut().slider_width = ui.available_width() - 4.0;
        ui.spacing_mut().interact_size.y = 15.0;
        let slider = Slider::new(&mut length_m, 0.0..=slider_end_m)
            .show_value(false)
            .max_decimals(2)
            .clamping(SliderClamping::Edits);
        ui.add(slider).accessible_name(name);
    });
    typed.and_then(|text| typed_number(&text)).unwrap_or(length_m)
}
