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
    /// The finding that led to this one. The run, driven again without that, was spared it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<FindingKind>,
    /// It has been tested, and is why the run fails.
    #[serde(skip)]
    pub is_cause: bool,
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
            cause: None,
            is_cause: false,
            advice: kind.advice,
            remedy: None,
            rank: kind.rank,
        }
    }

    /// Names its tested causes, the main one first. With none, nothing changes.
    pub fn put_down_to(&mut self, causes: &[FindingKind]) {
        let titles: Vec<_> = causes.iter().map(|kind| format!("\"{}\"", kind.title)).collect();
        if let Some(&main) = causes.first() {
            self.cause = Some(main);
            self.message = format!(
                "{}, because of the finding {}.",
                self.message.trim_end_matches('.'),
                titles.join(" together with ")
            );
        }
    }

    /// The one among a run's findings that has been tested, and is why it fails.
    pub fn cause_among(found: &[Self]) -> Option<&Self> {
        found.iter().find(|finding| finding.is_cause)
    }

    /// The one that says most about why a run fails: its tested cause, or else the failure itself.
    pub fn explaining(found: &[Self]) -> Option<&Self> {
        let first = |holds: fn(&Self) -> bool| found.iter().find(|finding| holds(finding));
        Self::cause_among(found)
            .or(first(|finding| finding.severity == Severity::Error))
            .or(first(|finding| finding.kind == FindingKind::STRAYS))
            .or(first(Self::does_harm))
    }

    pub fn does_harm(&self) -> bool {
        self.severity != Severity::Note
    }
}
