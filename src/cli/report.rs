//! `report`: a review as one HTML page.

use std::path::PathBuf;

use serde_json::json;

use super::picture::image_error;
use super::remarks::Remarks;
use super::{Error, Input, Report};
use crate::app::stills::{Destination, Scene};
use crate::review;
use crate::session::View;

/// The arguments of `report`.
#[derive(clap::Args)]
pub struct ReportArgs {
    /// The page to write
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    /// Put your own driver file into the page
    #[arg(long)]
    with_code: bool,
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
            view: View { shares_code: self.with_code, ..opened.view.clone() },
            theme: egui::Theme::Light,
        };
        let to = Destination { path: &self.output, inputs: &loaded.files };
        let review =
            review::report(&scene, to).map_err(|error| image_error(&loaded, "report", error))?;
        let json = json!({ "file": self.output.to_string_lossy(), "passed": review.run.passed() });
        Ok(Report::new(format!("Wrote {}\n", self.output.display()), json, opened.all_warnings()))
    }
}
