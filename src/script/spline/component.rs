//! The spline's tables, and the look-ups by key and by distance.

use glam::DVec3;

use super::closest::{Hint, Pieces};
use super::curves;
use super::polynomial::{Polynomial, rows};
use crate::math::{ArcIndex, Cell, M_PER_CM, Mask, Real, V3};
use crate::road::{Cubic, Graph, Knot, Route};

/// Unreal ties distances to keys at this many steps of each segment, and is linear between them.
const STEPS_PER_SEGMENT: usize = 10;
/// A spline of very many segments gets fewer steps for each, to keep to this.
const MAX_STEPS: usize = 500_000;
/// A tangent whose square is below this has no direction.
const SHORTEST_TANGENT_SQUARED: f64 = 1e-8;

/// A spline in the precision of the cars that drive it. Point `i` has the key `i`.
#[derive(Clone, Debug)]
pub struct Spline<C = f64> {
    /// For each segment, the coefficients of X and Y, and those of Z.
    plans: Vec<[C; 8]>,
    heights: Vec<[C; 8]>,
    /// For each step: the distances at its start and end, the key at its start, and keys per cm.
    steps: Vec<[C; 8]>,
    index: ArcIndex,
    pieces: Pieces<C>,
    segment_count: usize,
    steps_per_segment: usize,
    closed: bool,
    /// The one height of a level spline.
    level_cm: Option<f64>,
    length_cm: f64,
    extent_cm: f64,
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
        let steps_per_segment = (MAX_STEPS / segments.len()).clamp(1, STEPS_PER_SEGMENT);
        let steps = distance_steps(&segments, steps_per_segment);
        let ends_cm: Vec<_> = steps.iter().map(|&[_, end_cm, ..]| end_cm).collect();
        let length_cm = ends_cm.last().copied().filter(|&length_cm| length_cm > 0.0)?;
        let is_level = |cubic: &Cubic| {
            [cubic.start.z, cubic.end.z] == [height_cm; 2]
                && cubic.tangents().map(|it| it.z) == [0.0; 2]
        };
        let corners = segments.iter().map(|cubic| cubic.start.abs().max(cubic.end.abs()));
        let (plans, heights) = segments.iter().map(|cubic| <(_, _)>::from(rows(cubic))).unzip();
        Some(Self {
            plans,
            heights,
            steps,
            index: ArcIndex::new(&ends_cm),
            pieces: Pieces::new(&segments, closed),
            segment_count: segments.len(),
            steps_per_segment,
            closed,
            level_cm: segments.iter().all(is_level).then_some(height_cm),
            length_cm,
            extent_cm: corners.fold(DVec3::ZERO, DVec3::max).max_element(),
        })
    }

    /// The same spline for cars of another precision.
    pub fn with_cells<C: Cell>(&self) -> Spline<C> {
        let table = |rows: &[[f64; 8]]| C::table(rows.iter().copied());
        Spline {
            plans: table(&self.plans),
            heights: table(&self.heights),
            steps: table(&self.steps),
            index: self.index.clone(),
            pieces: self.pieces.with_cells(),
            segment_count: self.segment_count,
            steps_per_segment: self.steps_per_segment,
            closed: self.closed,
            level_cm: self.level_cm,
            length_cm: self.length_cm,
            extent_cm: self.extent_cm,
        }
    }
}

fn distance_steps(segments: &[Cubic], steps_per_segment: usize) -> Vec<[f64; 8]> {
    /// The nodes, over a step from 0 to 1, and the weights of three-point Gauss-Legendre quadrature.
    const QUADRATURE: [(f64, f64); 3] = [
        (0.112_701_665_379_258_3, 5.0 / 18.0),
        (0.5, 8.0 / 18.0),
        (0.887_298_334_620_741_7, 5.0 / 18.0),
    ];
    let span = 1.0 / steps_per_segment as f64;
    let mut steps = Vec::with_capacity(segments.len() * steps_per_segment);
    let mut start_cm = 0.0;
    for (index, segment) in segments.iter().enumerate() {
        for step in 0..steps_per_segment {
            let from = step as f64 * span;
            let part = |&(node, weight): &(f64, f64)| {
                weight * segment.tangent(from + node * span).length()
            };
            let step_cm = span * QUADRATURE.iter().map(part).sum::<f64>();
            let keys_per_cm = if step_cm > 0.0 { span / step_cm } else { 0.0 };
            let key = index as f64 + from;
            steps.push([start_cm, start_cm + step_cm, key, keys_per_cm, 0.0, 0.0, 0.0, 0.0]);
            start_cm += step_cm;
        }
    }
    steps
}

impl<C: Cell> Spline<C> {
    pub fn length_cm(&self) -> f64 {
        self.length_cm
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
    fn last_step(&self) -> f64 {
        (self.segment_count * self.steps_per_segment - 1) as f64
    }

    #[inline(always)]
    pub fn key_at_distance<R: Real<Cell = C>>(&self, distance_cm: R) -> R {
        let distance_cm = distance_cm.within(0.0, self.length_cm);
        // In 32 bits a distance is no surer than the index is.
        let [start_cm, _, key, keys_per_cm, ..] = if R::LANES > 1 && !self.index.is_crowded() {
            self.index.row_at_or_before(distance_cm, &self.steps)
        } else {
            let mut step = self.index.edge_at_or_before(distance_cm);
            loop {
                let row @ [_, end_cm, ..] = step.gather(&self.steps);
                let onward = end_cm.less(distance_cm) & step.below(self.last_step());
                if !onward.any() {
                    break row;
                }
                step = R::select(onward, step + 1.0, step);
            }
        };
        (distance_cm - start_cm).mul_add(keys_per_cm, key)
    }

    #[inline(always)]
    pub fn distance_at_key<R: Real<Cell = C>>(&self, key: R) -> R {
        let place = key.within(0.0, self.segment_count as f64) * self.steps_per_segment as f64;
        let step = place.floor().min(key.constant(self.last_step()));
        let [start_cm, end_cm, ..] = step.gather(&self.steps);
        start_cm.lerp(end_cm, place - step)
    }

    /// The segment that a key is on, and the t along it.
    #[inline(always)]
    fn segment_at<R: Real<Cell = C>>(&self, key: R) -> (Polynomial<R>, R) {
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
        (Polynomial::new(segment.gather(&self.plans), height), key - segment)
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
        self.pieces.closest_key(point, wanted, hint)
    }
}
