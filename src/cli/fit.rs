//! `fit`: fits the vehicle to drive logs.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::output::{Exit, rounded};
use super::{Error, Input, Report};
use crate::analysis::{Fit, FitError};
use crate::formats::{Cause, Located, file, vehicle_file};
use crate::sim::{Progress, Setup};

/// The arguments of `fit`.
#[derive(clap::Args)]
pub struct FitArgs {
    /// The vehicle file to write
    #[arg(short, long, value_name = "CAR.toml")]
    output: PathBuf,
    /// Another tuning that drove some of the logs; may be repeated
    #[arg(long, value_name = "FILE")]
    log_params: Vec<PathBuf>,
    #[command(flatten)]
    input: Input,
}

impl FitArgs {
    pub fn execute(&self) -> Result<Report, Error> {
        let loads = self.input.load_each_log(&self.log_params)?;
        let Some(first) = loads.first() else {
            return Err(Error::Usage("fit needs a drive log; give --log FILE.csv".into()));
        };
        let mut files = self.log_params.clone();
        let mut warnings = Vec::new();
        let mut logs = Vec::new();
        let mut drives = Vec::new();
        for loaded in &loads {
            let session = &loaded.opened.session;
            let log = session.log.as_ref().expect("each was loaded with a log");
            drives.push((session.scenario_that_drove(&log.drive), &*log.drive));
            logs.push(log);
            files.extend_from_slice(&loaded.files);
            for warning in loaded.opened.all_warnings() {
                if !warnings.contains(&warning) {
                    warnings.push(warning);
                }
            }
        }
        file::check_writable(&self.output, &files)?;
        let fit = Fit::to_logs(&drives, &Progress::default()).map_err(|error| match error {
            FitError::Sim(error) => first.sim_error(error),
            FitError::NoPath { log }
            | FitError::Elsewhere { log, .. }
            | FitError::NoProgress { log } => {
                Cause::Impossible(error.to_string()).in_file(&logs[log].path).into()
            }
        })?;

        let session = &first.opened.session;
        let mut text = fit.sentences().join("\n") + "\n";
        let after = Setup { vehicle: fit.vehicle.clone(), ..Setup::default() };
        for &param in &fit.changed {
            if let Some((old, new)) = session.scenario.setup.get(param).zip(after.get(param)) {
                text += &format!("  {}: {old} to {new}\n", param.spec().name);
            }
        }
        let exit = if fit.is_explained() {
            let car = vehicle_file::write(fit.preset.unwrap_or(session.preset), &fit.vehicle);
            file::write_text(&self.output, &files, &car)?;
            text += &format!("Wrote {}\n", self.output.display());
            Exit::Done
        } else {
            text += "Nothing was written.\n";
            Exit::Failed
        };
        Ok(Report { exit, ..Report::new(text, fit_json(&fit, &after), warnings) })
    }
}

/// `after` has the fitted car.
fn fit_json(fit: &Fit, after: &Setup) -> Value {
    let new_values =
        fit.changed.iter().map(|&param| (param.spec().name.into(), json!(after.get(param))));
    json!({
        "gap_before_m": rounded(fit.before.gap_m),
        "gap_after_m": rounded(fit.after.gap_m),
        "time_miss_s": rounded(fit.after.time_s),
        "time_miss_share": rounded(fit.after.time_share),
        "sideways_miss_m": rounded(fit.after.sideways_max_m),
        "sideways_miss_rms_m": rounded(fit.after.sideways_rms_m),
        "explained": fit.is_explained(),
        "changed": new_values.collect::<serde_json::Map<_, _>>(),
        "not_pinned": fit.unpinned,
        "tested": {
            "speed_mps": rounded(fit.demands.speed_mps),
            "sideways_g": rounded(fit.demands.sideways_g),
            "braking_g": rounded(fit.demands.braking_g),
        },
        "untested_grip_g": fit.untested_grip_g.map(rounded),
        "follower": fit.law,
        "message": fit.sentences().join(" "),
    })
}
