//! OpenStreetMap's tags, in its own files and in GeoJSON.

use glam::DVec3;
use splinetune::road::{Segment, SpeedLimits, Traffic, Zone};
use splinetune::session::Session;

use crate::maps::EAST_M;
use crate::support::{Folder, assert_near};

/// A street that runs east, with some `key=value` tags parted by commas.
fn street(tags: &str) -> String {
    let tag = |pair: &str| {
        let (key, value) = pair.split_once('=').unwrap();
        format!(r#"<tag k="{key}" v="{value}"/>"#)
    };
    let tags: String = tags.split(", ").map(tag).collect();
    format!(
        r#"<osm><node id="1" lat="0" lon="10"/><node id="2" lat="0" lon="10.003"/>
        <way id="7"><nd ref="1"/><nd ref="2"/><tag k="highway" v="residential"/>{tags}</way></osm>"#
    )
}

fn segment(session: &Session, index: usize) -> &Segment {
    &session.scenario.network.graph().segments[index]
}

fn limits(session: &Session, index: usize) -> [Option<f64>; 2] {
    let SpeedLimits { forward_kmh, backward_kmh } =
        segment(session, index).label.as_ref().unwrap().speed_limits;
    [forward_kmh, backward_kmh]
}

#[test]
fn a_limit_is_read_by_direction_and_by_zone() {
    for (tags, expected) in [
        ("maxspeed:forward=30, maxspeed:backward=50", [Some(30.0), Some(50.0)]),
        ("maxspeed=70, maxspeed:backward=50", [Some(70.0), Some(50.0)]),
        ("maxspeed:forward=30", [Some(30.0), None]),
        ("maxspeed=80, maxspeed:forward=none", [None, Some(80.0)]),
        ("maxspeed=RU:urban", [Some(60.0); 2]),
        ("maxspeed:type=DE:rural", [Some(100.0); 2]),
        ("zone:maxspeed=DE:30", [Some(30.0); 2]),
        ("maxspeed=40, source:maxspeed=DE:urban", [Some(40.0); 2]),
        ("maxspeed=50;30", [Some(30.0); 2]),
        ("maxspeed=none", [None; 2]),
    ] {
        let (session, warnings) = Folder::new().open("a.osm", street(tags));
        assert_eq!(limits(&session, 0), expected, "{tags}");
        assert!(warnings.is_empty(), "{tags}: {warnings:?}");
    }
}

#[test]
fn a_limit_that_is_not_understood_is_named() {
    let (session, warnings) = Folder::new().open("a.osm", street("maxspeed=XX:urban"));
    assert_eq!(limits(&session, 0), [None; 2]);
    assert!(warnings[0].contains("`XX:urban` on way 7"), "{warnings:?}");
}

#[test]
fn a_route_has_the_limit_of_its_direction_and_our_json_keeps_both() {
    let folder = Folder::new();
    let text = street("maxspeed:forward=30, maxspeed:backward=50");
    let original = folder.open("a.osm", text).0;
    folder.json("convert a.osm -o a.json");
    for session in [original, folder.open("b.json", folder.read("a.json")).0] {
        let mut scenario = session.scenario;
        for reversed in [false, true] {
            scenario.route.reversed = reversed;
            let course = scenario.course().unwrap().unwrap();
            let runs_east =
                (course.knots[1].position - course.knots[0].position).dot(DVec3::X) > 0.0;
            let zones = Zone::posted(scenario.network.graph(), &course.route, &course.centre_line);
            assert_eq!(runs_east, !reversed);
            assert_eq!(zones[0].limit_kmh, Some(if runs_east { 30.0 } else { 50.0 }));
        }
    }
}

#[test]
fn a_width_in_feet_has_its_inches() {
    let (session, _) = Folder::new().open("a.osm", street("width=9'11&quot;"));
    assert_near(2.0 * segment(&session, 0).widths[0].left_m, 119.0 * 0.0254, 1e-9);
}

#[test]
fn a_street_that_osmnx_merged_has_lists_for_values() {
    let feature = |index: u32, properties: &str| {
        let [from, to] = [index, index + 1].map(|end| f64::from(end) / 1e3);
        let line = format!(r#""type": "LineString", "coordinates": [[{from}, 0], [{to}, 0]]"#);
        format!(r#"{{"type": "Feature", "properties": {{{properties}}}, "geometry": {{{line}}}}}"#)
    };
    for merged in [
        r#""highway": ["residential", "unclassified"], "maxspeed": ["50", "30"], "lanes": [3, 2],
           "name": ["High St", "King's Rd"], "oneway": true"#,
        r#""highway": "['footway', 'residential']", "maxspeed": "['50', '30']", "lanes": "['3', '2']",
           "name": "['High St', \"King's Rd\"]", "oneway": "True", "width": "nan""#,
    ] {
        let plain = r#""highway": "residential", "oneway": false"#;
        let text = feature(0, plain) + &feature(1, merged) + &feature(2, plain);
        let (session, warnings) = Folder::new().open("a.geojson", text);
        let middle = segment(&session, 1);
        assert!(warnings.is_empty(), "{warnings:?}");
        assert_eq!(middle.traffic(), Traffic::Forward);
        assert_eq!(middle.label.as_ref().unwrap().name, "High St; King's Rd");
        assert_eq!(limits(&session, 1), [Some(30.0); 2]);
        assert_near(middle.widths[0].left_m, 3.0 * 3.3 / 2.0, 1e-9);
        let course = session.scenario.course().unwrap().unwrap();
        assert_near(course.centre_line.length_m(), 3.0 * EAST_M, 0.1);
    }
}

#[test]
fn a_lanelet2_map_is_refused_by_name() {
    let folder = Folder::new();
    folder.write(
        "lanes.osm",
        r#"<osm><node id="1" lat="" lon=""><tag k="local_x" v="3"/></node>
        <way id="2"><nd ref="1"/><tag k="type" v="line_thin"/></way>
        <relation id="3"><member type="way" role="left" ref="2"/><tag k="type" v="lanelet"/></relation></osm>"#,
    );
    folder.refuses("info lanes.osm", "it is a Lanelet2 map");
}

#[test]
fn a_pbf_that_its_library_cannot_take_is_refused_with_no_word_of_a_panic() {
    // A field of Protocol Buffers that has a length, which here is under 128.
    let field = |number: u8, data: &[u8]| [&[number << 3 | 2, data.len() as u8], data].concat();
    let blob = |kind: &str, block: &[u8]| {
        let blob = field(1, block);
        let header = [field(1, kind.as_bytes()), vec![3 << 3, blob.len() as u8]].concat();
        [(header.len() as u32).to_be_bytes().to_vec(), header, blob].concat()
    };
    // Its id, and one member with a role, an id and a kind that the format does not have.
    let relation = [vec![1 << 3, 1], field(8, &[0]), field(9, &[2]), field(10, &[9])].concat();
    let block = [field(1, &field(1, b"")), field(2, &field(4, &relation))].concat();
    let folder = Folder::new();
    folder.write("a.pbf", [blob("OSMHeader", &[]), blob("OSMData", &block)].concat());
    let output = folder.call("info a.pbf");
    assert_eq!(output.code, Some(2));
    assert!(
        output.stderr.contains("block 2: it is damaged: it holds a value"),
        "{}",
        output.stderr
    );
    assert!(!output.stderr.contains("panic"), "{}", output.stderr);
}
