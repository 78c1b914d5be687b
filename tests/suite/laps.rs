//! Lines and circuits that are laps, though their files do not say so.

use std::f64::consts::TAU;

use glam::DVec2;
use splinetune::sim::Scenario;

use crate::maps::{EAST_M, NORTH_M};
use crate::support::{Folder, assert_near, placed};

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
fn circuit_with_pit_lane(track_tags: &str, pit_tags: &str) -> String {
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

#[test]
fn a_circuit_is_a_lap_the_other_way_round_and_for_a_car_in_its_pit_lane() {
    let (session, _) = Folder::new().open("a.osm", circuit_with_pit_lane("", ""));
    let lap = session.scenario.course().unwrap().unwrap().route.clone();
    let route_of = |scenario: Scenario| scenario.course().unwrap().unwrap().route.clone();
    let mut reversed = session.scenario.clone();
    reversed.route.reversed = true;
    assert_eq!(route_of(reversed), lap.clone().reversed());
    // The pit lane runs south-west, from 120° to 180° round the circuit.
    assert_eq!(route_of(placed(session.scenario.clone(), -150.0, -86.6, 120.0)), lap);
    assert_eq!(route_of(placed(session.scenario, -150.0, -86.6, -60.0)), lap.reversed());
}

#[test]
fn a_car_on_the_last_metres_of_a_road_drives_it_from_its_start() {
    // The ends of this circle are 35 m apart, which is too far for a lap.
    let row = |step: u32| {
        let point = DVec2::from_angle((2.0 * f64::from(step)).to_radians()) * 100.0;
        format!("{},{}\n", point.x, point.y)
    };
    let folder = Folder::new();
    folder.write("road.csv", format!("x,y\n{}", (0..=170).map(row).collect::<String>()));
    let run = folder.json("run road.csv --start 91.4,40.7,0,-66 --no-remedies");
    assert_eq!((&run["outcome"], &run["path"]["closed"]), (&"finished".into(), &false.into()));
    assert_eq!(run["path"]["start_index"], 0);
    assert_near(run["path"]["length_m"].as_f64().unwrap(), 535.0, 5.0);

    // Half way round, it has road enough.
    let run = folder.json("run road.csv --start=-100,0,0,90 --no-remedies");
    assert_near(run["path"]["length_m"].as_f64().unwrap(), 281.0, 4.0);
}
