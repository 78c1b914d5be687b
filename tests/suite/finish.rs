//! The palette, units, the keyboard, random use, and the rules that the project keeps.

use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::{By, NodeT, Queryable};
use glam::dvec2;
use proptest::prelude::*;
use splinetune::app::{Command, Pane, Prop, Tool};
use splinetune::course::{RouteChoice, Surface, Timing};
use splinetune::driver::Tuning;
use splinetune::math::SpeedUnit;
use splinetune::params::{Kind, Value};
use splinetune::session::Sample;
use splinetune::session::{Edit, StashEdit};
use splinetune::sim::Param;
use splinetune::vehicle::Preset;

use crate::support::{Folder, project, seeded};
use crate::window::Window;

fn find(window: &mut Window, text: &str) {
    window.0.get_by_label("Find a command").type_text(text);
    window.0.run();
}

#[test]
fn the_palette_finds_commands_and_sets_parameters() {
    let mut window = Window::new(Sample::FIRST);
    window.press(Modifiers::COMMAND, Key::K);
    find(&mut window, "surface");
    window.picture("palette");
    window.press(Modifiers::NONE, Key::ArrowDown);
    window.press(Modifiers::NONE, Key::Enter);
    assert_eq!(
        window.work().session().scenario.setup.conditions.surface_friction,
        Surface::Wet.friction()
    );
    window.press(Modifiers::COMMAND, Key::K);
    find(&mut window, "set brakeprev");
    window.press(Modifiers::NONE, Key::Enter);
    find(&mut window, "many");
    assert!(window.shows("BrakePreviewDist needs a number"));
    (0..4).for_each(|_| window.press(Modifiers::NONE, Key::Backspace));
    find(&mut window, "4321");
    window.press(Modifiers::NONE, Key::Enter);
    assert_eq!(window.follower().brake_preview_dist, 4321.0);
}

#[test]
fn in_mph_no_speed_is_left_in_kmh() {
    let mut window = Window::new(Sample::Zones);
    window.send(Command::Speeds(SpeedUnit::Mph));
    window.send(Command::Seek(400));
    window.0.set_size(egui::vec2(1280.0, 1400.0));
    window.click("Explain this frame");
    window.0.get_all_by_label("Speed").next().unwrap().click();
    window.0.run();
    window.picture("mph");
    assert!(window.shows("67 mph") && window.shows("slid at 39 mph") && !window.shows("km/h"));
    assert!(
        window.shows(&format!("{:.1}", window.work().frame().unwrap().pose.speed_mps / 0.44704))
    );
    assert!(
        Folder::new()
            .call("run --sample zones --mph --no-remedies")
            .stdout
            .contains("slid at 39 mph")
    );
}

#[test]
fn the_keys_scale_the_window() {
    let mut window = Window::new(Sample::FIRST);
    window.press(Modifiers::COMMAND, Key::Plus);
    assert_eq!(window.0.ctx.zoom_factor(), 1.1);
    (0..2).for_each(|_| window.press(Modifiers::COMMAND, Key::Plus));
    window.picture("enlarged");
    window.press(Modifiers::COMMAND, Key::Num0);
    assert_eq!(window.0.ctx.zoom_factor(), 1.0);
    window.press(Modifiers::NONE, Key::F1);
    window.picture("keys");
}

#[test]
fn every_control_has_a_name_and_tab_comes_to_it() {
    let mut window = Window::new(Sample::Obstacles);
    window.send(Command::Tool(Tool::Place(Prop::Box)));
    window.send(Edit::Stash(StashEdit::Push).into());
    window.send(Command::Bookmark);
    window.0.set_size(egui::vec2(1280.0, 4000.0));
    for section in ["Conditions", "Vehicle", "Parts", "Upgrades", "Stash", "Breaks and bookmarks"] {
        window.click(section);
    }
    let roles =
        [Role::Button, Role::Slider, Role::CheckBox, Role::TextInput, Role::ComboBox, Role::Link];
    let controls = window.0.query_all(
        By::new().predicate(move |node| roles.contains(&node.role()) && !node.is_disabled()),
    );
    let mut unvisited: Vec<_> = controls
        .map(|node| (node.accesskit_node().id(), node.accesskit_node().label().unwrap_or_default()))
        .collect();
    assert!(
        unvisited.len() > 100
            && unvisited.iter().all(|(_, name)| name.contains(|c: char| c.is_ascii_alphanumeric())),
        "{unvisited:?}"
    );
    for _ in 0..2 * unvisited.len() {
        window.0.key_press(Key::Tab);
        window.0.step();
        let focused = window
            .0
            .query(By::new().predicate(|node| node.is_focused()))
            .map(|node| node.accesskit_node().id());
        unvisited.retain(|(id, _)| Some(*id) != focused);
    }
    assert_eq!(unvisited, []);
}

#[test]
fn a_road_can_be_drawn_with_no_mouse() {
    let mut window = Window::new(Sample::FIRST);
    window.send(Command::Tool(Tool::Draw(None)));
    window.0.get_by_label("Map").focus();
    window.0.run();
    for key in [Key::ArrowRight, Key::ArrowDown, Key::ArrowLeft] {
        window.press(Modifiers::NONE, Key::Enter);
        (0..4).for_each(|_| window.press(Modifiers::NONE, key));
    }
    let points: Vec<_> = window
        .work()
        .session()
        .scenario
        .network
        .graph()
        .points
        .iter()
        .map(|point| point.position.truncate())
        .collect();
    assert_eq!(points, [dvec2(0.0, 0.0), dvec2(48.0, 0.0), dvec2(48.0, 48.0)]);
}

#[test]
fn each_module_uses_only_those_before_it() {
    let order = [
        "math",
        "params",
        "road",
        "script",
        "vehicle",
        "course",
        "telemetry",
        "diagnosis",
        "driver",
        "sim",
        "analysis",
        "formats",
        "session",
        "jobs",
        "app",
        "review",
        "cli",
    ];
    let uses = regex::Regex::new(r"crate::\{?\s*(\w+)").unwrap();
    for entry in walkdir::WalkDir::new(project("src"))
        .min_depth(2)
        .into_iter()
        .flatten()
        .filter(|entry| entry.path().extension() == Some("rs".as_ref()))
    {
        let module = entry.path().strip_prefix(project("src")).unwrap().iter().next().unwrap();
        let place = order
            .iter()
            .position(|name| module == *name)
            .or((module == "bin").then_some(order.len() - 1))
            .unwrap();
        for used in uses.captures_iter(&std::fs::read_to_string(entry.path()).unwrap()) {
            assert!(
                !order[place + 1..].contains(&&used[1]),
                "{} uses {}",
                entry.path().display(),
                &used[1]
            );
        }
    }
}

#[test]
fn the_manual_has_every_command_and_the_parameters_of_today() {
    let (folder, page) =
        (Folder::new(), |name: &str| std::fs::read_to_string(project("docs").join(name)).unwrap());
    assert_eq!(folder.call("parameters").stdout, page("parameters.md"), "run docs/remake.sh");
    let help = folder.call("--help").stdout;
    let commands: Vec<_> = regex::Regex::new(r"(?m)^  ([a-z]+)  ")
        .unwrap()
        .captures_iter(&help)
        .map(|found| found[1].to_string())
        .filter(|name| name != "help")
        .collect();
    let script = folder.call("completions bash").stdout;
    assert!(
        commands.len() > 12
            && commands.iter().all(|name| page("command-line.md").contains(&format!("| `{name}"))
                && script.contains(name))
    );
}

#[derive(Clone, Debug)]
enum Act {
    Send(Command),
    Click([f32; 2]),
    Drag([f32; 2], [f32; 2]),
}

/// Any value that a parameter's control can give.
pub fn value_at(param: Param, share: f32) -> Option<Value> {
    match param.spec().kind {
        Kind::Number(slider) => Some(Value::Number(slider.at(share.into()))),
        Kind::Count(slider) => Some(Value::Number(slider.at(f64::from(share) / 5.0).round())),
        Kind::Switch => Some(Value::Switch(share > 0.5)),
        Kind::Choice(names) => {
            Some(Value::Choice(names[(share * names.len() as f32) as usize % names.len()]))
        }
        Kind::List | Kind::Curve => None,
    }
}

fn any_act() -> impl Strategy<Value = Act> {
    let tools = [Tool::Route, Tool::Edit(None), Tool::Draw(None)]
        .into_iter()
        .chain(Prop::ALL.iter().copied().map(Tool::Place));
    let stashes = [
        StashEdit::Push,
        StashEdit::Apply(0),
        StashEdit::Pop(1),
        StashEdit::Drop(0),
        StashEdit::Show(0, true),
    ]
    .map(Edit::Stash);
    let edits = [
        Edit::StockDefaults,
        Edit::BackToInGame,
        Edit::PinInGame,
        Edit::StartingValues,
        Edit::DropBookmark(0),
        Edit::Route(RouteChoice::default()),
        Edit::Surface(Surface::Ice),
        Edit::Timing(Timing::Listen),
    ];
    let edits =
        edits.into_iter().chain(stashes).chain(Preset::ALL.iter().copied().map(Edit::Preset));
    let others = [
        Command::Undo,
        Command::Redo,
        Command::Escape,
        Command::DeleteSelected,
        Command::CompareCurves,
        Command::Step(7),
        Command::Step(-100),
        Command::SeekEnd,
        Command::SeekWorst,
        Command::SeekBreak { forward: true },
        Command::Bookmark,
        Command::SecondCursor,
        Command::Pin { note: false, at_m: None },
        Command::Zoom { closer: true },
        Command::Zoom { closer: false },
        Command::Fit,
        Command::FollowCar,
        Command::SwitchAxis,
        Command::DropGhost,
        Command::Preview(Some(0)),
        Command::Speeds(SpeedUnit::Mph),
        Command::Pane(Pane::Table),
        Command::OpenPath(project("tests/data/maps/village.osm")),
        Command::Paste("splinetune(MaxSpeed=900)".into()),
        Command::Paste("nonsense".into()),
    ];
    let commands: Vec<_> =
        tools.map(Command::Tool).chain(edits.map(Command::Edit)).chain(others).collect();
    let set =
        (prop::sample::select(Param::all(&Tuning::default()).collect::<Vec<_>>()), 0.0..1.0_f32)
            .prop_filter_map("a list", |(param, share)| {
                Some(Command::Edit(Edit::Set(param, value_at(param, share)?)))
            });
    let place = || [0.05..0.95_f32, 0.2..0.9_f32];
    prop_oneof![
        4 => prop::sample::select(commands).prop_map(Act::Send),
        2 => set.prop_map(Act::Send),
        2 => place().prop_map(Act::Click),
        1 => (place(), place()).prop_map(|(from, to)| Act::Drag(from, to)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(10) })]

    #[test]
    fn any_use_of_the_window_can_be_undone(acts in prop::collection::vec(any_act(), 40), sample in prop::sample::select(&[Sample::Town, Sample::OpenRoad, Sample::Pawn][..])) {
        let mut window = Window::new(sample);
        let before = window.work().session().clone();
        for act in acts {
            let map = window.0.get_by_label("Map").rect();
            let at = |share: [f32; 2]| map.lerp_inside(egui::Vec2::from(share));
            match act {
                Act::Send(command) => window.send(command),
                Act::Click(place) => window.click_at(at(place)),
                Act::Drag(from, to) => window.drag(at(from), &[at(from).lerp(at(to), 0.5), at(to)], |_| {}),
            }
        }
        while window.work().history().can_undo() {
            window.send(Command::Undo);
        }
        prop_assert!(*window.work().session() == before);
    }
}
