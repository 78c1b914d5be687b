//! `export`: writes the driver's parameters.

use std::path::PathBuf;

use serde_json::json;

use super::parsers::one_of;
use super::{Error, Input, Report};
use crate::formats::parameters::{self, Form};
use crate::formats::{Located, file};

#[derive(clap::Args)]
pub struct Export {
    /// The form to write
    #[arg(long, ignore_case = true, value_parser = one_of(Form::NAMES, Form::named))]
    format: Form,
    /// The file to write; without it, standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// What the tuning is called; else the road's name
    #[arg(long, allow_hyphen_values = true)]
    name: Option<String>,
    /// For `paste`: your own copy of the category, to get back with only these values changed
    #[arg(long, value_name = "FILE")]
    own_copy: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

impl Export {
    pub fn execute(&self) -> Result<Report, Error> {
        let mut loaded = self.input.load()?;
        loaded.files.extend(self.own_copy.clone());
        let own_copy = self
            .own_copy
            .as_ref()
            .map(|path| file::read(path, |text| Ok(text.to_string())))
            .transpose()?;
        let export = loaded.opened.session.export(own_copy.as_deref());
        let export =
            parameters::Export { name: self.name.as_deref().unwrap_or(export.name), ..export };
        let exported = export
            .write(self.format)
            .map_err(|error| error.in_file(&self.own_copy.clone().unwrap_or_default()))?;

        let file = self.output.as_ref().map(|path| path.to_string_lossy());
        let how = self.format.how_to_apply(&export.tuning.component());
        let json = json!({ "format": self.format.name(), "file": file, "text": exported.text, "row_struct": exported.row_struct, "how_to_apply": how });
        let mut warnings = [loaded.opened.warnings.clone(), exported.warnings].concat();
        let text = match &self.output {
            Some(path) => {
                file::write_text(path, &loaded.files, &exported.text)?;
                format!(
                    "Wrote {}\n{how}\n{}",
                    path.display(),
                    exported.row_struct.unwrap_or_default()
                )
            }
            // Standard output is the export alone, so that it can be piped.
            None => {
                warnings.extend(
                    exported
                        .row_struct
                        .map(|row| format!("The table needs this row struct:\n{row}")),
                );
                exported.text
            }
        };
        Ok(Report::new(text, json, warnings))
    }
}
