//! OpenStreetMap, GeoJSON, GPX and OpenDRIVE.

use glam::{DVec2, DVec3};
use proptest::prelude::*;
use splinetune::analysis::findings;
use splinetune::diagnosis::FindingKind;
use splinetune::jobs;
use splinetune::road::{Network, Route, Segment, Traffic};
use splinetune::session::Session;
use splinetune::sim::Progress;

use crate::support::{Folder, assert_near, outside, outside_road, project, seeded};

/// A thousandth of a degree at the equator.
pub const EAST_M: f64 = 111.3195;
pub const NORTH_M: f64 = 110.5743;

pub fn fixture(name: &str) -> (Session, Vec<String>) {
    Folder::new()
        .open("misleading.csv", std::fs::read(project("tests/data/maps").join(name)).unwrap())
}

fn walked(network: &Network) -> Vec<DVec3> {
    Route::walk(network.graph(), 0)
        .knots(network.graph())
        .iter()
        .map(|knot| knot.position)
        .collect()
}

fn between<'a>(network: &'a Network, ids: [&str; 2]) -> &'a Segment {
    let graph = network.graph();
    graph
        .segments
        .iter()
        .find(|segment| [segment.from, segment.to].map(|end| &graph.points[end].id[..]) == ids)
        .unwrap()
}

#[test]
fn osm_gives_the_ways_for_cars_with_their_tags() {
    let (session, warnings) = fixture("village.osm");
    let network = &session.scenario.network;
    assert_near(network.length_m(), 6.0 * EAST_M + 2.0 * NORTH_M, 0.01);
    assert!(matches!(&warnings[..], [only] if only.contains("clipped") && only.contains("way 3")));
    let [main, one_way, against] =
        [["1", "2"], ["2", "5"], ["3", "6"]].map(|ids| between(network, ids));
    let label = main.label.as_ref().unwrap();
    assert_eq!((&label.name[..], main.widths[0].left_m), ("Mill & Market", 6.0));
    assert_near(label.speed_limits.forward_kmh.unwrap(), 48.28, 0.01);
    assert_near(one_way.widths[0].left_m, 3.0 * 3.3 / 2.0, 1e-9);
    assert_eq!(
        [main, one_way, against].map(Segment::traffic),
        [Traffic::Both, Traffic::Forward, Traffic::Backward]
    );
    // North is up the screen, where Y falls.
    let step = |segment: &Segment| {
        network.graph().points[segment.to].position - network.graph().points[segment.from].position
    };
    assert!(
        step(one_way).distance(DVec3::NEG_Y * NORTH_M) < 0.01
            && step(main).distance(DVec3::X * EAST_M) < 0.01
    );
}

#[test]
fn overpass_json_is_read_with_its_positions_apart_or_on_the_way() {
    let text = r#"{"version": 0.6, "elements": [{"type": "node", "id": 1, "lat": 0, "lon": 10},
        {"type": "way", "id": 5, "nodes": [1, 2], "geometry": [null, {"lat": 0, "lon": 10.002}], "tags": {"highway": "service"}}]}"#;
    assert_near(
        Folder::new().open("a.json", text).0.scenario.network.length_m(),
        2.0 * EAST_M,
        0.01,
    );
}

#[test]
fn a_river_among_roads_is_not_driven() {
    let line = |tags: &str, lat: f64, lon: f64| {
        format!(
            r#"{{"type": "Feature", "properties": {{{tags}}}, "geometry": {{"type": "LineString", "coordinates": [[0, {lat}], [{lon}, {lat}]]}}}}"#
        )
    };
    let text = line(r#""highway": null, "waterway": "river""#, 0.001, 0.03)
        + &line(r#""highway": "primary""#, 0.0, 0.002);
    assert_near(
        Folder::new().open("a.json", text).0.scenario.course().unwrap().unwrap().path.length_m(),
        2.0 * EAST_M,
        0.1,
    );
}

#[test]
fn gpx_gives_its_track_with_heights_across_a_pause() {
    let (session, warnings) = fixture("walk.gpx");
    let network = &session.scenario.network;
    assert_near(network.length_m(), 2.0 * EAST_M, 0.01);
    assert_eq!((network.roads().len(), &network.roads()[0].name[..]), (1, "Up the hill"));
    assert_eq!(
        walked(network).iter().map(|point| point.z).collect::<Vec<_>>(),
        [100.0, 105.0, 105.0, 110.0]
    );
    assert!(warnings[0].contains("line 13"), "{warnings:?}");
}

#[test]
fn geojson_lengths_are_true_over_the_pole_and_the_date_line() {
    let (session, warnings) = fixture("lines.geojson");
    let roads = session.scenario.network.roads();
    assert_eq!(roads.iter().map(|road| &road.name[..]).collect::<Vec<_>>(), ["Date line", "Pole"]);
    assert_near(roads[0].length_m, 2.0 * EAST_M, 0.01);
    // The meridian's radius of curvature at the pole is 6,399,594 m.
    assert_near(roads[1].length_m, 6_399_594.0 * 0.002_f64.to_radians(), 0.01);
    assert_eq!(warnings.len(), 3, "{warnings:?}");
}

#[test]
fn a_projection_is_undone_and_an_undeclared_one_is_asked_for() {
    // At 60° north, Web Mercator's metre is about half of one.
    let line =
        r#""type": "LineString", "coordinates": [[1000000, 8399737.89], [1001000, 8399737.89]]"#;
    let folder = Folder::new();
    folder.write("declared.json", format!(r#"{{"crs": {{"type": "name", "properties": {{"name": "urn:ogc:def:crs:EPSG::3857"}}}}, {line}}}"#));
    folder.write("bare.json", format!("{{{line}}}"));
    folder.refuses("info bare.json", "give its EPSG code with --crs");
    for (arguments, length_m) in [
        ("declared.json", 501.26),
        ("bare.json --crs EPSG:3857", 501.26),
        ("bare.json --unit m", 1000.0),
    ] {
        assert_near(
            folder.json(&format!("info {arguments}"))["length_m"].as_f64().unwrap(),
            length_m,
            0.02,
        );
    }
}

#[test]
fn each_opendrive_curve_ends_where_its_closed_form_does() {
    // The parabola y = 0.005 x² is this long up to x = 100.
    let parabola_m = 50.0 * (2.0_f64.sqrt() + 1.0_f64.asinh());
    let cubics = |b, c, range| {
        format!(
            r#"<paramPoly3 aU="0" bU="{b}" cU="0" dU="0" aV="0" bV="0" cV="{c}" dV="0" pRange="{range}"/>"#
        )
    };
    for (curve, length_m, end) in [
        ("<line/>".to_string(), 100.0, [100.0, 0.0]),
        (r#"<arc curvature="-0.02"/>"#.into(), 25.0 * std::f64::consts::PI, [50.0, -50.0]),
        // Fresnel's integrals at 1.
        (
            format!(r#"<spiral curvStart="0" curvEnd="{}"/>"#, std::f64::consts::PI / 100.0),
            100.0,
            [77.989_34, 43.825_91],
        ),
        (r#"<poly3 a="0" b="0" c="0.005" d="0"/>"#.into(), parabola_m, [100.0, 50.0]),
        (cubics(100.0, 50.0, "normalized"), parabola_m, [100.0, 50.0]),
        (
            cubics(100.0 / parabola_m, 50.0 / parabola_m.powi(2), "arcLength"),
            parabola_m,
            [100.0, 50.0],
        ),
    ] {
        let text = format!(
            r#"<OpenDRIVE><road id="1"><planView><geometry s="0" x="7" y="3" hdg="0.5" length="{length_m}">{curve}</geometry></planView></road></OpenDRIVE>"#
        );
        let network = Folder::new().open("a.xodr", text).0.scenario.network;
        let last = network.convention.to_file(*walked(&network).last().unwrap()).truncate();
        let expected = DVec2::new(7.0, 3.0) + DVec2::from_angle(0.5).rotate(end.into());
        assert!(last.distance(expected) < 0.002, "{curve}: {last}");
    }
}

#[test]
fn opendrive_joins_roads_through_a_junction_and_keeps_to_the_right_lane() {
    let scenario = fixture("crossing.xodr").0.scenario;
    let first = &scenario.network.graph().segments[0];
    assert_eq!(
        (scenario.network.roads().len(), first.widths[0].left_m, first.widths[0].right_m),
        (1, 3.0, 5.0)
    );
    assert_eq!(first.label.as_ref().unwrap().speed_limits.forward_kmh, Some(36.0));
    let knots = scenario.course().unwrap().unwrap().knots.clone();
    // The lane that is driven is the 3.5 m next to the right edge.
    assert!(knots[0].position.distance(DVec3::new(0.0, 3.25, 5.0)) < 0.05, "{:?}", knots[0]);
    assert!(knots[knots.len() - 1].position.distance(DVec3::new(122.25, -100.0, 0.0)) < 0.05);
}

#[test]
fn a_file_that_breaks_off_gives_what_came_before() {
    let text = std::fs::read_to_string(project("tests/data/maps/crossing.xodr")).unwrap();
    let (session, warnings) =
        Folder::new().open("cut.xodr", &text[..text.find(r#"<road id="2""#).unwrap() + 9]);
    assert_near(session.scenario.network.length_m(), 100.0, 1e-6);
    assert!(warnings[0].starts_with("Left out the rest of the file: line 14"), "{warnings:?}");
}

#[test]
fn what_is_past_a_limit_or_no_road_is_refused() {
    let folder = Folder::new();
    for (contents, expected) in [
        (format!("<gpx>{}", "<a>".repeat(100_000)), "nested over 100 deep"),
        (
            format!(r#"{{"type": "LineString", "coordinates": {}"#, "[".repeat(100_000)),
            "recursion limit",
        ),
        (
            r#"<gpx><rte><rtept lat="1" lon="1"/><rtept lat="1" lon="91"/></rte></gpx>"#.into(),
            "the limit is 2000 km",
        ),
        (
            r#"<OpenDRIVE><road><planView><geometry x="0" y="0" hdg="0" length="1e12"><line/>"#
                .into(),
            "over 5000 km long",
        ),
        ("<osm><node id='1' lat='1' lon='1'/></osm>".into(), "no way in it has a `highway` tag"),
        ("<svg></svg>".into(), "begins with <svg>"),
    ] {
        folder.write("road", contents);
        folder.refuses("info road", expected);
    }
}

#[test]
fn reading_a_map_can_be_cancelled() {
    let progress = Progress::default();
    progress.cancel();
    let error = jobs::open(&project("tests/data/maps/village.osm"), &progress).unwrap_err();
    assert!(error.to_string().contains("cancelled"), "{error}");
}

#[test]
#[ignore = "needs the outside references"]
fn every_outside_road_has_its_length_and_a_route() {
    let list = std::fs::read_to_string(outside("FILES.tsv")).unwrap();
    let rows: Vec<Vec<_>> = list.lines().map(|line| line.split('\t').collect()).collect();
    let roads: Vec<_> = rows
        .iter()
        .filter(|row| row[0].starts_with("roads/") || row[0].starts_with("tracks/"))
        .collect();
    assert!(roads.len() >= 30);
    for row in roads {
        let (scenario, length_m) = (outside_road(row[0]), row[1].parse::<f64>().unwrap());
        assert!((scenario.network.length_m() / length_m - 1.0).abs() < 0.01, "{}", row[0]);
        let run = scenario.run().unwrap();
        let route = &run.course.as_ref().unwrap().route;
        assert!(scenario.network.is_legal(route), "{}", row[0]);
        assert!(row[2] == "network" || route.closed == (row[2] != "no"), "{}", row[0]);
        let too_small =
            findings(&run).iter().any(|found| found.kind == FindingKind::TRACK_TOO_SMALL);
        assert_eq!(too_small, row[0].contains("f1tenth"), "{}", row[0]);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    #[ignore = "needs the outside references"]
    fn a_damaged_pbf_never_panics(place in any::<prop::sample::Index>(), byte: u8, cut: bool) {
        let mut bytes = std::fs::read(outside("roads/osm/pyrosm_test.osm.pbf")).unwrap();
        let place = place.index(bytes.len()) % if cut { usize::MAX } else { 400 };
        bytes[place] = byte;
        bytes.truncate(if cut { place } else { usize::MAX });
        let opened = jobs::open(&Folder::new().write("damaged", bytes), &Progress::default());
        prop_assert!(opened.err().is_none_or(|error| error.to_string().contains("damaged: ")));
    }
}
