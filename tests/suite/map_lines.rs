//! What holds for a line on the globe in every format: its spikes are mended, and a lap is a lap.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use crate::maps::{EAST_M, NORTH_M};
use crate::support::{Folder, assert_near};

/// A line of east, north and height in metres, in each format that gives degrees.
fn in_every_format(line: &[DVec3]) -> [String; 5] {
    let joined = |separator: &str, text: fn(f64, f64, f64) -> String| {
        let point = |at: &DVec3| text(10.0 + at.x / EAST_M / 1e3, at.y / NORTH_M / 1e3, at.z);
        line.iter().map(point).collect::<Vec<_>>().join(separator)
    };
    let fixes = joined("", |x, y, z| format!("<trkpt lon='{x}' lat='{y}'><ele>{z}</ele></trkpt>"));
    let tuples = joined(" ", |x, y, z| format!("{x},{y},{z}"));
    let coords = joined("", |x, y, z| format!("<gx:coord>{x} {y} {z}</gx:coord>"));
    let arrays = joined(",", |x, y, z| format!("[{x},{y},{z}]"));
    [
        format!("<gpx><trk><trkseg>{fixes}</trkseg></trk></gpx>"),
        format!("<kml><LineString><coordinates>{tuples}</coordinates></LineString></kml>"),
        format!("<kml><gx:Track>{coords}</gx:Track></kml>"),
        format!(r#"{{"type": "LineString", "coordinates": [{arrays}]}}"#),
        format!("lon,lat,elevation\n{}", tuples.replace(' ', "\n")),
    ]
}

#[test]
fn a_height_that_spikes_is_left_out_with_a_warning() {
    let mut line: Vec<_> = (0..=20)
        .map(|step| DVec3::new(20.0 * f64::from(step), 0.0, 1200.0 + f64::from(step)))
        .collect();
    line[7].z = 35.0;
    for text in in_every_format(&line) {
        let (session, warnings) = Folder::new().open("line", &text);
        assert_near(session.scenario.network.graph().points[7].position.z, 1207.0, 0.01);
        assert!(warnings.iter().any(|warning| warning.contains("spike: 1")), "{text}");
        assert_near(session.scenario.course().unwrap().unwrap().centre_line.length_m(), 400.0, 4.0);
    }
}

#[test]
fn a_line_that_comes_round_to_its_start_is_one_lap() {
    const STEPS: u32 = 100;
    // It stops a step short, meets its start, runs on over it, and goes round again.
    for (last, is_lap) in [(90, false), (99, true), (100, true), (104, true), (230, true)] {
        let at = |step: u32| {
            let laps = f64::from(step) / f64::from(STEPS);
            (DVec2::from_angle(TAU * laps) * (100.0 + 0.3 * laps)).extend(50.0)
        };
        for text in in_every_format(&(0..=last).map(at).collect::<Vec<_>>()) {
            let network = Folder::new().open("line", &text).0.scenario.network;
            let road = network.default_road();
            assert_eq!(road.closed, is_lap, "{last}: {text}");
            assert_near(road.length_m, TAU * if is_lap { 100.0 } else { 90.0 }, 2.0);
        }
    }
}
