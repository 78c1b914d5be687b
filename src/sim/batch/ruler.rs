//! Where the cars of a batch are against the centre line, by one look-up each.
//!
//! A car near the line has moved along it by about as much as along its last edge, and the foot
//! there is the nearest place. Any other car is handed to the exact tracker for that frame.

use glam::{DVec2, DVec3};

use crate::math::{Cell, GRAVITY, LANES, Mask, Real};
use crate::road::CentreLine;
use crate::sim::tracker::{Locate, REACH_M, Spot, Tracker};

/// The ruler's edges stay this near the line, unless that would make them shorter than the least.
const TOLERANCE_M: f64 = 0.001;
const EDGE_M: [f64; 2] = [0.1, 0.5];

/// The centre line in edges of one length.
pub struct Ruler {
    /// An edge's start in XY; the progress for each metre moved in X and Y; the progress and the
    /// height at its start; its rise for each metre; and the offset within which all is simple.
    rows: Vec<[f32; 8]>,
    edge_m: f64,
    origin: DVec3,
}

impl Ruler {
    pub fn new(line: &CentreLine, origin: DVec3) -> Self {
        let sharpest = line.stations().iter().map(|at| at.curvature.abs()).fold(1e-9, f64::max);
        let wanted_m = (8.0 * TOLERANCE_M / sharpest).sqrt().clamp(EDGE_M[0], EDGE_M[1]);
        let count = (line.length_m() / wanted_m).ceil() as usize;
        let edge_m = line.length_m() / count as f64;
        let stations: Vec<_> =
            (0..=count).map(|end| line.at(end as f64 * edge_m).station).collect();
        let step = |edge: usize| stations[edge + 1].position - stations[edge].position;

        // Within half the radius of the sharpest bend in reach, no other place can be nearer.
        let block = (REACH_M / edge_m).ceil() as usize;
        let turns: Vec<_> = (0..count)
            .map(|edge| {
                let next =
                    if line.closed() { (edge + 1) % count } else { (edge + 1).min(count - 1) };
                let (from, to) = (step(edge).truncate(), step(next).truncate());
                from.perp_dot(to).atan2(from.dot(to)).abs()
            })
            .collect();
        let sharpest: Vec<_> =
            turns.chunks(block).map(|turns| turns.iter().copied().fold(1e-9, f64::max)).collect();

        let row = |edge: usize| {
            let blocks = sharpest.len();
            let around = [blocks - 1, 0, 1].map(|by| sharpest[(edge / block + by) % blocks]);
            let sides =
                stations[edge..=edge + 1].iter().map(|at| at.width.left_m.min(at.width.right_m));
            let simple_m = around.map(|turn| 0.5 * edge_m / turn).into_iter().chain(sides);
            let (start, level_m) =
                (stations[edge].position - origin, step(edge).truncate().length());
            let steep = level_m < 0.5 * edge_m;
            let gain =
                if steep { DVec2::ZERO } else { step(edge).truncate() * edge_m / level_m.powi(2) };
            let simple_m = if steep { 0.0 } else { simple_m.fold(f64::INFINITY, f64::min) };
            let rise = step(edge).z / edge_m;
            [start.x, start.y, gain.x, gain.y, edge as f64 * edge_m, start.z, rise, simple_m]
        };
        Self { rows: f32::table((0..=count).map(|edge| row(edge.min(count - 1)))), edge_m, origin }
    }
}

pub struct LaneTracker<'a, R> {
    ruler: &'a Ruler,
    line: &'a CentreLine,
    exact: Tracker<'a>,
    /// Each car's last place within its lap, and the length of the laps before, less the start's place.
    along_m: R,
    before_m: R,
    /// Where each car was, and its progress for each metre that it moves in X and Y.
    position_m: [R; 2],
    gain: [R; 2],
    searches: [usize; LANES],
}

impl<'a, R: Real<Cell = f32>> LaneTracker<'a, R> {
    /// `exact` stands at the start.
    pub fn new(ruler: &'a Ruler, line: &'a CentreLine, exact: Tracker<'a>, zero: R) -> Self {
        let along_m = zero.constant(exact.start_m);
        Self {
            ruler,
            line,
            exact,
            along_m,
            before_m: -along_m,
            position_m: [zero; 2],
            gain: [zero; 2],
            searches: [0; LANES],
        }
    }

    /// The spot with these lanes found exactly. Here its progress counts from the start of the lap.
    #[inline(never)]
    fn exactly(&mut self, lanes: R::Mask, [x, y]: [R; 2], step_m: R, mut spot: Spot<R>) -> Spot<R> {
        let origin = self.ruler.origin;
        for lane in lanes.lanes() {
            self.searches[lane] += 1;
            self.exact.place.station.along_m = self.along_m.lane(lane);
            let position_m = [x.lane(lane) + origin.x, y.lane(lane) + origin.y];
            let exact = self.exact.locate(position_m, step_m.lane(lane), true);
            let [pull_x, pull_y] = &mut spot.downhill_mps2;
            for (lanes, value) in [
                (&mut spot.progress_m, self.exact.place.station.along_m),
                (&mut spot.offset_m, exact.offset_m),
                (&mut spot.to_edge_m, exact.to_edge_m),
                (&mut spot.height_m, exact.height_m - origin.z),
                (pull_x, exact.downhill_mps2[0]),
                (pull_y, exact.downhill_mps2[1]),
            ] {
                lanes.set_lane(lane, value);
            }
        }
        spot
    }
}

impl<R: Real<Cell = f32>> Locate<R> for LaneTracker<'_, R> {
    fn searches(&self, lane: usize) -> usize {
        self.searches[lane]
    }

    #[inline(always)]
    fn locate(&mut self, position_m @ [x, y]: [R; 2], step_m: R, wanted: R::Mask) -> Spot<R> {
        let (Ruler { rows, edge_m, .. }, length_m) = (self.ruler, self.line.length_m());
        let mut guess_m = self.gain[1].mul_add(
            y - self.position_m[1],
            self.gain[0].mul_add(x - self.position_m[0], self.along_m),
        );
        let mut outside = guess_m.below(0.0) | guess_m.above(length_m);
        if self.line.closed() {
            if outside.any() {
                let laps_m = ((guess_m * (1.0 / length_m)).floor() * length_m).only_if(outside);
                (guess_m, self.along_m) = (guess_m - laps_m, self.along_m - laps_m);
                self.before_m = self.before_m + laps_m;
            }
            outside = outside & !outside;
        }

        let [start_x, start_y, gain_x, gain_y, start_m, start_z, rise, simple_m] =
            (guess_m * (1.0 / edge_m)).gather(rows);
        let (dx, dy) = (x - start_x, y - start_y);
        let on_edge_m = gain_x.mul_add(dx, gain_y * dy);
        let level = (-rise).mul_add(rise, x.constant(1.0)).at_least(0.0).sqrt();
        let offset_m = gain_x.mul_add(dy, -(gain_y * dx)) * level;
        let pull = rise * level * -GRAVITY;
        let along_m = start_m + on_edge_m;
        let mut spot = Spot {
            progress_m: along_m,
            offset_m,
            to_edge_m: simple_m - offset_m.abs(),
            height_m: rise.mul_add(on_edge_m, start_z),
            downhill_mps2: [gain_x * pull, gain_y * pull],
        };

        let simple = spot.to_edge_m.above(0.0) & (along_m - guess_m).abs().below(0.25) & !outside;
        if (wanted & !simple).any() {
            std::hint::cold_path();
            spot = self.exactly(wanted & !simple, position_m, step_m, spot);
        }
        let along_m = spot.progress_m;
        (self.along_m, self.position_m, self.gain) = (along_m, position_m, [gain_x, gain_y]);
        Spot { progress_m: along_m + self.before_m, ..spot }
    }
}
