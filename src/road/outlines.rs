//! Every road of a network as plain lines, for drawing and for finding what is near.

use glam::{DVec2, DVec3};

use super::centre_line::{CentreLine, Station};
use super::graph::Graph;
use super::polyline::nearest_share_on_map;
use super::route::{Knot, Route};

/// Up to this length of road, curves are drawn as curves. Beyond it they go from point to point.
const MAX_CURVED_M: f64 = 300_000.0;

/// A stretch of road between junctions.
#[derive(Debug)]
pub struct Outline {
    /// There are two or more.
    pub stations: Vec<Station>,
    /// The furthest that an edge of the road lies from its line.
    pub widest_side_m: f64,
}

impl Outline {
    /// The outline that runs straight from each knot to the next.
    pub fn through(knots: &[Knot]) -> Self {
        let mut stations: Vec<Station> = Vec::with_capacity(knots.len());
        for &Knot { position, width, .. } in knots {
            let along_m =
                stations.last().map_or(0.0, |last| last.along_m + last.position.distance(position));
            stations.push(Station::straight(position, along_m, width));
        }
        Self { stations, widest_side_m: Knot::widest_side_m(knots) }
    }

    /// The lowest and the highest corner of the box around it, widths included.
    fn bounds(&self) -> [DVec2; 2] {
        let around = |station: &Station| {
            let centre = station.position.truncate();
            [centre - self.widest_side_m, centre + self.widest_side_m]
        };
        union(self.stations.iter().map(around))
    }
}

/// The box around some boxes, each given by its lowest and its highest corner.
fn union(boxes: impl Iterator<Item = [DVec2; 2]>) -> [DVec2; 2] {
    boxes
        .reduce(|[low, high], [other_low, other_high]| [low.min(other_low), high.max(other_high)])
        .unwrap_or_default()
}

/// The outlines of all a network's roads.
#[derive(Debug)]
pub struct RoadOutlines {
    pub outlines: Vec<Outline>,
    /// The bounds of each outline.
    boxes: Vec<[DVec2; 2]>,
    /// The lowest and the highest corner of the box around them all, widths included.
    pub bounds: [DVec2; 2],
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
        let boxes: Vec<_> = outlines.iter().map(Outline::bounds).collect();
        Self { bounds: union(boxes.iter().copied()), outlines, boxes }
    }

    /// The outlines that may reach into the box between two corners.
    pub fn within(&self, [low, high]: [DVec2; 2]) -> impl Iterator<Item = &Outline> {
        let outlines = self.outlines.iter().zip(&self.boxes);
        outlines.filter_map(move |(outline, [own_low, own_high])| {
            (own_low.cmple(high).all() && own_high.cmpge(low).all()).then_some(outline)
        })
    }

    /// The nearest place as seen from above, and the way that the road runs there.
    pub fn nearest(&self, point: DVec2) -> Option<(Station, DVec3)> {
        let mut best = None;
        let mut best_m = f64::INFINITY;
        for (outline, &[low, high]) in self.outlines.iter().zip(&self.boxes) {
            if point.distance_squared(point.clamp(low, high)) > best_m * best_m {
                continue;
            }
            for [from, to] in outline.stations.array_windows() {
                let step = to.position - from.position;
                let share = nearest_share_on_map(point, from.position, to.position);
                let position = from.position + step * share;
                let distance_m = position.truncate().distance(point);
                if distance_m < best_m {
                    best_m = distance_m;
                    best = Some((Station { position, ..*from }, step.normalize_or_zero()));
                }
            }
        }
        best
    }
}
