//! Review by picture, through the built program: cards, what they carry, clips, reports and `check`.

use glam::DVec3;
use proptest::prelude::*;
use serde_json::Value as Json;
use splinetune::course::Placement;
use splinetune::driver::Tuning;
use splinetune::formats::parameters::line;
use splinetune::formats::png::{self, Carried};
use splinetune::jobs::{self, Contents};
use splinetune::session::{Against, Review, Sample, Session, View, stored};
use splinetune::sim::Run;
use splinetune::sim::error_text;

use crate::support::{Folder, outside, project, seeded, with};

fn carried(folder: &Folder, name: &str) -> Carried {
    png::read(&std::fs::read(folder.path(name)).unwrap()).unwrap()
}

fn pixels(folder: &Folder, name: &str) -> image::RgbImage {
    image::open(folder.path(name)).unwrap().into_rgb8()
}

fn reopened(session: &Session) -> Session {
    let text = session.carried(&View::default(), true).session.unwrap();
    stored::read(&text, |_, _| unreachable!()).unwrap().session
}

#[track_caller]
fn assert_same_run(a: &Run, b: &Run) {
    assert_eq!(a.summary, b.summary);
    assert!(
        a.frames
            .iter()
            .zip(b.frames.iter())
            .all(|(a, b)| a.pose == b.pose && a.tracking.room_m == b.tracking.room_m)
    );
}

proptest! {
    #![proptest_config(seeded(40))]

    /// The town has junctions, at which the stock walk and the automatic curves depend on what is left behind.
    #[test]
    fn a_picture_reopens_the_very_same_run_with_either_tuning(
        sample in prop::sample::select(vec![Sample::Town, Sample::Town, Sample::Hill, Sample::OpenRoad]),
        place in prop::option::weighted(0.8, (any::<prop::sample::Index>(), -180.0..180.0, 0.0..70.0)),
        reversed: bool,
        changes in prop::sample::select(vec!["", "DirectionFromHeading=true", "SearchRadius=9000 ResampleSpacing=80"]),
    ) {
        let mut session = sample.open().0;
        session.scenario = with(session.scenario, changes);
        let points = &session.scenario.network.graph().points;
        let start = place.map(|(point, yaw_deg, aside_m)| Placement { position_m: point.get(points).position + DVec3::X * aside_m, yaw_deg });
        (session.scenario.route.start, session.scenario.route.reversed) = (start, reversed && start.is_none());
        let copy = reopened(&session);
        for again in [&copy, &reopened(&copy)] {
            assert_same_run(&session.scenario.run().unwrap(), &again.scenario.run().unwrap());
        }
        assert_same_run(&session.scenario.with_tuning(session.in_game.clone()).run().unwrap(), &copy.scenario.with_tuning(copy.in_game.clone()).run().unwrap());
    }

    #[test]
    fn no_change_to_a_picture_makes_its_reader_panic(edits in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4)) {
        let (mut bytes, held) = (Vec::new(), Carried { session: Some("한글 ".repeat(50)), tuning: Some("splinetune()".into()) });
        png::write(&mut bytes, [2, 2], &[255; 16], &held).unwrap();
        edits.into_iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = byte);
        prop_assert!(png::read(&bytes).ok().is_none_or(|read| read == held || read == Carried::default()));
    }
}

#[test]
fn a_picture_has_its_route_and_view_and_no_other_road_or_folder() {
    let folder = Folder::new();
    folder.copy("home/minji/town.json", project("samples/town.json"));
    folder.copy("home/minji/town.toml", project("samples/town.toml"));
    let shot = folder.json("shot home/minji/town.toml --frame 700 --vehicle sedan --fps 45 --note 80=<b>여기</b> -o a.png");
    let (text, path) = (carried(&folder, "a.png").session.unwrap(), folder.path("a.png"));
    assert!(shot["road_inside"] == true && !text.contains("minji") && !text.contains("source"));
    let Contents::Pictured(session, view) =
        jobs::open(&path, &Default::default()).unwrap().contents
    else {
        panic!()
    };
    assert_eq!((view.frame, session.bookmarks[0].note.as_str()), (700, "<b>여기</b>"));
    let whole = Sample::Town.open().0.scenario.network;
    assert!(session.scenario.network.length_m() < whole.length_m() - 50.0);

    let before = folder.json("run home/minji/town.toml --vehicle sedan --fps 45 --no-remedies");
    std::fs::remove_dir_all(folder.path("home")).unwrap();
    std::fs::rename(path, folder.path("renamed.dat")).unwrap();
    let after = folder.json("run renamed.dat --no-remedies");
    ["outcome", "time_s", "frames", "max_error_m", "path"]
        .iter()
        .for_each(|name| assert_eq!(before[name], after[name]));
    folder.refuses("shot renamed.dat -o renamed.dat", "it is an input");
}

#[test]
#[ignore = "needs the outside references"]
fn a_picture_of_any_level_reopens_its_run_and_names_no_file() {
    let levels = walkdir::WalkDir::new(outside("unreal"))
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let levels = levels.filter(|path| path.extension().is_some_and(|ending| ending == "umap"));
    let sessions: Vec<_> = levels
        .filter_map(|path| jobs::open_road(&path, &Default::default(), &Default::default()).ok())
        .collect();
    assert!(sessions.len() >= 3);
    for jobs::OpenedRoad { session, .. } in sessions {
        assert_same_run(
            &session.scenario.run().unwrap(),
            &reopened(&session).scenario.run().unwrap(),
        );
        let text = session.carried(&View::default(), true).session.unwrap();
        assert!(["shared", "/Game", ".uasset", ".umap"].iter().all(|name| !text.contains(name)));
    }
}

#[test]
fn shot_makes_each_picture_and_a_card_is_the_same_when_made_from_itself() {
    let folder = Folder::new();
    for (what, size) in [
        ("map", (1200, 800)),
        ("Speed", (1200, 450)),
        ("yaw_rate", (1200, 450)),
        ("card --size 900x500", (900, 500)),
    ] {
        folder.json(&format!("shot --of {what} -o a.png"));
        assert_eq!(pixels(&folder, "a.png").dimensions(), size);
    }
    folder.json("shot --of card --set LookAheadBase=600 --note 745=Tight -o card.png");
    folder.json("shot card.png --of card -o again.png");
    folder.json("shot card.png --of card --against none -o alone.png");
    assert!(
        pixels(&folder, "card.png").width() == 1200
            && pixels(&folder, "card.png") == pixels(&folder, "again.png")
    );
    assert!(pixels(&folder, "card.png") != pixels(&folder, "alone.png"));
    folder.json("shot --of card --start 900,900,0,0 -o no-path.png");
    folder.refuses("shot --of crad -o a.png", "the nearest is `card`");
    folder.refuses("shot --of card --against Monday -o a.png", "neither a file nor one of");
}

#[test]
fn a_review_says_what_a_reviewer_must_know() {
    let mut session = Sample::Circuit.open().0;
    session.stash("Kept");
    session.scenario = with(
        session.scenario,
        "LookAheadBase=500 MaxYawDelta=40 NoSeam=true CoastDeadzone=0.1 Mass=1600 FrameRate=30",
    );
    let review = Review::new(&session, &Against::Stash("Kept 1".into())).unwrap();
    assert!(
        ["Car: sports, changed", "friction 1", "30 fps"]
            .iter()
            .all(|part| review.setting().contains(part))
    );
    assert_eq!(
        review.code_change().unwrap(),
        "Needs a code change: the stock component has no NoSeam; and it has no property for CoastDeadzone"
    );
    let listed: Vec<_> = review
        .settings()
        .into_iter()
        .filter(|setting| setting.stands_out())
        .map(|setting| setting.param.spec().name)
        .collect();
    // MaxYawDelta is back at its default, which is a change from before.
    assert!(
        ["MaxYawDelta", "Mass", "FrameRate", "DecelRate"].iter().all(|name| listed.contains(name))
            && !listed.contains(&"MaxSpeed")
    );
    assert_eq!(review.before.unwrap().name, "Kept 1");

    let lost = Review::new(&Sample::Ice.open().0, &Against::Usual).unwrap();
    assert!(lost.before.is_none() && lost.code_change().is_none());
    assert_eq!(Review::figure_texts(&lost.run)[0], "no finish");
    assert_eq!(
        [error_text(1.0004, 1.0), error_text(0.9996, 1.0), error_text(0.2549, 0.255)],
        ["1.0004 m", "1.00 m", "0.25 m"]
    );
}

#[test]
fn a_picture_without_a_session_says_what_to_do_and_a_bad_one_is_refused() {
    let folder = Folder::new();
    folder.json("shot --of error --set LookAheadBase=640 --no-road -o tuning.png");
    folder.refuses("run tuning.png", "give it to --params");
    assert!(
        folder.json("export --params tuning.png --format line")["text"]
            .as_str()
            .unwrap()
            .contains("LookAheadBase=640")
    );
    pixels(&folder, "tuning.png").save(folder.path("stripped.png")).unwrap();
    folder.refuses("run stripped.png", "Copy tuning as text");
    folder.write("chat.jpg", b"\xff\xd8\xff\xe0\0\x10JFIF\0");
    folder.refuses("run chat.jpg", "Copy tuning as text");

    folder.json("shot --of error -o whole.png");
    let mut bytes = std::fs::read(folder.path("whole.png")).unwrap();
    folder.write("short.png", &bytes[..bytes.len() / 2]);
    folder.refuses("run short.png", "short.png: it is cut off");
    bytes[700] ^= 1;
    folder.write("flipped.png", bytes);
    folder.refuses("run flipped.png", "flipped.png: it is damaged");
    std::fs::File::options()
        .write(true)
        .open(folder.path("whole.png"))
        .unwrap()
        .set_len(1 << 32)
        .unwrap();
    folder.refuses("run whole.png", "larger than the limit");

    let holding = |name: &str, size: [usize; 2], session: String| {
        let mut bytes = Vec::new();
        png::write(
            &mut bytes,
            size,
            &vec![0; 4 * size[0] * size[1]],
            &Carried { session: Some(session), tuning: None },
        )
        .unwrap();
        folder.write(name, bytes);
    };
    holding("bomb.png", [1, 1], " ".repeat(70 << 20));
    folder.refuses("run bomb.png", "over the limit of 64 MB");
    holding("wide.png", [30_000, 1], String::new());
    folder.refuses("run wide.png", "the limit is 20000 a side");
    folder.copy("circuit.json", project("samples/circuit.json"));
    holding(
        "reaching.png",
        [1, 1],
        std::fs::read_to_string(project("samples/circuit.toml")).unwrap(),
    );
    folder.refuses("run reaching.png", "must be inside it");
}

#[test]
fn the_chat_line_survives_a_chat_and_is_never_half_read() {
    let tuning = with(
        Sample::Circuit.open().0.scenario,
        "CrosstrackGain=0.0000123 Resampling=chordal NoSeam=on",
    )
    .setup
    .tuning;
    let text = line::write(&tuning);
    assert!(text.chars().all(|c| c.is_ascii_alphanumeric() || "()=,. ".contains(c)), "{text}");
    let pasted = |text: &str| match jobs::open_pasted(text, None, &Default::default())
        .map(|opened| opened.contents)
    {
        Ok(Contents::Tuning(follower)) => Ok(*follower),
        other => Err(format!("{other:?}")),
    };
    for message in [
        text.clone(),
        format!("민지 (10:42): try `{text}` :)"),
        format!("> {}", text.replace(", ", ",\u{a0}\r\n> ")),
    ] {
        assert_eq!(pasted(&message).as_ref(), Ok(&tuning), "{message}");
    }
    assert_eq!(
        pasted(&line::write(&Tuning::default())).unwrap().values().count(),
        tuning.values().count()
    );
    assert!(pasted(&text[..text.len() - 20]).unwrap_err().contains("CutOff"));
    assert!(
        pasted(&format!("{text} or splinetune(MaxSpeed=1)")).unwrap_err().contains("2 tunings")
    );
}

#[test]
fn a_clip_moves_and_a_long_one_is_hurried() {
    let folder = Folder::new();
    let json = folder.json("clip --frames 600:660 --size 400x300 -o a.gif");
    let mut decoder =
        gif::Decoder::new(std::fs::File::open(folder.path("a.gif")).unwrap()).unwrap();
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        frames.push((frame.delay, frame.buffer.to_vec()));
    }
    // One second at 20 pictures a second, both ends included.
    assert!(
        json["pictures"] == 21
            && frames.len() == 21
            && frames.array_windows().all(|[a, b]| a.0 == 5 && a.1 != b.1)
    );
    assert_eq!(folder.json("clip --frames 0:3600 --size 160x120 -o a.png")["pictures"], 201);
    assert_eq!(
        folder.json("run a.png --no-remedies")["time_s"],
        folder.json("run --no-remedies")["time_s"]
    );
    folder.refuses("clip --frames 0:99999 -o b.gif", "there is no frame 99999");
    folder.refuses("clip -o b.mp4", ".gif or .png");
}

#[test]
fn a_report_is_one_page_in_which_names_and_notes_stay_text() {
    let (folder, attack) = (Folder::new(), "</title><script>alert(1)</script>\"'><img/src=x>");
    let mut road: Json =
        serde_json::from_slice(&std::fs::read(project("samples/circuit.json")).unwrap()).unwrap();
    road["name"] = format!("서울{attack}").into();
    folder.write("road.json", road.to_string());
    folder.write("old.toml", "LookAheadBase = 900");
    folder.json(&format!(
        "report road.json --set LookAheadBase=450 --against old.toml --note 100={attack} -o r.html"
    ));
    let page = folder.read("r.html");
    assert!(
        !page.contains("<script")
            && !page.contains("<img/")
            && page.matches("alert(1)").count() == 3
    );
    assert!(
        page.matches("src=\"").count() == 2
            && page.matches("src=\"data:image/png;base64,iVBOR").count() == 2
            && !page.contains("href")
    );
    let worst = folder.json("run road.json --params old.toml --no-remedies")["max_error_m"]
        .as_f64()
        .unwrap();
    assert!(
        ["서울", "Before (old)", &format!("{worst:.2} m"), "LookAheadBase", "YawInertia"]
            .iter()
            .all(|part| page.contains(part))
    );
}

#[test]
fn check_gives_a_line_for_each_input_and_the_gravest_exit_code() {
    let folder = Folder::new();
    for name in ["circuit.json", "circuit.toml", "figure-8.json", "ice.toml"] {
        folder.copy(name, project(&format!("samples/{name}")));
    }
    let check = |options: &str| {
        let output = folder.call(&format!("check {options}"));
        (output.code.unwrap(), output.stdout.lines().map(String::from).collect::<Vec<_>>())
    };
    let (code, lines) = check("circuit.toml --max-error 2 --pictures out");
    assert!(
        code == 0
            && lines[0].starts_with("PASS  circuit.toml: 67.")
            && !folder.path("out").exists(),
        "{lines:?}"
    );
    let (code, lines) = check("circuit.toml --max-error 2 --max-time 60");
    assert!(code == 1 && lines[0].contains("over the limit of 60 s"), "{lines:?}");
    let (code, lines) = check("ice.toml circuit.toml --max-error 1000 --max-time 1000");
    assert!(
        code == 1
            && lines[0].starts_with("FAIL  ice.toml: Left the road")
            && lines[2] == "1 of 2 passed",
        "{lines:?}"
    );
    assert_eq!(check("circuit.toml --start 900,900,0,0").0, 1);
    assert_eq!(check("circuit.toml --set YawInertia=0.001").0, 1);

    let (code, lines) = check("circuit.toml gone.csv circuit.json --pictures out");
    assert!(
        code == 2
            && lines[0].contains("Strays 1.76 m")
            && lines[1] == "ERROR gone.csv: there is no such file or folder",
        "{lines:?}"
    );
    assert_eq!(folder.json("run out/circuit-failed.png --no-remedies")["passed"], false);
    assert!(folder.path("out/circuit-2-failed.png").exists());
    let json: Json = serde_json::from_str(&folder.call("check ice.toml --json").stdout).unwrap();
    assert!(json["passed"] == false && json["results"][0]["outcome"] == "left_road");
}
