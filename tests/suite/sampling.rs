//! How finely a table samples a road changes neither its run nor its ideal lap.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, dvec2};
use proptest::prelude::*;
use splinetune::formats::point_list;
use splinetune::formats::read_as::ReadAs;
use splinetune::road::{CentreLine, Knot, Width};
use splinetune::session::{Session, Source};

use crate::support::{Folder, assert_near, circle, project, ring, scenario, seeded};

/// A loop of about 520 m with bends both ways, the tightest of radius 17 m.
fn circuit(angle: f64) -> DVec2 {
    DVec2::from_angle(angle) * (70.0 + 18.0 * (3.0 * angle).sin())
}

fn csv(points: &[DVec3], decimals: usize) -> String {
    let row = |point: &DVec3| format!("{:.decimals$},{:.decimals$}\n", point.x, point.y);
    format!("x,y\n{}", points.iter().map(row).collect::<String>())
}

/// A loop with each of its sides cut into equal, straight pieces.
fn cut_up(corners: &[DVec3], pieces: u32) -> Vec<DVec3> {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let cut = |(from, to): (&DVec3, &DVec3)| {
        (0..pieces)
            .map(|piece| from.lerp(*to, f64::from(piece) / f64::from(pieces)))
            .collect::<Vec<_>>()
    };
    sides.flat_map(cut).collect()
}

/// The lap time, the worst error and the ideal lap of a well-tuned car.
fn figures(text: &str) -> [f64; 3] {
    let folder = Folder::new();
    folder.write("road.csv", text);
    folder.copy("baseline.toml", project("tests/data/baseline.toml"));
    let run = folder.json("run road.csv --vehicle sedan --params baseline.toml --no-remedies");
    assert_eq!(run["outcome"], "finished");
    ["time_s", "max_error_m", "ideal_time_s"].map(|key| run[key].as_f64().unwrap())
}

#[track_caller]
fn assert_drives_as(text: &str, [time_s, error_m, ideal_s]: [f64; 3]) {
    let [own_time_s, own_error_m, own_ideal_s] = figures(text);
    assert_near(own_time_s, time_s, 0.005 * time_s);
    assert_near(own_error_m, error_m, 0.05);
    assert_near(own_ideal_s, ideal_s, 0.005 * ideal_s);
}

#[test]
fn a_dense_table_drives_as_a_coarse_one_whatever_its_rounding() {
    let coarse = figures(&csv(&ring(130, circuit), 4));
    for (count, decimals) in [(400, 3), (1000, 2), (2600, 4), (10_000, 2)] {
        assert_drives_as(&csv(&ring(count, circuit), decimals), coarse);
    }
}

#[test]
fn progress_keeps_up_at_top_speed_on_a_dense_circle() {
    let on_circle = |count| csv(&ring(count, |angle| DVec2::from_angle(angle) * 150.0), 4);
    assert_drives_as(&on_circle(4712), figures(&on_circle(188)));
}

#[test]
fn a_line_cut_into_straight_pieces_drives_as_it_did_whole() {
    let corners = ring(80, circuit);
    let whole = figures(&csv(&corners, 6));
    for (pieces, decimals) in [(2, 6), (6, 3), (6, 2), (30, 4)] {
        assert_drives_as(&csv(&cut_up(&corners, pieces), decimals), whole);
    }
    // These pieces step across most of the corners.
    let across: Vec<_> = cut_up(&corners, 32).into_iter().step_by(5).collect();
    assert_drives_as(&csv(&across, 4), whole);
}

#[test]
fn a_coarse_table_keeps_its_very_points() {
    let (session, _) = Folder::new().open("road.csv", csv(&circle(50.0), 3));
    let course = session.scenario.course().unwrap().unwrap();
    assert_eq!(course.knots[..], course.route.knots(course.network.graph())[..]);
}

#[test]
fn a_dense_table_keeps_its_corners_its_chicanes_and_its_pinches() {
    let chicane_m = |x: f64| {
        if (60.0..72.0).contains(&x) { 0.4 * (1.0 - ((x - 60.0) * TAU / 12.0).cos()) } else { 0.0 }
    };
    let along = (0..1000).map(|step| f64::from(step) * 0.2).map(|x| dvec2(x, chicane_m(x)));
    let points: Vec<_> =
        along.chain((0..=500).map(|step| dvec2(200.0, f64::from(step) * 0.2))).collect();
    let width_m = |point: &DVec2| if (121.0..124.0).contains(&point.x) { 4.0 } else { 8.0 };
    let rows = points.iter().map(|point| format!("{},{},{}\n", point.x, point.y, width_m(point)));
    let (session, _) =
        Folder::new().open("road.csv", format!("x,y,width\n{}", rows.collect::<String>()));
    let line = session.scenario.course().unwrap().unwrap().centre_line.clone();
    for point in &points {
        let point = dvec2(point.x, -point.y);
        let off_m = line.nearest_on_map(point).station.position.truncate().distance(point);
        let is_at_corner = point.distance(dvec2(200.0, 0.0)) < 3.0;
        assert!(off_m < if is_at_corner { 0.3 } else { 0.05 }, "{point} is {off_m} m off");
    }
    assert_near(line.at(122.6).station.width.across_m(), 4.0, 0.01);
}

#[test]
fn a_kink_has_the_curvature_that_a_car_meets() {
    for gap_m in [0.02, 0.2, 1.0] {
        let leg = |way: DVec3| (1..=200).map(move |step| way * gap_m * f64::from(step));
        let points = leg(-DVec3::X).rev().chain([DVec3::ZERO]).chain(leg(DVec3::Y));
        let knot = |position| Knot { position, width: Width::each_side(1.5), curve: None };
        let line = CentreLine::new(&points.map(knot).collect::<Vec<_>>(), false).unwrap();
        let sharpest = line.stations().iter().map(|at| at.curvature.abs()).fold(0.0, f64::max);
        // A right angle, taken over the road's width of 3 m.
        assert_near(sharpest, TAU / 4.0 / 3.0, 0.06);
    }
}

#[test]
fn a_real_hairpin_keeps_its_radius() {
    let course = scenario(circle(1.5), true).course().unwrap().unwrap();
    for station in course.centre_line.stations() {
        assert_near(station.curvature, 1.0 / 1.5, 0.01);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    /// Scribbles, standstills, turnings back and straight pieces, at any scale.
    #[test]
    fn any_table_gives_a_finite_line_near_its_points(
        corners in prop::collection::vec(prop::array::uniform2(-6..6_i32), 2..25),
        pieces in 1..12_u32,
        scale in prop::sample::select(vec![0.004, 0.1, 1.0, 9.0]),
    ) {
        let corners: Vec<_> = corners.iter().map(|&[x, y]| dvec2(x.into(), y.into()).extend(0.0) * scale).collect();
        prop_assume!(corners[0] != corners[1]);
        let how = ReadAs { unit: Some("m".into()), ..ReadAs::default() };
        let text = csv(&cut_up(&corners, pieces), 4);
        let (network, _) = point_list::read(&text, "Scribble".into(), &how, &mut Vec::new()).unwrap();
        let course = Session::new(network, Source::Inside).scenario.course().unwrap();
        for station in course.iter().flat_map(|course| course.centre_line.stations()) {
            prop_assert!(station.curvature.is_finite() && station.position.length() < 12.0 * scale, "{station:?}");
        }
    }
}
