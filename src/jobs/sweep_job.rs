//! A grid of runs that fills in beside the window, coarsely at first.

use super::{Background, Job};
use crate::analysis::Sweep;
use crate::sim::{Batch, Trial};

/// The first pass drives one cell in so many along each side.
const COARSEST: usize = 4;

/// Over one parameter or two.
pub struct SweepJob {
    pub sweep: Sweep,
    cells: Vec<Option<Trial>>,
    job: Job<(usize, Trial)>,
}

impl SweepJob {
    pub fn new(sweep: Sweep, background: &Background) -> Self {
        let (shared, columns) = (sweep.clone(), columns(&sweep));
        let mut order: Vec<_> = (0..sweep.runs()).collect();
        let fineness =
            |cell: usize| ((cell / columns) | (cell % columns) | COARSEST).trailing_zeros();
        order.sort_by_key(|&cell| std::cmp::Reverse(fineness(cell)));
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
        let (ours, theirs) = (&self.sweep.scenario, &sweep.scenario);
        self.sweep.axes == sweep.axes
            && (&ours.network, &ours.route, &ours.scenery)
                == (&theirs.network, &theirs.route, &theirs.scenery)
            && self.sweep.setup(0) == sweep.setup(0)
    }

    pub fn update(&mut self) {
        for (cell, trial) in self.job.take() {
            self.cells[cell] = Some(trial);
        }
    }

    pub fn done(&self) -> bool {
        self.job.done()
    }

    pub fn cells(&self) -> &[Option<Trial>] {
        &self.cells
    }

    /// A cell's result or, until it has one, that of the coarser cell that stands for it.
    pub fn best_known(&self, cell: usize) -> Option<&Trial> {
        let columns = columns(&self.sweep);
        let coarser = |by: usize| cell / columns / by * by * columns + cell % columns / by * by;
        [1, 2, COARSEST].into_iter().find_map(|by| self.cells[coarser(by)].as_ref())
    }
}

fn columns(sweep: &Sweep) -> usize {
    sweep.axes.last().map_or(1, |axis| axis.count() as usize)
}
