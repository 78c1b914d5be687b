//! The figures of a run, with or without its frames.

use super::SimError;
use crate::course::Sliver;
use crate::diagnosis::metres;
use crate::telemetry::{Ending, Errors, Join, Outcome};

/// An exact search for a straying car costs about as much as so many frames near the line.
const FRAMES_PER_SEARCH: usize = 12;

/// A smaller overshoot than this is a stop at the end.
const MIN_OVERSHOOT_M: f64 = 0.5;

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
    /// The furthest that the car went past the end of an open road.
    pub overshoot_m: f64,
    /// `None` if the car started within the error bound.
    pub join: Option<Join>,
    /// `None` if the run covers a fair part of its road.
    pub sliver: Option<Sliver>,
    /// The most that the tyres pushed to either side, other than against a shove.
    pub sideways_g: f64,
    /// How far the steering moved in all, either way. From the centre to full lock is 1.
    pub steering_travel: f64,
    /// In how many frames the car was rolling over. Where its height is only a guess, none count.
    pub tipping: usize,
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
        overshoot_m: 0.0,
        join: None,
        sliver: None,
        sideways_g: 0.0,
        steering_travel: 0.0,
        tipping: 0,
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

    /// Words for how far past the end the car went. `None` if it did not.
    pub fn overshoot_words(&self) -> Option<String> {
        let overshoot_m = self.overshoot_m;
        (overshoot_m >= MIN_OVERSHOOT_M).then(|| format!("{} past the end", metres(overshoot_m)))
    }

    /// The time, the worst error and any overshoot, or how and where it ended.
    pub fn words(&self) -> String {
        if self.finished() {
            let overshoot =
                self.overshoot_words().map(|words| format!(", {words}")).unwrap_or_default();
            format!(
                "{:.2} s, worst error {:.2} m{overshoot}",
                self.ending.time_s,
                self.max_error_m()
            )
        } else {
            format!("{} at {:.0} m", self.ending.outcome.title(), self.progress_m)
        }
    }

    /// Infinite with no path.
    pub fn max_error_m(&self) -> f64 {
        self.errors.map_or(f64::INFINITY, |errors| errors.max_m)
    }
}
