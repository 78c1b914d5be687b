//! `sweep`: a grid of runs, as CSV.

use std::path::PathBuf;

use serde_json::json;

use super::output::with_progress;
use super::parsers::each_use;
use super::{Error, Input, Report};
use crate::analysis::{Sweep, Vary};
use crate::formats::{file, sweep_table};
use crate::sim::{SimError, Summary};

/// The arguments of `sweep`.
#[derive(clap::Args)]
pub struct SweepArgs {
    /// N even steps from LO to HI, with `:log` for even ratios, or NAME=A,B,C; may be repeated
    #[arg(long, value_name = "NAME=LO:HI:N", required = true, num_args = 1..)]
    vary: Vec<String>,
    /// The table to write, with a row for each run
    #[arg(short, long, value_name = "FILE.csv")]
    output: PathBuf,
    #[command(flatten)]
    input: Input,
}

/// What the runs of a sweep came to.
#[derive(Default)]
struct Totals {
    finished: usize,
    frames: usize,
    /// How many runs could not be driven, and why the first of them could not.
    refused: usize,
    first_refusal: Option<SimError>,
}

impl Totals {
    fn add(&mut self, trial: &Result<Summary, SimError>) {
        match trial {
            Ok(summary) => {
                self.finished += usize::from(summary.finished());
                self.frames += summary.frames;
            }
            Err(error) => {
                self.refused += 1;
                self.first_refusal.get_or_insert(*error);
            }
        }
    }
}

impl SweepArgs {
    pub fn execute(&self) -> Result<Report, Error> {
        let loaded = self.input.load()?;
        let scenario = &loaded.opened.session.scenario;
        let axes =
            each_use("--vary", &self.vary, |text| Vary::parse(&scenario.setup.tuning, text))?;
        let sweep = Sweep::new(scenario.clone(), axes)
            .map_err(|error| Error::Usage(format!("--vary: {error}")))?;
        let runs = sweep.runs();
        let mut totals = Totals::default();
        with_progress(|progress| {
            progress.expect(runs);
            file::write(&self.output, &loaded.files, |file| {
                sweep_table::write(file, &sweep, progress, |trial| totals.add(trial))
            })
        })?;

        let Totals { finished, frames, refused, first_refusal } = totals;
        let mut warnings = loaded.opened.all_warnings();
        if let Some(error) = first_refusal {
            warnings.push(format!(
                "{refused} runs could not be driven, and have the outcome `error`; \
                 in the first, {error}"
            ));
        }
        let file = self.output.to_string_lossy();
        let text = format!("Wrote {file}: {runs} runs, of which {finished} finished\n");
        let json = json!({ "file": file, "runs": runs, "finished": finished, "frames": frames });
        Ok(Report::new(text, json, warnings))
    }
}
