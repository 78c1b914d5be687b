//! A run cut into one bucket of frames for each pixel, so that a plot costs the same at any length.

use std::ops::Range;

use egui_plot::PlotPoint;

use crate::session::Axis;
use crate::telemetry::{Recording, Signal};

/// The part of a recording that a plot shows, in buckets along its axis.
pub struct Columns<'a> {
    pub frames: &'a Recording,
    pub axis: Axis,
    /// The stretch of the axis that is in view.
    pub range: [f64; 2],
    /// The buckets that have any frames, in order.
    buckets: Vec<Bucket>,
}

/// The frames that fall on one pixel.
struct Bucket {
    /// Where its middle frame is on the axis.
    place: f64,
    frames: Range<usize>,
}

impl<'a> Columns<'a> {
    /// Cuts `range` into `count` buckets of equal width.
    pub fn new(frames: &'a Recording, axis: Axis, range: [f64; 2], count: usize) -> Self {
        let places = frames.series(axis.signal()).values();
        let before = |place: f64| places.partition_point(|&at| at < place as f32);
        let mut cuts: Vec<_> = (0..=count)
            .map(|cut| before(egui::lerp(range[0]..=range[1], cut as f64 / count as f64)))
            .collect();
        // A frame beyond each side carries the lines to the plot's edges.
        let through = places.partition_point(|&at| at <= range[1] as f32);
        cuts.insert(0, cuts[0].saturating_sub(1));
        cuts.extend([through, (through + 1).min(frames.len())]);
        cuts.dedup_by(|next, kept| next <= kept);
        let buckets = cuts
            .array_windows()
            .map(|&[from, to]| Bucket { place: places[(from + to) / 2].into(), frames: from..to })
            .collect();
        Self { frames, axis, range, buckets }
    }

    /// The least and the most of a signal in view.
    pub fn extremes(&self, signal: Signal) -> Option<[f32; 2]> {
        let in_view = self.buckets.first()?.frames.start..self.buckets.last()?.frames.end;
        self.frames.series(signal).extremes(in_view)
    }

    /// A signal's line, broken where it is not defined. A bucket that spans more than `detail`
    /// gives both of its extremes, so that no spike is lost.
    pub fn lines(&self, signal: Signal, detail: f32) -> Vec<Vec<PlotPoint>> {
        let series = self.frames.series(signal);
        let mut lines = vec![Vec::with_capacity(self.buckets.len())];
        for Bucket { place, frames } in &self.buckets {
            let line = lines.last_mut().expect("there is always a line in progress");
            match series.extremes(frames.clone()) {
                None if line.is_empty() => {}
                None => lines.push(Vec::new()),
                Some([low, high]) if high - low <= detail => {
                    line.push(PlotPoint::new(*place, low.midpoint(high)))
                }
                Some([low, high]) => {
                    let falling = series.values()[frames.start] > series.values()[frames.end - 1];
                    let in_order = if falling { [high, low] } else { [low, high] };
                    line.extend(in_order.map(|value| PlotPoint::new(*place, value)));
                }
            }
        }
        lines.retain(|line| line.len() > 1);
        lines
    }
}
