//! Telling whether a column with no heading is a height, or a speed or a heading.

use glam::DVec2;

use super::series::{STEEPEST, Series, step_lengths};
use crate::road::polyline::{running_total, turn_rad};

/// A column is too steep for a height if it passes [`STEEPEST`] along this share of the line.
const TOO_STEEP_SHARE: f64 = 0.05;
/// One that goes up and down at this grade, along this share of the line, could be either.
const DOUBTFUL_GRADE: f64 = 0.25;
const DOUBTFUL_SHARE: f64 = 0.1;
/// A column goes up and down if it travels over this many times its range.
const UP_AND_DOWN: f64 = 2.5;
/// No speed is higher than this in any usual unit.
const MAX_SPEED: f64 = 450.0;
/// A speed's highest value is over this many times its lowest.
const SPEED_RATIO: f64 = 1.3;
/// With fewer rows than this, a column may follow the bends or the steps by chance.
const MIN_ROWS_TO_CORRELATE: usize = 30;
/// A speed that is planned for the bends has at least this correlation with their gentleness.
const FOLLOWS_BENDS: f64 = 0.6;
/// A hill that happens to follow the bends is seldom steeper than this.
const GENTLE_GRADE: f64 = 0.08;
/// A speed that is logged at even times has at least this correlation with the steps.
const FOLLOWS_STEPS: f64 = 0.95;
/// A heading changes as the line turns, to within this share.
const HEADING_TOLERANCE: f64 = 0.25;

/// What an unnamed column beside X and Y holds.
#[derive(Clone, Copy, PartialEq)]
pub enum ThirdColumn {
    Height,
    /// It is no height, for the reason in this clause.
    Other(&'static str),
    /// It could be a speed as well as a height.
    Doubtful,
}

impl ThirdColumn {
    pub fn of(third: &Series, x: &Series, y: &Series) -> Self {
        let runs: Vec<_> = step_lengths(x, y).collect();
        if third.travel() == 0.0 || third.0.len() != runs.len() + 1 {
            return Self::Height;
        }
        let lowest = third.0.iter().copied().fold(f64::INFINITY, f64::min);
        let highest = third.0.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let share_steeper = |grade: f64| share_steeper_than(grade, third, &runs);
        let turns_rad = turns_rad(x, y);
        if runs.len() >= MIN_ROWS_TO_CORRELATE && is_heading(third, &turns_rad) {
            return Self::Other("it turns with the road, as a heading does");
        }
        if lowest < 0.0 || highest > MAX_SPEED || highest < SPEED_RATIO * lowest {
            return Self::Height;
        }
        if runs.len() >= MIN_ROWS_TO_CORRELATE {
            let gentleness =
                turns_rad.iter().zip(&runs).map(|(turn, run)| -(turn.abs() / run).sqrt());
            let gentleness: Vec<_> = gentleness.collect();
            if correlation(&third.0[1..], &runs) > FOLLOWS_STEPS {
                return Self::Other("it rises with the length of the steps, as a speed does");
            }
            if correlation(&third.0[1..], &gentleness) > FOLLOWS_BENDS
                && share_steeper(GENTLE_GRADE) > DOUBTFUL_SHARE
            {
                return Self::Other("it falls in the bends, as a speed does");
            }
        }
        if third.travel() <= UP_AND_DOWN * (highest - lowest) {
            Self::Height
        } else if share_steeper(STEEPEST) > TOO_STEEP_SHARE {
            Self::Other("it goes up and down too steeply, as a speed would")
        } else if share_steeper(DOUBTFUL_GRADE) > DOUBTFUL_SHARE {
            Self::Doubtful
        } else {
            Self::Height
        }
    }
}

/// The share of a line along which a column, as a height, would be steeper than `grade`.
fn share_steeper_than(grade: f64, heights: &Series, runs: &[f64]) -> f64 {
    /// A grade is taken over this share of the line, so that the noise in a height does not count.
    const SPAN_SHARE: f64 = 0.005;
    let along = running_total(runs.iter().copied());
    let length = along[along.len() - 1];
    let mut steep = 0.0;
    let mut from = 0;
    for to in 1..along.len() {
        let run = along[to] - along[from];
        if run >= SPAN_SHARE * length {
            if (heights.0[to] - heights.0[from]).abs() > grade * run {
                steep += run;
            }
            from = to;
        }
    }
    steep / length
}

/// The turn at each row but the first and the last.
fn turns_rad(x: &Series, y: &Series) -> Vec<f64> {
    let steps: Vec<_> = x.steps().zip(y.steps()).map(DVec2::from).collect();
    steps.array_windows().map(|&[arriving, leaving]| turn_rad(arriving, leaving)).collect()
}

/// Whether a column changes as the line turns, in radians or degrees and either way round.
fn is_heading(column: &Series, turns_rad: &[f64]) -> bool {
    let turning_rad: f64 = turns_rad.iter().map(|turn_rad| turn_rad.abs()).sum();
    let degree_rad = 1.0_f64.to_radians();
    [1.0, -1.0, degree_rad, -degree_rad].into_iter().any(|unit_rad| {
        let misses_rad = column
            .steps()
            .zip(turns_rad)
            .map(|(step, turn_rad)| DVec2::from_angle(step * unit_rad - turn_rad).to_angle().abs());
        turning_rad > 1.0 && misses_rad.sum::<f64>() < HEADING_TOLERANCE * turning_rad
    })
}

/// Pearson's correlation, over the pairs that are finite. It is not a number if either never changes.
fn correlation(first: &[f64], second: &[f64]) -> f64 {
    let pairs = first.iter().zip(second).map(|(&a, &b)| DVec2::new(a, b));
    let pairs: Vec<_> = pairs.filter(|pair| pair.is_finite()).collect();
    let mean = pairs.iter().sum::<DVec2>() / pairs.len() as f64;
    let covariance: f64 = pairs.iter().map(|pair| (pair - mean).element_product()).sum();
    let variances: DVec2 = pairs.iter().map(|pair| (pair - mean) * (pair - mean)).sum();
    covariance / variances.element_product().sqrt()
}
