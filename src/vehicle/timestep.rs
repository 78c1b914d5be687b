//! How a frame is cut into steps of physics.

use super::params::VehicleParams;

/// One step of a car.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timestep {
    /// Its share of the frame. The inputs slew for this long.
    pub game_s: f64,
    /// How long the body moves. It is less if the frame is too long for the physics to keep up.
    pub physics_s: f64,
}

impl Timestep {
    /// A step that the physics keeps up with.
    pub const fn whole(dt_s: f64) -> Self {
        Self { game_s: dt_s, physics_s: dt_s }
    }
}

/// The steps that make up one frame, which are all alike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Substeps {
    /// It is at least 1.
    pub count: u32,
    pub each: Timestep,
}

/// A game's limits on its steps of physics.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StepLimits {
    /// `None` if the physics always keeps up.
    longest_s: Option<f64>,
    /// A frame is cut into no more than this many steps to keep them within the longest.
    max_substeps: u32,
}

impl StepLimits {
    pub fn of(car: &VehicleParams) -> Self {
        let is_limited = car.has_wheels() && car.max_physics_delta_time > 0.0;
        Self {
            longest_s: is_limited.then_some(car.max_physics_delta_time.into()),
            max_substeps: car.max_substeps,
        }
    }

    /// The steps of a frame that is `length_in_frames` usual ones long, of `usual_s` each.
    /// There are `min_count` at least.
    pub fn substeps(self, usual_s: f64, length_in_frames: f64, min_count: u32) -> Substeps {
        let frame_s = usual_s * length_in_frames;
        let Some(longest_s) = self.longest_s else {
            // A hitch is driven in steps of about the usual length.
            let count = min_count * (length_in_frames as u32).max(1);
            return Substeps { count, each: Timestep::whole(frame_s / f64::from(count)) };
        };
        let count = ((frame_s / longest_s).ceil() as u32).min(self.max_substeps).max(min_count);
        let game_s = frame_s / f64::from(count);
        Substeps { count, each: Timestep { game_s, physics_s: game_s.min(longest_s) } }
    }
}
