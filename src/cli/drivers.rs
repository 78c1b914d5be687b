//! `drivers`: lists the built-in drivers, prints one, or drafts one from a C++ class.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Error, Report, driver_option};
use crate::driver::Tuning;
use crate::formats::class_files::ClassFiles;
use crate::formats::file;
use crate::script::BuiltInDriver;

const FOLLOWER_SUMMARY: &str = "The default: USplineFollowerComponent, which some public projects share. It is not part of Unreal.";

/// The arguments of `drivers`.
#[derive(clap::Args)]
pub struct DriversArgs {
    /// Print this driver's code; without it, list them all
    #[arg(conflicts_with = "draft")]
    name: Option<String>,
    /// Draft a driver file from your C++ class's .h and .cpp; one alone finds the other
    #[arg(long, value_name = "FILE", num_args = 1..=2, action = clap::ArgAction::Set)]
    draft: Vec<PathBuf>,
    /// Write the draft to this file; without it, print it
    #[arg(short, long, value_name = "FILE", requires = "draft", conflicts_with = "name")]
    output: Option<PathBuf>,
}

impl DriversArgs {
    pub fn execute(&self) -> Result<Report, Error> {
        let output = self.output.as_deref();
        match (&self.name, &self.draft[..]) {
            (Some(name), _) => print(name),
            (None, []) => Ok(list()),
            (None, [only]) => draft(&ClassFiles::find(only), output),
            (None, [first, second, ..]) => {
                draft(&ClassFiles { chosen: first.clone(), partner: Some(second.clone()) }, output)
            }
        }
    }
}

fn draft(files: &ClassFiles, output: Option<&Path>) -> Result<Report, Error> {
    let draft = files.draft()?;
    let mut warnings = Vec::new();
    if files.partner.is_none() && draft.left_to_mend > 0 {
        warnings.push("Only one file of the class was found. Give both to --draft".into());
    }
    match draft.left_to_mend {
        0 => {}
        1 => warnings.push("1 line of the draft is marked MEND".into()),
        count => warnings.push(format!("{count} lines of the draft are marked MEND")),
    }
    let json = json!({
        "name": draft.name,
        "class": draft.class,
        "text": draft.text,
        "left_to_mend": draft.left_to_mend,
        "file": output.map(Path::to_string_lossy),
    });
    let Some(output) = output else { return Ok(Report::new(draft.text, json, warnings)) };
    file::write_text(output, &files.paths(), &draft.text)?;
    Ok(Report::new(format!("Wrote {}\n", output.display()), json, warnings))
}

fn summary(driver: &Tuning) -> &'static str {
    let built_in = driver.as_file().and_then(|tuning| tuning.file().as_built_in());
    built_in.map_or(FOLLOWER_SUMMARY, |driver| driver.summary)
}

fn list() -> Report {
    let drivers: Vec<_> = Tuning::all_built_in().collect();
    let width = drivers.iter().map(|driver| driver.name().len()).max().unwrap_or(0);
    let mut text = String::new();
    let mut rows = Vec::new();
    for driver in &drivers {
        text += &format!("{:<width$}  {}\n", driver.name(), summary(driver));
        rows.push(json!({
            "name": driver.name(),
            "summary": summary(driver),
            "default": driver.has_driver_of(&Tuning::default()),
            "parameters": driver.specs().iter().map(|spec| spec.name).collect::<Vec<_>>(),
        }));
    }
    text += "\nGive one to --driver. To start your own: splinetune drivers NAME > mine.inl\n";
    text += "Or start from your own class: splinetune drivers --draft MyDriver.h -o mine.inl\n";
    Report::new(text, json!({ "drivers": rows }), Vec::new())
}

fn print(name: &str) -> Result<Report, Error> {
    let Some(driver) = Tuning::built_in(name) else {
        let names = driver_option::built_in_names();
        return Err(Error::Usage(format!("there is no driver `{name}`; there are {names}")));
    };
    let mut warnings = Vec::new();
    let text = match driver.as_file() {
        Some(tuning) => tuning.file().text(),
        None => {
            let editable = BuiltInDriver::FOLLOWER_EDITABLE;
            warnings.push(format!(
                "The {} is built into the program. This is {}, its law as a driver file",
                driver.name(),
                editable.name
            ));
            editable.text
        }
    };
    let json = json!({ "name": driver.name(), "summary": summary(&driver), "text": text });
    Ok(Report::new(text.into(), json, warnings))
}
