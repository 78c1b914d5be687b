//! Driving a scenario, and recording every frame.

use std::sync::Arc;

use super::{Failure, MAX_FRAMES, Recorder, Scenario, SimError, Summary};
use crate::course::{Course, Placement};
use crate::road::Road;
use crate::telemetry::oscillation::Oscillation;
use crate::telemetry::{Frame, Moment, Recording};
use crate::vehicle::Mover;

/// A run asks whether it is still wanted after so many frames. A driver file may take milliseconds over each.
const FRAMES_BETWEEN_CHECKS: usize = 128;

/// A scenario that has been driven, with every frame of it.
#[derive(Debug)]
pub struct Run {
    pub scenario: Scenario,
    /// With no path this is `None`, and there are no frames.
    pub course: Option<Arc<Course>>,
    /// `None` only if there is neither a path nor a placed car.
    pub start: Option<Placement>,
    pub frames: Recording,
    pub summary: Summary,
    pub oscillation: Oscillation,
    /// `None` for a mover with no tyres, or a car that cannot get round at all.
    pub ideal_time_s: Option<f64>,
}

/// Drives scenarios, and builds a course again only when it changes.
#[derive(Default)]
pub struct Simulator {
    last_course: Option<Arc<Course>>,
}

impl Scenario {
    /// Drives it once. A [`Simulator`] is quicker for many runs on one road.
    pub fn run(&self) -> Result<Run, SimError> {
        Simulator::default().run(self, &|| false)
    }
}

impl Simulator {
    /// One that has the course of `run` already.
    pub fn after(run: &Run) -> Self {
        Self { last_course: run.course.clone() }
    }

    /// `cancelled` is asked often, so it must be quick.
    pub fn run(
        &mut self,
        scenario: &Scenario,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Run, SimError> {
        self.last_course = scenario.course_for(&scenario.setup, self.last_course.as_ref())?;
        match &self.last_course {
            Some(course) => Run::record(scenario, course, cancelled, |_| {}),
            None => Ok(Run::with_no_path(scenario)),
        }
    }
}

impl Run {
    fn with_no_path(scenario: &Scenario) -> Self {
        Self {
            scenario: scenario.clone(),
            course: None,
            start: scenario.route.start,
            frames: Vec::new().into(),
            summary: Summary::NO_PATH,
            oscillation: Oscillation::default(),
            ideal_time_s: None,
        }
    }

    /// `before_frame` may interfere with the car, as a counterfactual does.
    pub(super) fn record(
        scenario: &Scenario,
        course: &Arc<Course>,
        cancelled: &dyn Fn() -> bool,
        before_frame: impl Fn(&mut Recorder),
    ) -> Result<Self, SimError> {
        let start = scenario.route.start.unwrap_or_else(|| course.assumed_start());
        let mut recorder = Recorder::new(course, &scenario.setup, start);
        for frame in 0..MAX_FRAMES {
            if frame % FRAMES_BETWEEN_CHECKS == 0 && cancelled() {
                return Err(SimError::Cancelled);
            }
            before_frame(&mut recorder);
            if recorder.step()? {
                let (summary, oscillation) = recorder.tally();
                let has_tyres = scenario.setup.vehicle.mover == Mover::Wheels;
                return Ok(Self {
                    scenario: scenario.clone(),
                    course: Some(course.clone()),
                    start: Some(start),
                    summary,
                    oscillation,
                    ideal_time_s: recorder.ideal_time_s().filter(|_| has_tyres),
                    frames: recorder.into_recording(),
                });
            }
        }
        Err(SimError::TooLong)
    }

    /// The frame in which the car left the road, or else the last.
    pub fn furthest_frame(&self) -> usize {
        self.summary.ending.left_at.unwrap_or(self.frames.len().saturating_sub(1))
    }

    /// One of its frames, as a driver needs it to explain itself.
    pub fn moment(&self, frame: usize) -> Option<Moment<'_>> {
        let course = self.course.as_ref()?;
        Some(Moment { course, recording: &self.frames, frame: self.frames.get(frame)? })
    }

    /// The road that was driven.
    pub fn road(&self) -> Option<&Road> {
        self.scenario.network.road_of(self.course.as_ref()?.route.legs.first()?.segment)
    }

    /// The frame that shows it at its worst: where it left the road or stopped, else its furthest from the line.
    pub fn worst_frame(&self) -> Option<&Frame> {
        let index = if self.summary.finished() {
            self.summary.errors?.worst_frame
        } else {
            self.furthest_frame()
        };
        self.frames.get(index)
    }

    /// The verdict: `None` is a pass.
    pub fn failure(&self) -> Option<Failure> {
        self.summary.failure(&self.scenario.setup.conditions)
    }

    pub fn passed(&self) -> bool {
        self.failure().is_none()
    }

    /// Why it passes or fails, where a lap may take no longer than `limit_s`.
    pub fn reason(&self, limit_s: f64) -> String {
        let conditions = &self.scenario.setup.conditions;
        let failure = self.summary.failure_within(conditions, limit_s);
        let worst = self.worst_frame().copied().unwrap_or_default();
        let at_m = worst.tracking.distance_m;
        let mut reason = match failure {
            Some(failure) => failure.reason(at_m),
            None => format!("Finishes within the bound of {} m", conditions.error_bound),
        };
        if let (Some(Failure::Unfinished { .. }), Some(course)) = (failure, &self.course) {
            let length_m = course.centre_line.length_m();
            if at_m <= length_m {
                reason += &format!(" of {length_m:.0} m");
            }
            reason += &format!(", after {:.1} s", worst.time_s);
        }
        if let Some(overshoot) = self.summary.overshoot_words()
            && !matches!(failure, Some(Failure::Overshoots { .. }))
        {
            reason += &format!(", and goes {overshoot}");
        }
        reason
    }
}
