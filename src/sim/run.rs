//! Driving a scenario, and recording every frame.

use std::sync::{Arc, OnceLock};

use glam::DVec2;

use super::judge::Judge;
use super::{Course, Ending, Frame, Outcome, Placement, RouteChoice, Series, Setup, Signal};
use crate::follower::{Commands, Follower, Pose, TooManyPoints};
use crate::math::{GRAVITY, M_PER_CM, V3};
use crate::road::Network;
use crate::vehicle::{Body, Car, Controls, Ground, IdealLap, Limits, SpeedTable};

/// Over nine hours at 60 frames a second.
pub(super) const MOST_FRAMES: usize = 2_000_000;

/// No car goes this fast, so one that does is the arithmetic running away.
pub(super) const IMPOSSIBLE_MPS: f64 = 10_000.0;

/// All that a run depends on.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub network: Arc<Network>,
    pub route: RouteChoice,
    pub setup: Setup,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum SimError {
    #[error(transparent)]
    Path(#[from] TooManyPoints),
    #[error(
        "the run passes the limit of {MOST_FRAMES} frames; lower Laps or FrameRate, or raise MaxSpeed"
    )]
    TooLong,
    #[error("the physics ran away at {0:.2} s; check Mass and YawInertia, or raise Substeps")]
    Unstable(f64),
    #[error("the run was cancelled")]
    Cancelled,
}

/// Distances from the centre line, over all frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Errors {
    pub max_m: f64,
    pub rms_m: f64,
    pub worst_frame: usize,
}

#[derive(Debug)]
pub struct Run {
    pub scenario: Scenario,
    /// With no path this is `None`, as are the errors, and there are no frames.
    pub course: Option<Arc<Course>>,
    /// `None` only if there is neither a path nor a placed car.
    pub start: Option<Placement>,
    pub frames: Vec<Frame>,
    pub ending: Ending,
    pub errors: Option<Errors>,
    pub ideal_time_s: Option<f64>,
    series: Vec<OnceLock<Series>>,
}

/// Drives scenarios, and builds a course again only when it changes.
#[derive(Default)]
pub struct Simulator {
    last_course: Option<Arc<Course>>,
}

impl Scenario {
    pub fn run(&self) -> Result<Run, SimError> {
        Simulator::default().run(self, &|| false)
    }
}

impl Simulator {
    /// `cancelled` is asked about once a millisecond.
    pub fn run(
        &mut self,
        scenario: &Scenario,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Run, SimError> {
        let Scenario { network, route, setup } = scenario;
        self.last_course =
            Course::build(network, route, &setup.follower, self.last_course.as_ref())?;
        let mut run = Run {
            scenario: scenario.clone(),
            course: self.last_course.clone(),
            start: route.start,
            frames: Vec::new(),
            ending: Ending { outcome: Outcome::NoPath, time_s: 0.0, left_at: None },
            errors: None,
            ideal_time_s: None,
            series: Signal::ALL.iter().map(|_| OnceLock::new()).collect(),
        };
        if let Some(course) = &self.last_course {
            run.drive(course, cancelled)?;
        }
        Ok(run)
    }
}

impl Run {
    fn drive(&mut self, course: &Course, cancelled: &dyn Fn() -> bool) -> Result<(), SimError> {
        let Setup { follower: params, vehicle, conditions } = &self.scenario.setup;
        let start = *self.start.get_or_insert_with(|| course.assumed_start());
        let dt_s = conditions.dt_s();
        let delay_frames = conditions.frames_in(conditions.delay.into());
        let span_m = f64::from(params.curvature_sample_span) * M_PER_CM;

        let mut judge = Judge::new(
            &course.centre_line,
            conditions,
            vehicle.chassis_width.into(),
            start.position_m,
        );
        let first_point = course.path.nearest_point(start.position_m);
        let mut follower = Follower::new(std::slice::from_ref(params), first_point as f64);
        let body = Body::at_rest(start.position_m.x, start.position_m.y, start.facing().to_angle());
        let mut car = Car::new(std::slice::from_ref(vehicle), body);
        let table = SpeedTable::new(vehicle);
        let limits = Limits::new(
            vehicle,
            conditions.surface_friction,
            f64::from(params.max_speed) * M_PER_CM,
        );
        let ideal = IdealLap::new(&course.centre_line, judge.place.edge, &limits);
        self.ideal_time_s = ideal.time_s;

        // Room for a typical run spares the copying as it grows. What is not used is never touched.
        let typical_s = 2.0 * ideal.time_s.unwrap_or(0.0) * f64::from(conditions.laps) + 30.0;
        self.frames.reserve(conditions.frames_in(typical_s).min(MOST_FRAMES));
        let mut travelled_m = 0.0;
        for index in 0..MOST_FRAMES {
            let time_s = index as f64 / f64::from(conditions.frame_rate);
            let (body, speed_mps) = (car.body, car.body.speed_mps());
            if !(0.0..IMPOSSIBLE_MPS).contains(&speed_mps) {
                return Err(SimError::Unstable(time_s));
            }
            if index % 2048 == 0 && cancelled() {
                return Err(SimError::Cancelled);
            }
            let position = DVec2::new(body.x_m, body.y_m);
            travelled_m +=
                self.frames.last().map_or(0.0, |last| last.position().distance(position));

            let reading = judge.observe(position, speed_mps);
            let position_m = V3::new(body.x_m, body.y_m, judge.place.station.position.z);
            let pose = Pose { position_m, yaw_rad: body.yaw_rad, speed_mps };
            let decision = follower.step(&course.path, pose, dt_s);

            let Commands { steer, throttle, brake } = match index.checked_sub(delay_frames) {
                Some(sent) => {
                    self.frames.get(sent).map_or(decision.commands, |frame| frame.decision.commands)
                }
                None => Commands::default(),
            };
            let controls = Controls { steer, throttle, brake, handbrake: 0.0 };
            let direction = judge.place.direction;
            let downhill = direction.truncate().normalize_or_zero() * (-GRAVITY * direction.z);
            let ground = Ground {
                friction: conditions.surface_friction.into(),
                downhill_mps2: downhill.into(),
            };
            let mut response = Default::default();
            for _ in 0..conditions.substeps {
                response =
                    car.step(&table, controls, ground, dt_s / f64::from(conditions.substeps));
            }

            self.frames.push(Frame {
                time_s,
                dt_s,
                pose,
                body,
                travelled_m,
                reading,
                decision,
                read_curvature: decision.turn_here_rad / span_m,
                ideal_speed_mps: ideal.speed_mps(&judge.place),
                grip_speed_mps: limits.grip_speed_mps(reading.curvature),
                response,
            });
            if let Some(ending) = judge.ending(index, &self.frames[index]) {
                self.ending = ending;
                self.errors = Some(Errors::over(&self.frames));
                return Ok(());
            }
        }
        Err(SimError::TooLong)
    }

    /// It is made on first use.
    pub fn series(&self, signal: Signal) -> &Series {
        self.series[signal as usize].get_or_init(|| Series::new(&self.frames, signal))
    }

    /// Finished, and within the error bound.
    pub fn passed(&self) -> bool {
        let bound_m = f64::from(self.scenario.setup.conditions.error_bound);
        self.ending.outcome == Outcome::Finished
            && self.errors.is_some_and(|errors| errors.max_m <= bound_m)
    }

    /// How far past the end of an open road the car came to be.
    pub fn overshoot_m(&self) -> f64 {
        self.frames.last().map_or(0.0, |frame| frame.reading.overshoot_m)
    }

    /// The first frame in which `rising` has reached `value`, else the last.
    pub fn frame_reaching(&self, value: f64, rising: impl Fn(&Frame) -> f64) -> usize {
        self.frames
            .partition_point(|frame| rising(frame) < value)
            .min(self.frames.len().saturating_sub(1))
    }
}

impl Errors {
    fn over(frames: &[Frame]) -> Self {
        let (mut max_m, mut worst_frame, mut squares) = (0.0, 0, 0.0);
        for (index, frame) in frames.iter().enumerate() {
            let error_m = frame.reading.offset_m.abs();
            squares += error_m * error_m;
            if error_m > max_m {
                (max_m, worst_frame) = (error_m, index);
            }
        }
        Self { max_m, rms_m: (squares / frames.len() as f64).sqrt(), worst_frame }
    }
}
