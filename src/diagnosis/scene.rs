//! A run as the detectors see it, and the ways of looking at it that they share.

use std::ops::Range;

use super::{Finding, FindingKind, Severity};
use crate::course::{Conditions, Course, Placement, RouteChoice, Stretch};
use crate::math::SpeedUnit;
use crate::telemetry::{Ending, Frame, Recording};
use crate::vehicle::VehicleParams;

/// For a full-size car, chords of this length are too long for noise in the road's points to show.
const CHORD_M: f64 = 12.0;
/// For a full-size car, a road with less curvature than this, in 1/m, is straight.
const MIN_BEND: f64 = 0.003;
/// An episode is charged with the error of so many seconds after it.
const AFTERMATH_S: f64 = 2.0;

/// A run that has frames.
pub struct Scene<'a> {
    pub course: &'a Course,
    pub choice: &'a RouteChoice,
    /// With its parts on.
    pub car: &'a VehicleParams,
    pub conditions: &'a Conditions,
    pub start: Placement,
    /// Every frame.
    pub recording: &'a Recording,
    /// Up to leaving the road or reaching the end. What follows either explains nothing.
    pub frames: &'a [Frame],
    pub ending: Ending,
    pub passed: bool,
    /// That in which messages give speeds.
    pub unit: SpeedUnit,
}

/// One place where something happens.
#[derive(Clone, Copy, Debug)]
pub struct Episode {
    pub frame: usize,
    /// The worst error that it led to.
    pub harm_m: f64,
}

/// Whole metres, unless it is so short that they would say nothing.
pub fn metres(length_m: f64) -> String {
    format!("{length_m:.*} m", usize::from(length_m < 3.0))
}

impl Scene<'_> {
    pub fn bound_m(&self) -> f64 {
        self.conditions.error_bound.into()
    }

    /// The car against a full-size one, which scales every length that a detector goes by.
    pub fn size(&self) -> f64 {
        self.car.size().into()
    }

    /// How far along the centre line the run began.
    pub fn start_m(&self) -> f64 {
        self.recording[0].tracking.along_m
    }

    /// A speed as a message gives it.
    pub fn speed(&self, speed_mps: f64) -> String {
        self.unit.text(speed_mps, 0)
    }

    /// The number of frames in a time, which is one at least.
    pub fn frames_in(&self, time_s: f64) -> usize {
        self.conditions.frames_in(time_s).max(1)
    }

    /// The first frame in which the car has come so far from its start, else the last.
    pub fn frame_at(&self, distance_m: f64) -> usize {
        self.recording.reaching(distance_m, |frame| frame.tracking.distance_m)
    }

    /// The centre line's curvature at a place, measured between chords.
    fn chord_curvature(&self, along_m: f64) -> f64 {
        let chord_m = CHORD_M * self.size();
        let [before, here, after] = [-chord_m, 0.0, chord_m]
            .map(|by_m| self.course.centre_line.at(along_m + by_m).station.position.truncate());
        (here - before).perp_dot(after - here) / chord_m.powi(3)
    }

    /// The sharpest that the centre line bends around a place, noise aside.
    pub fn coarse_curvature(&self, along_m: f64) -> f64 {
        let around = [-CHORD_M, 0.0, CHORD_M]
            .map(|by_m| self.chord_curvature(along_m + by_m * self.size()).abs());
        around.into_iter().fold(0.0, f64::max)
    }

    /// The curvature of the bend that the car is in or, on a straight, is about to enter.
    /// Noise is no bend.
    pub fn bend(&self, frame: &Frame) -> Option<f64> {
        let along_m = frame.tracking.along_m;
        let here = frame.tracking.curvature;
        let by_chords = self.chord_curvature(along_m);
        let is_bend = |curvature: f64| curvature.abs() * self.size() > MIN_BEND;
        if is_bend(here) && (is_bend(by_chords) || is_bend(self.coarse_curvature(along_m))) {
            Some(here)
        } else {
            is_bend(by_chords).then_some(by_chords)
        }
    }

    /// The sharpest curvature that the car has to take in a frame, whichever way it turns. That
    /// includes a bend which it cuts across, and one that it leaves the road just short of.
    pub fn curvature_met(&self, frame: &Frame) -> f64 {
        let here = frame.tracking.curvature.abs();
        let from_m = self.recording[frame.index.saturating_sub(1)].tracking.along_m;
        let mut to_m = frame.tracking.along_m;
        if self.ending.left_at == Some(frame.index) {
            to_m += CHORD_M * self.size();
        } else if to_m - from_m < 2.0 * frame.pose.speed_mps * frame.dt_s + self.size() {
            return here;
        }
        self.course.centre_line.curvatures([from_m, to_m]).map(f64::abs).fold(here, f64::max)
    }

    /// How far the car is toward the inside of its bend. Zero on a straight.
    pub fn inside_m(&self, frame: &Frame) -> f64 {
        self.bend(frame).map_or(0.0, |curvature| frame.tracking.deviation_m * curvature.signum())
    }

    /// The spans of frames in which `holds`, joined across gaps of up to `gap_s`.
    pub fn spans(&self, gap_s: f64, holds: impl Fn(&Frame) -> bool) -> Vec<Range<usize>> {
        let gap = self.frames_in(gap_s);
        let mut spans: Vec<Range<usize>> = Vec::new();
        for &Frame { index, .. } in self.frames.iter().filter(|frame| holds(frame)) {
            match spans.last_mut() {
                Some(last) if index - last.end <= gap => last.end = index + 1,
                _ => spans.push(index..index + 1),
            }
        }
        spans
    }

    /// The first frame of a span in which `value` is highest.
    pub fn peak(&self, frames: Range<usize>, value: impl Fn(&Frame) -> f64) -> usize {
        let values = frames.clone().rev().map(|index| (index, value(&self.frames[index])));
        values.max_by(|(_, a), (_, b)| a.total_cmp(b)).map_or(frames.start, |(index, _)| index)
    }

    /// Something at `frame`, charged with the error from there until a little after `until`.
    pub fn episode(&self, frame: usize, until: usize) -> Episode {
        let until = until + self.frames_in(AFTERMATH_S);
        let charged = self.recording.iter().take(until).skip(frame);
        Episode { frame, harm_m: charged.map(Frame::error_m).fold(0.0, f64::max) }
    }

    /// Something that lies on the road, at a distance along the centre line. It does no harm if
    /// the car never gets there, and it is `None` if it is behind the car for good.
    pub fn episode_along(&self, along_m: f64) -> Option<Episode> {
        const BEHIND_M: f64 = 5.0;
        const AROUND_M: f64 = 10.0;
        let line = &self.course.centre_line;
        let mut ahead_m = along_m - self.start_m();
        if line.closed() {
            ahead_m = ahead_m.rem_euclid(line.length_m());
        } else if ahead_m <= -BEHIND_M {
            return None;
        }
        let reached = self.recording.last()?.tracking.distance_m > ahead_m - 2.0 * AROUND_M;
        let around =
            self.episode(self.frame_at(ahead_m - AROUND_M), self.frame_at(ahead_m + AROUND_M));
        let harm_m = if reached { around.harm_m } else { 0.0 };
        Some(Episode { frame: self.frame_at(ahead_m), harm_m })
    }

    /// One finding for all the episodes, which `message` tells by the frame of the most harmful.
    /// It is a warning if any of them broke the bound.
    pub fn grouped(
        &self,
        kind: FindingKind,
        episodes: impl IntoIterator<Item = Episode>,
        message: impl FnOnce(usize) -> String,
    ) -> Option<Finding> {
        let mut episodes: Vec<_> = episodes.into_iter().collect();
        let worst = *episodes.iter().rev().max_by(|a, b| a.harm_m.total_cmp(&b.harm_m))?;
        let mut severity = Severity::Note;
        if worst.harm_m > self.bound_m() {
            severity = Severity::Warning;
            episodes.retain(|episode| episode.harm_m > self.bound_m());
        }
        let repeats = match episodes.len() {
            1 => String::new(),
            count => format!(" (the worst of {count} places)"),
        };
        let message = format!("{}{}{repeats}.", message(worst.frame), self.in_zone(worst.frame));
        Some(Finding {
            frames: episodes.iter().map(|episode| episode.frame).collect(),
            ..Finding::new(kind, severity, worst.frame, message)
        })
    }

    /// The stretch of road that the car has reached in a frame.
    pub fn stretch_of(&self, frame: &Frame) -> &Stretch {
        let along_m = self.start_m() + frame.tracking.distance_m;
        self.course.surroundings.stretch_at(self.course.centre_line.within_lap(along_m))
    }

    /// Words for the painted zone that a frame is in, or has just left. They are empty if there is none.
    pub fn in_zone(&self, index: usize) -> String {
        let zones = &self.course.surroundings.zones;
        if zones.is_empty() {
            return String::new();
        }
        let painted = |frame: &Frame| {
            let Stretch { friction, limit_mps, .. } = *self.stretch_of(frame);
            let zone = friction.map(|set| set.zone).or(limit_mps.map(|set| set.zone))?;
            Some(&zones[zone]).filter(|placed| !placed.posted)
        };
        for frame in self.recording[..=index].iter().rev().take(self.frames_in(AFTERMATH_S)) {
            if let Some(placed) = painted(frame) {
                let place = if frame.index == index { "in" } else { "just after" };
                let effect = placed.zone.effect(self.unit);
                return format!(", {place} the zone \"{}\" ({effect})", placed.zone.name);
            }
        }
        String::new()
    }
}
