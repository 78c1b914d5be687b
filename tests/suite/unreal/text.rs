//! Splines that are copied as text.

use egui::{Event, Key, Modifiers};
use glam::dvec3;
use splinetune::session::Sample;

use super::fixtures::{RING_M, TOOL_COPY};
use crate::sessions::open;
use crate::support::{Folder, assert_near};
use crate::window::Window;

#[test]
fn pasted_splines_become_the_road_and_are_saved_inside_the_session() {
    let (mut window, folder) = (Window::new(Sample::FIRST), Folder::new());
    window.0.event(Event::Paste(TOOL_COPY.into()));
    window.0.run();
    assert!(window.shows("may drive the other way"));
    window.press(Modifiers::COMMAND, Key::S);
    window.give_path(&folder.path("a.toml"));
    let network = open(&folder.path("a.toml")).0.scenario.network;
    assert_near(network.length_m(), RING_M / 2.0, 0.05);
    assert_near(network.graph().points[0].position.distance(dvec3(1.0, 2.0, 0.0)), 0.0, 1e-9);
    assert_near(network.graph().segments[0].widths[0].left_m, 4.0, 1e-9);
}

#[test]
fn points_of_one_name_can_be_saved_and_opened_again() {
    let objects = &TOOL_COPY[TOOL_COPY.find("Begin Object").unwrap()..];
    let level = format!(
        "Begin Map\nBegin Level\nBegin Actor Class=/Script/Landscape.LandscapeSplineActor Name=Road\n\
        Begin Object Class=/Script/Landscape.LandscapeSplinesComponent Name=S\n{objects}End Object\n\
        End Actor\nEnd Level\nEnd Map\n"
    );
    let again = level.replacen("End Actor\n", &format!("Begin Object Class=/Script/Engine.SceneComponent Name=Inner\n{level}End Object\nEnd Actor\n"), 1);
    let network = Folder::new().open("a.txt", again).0.scenario.network;
    assert_eq!(network.roads().len(), 2);
    let saved = splinetune::formats::road_json::write(&network);
    assert_eq!(Folder::new().open("a.json", saved).0.scenario.network.graph(), network.graph());
}
