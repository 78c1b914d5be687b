//! Driving a scenario, and recording every frame.

use std::sync::Arc;

use super::{
    Course, Drive, Ending, Frame, Outcome, Placement, Recording, RouteChoice, Scenery, Setup,
};
use crate::road::TooManyPoints;
use crate::road::{Network, Road};

/// All that a run depends on.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub network: Arc<Network>,
    pub route: RouteChoice,
    pub scenery: Arc<Scenery>,
    pub setup: Setup,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum SimError {
    #[error(transparent)]
    Path(#[from] TooManyPoints),
    #[error(
        "the run passes the limit of {} frames; lower Laps or FrameRate, or raise MaxSpeed",
        Drive::MAX_FRAMES
    )]
    TooLong,
    #[error("the route is {:.0} km long, and the limit is {} km; choose a shorter one, or check the file's units", .0 / 1e3, Network::MAX_ROUTE_M / 1e3)]
    RouteTooLong(f64),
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
    pub frames: Recording,
    pub ending: Ending,
    pub errors: Option<Errors>,
    pub ideal_time_s: Option<f64>,
}

/// Drives scenarios, and builds a course again only when it changes.
#[derive(Default)]
pub struct Simulator {
    last_course: Option<Arc<Course>>,
}

impl Scenario {
    /// `None` if the follower builds no path.
    pub fn course(&self) -> Result<Option<Arc<Course>>, SimError> {
        Course::build(self, &self.setup, None)
    }

    pub fn run(&self) -> Result<Run, SimError> {
        Simulator::default().run(self, &|| false)
    }
}

impl Simulator {
    /// One that has the course of `run` already.
    pub fn after(run: &Run) -> Self {
        Self { last_course: run.course.clone() }
    }

    /// `cancelled` is asked about once a millisecond.
    pub fn run(
        &mut self,
        scenario: &Scenario,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Run, SimError> {
        self.last_course = Course::build(scenario, &scenario.setup, self.last_course.as_ref())?;
        let mut run = Run {
            scenario: scenario.clone(),
            course: self.last_course.clone(),
            start: scenario.route.start,
            frames: Vec::new().into(),
            ending: Ending::NO_PATH,
            errors: None,
            ideal_time_s: None,
        };
        if let Some(course) = &self.last_course {
            run.drive(course, cancelled)?;
        }
        Ok(run)
    }
}

impl Run {
    /// The frame in which the car left the road, or else the last.
    pub fn furthest_frame(&self) -> usize {
        self.ending.left_at.unwrap_or(self.frames.len().saturating_sub(1))
    }

    /// How far it came before it left the road or ended.
    pub fn progress_m(&self) -> f64 {
        self.frames.get(self.furthest_frame()).map_or(0.0, |frame| frame.tracking.distance_m)
    }

    fn drive(&mut self, course: &Course, cancelled: &dyn Fn() -> bool) -> Result<(), SimError> {
        let setup = &self.scenario.setup;
        let mut drive =
            Drive::new(course, setup, *self.start.get_or_insert_with(|| course.assumed_start()));
        self.ideal_time_s =
            drive.ideal.time_s.filter(|_| setup.vehicle.mover == crate::vehicle::Mover::Wheels);
        // Room for a typical run spares the copying as it grows. What is not used is never touched.
        let typical_s =
            2.0 * drive.ideal.time_s.unwrap_or(0.0) * f64::from(setup.conditions.laps) + 30.0;
        let mut frames =
            Vec::with_capacity(setup.conditions.frames_in(typical_s).min(Drive::MAX_FRAMES));
        while frames.len() < Drive::MAX_FRAMES {
            if frames.len() % 2048 == 0 && cancelled() {
                return Err(SimError::Cancelled);
            }
            let (frame, ending) = drive.step()?;
            frames.push(frame);
            if let Some(ending) = ending {
                (self.ending, self.errors, self.frames) =
                    (ending, Some(Errors::over(&frames)), frames.into());
                return Ok(());
            }
        }
        Err(SimError::TooLong)
    }

    /// The road that was driven.
    pub fn road(&self) -> Option<&Road> {
        self.scenario.network.road_of(self.course.as_ref()?.route.legs.first()?.segment)
    }

    /// Finished, and within the error bound.
    pub fn passed(&self) -> bool {
        let bound_m = f64::from(self.scenario.setup.conditions.error_bound);
        self.ending.outcome == Outcome::Finished
            && self.errors.is_some_and(|errors| errors.max_m <= bound_m)
    }

    /// How far past the end of an open road the car came to be.
    pub fn overshoot_m(&self) -> f64 {
        self.frames.last().map_or(0.0, |frame| frame.tracking.overshoot_m)
    }
}

impl Errors {
    fn over(frames: &[Frame]) -> Self {
        let (mut max_m, mut worst_frame, mut squares) = (0.0, 0, 0.0);
        for (index, frame) in frames.iter().enumerate() {
            let error_m = frame.tracking.offset_m.abs();
            squares += error_m * error_m;
            if error_m > max_m {
                (max_m, worst_frame) = (error_m, index);
            }
        }
        Self { max_m, rms_m: (squares / frames.len() as f64).sqrt(), worst_frame }
    }
}
