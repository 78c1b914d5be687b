//! OpenDRIVE's lanes: which way they run, how wide they are, and where a car drives as they change.

use splinetune::road::{Traffic, Width};
use splinetune::sim::Scenario;

use crate::support::{Folder, assert_near};

/// So many lanes of 3.5 m on the `left` or the `right`.
fn side(name: &str, count: i32) -> String {
    let outward = if name == "left" { 1 } else { -1 };
    let lane = |id: i32| format!(r#"<lane id="{id}" type="driving"><width a="3.5"/></lane>"#);
    let lanes: String = (1..=count).map(|number| lane(outward * number)).collect();
    format!("<{name}>{lanes}</{name}>")
}

fn section(from_m: u32, left: i32, right: i32) -> String {
    let sides = side("left", left) + &side("right", right);
    format!(r#"<laneSection s="{from_m}">{sides}</laneSection>"#)
}

/// A straight road east along X, which leads into the one that begins where it ends.
fn road(from_m: u32, to_m: u32, sections: &str) -> String {
    let length_m = to_m - from_m;
    format!(
        r#"<road id="{from_m}"><link><successor elementId="{to_m}" contactPoint="start"/></link>
        <planView><geometry s="0" x="{from_m}" y="0" hdg="0" length="{length_m}"><line/></geometry>
        </planView><lanes>{sections}</lanes></road>"#
    )
}

fn open(roads: &str) -> Scenario {
    Folder::new().open("a.xodr", format!("<OpenDRIVE>{roads}</OpenDRIVE>")).0.scenario
}

#[test]
fn a_lane_s_direction_turns_its_traffic_round() {
    for (direction, rule, expected) in [
        ("standard", "RHT", Traffic::Forward),
        ("reversed", "RHT", Traffic::Backward),
        ("reversed", "LHT", Traffic::Forward),
        ("both", "RHT", Traffic::Both),
    ] {
        let text = road(0, 200, &section(0, 0, 1))
            .replace("<road", &format!(r#"<road rule="{rule}""#))
            .replace("<lane id", &format!(r#"<lane direction="{direction}" id"#));
        assert_eq!(open(&text).network.graph().segments[0].traffic(), expected, "{direction}");
    }
}

#[test]
fn a_section_for_a_single_side_leaves_the_other_as_it_was() {
    for (name, single, expected) in [
        ("left", true, Width::new(7.0, 3.5)),
        ("right", true, Width::new(3.5, 7.0)),
        ("left", false, Width::new(7.0, 0.0)),
    ] {
        let later = format!(
            r#"<laneSection s="100" singleSide="{single}">{}</laneSection>"#,
            side(name, 2)
        );
        let network = open(&road(0, 200, &(section(0, 1, 1) + &later))).network;
        assert_eq!(network.graph().segments.last().unwrap().widths[0], expected);
    }
}

#[test]
fn a_change_in_the_number_of_lanes_makes_no_bend() {
    let one = section(0, 1, 1);
    let opening_over_20_m = section(300, 1, 2).replace(
        r#"-2" type="driving"><width a="3.5"/>"#,
        r#"-2" type="driving"><width b="0.175"/>"#,
    );
    let roads = [
        road(0, 600, &(one.clone() + &section(300, 1, 2))),
        road(0, 600, &(section(0, 1, 2) + &section(300, 1, 1))),
        road(0, 600, &(one.clone() + &section(280, 1, 2) + &section(330, 1, 1))),
        road(0, 600, &(one.clone() + &opening_over_20_m + &section(320, 1, 2))),
        road(0, 600, &(section(0, 0, 1) + &section(200, 0, 3))),
        road(0, 600, &(one.clone() + &section(300, 2, 1))).replace("<road", r#"<road rule="LHT""#),
        road(0, 300, &one) + &road(300, 600, &section(0, 1, 2)),
        road(0, 300, &section(0, 2, 2)) + &road(300, 600, &one),
    ];
    for text in roads {
        for reversed in [false, true] {
            let mut scenario = open(&text);
            scenario.route.reversed = reversed;
            let run = scenario.run().unwrap();
            let line = &run.course.as_ref().unwrap().centre_line;
            assert_near(line.length_m(), 600.0, 0.2);
            for station in line.stations() {
                assert!(station.curvature.abs() < 1e-4, "{station:?}: {text}");
                let Width { left_m, right_m, .. } = station.width;
                assert!(left_m.min(right_m) > 1.6, "{station:?}: {text}");
            }
            let worst_m =
                run.frames.iter().map(|frame| frame.tracking.offset_m.abs()).fold(0.0, f64::max);
            assert!(worst_m < 0.3, "{worst_m}: {text}");
        }
    }
}

#[test]
fn a_car_whose_lane_ends_moves_gently_into_the_next() {
    // A lane opens on the right, and 300 m later the first one ends.
    let shifted = r#"<laneOffset s="0" a="3.5"/><laneOffset s="400" a="0"/>"#.to_string();
    let sections = shifted + &section(0, 0, 1) + &section(100, 0, 2) + &section(400, 0, 1);
    let text = road(0, 600, &sections);
    let course = open(&text).course().unwrap().unwrap();
    let stations = course.centre_line.stations();
    assert_near(stations[0].position.y, -1.75, 0.01);
    assert_near(stations[stations.len() - 1].position.y, 1.75, 0.01);
    assert!(stations.iter().all(|station| station.curvature.abs() < 1.0 / 300.0));
}
