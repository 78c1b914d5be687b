//! The values inside a driver's code that the user has plotted.

use crate::driver::file::Debugger;
use crate::script::{Script, WatchId};
use crate::telemetry::{Hue, Quantity, Recording, Signal, SignalSpec};

/// The colours of a vector's three numbers.
const HUES: [Hue; 3] = [Hue::Blue, Hue::Orange, Hue::Green];

/// A value in the code, named so that it is still found after lines have been added above it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Local {
    pub name: String,
    /// How many earlier places of the file have a value of that name.
    occurrence: usize,
}

impl Local {
    pub fn of(script: &Script, watch: WatchId) -> Self {
        let watches = script.watches();
        let name = watches[watch].name.clone();
        let occurrence = watches[..watch].iter().filter(|earlier| earlier.name == name).count();
        Self { name, occurrence }
    }

    fn find_in(&self, script: &Script) -> Option<WatchId> {
        let watches = script.watches().iter().enumerate();
        let (id, _) = watches.filter(|(_, watch)| watch.name == self.name).nth(self.occurrence)?;
        Some(id)
    }
}

/// One plot of a value, with a line for each of its numbers.
pub struct LocalPlot {
    pub local: Local,
    pub signals: Vec<Signal>,
}

/// The plotted values over a whole run.
pub struct LocalPlots {
    pub plots: Vec<LocalPlot>,
    /// The run's frames, with the plots' signals in place of the driver's own.
    pub frames: Recording,
}

impl LocalPlots {
    /// Runs the code again for each number. A value that the code no longer has is left out.
    pub fn record(locals: &[Local], script: &Script, debugger: &Debugger, run: &Recording) -> Self {
        let mut plots = Vec::new();
        let mut specs = Vec::new();
        let mut columns = Vec::new();
        for local in locals {
            let Some(id) = local.find_in(script) else { continue };
            let watch = &script.watches()[id];
            let line = script.source().line_of(watch.span.start);
            let mut signals = Vec::new();
            for (component, hue) in (0..watch.ty.width()).zip(HUES) {
                let name = watch.ty.component_name(&watch.name, component);
                let label = if component == 0 { format!("{name}, line {line}") } else { name };
                let spec = signal_spec(&format!("{id}.{component}"), &label, hue);
                signals.push(Signal::OfDriver(spec));
                specs.push(spec);
                columns.push(debugger.series(id, component));
            }
            plots.push(LocalPlot { local: local.clone(), signals });
        }
        let row = |frame: usize| columns.iter().map(move |column| f64::from(column[frame]));
        let rows = (0..run.len()).flat_map(row).collect();
        let frames = if plots.is_empty() { Vec::new() } else { run.to_vec() };
        Self { plots, frames: Recording::new(frames, specs, rows) }
    }
}

fn signal_spec(column: &str, label: &str, hue: Hue) -> &'static SignalSpec {
    let interned = |text: &str| internment::Intern::<str>::from(text).as_ref();
    SignalSpec::new(interned(column), interned(label), Quantity::Other("")).hue(hue).interned()
}
