//! What went wrong in a run and why, in plain sentences with the run's own numbers.

mod ending;
mod road;
mod speed;
mod steering;
mod world;

use std::ops::Range;

use serde::Serialize;

use super::Remedy;
use crate::math::SpeedUnit;
use crate::sim::{Course, Frame, Run, Setup};

/// These two, in metres and 1/m, are for a full-size car.
const CHORD_M: f64 = 12.0;
const MIN_BEND: f64 = 0.003;

/// In the order of cause before effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    NoRoadInReach,
    NoRoute,
    TooFewPoints,
    TrackTooSmall,
    StartsAtEnd,
    WrongDirection,
    SplineOvershoot,
    TooTight,
    ProgressLag,
    Circling,
    Upset,
    PreviewGap,
    LateBraking,
    Weaving,
    GripExceeded,
    CornerCutting,
    CurvatureNoise,
    Strays,
    PedalChatter,
    SeamSpike,
    Speeding,
    IllegalRoute,
    JunctionChoice,
    Collided,
    Blocked,
    LeftRoad,
    Stalled,
    OvershootsEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    pub kind: Kind,
    pub severity: Severity,
    pub message: String,
    /// Where it is worst.
    pub frame: usize,
    /// Every place where it happens, that one included.
    pub frames: Vec<usize>,
    /// What helps where no stock parameter can.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub advice: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remedy: Option<Remedy>,
}

impl Finding {
    pub fn does_harm(&self) -> bool {
        self.severity != Severity::Note
    }
}

impl Kind {
    pub fn title(self) -> &'static str {
        match self {
            Self::NoRoadInReach => "No road in reach",
            Self::NoRoute => "No legal route",
            Self::TrackTooSmall => "Track too small",
            Self::TooFewPoints => "Too few points",
            Self::StartsAtEnd => "Starts at the end",
            Self::WrongDirection => "Wrong direction",
            Self::SplineOvershoot => "Spline overshoot",
            Self::TooTight => "Too tight",
            Self::ProgressLag => "Progress lag",
            Self::Circling => "Circling",
            Self::PreviewGap => "Preview gap",
            Self::LateBraking => "Late braking",
            Self::GripExceeded => "Grip exceeded",
            Self::Weaving => "Weaving",
            Self::CornerCutting => "Corner cutting",
            Self::Strays => "Off line",
            Self::CurvatureNoise => "Curvature noise",
            Self::PedalChatter => "Pedal chatter",
            Self::SeamSpike => "Seam spike",
            Self::JunctionChoice => "Junction choice",
            Self::LeftRoad => "Left the road",
            Self::Stalled => "Stalled",
            Self::Upset => "Upset",
            Self::IllegalRoute => "Against the traffic",
            Self::Speeding => "Over the limit",
            Self::Collided => "Collided",
            Self::Blocked => "Stopped for an obstacle",
            Self::OvershootsEnd => "Overshoots the end",
        }
    }

    fn advice(self) -> Option<&'static str> {
        Some(match self {
            Self::NoRoadInReach => "Put the car nearer to a control point, or add one beside it.",
            Self::NoRoute => {
                "Move one of them: it may be on the wrong side of a one-way road or a forbidden turn, or on a road that is not joined to the rest."
            }
            Self::TrackTooSmall => "No tuning can help. Use the small car: --vehicle rc10.",
            Self::TooFewPoints => "Add a point to the road.",
            Self::StartsAtEnd | Self::WrongDirection => {
                "Move or turn the car, or use the DirectionFromHeading upgrade."
            }
            Self::SplineOvershoot => {
                "Space the road's points evenly, or use the Resampling upgrade."
            }
            Self::TooTight => "No tuning can help: widen the bend, or give the car more lock.",
            Self::ProgressLag => "The UnlimitedProgress upgrade cures it at any frame rate.",
            Self::PreviewGap | Self::LateBraking => {
                "The BrakingDistanceLimit upgrade brakes for every bend in time."
            }
            Self::CornerCutting => "The FeedForward upgrade stops the early turn-in.",
            Self::CurvatureNoise => {
                "Smooth the road, or use the SteadyCurvature upgrade with a long span."
            }
            Self::Collided => "The Avoidance upgrade slows, stops or passes.",
            Self::Speeding => "Raise DecelRate and ThrottleGain, or begin the zone sooner.",
            Self::SeamSpike => "The NoSeam upgrade removes the joint.",
            Self::JunctionChoice => {
                "To take another branch, start elsewhere or change the order of the segments."
            }
            Self::OvershootsEnd => "Leave room past the end, or use the StopAtEnd upgrade.",
            _ => return None,
        })
    }
}

/// A run that has frames, and the ways of looking at it that the detectors share.
struct Scene<'a> {
    run: &'a Run,
    course: &'a Course,
    /// With the parts on its vehicle.
    setup: &'a Setup,
    /// How far along the centre line the run began.
    start_m: f64,
    /// Up to leaving the road or reaching the end. What follows either explains nothing.
    frames: &'a [Frame],
    bound_m: f64,
    unit: SpeedUnit,
    /// The car against a full-size one, which scales every length that a detector goes by.
    size: f64,
    /// The first frame within the bound. A car that is put beside the line is not at fault for that.
    on_line_from: usize,
}

/// One place where something happens.
struct Episode {
    frame: usize,
    /// The worst error that it led to.
    harm_m: f64,
}

/// Whole metres, unless it is so short that they would say nothing.
fn metres(length_m: f64) -> String {
    format!("{length_m:.*} m", usize::from(length_m < 3.0))
}

fn finding(kind: Kind, severity: Severity, frame: usize, message: String) -> Finding {
    Finding {
        kind,
        severity,
        message,
        frame,
        frames: vec![frame],
        advice: kind.advice(),
        remedy: None,
    }
}

impl Scene<'_> {
    fn speed(&self, speed_mps: f64) -> String {
        self.unit.text(speed_mps, 0)
    }

    fn frames_in(&self, time_s: f64) -> usize {
        self.setup.conditions.frames_in(time_s).max(1)
    }

    fn along_m(&self, frame: &Frame) -> f64 {
        self.course.path.distance_m(frame.decision.index as usize)
    }

    /// The path's curvature at a place, by chords too long for noise to show.
    fn chord_curvature(&self, along_m: f64) -> f64 {
        let chord_m = CHORD_M * self.size;
        let [a, b, c] = [-chord_m, 0.0, chord_m]
            .map(|by_m| self.course.path.point_at(along_m + by_m).truncate());
        (b - a).perp_dot(c - b) / chord_m.powi(3)
    }

    /// The sharpest that the path bends around a place, noise aside.
    fn coarse_curvature(&self, along_m: f64) -> f64 {
        let around = [-CHORD_M, 0.0, CHORD_M]
            .map(|by_m| self.chord_curvature(along_m + by_m * self.size).abs());
        around.into_iter().fold(0.0, f64::max)
    }

    /// The bend that the car is in or, on a straight, is about to enter. Noise is no bend.
    fn bend(&self, frame: &Frame) -> Option<f64> {
        let along_m = self.along_m(frame);
        let (by_chords, here) = (self.chord_curvature(along_m), frame.tracking.curvature);
        let is_bend = |curvature: f64| curvature.abs() * self.size > MIN_BEND;
        if is_bend(here) && (is_bend(by_chords) || is_bend(self.coarse_curvature(along_m))) {
            Some(here)
        } else {
            is_bend(by_chords).then_some(by_chords)
        }
    }

    /// The stretches in which `holds`, joined across gaps of up to `gap_s`.
    fn stretches(&self, gap_s: f64, holds: impl Fn(&Frame) -> bool) -> Vec<Range<usize>> {
        let (mut stretches, gap) = (Vec::<Range<usize>>::new(), self.frames_in(gap_s));
        for (index, _) in self.frames.iter().enumerate().filter(|(_, frame)| holds(frame)) {
            match stretches.last_mut() {
                Some(last) if index - last.end <= gap => last.end = index + 1,
                _ => stretches.push(index..index + 1),
            }
        }
        stretches
    }

    /// The frame of a stretch in which `value` is highest.
    fn peak(&self, frames: Range<usize>, value: impl Fn(&Frame) -> f64) -> usize {
        let values = frames.clone().rev().map(|index| (index, value(&self.frames[index])));
        values.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(frames.start, |(index, _)| index)
    }

    /// Something at `frame`, charged with the error from there until two seconds after `until`.
    fn episode(&self, frame: usize, until: usize) -> Episode {
        let after = self
            .run
            .frames
            .iter()
            .take(until + self.frames_in(2.0))
            .skip(frame.max(self.on_line_from));
        Episode {
            frame,
            harm_m: after.map(|frame| frame.tracking.offset_m.abs()).fold(0.0, f64::max),
        }
    }

    /// One finding for all the episodes, told by the most harmful. Severity follows harm.
    fn grouped(
        &self,
        kind: Kind,
        mut episodes: Vec<Episode>,
        message: impl FnOnce(usize) -> String,
    ) -> Option<Finding> {
        let worst = episodes.iter().rev().max_by(|a, b| a.harm_m.total_cmp(&b.harm_m))?;
        let (frame, harmful) = (worst.frame, worst.harm_m > self.bound_m);
        episodes.retain(|episode| !harmful || episode.harm_m > self.bound_m);
        let repeats = match episodes.len() {
            1 => String::new(),
            count => format!(" (the worst of {count} places)"),
        };
        let severity = if harmful { Severity::Warning } else { Severity::Note };
        let frames = episodes.iter().map(|episode| episode.frame).collect();
        Some(Finding {
            frames,
            ..finding(
                kind,
                severity,
                frame,
                format!("{}{}{repeats}.", message(frame), self.in_zone(frame)),
            )
        })
    }
}

/// Whatever does harm comes first, and among those a cause comes before its effects.
pub fn findings(run: &Run) -> Vec<Finding> {
    findings_in(run, SpeedUnit::default())
}

/// The same, with their speeds in this unit.
pub fn findings_in(run: &Run, unit: SpeedUnit) -> Vec<Finding> {
    let Some(course) = &run.course else { return vec![ending::no_path(run)] };
    let setup = &Setup {
        vehicle: run.scenario.setup.car().into_owned(),
        parts: Vec::new(),
        ..run.scenario.setup.clone()
    };
    let (all, start) = (&run.frames[..], run.start.unwrap_or_else(|| course.assumed_start()));
    let bound_m = setup.conditions.error_bound.into();
    let end = run
        .ending
        .left_at
        .map_or(all.len(), |left_at| left_at + 1)
        .min(all.partition_point(|frame| !frame.decision.ended));
    let on_line_from =
        all.iter().position(|frame| frame.tracking.offset_m.abs() <= bound_m).unwrap_or(0);
    let scene = Scene {
        run,
        course,
        setup,
        start_m: course.centre_line.nearest(start.position_m).station.along_m,
        frames: &all[..end],
        bound_m,
        unit,
        size: setup.vehicle.size().into(),
        on_line_from,
    };

    let detectors = [
        road::track_too_small,
        road::bad_start,
        road::against_the_traffic,
        road::spline_overshoot,
        road::too_tight,
        road::junction_choice,
        steering::progress_lag,
        steering::circling,
        steering::weaving,
        steering::corner_cutting,
        speed::grip_exceeded,
        speed::curvature_noise,
        speed::pedal_chatter,
        speed::seam_spike,
        world::speeding,
    ];
    let mut found: Vec<_> = detectors
        .iter()
        .filter_map(|detect| detect(&scene))
        .chain(speed::too_fast(&scene))
        .chain(world::upsets(&scene))
        .collect();
    // A follower that believes in grip which is not there slides however well it brakes.
    let deceived = |finding: &Finding| {
        f64::from(setup.follower.lateral_friction)
            > setup.vehicle.grip_g(all[finding.frame].local.friction)
    };
    // A slide takes a car wide, so it is not why one left on the inside.
    let cut_off =
        run.ending.left_at.is_some_and(|left_at| steering::inside_m(&scene, &all[left_at]) > 0.0);
    let order = |finding: &Finding| {
        let kind = match finding.kind {
            Kind::GripExceeded if deceived(finding) => Kind::Circling,
            Kind::GripExceeded if cut_off => Kind::CurvatureNoise,
            kind => kind,
        };
        (!finding.does_harm(), kind)
    };
    found.sort_by_key(order);
    found.extend(ending::ending(&scene, &found));
    found.sort_by_key(order);
    let upgrades = setup.follower.upgrades_on();
    for finding in &mut found {
        finding.advice.take_if(|advice| upgrades.iter().any(|upgrade| advice.contains(upgrade)));
    }
    found
}
