//! What an unclear log asks of the user, and the answers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The user's answers, where a log is unclear.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LogChoice {
    /// The car to take, counted from 1 among those that move.
    pub car: Option<usize>,
    /// The heading of the column to take, by the name of its role.
    pub columns: BTreeMap<String, String>,
}

/// What the user must say before a log can be read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Question {
    /// It has a line about each car.
    #[error("it holds several cars; choose one with --log-car: {}", .0.join("; "))]
    Car(Vec<String>),
    #[error("no column is known to hold {role}; choose one with --log-column {role}=NAME, from {}", headings.join(", "))]
    Column { role: &'static str, headings: Vec<String> },
}
