//! `sweep`: a grid of runs, as CSV.

use std::path::PathBuf;

use serde_json::json;

use super::output::with_progress;
use super::parsers::each_use;
use super::{Error, Input, Report};
use crate::analysis::{self, Vary};
use crate::formats::{file, sweep_table};

#[derive(clap::Args)]
pub struct Sweep {
    /// N even steps from LO to HI, with `:log` for even ratios, or NAME=A,B,C; may be repeated
    #[arg(long, value_name = "NAME=LO:HI:N", required = true, num_args = 1..)]
    vary: Vec<String>,
    /// The table to write, with a row for each run
    #[arg(short, long, value_name = "FILE.csv")]
    output: PathBuf,
    #[command(flatten)]
    input: Input,
}

impl Sweep {
    pub fn execute(&self) -> Result<Report, Error> {
        let loaded = self.input.load()?;
        let scenario = &loaded.opened.session.scenario;
        let axes =
            each_use("--vary", &self.vary, |text| Vary::parse(&scenario.setup.tuning, text))?;
        let sweep = analysis::Sweep::new(scenario.clone(), axes)
            .map_err(|error| Error::Usage(format!("--vary: {error}")))?;
        let (mut finished, mut frames, mut refused) = (0, 0, (0, None));
        with_progress(|progress| {
            progress.expect(sweep.runs());
            file::write(&self.output, &loaded.files, |file| {
                sweep_table::write(file, &sweep, progress, |trial| match trial {
                    Ok(summary) => {
                        finished += usize::from(summary.finished());
                        frames += summary.frames;
                    }
                    Err(error) => refused = (refused.0 + 1, refused.1.or(Some(*error))),
                })
            })
        })?;
        let mut warnings = loaded.opened.all_warnings();
        if let (count, Some(error)) = refused {
            warnings.push(format!("{count} runs could not be driven, and have the outcome `error`; in the first, {error}"));
        }
        let (file, runs) = (self.output.to_string_lossy(), sweep.runs());
        let json = json!({ "file": file, "runs": runs, "finished": finished, "frames": frames });
        Ok(Report::new(
            format!("Wrote {file}: {runs} runs, of which {finished} finished\n"),
            json,
            warnings,
        ))
    }
}
