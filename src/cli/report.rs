//! `report`: a review as one HTML page.

use std::path::PathBuf;

use serde_json::json;

use super::picture::{image_error, wrote};
use super::remarks::Remarks;
use super::{Error, Input, Report};
use crate::app::stills::{Destination, Scene};
use crate::review;

/// The arguments of `report`.
#[derive(clap::Args)]
pub struct ReportArgs {
    /// The page to write
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    #[command(flatten)]
    remarks: Remarks,
    #[command(flatten)]
    input: Input,
}

impl ReportArgs {
    pub fn execute(&self) -> Result<Report, Error> {
        let mut loaded = self.input.load()?;
        self.remarks.apply(&mut loaded)?;
        let opened = &loaded.opened;
        let scene = Scene {
            session: opened.session.clone(),
            view: opened.view.clone(),
            theme: egui::Theme::Light,
        };
        let to = Destination { path: &self.output, inputs: &loaded.files };
        let review =
            review::report(&scene, to).map_err(|error| image_error(&loaded, "report", error))?;
        let json = json!({ "file": self.output.to_string_lossy(), "passed": review.run.passed() });
        Ok(Report::new(wrote(&self.output, false), json, opened.all_warnings()))
    }
}
