//! How good a candidate is.

use super::tuned_road::TunedRoad;
use super::{Goal, TuneRequest};
use crate::sim::Summary;

/// Hold the line gains little by an error under this share of the bound, which nobody sees.
const UNSEEN_SHARE_OF_BOUND: f64 = 0.15;
/// Twice the steering's travel weighs as much as a worst error that is larger by about this share.
const CALM_WEIGHT: f64 = 0.2;
/// However poor a fit was, the fastest lap may use this share of its bound.
const LEAST_SHARE_OF_BOUND: f64 = 0.5;

/// A candidate over the cases driven so far. More cases can only make it worse.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    /// For each case that does not finish, from 1 up to 2 the sooner it fails.
    failures: f64,
    /// The worst of any case. A placed car's approach is left out, since no tuning changes it.
    pub error_m: f64,
    rms_m: f64,
    sideways_g: f64,
    /// The most that the steering moves for each second, in any case.
    steering_rate: f64,
    /// The swings and brakings too many, in all cases.
    oscillations: usize,
    /// In some case the car needs more room past the end than there is.
    overshoots: bool,
    /// The frames in which the car was rolling over, in all cases.
    tipping: usize,
    /// The sum of the roads' times as set.
    pub time_s: f64,
    /// The same, with each as a share of its usual time.
    time_shares: f64,
    roads: u32,
    /// The most that a lap takes of the time that Hold the line allows.
    share_of_limit: f64,
}

/// A goal, and the cap that goes with either.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub goal: Goal,
    pub sideways_cap_g: f64,
    /// Overshooting the end breaks a limit. That is so only where an upgrade can cure it, since
    /// otherwise the search would slow the whole road for the sake of its last metres.
    pub must_stop_in_time: bool,
    /// An error under this is as good as none.
    pub unseen_m: f64,
    /// The share by which a batch's figures must clear each limit, so that a recorded run's do too.
    pub margin: f64,
    /// Multiplies the price of breaking a limit.
    pub strictness: f64,
}

impl Target {
    pub fn new(goal: Goal, request: &TuneRequest) -> Self {
        Self {
            goal: with_room(goal, request.setup().vehicle.unexplained_offset.into()),
            sideways_cap_g: request.sideways_cap_g,
            unseen_m: UNSEEN_SHARE_OF_BOUND * f64::from(request.setup().conditions.error_bound),
            must_stop_in_time: request.upgrades,
            margin: 0.01,
            strictness: 1.0,
        }
    }

    /// For comparing what different strands have found.
    pub fn strict(self) -> Self {
        Self { strictness: 4.0, ..self }
    }

    /// For recorded runs, whose figures are the last word.
    pub fn exact(self) -> Self {
        Self { margin: 0.0, ..self }
    }
}

/// The goal with its bound less `room_m`, for what a fit could not explain.
fn with_room(goal: Goal, room_m: f64) -> Goal {
    match goal {
        Goal::FastestLap { max_error_m } if room_m > 0.0 => {
            let left_m = (max_error_m - room_m).max(LEAST_SHARE_OF_BOUND * max_error_m);
            // A shortfall prints the bound, so it is cut to whole tenths of a millimetre.
            Goal::FastestLap { max_error_m: (left_m * 1e4).round().max(1.0) / 1e4 }
        }
        _ => goal,
    }
}

impl Score {
    /// Adds a case, which is timed if it `is_as_set`. `summary` is `None` if it could not be driven.
    pub fn add(&mut self, road: &TunedRoad, is_as_set: bool, summary: Option<&Summary>) {
        let Some((summary, errors)) = summary.and_then(|summary| Some((summary, summary.errors?)))
        else {
            self.failures += 2.0;
            return;
        };
        let mut time_s = summary.ending.time_s;
        if !summary.finished() {
            let come_m = summary.progress_m.clamp(1.0, road.distance_m);
            time_s *= road.timed_m / come_m;
            if !road.gave_up_on(summary) {
                self.failures += 2.0 - come_m / road.distance_m;
            }
        }
        self.error_m = self.error_m.max(errors.settled_m);
        self.rms_m = self.rms_m.max(errors.rms_m);
        self.sideways_g = self.sideways_g.max(summary.sideways_g);
        self.steering_rate = self.steering_rate.max(summary.steering_travel / road.usual_s);
        self.oscillations += summary.weaving + summary.chatter;
        self.tipping += summary.tipping;
        self.overshoots |= summary.overshoot_m > road.now.scenario.setup.conditions.run_off.into();
        if is_as_set {
            self.time_s += time_s;
            self.time_shares += time_s / road.usual_s;
            self.roads += 1;
            self.share_of_limit = self.share_of_limit.max(time_s / road.limit_s);
        }
    }

    /// Zero when every limit is kept.
    pub fn violation(&self, target: &Target) -> f64 {
        let excess = |share: f64, margin: f64| (share * (1.0 + margin)).max(1.0).ln();
        let of_goal = match target.goal {
            Goal::HoldTheLine => 40.0 * excess(self.share_of_limit, target.margin / 20.0),
            Goal::FastestLap { max_error_m } => excess(self.error_m / max_error_m, target.margin),
        };
        let of_cap = 6.0 * excess(self.sideways_g / target.sideways_cap_g, target.margin);
        let of_oscillation = match self.oscillations {
            0 => 0.0,
            count => 0.1 + 0.1 * (count as f64).ln(),
        };
        let of_tipping = match self.tipping {
            0 => 0.0,
            frames => 0.5 + 0.2 * (frames as f64).ln(),
        };
        let of_overshoot = f64::from(self.overshoots && target.must_stop_in_time);
        100.0 * self.failures + of_goal + of_cap + of_oscillation + of_overshoot + of_tipping
    }

    pub fn keeps_limits(&self, target: &Target) -> bool {
        self.violation(target) == 0.0
    }

    /// Lower is better. It has no cliff at the limits, which the search must be able to follow.
    pub fn cost(&self, target: &Target) -> f64 {
        let pace = (self.time_shares / f64::from(self.roads.max(1))).max(0.01).ln();
        let error = self.error_m.hypot(target.unseen_m).ln();
        let rms = self.rms_m.hypot(target.unseen_m / 3.0).ln();
        let restlessness = (self.steering_rate + 1e-3).ln();
        // The lesser terms decide where the goal is indifferent.
        let aim = match target.goal {
            _ if self.failures > 0.0 => 0.0,
            Goal::HoldTheLine => error + 0.05 * rms + 0.1 * pace + CALM_WEIGHT * restlessness,
            Goal::FastestLap { .. } => 15.0 * pace + 0.005 * rms + 0.1 * CALM_WEIGHT * restlessness,
        };
        aim + target.strictness * self.violation(target)
    }

    /// Whatever keeps every limit stands before whatever does not.
    pub fn rank(&self, target: &Target) -> f64 {
        self.cost(&target.strict()) + if self.keeps_limits(target) { 0.0 } else { 1e3 }
    }
}
