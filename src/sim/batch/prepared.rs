//! A course, and what lanes of 32 bits need to drive it.

use std::sync::{Arc, OnceLock};

use glam::DVec3;

use super::ruler::Ruler;
use crate::course::{Course, Placement};
use crate::driver::Lines;
use crate::road::Path;
use crate::script::Spline;
use crate::sim::Setup;
use crate::sim::start::StartState;

/// At this distance 32 bits still tell 4 mm apart. Longer runs are driven one at a time, in 64.
const MAX_LANE_DISTANCE_M: f64 = 60_000.0;
/// This far from the origin they tell 2.5 mm apart.
const MAX_SPLINE_EXTENT_CM: f64 = 4e6;

/// A course with its start. Its 32-bit form is made on first use.
pub struct PreparedCourse {
    pub course: Arc<Course>,
    pub start: StartState,
    lane_course: OnceLock<Option<LaneCourse>>,
}

/// The two lines of a course in 32 bits.
pub struct LaneCourse {
    path: Path<f32>,
    pub ruler: Ruler,
    /// The middle of the route, from which 32 bits reach furthest. Positions count from there.
    pub origin: DVec3,
    course: Arc<Course>,
    spline: OnceLock<Arc<Spline<f32>>>,
}

impl Lines<f32> for LaneCourse {
    fn path(&self) -> &Path<f32> {
        &self.path
    }

    fn spline(&self) -> Arc<Spline<f32>> {
        self.spline.get_or_init(|| self.course.spline().with_cells().into()).clone()
    }

    fn origin(&self) -> DVec3 {
        self.origin
    }
}

impl PreparedCourse {
    pub fn new(course: Arc<Course>, start: Option<Placement>) -> Self {
        let start = StartState::on(&course, start.unwrap_or_else(|| course.assumed_start()));
        Self { course, start, lane_course: OnceLock::new() }
    }

    /// `None` if the run is too long for 32 bits, or too far out for a driver that sees the world's coordinates.
    pub fn in_lanes(&self, setup: &Setup) -> Option<&LaneCourse> {
        let is_far_out = setup.tuning.as_file().is_some()
            && self.course.spline().extent_cm() > MAX_SPLINE_EXTENT_CM;
        if is_far_out || self.course.distance_to_finish_m(&setup.conditions) > MAX_LANE_DISTANCE_M {
            return None;
        }
        self.lane_course.get_or_init(|| LaneCourse::new(&self.course)).as_ref()
    }
}

impl LaneCourse {
    fn new(course: &Arc<Course>) -> Option<Self> {
        let Course { path, centre_line, .. } = &**course;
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
            course: course.clone(),
            spline: OnceLock::new(),
        })
    }
}
