//! The path: what the follower makes of a route, and its look-ups along it.

use glam::DVec3;

use super::curve::{Cubic, Knots};
use crate::math::{ArcIndex, Cell, Mask, Real, V3};

/// The most points that a path may have.
const MAX_POINTS: f64 = 5e6;

/// An edge shorter than this has no direction, as with Unreal's `GetSafeNormal`.
const SHORTEST_EDGE_M: f64 = 1e-6;

/// The error for a path with too many points, and their number.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("the path would have {0} points, and the limit is {MAX_POINTS}; raise ResampleSpacing")]
pub struct TooManyPoints(f64);

/// All that a path depends on, besides its route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PathOptions {
    /// The longest gap between the path's points.
    pub spacing_m: f64,
    /// The kind of curve through the route's points.
    pub knots: Knots,
    /// A loop has no kink and no empty edge at its joint.
    pub seamless: bool,
}

/// The Catmull-Rom curve from point `index` to the next. In the stock path the copy that ends a
/// closed route counts as a neighbour, which is what kinks the seam.
pub fn stretch_curve(points: &[DVec3], index: usize, closed: bool, options: PathOptions) -> Cubic {
    let ring = points.len() - usize::from(options.seamless);
    let before = if closed { (index + ring - 1) % ring } else { index.saturating_sub(1) };
    let after = if closed { (index + 2) % ring } else { (index + 2).min(points.len() - 1) };
    Cubic::catmull_rom([before, index, index + 1, after].map(|index| points[index]), options.knots)
}

/// Cuts each stretch between three or more `points` into equal steps of its curve.
pub fn resample(
    points: &[DVec3],
    closed: bool,
    options: PathOptions,
) -> Result<Vec<DVec3>, TooManyPoints> {
    let spacing_m = options.spacing_m;
    // The allowance gives a straight as many points on any heading.
    let steps = |[from, to]: &[DVec3; 2]| (from.distance(*to) / spacing_m - 1e-6).ceil().max(1.0);
    let count = points.array_windows().map(steps).sum::<f64>() + 1.0;
    if count > MAX_POINTS {
        return Err(TooManyPoints(count));
    }
    let mut resampled = Vec::with_capacity(count as usize);
    for (index, stretch) in points.array_windows().enumerate() {
        let curve = stretch_curve(points, index, closed, options);
        let steps = steps(stretch);
        resampled.extend((0..steps as usize).map(|step| curve.point(step as f64 / steps)));
    }
    if let Some(&last) = points.last()
        && !(closed && options.seamless)
    {
        resampled.push(last);
    }
    Ok(resampled)
}

/// The edges between a path's points, in the precision of the cars that drive it.
#[derive(Clone, Debug)]
pub struct Path<C = f64> {
    /// A row for each point: the direction and the end of the edge that leaves it, then its own
    /// position and distance, which most look-ups do not need.
    /// The last row of a closed path is the seam; that of an open one has no length.
    edges: Vec<[C; 8]>,
    point_count: usize,
    index: ArcIndex,
    closed: bool,
    /// All of it is at one height.
    level: bool,
    length_m: f64,
    /// The last edge that has a length.
    last_edge: f64,
}

/// The straight line from one of a path's points to the next.
#[derive(Clone, Copy, Debug)]
pub struct Edge<R> {
    /// The point that it leaves.
    pub origin: V3<R>,
    /// A unit vector, or zero on an edge with no length.
    pub direction: V3<R>,
    /// The distance along the path to its origin.
    pub start_m: R,
    /// The distance along the path to its other end.
    pub end_m: R,
    pub length_m: R,
}

impl<R: Real> Edge<R> {
    #[inline(always)]
    fn of([ux, uy, uz, end_m, x, y, z, start_m]: [R; 8]) -> Self {
        let origin = V3::new(x, y, z);
        let direction = V3::new(ux, uy, uz);
        Self { origin, direction, start_m, end_m, length_m: end_m - start_m }
    }
}

/// A point of the path, and the direction of the edge that it lies on.
#[derive(Clone, Copy, Debug)]
pub struct Ahead<R> {
    pub point: V3<R>,
    pub direction: V3<R>,
}

impl<C: Cell> Path<C> {
    /// The path through `points`, or `None` if they all stand on one spot.
    pub fn new(points: &[DVec3], closed: bool) -> Option<Self> {
        let mut length_m = 0.0;
        let mut ends_m = Vec::with_capacity(points.len());
        let edges = points.iter().enumerate().map(|(index, &point)| {
            let next = points.get(index + 1).unwrap_or(if closed { &points[0] } else { &point });
            let (direction, edge_m) = match (*next - point).normalize_and_length() {
                (_, edge_m) if edge_m < SHORTEST_EDGE_M => (DVec3::ZERO, 0.0),
                edge => edge,
            };
            let start_m = length_m;
            length_m += edge_m;
            ends_m.push(length_m);
            [direction.x, direction.y, direction.z, length_m, point.x, point.y, point.z, start_m]
        });
        let edges = C::table(edges);
        let last_edge = ends_m.partition_point(|&end_m| end_m < length_m);
        (length_m > 0.0).then(|| Self {
            edges,
            point_count: points.len(),
            index: ArcIndex::new(&ends_m[..=last_edge]),
            closed,
            level: points.iter().all(|point| point.z == points[0].z),
            length_m,
            last_edge: last_edge as f64,
        })
    }

    /// How many points it has, a copy at a loop's seam included.
    pub fn point_count(&self) -> usize {
        self.point_count
    }

    /// Whether it is a loop.
    pub fn closed(&self) -> bool {
        self.closed
    }

    /// Whether all of it is at one height.
    pub fn is_level(&self) -> bool {
        self.level
    }

    /// Its length, or that of one lap.
    pub fn length_m(&self) -> f64 {
        self.length_m
    }

    /// The edge that leaves the point at `index`, for each lane.
    #[inline(always)]
    pub fn edge<R: Real<Cell = C>>(&self, index: R) -> Edge<R> {
        Edge::of(index.gather(&self.edges))
    }

    /// The point at `distance_m` from the path's start, wrapped on a closed path and held to the
    /// end of an open one. A vertex belongs to the earlier edge.
    #[inline(always)]
    pub fn at<R: Real<Cell = C>>(&self, mut distance_m: R) -> Ahead<R> {
        let beyond = distance_m.above(self.length_m);
        if self.closed && beyond.any() {
            let laps = ((distance_m * (1.0 / self.length_m)).ceil() - 1.0).only_if(beyond);
            distance_m = distance_m - laps * self.length_m;
        }
        let distance_m = distance_m.within(0.0, self.length_m);
        // In 32 bits a distance is no surer than the index is.
        let edge = if R::LANES > 1 && !self.index.is_crowded() {
            Edge::of(self.index.row_at_or_before(distance_m, &self.edges))
        } else {
            self.edge(distance_m.vectorized(
                #[inline(always)]
                || self.exact_edge_at(distance_m),
            ))
        };
        let point = edge.origin + edge.direction * (distance_m - edge.start_m);
        Ahead { point, direction: edge.direction }
    }

    #[inline(always)]
    fn exact_edge_at<R: Real<Cell = C>>(&self, distance_m: R) -> R {
        let mut index = self.index.edge_at_or_before(distance_m);
        loop {
            let onward = self.edge(index).end_m.less(distance_m) & index.below(self.last_edge);
            if !onward.any() {
                return index;
            }
            index = R::select(onward, index + 1.0, index);
        }
    }
}

impl Path {
    /// The position of the point at `index`.
    pub fn point(&self, index: usize) -> DVec3 {
        DVec3::from_slice(&self.edges[index][4..])
    }

    /// The place at any distance along the path, which wraps if it is closed.
    #[inline]
    pub fn point_at(&self, distance_m: f64) -> DVec3 {
        let behind = self.closed && distance_m < 0.0;
        self.at(if behind { distance_m.rem_euclid(self.length_m) } else { distance_m }).point.into()
    }

    /// The distance along the path to a point.
    pub fn distance_m(&self, index: usize) -> f64 {
        self.edge(index as f64).start_m
    }

    /// The direction of the first edge that has one, from point `index` on.
    pub fn direction_from(&self, index: usize) -> DVec3 {
        self.at(self.distance_m(index) + SHORTEST_EDGE_M / 2.0).direction.into()
    }

    /// The point nearest to `position`; the first, on a tie.
    pub fn nearest_point(&self, position: DVec3) -> usize {
        let distances =
            (0..self.point_count()).map(|index| self.point(index).distance_squared(position));
        distances.enumerate().min_by(|(_, a), (_, b)| a.total_cmp(b)).map_or(0, |(index, _)| index)
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec3;

    use super::*;

    const SQUARE: [DVec3; 5] = [
        DVec3::ZERO,
        dvec3(4.0, 0.0, 0.0),
        dvec3(4.0, 4.0, 0.0),
        dvec3(0.0, 4.0, 0.0),
        DVec3::ZERO,
    ];

    fn at(closed: bool, distance_m: f64) -> (DVec3, DVec3) {
        let ahead = Path::<f64>::new(&SQUARE, closed).unwrap().at(distance_m);
        (ahead.point.into(), ahead.direction.into())
    }

    #[test]
    fn a_vertex_belongs_to_the_earlier_edge() {
        assert_eq!(at(true, 4.0), (SQUARE[1], DVec3::X));
        assert_eq!(at(true, 32.0), (SQUARE[0], -DVec3::Y));
    }

    #[test]
    fn a_closed_path_wraps_and_an_open_one_stops() {
        assert_eq!(at(true, 37.0), (dvec3(4.0, 1.0, 0.0), DVec3::Y));
        assert_eq!(at(false, 37.0), (SQUARE[4], -DVec3::Y));
    }

    #[test]
    fn too_fine_a_spacing_is_refused_before_it_is_built() {
        assert!(
            resample(
                &[DVec3::ZERO, DVec3::X, DVec3::X * 1e5],
                false,
                PathOptions { spacing_m: 0.001, knots: Knots::Uniform, seamless: false }
            )
            .is_err()
        );
    }
}
