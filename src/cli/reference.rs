//! `parameters` and `completions`: what the program can say of itself.

use serde_json::json;

use super::Report;
use crate::params::{Kind, Reach};
use crate::sim::{Param, Setup};

const INTRODUCTION: &str = "# Parameters

`splinetune parameters` writes this page from the program's own table. Any of these can be given to `--set`, or put in a
[parameter file](formats.md#parameters). The range is the slider's, for a full-size car; a typed value may lie beyond it.
The vehicle's defaults are those of `sports`.
";

fn reach_text(reach: Reach) -> &'static str {
    match reach {
        Reach::Stock => "Properties of the stock component.",
        Reach::CodeChange => "Constants in the stock component, so a change needs a code change.",
        Reach::Upgrade => "Only the exported follower has these.",
        Reach::SimulationOnly => "",
    }
}

pub fn parameters() -> Report {
    let (mut text, mut rows, defaults) = (INTRODUCTION.to_string(), Vec::new(), Setup::default());
    for group in Param::all().collect::<Vec<_>>().chunk_by(|a, b| a.heading() == b.heading()) {
        let note = Some(reach_text(group[0].spec().reach))
            .filter(|note| !note.is_empty())
            .map(|note| format!("{note}\n\n"));
        text += &format!(
            "\n## {}\n\n{}| Name | Default | Range | Unit | |\n|---|---|---|---|---|\n",
            group[0].heading(),
            note.unwrap_or_default()
        );
        for &param in group {
            let (spec, default) = (param.spec(), defaults.get(param));
            let range = match spec.kind {
                Kind::Number(slider) | Kind::Count(slider) => {
                    format!("{} to {}", slider.low, slider.high)
                }
                Kind::Choice(names) => names.join(", "),
                Kind::Switch | Kind::List | Kind::Curve => String::new(),
            };
            text += &format!(
                "| {} | {default} | {range} | {} | {} |\n",
                spec.name,
                spec.unit.symbol(),
                spec.help
            );
            rows.push(json!({ "name": spec.name, "group": param.heading(), "default": default, "range": range, "unit": spec.unit.symbol(), "help": spec.help }));
        }
    }
    Report::new(text, json!({ "parameters": rows }), Vec::new())
}

pub fn completions(shell: clap_complete::Shell, mut program: clap::Command) -> Report {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, "splinetune", &mut script);
    let script = String::from_utf8_lossy(&script).to_string();
    Report::new(script.clone(), json!({ "text": script }), Vec::new())
}
