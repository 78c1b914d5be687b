//! The 1:10 car, and cars described by five figures.

use splinetune::analysis::findings;
use splinetune::app::Command;
use splinetune::diagnosis::FindingKind;
use splinetune::driver::Tuning;
use splinetune::session::Sample;
use splinetune::sim::{Param, Setup};
use splinetune::vehicle::{Preset, Sketch};

use crate::support::{Folder, assert_near, outside, scenario, straight, wavy, with};
use crate::window::Window;

fn model_track(scale: f64, side_m: f64) -> String {
    let rows = wavy()
        .into_iter()
        .map(|point| format!("{},{},{side_m},{side_m}\n", scale * point.x, scale * point.y));
    format!("x,y,width_right,width_left\n{}", rows.collect::<String>())
}

#[test]
fn a_track_too_small_offers_the_small_car_which_then_passes() {
    let (mut window, folder) = (Window::new(Sample::FIRST), Folder::new());
    window.drop_file(folder.write("track.csv", model_track(0.06, 1.0)));
    assert_eq!(findings(window.work().run().unwrap())[0].kind, FindingKind::TRACK_TOO_SMALL);
    window.picture("too-small");
    window.menu(&["Use the small car"]);
    let setup = &window.work().session().scenario.setup;
    assert!(window.work().run().unwrap().passed() && setup.conditions.error_bound == 0.2);
    assert!(
        setup.slider(Param::named(&Tuning::default(), "LookAheadBase").unwrap()).unwrap().high
            <= 500.0
    );
    window.picture("small-car");
}

#[test]
fn a_described_car_has_its_top_speed_and_its_turning_circle() {
    for (wheelbase, mass, top_speed) in
        [(0.26, 2.0, 15.0), (1.1, 160.0, 60.0), (6.0, 12000.0, 90.0)]
    {
        let car = Sketch { wheelbase, mass, lock: 30.0, top_speed, grip: 0.8 }.car();
        assert_near(car.grip_g(1.0), 0.8, 0.01);
        assert_near(car.turning_radius_m() / f64::from(wheelbase), 1.8, 0.1);
        let mut scenario = scenario(straight(4000), false);
        scenario.setup = Setup::starting_with(&scenario.setup.tuning, car);
        let run = with(scenario, "MaxSpeed=9000").run().unwrap();
        let most_kmh =
            run.frames.iter().map(|frame| 3.6 * frame.pose.speed_mps).fold(0.0, f64::max);
        assert_near(most_kmh / f64::from(top_speed), 1.0, 0.03);
    }
}

#[test]
fn a_small_car_of_any_size_laps_a_track_of_its_size_from_its_starting_values() {
    let folder = Folder::new();
    for wheelbase in [0.17, 0.5, 1.1] {
        folder.write("track.csv", model_track(0.25 * wheelbase, 3.0 * wheelbase));
        let check = folder.call(&format!(
            "check track.csv --vehicle wheelbase={wheelbase},mass={},lock=28,top_speed=40",
            90.0 * wheelbase.powi(3)
        ));
        assert_eq!(check.code, Some(0), "{}{}", check.stdout, check.stderr);
    }
    folder.refuses("run --vehicle wheelbaze=1", "wheelbase");
}

#[test]
fn the_window_takes_a_described_car() {
    let mut window = Window::new(Sample::FIRST);
    window.send(Command::ShowSketch);
    window.type_into("wheelbase", "1,1");
    window.picture("sketch");
    window.click("Use this car");
    assert_near(window.work().session().scenario.setup.vehicle.wheelbase_m().into(), 1.1, 0.001);
}

#[test]
#[ignore = "needs the outside references"]
fn the_rc10_laps_a_real_model_track_as_the_reference_does() {
    let folder = Folder::new();
    folder.copy("track.csv", outside("roads/csv/f1tenth_spielberg_centerline.csv"));
    let run = folder.json(&format!("run track.csv --vehicle {}", Preset::Rc10.name()));
    assert!(run["outcome"] == "finished" && run["max_error_m"].as_f64().unwrap() < 0.135, "{run}");
}
