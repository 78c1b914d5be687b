//! Boxes, probes, and the rules that say what to do about them.

use std::sync::Arc;

use glam::{DVec2, DVec3, dvec2};
use splinetune::app::Command;
use splinetune::course::{Action, Rule, RuleMatch};
use splinetune::diagnosis::FindingKind;
use splinetune::formats::rules_table;
use splinetune::road::Obstacle;
use splinetune::session::Sample;
use splinetune::sim::Scenario;
use splinetune::telemetry::Outcome;
use splinetune::vehicle::Preset;

use crate::support::{AsFollower, Folder, assert_near, project, scenario, straight, with};
use crate::window::Window;
use crate::world::{found, zoned};

/// On a straight road 10 m wide. Each box is its X, Y, length, width and yaw.
fn blocked(boxes: &[[f64; 5]], values: &str) -> Scenario {
    let mut scenario = with(scenario(straight(600), false), &format!("MaxSpeed=2000 {values}"));
    let obstacle = |&[x, y, length_m, width_m, yaw_deg]: &[f64; 5]| Obstacle {
        centre_m: dvec2(x, y),
        size_m: dvec2(length_m, width_m),
        yaw_deg,
    };
    Arc::make_mut(&mut scenario.scenery).obstacles = boxes.iter().map(obstacle).collect();
    scenario
}

#[test]
fn touching_a_box_ends_the_run_even_between_two_slow_frames() {
    let run = blocked(&[[300.0, 1.85, 2.0, 2.0, 0.0]], "").run().unwrap();
    let car = &run.scenario.setup.vehicle;
    assert_near(
        run.frames.last().unwrap().position().x
            + f64::from(car.front_axle_distance + 0.33 * car.wheelbase_m()),
        299.17,
        0.17,
    );
    assert!(
        run.summary.ending.outcome == Outcome::Collided
            && found(&run, FindingKind::COLLIDED).message.contains("Box 1")
    );
    assert_eq!(
        blocked(&[[300.0, 1.95, 2.0, 2.0, 0.0]], "").run().unwrap().summary.ending.outcome,
        Outcome::Finished
    );
    for x in 300..310 {
        let run = blocked(
            &[[x.into(), 0.0, 0.05, 2.0, 0.0]],
            "FrameRate=2 Substeps=30 UnlimitedProgress=on ThrottleGain=0.001",
        )
        .run()
        .unwrap();
        assert_eq!(run.summary.ending.outcome, Outcome::Collided);
    }
}

#[test]
fn probes_tell_a_corner_from_a_slanting_wall() {
    let seen = |shape: [f64; 5]| {
        let scenario = blocked(&[shape], "Avoidance=on");
        let sighting = scenario
            .course()
            .unwrap()
            .unwrap()
            .surroundings
            .sighting(&scenario.setup.avoidance().unwrap(), DVec3::X * 290.0, DVec2::X)
            .unwrap();
        (
            sighting,
            Rule { max_angle_deg: 30.0, ..scenario.scenery.rules[1].clone() }.test(
                &sighting,
                &scenario.setup.avoidance().unwrap(),
                &Default::default(),
            ),
        )
    };
    let ((corner, at_corner), (wall, at_wall)) =
        (seen([300.0, 0.1, 3.0, 3.0, 45.0]), seen([300.0, 0.0, 0.2, 9.0, 45.0]));
    assert!(
        corner.is_corner()
            && !wall.is_corner()
            && (at_corner, at_wall) == (RuleMatch::Fits, RuleMatch::TooOblique)
    );
    assert_near(corner.distance_m(), 10.1 - 1.5 * 2.0_f64.sqrt(), 1e-9);
    assert_near(corner.width_m(), 3.0 * 2.0_f64.sqrt(), 1e-9);
    assert_near(wall.angle_deg(), 45.0, 1e-9);
    assert!(wall.hits[1].unwrap().normal.distance(-DVec2::ONE.normalize()) < 1e-9);
}

#[test]
fn the_car_passes_on_the_free_side_and_returns() {
    let hemmed = [[300.0, -0.3, 2.0, 2.0, 0.0], [302.0, 3.8, 2.0, 2.0, 0.0]];
    for preset in [Preset::Sedan, Preset::Sports, Preset::Pawn] {
        for (boxes, expected_m) in [
            (&[[300.0, 0.5, 2.0, 2.0, 0.0]][..], -2.5),
            (&hemmed[..1], 2.7),
            (&hemmed, -3.3),
            (&[[300.0, 0.3, 1.0, 1.0, 0.0], [312.0, 0.2, 1.0, 2.0, 0.0]], -2.8),
        ] {
            let mut scenario = blocked(boxes, "Avoidance=on MaxYawDelta=20");
            scenario.setup.vehicle = preset.params();
            let run = scenario.run().unwrap();
            let aside_m = |x: f64| {
                run.frames[run.frames.reaching(x, |frame| frame.position().x)].position().y
            };
            assert!(
                run.passed(),
                "{preset:?} {boxes:?}: {:?} {:?}",
                run.summary.ending,
                run.summary.errors
            );
            assert_near(aside_m(300.0), expected_m, 0.4);
            // The sports car has room to reach its top speed, at which it takes longer to settle.
            let settled_at_m = if preset == Preset::Sports { 460.0 } else { 400.0 };
            assert_near(aside_m(settled_at_m), 0.0, 0.15);
        }
    }
}

#[test]
fn a_car_that_cannot_pass_stops_and_says_why() {
    let mut on_rails = blocked(&[[300.0, 0.0, 1.0, 1.0, 0.0]], "Avoidance=on");
    on_rails.setup.vehicle = Preset::Rail.params();
    let (wide, slanting, staggered) = (
        [[300.0, 0.0, 1.0, 6.0, 0.0]],
        [[300.0, 0.0, 1.0, 30.0, 75.0]],
        [[300.0, -1.0, 2.0, 2.0, 0.0], [315.0, 2.0, 2.0, 2.0, 0.0]],
    );
    let cars = [&wide[..], &slanting, &staggered]
        .map(|boxes| (blocked(boxes, "Avoidance=on"), "A pass needs 3.10 m"));
    for (scenario, why) in cars.into_iter().chain([(on_rails, "A rail cannot pass")]) {
        let run = scenario.run().unwrap();
        let message = found(&run, FindingKind::BLOCKED).message;
        assert!(
            run.summary.ending.outcome == Outcome::Stalled
                && message.contains(&format!("by the rule \"StopShort\". {why}")),
            "{message}"
        );
    }
}

proptest::proptest! {
    #![proptest_config(crate::support::seeded(60))]

    #[test]
    fn on_a_straight_the_usual_rules_hit_no_box_that_a_probe_must_meet(
        boxes in proptest::collection::vec([200.0..400.0, -4.0..4.0, 1.2..4.0, 1.2..4.0, -90.0..90.0_f64], 1..5),
    ) {
        let run = blocked(&boxes, "Avoidance=on MaxYawDelta=20").run().unwrap();
        proptest::prop_assert!(matches!(run.summary.ending.outcome, Outcome::Finished | Outcome::Stalled), "{:?}", splinetune::analysis::findings(&run));
    }
}

#[test]
fn rules_go_out_as_a_data_table_and_come_back_however_it_is_saved() {
    let folder = Folder::new();
    folder.json("export --format rules -o rules.csv");
    let text = folder.read("rules.csv");
    for text in [
        text.clone(),
        format!(
            "Our rules\r\n\r\n{}",
            text.replace(',', ";")
                .replace('"', "")
                .replace("MaxAngle", "max angle")
                .replace("Stop\n", "EAvoidanceAction::STOP\n")
        ),
    ] {
        assert_eq!(rules_table::read(&text).unwrap(), Rule::usual(1.0));
    }
    let named = Rule { name: "=1+1".into(), ..Rule::usual(1.0).remove(0) };
    let written = rules_table::write(std::slice::from_ref(&named));
    assert!(written.contains("\"'=1+1\"") && rules_table::read(&written).unwrap() == [named]);
    folder.write("timid.csv", "Name,MaxDistance,Action\nHalt,9000,stop\n");
    assert_eq!(
        folder.json("run --obstacle 200 --rules timid.csv --no-remedies")["outcome"],
        "stalled"
    );
    folder.write("bad.csv", "Name,MaxDistance,MaxWidht,Action\nHalt,9000,1,stop\n");
    folder.refuses("run --rules bad.csv", "there is no column `MaxWidht`");
}

#[test]
fn the_inspector_shows_the_row_that_fired_and_why_the_others_did_not() {
    let mut window = Window::new(Sample::Obstacles);
    window.picture("probes");
    window.send(Command::SeekEnd);
    assert!(
        ["fires: Stop", "no room to pass", "an earlier row fired", "a wall at"]
            .iter()
            .all(|text| window.shows(text))
    );
}

#[test]
#[ignore = "needs g++"]
fn the_exported_header_avoids_as_the_run_does() {
    let boxes =
        [[150.0, 0.5, 2.0, 2.0, 0.0], [260.0, -0.7, 2.0, 2.0, 40.0], [520.0, 0.0, 1.0, 8.0, 10.0]];
    let mut session = Sample::FIRST.open().0;
    session.scenario = zoned(blocked(&boxes, "Avoidance=on"), [380.0, 420.0], None, Some(36.0));
    Arc::make_mut(&mut session.scenario.scenery).rules[0].name = "Go\\\n@NAME@".into();
    let (run, folder) = (session.scenario.run().unwrap(), Folder::new());
    assert!(
        Action::ALL
            .iter()
            .all(|&action| run.frames.iter().any(|frame| frame.local.action == Some(action)))
    );
    let course = run.course.as_ref().unwrap();
    let in_cm =
        |metres: &[f64]| metres.iter().map(|m| format!("{} ", 100.0 * m)).collect::<String>();
    let mut input = format!("{}\n", course.knots.len());
    input.extend(course.knots.iter().map(|knot| in_cm(&knot.position.to_array())));
    for frame in run.frames.iter() {
        let (at, limit_mps) = (
            DVec3::from(frame.pose.position_m),
            course
                .surroundings
                .stretch_at(frame.position().x)
                .limit_mps
                .map_or(1e3, |limit| limit.value),
        );
        input += &format!(
            "\n{} {} {} {}",
            frame.dt_s,
            in_cm(&at.to_array()),
            frame.pose.yaw_rad.to_degrees(),
            in_cm(&[frame.pose.speed_mps, limit_mps])
        );
        input += &course
            .surroundings
            .sighting(&run.scenario.setup.avoidance().unwrap(), at, frame.facing())
            .map_or("0".into(), |seen| {
                let hits: Vec<_> = seen
                    .hits
                    .iter()
                    .flatten()
                    .map(|hit| {
                        format!("{} {} {} ", 100.0 * hit.distance_m, hit.normal.x, hit.normal.y)
                    })
                    .collect();
                format!(
                    "{} {}{}",
                    hits.len(),
                    hits.concat(),
                    in_cm(&[&seen.edges_m[..], &seen.free_m, &[seen.depth_m]].concat())
                )
            });
    }
    folder.write("input", input);
    folder.write(
        "follower.h",
        session.export(None).write(splinetune::formats::parameters::Form::Header).unwrap().text,
    );
    folder.copy("avoid.cpp", project("tests/data/avoid.cpp"));
    folder.tool("g++ -std=c++17 -Wall -Wextra -Wshadow -Werror avoid.cpp -o avoid");
    let printed = folder.tool(&format!("{} input", folder.path("avoid").display()));
    assert_eq!(printed.lines().count(), run.frames.len());
    for (line, frame) in printed.lines().zip(run.frames.iter()) {
        let ours = frame.decision.commands;
        for (theirs, ours) in line.split(' ').zip([ours.steer, ours.throttle, ours.brake]) {
            assert!(
                (theirs.parse::<f64>().unwrap() - ours).abs() < 1e-5,
                "{line} at {}",
                frame.position()
            );
        }
    }
}

#[test]
fn a_review_looks_at_the_box_that_the_old_tuning_hit() {
    let mut session = splinetune::session::Sample::Obstacles.open().0;
    std::sync::Arc::make_mut(&mut session.scenario.scenery).obstacles.truncate(1);
    session.in_game.follower_mut().avoidance = false;
    let review =
        splinetune::session::Review::new(&session, &splinetune::session::Against::InGame).unwrap();
    let (frame, of_before) = review.place().unwrap();
    assert!(
        of_before
            && frame.position().distance(session.scenario.scenery.obstacles[0].centre_m) < 5.0
    );
}
