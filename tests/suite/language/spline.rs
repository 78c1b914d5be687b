//! The spline that a driver sees.

use std::sync::Arc;

use glam::{DVec3, dvec3};
use proptest::prelude::*;
use splinetune::road::{Cubic, Graph, Label, RoadKind, Route, Segment, Shape, Width};
use splinetune::script::{Hint, Spline};

use super::harness::*;
use crate::support::{assert_near, seeded};

#[test]
fn a_distance_is_clamped_even_on_a_loop() {
    let spline = recorded_road();
    let at = |distance_cm: f64| DVec3::from(spline.location(spline.key_at_distance(distance_cm)));
    assert!(at(spline.length_cm() + 500.0).distance(at(0.0)) < 1e-6);
    assert_eq!(at(-500.0), at(0.0));
    assert_near(at(500.0).distance(at(0.0)), 500.0, 1.0);
}

#[test]
fn a_spline_component_keeps_its_own_points_and_tangents() {
    let mut graph = Graph::default();
    graph.add_point("0".into(), DVec3::ZERO);
    graph.add_point("1".into(), dvec3(80.0, 30.0, 0.0));
    let label = Label { kind: RoadKind::SplineComponent, ..Label::default() };
    let shape = Shape::Hermite([DVec3::X * 70.0, DVec3::Y * 20.0]);
    graph.add_segment(Segment {
        from: 0,
        to: 1,
        shape,
        widths: vec![Width::default()],
        label: Some(Arc::new(label)),
    });
    let spline = |start: usize, as_stored: bool| {
        let route = Route::walk(&graph, start);
        Spline::of_route(&graph, &route, &route.knots(&graph), as_stored).unwrap()
    };
    assert_eq!(spline(0, true).point_count(), 2);
    assert_near(spline(0, true).tangent(0.0).x, 7000.0, 1e-6);
    assert_near(spline(1, true).tangent(0.0).y, -2000.0, 1e-6);
    assert!(spline(0, false).point_count() > 10);
}

#[test]
fn closest_tells_a_bridge_from_the_road_below() {
    let points = [
        [-50.0, 0.0, 0.0],
        [0.0, 0.0, 0.0],
        [50.0, 0.0, 2.0],
        [0.0, 50.0, 6.0],
        [0.0, 0.0, 6.0],
        [0.0, -50.0, 6.0],
    ];
    let spline = spline_through(&points.map(DVec3::from), false);
    let mut hint = Hint::new(0.0);
    let mut key_at = |z_cm: f64| spline.closest_key(dvec3(0.0, 0.0, z_cm).into(), true, &mut hint);
    for (z_cm, key) in [(100.0, 1.0), (290.0, 1.0), (310.0, 4.0), (290.0, 1.0)] {
        assert_near(key_at(z_cm), key, 0.01);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    /// The roads cross themselves, and have corners and cusps.
    #[test]
    fn a_moving_query_finds_what_a_search_of_the_whole_spline_finds(
        points in prop::collection::vec(prop::array::uniform3(-60.0..60.0_f64), 3..7),
        tangent_scale in prop::sample::select(vec![None, Some(0.0_f64), Some(1.0)]),
        closed: bool,
        aside_m in 0.0..12.0_f64,
    ) {
        let points: Vec<_> = points.into_iter().map(|point| DVec3::from(point) * dvec3(1.0, 1.0, 0.03)).collect();
        let spline = match tangent_scale {
            None => spline_through(&points, closed),
            Some(scale) => {
                let line = |&[from, to]: &[DVec3; 2]| Cubic::hermite(from, [(to - from) * scale; 2], to);
                Spline::new(&points.array_windows().map(line).collect::<Vec<_>>(), false).unwrap().into()
            }
        };
        let along = |share: f64| DVec3::from(spline.location(spline.key_at_distance(share * spline.length_cm())));
        let samples: Vec<_> = (0..=600).map(|step| along(f64::from(step) / 600.0)).collect();
        let mut hint = Hint::new(0.0);
        for step in 0..300 {
            let share = f64::from(step) / 300.0;
            let query = along(share) + dvec3((share * 17.0).sin(), (share * 23.0).cos(), 0.0) * aside_m * 100.0;
            let found = DVec3::from(spline.location(spline.closest_key(query.into(), true, &mut hint)));
            let least_cm = samples.iter().map(|sample| sample.distance(query)).fold(f64::INFINITY, f64::min);
            prop_assert!(found.distance(query) <= least_cm + 0.5, "{} against {least_cm}", found.distance(query));
        }
    }
}
