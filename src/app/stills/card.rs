//! The review card: all that it takes to decide on a tuning, in one picture for a chat.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Color32, FontId, Frame, Label, Layout, Rect, RichText, Sense, Ui, vec2};
use lucide_icons::Icon;

use crate::app::map::figures::{close_camera, close_look, overview};
use crate::app::plots;
use crate::app::theme::{self, Palette};
use crate::app::widgets::{caption, change, change_colour, differences, heading, split_row};
use crate::diagnosis::{Finding, Severity};
use crate::session::{Chart, Review, Setting};
use crate::sim::Run;
use crate::telemetry::Outcome;

/// In points. At 1200 pixels the smallest text is 14 high.
pub const CARD_WIDTH: f32 = 940.0;
const GAP: f32 = 8.0;
const MAX_FINDINGS: usize = 3;
const MAX_NOTES: usize = 6;
/// A place is called a bend if it curves by more than this, in radians to the metre.
const MIN_BEND_CURVATURE: f64 = 0.003;

/// `spare` is height to fill beyond what it needs.
pub fn card(ui: &mut Ui, review: &Review, spare: f32) {
    let palette = Palette::of(ui);
    Frame::new().fill(palette.panel).inner_margin(16).show(ui, |ui| {
        ui.set_width(ui.available_width());
        title(ui, review);
        ui.add_space(4.0);
        verdict(ui, review);
        for text in review.code_change().into_iter().chain(review.caveats()) {
            Frame::new()
                .fill(palette.warning.gamma_multiply(0.13))
                .corner_radius(4)
                .inner_margin(6)
                .show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    ui.label(RichText::new(format!("{text}.")).color(palette.warning));
                });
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
    let made_by = |ui: &mut Ui| _ = ui.label(caption("Simulated by splinetune"));
    split_row(ui, 26.0, made_by, |ui| {
        ui.add(
            Label::new(
                RichText::new(review.road()).font(theme::bold(20.0)).color(Palette::of(ui).strong),
            )
            .truncate(),
        );
    });
    ui.label(RichText::new(review.setting()).size(13.0));
}

fn verdict(ui: &mut Ui, review: &Review) {
    let (palette, run) = (Palette::of(ui), &*review.run);
    let word = |passes: bool| match passes {
        true => (Icon::CircleCheck, "Pass", palette.pass),
        false => (Icon::CircleX, "Fail", palette.fail),
    };
    let (symbol, verdict, colour) = word(review.passes(run));
    let before = review.before.as_ref();
    // Between the figures as they are printed, so that the three add up.
    let printed = |run: &Run, index: usize| {
        (Review::figures(run)[index].unwrap_or_default() * 100.0).round() / 100.0
    };
    let comparable = before.filter(|before| differences(run, &before.run).is_some());
    let changes = comparable
        .map(|before| [0, 1, 2].map(|index| printed(run, index) - printed(&before.run, index)));
    let (now, earlier) =
        (Review::figure_texts(run), before.map(|before| Review::figure_texts(&before.run)));
    let figure = |ui: &mut Ui, index: usize| {
        ui.label(caption(review.figure_names()[index]));
        ui.label(RichText::new(&now[index]).font(theme::bold(20.0)).color(palette.strong));
        // A run that was cut short may have had no time to stray.
        let cut_short = before.is_some_and(|before| {
            matches!(
                before.run.summary.ending.outcome,
                Outcome::Collided | Outcome::Stalled | Outcome::DriverError
            )
        });
        let Some(earlier) = earlier.as_ref().filter(|_| index == 0 || !cut_short) else { return };
        let had_figure = before.is_some_and(|before| Review::figures(&before.run)[index].is_some());
        let was = match index {
            _ if had_figure => format!("was {}", earlier[index]),
            0 => "did not finish before".into(),
            _ => return,
        };
        let mut job = LayoutJob::default();
        job.append(&was, 0.0, TextFormat::simple(theme::small(), palette.before));
        if let Some(changes) = changes {
            let format = TextFormat::simple(theme::small(), change_colour(palette, changes[index]));
            job.append(&change(changes[index], if index == 0 { "s" } else { "m" }), 6.0, format);
        }
        ui.add(Label::new(job).extend());
    };

    Frame::new().fill(colour.gamma_multiply(0.1)).corner_radius(6).inner_margin(10).show(
        ui,
        |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let (width, figure_width) =
                (ui.available_width(), if before.is_some() { 136.0 } else { 112.0 });
            ui.horizontal_top(|ui| {
                let column = |ui: &mut Ui, width: f32, contents: &dyn Fn(&mut Ui)| {
                    ui.allocate_ui_with_layout(
                        vec2(width, 0.0),
                        Layout::top_down(Align::Min),
                        |ui| {
                            ui.set_width(width);
                            contents(ui);
                        },
                    );
                };
                column(ui, 36.0, &|ui| {
                    _ = ui.label(
                        RichText::new(symbol.unicode()).font(theme::icons(32.0)).color(colour),
                    )
                });
                column(ui, width - 60.0 - 3.0 * figure_width, &|ui| {
                    ui.label(RichText::new(verdict).font(theme::bold(20.0)).color(colour));
                    ui.label(RichText::new(format!("{}.", review.reason(run))).size(13.0));
                    if let Some(before) = before {
                        let (_, verdict, _) = word(review.passes(&before.run));
                        ui.label(
                            caption(format!(
                                "Before ({}): {verdict}. {}.",
                                before.name,
                                review.reason(&before.run)
                            ))
                            .color(palette.before),
                        );
                    }
                });
                (0..3).for_each(|index| column(ui, figure_width, &|ui| figure(ui, index)));
            });
        },
    );
}

/// The whole route, and beside it the worst place, before and after.
pub fn card_maps(ui: &mut Ui, review: &Review, height: f32) {
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let size = vec2(whole.width() * if review.before.is_some() { 0.27 } else { 0.38 }, height);
    let Some((camera, (frame, of_before))) = close_camera(review, size).zip(review.place()) else {
        return overview(ui, whole, review, None);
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

pub fn card_plots(ui: &mut Ui, review: &Review, charts: &[Chart], each: f32) {
    if !review.run.frames.is_empty() {
        ui.scope(|ui| plots::of_review(ui, review, charts, each));
    }
}

fn two_tone(first: &str, colour: Color32, rest: &str, palette: &Palette) -> LayoutJob {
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
        ui.label(two_tone(&title, palette.severity(*severity), message, palette));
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

    let notes = review.session.notes();
    if !notes.is_empty() {
        ui.add_space(4.0);
        ui.label(heading(ui, "Notes"));
    }
    for bookmark in notes.iter().take(MAX_NOTES) {
        ui.label(two_tone(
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

fn values(ui: &mut Ui, review: &Review) {
    let palette = Palette::of(ui);
    let settings: Vec<_> = review.settings().into_iter().filter(Setting::stands_out).collect();
    let changed = settings.iter().any(|setting| setting.before.is_some());
    ui.label(heading(
        ui,
        if changed {
            "Values that are not the default, or have changed"
        } else {
            "Values that are not the default"
        },
    ));
    if settings.is_empty() {
        ui.label(RichText::new("None: every value is its default.").size(12.0));
    }
    let line = |ui: &mut Ui, setting: &Setting| {
        let Setting { param, value, before, needs_code, .. } = setting;
        let (mut job, font) = (LayoutJob::default(), FontId::proportional(11.5));
        let name = format!("{} ", param.spec().name);
        job.append(
            &name,
            0.0,
            TextFormat::simple(
                font.clone(),
                if *needs_code { palette.warning } else { palette.weak },
            ),
        );
        if let Some(before) = before {
            job.append(
                &format!("{}\u{a0}→\u{a0}", setting.text_of(before)),
                2.0,
                TextFormat::simple(font, palette.before),
            );
        }
        job.append(
            &setting.text_of(value),
            2.0,
            TextFormat::simple(theme::bold(11.5), palette.strong),
        );
        job.append(
            &format!("\u{a0}{}", param.spec().unit.symbol()),
            0.0,
            TextFormat::simple(theme::small(), palette.weak),
        );
        ui.with_layout(Layout::top_down(Align::Min), |ui| ui.label(job));
    };
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.columns(2, |columns| {
        for (ui, settings) in
            columns.iter_mut().zip(settings.chunks(settings.len().div_ceil(2).max(1)))
        {
            settings.iter().for_each(|setting| line(ui, setting));
        }
    });
}
