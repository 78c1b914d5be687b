//! Frames in order of time, with the driver's own signals beside them.

use std::sync::OnceLock;

use super::signal::SignalSource;
use super::{Frame, Series, Signal, SignalRole, SignalSpec};
use crate::course::Course;
use crate::script::DebugShape;

/// A shape that the driver drew, and the frame in which it did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drawing {
    pub frame: usize,
    pub shape: DebugShape,
}

/// The frames of a drive. It can be used as a slice of them.
#[derive(Debug)]
pub struct Recording {
    frames: Vec<Frame>,
    /// The columns of `driver_rows`.
    driver_signals: Vec<&'static SignalSpec>,
    /// A row for each frame, one after another. A value that is not defined is NaN.
    driver_rows: Vec<f64>,
    /// In the order of their frames.
    drawings: Vec<Drawing>,
    /// Each is made on first use.
    series: Vec<(Signal, OnceLock<Series>)>,
    /// The series of any signal that this drive does not have.
    undefined: OnceLock<Series>,
}

/// One frame of a run, with all that a driver needs to explain it.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub course: &'a Course,
    pub recording: &'a Recording,
    pub frame: &'a Frame,
}

impl Moment<'_> {
    /// Whether it was recorded with these columns. The run on show may be a moment older than a change of driver.
    pub fn is_of(&self, driver_signals: &[&SignalSpec]) -> bool {
        self.recording.is_of(driver_signals)
    }

    /// What the driver recorded in this frame.
    pub fn driver_row(&self) -> &[f64] {
        self.recording.driver_row(self.frame)
    }
}

/// A drive of which no driver's signals are known, such as a log.
impl From<Vec<Frame>> for Recording {
    fn from(frames: Vec<Frame>) -> Self {
        Self::new(frames, Vec::new(), Vec::new())
    }
}

impl std::ops::Deref for Recording {
    type Target = [Frame];

    fn deref(&self) -> &[Frame] {
        &self.frames
    }
}

impl Recording {
    /// `driver_rows` has a value of each of `driver_signals` for each frame in turn.
    pub fn new(
        frames: Vec<Frame>,
        driver_signals: Vec<&'static SignalSpec>,
        driver_rows: Vec<f64>,
    ) -> Self {
        assert_eq!(driver_rows.len(), frames.len() * driver_signals.len());
        let own = driver_signals.iter().map(|&spec| Signal::OfDriver(spec));
        let signals = Signal::COMMON.iter().copied().chain(own);
        let series = signals.map(|signal| (signal, OnceLock::new())).collect();
        Self {
            frames,
            driver_signals,
            driver_rows,
            drawings: Vec::new(),
            series,
            undefined: OnceLock::new(),
        }
    }

    /// The same, with what the driver drew.
    pub fn with_drawings(self, drawings: Vec<Drawing>) -> Self {
        Self { drawings, ..self }
    }

    /// Whether it was recorded with these columns.
    pub fn is_of(&self, driver_signals: &[&SignalSpec]) -> bool {
        self.driver_signals == driver_signals
    }

    /// What the driver drew in one of these frames.
    pub fn drawings(&self, frame: &Frame) -> &[Drawing] {
        let before = |index: usize| self.drawings.partition_point(|drawing| drawing.frame < index);
        &self.drawings[before(frame.index)..before(frame.index + 1)]
    }

    /// What the driver recorded in one of these frames.
    pub fn driver_row(&self, frame: &Frame) -> &[f64] {
        let width = self.driver_signals.len();
        &self.driver_rows[frame.index * width..][..width]
    }

    /// The driver's signals that play a role.
    pub fn with_role(&self, role: SignalRole) -> impl Iterator<Item = Signal> {
        let signals = self.driver_signals.iter().map(|&spec| Signal::OfDriver(spec));
        signals.filter(move |signal| signal.has_role(role))
    }

    /// Reads a signal from any of these frames, as a trace has it. It gives `None` where the
    /// signal is not defined, and throughout if it is another driver's.
    pub fn reader(&self, signal: Signal) -> impl Fn(&Frame) -> Option<f64> {
        let source = signal.source();
        let column = self.driver_signals.iter().position(|&spec| Signal::OfDriver(spec) == signal);
        move |frame| match source {
            SignalSource::Frame(read) => read(frame),
            SignalSource::Driver => {
                column.map(|column| self.driver_row(frame)[column]).filter(|value| !value.is_nan())
            }
        }
    }

    /// A signal in one of these frames, as a trace has it.
    pub fn read(&self, signal: Signal, frame: &Frame) -> Option<f64> {
        self.reader(signal)(frame)
    }

    /// The same, in the unit that people are shown.
    pub fn shown(&self, signal: Signal, frame: &Frame) -> Option<f64> {
        self.read(signal, frame).map(|value| signal.quantity().shown(value))
    }

    pub fn series(&self, signal: Signal) -> &Series {
        let known = self.series.iter().find(|(known, _)| *known == signal);
        let series = known.map_or(&self.undefined, |(_, series)| series);
        series.get_or_init(|| {
            let read = self.reader(signal);
            let quantity = signal.quantity();
            let shown = |frame| read(frame).map_or(f32::NAN, |value| quantity.shown(value) as f32);
            Series::new(self.frames.iter().map(shown).collect())
        })
    }

    /// The first frame in which `rising` has reached `value`, else the last.
    pub fn reaching(&self, value: f64, rising: impl Fn(&Frame) -> f64) -> usize {
        self.partition_point(|frame| rising(frame) < value).min(self.len().saturating_sub(1))
    }

    /// Interpolates any value of a frame to the moment at which `rising` reaches `at`.
    pub fn between(
        &self,
        at: f64,
        rising: impl Fn(&Frame) -> f64 + Copy,
    ) -> impl Fn(fn(&Frame) -> f64) -> f64 {
        let index = self.reaching(at, rising);
        let before = &self[index.saturating_sub(1)];
        let after = &self[index];
        let span = rising(after) - rising(before);
        let share = if span > 0.0 { ((at - rising(before)) / span).clamp(0.0, 1.0) } else { 1.0 };
        move |value| value(before) + (value(after) - value(before)) * share
    }
}
