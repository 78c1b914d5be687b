//! The room that a tuning leaves for a game that is not quite like its simulation.

use splinetune::analysis::{Margin, margin};
use splinetune::diagnosis::{FindingKind, Severity};
use splinetune::sim::Scenario;

use crate::support::{Folder, circle, scenario, wavy, with};

fn passes(scenario: &Scenario, values: &str) -> bool {
    with(scenario.clone(), values).run().unwrap().passed()
}

fn with_room() -> Scenario {
    with(scenario(wavy(), true), "MaxSpeed=1500 ErrorBound=1.5")
}

#[test]
fn the_margin_is_the_last_step_that_passes() {
    // This speed takes 0.65 g in this bend, so half of the grip cannot hold it.
    let values = "MaxSpeed=1600 LateralFriction=2 ErrorBound=3";
    let scenario = with(scenario(circle(40.0), true), values);
    let found = margin(&scenario.run().unwrap(), &|| false).unwrap();
    assert!(found.is_of_pass);

    let delay_s = found.more_delay_ms as f32 / 1000.0;
    assert!(passes(&scenario, &format!("Delay={delay_s}")));
    assert!(delay_s >= 0.25 || !passes(&scenario, &format!("Delay={}", delay_s + 1.0 / 60.0)));

    let grip = 1.0 - found.less_grip_percent as f32 / 100.0;
    assert!(grip > 0.5, "the lap must be near enough to the limit to have a last step");
    assert!(passes(&scenario, &format!("SurfaceFriction={grip}")));
    assert!(!passes(&scenario, &format!("SurfaceFriction={}", grip - 0.05)));
}

#[test]
fn a_run_that_only_just_passes_has_a_thin_margin() {
    let worst_m = with_room().run().unwrap().summary.max_error_m();
    let tight = with(with_room(), &format!("ErrorBound={}", worst_m + 0.001));
    let thin = margin(&tight.run().unwrap(), &|| false).unwrap();
    assert_eq!(thin.finding().unwrap().kind, FindingKind::THIN_MARGIN);
    let severity = |more_delay_ms| Margin { more_delay_ms, ..thin }.finding().unwrap().severity;
    assert_eq!([severity(17), severity(33)], [Severity::Warning, Severity::Note]);

    let roomy = with(with_room(), "MaxSpeed=800 ErrorBound=4");
    assert_eq!(margin(&roomy.run().unwrap(), &|| false).unwrap().finding(), None);
}

#[test]
fn a_run_that_does_not_finish_has_none() {
    let on_ice = with(with_room(), "SurfaceFriction=0.1").run().unwrap();
    assert_eq!(margin(&on_ice, &|| false), None);
}

#[test]
fn a_robust_tuning_passes_with_more_delay_other_steering_and_weaker_brakes() {
    let folder = Folder::new();
    let car = "--sample figure-8 --vehicle sports";
    let tuned = folder.json(&format!("tune {car} --effort 0.1 -o tuned.toml"));
    assert!(tuned["margin"]["more_delay_ms"].as_u64().unwrap() >= 50);
    for stress in [
        "--delay 0.05",
        "--set MaxSteerAngle=32",
        "--set MaxSteerAngle=48",
        "--set FrontBrakeTorque=3600 --set RearBrakeTorque=1200",
    ] {
        let check = folder.call(&format!("check {car} --params tuned.toml {stress}"));
        assert_eq!(check.code, Some(0), "{stress}: {}", check.stdout);
    }
    assert!(folder.call(&format!("run {car} --params tuned.toml")).stdout.contains("holds up to"));
}
