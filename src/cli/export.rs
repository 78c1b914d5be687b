//! `export`: writes the follower's parameters.

use std::path::PathBuf;

use serde_json::json;

use super::input::one_of;
use super::{Error, Input, Report};
use crate::formats::file;
use crate::formats::parameters::{self, Form};

#[derive(clap::Args)]
pub struct Export {
    #[command(flatten)]
    input: Input,
    /// The form to write
    #[arg(long, ignore_case = true, value_parser = one_of(Form::NAMES, Form::named))]
    format: Form,
    /// The file to write; without it, standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Export {
    pub fn execute(&self) -> Result<Report, Error> {
        let loaded = self.input.load()?;
        let follower = &loaded.launch.session.scenario.setup.follower;
        let exported = self.format.write(follower);
        if let Some(path) = &self.output {
            file::write_text(path, &loaded.files, &exported)?;
        }
        let file = self.output.as_ref().map(|path| path.to_string_lossy());
        let json = json!({ "format": self.format.name(), "file": file, "text": exported });
        let mut warnings = loaded.launch.all_warnings();
        warnings.extend(parameters::code_change_warning(follower));
        Ok(Report { text: file.map_or(exported, |file| format!("Wrote {file}\n")), json, warnings })
    }
}
