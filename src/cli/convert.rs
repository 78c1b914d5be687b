//! `convert`: writes the road as our JSON, or its route as a table or a script for Unreal.

use std::path::PathBuf;

use serde_json::json;

use super::{Error, Input, Report};
use crate::formats::file;
use crate::formats::road_export::RoadForm;

/// The arguments of `convert`.
#[derive(clap::Args)]
pub struct ConvertArgs {
    /// .json for every road as it is; .csv or .py for the route as it is driven
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    input: Input,
}

impl ConvertArgs {
    pub fn execute(&self) -> Result<Report, Error> {
        let extension = self.output.extension().unwrap_or_default().to_string_lossy();
        let Some(form) = RoadForm::named(&extension) else {
            return Err(Error::Usage("--output: the name must end in .json, .csv or .py".into()));
        };
        let loaded = self.input.load()?;
        let scenario = &loaded.opened.session.scenario;
        let course = if form == RoadForm::Json {
            None
        } else {
            scenario.course().map_err(|error| loaded.sim_error(error))?
        };
        file::write(&self.output, &loaded.files, |file| {
            form.write(file, &scenario.network, course.as_deref())
        })?;
        let file = self.output.to_string_lossy();
        let json = json!({ "file": file, "format": form.name() });
        Ok(Report::new(format!("Wrote {file}\n"), json, loaded.opened.all_warnings()))
    }
}
