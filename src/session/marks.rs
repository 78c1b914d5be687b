//! Ways back to a moment of a run: bookmarks and breakpoints.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::sim::Run;
use crate::telemetry::{Frame, Recording, Signal};

/// A note at a place on the road, which it keeps however the run changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bookmark {
    pub position_m: DVec2,
    /// How far into the run it was, which tells one lap from another.
    pub distance_m: f64,
    #[serde(default)]
    pub note: String,
    /// From the place to the tail of an arrow, in the window's points, so that it holds at any zoom.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub arrow: Option<[f32; 2]>,
}

impl Bookmark {
    /// A run that comes no nearer than this does not pass it.
    const REACH_M: f64 = 20.0;
    /// A car that is no further from it than this and its own error is at the same place.
    const SAME_PLACE_M: f64 = 2.0;
    const MAX_FRAMES_TRIED: usize = 20_000;
    const USUAL_TAIL: [f32; 2] = [28.0, -34.0];
    /// A longer arrow, which only a damaged file has, is not drawn.
    const MAX_TAIL: f32 = 1e4;

    pub fn new(position_m: DVec2, distance_m: f64) -> Self {
        Self { position_m, distance_m, note: String::new(), arrow: None }
    }

    /// A mark where the car is in a frame.
    pub fn at(frame: &Frame) -> Self {
        Self::new(frame.position(), frame.tracking.distance_m)
    }

    /// A mark at a place on the map or, if that is off the road, at the nearest place on the run's route.
    pub fn near(run: &Run, place_m: DVec2) -> Option<Self> {
        let line = &run.course.as_ref()?.centre_line;
        let station = line.nearest_on_map(place_m).station;
        let ahead_m = station.along_m - line.nearest(run.start?.position_m).station.along_m;
        let on_road = place_m.distance(station.position.truncate()) <= line.widest_side_m();
        let distance_m =
            if line.closed() { ahead_m.rem_euclid(line.length_m()) } else { ahead_m.max(0.0) };
        Some(Self::new(if on_road { place_m } else { station.position.truncate() }, distance_m))
    }

    pub fn with_arrow(self) -> Self {
        Self { arrow: Some(Self::USUAL_TAIL), ..self }
    }

    /// Where its arrow starts, which is also where its note stands. `None` for a plain bookmark.
    pub fn tail(&self) -> Option<[f32; 2]> {
        match self.arrow {
            Some(tail) if tail.iter().all(|side| side.abs() < Self::MAX_TAIL) => Some(tail),
            _ if self.note.is_empty() => None,
            _ => Some(Self::USUAL_TAIL),
        }
    }

    /// The frame in which a run passes it.
    pub fn frame(&self, frames: &Recording) -> Option<usize> {
        let away_m = |index: usize| frames[index].position().distance(self.position_m);
        let at_distance = frames.reaching(self.distance_m, |frame| frame.tracking.distance_m);
        if let Some(frame) = frames.get(at_distance)
            && away_m(at_distance) <= frame.tracking.offset_m.abs() + Self::SAME_PLACE_M
        {
            return Some(at_distance);
        }
        // With another start the distance means nothing, and the place is searched for.
        let tried = (0..frames.len()).step_by(1 + frames.len() / Self::MAX_FRAMES_TRIED);
        let nearest = tried.min_by(|&a, &b| away_m(a).total_cmp(&away_m(b)))?;
        (away_m(nearest) < Self::REACH_M).then_some(nearest)
    }
}

/// A signal passing a value, either way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Breakpoint {
    pub signal: Signal,
    /// In the unit that people are shown.
    pub value: f64,
    /// Playback pauses there.
    pub pauses: bool,
}

impl Default for Breakpoint {
    fn default() -> Self {
        Self { signal: Signal::Error, value: 1.0, pauses: false }
    }
}

impl Breakpoint {
    /// The first of `candidates` in which the signal is on the other side from the frame before.
    pub fn first_among(
        &self,
        frames: &Recording,
        candidates: impl Iterator<Item = usize>,
    ) -> Option<usize> {
        let values = frames.series(self.signal).values();
        let level = self.value as f32;
        // A signal that rests on the value, as a released pedal does on 0, passes it by leaving it.
        let is_above = |value: f32| value > level || (value == level && level > 0.0);
        let passes = |&index: &usize| {
            let before = values[index - 1];
            let now = values[index];
            !before.is_nan() && !now.is_nan() && is_above(before) != is_above(now)
        };
        candidates.filter(|index| (1..values.len()).contains(index)).find(passes)
    }
}
