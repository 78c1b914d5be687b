//! How far the game may differ from the simulation before a tuning stops working.

use rayon::prelude::*;
use serde::Serialize;

use super::stress::{REQUIRED_BRAKE_SHARE, REQUIRED_DELAY_S, REQUIRED_STEERING_SHARE, Stress};
use crate::diagnosis::{Finding, FindingKind, Severity};
use crate::sim::{Batch, Run, Scenario, Setup, Simulator, Summary};

/// Delay is tried up to this long, in no more than so many steps of whole frames.
const MAX_DELAY_S: f32 = 0.25;
const MAX_DELAY_STEPS: f32 = 16.0;
/// The steering, the brakes and the grip are tried in so many steps of this share.
const SHARE_STEPS: u8 = 10;
const SHARE_STEP: f32 = 0.05;
/// By the third lap a loop has nothing new to show.
const MAX_LAPS: u32 = 2;

/// The most of each stress, taken alone, that a tuning holds under. All lesser steps hold too.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Margin {
    /// If the run passes, to hold is to pass. If it only finishes, to hold is to finish.
    pub is_of_pass: bool,
    pub more_delay_ms: u32,
    pub stronger_steering_percent: u32,
    pub weaker_steering_percent: u32,
    pub weaker_brakes_percent: u32,
    pub less_grip_percent: u32,
}

/// Ever larger amounts of one stress.
struct Ladder {
    amounts: Vec<f32>,
    stress: fn(f32) -> Stress,
}

impl Ladder {
    fn of_shares(stress: fn(f32) -> Stress) -> Self {
        Self {
            amounts: (1..=SHARE_STEPS).map(|step| f32::from(step) * SHARE_STEP).collect(),
            stress,
        }
    }

    fn of_delays(frame_rate: f32) -> Self {
        let frames = (MAX_DELAY_S * frame_rate).ceil();
        let step = (frames / MAX_DELAY_STEPS).ceil() as usize;
        let amounts =
            (step..=frames as usize).step_by(step).map(|frames| frames as f32 / frame_rate);
        Self {
            amounts: amounts.collect(),
            stress: |more_delay_s| Stress { more_delay_s, ..Stress::NONE },
        }
    }

    fn setups(&self, scenario: &Scenario) -> Vec<Setup> {
        self.amounts.iter().map(|&amount| (self.stress)(amount).on(scenario)).collect()
    }
}

/// `None` if the run does not finish, or the work is cancelled.
///
/// Batches climb each ladder, and the step that is reported has held in a recorded run too.
pub fn margin(run: &Run, cancelled: &(dyn Fn() -> bool + Sync)) -> Option<Margin> {
    if !run.summary.finished() {
        return None;
    }
    let mut scenario = run.scenario.clone();
    scenario.setup.conditions.laps = scenario.setup.conditions.laps.min(MAX_LAPS);
    let conditions = &scenario.setup.conditions;
    let is_of_pass = run.passed();
    let holds =
        |summary: Summary| if is_of_pass { summary.passes(conditions) } else { summary.finished() };
    let batch = Batch::new(&scenario);
    let climb = |ladder: &Ladder| {
        let setups = ladder.setups(&scenario);
        let trials = batch.run(&setups, cancelled);
        let steps = trials.into_iter().take_while(|trial| trial.is_ok_and(holds)).count();
        let holds_exactly = |&step: &usize| {
            let stressed = scenario.with_setup(setups[step].clone());
            Simulator::after(run).run(&stressed, cancelled).is_ok_and(|run| holds(run.summary))
        };
        (0..steps).rev().find(holds_exactly).map_or(0.0, |step| ladder.amounts[step])
    };

    let ladders = [
        Ladder::of_delays(conditions.frame_rate),
        Ladder::of_shares(|share| Stress { steering_factor: 1.0 + share, ..Stress::NONE }),
        Ladder::of_shares(|share| Stress { steering_factor: 1.0 - share, ..Stress::NONE }),
        Ladder::of_shares(|share| Stress { brake_factor: 1.0 - share, ..Stress::NONE }),
        Ladder::of_shares(|share| Stress { grip_factor: 1.0 - share, ..Stress::NONE }),
    ];
    let reached: Vec<_> = ladders.par_iter().map(climb).collect();
    let [delay_s, stronger, weaker, brakes, grip] = reached[..] else { return None };
    (!cancelled()).then(|| Margin {
        is_of_pass,
        more_delay_ms: milliseconds(delay_s),
        stronger_steering_percent: percent(stronger),
        weaker_steering_percent: percent(weaker),
        weaker_brakes_percent: percent(brakes),
        less_grip_percent: percent(grip),
    })
}

fn milliseconds(time_s: f32) -> u32 {
    (time_s * 1000.0).round() as u32
}

fn percent(share: f32) -> u32 {
    (share * 100.0).round() as u32
}

impl Margin {
    pub fn sentence(&self) -> String {
        let holds = if self.is_of_pass { "holds" } else { "stays on the road" };
        format!(
            "The tuning {holds} up to {} ms of delay beyond what it has, with steering from {}% weaker to {}% stronger, \
             with {}% weaker brakes, or with {}% less grip.",
            self.more_delay_ms,
            self.weaker_steering_percent,
            self.stronger_steering_percent,
            self.weaker_brakes_percent,
            self.less_grip_percent,
        )
    }

    /// Adds its finding, if it has one, after those that do harm. They keep their places.
    pub fn add_finding_to(&self, findings: &mut Vec<Finding>) {
        if let Some(finding) = self.finding() {
            findings.insert(findings.partition_point(Finding::does_harm), finding);
        }
    }

    /// A finding if the run passes with less room than Auto-tune leaves.
    pub fn finding(&self) -> Option<Finding> {
        let steering = percent(REQUIRED_STEERING_SHARE);
        let asked = [
            (self.more_delay_ms, milliseconds(REQUIRED_DELAY_S), " ms more delay"),
            (self.stronger_steering_percent, steering, "% stronger steering"),
            (self.weaker_steering_percent, steering, "% weaker steering"),
            (self.weaker_brakes_percent, percent(REQUIRED_BRAKE_SHARE), "% weaker brakes"),
        ];
        let thin: Vec<_> =
            asked.into_iter().filter(|(held, required, _)| held < required).collect();
        if thin.is_empty() || !self.is_of_pass {
            return None;
        }
        // Every game has some delay that was not measured, so a lack of room for it is the gravest.
        let is_near_unstable = 2 * self.more_delay_ms < milliseconds(REQUIRED_DELAY_S);
        let severity = if is_near_unstable { Severity::Warning } else { Severity::Note };
        let wanted: Vec<_> =
            thin.iter().map(|(_, required, words)| format!("{required}{words}")).collect();
        let message = format!(
            "The run passes here, but may not in the game: it has no room for {}.",
            wanted.join(", or for ")
        );
        Some(Finding::new(FindingKind::THIN_MARGIN, severity, 0, message))
    }
}
