//! A cause is named only when driving again bears it out, and a remedy is one worth having.

use std::sync::Arc;

use glam::{DVec3, dvec3};
use splinetune::analysis::{findings, findings_with_causes, findings_with_remedies};
use splinetune::diagnosis::{Finding, FindingKind, Severity};
use splinetune::driver::Tuning;
use splinetune::driver::file::DriverFile;
use splinetune::driver::file::kinds::UNWRAPPED_DISTANCE;
use splinetune::driver::follower::kinds;
use splinetune::road::{Convention, Graph, Network, Obstacle, Routing, Survey, Width};
use splinetune::script::BuiltInDriver;
use splinetune::session::Sample;
use splinetune::sim::{Run, Scenario};
use splinetune::vehicle::Preset;

use crate::findings::{bend, stock};
use crate::support::{Folder, circle, project, ring, scenario, straight, with};
use crate::window::Window;

fn folder() -> Folder {
    let folder = Folder::new();
    for name in ["inside_exit.csv", "town.osm", "steep_hill.csv", "narrow.csv", "good.toml"] {
        folder.copy(name, project("tests/data/causes").join(name));
    }
    folder
}

fn tested(scenario: &Scenario) -> Vec<Finding> {
    findings_with_causes(&scenario.run().unwrap(), Default::default())
}

fn cause(scenario: &Scenario) -> Option<FindingKind> {
    Finding::cause_among(&tested(scenario)).map(|cause| cause.kind)
}

#[track_caller]
fn of_kind(found: &[Finding], kind: FindingKind) -> &Finding {
    let finding = found.iter().find(|finding| finding.kind == kind);
    finding.unwrap_or_else(|| panic!("no {} in {found:#?}", kind.id))
}

fn with_remedies(run: &Run) -> Vec<Finding> {
    findings_with_remedies(run, Default::default())
}

fn driven_by(mut scenario: Scenario, driver: &str) -> Scenario {
    let file = DriverFile::built_in(BuiltInDriver::named(driver).unwrap());
    scenario.setup.tuning = Tuning::from(file).starting_for(&scenario.setup.vehicle);
    scenario
}

#[test]
fn an_exit_on_the_inside_is_put_down_to_the_cut() {
    let folder = folder();
    let run = folder.json("run inside_exit.csv --no-remedies");
    assert_eq!(run["cause"], "corner_cutting");
    assert_eq!(run["findings"][0]["kind"], "corner_cutting");
    let found = run["findings"].as_array().unwrap();
    let exit = found.iter().find(|finding| finding["kind"] == "left_road").unwrap();
    assert_eq!(exit["cause"], "corner_cutting");
    assert!(
        exit["message"].as_str().unwrap().ends_with("because of the finding \"Corner cutting\".")
    );

    let checked = folder.call("check inside_exit.csv --json").stdout;
    let checked: serde_json::Value = serde_json::from_str(&checked).unwrap();
    assert_eq!(checked["results"][0]["cause"], "corner_cutting");
}

#[test]
fn a_tight_bend_at_full_speed_is_put_down_to_the_speed() {
    let route = "--from 48.137,11.575 --to 48.142,11.580 --lane right";
    let run = folder().json(&format!("run town.osm {route}"));
    assert_eq!(run["cause"], "late_braking");
    let remedy = &run["findings"][0]["remedy"];
    assert_eq!(remedy["passed"], true);
    assert!(remedy["time_s"].as_f64().unwrap() < 60.0, "{remedy}");
}

#[test]
fn a_fault_far_back_is_not_blamed() {
    // The gap of 2 m before one of 10 m makes the path swing, long before the bend.
    let mut points = bend(500.0, 20.0, 90.0);
    points.retain(|point| !(44.5..53.0).contains(&point.x));
    for point in points.iter_mut().filter(|point| point.x > 45.0) {
        point.y += 2.5;
    }
    let found = tested(&stock(points, Preset::Sedan, "ErrorBound=0.2"));
    assert!(of_kind(&found, kinds::SPLINE_OVERSHOOT).does_harm());
    assert_eq!(of_kind(&found, FindingKind::LEFT_ROAD).cause, Some(kinds::LATE_BRAKING));
    assert_eq!(found[0].kind, kinds::LATE_BRAKING);
}

#[test]
fn no_cause_is_named_until_it_has_been_tested() {
    let run = Sample::Ice.open().0.scenario.run().unwrap();
    let untested = findings(&run);
    assert!(untested.iter().all(|finding| !finding.message.contains("because of the finding")));
    assert!(Finding::cause_among(&untested).is_none());
    assert!(Window::new(Sample::Ice).shows("because of the finding \"Grip exceeded\""));
}

#[test]
fn a_stall_on_a_hill_names_the_slope_and_the_grip() {
    let run = folder().json("run steep_hill.csv --no-remedies --vehicle sedan --surface snow");
    assert_eq!(run["cause"], "too_steep");
    let message = run["findings"][0]["message"].as_str().unwrap();
    assert!(message.contains("30%") && message.contains("0.30 g of grip"), "{message}");
}

#[test]
fn a_slope_is_not_blamed_for_a_car_that_would_not_move_on_the_level() {
    let slope = straight(200).into_iter().map(|point| point.with_z(0.1 * point.x));
    let found = tested(&with(scenario(slope, false), "ThrottleGain=0"));
    let stall = of_kind(&found, FindingKind::STALLED);
    assert_eq!(stall.cause, None);
}

#[test]
fn a_finding_stands_at_the_worst_error() {
    let faults = ["MaxYawDelta=150", "LookAheadBase=2500", "CrosstrackGain=0.002 Delay=0.1"];
    for values in faults {
        let run = with(scenario(bend(80.0, 40.0, 90.0), false), values).run().unwrap();
        let worst = run.worst_frame().unwrap().index;
        assert!(!run.passed(), "{values}");
        let found = findings(&run);
        assert!(
            found.iter().any(|finding| finding.frame == worst && finding.does_harm()),
            "{values}"
        );
    }
}

#[test]
fn a_body_over_the_edge_is_a_warning_in_a_run_that_passes() {
    let run = folder().json("run narrow.csv --params good.toml --set LookAheadBase=1300");
    assert_eq!(run["passed"], true);
    assert_eq!(run["findings"][0]["kind"], "over_the_edge");
    assert_eq!(run["findings"][0]["severity"], "warning");
}

#[test]
fn no_tuning_can_help_is_not_said_of_a_kink_that_can_be_cut() {
    let is_hopeless = |turn_deg: f64, bound_m: f64| {
        let corner = dvec3(60.0, 0.0, 0.0);
        let onward = glam::DVec2::from_angle(turn_deg.to_radians()).extend(0.0);
        let leg = |direction: DVec3, step: u32| corner + direction * 0.3 * f64::from(step);
        let before = (1..200).rev().map(|step| leg(-DVec3::X, step));
        let points = before.chain((0..200).map(|step| leg(onward, step)));
        let values = format!("MaxSpeed=500 ErrorBound={bound_m}");
        let found = findings(&stock(points, Preset::Sedan, &values).run().unwrap());
        assert!(found.iter().all(|finding| !finding.message.contains("radius of 0.0 m")));
        found.iter().filter_map(|finding| finding.advice).any(|it| it.contains("No tuning"))
    };
    assert!(!is_hopeless(80.0, 1.0));
    assert!(is_hopeless(165.0, 0.5));
}

#[test]
fn crowded_points_of_a_game_road_are_named() {
    let points = ring(4700, |angle| glam::DVec2::from_angle(angle) * 150.0);
    let rows: Vec<_> = points.into_iter().map(|point| (point, Width::default())).collect();
    let convention = Convention { survey: Survey::Game, ..Convention::metres(Routing::StockWalk) };
    let mut crowded = scenario(circle(150.0), true);
    crowded.network =
        Arc::new(Network::new("Ring".into(), Graph::through(&rows, true), convention).unwrap());
    let found = tested(&with(crowded, "FrameRate=40"));
    assert!(found[0].is_cause && found[0].kind == kinds::PROGRESS_LAG, "{found:#?}");
    assert!(found[0].message.contains("the road's points cuts the path into steps of 0.20 m"));
}

#[test]
fn a_remedy_keeps_the_pace_and_lessens_the_failure() {
    let scenarios = [
        stock(bend(200.0, 20.0, 90.0), Preset::Sedan, ""),
        stock(bend(100.0, 12.0, 120.0), Preset::Sedan, "MaxSpeed=900 ThrottleGain=0.1 Delay=0.03"),
        with(scenario(circle(60.0), true), "MaxYawDelta=150 CrosstrackGain=0 HeadingWeight=0"),
    ];
    for scenario in scenarios {
        let run = scenario.run().unwrap();
        let found = with_remedies(&run);
        assert!(!run.passed() && found[0].remedy.is_some());
        for remedy in found.iter().filter_map(|finding| finding.remedy.as_ref()) {
            let cured = scenario.with_values(&remedy.set).run().unwrap();
            assert!(cured.passed() && remedy.passed, "{}", remedy.changes());
            assert!(cured.summary.ending.time_s < 2.0 * run.ideal_time_s.unwrap());
        }
    }
}

#[test]
fn a_switch_is_turned_on_in_plain_words() {
    let mut blocked = scenario(straight(400), false);
    let obstacle =
        Obstacle { centre_m: [200.0, 0.0].into(), size_m: [1.0, 1.0].into(), yaw_deg: 0.0 };
    Arc::make_mut(&mut blocked.scenery).obstacles.push(obstacle);
    let found = with_remedies(&blocked.run().unwrap());
    let collision = of_kind(&found, FindingKind::COLLIDED);
    assert_eq!(collision.severity, Severity::Error);
    let remedy = collision.remedy.as_ref().unwrap();
    assert!(remedy.action().starts_with("Turn on Avoidance"), "{}", remedy.action());
    assert!(remedy.changes().starts_with("turning on Avoidance"));
}

#[test]
fn a_driver_file_has_its_cause_tested_and_its_numbers_probed() {
    let cutting = driven_by(scenario(bend(60.0, 12.0, 90.0), false), "look-ahead");
    let found = with_remedies(&cutting.run().unwrap());
    let remedy = found[0].remedy.as_ref().unwrap_or_else(|| panic!("{found:#?}"));
    assert!(found[0].is_cause, "{found:#?}");
    assert!(cutting.with_values(&remedy.set).run().unwrap().passed(), "{found:#?}");

    let icy = with(scenario(bend(100.0, 30.0, 90.0), false), "SurfaceFriction=0.2");
    assert_eq!(cause(&driven_by(icy, "pure-pursuit")), Some(FindingKind::TOO_FAST));
}

#[test]
fn a_distance_that_is_not_wrapped_is_borne_out() {
    let text = "float Here;
    void Tick(float Dt) {
        Here += Movement->GetForwardSpeed() * Dt;
        const FVector Aim = Spline->GetLocationAtDistanceAlongSpline(Here + 800.f, ESplineCoordinateSpace::World);
        const FVector Local = Pawn->GetActorTransform().InverseTransformPosition(Aim);
        Movement->SetSteeringInput(FMath::Atan2(Local.Y, Local.X));
        Movement->SetThrottleInput(Movement->GetForwardSpeed() < 1200.f ? 0.5f : 0.f);
    }";
    let mut lap = scenario(circle(60.0), true);
    lap.setup.tuning = DriverFile::compile("mine.inl", text).unwrap().into();
    assert_eq!(cause(&lap), Some(UNWRAPPED_DISTANCE), "{:#?}", tested(&lap));
}

#[test]
fn every_built_in_driver_is_told_why_it_fails_and_what_helps() {
    for driver in BuiltInDriver::ALL {
        let road = with(scenario(bend(80.0, 25.0, 90.0), false), "SurfaceFriction=0.35");
        let slippery = driven_by(road, driver.name);
        let run = slippery.run().unwrap();
        let found = with_remedies(&run);
        assert!(!run.summary.finished(), "{}", driver.name);
        assert!(found[0].is_cause && found[0].kind == FindingKind::TOO_FAST, "{}", driver.name);
        let remedy = found[0].remedy.as_ref().unwrap();
        let cured = slippery.with_values(&remedy.set).run().unwrap();
        assert!(cured.summary.finished(), "{}", driver.name);
        assert_eq!(cured.passed(), remedy.passed);
    }
}
