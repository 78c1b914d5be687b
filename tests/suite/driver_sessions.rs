//! Drivers in sessions, pictures and reports.

use std::sync::Arc;

use splinetune::driver::Tuning;
use splinetune::driver::file::DriverFile;
use splinetune::formats::png;
use splinetune::jobs::{self, Contents};
use splinetune::session::{DriverChoice, Edit, Sample, Session, StashEdit, View, stored};

use crate::driver_commands::{OWN_DRIVER, with_road_and_driver};
use crate::support::Folder;
use crate::window::Window;

fn open(folder: &Folder, name: &str) -> Contents {
    jobs::open(&folder.path(name), &Default::default()).unwrap().contents
}

fn set(session: &mut Session, name: &str, text: &str) {
    let param = session.scenario.setup.param(name).unwrap();
    Edit::Set(param, param.spec().parse(text).unwrap()).apply(session);
}

fn number(session: &Session, name: &str) -> f32 {
    let setup = &session.scenario.setup;
    setup.number(setup.param(name).unwrap()).unwrap()
}

fn edited(from: &str, to: &str) -> Arc<DriverFile> {
    DriverFile::compile("mine.inl", &OWN_DRIVER.replace(from, to)).unwrap()
}

/// On `road.csv`: the follower is In game, `pid` is a ticked stash, and `mine.inl` is being tuned.
fn with_three_drivers(folder: &Folder) -> Session {
    let Contents::Road(mut session) = open(folder, "road.csv") else { panic!("not a road") };
    let Contents::Driver(mine) = open(folder, "mine.inl") else { panic!("not a driver") };
    Edit::PinInGame.apply(&mut session);
    Edit::from(DriverChoice::of(Tuning::built_in("pid").unwrap())).apply(&mut session);
    Edit::Stash(StashEdit::Push).apply(&mut session);
    Edit::Stash(StashEdit::Show(0, true)).apply(&mut session);
    Edit::from(mine).apply(&mut session);
    set(&mut session, "LookAhead", "700");
    session
}

fn save(folder: &Folder, session: &Session) {
    folder.write("s.toml", stored::write(session, &View::default(), &folder.path("s.toml")));
}

#[test]
fn a_new_text_keeps_the_values_that_were_changed_and_another_driver_stashes_them() {
    let folder = with_road_and_driver();
    let mut session = with_three_drivers(&folder);
    Edit::DriverText(edited("Steps = 2", "Steps = 1")).apply(&mut session);
    assert_eq!((number(&session, "LookAhead"), number(&session, "Steps")), (700.0, 1.0));
    assert_eq!(session.driver_file(), Some(&*folder.path("mine.inl")));

    let mine = session.scenario.setup.tuning.clone();
    Edit::from(DriverChoice::of(Tuning::default())).apply(&mut session);
    assert_eq!((&session.stashes[1].tuning, session.driver_file()), (&mine, None));
    Edit::Stash(StashEdit::Apply(1)).apply(&mut session);
    assert_eq!(session.driver_file(), Some(&*folder.path("mine.inl")));
}

#[test]
fn a_session_holds_each_drivers_text_once_and_needs_no_file() {
    let folder = with_road_and_driver();
    let mut session = with_three_drivers(&folder);
    Edit::Stash(StashEdit::Push).apply(&mut session);
    // This lock is left over from the follower.
    session.tune_options.locked = vec!["LookAheadBase".into(), "Gain".into()];
    save(&folder, &session);
    assert_eq!(folder.read("s.toml").matches("A trade secret").count(), 1);

    let Contents::Session(again, _) = open(&folder, "s.toml") else { panic!("not a session") };
    assert_eq!(again.scenario.setup, session.scenario.setup);
    assert_eq!((&again.in_game, &again.stashes), (&session.in_game, &session.stashes));
    assert_eq!(again.tune_options.locked, ["Gain"]);
    assert!(again.driver_file().is_some());

    folder.write("mine.inl", OWN_DRIVER.replace("Steps = 2", "Steps = 1"));
    assert!(folder.call("info s.toml").stderr.contains("mine.inl has changed"));
    let reloaded = folder.call("export s.toml --driver mine.inl --format toml").stdout;
    assert!(reloaded.contains("LookAhead = 700") && reloaded.contains("Steps = 1"), "{reloaded}");
    std::fs::remove_file(folder.path("mine.inl")).unwrap();
    assert_eq!(folder.json("run s.toml --no-remedies")["driver"], "mine.inl");
    assert!(folder.call("export --params s.toml --format line").stdout.contains("LookAhead=700"));
}

#[test]
fn a_session_of_the_follower_says_nothing_of_drivers() {
    let (mut session, view) = Sample::FIRST.open();
    Edit::Stash(StashEdit::Push).apply(&mut session);
    let text = stored::write(&session, &view, "a.toml".as_ref());
    assert!(text.contains("\n[follower]\n") && text.contains("\n[stashes.follower]\n"));
    assert!(!text.contains("driver") && !text.contains("[tuning]"), "{text}");
}

#[test]
fn a_picture_holds_a_users_code_only_when_asked_and_else_asks_for_the_file() {
    let folder = with_road_and_driver();
    let mut session = with_three_drivers(&folder);
    let mut earlier = session.clone();
    Edit::DriverText(edited("A trade", "An older")).apply(&mut earlier);
    Edit::Stash(StashEdit::Push).apply(&mut earlier);
    Edit::Stash(StashEdit::Show(1, true)).apply(&mut earlier);
    session.stashes = earlier.stashes;
    save(&folder, &session);
    let inside =
        |name| png::read(&std::fs::read(folder.path(name)).unwrap()).unwrap().session.unwrap();
    let error =
        |input: &str| folder.json(&format!("run {input} --no-remedies"))["max_error_m"].clone();

    let shot = "shot s.toml --of map --size 200x150";
    assert_eq!(folder.json(&format!("{shot} -o closed.png"))["code_inside"], false);
    assert!(
        !inside("closed.png").contains("secret") && inside("closed.png").contains("name = \"pid\"")
    );
    folder.refuses("run closed.png", "driven by mine.inl, whose code is not inside it");
    assert_eq!(error("closed.png --driver mine.inl"), error("s.toml"));
    folder.write("other.inl", OWN_DRIVER.replace("Gain", "Share"));
    let other = folder.call("export closed.png --driver other.inl --format line");
    assert!(other.stdout.contains("LookAhead=700") && other.stderr.contains("is not the text of"));

    assert_eq!(folder.json(&format!("{shot} -o open.png --with-code"))["code_inside"], true);
    assert_eq!(inside("open.png").matches("secret").count(), 2);
    assert_eq!(error("open.png"), error("s.toml"));

    let mut window = Window::new(Sample::FIRST);
    window.drop_file(folder.path("closed.png"));
    assert!(window.shows("Where is mine.inl?"));
}

#[test]
fn a_report_holds_a_users_code_only_when_asked_and_names_both_drivers() {
    let folder = with_road_and_driver();
    save(&folder, &with_three_drivers(&folder));
    for (option, has_code) in [("", false), ("--with-code", true)] {
        folder.json(&format!("report s.toml -o r.html {option}"));
        let page = folder.read("r.html");
        assert_eq!(page.contains("secret"), has_code);
        assert!(page.contains("Driver: mine.inl") && page.contains("Before (Tuning 1, by pid)"));
    }
}
