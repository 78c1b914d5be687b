//! Point tables as they really come, and what happens when one can be read in two ways.

mod cones;

use egui_kittest::kittest::Queryable;
use glam::DVec3;
use splinetune::session::{Sample, stored};

use crate::maps::EAST_M;
use crate::support::{Folder, assert_near, circle, wavy};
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

/// The height of each point of a table's road, and the warnings.
fn heights(text: String) -> (Vec<f64>, Vec<String>) {
    let (session, warnings) = Folder::new().open("road.csv", text);
    let points = &session.scenario.network.graph().points;
    (points.iter().map(|point| point.position.z).collect(), warnings)
}

/// The wavy loop with no header, and a third column.
fn with_third(value: impl Fn(usize) -> f64) -> String {
    table("", |n, p| format!("{},{},{}", p.x, p.y, value(n)))
}

#[test]
fn an_unnamed_speed_or_heading_is_not_taken_for_a_height() {
    let points = wavy();
    let step = |n: usize| (points[(n + 1) % points.len()] - points[n % points.len()]).truncate();
    let curvature =
        |n: usize| step(n + points.len() - 1).angle_to(step(n)).abs() / step(n).length();
    for text in [
        with_third(|n| 12.0 + 8.0 * (n as f64 / 3.0).sin()),
        with_third(|n| (6.0 / curvature(n)).sqrt().min(25.0)),
        with_third(|n| 2.0 * step(n).length()),
        with_third(|n| step(n).to_angle()),
    ] {
        let (heights_m, warnings) = heights(text);
        assert!(heights_m.iter().all(|&height_m| height_m == 0.0), "{warnings:?}");
    }
    let folder = Folder::new();
    // As a height, it would rise and fall at up to 30%.
    let row = |(n, p): (usize, DVec3)| {
        format!("{},{},{}\n", p.x, p.y, 20.0 + 4.7 * (n as f64 / 3.0).sin())
    };
    folder.write("road.csv", circle(60.0).into_iter().enumerate().map(row).collect::<String>());
    folder.refuses("info road.csv", "could be a speed or a steep height");
}

#[test]
fn an_unnamed_hill_is_a_height() {
    let hill_m = |n: usize| 30.0 + 12.0 * (n as f64 * std::f64::consts::TAU / 75.0).cos();
    let (heights_m, _) = heights(with_third(hill_m));
    assert_eq!(heights_m, (0..150).map(hill_m).collect::<Vec<_>>());
}

#[test]
fn heights_that_spike_are_left_out_with_a_warning() {
    for header in ["x,y,z", ""] {
        let height_m = |n: usize| if [0, 40, 41, 90].contains(&n) { 1205.0 } else { 20.0 };
        let (heights_m, warnings) =
            heights(table(header, |n, p| format!("{},{},{}", p.x, p.y, height_m(n))));
        assert_eq!(heights_m, [20.0; 150]);
        assert!(
            warnings.iter().any(|warning| warning.contains("spike: 4, the worst being 1185 m"))
        );
    }
}

#[test]
fn cells_after_the_last_heading_are_passed_over() {
    let folder = Folder::new();
    let clean = folder.open("clean.csv", table("x,y", |_, p| format!("{},{}", p.x, p.y))).0;
    for text in [
        table("# s_m,x_m,y_m", |n, p| format!("{n},{},{},12,0", p.x, p.y)),
        table("x;y", |_, p| format!("{};{};7", p.x, p.y).replace('.', ",")),
    ] {
        let (session, _) = folder.open("short.csv", text);
        assert_eq!(session.scenario.network.graph(), clean.scenario.network.graph());
    }
    folder.write("numbered.csv", table("x,y", |n, p| format!("{},{},{}", n + 1, p.x, p.y)));
    folder.refuses("info numbered.csv", "the first could be the row's number");
    assert_eq!(folder.json("info numbered.csv --columns 2,3")["table"]["loop"], true);
}
