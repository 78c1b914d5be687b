//! The stages of one frame: locate, meet, decide, delay, move and judge. One car or many go through them.

use super::Setup;
use super::delay::DelayLine;
use super::encounters::{Affected, Encounters};
use super::joining::{FrameError, Joining};
use super::judge::{Judge, Observation};
use super::start::StartState;
use super::tracker::{Locate, RoadProjection};
use crate::course::Course;
use crate::driver::{Controller, Lines, Senses};
use crate::math::{Real, V3};
use crate::road::Path;
use crate::telemetry::{Decision, Drawing, Ending, LocalConditions, Pose, TimedPose};
use crate::vehicle::{
    Body, Car, CarTables, Controls, Footing, Ground, Response, Stance, StepLimits, Substeps,
};

/// A car with its driver and its judge, or one of each in every lane.
pub struct Stepper<'a, R: Real, T> {
    path: &'a Path<R::Cell>,
    tables: CarTables<R::Cell>,
    /// The length of a usual frame.
    dt_s: f64,
    step_limits: StepLimits,
    /// No frame has fewer steps of physics.
    min_substeps: u32,
    /// The steps of a usual frame.
    usual_substeps: Substeps,
    friction: R,
    pub controller: Controller<R>,
    delay: DelayLine<R>,
    /// Whether the road's shape changes the load on tyres.
    feels_terrain: bool,
    footing: Footing<R>,
    /// `None` in the many runs that meet nothing.
    encounters: Option<Box<Encounters<'a, R>>>,
    /// The time so far, in usual frames.
    pub now: f64,
    pub car: Car<R>,
    pub tracker: T,
    pub joining: Joining<R>,
    pub judge: Judge<R>,
}

/// The pose before a frame's physics, what was made of it, and how the car answered.
pub struct Step<R: Real> {
    pub dt_s: f64,
    pub pose: Pose<R>,
    pub projection: RoadProjection<R>,
    /// To the right of the line that the car is meant to be on, which a pass shifts aside.
    pub deviation_m: R,
    pub error: FrameError<R>,
    /// The cars whose tyres are still taking up a shove.
    pub shoved: R::Mask,
    pub decision: Decision<R>,
    pub response: Response<R>,
    pub stance: Stance<R>,
    /// The cars whose runs end in this frame.
    pub ends: R::Mask,
}

impl<'a, R: Real, T: Locate<R>> Stepper<'a, R, T> {
    /// `lanes` has a setup for each lane, all of which [share](Setup::shares_lanes_with) them.
    /// `lines` are the course's, in the precision of `R`.
    pub fn new(
        lanes: &[&Setup],
        course: &'a Course,
        lines: &'a impl Lines<R::Cell>,
        start: StartState,
        tracker: T,
        zero: R,
    ) -> Self {
        let conditions = &lanes[0].conditions;
        let path = lines.path();
        let tunings: Vec<_> = lanes.iter().map(|setup| &setup.tuning).collect();
        let with_parts: Vec<_> = lanes.iter().map(|setup| setup.car()).collect();
        let vehicles: Vec<_> = with_parts.iter().map(|car| &**car).collect();

        let body = Body::at_rest(
            zero.constant(start.placement.position_m.x),
            zero.constant(start.placement.position_m.y),
            zero.constant(start.placement.facing().to_angle()),
        );
        let mut car = Car::new(&vehicles, body);
        car.mount(path, zero.constant(course.path.distance_m(start.path_point)));
        let delays: Vec<_> = lanes.iter().map(|setup| setup.delay_frames()).collect();
        let step_limits = StepLimits::of(vehicles[0]);
        Self {
            path,
            tables: CarTables::new(vehicles[0]),
            dt_s: conditions.dt_s(),
            step_limits,
            min_substeps: conditions.substeps,
            usual_substeps: step_limits.substeps(conditions.dt_s(), 1.0, conditions.substeps),
            friction: zero.per_lane(|lane| lanes[lane].conditions.surface_friction.into()),
            feels_terrain: car.has_wheels() && !course.centre_line.is_flat(),
            footing: Footing::new(&vehicles, zero),
            controller: Controller::new(
                &tunings,
                lines,
                zero.constant(start.path_point as f64),
                conditions.random_seed,
            ),
            delay: DelayLine::new(&delays, zero),
            encounters: Encounters::new(lanes, course, start, zero),
            now: 0.0,
            car,
            tracker,
            joining: Joining::new(lanes, zero),
            judge: Judge::new(course, lanes, start.along_m, zero),
        }
    }

    /// The cars whose physics has run away. They must not be stepped.
    #[inline(always)]
    pub fn runaways(&self) -> R::Mask {
        !self.car.body.speed_mps().below(TimedPose::MAX_SPEED_MPS)
    }

    /// Whether its cars have wheels, and meet nothing on a flat road.
    pub fn is_plain(&self) -> bool {
        self.encounters.is_none() && self.car.has_wheels() && !self.feels_terrain
    }

    /// Cars whose runs are over drive on, and only those still `driving` are followed exactly.
    /// The driver adds what it records to `driver_rows`, if that is given.
    ///
    /// `PLAIN` may be given if [`Self::is_plain`], so that such a run pays nothing for the rest.
    #[inline(always)]
    pub fn step<const PLAIN: bool>(
        &mut self,
        frame: usize,
        driving: R::Mask,
        driver_rows: Option<&mut Vec<f64>>,
    ) -> Step<R> {
        let mut encounters = if PLAIN { None } else { self.encounters.as_deref_mut() };
        let length_in_frames =
            encounters.as_mut().map_or(1.0, |encounters| encounters.clock.tick());
        let dt_s = self.dt_s * length_in_frames;

        // Locate.
        let body = self.car.body;
        let speed_mps = body.speed_mps();
        let projection = self.tracker.locate([body.x_m, body.y_m], speed_mps * dt_s, driving);
        let position_m = V3::new(body.x_m, body.y_m, projection.height_m);
        let pose = Pose { position_m, yaw_rad: body.yaw_rad, speed_mps };

        // Meet.
        let mut sensed = pose;
        let mut deviation_m = projection.offset_m;
        if let Some(encounters) = &mut encounters {
            deviation_m = encounters.deviation_m(deviation_m);
            let affected = Affected {
                controller: &mut self.controller,
                body: &mut self.car.body,
                friction: &mut self.friction,
            };
            let progress_m = projection.progress_m;
            sensed = speed_mps.vectorized(
                #[inline(always)]
                || encounters.meet(pose, progress_m, driving, dt_s, affected),
            );
        }

        // Decide.
        let senses = Senses {
            pose: sensed,
            forward_mps: body.forward_mps,
            rightward_mps: body.sideways_mps,
            downhill_mps2: [projection.downhill.x_mps2, projection.downhill.y_mps2],
            time_s: self.now * self.dt_s,
            dt_s,
            driving,
        };
        let mut decision = self.controller.step(self.path, senses, driver_rows);
        let has_arrived = self.judge.has_arrived(projection.progress_m);
        deviation_m = (deviation_m - decision.lane_offset_m).only_if(!has_arrived);
        if let Some(encounters) = &encounters {
            encounters.overrule(&mut decision);
        }
        let zero = speed_mps.constant(0.0);
        let controls = Controls {
            steer: decision.commands.steer,
            throttle: decision.commands.throttle,
            brake: decision.commands.brake,
            handbrake: decision.handbrake,
            speed_mps: decision.target_speed_mps,
        };

        // Delay.
        let mut controls = self.delay.pass(controls);

        // Move.
        let mut substeps = self.usual_substeps;
        let mut collided = zero.above(0.0);
        let mut shoved = zero.above(0.0);
        if let Some(encounters) = &encounters {
            substeps = self.step_limits.substeps(self.dt_s, length_in_frames, self.min_substeps);
            controls.handbrake = controls.handbrake.max(encounters.handbrake());
            collided = encounters.collided();
            shoved = encounters.shoved();
        }
        let moving_s = f64::from(substeps.count) * substeps.each.physics_s;
        let mut ground = Ground { friction: self.friction, pull: projection.downhill };
        if !PLAIN && self.feels_terrain {
            ground = self.footing.ride(ground, self.tracker.terrain(), speed_mps, moving_s);
        }
        let response = self.move_car::<PLAIN>(controls, ground, dt_s, substeps);
        if PLAIN || self.car.has_wheels() {
            self.footing.lean(response.tyres.sideways_mps2, moving_s);
        }
        let stance = self.footing.stance;

        // Judge.
        let error =
            self.joining.error(deviation_m.abs(), projection.progress_m, self.now * self.dt_s);
        let ends = self.judge.rule(&Observation {
            frame,
            now: self.now,
            projection: &projection,
            speed_mps,
            driver_ended: decision.ended,
            driver_failed: decision.failed,
            collided,
        });
        self.now += length_in_frames;
        Step {
            dt_s,
            pose,
            projection,
            deviation_m,
            error,
            shoved,
            decision,
            response,
            stance,
            ends,
        }
    }

    /// Gives the response of the last substep.
    #[inline(always)]
    fn move_car<const PLAIN: bool>(
        &mut self,
        controls: Controls<R>,
        ground: Ground<R>,
        dt_s: f64,
        substeps: Substeps,
    ) -> Response<R> {
        let mut substeps_left = substeps.count;
        let mut response = loop {
            let response = if PLAIN {
                self.car.step_wheeled(&self.tables, controls, ground, substeps.each)
            } else {
                self.car.step(&self.tables, controls, ground, substeps.each)
            };
            substeps_left -= 1;
            if substeps_left == 0 {
                break response;
            }
        };
        if !PLAIN {
            self.car.keep_to(self.path, &mut response, dt_s);
        }
        response
    }

    /// How a car's run ends, if it ends in the last frame.
    pub fn ending(&self, lane: usize) -> Ending {
        self.judge.ending(lane, self.controller.fault(lane))
    }

    /// What the first car's driver has drawn.
    pub fn take_drawings(&mut self) -> Vec<Drawing> {
        self.controller.take_drawings()
    }

    /// What held for the first car in the last frame.
    pub fn local_conditions(&self) -> LocalConditions {
        match &self.encounters {
            Some(encounters) => encounters.local_conditions(),
            None => {
                LocalConditions { friction: self.friction.lane(0) as f32, ..Default::default() }
            }
        }
    }
}
