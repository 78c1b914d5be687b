//! Where the cars of a batch are against the centre line, by one look-up each.
//!
//! A car near the line has moved along it by about as much as along its last edge, and the foot
//! there is the nearest place. Any other car is handed to the exact tracker for that frame.

use glam::{DVec2, DVec3};

use crate::math::{Cell, GRAVITY, LANES, Mask, Real};
use crate::road::CentreLine;
use crate::sim::tracker::{Locate, REACH_M, RoadProjection, Tracker};
use crate::vehicle::{Pull, Terrain};

/// The ruler's edges stay this near the line, unless that would make them shorter than the shortest.
const TOLERANCE_M: f64 = 0.001;
const SHORTEST_EDGE_M: f64 = 0.1;
const LONGEST_EDGE_M: f64 = 0.5;
/// A foot that is further than this from where it was guessed to be is not trusted.
const MAX_SURPRISE_M: f64 = 0.25;

/// The centre line in edges of one length.
pub struct Ruler {
    /// An edge's start in XY; the progress for each metre moved in X and Y; the progress and the
    /// height at its start; its rise for each metre; and the offset within which all is simple.
    rows: Vec<[f32; 8]>,
    /// The [`Terrain`] at the middle of each edge. A flat line has none.
    terrain_rows: Vec<[f32; 8]>,
    edge_m: f64,
    /// Where in the world its coordinates count from.
    origin: DVec3,
}

impl Ruler {
    pub fn new(line: &CentreLine, origin: DVec3) -> Self {
        let sharpest = line.stations().iter().map(|at| at.curvature.abs()).fold(1e-9, f64::max);
        let wanted_m = (8.0 * TOLERANCE_M / sharpest).sqrt().clamp(SHORTEST_EDGE_M, LONGEST_EDGE_M);
        let count = (line.length_m() / wanted_m).ceil() as usize;
        let edge_m = line.length_m() / count as f64;
        let stations: Vec<_> =
            (0..=count).map(|end| line.at(end as f64 * edge_m).station).collect();
        let step = |edge: usize| stations[edge + 1].position - stations[edge].position;

        let turn_rad = |edge: usize| {
            let next = if line.closed() { (edge + 1) % count } else { (edge + 1).min(count - 1) };
            let from = step(edge).truncate();
            let to = step(next).truncate();
            from.perp_dot(to).atan2(from.dot(to)).abs()
        };
        let turns_rad: Vec<_> = (0..count).map(turn_rad).collect();
        let block = (REACH_M / edge_m).ceil() as usize;
        let sharpest_turns_rad: Vec<_> = turns_rad
            .chunks(block)
            .map(|turns| turns.iter().copied().fold(1e-9, f64::max))
            .collect();
        // Within half the radius of the sharpest bend in reach, no other place can be nearer.
        let simple_m = |edge: usize| {
            let blocks = sharpest_turns_rad.len();
            let around =
                [blocks - 1, 0, 1].map(|by| sharpest_turns_rad[(edge / block + by) % blocks]);
            let half_radii_m = around.map(|turn_rad| 0.5 * edge_m / turn_rad);
            let sides_m =
                stations[edge..=edge + 1].iter().map(|at| at.width.left_m.min(at.width.right_m));
            sides_m.chain(half_radii_m).fold(f64::INFINITY, f64::min)
        };

        let row = |edge: usize| {
            let start = stations[edge].position - origin;
            let level_m = step(edge).truncate().length();
            // On a wall of a road, a move on the map says little of the progress.
            let steep = level_m < 0.5 * edge_m;
            let gain =
                if steep { DVec2::ZERO } else { step(edge).truncate() * edge_m / level_m.powi(2) };
            let simple_m = if steep { 0.0 } else { simple_m(edge) };
            let rise = step(edge).z / edge_m;
            [start.x, start.y, gain.x, gain.y, edge as f64 * edge_m, start.z, rise, simple_m]
        };
        let terrain_row =
            |edge: usize| Terrain::at(&line.at((edge as f64 + 0.5) * edge_m)).to_row();
        let edges = || (0..=count).map(|edge| edge.min(count - 1));
        let terrain_rows =
            if line.is_flat() { Vec::new() } else { f32::table(edges().map(terrain_row)) };
        Self { rows: f32::table(edges().map(row)), terrain_rows, edge_m, origin }
    }
}

/// Follows a car in each lane along a [`Ruler`].
pub struct LaneTracker<'a, R> {
    ruler: &'a Ruler,
    line: &'a CentreLine,
    exact: Tracker<'a>,
    /// Each car's last place within its lap.
    along_m: R,
    /// The length of the laps before that, less the start's place.
    before_m: R,
    /// Where each car was, and its progress for each metre that it moves in X and Y.
    position_m: [R; 2],
    gain: [R; 2],
    searches: [usize; LANES],
    /// A car past the end is always found exactly, which is where this is kept up.
    max_overshoots_m: [f64; LANES],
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
            max_overshoots_m: [0.0; LANES],
        }
    }

    /// The projection with these lanes found exactly. Here its progress counts from the start of the lap.
    #[inline(never)]
    fn exactly(
        &mut self,
        lanes: R::Mask,
        [x, y]: [R; 2],
        step_m: R,
        mut projection: RoadProjection<R>,
    ) -> RoadProjection<R> {
        let origin = self.ruler.origin;
        for lane in lanes.lanes() {
            self.searches[lane] += 1;
            self.exact.place.station.along_m = self.along_m.lane(lane);
            let position_m = [x.lane(lane) + origin.x, y.lane(lane) + origin.y];
            let exact = self.exact.locate(position_m, step_m.lane(lane), true);
            self.max_overshoots_m[lane] = self.max_overshoots_m[lane].max(self.exact.overshoot_m);
            projection.progress_m.set_lane(lane, self.exact.place.station.along_m);
            projection.offset_m.set_lane(lane, exact.offset_m);
            projection.to_edge_m.set_lane(lane, exact.to_edge_m);
            projection.height_m.set_lane(lane, exact.height_m - origin.z);
            projection.downhill.x_mps2.set_lane(lane, exact.downhill.x_mps2);
            projection.downhill.y_mps2.set_lane(lane, exact.downhill.y_mps2);
        }
        projection
    }
}

impl<R: Real<Cell = f32>> Locate<R> for LaneTracker<'_, R> {
    fn max_overshoot_m(&self, lane: usize) -> f64 {
        self.max_overshoots_m[lane]
    }

    #[inline(always)]
    fn terrain(&self) -> Terrain<R> {
        let Ruler { terrain_rows, edge_m, .. } = self.ruler;
        Terrain::from_row((self.along_m * (1.0 / edge_m)).at_least(0.0).gather(terrain_rows))
    }

    fn searches(&self, lane: usize) -> usize {
        self.searches[lane]
    }

    #[inline(always)]
    fn locate(
        &mut self,
        position_m @ [x, y]: [R; 2],
        step_m: R,
        wanted: R::Mask,
    ) -> RoadProjection<R> {
        let Ruler { rows, edge_m, .. } = self.ruler;
        let length_m = self.line.length_m();
        let mut guess_m = self.gain[1].mul_add(
            y - self.position_m[1],
            self.gain[0].mul_add(x - self.position_m[0], self.along_m),
        );
        let mut outside = guess_m.below(0.0) | guess_m.above(length_m);
        if self.line.closed() {
            if outside.any() {
                let laps_m = ((guess_m * (1.0 / length_m)).floor() * length_m).only_if(outside);
                guess_m = guess_m - laps_m;
                self.along_m = self.along_m - laps_m;
                self.before_m = self.before_m + laps_m;
            }
            outside = outside & !outside;
        }

        let [start_x, start_y, gain_x, gain_y, start_m, start_z, rise, simple_m] =
            (guess_m * (1.0 / edge_m)).gather(rows);
        let dx = x - start_x;
        let dy = y - start_y;
        let on_edge_m = gain_x.mul_add(dx, gain_y * dy);
        let level = (-rise).mul_add(rise, x.constant(1.0)).at_least(0.0).sqrt();
        let offset_m = gain_x.mul_add(dy, -(gain_y * dx)) * level;
        let pull = rise * level * -GRAVITY;
        let along_m = start_m + on_edge_m;
        let mut projection = RoadProjection {
            progress_m: along_m,
            offset_m,
            to_edge_m: simple_m - offset_m.abs(),
            height_m: rise.mul_add(on_edge_m, start_z),
            downhill: Pull { x_mps2: gain_x * pull, y_mps2: gain_y * pull },
        };

        let simple = projection.to_edge_m.above(0.0)
            & (along_m - guess_m).abs().below(MAX_SURPRISE_M)
            & !outside;
        if (wanted & !simple).any() {
            std::hint::cold_path();
            projection = self.exactly(wanted & !simple, position_m, step_m, projection);
        }
        let along_m = projection.progress_m;
        self.along_m = along_m;
        self.position_m = position_m;
        self.gain = [gain_x, gain_y];
        RoadProjection { progress_m: along_m + self.before_m, ..projection }
    }
}
