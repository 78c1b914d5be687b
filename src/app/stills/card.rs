//! The review card: all that it takes to decide on a tuning, in one picture for a chat.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Color32, FontId, Frame, Label, Layout, Rect, RichText, Sense, Ui, vec2};

use super::verdict;
use crate::app::map::figures::{close_camera, close_look, overview};
use crate::app::plots;
use crate::app::theme::{self, Palette};
use crate::app::widgets::{caption, heading, split_row};
use crate::diagnosis::{Finding, Severity};
use crate::session::{Chart, Review, Setting};
use crate::sim::Run;
use crate::telemetry::Outcome;

/// The width of the card, in points. At 1200 pixels the smallest text is 14 high.
pub const CARD_WIDTH: f32 = 940.0;
const GAP: f32 = 8.0;
const MAX_FINDINGS: usize = 3;
const MAX_NOTES: usize = 6;
/// A place is called a bend if it curves by more than this, in radians to the metre.
const MIN_BEND_CURVATURE: f64 = 0.003;

/// Draws the card. `spare` is height to fill beyond what it needs.
pub fn card(ui: &mut Ui, review: &Review, spare: f32) {
    let palette = Palette::of(ui);
    Frame::new().fill(palette.panel).inner_margin(16).show(ui, |ui| {
        ui.set_width(ui.available_width());
        title(ui, review);
        ui.add_space(4.0);
        verdict::banner(ui, review);
        for text in review.code_change().into_iter().chain(review.caveats()) {
            warning(ui, &text);
        }
        ui.add_space(4.0);
        card_maps(ui, review, 270.0 + spare);
        card_plots(ui, review, &[Chart::Curvature, Chart::Speed, Chart::Error], 82.0);
        ui.add_space(6.0);
        ui.columns(2, |columns| {
            for (ui, contents) in columns.iter_mut().zip([findings, values]) {
                ui.with_layout(Layout::top_down(Align::Min), |ui| contents(ui, review));
            }
        });
    });
}

fn title(ui: &mut Ui, review: &Review) {
    let made_by = |ui: &mut Ui| {
        ui.label(caption("Simulated by splinetune"));
    };
    let road = RichText::new(review.road()).font(theme::bold(20.0)).color(Palette::of(ui).strong);
    split_row(ui, 26.0, made_by, |ui| {
        ui.add(Label::new(road).truncate());
    });
    ui.label(RichText::new(review.setting()).size(13.0));
}

fn warning(ui: &mut Ui, text: &str) {
    let colour = Palette::of(ui).warning;
    Frame::new().fill(colour.gamma_multiply(0.13)).corner_radius(4).inner_margin(6).show(
        ui,
        |ui| {
            ui.set_width(ui.available_width());
            ui.label(RichText::new(format!("{text}.")).color(colour));
        },
    );
}

/// The whole route, and beside it the worst place, before and after.
pub fn card_maps(ui: &mut Ui, review: &Review, height: f32) {
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let size = vec2(whole.width() * if review.before.is_some() { 0.27 } else { 0.38 }, height);
    let Some((camera, (frame, of_before))) = close_camera(review, size).zip(review.place()) else {
        overview(ui, whole, review, None);
        return;
    };
    let after_rect = Rect::from_min_size(whole.right_top() - vec2(size.x, 0.0), size);
    let mut left_of_close_looks = after_rect.left();
    let at_m = frame.tracking.distance_m;
    if let Some(before) = &review.before {
        let before_rect =
            Rect::from_min_size(whole.right_top() - vec2(size.x + (size.x + GAP), 0.0), size);
        left_of_close_looks = before_rect.left();
        let mut look = |when: &str, rect: Rect, run: &Run, is_worst: bool| {
            let title =
                format!("{when}, at {at_m:.0} m{}", if is_worst { ": its worst" } else { "" });
            close_look(ui, rect, review, camera, run, is_worst, &title);
        };
        look("Before", before_rect, &before.run, of_before);
        look("After", after_rect, &review.run, !of_before);
    } else {
        let what = match review.run.summary.ending.outcome {
            Outcome::Finished if frame.tracking.curvature.abs() > MIN_BEND_CURVATURE => {
                "The worst bend"
            }
            Outcome::Finished => "The worst place",
            outcome => outcome.title(),
        };
        let title = format!("{what}, at {at_m:.0} m");
        close_look(ui, after_rect, review, camera, &review.run, !of_before, &title);
    }
    overview(ui, whole.with_max_x(left_of_close_looks - GAP), review, Some((camera, size)));
}

/// Plots the run and the one before, if the car has moved.
pub fn card_plots(ui: &mut Ui, review: &Review, charts: &[Chart], chart_height: f32) {
    if !review.run.frames.is_empty() {
        ui.scope(|ui| plots::of_review(ui, review, charts, chart_height));
    }
}

/// A paragraph whose first words are bold and coloured.
fn headed_text(first: &str, colour: Color32, rest: &str, palette: &Palette) -> LayoutJob {
    let mut job = LayoutJob::default();
    job.append(first, 0.0, TextFormat::simple(theme::bold(12.0), colour));
    job.append(rest, 5.0, TextFormat::simple(FontId::proportional(12.0), palette.text));
    job.wrap.max_rows = 4;
    job
}

fn findings(ui: &mut Ui, review: &Review) {
    let palette = Palette::of(ui);
    ui.set_max_width(ui.available_width() - 20.0);
    ui.label(heading(ui, if review.before.is_some() { "Findings, after" } else { "Findings" }));
    let harmful = review.findings.iter().filter(|finding| finding.does_harm()).count();
    if harmful == 0 {
        ui.label(RichText::new("Nothing that does harm.").size(12.0));
    }
    let shown = if harmful == 0 { MAX_FINDINGS - 1 } else { harmful.min(MAX_FINDINGS) };
    for Finding { kind, severity, message, .. } in review.findings.iter().take(shown) {
        let title =
            format!("{}{}.", kind.title, if *severity == Severity::Note { " (minor)" } else { "" });
        ui.label(headed_text(&title, palette.severity(*severity), message, palette));
    }
    let rest: Vec<_> = review
        .findings
        .iter()
        .skip(shown)
        .map(|finding| finding.kind.title.to_lowercase())
        .collect();
    if !rest.is_empty() {
        ui.label(caption(format!("Also: {}.", rest.join(", "))));
    }
    notes(ui, review);
}

fn notes(ui: &mut Ui, review: &Review) {
    let palette = Palette::of(ui);
    let notes = review.session.notes();
    if notes.is_empty() {
        return;
    }
    ui.add_space(4.0);
    ui.label(heading(ui, "Notes"));
    for bookmark in notes.iter().take(MAX_NOTES) {
        ui.label(headed_text(
            &format!("At {:.0} m.", bookmark.distance_m),
            palette.strong,
            &bookmark.note,
            palette,
        ));
    }
    if notes.len() > MAX_NOTES {
        ui.label(caption(format!("And {} more.", notes.len() - MAX_NOTES)));
    }
}

/// Lists the parameters that are not at their defaults or have changed, in two columns.
fn values(ui: &mut Ui, review: &Review) {
    let settings: Vec<_> = review.settings().into_iter().filter(Setting::stands_out).collect();
    let title = if settings.iter().any(|setting| setting.before.is_some()) {
        "Values that are not the default, or have changed"
    } else {
        "Values that are not the default"
    };
    ui.label(heading(ui, title));
    if settings.is_empty() {
        ui.label(RichText::new("None: every value is its default.").size(12.0));
    }
    ui.spacing_mut().item_spacing.y = 2.0;
    let rows = settings.len().div_ceil(2).max(1);
    ui.columns(2, |columns| {
        for (ui, settings) in columns.iter_mut().zip(settings.chunks(rows)) {
            for setting in settings {
                let text = setting_text(setting, Palette::of(ui));
                ui.with_layout(Layout::top_down(Align::Min), |ui| ui.label(text));
            }
        }
    });
}

/// A parameter's name, its value before if that differs, its value and its unit.
fn setting_text(setting: &Setting, palette: &Palette) -> LayoutJob {
    let spec = setting.param.spec();
    let plain = |colour| TextFormat::simple(FontId::proportional(11.5), colour);
    let name_colour = if setting.needs_code { palette.warning } else { palette.weak };
    let mut job = LayoutJob::default();
    job.append(&format!("{} ", spec.name), 0.0, plain(name_colour));
    if let Some(before) = &setting.before {
        let before = format!("{}\u{a0}→\u{a0}", setting.text_of(before));
        job.append(&before, 2.0, plain(palette.before));
    }
    let value = setting.text_of(&setting.value);
    job.append(&value, 2.0, TextFormat::simple(theme::bold(11.5), palette.strong));
    let unit = format!("\u{a0}{}", spec.unit.symbol());
    job.append(&unit, 0.0, TextFormat::simple(theme::small(), palette.weak));
    job
}
