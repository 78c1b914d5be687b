//! Drawing and changing roads, and taking them away.

use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use glam::{DVec2, DVec3, dvec2};
use proptest::prelude::*;
use splinetune::app::{Command, Selection, Tool};
use splinetune::formats::road_json;
use splinetune::road::{CurveKind, Graph, Leg, RoadEdit, Width};
use splinetune::session::Edit;
use splinetune::session::{Bookmark, Sample, Session, Source};

use crate::support::{Folder, assert_near, outside, project, seeded};
use crate::window::Window;

fn graph(window: &Window) -> &Graph {
    window.work().session().scenario.network.graph()
}

#[test]
fn a_loop_is_drawn_driven_changed_and_undone() {
    let mut window = Window::new(Sample::FIRST);
    let before = window.work().session().clone();
    window.menu(&["Edit", "Draw a new road"]);
    let centre = window.0.get_by_label("Map").rect().center();
    let places = [(-200.0, -70.0), (0.0, -90.0), (200.0, -60.0), (220.0, 70.0), (-180.0, 80.0)]
        .map(|(x, y)| centre + vec2(x, y));
    for place in places {
        window.hover(place);
        window.click_at(place);
    }
    window.click("Close the loop");
    assert!(
        graph(&window).segments.len() == 5
            && window.work().run().unwrap().course.as_ref().unwrap().route.closed
    );
    let mut lengths_m = Vec::new();
    window.drag(places[1], &[10.0, 40.0, 80.0].map(|down| places[1] + vec2(0.0, down)), |window| {
        lengths_m.push(window.work().run().unwrap().course.as_ref().unwrap().path.length_m())
    });
    assert!(lengths_m[1] != lengths_m[2], "the run follows the drag: {lengths_m:?}");
    assert!(graph(&window).points[1].position.distance(DVec3::new(0.0, -5.0, 0.0)) < 0.5);
    window.type_into("Height", "4");
    window.type_into("Left width", "9");
    assert_eq!(
        (graph(&window).points[1].position.z, graph(&window).width_at(1).left_m),
        (4.0, 9.0)
    );
    let handle = window.0.get_all_by_label("Tangent handle").next().unwrap().rect().center();
    window.drag(handle, &[handle + vec2(0.0, 10.0), handle + vec2(0.0, 25.0)], |_| {});
    assert_eq!(CurveKind::of(&graph(&window).segments[0].shape), CurveKind::Tangents);
    window.click("Compare the three automatic curves");
    window.picture("editor");
    window.press(Modifiers::NONE, Key::Delete);
    assert_eq!(graph(&window).points.len(), 4);
    while window.work().history().can_undo() {
        window.send(Command::Undo);
    }
    assert_eq!(*window.work().session(), before);
}

#[test]
fn deleting_any_point_or_segment_leaves_the_car_going_the_same_way() {
    let swept_m2 = |session: &Session| -> f64 {
        let course = session.scenario.course().unwrap().unwrap();
        course
            .knots
            .array_windows()
            .map(|[a, b]| a.position.truncate().perp_dot(b.position.truncate()))
            .sum()
    };
    let rows: String = crate::support::circle(50.0)
        .iter()
        .step_by(12)
        .map(|point| format!("{},{}\n", point.x, point.y))
        .collect();
    let whole = Folder::new().open("ring.csv", format!("x,y\n{rows}50,0")).0;
    let count = whole.scenario.network.graph().points.len();
    for edit in
        (0..count).flat_map(|index| [RoadEdit::DeletePoint(index), RoadEdit::DeleteSegment(index)])
    {
        let mut session = whole.clone();
        Edit::Road(whole.edited_road(edit).unwrap().unwrap().into()).apply(&mut session);
        assert!(swept_m2(&session) * swept_m2(&whole) > 0.0, "{edit:?}");
    }
}

#[test]
fn another_road_asks_before_it_drops_a_drawing_and_the_same_file_keeps_its_notes() {
    let (mut window, folder) = (Window::new(Sample::FIRST), Folder::new());
    let town = folder.copy("town.json", project("samples/town.json"));
    window.send(Command::BeginRoad([DVec2::ZERO, dvec2(80.0, 0.0)]));
    window.send(Command::EditRoad(RoadEdit::Extend { from: 1, to: dvec2(150.0, 30.0) }));
    window.drop_file(town.clone());
    window.click("Cancel");
    assert_eq!(graph(&window).points.len(), 3);
    window.drop_file(town.clone());
    window.click("Discard");
    window.send(Edit::AddBookmark(Bookmark::new(DVec2::ZERO, 0.0)).into());
    window.drop_file(town);
    assert!(!window.shows("Save your changes?") && window.work().session().bookmarks.len() == 1);
}

#[test]
fn a_handle_can_be_typed() {
    let mut window = Window::new(Sample::FIRST);
    window.send(Command::BeginRoad([DVec2::ZERO, dvec2(90.0, 0.0)]));
    window.send(Command::EditRoad(RoadEdit::Curve(None, CurveKind::Tangents)));
    window.send(Command::Tool(Tool::Edit(Some(Selection::Segment(0)))));
    window.type_into("End handle X", "50");
    window.picture("handles");
    assert_near(graph(&window).handle(Leg { segment: 0, backwards: true }).x, 50.0, 1e-9);
}

#[test]
fn splitting_and_reversing_leave_the_line_where_it_was() {
    let text = crate::roads::text("", r#"{"from": "A", "to": "B", "handles": [[50, 30]]}"#);
    let whole = road_json::read(&text, "Test".into()).unwrap().graph().clone();
    let split = whole.edited(RoadEdit::Split { segment: 0, near: dvec2(30.0, 20.0) }).unwrap();
    let changed = split.edited(RoadEdit::Reverse(1)).unwrap();
    assert_eq!((changed.segments[1].from, changed.segments[1].to), (1, 3));
    for point in [0, 1].into_iter().flat_map(|segment| changed.trace(segment)) {
        assert_near(point.y, 0.6 * point.x - 0.006 * point.x * point.x, 1e-6);
    }
}

#[test]
fn an_edited_road_is_never_saved_over_its_source() {
    let (mut window, folder) = (Window::new(Sample::FIRST), Folder::new());
    let path = folder.copy("town.json", project("samples/town.json"));
    let before = folder.read("town.json");
    window.drop_file(path.clone());
    window.send(Command::EditRoad(RoadEdit::WidthOf(0, Width::each_side(2.0))));
    for name in ["copy.json", "town.json"] {
        window.menu(&["File", "Save the road as JSON"]);
        window.give_path(&folder.path(name));
    }
    assert_eq!(folder.read("town.json"), before);
    assert_eq!(
        road_json::read(&folder.read("copy.json"), String::new()).unwrap().graph(),
        graph(&window)
    );
}

#[test]
#[ignore = "needs the outside references"]
fn editing_an_unreal_road_makes_a_labelled_copy() {
    let mut window = Window::new(Sample::FIRST);
    window.drop_file(outside("unreal/landscape_basic_4seg.uasset"));
    window.send(Command::EditRoad(RoadEdit::Reverse(0)));
    let session = window.work().session();
    assert!(
        session.source == Source::Inside
            && session.scenario.network.name.ends_with("(edited copy)")
    );
}

#[test]
fn the_path_goes_out_as_a_table_and_comes_back_as_the_same_line() {
    let folder = Folder::new();
    folder.copy("village.osm", project("tests/data/maps/village.osm"));
    for input in ["village.osm --lane left", "--sample circuit"] {
        folder.json(&format!("convert {input} -o path.csv"));
        let [first, again] =
            [input, "path.csv"].map(|input| folder.json(&format!("run {input}"))["path"].clone());
        assert_near(again["length_m"].as_f64().unwrap(), first["length_m"].as_f64().unwrap(), 0.01);
        assert_eq!(again["closed"], first["closed"]);
    }
    folder.json("convert village.osm -o village.json");
    let [map, json] = ["osm", "json"].map(|ending| folder.json(&format!("run village.{ending}")));
    assert_eq!((&map["path"], &map["max_error_m"]), (&json["path"], &json["max_error_m"]));
}

#[test]
#[ignore = "needs Python"]
fn the_script_builds_a_spline_along_the_path() {
    let folder = Folder::new();
    let rows =
        crate::support::circle(40.0).into_iter().map(|point| format!("{},{}\n", point.x, point.y));
    folder.write("it's_round.csv", format!("x,y\n{}", rows.collect::<String>()));
    folder.json("convert it's_round.csv -o road.py");
    folder.write("check.py", r#"
import math, sys
from unittest.mock import MagicMock
unreal = sys.modules["unreal"] = MagicMock(Vector=lambda *xyz: xyz)
exec(open("road.py").read())
points = [call.args[0] for call in spline.add_spline_point.call_args_list]
tangents = [call.args[1] for call in spline.set_tangent_at_spline_point.call_args_list]
middles = [[(points[i - 1][k] + points[i][k]) / 2 + (tangents[i - 1][k] - tangents[i][k]) / 8 for k in (0, 1)] for i in range(len(points))]
print(max(abs(math.hypot(*middle) - 4000) for middle in middles) < 3, spline.set_closed_loop.call_args.args[0], NAME[:4])
"#);
    assert_eq!(folder.tool("python3 check.py").trim(), "True True it's");
}

fn any_edit() -> impl Strategy<Value = RoadEdit> {
    (0..12, 0..14_usize, 0..14_usize, [-200.0..200.0_f64, -200.0..200.0]).prop_map(
        |(kind, first, second, place)| {
            let (to, width) = (DVec2::from(place), Width::each_side(second as f64));
            match kind {
                0 => RoadEdit::Move { point: first, to: to.extend(second as f64) },
                1 => RoadEdit::Extend { from: first, to },
                2 => RoadEdit::DeletePoint(first),
                3 => RoadEdit::Join(first, second),
                4 => RoadEdit::CloseLoop(first),
                5 => RoadEdit::Split { segment: first, near: to },
                6 => RoadEdit::Reverse(first),
                7 => RoadEdit::DeleteSegment(first),
                8 => RoadEdit::Handle {
                    leg: Leg { segment: first, backwards: second % 2 == 0 },
                    to,
                    in_line: second < 7,
                },
                9 => RoadEdit::WidthAt(first, width),
                10 => RoadEdit::WidthOf(first, width),
                _ => {
                    RoadEdit::Curve(Some(first).filter(|_| second < 10), CurveKind::ALL[second % 5])
                }
            }
        },
    )
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_edits_leave_a_road_that_is_driven_and_saved_whole(edits in prop::collection::vec(any_edit(), 1..25)) {
        let mut session = Sample::Town.open().0;
        for edit in edits {
            if let Ok(Some(network)) = session.edited_road(edit) {
                Edit::Road(network.into()).apply(&mut session);
            }
        }
        let network = &session.scenario.network;
        let again = road_json::read(&road_json::write(network), String::new()).unwrap();
        prop_assert_eq!(again.graph(), network.graph());
        prop_assert!(session.scenario.run().unwrap().summary.errors.is_none_or(|errors| errors.rms_m.is_finite()));
    }
}
