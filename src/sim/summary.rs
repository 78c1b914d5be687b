//! The figures of a run, with or without its frames.

use super::{Setup, SimError};
use crate::telemetry::{Ending, Errors, Outcome};

/// An exact search for a straying car costs about as much as so many frames near the line.
const FRAMES_PER_SEARCH: usize = 12;

/// What comes of one setup in a batch.
pub type Trial = Result<Summary, SimError>;

/// What a run came to. Recorded runs and batches fill it in by the same tally.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub ending: Ending,
    pub frames: usize,
    /// The frames of a batch in which the judge had to search for the car.
    pub searches: usize,
    /// `None` with no path.
    pub errors: Option<Errors>,
    /// From the start along the centre line, where the car left the road or else in the last frame.
    pub progress_m: f64,
    /// The most that the tyres pushed to either side.
    pub sideways_g: f64,
    /// How many swings there were too many. At zero the car does not weave.
    pub weaving: usize,
    /// How many brakings there were too many. At zero the pedals do not chatter.
    pub chatter: usize,
}

impl Summary {
    pub(super) const NO_PATH: Self = Self {
        ending: Ending::NO_PATH,
        frames: 0,
        searches: 0,
        errors: None,
        progress_m: 0.0,
        sideways_g: 0.0,
        weaving: 0,
        chatter: 0,
    };

    /// What it took to drive, in frames near the line.
    pub fn work(&self) -> usize {
        self.frames + FRAMES_PER_SEARCH * self.searches
    }

    pub fn finished(&self) -> bool {
        self.ending.outcome == Outcome::Finished
    }

    /// The time and the worst error, or how and where it ended.
    pub fn words(&self) -> String {
        if self.finished() {
            format!("{:.2} s, worst error {:.2} m", self.ending.time_s, self.max_error_m())
        } else {
            format!("{} at {:.0} m", self.ending.outcome.title(), self.progress_m)
        }
    }

    /// Whether it finished, and kept within the error bound.
    pub fn passes(&self, setup: &Setup) -> bool {
        self.finished() && self.max_error_m() <= setup.conditions.error_bound.into()
    }

    /// Infinite with no path.
    pub fn max_error_m(&self) -> f64 {
        self.errors.map_or(f64::INFINITY, |errors| errors.max_m)
    }
}
