//! What a driver is given: its road before the run, and its car in each frame.

use std::sync::Arc;

use glam::DVec3;

use crate::course::Course;
use crate::math::Real;
use crate::road::Path;
use crate::script::Spline;
use crate::telemetry::Pose;

/// The lines that drivers steer by, in the precision of their cars.
pub trait Lines<C> {
    /// Its coordinates count from [`Self::origin`], as the cars' do.
    fn path(&self) -> &Path<C>;

    /// It is in the world's own coordinates, since a driver file may name a place.
    fn spline(&self) -> Arc<Spline<C>>;

    fn origin(&self) -> DVec3;
}

impl Lines<f64> for Course {
    fn path(&self) -> &Path {
        &self.path
    }

    fn spline(&self) -> Arc<Spline> {
        Course::spline(self).clone()
    }

    fn origin(&self) -> DVec3 {
        DVec3::ZERO
    }
}

/// All that a driver can know of one frame.
#[derive(Clone, Copy, Debug)]
pub struct Senses<R: Real = f64> {
    pub pose: Pose<R>,
    /// The velocity along the car's nose, and to its right.
    pub forward_mps: R,
    pub rightward_mps: R,
    /// The pull of the slope, in X and Y.
    pub downhill_mps2: [R; 2],
    pub time_s: f64,
    pub dt_s: f64,
    /// The cars whose runs are not over.
    pub driving: R::Mask,
}

impl Senses {
    /// A car that is level, and whose velocity lies along its nose.
    pub fn of_pose(pose: Pose, time_s: f64, dt_s: f64) -> Self {
        let forward_mps = pose.speed_mps;
        Self {
            pose,
            forward_mps,
            rightward_mps: 0.0,
            downhill_mps2: [0.0; 2],
            time_s,
            dt_s,
            driving: true,
        }
    }
}
