//! How a run ended, and how far it strayed.

use crate::params::choice;
use crate::script::Fault;

choice! {
    /// The way in which a run ended.
    #[derive(serde::Serialize)]
    #[serde(rename_all = "snake_case")]
    Outcome {
        Finished = "finished",
        LeftRoad = "left_road",
        Stalled = "stalled",
        Collided = "collided",
        /// A driver file had a fault as it ran.
        DriverError = "driver_error",
        /// The driver built no path, so the car never moved.
        NoPath = "no_path",
    }
}

impl Outcome {
    pub fn title(self) -> &'static str {
        match self {
            Self::Finished => "Finished",
            Self::LeftRoad => "Left the road",
            Self::Stalled => "Stalled",
            Self::Collided => "Collided",
            Self::DriverError => "Driver error",
            Self::NoPath => "No path",
        }
    }
}

/// How and when a run ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ending {
    pub outcome: Outcome,
    /// The first lap's on a finished loop, else the last frame's.
    pub time_s: f64,
    /// The frame in which the car left the road.
    pub left_at: Option<usize>,
    /// What the driver did in the last frame, if the outcome is a driver error.
    pub fault: Option<Fault>,
}

impl Ending {
    pub const NO_PATH: Self =
        Self { outcome: Outcome::NoPath, time_s: 0.0, left_at: None, fault: None };
}

/// The car's distance from its line, over all frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Errors {
    pub max_m: f64,
    pub rms_m: f64,
    /// The first frame that has `max_m`.
    pub worst_frame: usize,
    /// The worst once a placed car has stopped closing in on its line. For any other it is `max_m`.
    pub settled_m: f64,
}

/// How a car that was placed beyond the error bound came to its line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Join {
    pub start_offset_m: f64,
    /// When it first came within the bound, and how far it had gone. `None` if that took too long.
    pub time_s: Option<f64>,
    pub distance_m: Option<f64>,
}

impl Join {
    pub fn sentence(&self) -> String {
        let started = format!("The car started {:.2} m off the line", self.start_offset_m);
        match self.time_s.zip(self.distance_m) {
            Some((time_s, distance_m)) => {
                format!(
                    "{started}, and joined it after {time_s:.1} s and {:.0} m.",
                    distance_m.abs()
                )
            }
            None => format!("{started}, and did not join it in time."),
        }
    }
}
