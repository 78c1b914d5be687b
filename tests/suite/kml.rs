//! KML and KMZ, as the apps that write them save them.

use std::io::Write;

use rawzip::CompressionMethod;
use splinetune::jobs;
use splinetune::road::{Network, Survey};

use crate::maps::{EAST_M, NORTH_M};
use crate::support::{Folder, assert_near};

/// It runs 0.002° east along the equator, and then 0.001° north.
const PATH: &str = "10,0,100 10.001,0,101 10.002,0,102 10.002,0.001,103";
const PATH_M: f64 = 2.0 * EAST_M + NORTH_M;
const SQUARE: &str = "10,0 10.001,0 10.001,0.001 10,0.001 10,0";
const SQUARE_M: f64 = 2.0 * (EAST_M + NORTH_M);

fn kml(body: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<kml xmlns="http://www.opengis.net/kml/2.2" xmlns:gx="http://www.google.com/kml/ext/2.2">
<Document><name>My map</name>{body}</Document></kml>"#
    )
}

fn placemark(geometry: &str) -> String {
    format!("<Placemark><name>Lane</name>{geometry}</Placemark>")
}

fn shape(element: &str, coordinates: &str) -> String {
    format!("<{element}><coordinates>{coordinates}</coordinates></{element}>")
}

fn track(coordinates: &str) -> String {
    let mut text = String::from("<gx:Track><when>2026-01-01T10:00:00Z</when>");
    for position in coordinates.split(' ') {
        text += &format!("<gx:coord>{}</gx:coord>", position.replace(',', " "));
    }
    text + "</gx:Track>"
}

fn zip(files: &[(&str, &str)], method: CompressionMethod) -> Vec<u8> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for &(name, text) in files {
        let (mut entry, config) =
            archive.new_file(name).compression_method(method).start().unwrap();
        let descriptor = if method == CompressionMethod::STORE {
            let mut writer = config.wrap(&mut entry);
            writer.write_all(text.as_bytes()).unwrap();
            writer.finish().unwrap().1
        } else {
            let encoder = flate2::write::DeflateEncoder::new(&mut entry, Default::default());
            let mut writer = config.wrap(encoder);
            writer.write_all(text.as_bytes()).unwrap();
            let (encoder, descriptor) = writer.finish().unwrap();
            encoder.finish().unwrap();
            descriptor
        };
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap()
}

fn open(contents: impl AsRef<[u8]>) -> (std::sync::Arc<Network>, Vec<String>) {
    let (session, warnings) = Folder::new().open("map", contents);
    (session.scenario.network, warnings)
}

fn heights_m(network: &Network) -> Vec<f64> {
    network.graph().points.iter().map(|point| point.position.z).collect()
}

#[test]
fn a_path_is_the_same_road_however_it_was_saved() {
    let line = shape("LineString", PATH);
    let plain = kml(&placemark(&line));
    let halves = ["10,0,100 10.001,0,101", "10.001,0,101 10.002,0,102 10.002,0.001,103"];
    let pin = placemark(&shape("Point", "11,1,0"));
    let view = "<LookAt><altitudeMode>relativeToGround</altitudeMode></LookAt>";
    let prefixed = plain.replace("</", "<\0").replace('<', "<k:").replace("<k:\0", "</k:");
    let forms = [
        plain.clone(),
        plain.replace(',', ", "),
        format!("\u{feff}{}", kml(&placemark(&shape("LineString", &PATH.replace(' ', "\r\n\t"))))),
        prefixed.replace("<k:?", "<?").replace("xmlns=", "xmlns:k="),
        kml(&format!("<Folder><Folder>{pin}{}</Folder>{pin}</Folder>", placemark(&line))),
        kml(&format!("<Folder><name>Lane</name><Placemark>{view}{line}</Placemark></Folder>")),
        kml(&format!("<Placemark>{line}<name><![CDATA[Lane]]></name></Placemark>")),
        kml(&placemark(&format!("<description>a & b</description>{line}"))),
        kml(&placemark(&format!(
            "<MultiGeometry>{}</MultiGeometry>",
            halves.map(|half| shape("LineString", half)).concat()
        ))),
        kml(&placemark(&track(PATH))),
        kml(&placemark(&format!("<gx:MultiTrack>{}</gx:MultiTrack>", halves.map(track).concat()))),
        kml(&(placemark(&line) + &placemark(&track(PATH)))),
    ];
    for text in forms {
        let (network, warnings) = open(&text);
        let [road] = network.roads() else { panic!("{text}") };
        assert_eq!((&road.name[..], road.closed), ("Lane", false), "{text}");
        assert_near(road.length_m, PATH_M, 0.01);
        assert_eq!(heights_m(&network), [100.0, 101.0, 102.0, 103.0], "{text}");
        assert!(warnings.is_empty(), "{text}: {warnings:?}");
    }
}

#[test]
fn altitudes_are_heights_only_if_they_are_above_the_sea() {
    let with_mode = |mode: &str| {
        let line = shape("LineString", PATH).replace("</Line", &format!("{mode}</Line"));
        open(kml(&placemark(&line)))
    };
    assert_eq!(heights_m(&with_mode("<altitudeMode>absolute</altitudeMode>").0)[3], 103.0);
    for mode in [
        "<altitudeMode>clampToGround</altitudeMode>",
        "<altitudeMode>relativeToGround</altitudeMode>",
        "<gx:altitudeMode>clampToSeaFloor</gx:altitudeMode>",
    ] {
        let (network, warnings) = with_mode(mode);
        assert_eq!(heights_m(&network), [0.0; 4]);
        assert!(warnings[0].contains("altitudeMode"), "{warnings:?}");
    }
    // Google Earth puts a 0 at each point that is moved by hand.
    let edited = open(kml(&placemark(&shape("LineString", &PATH.replace(",102", ",0")))));
    assert_eq!(heights_m(&edited.0), [0.0; 4]);
}

#[test]
fn a_ring_and_a_polygon_s_outline_are_laps() {
    let ring = shape("LinearRing", SQUARE);
    let hole = shape("LinearRing", "10.0004,0.0004 10.0006,0.0004 10.0005,0.0006 10.0004,0.0004");
    for geometry in [
        ring.clone(),
        shape("LinearRing", SQUARE.strip_suffix(" 10,0").unwrap()),
        shape("LineString", SQUARE),
        format!(
            "<Polygon><outerBoundaryIs>{ring}</outerBoundaryIs>\
             <innerBoundaryIs>{hole}</innerBoundaryIs></Polygon>"
        ),
    ] {
        let (network, _) = open(kml(&placemark(&geometry)));
        assert!(network.default_road().closed, "{geometry}");
        assert_near(network.length_m(), SQUARE_M, 0.01);
    }
}

#[test]
fn a_recording_is_smoothed_as_one_and_its_lost_fixes_are_left_out() {
    let (network, warnings) = open(kml(&placemark(&track(&format!("0,0,0 {PATH} ")))));
    assert_eq!(network.convention.survey, Survey::Gps);
    assert_near(network.length_m(), PATH_M, 0.01);
    assert!(warnings[0].contains("no position on the globe: 1"), "{warnings:?}");

    let fixes: Vec<_> = (0..200).map(|fix| format!("{},0", 10.0 + 1e-4 * f64::from(fix))).collect();
    let survey = |path: &str| open(kml(&placemark(&shape("LineString", path)))).0.convention.survey;
    assert_eq!([survey(&fixes.join(" ")), survey(PATH)], [Survey::Gps, Survey::Map]);
}

#[test]
fn pins_by_themselves_are_joined_in_order() {
    let pins: String = PATH.split(' ').map(|place| placemark(&shape("Point", place))).collect();
    let (network, warnings) = open(kml(&pins));
    assert_near(network.length_m(), PATH_M, 0.01);
    assert!(warnings[0].contains("joined in order"), "{warnings:?}");
}

#[test]
fn a_track_that_breaks_off_gives_what_came_before() {
    let text = kml(&placemark(&track(PATH)));
    let folder = Folder::new();
    let path = folder.write("cut.kml", &text[..text.find("0.001 103").unwrap()]);
    let opened = jobs::open(&path, &Default::default()).unwrap();
    assert!(opened.incomplete);
    assert_near(folder.json("info cut.kml")["length_m"].as_f64().unwrap(), 2.0 * EAST_M, 0.01);
}

#[test]
fn a_kmz_gives_the_roads_of_the_kml_inside() {
    let text = kml(&placemark(&shape("LineString", PATH)));
    let link = kml("<NetworkLink><Link><href>files/Layer.KML</href></Link></NetworkLink>");
    for method in [CompressionMethod::DEFLATE, CompressionMethod::STORE] {
        for files in [
            &[("doc.kml", &text[..])][..],
            &[("images/icon.png", "pixels"), ("__MACOSX/._a.kml", "\0\0"), ("a.kml", &text)],
            &[("doc.kml", &link), ("files/Layer.KML", &text)],
        ] {
            let (network, warnings) = open(zip(files, method));
            assert_near(network.length_m(), PATH_M, 0.01);
            assert!(warnings.is_empty(), "{warnings:?}");
        }
    }
}

#[test]
fn a_kmz_with_no_road_to_read_says_why() {
    let text = kml(&placemark(&shape("LineString", PATH)));
    let whole = zip(&[("doc.kml", &text)], CompressionMethod::STORE);
    let position = |part: &[u8]| whole.windows(part.len()).position(|at| at == part).unwrap();
    let mut changed = whole.clone();
    changed[position(b"10.001")] = b'2';
    // This is where the list of files states the unpacked size.
    let mut huge = whole.clone();
    huge[position(b"PK\x01\x02") + 24..][..4].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    let link = kml("<NetworkLink><Link><href>https://example.com/a</href></Link></NetworkLink>");

    let folder = Folder::new();
    for (contents, expected) in [
        (whole[..whole.len() / 2].to_vec(), "cut off"),
        (changed, "damaged"),
        (huge, "unpacks to over 512 MB"),
        (zip(&[("doc.kml", &link)], CompressionMethod::DEFLATE), "only links to another file"),
        (zip(&[("xl/workbook.xml", "<a/>")], CompressionMethod::DEFLATE), "save the sheet as CSV"),
    ] {
        folder.write("map.kmz", contents);
        folder.refuses("info map.kmz", expected);
    }
}
