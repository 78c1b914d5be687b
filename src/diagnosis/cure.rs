//! The changes that a driver thinks worth trying for a kind of finding.

use crate::params::{Assignment, Spec};

/// What to try, before any of it has been driven.
#[derive(Clone, Debug, Default)]
pub struct Cures {
    /// The likeliest first. The parameters of each move together, by ever larger steps.
    pub nudges: Vec<Vec<Nudge>>,
    /// Tried in order, once the nudges have been.
    pub upgrades: Vec<UpgradeCure>,
}

/// Moves a number up or down by a power of the step.
#[derive(Clone, Copy, Debug)]
pub struct Nudge {
    pub spec: &'static Spec,
    /// At 1 a step of two doubles the number, and at -1 it halves it.
    pub power: f32,
    /// It may rise beyond the end of its slider.
    pub past_slider: bool,
}

/// Switches to turn on, and numbers that move with them by a step of two.
#[derive(Clone, Debug)]
pub struct UpgradeCure {
    pub set: Vec<Assignment>,
    pub nudges: Vec<Nudge>,
}

impl Cures {
    pub fn is_empty(&self) -> bool {
        self.nudges.is_empty() && self.upgrades.is_empty()
    }
}

impl Nudge {
    pub const fn new(spec: &'static Spec, power: f32) -> Self {
        Self { spec, power, past_slider: false }
    }
}
