//! The banner of the review card: whether the run passes, why, and its key figures.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Frame, Label, Layout, RichText, Ui, vec2};
use lucide_icons::Icon;

use crate::app::theme::{self, Palette};
use crate::app::widgets::{caption, change, change_colour, differences};
use crate::session::Review;
use crate::sim::{KeyFigure, Run};
use crate::telemetry::Outcome;

/// The word for a verdict.
pub fn word(passes: bool) -> &'static str {
    if passes { "Pass" } else { "Fail" }
}

pub fn banner(ui: &mut Ui, review: &Review) {
    let palette = Palette::of(ui);
    let passes = review.passes(&review.run);
    let icon = if passes { Icon::CircleCheck } else { Icon::CircleX };
    let colour = if passes { palette.pass } else { palette.fail };
    let frame = Frame::new().fill(colour.gamma_multiply(0.1)).corner_radius(6).inner_margin(10);
    frame.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let figure_width = if review.before.is_some() { 136.0 } else { 112.0 };
        let reason_width = ui.available_width() - 60.0 - 3.0 * figure_width;
        ui.horizontal_top(|ui| {
            column(ui, 36.0, |ui| {
                ui.label(RichText::new(icon.unicode()).font(theme::icons(32.0)).color(colour));
            });
            column(ui, reason_width, |ui| {
                ui.label(RichText::new(word(passes)).font(theme::bold(20.0)).color(colour));
                reasons(ui, review);
            });
            for figure in KeyFigure::ALL {
                column(ui, figure_width, |ui| key_figure(ui, review, figure));
            }
        });
    });
}

fn column(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
        ui.set_width(width);
        contents(ui);
    });
}

/// Says why the run passes or fails, and the same of the run before.
fn reasons(ui: &mut Ui, review: &Review) {
    ui.label(RichText::new(format!("{}.", review.reason(&review.run))).size(13.0));
    if let Some(before) = &review.before {
        let verdict = word(review.passes(&before.run));
        let reason = review.reason(&before.run);
        let text = format!("Before ({}): {verdict}. {reason}.", before.name);
        ui.label(caption(text).color(Palette::of(ui).before));
    }
}

fn key_figure(ui: &mut Ui, review: &Review, figure: KeyFigure) {
    let palette = Palette::of(ui);
    let run = &*review.run;
    ui.label(caption(figure.name(run)));
    ui.label(RichText::new(figure.text(run)).font(theme::bold(20.0)).color(palette.strong));
    if let Some(before) = &review.before
        && let Some(text) = comparison(figure, run, &before.run, palette)
    {
        ui.add(Label::new(text).extend());
    }
}

/// What a figure was before and, if the runs can be compared, how much it has changed.
fn comparison(figure: KeyFigure, run: &Run, before: &Run, palette: &Palette) -> Option<LayoutJob> {
    // A run that was cut short may have had no time to stray.
    let cut_short = matches!(
        before.summary.ending.outcome,
        Outcome::Collided | Outcome::Stalled | Outcome::DriverError
    );
    let was = match (figure, figure.value(before)) {
        (KeyFigure::Time, None) => "did not finish before".into(),
        (_, None) => return None,
        (KeyFigure::WorstError | KeyFigure::RmsError, _) if cut_short => return None,
        (_, Some(_)) => format!("was {}", figure.text(before)),
    };
    let mut job = LayoutJob::default();
    job.append(&was, 0.0, TextFormat::simple(theme::small(), palette.before));
    if differences(run, before).is_some() {
        // The change is between the figures as they are printed, so that the three add up.
        let printed = |run: &Run| (figure.value(run).unwrap_or_default() * 100.0).round() / 100.0;
        let difference = printed(run) - printed(before);
        let format = TextFormat::simple(theme::small(), change_colour(palette, difference));
        job.append(&change(difference, figure.unit()), 6.0, format);
    }
    Some(job)
}
