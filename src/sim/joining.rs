//! The grace that a car has when it is placed beside its line, as in a grid slot.

use super::Setup;
use crate::math::{Mask, Real};
use crate::telemetry::Join;

/// A full-size car has this far to come within the error bound.
const JOINING_M: f64 = 100.0;

/// Turns the distance from the line into the error that counts.
///
/// Until a car first comes within the bound, only what exceeds its starting offset counts.
pub struct Joining<R: Real> {
    bound_m: R,
    allowed_m: f64,
    is_first_frame: bool,
    /// The cars that have not come within the bound yet, and still have room to.
    joining: R::Mask,
    /// Those, and the cars that have come nearer in every frame since.
    approaching: R::Mask,
    start_offset_m: R,
    last_offset_m: R,
    /// The time and the progress at which a car came within the bound. Infinite until it does.
    joined_s: R,
    joined_m: R,
}

/// The error of one frame.
#[derive(Clone, Copy)]
pub struct FrameError<R> {
    pub counted_m: R,
    /// The same, without the rest of a placed car's approach, which always begins at the bound.
    pub settled_m: R,
}

impl<R: Real> Joining<R> {
    pub fn new(lanes: &[&Setup], zero: R) -> Self {
        let all = !zero.above(0.0);
        Self {
            bound_m: zero.per_lane(|lane| lanes[lane].conditions.error_bound.into()),
            allowed_m: JOINING_M * f64::from(lanes[0].vehicle.size()),
            is_first_frame: true,
            joining: all,
            approaching: all,
            start_offset_m: zero,
            last_offset_m: zero,
            joined_s: zero.constant(f64::INFINITY),
            joined_m: zero.constant(f64::INFINITY),
        }
    }

    /// `offset_m` is the distance from the line, with no sign.
    #[inline(always)]
    pub fn error(&mut self, offset_m: R, progress_m: R, time_s: f64) -> FrameError<R> {
        if !self.approaching.any() {
            return FrameError { counted_m: offset_m, settled_m: offset_m };
        }
        std::hint::cold_path();
        let is_within = !self.bound_m.less(offset_m);
        if std::mem::take(&mut self.is_first_frame) {
            self.start_offset_m = offset_m;
            self.joining = !is_within;
        }
        let joins = self.joining & is_within;
        self.joined_s = R::select(joins, offset_m.constant(time_s), self.joined_s);
        self.joined_m = R::select(joins, progress_m, self.joined_m);
        self.joining = self.joining & !is_within & progress_m.abs().below(self.allowed_m);
        let closes_in = is_within & offset_m.less(self.last_offset_m);
        self.approaching = self.joining | (self.approaching & closes_in);
        self.last_offset_m = offset_m;

        let beyond_start_m = (offset_m - self.start_offset_m).at_least(0.0);
        FrameError {
            counted_m: R::select(self.joining, beyond_start_m, offset_m),
            settled_m: R::select(self.approaching, beyond_start_m, offset_m),
        }
    }

    /// `None` of a car that started within the bound.
    pub fn join(&self, lane: usize) -> Option<Join> {
        let start_offset_m = self.start_offset_m.lane(lane);
        let if_joined = |value: R| Some(value.lane(lane)).filter(|value| value.is_finite());
        (start_offset_m > self.bound_m.lane(lane)).then(|| Join {
            start_offset_m,
            time_s: if_joined(self.joined_s),
            distance_m: if_joined(self.joined_m),
        })
    }
}
