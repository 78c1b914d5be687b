//! A tree of boxes over the short pieces of a spline, for searches that skip most of them.

use glam::DVec3;

use super::polynomial::CubicPolynomial;
use crate::math::V3;
use crate::road::Cubic;

/// A box along the axes.
#[derive(Clone, Copy, Debug)]
pub struct Aabb {
    low: DVec3,
    high: DVec3,
}

impl Aabb {
    /// Infinitely far from everything.
    const EMPTY: Self = Self { low: DVec3::INFINITY, high: DVec3::NEG_INFINITY };

    fn at(point: DVec3) -> Self {
        Self { low: point, high: point }
    }

    /// A cubic lies within its Bézier control points.
    fn around(cubic: &Cubic) -> Self {
        let handles =
            [cubic.start + cubic.start_tangent / 3.0, cubic.end - cubic.end_tangent / 3.0];
        let points = [cubic.start, handles[0], handles[1], cubic.end];
        points.map(Self::at).into_iter().fold(Self::EMPTY, Self::union)
    }

    fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn gap_squared(self, other: Self) -> f64 {
        (self.low - other.high).max(other.low - self.high).max(DVec3::ZERO).length_squared()
    }
}

/// Pieces that follow each other lie near each other, so halving their order makes a good tree.
#[derive(Debug)]
pub struct PieceTree {
    pub pieces: Vec<Cubic>,
    /// A binary heap from index 1, whose second half is the pieces' own boxes.
    nodes: Vec<Aabb>,
}

impl PieceTree {
    pub fn new(pieces: Vec<Cubic>) -> Self {
        let leaves = pieces.len().next_power_of_two();
        let mut nodes = vec![Aabb::EMPTY; 2 * leaves];
        for (leaf, piece) in nodes[leaves..].iter_mut().zip(&pieces) {
            *leaf = Aabb::around(piece);
        }
        for node in (1..leaves).rev() {
            nodes[node] = nodes[2 * node].union(nodes[2 * node + 1]);
        }
        Self { pieces, nodes }
    }

    pub fn bounds(&self, piece: usize) -> Aabb {
        self.nodes[self.nodes.len() / 2 + piece]
    }

    /// Visits the pieces within a squared distance of `from`, nearer ones first. Each visit may lower that distance.
    pub fn visit_near(
        &self,
        from: Aabb,
        within: &mut f64,
        visit: &mut impl FnMut(usize, &mut f64),
    ) {
        self.visit_below(1, from, within, visit);
    }

    fn visit_below(
        &self,
        node: usize,
        from: Aabb,
        within: &mut f64,
        visit: &mut impl FnMut(usize, &mut f64),
    ) {
        if let Some(piece) = node.checked_sub(self.nodes.len() / 2) {
            return visit(piece, within);
        }
        let mut children =
            [2 * node, 2 * node + 1].map(|it| (it, self.nodes[it].gap_squared(from)));
        if children[1].1 < children[0].1 {
            children.reverse();
        }
        for (child, gap_squared) in children {
            if gap_squared < *within {
                self.visit_below(child, from, within, visit);
            }
        }
    }

    /// The piece that is nearest to `point`, and the t on it. For no real point it is the start.
    pub fn nearest(&self, point: DVec3) -> (usize, f64) {
        let mut nearest = (0, 0.0);
        if point.is_finite() {
            let mut least = f64::INFINITY;
            self.visit_near(Aabb::at(point), &mut least, &mut |piece, least| {
                let (t, squared) = nearest_on(&self.pieces[piece], point.into());
                if squared < *least {
                    *least = squared;
                    nearest = (piece, t);
                }
            });
        }
        nearest
    }
}

/// The t of the nearest point and its squared distance: the best of a few samples, refined by Newton's method.
fn nearest_on(piece: &Cubic, target: V3<f64>) -> (f64, f64) {
    const SAMPLES: u32 = 4;
    const MAX_REFINEMENTS: usize = 12;
    const SETTLED: f64 = 1e-7;
    let curve = CubicPolynomial::of(piece);
    let squared_at = |t: f64| curve.gap_to(target, t).dot(curve.gap_to(target, t));
    let samples = (0..=SAMPLES).map(|sample| f64::from(sample) / f64::from(SAMPLES));
    let best = samples.map(|t| (t, squared_at(t))).min_by(|a, b| a.1.total_cmp(&b.1));
    let (mut t, mut squared) = best.expect("there are samples");
    let mut longest_step = 1.0 / f64::from(SAMPLES);
    for _ in 0..MAX_REFINEMENTS {
        let gap = curve.gap_to(target, t);
        let tangent = curve.tangent(t);
        let slope = (tangent.dot(tangent) - gap.dot(curve.bend(t))).max(f64::EPSILON);
        // Where the tangent is zero, as at a point with no tangents, only a step inward tells anything.
        let at_cusp = tangent.dot(tangent) == 0.0;
        let step = if at_cusp { 0.5 - t } else { gap.dot(tangent) / slope };
        let next = (t + step.clamp(-longest_step, longest_step)).clamp(0.0, 1.0);
        if (next - t).abs() < SETTLED {
            break;
        }
        if squared_at(next) <= squared {
            squared = squared_at(next);
            t = next;
        } else {
            longest_step = (next - t).abs() / 2.0;
        }
    }
    (t, squared)
}
