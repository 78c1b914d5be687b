//! One row of a recorded run.

use glam::DVec2;

use super::TrackingError;
use crate::follower::{Decision, Pose};
use crate::vehicle::{Body, Response};

/// The pose before a frame's physics, what was made of it, and how the car answered.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    pub time_s: f64,
    pub dt_s: f64,
    pub pose: Pose,
    pub body: Body,
    /// The length of the trail so far.
    pub travelled_m: f64,
    pub tracking: TrackingError,
    pub local: super::LocalConditions,
    pub decision: Decision,
    /// The follower's preview point.
    pub preview_m: DVec2,
    /// The follower's turn here over its span, in 1/m.
    pub read_curvature: f64,
    pub ideal_speed_mps: f64,
    /// Infinite on a straight.
    pub grip_speed_mps: f64,
    /// Of the frame's last substep.
    pub response: Response,
    /// In a drive that is compared with the run: how far away the run's car is in m and how much
    /// faster in m/s at the same time, and how many seconds sooner it is at the same place.
    pub gap: Option<[f32; 3]>,
}

impl Frame {
    pub fn facing(&self) -> DVec2 {
        DVec2::from_angle(self.pose.yaw_rad)
    }

    pub fn position(&self) -> DVec2 {
        DVec2::new(self.pose.position_m.x, self.pose.position_m.y)
    }
}
