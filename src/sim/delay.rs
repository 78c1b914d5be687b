//! Holding commands back for some frames.

use std::collections::VecDeque;

use crate::math::Real;
use crate::vehicle::Controls;

/// The lanes whose commands are late by one number of frames.
struct Tap<R: Real> {
    frames: usize,
    lanes: R::Mask,
}

/// The commands that are on their way to the car. Each lane may have a delay of its own.
pub struct DelayLine<R: Real> {
    /// Newest first, and as many as the longest delay has frames.
    sent: VecDeque<Controls<R>>,
    /// One for each delay but the longest.
    shorter: Vec<Tap<R>>,
}

impl<R: Real> DelayLine<R> {
    /// `delays` has the number of frames for each lane. The controls start released.
    pub fn new(delays: &[usize], like: R) -> Self {
        let mut distinct = delays.to_vec();
        distinct.sort_unstable();
        distinct.dedup();
        let longest = distinct.pop().unwrap_or(0);
        let tap = |frames: usize| Tap {
            frames,
            lanes: like.per_lane(|lane| (delays[lane] == frames).into()).above(0.0),
        };
        Self {
            sent: vec![Controls::released(like); longest].into(),
            shorter: distinct.into_iter().map(tap).collect(),
        }
    }

    /// Takes this frame's commands, and gives those that reach the car in it.
    #[inline(always)]
    pub fn pass(&mut self, newest: Controls<R>) -> Controls<R> {
        let Some(mut arriving) = self.sent.pop_back() else { return newest };
        self.sent.push_front(newest);
        for tap in &self.shorter {
            arriving = Controls::select(tap.lanes, self.sent[tap.frames], arriving);
        }
        arriving
    }
}
