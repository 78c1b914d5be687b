//! `run`: drives once.

use std::path::PathBuf;

use serde_json::json;

use super::input::Loaded;
use super::output::{path_json, rounded};
use super::{Error, Input, Report};
use crate::analysis::{Comparison, findings_with_causes, findings_with_remedies};
use crate::diagnosis::Finding;
use crate::formats::{file, trace};
use crate::math::KMH_PER_MPS;
use crate::road::{Shaping, Treatment};
use crate::sim::{self, Failure};
use crate::telemetry::SignalGroup;

#[derive(clap::Args)]
pub struct Run {
    /// Write a row for each frame, with every signal
    #[arg(long, value_name = "FILE.csv")]
    trace: Option<PathBuf>,
    /// Do not search for remedies, which takes a number of further runs
    #[arg(long)]
    no_remedies: bool,
    #[command(flatten)]
    input: Input,
}

impl Run {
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
        let findings = if self.no_remedies {
            findings_with_causes(&run, unit)
        } else {
            findings_with_remedies(&run, unit)
        };
        Ok(report(&loaded, &run, &findings))
    }
}

fn verdict_sentence(run: &sim::Run) -> String {
    let bound_m = run.scenario.setup.conditions.error_bound;
    let overshoot = run.summary.overshoot_words().map(|words| format!(" It goes {words}."));
    let overshoot = overshoot.unwrap_or_default();
    match run.failure() {
        None => format!("Passes the bound of {bound_m} m.{overshoot}"),
        Some(Failure::Strays { .. }) => format!("Fails the bound of {bound_m} m.{overshoot}"),
        Some(_) => format!("Fails. {}.", run.reason(f64::INFINITY)),
    }
}

pub fn report(loaded: &Loaded, run: &sim::Run, findings: &[Finding]) -> Report {
    let scenario = &run.scenario;
    let mut text = run.summary.ending.outcome.title().to_string();
    if let Some(errors) = run.summary.errors {
        text += &format!(
            ": {:.2} s, worst error {:.2} m, rms {:.2} m, {} frames. {}",
            run.summary.ending.time_s,
            errors.max_m,
            errors.rms_m,
            run.frames.len(),
            verdict_sentence(run),
        );
    }
    text.push('\n');
    let route = run.course.as_ref().map(|course| {
        let (Treatment { lane, shaping, .. }, length_m) = (course.treatment, course.centre_line.length_m());
        if course.treatment.reshapes() || !scenario.route.via.is_empty() {
            let Shaping { smooth_m, round_m } = shaping;
            text += &format!("The route is {length_m:.0} m, in the {} lane, smoothed within {smooth_m} m and rounded to {round_m} m.\n", lane.name());
        }
        json!({
            "length_m": rounded(length_m),
            "unshaped_length_m": rounded(course.route.length_m(scenario.network.graph())),
            "lane": lane,
            "smooth_m": shaping.smooth_m,
            "round_m": shaping.round_m,
        })
    });
    for Finding { severity, message, advice, remedy, .. } in findings {
        text += &format!("{severity:?}: {message}\n");
        match (remedy, advice) {
            (Some(remedy), _) => {
                text += &format!(
                    "  Try {}: {}.\n",
                    remedy.changes(),
                    remedy.effect(&run.summary.ending)
                )
            }
            (None, Some(advice)) => text += &format!("  {advice}\n"),
            (None, None) => {}
        }
    }

    let log = loaded.opened.session.log.as_ref().zip(run.course.as_ref().zip(run.start)).map(
        |(log, (course, start))| {
            let Comparison { gap_m, gap_mps, .. } =
                Comparison::new(log.drive.on(scenario, course, start), &run.frames);
            let (gap_kmh, law) = (gap_mps * KMH_PER_MPS, log.drive.law(scenario, course));
            text += &format!(
                "The gap to the log is {gap_m:.2} m and {gap_kmh:.1} km/h, rms. {}\n",
                law.sentence()
            );
            json!({ "gap_m": rounded(gap_m), "gap_kmh": rounded(gap_kmh), "follower": law })
        },
    );

    let start_index = run
        .course
        .as_ref()
        .zip(run.start)
        .map(|(course, start)| course.path.nearest_point(start.position_m));
    let json = json!({
        "outcome": run.summary.ending.outcome,
        "time_s": rounded(run.summary.ending.time_s),
        "frames": run.frames.len(),
        "max_error_m": run.summary.errors.map(|errors| rounded(errors.max_m)),
        "rms_error_m": run.summary.errors.map(|errors| rounded(errors.rms_m)),
        "passed": run.passed(),
        "failure": run.failure(),
        "reason": run.reason(f64::INFINITY),
        "overshoot_m": rounded(run.summary.overshoot_m),
        "join": run.summary.join.map(|join| json!({
            "start_offset_m": rounded(join.start_offset_m),
            "time_s": join.time_s.map(rounded),
            "distance_m": join.distance_m.map(rounded),
        })),
        "ideal_time_s": run.ideal_time_s.map(rounded),
        "path": path_json(run.course.as_deref(), start_index.unwrap_or_default()),
        "route": route,
        "findings": findings,
        "cause": Finding::cause_among(findings).map(|cause| cause.kind),
    "road": run.road().map(|road| &road.name),
    "not_simulated": loaded.opened.session.game.unsimulated,
    "log": log,
    });
    Report::new(text, json, loaded.opened.all_warnings())
}
