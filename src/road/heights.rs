//! Mending heights that jump away from a line and back, as a receiver's or a line trace's can.

use super::convention::Survey;
use super::polyline::median;
use crate::math::Real;

/// A jump is steeper than this, which few roads are.
const STEEPEST_GRADE: f64 = 0.5;
/// At a line's end no return bears a spike out, so the jump must be steeper than this.
const STEEPEST_GRADE_AT_END: f64 = 1.0;
/// A jump is this many times the rise beside it. A real slope builds up more slowly.
const ABRUPTNESS: f64 = 3.0;
/// The most points that one spike may span, if they are no more than a quarter of the line.
const MAX_SPIKE_POINTS: usize = 200;

/// The heights that [`mend_height_spikes`] replaced.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HeightSpikes {
    /// How many heights were replaced.
    pub count: usize,
    /// The furthest that one of them was off.
    pub worst_m: f64,
}

impl HeightSpikes {
    /// Counts in those of another line.
    pub fn include(&mut self, other: Self) {
        self.count += other.count;
        self.worst_m = self.worst_m.max(other.worst_m);
    }

    /// What to tell the user. `None` if there were none.
    pub fn warning(&self) -> Option<String> {
        (self.count > 0).then(|| {
            format!(
                "Left out heights that spike: {}, the worst being {:.0} m off",
                self.count,
                self.worst_m.max(1.0)
            )
        })
    }

    fn replace(&mut self, height_m: &mut f64, mended_m: f64) {
        self.include(Self { count: 1, worst_m: (*height_m - mended_m).abs() });
        *height_m = mended_m;
    }
}

/// A line's heights, and what counts as a jump among them.
struct Profile<'a> {
    along_m: &'a [f64],
    heights_m: &'a mut [f64],
    /// A rise of less than this may be noise, however short its run.
    noise_m: f64,
}

impl Profile<'_> {
    fn rise_m(&self, from: usize, to: usize) -> f64 {
        (self.heights_m[to] - self.heights_m[from]).abs()
    }

    fn is_steeper(&self, from: usize, to: usize, grade: f64) -> bool {
        self.rise_m(from, to) > grade * (self.along_m[to] - self.along_m[from]).abs() + self.noise_m
    }

    /// Whether the height leaves a steady line at `good` for its neighbour `bad`.
    fn jumps(&self, good: usize, bad: usize, grade: f64) -> bool {
        let behind = (2 * good).checked_sub(bad).filter(|&behind| behind < self.heights_m.len());
        let steady_m = behind.map_or(0.0, |behind| self.rise_m(behind, good));
        self.is_steeper(good, bad, grade) && self.rise_m(good, bad) > ABRUPTNESS * steady_m
    }

    /// The first good point after a spike that follows `good`, if it comes within `limit` points.
    fn end_of_spike(&self, good: usize, limit: usize) -> Option<usize> {
        if !self.jumps(good, good + 1, STEEPEST_GRADE) {
            return None;
        }
        (good + 2..self.heights_m.len()).take(limit).find(|&back| {
            self.is_steeper(back - 1, back, STEEPEST_GRADE)
                && !self.is_steeper(good, back, STEEPEST_GRADE)
                && self.rise_m(good, back) < self.rise_m(back - 1, back)
        })
    }
}

/// Replaces each short run of heights that jumps off a line by the slope between its neighbours.
///
/// `along_m` gives each point's distance along the line as seen from above. Hills, ramps and
/// loops stay as they are, since they do not begin with a jump.
pub fn mend_height_spikes(along_m: &[f64], heights_m: &mut [f64], survey: Survey) -> HeightSpikes {
    let mut spikes = HeightSpikes::default();
    let count = heights_m.len();
    if count < 4 {
        return spikes;
    }
    let limit = (count / 4).min(MAX_SPIKE_POINTS);
    let usual_m = median(heights_m.to_vec());
    let noise_m = if survey.is_curved() { 0.3 } else { 5.0 };
    let profile = Profile { along_m, heights_m, noise_m };

    // At an end, the wrong side of a jump is the one that is further from the line's usual height.
    let is_bad_end = |profile: &Profile, end: usize, bad: usize, good: usize| {
        let off_m = |point: usize| (profile.heights_m[point] - usual_m).abs();
        profile.jumps(good, bad, STEEPEST_GRADE_AT_END)
            && off_m(bad) > off_m(good)
            && profile.rise_m(end, good) > profile.rise_m(good, bad) / 2.0
    };
    if let Some(good) = (1..=limit).find(|&good| is_bad_end(&profile, 0, good - 1, good)) {
        for point in 0..good {
            let mended_m = profile.heights_m[good];
            spikes.replace(&mut profile.heights_m[point], mended_m);
        }
    }
    for good in 0..count - 1 {
        if let Some(back) = profile.end_of_spike(good, limit) {
            let run_m = (along_m[back] - along_m[good]).max(f64::MIN_POSITIVE);
            for (point, at_m) in (good + 1..back).zip(&along_m[good + 1..]) {
                let share = (at_m - along_m[good]) / run_m;
                let mended_m = profile.heights_m[good].lerp(profile.heights_m[back], share);
                spikes.replace(&mut profile.heights_m[point], mended_m);
            }
        } else if count - good <= limit + 1 && is_bad_end(&profile, count - 1, good + 1, good) {
            for point in good + 1..count {
                let mended_m = profile.heights_m[good];
                spikes.replace(&mut profile.heights_m[point], mended_m);
            }
        }
    }
    spikes
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The heights of points 10 m apart once they are mended, and how many were replaced.
    fn mended(mut heights_m: Vec<f64>) -> (Vec<f64>, usize) {
        let along_m: Vec<_> = (0..heights_m.len()).map(|point| 10.0 * point as f64).collect();
        let spikes = mend_height_spikes(&along_m, &mut heights_m, Survey::Gps);
        (heights_m, spikes.count)
    }

    #[test]
    fn spikes_of_any_length_and_in_any_place_are_replaced() {
        let slope: Vec<_> = (0..40).map(|point| 500.0 + f64::from(point) / 4.0).collect();
        let cases: [&[usize]; 7] =
            [&[20], &[1], &[0], &[39], &[0, 1, 2], &[9, 10, 11, 12], &[5, 7, 30, 38, 39]];
        for bad in cases {
            for wrong_m in [0.0, 1700.0, 540.0] {
                let mut heights_m = slope.clone();
                for &point in bad {
                    heights_m[point] = wrong_m;
                }
                let (heights_m, count) = mended(heights_m);
                assert_eq!(count, bad.len(), "{bad:?} at {wrong_m}");
                assert!(heights_m.iter().zip(&slope).all(|(a, b)| (a - b).abs() < 1.0), "{bad:?}");
            }
        }
    }

    #[test]
    fn steep_hills_and_a_cliff_are_kept() {
        let ridge = |point: i32| 200.0 - 4.5 * f64::from((point - 20).abs());
        let wall = |point: i32| 20.0 * f64::from(point);
        let cliff = |point: i32| if point < 20 { 30.0 } else { 0.0 };
        for height_m in [ridge, wall, cliff] {
            assert_eq!(mended((0..40).map(height_m).collect()).1, 0);
        }
    }
}
