//! Saving and opening sessions.

use std::path::Path;

use splinetune::driver::Tuning;
use splinetune::jobs::{self, Contents};
use splinetune::session::{Axis, Camera, Chart, Sample, Session, Source, View, stored};
use splinetune::sim::Param;
use splinetune::telemetry::Signal;
use splinetune::vehicle::Preset;

use crate::support::{AsFollower, Folder, assert_near, placed, project, with};

pub fn open(path: &Path) -> (Session, View) {
    match jobs::open(path, &Default::default()).unwrap().contents {
        Contents::Road(session) => (session, View::default()),
        Contents::Session(session, view) => (session, view),
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn assert_same(ours: &Session, theirs: &Session) {
    let mut ours = ours.clone();
    let (a, b) = (&ours.scenario.network, &theirs.scenario.network);
    assert_eq!((a.graph(), a.convention, &a.name), (b.graph(), b.convention, &b.name));
    (ours.scenario.network, ours.source) = (b.clone(), theirs.source.clone());
    assert_eq!(&ours, theirs);
}

const POINTS: &str =
    "x_cm,y_cm,w_tr_right_m,w_tr_left_m\n0,0,4,6\n3000,100,4,6\n6000,900,5,6\n9000,2000,5,5\n";

/// A session on a point list, with something changed everywhere.
fn worked_on(folder: &Folder) -> (Session, View) {
    let (mut session, _) = open(&folder.write("work/roads/도로 '1'.csv", POINTS));
    session.choose_preset(Preset::Offroad);
    session.scenario = with(session.scenario, "MaxSpeed=1234.5");
    session.pin_in_game();
    session.scenario = placed(
        with(session.scenario, "HeadingWeight=0.1 Gears=3,2.1 Drive=front Laps=2"),
        1.0,
        0.3,
        -2.0,
    );
    let view = View {
        compare_curves: true,
        shares_code: false,
        speed_unit: splinetune::math::SpeedUnit::Mph,
        against: splinetune::session::Against::Stash("Kept".into()),
        frame: 77,
        axis: Axis::Time,
        zoom: Some([1.0, 2.5]),
        charts: vec![Chart::Pedals, Chart::Signal(Signal::YawRate)],
        trail: Signal::Speed,
        follow_car: true,
        second_cursor_m: Some(12.0),
        breakpoint: Default::default(),
        camera: Some(Camera { centre_m: glam::dvec2(3.0, 4.0), points_per_m: 9.0 }),
    };
    (session, view)
}

#[test]
fn a_session_opens_whole_after_its_folder_has_moved() {
    let folder = Folder::new();
    let (session, view) = worked_on(&folder);
    let path = folder.write("work/sessions/a.toml", "");
    let text = stored::write(&session, &view, &path);
    assert!(
        Param::all(&Tuning::default())
            .all(|param| text.contains(&format!("\n{} = ", param.spec().name)))
    );
    folder.write("work/sessions/a.toml", text);
    std::fs::rename(folder.path("work"), folder.path("moved")).unwrap();
    let (opened, opened_view) = open(&folder.path("moved/sessions/a.toml"));
    assert_same(&opened, &session);
    assert_eq!(opened_view, view);
}

#[test]
fn a_session_with_its_road_inside_needs_no_other_file() {
    let folder = Folder::new();
    let (mut session, view) = worked_on(&folder);
    (session.source, session.understood) = (Source::Inside, None);
    let path = folder.write("a.toml", stored::write(&session, &view, &folder.path("a.toml")));
    std::fs::remove_dir_all(folder.path("work")).unwrap();
    assert_same(&open(&path).0, &session);
}

#[test]
fn a_saved_sample_holds_its_own_road() {
    let folder = Folder::new();
    for sample in Sample::ALL {
        let (session, view) = sample.open();
        let (opened, _) =
            open(&folder.write("a.toml", stored::write(&session, &view, &folder.path("a.toml"))));
        assert_same(&opened, &session);
        assert_eq!(opened.source, Source::Inside);
        assert_same(&open(&project(&format!("samples/{}.toml", sample.name()))).0, &session);
    }
}

/// These files are as users have them. They are never edited.
#[test]
fn sessions_of_version_1_still_open() {
    for name in ["beside", "inside"] {
        let (session, view) = open(&project(&format!("tests/data/version-1/{name}.toml")));
        let setup = &session.scenario.setup;
        assert_eq!(
            (
                session.preset,
                setup.tuning.follower().heading_weight,
                session.in_game.follower().max_speed
            ),
            (Preset::Offroad, 0.1, 1234.5)
        );
        assert_eq!(
            (view.frame, view.charts[1], setup.vehicle.gears.len()),
            (77, Chart::Signal(Signal::YawRate), 2)
        );
        assert_near(session.scenario.network.length_m(), 93.018, 1e-3);
    }
}
