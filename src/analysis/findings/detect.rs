//! Running every detector, and putting the findings in order.

use super::{ending, footing, hill, road, speed, steering, tight_bends, upsets, weaving};
use crate::diagnosis::{Finding, Scene};
use crate::math::SpeedUnit;
use crate::sim::Run;

/// Whatever does harm comes first, the likelier causes before their effects. No cause is named,
/// since that takes [further runs](crate::analysis::name_cause).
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
        tight_bends::too_tight,
        hill::too_steep,
        road::junction_choice,
        weaving::weaving,
        steering::corner_cutting,
        steering::over_the_edge,
        speed::too_fast,
        footing::airborne,
        footing::tips_over,
        speed::grip_exceeded,
        speed::pedal_chatter,
        speed::speeding,
    ];
    let mut found: Vec<_> = detectors.iter().filter_map(|detect| detect(run, &scene)).collect();
    found.extend(upsets::upsets(run, &scene));
    found.extend(setup.tuning.findings(&scene));
    found.extend(ending::ending(run, &scene, &found));
    found.sort_by_key(|finding| (!finding.does_harm(), finding.rank));
    for finding in &mut found {
        finding.advice = setup.tuning.advice(finding.kind).or(finding.advice);
    }
    found
}
