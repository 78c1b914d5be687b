//! How far from each piece a point may be, and still be sure that no other place is nearer.
//!
//! A point that is square to a curve, at a distance r, has a ball of radius r that touches the
//! curve there. By Schur's comparison theorem, a curve that bends no tighter than r stays out of
//! that ball for a length of πr each way. Anything further along has to be 2r from the piece.

use std::f64::consts::PI;

use glam::DVec3;

use super::polynomial::CubicPolynomial;
use super::tree::PieceTree;
use crate::road::Cubic;

/// A point that is further from the spline than this is always searched for.
const MAX_REACH_CM: f64 = 2500.0;
/// The share of a sampled radius that is trusted.
const RADIUS_MARGIN: f64 = 0.8;
/// Two pieces whose directions differ by more than this meet at a corner.
const CORNER_RAD: f64 = 1e-3;
/// No more neighbours than this are looked at on each side.
const MAX_NEIGHBOURS: usize = 256;

/// The reach of each piece.
pub fn reaches_cm(tree: &PieceTree, closed: bool) -> Vec<f64> {
    let pieces = &tree.pieces;
    let count = pieces.len();
    let radii_cm: Vec<_> =
        (0..count).map(|piece| tightest_radius_cm(pieces, piece, closed)).collect();
    let chords_cm: Vec<_> = pieces.iter().map(|piece| piece.start.distance(piece.end)).collect();
    let reach_of = |piece: usize| {
        let mut reach_cm = radii_cm[piece].min(MAX_REACH_CM);
        // How many of these neighbours the theorem covers.
        let mut covered = |neighbours: &mut dyn Iterator<Item = usize>| {
            let mut along_cm = 0.0;
            let mut taken = 0;
            for other in neighbours.take(MAX_NEIGHBOURS) {
                if along_cm >= PI * reach_cm.min(radii_cm[other]) {
                    break;
                }
                reach_cm = reach_cm.min(radii_cm[other]);
                along_cm += chords_cm[other];
                taken += 1;
            }
            taken
        };
        let [before, after] = if closed { [count / 2; 2] } else { [piece, count - 1 - piece] };
        let behind = covered(&mut (1..=before).map(|step| (piece + count - step) % count));
        let ahead = covered(&mut (1..=after).map(|step| (piece + step) % count));

        let bounds = tree.bounds(piece);
        let mut gap_squared = (2.0 * reach_cm).powi(2);
        tree.visit_near(bounds, &mut gap_squared, &mut |other, least| {
            if (other + count + behind - piece) % count > behind + ahead {
                *least = tree.bounds(other).gap_squared(bounds);
            }
        });
        gap_squared.sqrt() / 2.0
    };
    (0..count).map(reach_of).collect()
}

/// It is zero for a piece with a corner at either end.
fn tightest_radius_cm(pieces: &[Cubic], index: usize, closed: bool) -> f64 {
    let count = pieces.len();
    let is_smooth_after = |piece: usize| {
        let arriving = pieces[piece].end_tangent.normalize_or_zero();
        let leaving = pieces[(piece + 1) % count].start_tangent.normalize_or_zero();
        (!closed && piece == count - 1) || arriving.distance(leaving) < CORNER_RAD
    };
    if !is_smooth_after(index) || !is_smooth_after((index + count - 1) % count) {
        return 0.0;
    }
    let curve = CubicPolynomial::of(&pieces[index]);
    let chord = pieces[index].end - pieces[index].start;
    let radius_at = |t: f64| {
        let tangent = DVec3::from(curve.tangent(t));
        let turning = tangent.cross(curve.bend(t).into()).length();
        let doubles_back = tangent.dot(chord) <= 0.0;
        if doubles_back { 0.0 } else { tangent.length().powi(3) / turning }
    };
    RADIUS_MARGIN
        * [0.0, 0.25, 0.5, 0.75, 1.0].map(radius_at).into_iter().fold(f64::INFINITY, f64::min)
}
