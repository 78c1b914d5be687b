//! One signal over a whole run, with its extremes over any stretch found quickly.

use std::ops::Range;

/// The extremes are kept for each block of so many frames.
const BLOCK: usize = 16;

/// A signal's value in each frame, in the unit that people are shown. A value that is not defined is NaN.
#[derive(Debug)]
pub struct Series {
    values: Vec<f32>,
    /// The least and the most of each block of frames.
    blocks: Vec<[f32; 2]>,
}

fn widened([low, high]: [f32; 2], [least, most]: [f32; 2]) -> [f32; 2] {
    // A NaN loses both comparisons.
    [if least < low { least } else { low }, if most > high { most } else { high }]
}

fn extremes(values: &[f32]) -> [f32; 2] {
    values.iter().map(|&value| [value; 2]).fold([f32::INFINITY, f32::NEG_INFINITY], widened)
}

impl Series {
    pub(super) fn new(values: Vec<f32>) -> Self {
        Self { blocks: values.chunks(BLOCK).map(extremes).collect(), values }
    }

    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// The least and the most value. `None` if none is defined.
    pub fn extremes(&self, frames: Range<usize>) -> Option<[f32; 2]> {
        let blocks = frames.start.div_ceil(BLOCK)..frames.end / BLOCK;
        let [low, high] = if blocks.is_empty() {
            extremes(&self.values[frames])
        } else {
            let ends = [frames.start..blocks.start * BLOCK, blocks.end * BLOCK..frames.end];
            let [head, tail] = ends.map(|end| extremes(&self.values[end]));
            self.blocks[blocks].iter().copied().fold(widened(head, tail), widened)
        };
        (low <= high).then_some([low, high])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spike_of_one_frame_shows_in_every_stretch_that_holds_it() {
        let mut values = vec![0.0; 200];
        values[100] = 7.0;
        let series = Series::new(values);
        for (start, end) in
            (0..200).flat_map(|start| (start + 1..=200).map(move |end| (start, end)))
        {
            let most = if (start..end).contains(&100) { 7.0 } else { 0.0 };
            assert_eq!(series.extremes(start..end).unwrap()[1], most);
        }
    }
}
