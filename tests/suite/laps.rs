//! Lines and circuits that are laps, though their files do not say so.

use std::f64::consts::TAU;

use glam::DVec2;

use crate::maps::{EAST_M, NORTH_M};
use crate::support::{Folder, assert_near};

#[test]
fn a_table_that_runs_on_over_its_start_is_one_smooth_lap() {
    for (step_m, laps) in [(5.0, 1.03), (0.5, 1.2), (2.0, 2.5)] {
        let row = |step: u32| {
            let turns = f64::from(step) * step_m / (TAU * 80.0);
            // It comes round 0.3 m outside its first pass.
            let point = DVec2::from_angle(TAU * turns) * (80.0 + 0.3 * turns);
            format!("{:.4},{:.4}\n", point.x, point.y)
        };
        let rows: String = (0..(laps * TAU * 80.0 / step_m) as u32).map(row).collect();
        let folder = Folder::new();
        let (session, warnings) = folder.open("lap.csv", format!("x,y\n{rows}"));
        assert!(warnings[0].contains("runs on over its own start"), "{warnings:?}");
        let course = session.scenario.course().unwrap().unwrap();
        assert!(course.route.closed);
        assert_near(course.centre_line.length_m(), TAU * 80.15, 0.5);
        for station in course.centre_line.stations() {
            assert_near(station.curvature.abs(), 1.0 / 80.0, 0.008);
        }
        let open = folder.json("info lap.csv --loop no");
        assert_near(open["length_m"].as_f64().unwrap(), laps * TAU * 80.0, 12.0);
    }
}

/// A round circuit of radius 200 m, with a pit lane that cuts straight across a part of it.
pub fn circuit_with_pit_lane(track_tags: &str, pit_tags: &str) -> String {
    let node = |id: u32| {
        let point = DVec2::from_angle(TAU * f64::from(id) / 60.0) * 200.0;
        let [lon, lat] = [point.x / EAST_M, point.y / NORTH_M].map(|thousandths| thousandths / 1e3);
        format!(r#"<node id="{id}" lat="{lat}" lon="{}"/>"#, 10.0 + lon)
    };
    let way = |id: u32, nodes: Vec<u32>, tags: &str| {
        let nodes: String = nodes.iter().map(|node| format!(r#"<nd ref="{node}"/>"#)).collect();
        format!(r#"<way id="{id}">{nodes}<tag k="highway" v="raceway"/>{tags}</way>"#)
    };
    let nodes: String = (1..=60).map(node).collect();
    let pit = way(1, vec![20, 30], pit_tags);
    let track = way(2, (1..=60).chain([1]).collect(), track_tags);
    format!(r#"<osm version="0.6">{nodes}{pit}{track}</osm>"#)
}

#[test]
fn a_circuit_with_a_pit_lane_is_driven_as_a_lap() {
    let one_way = r#"<tag k="oneway" v="yes"/>"#;
    let named = r#"<tag k="name" v="Pit Lane"/>"#;
    for (track_tags, pit_tags) in [(one_way, one_way), ("", ""), (one_way, named)] {
        let (session, _) = Folder::new().open("a.osm", circuit_with_pit_lane(track_tags, pit_tags));
        let course = session.scenario.course().unwrap().unwrap();
        assert!(course.route.closed);
        assert_near(course.centre_line.length_m(), TAU * 200.0, 4.0);
    }
}
