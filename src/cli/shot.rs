//! `shot`: the window, the map, a plot or the review card as a picture.

use std::path::PathBuf;

use serde_json::json;

use super::picture::{Look, Remarks, image_error, size, wrote};
use super::{Error, Input, Report};
use crate::app::Pane;
use crate::app::stills::Subject;
use crate::driver::Tuning;
use crate::formats::file;
use crate::params::nearest_name;
use crate::review;
use crate::session::{Chart, Review};
use crate::telemetry::{Signal, SignalGroup};

#[derive(clap::Args)]
pub struct Shot {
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
    #[arg(long, value_name = "WxH", value_parser = size)]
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
    cells: super::world_options::TableOptions,
}

impl Shot {
    pub fn execute(&self) -> Result<Report, Error> {
        let mut loaded = self.input.load()?;
        let of =
            subject(&loaded.opened.session.scenario.setup.tuning, &self.of).map_err(|why| {
                Error::Usage(format!("invalid value '{}' for '--of': {why}", self.of))
            })?;
        self.remarks.apply(&mut loaded)?;
        self.cells.apply(&mut loaded.opened.session)?;
        file::check_writable(&self.output, &loaded.files)?;
        loaded.opened.view.frame = self.frame.unwrap_or(loaded.opened.view.frame);
        let scene = self.look.scene(&loaded);
        let image = match of {
            Subject::Window => review::window(
                loaded.opened.clone(),
                if self.table || self.cells.any() { Pane::Table } else { Pane::Plots },
                self.frame,
                self.size.unwrap_or([1600, 900]),
                scene.theme,
            ),
            Subject::Map => {
                review::part(&scene, of, self.frame, self.size.unwrap_or([1200, 800]), None)
            }
            Subject::Plot(_) => {
                review::part(&scene, of, self.frame, self.size.unwrap_or([1200, 450]), None)
            }
            Subject::Card => Review::seen_in(&scene.session, &scene.view)
                .map_err(Into::into)
                .and_then(|review| {
                    review::check_frame(self.frame, review.run.frames.len().saturating_sub(1))?;
                    Ok(review::card(&review, scene.theme, self.size))
                }),
        };
        let image = image.map_err(|error| image_error(&loaded, "--frame", error))?;
        let road_inside = self.look.save(&image, &scene, &self.output, &loaded.files)?;
        let [width, height] = image.resolution();
        let json = json!({ "file": self.output.to_string_lossy(), "width": width, "height": height, "road_inside": road_inside });
        Ok(Report::new(wrote(&self.output, road_inside), json, loaded.opened.all_warnings()))
    }
}

fn subject(driver: &Tuning, text: &str) -> Result<Subject, String> {
    let whole = [("window", Subject::Window), ("card", Subject::Card), ("map", Subject::Map)];
    let charts = Chart::READY_MADE.map(|chart| (chart.title(), Subject::Plot(chart)));
    let signals = SignalGroup::OF_A_RUN.into_iter().flat_map(|group| driver.signals_in(group));
    let signals =
        signals.map(|signal: Signal| (signal.column(), Subject::Plot(Chart::Signal(signal))));
    let all: Vec<_> = whole.into_iter().chain(charts).chain(signals).collect();
    all.iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(text.trim()))
        .map(|(_, subject)| *subject)
        .ok_or_else(|| {
            let nearest = nearest_name(text, all.iter().map(|(name, _)| *name))
                .unwrap_or_default()
                .to_lowercase();
            format!("it needs window, card, map or the name of a plot; the nearest is `{nearest}`")
        })
}
