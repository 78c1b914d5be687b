//! What has to fit, and to read well, in a window of 1280 × 720.

use egui::{Key, Modifiers, Rect, Role};
use egui_kittest::kittest::Queryable;
use splinetune::app::{Command, Selection, Tool};
use splinetune::session::Sample;

use crate::window::Window;

fn rect_of(window: &Window, label: &str) -> Rect {
    window.0.get_all_by_label(label).next().unwrap().rect()
}

#[test]
fn vehicle_and_conditions_are_in_view_under_a_route() {
    let mut window = Window::new(Sample::Town);
    window.send(Command::Tool(Tool::Route));
    window.picture("small-route");
    let fold = rect_of(&window, "Timeline").top();
    for section in ["Vehicle", "Conditions"] {
        assert!(rect_of(&window, section).bottom() < fold, "{section}");
    }
}

#[test]
fn the_strip_keeps_clear_of_the_next_label() {
    let mut window = Window::new(Sample::OpenRoad);
    window.type_into("MaxYawDelta value", "21");
    window.picture("small-strip");
    let strip = rect_of(&window, "Other values of MaxYawDelta");
    assert!(strip.bottom() + 3.0 <= rect_of(&window, "HeadingWeight").top());
}

#[test]
fn the_keys_are_listed_in_groups_that_fit() {
    let mut window = Window::new(Sample::OpenRoad);
    window.press(Modifiers::NONE, Key::F1);
    window.picture("small-keys");
    for label in ["Playback", "Files", "Sharing", "Go to the next control", "Close"] {
        assert!(window.0.ctx.content_rect().contains_rect(rect_of(&window, label)), "{label}");
    }
}

#[test]
fn the_editor_has_every_length_in_the_files_unit() {
    let mut window = Window::new(Sample::OpenRoad);
    assert_eq!(window.work().session().scenario.network.convention.unit_name(), "cm");
    window.send(Command::Tool(Tool::Edit(Some(Selection::Point(2)))));
    window.type_into("Height", "-12345.67");
    window.type_into("Left width", "650");
    window.picture("small-editor");
    let width_of = |name| window.0.get_by_role_and_label(Role::TextInput, name).rect().width();
    assert!((width_of("Height") - width_of("X")).abs() < 1.0);
    let graph = window.work().session().scenario.network.graph();
    assert!((graph.points[2].position.z + 123.4567).abs() < 1e-9);
    assert_eq!(graph.width_at(2).left_m, 6.5);
}
