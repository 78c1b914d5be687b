//! Checks, cards and clips on input that is damaged, extreme or private.

use std::process::{Command, Stdio};

use splinetune::formats::png;
use splinetune::session::{Against, Edit, Review, Sample, Stash, StashEdit, View, stored};
use splinetune::vehicle::Preset;

use crate::driver_commands::with_road_and_driver;
use crate::support::{AsFollower, Folder};
use crate::window::Window;

/// Two streets in a row and a third that leaves them, each with a speed limit.
fn town() -> String {
    let node = |id: u32, lat, lon| format!("<node id='{id}' lat='{lat}' lon='{lon}'/>\n");
    let way = |id: u32, [from, to]: [u32; 2], name| {
        format!(
            "<way id='{id}'><nd ref='{from}'/><nd ref='{to}'/><tag k='highway' v='residential'/>\
             <tag k='name' v='{name} Street'/><tag k='maxspeed' v='{}'/></way>\n",
            30 + 10 * id
        )
    };
    let nodes = [
        node(1, 48.0, 11.0),
        node(2, 48.0, 11.001),
        node(3, 48.0, 11.002),
        node(4, 48.0003, 11.001),
    ];
    let ways = [way(1, [1, 2], "Elm"), way(2, [2, 3], "Oak"), way(3, [2, 4], "Ash")];
    format!("<osm version='0.6'>\n{}{}</osm>\n", nodes.concat(), ways.concat())
}

#[test]
fn a_check_of_a_file_that_breaks_off_is_an_error_and_a_run_is_not() {
    let folder = Folder::new();
    let each =
        |line: &dyn Fn(f64) -> String| (0..12).map(|step| line(step.into())).collect::<String>();
    let points = each(&|step| format!("<trkpt lat='48' lon='{}'/>\n", 11.0 + step * 1e-4));
    let places = each(&|step| format!("{},48,0\n", 11.0 + step * 1e-4));
    let line = format!(
        "<Placemark><LineString><coordinates>{places}</coordinates></LineString></Placemark>"
    );
    let road = "<road id='1' length='90' junction='-1'><planView><geometry s='0' x='0' y='0' hdg='0' \
                length='90'><line/></geometry></planView></road>";
    let town = town();
    for (name, text) in [
        ("cut.gpx", format!("<gpx><trk><trkseg>{points}<trkpt la")),
        ("cut.kml", format!("<kml><Document>{line}<Placemark><Li")),
        ("cut.xodr", format!("<OpenDRIVE>{road}<road id='2")),
        ("cut.osm", town[..town.len() - 40].into()),
        ("cut.csv", format!("x,y\n{}6", each(&|step| format!("{},0\n", step * 5.0)))),
    ] {
        folder.write(name, text);
        folder.write(
            "s.toml",
            format!("format = 'splinetune-session'\nversion = 1\n[road]\nsource = '{name}'"),
        );
        for input in [name, "s.toml"] {
            let checked = folder.call(&format!("check {input}"));
            assert_eq!(checked.code, Some(2), "{name}: {}", checked.stdout);
            assert!(checked.stdout.contains("cannot be read whole"), "{}", checked.stdout);
        }
        assert!(
            folder.json(&format!("run {name} --no-remedies"))["warnings"]
                .to_string()
                .contains("cut off")
        );
    }
    folder.write("whole.csv", format!("x,y\n{}60,0", each(&|step| format!("{},0\n", step * 5.0))));
    assert_eq!(folder.json("check whole.csv --set RunOff=1000")["passed"], true);
}

#[test]
fn a_clip_of_a_car_that_never_moves_is_refused() {
    let folder = Folder::new();
    folder.refuses("clip --start 5000,5000,0,0 -o c.gif", "nothing to animate");
    assert!(!folder.path("c.gif").exists());
}

#[test]
fn the_exit_code_outlives_streams_that_nobody_reads() {
    for (arguments, code) in [("info missing.csv", 2), ("drivers follower", 0), ("--slip", 2)] {
        let closed = || Stdio::from(std::io::pipe().unwrap().1);
        let mut command = Command::new(env!("CARGO_BIN_EXE_splinetune"));
        command.args(arguments.split(' ')).stdout(closed()).stderr(closed());
        assert_eq!(command.status().unwrap().code(), Some(code), "{arguments}");
    }
}

#[test]
fn only_so_many_ticked_stashes_are_driven() {
    let folder = with_road_and_driver();
    let (mut session, _) = folder.open("road.csv", folder.read("road.csv"));
    for number in 0..1000 {
        let mut tuning = session.scenario.setup.tuning.clone();
        tuning.follower_mut().look_ahead_base = (500 + number) as f32;
        let stash = Stash { shown: true, ..Stash::new(number.to_string(), tuning) };
        Edit::Stash(StashEdit::Add(stash.into())).apply(&mut session);
    }
    let mut window = Window::new(Sample::FIRST);
    window.drop_file(
        folder.write("s.toml", stored::write(&session, &View::default(), &folder.path("s.toml"))),
    );
    assert_eq!(window.work().driven().unwrap().stashes.len(), Stash::MAX_SHOWN);
    let shot = folder.call("shot s.toml --of map --size 200x150 -o s.png");
    assert!(shot.stderr.contains("Only the first 12 of the 1000 ticked"), "{}", shot.stderr);
}

#[test]
fn a_picture_of_a_map_route_names_no_street_and_keeps_its_limits() {
    let folder = Folder::new();
    folder.write("town.osm", town());
    for shaping in ["", "--smooth 0 --round 0 --lane middle"] {
        let route = format!("town.osm --from 48,11 --to 48,11.002 {shaping}");
        folder.json(&format!("shot {route} --of map --size 200x150 -o town.png"));
        let inside = png::read(&std::fs::read(folder.path("town.png")).unwrap()).unwrap();
        assert!(!inside.session.unwrap().contains("Street"));
        let time =
            |input: &str| folder.json(&format!("run {input} --no-remedies"))["time_s"].clone();
        assert_eq!(time("town.png"), time(&route));
    }
}

#[test]
fn a_review_shows_a_value_without_a_sliders_noise_unless_that_is_the_change() {
    let (mut session, _) = Sample::OpenRoad.open();
    let shown = |session: &splinetune::session::Session| {
        let settings = Review::new(session, &Against::InGame).unwrap().settings();
        let setting = settings.iter().find(|it| it.param.spec().name == "LateralFriction").unwrap();
        setting.text_of(&setting.value)
    };
    session.scenario.setup.tuning.follower_mut().lateral_friction = 0.900_000_1;
    assert_eq!(shown(&session), "0.9");
    session.in_game.follower_mut().lateral_friction = 0.9;
    assert_eq!(shown(&session), "0.9000001");
}

#[test]
fn a_stored_small_car_that_gives_no_run_off_has_the_room_for_its_size() {
    let (mut session, view) = Sample::FIRST.open();
    let full_size_m = session.scenario.setup.conditions.run_off;
    Edit::Preset(Preset::Rc10).apply(&mut session);
    let text = stored::write(&session, &view, "a.toml".as_ref());
    let kept: Vec<_> = text.lines().filter(|line| !line.starts_with("RunOff")).collect();
    let text = kept.join("\n");
    let again = stored::read(&text, |_, _| unreachable!()).unwrap().session;
    assert_eq!(again.scenario.setup.conditions, session.scenario.setup.conditions);
    assert!(again.scenario.setup.conditions.run_off < full_size_m);
}
