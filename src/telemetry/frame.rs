//! One row of a recorded run.

use glam::DVec2;

use crate::course::{Action, Avoider};
use crate::math::{Real, V3};
use crate::vehicle::{Body, Response, Stance};

/// Where a car is and how fast it goes, which is what a driver senses.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose<R = f64> {
    pub position_m: V3<R>,
    /// From X toward Y, so a turn to the right raises it.
    pub yaw_rad: R,
    pub speed_mps: R,
}

/// A pose from a drive log or a file of poses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimedPose {
    pub time_s: f64,
    /// The time since the pose before.
    pub dt_s: f64,
    pub pose: Pose,
}

impl TimedPose {
    /// No car goes this fast, so one that does is a bad file, or the arithmetic running away.
    pub const MAX_SPEED_MPS: f64 = 10_000.0;
}

/// What a driver asks of the car.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Commands<R = f64> {
    /// From -1, full left, to 1, full right.
    pub steer: R,
    /// From 0 to 1.
    pub throttle: R,
    /// From 0 to 1.
    pub brake: R,
}

/// What any driver makes of a frame. How it got there is in its own signals.
#[derive(Clone, Copy, Debug, Default)]
pub struct Decision<R: Real = f64> {
    pub commands: Commands<R>,
    /// From 0 to 1.
    pub handbrake: R,
    /// The speed that it wants. A mover with no pedals goes by this.
    pub target_speed_mps: R,
    /// How far to the right of the line it means to drive. Its error is measured from there.
    pub lane_offset_m: R,
    /// It has reached the end of an open road.
    pub ended: R::Mask,
    /// Its code has had a fault, which ends the run.
    pub failed: R::Mask,
}

/// Where the car is against the road.
#[derive(Clone, Copy, Debug, Default)]
pub struct TrackingError {
    /// The furthest that the car has come from its start, along the centre line and past its end.
    pub distance_m: f64,
    /// The nearest place of the centre line, from that line's first point. It goes on rising
    /// from lap to lap.
    pub along_m: f64,
    /// From the centre line, positive to the right.
    pub offset_m: f64,
    /// The same from the line that the car is meant to be on, which a pass shifts aside.
    pub deviation_m: f64,
    /// The part of that which counts against the error bound. A car that is still joining its
    /// line is charged only with what exceeds its starting offset.
    pub error_m: f64,
    /// From the nearer side of the car to the edge of the road. Negative is over it.
    pub room_m: f64,
    /// Past the end of an open road.
    pub overshoot_m: f64,
    /// The road's, in 1/m, positive to the right.
    pub curvature: f64,
    /// Positive uphill.
    pub slope_rad: f64,
}

/// What held where the car was in a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LocalConditions {
    pub friction: f32,
    /// The speed limit of a zone, or of a rule that slows the car. Infinite if there is none.
    pub limit_mps: f32,
    /// How far to the right of its line a pass had sent the driver, as the frame began.
    pub shift_m: f32,
    /// The shift that the pass was moving toward.
    pub shift_goal_m: f32,
    /// What an avoidance rule told the car to do.
    pub action: Option<Action>,
}

impl LocalConditions {
    /// The state by which the avoidance rules judged this frame.
    pub fn avoider(&self) -> Avoider {
        Avoider::between(self.shift_m.into(), self.shift_goal_m.into())
    }
}

impl Default for LocalConditions {
    fn default() -> Self {
        Self {
            friction: 1.0,
            limit_mps: f32::INFINITY,
            shift_m: 0.0,
            shift_goal_m: 0.0,
            action: None,
        }
    }
}

/// How the run differs from a drive that is compared with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gap {
    /// At the same time, the run's car is so far away and so much faster.
    AtTime { distance_m: f32, faster_mps: f32 },
    /// At the same place, the run's car is so much sooner.
    AtPlace { sooner_s: f32 },
}

/// The pose before a frame's physics, what the driver made of it, and how the car answered.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    /// Its place in the run, by which the driver's own signals are found.
    pub index: usize,
    pub time_s: f64,
    pub dt_s: f64,
    pub pose: Pose,
    pub body: Body,
    /// The length of the trail so far.
    pub travelled_m: f64,
    pub tracking: TrackingError,
    pub local: LocalConditions,
    pub decision: Decision,
    /// The ideal lap's speed at this place.
    pub ideal_speed_mps: f64,
    /// The speed at which the bend here takes all of the car's grip. Infinite on a straight.
    pub grip_speed_mps: f64,
    /// Of the frame's last substep.
    pub response: Response,
    /// The load on its tyres, and whether it is on its wheels.
    pub stance: Stance,
    /// Only a drive that is compared with the run has one.
    pub gap: Option<Gap>,
}

impl Frame {
    /// The direction of the car's nose on the map.
    pub fn facing(&self) -> DVec2 {
        DVec2::from_angle(self.pose.yaw_rad)
    }

    /// The car's centre of mass on the map, in metres.
    pub fn position(&self) -> DVec2 {
        DVec2::new(self.pose.position_m.x, self.pose.position_m.y)
    }

    /// The distance from the line that counts against the error bound.
    pub fn error_m(&self) -> f64 {
        self.tracking.error_m
    }
}
