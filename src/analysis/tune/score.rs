//! How good a candidate is.

use super::Goal;
use super::cases::{AS_SET, Case, Road};
use crate::sim::Summary;

/// A recorded run's figures under one case.
#[derive(Clone, Debug)]
pub struct CaseResult {
    pub case: Case,
    pub summary: Summary,
}

/// A candidate over the cases driven so far. More cases can only make it worse.
#[derive(Clone, Copy, Debug, Default)]
pub struct Measure {
    /// For each case that does not finish, from 1 up to 2 the sooner it fails.
    pub failures: f64,
    /// The worst of any case.
    pub error_m: f64,
    rms_m: f64,
    sideways_g: f64,
    /// The swings and brakings too many, in all cases.
    habits: usize,
    /// As set: the sum over the roads, and the same as shares of their usual times.
    pub time_s: f64,
    time_shares: f64,
    roads: u32,
    /// The most that a lap takes of the time that Hold the line allows.
    of_limit: f64,
}

/// A goal, and the cap that goes with either.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub goal: Goal,
    pub sideways_cap_g: f64,
    /// The share by which a batch's figures must clear each limit, so that a recorded run's do too.
    pub margin: f64,
    /// Multiplies the price of breaking a limit.
    pub strictness: f64,
}

impl Target {
    /// For comparing what different strands have found.
    pub fn strict(self) -> Self {
        Self { strictness: 4.0, ..self }
    }
}

impl Measure {
    /// `summary` is `None` if the case could not be driven.
    pub fn add(&mut self, case: &Case, road: &Road, summary: Option<&Summary>) {
        let Some((summary, errors)) = summary.and_then(|summary| Some((summary, summary.errors?)))
        else {
            return self.failures += 2.0;
        };
        let come_m = summary.progress_m.clamp(1.0, road.distance_m);
        let mut time_s = summary.ending.time_s;
        if !summary.finished() {
            time_s *= road.timed_m / come_m;
            self.failures +=
                if road.gave_up_on(summary) { 0.0 } else { 2.0 - come_m / road.distance_m };
        }
        self.error_m = self.error_m.max(errors.max_m);
        self.rms_m = self.rms_m.max(errors.rms_m);
        self.sideways_g = self.sideways_g.max(summary.sideways_g);
        self.habits += summary.weaving + summary.chatter;
        if case.name == AS_SET {
            self.time_s += time_s;
            self.time_shares += time_s / road.usual_s;
            self.roads += 1;
            self.of_limit = self.of_limit.max(time_s / road.limit_s);
        }
    }

    /// Zero when every limit is kept.
    pub fn violation(&self, target: &Target) -> f64 {
        let over = |share: f64, margin: f64| (share * (1.0 + margin)).max(1.0).ln();
        let of_goal = match target.goal {
            Goal::HoldTheLine => 40.0 * over(self.of_limit, target.margin / 20.0),
            Goal::FastestLap { max_error_m } => over(self.error_m / max_error_m, target.margin),
        };
        let habits = if self.habits > 0 { 0.1 + 0.1 * (self.habits as f64).ln() } else { 0.0 };
        100.0 * self.failures
            + of_goal
            + 6.0 * over(self.sideways_g / target.sideways_cap_g, target.margin)
            + habits
    }

    /// Lower is better. It has no cliff at the limits, which the search must be able to follow.
    pub fn cost(&self, target: &Target) -> f64 {
        let pace = (self.time_shares / f64::from(self.roads.max(1))).max(0.01).ln();
        let (error, rms) = ((self.error_m + 1e-3).ln(), (self.rms_m + 1e-3).ln());
        // The lesser terms decide where the goal is indifferent, as when the car is put beside the line.
        let aim = match target.goal {
            _ if self.failures > 0.0 => 0.0,
            Goal::HoldTheLine => error + 0.05 * rms + 0.1 * pace,
            Goal::FastestLap { .. } => 15.0 * pace + 0.005 * rms,
        };
        aim + target.strictness * self.violation(target)
    }

    /// Whatever keeps every limit stands before whatever does not.
    pub fn rank(&self, target: &Target) -> f64 {
        self.cost(&target.strict()) + if self.violation(target) > 0.0 { 1e3 } else { 0.0 }
    }
}
