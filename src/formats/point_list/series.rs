//! How a column changes from row to row, which tells what it holds.

use crate::formats::table::Table;
use crate::road::polyline::{median, running_total};
use crate::road::{Survey, mend_height_spikes};

/// No road climbs by more than this share of its length, taken all along.
pub const STEEPEST: f64 = 0.35;

/// A column's numbers in the first rows of its table. It is empty if they are not numbers.
#[derive(Clone, Default)]
pub struct Series(pub Vec<f64>);

impl Series {
    pub fn of(table: &mut Table, column: usize) -> Self {
        Self(table.sample(column))
    }

    /// The change from each row to the next.
    pub fn steps(&self) -> impl Iterator<Item = f64> {
        self.0.array_windows().map(|[from, to]| to - from)
    }

    /// All its ups and downs together.
    pub fn travel(&self) -> f64 {
        self.steps().map(f64::abs).sum()
    }

    /// The furthest that it is from zero.
    pub fn magnitude(&self) -> f64 {
        self.0.iter().fold(0.0, |most, value| value.abs().max(most))
    }

    /// Whether it rises by even steps, as a time or a row's number does.
    pub fn counts_up(&self) -> bool {
        const UNEVENNESS: f64 = 0.2;
        let mean = self.travel() / self.steps().count() as f64;
        self.0.len() > 3 && self.steps().all(|step| (step - mean).abs() < UNEVENNESS * mean)
    }

    /// Whether it rises by exactly one in every row.
    pub fn numbers_rows(&self) -> bool {
        self.0.len() > 1 && self.steps().all(|step| step == 1.0)
    }

    /// The column as a height over two others, without a few values that spike.
    pub fn without_spikes(self, x: &Self, y: &Self) -> Self {
        /// If more than one value in so many spikes, the column is just not a height.
        const VALUES_PER_SPIKE: usize = 10;
        let along = running_total(step_lengths(x, y));
        if along.len() != self.0.len() {
            return self;
        }
        let mut mended = self.clone();
        let spikes = mend_height_spikes(&along, &mut mended.0, Survey::Sampled);
        if spikes.count <= self.0.len().div_ceil(VALUES_PER_SPIKE) { mended } else { self }
    }

    /// Whether it is too steep to be a height over the plane of two others.
    pub fn is_steep_over(&self, x: &Self, y: &Self) -> bool {
        self.travel() > STEEPEST * step_lengths(x, y).sum::<f64>()
    }

    /// Whether it is the distance along the line of two others, and so no axis.
    pub fn is_distance_along(&self, x: &Self, y: &Self) -> bool {
        const TOLERANCE: f64 = 0.02;
        let matches = |(step, length): (f64, f64)| (step - length).abs() <= TOLERANCE * length;
        y.travel() > 0.0 && self.steps().zip(step_lengths(x, y)).all(matches)
    }
}

/// The length of each step in the plane of two columns.
pub fn step_lengths(x: &Series, y: &Series) -> impl Iterator<Item = f64> {
    x.steps().zip(y.steps()).map(|(x_step, y_step)| x_step.hypot(y_step))
}

/// The median of the steps that go anywhere.
pub fn usual_step(x: &Series, y: &Series) -> f64 {
    median(step_lengths(x, y).filter(|&step| step > 0.0).collect())
}
