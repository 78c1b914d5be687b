//! Replacing densely set knots by ones at the spacing of a road in the game.
//!
//! The new knots come closer only where the road needs them. Each is a local fit to the old ones,
//! which averages their rounding away and does not cut a bend.

use glam::DVec3;

use crate::road::polyline::{median, running_total};
use crate::road::route::Knot;
use crate::road::width::Width;

// These lengths are for a full-size car, and shrink with a small one.

/// Knots nearer than this to the one before are a standstill, or add nothing.
const STANDSTILL_M: f64 = 0.05;
/// The widest spacing of the new knots.
const WIDEST_M: f64 = 5.0;
/// Their closest spacing, which is also how often the road is asked what it needs.
const CLOSEST_M: f64 = 1.0;
/// A curve through the new knots keeps this near to the old ones, noise apart.
const TOLERANCE_M: f64 = 0.02;

/// The most that the line turns from one gap to the next.
const SHARPEST_TURN_RAD: f64 = 0.3;
/// An error in the width counts as this share of one in the line.
const WIDTH_WEIGHT: f64 = 0.2;
/// An error of up to this many times the median one is noise.
const NOISE_FACTOR: f64 = 5.0;
/// Each spacing that is tried is this share of the last.
const SHRINK: f64 = 0.8;
/// The spacing changes by no more than this for each metre, since a uniform curve through uneven knots overshoots.
const STEEPEST_CHANGE: f64 = 0.2;
/// The most places that are asked. A longer line is taken more coarsely.
const MAX_PROBES: f64 = 1e6;
/// The fewest gaps that a short line is given.
const MIN_GAPS: f64 = 8.0;
/// A fit reaches one new gap to either side, and so many old ones, or it would have nothing to average.
const MIN_FIT_GAPS: f64 = 2.5;
/// A fit looks at so many points on either side of its own.
const FIT_TAPS: i32 = 16;

/// The same road with knots about 5 m apart, or `None` if it never leaves its start.
///
/// A loop's last knot is a copy of its first. `size` is that of the car against a full one.
pub fn respaced(knots: &[Knot], closed: bool, size: f64) -> Option<Vec<Knot>> {
    let line = DenseLine::new(knots, closed, STANDSTILL_M * size)?;
    let size =
        size.clamp(line.length_m() / MAX_PROBES / CLOSEST_M, line.length_m() / MIN_GAPS / WIDEST_M);
    let usual_gap_m = median(line.along_m.array_windows().map(|[from, to]| to - from).collect());
    let least_reach_m = (MIN_FIT_GAPS * usual_gap_m).min(WIDEST_M * size);
    let weights = fit_weights();
    let mut respaced = Vec::new();
    for Site { along_m, spacing_m } in sites(&spacings_m(&line, size), line.length_m()) {
        let reach_m = spacing_m.max(least_reach_m);
        let taps = (-FIT_TAPS..=FIT_TAPS).map(|tap| f64::from(tap) / f64::from(FIT_TAPS));
        let centre = line.position(along_m);
        let offsets = taps.map(|share| line.position(along_m + share * reach_m) - centre);
        let shift: DVec3 = offsets.zip(&weights).map(|(offset, weight)| offset * weight).sum();
        respaced.push(Knot { position: centre + shift, width: line.width(along_m), curve: None });
    }
    let last = if closed { respaced[0] } else { Knot { curve: None, ..knots[knots.len() - 1] } };
    respaced.push(last);
    Some(respaced)
}

/// The curve through the old knots, by distance along their chords.
struct DenseLine {
    knots: Vec<Knot>,
    along_m: Vec<f64>,
    closed: bool,
}

impl DenseLine {
    /// `None` if nothing is left of it but a standstill.
    fn new(knots: &[Knot], closed: bool, standstill_m: f64) -> Option<Self> {
        let (last, earlier) = knots.split_last()?;
        let mut kept = earlier.to_vec();
        kept.dedup_by(|next, kept| next.position.distance(kept.position) < standstill_m);
        while kept.last()?.position.distance(last.position) < standstill_m {
            kept.pop();
        }
        kept.push(*last);
        let gaps_m = kept.array_windows().map(|[from, to]| from.position.distance(to.position));
        Some(Self { along_m: running_total(gaps_m), knots: kept, closed })
    }

    fn length_m(&self) -> f64 {
        self.along_m[self.along_m.len() - 1]
    }

    /// The index of the knot before a distance along the line, and the share of the way to the next.
    fn locate(&self, along_m: f64) -> (usize, f64) {
        let along_m = if self.closed {
            along_m.rem_euclid(self.length_m())
        } else {
            along_m.clamp(0.0, self.length_m())
        };
        let next = self.along_m.partition_point(|&knot_m| knot_m <= along_m);
        let index = next.clamp(1, self.knots.len() - 1) - 1;
        (index, (along_m - self.along_m[index]) / (self.along_m[index + 1] - self.along_m[index]))
    }

    /// Beyond its ends an open line is mirrored through them, so that a fit leaves them in place.
    fn position(&self, along_m: f64) -> DVec3 {
        let on_curve = |along_m: f64| {
            let (index, share) = self.locate(along_m);
            Knot::curve_after(&self.knots, index, self.closed).point(share)
        };
        let end_m = along_m.clamp(0.0, self.length_m());
        if self.closed || end_m == along_m {
            on_curve(along_m)
        } else {
            2.0 * on_curve(end_m) - on_curve(2.0 * end_m - along_m)
        }
    }

    fn width(&self, along_m: f64) -> Width {
        let (index, share) = self.locate(along_m);
        self.knots[index].width.lerp(self.knots[index + 1].width, share)
    }

    /// How well knots that are `spacing_m` apart would follow the line, if `along_m` fell midway between two.
    fn trial(&self, along_m: f64, spacing_m: f64) -> Trial {
        let [before, from, to, after] =
            [-1.5, -0.5, 0.5, 1.5].map(|gaps| self.position(along_m + gaps * spacing_m));
        let midway = (9.0 * (from + to) - before - after) / 16.0;
        let way = (to - from).normalize_or_zero();
        let off_line_m = (midway - self.position(along_m)).reject_from_normalized(way).length();
        let [from_width, to_width] = [-0.5, 0.5].map(|gaps| self.width(along_m + gaps * spacing_m));
        let off_width_m = self.width(along_m).distance_m(from_width.lerp(to_width, 0.5));
        let alignment = |step: DVec3| step.normalize_or_zero().dot(way);
        Trial {
            error_m: off_line_m.max(WIDTH_WEIGHT * off_width_m),
            least_alignment: alignment(from - before).min(alignment(after - to)),
        }
    }
}

/// How well one spacing suits one place.
#[derive(Clone, Copy)]
struct Trial {
    error_m: f64,
    /// The cosine of the sharper of the turns into and out of the gap.
    least_alignment: f64,
}

/// The spacing that the road needs at evenly spread places, its two ends included.
fn spacings_m(line: &DenseLine, size: f64) -> Vec<f64> {
    let closest_m = CLOSEST_M * size;
    let widest_m = WIDEST_M * size;
    let steps = (line.length_m() / closest_m).ceil() as usize;
    let step_m = line.length_m() / steps as f64;
    let trials: Vec<_> =
        (0..=steps).map(|step| line.trial(step as f64 * step_m, widest_m)).collect();
    let noise_m = NOISE_FACTOR * median(trials.iter().map(|trial| trial.error_m).collect());
    let suits = |trial: Trial| {
        trial.error_m <= TOLERANCE_M * size + noise_m
            && trial.least_alignment >= SHARPEST_TURN_RAD.cos()
    };
    let mut spacings_m = Vec::with_capacity(trials.len());
    for (step, mut trial) in trials.into_iter().enumerate() {
        let mut spacing_m = widest_m;
        while !suits(trial) && spacing_m > closest_m {
            spacing_m = (SHRINK * spacing_m).max(closest_m);
            trial = line.trial(step as f64 * step_m, spacing_m);
        }
        spacings_m.push(spacing_m);
    }

    // Forwards and then backwards. On a loop, a second time round carries the limit past the joint.
    for _ in 0..2 {
        let mut limit_m = widest_m;
        for _ in 0..if line.closed { 2 } else { 1 } {
            for spacing_m in &mut spacings_m {
                *spacing_m = spacing_m.min(limit_m);
                limit_m = *spacing_m + STEEPEST_CHANGE * step_m;
            }
        }
        spacings_m.reverse();
    }
    spacings_m
}

/// Where a new knot goes.
struct Site {
    along_m: f64,
    /// The spacing there.
    spacing_m: f64,
}

/// The sites of all the new knots but the last, which is at the line's end.
fn sites(spacings_m: &[f64], length_m: f64) -> Vec<Site> {
    let step_m = length_m / (spacings_m.len() - 1) as f64;
    let gaps_so_far =
        running_total(spacings_m.array_windows().map(|[from, to]| step_m / from.midpoint(*to)));
    let total = gaps_so_far[gaps_so_far.len() - 1];
    // The allowance keeps rounding from adding a knot to a line of a whole number of gaps.
    let count = (total - 1e-6).ceil();
    let site = |index: usize| {
        let gaps = index as f64 * total / count;
        let step = gaps_so_far.partition_point(|&so_far| so_far <= gaps) - 1;
        let share = (gaps - gaps_so_far[step]) / (gaps_so_far[step + 1] - gaps_so_far[step]);
        Site { along_m: (step as f64 + share) * step_m, spacing_m: spacings_m[step] }
    };
    (0..count as usize).map(site).collect()
}

/// The weights that give the middle of a parabola fitted to evenly spread points, as in a
/// Savitzky-Golay filter. The points count for less toward the ends.
fn fit_weights() -> Vec<f64> {
    let squares =
        || (-FIT_TAPS..=FIT_TAPS).map(|tap| (f64::from(tap) / f64::from(FIT_TAPS)).powi(2));
    let [zeroth, second, fourth] = [0, 1, 2]
        .map(|power| squares().map(|square| (1.0 - square) * square.powi(power)).sum::<f64>());
    let determinant = zeroth * fourth - second * second;
    squares().map(|square| (1.0 - square) * (fourth - second * square) / determinant).collect()
}
