//! A sweep as CSV: a row for each run, written as it is driven.

use std::io::{self, Write};

use crate::analysis::Sweep;
use crate::sim::{Progress, Trial};

/// The headings of the columns that follow the swept values.
const FIGURES: [&str; 6] =
    ["outcome", "time_s", "frames", "max_error_m", "rms_error_m", "max_sideways_g"];

/// Drives a sweep and writes its rows. `watch` sees each result.
pub fn write(
    file: &mut dyn Write,
    sweep: &Sweep,
    progress: &Progress,
    mut watch: impl FnMut(&Trial),
) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(file);
    let names = sweep.axes.iter().map(|axis| axis.param.unique_name(&sweep.scenario.setup.tuning));
    csv.write_record(names.chain(FIGURES.map(String::from)))?;
    sweep.run(0..sweep.runs(), None, progress, |cell, trial| {
        watch(&trial);
        for (_, value) in sweep.values(cell) {
            csv.write_field(value.to_string())?;
        }
        let Ok(summary) = trial else { return csv.write_record(["error", "", "", "", "", ""]) };
        let figure =
            |value: Option<f64>| value.map_or(String::new(), |value| format!("{value:.4}"));
        csv.write_record([
            summary.ending.outcome.name(),
            &figure(Some(summary.ending.time_s)),
            &summary.frames.to_string(),
            &figure(summary.errors.map(|errors| errors.max_m)),
            &figure(summary.errors.map(|errors| errors.rms_m)),
            &figure(summary.errors.map(|_| summary.sideways_g)),
        ])
    })?;
    csv.flush()
}
