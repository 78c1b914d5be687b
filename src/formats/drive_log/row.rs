//! One row of a log.

use glam::{DVec2, DVec3};

use crate::telemetry::Commands;

/// One row. What the log has no column for is zero.
pub struct LogRow {
    pub time_s: f64,
    /// In metres, on Unreal's axes.
    pub position: DVec3,
    /// In the file's own unit, which is known only once it has been compared with the positions.
    pub speed: f64,
    /// In the file's own unit and sense, likewise.
    pub yaw: f64,
    pub commands: Commands,
}

impl LogRow {
    /// The step to another row, as seen from above.
    pub fn step_to(&self, other: &Self) -> DVec2 {
        (other.position - self.position).truncate()
    }

    /// The mean speed on the way to a later row, as seen from above.
    pub fn speed_to_mps(&self, later: &Self) -> f64 {
        self.step_to(later).length() / (later.time_s - self.time_s)
    }
}
