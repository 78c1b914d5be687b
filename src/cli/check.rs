//! `check`: pass or fail over many roads or sessions, for CI.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::{Value, json};

use super::input::Inputs;
use super::output::{Exit, one_line, rounded};
use super::parsers::{Assignment, number_in, value_of};
use super::picture::Look;
use super::{Error, Report};
use crate::course::Conditions;
use crate::diagnosis::Finding;
use crate::formats::{Located, file};
use crate::review;
use crate::session::{Against, Edit, Review};

#[derive(clap::Args)]
pub struct Check {
    /// Fail a run that strays further, in metres; else each session's ErrorBound, which is 1 unless changed
    #[arg(long, value_name = "M", allow_negative_numbers = true, value_parser = value_of(&Conditions::ROW.error_bound))]
    max_error: Option<Assignment>,
    /// Fail a lap that takes longer, in seconds
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = number_in(0.0..=1e9))]
    max_time: Option<f64>,
    /// Write the review card of each failure into this folder
    #[arg(long, value_name = "FOLDER")]
    pictures: Option<PathBuf>,
    #[command(flatten)]
    look: Look,
    #[command(flatten)]
    inputs: Inputs,
}

/// One input's result.
struct Line {
    exit: Exit,
    reason: String,
    json: Value,
    warnings: Vec<String>,
}

impl Check {
    pub fn execute(&self) -> Result<Report, Error> {
        let names: Vec<_> = match &self.inputs.input[..] {
            [] => vec![Path::new("sample")],
            paths => paths.iter().map(PathBuf::as_path).collect(),
        };
        let mut taken = HashSet::new();
        let stems: Vec<_> = (names.iter().map(|name| file::stem(name)))
            .map(|stem| {
                let numbered = (2..).map(|number| format!("{stem}-{number}"));
                std::iter::once(stem.clone())
                    .chain(numbered)
                    .find(|stem| taken.insert(stem.to_lowercase()))
                    .unwrap_or_default()
            })
            .collect();
        let line = |(index, stem): (usize, &String)| {
            self.one(index, stem).unwrap_or_else(|error| {
                // A run that cannot be driven to an end has not finished, which is no fault of the file's.
                let (exit, reason) = match error {
                    Error::Sim { error, .. } => (Exit::Failed, format!("No run: {error}")),
                    other => (Exit::BadInput, other.to_string()),
                };
                Line { exit, reason, json: json!({}), warnings: Vec::new() }
            })
        };
        let lines: Vec<_> = stems.par_iter().enumerate().map(line).collect();

        let mut report = Report::new(String::new(), json!({}), Vec::new());
        let mut results = Vec::new();
        for (name, Line { exit, reason, mut json, warnings }) in
            names.iter().map(|name| name.to_string_lossy()).zip(lines)
        {
            let word = ["PASS ", "FAIL ", "ERROR"][exit as usize];
            let reason = reason.strip_prefix(&format!("{name}: ")).unwrap_or(&reason);
            report.text += &(one_line(&format!("{word} {name}: {reason}")) + "\n");
            report.warnings.extend(warnings.iter().map(|warning| format!("{name}: {warning}")));
            report.exit = report.exit.max(exit);
            (json["input"], json["passed"], json["reason"]) =
                (json!(name), json!(exit == Exit::Done), json!(reason));
            json["readable"] = json!(exit != Exit::BadInput);
            results.push(json);
        }
        let passed = results.iter().filter(|result| result["passed"] == true).count();
        report.text += &format!("{passed} of {} passed\n", results.len());
        report.json = json!({ "passed": passed == results.len(), "results": results });
        Ok(report)
    }

    fn one(&self, index: usize, stem: &str) -> Result<Line, Error> {
        let mut loaded = self.inputs.load(index)?;
        Edit::SetAll(Vec::from_iter(self.max_error.clone())).apply(&mut loaded.opened.session);
        let review = Review::seen_in(
            &loaded.opened.session,
            &crate::session::View { against: Against::Nothing, ..loaded.opened.view.clone() },
        )
        .map_err(|error| loaded.sim_error(error))?;
        let review = Review { most_time_s: self.max_time, ..review };
        let (run, passed) = (&review.run, review.passes(&review.run));
        let [time, worst, _] = Review::figure_texts(run);
        let cause = Finding::cause_among(&review.findings);
        let explanation = Finding::explaining(&review.findings).filter(|_| !run.passed());
        let mut reason = match explanation {
            _ if passed => {
                let overshoot = run.summary.overshoot_words().map(|words| format!(", {words}"));
                format!("{time}, worst error {worst}{}", overshoot.unwrap_or_default())
            }
            Some(finding) => format!("{}. {}", review.reason(run), finding.message),
            None => format!("{}.", review.reason(run)),
        };

        let picture = self
            .pictures
            .as_ref()
            .filter(|_| !passed)
            .map(|folder| (folder, folder.join(format!("{stem}-failed.png"))));
        if let Some((folder, path)) = &picture {
            std::fs::create_dir_all(folder).map_err(|error| error.in_file(folder))?;
            let (scene, inputs) =
                (self.look.scene(&loaded), [&loaded.files[..], &self.inputs.input].concat());
            let road_inside =
                self.look.save(&review::card(&review, scene.theme, None), &scene, path, &inputs)?;
            reason += &format!(
                " See {}{}",
                path.display(),
                if road_inside { ", which has the road inside" } else { "" }
            );
        }
        let json = json!({
            "road": review.road(),
            "outcome": run.summary.ending.outcome,
            "time_s": rounded(run.summary.ending.time_s),
            "max_error_m": run.summary.errors.map(|errors| rounded(errors.max_m)),
            "rms_error_m": run.summary.errors.map(|errors| rounded(errors.rms_m)),
            "overshoot_m": rounded(run.summary.overshoot_m),
            "failure": review.failure(run),
            "cause": cause.map(|cause| cause.kind),
            "picture": picture.map(|(_, path)| path.to_string_lossy().into_owned()),
        });
        Ok(Line {
            exit: if passed { Exit::Done } else { Exit::Failed },
            reason,
            json,
            warnings: loaded.opened.all_warnings(),
        })
    }
}
