//! An automatic gearbox that changes by engine speed, as Chaos's does.

use super::controls::Controls;
use super::lane_params::LaneParams;
use super::speed_table::{AtSpeed, FIRST_GEAR, REVERSE_GEAR};
use crate::math::Real;

/// Chaos takes a pedal that is down by less than this to be released.
const PEDAL_DEAD_ZONE: f64 = 1e-4;
/// A change that has less than this left is over, so that rounding never adds a step to it.
const CHANGE_TOLERANCE_S: f64 = 1e-5;

/// The gear that a car is in, and the change that is under way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gearbox<R> {
    change_time_s: R,
    /// Lanes share this switch.
    brake_selects_reverse: bool,
    /// The gear that is in, or is being changed to.
    pub gear: R,
    /// How much longer it is in neutral.
    neutral_s: R,
}

impl<R: Real> Gearbox<R> {
    /// A gearbox in first gear.
    pub fn new(lanes: LaneParams<R>) -> Self {
        let car = lanes.shared();
        let change_time_s = lanes.each(|car| car.gear_change_time);
        Self {
            change_time_s,
            brake_selects_reverse: car.reverse_as_brake && car.brake_selects_reverse,
            gear: change_time_s.constant(FIRST_GEAR),
            neutral_s: change_time_s.constant(0.0),
        }
    }

    /// The brake selects reverse and the throttle then selects first, at once and at any speed.
    #[inline(always)]
    pub fn heed_pedals(&mut self, wanted: Controls<R>) {
        if !self.brake_selects_reverse {
            return;
        }
        let in_reverse = self.gear.below(FIRST_GEAR);
        let to_reverse = wanted.brake.above(PEDAL_DEAD_ZONE) & !in_reverse;
        let to_first = wanted.throttle.above(PEDAL_DEAD_ZONE) & in_reverse;
        self.gear.set_if(to_reverse, self.gear.constant(REVERSE_GEAR));
        self.gear.set_if(to_first, self.gear.constant(FIRST_GEAR));
        self.neutral_s = self.neutral_s.only_if(!to_reverse);
    }

    /// Starts a change if the speed calls for one, and says whether the wheels are driven in this step.
    #[inline(always)]
    pub fn step(&mut self, at_speed: &AtSpeed<R>, speed_mps: R, dt_s: f64) -> R::Mask {
        let was_engaged = self.neutral_s.below(CHANGE_TOLERANCE_S);
        let goes_up = was_engaged & at_speed.change_up_mps.less(speed_mps);
        let goes_down = was_engaged & speed_mps.less(at_speed.change_down_mps) & !goes_up;
        let one = speed_mps.constant(1.0);
        self.gear = self.gear + one.only_if(goes_up) - one.only_if(goes_down);
        let neutral_s = R::select(goes_up | goes_down, self.change_time_s, self.neutral_s);
        self.neutral_s = (neutral_s - dt_s).at_least(0.0);
        neutral_s.below(CHANGE_TOLERANCE_S)
    }

    /// The gear as Unreal numbers it: -1 is reverse and 0 is neutral.
    #[inline(always)]
    pub fn number(&self, engaged: R::Mask) -> R {
        let in_reverse = self.gear.below(FIRST_GEAR);
        R::select(in_reverse, self.gear.constant(-1.0), self.gear.only_if(engaged))
    }
}
