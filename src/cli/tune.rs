//! `tune`: searches for the closest line or the fastest lap.

use std::path::PathBuf;

use serde_json::json;

use super::input::{Inputs, Loaded};
use super::output::{Exit, one_line, rounded, with_progress};
use super::parsers::{OptionValue, each_use, number_in, value_of};
use super::table_options::TableOptions;
use super::{Error, Report, run};
use crate::analysis::tune::{self, CaseResult, Freedom, TuneRequest, Tuned};
use crate::analysis::{findings_with_causes, margin};
use crate::course::Conditions;
use crate::driver::Tuning;
use crate::formats::parameters::Form;
use crate::formats::{Located, file};
use crate::params::Value;
use crate::session::{Edit, Session, TuneOptions};
use crate::sim::{Param, Setup};

/// The arguments of `tune`.
#[derive(clap::Args)]
pub struct TuneArgs {
    /// The parameter file to write
    #[arg(short, long, value_name = "FILE.toml")]
    output: PathBuf,
    /// Find the fastest lap within so many metres; without it, the closest line
    #[arg(long, value_name = "M", allow_negative_numbers = true, value_parser = value_of(&Conditions::ROW.error_bound))]
    max_error: Option<OptionValue>,
    /// The most sideways acceleration, in g [default: 1.5]
    #[arg(long, value_name = "G", value_parser = number_in(TuneOptions::CAPS_G))]
    max_sideways: Option<f64>,
    /// Tune for the conditions as set, and not also for other frame rates, less grip, more mass and a delay
    #[arg(long)]
    nominal: bool,
    /// It must also hold in every cell of the table; any of the table's options implies this
    #[arg(long)]
    table: bool,
    /// Let code constants and upgrades move too
    #[arg(long)]
    upgrades: bool,
    /// Leave these parameters as they are; may be repeated
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    lock: Vec<String>,
    /// Keep a parameter within a range; may be repeated
    #[arg(long, value_name = "NAME=LO:HI")]
    range: Vec<String>,
    /// The same seed gives the same result [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Search so many times as long as usual [default: 1]
    #[arg(long, value_name = "X", value_parser = number_in(TuneOptions::EFFORTS))]
    effort: Option<f64>,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    cells: TableOptions,
}

impl TuneArgs {
    pub fn execute(&self) -> Result<Report, Error> {
        let mut all = self.inputs.each().collect::<Result<Vec<_>, _>>()?;
        let files: Vec<_> = all.iter().flat_map(|loaded| loaded.files.clone()).collect();
        file::check_writable(&self.output, &files)?;
        if let Some((param, value)) = &self.max_error {
            for loaded in &mut all {
                Edit::Set(*param, value.clone()).apply(&mut loaded.opened.session);
            }
        }
        let request = self.request(&all)?;
        let tuned = with_progress(|progress| tune::tune(&request, progress, &|_| {}))?;

        let first = &mut all[0];
        Edit::Tuned(tuned.tuning.clone().into()).apply(&mut first.opened.session);
        let session = &first.opened.session;
        let exported =
            session.export(None).write(Form::Toml).map_err(|error| error.in_file(&self.output))?;
        file::write_text(&self.output, &files, &exported.text)?;
        let run = session.scenario.run().map_err(|error| first.sim_error(error))?;
        let findings = findings_with_causes(&run, first.opened.view.speed_unit);
        let mut report = run::report(first, &run, findings, margin(&run, &|| false));
        describe(&mut report, &request, &tuned, &request.roads[0].setup, &session.scenario.setup);
        report.text += &format!("Wrote {}\n", self.output.display());

        let of_other_inputs = all[1..].iter().flat_map(|loaded| loaded.opened.all_warnings());
        for warning in of_other_inputs.chain(exported.warnings) {
            if !report.warnings.contains(&warning) {
                report.warnings.push(warning);
            }
        }
        if tuned.shortfall.is_some() {
            report.exit = Exit::Failed;
        }
        Ok(report)
    }

    /// What the search is asked: to tune the first input's driver on every input's road.
    fn request(&self, all: &[Loaded]) -> Result<TuneRequest, Error> {
        let mut session = all[0].opened.session.clone();
        self.cells.apply(&mut session)?;
        Edit::TuneOptions(self.options(&session)).apply(&mut session);
        let others = all[1..].iter().map(|loaded| loaded.opened.session.scenario.clone());
        let mut request = session.tune_request(others);
        request.seed = self.seed.unwrap_or(request.seed);
        let driver = &session.scenario.setup.tuning;
        request
            .freedoms
            .extend(each_use("--range", &self.range, |text| parse_range(driver, text))?);
        for param in each_use("--lock", &self.lock, |name| Param::named(driver, name))? {
            request.freedoms.push((param, Freedom::Locked));
        }
        Ok(request)
    }

    /// Of a session's options only its locks, ranges and cap count, so that the options mean what they say.
    fn options(&self, session: &Session) -> TuneOptions {
        let TuneOptions { sideways_cap_g, locked, ranges, .. } = session.tune_options.clone();
        TuneOptions {
            whole_table: self.table || self.cells.any(),
            fastest: self.max_error.is_some(),
            sideways_cap_g: self.max_sideways.unwrap_or(sideways_cap_g),
            robust: !self.nominal,
            upgrades: self.upgrades,
            effort: self.effort.unwrap_or(1.0),
            locked,
            ranges,
            ..TuneOptions::default()
        }
    }
}

/// Adds what has changed, how the result fares under each condition, and whether it meets the goal.
fn describe(
    report: &mut Report,
    request: &TuneRequest,
    tuned: &Tuned,
    before: &Setup,
    after: &Setup,
) {
    let Report { text, json, .. } = report;
    let mut changed = serde_json::Map::new();
    for (spec, value) in after.tuning.changes_from(&before.tuning) {
        if let Some(old) = before.tuning.get(spec) {
            *text += &format!("  {}: {old} to {value}\n", spec.name);
        }
        changed.insert(spec.name.into(), json!(value));
    }
    let mut conditions = Vec::new();
    for CaseResult { case, summary } in &tuned.results {
        let road = &request.roads[case.road].network.name;
        if case.is_as_set {
            *text += &format!("{road}:\n");
        }
        *text += &format!(
            "  {:<39} {:<14}{:>8.2} s{:>8.3} m{:>7.2} g\n",
            one_line(&case.name),
            summary.ending.outcome.title(),
            summary.ending.time_s,
            summary.max_error_m(),
            summary.sideways_g,
        );
        conditions.push(json!({
            "road": road,
            "condition": case.name,
            "outcome": summary.ending.outcome,
            "time_s": rounded(summary.ending.time_s),
            "max_error_m": rounded(summary.max_error_m()),
            "overshoot_m": rounded(summary.overshoot_m),
            "max_sideways_g": rounded(summary.sideways_g),
        }));
    }
    let goal = tuned.sentence(request);
    *text += &match &tuned.shortfall {
        None => format!("The goal is met: {goal}.\n"),
        Some(shortfall) => format!("The goal is not met: {goal}. {}\n", shortfall.message),
    };
    let errors_m = tuned.results.iter().map(|result| result.summary.max_error_m());
    for (name, value) in [
        ("goal", json!(goal)),
        ("met", json!(tuned.shortfall.is_none())),
        ("shortfall", json!(tuned.shortfall)),
        ("worst_error_m", json!(rounded(errors_m.fold(0.0, f64::max)))),
        ("conditions", json!(conditions)),
        ("changed", json!(changed)),
    ] {
        json[name] = value;
    }
}

/// Parses one use of `--range`.
fn parse_range(
    driver: &Tuning,
    text: &str,
) -> Result<(Param, Freedom), Box<dyn std::error::Error>> {
    const FORM: &str =
        "it needs NAME=LO:HI with two numbers, the lower first, such as LookAheadBase=300:900";
    let (name, (low, high)) = text
        .split_once('=')
        .and_then(|(name, ends)| Some((name, ends.split_once(':')?)))
        .ok_or(FORM)?;
    let param = Param::named(driver, name.trim())?;
    match (param.spec().parse(low)?, param.spec().parse(high)?) {
        (Value::Number(low), Value::Number(high)) if low <= high => {
            Ok((param, Freedom::Within([low, high])))
        }
        _ => Err(FORM.into()),
    }
}
