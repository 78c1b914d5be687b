//! One thing that went wrong in a run.

use serde::Serialize;

use super::{FindingKind, Remedy};

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// It ended the run.
    Error,
    /// It took the car beyond the error bound, or spoils the drive in another way.
    Warning,
    /// It happened, and did no harm.
    Note,
}

/// A fault of a run, told in a sentence with the run's own numbers.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    pub kind: FindingKind,
    pub severity: Severity,
    pub message: String,
    /// Where it is worst.
    pub frame: usize,
    /// Every place where it happens, that one included.
    pub frames: Vec<usize>,
    /// What helps where no change of a parameter can.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub advice: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remedy: Option<Remedy>,
    /// Its kind's rank, unless this run shows it to be more of a cause than usual, or less.
    #[serde(skip)]
    pub rank: u16,
}

impl Finding {
    /// One that happens in a single place.
    pub fn new(kind: FindingKind, severity: Severity, frame: usize, message: String) -> Self {
        Self {
            kind,
            severity,
            message,
            frame,
            frames: vec![frame],
            advice: kind.advice,
            remedy: None,
            rank: kind.rank,
        }
    }

    pub fn does_harm(&self) -> bool {
        self.severity != Severity::Note
    }
}
