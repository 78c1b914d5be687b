//! One car on a course, a recorded frame at a time.

use glam::DVec2;

use super::rig::{Grid, Rig, Step};
use super::tracker::Tracker;
use super::{Course, Ending, Frame, Placement, Setup, SimError};
use crate::math::M_PER_CM;
use crate::road::{CentreLine, Station};
use crate::vehicle::{IdealLap, Limits};

pub struct Drive<'a> {
    setup: &'a Setup,
    line: &'a CentreLine,
    rig: Rig<'a, f64, Tracker<'a>>,
    limits: Limits,
    pub ideal: IdealLap,
    index: usize,
    travelled_m: f64,
}

impl<'a> Drive<'a> {
    /// Over nine hours at 60 frames a second.
    pub const MAX_FRAMES: usize = 2_000_000;

    pub fn new(course: &'a Course, setup: &'a Setup, start: Placement) -> Self {
        let (tracker, limits) = (
            Tracker::new(&course.centre_line, start.position_m),
            setup.limits(&course.surroundings),
        );
        Self {
            setup,
            line: &course.centre_line,
            ideal: IdealLap::new(&course.centre_line, tracker.place.edge, &limits),
            rig: Rig::new(&[setup], course, &course.path, Grid::on(course, start), tracker, 0.0),
            limits,
            index: 0,
            travelled_m: 0.0,
        }
    }

    #[inline(never)]
    fn eventful_step(&mut self) -> Step<f64> {
        self.rig.step::<false>(self.index, true)
    }

    /// The next frame, and how the run ends if it does so there. It can be driven on regardless.
    #[inline(always)]
    pub fn step(&mut self) -> Result<(Frame, Option<Ending>), SimError> {
        let Setup { follower, vehicle, conditions, .. } = self.setup;
        let (time_s, body) = (self.rig.now / f64::from(conditions.frame_rate), self.rig.car.body);
        if self.rig.runaways() {
            return Err(SimError::Unstable(time_s));
        }
        let Step { dt_s, pose, spot, decision, response, ends } = match self.rig.is_plain() {
            true => self.rig.step::<true>(self.index, true),
            false => self.eventful_step(),
        };
        let Rig { path, tracker, judge, car, .. } = &self.rig;
        let frame = Frame {
            time_s,
            dt_s,
            local: self.rig.local(),
            pose,
            body,
            travelled_m: self.travelled_m,
            tracking: tracker.tracking(&spot, vehicle.chassis_width),
            decision,
            preview_m: path.point_at(decision.preview_along_m).truncate(),
            read_curvature: decision.turn_here_rad
                / (f64::from(follower.curvature_sample_span) * M_PER_CM),
            ideal_speed_mps: self.ideal.speed_mps(&tracker.place),
            grip_speed_mps: self.limits.grip_speed_mps(&Station {
                along_m: self.line.stations()[tracker.place.edge].along_m,
                ..tracker.place.station
            }),
            response,
            gap: None,
        };
        let ending = ends.then(|| judge.ending(0));
        self.travelled_m += frame.position().distance(DVec2::new(car.body.x_m, car.body.y_m));
        self.index += 1;
        Ok((frame, ending))
    }
}
