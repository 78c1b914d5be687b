//! Auto-tune, the strip, the heat map and the trade-off curve, in the window.

use egui::{Event, Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use splinetune::session::Edit;
use splinetune::session::{Sample, TuneOptions, stored};

use crate::window::Window;

fn hurried(sample: Sample) -> Window {
    let mut window = Window::new(sample);
    window.send(Edit::TuneOptions(TuneOptions { effort: 0.05, ..TuneOptions::default() }).into());
    window
}

#[test]
fn one_click_tunes_and_one_undo_takes_it_back() {
    let mut window = hurried(Sample::Circuit);
    let before = window.work().session().clone();
    assert!(!window.work().run().unwrap().passed());
    window.click("Auto-tune");
    assert!(window.work().run().unwrap().passed());
    assert_eq!(window.work().session().stashes[0].tuning, before.scenario.setup.tuning);
    assert!(window.shows("under 1.5 g sideways") && window.shows("10% more mass"));
    window.picture("auto-tune");
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(*window.work().session(), before);
    assert!(!window.shows("10% more mass"));
}

#[test]
fn a_line_that_still_strays_at_the_old_pace_gives_a_slower_lap_that_passes() {
    let mut window = hurried(Sample::Zones);
    window.send(
        Edit::TuneOptions(TuneOptions { effort: 0.2, robust: false, ..TuneOptions::default() })
            .into(),
    );
    window.click("Auto-tune");
    assert!(window.shows("Met: the fastest lap within 1 m"));
    assert!(window.work().run().unwrap().passed());
}

#[test]
fn the_options_lock_and_narrow_and_are_saved_with_the_session() {
    let mut window = hurried(Sample::Circuit);
    window.menu(&["Tune", "Auto-tune options"]);
    window.click("Move HeadingWeight");
    window.click("Robust");
    window.type_into("Lowest LookAheadBase", "700");
    window.type_into("Highest LookAheadBase", "750");
    window.picture("auto-tune-options");
    let weight = window.follower().heading_weight;
    window.click("Start");
    assert!((700.0..=750.0).contains(&window.follower().look_ahead_base));
    assert!(window.follower().heading_weight == weight && !window.shows("10% more mass"));

    let text = stored::write(window.work().session(), &window.work().view, "a.toml".as_ref());
    assert_eq!(
        stored::read(&text, |_, _| unreachable!()).unwrap().session.tune_options,
        window.work().session().tune_options
    );
}

#[test]
fn the_strip_shows_what_other_values_of_the_slider_in_use_do() {
    let mut window = Window::new(Sample::Circuit);
    assert!(!window.shows("Other values of"));
    window.type_into("LookAheadBase value", "1100");
    let strip = window.0.get_by_label("Other values of LookAheadBase").rect();
    window.hover(strip.right_center() - vec2(1.0, 0.0));
    assert!(window.shows("LookAheadBase 2840: "));
    window.type_into("LateralFriction value", "0.5");
    assert!(
        window.shows("Other values of LateralFriction")
            && !window.shows("Other values of LookAheadBase")
    );
}

#[test]
fn a_cell_of_the_heat_map_is_previewed_and_then_taken() {
    let mut window = Window::new(Sample::Circuit);
    window.press(Modifiers::NONE, Key::H);
    let place = window.0.get_by_label("Heat map").rect().center();
    window.hover(place);
    let previewed = window.work().previews.hover_preview.clone().unwrap();
    assert_ne!(previewed.scenario.setup.tuning, *window.tuning());
    window.picture("heat-map");
    window.click_at(place);
    assert_eq!(window.work().session().scenario, previewed.scenario);
    window.0.event(Event::PointerGone);
    window.0.run();
    assert!(window.work().previews.hover_preview.is_none());
}

#[test]
fn a_point_of_the_curve_is_taken_and_the_curve_knows_when_it_is_stale() {
    let mut window = hurried(Sample::Circuit);
    window.menu(&["Tune", "Time against error"]);
    let plot =
        window.0.get_all_by_label("Lap time against allowed error").next_back().unwrap().rect();
    let places = (1..20)
        .flat_map(|x| (1..5).map(move |y| plot.lerp_inside(vec2(x as f32 / 20.0, y as f32 / 5.0))));
    let place = places.into_iter().find(|&place| {
        window.hover(place);
        window.work().previews.hover_preview.is_some()
    });
    let previewed = window.work().previews.hover_preview.clone().unwrap();
    window.picture("trade-off");
    window.click_at(place.unwrap());
    assert_eq!(window.work().session().scenario, previewed.scenario);
    assert!(!window.shows("have changed since"));
    window.send(Edit::Preset(splinetune::vehicle::Preset::Sedan).into());
    assert!(window.shows("have changed since"));
}
