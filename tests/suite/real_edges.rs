//! A spline with no width of its own, laid over a road that has one.

use glam::DVec3;
use serde_json::json;
use splinetune::road::Width;

use crate::support::{Folder, assert_near};

/// A straight road 24 m wide, and an AI's line that runs 6 m right of its middle, `above_m` over it and on past its end.
fn level(above_m: f64) -> String {
    let file = json!({
        "format": "splinetune-road", "version": 1, "units": "m",
        "control_points": [
            {"id": "A", "position": [0, 0], "half_width": 12},
            {"id": "B", "position": [300, 0], "half_width": 12},
            {"id": "P", "position": [0, 6, above_m]},
            {"id": "Q", "position": [400, 6, above_m]},
        ],
        "segments": [
            {"from": "A", "to": "B", "road": "Tarmac"},
            {"from": "P", "to": "Q", "road": "Line", "kind": "spline_component"},
        ],
    });
    file.to_string()
}

fn width_of_line(above_m: f64, along_m: f64) -> Width {
    let mut scenario = Folder::new().open("level.json", level(above_m)).0.scenario;
    scenario.route.road = Some("P".into());
    let line = scenario.course().unwrap().unwrap().centre_line.clone();
    line.nearest(DVec3::new(along_m, 6.0, above_m)).station.width
}

#[test]
fn a_spline_has_the_edges_of_the_road_under_it() {
    let width = width_of_line(0.5, 150.0);
    assert_near(width.left_m, 18.0, 0.06);
    assert_near(width.right_m, 6.0, 0.06);
}

#[test]
fn it_keeps_its_assumed_width_off_the_road_and_on_a_bridge() {
    assert_eq!(width_of_line(0.5, 350.0), Width::default());
    assert_eq!(width_of_line(7.0, 150.0), Width::default());
}

#[test]
fn a_car_that_swerves_across_the_real_road_has_not_left_it() {
    let folder = Folder::new();
    let outcome = |above_m| {
        folder.write("level.json", level(above_m));
        let run = folder.json("run level.json --road Line --start 20,3,0,-80 --no-remedies");
        run["outcome"].clone()
    };
    assert_eq!(outcome(0.0), "finished");
    // The same swerve passes the assumed edge of a line that has no road under it.
    assert_eq!(outcome(7.0), "left_road");
}
