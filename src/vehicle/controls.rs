//! What a car is told to do, and what it makes of that.

use super::axles::Axles;
use super::body::TyreUsage;
use crate::math::Real;

/// What a driver asks of a car.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls<R = f64> {
    /// From -1 for full left to 1 for full right.
    pub steer: R,
    /// From 0 to 1, as are the two brakes.
    pub throttle: R,
    pub brake: R,
    pub handbrake: R,
    /// The speed to go at, for a mover that has no pedals.
    pub speed_mps: R,
}

impl<R: Real> Controls<R> {
    /// No steering and no pedal, in numbers of the same kind as `like`.
    pub fn released(like: R) -> Self {
        let zero = like.constant(0.0);
        Self { steer: zero, throttle: zero, brake: zero, handbrake: zero, speed_mps: zero }
    }

    /// `yes` in the lanes where `mask` is set, and `no` in the others.
    #[inline(always)]
    pub fn select(mask: R::Mask, yes: Self, no: Self) -> Self {
        Self {
            steer: R::select(mask, yes.steer, no.steer),
            throttle: R::select(mask, yes.throttle, no.throttle),
            brake: R::select(mask, yes.brake, no.brake),
            handbrake: R::select(mask, yes.handbrake, no.handbrake),
            speed_mps: R::select(mask, yes.speed_mps, no.speed_mps),
        }
    }

    /// The speed that a mover with no pedals makes for. The handbrake stops it.
    #[inline(always)]
    pub(super) fn goal_mps(&self) -> R {
        self.speed_mps.only_if(!self.handbrake.above(0.0))
    }
}

/// The steering input on its way to the wheels.
#[derive(Clone, Copy, Debug, Default)]
pub struct ShapedSteer<R = f64> {
    /// After the input curve and the squaring.
    pub curved: R,
    /// After the curve over speed too, so that it is a share of the lock.
    pub of_lock: R,
}

/// What the car made of its controls in one step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Response<R = f64> {
    /// The controls after slewing.
    pub inputs: Controls<R>,
    pub shaped_steer: ShapedSteer<R>,
    /// As Unreal numbers them: -1 is reverse and 0 is neutral. It is 1 for a car with no gearbox.
    pub gear: R,
    /// The mean angle of the front wheels, positive to the right.
    pub wheel_angle_rad: R,
    pub tyres: TyreUsage<R>,
}

impl<R: Real> Response<R> {
    /// The response of a mover that has no wheels, and so takes its controls as they come.
    #[inline(always)]
    pub(super) fn without_wheels(inputs: Controls<R>, sideways_mps2: R) -> Self {
        let zero = inputs.steer.constant(0.0);
        Self {
            inputs,
            shaped_steer: ShapedSteer { curved: inputs.steer, of_lock: inputs.steer },
            gear: zero.constant(1.0),
            wheel_angle_rad: zero,
            tyres: TyreUsage { grip_used: Axles::splat(zero), sideways_mps2 },
        }
    }
}
