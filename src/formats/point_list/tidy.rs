//! Putting right the rows of a flat table, and telling what kind of line they make.

use glam::DVec3;

use crate::road::polyline::{median_step_m, running_total};
use crate::road::{Survey, Width, find_lap, mend_height_spikes};

/// A row repeats the one before it if it is within this share of a step, and within [`REPEAT_M`].
const REPEAT_SHARE: f64 = 0.01;
const REPEAT_M: f64 = 0.02;
/// A recorded drive has more rows than this, and usually steps of less than [`RECORDED_STEP_M`].
const RECORDED_ROWS: usize = 200;
const RECORDED_STEP_M: f64 = 2.0;
/// A step of this many usual ones is a dropout.
const DROPOUT_STEPS: f64 = 30.0;

/// A table's rows, in the world.
#[derive(Default)]
pub struct PointRows {
    pub positions: Vec<DVec3>,
    /// The width at each position.
    pub widths: Vec<Width>,
}

impl PointRows {
    pub fn push(&mut self, position: DVec3, width: Width) {
        self.positions.push(position);
        self.widths.push(width);
    }

    /// Each position with its width.
    pub fn iter(&self) -> impl Iterator<Item = (DVec3, Width)> {
        self.positions.iter().copied().zip(self.widths.iter().copied())
    }

    /// Replaces the heights that jump off the line and back.
    pub fn mend_heights(&mut self, warnings: &mut Vec<String>) {
        let steps = self.positions.array_windows();
        let along_m =
            running_total(steps.map(|[from, to]| from.truncate().distance(to.truncate())));
        let mut heights_m: Vec<_> = self.positions.iter().map(|position| position.z).collect();
        if let Some(warning) =
            mend_height_spikes(&along_m, &mut heights_m, Survey::Sampled).warning()
        {
            warnings.push(warning);
        }
        for (position, height_m) in self.positions.iter_mut().zip(heights_m) {
            position.z = height_m;
        }
    }

    /// Drops each row that repeats the one before.
    /// A hair's step backwards would double the path back, and the follower would stick there.
    pub fn drop_repeats(&mut self, warnings: &mut Vec<String>) {
        let within_m = (REPEAT_SHARE * median_step_m(&self.positions)).min(REPEAT_M);
        let mut kept = Self::default();
        for (position, width) in self.iter() {
            if kept.positions.last().is_none_or(|last| last.distance(position) > within_m) {
                kept.push(position, width);
            }
        }
        let repeats = self.positions.len() - kept.positions.len();
        if repeats > 0 {
            warnings
                .push(format!("Rows that repeat the point before them were left out: {repeats}"));
        }
        *self = kept;
    }

    /// Cuts the rows down to one lap, if they are a lap, and says whether they are.
    pub fn cut_to_lap(&mut self, warnings: &mut Vec<String>) -> bool {
        let Some(lap) = find_lap(&self.positions, Survey::Sampled) else { return false };
        let overrun = self.positions.len() - lap.point_count;
        // One row is only the first again.
        if overrun > 1 {
            warnings.push(format!(
                "It runs on over its own start, so it is a lap, and its last {overrun} rows were left out"
            ));
        }
        self.positions.truncate(lap.point_count);
        self.widths.truncate(lap.point_count);
        lap.ease_joint(&mut self.positions);
        true
    }

    /// How the line was come by. No curve through the very points of a recorded drive with dropouts can be driven.
    pub fn survey(&self) -> Survey {
        let usual_m = median_step_m(&self.positions);
        let is_dropout = |[from, to]: &[DVec3; 2]| from.distance(*to) > DROPOUT_STEPS * usual_m;
        let is_recorded = self.positions.len() > RECORDED_ROWS
            && usual_m < RECORDED_STEP_M
            && self.positions.array_windows().any(is_dropout);
        if is_recorded { Survey::Gps } else { Survey::Sampled }
    }
}
