//! A course, and what lanes of 32 bits need to drive it.

use std::sync::{Arc, OnceLock};

use glam::DVec3;

use super::ruler::Ruler;
use crate::course::{Conditions, Course, Placement};
use crate::road::Path;
use crate::sim::start::StartState;

/// At this distance 32 bits still tell 4 mm apart. Longer runs are driven one at a time, in 64.
const MAX_LANE_DISTANCE_M: f64 = 60_000.0;

/// A course with its start. Its 32-bit form is made on first use.
pub struct PreparedCourse {
    pub course: Arc<Course>,
    pub start: StartState,
    lane_course: OnceLock<Option<LaneCourse>>,
}

/// The two lines of a course in 32 bits.
pub struct LaneCourse {
    pub path: Path<f32>,
    pub ruler: Ruler,
    /// The middle of the route, from which 32 bits reach furthest. Positions count from there.
    pub origin: DVec3,
}

impl PreparedCourse {
    pub fn new(course: Arc<Course>, start: Option<Placement>) -> Self {
        let start = StartState::on(&course, start.unwrap_or_else(|| course.assumed_start()));
        Self { course, start, lane_course: OnceLock::new() }
    }

    /// `None` if the run is too long for 32 bits.
    pub fn in_lanes(&self, conditions: &Conditions) -> Option<&LaneCourse> {
        if self.course.distance_to_finish_m(conditions) > MAX_LANE_DISTANCE_M {
            return None;
        }
        self.lane_course.get_or_init(|| LaneCourse::new(&self.course)).as_ref()
    }
}

impl LaneCourse {
    fn new(Course { path, centre_line, .. }: &Course) -> Option<Self> {
        let positions = || centre_line.stations().iter().map(|station| station.position);
        let low = positions().fold(DVec3::MAX, DVec3::min);
        let high = positions().fold(DVec3::MIN, DVec3::max);
        let origin = low.midpoint(high);
        let points: Vec<_> =
            (0..path.point_count()).map(|point| path.point(point) - origin).collect();
        Some(Self {
            path: Path::new(&points, path.closed())?,
            ruler: Ruler::new(centre_line, origin),
            origin,
        })
    }
}
