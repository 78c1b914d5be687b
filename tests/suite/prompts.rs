//! What the window asks before it acts, and what it says afterwards.

use egui::{Event, Key, Modifiers};
use splinetune::app::{Command, FileAction, Tool};
use splinetune::session::Sample;

use crate::support::Folder;
use crate::window::Window;

/// Types as a keyboard does, with a key event and a text event for each letter.
fn type_letters(window: &mut Window, letters: &str) {
    for letter in letters.chars().map(String::from) {
        let key = Key::from_name(&letter).unwrap();
        window.0.event(Event::Text(letter));
        window.press(Modifiers::NONE, key);
    }
}

#[test]
fn a_stashs_name_is_asked_for_and_fires_no_other_key() {
    let mut window = Window::new(Sample::FIRST);
    let view = window.work().view.clone();
    type_letters(&mut window, "swet");
    window.picture("stash-name");
    window.press(Modifiers::NONE, Key::Enter);
    let names = |window: &Window| {
        window.work().session().stashes.iter().map(|stash| stash.name.clone()).collect::<Vec<_>>()
    };
    assert_eq!(names(&window), ["wet"]);
    assert_eq!(window.work().view, view);
    assert_eq!(window.work().tool, Tool::Look);

    type_letters(&mut window, "swet");
    window.press(Modifiers::NONE, Key::Enter);
    assert!(window.shows("A stash of that name exists."));
    window.click("Cancel");
    type_letters(&mut window, "s");
    window.press(Modifiers::NONE, Key::Enter);
    assert_eq!(names(&window), ["wet", "Tuning 1"]);
}

#[test]
fn drawing_a_new_road_asks_about_saving_before_the_first_click() {
    let mut window = Window::new(Sample::FIRST);
    window.send(Command::Bookmark);
    window.menu(&["Edit", "Draw a new road"]);
    assert!(window.shows("Save your changes?"));
    window.click("Cancel");
    assert_eq!(window.work().tool, Tool::Look);

    window.menu(&["Edit", "Draw a new road"]);
    window.click("Discard");
    for place in [egui::pos2(500.0, 200.0), egui::pos2(800.0, 250.0)] {
        window.hover(place);
        window.click_at(place);
    }
    assert!(!window.shows("Save your changes?"));
    assert_eq!(window.work().session().scenario.network.name, "New road");
}

#[test]
fn messages_name_a_file_and_not_its_folders() {
    let folder = Folder::new();
    let mut window = Window::new(Sample::FIRST);
    window.drop_file(folder.write("deep/tuning.toml", "LookAheadBase = 700\n"));
    assert!(window.shows("from tuning.toml"));
    let save = FileAction::Save { road_inside: false };
    window.send(Command::UseFile(save, folder.path("deep/kept.toml")));
    assert!(window.shows("Saved kept.toml"));
    window.drop_file(folder.write("deep/empty.csv", ""));
    assert!(window.shows("empty.csv: it is empty"));
    assert!(!window.shows("deep"));
}
