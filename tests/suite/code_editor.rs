//! Choosing a driver, and editing and debugging its code, in the window.

use egui::{Event, Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;
use splinetune::app::{Command, FileAction};
use splinetune::driver::Tuning;
use splinetune::params::Value;
use splinetune::session::{Chart, DriverChoice, Edit, Sample, StashEdit, stored};
use splinetune::telemetry::Outcome;

use crate::support::Folder;
use crate::window::Window;

const DRIVER: &str = "\
UPROPERTY(EditAnywhere, meta = (UIMin = 100, UIMax = 3000, Units = \"cm\"))
float LookAhead = 700.f;

void Tick(float DeltaTime)
{
    const float Here = Spline->GetDistanceAlongSplineAtLocation(Pawn->GetActorLocation(), ESplineCoordinateSpace::World);
    const FVector Aim = Spline->GetLocationAtDistanceAlongSpline(Here + LookAhead, ESplineCoordinateSpace::World);
    const FVector Local = Pawn->GetActorTransform().InverseTransformPosition(Aim);
    Movement->SetSteeringInput(2.f * FMath::Atan2(Local.Y, Local.X));
    const float Speed = Movement->GetForwardSpeed();
    if (Speed < 1200.f)
        Movement->SetThrottleInput(1.f);
    else
        Movement->SetThrottleInput(0.f);
}
";

/// A window on a short road, with a driver file open in the editor.
fn editing(folder: &Folder, text: &str) -> Window {
    let mut window = Window::new(Sample::OpenRoad);
    window.drop_file(folder.write("road.csv", "x_m,y_m\n0,0\n40,0\n80,6\n120,20\n"));
    window.drop_file(folder.write("mine.inl", text));
    window.send(Command::ShowCode(None));
    window
}

fn code(window: &Window) -> String {
    window.work().session().code().unwrap().text
}

fn focus_code(window: &mut Window) {
    window.0.get_by_role_and_label(Role::MultilineTextInput, "The driver's code").focus();
    window.0.run();
}

/// Selects all of the code, and types this over it.
fn retype(window: &mut Window, text: &str) {
    focus_code(window);
    window.press(Modifiers::COMMAND, Key::A);
    window.0.event(Event::Paste(text.into()));
    window.0.run();
}

fn driven_text(window: &Window) -> String {
    window.work().run().unwrap().scenario.setup.tuning.as_file().unwrap().file().text().into()
}

#[test]
fn every_built_in_driver_is_chosen_from_the_list_and_drawn_beside_a_stash_of_another() {
    let folder = Folder::new();
    let mut window = Window::new(Sample::OpenRoad);
    window.drop_file(folder.write("road.csv", "x_m,y_m\n0,0\n40,0\n80,6\n120,20\n"));
    window.send(Edit::Stash(StashEdit::Push).into());
    window.send(Edit::Stash(StashEdit::Show(0, true)).into());
    for driver in Tuning::all_built_in().skip(1) {
        window.click("Choice of driver");
        assert!(window.shows("It is not part of Unreal"));
        window.picture("driver-list");
        window.click(driver.name());
        let driven = window.work().driven().unwrap();
        assert_eq!(driven.run.scenario.setup.tuning.name(), driver.name());
        assert!(driven.stashes[0].run.scenario.setup.tuning.as_follower().is_some());
        assert!(window.shows(driver.featured()[0].specs[0].name));
    }
}

#[test]
fn a_plot_of_a_signal_that_the_next_driver_lacks_is_closed() {
    let folder = Folder::new();
    let mut window = Window::new(Sample::OpenRoad);
    let mut view = window.work().view.clone();
    view.charts.push(Chart::Signal(window.tuning().signals()[0]));
    window.drop_file(
        folder.write("a.toml", stored::write(window.work().session(), &view, "a".as_ref())),
    );
    assert_eq!(window.work().view.charts, view.charts);
    window.send(Edit::from(DriverChoice::of(Tuning::built_in("tangent-hop").unwrap())).into());
    assert_eq!(window.work().view.charts.len(), view.charts.len() - 1);
}

#[test]
fn a_file_with_errors_opens_in_the_editor_and_is_driven_once_it_is_mended() {
    let folder = Folder::new();
    let broken = DRIVER.replace("Here + LookAhead", "Here + LookAhed");
    let mut window = editing(&folder, &broken);
    window.picture("code-errors");
    assert!(window.shows("Line 7: ") && window.shows("did you mean `LookAhead`?"));
    assert!(window.tuning().as_follower().is_some());

    retype(&mut window, DRIVER);
    assert_eq!(driven_text(&window), DRIVER);
    assert_eq!(window.tuning().name(), "mine.inl");
    assert!(!window.shows("Line 7: "));
    assert_eq!(folder.read("mine.inl"), broken);
    window.press(Modifiers::COMMAND, Key::S);
    assert_eq!(folder.read("mine.inl"), DRIVER);
}

#[test]
fn typing_fires_no_keys_keeps_the_last_good_driver_and_is_one_step_of_undo() {
    let folder = Folder::new();
    let mut window = editing(&folder, DRIVER);
    let look_ahead = window.work().session().scenario.setup.param("LookAhead").unwrap();
    window.send(Edit::Set(look_ahead, Value::Number(850.0)).into());
    let before = window.work().session().clone();
    focus_code(&mut window);
    window.press(Modifiers::COMMAND, Key::End);
    for letter in ["s", "e", "b"] {
        window.0.event(Event::Text(letter.into()));
        window.press(Modifiers::NONE, Key::from_name(letter).unwrap());
    }
    assert_eq!(code(&window), format!("{DRIVER}seb"));
    assert_eq!(driven_text(&window), DRIVER);
    assert!(window.work().session().bookmarks.is_empty() && !window.shows("Stash this tuning"));

    // The text with its errors is in a saved session, and in no picture.
    let (session, view) = (window.work().session(), &window.work().view);
    let mut inside = session.clone();
    Edit::KeepRoadInside.apply(&mut inside);
    let read = stored::read(&stored::write(&inside, view, "a".as_ref()), |_, _| unreachable!());
    assert_eq!(read.unwrap().session.code().unwrap().text, code(&window));
    assert!(!session.carried(view, true).session.unwrap().contains("seb"));

    let faster = DRIVER.replace("1200.f", "1500.f");
    retype(&mut window, &faster);
    assert_eq!(driven_text(&window), faster);
    assert_eq!(window.work().session().scenario.setup.number(look_ahead), Some(850.0));
    window.press(Modifiers::NONE, Key::Escape);
    window.press(Modifiers::COMMAND, Key::Z);
    assert!(*window.work().session() == before);
}

#[test]
fn lines_show_their_values_and_a_click_plots_one() {
    let folder = Folder::new();
    let mut window = editing(&folder, DRIVER);
    assert!(window.shows("on line 11 is true") && window.shows("on line 12 is 1"));
    assert!(!window.shows("on line 14 is"));
    let frames = &window.work().run().unwrap().frames;
    let fast = frames.iter().position(|frame| frame.pose.speed_mps > 12.0).unwrap();
    let speed_cm_per_s = 100.0 * frames[fast].pose.speed_mps;
    window.send(Command::Seek(fast));
    assert!(window.shows("on line 11 is false") && window.shows("on line 14 is 0"));
    assert!(window.shows(&format!("Speed on line 10 is {speed_cm_per_s:.0}")));

    window.0.get_by_label_contains("Speed on line 10").click();
    window.0.run();
    window.picture("code-values");
    assert!(window.shows("Speed, line 10 plot"));
    retype(&mut window, &format!("// Mine.\n{DRIVER}"));
    assert!(window.shows("Speed, line 11 plot"));
    window.click("Close the Speed, line 11 plot");
    assert!(!window.shows("Speed, line 11 plot"));
}

#[test]
fn a_fault_in_the_run_leads_to_its_line_and_its_frame() {
    let folder = Folder::new();
    let faulty = DRIVER.replace("SetThrottleInput(0.f)", "SetThrottleInput(1 / int32(DeltaTime))");
    let mut window = editing(&folder, &faulty);
    window.click("Close the code");
    assert_eq!(window.work().run().unwrap().summary.ending.outcome, Outcome::DriverError);
    window.0.get_by_label_contains("Its code failed on line 14").click();
    window.0.run();
    window.picture("code-fault");
    assert!(window.shows("Line 14: a whole number was divided by zero"));
    assert_eq!(window.work().view.frame, window.work().last_frame());
}

#[test]
fn a_changed_built_in_driver_is_a_copy_that_is_saved_and_outlives_another_choice() {
    let folder = Folder::new();
    let mut window = editing(&folder, DRIVER);
    window.send(Edit::from(DriverChoice::of(Tuning::built_in("pid").unwrap())).into());
    let changed = code(&window) + "// Mine.\n";
    retype(&mut window, &changed);
    assert_eq!(window.tuning().name(), "my-pid.inl");
    window.send(Command::UseFile(FileAction::SaveCode, folder.path("racer.inl")));
    assert_eq!(folder.read("racer.inl"), changed);
    assert_eq!(window.work().session().driver_file(), Some(&*folder.path("racer.inl")));

    window.send(Edit::from(DriverChoice::of(Tuning::default())).into());
    let stashes = &window.work().session().stashes;
    assert!(stashes.iter().any(|stash| stash.tuning.name() == "racer.inl"));
}

#[test]
fn a_file_that_is_saved_elsewhere_is_taken_unless_there_is_typing_to_lose() {
    let folder = Folder::new();
    let mut window = editing(&folder, &DRIVER.replace('\n', "\r\n"));
    let save_until = |window: &mut Window, text: &str, done: &dyn Fn(&Window) -> bool| {
        // The watch has to read the file as it was first.
        std::thread::sleep(std::time::Duration::from_millis(500));
        window.0.run_steps(2);
        folder.write("mine.inl", text.replace('\n', "\r\n"));
        let seen = (0..100).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(100));
            window.0.run_steps(2);
            done(window)
        });
        assert!(seen);
    };
    let faster = DRIVER.replace("1200.f", "1500.f");
    save_until(&mut window, &faster, &|window| driven_text(window) == faster);

    let typed = DRIVER.replace("1200.f", "900.f");
    retype(&mut window, &typed);
    save_until(&mut window, DRIVER, &|window| window.shows("has changes here too"));
    assert_eq!(code(&window), typed);
    window.click("Save the code");
    assert_eq!(folder.read("mine.inl"), typed.replace('\n', "\r\n"));
}
