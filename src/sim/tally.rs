//! Folding frames into figures, for a recorded run and for a batch alike.

use super::stepper::{Step, Stepper};
use super::tracker::Locate;
use super::{Setup, Summary};
use crate::course::Course;
use crate::math::{GRAVITY, Mask, Real};
use crate::telemetry::Errors;
use crate::telemetry::oscillation::{self, Oscillation, TurningPoint};

/// The running totals of one car, or of a car in each lane.
pub struct Tally<'a, R: Real> {
    course: &'a Course,
    /// How far along its centre line the cars started.
    start_m: f64,
    /// Any lane's. They share all that is read from it.
    setup: &'a Setup,
    frames: usize,
    worst_m: R,
    worst_frame: R,
    worst_settled_m: R,
    /// The sum of the squares of the errors.
    squares_m2: R,
    sideways_mps2: R,
    tipped_frames: R,
    /// The steering of the last frame, and the sum of its moves either way.
    steer: R,
    steering_travel: R,
    /// The cars that braked in the last frame.
    braking: R::Mask,
    swing: SwingState<R>,
    /// These are rare, and so are kept for each lane apart.
    turning_points: Vec<Vec<TurningPoint>>,
    brake_onsets: Vec<Vec<usize>>,
}

/// The swing that each car is in.
struct SwingState<R> {
    /// The offset must turn back by this much to end it.
    min_swing_m: f64,
    /// 1 to the right, -1 to the left, and 0 until the first swing.
    direction: R,
    /// The furthest that it has gone, and the frame, the progress and the yaw there.
    extreme_m: R,
    frame: R,
    progress_m: R,
    yaw_rad: R,
}

impl<'a, R: Real> Tally<'a, R> {
    /// `min_swing_m` is for a full-size car.
    pub fn new(
        course: &'a Course,
        start_m: f64,
        setup: &'a Setup,
        min_swing_m: f64,
        zero: R,
    ) -> Self {
        Self {
            course,
            start_m,
            setup,
            frames: 0,
            worst_m: zero,
            worst_frame: zero,
            worst_settled_m: zero,
            squares_m2: zero,
            sideways_mps2: zero,
            tipped_frames: zero,
            steer: zero,
            steering_travel: zero,
            // A brake that is on from the first frame has no onset.
            braking: !zero.above(0.0),
            swing: SwingState {
                min_swing_m: min_swing_m * f64::from(setup.vehicle.size()),
                direction: zero,
                extreme_m: zero,
                frame: zero,
                progress_m: zero,
                yaw_rad: zero,
            },
            turning_points: vec![Vec::new(); R::LANES],
            brake_onsets: vec![Vec::new(); R::LANES],
        }
    }

    /// Adds a frame. The figures of a car that is no longer `driving` mean nothing.
    #[inline(always)]
    pub fn take(&mut self, frame: usize, step: &Step<R>, driving: R::Mask) {
        let offset_m = step.deviation_m;
        let error_m = step.error.counted_m;
        let now = offset_m.constant(frame as f64);
        self.frames = frame + 1;
        self.worst_frame = self.worst_frame.max(now.only_if(self.worst_m.less(error_m)));
        self.worst_m = self.worst_m.max(error_m);
        self.worst_settled_m = self.worst_settled_m.max(step.error.settled_m);
        self.squares_m2 = error_m.mul_add(error_m, self.squares_m2);
        let own_pull_mps2 = step.response.tyres.sideways_mps2.abs().only_if(!step.shoved);
        self.sideways_mps2 = self.sideways_mps2.max(own_pull_mps2);

        let steer = step.decision.commands.steer;
        self.steering_travel = self.steering_travel + (steer - self.steer).abs();
        self.steer = steer;

        let tipped = step.stance.has_tipped();
        if tipped.any() {
            self.tipped_frames = self.tipped_frames + now.constant(1.0).only_if(tipped);
        }

        let following = driving & !step.decision.ended;
        let braking = step.decision.commands.brake.above(0.0);
        for lane in (braking & !self.braking & following).lanes() {
            self.brake_onsets[lane].push(frame);
        }
        self.braking = braking;

        if frame == 0 {
            self.swing.extreme_m = offset_m;
        }
        let moved_m = offset_m - self.swing.extreme_m;
        let goes_further = (moved_m * self.swing.direction).above(0.0);
        let turns_back = !goes_further & moved_m.abs().above(self.swing.min_swing_m);
        for lane in (turns_back & following).lanes() {
            let point = self.extreme_of(lane);
            self.turning_points[lane].push(point);
        }
        let swing = &mut self.swing;
        let is_extreme = goes_further | turns_back;
        swing.direction.set_if(turns_back, moved_m.constant(1.0).copysign(moved_m));
        swing.extreme_m.set_if(is_extreme, offset_m);
        swing.frame.set_if(is_extreme & following, now);
        swing.progress_m.set_if(is_extreme & following, step.projection.progress_m);
        swing.yaw_rad.set_if(is_extreme & following, step.pose.yaw_rad);
    }

    #[inline(never)]
    fn extreme_of(&self, lane: usize) -> TurningPoint {
        TurningPoint {
            frame: self.swing.frame.lane(lane) as usize,
            along_m: self.start_m + self.swing.progress_m.lane(lane),
            yaw_rad: self.swing.yaw_rad.lane(lane),
        }
    }

    /// Of a car whose last frame was the last one taken.
    #[inline(never)]
    pub fn oscillation(&self, lane: usize) -> Oscillation {
        let Setup { conditions, vehicle, .. } = self.setup;
        let mut points = self.turning_points[lane].clone();
        points.push(self.extreme_of(lane));
        Oscillation {
            weaving: oscillation::weaving(
                &points,
                &self.course.centre_line,
                conditions,
                vehicle.size().into(),
            ),
            chatter: oscillation::chatter(&self.brake_onsets[lane], conditions),
        }
    }

    /// Of that same car.
    #[inline(never)]
    pub fn summary(
        &self,
        lane: usize,
        stepper: &Stepper<R, impl Locate<R>>,
        oscillation: &Oscillation,
    ) -> Summary {
        let errors = Errors {
            max_m: self.worst_m.lane(lane),
            rms_m: (self.squares_m2.lane(lane) / self.frames as f64).sqrt(),
            worst_frame: self.worst_frame.lane(lane) as usize,
            settled_m: self.worst_settled_m.lane(lane),
        };
        Summary {
            ending: stepper.ending(lane),
            frames: self.frames,
            searches: stepper.tracker.searches(lane),
            errors: Some(errors),
            progress_m: stepper.judge.progress_m(lane),
            overshoot_m: stepper
                .tracker
                .max_overshoot_m(lane)
                .only_if(stepper.judge.counts_overshoot()),
            join: stepper.joining.join(lane),
            sliver: self.course.sliver(self.start_m),
            sideways_g: self.sideways_mps2.lane(lane) / GRAVITY,
            steering_travel: self.steering_travel.lane(lane),
            tipping: if self.setup.car().knows_its_height() {
                self.tipped_frames.lane(lane) as usize
            } else {
                0
            },
            weaving: oscillation.excess_swings(),
            chatter: oscillation.chatter.len(),
        }
    }
}
