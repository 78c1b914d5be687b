//! The closest point of the whole spline, at a cost that does not grow with its length.
//!
//! Newton's method starts from the query's last answer. If it settles within the piece's reach,
//! no other place can be nearer. Only otherwise is the tree searched.

use std::sync::Arc;

use glam::DVec3;

use super::polynomial::{CubicPolynomial, rows};
use super::reach::reaches_cm;
use super::tree::PieceTree;
use crate::math::{Cell, Mask, Real, V3};
use crate::road::Cubic;

/// A segment is cut into pieces no longer than this, so that each is nearly straight.
const LONGEST_PIECE_CM: f64 = 600.0;
/// Nor is it cut into more pieces than this.
const MAX_PIECES_PER_SEGMENT: f64 = 4096.0;
const MAX_NEWTON_STEPS: usize = 5;
/// In one step, the search moves no more than this many pieces.
const LONGEST_STEP: f64 = 8.0;
/// An answer may lie this share of a piece beyond its ends.
const OVERHANG: f64 = 1e-3;

/// Where one query's answer was, in pieces from the start, and how far it moved in the last frame.
#[derive(Clone, Copy, Debug)]
pub struct Hint<R> {
    place: R,
    advance: R,
}

impl<R: Real> Hint<R> {
    pub fn new(zero: R) -> Self {
        Self { place: zero, advance: zero }
    }
}

/// The spline as short pieces.
#[derive(Clone, Debug)]
pub struct Pieces<C> {
    plans: Vec<[C; 8]>,
    /// After the coefficients of Z: the key at its start, the keys that it spans, and its reach squared.
    heights: Vec<[C; 8]>,
    /// The first two of those in 64 bits, for the search of the tree.
    keys: Arc<[[f64; 2]]>,
    tree: Arc<PieceTree>,
    closed: bool,
}

impl Pieces<f64> {
    pub fn new(segments: &[Cubic], closed: bool) -> Self {
        let mut pieces = Vec::new();
        let mut keys = Vec::new();
        for (index, segment) in segments.iter().enumerate() {
            let count =
                (segment.length_by(4) / LONGEST_PIECE_CM).ceil().clamp(1.0, MAX_PIECES_PER_SEGMENT);
            for piece in 0..count as usize {
                let from = piece as f64 / count;
                pieces.push(segment.part(from, (piece + 1) as f64 / count));
                keys.push([index as f64 + from, 1.0 / count]);
            }
        }
        let tree = PieceTree::new(pieces);
        let mut plans = Vec::new();
        let mut heights = Vec::new();
        for ((piece, [key, span]), reach_cm) in
            tree.pieces.iter().zip(&keys).zip(reaches_cm(&tree, closed))
        {
            let [plan, mut height] = rows(piece);
            height[4..7].copy_from_slice(&[*key, *span, reach_cm * reach_cm]);
            plans.push(plan);
            heights.push(height);
        }
        Self { plans, heights, keys: keys.into(), tree: tree.into(), closed }
    }

    pub fn with_cells<C: Cell>(&self) -> Pieces<C> {
        Pieces {
            plans: C::table(self.plans.iter().copied()),
            heights: C::table(self.heights.iter().copied()),
            keys: self.keys.clone(),
            tree: self.tree.clone(),
            closed: self.closed,
        }
    }
}

impl<C: Cell> Pieces<C> {
    /// The key that is closest to `point`, for the lanes that are `wanted`. No lane's answer depends on another's.
    ///
    /// If it `stays_near` the last answer, a nearer place on another part of the spline is passed over.
    #[inline(always)]
    pub fn closest_key<R: Real<Cell = C>>(
        &self,
        point: V3<R>,
        wanted: R::Mask,
        hint: &mut Hint<R>,
        stays_near: bool,
    ) -> R {
        // A step this short leaves an error of about its square over ten metres.
        let settled_cm: f64 = if R::LANES == 1 { 0.5 } else { 10.0 };
        let mut place = hint.place + hint.advance;
        let mut key = place.constant(0.0);
        let mut moving = wanted;
        let mut unsure = wanted;
        for _ in 0..MAX_NEWTON_STEPS {
            if !moving.any() {
                break;
            }
            let on_spline = self.on_spline(place);
            let piece = on_spline.floor().min(place.constant(self.keys.len() as f64 - 1.0));
            let t = on_spline - piece;
            let height = piece.gather(&self.heights);
            let [.., first_key, key_span, reach_squared, _] = height;
            let curve = CubicPolynomial::new(piece.gather(&self.plans), height);
            let gap = curve.gap_to(point, t);
            let tangent = curve.tangent(t);
            let speed_squared = tangent.dot(tangent);
            let step = gap.dot(tangent) / (speed_squared - gap.dot(curve.bend(t)));
            let next = t + step.within(-LONGEST_STEP, LONGEST_STEP);

            let settled = (step * step * speed_squared).below(settled_cm * settled_cm)
                & (next - 0.5).abs().below(0.5 + OVERHANG);
            place = R::select(moving, piece + next, place);
            key = R::select(moving, next.mul_add(key_span, first_key), key);
            unsure = unsure & !(moving & settled & gap.dot(gap).less(reach_squared));
            moving = moving & !settled;
        }
        if stays_near {
            let is_first = !hint.place.abs().above(0.0);
            unsure = unsure & (moving | is_first);
        }
        let advance = place - hint.place;
        hint.advance.set_if(wanted, advance.only_if(!unsure & advance.abs().below(LONGEST_STEP)));
        for lane in unsure.lanes() {
            let (piece, t) = self.tree.nearest(DVec3::new(
                point.x.lane(lane),
                point.y.lane(lane),
                point.z.lane(lane),
            ));
            let [first_key, key_span] = self.keys[piece];
            place.set_lane(lane, piece as f64 + t);
            key.set_lane(lane, first_key + t * key_span);
        }
        hint.place.set_if(wanted, place);
        key.at_least(0.0)
    }

    /// The search itself may pass a loop's joint, though no distance does.
    #[inline(always)]
    fn on_spline<R: Real>(&self, place: R) -> R {
        let count = self.keys.len() as f64;
        let laps = if self.closed { (place * (1.0 / count)).floor() } else { place.constant(0.0) };
        (place - laps * count).within(0.0, count)
    }
}
