//! `parameters` and `completions`: what the program can say of itself.

use std::path::PathBuf;

use serde_json::json;

use super::{Error, Report, driver_option};
use crate::driver::Tuning;
use crate::params::{Kind, Reach, Spec};
use crate::sim::Setup;

const INTRODUCTION: &str = "# Parameters

`splinetune parameters` writes this page from the program's own table. Any of these can be given to `--set`, or put in a
[parameter file](formats.md#parameters). The range is the slider's, for a full-size car; a typed value may lie beyond it.
The vehicle's defaults are those of `sports`.
";

/// The arguments of `parameters`.
#[derive(clap::Args)]
pub struct ParametersArgs {
    /// The driver whose parameters come first: a built-in one, or a driver file [default: follower]
    #[arg(long, value_name = "NAME|FILE")]
    driver: Option<PathBuf>,
}

impl ParametersArgs {
    pub fn execute(&self) -> Result<Report, Error> {
        let choice = self.driver.as_deref().map(driver_option::choice).transpose()?;
        Ok(parameters(choice.map(|choice| choice.driver).unwrap_or_default()))
    }
}

/// The paragraph under a group's heading, which says how its values reach the game.
fn reach_paragraph(reach: Reach) -> &'static str {
    match reach {
        Reach::Stock => "Properties of the stock component.\n\n",
        Reach::CodeChange => {
            "Constants in the stock component, so a change needs a code change.\n\n"
        }
        Reach::Upgrade => "Only the exported header has these.\n\n",
        Reach::SimulationOnly => "",
    }
}

fn range_text(spec: &Spec) -> String {
    match spec.kind {
        Kind::Number(slider) | Kind::Count(slider) => format!("{} to {}", slider.low, slider.high),
        Kind::Choice(names) => names.join(", "),
        Kind::Switch | Kind::List | Kind::Curve => String::new(),
    }
}

/// Every parameter, as the manual's page.
fn parameters(tuning: Tuning) -> Report {
    let setup = Setup { tuning, ..Setup::default() };
    let mut text = INTRODUCTION.to_string();
    let mut rows = Vec::new();
    let defaults: Vec<_> = setup.values().collect();
    for group in defaults.chunk_by(|(a, _), (b, _)| a.heading() == b.heading()) {
        let (first, _) = group[0];
        text += &format!("\n## {}\n\n", first.heading());
        if setup.tuning.as_file().is_none() {
            text += reach_paragraph(first.spec().reach);
        }
        text += "| Name | Default | Range | Unit | |\n|---|---|---|---|---|\n";
        for (param, default) in group {
            let name = param.unique_name(&setup.tuning);
            let help = param.spec().help;
            let range = range_text(param.spec());
            let unit = param.spec().unit.symbol();
            text += &format!("| {name} | {default} | {range} | {unit} | {help} |\n");
            rows.push(json!({
                "name": name,
                "group": param.heading(),
                "default": default,
                "range": range,
                "unit": unit,
                "help": help,
            }));
        }
    }
    Report::new(text, json!({ "driver": setup.tuning.name(), "parameters": rows }), Vec::new())
}

/// The script that completes `program`'s commands and options in a shell.
pub fn completions(shell: clap_complete::Shell, mut program: clap::Command) -> Report {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, "splinetune", &mut script);
    let script = String::from_utf8_lossy(&script).to_string();
    let json = json!({ "text": script });
    Report::new(script, json, Vec::new())
}
