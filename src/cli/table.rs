//! `table`: one tuning under every chosen surface, timing and part.

use std::sync::{Mutex, PoisonError};

use serde_json::json;

use super::output::{one_line, rounded, with_progress};
use super::world_options::TableOptions;
use super::{Error, Input, Report};
use crate::analysis::drive_cells;

#[derive(clap::Args)]
pub struct Table {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    table: TableOptions,
}

impl Table {
    pub fn execute(&self) -> Result<Report, Error> {
        let mut loaded = self.input.load()?;
        self.table.apply(&mut loaded.opened.session)?;
        let session = &loaded.opened.session;
        let (cells, trials) =
            (session.matrix.cells(&session.scenario.setup), Mutex::new(Vec::new()));
        with_progress(|progress| {
            drive_cells(&session.scenario, &cells, progress, &|trial| {
                trials.lock().unwrap_or_else(PoisonError::into_inner).push(trial)
            })
        });
        let mut trials = trials.into_inner().unwrap_or_else(PoisonError::into_inner);
        trials.sort_by_key(|(index, _)| *index);

        let width = cells.iter().map(|cell| cell.name().chars().count()).max().unwrap_or(0);
        let (mut text, mut rows, mut passed) = (String::new(), Vec::new(), 0);
        for (cell, (_, trial)) in cells.iter().zip(trials) {
            let summary = trial.map_err(|error| loaded.sim_error(error))?;
            let passes = summary.passes(&cell.setup);
            passed += usize::from(passes);
            text += &format!(
                "{}  {:<width$}  {}\n",
                if passes { "PASS" } else { "FAIL" },
                one_line(&cell.name()),
                summary.words()
            );
            rows.push(json!({
                "row": cell.row,
                "timing": cell.column,
                "passed": passes,
                "outcome": summary.ending.outcome,
                "time_s": rounded(summary.ending.time_s),
                "max_error_m": summary.errors.map(|errors| rounded(errors.max_m)),
            }));
        }
        text += &format!("{passed} of {} passed\n", cells.len());
        Ok(Report::new(
            text,
            json!({ "passed": passed, "cells": rows }),
            loaded.opened.all_warnings(),
        ))
    }
}
