//! A review as one HTML page, with its pictures inside. The template escapes every name and note.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use egui::{Theme, Ui};

use super::shot::to_height;
use crate::analysis::{findings, findings_with_remedies};
use crate::app::stills::{self, Destination, ImageError, Scene};
use crate::diagnosis::Finding;
use crate::formats::parameters::line;
use crate::formats::{file, png};
use crate::session::{Chart, Review, Setting};
use crate::sim::Run;

/// Twice the page's width, for sharp screens and for print.
const PICTURE_WIDTH: usize = 1880;

#[derive(Template)]
#[template(path = "report.html", config = "src/review/askama.toml")]
struct Page<'a> {
    review: &'a Review,
    /// A name, the figure now, and the one before.
    metrics: Vec<(&'static str, String, Option<String>)>,
    findings: Vec<Finding>,
    findings_before: Vec<Finding>,
    /// Those that stand out, then the rest.
    settings: [Vec<Setting>; 2],
    line: String,
    /// Each is a PNG in Base64.
    maps: String,
    plots: Option<String>,
}

impl Page<'_> {
    fn distance_m(run: &Run, finding: &Finding) -> String {
        run.frames
            .get(finding.frame)
            .map_or("–".into(), |frame| format!("{:.0} m", frame.tracking.distance_m))
    }
}

fn picture(mut draw: impl FnMut(&mut Ui)) -> String {
    let image = to_height(Theme::Light, PICTURE_WIDTH, |ui| {
        egui::Frame::new().fill(ui.visuals().panel_fill).inner_margin(8).show(ui, &mut draw);
    });
    let mut bytes = Vec::new();
    png::write(&mut bytes, image.resolution(), image.as_raw(), &Default::default())
        .expect("memory takes any picture");
    BASE64_STANDARD.encode(bytes)
}

fn metrics(review: &Review) -> Vec<(&'static str, String, Option<String>)> {
    let of = |run: &Run| {
        let or_dash = |text: Option<String>| text.unwrap_or("–".into());
        let room_m = run.frames.iter().map(|frame| frame.tracking.room_m).reduce(f64::min);
        let [time, worst, rms] = Review::figure_texts(run);
        [
            run.summary.ending.outcome.title().into(),
            time,
            worst,
            rms,
            or_dash(room_m.map(|room_m| format!("{room_m:.2} m"))),
            or_dash(run.summary.errors.map(|_| format!("{:.2} g", run.summary.sideways_g))),
            or_dash(run.ideal_time_s.map(|time_s| format!("{time_s:.2} s"))),
        ]
    };
    let [time, worst, rms] = review.figure_names();
    let names = [
        "Outcome",
        time,
        worst,
        rms,
        "Least room beside the car",
        "Most sideways acceleration",
        "Ideal time, at the car's limits",
    ];
    let before = review.before.as_ref().map(|before| of(&before.run));
    let rows = names.into_iter().zip(of(&review.run)).enumerate();
    rows.map(|(index, (name, now))| {
        (name, now, before.as_ref().map(|before| before[index].clone()))
    })
    .collect()
}

/// Writes the page, and gives what it is of.
pub fn report(scene: &Scene, to: Destination) -> Result<Review, ImageError> {
    let review = Review::seen_in(&scene.session, &scene.view)?;
    let plots = |ui: &mut Ui| stills::card_plots(ui, &review, &Chart::READY_MADE, 108.0);
    let (found, (maps, plots)) = rayon::join(
        || findings_with_remedies(&review.run, review.unit),
        || {
            (
                picture(|ui| stills::card_maps(ui, &review, 380.0)),
                (!review.run.frames.is_empty()).then(|| picture(plots)),
            )
        },
    );
    let settings: (Vec<_>, Vec<_>) = review.settings().into_iter().partition(Setting::stands_out);
    let page = Page {
        review: &review,
        metrics: metrics(&review),
        findings: found,
        findings_before: review
            .before
            .as_ref()
            .map(|before| findings(&before.run))
            .unwrap_or_default(),
        settings: settings.into(),
        line: line::write(&scene.session.scenario.setup.tuning),
        maps,
        plots,
    };
    file::write(to.path, to.inputs, |file| page.write_into(file))?;
    Ok(review)
}
