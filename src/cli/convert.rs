//! `convert`: writes the road as our JSON, or its route as a table or a script for Unreal.

use std::path::PathBuf;

use serde_json::json;

use super::{Error, Input, Report};
use crate::formats::file;
use crate::formats::road_export::RoadForm;

#[derive(clap::Args)]
pub struct Convert {
    /// .json for every road as it is; .csv or .py for the route as it is driven
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    input: Input,
}

impl Convert {
    pub fn execute(&self) -> Result<Report, Error> {
        let form = self.output.extension().and_then(|ending| RoadForm::named(ending.to_str()?));
        let form = form.ok_or_else(|| {
            Error::Usage("--output: the name must end in .json, .csv or .py".into())
        })?;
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
        Ok(Report::new(
            format!("Wrote {file}\n"),
            json!({ "file": file, "format": form.name() }),
            loaded.opened.all_warnings(),
        ))
    }
}
