//! The stages of one frame: sense, follow, delay, move and judge. One car or many go through them.

use std::collections::VecDeque;

use super::judge::Judge;
use super::tracker::{Locate, Spot};
use super::{Course, Placement, Sample, Setup};
use crate::follower::{Commands, Decision, Follower, Path, Pose};
use crate::math::{Real, V3};
use crate::vehicle::{Body, Car, Controls, Ground, Response, SpeedTable};

pub(super) struct Rig<'a, R: Real, T> {
    pub path: &'a Path<R::Cell>,
    table: SpeedTable<R::Cell>,
    dt_s: f64,
    substeps: u32,
    friction: R,
    follower: Follower<R>,
    /// The commands that have not reached the car yet, oldest first.
    delayed: VecDeque<Commands<R>>,
    pub car: Car<R>,
    pub tracker: T,
    pub judge: Judge<R>,
}

/// The pose before a frame's physics, what was made of it, and how the car answered.
pub(super) struct Step<R: Real> {
    pub pose: Pose<R>,
    pub spot: Spot<R>,
    pub decision: Decision<R>,
    pub response: Response<R>,
    /// The cars whose runs end in this frame.
    pub ends: R::Mask,
}

/// Where the cars stand, in the coordinates of their path, and the path point nearest to there.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub start: Placement,
    pub path_point: usize,
}

impl Grid {
    pub fn on(course: &Course, start: Placement) -> Self {
        Self { start, path_point: course.path.nearest_point(start.position_m) }
    }
}

impl<'a, R: Real, T: Locate<R>> Rig<'a, R, T> {
    /// `lanes` has a setup for each lane, all of which [share](Setup::shares_lanes_with) them.
    pub fn new(
        lanes: &[&Setup],
        course: &Course,
        path: &'a Path<R::Cell>,
        Grid { start, path_point }: Grid,
        tracker: T,
        zero: R,
    ) -> Self {
        let Setup { vehicle, conditions, .. } = lanes[0];
        let (followers, vehicles): (Vec<_>, Vec<_>) =
            lanes.iter().map(|setup| (&setup.follower, &setup.vehicle)).unzip();
        let [x_m, y_m, yaw_rad] =
            [start.position_m.x, start.position_m.y, start.facing().to_angle()]
                .map(|value| zero.constant(value));
        let released = Commands { steer: zero, throttle: zero, brake: zero };
        Self {
            path,
            table: SpeedTable::new(vehicle),
            dt_s: conditions.dt_s(),
            substeps: conditions.substeps,
            friction: zero.per_lane(|lane| lanes[lane].conditions.surface_friction.into()),
            follower: Follower::new(&followers, path, zero.constant(path_point as f64)),
            delayed: vec![released; conditions.delay_frames()].into(),
            car: Car::new(&vehicles, Body::at_rest(x_m, y_m, yaw_rad)),
            tracker,
            judge: Judge::new(course, conditions, zero),
        }
    }

    /// The cars whose physics has run away. They must not be stepped.
    #[inline(always)]
    pub fn runaways(&self) -> R::Mask {
        !self.car.body.speed_mps().below(Sample::MOST_SPEED_MPS)
    }

    /// Cars whose runs are over drive on, and only those still `driving` are followed exactly.
    #[inline(always)]
    pub fn step(&mut self, frame: usize, driving: R::Mask) -> Step<R> {
        let (body, speed_mps) = (self.car.body, self.car.body.speed_mps());
        let spot = self.tracker.locate([body.x_m, body.y_m], speed_mps * self.dt_s, driving);
        let position_m = V3::new(body.x_m, body.y_m, spot.height_m);
        let pose = Pose { position_m, yaw_rad: body.yaw_rad, speed_mps };

        let decision = self.follower.step(self.path, pose, self.dt_s);

        let mut commands = decision.commands;
        if let Some(oldest) = self.delayed.pop_front() {
            self.delayed.push_back(std::mem::replace(&mut commands, oldest));
        }

        let Commands { steer, throttle, brake } = commands;
        let controls = Controls { steer, throttle, brake, handbrake: steer.constant(0.0) };
        let ground = Ground { friction: self.friction, downhill_mps2: spot.downhill_mps2 };
        let (substep_s, mut left) = (self.dt_s / f64::from(self.substeps), self.substeps);
        let response = loop {
            let response = self.car.step(&self.table, controls, ground, substep_s);
            left -= 1;
            if left == 0 {
                break response;
            }
        };

        let ends = self.judge.rule(frame, &spot, speed_mps, decision.ended);
        Step { pose, spot, decision, response, ends }
    }
}
