//! Folding the frames of a batch into figures.

use super::Summary;
use crate::math::{GRAVITY, Mask, Real};
use crate::road::CentreLine;
use crate::sim::habits::{
    MAX_BRAKINGS, MIN_SWING_M, SWINGS_IN_A_BOUT, Swings, brakings_from, is_own_swing,
};
use crate::sim::rig::Step;
use crate::sim::{Ending, Errors, Setup};

/// A swing a little too small for a finding counts here, so that a tuning keeps clear of the limit.
const SWING_M: f64 = 0.95 * MIN_SWING_M;

/// The frame, the progress and the yaw at an extreme of the offset.
type Turn<R> = [R; 3];

pub struct Tally<'a, R: Real> {
    line: &'a CentreLine,
    start_m: f64,
    setup: &'a Setup,
    worst_m: R,
    worst_frame: R,
    squares: R,
    sideways_mps2: R,
    braking: R::Mask,
    swings: Swings<R>,
    extreme: Turn<R>,
    /// These are rare, and so are kept for each lane apart.
    turns: Vec<Vec<Turn<f64>>>,
    onsets: Vec<Vec<usize>>,
}

impl<'a, R: Real> Tally<'a, R> {
    pub fn new(line: &'a CentreLine, start_m: f64, setup: &'a Setup, zero: R) -> Self {
        Self {
            line,
            start_m,
            setup,
            worst_m: zero,
            worst_frame: zero,
            squares: zero,
            sideways_mps2: zero,
            braking: !zero.above(0.0),
            swings: Swings::new(zero, SWING_M * f64::from(setup.vehicle.size())),
            extreme: [zero; 3],
            turns: vec![Vec::new(); R::LANES],
            onsets: vec![Vec::new(); R::LANES],
        }
    }

    #[inline(always)]
    pub fn take(&mut self, frame: usize, step: &Step<R>, driving: R::Mask) {
        let (offset_m, now) = (step.spot.offset_m, step.spot.offset_m.constant(frame as f64));
        self.worst_frame = self.worst_frame.max(now.only_if(self.worst_m.less(offset_m.abs())));
        self.worst_m = self.worst_m.max(offset_m.abs());
        self.squares = offset_m.mul_add(offset_m, self.squares);
        self.sideways_mps2 = self.sideways_mps2.max(step.response.tyres.sideways_mps2.abs());

        let (following, braking) =
            (driving & !step.decision.ended, step.decision.commands.brake.above(0.0));
        for lane in (braking & !self.braking & following).lanes() {
            self.onsets[lane].push(frame);
        }
        self.braking = braking;

        let (turned, is_extreme) = self.swings.take(offset_m);
        for lane in (turned & following).lanes() {
            let turn = self.extreme_of(lane);
            self.turns[lane].push(turn);
        }
        for (kept, new) in
            self.extreme.iter_mut().zip([now, step.spot.progress_m, step.pose.yaw_rad])
        {
            kept.set_if(is_extreme & following, new);
        }
    }

    #[inline(never)]
    fn extreme_of(&self, lane: usize) -> Turn<f64> {
        self.extreme.each_ref().map(|value| value.lane(lane))
    }

    /// Of a car whose last frame was the last one taken.
    #[inline(never)]
    pub fn summary(&self, lane: usize, frames: usize, ending: Ending, progress_m: f64) -> Summary {
        let turns = [&self.turns[lane][..], &[self.extreme_of(lane)]].concat();
        let is_own = |[from, to]: &[Turn<f64>; 2]| {
            let curvatures =
                self.line.curvatures([from[1], to[1]].map(|progress_m| self.start_m + progress_m));
            is_own_swing((to[0] - from[0]) as usize, to[2] - from[2], curvatures, self.setup)
        };
        let own: Vec<_> = turns.array_windows().map(is_own).collect();
        let bouts =
            own.split(|own| !own).map(|bout| bout.len().saturating_sub(SWINGS_IN_A_BOUT - 1));
        let onsets = &self.onsets[lane];
        let chatters =
            |onset: &&usize| brakings_from(onsets, **onset, &self.setup.conditions) > MAX_BRAKINGS;
        Summary {
            ending,
            frames,
            searches: 0,
            errors: Some(Errors {
                max_m: self.worst_m.lane(lane),
                rms_m: (self.squares.lane(lane) / frames as f64).sqrt(),
                worst_frame: self.worst_frame.lane(lane) as usize,
            }),
            progress_m,
            sideways_g: self.sideways_mps2.lane(lane) / GRAVITY,
            weaving: bouts.sum(),
            chatter: onsets.iter().filter(chatters).count(),
        }
    }
}
