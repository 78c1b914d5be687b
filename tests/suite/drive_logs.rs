//! Drive logs with the quirks of real ones, and fitting the car to them.

use egui::{Key, Modifiers};
use splinetune::analysis::{self, Agreement, Comparison, DriveLog, LawAgreement};
use splinetune::formats::drive_log::{self, LogChoice};
use splinetune::session::Sample;
use splinetune::sim::{Progress, Scenario};
use splinetune::telemetry::Frame;
use splinetune::vehicle::Preset;

use crate::support::{Folder, assert_near, outside, scenario, wavy, with};
use crate::window::Window;

pub const HEADER: &str = "Timestamp,World_X,World_Y,World_Z,UTM_Easting,UTM_Northing,UTM_Zone,Velocity_kmh,Yaw,SteeringInput,Throttle,Brake\n";

fn row(time_s: f64, frame: &Frame, fall_m: f64, speed_kmh: f64) -> String {
    let (position, commands) = (frame.pose.position_m, frame.decision.commands);
    let [x, y, z] = [position.x, position.y, position.z + fall_m].map(|metres| metres * 100.0);
    let yaw = frame.pose.yaw_rad.to_degrees();
    format!(
        "{time_s:.3},{x:.2},{y:.2},{z:.2},0,0,52N,{speed_kmh:.2},{yaw:.4},{:.4},{:.4},{:.4}\n",
        commands.steer, commands.throttle, commands.brake
    )
}

/// About ten uneven rows a second, after `standing_s` of standing still.
pub fn rows(scenario: &Scenario, standing_s: f64) -> Vec<String> {
    let frames = scenario.run().unwrap().frames;
    let standing = (0..(standing_s * 10.0) as u32).map(|tenth| {
        let falling = if tenth < 4 { f64::from(tenth + 1) } else { 0.0 };
        row(
            f64::from(tenth) / 10.0,
            &Frame { pose: frames[0].pose, ..Frame::default() },
            (0.8 - 0.05 * falling * falling).min(falling),
            3.5 * falling,
        )
    });
    let driving = frames.iter().enumerate().filter(|(index, _)| [0, 6].contains(&(index % 13)));
    standing
        .chain(driving.map(|(_, frame)| {
            row(frame.time_s + standing_s, frame, 0.0, frame.pose.speed_mps * 3.6)
        }))
        .collect()
}

fn read(rows: &[String]) -> DriveLog {
    read_on_circuit(rows, &mut Vec::new())
}

fn read_on_circuit(rows: &[String], warnings: &mut Vec<String>) -> DriveLog {
    let network = Sample::Circuit.open().0.scenario.network;
    drive_log::read(
        &format!("{HEADER}{}", rows.concat()),
        &LogChoice::default(),
        &network,
        warnings,
    )
    .unwrap()
}

fn circuit(preset: Preset) -> Scenario {
    let mut scenario = with(Sample::Circuit.open().0.scenario, "LookAheadBase=600");
    if preset == Preset::Sedan {
        scenario.setup = self::scenario(wavy(), true).setup;
    }
    scenario.setup.vehicle = preset.params();
    scenario
}

fn gap_m(scenario: &Scenario, log: &DriveLog) -> f64 {
    let run = scenario.run().unwrap();
    Comparison::new(log.on(scenario, run.course.as_ref().unwrap(), run.start.unwrap()), &run.frames)
        .gap_m
}

#[test]
fn the_quirks_of_real_logs_leave_no_gap() {
    let scenario = circuit(Preset::Sports);
    let clean = rows(&scenario, 0.0);
    let gapped: Vec<_> = clean
        .iter()
        .enumerate()
        .filter(|(index, _)| index % 40 < 35)
        .map(|(_, row)| row.clone())
        .collect();
    let mut cut = clean.clone();
    cut.push("999.0,12.".into());
    for rows in [&clean, &rows(&scenario, 3.27), &gapped, &cut, &clean[200..].to_vec()] {
        let log = read(rows);
        assert_near(gap_m(&scenario, &log), 0.0, 0.06);
        assert_eq!(
            log.law(&scenario, &scenario.course().unwrap().unwrap()),
            LawAgreement { steering: Agreement::Same, speed: Agreement::Same }
        );
    }
    assert_eq!(
        read(&rows(&scenario, 3.27)).samples[0].pose.speed_mps,
        0.0,
        "the drop at spawn is no speed"
    );
}

#[test]
fn a_speed_a_hundred_times_too_large_is_corrected() {
    let clean = rows(&circuit(Preset::Sports), 0.0);
    let scaled = clean.iter().map(|row| {
        let mut cells: Vec<_> = row.split(',').map(String::from).collect();
        cells[7] = cells[7].replace('.', "");
        cells.join(",")
    });
    let mut warnings = Vec::new();
    let log = read_on_circuit(&scaled.collect::<Vec<_>>(), &mut warnings);
    assert_near(log.samples[99].pose.speed_mps, read(&clean).samples[99].pose.speed_mps, 1e-9);
    assert!(warnings[0].contains("100 times"));
}

#[test]
fn an_unclear_log_asks_for_its_car_and_its_columns() {
    let folder = Folder::new();
    let ours = Sample::FIRST.open().0.scenario;
    let mut other = ours.clone();
    other.route.reversed = true;
    other.route.start = Some(splinetune::course::Placement {
        position_m: glam::dvec3(100.0, 0.0, 0.0),
        yaw_deg: 0.0,
    });
    let both: String = rows(&other, 0.0)
        .into_iter()
        .zip(rows(&ours, 0.0))
        .map(|(other, ours)| other + &ours)
        .collect();
    let path = folder.write("log.csv", HEADER.replace("Timestamp", "Clock") + &both);
    folder.refuses("run --log log.csv", "--log-column time=NAME, from clock, world_x");
    folder.refuses("run --log log.csv --log-column time=Clock", "--log-car: 1: from X 100 m");
    let run = folder.json("run --log log.csv --log-column time=Clock --log-car 2");
    assert_near(run["log"]["gap_m"].as_f64().unwrap(), 0.0, 0.05);

    let mut window = Window::new(Sample::FIRST);
    window.menu(&["File", "Overlay a drive log"]);
    window.give_path(&path);
    window.menu(&["clock", "2: from X 0 m"]);
    assert!(window.shows("Gap 0.0") && window.shows("Gap to the log plot"));
    window.press(Modifiers::COMMAND, Key::S);
    window.give_path(&folder.path("a.toml"));
    assert_eq!(folder.json("run a.toml")["log"], run["log"]);
}

#[test]
fn a_changed_follower_is_named_by_its_half_and_not_blamed_on_the_car() {
    use Agreement::{Differs, Same};
    for preset in [Preset::Sports, Preset::Sedan] {
        let ours = circuit(preset);
        for (change, steering, speed) in [
            ("Mass=1650 MaxSteerAngle=37", Same, Same),
            ("HeadingWeight=0.05", Differs, Same),
            ("LookAheadBase=750", Differs, Same),
            ("LateralFriction=0.5", Same, Differs),
        ] {
            let log = read(&rows(&with(ours.clone(), change), 0.0));
            assert_eq!(
                log.law(&ours, &ours.course().unwrap().unwrap()),
                LawAgreement { steering, speed },
                "{preset:?}, {change}"
            );
            if steering == Differs || speed == Differs {
                assert_eq!(
                    analysis::fit(&ours, &log, &Progress::default()).unwrap().vehicle,
                    ours.setup.vehicle
                );
            }
        }
    }
}

#[test]
fn a_fit_follows_logs_of_other_cars() {
    for (preset, change, standing_s) in [
        (
            Preset::Sedan,
            "Mass=1350 MaxDriveForce=3400 FrontCorneringStiffness=95000 DragCoefficient=0.4",
            2.13,
        ),
        (
            Preset::Sedan,
            "MaxDriveForce=5200 FrontBrakeTorque=1100 MaxSteerAngle=44 YawInertia=3300",
            0.0,
        ),
        (
            Preset::Sports,
            "MaxTorque=560 FrontBrakeTorque=3600 MaxSteerAngle=36 EngineBrakeEffect=0.12",
            0.0,
        ),
        (Preset::Offroad, "Mass=2000 DragCoefficient=0.3 RearCorneringStiffness=190000", 1.0),
    ] {
        let ours = circuit(preset);
        let fit = analysis::fit(
            &ours,
            &read(&rows(&with(ours.clone(), change), standing_s)),
            &Progress::default(),
        )
        .unwrap();
        // Where brakes are all or nothing, one frame's difference in when they trip shifts the lap.
        let bound_m = if ours.setup.vehicle.reverse_as_brake { 0.5 } else { 0.3 };
        assert!(
            fit.before.gap_m > 2.0 && fit.after.gap_m < bound_m,
            "{change}: {:?}",
            fit.sentences()
        );
        if preset != Preset::Sedan {
            assert!(fit.unpinned.contains(&"RearFrictionMultiplier"), "its rear tyres never slide");
            assert_eq!(fit.vehicle.rear_friction, ours.setup.vehicle.rear_friction);
        }
    }
}

#[test]
fn a_fit_finds_another_kind_of_car() {
    let theirs = circuit(Preset::Sedan);
    let mut ours = theirs.clone();
    ours.setup.vehicle = Preset::Sports.params();
    let fit = analysis::fit(
        &ours,
        &read(&rows(&with(theirs, "MaxDriveForce=4100"), 0.0)),
        &Progress::default(),
    )
    .unwrap();
    assert!(fit.after.gap_m < 0.3 && !fit.vehicle.squared_steering, "{:?}", fit.sentences());
}

#[test]
fn a_slower_follower_in_a_log_with_no_pedals_is_not_blamed_on_the_car() {
    let ours = circuit(Preset::Sedan);
    let mut log = read(&rows(&with(ours.clone(), "MaxSpeed=1800"), 0.0));
    log.logged.truncate(1);
    let fit = analysis::fit(&ours, &log, &Progress::default()).unwrap();
    assert!(!fit.is_explained() && fit.vehicle == ours.setup.vehicle, "{:?}", fit.sentences());
}

#[test]
fn the_window_fits_the_car_as_one_step() {
    let (mut window, folder) = (Window::new(Sample::OpenRoad), Folder::new());
    window.click("Place");
    let theirs = with(window.work().session().scenario.clone(), "MaxDriveForce=3600");
    window.drop_file(folder.write("log.csv", HEADER.to_string() + &rows(&theirs, 0.0).concat()));
    window.click("Fit the car");
    let drive_n =
        |window: &Window| f64::from(window.work().session().scenario.setup.vehicle.max_drive_force);
    assert!(window.shows("The gap fell from"));
    assert_near(drive_n(&window), 3600.0, 20.0);
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(drive_n(&window), 4500.0);
}

#[test]
#[ignore = "needs the outside references"]
fn a_fit_closes_the_gap_to_an_independent_simulators_log() {
    let folder = Folder::new();
    folder.copy("road.csv", outside("tracks/Norisring.csv"));
    for name in ["csv", "toml"] {
        folder.copy(&format!("log.{name}"), outside(&format!("logs/norisring_simulated.{name}")));
    }
    let fit =
        folder.json("fit road.csv --vehicle sedan --params log.toml --log log.csv -o car.toml");
    assert_near(fit["gap_before_m"].as_f64().unwrap(), 15.5, 0.1);
    assert_near(fit["gap_after_m"].as_f64().unwrap(), 0.0, 0.3);
    assert_eq!(
        folder.json("run road.csv --vehicle car.toml --params log.toml --log log.csv")["log"]["gap_m"],
        fit["gap_after_m"]
    );
}
