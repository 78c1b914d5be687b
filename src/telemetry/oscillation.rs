//! What counts as weaving and as pedal chatter. Findings and Auto-tune both go by this.

use std::f64::consts::PI;

use crate::course::Conditions;
use crate::math::Real;
use crate::road::CentreLine;

/// An offset must turn back by this much to count as a swing, for a full-size car.
pub const MIN_SWING_M: f64 = 0.15;
/// So many of the car's own swings in a row are weaving.
const SWINGS_IN_A_BOUT: usize = 4;
/// A swing that takes longer than this follows the road, and is not the car's own.
const MAX_SWING_S: f64 = 4.0;
/// A car that turns further than this in one swing is circling.
const MAX_SWING_RAD: f64 = 0.75 * PI;
/// If the road's curvature changes by more than this, in 1/m, the road may have caused the swing.
const MAX_CURVATURE_CHANGE: f64 = 0.003;
/// More brakings than this within [`CHATTER_S`] are chatter.
const MAX_BRAKINGS: usize = 5;
pub const CHATTER_S: f64 = 3.0;

/// A place where the car's offset from the line turns back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TurningPoint {
    pub frame: usize,
    /// Along the centre line, from its first point.
    pub along_m: f64,
    pub yaw_rad: f64,
}

/// The move from one turning point to the next, by their frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swing {
    pub from: usize,
    pub to: usize,
}

/// A frame in which the brake goes on, and many more follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chatter {
    pub frame: usize,
    /// How often the brake goes on within [`CHATTER_S`] from there.
    pub brakings: usize,
}

/// Where a run weaves, and where its pedals chatter.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Oscillation {
    /// Each bout has four or more swings in a row.
    pub weaving: Vec<Vec<Swing>>,
    pub chatter: Vec<Chatter>,
}

impl Oscillation {
    /// How many swings there were too many.
    pub fn excess_swings(&self) -> usize {
        self.weaving.iter().map(|bout| bout.len() + 1 - SWINGS_IN_A_BOUT).sum()
    }
}

/// The bouts of weaving among the turning points of a run. `car_size` is against a full-size car.
pub fn weaving(
    points: &[TurningPoint],
    line: &CentreLine,
    conditions: &Conditions,
    car_size: f64,
) -> Vec<Vec<Swing>> {
    let curvature_change = |from: &TurningPoint, to: &TurningPoint| {
        let mut low = f64::INFINITY;
        let mut high = f64::NEG_INFINITY;
        for curvature in line.curvatures([from.along_m, to.along_m]) {
            low = low.min(curvature);
            high = high.max(curvature);
        }
        high - low
    };
    let own_swing = |[from, to]: &[TurningPoint; 2]| {
        let is_own = to.frame - from.frame < conditions.frames_in(MAX_SWING_S)
            && (to.yaw_rad - from.yaw_rad).wrap_angle().abs() < MAX_SWING_RAD
            && curvature_change(from, to) * car_size < MAX_CURVATURE_CHANGE;
        is_own.then_some(Swing { from: from.frame, to: to.frame })
    };
    let swings: Vec<_> = points.array_windows().map(own_swing).collect();
    let bouts = swings.split(Option::is_none).filter(|bout| bout.len() >= SWINGS_IN_A_BOUT);
    bouts.map(|bout| bout.iter().flatten().copied().collect()).collect()
}

/// The chatter among the frames in which the brake goes on, which are in order.
pub fn chatter(brake_onsets: &[usize], conditions: &Conditions) -> Vec<Chatter> {
    let window = conditions.frames_in(CHATTER_S);
    let from_onset = |(index, &frame): (usize, &usize)| {
        let brakings = brake_onsets[index..].partition_point(|&onset| onset <= frame + window);
        Chatter { frame, brakings }
    };
    let onsets = brake_onsets.iter().enumerate().map(from_onset);
    onsets.filter(|chatter| chatter.brakings > MAX_BRAKINGS).collect()
}
