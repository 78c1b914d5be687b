//! Where the cars of a run stand before its first frame.

use glam::DVec3;

use super::tracker::Tracker;
use crate::course::{Course, Placement};

/// A start, and where it is along the path and the centre line.
#[derive(Clone, Copy)]
pub struct StartState {
    /// In the coordinates of the path that is driven.
    pub placement: Placement,
    /// The nearest point of the path.
    pub path_point: usize,
    /// How far along the centre line it is.
    pub along_m: f64,
    /// Where in the world the path's coordinates count from.
    pub origin: DVec3,
}

impl StartState {
    pub fn on(course: &Course, placement: Placement) -> Self {
        Self {
            placement,
            path_point: course.path.nearest_point(placement.position_m),
            along_m: Tracker::new(&course.centre_line, placement.position_m).start_m,
            origin: DVec3::ZERO,
        }
    }

    /// The same start, for a path whose coordinates count from `origin`.
    pub fn relative_to(self, origin: DVec3) -> Self {
        let position_m = self.placement.position_m + self.origin - origin;
        Self { placement: Placement { position_m, ..self.placement }, origin, ..self }
    }
}
