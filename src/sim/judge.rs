//! Error, progress and endings, measured apart from the follower.

use glam::{DVec2, DVec3};

use super::{Conditions, Frame, Setup};
use crate::road::{CentreLine, Place};

/// The judge looks this far along the line, and a frame's travel more.
const REACH_M: f64 = 10.0;
/// A loop is driven this much further than its laps.
pub(super) const RUN_ON_M: f64 = 300.0;
const AFTER_LEAVING_S: f64 = 3.0;
const STALL_S: f64 = 10.0;
const LEAST_GAIN_M: f64 = 1.0;
const AT_REST_MPS: f64 = 0.1;

/// Where the car is against the road.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    /// The furthest that the car has come along the centre line, and past its end.
    pub distance_m: f64,
    /// From the centre line, positive to the right.
    pub offset_m: f64,
    /// From the nearer side of the car to the edge of the road. Negative is over it.
    pub room_m: f64,
    /// Past the end of an open road.
    pub overshoot_m: f64,
    /// The road's, in 1/m, positive to the right.
    pub curvature: f64,
    /// Positive uphill.
    pub slope_rad: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Finished,
    LeftRoad,
    Stalled,
    NoPath,
}

impl Outcome {
    pub fn title(self) -> &'static str {
        match self {
            Self::Finished => "Finished",
            Self::LeftRoad => "Left the road",
            Self::Stalled => "Stalled",
            Self::NoPath => "No path",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ending {
    pub outcome: Outcome,
    /// The first lap's on a finished loop, else the last frame's.
    pub time_s: f64,
    /// The frame in which the car left the road.
    pub left_at: Option<usize>,
}

/// The last time that the car got anywhere.
#[derive(Clone, Copy, Default)]
struct Gain {
    frame: usize,
    progress_m: f64,
    speed_mps: f64,
}

pub(super) struct Judge<'a> {
    line: &'a CentreLine,
    conditions: &'a Conditions,
    half_car_m: f64,
    pub place: Place,
    start_m: f64,
    distance_m: f64,
    on_road: bool,
    entered: bool,
    left_at: Option<usize>,
    lap_time_s: Option<f64>,
    gain: Gain,
}

impl<'a> Judge<'a> {
    pub fn new(line: &'a CentreLine, setup: &'a Setup, start: DVec3) -> Self {
        let place =
            line.nearest_around(start.truncate(), line.nearest(start).station.along_m, REACH_M);
        Self {
            line,
            conditions: &setup.conditions,
            half_car_m: f64::from(setup.vehicle.chassis_width) / 2.0,
            place,
            start_m: place.station.along_m,
            distance_m: 0.0,
            on_road: false,
            entered: false,
            left_at: None,
            lap_time_s: None,
            gain: Gain::default(),
        }
    }

    /// `step_m` is how far the car goes in a frame.
    pub fn observe(&mut self, position: DVec2, step_m: f64) -> Reading {
        self.place =
            self.line.nearest_around(position, self.place.station.along_m, REACH_M + step_m);
        let Place { station, direction, .. } = self.place;
        let away = position - station.position.truncate();
        let past_end = !self.line.closed()
            && station.along_m > self.line.length_m() - 1e-9
            && away.dot(direction.truncate()) > 0.0;
        let (offset_m, overshoot_m) = if past_end {
            (0.0, away.length())
        } else {
            (away.length().copysign(direction.truncate().perp_dot(away)), 0.0)
        };
        let to_edge_m = (station.width.right_m - offset_m).min(station.width.left_m + offset_m);
        self.on_road = to_edge_m >= 0.0;
        self.distance_m = self.distance_m.max(self.progress_m() + overshoot_m);
        Reading {
            distance_m: self.distance_m,
            offset_m,
            room_m: to_edge_m - self.half_car_m,
            overshoot_m,
            curvature: station.curvature,
            slope_rad: direction.z.clamp(-1.0, 1.0).asin(),
        }
    }

    /// Looks for the car anywhere ahead of the start, as for a log that begins further on.
    pub fn jump_to(&mut self, position: DVec3) {
        let ahead_m = self.line.nearest(position).station.along_m - self.start_m + REACH_M;
        let ahead_m =
            if self.line.closed() { ahead_m.rem_euclid(self.line.length_m()) } else { ahead_m };
        self.place.station.along_m = self.start_m + ahead_m - REACH_M;
    }

    fn progress_m(&self) -> f64 {
        self.place.station.along_m - self.start_m
    }

    /// How the run ends, if it does in this frame, which was the last one observed.
    pub fn ending(&mut self, index: usize, frame: &Frame) -> Option<Ending> {
        let (progress_m, speed_mps, ended) =
            (self.progress_m(), frame.pose.speed_mps, frame.decision.ended);
        self.entered |= self.on_road;
        if self.entered && !self.on_road {
            self.left_at.get_or_insert(index);
        }
        let lap_m = self.line.length_m();
        if self.line.closed() && progress_m >= lap_m {
            self.lap_time_s.get_or_insert(frame.time_s);
        }
        // Past the end there is no road to gain, so a long stop on ice counts by the speed it sheds.
        let stopping = ended && speed_mps <= self.gain.speed_mps - 1.0;
        if progress_m >= self.gain.progress_m + LEAST_GAIN_M || stopping {
            self.gain = Gain { frame: index, progress_m, speed_mps };
        }

        let finished = if self.line.closed() {
            progress_m >= f64::from(self.conditions.laps) * lap_m + lap_m.min(RUN_ON_M)
        } else {
            ended && progress_m >= LEAST_GAIN_M && speed_mps < AT_REST_MPS
        };
        let since = |frame: usize, time_s: f64| index - frame >= self.conditions.frames_in(time_s);
        let (outcome, time_s) = match self.left_at {
            Some(left_at) if since(left_at, AFTER_LEAVING_S) => (Outcome::LeftRoad, frame.time_s),
            None if finished => (Outcome::Finished, self.lap_time_s.unwrap_or(frame.time_s)),
            None if since(self.gain.frame, STALL_S) => (Outcome::Stalled, frame.time_s),
            _ => return None,
        };
        Some(Ending { outcome, time_s, left_at: self.left_at })
    }
}
