//! Frames in order of time, with each signal's series made on first use.

use std::sync::OnceLock;

use super::{Frame, Series, Signal};

#[derive(Debug)]
pub struct Recording {
    frames: Vec<Frame>,
    series: Vec<OnceLock<Series>>,
}

impl From<Vec<Frame>> for Recording {
    fn from(frames: Vec<Frame>) -> Self {
        Self { frames, series: Signal::ALL.iter().map(|_| OnceLock::new()).collect() }
    }
}

impl std::ops::Deref for Recording {
    type Target = [Frame];

    fn deref(&self) -> &[Frame] {
        &self.frames
    }
}

impl Recording {
    pub fn series(&self, signal: Signal) -> &Series {
        self.series[signal as usize].get_or_init(|| Series::new(&self.frames, signal))
    }

    /// The first frame in which `rising` has reached `value`, else the last.
    pub fn reaching(&self, value: f64, rising: impl Fn(&Frame) -> f64) -> usize {
        self.partition_point(|frame| rising(frame) < value).min(self.len().saturating_sub(1))
    }

    /// A value between two frames, at the moment when `rising` reaches `at`.
    pub fn between(
        &self,
        at: f64,
        rising: impl Fn(&Frame) -> f64 + Copy,
    ) -> impl Fn(fn(&Frame) -> f64) -> f64 {
        let index = self.reaching(at, rising);
        let (before, after) = (&self[index.saturating_sub(1)], &self[index]);
        let span = rising(after) - rising(before);
        let share = if span > 0.0 { ((at - rising(before)) / span).clamp(0.0, 1.0) } else { 1.0 };
        move |value| value(before) + (value(after) - value(before)) * share
    }
}
