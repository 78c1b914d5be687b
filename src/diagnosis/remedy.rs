//! A change that has been driven, and cures a finding.

use serde::{Serialize, Serializer};

use crate::params::Assignment;
use crate::telemetry::{Ending, Outcome};

/// New values for some of the driver's parameters, and the figures of the run with them.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Remedy {
    #[serde(serialize_with = "by_name")]
    pub set: Vec<Assignment>,
    /// It turns on an upgrade, which the game's own driver does not have.
    pub upgrade: bool,
    pub outcome: Outcome,
    pub time_s: f64,
    pub max_error_m: f64,
}

fn by_name<S: Serializer>(set: &[Assignment], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(set.iter().map(|(spec, value)| (spec.name, value)))
}

impl Remedy {
    /// The new values, in words.
    pub fn changes(&self) -> String {
        let changes: Vec<_> =
            self.set.iter().map(|(spec, value)| format!("{} {value}", spec.name)).collect();
        changes.join(", ")
    }

    /// What it does to a run that ended as `before`, in words.
    pub fn effect(&self, before: &Ending) -> String {
        let Self { time_s, max_error_m, .. } = self;
        match (self.outcome, before.outcome) {
            (Outcome::Finished, Outcome::Finished) => {
                format!("{:+.2} s, worst error {max_error_m:.2} m", time_s - before.time_s)
            }
            (Outcome::Finished, _) => {
                format!("finishes in {time_s:.2} s, worst error {max_error_m:.2} m")
            }
            (outcome, _) => {
                format!("still fails: {} at {time_s:.1} s", outcome.title().to_lowercase())
            }
        }
    }
}
