//! One tuning under every chosen surface, timing and part.

use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::course::{Surface, Timing};
use crate::sim::{Progress, Scenario, Setup, Simulator, Trial};
use crate::vehicle::Part;

/// The rows and the columns of the table. With no surface or no timing chosen, that of the session stands in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Matrix {
    pub surfaces: Vec<Surface>,
    pub timings: Vec<Timing>,
    /// Each is tried by itself, after the car with all their slots empty.
    pub parts: Vec<Arc<Part>>,
}

/// One set of conditions in the table.
#[derive(Clone, Debug, PartialEq)]
pub struct MatrixCell {
    /// The part and the surface.
    pub row: String,
    /// The timing.
    pub column: &'static str,
    pub setup: Setup,
}

impl MatrixCell {
    pub fn name(&self) -> String {
        format!("{}, {}", self.row, self.column)
    }
}

impl Default for Matrix {
    fn default() -> Self {
        Self {
            surfaces: vec![Surface::Dry, Surface::Wet],
            timings: Timing::ALL.into(),
            parts: Vec::new(),
        }
    }
}

fn or_as_set<T: Copy>(chosen: &[T]) -> Vec<Option<T>> {
    if chosen.is_empty() { vec![None] } else { chosen.iter().copied().map(Some).collect() }
}

impl Matrix {
    pub const MAX_PARTS: usize = 100;

    pub fn is_valid(&self) -> bool {
        self.surfaces.len() <= Surface::ALL.len()
            && self.timings.len() <= Timing::ALL.len()
            && self.parts.len() <= Self::MAX_PARTS
    }

    pub fn columns(&self) -> usize {
        self.timings.len().max(1)
    }

    /// Row by row.
    pub fn cells(&self, now: &Setup) -> Vec<MatrixCell> {
        let mut cells = Vec::new();
        for part in [None].into_iter().chain(self.parts.iter().map(Some)) {
            let mut car = now.clone();
            car.parts.retain(|fitted| self.parts.iter().all(|tried| tried.slot() != fitted.slot()));
            if let Some(part) = part {
                car.fit(part.slot(), Some(Arc::clone(part)));
            }
            for surface in or_as_set(&self.surfaces) {
                let surface_name = surface.map_or("surface as set", Surface::name);
                let row = match part {
                    Some(part) => format!("{}, {surface_name}", part.title()),
                    None => surface_name.into(),
                };
                for timing in or_as_set(&self.timings) {
                    let mut setup = car.clone();
                    if let Some(surface) = surface {
                        surface.apply(&mut setup.conditions);
                    }
                    if let Some(timing) = timing {
                        timing.apply(&mut setup.conditions);
                    }
                    cells.push(MatrixCell {
                        row: row.clone(),
                        column: timing.map_or("timing as set", Timing::name),
                        setup,
                    });
                }
            }
        }
        cells
    }
}

/// Hands each cell's place and figures to `take`. They are those of recorded runs, which opening a cell repeats.
pub fn drive_cells(
    scenario: &Scenario,
    cells: &[MatrixCell],
    progress: &Progress,
    take: &(dyn Fn((usize, Trial)) + Sync),
) {
    progress.expect(cells.len());
    cells.par_iter().enumerate().for_each_init(Simulator::default, |simulator, (index, cell)| {
        let run = simulator.run(&scenario.with_setup(cell.setup.clone()), &|| progress.cancelled());
        if progress.advance() {
            take((index, run.map(|run| run.summary)));
        }
    });
}
