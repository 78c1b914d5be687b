//! Whether a run passes, and if not, why. The window and every command go by this.

use serde::Serialize;

use super::Summary;
use crate::course::{Conditions, Sliver};
use crate::telemetry::Outcome;

/// Why a run fails. Of several reasons, it is the gravest.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Failure {
    /// It ended in some other way than `finished`.
    Unfinished {
        outcome: Outcome,
    },
    /// It finished, and says nothing about most of its road.
    Sliver(Sliver),
    /// A car whose height is known would have rolled over.
    TipsOver,
    Strays {
        error_m: f64,
        bound_m: f32,
    },
    /// It needed more room past the end of an open road than there is.
    Overshoots {
        overshoot_m: f64,
        run_off_m: f32,
    },
    /// The lap took longer than a limit that the user gave.
    TooSlow {
        time_s: f64,
        limit_s: f64,
    },
}

impl Summary {
    /// The verdict: `None` is a pass.
    pub fn failure(&self, conditions: &Conditions) -> Option<Failure> {
        self.failure_within(conditions, f64::INFINITY)
    }

    /// The same, where a lap may take no longer than `limit_s`.
    pub fn failure_within(&self, conditions: &Conditions, limit_s: f64) -> Option<Failure> {
        let Conditions { error_bound: bound_m, run_off: run_off_m, .. } = *conditions;
        if !self.finished() {
            Some(Failure::Unfinished { outcome: self.ending.outcome })
        } else if let Some(sliver) = self.sliver {
            Some(Failure::Sliver(sliver))
        } else if self.tipping > 0 {
            Some(Failure::TipsOver)
        } else if self.max_error_m() > bound_m.into() {
            Some(Failure::Strays { error_m: self.max_error_m(), bound_m })
        } else if self.overshoot_m > run_off_m.into() {
            Some(Failure::Overshoots { overshoot_m: self.overshoot_m, run_off_m })
        } else if self.ending.time_s > limit_s {
            Some(Failure::TooSlow { time_s: self.ending.time_s, limit_s })
        } else {
            None
        }
    }

    pub fn passes(&self, conditions: &Conditions) -> bool {
        self.failure(conditions).is_none()
    }
}

impl Failure {
    /// A few words, to stand under "Fail".
    pub fn title(&self) -> String {
        match self {
            Self::Unfinished { outcome } => outcome.title().into(),
            Self::Sliver(_) => "Only a sliver of the road".into(),
            Self::TipsOver => "Tips over".into(),
            Self::Strays { bound_m, .. } => format!("Finished, strays over {bound_m} m"),
            Self::Overshoots { overshoot_m, .. } => format!("{overshoot_m:.0} m past the end"),
            Self::TooSlow { .. } => "Too slow".into(),
        }
    }

    /// The figure and the limit that it breaks. `at_m` is how far into the run the car ended, or strayed furthest.
    pub fn reason(&self, at_m: f64) -> String {
        match *self {
            Self::Unfinished { outcome: Outcome::NoPath } => {
                "The driver builds no path, so the car never moves".into()
            }
            Self::Unfinished { outcome } => format!("{} at {at_m:.0} m", outcome.title()),
            Self::Sliver(Sliver { ahead_m, road_m }) => {
                format!("Drives only {ahead_m:.0} m of a road of {road_m:.0} m")
            }
            Self::TipsOver => {
                "Corners harder than its CentreOfMassHeight allows, and would roll over".into()
            }
            Self::Strays { error_m, bound_m } => {
                let error = error_text(error_m, bound_m);
                format!("Strays {error} at {at_m:.0} m, over the bound of {bound_m} m")
            }
            Self::Overshoots { overshoot_m, run_off_m } => {
                format!("Stops {overshoot_m:.1} m past the end, where RunOff leaves {run_off_m} m")
            }
            Self::TooSlow { time_s, limit_s } => {
                format!("Takes {time_s:.2} s, over the limit of {limit_s} s")
            }
        }
    }
}

/// To the centimetre, or as finely as it takes not to be read as the other side of the bound.
pub fn error_text(error_m: f64, bound_m: f32) -> String {
    let text = |decimals: usize| format!("{error_m:.decimals$}");
    let is_truthful = |text: &String| {
        text.parse().is_ok_and(|shown: f32| (shown > bound_m) == (error_m > bound_m.into()))
    };
    (2..7).map(text).find(is_truthful).unwrap_or_else(|| text(7)) + " m"
}
