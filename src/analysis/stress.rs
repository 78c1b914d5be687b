//! The ways in which a game is commonly not quite like its simulation.

use crate::sim::{Scenario, Setup};

/// Every robust tuning holds with this much more delay, and with the steering and the brakes off by these shares.
pub const REQUIRED_DELAY_S: f32 = 0.05;
pub const REQUIRED_STEERING_SHARE: f32 = 0.2;
pub const REQUIRED_BRAKE_SHARE: f32 = 0.2;

/// A change to the conditions or the car. A factor of 1 changes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stress {
    /// In place of the user's own.
    pub frame_rate: Option<f32>,
    /// It is rounded up to whole frames.
    pub more_delay_s: f32,
    /// On the wheel angle that an input gives.
    pub steering_factor: f32,
    pub brake_factor: f32,
    pub grip_factor: f32,
    pub mass_factor: f32,
}

impl Stress {
    pub const NONE: Self = Self {
        frame_rate: None,
        more_delay_s: 0.0,
        steering_factor: 1.0,
        brake_factor: 1.0,
        grip_factor: 1.0,
        mass_factor: 1.0,
    };

    /// The scenario's values under this stress.
    pub fn on(&self, scenario: &Scenario) -> Setup {
        let mut setup = scenario.setup.clone();
        let Setup { vehicle, conditions, .. } = &mut setup;
        conditions.frame_rate = self.frame_rate.unwrap_or(conditions.frame_rate);
        if self.more_delay_s > 0.0 {
            // The allowance keeps a whole number of frames from being rounded up to the next.
            let more_frames = (self.more_delay_s * conditions.frame_rate - 1e-3).ceil();
            conditions.delay =
                (conditions.delay_frames() as f32 + more_frames) / conditions.frame_rate;
        }
        // A zone has its own friction, so there the tyres lose the grip instead.
        if scenario.scenery.zones.iter().any(|zone| zone.friction.is_some()) {
            vehicle.front_friction *= self.grip_factor;
            vehicle.rear_friction *= self.grip_factor;
        } else {
            conditions.surface_friction *= self.grip_factor;
        }
        vehicle.max_steer_angle = (vehicle.max_steer_angle * self.steering_factor).min(89.0);
        vehicle.front_brake_torque *= self.brake_factor;
        vehicle.rear_brake_torque *= self.brake_factor;
        vehicle.mass *= self.mass_factor;
        setup
    }
}
