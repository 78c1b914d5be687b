//! Driving the cars that share one set of lanes, until all of their runs have ended.

use fearless_simd::{Level, Simd};
use rayon::prelude::*;

use super::prepared::{LaneCourse, PreparedCourse};
use super::ruler::LaneTracker;
use crate::math::{LANES, Lanes, Mask, Real};
use crate::script::FaultKind;
use crate::sim::stepper::Stepper;
use crate::sim::tally::Tally;
use crate::sim::tracker::{Locate, Tracker};
use crate::sim::{MAX_FRAMES, Setup, SimError, Trial};
use crate::telemetry::oscillation::MIN_SWING_M;
use crate::vehicle::Body;

/// A swing a little too small for a finding counts in a batch, so that a tuning keeps clear of the limit.
const SWING_M: f64 = 0.95 * MIN_SWING_M;
/// A group asks whether it is still wanted after so many frames. A driver file may take milliseconds over each.
const FRAMES_BETWEEN_CHECKS: usize = 128;

/// Says whether the work is no longer wanted.
pub type Cancelled<'a> = &'a (dyn Fn() -> bool + Sync);

/// Up to [`LANES`] setups that [share lanes](Setup::shares_lanes_with), on their course.
#[derive(Clone, Copy)]
pub struct LaneGroup<'a> {
    pub setups: &'a [&'a Setup],
    pub prepared: &'a PreparedCourse,
    /// A run that is not over by this frame is given up, as stalled.
    pub last_frame: usize,
    pub cancelled: Cancelled<'a>,
}

impl LaneGroup<'_> {
    /// A result for each setup.
    pub fn drive(&self, level: Level) -> Vec<Trial> {
        let Some(lane_course) = self.prepared.in_lanes(self.setups[0]) else {
            return self.setups.par_iter().map(|setup| self.drive_alone(setup)).collect();
        };
        let mut trials = self.drive_at(level, lane_course);
        for (trial, setup) in trials.iter_mut().zip(self.setups) {
            let fault = trial.as_ref().ok().and_then(|summary| summary.ending.fault);
            if fault.is_some_and(|fault| fault.kind == FaultKind::NeedsPrecision) {
                *trial = self.drive_alone(setup);
            }
        }
        trials
    }

    #[cfg_attr(
        not(target_arch = "x86_64"),
        expect(unused_variables, reason = "there is just one set")
    )]
    fn drive_at(&self, level: Level, lane_course: &LaneCourse) -> Vec<Trial> {
        // SSE4.2 is no faster than the plain instructions, and each set is slow to compile.
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = level.as_avx512() {
            return self.drive_in_lanes(avx512, lane_course);
        } else if let Some(avx2) = level.as_avx2() {
            return self.drive_in_lanes(avx2, lane_course);
        }
        self.drive_in_lanes(plain_instructions(), lane_course)
    }

    fn exact_tracker(&self) -> Tracker<'_> {
        Tracker::new(&self.prepared.course.centre_line, self.prepared.start.placement.position_m)
    }

    fn drive_alone(&self, setup: &Setup) -> Trial {
        let PreparedCourse { course, start, .. } = self.prepared;
        let stepper = Stepper::new(&[setup], course, &**course, *start, self.exact_tracker(), 0.0);
        let tally = Tally::new(course, start.along_m, setup, SWING_M, 0.0);
        self.drive_to_the_end::<false, _, _>(stepper, tally, 1).remove(0)
    }

    fn drive_in_lanes(&self, simd: impl Simd, lane_course: &LaneCourse) -> Vec<Trial> {
        let course = &*self.prepared.course;
        let line = &course.centre_line;
        let zero = Lanes::zero(simd);
        let cars = self.setups.len();
        // Spare lanes repeat the first cars, and nothing is made of them.
        let filled: Vec<_> = self.setups.iter().copied().cycle().take(LANES).collect();
        let start = self.prepared.start.relative_to(lane_course.origin);
        let tracker = LaneTracker::new(&lane_course.ruler, line, self.exact_tracker(), zero);
        let stepper = Stepper::new(&filled, course, lane_course, start, tracker, zero);
        let tally = Tally::new(course, start.along_m, self.setups[0], SWING_M, zero);
        if stepper.is_plain() {
            zero.vectorized(
                #[inline(always)]
                || self.drive_to_the_end::<true, _, _>(stepper, tally, cars),
            )
        } else {
            zero.vectorized(
                #[inline(always)]
                || self.drive_to_the_end::<false, _, _>(stepper, tally, cars),
            )
        }
    }

    /// Drives until the first `cars` lanes have all ended.
    #[inline(always)]
    fn drive_to_the_end<const PLAIN: bool, R: Real, T: Locate<R>>(
        &self,
        mut stepper: Stepper<R, T>,
        mut tally: Tally<R>,
        cars: usize,
    ) -> Vec<Trial> {
        let mut trials = vec![Err(SimError::TooLong); cars];
        let at_start = stepper.car.body;
        let mut driving = at_start.x_m.per_lane(|lane| lane as f64).below(cars as f64);
        for frame in 0..MAX_FRAMES {
            if frame % FRAMES_BETWEEN_CHECKS == 0 && (self.cancelled)() {
                return vec![Err(SimError::Cancelled); cars];
            }
            let runaways = stepper.runaways();
            if runaways.any() {
                for lane in (runaways & driving).lanes() {
                    trials[lane] = Err(SimError::Unstable(stepper.ending(lane).time_s));
                }
                driving = driving & !runaways;
                stepper.car.body = Body::select(runaways, at_start, stepper.car.body);
            }
            let step = stepper.step::<PLAIN>(frame, driving, None);
            tally.take(frame, &step, driving);
            let ends = if frame == self.last_frame { driving } else { driving & step.ends };
            for lane in ends.lanes() {
                trials[lane] = Ok(tally.summary(lane, &stepper, &tally.oscillation(lane)));
            }
            driving = driving & !ends;
            if !driving.any() {
                break;
            }
        }
        trials
    }
}

#[cfg(target_arch = "x86_64")]
fn plain_instructions() -> impl Simd {
    Level::baseline().as_sse2().expect("it is part of x86-64")
}

#[cfg(target_arch = "aarch64")]
fn plain_instructions() -> impl Simd {
    Level::baseline().as_neon().expect("it is part of AArch64")
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn plain_instructions() -> impl Simd {
    fearless_simd::Fallback::new()
}
