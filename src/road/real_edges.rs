//! Widening a spline that has no width of its own to the edges of the road under it.
//!
//! An AI's line is usually a spline component that is laid over a landscape road, and not down its
//! middle. Its assumed width would call a car off the road while it is still on it. The spline is
//! never narrowed, since what lies under it may be a kerb or a verge and not all that can be driven.

use glam::{DVec2, DVec3, I64Vec2};
use rustc_hash::FxHashMap;

use super::graph::{Graph, Leg, Segment};
use super::label::RoadKind;
use super::polyline::nearest_share_on_map;
use super::route::{Knot, Route, SAMPLE_SPACING_M};
use super::width::Width;

/// A road further above or below a spline than this is a bridge or an underpass.
const SAME_LEVEL_M: f64 = 4.0;
/// An edge is found to within this, and never short of it.
const PRECISION_M: f64 = 0.05;
/// The search for an edge gives up after so many steps, as it would along the very rim of a road.
const MAX_STEPS: usize = 200;
/// The most widths that one segment is given.
const MAX_WIDTHS: f64 = 1000.0;
/// A longer stretch of real road than this is cut up before it is put in the grid.
const LONGEST_PIECE_M: f64 = 20.0;

fn is_spline(segment: &Segment) -> bool {
    segment.label.as_ref().is_some_and(|label| label.kind == RoadKind::SplineComponent)
}

fn has_assumed_width(segment: &Segment) -> bool {
    is_spline(segment)
        && segment.widths.iter().all(|&width| width.with_bank(0.0) == Width::default())
}

/// Widens every spline component of a graph to the other roads that it lies on, and gives it their banking.
pub fn widen_splines_to_real_edges(graph: &mut Graph) {
    if !graph.segments.iter().any(has_assumed_width) || graph.segments.iter().all(is_spline) {
        return;
    }
    let surface = Surface::of(graph);
    for index in 0..graph.segments.len() {
        if has_assumed_width(&graph.segments[index]) {
            let widths = real_widths(graph, index, &surface);
            let segment = &graph.segments[index];
            let own = |step: usize| segment.width_at(step as f64 / (widths.len() - 1) as f64);
            if (0..).zip(&widths).any(|(step, &width)| width != own(step)) {
                graph.segments[index].widths = widths;
            }
        }
    }
}

/// A width for each of a segment's knots. Each is the widest within half a step, since the edges curve between them.
fn real_widths(graph: &Graph, segment: usize, surface: &Surface) -> Vec<Width> {
    let own = &graph.segments[segment];
    let curve = graph.cubic(segment);
    let steps = (curve.length_by(4) / SAMPLE_SPACING_M).ceil().clamp(1.0, MAX_WIDTHS) as usize;
    let width_at = |half_step: usize| {
        let t = half_step as f64 / (2 * steps) as f64;
        // A curve's tangent may be zero at its very ends.
        let right = curve.tangent(t.clamp(0.001, 0.999)).truncate().normalize_or_zero().perp();
        let assumed = Width::default();
        Width {
            left_m: surface.edge_m(curve.point(t), -right, assumed.left_m),
            right_m: surface.edge_m(curve.point(t), right, assumed.right_m),
            bank_deg: surface.bank_deg(curve.point(t), right).unwrap_or(own.width_at(t).bank_deg),
        }
    };
    let fine: Vec<_> = (0..=2 * steps).map(width_at).collect();
    let widest_near = |step: usize| {
        let near = &fine[(2 * step).saturating_sub(1)..fine.len().min(2 * step + 2)];
        let left_m = near.iter().map(|width| width.left_m).fold(0.0, f64::max);
        let right_m = near.iter().map(|width| width.right_m).fold(0.0, f64::max);
        Width { left_m, right_m, ..fine[2 * step] }.clamped()
    };
    (0..=steps).map(widest_near).collect()
}

/// A straight piece of real road.
struct Piece {
    from: Knot,
    to: Knot,
}

/// How a point lies on a real road.
#[derive(Clone, Copy)]
struct OnRoad {
    /// How far it is inside the edge.
    depth_m: f64,
    /// The road's width there, from edge to edge.
    across_m: f64,
    /// Its banking, as a vector that points down it.
    fall_deg: DVec2,
}

impl Piece {
    fn under(&self, point: DVec3) -> Option<OnRoad> {
        let share = nearest_share_on_map(point.truncate(), self.from.position, self.to.position);
        let away = point - self.from.position.lerp(self.to.position, share);
        let width = self.from.width.lerp(self.to.width, share);
        let way = (self.to.position - self.from.position).truncate();
        let side_m = if way.perp_dot(away.truncate()) > 0.0 { width.right_m } else { width.left_m };
        let depth_m = side_m - away.truncate().length();
        let fall_deg = way.normalize_or_zero().perp() * width.bank_deg;
        (depth_m >= 0.0 && away.z.abs() <= SAME_LEVEL_M).then_some(OnRoad {
            depth_m,
            across_m: width.across_m(),
            fall_deg,
        })
    }
}

/// All the real roads, in a grid whose cells are so large that a piece reaches no further than the next.
struct Surface {
    cell_m: f64,
    cells: FxHashMap<I64Vec2, Vec<Piece>>,
}

impl Surface {
    fn of(graph: &Graph) -> Self {
        let real = || (0..graph.segments.len()).filter(|&index| !is_spline(&graph.segments[index]));
        let widths = real().flat_map(|index| &graph.segments[index].widths);
        let widest_side_m = widths.map(|width| width.widest_side_m()).fold(0.0, f64::max);
        let mut surface =
            Self { cell_m: widest_side_m + LONGEST_PIECE_M / 2.0, cells: FxHashMap::default() };
        for index in real() {
            for &[from, to] in Route::of(Leg::forwards(index)).knots(graph).array_windows() {
                surface.add(from, to);
            }
        }
        surface
    }

    fn add(&mut self, from: Knot, to: Knot) {
        let count = (from.position.distance(to.position) / LONGEST_PIECE_M).ceil().min(MAX_WIDTHS);
        let knot = |step: usize| Knot {
            position: from.position.lerp(to.position, step as f64 / count),
            width: from.width.lerp(to.width, step as f64 / count),
            curve: None,
        };
        for step in 0..count as usize {
            let piece = Piece { from: knot(step), to: knot(step + 1) };
            let cell = self.cell(piece.from.position.midpoint(piece.to.position));
            self.cells.entry(cell).or_default().push(piece);
        }
    }

    fn cell(&self, point: DVec3) -> I64Vec2 {
        (point.truncate() / self.cell_m).floor().as_i64vec2()
    }

    /// The real road that a point is deepest inside, if it is on any.
    fn under(&self, point: DVec3) -> Option<OnRoad> {
        let centre = self.cell(point);
        let near = (-1..=1).flat_map(|x| (-1..=1).map(move |y| centre + I64Vec2::new(x, y)));
        let pieces = near.filter_map(|cell| self.cells.get(&cell)).flatten();
        pieces.filter_map(|piece| piece.under(point)).max_by(|a, b| a.depth_m.total_cmp(&b.depth_m))
    }

    /// The banking of the real road under a point, for a line that has its right side toward `right`.
    fn bank_deg(&self, point: DVec3, right: DVec2) -> Option<f64> {
        Some(self.under(point)?.fall_deg.dot(right))
    }

    /// How far from `origin` the real road reaches along `way`, or `assumed_m` if it does not reach that far.
    fn edge_m(&self, origin: DVec3, way: DVec2, assumed_m: f64) -> f64 {
        let under = |offset_m: f64| self.under(origin + (way * offset_m).extend(0.0));
        let Some(first) = under(assumed_m) else { return assumed_m };
        // A side road that leads straight away is not followed to its end.
        let limit_m = assumed_m + 2.0 * first.across_m;
        let mut offset_m = assumed_m;
        for _ in 0..MAX_STEPS {
            match under(offset_m) {
                Some(road) if offset_m < limit_m => offset_m += road.depth_m.max(PRECISION_M),
                _ => break,
            }
        }
        offset_m.min(limit_m)
    }
}
