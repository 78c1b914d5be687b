//! A change that has been driven, and cures a finding.

use serde::{Serialize, Serializer};

use crate::params::{Assignment, Value};
use crate::telemetry::{Ending, Outcome};

/// New values for some of the driver's parameters, and the figures of the run with them.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Remedy {
    #[serde(serialize_with = "by_name")]
    pub set: Vec<Assignment>,
    /// It turns on an upgrade, which the game's own driver does not have.
    pub upgrade: bool,
    pub outcome: Outcome,
    pub passed: bool,
    pub time_s: f64,
    pub max_error_m: f64,
}

fn by_name<S: Serializer>(set: &[Assignment], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(set.iter().map(|(spec, value)| (spec.name, value)))
}

impl Remedy {
    /// The change in words that can follow "Try".
    pub fn changes(&self) -> String {
        self.words("turning on ", "")
    }

    /// The change as an order, for a button.
    pub fn action(&self) -> String {
        self.words("Turn on ", "Apply ")
    }

    /// The switches that go on come first, after `turn_on`. With none, the values come after `apply`.
    fn words(&self, turn_on: &str, apply: &str) -> String {
        let mut switches = Vec::new();
        let mut values = Vec::new();
        for (spec, value) in &self.set {
            match value {
                Value::Switch(true) => switches.push(spec.name),
                Value::Switch(false) => values.push(format!("{} off", spec.name)),
                _ => values.push(format!("{} {value}", spec.name)),
            }
        }
        let switches = switches.join(" and ");
        let values = values.join(", ");
        if switches.is_empty() {
            format!("{apply}{values}")
        } else if values.is_empty() {
            format!("{turn_on}{switches}")
        } else {
            format!("{turn_on}{switches}, with {values}")
        }
    }

    /// What it does to a run that ended as `before`, in words.
    pub fn effect(&self, before: &Ending) -> String {
        let Self { time_s, max_error_m, .. } = self;
        let verdict = if self.passed { "" } else { ", which still fails" };
        match (self.outcome, before.outcome) {
            (Outcome::Finished, Outcome::Finished) => {
                format!("{:+.2} s, worst error {max_error_m:.2} m{verdict}", time_s - before.time_s)
            }
            (Outcome::Finished, _) => {
                format!("finishes in {time_s:.2} s, worst error {max_error_m:.2} m{verdict}")
            }
            (outcome, _) => {
                format!("still fails: {} at {time_s:.1} s", outcome.title().to_lowercase())
            }
        }
    }
}
