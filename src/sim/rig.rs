//! The stages of one frame: sense, follow, delay, move and judge. One car or many go through them.

use std::collections::VecDeque;

use super::judge::Judge;
use super::tracker::{Locate, Spot, Tracker};
use glam::DVec3;

use super::world::Encounters;
use super::{Course, LocalConditions, Placement, Sample, Setup};
use crate::follower::{Decision, Follower, Pose};
use crate::math::{Real, V3};
use crate::road::Path;
use crate::vehicle::{Body, Car, Controls, Ground, Response, SpeedTable};

pub(super) struct Rig<'a, R: Real, T> {
    pub path: &'a Path<R::Cell>,
    table: SpeedTable<R::Cell>,
    dt_s: f64,
    substeps: u32,
    friction: R,
    follower: Follower<R>,
    /// The commands that have not reached the car yet, oldest first.
    delayed: VecDeque<Controls<R>>,
    encounters: Option<Box<Encounters<'a, R>>>,
    /// The time so far, in usual frames.
    pub now: f64,
    pub car: Car<R>,
    pub tracker: T,
    pub judge: Judge<R>,
}

/// The pose before a frame's physics, what was made of it, and how the car answered.
pub(super) struct Step<R: Real> {
    pub dt_s: f64,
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
    /// How far along the centre line that is.
    pub start_m: f64,
    /// Where in the world the path's coordinates count from.
    pub origin: DVec3,
}

impl Grid {
    pub fn on(course: &Course, start: Placement) -> Self {
        Self {
            start,
            path_point: course.path.nearest_point(start.position_m),
            start_m: Tracker::new(&course.centre_line, start.position_m).start_m,
            origin: DVec3::ZERO,
        }
    }
}

impl<'a, R: Real, T: Locate<R>> Rig<'a, R, T> {
    /// `lanes` has a setup for each lane, all of which [share](Setup::shares_lanes_with) them.
    pub fn new(
        lanes: &[&Setup],
        course: &'a Course,
        path: &'a Path<R::Cell>,
        grid @ Grid { start, path_point, .. }: Grid,
        tracker: T,
        zero: R,
    ) -> Self {
        let (conditions, fitted) =
            (&lanes[0].conditions, lanes.iter().map(|setup| setup.car()).collect::<Vec<_>>());
        let (followers, vehicles): (Vec<_>, Vec<_>) =
            lanes.iter().zip(&fitted).map(|(setup, car)| (&setup.follower, &**car)).unzip();
        let [x_m, y_m, yaw_rad] =
            [start.position_m.x, start.position_m.y, start.facing().to_angle()]
                .map(|value| zero.constant(value));
        let released =
            Controls { steer: zero, throttle: zero, brake: zero, handbrake: zero, speed_mps: zero };
        let mut car = Car::new(&vehicles, Body::at_rest(x_m, y_m, yaw_rad));
        car.mount(path, zero.constant(course.path.distance_m(path_point)));
        Self {
            path,
            table: SpeedTable::new(vehicles[0]),
            dt_s: conditions.dt_s(),
            substeps: conditions.substeps,
            friction: zero.per_lane(|lane| lanes[lane].conditions.surface_friction.into()),
            follower: Follower::new(&followers, path, zero.constant(path_point as f64)),
            delayed: vec![released; conditions.delay_frames()].into(),
            encounters: Encounters::new(lanes, course, grid, zero),
            now: 0.0,
            car,
            tracker,
            judge: Judge::new(course, conditions, zero),
        }
    }

    /// The cars whose physics has run away. They must not be stepped.
    #[inline(always)]
    pub fn runaways(&self) -> R::Mask {
        !self.car.body.speed_mps().below(Sample::MAX_SPEED_MPS)
    }

    /// Its cars have wheels, and meet nothing.
    pub fn is_plain(&self) -> bool {
        self.encounters.is_none() && self.car.has_wheels()
    }

    /// Cars whose runs are over drive on, and only those still `driving` are followed exactly.
    /// `PLAIN` may be given if [`Self::is_plain`], so that such a run pays nothing for the rest.
    #[inline(always)]
    pub fn step<const PLAIN: bool>(&mut self, frame: usize, driving: R::Mask) -> Step<R> {
        let mut encounters = if PLAIN { None } else { self.encounters.as_deref_mut() };
        let frames = encounters.as_mut().map_or(1.0, |encounters| encounters.clock.tick());
        let (body, speed_mps, dt_s) =
            (self.car.body, self.car.body.speed_mps(), self.dt_s * frames);
        let mut spot = self.tracker.locate([body.x_m, body.y_m], speed_mps * dt_s, driving);
        let position_m = V3::new(body.x_m, body.y_m, spot.height_m);
        let pose = Pose { position_m, yaw_rad: body.yaw_rad, speed_mps };
        let mut seen = pose;
        if let Some(encounters) = &mut encounters {
            let (mut met, affected) =
                (spot, (&mut self.follower, &mut self.car.body, &mut self.friction));
            seen = speed_mps.vectorized(
                #[inline(always)]
                || encounters.sense((pose, &mut met), driving, dt_s, affected),
            );
            spot = met;
        }
        let mut decision = self.follower.step(self.path, seen, dt_s);

        let (commands, zero) = (&mut decision.commands, speed_mps.constant(0.0));
        let speed_goal_mps = decision.target_speed_mps.only_if(!decision.ended);
        let mut controls = Controls {
            steer: commands.steer,
            throttle: commands.throttle,
            brake: commands.brake,
            handbrake: zero,
            speed_mps: speed_goal_mps,
        };
        if let Some(encounters) = &encounters {
            encounters.overrule(&mut controls);
            (commands.throttle, commands.brake) = (controls.throttle, controls.brake);
        }
        if let Some(oldest) = self.delayed.pop_front() {
            self.delayed.push_back(std::mem::replace(&mut controls, oldest));
        }
        let (mut left, mut collided) = (self.substeps, zero.above(0.0));
        if let Some(encounters) = &encounters {
            // A hitch is driven in steps of about the usual length.
            left *= (frames as u32).max(1);
            (controls.handbrake, collided) =
                (encounters.handbrake(), encounters.collided.above(0.0));
        }

        let ground = Ground { friction: self.friction, downhill_mps2: spot.downhill_mps2 };
        let substep_s = dt_s / f64::from(left);
        let mut response = loop {
            let response = match PLAIN {
                true => self.car.step_wheeled(&self.table, controls, ground, substep_s),
                false => self.car.step(&self.table, controls, ground, substep_s),
            };
            left -= 1;
            if left == 0 {
                break response;
            }
        };
        if !PLAIN {
            self.car.keep_to(self.path, &mut response, dt_s);
        }
        let ends = self.judge.rule((frame, self.now), &spot, speed_mps, decision.ended, collided);
        self.now += frames;
        Step { dt_s, pose, spot, decision, response, ends }
    }

    /// What held for the first car in the last frame.
    pub fn local(&self) -> LocalConditions {
        let plain = || LocalConditions {
            friction: self.friction.lane(0) as f32,
            ..LocalConditions::default()
        };
        self.encounters.as_ref().map_or_else(plain, |encounters| encounters.local())
    }
}
