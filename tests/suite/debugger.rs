//! Explaining a frame, finding a moment, remedies and stashes, in the window.

use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use splinetune::driver::follower::{LimitCause, Reasoning};
use splinetune::session::Sample;
use splinetune::telemetry::Signal;
use splinetune::vehicle::Preset;

use crate::findings::{bend, stock};
use crate::sessions::open;
use crate::support::{Folder, assert_near};
use crate::window::Window;

/// Tall enough for every section to be in reach.
fn tall(sample: Sample) -> Window {
    let mut window = Window::new(sample);
    window.0.set_size(vec2(1400.0, 1500.0));
    window.0.run();
    window
}

#[test]
fn the_terms_add_up_to_the_command_and_the_chain_to_the_wheel() {
    for values in ["MaxYawDelta=10", "FeedForward=true"] {
        let run = stock(bend(100.0, 12.0, 90.0), Preset::Sports, &format!("MaxSpeed=900 {values}"))
            .run()
            .unwrap();
        for frame in run.frames.iter().filter(|frame| !frame.decision.ended) {
            let terms = Reasoning::from_row(run.frames.driver_row(frame));
            assert_near(
                (terms.position_term + terms.heading_term + terms.cross_track_term)
                    .clamp(-1.0, 1.0),
                frame.decision.commands.steer,
                1e-12,
            );
            let slewed = frame.response.inputs.steer;
            let curved = frame.response.shaped_steer.curved;
            let scaled = frame.response.shaped_steer.of_lock;
            assert_near(curved, slewed * slewed.abs(), 1e-12);
            assert_near(
                frame.response.wheel_angle_rad.to_degrees(),
                scaled * 40.0 * (0.83 + 0.07 * scaled.abs()),
                1e-5,
            );
        }
    }
}

#[test]
fn the_speed_limit_names_what_set_it() {
    for (values, at_m, cause, words) in [
        ("", 20.0, LimitCause::MaxSpeed, "straight"),
        ("", 170.0, LimitCause::BendAtPreview, "√(0.8 × 9.8 m/s² × 5.0 m / 0.1"),
        ("", 220.0, LimitCause::BendHere, "= 6"),
        ("MinSpeed=2000", 220.0, LimitCause::MinSpeed, "= 6"),
        ("BrakingDistanceLimit=true", 170.0, LimitCause::Plan, "0.3 g"),
    ] {
        let run = stock(
            bend(200.0, 40.0, 90.0),
            Preset::Sports,
            &format!("CurvatureSampleSpan=500 {values}"),
        )
        .run()
        .unwrap();
        let moment =
            run.moment(run.frames.reaching(at_m, |frame| frame.tracking.distance_m)).unwrap();
        let found = Reasoning::from_row(moment.driver_row()).cause();
        let formula =
            run.scenario.setup.tuning.speed_reason(moment, Default::default()).unwrap().detail;
        assert!(
            found == cause && formula.contains(words),
            "{values} at {at_m}: {found:?}, {formula}"
        );
    }
}

#[test]
fn a_finding_leads_to_its_frame_and_its_remedy_is_previewed_and_applied() {
    let mut window = Window::new(Sample::FIRST);
    let finding = window.work().driven().unwrap().findings[0].clone();
    window.click("Corner cutting");
    assert_eq!(window.work().view.frame, finding.frame);
    window.press(Modifiers::NONE, Key::Home);
    window.click("Corner cutting on the map");
    assert_eq!(window.work().view.frame, finding.frame);

    let (before, promised) = (window.tuning().clone(), window.work().cure(0).unwrap().0.clone());
    window.0.get_by_label_contains("Apply LookAheadBase").hover();
    window.0.run();
    assert!(window.0.query_by_label("Remedy").is_some() && *window.tuning() == before);
    window.menu(&["Apply LookAheadBase"]);
    assert_eq!(window.work().run().unwrap().summary.errors.unwrap().max_m, promised.max_error_m);
    assert!(!window.shows("Corner cutting"));
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.tuning(), &before);
}

#[test]
fn a_break_is_jumped_to_either_way_and_pauses_playback() {
    let mut window = tall(Sample::FIRST);
    window.click("Breaks and bookmarks");
    window.type_into("Break value", "0.5");
    let errors: Vec<_> = window
        .work()
        .run()
        .unwrap()
        .frames
        .iter()
        .map(|frame| frame.tracking.offset_m.abs() > 0.5)
        .collect();
    let passes: Vec<_> =
        (1..errors.len()).filter(|&frame| errors[frame] != errors[frame - 1]).collect();
    window.press(Modifiers::NONE, Key::Home);
    for (modifiers, pass) in [(Modifiers::NONE, 0), (Modifiers::NONE, 1), (Modifiers::SHIFT, 0)] {
        window.press(modifiers, Key::N);
        assert_eq!(window.work().view.frame, passes[pass]);
    }
    window.click("Pause there in playback");
    (0..4).for_each(|_| window.press(Modifiers::NONE, Key::ArrowUp));
    window.0.key_press(Key::Space);
    window.0.run_steps(60);
    assert_eq!((window.work().view.frame, window.work().playback.is_playing()), (passes[1], false));
}

#[test]
fn a_bookmark_keeps_its_place_and_a_second_cursor_shows_differences() {
    let (mut window, folder) = (tall(Sample::FIRST), Folder::new());
    let place = window.work().frame().unwrap().position();
    window.press(Modifiers::NONE, Key::B);
    window.press(Modifiers::NONE, Key::M);
    window.press(Modifiers::SHIFT, Key::ArrowRight);
    assert!(window.shows("0.17 s and ") && window.shows("Δ"));

    window.click("Breaks and bookmarks");
    window.type_into("Note of bookmark 1", "Turns in \"early\"");
    window.type_into("LateralFriction value", "0.5");
    window.click("Reverse");
    window.click("Go to bookmark 1");
    assert_near(window.work().frame().unwrap().position().distance(place), 0.0, 1.0);
    window.press(Modifiers::COMMAND, Key::S);
    window.give_path(&folder.path("a.toml"));
    assert_eq!(open(&folder.path("a.toml")).0.bookmarks[0].note, "Turns in \"early\"");
}

#[test]
fn the_path_is_built_step_by_step() {
    let mut window = tall(Sample::Town);
    window.click("How the path is built");
    assert!(window.shows("Click a step"));
    window.click("1 Search");
    assert!(
        window
            .shows("The nearest control point is S1, 30.0 m away: within the SearchRadius of 50 m")
    );
    for (step, words) in [
        ("2 Walk back", "14 segments lead to S1"),
        ("3 Walk forward", "which closes the loop"),
        ("4 Resample", "path points, up to 50 cm apart"),
    ] {
        window.click(step);
        assert!(window.shows(words), "{step}");
    }
}

#[test]
fn stashes_are_compared_saved_exported_and_popped() {
    let (mut window, folder) = (tall(Sample::FIRST), Folder::new());
    let first = window.tuning().clone();
    window.press(Modifiers::NONE, Key::S);
    window.press(Modifiers::NONE, Key::Enter);
    window.click("Stash");
    window.type_into("Name of stash 1", "=cuts");
    window.type_into("LateralFriction value", "0.5");
    window.click("Compare with =cuts");
    assert!(
        window.shows("LateralFriction 0.8, now 0.5") && window.shows("Time behind this run plot")
    );

    let driven = window.work().driven().unwrap().clone();
    let (stash, lap_m) =
        (&driven.stashes[0], driven.run.course.as_ref().unwrap().centre_line.length_m());
    let at_line = &stash.gaps[stash.gaps.reaching(lap_m, |frame| frame.tracking.distance_m)];
    assert_near(
        stash.gaps.read(Signal::TimeGap, at_line).unwrap(),
        stash.run.summary.ending.time_s - driven.run.summary.ending.time_s,
        0.05,
    );

    window.press(Modifiers::COMMAND, Key::S);
    window.give_path(&folder.path("a.toml"));
    assert_eq!(open(&folder.path("a.toml")).0.stashes, window.work().session().stashes);
    assert!(
        folder.call("export a.toml --format datatable").stdout.contains("\n\"'=cuts\",\"3000\"")
    );

    window.click("Apply the stash");
    assert_eq!((window.tuning(), window.work().session().stashes.len()), (&first, 1));
    window.press(Modifiers::COMMAND, Key::Z);
    window.click("Drop the stash");
    assert!(window.work().session().stashes.is_empty() && *window.tuning() != first);
    window.press(Modifiers::COMMAND, Key::Z);
    window.click("Pop the stash: apply and drop it");
    assert_eq!((window.tuning(), window.work().session().stashes.len()), (&first, 0));
}

#[test]
fn feed_forward_follows_the_car_until_the_user_gives_it_values() {
    let mut window = tall(Sample::FIRST);
    window.menu(&["Vehicle", "sedan", "Upgrades"]);
    window.0.get_by_role_and_label(egui::Role::CheckBox, "FeedForward").click();
    window.0.run();
    assert_eq!((window.follower().car_lock, window.follower().car_squares_steering), (40.0, false));
    window.type_into("CarLock value", "35");
    assert!(window.follower().car_lock == 35.0 && window.shows("not this car's"));
}
