//! `parameters` and `completions`: what the program can say of itself.

use serde_json::json;

use super::Report;
use crate::params::{Kind, Reach};
use crate::sim::Setup;

const INTRODUCTION: &str = "# Parameters

`splinetune parameters` writes this page from the program's own table. Any of these can be given to `--set`, or put in a
[parameter file](formats.md#parameters). The range is the slider's, for a full-size car; a typed value may lie beyond it.
The vehicle's defaults are those of `sports`.
";

fn reach_text(reach: Reach) -> &'static str {
    match reach {
        Reach::Stock => "Properties of the stock component.",
        Reach::CodeChange => "Constants in the stock component, so a change needs a code change.",
        Reach::Upgrade => "Only the exported header has these.",
        Reach::SimulationOnly => "",
    }
}

pub fn parameters() -> Report {
    let mut text = INTRODUCTION.to_string();
    let mut rows = Vec::new();
    let defaults: Vec<_> = Setup::default().values().collect();
    for group in defaults.chunk_by(|(a, _), (b, _)| a.heading() == b.heading()) {
        let (first, _) = group[0];
        let note = Some(reach_text(first.spec().reach))
            .filter(|note| !note.is_empty())
            .map(|note| format!("{note}\n\n"));
        text += &format!(
            "\n## {}\n\n{}| Name | Default | Range | Unit | |\n|---|---|---|---|---|\n",
            first.heading(),
            note.unwrap_or_default()
        );
        for (param, default) in group {
            let spec = param.spec();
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
