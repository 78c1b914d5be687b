//! `export`: writes the driver's parameters.

use std::path::PathBuf;

use serde_json::json;

use super::parsers::one_of;
use super::{Error, Input, Report};
use crate::formats::parameters::{Export, Form};
use crate::formats::{Located, file};

/// The arguments of `export`.
#[derive(clap::Args)]
pub struct ExportArgs {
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

impl ExportArgs {
    pub fn execute(&self) -> Result<Report, Error> {
        let mut loaded = self.input.load()?;
        let mut own_copy = None;
        if let Some(path) = &self.own_copy {
            own_copy = Some(file::read(path, |text| Ok(text.to_string()))?);
            loaded.files.push(path.clone());
        }
        let export = loaded.opened.session.export(own_copy.as_deref());
        let export = Export { name: self.name.as_deref().unwrap_or(export.name), ..export };
        let exported = export
            .write(self.format)
            .map_err(|error| error.in_file(&self.own_copy.clone().unwrap_or_default()))?;

        let how_to_apply = self.format.how_to_apply(&export.tuning.component());
        let json = json!({
            "driver": export.tuning.name(),
            "format": self.format.name(),
            "file": self.output.as_ref().map(|path| path.to_string_lossy()),
            "text": exported.text,
            "row_struct": exported.row_struct,
            "how_to_apply": how_to_apply,
        });
        let mut warnings = [loaded.opened.warnings.clone(), exported.warnings].concat();
        let Some(path) = &self.output else {
            // Standard output is the export alone, so that it can be piped.
            if let Some(row_struct) = exported.row_struct {
                warnings.push(format!("The table needs this row struct:\n{row_struct}"));
            }
            return Ok(Report::new(exported.text, json, warnings));
        };
        file::write_text(path, &loaded.files, &exported.text)?;
        let row_struct = exported.row_struct.unwrap_or_default();
        let text = format!("Wrote {}\n{how_to_apply}\n{row_struct}", path.display());
        Ok(Report::new(text, json, warnings))
    }
}
