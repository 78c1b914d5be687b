//! Undoing the cutting of a coarse line into short, straight pieces.
//!
//! Such a line does all its turning at a few corners, which are the points that it had before. A
//! curve through every piece would run straight and then kink, where one through the corners is the road.

use glam::DVec3;

use crate::road::polyline::{median, nearest_share, turn_rad};
use crate::road::route::Knot;

/// How far rounding can move a point off its line, with four, three and two decimals.
const ROUNDINGS_M: [f64; 3] = [0.00015, 0.0015, 0.015];
/// A width within this of the blend of its neighbours says nothing of its own.
const WIDTH_TOLERANCE_M: f64 = 0.1;
/// A corner stands out from rounding if a curve through it would bulge by this many times as much.
const CLEAR_OF_ROUNDING: f64 = 3.0;
/// A corner that turns by more is a real one, and no sample of a bend.
const SHARPEST_SAMPLE_RAD: f64 = 1.2;
/// So is a corner through which a curve would bulge further than this, for a full-size car.
const WIDEST_BULGE_M: f64 = 2.0;
/// A line was cut up if so many corners are samples of bends, and do this share of its turning.
const MIN_SAMPLES: usize = 6;
const MIN_SHARE_OF_TURNING: f64 = 0.6;
/// A side this many times as long as the next is a straight, which had points of its own.
const STRAIGHT_RATIO: f64 = 2.5;
/// A line that was cut up has at least this share of its knots in line with their neighbours.
const MIN_SHARE_IN_LINE: f64 = 0.2;
/// A line is simplified in stretches of so many knots, which keeps the time in step with its length.
const STRETCH_KNOTS: usize = 256;

/// A vertex of the simplified line.
#[derive(Clone, Copy)]
struct Corner {
    knot: Knot,
    /// The index of the knot where the side before it ends.
    arrives: usize,
    /// The index of the knot where the next side begins. It is one more if the pieces cut across the corner.
    leaves: usize,
}

impl Corner {
    /// Whether any knot lies between it and the next.
    fn has_pieces_to(&self, next: &Self) -> bool {
        next.arrives > self.leaves + 1
    }

    fn step_to(&self, next: &Self) -> DVec3 {
        next.knot.position - self.knot.position
    }
}

/// How the line turns at one corner.
#[derive(Clone, Copy, Default)]
struct Bend {
    turn_rad: f64,
    shorter_side_m: f64,
    /// Both its sides are made of several pieces.
    is_between_pieces: bool,
}

impl Bend {
    fn at(before: &Corner, here: &Corner, after: &Corner) -> Self {
        let arriving = before.step_to(here);
        let leaving = here.step_to(after);
        Self {
            turn_rad: turn_rad(arriving.truncate(), leaving.truncate()).abs(),
            shorter_side_m: arriving.length().min(leaving.length()),
            is_between_pieces: before.has_pieces_to(here) && here.has_pieces_to(after),
        }
    }

    /// How far an arc through the corner would lie off its shorter side.
    fn bulge_m(&self) -> f64 {
        self.shorter_side_m * self.turn_rad / 8.0
    }

    fn is_real_corner(&self, size: f64) -> bool {
        self.turn_rad > SHARPEST_SAMPLE_RAD || self.bulge_m() > WIDEST_BULGE_M * size
    }
}

/// The knots that a line had before it was cut into straight pieces, or `None` if it was not.
///
/// A loop's last knot is a copy of its first. `size` is that of the car against a full one.
pub fn without_subdivision(knots: &[Knot], closed: bool, size: f64) -> Option<Vec<Knot>> {
    if knots.len() < 2 * MIN_SAMPLES || knots.iter().any(|knot| knot.curve.is_some()) {
        return None;
    }
    ROUNDINGS_M.into_iter().find_map(|rounding_m| {
        let is_in_line =
            |[from, knot, to]: &&[Knot; 3]| deviation(knot, from, to, rounding_m) <= 1.0;
        let in_line = knots.array_windows().filter(is_in_line).count();
        if (in_line as f64) < MIN_SHARE_IN_LINE * knots.len() as f64 {
            return None;
        }
        let corners = with_cut_corners_restored(&simplified(knots, rounding_m));
        let bends = bends(&corners, closed);
        let is_sample = |bend: &&Bend| {
            bend.is_between_pieces
                && bend.bulge_m() > CLEAR_OF_ROUNDING * rounding_m
                && !bend.is_real_corner(size)
        };
        let samples: Vec<_> = bends.iter().filter(is_sample).collect();
        let sampled_rad: f64 = samples.iter().map(|bend| bend.turn_rad).sum();
        let gentle = bends.iter().filter(|bend| !bend.is_real_corner(size));
        let gentle_rad: f64 = gentle.map(|bend| bend.turn_rad).sum();
        if samples.len() < MIN_SAMPLES || sampled_rad < MIN_SHARE_OF_TURNING * gentle_rad {
            return None;
        }
        let usual_side_m = median(samples.iter().map(|bend| bend.shorter_side_m).collect());
        Some(rebuilt(knots, &corners, &bends, usual_side_m, size))
    })
}

/// How far a knot is from the line between two others, as a share of what is allowed.
fn deviation(knot: &Knot, from: &Knot, to: &Knot, tolerance_m: f64) -> f64 {
    let share = nearest_share(knot.position, from.position, to.position);
    let off_line_m = knot.position.distance(from.position.lerp(to.position, share));
    let off_width_m = knot.width.distance_m(from.width.lerp(to.width, share));
    (off_line_m / tolerance_m).max(off_width_m / WIDTH_TOLERANCE_M)
}

/// The corners that keep a line within `tolerance_m`, by the Douglas-Peucker method.
fn simplified(knots: &[Knot], tolerance_m: f64) -> Vec<Corner> {
    let mut indices = vec![0];
    let last = knots.len() - 1;
    for from in (0..last).step_by(STRETCH_KNOTS) {
        add_corners(knots, from, (from + STRETCH_KNOTS).min(last), tolerance_m, &mut indices);
    }
    let mut corners: Vec<Corner> = Vec::new();
    for index in indices {
        // The method can pick any point of a side that is parallel to its chord, and a stretch ends anywhere.
        if let [.., before, last] = &corners[..]
            && deviation(&last.knot, &before.knot, &knots[index], tolerance_m) <= 1.0
        {
            corners.pop();
        }
        corners.push(Corner { knot: knots[index], arrives: index, leaves: index });
    }
    corners
}

/// Adds the indices of the corners after `from`, up to and including `to`.
fn add_corners(knots: &[Knot], from: usize, to: usize, tolerance_m: f64, indices: &mut Vec<usize>) {
    let furthest = (from + 1..to)
        .map(|index| (index, deviation(&knots[index], &knots[from], &knots[to], tolerance_m)))
        .max_by(|(_, a), (_, b)| a.total_cmp(b));
    match furthest {
        Some((middle, deviation)) if deviation > 1.0 => {
            add_corners(knots, from, middle, tolerance_m, indices);
            add_corners(knots, middle, to, tolerance_m, indices);
        }
        _ => indices.push(to),
    }
}

/// Pieces of one length step across a corner, and leave a knot on either side. Each such pair becomes the corner again.
fn with_cut_corners_restored(corners: &[Corner]) -> Vec<Corner> {
    let mut restored = vec![corners[0]];
    let mut index = 1;
    while index < corners.len() {
        let cut = corners[index - 1..].first_chunk().and_then(cut_corner);
        restored.push(cut.unwrap_or(corners[index]));
        index += if cut.is_some() { 2 } else { 1 };
    }
    restored
}

/// Where two long sides would meet, if a single piece cuts across between them.
fn cut_corner([before, first, second, after]: &[Corner; 4]) -> Option<Corner> {
    if !before.has_pieces_to(first) || first.has_pieces_to(second) || !second.has_pieces_to(after) {
        return None;
    }
    let arriving = before.step_to(first).try_normalize()?;
    let leaving = second.step_to(after).truncate();
    let across = first.step_to(second);
    let reach_m = across.truncate().perp_dot(leaving) / arriving.truncate().perp_dot(leaving);
    (0.0..=across.length()).contains(&reach_m).then(|| {
        let position = first.knot.position + arriving * reach_m;
        let width = first.knot.width.lerp(second.knot.width, reach_m / across.length());
        Corner { knot: Knot { position, width, curve: None }, leaves: second.leaves, ..*first }
    })
}

/// The bend at each corner. An open line has none at its ends.
fn bends(corners: &[Corner], closed: bool) -> Vec<Bend> {
    let at_ends = match corners {
        [first, second, .., before_last, _] if closed => Bend::at(before_last, first, second),
        _ => Bend::default(),
    };
    let mut bends = vec![at_ends];
    bends
        .extend(corners.array_windows().map(|[before, here, after]| Bend::at(before, here, after)));
    bends.push(at_ends);
    bends
}

/// The corners as knots, with enough more to keep straights straight and real corners sharp.
fn rebuilt(
    knots: &[Knot],
    corners: &[Corner],
    bends: &[Bend],
    usual_side_m: f64,
    size: f64,
) -> Vec<Knot> {
    let mut rebuilt = vec![corners[0].knot];
    for ([from, to], ends) in corners.array_windows().zip(bends.array_windows::<2>()) {
        let side_m = from.step_to(to).length();
        if ends.iter().any(|bend| bend.is_real_corner(size)) {
            rebuilt.extend(&knots[from.leaves + 1..to.arrives]);
        } else if ends.iter().any(|bend| side_m > STRAIGHT_RATIO * bend.shorter_side_m) {
            let piece_count = to.arrives - from.leaves;
            let steps = ((side_m / usual_side_m).round() as usize).min(piece_count);
            rebuilt.extend((1..steps).map(|step| {
                let share = step as f64 / steps as f64;
                let position = from.knot.position.lerp(to.knot.position, share);
                Knot { position, width: from.knot.width.lerp(to.knot.width, share), curve: None }
            }));
        }
        rebuilt.push(to.knot);
    }
    rebuilt
}
