//! Point tables as they really come, and what happens when one can be read in two ways.

use egui_kittest::kittest::Queryable;
use glam::DVec3;
use splinetune::session::{Sample, stored};

use crate::maps::EAST_M;
use crate::support::{Folder, assert_near, wavy};
use crate::window::Window;

fn table(header: &str, row: impl Fn(usize, DVec3) -> String) -> String {
    let rows = wavy().into_iter().enumerate().map(|(index, point)| row(index, point) + "\n");
    format!("{header}\n{}", rows.collect::<String>())
}

#[test]
fn every_way_of_saving_one_table_gives_one_road() {
    let clean = table("x,y", |_, p| format!("{:.3},{:.3}", p.x, p.y));
    let utf16: Vec<_> = format!("\u{feff}{}", clean.replace(',', "\t"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let folder = Folder::new();
    let expected = folder.open("clean.csv", &clean).0.scenario.network;
    let texts = [
        table("Our test track\n\nX;Y", |_, p| {
            format!("{:.3};{:.3}\r\n;", p.x, p.y).replace('.', ",")
        }),
        table("", |_, p| format!("  {:.3}   {:.3}", p.x, p.y)),
        table("name,Y (cm),X (cm),speed", |n, p| {
            format!("\"P, {n}\",{:.1},{:.1},9", 100.0 * p.y, 100.0 * p.x)
        }),
        table("X (feet),Y in inches", |_, p| format!("{},{}", p.x / 0.3048, p.y / 0.0254)),
        table("x,y\nNaN,NaN", |n, p| {
            format!("{:.3},{:.3}{}", p.x, p.y, ["\n7,", "\nlost,3", ""][n.min(2)])
        }) + "12",
        table("x,y,z", |_, p| format!("{:.3},0,{:.3}", p.x, p.y)),
        table("", |_, p| format!("{:.3},0,{:.3}", p.x, p.y)),
        table("# Easting | Northing", |_, p| format!("{:.3} | {:.3}", p.x, p.y)),
        table("World_X,World_Y", |_, p| format!("{:.1},{:.1}", 100.0 * p.x, -100.0 * p.y)),
    ];
    for contents in texts.into_iter().map(String::into_bytes).chain([utf16]) {
        let network = folder.open("saved.txt", &contents).0.scenario.network;
        let (ours, theirs) = (&network.graph().points, &expected.graph().points);
        let same = ours.len() == theirs.len()
            && ours.iter().zip(theirs).all(|(a, b)| a.position.distance(b.position) < 0.002);
        assert!(same && network.roads()[0].closed, "{}", String::from_utf8_lossy(&contents[..80]));
    }
}

#[test]
fn latitude_and_longitude_are_read_in_either_order() {
    for (header, flip) in [("time,Latitude,Longitude", false), ("time,lon (deg),lat (deg)", true)] {
        let row = |step: u8| {
            let lon = 30.0 + f64::from(step) * 1e-4;
            if flip { format!("{step},{lon},0\n") } else { format!("{step},0,{lon}\n") }
        };
        let network = Folder::new()
            .open("a.csv", format!("{header}\n{}", (0..=30).map(row).collect::<String>()))
            .0
            .scenario
            .network;
        let points = &network.graph().points;
        assert!(
            (points[30].position - points[0].position).distance(DVec3::X * 3.0 * EAST_M) < 0.01
        );
    }
}

#[test]
fn a_hemisphere_stands_for_a_sign() {
    let rows =
        (0..=30).map(|step| format!("{step},0.000000N,{:.6}W\n", 30.0 + f64::from(step) * 1e-4));
    let network = Folder::new()
        .open("a.csv", format!("INDEX,LATITUDE N/S,LONGITUDE E/W\n{}", rows.collect::<String>()))
        .0
        .scenario
        .network;
    assert_near(
        network.graph().points[30].position.x - network.graph().points[0].position.x,
        -3.0 * EAST_M,
        0.01,
    );
}

#[test]
fn what_is_unclear_is_asked_and_an_option_answers() {
    let folder = Folder::new();
    let length_m = folder
        .open("clean.csv", table("x,y", |_, p| format!("{},{}", p.x, p.y)))
        .0
        .scenario
        .network
        .length_m();
    for (text, why, answer) in [
        (
            table("x,y", |_, p| format!("{},{}", 100.0 * p.x, 100.0 * p.y)),
            "could be metres or centimetres",
            "--unit cm",
        ),
        (
            table("", |n, p| format!("{n},{},{}", p.x, p.y)),
            "first column rises steadily",
            "--columns 2,3",
        ),
        (
            table("rechts,hoch", |_, p| format!("{},{}", p.x, p.y)),
            "no column of `rechts,hoch` is named x or y",
            "--columns Rechts,Hoch",
        ),
    ] {
        folder.write("road.csv", text);
        folder.refuses("info road.csv", why);
        let info = folder.json(&format!("info road.csv {answer}"));
        assert_near(info["length_m"].as_f64().unwrap(), length_m, 0.01);
        assert_eq!(info["table"]["loop"], true);
    }
    folder.write("thin.csv", table("", |n, p| format!("{n},{},{}", p.x, p.y / 8.0)));
    folder.refuses("info thin.csv", "first column rises steadily");
    folder.refuses("info thin.csv --columns 2,3,3", "one column was given for two axes");
    assert_eq!(folder.json("info clean.csv --loop no")["roads"][0]["closed"], false);
    folder.write(
        "road.csv",
        table("", |_, p| format!("{},{}", 48.0 + p.x * 1e-5, 11.0 + p.y * 1e-5)),
    );
    folder.refuses("info road.csv", "either column could be the latitude");
}

#[test]
fn a_recorded_drive_with_dropouts_is_driven_along_its_points() {
    let rows = (0..3000)
        .filter(|step| !(1000..1400).contains(step))
        .map(|step| format!("{},{}\n", f64::from(step) * 0.1, f64::from(step % 3) * 0.01));
    let scenario =
        Folder::new().open("drive.csv", format!("x,y\n{}", rows.collect::<String>())).0.scenario;
    assert_near(scenario.course().unwrap().unwrap().path.length_m(), 299.9, 0.1);
}

#[test]
fn the_window_asks_shows_what_it_understood_and_keeps_the_answer() {
    let (mut window, folder) = (Window::new(Sample::FIRST), Folder::new());
    window.drop_file(
        folder.write("road.csv", table("x,y", |_, p| format!("{},{}", 100.0 * p.x, 100.0 * p.y))),
    );
    assert!(window.shows("could be metres or centimetres"));
    window.picture("reading");
    window.click("Read it so");
    assert!(window.shows("x as east and y as north, in cm"));
    window.click("Read it another way…");
    window.0.get_by_role_and_label(egui::Role::ComboBox, "Loop").click();
    window.0.run();
    window.click("no");
    window.click("Read it so");
    let session = window.work().session();
    assert!(!session.scenario.network.roads()[0].closed);
    folder.write(
        "session.toml",
        stored::write(session, &window.work().view, &folder.path("session.toml")),
    );
    assert_near(
        folder.json("info session.toml")["length_m"].as_f64().unwrap(),
        session.scenario.network.length_m(),
        0.001,
    );
}

#[test]
fn degree_signs_and_grouped_thousands_are_read_in_a_windows_code_page_too() {
    let degrees = (0..=30).map(|step| format!("0.0000°;{:.4}°\n", 30.0 + f64::from(step) * 1e-4));
    let metres = (0..=30).map(|step| format!("1\u{a0}{step:03},5;0,5\n"));
    for (text, length_m) in [
        (format!("Lat;Lon\n{}", degrees.collect::<String>()), 3.0 * EAST_M),
        (format!("x;y\n{}", metres.collect::<String>()), 30.0),
    ] {
        for encoding in [encoding_rs::UTF_8, encoding_rs::WINDOWS_1252] {
            let (session, _) = Folder::new().open("a.csv", encoding.encode(&text).0);
            assert_near(session.scenario.network.length_m(), length_m, 0.01);
        }
    }
}
