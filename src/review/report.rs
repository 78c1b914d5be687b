//! A review as one HTML page, with its pictures inside. The template escapes every name and note.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use egui::{Theme, Ui};

use super::shot::as_tall_as_needed;
use crate::analysis::{findings_with_causes, findings_with_remedies};
use crate::app::stills::{self, Destination, ImageError, Scene};
use crate::diagnosis::{Finding, Severity};
use crate::formats::parameters::line;
use crate::formats::{file, png};
use crate::session::{Chart, Review, Setting};
use crate::sim::{Owner, Run};

/// Twice the page's width in pixels, for sharp screens and for print.
const PICTURE_WIDTH: usize = 1880;
/// The height of the row of maps, and of each plot, in points.
const MAPS_HEIGHT: f32 = 380.0;
const PLOT_HEIGHT: f32 = 108.0;

#[derive(Template)]
#[template(path = "report.html", config = "src/review/askama.toml")]
struct ReportPage<'a> {
    review: &'a Review,
    metrics: Vec<Metric>,
    findings: Vec<Finding>,
    findings_before: Vec<Finding>,
    /// The values that are not the default, or have changed.
    notable_settings: Vec<Setting>,
    other_settings: Vec<Setting>,
    /// The tuning, as a line for a chat.
    line: String,
    /// The text of the driver file, unless it is the user's own and they have not asked to share it.
    code: Option<&'a str>,
    /// A PNG in Base64.
    maps: String,
    /// A PNG in Base64. `None` if the run has no frames.
    plots: Option<String>,
}

impl ReportPage<'_> {
    /// A driver file's help is its comments, which are as private as the rest of its code.
    fn help_for(&self, setting: &Setting) -> &'static str {
        let is_withheld =
            self.code.is_none() && self.review.run.scenario.setup.tuning.is_own_code();
        if is_withheld && setting.param.owner() == Owner::Driver {
            ""
        } else {
            setting.param.spec().help
        }
    }

    /// How far into the run a finding is.
    fn distance_text(run: &Run, finding: &Finding) -> String {
        let frame = run.frames.get(finding.frame);
        figure_text(frame.map(|frame| frame.tracking.distance_m), 0, "m")
    }

    /// The style sheet's class for a finding's tag.
    fn severity_class(finding: &Finding) -> &'static str {
        match finding.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        }
    }
}

/// A row of the table of metrics.
struct Metric {
    name: &'static str,
    now: String,
    /// `None` if there is no run to compare with.
    before: Option<String>,
}

/// A number with its unit, or a dash if there is none.
fn figure_text(figure: Option<f64>, decimals: usize, unit: &str) -> String {
    figure.map_or("–".into(), |figure| format!("{figure:.decimals$} {unit}"))
}

/// The name and the text of each metric of one of a review's runs.
fn metrics_of(review: &Review, run: &Run) -> [(&'static str, String); 7] {
    let [time_name, worst_name, rms_name] = review.figure_names();
    let [time, worst, rms] = Review::figure_texts(run);
    let room_m = run.frames.iter().map(|frame| frame.tracking.room_m).reduce(f64::min);
    let sideways_g = run.summary.errors.is_some().then_some(run.summary.sideways_g);
    [
        ("Outcome", run.summary.ending.outcome.title().into()),
        (time_name, time),
        (worst_name, worst),
        (rms_name, rms),
        ("Least room beside the car", figure_text(room_m, 2, "m")),
        ("Most sideways acceleration", figure_text(sideways_g, 2, "g")),
        ("Ideal time, at the car's limits", figure_text(run.ideal_time_s, 2, "s")),
    ]
}

fn metrics(review: &Review) -> Vec<Metric> {
    let mut metrics = Vec::new();
    for (name, now) in metrics_of(review, &review.run) {
        metrics.push(Metric { name, now, before: None });
    }
    if let Some(before) = &review.before {
        for (metric, (_, text)) in metrics.iter_mut().zip(metrics_of(review, &before.run)) {
            metric.before = Some(text);
        }
    }
    metrics
}

/// Draws something as wide as the page, and gives it as a PNG in Base64.
fn picture(mut draw: impl FnMut(&mut Ui)) -> String {
    let image = as_tall_as_needed(Theme::Light, PICTURE_WIDTH, |ui| {
        egui::Frame::new().fill(ui.visuals().panel_fill).inner_margin(8).show(ui, &mut draw);
    });
    let mut bytes = Vec::new();
    png::write(&mut bytes, image.resolution(), image.as_raw(), &Default::default())
        .expect("memory takes any picture");
    BASE64_STANDARD.encode(bytes)
}

fn maps_picture(review: &Review) -> String {
    picture(|ui| stills::card_maps(ui, review, MAPS_HEIGHT))
}

fn plots_picture(review: &Review) -> Option<String> {
    if review.run.frames.is_empty() {
        return None;
    }
    Some(picture(|ui| stills::card_plots(ui, review, &Chart::READY_MADE, PLOT_HEIGHT)))
}

/// Writes the page, and gives the review that it shows.
pub fn report(scene: &Scene, to: Destination) -> Result<Review, ImageError> {
    file::check_writable(to.path, to.inputs)?;
    let review = Review::seen_in(&scene.session, &scene.view)?;
    // The search for remedies takes about as long as the pictures do.
    let (with_remedies, (maps, plots)) = rayon::join(
        || findings_with_remedies(&review.run, review.unit),
        || (maps_picture(&review), plots_picture(&review)),
    );
    let findings_before = match &review.before {
        Some(before) => findings_with_causes(&before.run, review.unit),
        None => Vec::new(),
    };
    let (notable_settings, other_settings) =
        review.settings().into_iter().partition(Setting::stands_out);
    let tuning = &scene.session.scenario.setup.tuning;
    let shared = tuning.as_file().filter(|_| scene.view.shares_code || !tuning.is_own_code());
    let page = ReportPage {
        review: &review,
        metrics: metrics(&review),
        findings: with_remedies,
        findings_before,
        notable_settings,
        other_settings,
        line: line::write(tuning),
        code: shared.map(|tuning| tuning.file().text()),
        maps,
        plots,
    };
    file::write(to.path, to.inputs, |file| page.write_into(file))?;
    Ok(review)
}
