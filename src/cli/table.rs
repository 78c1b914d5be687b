//! `table`: one tuning under every chosen surface, timing and part.

use std::sync::{Mutex, PoisonError};

use serde_json::json;

use super::output::{one_line, rounded, with_progress};
use super::table_options::TableOptions;
use super::{Error, Input, Report};
use crate::analysis::drive_cells;
use crate::sim::Failure;

/// The arguments of `table`.
#[derive(clap::Args)]
pub struct TableArgs {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    table: TableOptions,
}

impl TableArgs {
    pub fn execute(&self) -> Result<Report, Error> {
        let mut loaded = self.input.load()?;
        self.table.apply(&mut loaded.opened.session)?;
        let session = &loaded.opened.session;
        let cells = session.matrix.cells(&session.scenario.setup);
        let trials = Mutex::new(Vec::new());
        with_progress(|progress| {
            drive_cells(&session.scenario, &cells, progress, &|trial| {
                trials.lock().unwrap_or_else(PoisonError::into_inner).push(trial)
            })
        });
        let mut trials = trials.into_inner().unwrap_or_else(PoisonError::into_inner);
        trials.sort_by_key(|(index, _)| *index);

        let width = cells.iter().map(|cell| cell.name().chars().count()).max().unwrap_or(0);
        let mut text = String::new();
        let mut rows = Vec::new();
        let mut passed = 0;
        for (cell, (_, trial)) in cells.iter().zip(trials) {
            let summary = trial.map_err(|error| loaded.sim_error(error))?;
            let failure = summary.failure(&cell.setup.conditions);
            let passes = failure.is_none();
            passed += usize::from(passes);
            let verdict = if passes { "PASS" } else { "FAIL" };
            let name = one_line(&cell.name());
            let mut words = summary.words();
            if let Some(unsaid @ (Failure::Sliver(_) | Failure::TipsOver)) = failure {
                words += &format!(". {}", unsaid.title());
            }
            text += &format!("{verdict}  {name:<width$}  {words}\n");
            rows.push(json!({
                "row": cell.row,
                "timing": cell.column,
                "passed": passes,
                "failure": failure,
                "overshoot_m": rounded(summary.overshoot_m),
                "outcome": summary.ending.outcome,
                "time_s": rounded(summary.ending.time_s),
                "max_error_m": summary.errors.map(|errors| rounded(errors.max_m)),
            }));
        }
        text += &format!("{passed} of {} passed\n", cells.len());
        let json = json!({ "passed": passed, "cells": rows });
        Ok(Report::new(text, json, loaded.opened.all_warnings()))
    }
}
