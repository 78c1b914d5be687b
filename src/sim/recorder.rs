//! One car on a course, a recorded frame at a time.

use glam::DVec2;

use super::start::StartState;
use super::stepper::{Step, Stepper};
use super::tally::Tally;
use super::tracker::Tracker;
use super::{MAX_FRAMES, Setup, SimError, Summary};
use crate::course::{Course, Placement};
use crate::road::{CentreLine, Station};
use crate::telemetry::oscillation::{MIN_SWING_M, Oscillation};
use crate::telemetry::{Frame, Recording, SignalSpec};
use crate::vehicle::{IdealLap, Limits};

/// Steps one car, and keeps all that happens to it.
pub struct Recorder<'a> {
    setup: &'a Setup,
    line: &'a CentreLine,
    stepper: Stepper<'a, f64, Tracker<'a>>,
    tally: Tally<'a, f64>,
    limits: Limits,
    ideal: IdealLap,
    travelled_m: f64,
    frames: Vec<Frame>,
    driver_signals: Vec<&'static SignalSpec>,
    driver_rows: Vec<f64>,
}

impl<'a> Recorder<'a> {
    pub fn new(course: &'a Course, setup: &'a Setup, placement: Placement) -> Self {
        let line = &*course.centre_line;
        let start = StartState::on(course, placement);
        let tracker = Tracker::new(line, placement.position_m);
        let limits = setup.limits(&course.surroundings);
        let ideal = IdealLap::new(line, tracker.place.edge, &limits);
        let driver_signals = setup.tuning.recorded();
        // Room for a typical run spares the copying as it grows. What is not used is never touched.
        let typical_s = 3.0 * ideal.time_s.unwrap_or(0.0) * f64::from(setup.conditions.laps) + 30.0;
        let typical_frames = setup.conditions.frames_in(typical_s).min(MAX_FRAMES);
        Self {
            setup,
            line,
            stepper: Stepper::new(&[setup], course, course, start, tracker, 0.0),
            tally: Tally::new(course, start.along_m, setup, MIN_SWING_M, 0.0),
            limits,
            ideal,
            travelled_m: 0.0,
            frames: Vec::with_capacity(typical_frames),
            driver_rows: Vec::with_capacity(typical_frames * driver_signals.len()),
            driver_signals,
        }
    }

    /// The time of the fastest lap that the car's grip and power allow.
    pub fn ideal_time_s(&self) -> Option<f64> {
        self.ideal.time_s
    }

    /// The frames so far.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// Tells the driver of a speed limit, and keeps the car to it whether or not the driver does.
    pub(super) fn hold_speed(&mut self, limit_mps: f64) {
        self.stepper.controller.limit_speed(0, limit_mps, true);
        let body = &mut self.stepper.car.body;
        body.forward_mps = body.forward_mps.min(limit_mps);
    }

    /// It has a function of its own, so that the plain step stays small.
    #[inline(never)]
    fn eventful_step(&mut self) -> Step<f64> {
        self.stepper.step::<false>(self.frames.len(), true, Some(&mut self.driver_rows))
    }

    /// Records the next frame, and says whether the run ends with it. It can be driven on regardless.
    #[inline(always)]
    pub fn step(&mut self) -> Result<bool, SimError> {
        let index = self.frames.len();
        let time_s = self.stepper.now / f64::from(self.setup.conditions.frame_rate);
        let body = self.stepper.car.body;
        if self.stepper.runaways() {
            return Err(SimError::Unstable(time_s));
        }
        let step = if self.stepper.is_plain() {
            self.stepper.step::<true>(index, true, Some(&mut self.driver_rows))
        } else {
            self.eventful_step()
        };
        self.tally.take(index, &step, true);

        let Stepper { tracker, car, .. } = &self.stepper;
        let edge_start_m = self.line.stations()[tracker.place.edge].along_m;
        let within_lap = Station { along_m: edge_start_m, ..tracker.place.station };
        let frame = Frame {
            index,
            time_s,
            dt_s: step.dt_s,
            pose: step.pose,
            body,
            travelled_m: self.travelled_m,
            tracking: tracker.tracking(
                &step.projection,
                step.deviation_m,
                step.error.counted_m,
                self.setup.vehicle.chassis_width,
            ),
            local: self.stepper.local_conditions(),
            decision: step.decision,
            ideal_speed_mps: self.ideal.speed_mps(&tracker.place),
            grip_speed_mps: self.limits.grip_speed_mps(&within_lap),
            response: step.response,
            stance: step.stance,
            gap: None,
        };
        self.travelled_m += frame.position().distance(DVec2::new(car.body.x_m, car.body.y_m));
        self.frames.push(frame);
        Ok(step.ends)
    }

    /// The figures of a run that has just ended.
    pub(super) fn tally(&self) -> (Summary, Oscillation) {
        let oscillation = self.tally.oscillation(0);
        (self.tally.summary(0, &self.stepper, &oscillation), oscillation)
    }

    pub fn into_recording(mut self) -> Recording {
        Recording::new(self.frames, self.driver_signals, self.driver_rows)
            .with_drawings(self.stepper.take_drawings())
    }
}
