//! Finding out which of a driver's numbers help a run, by changing each in turn and driving them in a batch.

use std::cmp::Ordering;

use super::time_limit::time_limit_s;
use crate::params::{Assignment, Kind, Reach, Spec, Value};
use crate::sim::{Batch, Param, Run, Setup, Summary};

/// A number is moved either way by these shares of its range.
const STEPS: [f64; 3] = [0.1, 0.2, 0.4];
/// Two numbers move together by the middle step, in no more than so many ways.
const MAX_PAIRS: usize = 256;
/// An error must fall by this factor to count as progress.
const CLEAR_GAIN: f64 = 1.05;
/// On a run of more frames than this, only the middle step is driven.
const LONG_RUN_FRAMES: f64 = 50_000.0;
/// A run may go on this long after its time limit, to stop or to be seen to leave the road.
const GRACE_S: f64 = 15.0;

/// A change to the driver's numbers, and what came of it.
pub struct Probe {
    pub change: Vec<Assignment>,
    pub score: Score,
}

/// How well a run went. The lowest is the best, and they compare field by field.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Score {
    /// It finished, but too slowly to be of use.
    is_ruined: bool,
    /// How much less far it got than a run that finishes.
    shortfall: f64,
    fails: bool,
    /// The swings and brakings that a passing run has too many.
    unrest: usize,
    max_error_m: f64,
}

impl Score {
    /// Whether the run passes in good time, with no weaving and no chatter.
    pub fn is_sound(&self) -> bool {
        !self.is_ruined && !self.fails && self.unrest == 0
    }

    /// Whether it is better than `other` by more than a hair.
    pub fn clearly_beats(&self, other: &Self) -> bool {
        Self { max_error_m: CLEAR_GAIN * self.max_error_m, ..*self } < *other
    }
}

/// Drives changes to one run's tuning.
pub struct Prober<'a> {
    run: &'a Run,
    batch: Batch,
    time_limit_s: f64,
    cancelled: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> Prober<'a> {
    pub fn new(run: &'a Run, cancelled: &'a (dyn Fn() -> bool + Sync)) -> Self {
        let time_limit_s = time_limit_s(run);
        let mut batch = Batch::new(&run.scenario);
        if let Some(course) = &run.course {
            let distance_m = course.distance_to_finish_m(&run.scenario.setup.conditions);
            batch.patience_s = time_limit_s * distance_m / course.centre_line.length_m() + GRACE_S;
        }
        Self { run, batch, time_limit_s, cancelled }
    }

    pub fn score(&self, summary: &Summary) -> Score {
        let fails = !summary.passes(&self.run.scenario.setup.conditions);
        let is_late = summary.ending.time_s > self.time_limit_s;
        let was_given_up = summary.ending.time_s + 1.0 > self.batch.patience_s;
        Score {
            is_ruined: (summary.finished() && is_late) || was_given_up,
            shortfall: if summary.finished() { f64::NEG_INFINITY } else { -summary.progress_m },
            fails,
            unrest: if fails { 0 } else { summary.weaving + summary.chatter },
            max_error_m: summary.max_error_m(),
        }
    }

    /// Each change of one more number on top of `base`, the best first. Among those that are
    /// [sound](Score::is_sound), the best is the smallest.
    pub fn around(&self, base: &[Assignment]) -> Vec<Probe> {
        let setup = self.run.scenario.with_values(base).setup;
        let steps = if self.is_long() { &STEPS[1..2] } else { &STEPS };
        let mut changes = Vec::new();
        for value in steps.iter().flat_map(|&step| moves(&setup, step)) {
            let change = merged(base, &[value]);
            if !changes.contains(&change) {
                changes.push(change);
            }
        }
        self.drive(changes)
    }

    /// The same for two numbers at once, which can help where each alone trades one fault for another.
    pub fn in_pairs(&self, base: &[Assignment]) -> Vec<Probe> {
        if self.is_long() {
            return Vec::new();
        }
        let values = moves(&self.run.scenario.with_values(base).setup, STEPS[1]);
        let mut pairs = Vec::new();
        for (index, first) in values.iter().enumerate() {
            for second in values[..index].iter().filter(|(spec, _)| *spec != first.0) {
                pairs.push([first, second]);
            }
        }
        let stride = pairs.len().div_ceil(MAX_PAIRS).max(1);
        let chosen = pairs.into_iter().step_by(stride);
        self.drive(chosen.map(|pair| merged(base, &pair.map(Clone::clone))).collect())
    }

    fn is_long(&self) -> bool {
        let frame_cost = self.run.scenario.setup.tuning.frame_cost();
        self.run.frames.len() as f64 * frame_cost > LONG_RUN_FRAMES
    }

    fn drive(&self, changes: Vec<Vec<Assignment>>) -> Vec<Probe> {
        let setup_with = |change: &Vec<Assignment>| self.run.scenario.with_values(change).setup;
        let setups: Vec<_> = changes.iter().map(setup_with).collect();
        let trials = self.batch.run(&setups, self.cancelled);
        let mut probes: Vec<_> = (changes.into_iter().zip(trials))
            .filter_map(|(change, trial)| Some(Probe { change, score: self.score(&trial.ok()?) }))
            .collect();
        probes.sort_by(|a, b| {
            if a.score.is_sound() && b.score.is_sound() {
                Ordering::Equal
            } else {
                a.score.partial_cmp(&b.score).unwrap_or(Ordering::Equal)
            }
        });
        probes
    }
}

/// Each free number, moved down and up by a share of its range.
fn moves(setup: &Setup, step: f64) -> Vec<Assignment> {
    let both_ways = |&spec| [-step, step].map(|step| moved(setup, spec, step));
    setup.tuning.specs().iter().flat_map(both_ways).flatten().collect()
}

/// A number moved by a share of its range. `None` if it is not free to move, or cannot go that way.
fn moved(setup: &Setup, spec: &'static Spec, step: f64) -> Option<Assignment> {
    let tuning = &setup.tuning;
    if spec.reach != Reach::Stock || !tuning.responds_to(spec) {
        return None;
    }
    let range = tuning.search_range(spec, setup.slider(Param::Driver(spec))?).ok()?;
    let now = tuning.get(spec)?.number()?;
    let mut number = range.plain_at(range.share_of(now) + step);
    if matches!(spec.kind, Kind::Count(_)) {
        number = number.round();
    }
    (f64::from(number - now) * step > 0.0).then_some((spec, Value::Number(number)))
}

/// Both changes as one. Where they set the same parameter, the second counts.
pub fn merged(first: &[Assignment], second: &[Assignment]) -> Vec<Assignment> {
    let is_kept = |(spec, _): &&Assignment| second.iter().all(|(other, _)| other != spec);
    first.iter().filter(is_kept).chain(second).cloned().collect()
}
