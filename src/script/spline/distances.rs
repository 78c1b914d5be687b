//! From a distance along a spline to its key, and back.

use crate::math::{Cell, Mask, Real};
use crate::road::Cubic;

/// Unreal ties distances to keys at this many steps of each segment, and is linear between them.
const STEPS_PER_SEGMENT: usize = 10;
/// A spline of very many segments gets fewer steps for each, to keep to this.
const MAX_STEPS: usize = 500_000;
const MAX_BUCKETS_PER_STEP: usize = 2;

/// The steps of a spline, and evenly spaced buckets that find one in a single look-up.
#[derive(Clone, Debug)]
pub struct DistanceTable<C> {
    /// For each step: the distances at its start and end, the key at its start, and keys per cm.
    steps: Vec<[C; 8]>,
    /// For the step in which each bucket starts: the distance and the key at its end, the keys per
    /// cm before and after that, the distance at which the next step ends, and its own number.
    buckets: Vec<[C; 8]>,
    buckets_per_cm: f64,
    step_count: usize,
    steps_per_segment: usize,
    pub length_cm: f64,
}

impl DistanceTable<f64> {
    /// `None` if the segments have no length.
    pub fn new(segments: &[Cubic]) -> Option<Self> {
        let steps_per_segment = (MAX_STEPS / segments.len().max(1)).clamp(1, STEPS_PER_SEGMENT);
        let steps = distance_steps(segments, steps_per_segment);
        let length_cm =
            steps.last().map(|&[_, end_cm, ..]| end_cm).filter(|&end_cm| end_cm > 0.0)?;
        let shortest_cm =
            steps.iter().map(|[start_cm, end_cm, ..]| end_cm - start_cm).fold(length_cm, f64::min);
        let count =
            ((length_cm / shortest_cm).ceil() as usize).min(MAX_BUCKETS_PER_STEP * steps.len());
        let buckets_per_cm = count as f64 / length_cm;

        let last = steps.len() - 1;
        let mut step = 0;
        let bucket = |bucket: usize| {
            while step < last && steps[step][1] * buckets_per_cm <= bucket as f64 {
                step += 1;
            }
            let [_, end_cm, _, slope, ..] = steps[step];
            let [_, next_end_cm, _, next_slope, ..] = steps[(step + 1).min(last)];
            let end_key = (step + 1) as f64 / steps_per_segment as f64;
            [end_cm, end_key, slope, next_slope, next_end_cm, step as f64, 0.0, 0.0]
        };
        let buckets = (0..=count).map(bucket).collect();
        Some(Self {
            step_count: steps.len(),
            steps,
            buckets,
            buckets_per_cm,
            steps_per_segment,
            length_cm,
        })
    }

    pub fn with_cells<C: Cell>(&self) -> DistanceTable<C> {
        DistanceTable {
            steps: C::table(self.steps.iter().copied()),
            buckets: C::table(self.buckets.iter().copied()),
            buckets_per_cm: self.buckets_per_cm,
            step_count: self.step_count,
            steps_per_segment: self.steps_per_segment,
            length_cm: self.length_cm,
        }
    }
}

impl<C: Cell> DistanceTable<C> {
    #[inline(always)]
    pub fn key_at<R: Real<Cell = C>>(&self, distance_cm: R) -> R {
        let distance_cm = distance_cm.within(0.0, self.length_cm);
        let [end_cm, end_key, slope, next_slope, next_end_cm, step, ..] =
            (distance_cm * self.buckets_per_cm).gather(&self.buckets);
        let past_cm = distance_cm - end_cm;
        let key = past_cm.mul_add(R::select(past_cm.below(0.0), slope, next_slope), end_key);
        // Where the steps are very uneven, more than two may share a bucket.
        let is_further = next_end_cm.less(distance_cm);
        if is_further.any() {
            R::select(is_further, self.walk(step, distance_cm), key)
        } else {
            key
        }
    }

    /// The key at a distance that is in `step` or a later one.
    #[inline(always)]
    fn walk<R: Real<Cell = C>>(&self, mut step: R, distance_cm: R) -> R {
        loop {
            let [start_cm, end_cm, key, keys_per_cm, ..] = step.gather(&self.steps);
            let onward = end_cm.less(distance_cm) & step.below(self.step_count as f64 - 1.0);
            if !onward.any() {
                return (distance_cm - start_cm).mul_add(keys_per_cm, key);
            }
            step = R::select(onward, step + 1.0, step);
        }
    }

    #[inline(always)]
    pub fn distance_at<R: Real<Cell = C>>(&self, key: R) -> R {
        let place = (key * self.steps_per_segment as f64).within(0.0, self.step_count as f64);
        let step = place.floor().min(key.constant(self.step_count as f64 - 1.0));
        let [start_cm, end_cm, ..] = step.gather(&self.steps);
        start_cm.lerp(end_cm, place - step)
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
