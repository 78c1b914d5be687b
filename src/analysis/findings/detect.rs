//! Running every detector, and putting causes before their effects.

use super::{ending, road, speed, steering, upsets};
use crate::diagnosis::{Finding, Scene};
use crate::math::SpeedUnit;
use crate::sim::Run;

/// Whatever does harm comes first, and among those a cause comes before its effects.
pub fn findings(run: &Run) -> Vec<Finding> {
    findings_in(run, SpeedUnit::default())
}

/// The same, with their speeds in this unit.
pub fn findings_in(run: &Run, unit: SpeedUnit) -> Vec<Finding> {
    let setup = &run.scenario.setup;
    let Some((course, start)) = run.course.as_ref().zip(run.start) else {
        return vec![ending::no_path(run)];
    };
    let ending = run.summary.ending;
    let until_leaving = ending.left_at.map_or(run.frames.len(), |left_at| left_at + 1);
    let until_the_end = run.frames.partition_point(|frame| !frame.decision.ended);
    let scene = Scene {
        course,
        choice: &run.scenario.route,
        car: &setup.car(),
        conditions: &setup.conditions,
        start,
        recording: &run.frames,
        frames: &run.frames[..until_leaving.min(until_the_end)],
        ending,
        passed: run.passed(),
        unit,
    };

    let detectors = [
        road::track_too_small,
        road::bad_start,
        road::sliver_of_road,
        road::starts_off_line,
        road::against_the_traffic,
        road::too_tight,
        road::junction_choice,
        steering::weaving,
        steering::corner_cutting,
        speed::grip_exceeded,
        speed::pedal_chatter,
        speed::speeding,
    ];
    let mut found: Vec<_> = detectors.iter().filter_map(|detect| detect(run, &scene)).collect();
    found.extend(upsets::upsets(run, &scene));
    found.extend(setup.tuning.findings(&scene));
    sort(&mut found);
    found.extend(ending::ending(run, &scene, &found));
    sort(&mut found);
    for finding in &mut found {
        finding.advice = setup.tuning.advice(finding.kind).or(finding.advice);
    }
    found
}

fn sort(found: &mut [Finding]) {
    found.sort_by_key(|finding| (!finding.does_harm(), finding.rank));
}
