//! `run`: drives once.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::input::Loaded;
use super::output::{fault_json, game_notes_text, path_json, rounded};
use super::{Error, Input, Report};
use crate::analysis::{Comparison, Margin, findings_with_causes, findings_with_remedies, margin};
use crate::course::Course;
use crate::diagnosis::{Finding, Severity};
use crate::formats::{file, trace};
use crate::math::KMH_PER_MPS;
use crate::road::{Shaping, Treatment};
use crate::session::Log;
use crate::sim::{Failure, Run};
use crate::telemetry::SignalGroup;

/// The arguments of `run`.
#[derive(clap::Args)]
pub struct RunArgs {
    /// Write a row for each frame, with every signal
    #[arg(long, value_name = "FILE.csv")]
    trace: Option<PathBuf>,
    /// Do not search for remedies or the margin, which takes a number of further runs
    #[arg(long)]
    no_remedies: bool,
    #[command(flatten)]
    input: Input,
}

impl RunArgs {
    pub fn execute(&self) -> Result<Report, Error> {
        let loaded = self.input.load()?;
        let scenario = &loaded.opened.session.scenario;
        let run = scenario.run().map_err(|error| loaded.sim_error(error))?;
        if let Some(path) = &self.trace {
            let convention = &scenario.network.convention;
            let signals =
                SignalGroup::OF_A_RUN.map(|group| scenario.setup.tuning.signals_in(group)).concat();
            file::write(path, &loaded.files, |file| {
                trace::write(file, &run.frames, &signals, convention)
            })?;
        }

        let unit = loaded.opened.view.speed_unit;
        if self.no_remedies {
            return Ok(report(&loaded, &run, findings_with_causes(&run, unit), None));
        }
        let findings = findings_with_remedies(&run, unit);
        Ok(report(&loaded, &run, findings, margin(&run, &|| false)))
    }
}

/// All that is told of a run, which `tune` tells of its result too.
pub fn report(
    loaded: &Loaded,
    run: &Run,
    mut findings: Vec<Finding>,
    margin: Option<Margin>,
) -> Report {
    let session = &loaded.opened.session;
    let mut report =
        Report::new(summary_line(run), summary_json(run), loaded.opened.all_warnings());
    report.text += &game_notes_text(session.game_notes());
    report.json["game"] = json!(session.game_notes());
    report.json["route"] = Value::Null;
    if let Some(course) = &run.course {
        add_route(&mut report, run, course);
    }
    if let Some(margin) = margin {
        report.text += &format!("{}\n", margin.sentence());
        margin.add_finding_to(&mut findings);
    }
    report.json["margin"] = json!(margin);
    for finding in &findings {
        report.text += &finding_lines(run, finding);
    }
    report.json["cause"] = json!(Finding::cause_among(&findings).map(|cause| cause.kind));
    report.json["findings"] = json!(findings);
    report.json["road"] = json!(run.road().map(|road| &road.name));
    report.json["not_simulated"] = json!(session.game.unsimulated);
    report.json["log"] = Value::Null;
    if let Some(log) = &session.log {
        add_log(&mut report, run, log);
    }
    report
}

fn summary_line(run: &Run) -> String {
    let outcome = run.summary.ending.outcome.title();
    let Some(errors) = run.summary.errors else { return format!("{outcome}\n") };
    format!(
        "{outcome}: {:.2} s, worst error {:.2} m, rms {:.2} m, {} frames. {}\n",
        run.summary.ending.time_s,
        errors.max_m,
        errors.rms_m,
        run.frames.len(),
        verdict_sentence(run),
    )
}

fn verdict_sentence(run: &Run) -> String {
    let bound_m = run.scenario.setup.conditions.error_bound;
    let overshoot = run.summary.overshoot_words().map(|words| format!(" It goes {words}."));
    let overshoot = overshoot.unwrap_or_default();
    match run.failure() {
        None => format!("Passes the bound of {bound_m} m.{overshoot}"),
        Some(Failure::Strays { .. }) => format!("Fails the bound of {bound_m} m.{overshoot}"),
        Some(_) => format!("Fails. {}.", run.reason(f64::INFINITY)),
    }
}

fn summary_json(run: &Run) -> Value {
    let summary = &run.summary;
    let start_index = match (&run.course, run.start) {
        (Some(course), Some(start)) => course.path.nearest_point(start.position_m),
        _ => 0,
    };
    let join = summary.join.map(|join| {
        json!({
            "start_offset_m": rounded(join.start_offset_m),
            "time_s": join.time_s.map(rounded),
            "distance_m": join.distance_m.map(rounded),
        })
    });
    json!({
        "driver": run.scenario.setup.tuning.name(),
        "outcome": summary.ending.outcome,
        "time_s": rounded(summary.ending.time_s),
        "frames": run.frames.len(),
        "max_error_m": summary.errors.map(|errors| rounded(errors.max_m)),
        "rms_error_m": summary.errors.map(|errors| rounded(errors.rms_m)),
        "passed": run.passed(),
        "failure": run.failure(),
        "reason": run.reason(f64::INFINITY),
        "driver_error": fault_json(summary.ending.fault, &run.frames),
        "overshoot_m": rounded(summary.overshoot_m),
        "join": join,
        "ideal_time_s": run.ideal_time_s.map(rounded),
        "path": path_json(run.course.as_deref(), start_index),
    })
}

/// The text speaks of the route only if it is not simply the road.
fn add_route(report: &mut Report, run: &Run, course: &Course) {
    let Treatment { lane, shaping: Shaping { smooth_m, round_m }, .. } = course.treatment;
    let length_m = course.centre_line.length_m();
    if course.treatment.reshapes() || !run.scenario.route.via.is_empty() {
        report.text += &format!(
            "The route is {length_m:.0} m, in the {} lane, smoothed within {smooth_m} m and \
             rounded to {round_m} m.\n",
            lane.name()
        );
    }
    report.json["route"] = json!({
        "length_m": rounded(length_m),
        "unshaped_length_m": rounded(course.route.length_m(run.scenario.network.graph())),
        "lane": lane,
        "smooth_m": smooth_m,
        "round_m": round_m,
    });
}

fn finding_lines(run: &Run, finding: &Finding) -> String {
    let severity = match finding.severity {
        Severity::Error => "Error",
        Severity::Warning => "Warning",
        Severity::Note => "Note",
    };
    let mut lines = format!("{severity}: {}\n", finding.message);
    if let Some(remedy) = &finding.remedy {
        lines += &format!("  Try {}: {}.\n", remedy.changes(), remedy.effect(&run.summary.ending));
    } else if let Some(advice) = &finding.advice {
        lines += &format!("  {advice}\n");
    }
    lines
}

fn add_log(report: &mut Report, run: &Run, log: &Log) {
    let (Some(course), Some(start)) = (&run.course, run.start) else { return };
    let rows = log.drive.on(&run.scenario, course, start);
    let Comparison { gap_m, gap_mps, .. } = Comparison::new(rows, &run.frames);
    let gap_kmh = gap_mps * KMH_PER_MPS;
    let law = log.drive.law(&run.scenario, course);
    report.text += &format!(
        "The gap to the log is {gap_m:.2} m and {gap_kmh:.1} km/h, rms. {}\n",
        law.sentence()
    );
    report.json["log"] =
        json!({ "gap_m": rounded(gap_m), "gap_kmh": rounded(gap_kmh), "follower": law });
}
