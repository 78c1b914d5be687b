//! How far a simulated car is from a logged one.

use glam::DVec2;

use crate::telemetry::{Frame, Gap, Recording, Signal};

/// The two clocks are set together where the logged car has come this far.
const MOVED_OFF_M: f64 = 0.1;
/// Slower than this, a logged car has not moved off.
const AT_REST_MPS: f64 = 0.01;

/// A log beside a run.
#[derive(Debug)]
pub struct Comparison {
    /// The log's rows, on the simulation's clock and distance, each with its gap.
    pub frames: Recording,
    /// The rms distance between the two cars, over the rows that the simulation covers.
    pub gap_m: f64,
    /// The rms difference in their speeds, over the same rows.
    pub gap_mps: f64,
    /// How many rows that is.
    pub covered: usize,
}

impl Comparison {
    /// `simulated` has one frame or more.
    pub fn new(mut rows: Vec<Frame>, simulated: &Recording) -> Self {
        let shift_s = clock_shift_s(&rows, simulated);
        let end_s = simulated[simulated.len() - 1].time_s;
        for row in &mut rows {
            row.time_s += shift_s;
            let ours = simulated.between(row.time_s, |frame| frame.time_s);
            let position = DVec2::new(
                ours(|frame| frame.pose.position_m.x),
                ours(|frame| frame.pose.position_m.y),
            );
            let gap = Gap::AtTime {
                distance_m: position.distance(row.position()) as f32,
                faster_mps: (ours(|frame| frame.pose.speed_mps) - row.pose.speed_mps) as f32,
            };
            row.gap = (row.time_s <= end_s).then_some(gap);
        }
        let frames = Recording::from(rows);
        let gaps = |signal| frames.iter().filter_map(frames.reader(signal));
        Self {
            gap_m: rms(gaps(Signal::Gap)),
            gap_mps: rms(gaps(Signal::SpeedGap)),
            covered: gaps(Signal::Gap).count(),
            frames,
        }
    }
}

/// The root of the mean square, or 0 if there are no values.
pub fn rms(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut sum = 0.0;
    let mut count = 0.0;
    for value in values {
        sum += value * value;
        count += 1.0;
    }
    (sum / f64::max(count, 1.0)).sqrt()
}

/// The row by which the clocks are set.
pub fn anchor(rows: &[Frame]) -> &Frame {
    let moved_off_m = rows[0].tracking.distance_m + MOVED_OFF_M;
    rows.iter().find(|row| row.tracking.distance_m >= moved_off_m).unwrap_or(&rows[0])
}

/// What to add to a row's time to get the simulation's.
pub fn clock_shift_s(rows: &[Frame], simulated: &Recording) -> f64 {
    // A log that moves off in its very first row began with the drive, as the simulation does.
    let first = &rows[0];
    if first.time_s == 0.0
        && first.pose.speed_mps < AT_REST_MPS
        && first.tracking.distance_m < MOVED_OFF_M
    {
        return 0.0;
    }
    let anchor = anchor(rows);
    let there = simulated.between(anchor.tracking.distance_m, |frame| frame.tracking.distance_m);
    there(|frame| frame.time_s) - anchor.time_s
}
