//! `check`: pass or fail over many roads or sessions, for CI.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::{Value, json};

use super::input::{Inputs, Loaded};
use super::output::{Exit, one_line, rounded};
use super::parsers::{OptionValue, number_in, value_of};
use super::picture::Look;
use super::{Error, Report};
use crate::course::Conditions;
use crate::diagnosis::Finding;
use crate::formats::{Located, file};
use crate::review;
use crate::session::{Against, Edit, Review, View};

/// The arguments of `check`.
#[derive(clap::Args)]
pub struct CheckArgs {
    /// Fail a run that strays further, in metres; else each session's ErrorBound, which is 1 unless changed
    #[arg(long, value_name = "M", allow_negative_numbers = true, value_parser = value_of(&Conditions::ROW.error_bound))]
    max_error: Option<OptionValue>,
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
struct CheckResult {
    exit: Exit,
    reason: String,
    /// An object with the figures of its run, if it had one.
    json: Value,
    warnings: Vec<String>,
}

impl From<Error> for CheckResult {
    fn from(error: Error) -> Self {
        let (exit, reason) = match error {
            // A run that cannot be driven to an end has not finished, which is no fault of the file's.
            Error::Sim { error, .. } => (Exit::Failed, format!("No run: {error}")),
            other => (Exit::BadInput, other.to_string()),
        };
        Self { exit, reason, json: json!({}), warnings: Vec::new() }
    }
}

impl CheckResult {
    /// Adds its line and its warnings to the report, and gives its object. `name` is its input's.
    fn add_to(self, report: &mut Report, name: &str) -> Value {
        let Self { exit, reason, mut json, warnings } = self;
        let word = match exit {
            Exit::Done => "PASS ",
            Exit::Failed => "FAIL ",
            Exit::BadInput => "ERROR",
        };
        let reason = reason.strip_prefix(&format!("{name}: ")).unwrap_or(&reason);
        report.text += &(one_line(&format!("{word} {name}: {reason}")) + "\n");
        report.warnings.extend(warnings.iter().map(|warning| format!("{name}: {warning}")));
        if exit.code() > report.exit.code() {
            report.exit = exit;
        }
        json["input"] = json!(name);
        json["passed"] = json!(exit == Exit::Done);
        json["reason"] = json!(reason);
        json["readable"] = json!(exit != Exit::BadInput);
        json
    }
}

impl CheckArgs {
    pub fn execute(&self) -> Result<Report, Error> {
        self.inputs.check_driver()?;
        let names: Vec<_> = match &self.inputs.input[..] {
            [] => vec![Path::new("sample")],
            paths => paths.iter().map(PathBuf::as_path).collect(),
        };
        let check = |(index, stem): (usize, &String)| {
            self.check_one(index, stem).unwrap_or_else(CheckResult::from)
        };
        let results: Vec<_> = distinct_stems(&names).par_iter().enumerate().map(check).collect();

        let passed = results.iter().filter(|result| result.exit == Exit::Done).count();
        let mut report = Report::new(String::new(), json!({}), Vec::new());
        let mut objects = Vec::new();
        for (name, result) in names.iter().zip(results) {
            objects.push(result.add_to(&mut report, &name.to_string_lossy()));
        }
        report.text += &format!("{passed} of {} passed\n", names.len());
        report.json = json!({ "passed": passed == names.len(), "results": objects });
        Ok(report)
    }

    /// Checks the input at `index`. Its picture, if it fails, is named by `stem`.
    fn check_one(&self, index: usize, stem: &str) -> Result<CheckResult, Error> {
        let mut loaded = self.inputs.load(index)?;
        if let Some(damage) = loaded.damage {
            return Err(Error::Incomplete(damage));
        }
        if let Some((param, value)) = self.max_error.clone() {
            Edit::Set(param, value).apply(&mut loaded.opened.session);
        }
        let view = View { against: Against::Nothing, ..loaded.opened.view.clone() };
        let mut review = Review::seen_in(&loaded.opened.session, &view)
            .map_err(|error| loaded.sim_error(error))?;
        review.most_time_s = self.max_time;
        let run = &review.run;
        let passed = review.passes(run);

        let mut reason = reason_of(&review);
        let mut picture = None;
        if let Some(folder) = &self.pictures
            && !passed
        {
            let path = folder.join(format!("{stem}-failed.png"));
            std::fs::create_dir_all(folder).map_err(|error| error.in_file(folder))?;
            reason += &self.save_card(&loaded, &review, &path)?;
            picture = Some(path.to_string_lossy().into_owned());
        }
        let json = json!({
            "road": review.road(),
            "driver": run.scenario.setup.tuning.name(),
            "outcome": run.summary.ending.outcome,
            "time_s": rounded(run.summary.ending.time_s),
            "max_error_m": run.summary.errors.map(|errors| rounded(errors.max_m)),
            "rms_error_m": run.summary.errors.map(|errors| rounded(errors.rms_m)),
            "overshoot_m": rounded(run.summary.overshoot_m),
            "failure": review.failure(run),
            "cause": Finding::cause_among(&review.findings).map(|cause| cause.kind),
            "picture": picture,
        });
        let exit = if passed { Exit::Done } else { Exit::Failed };
        Ok(CheckResult { exit, reason, json, warnings: loaded.opened.all_warnings() })
    }

    /// Writes a review's card, and gives the words that point to it.
    fn save_card(&self, loaded: &Loaded, review: &Review, path: &Path) -> Result<String, Error> {
        let scene = self.look.scene(loaded);
        let inputs = [&loaded.files[..], &self.inputs.input].concat();
        let inside =
            self.look.save(&review::card(review, scene.theme, None), &scene, path, &inputs)?;
        let holds = if inside.code {
            ", which has the road and your driver's code inside"
        } else if inside.road {
            ", which has the road inside"
        } else {
            ""
        };
        Ok(format!(" See {}{holds}", path.display()))
    }
}

/// The figures of a pass, or why the run fails and the likeliest cause.
fn reason_of(review: &Review) -> String {
    let run = &review.run;
    if review.passes(run) {
        let [time, worst, _] = Review::figure_texts(run);
        let overshoot = run.summary.overshoot_words().map(|words| format!(", {words}"));
        return format!("{time}, worst error {worst}{}", overshoot.unwrap_or_default());
    }
    // A lap that is only too slow has no finding to blame.
    match Finding::explaining(&review.findings).filter(|_| !run.passed()) {
        Some(finding) => format!("{}. {}", review.reason(run), finding.message),
        None => format!("{}.", review.reason(run)),
    }
}

/// The stem of each file, with a number after any that an earlier file has in any letter case.
fn distinct_stems(paths: &[&Path]) -> Vec<String> {
    let mut taken = HashSet::new();
    let mut stems = Vec::new();
    for path in paths {
        let own = file::stem(path);
        let mut stem = own.clone();
        let mut number = 1;
        while !taken.insert(stem.to_lowercase()) {
            number += 1;
            stem = format!("{own}-{number}");
        }
        stems.push(stem);
    }
    stems
}
