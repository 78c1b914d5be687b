//! The spline's tables, and the look-ups by key and by distance.

use glam::DVec3;

use super::closest::{Hint, Pieces};
use super::curves;
use super::distances::DistanceTable;
use super::polynomial::{CubicPolynomial, rows};
use crate::math::{Cell, M_PER_CM, Real, V3};
use crate::road::{Cubic, Graph, Knot, Route};

/// A tangent whose square is below this has no direction.
const SHORTEST_TANGENT_SQUARED: f64 = 1e-8;

/// A spline in the precision of the cars that drive it. Point `i` has the key `i`.
#[derive(Clone, Debug)]
pub struct Spline<C = f64> {
    /// For each segment, the coefficients of X and Y, and those of Z.
    plans: Vec<[C; 8]>,
    heights: Vec<[C; 8]>,
    distances: DistanceTable<C>,
    pieces: Pieces<C>,
    segment_count: usize,
    closed: bool,
    /// The one height of a level spline.
    level_cm: Option<f64>,
    extent_cm: f64,
    /// It clamps distances and searches all of itself, as Unreal's does.
    has_traps: bool,
}

impl Spline {
    /// The spline for a route. `knots` are its points as they are driven, and `as_stored` says that
    /// nothing has moved them. Such a route along a spline component keeps that component's own
    /// points and keys; any other has a point at each knot.
    pub fn of_route(graph: &Graph, route: &Route, knots: &[Knot], as_stored: bool) -> Option<Self> {
        match curves::of_component(graph, route).filter(|_| as_stored) {
            Some(segments) => Self::new(&segments, route.closed),
            None => Self::new(&curves::through(knots, route.closed), route.closed),
        }
    }

    /// From segments in metres, each of which starts where the last ends. `None` if they have no length.
    pub fn new(segments_m: &[Cubic], closed: bool) -> Option<Self> {
        let in_cm = |cubic: &Cubic| {
            let tangents = cubic.tangents().map(|tangent| tangent / M_PER_CM);
            Cubic::hermite(cubic.start / M_PER_CM, tangents, cubic.end / M_PER_CM)
        };
        let segments: Vec<_> = segments_m.iter().map(in_cm).collect();
        let height_cm = segments.first()?.start.z;
        let distances = DistanceTable::new(&segments)?;
        let is_level = |cubic: &Cubic| {
            [cubic.start.z, cubic.end.z] == [height_cm; 2]
                && cubic.tangents().map(|it| it.z) == [0.0; 2]
        };
        let corners = segments.iter().map(|cubic| cubic.start.abs().max(cubic.end.abs()));
        let (plans, heights) = segments.iter().map(|cubic| <(_, _)>::from(rows(cubic))).unzip();
        Some(Self {
            plans,
            heights,
            distances,
            pieces: Pieces::new(&segments, closed),
            segment_count: segments.len(),
            closed,
            level_cm: segments.iter().all(is_level).then_some(height_cm),
            extent_cm: corners.fold(DVec3::ZERO, DVec3::max).max_element(),
            has_traps: true,
        })
    }

    /// The spline as a driver's author may have imagined it: a distance wraps round a loop, and a
    /// closest point keeps to the part of the road that it was on.
    pub fn without_traps(&self) -> Self {
        Self { has_traps: false, ..self.clone() }
    }

    /// The same spline for cars of another precision.
    pub fn with_cells<C: Cell>(&self) -> Spline<C> {
        let table = |rows: &[[f64; 8]]| C::table(rows.iter().copied());
        Spline {
            plans: table(&self.plans),
            heights: table(&self.heights),
            distances: self.distances.with_cells(),
            pieces: self.pieces.with_cells(),
            segment_count: self.segment_count,
            closed: self.closed,
            level_cm: self.level_cm,
            extent_cm: self.extent_cm,
            has_traps: self.has_traps,
        }
    }
}

impl<C: Cell> Spline<C> {
    pub fn length_cm(&self) -> f64 {
        self.distances.length_cm
    }

    /// The largest coordinate of any point. The further that is, the less 32 bits can tell apart.
    pub fn extent_cm(&self) -> f64 {
        self.extent_cm
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    #[inline(always)]
    pub fn is_level(&self) -> bool {
        self.level_cm.is_some()
    }

    pub fn point_count(&self) -> usize {
        self.segment_count + usize::from(!self.closed)
    }

    #[inline(always)]
    pub fn key_at_distance<R: Real<Cell = C>>(&self, distance_cm: R) -> R {
        if self.has_traps || !self.closed {
            return self.distances.key_at(distance_cm);
        }
        let laps = (distance_cm * (1.0 / self.length_cm())).floor();
        self.distances.key_at(distance_cm - laps * self.length_cm())
    }

    #[inline(always)]
    pub fn distance_at_key<R: Real<Cell = C>>(&self, key: R) -> R {
        self.distances.distance_at(key)
    }

    /// The segment that a key is on, and the t along it.
    #[inline(always)]
    fn segment_at<R: Real<Cell = C>>(&self, key: R) -> (CubicPolynomial<R>, R) {
        let key = key.within(0.0, self.segment_count as f64);
        let segment = key.floor().min(key.constant(self.segment_count as f64 - 1.0));
        let height = match self.level_cm {
            Some(level_cm) => {
                let mut flat = [key.constant(0.0); 8];
                flat[0] = key.constant(level_cm);
                flat
            }
            None => segment.gather(&self.heights),
        };
        (CubicPolynomial::new(segment.gather(&self.plans), height), key - segment)
    }

    #[inline(always)]
    pub fn location<R: Real<Cell = C>>(&self, key: R) -> V3<R> {
        let (segment, t) = self.segment_at(key);
        segment.point(t)
    }

    /// The change of location for each unit of key.
    #[inline(always)]
    pub fn tangent<R: Real<Cell = C>>(&self, key: R) -> V3<R> {
        let (segment, t) = self.segment_at(key);
        segment.tangent(t)
    }

    /// The tangent with a length of 1, or zero where there is none.
    #[inline(always)]
    pub fn direction<R: Real<Cell = C>>(&self, key: R) -> V3<R> {
        let tangent = self.tangent(key);
        let square = tangent.dot(tangent);
        tangent
            * (key.constant(1.0) / square.sqrt()).only_if(square.above(SHORTEST_TANGENT_SQUARED))
    }

    /// The key that is closest to `point`, for the lanes that are `wanted`. The hint changes only how soon it is found.
    #[inline(always)]
    pub fn closest_key<R: Real<Cell = C>>(
        &self,
        point: V3<R>,
        wanted: R::Mask,
        hint: &mut Hint<R>,
    ) -> R {
        self.pieces.closest_key(point, wanted, hint, !self.has_traps)
    }
}
