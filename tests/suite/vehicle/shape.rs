//! Banking, crests and dips, leaving the ground, and rolling over.

use std::f64::consts::TAU;

use glam::DVec3;
use splinetune::analysis::findings;
use splinetune::diagnosis::{Finding, FindingKind, Severity};
use splinetune::math::GRAVITY;
use splinetune::sim::{Batch, Failure, Run, Scenario};
use splinetune::vehicle::{Footing, Preset, VehicleParams};

use super::bench::DT_S;
use crate::support::{Folder, assert_near, circle, scenario, with};

const RADIUS_M: f64 = 50.0;

/// The well-tuned `sedan` on a circle that turns right, and leans into that by `bank_deg`.
fn banked_circle(bank_deg: f64, values: &str) -> Scenario {
    let level = scenario(circle(RADIUS_M), true);
    // A table's Y is to the left.
    let row = |point: &DVec3| format!("{},{},0,{bank_deg}\n", point.x, -point.y);
    let points = circle(RADIUS_M);
    let rows: String = points.iter().chain(&points[..1]).map(row).collect();
    let (session, _) = Folder::new().open("ring.csv", format!("x_m,y_m,z_m,bank\n{rows}"));
    with(Scenario { setup: level.setup, ..session.scenario }, values)
}

/// A straight with one wave of this amplitude from 400 to 500 m: a dip, a crest and a dip.
fn hump(amplitude_m: f64, values: &str) -> Scenario {
    let height_m =
        |x: f64| amplitude_m * (1.0 - (TAU * (x.clamp(400.0, 500.0) - 400.0) / 100.0).cos());
    let points =
        (0..=450).map(|step| f64::from(step) * 2.0).map(|x| DVec3::new(x, 0.0, height_m(x)));
    with(scenario(points, false), values)
}

fn finding(run: &Run, kind: FindingKind) -> Option<Finding> {
    findings(run).into_iter().find(|finding| finding.kind == kind)
}

#[test]
fn banking_shares_a_bend_between_the_load_and_the_tyres() {
    for bank_deg in [-10.0_f64, 20.0] {
        let run = banked_circle(bank_deg, "MaxSpeed=1400 MinSpeed=1400").run().unwrap();
        let frame = run.frames.last().unwrap();
        let (sin, cos) = bank_deg.to_radians().sin_cos();
        let inward_mps2 = frame.pose.speed_mps.powi(2) / RADIUS_M;
        assert_near(frame.stance.load, cos + inward_mps2 / GRAVITY * sin, 0.003);
        // The steering ripples from one point of the path to the next.
        let last_frames = run.frames.iter().rev().take(300);
        let mean_mps2 =
            last_frames.map(|frame| frame.response.tyres.sideways_mps2).sum::<f64>() / 300.0;
        assert_near(mean_mps2, inward_mps2 * cos - GRAVITY * sin, 0.06);
    }
}

#[test]
fn the_ideal_lap_of_a_banked_circle_is_at_the_textbook_speed() {
    for bank_deg in [-10.0_f64, 20.0] {
        let run = banked_circle(bank_deg, "DragCoefficient=0 SurfaceFriction=0.5").run().unwrap();
        let slope = bank_deg.to_radians().tan();
        let speed_mps = (GRAVITY * RADIUS_M * (0.5 + slope) / (1.0 - 0.5 * slope)).sqrt();
        assert_near(run.frames[0].grip_speed_mps, speed_mps, 0.03);
        assert_near(run.ideal_time_s.unwrap(), TAU * RADIUS_M / speed_mps, 0.06);
    }
}

#[test]
fn adverse_camber_throws_off_a_car_that_the_level_holds() {
    let passes = |bank_deg| {
        banked_circle(bank_deg, "MaxSpeed=1900 MinSpeed=1900 ErrorBound=2").run().unwrap().passed()
    };
    assert_eq!([passes(0.0), passes(-15.0)], [true, false]);
}

#[test]
fn a_crest_unloads_the_tyres_and_limits_the_grip_speed() {
    let run = hump(1.0, "MaxSpeed=2500").run().unwrap();
    let top = run.frames.iter().find(|frame| frame.body.x_m >= 450.0).unwrap();
    let curvature = (TAU / 100.0).powi(2);
    assert_near(top.stance.load, 1.0 - top.pose.speed_mps.powi(2) * curvature / GRAVITY, 0.02);
    assert_near(top.grip_speed_mps, (GRAVITY / curvature).sqrt(), 1.0);
    assert_eq!(finding(&run, FindingKind::AIRBORNE), None);
}

#[test]
fn a_car_flies_from_a_crest_with_no_grip_until_it_lands() {
    let fast = hump(4.0, "MaxSpeed=3500 MinSpeed=3500");
    let run = fast.run().unwrap();
    let flight: Vec<_> = run.frames.iter().filter(|frame| frame.stance.height_m > 0.0).collect();
    assert_eq!(finding(&run, FindingKind::AIRBORNE).unwrap().frame, flight[0].index);
    // It lands beyond where the road stops falling away.
    assert!(flight[0].body.x_m < 450.0 && flight.last().unwrap().body.x_m > 475.0);
    for [before, after] in flight.array_windows() {
        let drag_mps2 = 0.49 * before.pose.speed_mps.powi(2) / 1500.0;
        assert_near(after.pose.speed_mps, before.pose.speed_mps - drag_mps2 * DT_S, 1e-4);
    }
    assert!(run.summary.finished());
    assert_eq!(finding(&hump(4.0, "MaxSpeed=2000").run().unwrap(), FindingKind::AIRBORNE), None);
}

#[test]
fn a_mover_with_no_wheels_never_flies_or_tips() {
    let run =
        hump(4.0, "MaxSpeed=3500 MinSpeed=3500 Mover=pawn CentreOfMassHeight=40").run().unwrap();
    assert!(
        run.frames.iter().all(|frame| frame.stance.load == 1.0 && frame.stance.lean_rad == 0.0)
    );
}

#[test]
fn a_car_tips_when_pushed_past_half_its_track_over_its_height_but_not_by_a_jolt() {
    let car =
        VehicleParams { centre_of_mass_height: 1.0, track_width: 1.5, ..Preset::Sedan.params() };
    let tips = |side_g: f64, frames: u32| {
        let mut footing = Footing::new(&[&car], 0.0);
        (0..600).any(|frame| {
            footing.lean(if frame < frames { side_g * GRAVITY } else { 0.0 }, DT_S);
            footing.stance.has_tipped()
        })
    };
    assert_eq!([tips(0.74, 600), tips(-0.76, 600), tips(1.0, 3)], [false, true, false]);
}

#[test]
fn tipping_fails_a_run_if_the_height_is_known_and_is_a_warning_if_it_is_guessed() {
    let cornering =
        with(scenario(circle(RADIUS_M), true), "MaxSpeed=1800 MinSpeed=1800 ErrorBound=2");
    for (values, severity, failure) in [
        ("CentreOfMassHeight=1", None, None),
        ("CentreOfMassHeight=1.5", Some(Severity::Error), Some(Failure::TipsOver)),
        ("TrackWidth=0.5", Some(Severity::Warning), None),
    ] {
        let scenario = with(cornering.clone(), values);
        let run = scenario.run().unwrap();
        let conditions = &scenario.setup.conditions;
        assert_eq!(finding(&run, FindingKind::TIPS_OVER).map(|found| found.severity), severity);
        assert_eq!(run.summary.failure(conditions), failure, "{values}");
        let trials = Batch::new(&scenario).run(std::slice::from_ref(&scenario.setup), &|| false);
        assert_eq!(trials[0].unwrap().failure(conditions), failure, "{values}");
    }
}

#[test]
fn a_batch_feels_the_roads_shape_as_a_recorded_run_does() {
    for scenario in [
        banked_circle(-10.0, "MaxSpeed=1600 MinSpeed=1600"),
        hump(4.0, "MaxSpeed=3500 MinSpeed=3500"),
    ] {
        let alone = scenario.run().unwrap().summary;
        let trials = Batch::new(&scenario).run(std::slice::from_ref(&scenario.setup), &|| false);
        let in_lane = trials[0].unwrap();
        assert_near(in_lane.ending.time_s, alone.ending.time_s, 0.05);
        assert_near(in_lane.max_error_m(), alone.max_error_m(), 0.01);
    }
}
