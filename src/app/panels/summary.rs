//! The verdict on the run, and its change from the initial tuning.

use egui::{Label, RichText, Sense, Ui, vec2};
use lucide_icons::Icon;

use crate::app::theme::{self, Palette};
use crate::app::widgets::{caption, change, change_colour, differences};
use crate::app::{Command, Workspace};
use crate::jobs::Driven;
use crate::telemetry::Outcome;

const HEIGHT: f32 = 38.0;

pub fn summary(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    let palette = Palette::of(ui);
    ui.horizontal(|ui| {
        ui.set_height(HEIGHT);
        match (work.driven(), work.failure()) {
            (Some(driven), _) => {
                figures(ui, driven, work.session().initial_tuning_name(), commands)
            }
            (None, Some(error)) => drop(ui.add(
                Label::new(RichText::new(format!("No run: {error}")).color(palette.fail)).wrap(),
            )),
            (None, None) => drop(ui.weak("Driving…")),
        }
    });
    if work.busy() {
        let rect = ui.min_rect();
        ui.painter().hline(ui.max_rect().x_range(), rect.bottom() + 4.0, (2.0, palette.accent));
    }
}

/// A figure with a line under it, in a cell that keeps its width as the figure changes.
fn cell(ui: &mut Ui, width: f32, figure: RichText, under: impl FnOnce(&mut Ui)) -> egui::Response {
    let (rect, _) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::hover());
    let mut ui = ui.new_child(
        egui::UiBuilder::new().max_rect(rect).layout(egui::Layout::top_down(egui::Align::Min)),
    );
    ui.spacing_mut().item_spacing = vec2(4.0, 1.0);
    ui.spacing_mut().interact_size.y = 14.0;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    let response = ui.add(Label::new(figure.font(theme::bold(17.0))).sense(Sense::CLICK));
    ui.horizontal(under);
    response
}

/// `initial` is the name of the tuning that the run is compared with.
fn figures(
    ui: &mut Ui,
    Driven { run, in_game, .. }: &Driven,
    initial: &str,
    commands: &mut Vec<Command>,
) {
    let palette = Palette::of(ui);
    let outcome = run.summary.ending.outcome;
    let bound_m = run.scenario.setup.conditions.error_bound;
    let (symbol, verdict, colour) = if run.passed() {
        (Icon::CircleCheck, "Pass", palette.pass)
    } else {
        (Icon::CircleX, "Fail", palette.fail)
    };
    let reason = match (run.failure(), run.summary.overshoot_words()) {
        (Some(failure), _) => failure.title(),
        (None, Some(overshoot)) => format!("Finished, {overshoot}"),
        (None, None) => format!("Finished, within {bound_m} m"),
    };
    ui.label(RichText::new(symbol.unicode()).font(theme::icons(24.0)).color(colour));
    let width = ((ui.available_width() - 150.0) / 4.4).clamp(80.0, 150.0);
    cell(ui, 150.0, RichText::new(verdict).color(colour), |ui| drop(ui.label(caption(reason))))
        .on_hover_text(format!(
            "{}. ErrorBound and RunOff are under Conditions.",
            run.reason(f64::INFINITY)
        ));

    let Some(errors) = run.summary.errors else { return };
    let changes = in_game.as_ref().and_then(|in_game| differences(run, in_game));
    let lapped = outcome == Outcome::Finished
        && run.course.as_ref().is_some_and(|course| course.route.closed);
    let roomy = ui.available_width() > 2.0 * width + 70.0;
    let mut stat = |index: usize, value: f64, unit: &str, name: &str| {
        cell(ui, width, RichText::new(format!("{value:.2} {unit}")).color(palette.strong), |ui| {
            ui.label(caption(name));
            if let Some(changes) = changes {
                ui.label(
                    caption(change(changes[index], unit))
                        .color(change_colour(palette, changes[index])),
                );
            }
        })
    };
    let time = stat(0, run.summary.ending.time_s, "s", if lapped { "lap" } else { "time" });
    let worst = stat(1, errors.max_m, "m", "worst");
    if roomy {
        stat(2, errors.rms_m, "m", "rms");
    }
    if let Some(ideal_s) = run.ideal_time_s {
        time.on_hover_text(format!(
            "The ideal lap, at this car's limits and MaxSpeed, takes {ideal_s:.2} s."
        ));
    }
    let mut about_worst = "The furthest from the centre line. Click to go there.".to_string();
    if let Some(join) = run.summary.join {
        about_worst += &format!(
            " {} Once it had settled, its worst was {:.2} m.",
            join.sentence(),
            errors.settled_m
        );
    }
    if worst.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(about_worst).clicked() {
        commands.push(Command::SeekWorst);
    }

    let against = match in_game {
        None => return,
        Some(_) if changes.is_some() => format!("against\n{initial}"),
        Some(in_game) => {
            format!("{initial}:\n{}", in_game.summary.ending.outcome.title().to_lowercase())
        }
    };
    if ui.available_width() > 50.0 {
        ui.add(Label::new(caption(against)).extend()).on_hover_text(
            "The tuning that you came in with. The Tune menu goes back to it, or pins this one.",
        );
    }
}
