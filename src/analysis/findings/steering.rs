//! Faults of the line that the car takes.

use std::f64::consts::PI;

use crate::diagnosis::{Episode, Finding, FindingKind, Scene, metres};
use crate::sim::Run;
use crate::telemetry::oscillation::Swing;
use crate::telemetry::{Frame, SignalRole};

/// Weaving that goes on for so many swings without dying out does harm, even within the bound.
const LASTING_SWINGS: usize = 6;
/// A car that points further than this from the road's direction is turning round, and cuts nothing.
const TURNING_ROUND_RAD: f64 = 0.6 * PI;

pub fn weaving(run: &Run, scene: &Scene) -> Option<Finding> {
    let frames = scene.recording;
    let size_m = |swing: Swing| {
        (frames[swing.to].tracking.deviation_m - frames[swing.from].tracking.deviation_m).abs()
    };
    // A bout that begins once the car has left the road explains nothing.
    let bouts = || run.oscillation.weaving.iter().filter(|bout| bout[1].to < scene.frames.len());
    let episode = |bout: &Vec<Swing>| {
        let last = bout[bout.len() - 1];
        let lasts = bout.len() >= LASTING_SWINGS
            && size_m(last) > 0.9 * size_m(bout[1])
            && size_m(last) > 0.4 * scene.bound_m();
        let mut episode = scene.episode(bout[0].to, last.to);
        if lasts {
            episode.harm_m += scene.bound_m();
        }
        episode
    };
    scene.grouped(FindingKind::WEAVING, bouts().map(episode), |frame| {
        let bout = bouts().find(|bout| bout[0].to == frame).expect("it is one of the episodes");
        let last = bout[bout.len() - 1];
        let half_period_s = (frames[last.to].time_s - frames[frame].time_s) / (bout.len() - 1) as f64;
        let first_m = size_m(bout[0]);
        // The last swing may be cut short by the end of the run.
        let last_m = size_m(last).max(size_m(bout[bout.len() - 2]));
        let trend = match last_m / first_m {
            1.15.. => "grows",
            0.85.. => "keeps on",
            _ => "dies out",
        };
        format!(
            "The car weaves with a period of {:.1} s, and the swing {trend}, from {first_m:.2} m to {last_m:.2} m",
            2.0 * half_period_s
        )
    })
}

/// The car is beyond the bound, on the inside of a bend.
pub fn corner_cutting(_: &Run, scene: &Scene) -> Option<Finding> {
    let line = &scene.course.centre_line;
    let inside_m = |frame: &Frame| scene.inside_m(frame);
    let faces_along = |frame: &Frame| {
        let direction = line.at(frame.tracking.along_m).direction.truncate();
        frame.facing().angle_to(direction).abs() < TURNING_ROUND_RAD
    };
    let mut cuts =
        scene.spans(0.5, |frame| frame.error_m() > scene.bound_m() && inside_m(frame) > 0.0);
    cuts.retain(|cut| faces_along(&scene.frames[cut.start]));
    let episodes = cuts.into_iter().map(|cut| {
        let frame = scene.peak(cut, inside_m);
        Episode { frame, harm_m: inside_m(&scene.frames[frame]) }
    });

    let found = scene.grouped(FindingKind::CORNER_CUTTING, episodes, |index| {
        let frame = &scene.frames[index];
        let look_ahead = scene.recording.with_role(SignalRole::LookAhead).next();
        let look_ahead_m = look_ahead.and_then(|signal| scene.recording.read(signal, frame));
        let reach_m = look_ahead_m.unwrap_or(0.0).max(5.0 * scene.size());
        let in_reach = (line.stations().iter()).filter(|station| {
            line.ahead_m(frame.tracking.along_m, station.along_m).abs() < reach_m
        });
        let here = scene.bend(frame).unwrap_or_default().abs();
        let sharpest = in_reach.map(|station| station.curvature.abs()).fold(here, f64::max);
        let looking = look_ahead_m.map(|ahead_m| format!(", looking {} ahead", metres(ahead_m)));
        format!(
            "The car ran {:.2} m inside a bend of radius {}{}",
            inside_m(frame),
            metres(1.0 / sharpest),
            looking.unwrap_or_default()
        )
    });
    found.filter(Finding::does_harm)
}
