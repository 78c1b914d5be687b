//! How runs start, are judged and end, and the roads that must simply work.

use splinetune::course::{Jolt, Upset};
use std::f64::consts::PI;

use glam::{DQuat, DVec2, DVec3, dvec2, dvec3};
use proptest::prelude::*;
use splinetune::analysis::findings;
use splinetune::diagnosis::FindingKind;
use splinetune::driver::Tuning;
use splinetune::session::Sample;
use splinetune::sim::{self, Replay, Run, SimError};
use splinetune::telemetry::{Outcome, Pose, Signal, TimedPose};

use crate::support::{
    assert_near, circle, placed, reasoning, reasonings, ring, scenario, seeded, straight, wavy,
    with,
};

fn worst_m(run: &Run) -> f64 {
    run.summary.errors.unwrap().max_m
}

fn kinds(run: &Run) -> Vec<FindingKind> {
    findings(run).iter().map(|finding| finding.kind).collect()
}

#[track_caller]
fn assert_finite(run: &Run) {
    for signal in Signal::COMMON.iter().copied().chain(run.scenario.setup.tuning.signals()) {
        assert!(
            run.frames.iter().filter_map(run.frames.reader(signal)).all(f64::is_finite),
            "{signal:?}"
        );
    }
}

/// Progress and error move no further in a frame than the car can.
#[track_caller]
fn assert_no_jumps(run: &Run) {
    for [before, after] in run.frames.array_windows() {
        let moved_m = before.position().distance(after.position());
        assert!(
            after.tracking.distance_m - before.tracking.distance_m <= 3.0 * moved_m + 0.01,
            "at {} s",
            after.time_s
        );
        assert!(
            (after.tracking.offset_m - before.tracking.offset_m).abs() <= moved_m + 1e-9,
            "at {} s",
            after.time_s
        );
    }
}

#[test]
fn a_figure_eight_never_jumps_at_its_crossing() {
    let eight = ring(160, |angle| dvec2(120.0 * angle.sin(), 50.0 * (2.0 * angle).sin()));
    let run = scenario(eight, true).run().unwrap();
    assert!(run.passed());
    assert_no_jumps(&run);
    let count = run.course.as_ref().unwrap().path.point_count() as f64;
    assert!(
        reasonings(&run.frames)
            .array_windows()
            .all(|[a, b]| (b.edge - a.edge).rem_euclid(count) <= 3.0)
    );
}

#[test]
fn hairpin_legs_three_metres_apart_are_told_apart() {
    let leg = |x: u32, y: f64| dvec3(f64::from(x), y, 0.0);
    let turn = (1..6).map(|step| {
        (dvec2(100.0, 1.5) + DVec2::from_angle(PI * (f64::from(step) / 6.0 - 0.5)) * 1.5)
            .extend(0.0)
    });
    let points =
        (0..=100).map(|x| leg(x, 0.0)).chain(turn).chain((0..=100).rev().map(|x| leg(x, 3.0)));
    // With no pull toward the line, the car sets off nearer to the wrong leg as soon as it drifts.
    let values = "MaxSpeed=300 CrosstrackGain=0 HeadingWeight=0.97 LookAheadBase=200";
    let run = with(placed(scenario(points, false), 0.0, 1.4, 25.0), values).run().unwrap();
    let outward: Vec<_> = run.frames.iter().take_while(|frame| frame.position().x < 85.0).collect();
    assert!(outward.iter().any(|frame| frame.position().y > 1.6));
    for frame in outward {
        assert_near(frame.tracking.offset_m, frame.position().y, 1e-6);
        assert_near(frame.tracking.distance_m, frame.position().x, 1e-6);
        assert_near(reasoning(&run, frame).cross_track_m, frame.position().y, 1e-6);
    }
}

#[test]
fn repeated_and_nearly_repeated_points_give_no_nan() {
    for nudge_m in [0.0, 1e-12, 1e-7, 1e-4, -1e-4] {
        let doubled = straight(200)
            .into_iter()
            .flat_map(|point| [point, point + dvec3(nudge_m, nudge_m, 0.0)]);
        let run = scenario(doubled, false).run().unwrap();
        assert_finite(&run);
        assert!(run.frames.len() > 100);
    }
}

#[test]
fn a_loop_that_starts_on_its_own_end_drives_a_whole_lap() {
    let from_joint = |y: f64| placed(scenario(circle(60.0), true), 60.0, y, 90.0).run().unwrap();
    let usual = scenario(circle(60.0), true).run().unwrap();
    for run in [from_joint(0.0), from_joint(-0.01)] {
        assert!(run.passed());
        assert_near(run.summary.ending.time_s, usual.summary.ending.time_s, 0.2);
    }
}

#[test]
fn a_straight_is_the_same_on_every_heading() {
    let on_heading = |eighth: u32| {
        let turned = DQuat::from_rotation_z(PI / 4.0 * f64::from(eighth));
        scenario(straight(300).into_iter().map(|point| turned * point), false).run().unwrap()
    };
    let east = on_heading(0);
    for run in (0..8).map(on_heading) {
        assert_eq!(run.course.as_ref().unwrap().path.point_count(), 601);
        assert_eq!(
            (run.summary.ending, run.frames.len()),
            (east.summary.ending, east.frames.len())
        );
        assert_near(worst_m(&run), 0.0, 1e-6);
    }
}

#[test]
fn a_mirrored_road_gives_a_mirrored_run() {
    let [run, mirrored] = [1.0, -1.0].map(|y| {
        scenario(wavy().into_iter().map(|point| point * dvec3(1.0, y, 1.0)), true).run().unwrap()
    });
    assert_eq!(run.frames.len(), mirrored.frames.len());
    for (frame, mirrored) in run.frames.iter().zip(mirrored.frames.iter()) {
        assert_near(frame.position().distance(mirrored.position() * dvec2(1.0, -1.0)), 0.0, 1e-6);
        assert_near(frame.tracking.offset_m, -mirrored.tracking.offset_m, 1e-6);
    }
}

#[test]
fn coordinates_of_utm_size_change_nothing() {
    let [near, far] = [DVec3::ZERO, dvec3(712_345.0, -5_432_109.0, 350.0)].map(|origin| {
        scenario(wavy().into_iter().map(|point| point + origin), true).run().unwrap()
    });
    assert_eq!(near.summary.ending, far.summary.ending);
    assert_near(worst_m(&near), worst_m(&far), 1e-3);
}

#[test]
fn a_frame_with_no_time_holds_the_target_speed() {
    let pose =
        Pose { position_m: dvec3(20.0, 0.0, 0.0).into(), yaw_rad: PI / 2.0, speed_mps: 10.0 };
    let samples = [0.01, 0.0, 0.01].map(|dt_s| TimedPose { time_s: 0.0, dt_s, pose });
    let frames = Replay::new(&scenario(circle(20.0), true), &samples).unwrap().frames;
    let [first, still, next] = [0, 1, 2].map(|index| frames[index].decision.target_speed_mps);
    assert!(first == still && next < still);
    assert_eq!(frames[0].decision.commands, frames[1].decision.commands);
}

#[test]
fn a_loop_is_driven_for_its_laps_and_a_little_more() {
    for (radius_m, laps, more_m) in [(100.0, 1, 300.0), (100.0, 3, 300.0), (30.0, 1, 60.0 * PI)] {
        let run = with(scenario(circle(radius_m), true), &format!("Laps={laps}")).run().unwrap();
        let lap_m = run.course.as_ref().unwrap().centre_line.length_m();
        assert_near(
            run.frames.last().unwrap().tracking.distance_m,
            f64::from(laps) * lap_m + more_m,
            0.5,
        );
        assert_eq!(
            run.summary.ending.time_s,
            run.frames[run.frames.reaching(lap_m, |frame| frame.tracking.distance_m)].time_s
        );
    }
}

#[test]
fn past_the_end_is_overshoot_and_not_error() {
    for (friction, least_m) in [(1.0, 60.0), (0.1, 200.0)] {
        let run = with(scenario(straight(600), false), &format!("SurfaceFriction={friction}"))
            .run()
            .unwrap();
        assert!(worst_m(&run) < 0.01 && run.summary.overshoot_m > least_m);
        assert_eq!(run.passed(), least_m < 100.0);
        assert_near(run.summary.overshoot_m, run.frames.last().unwrap().position().x - 600.0, 1e-9);
        assert_eq!(kinds(&run), [FindingKind::OVERSHOOTS_END]);
    }
}

#[test]
fn a_run_goes_on_for_three_seconds_after_leaving_the_road() {
    let run = with(scenario(circle(50.0), true), "SurfaceFriction=0.3").run().unwrap();
    let left_at = run.summary.ending.left_at.unwrap();
    assert_eq!((run.summary.ending.outcome, run.frames.len()), (Outcome::LeftRoad, left_at + 181));
    assert!(
        run.frames[left_at].tracking.offset_m.abs() > 5.0
            && run.frames[left_at - 1].tracking.offset_m.abs() <= 5.0
    );
    assert_eq!(kinds(&run), [FindingKind::GRIP_EXCEEDED, FindingKind::LEFT_ROAD]);
}

#[test]
fn a_car_that_starts_beside_the_road_has_not_left_it() {
    let run = placed(scenario(straight(400), false), 10.0, 9.0, 0.0).run().unwrap();
    assert_eq!(run.summary.ending.outcome, Outcome::Finished);
    assert_eq!(run.frames[0].tracking.offset_m, 9.0);
}

#[test]
fn a_car_that_gains_nothing_stalls_after_ten_seconds() {
    let run = with(scenario(straight(100), false), "MaxSpeed=0").run().unwrap();
    assert_eq!(
        (run.summary.ending.outcome, run.summary.ending.time_s, run.frames.len()),
        (Outcome::Stalled, 10.0, 601)
    );
}

#[test]
fn a_delay_holds_commands_back_by_whole_frames() {
    let run = with(scenario(straight(100), false), "Delay=0.11 FrameRate=50").run().unwrap();
    assert_eq!(run.frames.iter().position(|frame| frame.response.inputs.throttle > 0.0), Some(5));
    assert_eq!(run.frames[0].decision.commands.throttle, 1.0);
}

#[test]
fn substeps_converge_on_the_exact_start_from_rest() {
    // Full throttle from the first step is 3 m/s², so 6 m after 2 s.
    let short_m = |substeps: u32| {
        let values = format!("Substeps={substeps} PedalRiseRate=1e6 DragCoefficient=0");
        with(scenario(straight(100), false), &values).run().unwrap().frames[120].position().x - 6.0
    };
    assert_near(short_m(1), 0.05, 1e-9);
    assert_near(short_m(10), 0.005, 1e-9);
}

#[test]
fn the_car_takes_its_height_and_its_pull_from_the_slope() {
    let speed_after_2_s = |grade: f64| {
        let points = straight(200).into_iter().map(|point| point.with_z(grade * point.x));
        let frame = with(scenario(points, false), "PedalRiseRate=1e6 DragCoefficient=0")
            .run()
            .unwrap()
            .frames[120];
        assert_near(frame.pose.position_m.z, grade * frame.position().x, 1e-9);
        frame.pose.speed_mps
    };
    for grade in [0.1_f64, -0.1] {
        assert_near(speed_after_2_s(grade), 2.0 * (3.0 - 9.8 * grade.atan().sin()), 1e-6);
    }
}

#[test]
fn min_speed_above_max_speed_gives_max_speed() {
    let scenario = with(scenario(circle(20.0), true), "MaxSpeed=800 MinSpeed=1200");
    assert!(scenario.setup.tuning.warning().is_some());
    assert!(
        reasonings(&scenario.run().unwrap().frames)
            .iter()
            .all(|reasoning| reasoning.speed_limit_mps == 8.0)
    );
}

#[test]
fn a_bad_start_is_explained() {
    let open_road = Sample::OpenRoad.open().0.scenario;
    let from = |x, y, yaw_deg| placed(open_road.clone(), x, y, yaw_deg).run().unwrap();
    let (at_end, far) = (from(0.0, 0.0, 0.0), from(0.0, 50.0, 0.0));
    assert_eq!(
        (at_end.summary.ending.outcome, kinds(&at_end)),
        (Outcome::Stalled, vec![FindingKind::STARTS_AT_END])
    );
    assert_eq!(
        (far.summary.ending.outcome, kinds(&far), far.summary.errors),
        (Outcome::NoPath, vec![FindingKind::NO_ROAD_IN_REACH], None)
    );
    assert_eq!(kinds(&from(40.0, 0.0, 0.0))[0], FindingKind::WRONG_DIRECTION);
    assert_eq!(kinds(&scenario(straight(5), false).run().unwrap()), [FindingKind::TOO_FEW_POINTS]);
}

#[test]
fn every_sample_road_finishes_and_the_first_leaves_something_to_improve() {
    for sample in
        [Sample::Circuit, Sample::FigureEight, Sample::Hill, Sample::Town, Sample::OpenRoad]
    {
        assert_eq!(
            sample.open().0.scenario.run().unwrap().summary.ending.outcome,
            Outcome::Finished,
            "{sample:?}"
        );
    }
    let first = Sample::FIRST.open().0.scenario;
    assert!(!first.run().unwrap().passed());
    assert!(with(first, "LookAheadBase=500").run().unwrap().passed());
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_road_and_any_slider_positions_end_without_a_nan(
        points in prop::collection::vec(prop::array::uniform3(-60.0..60.0), 3..9),
        closed: bool,
        shares in prop::collection::vec(0.0..1.0_f32, sim::Param::all(&Tuning::default()).count()),
        things in prop::array::uniform3(0.0..200.0),
    ) {
        let mut scenario = scenario(points.into_iter().map(|point| DVec3::from(point) * dvec3(1.0, 1.0, 0.05)), closed);
        for (param, share) in sim::Param::all(&Tuning::default()).zip(shares) {
            scenario.setup.apply(crate::finish::value_at(param, share).map(|value| (param, value)));
        }
        if let Ok(Some(course)) = scenario.course() {
            let (line, scenery) = (&course.centre_line, std::sync::Arc::make_mut(&mut scenario.scenery));
            scenery.obstacles.push(splinetune::road::Obstacle::on(line, things[0], 1.0, glam::DVec2::ONE));
            scenery.upsets.push(Upset { jolt: Jolt::ShoveMps(5.0), pin: splinetune::road::Pin::on(line, things[1]) });
            scenario = crate::world::zoned(scenario, [things[1], things[2]], Some(0.0), Some(20.0));
        }
        match scenario.run().inspect(|run| _ = splinetune::analysis::findings(run)) {
            Ok(run) => assert_finite(&run),
            Err(error) => prop_assert!(matches!(error, SimError::Unstable(_)), "{error}"),
        }
    }
}
