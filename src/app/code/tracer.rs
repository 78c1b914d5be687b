//! Finding out, in the background, what each line of the driver did in the frame under the cursor.

use std::sync::Arc;

use super::{Local, LocalPlots};
use crate::app::background::Tasks;
use crate::app::state::AppState;
use crate::driver::file::{Debugger, DriverFile};
use crate::script::Trace;
use crate::sim::Run;

/// What the window wants to know of a run's code.
#[derive(Clone)]
struct TraceRequest {
    run: Arc<Run>,
    frame: usize,
    plotted: Vec<Local>,
}

/// What each line of a file did in one frame.
pub struct Traced {
    pub file: Arc<DriverFile>,
    pub trace: Trace,
}

struct TraceResult {
    /// It comes back for the next request, since it remembers places along the run.
    debugger: Debugger,
    traced: Option<Traced>,
    /// `None` if the plots are as they were.
    plots: Option<LocalPlots>,
}

/// Keeps the values beside the code, and the plots of them, up with the run and the cursor.
#[derive(Default)]
pub struct Tracer {
    jobs: Tasks<Option<TraceResult>>,
    asked: Option<TraceRequest>,
    /// That of the run in `asked`, while no job has it.
    debugger: Option<Debugger>,
    pub traced: Option<Traced>,
}

impl Tracer {
    /// Takes the last answer, and asks again if anything has changed. `shown` says that the editor is open.
    pub fn update(&mut self, state: &mut AppState, shown: bool) {
        self.take_results(state);
        let work = &mut state.work;
        let is_wanted = shown || !work.plotted_locals.is_empty();
        let run =
            work.run().filter(|run| is_wanted && run.scenario.setup.tuning.as_file().is_some());
        let Some(run) = run.cloned() else {
            *self = Self::default();
            work.local_plots = None;
            return;
        };
        if !self.jobs.is_empty() {
            return;
        }
        let frame = if shown { work.view.frame } else { 0 };
        let request = TraceRequest { run, frame, plotted: work.plotted_locals.clone() };
        let last = self.asked.as_ref().filter(|last| Arc::ptr_eq(&last.run, &request.run));
        let replot = last.is_none_or(|last| last.plotted != request.plotted);
        if !replot && last.is_some_and(|last| last.frame == frame) {
            return;
        }
        let debugger = self.debugger.take().filter(|_| last.is_some());
        self.asked = Some(request.clone());
        self.jobs
            .start(&state.ctx, "Tracing the code", move |_| answer(&request, debugger, replot));
    }

    fn take_results(&mut self, state: &mut AppState) {
        for result in self.jobs.take() {
            state.ctx.request_repaint();
            let Some(TraceResult { debugger, traced, plots }) = result else {
                self.traced = None;
                state.work.local_plots = None;
                continue;
            };
            self.debugger = Some(debugger);
            self.traced = traced;
            if let Some(plots) = plots {
                state.work.local_plots = Some(plots).filter(|plots| !plots.plots.is_empty());
            }
        }
    }
}

/// `None` if the run has no frames of a driver file.
fn answer(request: &TraceRequest, debugger: Option<Debugger>, replot: bool) -> Option<TraceResult> {
    let TraceRequest { run, frame, plotted } = request;
    let setup = &run.scenario.setup;
    let tuning = setup.tuning.as_file()?;
    let mut debugger = match debugger {
        Some(debugger) => debugger,
        None => {
            Debugger::new(tuning, run.course.as_ref()?, &run.frames, setup.conditions.random_seed)?
        }
    };
    let file = tuning.file();
    let traced = debugger.trace(*frame).map(|trace| Traced { file: file.clone(), trace });
    let plots = replot.then(|| LocalPlots::record(plotted, file.script(), &debugger, &run.frames));
    Some(TraceResult { debugger, traced, plots })
}
