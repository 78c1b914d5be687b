//! Filters on a line of evenly spaced vertices. A closed one does not repeat its first.

use glam::{DVec2, DVec3};

use super::polyline::turn_rad;
use super::width::Width;

/// The widest smoothing reaches so many times the distance that the line may move.
const REACH_PER_DISTANCE: f64 = 12.0;
/// The line between two vertices can lie a little further out than they do.
const HEADROOM: f64 = 0.9;
/// How many widths of smoothing are tried. Each is half as wide as the next.
const SCALES: usize = 5;
/// Smoothing may cut a bend by this share of the distance that the line may move. The rest is for noise.
const BEND_SHARE: f64 = 0.6;
/// Rounding gives up after so many passes over the corners that are still too tight.
const MAX_ROUNDING_PASSES: usize = 5000;
/// A turn within this factor of the allowed one is left alone.
const ROUNDING_SLACK: f64 = 1.002;
/// Each pass moves a vertex this many times as far as it needs, which settles the corner sooner.
const OVER_RELAXATION: f64 = 1.4;

/// A point of a line that is being shaped.
#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    pub position: DVec3,
    pub width: Width,
    /// How far to the right it is still to be moved, to lie in its lane.
    pub offset_m: f64,
}

impl Vertex {
    /// Its position as seen from above.
    pub fn on_map(&self) -> DVec2 {
        self.position.truncate()
    }

    /// Its widths and its offset as one vector, so that they can be blended together.
    fn cross_section(&self) -> DVec3 {
        DVec3::new(self.width.left_m, self.width.right_m, self.offset_m)
    }

    fn with_cross_section(position: DVec3, section: DVec3, bank_deg: f64) -> Self {
        let width = Width { left_m: section.x, right_m: section.y, bank_deg };
        Self { position, width, offset_m: section.z }
    }

    fn lerp(&self, other: &Self, share: f64) -> Self {
        let section = self.cross_section().lerp(other.cross_section(), share);
        let bank_deg = self.width.lerp(other.width, share).bank_deg;
        Self::with_cross_section(self.position.lerp(other.position, share), section, bank_deg)
    }
}

/// The line at equal steps of about `step_m` as seen from above. `None` if it has no length.
pub fn resampled(line: &[Vertex], closed: bool, step_m: f64) -> Option<Vec<Vertex>> {
    let closing = if closed { line.first() } else { None };
    let edges = || line.iter().zip(line.iter().skip(1).chain(closing));
    let length_m: f64 = edges().map(|(from, to)| from.on_map().distance(to.on_map())).sum();
    if length_m <= 1e-6 || length_m.is_nan() {
        return None;
    }
    let count = (length_m / step_m).round().max(3.0) as usize;
    let along_m = |index: usize| index as f64 * length_m / count as f64;
    let mut even = Vec::with_capacity(count + 1);
    let mut start_m = 0.0;
    for (from, to) in edges() {
        let edge_m = from.on_map().distance(to.on_map());
        while even.len() < count && along_m(even.len()) < start_m + edge_m {
            even.push(from.lerp(to, (along_m(even.len()) - start_m) / edge_m));
        }
        start_m += edge_m;
    }
    if !closed {
        even.push(line[line.len() - 1]);
    }
    Some(even)
}

/// Three moving averages, which come close to a Gaussian with a deviation of `radius` vertices.
fn blurred(values: &[DVec3], closed: bool, radius: usize) -> Vec<DVec3> {
    let radius = radius.min(values.len().saturating_sub(1) / 2);
    let once = moving_average(values, closed, radius);
    let twice = moving_average(&once, closed, radius);
    moving_average(&twice, closed, radius)
}

/// An open line is mirrored through its ends, so that they stay where they are.
fn moving_average(values: &[DVec3], closed: bool, radius: usize) -> Vec<DVec3> {
    let radius = radius as isize;
    let count = values.len() as isize;
    let at = |index: isize| {
        if closed {
            values[index.rem_euclid(count) as usize]
        } else if index < 0 {
            2.0 * values[0] - values[-index as usize]
        } else if index >= count {
            2.0 * values[count as usize - 1] - values[(2 * count - 2 - index) as usize]
        } else {
            values[index as usize]
        }
    };
    let mut means = Vec::with_capacity(values.len());
    let mut sum: DVec3 = (-radius..radius).map(at).sum();
    for index in 0..count {
        sum += at(index + radius);
        means.push(sum / (2 * radius + 1) as f64);
        sum -= at(index - radius);
    }
    means
}

/// Eases each change of width or of lane offset over about `radius` vertices.
pub fn ease_cross_sections(line: &mut [Vertex], closed: bool, radius: usize) {
    let sections: Vec<_> = line.iter().map(Vertex::cross_section).collect();
    for (vertex, section) in line.iter_mut().zip(blurred(&sections, closed, radius)) {
        *vertex = Vertex::with_cross_section(vertex.position, section, vertex.width.bank_deg);
    }
}

/// A line smoothed at several widths.
struct ScaleSpace {
    /// The line itself, and then each smoothing of it from the narrowest to the widest.
    levels: Vec<Vec<DVec3>>,
    /// For each vertex, the highest level that does not cut its bend too far. It may lie between two.
    allowed_levels: Vec<f64>,
}

impl ScaleSpace {
    fn new(original: &[DVec3], closed: bool, widest: usize, max_cut_m: f64) -> Self {
        let mut levels = vec![original.to_vec()];
        let mut allowed_levels = vec![0.0; original.len()];
        let mut earlier_cuts_m = vec![0.0; original.len()];
        let radii = (0..SCALES).rev().map(|halvings| widest >> halvings);
        for radius in radii.filter(|&radius| radius > 0) {
            let level_below = (levels.len() - 1) as f64;
            let smoothed = blurred(original, closed, radius);
            // Noise averages out of the moves, and the cutting of a bend does not.
            let moves: Vec<_> = smoothed.iter().zip(original).map(|(to, from)| to - from).collect();
            for (index, cut) in blurred(&moves, closed, radius.div_ceil(3)).into_iter().enumerate()
            {
                let cut_m = cut.truncate().length();
                let earlier_m = earlier_cuts_m[index];
                if allowed_levels[index] == level_below {
                    allowed_levels[index] += if cut_m <= max_cut_m {
                        1.0
                    } else {
                        ((max_cut_m - earlier_m) / (cut_m - earlier_m)).clamp(0.0, 0.999)
                    };
                }
                earlier_cuts_m[index] = cut_m;
            }
            levels.push(smoothed);
        }
        Self { levels, allowed_levels }
    }

    /// The level for each vertex: the least that is allowed within `reach` of it, changing gradually.
    fn eased_levels(&self, closed: bool, reach: usize) -> Vec<f64> {
        let count = self.allowed_levels.len();
        let least_near = |index: usize| {
            let reach = reach.min(count - 1);
            // Indices are one lap on, so that none is negative.
            let near = index + count - reach..=index + count + reach;
            let near = near.filter(|at| closed || (count..2 * count).contains(at));
            near.map(|at| self.allowed_levels[at % count]).fold(f64::INFINITY, f64::min)
        };
        let least: Vec<_> = (0..count).map(|index| DVec3::X * least_near(index)).collect();
        blurred(&least, closed, reach / 3).into_iter().map(|eased| eased.x).collect()
    }

    /// Where a vertex lies at a level that may be between two.
    fn position(&self, index: usize, level: f64) -> DVec3 {
        let top = self.levels.len() - 1;
        let level = level.clamp(0.0, top as f64);
        let lower = (level as usize).min(top - 1);
        self.levels[lower][index].lerp(self.levels[lower + 1][index], level - lower as f64)
    }
}

/// Smooths each stretch as widely as moves it no further than `max_move_m`: far on a straight, and little at a corner.
pub fn smooth(line: &mut [Vertex], closed: bool, step_m: f64, max_move_m: f64) {
    let widest = (REACH_PER_DISTANCE * max_move_m / step_m).round() as usize;
    if widest == 0 {
        return;
    }
    let original: Vec<_> = line.iter().map(|vertex| vertex.position).collect();
    let scales = ScaleSpace::new(&original, closed, widest, BEND_SHARE * max_move_m);
    let smoothest = &scales.levels[scales.levels.len() - 1];
    for (index, level) in scales.eased_levels(closed, widest).into_iter().enumerate() {
        let moved = (scales.position(index, level) - original[index]).truncate();
        let on_map = original[index].truncate() + moved.clamp_length_max(HEADROOM * max_move_m);
        // Heights are the noisiest part of a track, and take the widest smoothing everywhere.
        line[index].position = on_map.extend(smoothest[index].z);
    }
}

/// Curve shortening, but only where the line is tighter than `radius_m`, which leaves a corner an
/// arc of that radius. A hairpin with no room for one gives way by that radius, and stays tighter.
pub fn round_corners(line: &mut [Vertex], closed: bool, radius_m: f64) {
    if radius_m <= 0.0 {
        return;
    }
    let count = line.len();
    let original: Vec<_> = line.iter().map(Vertex::on_map).collect();
    let can_move = |index: &usize| closed || (1..count - 1).contains(index);
    let mut unsettled: Vec<_> = (0..count).collect();
    for _ in 0..MAX_ROUNDING_PASSES {
        let mut disturbed = Vec::new();
        for index in unsettled.into_iter().filter(can_move) {
            let around = [(index + count - 1) % count, index, (index + 1) % count];
            let [before, here, after] = around.map(|index| line[index].on_map());
            let arriving = here - before;
            let leaving = after - here;
            let turn_rad = turn_rad(arriving, leaving).abs();
            let allowed_rad = (arriving.length() + leaving.length()) / (2.0 * radius_m);
            if turn_rad > ROUNDING_SLACK * allowed_rad {
                let share = (OVER_RELAXATION * (1.0 - allowed_rad / turn_rad)).min(1.0);
                let eased = here.lerp(before.midpoint(after), share);
                let eased = original[index] + (eased - original[index]).clamp_length_max(radius_m);
                if eased.distance(here) > 1e-7 * radius_m {
                    disturbed.extend(around);
                }
                line[index].position = eased.extend(line[index].position.z);
            }
        }
        if disturbed.is_empty() {
            break;
        }
        disturbed.sort_unstable();
        disturbed.dedup();
        unsettled = disturbed;
    }
}
