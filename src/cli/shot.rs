//! `shot`: the window, the map, a plot or the review card as a picture.

use std::path::PathBuf;

use egui::ColorImage;
use serde_json::json;

use super::picture::{Look, image_error, parse_size, wrote};
use super::remarks::Remarks;
use super::table_options::TableOptions;
use super::{Error, Input, Report};
use crate::app::Pane;
use crate::app::stills::{ImageError, Scene, Subject};
use crate::driver::Tuning;
use crate::formats::file;
use crate::params::nearest_name;
use crate::review;
use crate::session::{Chart, OpenedSession, Review};
use crate::telemetry::SignalGroup;

/// The width and height in pixels that each subject has unless `--size` is given.
const WINDOW_SIZE: [usize; 2] = [1600, 900];
const MAP_SIZE: [usize; 2] = [1200, 800];
const PLOT_SIZE: [usize; 2] = [1200, 450];

/// The arguments of `shot`.
#[derive(clap::Args)]
pub struct ShotArgs {
    /// The picture to write
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    /// window, card, map, or a plot: curvature, speed, error, steering, pedals, or any column of a trace
    #[arg(long, value_name = "WHAT", default_value = "window")]
    of: String,
    /// The frame under the cursor; else the session's, or the first
    #[arg(long, value_name = "N")]
    frame: Option<usize>,
    /// In pixels [default: 1600x900 for the window, and 1200 wide for the rest]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<[usize; 2]>,
    /// Show the table of conditions in place of the window's plots; any of the table's options implies this
    #[arg(long)]
    table: bool,
    #[command(flatten)]
    look: Look,
    #[command(flatten)]
    remarks: Remarks,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    cells: TableOptions,
}

impl ShotArgs {
    pub fn execute(&self) -> Result<Report, Error> {
        let mut loaded = self.input.load()?;
        let subject = subject_named(&loaded.opened.session.scenario.setup.tuning, &self.of)?;
        self.remarks.apply(&mut loaded)?;
        self.cells.apply(&mut loaded.opened.session)?;
        file::check_writable(&self.output, &loaded.files)?;
        if let Some(frame) = self.frame {
            loaded.opened.view.frame = frame;
        }
        let scene = self.look.scene(&loaded);
        let image = self
            .draw(subject, &loaded.opened, &scene)
            .map_err(|error| image_error(&loaded, "--frame", error))?;
        let inside = self.look.save(&image, &scene, &self.output, &loaded.files)?;
        let json = json!({
            "file": self.output.to_string_lossy(),
            "width": image.width(),
            "height": image.height(),
            "road_inside": inside.road,
            "code_inside": inside.code,
        });
        Ok(Report::new(wrote(&self.output, inside), json, loaded.opened.all_warnings()))
    }

    fn draw(
        &self,
        subject: Subject,
        opened: &OpenedSession,
        scene: &Scene,
    ) -> Result<ColorImage, ImageError> {
        let size_or = |usual| self.size.unwrap_or(usual);
        match subject {
            Subject::Window => {
                let pane = if self.table || self.cells.any() { Pane::Table } else { Pane::Plots };
                review::window(opened.clone(), pane, self.frame, size_or(WINDOW_SIZE), scene.theme)
            }
            Subject::Map => review::part(scene, subject, self.frame, size_or(MAP_SIZE), None),
            Subject::Plot(_) => review::part(scene, subject, self.frame, size_or(PLOT_SIZE), None),
            Subject::Card => {
                let review = Review::seen_in(&scene.session, &scene.view)?;
                review::check_frame(self.frame, review.run.frames.len().saturating_sub(1))?;
                Ok(review::card(&review, scene.theme, self.size))
            }
        }
    }
}

/// What `--of` names. The plots that there are depend on the driver.
fn subject_named(driver: &Tuning, text: &str) -> Result<Subject, Error> {
    let mut subjects =
        vec![("window", Subject::Window), ("card", Subject::Card), ("map", Subject::Map)];
    for chart in Chart::READY_MADE {
        subjects.push((chart.title(), Subject::Plot(chart)));
    }
    for signal in SignalGroup::OF_A_RUN.into_iter().flat_map(|group| driver.signals_in(group)) {
        subjects.push((signal.column(), Subject::Plot(Chart::Signal(signal))));
    }
    let named = subjects.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
    if let Some((_, subject)) = named {
        return Ok(*subject);
    }
    let names = subjects.iter().map(|(name, _)| *name);
    let nearest = nearest_name(text, names).unwrap_or_default().to_lowercase();
    Err(Error::Usage(format!(
        "invalid value '{text}' for '--of': it needs window, card, map or the name of a plot; \
         the nearest is `{nearest}`"
    )))
}
