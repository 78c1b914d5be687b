//! Faults of progress and steering.

use std::f64::consts::PI;

use super::{Episode, Finding, Kind, Scene, metres};
use crate::math::M_PER_CM;
use crate::sim::Frame;
use crate::sim::habits::{MIN_SWING_M, SWINGS_IN_A_BOUT, Swings, is_own_swing};

pub fn progress_lag(scene: &Scene) -> Option<Finding> {
    let (path, follower) = (&scene.course.path, &scene.setup.follower);
    let spacing_m = f64::from(follower.resample_spacing) * M_PER_CM;
    let lag_m = |frame: &Frame| {
        let away_m =
            path.point(frame.decision.index as usize).truncate().distance(frame.position());
        away_m - frame.tracking.offset_m.abs() - spacing_m
    };
    let lagging = |frame: &Frame| {
        frame.pose.speed_mps * frame.dt_s > spacing_m / 2.0 && lag_m(frame) > 3.0 * scene.size
    };
    let edge_m = path.length_m() / (path.point_count() - 1) as f64;
    // A speed just under a whole number of moves is the hardest to keep up with.
    let fps_for =
        |speed_mps: f64| speed_mps / (((speed_mps / (60.0 * spacing_m)).ceil() + 1.0) * edge_m);
    let top_mps = f64::from(follower.max_speed) * M_PER_CM;
    let least_fps =
        (1..=200).map(|step| fps_for(top_mps * f64::from(step) / 200.0)).fold(0.0, f64::max);
    let least_fps = (least_fps - 1e-6).ceil();
    if follower.unlimited_progress || f64::from(scene.setup.conditions.frame_rate) > 1.1 * least_fps
    {
        return None;
    }
    let episodes = scene
        .stretches(1.0, lagging)
        .into_iter()
        .map(|frames| scene.episode(scene.peak(frames.clone(), lag_m), frames.end));
    scene.grouped(Kind::ProgressLag, episodes.collect(), |frame| {
        let (lag_m, fps) = (lag_m(&scene.frames[frame]), scene.setup.conditions.frame_rate);
        format!("At {fps} fps progress falls {lag_m:.0} m behind the car; this tuning needs {least_fps} fps or more")
    })
}

pub fn circling(scene: &Scene) -> Option<Finding> {
    let at_lock = scene.stretches(0.0, |frame| {
        frame.decision.commands.steer.abs() > 0.99 && frame.decision.steer_terms[2].abs() > 1.0
    });
    let turned_rad = |frames: &[Frame]| {
        frames.iter().map(|frame| frame.body.yaw_rate_rad_per_s * frame.dt_s).sum::<f64>().abs()
    };
    let circles =
        at_lock.into_iter().filter(|frames| turned_rad(&scene.frames[frames.clone()]) > 1.5 * PI);
    let episodes = circles
        .map(|frames| Episode { frame: frames.start.midpoint(frames.end), harm_m: f64::INFINITY });
    scene.grouped(Kind::Circling, episodes.collect(), |frame| {
        let decision = &scene.frames[frame].decision;
        let [position, heading, cross] = decision.steer_terms;
        format!(
            "The car circles at full lock: {:.0} m off the path the cross-track term is {:.1}, and drowns the other two at {:.1}",
            decision.cross_err_m.abs(),
            cross.abs(),
            (position + heading).abs(),
        )
    })
}

/// The frames in which the offset turns back.
fn turning_points(frames: &[Frame], size: f64) -> Vec<usize> {
    let first_m = frames.first().map_or(0.0, |frame| frame.tracking.offset_m);
    let (mut points, mut extreme, mut swings) =
        (Vec::new(), 0, Swings::new(first_m, MIN_SWING_M * size));
    for (index, frame) in frames.iter().enumerate() {
        let (turned, is_extreme) = swings.take(frame.tracking.offset_m);
        points.extend(turned.then_some(extreme));
        extreme = if is_extreme { index } else { extreme };
    }
    points.extend((!points.is_empty()).then_some(extreme));
    points
}

pub fn weaving(scene: &Scene) -> Option<Finding> {
    let (frames, points) = (scene.frames, turning_points(scene.frames, scene.size));
    let is_own = |&[from, to]: &[usize; 2]| {
        let curvatures = frames[from..=to].iter().step_by(6).map(|frame| frame.tracking.curvature);
        let turned_rad = frames[to].pose.yaw_rad - frames[from].pose.yaw_rad;
        is_own_swing(to - from, turned_rad, curvatures, scene.setup)
    };
    let swings: Vec<_> = points.array_windows().map(|swing| (*swing, is_own(swing))).collect();
    let size_m = |[from, to]: [usize; 2]| {
        (frames[to].tracking.offset_m - frames[from].tracking.offset_m).abs()
    };
    let bouts: Vec<_> =
        swings.split(|(_, own)| !own).filter(|bout| bout.len() >= SWINGS_IN_A_BOUT).collect();
    let episode = |bout: &&[([usize; 2], bool)]| {
        let (first, last) = (bout[0].0, bout[bout.len() - 1].0);
        let lasts = bout.len() >= 6
            && size_m(last) > 0.9 * size_m(bout[1].0)
            && size_m(last) > 0.4 * scene.bound_m;
        Episode {
            frame: first[1],
            harm_m: scene.episode(first[1], last[1]).harm_m
                + if lasts { scene.bound_m } else { 0.0 },
        }
    };
    scene.grouped(Kind::Weaving, bouts.iter().map(episode).collect(), |frame| {
        let bout = bouts.iter().find(|bout| bout[0].0[1] == frame).expect("it is one of the episodes");
        let period_s = 2.0 * (frames[bout[bout.len() - 1].0[1]].time_s - frames[frame].time_s) / (bout.len() - 1) as f64;
        // The last swing may be cut short by the end of the run.
        let (first_m, last_m) = (size_m(bout[0].0), size_m(bout[bout.len() - 1].0).max(size_m(bout[bout.len() - 2].0)));
        let trend = match last_m / first_m {
            1.15.. => "grows",
            0.85.. => "keeps on",
            _ => "dies out",
        };
        format!("The car weaves with a period of {period_s:.1} s, and the swing {trend}, from {first_m:.2} m to {last_m:.2} m")
    })
}

/// How far the car is toward the inside of its bend. Zero on a straight.
pub fn inside_m(scene: &Scene, frame: &Frame) -> f64 {
    scene.bend(frame).map_or(0.0, |curvature| frame.tracking.offset_m * curvature.signum())
}

pub fn corner_cutting(scene: &Scene) -> Option<Finding> {
    let inside_m = |frame: &Frame| inside_m(scene, frame);
    let mut cuts = scene.stretches(0.5, |frame| {
        frame.tracking.offset_m.abs() > scene.bound_m && inside_m(frame) > 0.0
    });
    // A car that faces back along the road is turning round, and cuts nothing.
    cuts.retain(|frames| {
        frames.start >= scene.on_line_from
            && scene.frames[frames.start].decision.hdg_delta_rad.abs() < 0.6 * PI
    });
    let radius_m = |near: usize| {
        let (line, frame) = (&scene.course.centre_line, &scene.frames[near]);
        let along_m = line.nearest(frame.pose.position_m.into()).station.along_m;
        let around = line.stations().iter().filter(|station| {
            (station.along_m - along_m).abs() < frame.decision.look_ahead_m.max(5.0 * scene.size)
        });
        1.0 / around
            .map(|station| station.curvature.abs())
            .fold(scene.bend(frame).unwrap_or_default().abs(), f64::max)
    };
    let peaks = cuts.iter().map(|frames| scene.peak(frames.clone(), inside_m));
    let episodes =
        peaks.map(|frame| Episode { frame, harm_m: inside_m(&scene.frames[frame]) }).collect();
    let found = scene.grouped(Kind::CornerCutting, episodes, |index| {
        let frame = &scene.frames[index];
        format!(
            "The car ran {:.2} m inside a bend of radius {}, looking {} ahead",
            inside_m(frame),
            metres(radius_m(index)),
            metres(frame.decision.look_ahead_m)
        )
    });
    found.filter(|finding| finding.does_harm())
}
