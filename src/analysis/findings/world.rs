//! What came of zones, obstacles and upsets.

use super::{Finding, Kind, Scene, Severity, finding, metres};
use crate::follower::{Action, Rule, Verdict};
use crate::math::M_PER_CM;
use crate::sim::{Frame, Outcome, Scenario, Scenery, Simulator, Stretch};

/// A full-size car has recovered once it stays this near to where it would have been, for this long.
const RECOVERED_M: f64 = 0.1;
const RECOVERED_S: f64 = 2.0;

impl Scene<'_> {
    fn stretch_of(&self, frame: &Frame) -> &Stretch {
        self.course.surroundings.stretch_at(
            self.course.centre_line.within_lap(self.start_m + frame.tracking.distance_m),
        )
    }

    /// Words for the painted zone that a frame is in, or has just left. They are empty if there is none.
    pub(super) fn in_zone(&self, index: usize) -> String {
        let world = &self.course.surroundings;
        let zone = |frame: &Frame| {
            let Stretch { friction, limit_mps, .. } = *self.stretch_of(frame);
            friction
                .map(|(_, zone)| zone)
                .or(limit_mps.map(|(_, zone)| zone))
                .filter(|&zone| zone >= world.posted)
        };
        let recent = self.run.frames[..=index].iter().rev().take(if world.zones.is_empty() {
            0
        } else {
            self.frames_in(2.0)
        });
        let found =
            recent.enumerate().find_map(|(ago, frame)| Some((ago, &world.zones[zone(frame)?].0)));
        found
            .map(|(ago, zone)| {
                format!(
                    ", {} the zone \"{}\" ({})",
                    if ago == 0 { "in" } else { "just after" },
                    zone.name,
                    zone.effect(self.unit)
                )
            })
            .unwrap_or_default()
    }
}

/// A limit reaches the follower only at its zone's edge, so the car is over it until it has slowed.
pub fn speeding(scene: &Scene) -> Option<Finding> {
    let zones = Some(&scene.course.surroundings.zones).filter(|zones| !zones.is_empty())?;
    let over = |frame: &Frame| {
        scene
            .stretch_of(frame)
            .limit_mps
            .is_some_and(|(limit_mps, _)| frame.pose.speed_mps > 1.1 * limit_mps)
    };
    let length_m = |frames: &std::ops::Range<usize>| {
        scene.frames[frames.end - 1].tracking.distance_m
            - scene.frames[frames.start].tracking.distance_m
    };
    let mut stretches = scene.stretches(0.0, over);
    stretches.retain(|frames| frames.len() > scene.frames_in(1.0));
    let worst = stretches.iter().max_by(|a, b| length_m(a).total_cmp(&length_m(b)))?;
    let first = &scene.frames[worst.start];
    let (limit_mps, zone) = scene.stretch_of(first).limit_mps?;
    let message = format!(
        "The car was over the {} of the zone \"{}\" for {}, from {}, since it slows only once it is inside.",
        scene.speed(limit_mps),
        zones[zone].0.name,
        metres(length_m(worst)),
        scene.speed(first.pose.speed_mps),
    );
    Some(Finding {
        frames: stretches.iter().map(|frames| frames.start).collect(),
        ..finding(Kind::Speeding, Severity::Note, worst.start, message)
    })
}

/// Each upset that the car met, against the same run with none.
pub fn upsets(scene: &Scene) -> Vec<Finding> {
    let (scenario, line) = (&scene.run.scenario, &scene.course.centre_line);
    let calm = || Scenario {
        scenery: Scenery { upsets: Vec::new(), ..(*scenario.scenery).clone() }.into(),
        ..scenario.clone()
    };
    let calm = (!scenario.scenery.upsets.is_empty())
        .then(|| Simulator::after(scene.run).run(&calm(), &|| false).ok())
        .flatten();
    let Some(calm) = calm.filter(|calm| !calm.frames.is_empty()) else { return Vec::new() };
    let moved_m = |frame: &Frame| {
        let usual_m =
            calm.frames.between(frame.tracking.distance_m, |frame| frame.tracking.distance_m)(
                |frame| frame.tracking.offset_m,
            );
        (frame.tracking.offset_m - usual_m).abs()
    };
    let told = |(upset, along_m): &(crate::sim::Upset, f64)| {
        let at_m = line.still_to_go_m(scene.start_m, *along_m)?;
        let first = Some(scene.frames.partition_point(|frame| frame.tracking.distance_m < at_m))
            .filter(|&first| first < scene.frames.len())?;
        // The last frame in which it is out of place, before a spell in which it is not.
        let (mut last, mut most_m, spell) = (first, 0.0_f64, scene.frames_in(RECOVERED_S));
        for (index, frame) in scene.frames.iter().enumerate().skip(first) {
            most_m = most_m.max(moved_m(frame));
            last = if moved_m(frame) > RECOVERED_M * scene.size { index } else { last };
            if index > last + spell {
                break;
            }
        }
        let (from, to, what) = (&scene.frames[first], &scene.frames[last], upset.jolt.words());
        let recovered = last + spell < scene.frames.len();
        let sequel = match scene.run.ending.outcome {
            _ if last == first => "and it kept its line".into(),
            _ if recovered => format!(
                "and it was back on its line {:.1} s and {} later",
                to.time_s - from.time_s,
                metres(to.tracking.distance_m - from.tracking.distance_m)
            ),
            Outcome::Finished => "and the run was over before it had recovered".into(),
            _ => "and it never recovered".into(),
        };
        let harmful = last > first && scene.episode(first, last).harm_m > scene.bound_m;
        let message = format!(
            "At {at_m:.0} m and {}, {what} moved the car by {most_m:.2} m, {sequel}.",
            scene.speed(from.pose.speed_mps)
        );
        Some(Finding {
            frames: vec![first, last],
            ..finding(
                Kind::Upset,
                if harmful { Severity::Warning } else { Severity::Note },
                first,
                message,
            )
        })
    };
    scene.course.surroundings.upsets.iter().filter_map(told).collect()
}

pub fn collided(scene: &Scene) -> Finding {
    let (frames, follower) = (&scene.run.frames, &scene.setup.follower);
    let (last, world) = (&frames[frames.len() - 1], &scene.course.surroundings);
    let touched = world.touched(
        scene.setup,
        last.pose.position_m.into(),
        last.facing(),
        last.pose.speed_mps * last.dt_s,
    );
    let sighted = |frame: &Frame| {
        world
            .sighting(scene.setup, frame.pose.position_m.into(), frame.facing())
            .filter(|(index, _)| Some(*index) == touched)
    };
    let from = frames.reaching(
        last.tracking.distance_m - f64::from(follower.probe_length) * M_PER_CM,
        |frame| frame.tracking.distance_m,
    );
    let acted = || {
        frames[from..].iter().find_map(|frame| {
            let sighting = sighted(frame)?.1;
            let rule = &world.scenery.rules
                [Rule::fired(&world.scenery.rules, &sighting, follower, &frame.local.avoider())?];
            (rule.action != Action::Slow).then(|| {
                format!(
                    "The rule \"{}\" fired {} before it, at {}.",
                    rule.name,
                    metres(sighting.distance_m()),
                    scene.speed(frame.pose.speed_mps)
                )
            })
        })
    };
    let why = match follower.avoidance {
        false => "The stock follower cannot see obstacles.".into(),
        true if frames[from..].iter().all(|frame| sighted(frame).is_none()) => {
            "No probe hit it first: it may be round a bend, or thin enough to fall between them."
                .into()
        }
        true => acted().unwrap_or("No rule told it to stop or to pass.".into()),
    };
    let (number, distance_m) = (touched.map_or(0, |index| index + 1), last.tracking.distance_m);
    let message = format!(
        "The car hit Box {number} at {}, {distance_m:.0} m in{}. {why}",
        scene.speed(last.pose.speed_mps),
        scene.in_zone(frames.len() - 1)
    );
    finding(Kind::Collided, Severity::Error, frames.len() - 1, message)
}

/// `None` unless the car stands because a rule has stopped it.
pub fn blocked(scene: &Scene) -> Option<Finding> {
    let (last, world) = (scene.run.frames.last()?, &scene.course.surroundings);
    let (index, sighting) = world
        .sighting(scene.setup, last.pose.position_m.into(), last.facing())
        .filter(|_| last.local.action == Some(Action::Stop))?;
    let (rules, follower) = (&world.scenery.rules, &scene.setup.follower);
    let verdicts: Vec<_> =
        rules.iter().map(|rule| rule.judge(&sighting, follower, &last.local.avoider())).collect();
    let no_room = verdicts.contains(&Verdict::NoRoom);
    let (needed_m, free_m) =
        (follower.passing_room_m(), sighting.free_m[0].max(sighting.free_m[1]));
    let room = no_room.then(|| match scene.setup.vehicle.mover {
        crate::vehicle::Mover::Rail => " A rail cannot pass.".into(),
        _ => {
            format!(" A pass needs {needed_m:.2} m of road beside it, and there is {free_m:.2} m.")
        }
    });
    let room = room.or(verdicts
        .contains(&Verdict::TooLate)
        .then(|| " By then it was too near to swerve round it.".into()));
    let rule = &rules[Rule::fired(rules, &sighting, follower, &last.local.avoider())?].name;
    let message = format!(
        "The car stopped {} short of Box {}, by the rule \"{rule}\".{}",
        metres(sighting.distance_m()),
        index + 1,
        room.unwrap_or_default()
    );
    Some(finding(Kind::Blocked, Severity::Error, scene.run.frames.len() - 1, message))
}
