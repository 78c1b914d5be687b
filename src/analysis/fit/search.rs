//! The stages of a fit, and the choices that no slope can make: the kind of car, its switches, its
//! gearbox and its delay.

use super::knobs::{Candidate, KNOBS};
use super::solver::{Attempt, FINE_STEP, Solver};
use super::trial::{COARSE_ALONG_M, FINE_ALONG_M, Trials};
use crate::params::{Row, Value};
use crate::vehicle::{Preset, VehicleParams};

/// The most steps that the solver takes to settle, and to see whether a choice is promising.
const FULL_STEPS: usize = 12;
const TRIAL_STEPS: usize = 3;
/// Another kind of car is taken if it leaves less than this share of the misses.
const FAR_BETTER: f64 = 0.6;
/// The same for a switch or a gearbox, and for another delay or the result of a scan.
const CLEARLY_BETTER: f64 = 0.92;
const BETTER: f64 = 0.98;
/// A car with fewer values changed is taken if it leaves less than this share.
const AS_GOOD: f64 = 1.08;
/// The times of a change of gear that are tried on a car which has no gearbox.
const GEAR_CHANGE_TIMES_S: [f32; 2] = [0.3, 0.6];
/// The changes of the delay that are tried, in frames, and the longest delay that is.
const DELAY_CHANGES: [i32; 3] = [1, 3, -1];
const MAX_DELAY_FRAMES: u32 = 30;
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
    progress.expect(2 + 3 * ROUNDS);
    let mut best = solver.solve(Candidate::new(given.clone()), FULL_STEPS);
    let mut preset = None;
    if let Some((nearer, attempt)) = nearer_preset(solver, given)
        && attempt.score < FAR_BETTER * best.score
    {
        preset = Some(nearer);
        best = attempt;
    }
    progress.advance();

    for _ in 0..ROUNDS {
        let score_before = best.score;
        best = with_best_switches(solver, best);
        progress.advance();
        best = with_scans(solver, with_best_gearbox(solver, best));
        progress.advance();
        best = with_best_delay(solver, best);
        progress.advance();
        if best.score >= score_before {
            break;
        }
    }
    let candidate = finish(solver, best.candidate);
    progress.advance();
    Solution { candidate, preset }
}

/// The preset that is nearest to the logs as it stands, fitted, if it is nearer than the given car.
fn nearer_preset(solver: &Solver, given: &VehicleParams) -> Option<(Preset, Attempt)> {
    let presets = Preset::ALL.iter().filter(|preset| preset.params().mover == given.mover);
    let tried = presets.map(|&preset| {
        (preset, solver.attempt(Candidate::new(solver.ceiling.on(preset.params()))))
    });
    let (preset, nearest) = tried.min_by(|(_, a), (_, b)| a.score.total_cmp(&b.score))?;
    (nearest.score < CLEARLY_BETTER * solver.trials.cost(given))
        .then(|| (preset, solver.solve(nearest.candidate, FULL_STEPS)))
}

/// `other` once it has settled, if a few steps bring it under `share` of the best score so far.
fn challenge(solver: &Solver, best: Attempt, other: Candidate, share: f64) -> Attempt {
    let tried = solver.solve(other, TRIAL_STEPS);
    if tried.score < share * best.score { solver.solve(tried.candidate, FULL_STEPS) } else { best }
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
    for gear_change_time in GEAR_CHANGE_TIMES_S {
        let geared = gearless.on(VehicleParams { gear_change_time, ..gearless.base.clone() });
        if let Some(start) = solver.scan(&geared, change_speeds) {
            let share = if best.candidate.base.has_gearbox() { 1.0 } else { CLEARLY_BETTER };
            best = challenge(solver, best, start.candidate, share);
        }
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
        let base = &best.candidate.base;
        let untried = DELAY_CHANGES
            .into_iter()
            .filter_map(|change| base.input_delay_frames.checked_add_signed(change))
            .find(|frames| *frames <= MAX_DELAY_FRAMES && !tried.contains(frames));
        let Some(input_delay_frames) = untried else { return best };
        tried.push(input_delay_frames);
        let other = best.candidate.on(VehicleParams { input_delay_frames, ..base.clone() });
        best = challenge(solver, best, other, BETTER);
    }
}

/// Keeps only the turns that earn their place, and then brings the timing as near as it will go.
fn finish(solver: &Solver, candidate: Candidate) -> Candidate {
    let gap_m = |candidate: &Candidate| {
        solver.trials.accuracy(&candidate.car()).map_or(f64::INFINITY, |accuracy| accuracy.gap_m)
    };
    let fine = Solver { step: FINE_STEP, ..*solver };
    let mut best = fine.solve(candidate, FULL_STEPS);
    for _ in 0..ROUNDS {
        let simpler = solver.without_needless_turns(&best.candidate);
        let knobs = simpler.turned_knobs();
        best = best.unless_beaten(fine.solve_with(simpler, &knobs, FULL_STEPS), AS_GOOD);
    }

    // A value with a small effect everywhere may show only in the time, which adds it all up.
    let along_m = gap_m(&best.candidate).clamp(FINE_ALONG_M, COARSE_ALONG_M);
    let timed = Solver { trials: Trials { along_m, ..solver.trials }, ..fine };
    let knobs = best.candidate.turned_knobs();
    let mut best = timed.solve_with(best.candidate, &knobs, FULL_STEPS);
    if gap_m(&best.candidate) < POLISHED_WITHIN_M {
        best = timed.polish(best);
    }
    best.candidate
}
