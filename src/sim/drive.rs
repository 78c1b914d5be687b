//! One car on a course, a frame at a time.

use std::collections::VecDeque;

use glam::DVec2;

use super::judge::Judge;
use super::replay::Sample;
use super::{Course, Ending, Frame, Placement, Setup, SimError};
use crate::follower::{Commands, Follower, Pose};
use crate::math::{GRAVITY, M_PER_CM, V3};
use crate::vehicle::{Body, Car, Controls, Ground, IdealLap, Limits, SpeedTable};

pub struct Drive<'a> {
    course: &'a Course,
    setup: &'a Setup,
    judge: Judge<'a>,
    follower: Follower,
    /// The commands that have not reached the car yet, oldest first.
    delayed: VecDeque<Commands>,
    car: Car,
    table: SpeedTable,
    limits: Limits,
    pub ideal: IdealLap,
    index: usize,
    travelled_m: f64,
}

impl<'a> Drive<'a> {
    /// Over nine hours at 60 frames a second.
    pub const MOST_FRAMES: usize = 2_000_000;

    pub fn new(course: &'a Course, setup: &'a Setup, start: Placement) -> Self {
        let Setup { follower, vehicle, conditions } = setup;
        let judge = Judge::new(&course.centre_line, setup, start.position_m);
        let limits = Limits::new(
            vehicle,
            conditions.surface_friction,
            f64::from(follower.max_speed) * M_PER_CM,
        );
        let body = Body::at_rest(start.position_m.x, start.position_m.y, start.facing().to_angle());
        Self {
            course,
            setup,
            follower: Follower::new(
                std::slice::from_ref(follower),
                &course.path,
                course.path.nearest_point(start.position_m) as f64,
            ),
            delayed: vec![Commands::default(); conditions.frames_in(conditions.delay.into())]
                .into(),
            car: Car::new(std::slice::from_ref(vehicle), body),
            table: SpeedTable::new(vehicle),
            ideal: IdealLap::new(&course.centre_line, judge.place.edge, &limits),
            limits,
            judge,
            index: 0,
            travelled_m: 0.0,
        }
    }

    /// The next frame, and how the run ends if it does so there. It can be driven on regardless.
    #[inline(always)]
    pub fn step(&mut self) -> Result<(Frame, Option<Ending>), SimError> {
        let Setup { follower: params, conditions, .. } = self.setup;
        let (time_s, dt_s) =
            (self.index as f64 / f64::from(conditions.frame_rate), conditions.dt_s());
        let (body, speed_mps) = (self.car.body, self.car.body.speed_mps());
        if !(0.0..Sample::MOST_SPEED_MPS).contains(&speed_mps) {
            return Err(SimError::Unstable(time_s));
        }
        let position = DVec2::new(body.x_m, body.y_m);
        let reading = self.judge.observe(position, speed_mps * dt_s);
        let place = self.judge.place;

        let pose = Pose {
            position_m: V3::new(body.x_m, body.y_m, place.station.position.z),
            yaw_rad: body.yaw_rad,
            speed_mps,
        };
        let decision = self.follower.step(&self.course.path, pose, dt_s);

        self.delayed.push_back(decision.commands);
        let Commands { steer, throttle, brake } = self.delayed.pop_front().unwrap_or_default();

        let controls = Controls { steer, throttle, brake, handbrake: 0.0 };
        let downhill =
            place.direction.truncate().normalize_or_zero() * (-GRAVITY * place.direction.z);
        let ground =
            Ground { friction: conditions.surface_friction.into(), downhill_mps2: downhill.into() };
        let mut response = Default::default();
        for _ in 0..conditions.substeps {
            response =
                self.car.step(&self.table, controls, ground, dt_s / f64::from(conditions.substeps));
        }

        let frame = Frame {
            time_s,
            dt_s,
            pose,
            body,
            travelled_m: self.travelled_m,
            reading,
            decision,
            read_curvature: decision.turn_here_rad
                / (f64::from(params.curvature_sample_span) * M_PER_CM),
            ideal_speed_mps: self.ideal.speed_mps(&place),
            grip_speed_mps: self.limits.grip_speed_mps(reading.curvature),
            response,
            gap: None,
        };
        let ending = self.judge.ending(self.index, &frame);
        self.travelled_m += position.distance(DVec2::new(self.car.body.x_m, self.car.body.y_m));
        self.index += 1;
        Ok((frame, ending))
    }
}
