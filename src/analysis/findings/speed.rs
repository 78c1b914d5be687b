//! Faults of the speed limit and the pedals.

use super::{Episode, Finding, Kind, Scene, Severity};
use crate::math::{GRAVITY, M_PER_CM};
use crate::sim::Frame;
use crate::sim::habits::{CHATTER_S, MAX_BRAKINGS, brakings_from};

impl Scene<'_> {
    fn top_mps(&self) -> f64 {
        f64::from(self.setup.follower.max_speed) * M_PER_CM
    }

    fn believed_mps2(&self) -> f64 {
        f64::from(self.setup.follower.lateral_friction) * GRAVITY
    }

    /// The speed that the follower would choose for a bend, if it read it truly.
    fn meant_mps(&self, curvature: f64) -> f64 {
        (self.believed_mps2() / curvature.abs())
            .sqrt()
            .max(f64::from(self.setup.follower.min_speed) * M_PER_CM)
            .min(self.top_mps())
    }
}

/// Bends that are entered too fast: late braking, or braking that was taken back.
pub fn too_fast(scene: &Scene) -> Vec<Finding> {
    let (frames, follower) = (scene.frames, &scene.setup.follower);
    let preview_m = f64::from(follower.brake_preview_dist) * M_PER_CM;
    let speed = |frame: &Frame| frame.pose.speed_mps;
    let excess = |frame: &Frame| speed(frame) - scene.meant_mps(frame.tracking.curvature);
    let approach = |apex: usize| {
        scene.run.frames.reaching(
            frames[apex].tracking.distance_m - preview_m.max(20.0 * scene.size) - 20.0 * scene.size,
            |frame| frame.tracking.distance_m,
        )..apex + 1
    };
    // Where the car was slowest after braking for this bend, if it then sped up again.
    let dip = |apex: usize| {
        let slowest =
            scene.peak(scene.peak(approach(apex), speed)..apex + 1, |frame| -speed(frame));
        let warned = scene.peak(approach(apex), |frame| frame.decision.turn_ahead_rad);
        let after_warning = scene.peak(
            warned
                ..scene
                    .peak(warned..apex + 1, |frame| frame.decision.target_speed_mps - speed(frame))
                    + 1,
            |frame| -speed(frame),
        );
        let sped_up = |&at: &usize| {
            let (before, after) =
                (scene.peak(approach(apex).start..at + 1, speed), scene.peak(at..apex + 1, speed));
            speed(&frames[before]).min(speed(&frames[after]))
                > speed(&frames[at]) + scene.size.sqrt()
                && at > warned
        };
        [after_warning, slowest]
            .into_iter()
            .find(sped_up)
            .filter(|_| !follower.braking_distance_limit)
    };

    let believed_mps2 = scene.believed_mps2();
    let is_fast = |frame: &Frame| {
        speed(frame).powi(2) * frame.tracking.curvature.abs() > 1.5 * believed_mps2
            && excess(frame) > 1.5 * scene.size.sqrt()
    };
    let (mut gaps, mut late) = (Vec::new(), Vec::new());
    for stretch in scene.stretches(1.0, is_fast) {
        let apex = scene.peak(stretch.clone(), excess);
        let along_m = scene.along_m(&frames[apex]);
        // Noise in the road's points is no bend.
        if scene.coarse_curvature(along_m) * speed(&frames[apex]).powi(2) > 0.5 * believed_mps2 {
            if dip(apex).is_some() { &mut gaps } else { &mut late }
                .push(scene.episode(apex, stretch.end));
        }
    }

    let gap = scene.grouped(Kind::PreviewGap, gaps, |apex| {
        let slowest = dip(apex).unwrap_or(apex);
        format!(
            "The car slowed to {}, then sped up to {} before a bend meant for {}, because the preview point {preview_m:.0} m ahead had passed it",
            scene.speed(speed(&frames[slowest])),
            scene.speed(speed(&frames[scene.peak(slowest..apex + 1, speed)])),
            scene.speed(scene.meant_mps(frames[apex].tracking.curvature)),
        )
    });
    let late = scene.grouped(Kind::LateBraking, late, |apex| {
        let (from_mps, to_mps) = (speed(&frames[scene.peak(approach(apex), speed)]), scene.meant_mps(frames[apex].tracking.curvature));
        let needed_m = (from_mps.powi(2) - to_mps.powi(2)) / (2.0 * scene.setup.vehicle.braking_mps2(frames[apex].local.friction));
        let (from, to, met) = (scene.speed(from_mps), scene.speed(to_mps), scene.speed(speed(&frames[apex])));
        let late = format!("The car met a bend meant for {to} at {met}");
        if scene.setup.vehicle.mover != crate::vehicle::Mover::Wheels {
            format!("{late}, since it had not yet eased down from {from}")
        } else if follower.braking_distance_limit {
            format!("{late}, since it did not slow at the planned {} g", follower.planned_deceleration)
        } else if needed_m > preview_m {
            format!("The car needs {needed_m:.0} m to slow from {from} to {to}, and looks {preview_m:.0} m ahead")
        } else {
            let target = scene.speed(frames[apex].decision.target_speed_mps);
            let braking = format!("{:.0} m would do to brake", needed_m.ceil());
            format!("{late}, with its target speed still at {target}, though {braking}")
        }
    });
    gap.into_iter().chain(late).collect()
}

pub fn grip_exceeded(scene: &Scene) -> Option<Finding> {
    let (believed_g, real_g) = (scene.setup.follower.lateral_friction, |frame: &Frame| {
        scene.setup.vehicle.grip_g(frame.local.friction)
    });
    // Wheels that spin or lock on a straight do not take the car off its line.
    let slides = |frame: &Frame| {
        let tyres = frame.response.tyres;
        tyres.grip_used[0].max(tyres.grip_used[1]) > 0.999
            && tyres.sideways_mps2.abs() > 0.4 * real_g(frame) * GRAVITY
    };
    let stretches = scene
        .stretches(0.3, slides)
        .into_iter()
        .filter(|frames| frames.len() >= scene.frames_in(0.2));
    scene.grouped(Kind::GripExceeded, stretches.map(|frames| scene.episode(frames.start, frames.end)).collect(), |index| {
        let frame = &scene.frames[index];
        let ([front, rear], real_g) = (frame.response.tyres.grip_used, real_g(frame));
        let (axle, speed) = (if front >= rear { "front" } else { "rear" }, scene.speed(frame.pose.speed_mps));
        if f64::from(believed_g) > real_g {
            format!("The follower assumes {believed_g} g of grip and the car has {real_g:.2} g, so its {axle} tyres slid at {speed}")
        } else {
            format!("The {axle} tyres reached the car's {real_g:.2} g of grip at {speed}, though the follower plans for only {believed_g} g")
        }
    })
}

pub fn curvature_noise(scene: &Scene) -> Option<Finding> {
    let (top_mps, follower) = (scene.top_mps(), &scene.setup.follower);
    let [preview_m, span_m] = [follower.brake_preview_dist, follower.curvature_sample_span]
        .map(|cm| f64::from(cm) * M_PER_CM);
    let window = scene.frames_in(1.0);
    let mean = |frames: &[Frame], value: fn(&Frame) -> f64| {
        frames.iter().step_by(3).map(value).sum::<f64>() / frames.len().div_ceil(3) as f64
    };
    let limit_mps = |frames: &[Frame]| mean(frames, |frame| frame.decision.speed_limit_mps);
    let held = scene.frames.chunks_exact(window).enumerate().filter(|(_, frames)| {
        let along_m = scene.along_m(&frames[window / 2]);
        let stopping_m =
            top_mps.powi(2) / (2.0 * GRAVITY * f64::from(follower.planned_deceleration));
        let reach_m = if follower.braking_distance_limit { stopping_m } else { preview_m };
        let stops_soon = follower.stop_at_end
            && !scene.course.path.closed()
            && scene.course.path.length_m() - along_m < stopping_m;
        let mut looked_at = (0..=((reach_m + span_m) / (24.0 * scene.size)).min(50.0) as u32 + 1)
            .map(|step| along_m + 24.0 * scene.size * f64::from(step));
        limit_mps(frames) < 0.8 * top_mps
            && !stops_soon
            && frames.iter().all(|frame| frame.local.limit_mps.is_infinite())
            && looked_at.all(|at_m| scene.meant_mps(scene.coarse_curvature(at_m)) >= top_mps)
    });
    let (starts, limits): (Vec<_>, Vec<_>) =
        held.map(|(number, frames)| (number * window, limit_mps(frames))).unzip();
    if starts.len() < 3 {
        return None;
    }
    let message = format!(
        "The road is straight, but noise in its points reads as bends and holds the car to {} of its {} for {} s.",
        scene.speed(limits.iter().sum::<f64>() / limits.len() as f64),
        scene.speed(top_mps),
        starts.len(),
    );
    let severity = if starts.len() * window * 10 > scene.frames.len() {
        Severity::Warning
    } else {
        Severity::Note
    };
    Some(super::finding(Kind::CurvatureNoise, severity, starts[starts.len() / 2], message))
}

pub fn pedal_chatter(scene: &Scene) -> Option<Finding> {
    let brakes = |frame: &Frame| frame.decision.commands.brake > 0.0;
    let onsets: Vec<_> = (1..)
        .zip(scene.frames.array_windows())
        .filter(|(_, [a, b])| !brakes(a) && brakes(b))
        .map(|(index, _)| index)
        .collect();
    let within = |start: usize| brakings_from(&onsets, start, &scene.setup.conditions);
    let chattering: Vec<_> =
        onsets.iter().copied().filter(|&onset| within(onset) > MAX_BRAKINGS).collect();
    // It does harm when it goes on and on, and the car really is jerked by both pedals in turn.
    let episodes =
        chattering.chunk_by(|a, b| b - a < scene.frames_in(CHATTER_S)).filter_map(|bout| {
            let frame = *bout.iter().max_by_key(|&&onset| within(onset))?;
            let hardest = |pedal: fn(&Frame) -> f64| {
                scene.frames[frame..]
                    .iter()
                    .take(scene.frames_in(CHATTER_S))
                    .skip(scene.frames_in(0.5))
                    .map(pedal)
                    .fold(0.0, f64::max)
            };
            let jerk = hardest(|frame| frame.response.inputs.brake)
                .min(hardest(|frame| frame.response.inputs.throttle));
            let harmful = jerk > 0.2 && bout[bout.len() - 1] - bout[0] > scene.frames_in(4.0);
            Some(Episode { frame, harm_m: if harmful { f64::INFINITY } else { 0.0 } })
        });
    scene.grouped(Kind::PedalChatter, episodes.collect(), |frame| {
        let why = if scene.setup.vehicle.reverse_as_brake {
            ", and any brake input is full brake on this car"
        } else {
            ""
        };
        format!(
            "The follower braked {} times in {CHATTER_S} s at {}{why}",
            within(frame),
            scene.speed(scene.frames[frame].pose.speed_mps)
        )
    })
}

pub fn seam_spike(scene: &Scene) -> Option<Finding> {
    let path = &scene.course.path;
    let seam = (path.point_count() - 1) as f64;
    let on_seam = |frame: &Frame| {
        frame.decision.index == seam && frame.decision.turn_here_rad == std::f64::consts::FRAC_PI_2
    };
    let stretches = if path.closed() { scene.stretches(0.0, on_seam) } else { Vec::new() };
    // It is charged only with error that was not there before it.
    let episode = |frames: std::ops::Range<usize>| {
        let before_m = scene
            .episode(
                frames.start.saturating_sub(scene.frames_in(2.0)),
                frames.start.saturating_sub(scene.frames_in(2.0)),
            )
            .harm_m;
        Episode {
            frame: frames.start,
            harm_m: scene.episode(frames.start, frames.start).harm_m - before_m,
        }
    };
    scene.grouped(Kind::SeamSpike, stretches.into_iter().map(episode).collect(), |frame| {
        let effect = if scene.setup.follower.braking_distance_limit {
            "steered as if in a sharp bend".into()
        } else {
            format!(
                "dropped the speed limit to {}",
                scene.speed(scene.frames[frame].decision.speed_limit_mps)
            )
        };
        format!("One frame read a 90° turn at the loop's joint, and {effect}")
    })
}
