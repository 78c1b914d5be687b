//! `fit`: fits the vehicle to a drive log.

use std::path::PathBuf;

use serde_json::json;

use super::output::rounded;
use super::{Error, Input, Report};
use crate::analysis::FitError;
use crate::formats::{Cause, Located, file, vehicle_file};
use crate::sim::{Progress, Setup};

/// The arguments of `fit`.
#[derive(clap::Args)]
pub struct FitArgs {
    /// The vehicle file to write
    #[arg(short, long, value_name = "CAR.toml")]
    output: PathBuf,
    #[command(flatten)]
    input: Input,
}

impl FitArgs {
    pub fn execute(&self) -> Result<Report, Error> {
        let loaded = self.input.load()?;
        let session = &loaded.opened.session;
        let Some(log) = &session.log else {
            return Err(Error::Usage("fit needs a drive log; give --log FILE.csv".into()));
        };
        file::check_writable(&self.output, &loaded.files)?;
        let fit = session.fit_car(log, &Progress::default()).map_err(|error| match error {
            FitError::Sim(error) => loaded.sim_error(error),
            other => Cause::Impossible(other.to_string()).in_file(&log.path).into(),
        })?;
        // A fit that failed has nothing to put in place of an earlier one.
        let writes = fit.explained || !self.output.exists();
        if writes {
            let text = vehicle_file::write(session.preset, &fit.vehicle);
            file::write_text(&self.output, &loaded.files, &text)?;
        }

        let before = &session.scenario.setup;
        let after = Setup { vehicle: fit.vehicle.clone(), ..Setup::default() };
        let mut text = fit.sentences().join("\n") + "\n";
        let mut changed = serde_json::Map::new();
        for &param in &fit.changed {
            if let Some((old, new)) = before.get(param).zip(after.get(param)) {
                text += &format!("  {}: {old} to {new}\n", param.spec().name);
            }
            changed.insert(param.spec().name.into(), json!(after.get(param)));
        }
        text += &format!("{} {}\n", if writes { "Wrote" } else { "Kept" }, self.output.display());
        let json = json!({
            "gap_before_m": rounded(fit.gap_before_m),
            "gap_after_m": rounded(fit.gap_after_m),
            "explained": fit.explained,
            "changed": changed,
            "not_pinned": fit.unpinned,
            "follower": fit.law,
            "message": fit.sentences().join(" "),
        });
        Ok(Report::new(text, json, loaded.opened.all_warnings()))
    }
}
