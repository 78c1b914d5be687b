//! Pictures, notes and the chat line, in the window.

use egui::{Event, Key, Modifiers, OutputCommand, vec2};
use egui_kittest::kittest::Queryable;
use splinetune::app::Command;
use splinetune::formats::png;
use splinetune::session::Sample;

use crate::support::Folder;
use crate::window::Window;

#[test]
fn a_saved_card_says_that_the_road_is_inside_reopens_the_run_and_can_lose_the_road() {
    let (mut window, folder) = (Window::new(Sample::Town), Folder::new());
    window.type_into("LookAheadBase value", "520");
    window.send(Command::Seek(321));
    window.press(Modifiers::NONE, Key::R);
    window.give_path(&folder.path("card.png"));
    assert!(window.shows("The road that was driven is inside"));

    let mut other = Window::new(Sample::Hill);
    other.drop_file(folder.path("card.png"));
    assert_eq!(other.work().view, window.work().view);
    assert_eq!(other.work().frame().unwrap().pose, window.work().frame().unwrap().pose);
    other.press(Modifiers::COMMAND, Key::S);
    assert!(other.shows("Save session as"), "a picture is no file to save a session over");

    window.click("Leave the road out");
    let carried = png::read(&std::fs::read(folder.path("card.png")).unwrap()).unwrap();
    assert!(carried.session.is_none() && window.shows("no road inside"));
}

#[test]
fn one_key_copies_whatever_is_under_the_pointer() {
    let mut window = Window::new(Sample::FIRST);
    for (area, news) in [("Map", "Copied the map"), ("Speed plot", "Copied the speed plot")] {
        window.0.hover_at(window.0.get_by_label(area).rect().center());
        window.0.run();
        window.0.event(Event::Key {
            key: Key::P,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::SHIFT,
        });
        let copied = (0..6).find_map(|_| {
            window.0.step();
            window.0.output().platform_output.commands.iter().find_map(|command| match command {
                OutputCommand::CopyImage(image) => Some(image.width()),
                _ => None,
            })
        });
        window.0.run();
        assert!(copied == Some(1200) && window.shows(news), "{area}: {copied:?}");
    }
}

#[test]
fn a_tuning_copied_as_text_is_pasted_as_a_suggestion_and_not_as_the_game() {
    let mut window = Window::new(Sample::Weaving);
    window.menu(&["Share"]);
    let line = window.copied_by("Copy tuning as text L");
    let mut other = Window::new(Sample::Hill);
    let in_game = other.work().session().in_game.clone();
    other.0.event(Event::Paste(format!("how about {line}?")));
    other.0.run();
    assert_eq!((other.tuning(), &other.work().session().in_game), (window.tuning(), &in_game));
}

#[test]
fn a_note_is_pinned_to_the_road_and_stays_there_as_the_run_changes() {
    let mut window = Window::new(Sample::FIRST);
    let place = window.0.get_by_label("Car").rect().center() + vec2(0.0, 40.0);
    window.0.hover_at(place);
    window.press(Modifiers::NONE, Key::A);
    window.0.get_by_label("Note").type_text("Too wide");
    window.press(Modifiers::NONE, Key::Enter);
    let (note, pinned) = (
        window.0.get_by_label("Note 1 on the map").rect(),
        window.work().session().bookmarks.clone(),
    );
    let line = window.work().run().unwrap().course.as_ref().unwrap().centre_line.clone();
    assert!(
        pinned[0].note == "Too wide"
            && line
                .nearest_on_map(pinned[0].position_m)
                .station
                .position
                .truncate()
                .distance(pinned[0].position_m)
                < 0.01
    );
    window.type_into("LateralFriction value", "0.3");
    assert_eq!(window.0.get_by_label("Note 1 on the map").rect(), note);

    window.drag(
        note.center(),
        &[note.center() + vec2(-20.0, 30.0), note.center() + vec2(-90.0, 90.0)],
        |_| {},
    );
    let moved = &window.work().session().bookmarks[0];
    assert!(moved.position_m == pinned[0].position_m && moved.arrow != pinned[0].arrow);
    window.press(Modifiers::SHIFT, Key::A);
    assert!(window.shows("Note 2 on the map"));
    window.click("Breaks and bookmarks");
    let before = window.work().session().bookmarks[1].arrow.unwrap();
    (0..2).for_each(|_| window.click("Turn the arrow of bookmark 2"));
    let after = window.work().session().bookmarks[1].arrow.unwrap();
    assert!((egui::Vec2::from(after) - vec2(-before[1], before[0])).length() < 1.5);
    window.picture("notes");
}

#[test]
fn a_clip_and_a_report_are_saved_from_the_menu() {
    let (mut window, folder) = (Window::new(Sample::FIRST), Folder::new());
    window.press(Modifiers::NONE, Key::M);
    window.press(Modifiers::SHIFT, Key::ArrowRight);
    for (entry, name, start) in
        [("Save a clip", "a.gif", "GIF89a"), ("Save a report", "a.html", "<!DOCTYPE html>")]
    {
        window.menu(&["Share", entry]);
        window.give_path(&folder.path(name));
        assert!(std::fs::read(folder.path(name)).unwrap().starts_with(start.as_bytes()));
    }
}
