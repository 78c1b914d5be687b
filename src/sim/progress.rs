//! How far some long work has come, and whether it is still wanted.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

/// Shared between the work, which counts its steps, and whoever watches or cancels it.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
    cancelled: AtomicBool,
}

impl Progress {
    /// Adds to the number of steps that the work will take.
    pub fn expect(&self, steps: usize) {
        self.total.fetch_add(steps, Relaxed);
    }

    /// Counts a step, and says whether to go on.
    pub fn advance(&self) -> bool {
        self.advance_by(1)
    }

    pub fn advance_by(&self, steps: usize) -> bool {
        self.done.fetch_add(steps, Relaxed);
        !self.cancelled()
    }

    /// From 0 to 1. `None` until the size of the work is known.
    pub fn share(&self) -> Option<f32> {
        let total = self.total.load(Relaxed);
        (total > 0).then(|| (self.done.load(Relaxed) as f32 / total as f32).min(1.0))
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}
