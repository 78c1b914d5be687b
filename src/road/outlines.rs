//! Every road of a network as plain lines, for drawing and for finding what is near.

use glam::{DVec2, DVec3};

use super::{CentreLine, Graph, Knot, Route, Station};

/// Up to this length of road, curves are drawn as curves. Beyond it they go from point to point.
const MAX_CURVED_M: f64 = 300_000.0;

/// A stretch between junctions.
#[derive(Debug)]
pub struct Outline {
    /// Two or more.
    pub stations: Vec<Station>,
    pub widest_side_m: f64,
}

impl Outline {
    /// Straight from each knot to the next.
    pub fn through(knots: &[Knot]) -> Self {
        let (mut along_m, mut last) =
            (0.0, knots.first().map(|knot| knot.position).unwrap_or_default());
        let station = |knot: &Knot| {
            along_m += std::mem::replace(&mut last, knot.position).distance(knot.position);
            Station { position: knot.position, along_m, width: knot.width, curvature: 0.0 }
        };
        let widest_side_m =
            knots.iter().map(|knot| knot.width.left_m.max(knot.width.right_m)).fold(0.0, f64::max);
        Self { stations: knots.iter().map(station).collect(), widest_side_m }
    }
}

#[derive(Debug)]
pub struct RoadOutlines {
    pub outlines: Vec<Outline>,
    /// The lowest and the highest corner of each outline, widths included, and of them all.
    corners: Vec<[DVec2; 2]>,
    pub bounds: [DVec2; 2],
}

fn spanning(corners: impl Iterator<Item = [DVec2; 2]>) -> [DVec2; 2] {
    corners.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default()
}

impl RoadOutlines {
    /// `curved` says that the points are samples of a smooth road, and not the corners of a map's lines.
    pub(super) fn new(graph: &Graph, curved: bool, length_m: f64) -> Self {
        let outline = |route: &Route| {
            let knots = route.knots(graph);
            let mut outline = Outline::through(&knots);
            if curved && length_m <= MAX_CURVED_M {
                outline.stations = CentreLine::new(&knots, route.closed)?.stations().to_vec();
            }
            Some(outline)
        };
        let outlines: Vec<_> = Route::stretches(graph).iter().filter_map(outline).collect();
        let corners = |line: &Outline| {
            spanning(line.stations.iter().map(|at| {
                [-1.0, 1.0].map(|side| at.position.truncate() + side * line.widest_side_m)
            }))
        };
        let corners: Vec<_> = outlines.iter().map(corners).collect();
        Self { bounds: spanning(corners.iter().copied()), outlines, corners }
    }

    /// Those that may reach into a box.
    pub fn within(&self, [low, high]: [DVec2; 2]) -> impl Iterator<Item = &Outline> {
        let overlaps =
            move |(_, own): &(_, &[DVec2; 2])| own[0].cmple(high).all() && own[1].cmpge(low).all();
        self.outlines.iter().zip(&self.corners).filter(overlaps).map(|(outline, _)| outline)
    }

    /// The nearest place as seen from above, and the way that the road runs there.
    pub fn nearest(&self, point: DVec2) -> Option<(Station, DVec3)> {
        let (mut best, mut best_m) = (None, f64::INFINITY);
        for (outline, [low, high]) in self.outlines.iter().zip(&self.corners) {
            if point.distance_squared(point.clamp(*low, *high)) > best_m * best_m {
                continue;
            }
            for [from, to] in outline.stations.array_windows() {
                let step = to.position - from.position;
                let position =
                    from.position + step * share_along(point, from.position, to.position);
                if position.truncate().distance(point) < best_m {
                    best_m = position.truncate().distance(point);
                    best = Some((Station { position, ..*from }, step.normalize_or_zero()));
                }
            }
        }
        best
    }
}

/// How far from `from` to `to` the place nearest to a point is, as seen from above.
pub fn share_along(point: DVec2, from: DVec3, to: DVec3) -> f64 {
    let step = (to - from).truncate();
    ((point - from.truncate()).dot(step) / step.length_squared().max(1e-18)).clamp(0.0, 1.0)
}
