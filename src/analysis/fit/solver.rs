//! Turning the knobs of a car until it follows the logs.
//!
//! This is damped Gauss-Newton with a pull toward the values that were given, so that a value of
//! which the logs say little stays near them. The pull weakens as the misses shrink. The misses
//! are rough, as pedals trip a frame sooner or later, so several dampings are tried at each step.

use nalgebra::{DMatrix, DVector};
use rayon::prelude::*;

use super::demands::GripCeiling;
use super::knobs::{Candidate, KNOBS};
use super::trial::{Trials, cost};

/// A turn as large as its knob's spread has to remove this share of the misses.
const PULL: f64 = 0.004;
/// Slopes are taken over this share of a knob's spread, to see past the chatter of the pedals.
pub const COARSE_STEP: f64 = 0.1;
pub const FINE_STEP: f64 = 0.025;
/// Each is tried in every step, as a multiple of the squared cost.
const DAMPINGS: [f64; 6] = [0.0, 0.03, 0.15, 0.7, 4.0, 30.0];
/// With this damping, what a knob promises is less the further it would have to turn.
const PROMISE_DAMPING: f64 = 0.1;
/// A step that leaves more than this share of the score is the last.
const CONVERGED: f64 = 0.993;
/// A knob is turned back if the others can then do its work, but for this share of the misses.
const NEEDLESS: f64 = 0.01;
/// The logs pin a knob down if a turn of half its spread would add this share to the misses.
const NOTICED: f64 = 0.1;
/// The turns that a scan tries, either way.
const SCAN_TURNS: [f64; 8] = [0.06, 0.12, 0.2, 0.3, 0.42, 0.55, 0.75, 1.0];
/// The turns that are tried at the end, in order.
const POLISH_TURNS: [f64; 7] = [0.02, 0.008, 0.003, 0.001, 0.004, 0.002, 0.0005];

/// A candidate that has been driven.
#[derive(Clone)]
pub struct Attempt {
    pub candidate: Candidate,
    /// The length of its misses, raised for how far it is from the given car. Lower is better.
    pub score: f64,
}

impl Attempt {
    /// `other` if its score is under `share` of this one's, else this.
    pub fn unless_beaten(self, other: Self, share: f64) -> Self {
        if other.score < share * self.score { other } else { self }
    }
}

/// The squared score near a candidate, as a quadratic in the turns of some knobs.
struct Quadratic {
    knobs: Vec<usize>,
    curvature: DMatrix<f64>,
    slope: DVector<f64>,
    squared_cost: f64,
}

impl Quadratic {
    /// The inverse of the curvature among some of its knobs, which are given by their places in it.
    fn inverse(&self, places: &[usize], damping: f64) -> Option<DMatrix<f64>> {
        let mut curvature = self.curvature.select_rows(places).select_columns(places);
        for (index, &place) in places.iter().enumerate() {
            let spread = KNOBS[self.knobs[place]].spread;
            curvature[(index, index)] += damping * self.squared_cost / (spread * spread);
        }
        Some(curvature.cholesky()?.inverse())
    }

    /// The share that is added to the misses by a turn, given its knob's entry in the inverse.
    fn price(&self, turn: f64, freedom: f64) -> f64 {
        turn * turn / freedom / self.squared_cost / 2.0
    }
}

/// The logs, and the bounds within which cars are tried against them.
#[derive(Clone, Copy)]
pub struct Solver<'a> {
    pub trials: Trials<'a>,
    pub ceiling: GripCeiling,
    /// The share of a knob's spread over which slopes are taken.
    pub step: f64,
}

impl Solver<'_> {
    /// Drives a candidate, with each knob brought within its range.
    pub fn attempt(&self, mut candidate: Candidate) -> Attempt {
        let mut surprise = 0.0;
        for (knob, turn) in KNOBS.iter().zip(candidate.turns.iter_mut()) {
            let [low, high] = knob.range(&candidate.base, self.ceiling);
            *turn = if knob.suits(&candidate.base) { turn.clamp(low, high) } else { 0.0 };
            surprise += (*turn / knob.spread).powi(2);
        }
        let score = self.trials.cost(&candidate.car()) * (PULL * surprise).exp();
        Attempt { candidate, score }
    }

    /// The best of some candidates, and the first of those that are as good.
    pub fn best_of(&self, candidates: Vec<Candidate>) -> Option<Attempt> {
        let attempts: Vec<_> = candidates.into_par_iter().map(|each| self.attempt(each)).collect();
        attempts.into_iter().min_by(|a, b| a.score.total_cmp(&b.score))
    }

    /// Takes up to so many steps with every knob that suits the car.
    pub fn solve(&self, from: Candidate, steps: usize) -> Attempt {
        let knobs = from.knobs();
        self.solve_with(from, &knobs, steps)
    }

    /// The same with only the knobs that are turned already.
    pub fn settle(&self, from: Candidate, steps: usize) -> Attempt {
        let knobs = from.turned_knobs();
        self.solve_with(from, &knobs, steps)
    }

    /// The same with only some knobs.
    pub fn solve_with(&self, from: Candidate, knobs: &[usize], steps: usize) -> Attempt {
        let mut best = self.attempt(from);
        for _ in 0..steps {
            let Some(next) = self.next(&best.candidate, knobs) else { break };
            let is_last = next.score > CONVERGED * best.score;
            best = best.unless_beaten(next, 1.0);
            if is_last {
                break;
            }
        }
        best
    }

    fn next(&self, from: &Candidate, knobs: &[usize]) -> Option<Attempt> {
        let model = self.quadratic(from, knobs)?;
        let places = self.movable(from, &model);
        let stepped = |damping: f64| {
            let step = model.inverse(&places, damping)? * model.slope.select_rows(&places);
            let mut next = from.clone();
            for (&place, turn) in places.iter().zip(&step) {
                next.turns[knobs[place]] -= turn;
            }
            Some(next)
        };
        self.best_of(DAMPINGS.into_iter().filter_map(stepped).collect())
    }

    /// The places in `model` of the knobs that have room to go the way that it slopes.
    fn movable(&self, at: &Candidate, model: &Quadratic) -> Vec<usize> {
        let can_move = |&place: &usize| {
            let knob = model.knobs[place];
            let [low, high] = KNOBS[knob].range(&at.base, self.ceiling);
            if model.slope[place] > 0.0 { at.turns[knob] > low } else { at.turns[knob] < high }
        };
        (0..model.knobs.len()).filter(can_move).collect()
    }

    /// The knobs that are not yet turned, from the one that promises most beside those that are.
    pub fn by_promise(&self, at: &Candidate) -> Vec<usize> {
        let knobs = at.knobs();
        let Some(model) = self.quadratic(at, &knobs) else { return Vec::new() };
        let (turned, still): (Vec<_>, Vec<_>) =
            self.movable(at, &model).into_iter().partition(|&place| at.turns[knobs[place]] != 0.0);
        let promise = |place: usize| {
            let places = [&turned[..], &[place]].concat();
            let slope = model.slope.select_rows(&places);
            let inverse = model.inverse(&places, PROMISE_DAMPING);
            inverse.map_or(0.0, |inverse| (inverse * &slope).dot(&slope))
        };
        let mut promises: Vec<_> = still.into_iter().map(|place| (place, promise(place))).collect();
        promises.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        promises.into_iter().map(|(place, _)| knobs[place]).collect()
    }

    /// `None` if there are no knobs, or the car cannot be driven.
    fn quadratic(&self, at: &Candidate, knobs: &[usize]) -> Option<Quadratic> {
        if knobs.is_empty() {
            return None;
        }
        let misses = self.trials.misses(&at.car())?;
        let effect = |&knob: &usize| {
            let [low, high] = KNOBS[knob].range(&at.base, self.ceiling);
            let step = self.step * KNOBS[knob].spread;
            let up = step.min(high - at.turns[knob]);
            let down = step.min(at.turns[knob] - low);
            let above = self.trials.misses(&at.turned(knob, up).car());
            let below = self.trials.misses(&at.turned(knob, -down).car());
            match above.zip(below) {
                Some((above, below)) if up + down > 0.0 => (above - below) / (up + down),
                _ => DVector::zeros(misses.len()),
            }
        };
        let effects = DMatrix::from_columns(&knobs.par_iter().map(effect).collect::<Vec<_>>());
        let squared_cost = cost(Some(&misses)).powi(2);
        let mut curvature = effects.tr_mul(&effects);
        let mut slope = effects.tr_mul(&misses);
        for (place, &knob) in knobs.iter().enumerate() {
            let pull = 2.0 * PULL * squared_cost / KNOBS[knob].spread.powi(2);
            curvature[(place, place)] += pull;
            slope[place] += pull * at.turns[knob];
        }
        Some(Quadratic { knobs: knobs.into(), curvature, slope, squared_cost })
    }

    /// The best of many turns of one knob, other than none.
    pub fn scan(&self, from: &Candidate, knob: usize) -> Option<Attempt> {
        let both_ways = |turn: f64| [from.turned(knob, turn), from.turned(knob, -turn)];
        self.best_of(SCAN_TURNS.into_iter().flat_map(both_ways).collect())
    }

    /// Turns back one knob after another, while the rest can make up for it.
    pub fn without_needless_turns(&self, from: &Candidate) -> Candidate {
        let mut candidate = from.clone();
        let knobs = from.turned_knobs();
        let Some(model) = self.quadratic(from, &knobs) else { return candidate };
        let mut places: Vec<_> = (0..knobs.len()).collect();
        while let Some(inverse) = model.inverse(&places, 0.0) {
            let turn = |index: usize| candidate.turns[knobs[places[index]]];
            let price = |index: usize| model.price(turn(index), inverse[(index, index)]);
            let cheapest = (0..places.len()).min_by(|&a, &b| price(a).total_cmp(&price(b)));
            let Some(index) = cheapest.filter(|&index| price(index) < NEEDLESS) else { break };
            let shifts = inverse.column(index) * (turn(index) / inverse[(index, index)]);
            for (&place, shift) in places.iter().zip(&shifts) {
                candidate.turns[knobs[place]] -= shift;
            }
            candidate.turns[knobs[places.remove(index)]] = 0.0;
        }
        candidate
    }

    /// The knobs that are not turned, and that could be without the logs showing it.
    pub fn unpinned(&self, at: &Candidate) -> Vec<usize> {
        let knobs = at.knobs();
        let Some(model) = self.quadratic(at, &knobs) else { return Vec::new() };
        let (turned, still): (Vec<_>, Vec<_>) =
            (0..knobs.len()).partition(|&place| at.turns[knobs[place]] != 0.0);
        let is_loose = |&place: &usize| {
            let turn = KNOBS[knobs[place]].spread / 2.0;
            let inverse = model.inverse(&[&[place][..], &turned[..]].concat(), 0.0);
            inverse.is_none_or(|inverse| model.price(turn, inverse[(0, 0)]) < NOTICED)
        };
        still.into_iter().filter(is_loose).map(|place| knobs[place]).collect()
    }

    /// Slopes cannot see whether a frame lands on the seam, or when a pedal trips. Small trial
    /// turns of each turned knob, and of its pairs with the first two, can.
    pub fn polish(&self, mut best: Attempt) -> Attempt {
        let knobs = best.candidate.turned_knobs();
        for size in POLISH_TURNS {
            let mut nearby = Vec::new();
            for &knob in &knobs {
                for turn in [size, -size] {
                    let near = best.candidate.turned(knob, turn);
                    for &other in knobs.iter().take(2).filter(|&&other| other < knob) {
                        nearby.extend([near.turned(other, size), near.turned(other, -size)]);
                    }
                    nearby.push(near);
                }
            }
            if let Some(near) = self.best_of(nearby) {
                best = best.unless_beaten(near, 1.0);
            }
        }
        best
    }
}
