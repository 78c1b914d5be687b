//! The stages of a fit, and the choices that no slope can make: the kind of car, its switches, its
//! gearbox and its delay.

use super::knobs::{Candidate, KNOBS};
use super::solver::{Attempt, FINE_STEP, Solver};
use super::sparse::fewest_changes;
use super::trial::{COARSE_ALONG_M, FINE_ALONG_M, Trials};
use crate::params::{Row, Value};
use crate::vehicle::{Preset, VehicleParams};

/// The most steps that the solver takes to settle, and to see whether a choice is promising.
const FULL_STEPS: usize = 12;
const TRIAL_STEPS: usize = 3;
/// Another kind of car is taken if it leaves less than this share of the misses.
const FAR_BETTER: f64 = 0.6;
/// The same for a switch or other tyres, for a gearbox, and for another delay or a scan's result.
const CLEARLY_BETTER: f64 = 0.92;
const SOMEWHAT_BETTER: f64 = 0.96;
const BETTER: f64 = 0.98;
/// A car with fewer values changed is taken if it leaves less than this share.
const AS_GOOD: f64 = 1.08;
/// The car with the fewest changes is taken unless changing everything leaves under this share.
const WORTH_MANY_CHANGES: f64 = 0.8;
/// A score under this is as good as a log's rounding and the timing of its frames allow.
const EXACT: f64 = 0.08;
/// A car that has no gearbox is tried with one that pauses this long, with the speeds of its
/// changes moved by each of these turns.
const GEAR_CHANGE_TIME_S: f32 = 0.5;
const CHANGE_SPEED_TURNS: [f64; 6] = [-0.4, -0.2, 0.0, 0.15, 0.3, 0.45];
/// Damped tyres are first tried with this SlipDamping, and so many times as stiff.
const SLIP_DAMPING_PER_S: f32 = 4.0;
const DAMPED_STIFFNESS_FACTOR: f32 = 2.0;
/// The changes of the delay that are tried, in frames.
const DELAY_CHANGES: [i32; 3] = [1, 3, -1];
/// Each choice may change which of the others is best, so all are tried up to so many times.
const ROUNDS: usize = 2;
/// A car whose gap is wider than this is as near as small turns can bring it.
const POLISHED_WITHIN_M: f64 = 1.0;

/// No number makes up for another way of shaping the inputs.
const SWITCHES: [&Row<VehicleParams>; 4] = [
    &VehicleParams::ROW.brake_selects_reverse,
    &VehicleParams::ROW.reverse_as_brake,
    &VehicleParams::ROW.squared_steering,
    &VehicleParams::ROW.squared_throttle,
];

/// The car that a search has found.
pub struct Solution {
    pub candidate: Candidate,
    /// The preset that it began from, if that was far nearer than the given car.
    pub preset: Option<Preset>,
}

/// Finds the car that best follows the logs. Once cancelled, it soon returns with any car.
pub fn search(solver: &Solver, given: &VehicleParams) -> Solution {
    let progress = solver.trials.progress;
    progress.expect(3 + 3 * ROUNDS);
    let fine = Solver { step: FINE_STEP, ..*solver };
    let mut best = fewest_changes(solver, given);
    let mut preset = None;
    if let Some(nearer) = nearer_preset(solver, given) {
        let attempt = fewest_changes(solver, &solver.ceiling.on(nearer.params()));
        if attempt.score < FAR_BETTER * best.score {
            preset = Some(nearer);
            best = attempt;
        }
    }
    best = fine.settle(best.candidate, FULL_STEPS);
    progress.advance();

    if best.score > EXACT {
        let everything = change_everything(solver, &best.candidate);
        let simplified = simplify(&fine, fine.solve(everything.candidate, FULL_STEPS));
        best = best.unless_beaten(simplified, WORTH_MANY_CHANGES);
    }
    let candidate = with_best_timing(&fine, simplify(&fine, best).candidate);
    progress.advance();
    Solution { candidate, preset }
}

/// Turns every knob and tries every choice, as the car of another engine needs.
fn change_everything(solver: &Solver, from: &Candidate) -> Attempt {
    let progress = solver.trials.progress;
    let afresh = solver.solve(Candidate::new(from.base.clone()), FULL_STEPS);
    let mut best = afresh.unless_beaten(solver.solve(from.clone(), FULL_STEPS), 1.0);
    best = with_best_tyres(solver, best);
    progress.advance();

    for round in 0..ROUNDS {
        let score_before = best.score;
        best = with_best_switches(solver, best);
        progress.advance();
        if round == 0 {
            best = with_best_gearbox(solver, best);
        }
        best = with_scans(solver, best);
        progress.advance();
        best = with_best_delay(solver, best);
        progress.advance();
        if best.score >= score_before {
            break;
        }
    }
    best
}

/// The preset that is nearest to the logs as it stands, if it is nearer than the given car.
fn nearer_preset(solver: &Solver, given: &VehicleParams) -> Option<Preset> {
    let presets = Preset::ALL.iter().filter(|preset| preset.params().mover == given.mover);
    let tried =
        presets.map(|&preset| (preset, solver.trials.cost(&solver.ceiling.on(preset.params()))));
    let (preset, cost) = tried.min_by(|(_, a), (_, b)| a.total_cmp(b))?;
    (cost < CLEARLY_BETTER * solver.trials.cost(given)).then_some(preset)
}

/// `other` once it has settled, if a few steps bring it under `share` of the best score so far.
fn challenge(solver: &Solver, best: Attempt, other: Candidate, share: f64) -> Attempt {
    let tried = solver.solve(other, TRIAL_STEPS);
    if tried.score < share * best.score { solver.solve(tried.candidate, FULL_STEPS) } else { best }
}

/// Tries stiff tyres that push in proportion to their sideways speed, and not to their slip angle.
fn with_best_tyres(solver: &Solver, best: Attempt) -> Attempt {
    let base = &best.candidate.base;
    if !base.has_wheels() || base.slip_damping > 0.0 {
        return best;
    }
    let damped = VehicleParams {
        slip_damping: SLIP_DAMPING_PER_S,
        front_stiffness: DAMPED_STIFFNESS_FACTOR * base.front_stiffness,
        rear_stiffness: DAMPED_STIFFNESS_FACTOR * base.rear_stiffness,
        ..base.clone()
    };
    best.unless_beaten(solver.solve(Candidate::new(damped), FULL_STEPS), CLEARLY_BETTER)
}

fn with_best_switches(solver: &Solver, mut best: Attempt) -> Attempt {
    for row in SWITCHES {
        let mut base = best.candidate.base.clone();
        if !base.uses(&row.spec) {
            continue;
        }
        let is_on = (row.get)(&base) == Value::Switch(true);
        (row.set)(&mut base, Value::Switch(!is_on));
        // The turns so far may only have been making up for this switch.
        let starts = vec![best.candidate.on(base.clone()), Candidate::new(base)];
        if let Some(start) = solver.best_of(starts) {
            best = challenge(solver, best, start.candidate, CLEARLY_BETTER);
        }
    }
    best
}

/// Tries a gearbox on a car that has none, with its changes at many speeds.
fn with_best_gearbox(solver: &Solver, mut best: Attempt) -> Attempt {
    let gearless = best.candidate.clone();
    if !gearless.base.has_wheels() || gearless.base.has_gearbox() {
        return best;
    }
    let change_speeds = KNOBS
        .iter()
        .position(|knob| VehicleParams::ROW.change_up_rpm.is(&knob.rows[0].spec))
        .expect("a knob moves the changes of gear");
    let geared = gearless
        .on(VehicleParams { gear_change_time: GEAR_CHANGE_TIME_S, ..gearless.base.clone() });
    // The drive has been making up for the pauses, so each start is solved before it is judged.
    let tried = CHANGE_SPEED_TURNS
        .map(|turn| solver.solve(geared.turned(change_speeds, turn), TRIAL_STEPS - 1));
    let nearest = tried.into_iter().reduce(|best, other| best.unless_beaten(other, 1.0));
    if let Some(nearest) = nearest {
        let settled = with_scans(solver, solver.solve(nearest.candidate, FULL_STEPS));
        best = best.unless_beaten(settled, SOMEWHAT_BETTER);
    }
    best
}

fn with_scans(solver: &Solver, mut best: Attempt) -> Attempt {
    for knob in best.candidate.knobs().into_iter().filter(|&knob| KNOBS[knob].is_scanned) {
        if let Some(found) = solver.scan(&best.candidate, knob)
            && found.score < BETTER * best.score
        {
            best = solver.solve(found.candidate, FULL_STEPS);
        }
    }
    best
}

fn with_best_delay(solver: &Solver, mut best: Attempt) -> Attempt {
    let mut tried = vec![best.candidate.base.input_delay_frames];
    loop {
        let untried = DELAY_CHANGES
            .into_iter()
            .filter_map(|change| best.candidate.delayed(change))
            .find(|other| !tried.contains(&other.base.input_delay_frames));
        let Some(other) = untried else { return best };
        tried.push(other.base.input_delay_frames);
        best = challenge(solver, best, other, BETTER);
    }
}

/// Keeps only the turns that earn their place.
fn simplify(solver: &Solver, mut best: Attempt) -> Attempt {
    for _ in 0..ROUNDS {
        let simpler = solver.without_needless_turns(&best.candidate);
        best = best.unless_beaten(solver.settle(simpler, FULL_STEPS), AS_GOOD);
    }
    best
}

/// A value with a small effect everywhere may show only in the time, which adds it all up.
fn with_best_timing(solver: &Solver, candidate: Candidate) -> Candidate {
    let gap_m = |candidate: &Candidate| {
        solver.trials.accuracy(&candidate.car()).map_or(f64::INFINITY, |accuracy| accuracy.gap_m)
    };
    let along_m = gap_m(&candidate).clamp(FINE_ALONG_M, COARSE_ALONG_M);
    let timed = Solver { trials: Trials { along_m, ..solver.trials }, ..*solver };
    let mut best = timed.settle(candidate, FULL_STEPS);
    if gap_m(&best.candidate) > FINE_ALONG_M {
        let freer = timed.solve(best.candidate.clone(), FULL_STEPS);
        best = best.unless_beaten(simplify(&timed, freer), WORTH_MANY_CHANGES);
    }
    if gap_m(&best.candidate) < POLISHED_WITHIN_M {
        best = timed.polish(best);
    }
    best.candidate
}
