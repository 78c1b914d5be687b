//! `report`: a review as one HTML page.

use std::path::PathBuf;

use serde_json::json;

use super::picture::{Remarks, image_error, wrote};
use super::{Error, Input, Report};
use crate::app::stills::{Destination, Scene};
use crate::review;

#[derive(clap::Args)]
pub struct Page {
    /// The page to write
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    #[command(flatten)]
    remarks: Remarks,
    #[command(flatten)]
    input: Input,
}

impl Page {
    pub fn execute(&self) -> Result<Report, Error> {
        let mut loaded = self.input.load()?;
        self.remarks.apply(&mut loaded)?;
        let opened = &loaded.opened;
        let scene = Scene {
            session: opened.session.clone(),
            view: opened.view.clone(),
            theme: egui::Theme::Light,
        };
        let review =
            review::report(&scene, Destination { path: &self.output, inputs: &loaded.files });
        let review = review.map_err(|error| image_error(&loaded, "report", error))?;
        let json = json!({ "file": self.output.to_string_lossy(), "passed": review.run.passed() });
        Ok(Report::new(wrote(&self.output, false), json, opened.all_warnings()))
    }
}
