//! A grid of runs that fills in beside the window, coarsely at first.

use super::{Background, Job};
use crate::analysis::Sweep;
use crate::sim::{Batch, Trial};

/// The first pass drives one cell in so many along each side.
const COARSEST: usize = 4;

/// A sweep over one parameter or two, which is driven for as long as it is kept.
pub struct SweepJob {
    pub sweep: Sweep,
    /// The result of each cell, once it has been driven.
    cells: Vec<Option<Trial>>,
    /// It reports each result with its cell's index.
    job: Job<(usize, Trial)>,
}

impl SweepJob {
    pub fn new(sweep: Sweep, background: &Background) -> Self {
        let shared = sweep.clone();
        let columns = columns(&sweep);
        // A cell is driven early if its row and its column are both multiples of a high power of two.
        let mut order: Vec<_> = (0..sweep.runs()).collect();
        let coarseness =
            |cell: usize| ((cell / columns) | (cell % columns) | COARSEST).trailing_zeros();
        order.sort_by_key(|&cell| std::cmp::Reverse(coarseness(cell)));
        let at_once = 2 * Batch::LANES * rayon::current_num_threads().max(2);
        let job = background.start("The sweep", move |progress, report| {
            let Ok(()) = shared.run(order.into_iter(), Some(at_once), progress, |cell, trial| {
                report((cell, trial));
                Ok::<_, std::convert::Infallible>(())
            });
        });
        Self { cells: vec![None; sweep.runs()], sweep, job }
    }

    /// Whether it is of this sweep, whatever values the varied parameters have just now.
    pub fn shows(&self, sweep: &Sweep) -> bool {
        let ours = &self.sweep.scenario;
        let theirs = &sweep.scenario;
        self.sweep.axes == sweep.axes
            && ours.network == theirs.network
            && ours.route == theirs.route
            && ours.scenery == theirs.scenery
            && self.sweep.setup(0) == sweep.setup(0)
    }

    /// Takes the results that have come in.
    pub fn update(&mut self) {
        for (cell, trial) in self.job.take() {
            self.cells[cell] = Some(trial);
        }
    }

    /// No more results will come.
    pub fn done(&self) -> bool {
        self.job.done()
    }

    /// The result of each cell, row by row.
    pub fn cells(&self) -> &[Option<Trial>] {
        &self.cells
    }

    /// A cell's result or, until it has one, that of the coarser cell that stands for it.
    pub fn best_known(&self, cell: usize) -> Option<&Trial> {
        let columns = columns(&self.sweep);
        let row = cell / columns;
        let column = cell % columns;
        let coarser = |by: usize| (row - row % by) * columns + (column - column % by);
        [1, 2, COARSEST].into_iter().find_map(|by| self.cells[coarser(by)].as_ref())
    }
}

fn columns(sweep: &Sweep) -> usize {
    sweep.axes.last().map_or(1, |axis| axis.count() as usize)
}
