//! Nothing is lost: not in a crash, not in a failed save, not when a road moves, and not to a later version.

use std::process::{Command as Process, Stdio};

use egui::{Key, Modifiers};
use splinetune::app::Command;
use splinetune::driver::Tuning;
use splinetune::params::Value;
use splinetune::session::Edit;
use splinetune::session::{Sample, Source};
use splinetune::sim::Param;

use crate::support::{Folder, assert_near, project};
use crate::window::Window;

fn window_keeping(folder: &Folder, resume: bool) -> Window {
    let mut window = Window::new(Sample::FIRST);
    window.0.state_mut().keep_work_in(folder.path("kept"), resume);
    window.0.run();
    window
}

fn set_speed(window: &mut Window, speed: f32) {
    window.send(
        Edit::Set(Param::named(&Tuning::default(), "MaxSpeed").unwrap(), Value::Number(speed))
            .into(),
    );
}

/// It ends with no question asked, and so with its work unsaved.
fn end(mut window: Window) {
    window.0.state_mut().close();
}

fn town(folder: &Folder) -> std::path::PathBuf {
    folder.copy("town.json", project("samples/town.json"));
    folder.copy("town.toml", project("samples/town.toml"))
}

#[test]
fn unsaved_work_comes_back_once_and_saves_to_its_own_file() {
    let folder = Folder::new();
    let mut window = window_keeping(&folder, true);
    window.drop_file(town(&folder));
    set_speed(&mut window, 777.0);
    end(window);
    // It survives a second crash before anything is done with it.
    end(window_keeping(&folder, true));

    let mut window = window_keeping(&folder, true);
    assert!(
        window.follower().max_speed == 777.0
            && window.work().unsaved()
            && window.shows("was not saved")
    );
    window.press(Modifiers::COMMAND, Key::S);
    assert!(folder.read("town.toml").contains("MaxSpeed = 777"));
    end(window);
    let window = window_keeping(&folder, true);
    assert!(
        window.follower().max_speed == 777.0
            && !window.work().unsaved()
            && !window.shows("was not saved")
    );
    assert_eq!(std::fs::read_dir(folder.path("kept")).unwrap().count(), 1);
}

#[test]
fn windows_leave_each_other_alone_and_discarded_work_stays_discarded() {
    let folder = Folder::new();
    let [mut first, mut second] = [(); 2].map(|()| window_keeping(&folder, true));
    set_speed(&mut first, 701.0);
    set_speed(&mut second, 702.0);
    let bystander = window_keeping(&folder, true);
    assert_eq!(bystander.work().session().source, Source::Sample);
    [first, second, bystander].into_iter().for_each(end);

    let (resumed, mut offered) = (window_keeping(&folder, true), window_keeping(&folder, false));
    assert!(!offered.work().unsaved());
    offered.click("Open that work");
    assert_eq!(resumed.follower().max_speed + offered.follower().max_speed, 701.0 + 702.0);
    for mut window in [resumed, offered] {
        window.send(Command::Quit);
        window.click("Discard");
        end(window);
    }
    assert_eq!(window_keeping(&folder, true).work().session().source, Source::Sample);
}

#[test]
fn a_session_asks_where_its_road_has_gone_and_keeps_the_rest() {
    let (folder, mut window) = (Folder::new(), Window::new(Sample::FIRST));
    let (session, before) = (town(&folder), folder.json("run town.toml"));
    std::fs::rename(folder.path("town.json"), folder.path("village.json")).unwrap();
    folder.refuses("run town.toml", "say where it is with --road-file");
    assert_eq!(folder.json("run town.toml --road-file village.json")["time_s"], before["time_s"]);
    window.drop_file(session);
    assert!(window.shows("Where is town.json?"));
    window.picture("moved");
    window.click("Find the road…");
    window.give_path(&folder.path("village.json"));
    assert!(window.work().unsaved());
    window.press(Modifiers::COMMAND, Key::S);
    assert_eq!(folder.json("run town.toml")["time_s"], before["time_s"]);
}

#[test]
fn recovered_work_whose_road_has_gone_is_not_lost() {
    let folder = Folder::new();
    let mut window = window_keeping(&folder, true);
    window.drop_file(town(&folder));
    set_speed(&mut window, 777.0);
    end(window);
    std::fs::rename(folder.path("town.json"), folder.path("village.json")).unwrap();
    // To find the road for the saved file is not to open the unsaved work.
    let mut window = window_keeping(&folder, false);
    window.drop_file(folder.path("town.toml"));
    window.click("Find the road…");
    window.give_path(&folder.path("village.json"));
    window.send(Command::Quit);
    window.click("Discard");
    end(window);
    let mut window = window_keeping(&folder, true);
    window.click("Cancel");
    end(window);
    let mut window = window_keeping(&folder, true);
    window.click("Find the road…");
    window.give_path(&folder.path("village.json"));
    window.press(Modifiers::COMMAND, Key::S);
    assert!(
        ["MaxSpeed = 777", "village.json"]
            .iter()
            .all(|text| folder.read("town.toml").contains(text))
    );
}

#[test]
fn work_whose_road_is_gone_for_good_can_be_set_aside() {
    let folder = Folder::new();
    let mut window = window_keeping(&folder, true);
    window.drop_file(town(&folder));
    set_speed(&mut window, 777.0);
    end(window);
    std::fs::remove_file(folder.path("town.json")).unwrap();
    let mut window = window_keeping(&folder, true);
    window.click("Stop asking");
    end(window);
    assert!(!window_keeping(&folder, true).shows("Where is"));
    let left = std::fs::read_dir(folder.path("kept")).unwrap().next().unwrap().unwrap().path();
    assert!(std::fs::read_to_string(left).unwrap().contains("MaxSpeed = 777"));
}

#[test]
fn a_log_that_cannot_be_read_is_not_forgotten_and_its_folder_is_not_shown() {
    let (folder, mut window) = (Folder::new(), Window::new(Sample::FIRST));
    let path = town(&folder);
    folder
        .write("town.toml", folder.read("town.toml") + "\n[log]\nsource = \"private/drive.csv\"\n");
    window.drop_file(path);
    assert!(window.shows("left out: drive.csv") && !window.shows("private"));
    window.press(Modifiers::COMMAND, Key::S);
    assert!(
        folder.read("town.toml").contains("drive.csv")
            && folder.read("town.toml").contains("YawInertia")
    );
}

#[test]
fn a_kill_during_a_write_leaves_the_old_file_whole() {
    let folder = Folder::new();
    let path = folder.write("grid.csv", "old");
    let mut sweep = Process::new(env!("CARGO_BIN_EXE_splinetune"));
    let mut child = sweep
        .args(["sweep", "--vary", "MaxSpeed=1000:3000:1000000", "-o"])
        .arg(&path)
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    // An unfinished output has no name to wait for. A million runs take far longer than this.
    std::thread::sleep(std::time::Duration::from_secs(2));
    assert!(child.try_wait().unwrap().is_none());
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(folder.read("grid.csv"), "old");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn a_write_that_runs_out_of_room_leaves_the_old_file_whole() {
    let folder = Folder::new();
    let path = folder.write("trace.csv", "old");
    let limited = "trap '' XFSZ; ulimit -f 8; exec \"$0\" run --no-remedies --trace \"$1\"";
    let output = Process::new("sh")
        .args(["-c", limited, env!("CARGO_BIN_EXE_splinetune")])
        .arg(&path)
        .output()
        .unwrap();
    assert!(
        output.status.code() == Some(2)
            && String::from_utf8_lossy(&output.stderr).contains("trace.csv: ")
    );
    assert_eq!(
        (&folder.read("trace.csv")[..], std::fs::read_dir(folder.path("")).unwrap().count()),
        ("old", 1)
    );
}

#[test]
fn a_read_only_file_stays_as_it_is_and_so_does_the_work() {
    let (folder, mut window) = (Folder::new(), Window::new(Sample::FIRST));
    let (path, before) = (town(&folder), folder.read("town.toml"));
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    window.drop_file(path);
    set_speed(&mut window, 777.0);
    window.press(Modifiers::COMMAND, Key::S);
    assert!(
        window.shows("it is read-only")
            && window.work().unsaved()
            && folder.read("town.toml") == before
    );
}

/// Version 1 counted no error while the car was passing an obstacle.
fn worst_error_outside_passes_m(folder: &Folder) -> f64 {
    #[derive(serde::Deserialize)]
    struct Row {
        error: f64,
        shift: f64,
    }
    let mut trace = csv::Reader::from_path(folder.path("t.csv")).unwrap();
    let rows = trace.deserialize::<Row>().map(Result::unwrap);
    rows.filter(|row| row.shift == 0.0).map(|row| row.error).fold(0.0, f64::max)
}

/// These files are as users have them, and are never edited. The figures are those of the version that wrote them.
#[test]
fn every_stored_format_of_version_1_gives_the_run_that_it_gave() {
    let folder = Folder::new();
    for entry in std::fs::read_dir(project("tests/data/version-1")).unwrap().flatten() {
        folder.copy(entry.file_name().to_str().unwrap(), entry.path());
    }
    for line in folder.read("figures.tsv").lines() {
        let [arguments, outcome, time_s, error_m] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        // A stored Chaos car takes these from its preset. The figures are of a car that has none.
        let as_stored = "--set InputDelayFrames=0 --set GearChangeTime=0 --set LinearDamping=0 \
            --set BrakeSelectsReverse=false";
        let run = folder.json(&format!("run {arguments} --no-remedies {as_stored} --trace t.csv"));
        assert_eq!(run["outcome"], outcome, "{arguments}");
        assert_near(run["time_s"].as_f64().unwrap(), time_s.parse().unwrap(), 0.05);
        assert_near(worst_error_outside_passes_m(&folder), error_m.parse().unwrap(), 0.005);
    }
    let mut window = Window::new(Sample::FIRST);
    window.drop_file(folder.path("whole.toml"));
    let session = window.work().session();
    assert_eq!(
        [
            session.stashes.len(),
            session.bookmarks.len(),
            session.own_parts.len(),
            session.matrix.parts.len(),
            session.tune_options.locked.len()
        ],
        [1; 5]
    );
}
