//! What counts as weaving and as pedal chatter. Findings and batches both go by this.

use std::f64::consts::PI;

use super::{Conditions, Setup};
use crate::math::Real;

/// An offset must turn back by this much to count as a swing, for a full-size car.
pub const MIN_SWING_M: f64 = 0.15;
/// So many of the car's own swings in a row are weaving.
pub const SWINGS_IN_A_BOUT: usize = 4;
/// More brakings than this within [`CHATTER_S`] are chatter.
pub const MAX_BRAKINGS: usize = 5;
pub const CHATTER_S: f64 = 3.0;

/// Finds where the offset from the centre line turns back.
pub struct Swings<R> {
    least_m: f64,
    extreme_m: R,
    /// 1 to the right, -1 to the left, and 0 until the first swing.
    way: R,
}

impl<R: Real> Swings<R> {
    pub fn new(first_offset_m: R, least_m: f64) -> Self {
        Self { least_m, extreme_m: first_offset_m, way: first_offset_m.constant(0.0) }
    }

    /// Whether the last extreme has proved a turning point, and whether this offset is the new extreme.
    #[inline(always)]
    pub fn take(&mut self, offset_m: R) -> (R::Mask, R::Mask) {
        let moved_m = offset_m - self.extreme_m;
        let further = (moved_m * self.way).above(0.0);
        let turned = !further & moved_m.abs().above(self.least_m);
        self.way.set_if(turned, moved_m.constant(1.0).copysign(moved_m));
        self.extreme_m.set_if(further | turned, offset_m);
        (turned, further | turned)
    }
}

/// A swing is the car's own if it is quick, is not half of a circle, and the road's bend does not
/// change during it.
pub fn is_own_swing(
    frames: usize,
    turned_rad: f64,
    curvatures: impl Iterator<Item = f64>,
    Setup { conditions, vehicle, .. }: &Setup,
) -> bool {
    let spread = || {
        let (low, high) = curvatures.fold((1e9, -1e9), |(low, high), k| (k.min(low), k.max(high)));
        high - low
    };
    frames < conditions.frames_in(4.0)
        && turned_rad.wrap_angle().abs() < 0.75 * PI
        && spread() * f64::from(vehicle.size()) < 0.003
}

/// Of the frames in which the brake goes on, how many come within [`CHATTER_S`] of `start`.
pub fn brakings_from(onsets: &[usize], start: usize, conditions: &Conditions) -> usize {
    onsets.partition_point(|&onset| onset <= start + conditions.frames_in(CHATTER_S))
        - onsets.partition_point(|&onset| onset < start)
}
