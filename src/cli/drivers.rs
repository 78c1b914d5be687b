//! `drivers`: lists the built-in drivers, or prints one.

use serde_json::json;

use super::{Error, Report, driver_option};
use crate::driver::Tuning;
use crate::script::BuiltInDriver;

const FOLLOWER_SUMMARY: &str = "The default: USplineFollowerComponent, which some public projects share. It is not part of Unreal.";

/// The arguments of `drivers`.
#[derive(clap::Args)]
pub struct DriversArgs {
    /// Print this driver's code; without it, list them all
    name: Option<String>,
}

impl DriversArgs {
    pub fn execute(&self) -> Result<Report, Error> {
        match &self.name {
            Some(name) => print(name),
            None => Ok(list()),
        }
    }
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
