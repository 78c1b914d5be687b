//! The route through a network, its lane, and how it is made drivable.

use egui::{Button, Slider, Ui};

use crate::app::tools::Tool;
use crate::app::widgets::{caption, heading, split_row, typed_field};
use crate::app::{Command, Workspace};
use crate::course::RouteChoice;
use crate::road::{Lane, Shaping, Survey};
use crate::session::Edit;

/// It takes no room on a road that is driven just as its file has it.
pub fn route(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    let scenario = &work.session().scenario;
    let (choice, size) = (&scenario.route, scenario.setup.vehicle.size());
    let treatment = choice.treatment(&scenario.network, size);
    if work.tool != Tool::Route && choice.via.is_empty() && !treatment.reshapes() {
        return;
    }
    let mut changed = None;
    let buttons = |ui: &mut Ui| {
        let choosing = work.tool == Tool::Route;
        if ui
            .add(Button::new(if choosing { "Done" } else { "Choose" }).small().selected(choosing))
            .on_hover_text("Click a start and a goal on the map")
            .clicked()
        {
            commands.push(Command::Tool(if choosing { Tool::Look } else { Tool::Route }));
        }
        if !choice.via.is_empty() && ui.small_button("Clear stops").clicked() {
            changed = Some(choice.through(Vec::new()));
        }
    };
    let length = work
        .run()
        .and_then(|run| run.course.as_ref())
        .map(|course| format!("{:.0} m", course.centre_line.length_m()));
    split_row(ui, 20.0, buttons, |ui| {
        ui.label(heading(ui, "Route"));
        ui.label(caption(length.unwrap_or("none".into())));
    });
    ui.horizontal(|ui| {
        ui.label("Lane");
        for &lane in Lane::ALL {
            if ui.add(Button::new(lane.name()).small().selected(lane == treatment.lane)).clicked() {
                changed = Some(RouteChoice { lane: Some(lane), ..choice.clone() });
            }
        }
    });

    if treatment.survey == Survey::Game {
        ui.label(caption("An Unreal road is never smoothed, since the game would not."));
    } else {
        let Shaping { mut smooth_m, mut round_m } = treatment.shaping;
        length_row(
            ui,
            "Smooth within",
            &mut smooth_m,
            [5.0 * f64::from(size), Shaping::MOST.smooth_m],
        );
        length_row(
            ui,
            "Round corners to",
            &mut round_m,
            [30.0 * f64::from(size), Shaping::MOST.round_m],
        );
        let shaping = Shaping { smooth_m, round_m };
        if shaping != treatment.shaping {
            changed = Some(RouteChoice { shaping: Some(shaping), ..choice.clone() });
        } else if choice.shaping.is_none() && shaping != Shaping::default() {
            ui.label(caption("It was smoothed and rounded on opening, so that a car can drive it. The thin line is the original."));
        }
    }
    commands.extend(changed.map(|route| Edit::Route(route).into()));
    ui.separator();
}

/// `most_m` is the end of its slider, and the most that may be typed.
fn length_row(ui: &mut Ui, name: &str, value_m: &mut f64, most_m: [f64; 2]) {
    let (shown, mut typed) = (value_m.to_string(), None);
    split_row(
        ui,
        20.0,
        |ui| typed = typed_field(ui, &format!("{name} value"), &shown, "m", 56.0),
        |ui| {
            ui.allocate_ui(egui::vec2(104.0, 20.0), |ui| {
                ui.set_width(104.0);
                ui.label(name);
            });
            ui.spacing_mut().slider_width = ui.available_width() - 4.0;
            ui.spacing_mut().interact_size.y = 15.0;
            let slider = Slider::new(value_m, 0.0..=most_m[0])
                .show_value(false)
                .max_decimals(2)
                .clamping(egui::SliderClamping::Edits);
            ui.add(slider).accessible_name(name);
        },
    );
    *value_m = typed
        .and_then(|text| crate::app::widgets::typed_number(&text))
        .map_or(*value_m, |typed| typed.clamp(0.0, most_m[1]));
}
