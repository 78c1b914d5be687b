//! Routes through a network, lanes, smoothing and rounding.

use std::f64::consts::{FRAC_PI_2, SQRT_2};

use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use glam::{DVec2, DVec3, dvec2};
use proptest::prelude::*;
use splinetune::analysis::findings;
use splinetune::app::{Command, Tool};
use splinetune::diagnosis::FindingKind;
use splinetune::road::{
    Convention, Graph, Label, Lane, Network, Routing, Segment, Shape, Shaping, Survey, Traffic,
    Width,
};
use splinetune::session::{Sample, Session, Source};
use splinetune::sim::Scenario;

use crate::maps::{EAST_M, NORTH_M, fixture};
use crate::support::{Folder, assert_near, project, seeded};
use crate::window::Window;

pub fn map(graph: Graph, survey: Survey) -> Scenario {
    let convention = Convention { survey, ..Convention::metres(Routing::Shortest) };
    Session::new(Network::new("Map".into(), graph, convention).unwrap(), Source::Inside).scenario
}

fn shaped(points: &[DVec2], survey: Survey, smooth_m: f64, round_m: f64) -> Scenario {
    let rows: Vec<_> = points.iter().map(|point| (point.extend(0.0), Width::default())).collect();
    let mut scenario = map(Graph::through(&rows, false), survey);
    scenario.route.shaping = Some(Shaping { smooth_m, round_m });
    scenario
}

fn village() -> Folder {
    let folder = Folder::new();
    folder.copy("village.osm", project("tests/data/maps/village.osm"));
    folder
}

#[test]
fn a_route_is_the_shortest_that_one_way_streets_allow() {
    let folder = village();
    for (stops, east, north) in [
        ("--from 2 --to 5", 0.0, 1.0),
        ("--from 5 --to 2", 4.0, 1.0),
        ("--from 0,10 --to 0,10.003", 3.0, 0.0),
        ("--from 0,10.0025 --to 0.0001,10.0015", 1.0, 0.0),
        ("--from 0.0006,10.001 --to 0.0002,10.001", 4.0, 1.6),
        ("--from 0,10.0005 --via 0.001,10.002 --to 0,10.002", 3.5, 2.0),
        ("--from 0,10.002 --via 0.001,10.002 --to 0,10.002", 4.0, 2.0),
        ("--from 0,10 --via 0.001,10.003 --to 0,10.003", 3.0, 2.0),
    ] {
        let run = folder.json(&format!("run village.osm --smooth 0 --round 0 {stops}"));
        assert_near(
            run["path"]["length_m"].as_f64().unwrap(),
            east * EAST_M + north * NORTH_M,
            1.0,
        );
    }
    folder
        .refuses("run village.osm --from 50,10", "km from the nearest road; it is read as LAT,LON");
}

#[test]
fn a_stop_that_cannot_be_reached_is_a_finding() {
    let mut scenario = fixture("crossing.xodr").0.scenario;
    scenario.route.via = vec![dvec2(120.0, -100.0), DVec2::ZERO];
    assert_eq!(findings(&scenario.run().unwrap())[0].kind, FindingKind::NO_ROUTE);
}

#[test]
fn a_corner_becomes_an_arc_of_the_radius() {
    for radius_m in [5.0, 12.0, 30.0] {
        let corner = [dvec2(-100.0, 0.0), DVec2::ZERO, dvec2(0.0, 100.0)];
        let line = shaped(&corner, Survey::Map, 0.0, radius_m)
            .course()
            .unwrap()
            .unwrap()
            .centre_line
            .clone();
        assert_near(line.length_m(), 200.0 - (2.0 - FRAC_PI_2) * radius_m, 0.03 * radius_m);
        assert_near(
            line.nearest(DVec3::ZERO).station.position.length(),
            (SQRT_2 - 1.0) * radius_m,
            0.03 * radius_m,
        );
        let sharpest = line.stations().iter().map(|station| station.curvature).fold(0.0, f64::max);
        assert_near(sharpest * radius_m, 1.0, 0.2);
    }
}

#[test]
fn a_lane_lies_beside_the_middle_and_knows_its_room() {
    for (lane, offset_m) in [(Lane::Left, -3.25), (Lane::Middle, 0.0), (Lane::Right, 3.25)] {
        let mut scenario = shaped(&[DVec2::ZERO, dvec2(200.0, 0.0)], Survey::Map, 0.0, 0.0);
        scenario.route.lane = Some(lane);
        let knot = scenario.course().unwrap().unwrap().knots[50];
        assert_near(knot.position.y, offset_m, 1e-6);
        assert_near(knot.width.right_m, 5.0 - offset_m, 1e-6);
    }
}

#[test]
fn neither_a_stray_fix_nor_the_scribble_of_a_standstill_is_driven() {
    let drive = |from: i32| (from..from + 20).map(|step| dvec2(5.0 * f64::from(step), 0.0));
    let scribble =
        (0..200).map(|step| dvec2(97.0, 0.0) + DVec2::from_angle(2.4 * f64::from(step)) * 1.8);
    let mut track: Vec<_> = drive(0).chain(scribble).chain(drive(20)).collect();
    track[8].y = 80.0;
    let line = shaped(&track, Survey::Gps, 2.0, 8.0).course().unwrap().unwrap().centre_line.clone();
    assert_near(line.length_m(), 195.0, 1.0);
}

#[test]
fn an_unreal_road_is_never_smoothed() {
    let scenario =
        shaped(&[dvec2(-100.0, 0.0), DVec2::ZERO, dvec2(0.0, 100.0)], Survey::Game, 5.0, 20.0);
    assert_eq!(scenario.course().unwrap().unwrap().knots[1].position, DVec3::ZERO);
}

#[test]
fn a_picture_of_a_routed_map_reopens_as_the_same_run() {
    let (folder, route) = (village(), "village.osm --from 5 --to 2 --lane right --vehicle sedan");
    folder.json(&format!("shot {route} --of map -o map.png"));
    let [first, again] = [route, "map.png"].map(|input| folder.json(&format!("run {input}")));
    for field in ["outcome", "time_s", "frames", "max_error_m", "rms_error_m"] {
        assert_eq!(first[field], again[field], "{field}");
    }
}

#[test]
fn clicks_choose_a_route_and_the_window_says_that_it_smoothed() {
    let mut window = Window::new(Sample::FIRST);
    window.drop_file(project("tests/data/maps/village.osm"));
    assert!(window.shows("smoothed and rounded on opening"));
    window.click("Choose");
    let map = window.0.get_by_label("Map").rect();
    // The top right corner, then the bottom left.
    window.click_at(map.center() + vec2(240.0, -60.0));
    window.click_at(map.center() + vec2(-240.0, 60.0));
    let length_m = |window: &Window| {
        window
            .work()
            .run()
            .unwrap()
            .course
            .as_ref()
            .unwrap()
            .route
            .length_m(window.work().session().scenario.network.graph())
    };
    let [start, goal] = window.work().session().scenario.route.via[..] else { panic!("two stops") };
    assert!(start.x > goal.x + 200.0, "{start} {goal}");
    // The one-way streets lead round the east side. Each end of a route is trimmed by whole centimetres.
    let east_side_m = 1.5 * EAST_M;
    let expected_m = (east_side_m - start.x) + NORTH_M + (east_side_m - goal.x);
    assert_near(length_m(&window), expected_m, 0.03);
    window.click("right");
    window.type_into("Round corners to value", "12");
    let route = &window.work().session().scenario.route;
    assert_eq!((route.lane, route.shaping.unwrap().round_m), (Some(Lane::Right), 12.0));
    window.picture("route");
    window.press(Modifiers::NONE, Key::Escape);
    assert_eq!(window.work().tool, Tool::Look);
    (0..4).for_each(|_| window.send(Command::Undo));
    assert!(window.work().session().scenario.route.via.is_empty());
}

/// A grid of streets 50 m apart, with each kind of traffic or none at all.
pub fn streets(kinds: &[Option<Traffic>]) -> Graph {
    let mut graph = Graph::default();
    for index in 0..25 {
        graph.add_point(
            index.to_string(),
            DVec3::new(f64::from(index % 5), f64::from(index / 5), 0.0) * 50.0,
        );
    }
    let pairs = (0..25)
        .flat_map(|from| {
            [(from % 5 < 4).then_some([from, from + 1]), (from < 20).then_some([from, from + 5])]
        })
        .flatten();
    for ([from, to], traffic) in pairs.zip(kinds).filter_map(|(ends, kind)| Some((ends, (*kind)?)))
    {
        let shape = Shape::Points(vec![graph.points[from].position, graph.points[to].position]);
        let label = Some(Label { traffic, ..Label::default() }.into());
        graph.add_segment(Segment { from, to, shape, widths: vec![Width::default()], label });
    }
    graph
}

/// By Floyd and Warshall.
fn all_distances_m(graph: &Graph) -> [[f64; 25]; 25] {
    let mut distances_m: [[f64; 25]; 25] = std::array::from_fn(|from| {
        std::array::from_fn(|to| if from == to { 0.0 } else { f64::INFINITY })
    });
    for segment in &graph.segments {
        for (backwards, from, to) in
            [(false, segment.from, segment.to), (true, segment.to, segment.from)]
        {
            distances_m[from][to] =
                if segment.traffic().allows(backwards) { 50.0 } else { f64::INFINITY };
        }
    }
    for (by, from, to) in (0..25 * 25 * 25).map(|index| (index / 625, index / 25 % 25, index % 25))
    {
        distances_m[from][to] =
            distances_m[from][to].min(distances_m[from][by] + distances_m[by][to]);
    }
    distances_m
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn routes_are_as_short_as_any_and_the_default_is_long(
        kinds in prop::collection::vec(prop::option::weighted(0.8, prop::sample::select(&[Traffic::Both, Traffic::Forward, Traffic::Backward][..])), 40),
        from in 0..25_usize,
    ) {
        let scenario = map(streets(&kinds), Survey::Map);
        let (network, graph) = (&scenario.network, scenario.network.graph());
        let distances_m = all_distances_m(graph);
        for to in (0..25).filter(|&to| to != from) {
            let route = network.routing_graph().through(&[from, to].map(splinetune::road::Stop::Point), true);
            prop_assert!(route.iter().all(|route| network.is_legal(route)));
            prop_assert_eq!(route.map_or(f64::INFINITY, |route| route.length_m(graph)), distances_m[from][to]);
        }
        let longest_m = distances_m.as_flattened().iter().copied().filter(|m| m.is_finite()).fold(0.0, f64::max);
        let default = network.default_route(network.default_road());
        prop_assert!(network.is_legal(default) && default.length_m(graph) >= longest_m / 2.0);
    }

    #[test]
    fn smoothing_stays_within_its_distance_and_calms_the_line(
        noise in prop::collection::vec(-1.0..1.0_f64, 80),
        most_m in 2.0..5.0_f64,
    ) {
        let points: Vec<_> = (0..).zip(noise).map(|(step, noise_m)| DVec2::from_angle(0.04 * f64::from(step)) * (150.0 + noise_m)).collect();
        let course = shaped(&points, Survey::Map, most_m, 0.0).course().unwrap().unwrap();
        let away_m = |place: DVec3| course.network.outlines().nearest(place.truncate()).unwrap().0.position.distance(place);
        prop_assert!(course.knots.iter().all(|knot| away_m(knot.position) <= most_m + 1e-6));
        let roughness = |scenario: Scenario| {
            let line = scenario.course().unwrap().unwrap().centre_line.clone();
            let off_per_m = line.stations().iter().map(|station| (station.curvature - 1.0 / 150.0).abs());
            off_per_m.sum::<f64>() / line.stations().len() as f64
        };
        let [before, after] = [0.0, most_m].map(|smooth_m| roughness(shaped(&points, Survey::Map, smooth_m, 0.0)));
        prop_assert!(after < before / 3.0, "{before} to {after}");
    }
}
