//! Our JSON road.

use glam::{DVec3, dvec3};
use splinetune::formats::road_json;
use splinetune::road::{Network, Route};
use splinetune::session::Sample;

use crate::support::assert_near;

/// A road of A, B and C in a row, with `extra` at the top and this text for its segments.
pub fn text(extra: &str, segments: &str) -> String {
    format!(
        r#"{{"format": "splinetune-road", "version": 1, "units": "m", {extra}
"control_points": [{{"id": "A", "position": [0, 0]}}, {{"id": "B", "position": [100, 0, 0], "half_width": 3}}, {{"id": "C", "position": [100, 80, 0]}}],
"segments": [{segments}]}}"#
    )
}

fn road(extra: &str, segments: &str) -> Network {
    road_json::read(&text(extra, segments), "Test".into()).unwrap()
}

fn points(network: &Network) -> Vec<DVec3> {
    Route::walk(network.graph(), 0)
        .knots(network.graph())
        .iter()
        .map(|knot| knot.position)
        .collect()
}

#[test]
fn one_parabola_is_the_same_as_any_kind_of_curve_and_either_way_round() {
    let quadratic = road("", r#"{"from": "A", "to": "B", "handles": [[50, 30]]}"#);
    // The arc length of y = 0.6 x - 0.006 x².
    assert_near(quadratic.length_m(), (0.6 * 1.36_f64.sqrt() + 0.6_f64.asinh()) / 0.012, 0.01);
    for segment in [
        r#"{"from": "A", "to": "B", "tangents": [[100, 60], [100, -60]]}"#,
        r#"{"from": "B", "to": "A", "tangents": [[-100, 60], [-100, -60]]}"#,
        r#"{"from": "A", "to": "B", "handles": [[33.333333333, 20], [66.666666667, 20]]}"#,
    ] {
        let (ours, theirs) = (points(&road("", segment)), points(&quadratic));
        assert_eq!(ours.len(), theirs.len());
        assert!(ours.iter().zip(theirs).all(|(a, b)| a.distance(b) < 1e-6), "{segment}");
    }
}

#[test]
fn automatic_curves_meet_without_a_kink() {
    for curve in ["", r#", "curve": "uniform""#, r#", "curve": "chordal""#] {
        let network = road(
            "",
            &format!(r#"{{"from": "A", "to": "B"{curve}}}, {{"from": "C", "to": "B"{curve}}}"#),
        );
        let knots = Route::walk(network.graph(), 0).knots(network.graph());
        for [before, after] in knots[1..].array_windows() {
            let (arriving, leaving) =
                (before.curve.unwrap().tangent(1.0), after.curve.unwrap().tangent(0.0));
            assert!(arriving.normalize().distance(leaving.normalize()) < 1e-9);
        }
    }
}

#[test]
fn a_transform_turns_as_an_unreal_rotator_does() {
    let placed = |rotation: &str| {
        let extra = format!(
            r#""transform": {{"location": [1, 2, 3], "rotation": {rotation}, "scale": [2, 1, 1]}},"#
        );
        road(&extra, r#"{"from": "A", "to": "B"}"#).graph().points[2].position
            - dvec3(1.0, 2.0, 3.0)
    };
    assert!(placed("[90, 0, 0]").distance(dvec3(0.0, 80.0, 200.0)) < 1e-9);
    assert!(placed("[0, 90, 0]").distance(dvec3(-80.0, 200.0, 0.0)) < 1e-9);
    assert!(placed("[0, 0, 90]").distance(dvec3(200.0, 0.0, -80.0)) < 1e-9);
    assert!(placed("[90, 90, 90]").distance(dvec3(0.0, 80.0, 200.0)) < 1e-9);
}

#[test]
fn a_point_may_list_its_segments_in_an_order_of_its_own() {
    let plain = text("", r#"{"from": "A", "to": "B"}, {"id": "spur", "from": "B", "to": "C"}"#);
    for (listed, order) in [("[0, 1]", [0, 1]), ("[1, 0]", [1, 0]), (r#"["spur", 0]"#, [1, 0])] {
        let text = plain.replace(r#""half_width": 3"#, &format!(r#""segments": {listed}"#));
        let network = road_json::read(&text, "Test".into()).unwrap();
        assert_eq!(network.graph().points[1].segments, order);
        assert_eq!(
            road_json::read(&road_json::write(&network), String::new()).unwrap().graph(),
            network.graph()
        );
    }
}

#[test]
fn every_sample_road_reads_back_exactly() {
    for sample in Sample::ALL {
        let network = sample.open().0.scenario.network;
        let again = road_json::read(&road_json::write(&network), String::new()).unwrap();
        assert_eq!((again.graph(), again.roads()), (network.graph(), network.roads()));
    }
}
