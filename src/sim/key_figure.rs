//! The figures that sum up a run for a reader.

use super::run::Run;
use super::verdict::error_text;
use crate::telemetry::Outcome;

/// One of the three figures that sum up a run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyFigure {
    Time,
    WorstError,
    RmsError,
}

impl KeyFigure {
    pub const ALL: [Self; 3] = [Self::Time, Self::WorstError, Self::RmsError];

    /// Its value in a run. The time of a run that does not finish would read as a quick lap, so
    /// there is none.
    pub fn value(self, run: &Run) -> Option<f64> {
        let ending = &run.summary.ending;
        match self {
            Self::Time => (ending.outcome == Outcome::Finished).then_some(ending.time_s),
            Self::WorstError => run.summary.errors.map(|errors| errors.max_m),
            Self::RmsError => run.summary.errors.map(|errors| errors.rms_m),
        }
    }

    /// Its value in a run, with its unit.
    pub fn text(self, run: &Run) -> String {
        let bound_m = run.scenario.setup.conditions.error_bound;
        match (self, self.value(run)) {
            (Self::Time, None) => "no finish".into(),
            (_, None) => "–".into(),
            (Self::WorstError, Some(error_m)) => error_text(error_m, bound_m),
            (_, Some(value)) => format!("{value:.2} {}", self.unit()),
        }
    }

    /// What it is called in a run.
    pub fn name(self, run: &Run) -> &'static str {
        let is_loop = run.course.as_ref().is_some_and(|course| course.route.closed);
        match self {
            Self::Time if is_loop => "Lap time",
            Self::Time => "Time",
            Self::WorstError => "Worst error",
            Self::RmsError => "Rms error",
        }
    }

    pub fn unit(self) -> &'static str {
        match self {
            Self::Time => "s",
            Self::WorstError | Self::RmsError => "m",
        }
    }
}
