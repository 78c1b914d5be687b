//! Runs that an obstacle ended.

use crate::course::{Action, Avoidance, Rule, RuleMatch};
use crate::diagnosis::{Finding, FindingKind, Scene, Severity, metres};
use crate::sim::Run;
use crate::telemetry::Frame;

/// Of a run that ended in a collision.
pub fn collided(run: &Run, scene: &Scene) -> Finding {
    let last = &scene.recording[scene.recording.len() - 1];
    let step_m = last.pose.speed_mps * last.dt_s;
    let surroundings = &scene.course.surroundings;
    let touched =
        surroundings.touched(scene.car, last.pose.position_m.into(), last.facing(), step_m);
    let why = match run.scenario.setup.avoidance() {
        Some(avoidance) => why_not_avoided(scene, &avoidance, last, touched),
        None => "The driver does not look for obstacles.".into(),
    };
    let message = format!(
        "The car hit Box {} at {}, {:.0} m in{}. {why}",
        touched.map_or(0, |index| index + 1),
        scene.speed(last.pose.speed_mps),
        last.tracking.distance_m,
        scene.in_zone(last.index)
    );
    Finding::new(FindingKind::COLLIDED, Severity::Error, last.index, message)
}

fn why_not_avoided(
    scene: &Scene,
    avoidance: &Avoidance,
    last: &Frame,
    hit: Option<usize>,
) -> String {
    let surroundings = &scene.course.surroundings;
    let rules = &surroundings.scenery.rules;
    let in_reach_from = scene.frame_at(last.tracking.distance_m - avoidance.probe_length_m);
    let mut was_seen = false;
    for frame in &scene.recording[in_reach_from..] {
        let sighting =
            surroundings.sighting(avoidance, frame.pose.position_m.into(), frame.facing());
        let Some(sighting) = sighting.filter(|seen| Some(seen.obstacle) == hit) else { continue };
        was_seen = true;
        if let Some(row) = Rule::fired(rules, &sighting, avoidance, &frame.local.avoider())
            && rules[row].action != Action::Slow
        {
            return format!(
                "The rule \"{}\" fired {} before it, at {}.",
                rules[row].name,
                metres(sighting.distance_m()),
                scene.speed(frame.pose.speed_mps)
            );
        }
    }
    if was_seen {
        "No rule told it to stop or to pass.".into()
    } else {
        "No probe hit it first: it may be round a bend, or thin enough to fall between them.".into()
    }
}

/// `None` unless the car stands because a rule has stopped it.
pub fn blocked(run: &Run, scene: &Scene) -> Option<Finding> {
    let last = scene.recording.last().filter(|last| last.local.action == Some(Action::Stop))?;
    let avoidance = run.scenario.setup.avoidance()?;
    let surroundings = &scene.course.surroundings;
    let rules = &surroundings.scenery.rules;
    let sighting = surroundings.sighting(&avoidance, last.pose.position_m.into(), last.facing())?;
    let avoider = last.local.avoider();
    let any_rule =
        |found| rules.iter().any(|rule| rule.test(&sighting, &avoidance, &avoider) == found);

    let mut message = format!(
        "The car stopped {} short of Box {}, by the rule \"{}\".",
        metres(sighting.distance_m()),
        sighting.obstacle + 1,
        rules[Rule::fired(rules, &sighting, &avoidance, &avoider)?].name,
    );
    if any_rule(RuleMatch::NoRoom) && !avoidance.can_swerve {
        message += " A rail cannot pass.";
    } else if any_rule(RuleMatch::NoRoom) {
        let [left_m, right_m] = sighting.free_m;
        message += &format!(
            " A pass needs {:.2} m of road beside it, and there is {:.2} m.",
            avoidance.passing_room_m(),
            left_m.max(right_m)
        );
    } else if any_rule(RuleMatch::TooLate) {
        message += " By then it was too near to swerve round it.";
    }
    Some(Finding::new(FindingKind::BLOCKED, Severity::Error, last.index, message))
}
