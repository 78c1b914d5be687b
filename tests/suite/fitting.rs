//! What a fit estimates, what it refuses, and what it leaves on the safe side.

use splinetune::analysis::{self, DriveLog, Fit};
use splinetune::formats::drive_log::{self, LogChoice};
use splinetune::sim::{Progress, Scenario};
use splinetune::vehicle::Preset;

use crate::drive_logs::{HEADER, rows};
use crate::support::{Folder, assert_near, scenario, wavy, with};

const CIRCUIT: &str = "--sample circuit --vehicle sedan";

fn sedan() -> Scenario {
    let mut scenario = scenario(wavy(), true);
    scenario.setup.vehicle = Preset::Sedan.params();
    scenario
}

fn log_of(theirs: &Scenario) -> DriveLog {
    let text = HEADER.to_string() + &rows(theirs, 0.0).concat();
    drive_log::read(&text, &LogChoice::default(), &theirs.network, &mut Vec::new()).unwrap()
}

fn fit(ours: &Scenario, log: &DriveLog) -> Fit {
    analysis::fit(ours, log, &Progress::default()).unwrap()
}

/// Fits `ours` to its own drive with some values changed.
fn fit_to(ours: &Scenario, change: &str) -> Fit {
    fit(ours, &log_of(&with(ours.clone(), change)))
}

#[test]
fn delay_and_damping_go_into_the_vehicle() {
    let fit = fit_to(&sedan(), "InputDelayFrames=3 LinearDamping=0.06");
    assert_eq!(fit.vehicle.input_delay_frames, 3, "{:?}", fit.sentences());
    assert_near(fit.vehicle.linear_damping.into(), 0.06, 0.005);
    assert!(fit.after.time_share < 0.002 && fit.vehicle.unexplained_offset < 0.05);
}

#[test]
fn a_gearbox_is_found_in_a_car_that_was_given_none() {
    let fit = fit_to(&sedan(), "GearChangeTime=0.5 FinalRatio=4.2");
    assert_near(fit.vehicle.gear_change_time.into(), 0.5, 0.1);
}

#[test]
fn tyres_that_damp_their_sideways_speed_are_told_from_soft_ones() {
    let gentle = with(sedan(), "LateralFriction=0.4");
    assert_near(fit_to(&gentle, "SlipDamping=2").vehicle.slip_damping.into(), 2.0, 0.2);
}

#[test]
fn the_logged_point_is_found_between_the_axles() {
    let moved = "FrontAxleDistance=0.85 RearAxleDistance=1.792";
    assert_near(fit_to(&sedan(), moved).vehicle.front_axle_distance.into(), 0.85, 0.1);
}

#[test]
fn grip_that_was_never_tested_is_not_raised() {
    let gentle = with(sedan(), "LateralFriction=0.3");
    let fit =
        fit_to(&gentle, "FrontFrictionMultiplier=2 RearFrictionMultiplier=2 MaxSteerAngle=36");
    assert_eq!(fit.untested_grip_g, Some(1.0), "{:?}", fit.sentences());
    assert!(fit.unpinned.contains(&"FrontFrictionMultiplier"));
}

#[test]
fn no_value_that_changed_is_said_to_be_left_alone() {
    let mut ours = sedan();
    ours.setup.vehicle = Preset::Sports.params();
    let mut log = log_of(&sedan());
    log.samples.truncate(40);
    log.commands.truncate(40);
    let fit = fit(&ours, &log);
    assert!(!fit.changed.is_empty(), "{:?}", fit.sentences());
    assert!(fit.changed.iter().all(|param| !fit.unpinned.contains(&param.spec().name)));
}

#[test]
fn one_car_is_fitted_to_logs_of_two_tunings() {
    let weak = "--set MaxDriveForce=3600";
    let folder = Folder::new();
    folder.write("slow.toml", "MaxSpeed = 1500\nLookAheadBase = 900\n");
    folder.json(&format!("run {CIRCUIT} {weak} --no-remedies --trace a.csv"));
    folder.json(&format!("run {CIRCUIT} {weak} --params slow.toml --no-remedies --trace b.csv"));
    let logs = format!("{CIRCUIT} --log a.csv --log b.csv");
    let fit = folder.json(&format!("fit {logs} --log-params slow.toml -o car.toml"));
    assert_near(fit["changed"]["MaxDriveForce"].as_f64().unwrap(), 3600.0, 20.0);
    assert_eq!(folder.call(&format!("fit {logs} -o other.toml")).code, Some(1));
    folder.refuses(&format!("run {logs}"), "only fit takes more than one --log");
}

#[test]
fn a_refused_fit_exits_1_and_writes_nothing() {
    let folder = Folder::new();
    folder.json(&format!("run {CIRCUIT} --set LookAheadBase=700 --no-remedies --trace log.csv"));
    let output = folder.call(&format!("fit {CIRCUIT} --log log.csv -o car.toml"));
    assert_eq!(output.code, Some(1), "{}", output.stderr);
    assert!(output.stdout.contains("steers differently") && !output.stdout.contains("Wrote"));
    assert!(!folder.path("car.toml").exists());
}

#[test]
fn another_look_ahead_in_a_log_with_no_commands_is_not_blamed_on_the_car() {
    let ours = with(sedan(), "LookAheadBase=500");
    let mut log = log_of(&with(ours.clone(), "LookAheadBase=800"));
    log.logged.clear();
    let fit = fit(&ours, &log);
    assert_eq!(fit.vehicle, ours.setup.vehicle);
    assert!(fit.sentences()[1].starts_with("Another LookAheadBase"), "{:?}", fit.sentences());
}

#[test]
fn the_fastest_lap_leaves_room_for_what_was_not_explained() {
    let folder = Folder::new();
    for (offset_m, bound_m) in [(0.3, 0.7), (5.0, 0.5)] {
        let tuned = folder.json(&format!(
            "tune {CIRCUIT} --set UnexplainedOffset={offset_m} --max-error 1 --nominal \
             --effort 0.2 -o {offset_m}.toml"
        ));
        let error_m = tuned["worst_error_m"].as_f64().unwrap();
        assert!(error_m <= bound_m && error_m > bound_m / 2.0, "{offset_m}: {error_m}");
        let goal = tuned["goal"].as_str().unwrap();
        assert!(goal.ends_with("what the fit could not explain"), "{goal}");
    }
}
