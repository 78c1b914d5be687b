//! Changes to a session have the same effects by whichever way they come.

use splinetune::driver::Tuning;
use splinetune::formats::{parameters, vehicle_file};
use splinetune::session::{Edit, Sample};
use splinetune::sim::Setup;
use splinetune::vehicle::Preset;

use crate::drive_logs::{HEADER, rows};
use crate::support::{Folder, assert_near, with};
use crate::window::Window;

fn set(window: &mut Window, assignment: &str) {
    let (param, value) = parameters::split_assignment(&Tuning::default(), assignment).unwrap();
    window.send(Edit::Set(param, value).into());
}

fn setup(window: &Window) -> Setup {
    window.work().session().scenario.setup.clone()
}

#[test]
fn feed_forward_follows_a_vehicle_that_is_opened_until_the_user_sets_a_value() {
    let folder = Folder::new();
    let car =
        |name, preset: Preset| folder.write(name, vehicle_file::write(preset, &preset.params()));
    let mut window = Window::new(Sample::OpenRoad);
    set(&mut window, "FeedForward=true");
    let before = setup(&window);

    window.drop_file(car("offroad.toml", Preset::Offroad));
    let after = setup(&window);
    assert!(!after.driver_mistakes_car() && before.with_tuning(after.tuning).driver_mistakes_car());

    set(&mut window, "CarLock=21");
    let own = setup(&window);
    window.drop_file(car("sedan.toml", Preset::Sedan));
    assert_eq!(setup(&window).vehicle, Preset::Sedan.params());
    assert_eq!(setup(&window).tuning, own.tuning);
}

#[test]
fn feed_forward_follows_a_fitted_car() {
    let folder = Folder::new();
    let mut window = Window::new(Sample::OpenRoad);
    window.click("Place");
    set(&mut window, "FeedForward=true");
    let before = setup(&window);
    let theirs = with(window.work().session().scenario.clone(), "MaxSteerAngle=28");
    window.drop_file(folder.write("log.csv", HEADER.to_string() + &rows(&theirs, 0.0).concat()));
    window.click("Fit the car");
    let after = setup(&window);
    assert_near(after.vehicle.max_steer_angle.into(), 28.0, 1.0);
    assert!(!after.driver_mistakes_car() && before.with_tuning(after.tuning).driver_mistakes_car());
}

#[test]
fn the_command_line_fits_with_the_games_tuning_first() {
    let folder = Folder::new();
    let (session, _) = Sample::OpenRoad.open();
    let game = session.export(None).write(parameters::Form::Toml).unwrap();
    folder.write("game.toml", game.text);
    let mut theirs = with(session.scenario, "MaxDriveForce=3600");
    let course = theirs.course().unwrap().unwrap();
    theirs.route.start = Some(course.placed_start(&theirs.route));
    folder.write("log.csv", HEADER.to_string() + &rows(&theirs, 0.0).concat());
    let options = "--sample open-road --params game.toml --log log.csv --set MaxSpeed=1200";
    let fit = folder.json(&format!("fit {options} -o car.toml"));
    assert_near(fit["changed"]["MaxDriveForce"].as_f64().unwrap(), 3600.0, 20.0);
}
