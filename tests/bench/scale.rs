//! The readers, routing and the map, on made-up towns and tracks of two sizes.
#![allow(clippy::unwrap_used)]

mod window;

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use splinetune::app::Command;
use splinetune::driver::Tuning;
use splinetune::jobs;
use splinetune::session::Session;
use splinetune::vehicle::Preset;

/// The best of three.
fn time_ms<T>(mut work: impl FnMut() -> T) -> f64 {
    let once = |_| {
        let began = Instant::now();
        let result = black_box(work());
        (began.elapsed().as_secs_f64() * 1e3, result).0
    };
    (0..3).map(once).fold(f64::INFINITY, f64::min)
}

/// The longitude and latitude of a crossing in a crooked grid of streets.
fn crossing(x: usize, y: usize) -> [f64; 2] {
    let askew = ((x * 7 + y * 13) % 10) as f64 * 2e-5;
    [11.0 + x as f64 * 1e-3 + askew, 48.0 + y as f64 * 7e-4 - askew]
}

/// Streets of five crossings each, along both axes.
fn streets(side: usize) -> impl Iterator<Item = Vec<[usize; 2]>> {
    let along = move |line| {
        (0..side - 1).step_by(4).map(move |first| {
            (first..side.min(first + 5)).map(|step| [line, step]).collect::<Vec<_>>()
        })
    };
    (0..side)
        .flat_map(along)
        .flat_map(|street| [street.iter().map(|&[x, y]| [y, x]).collect(), street])
}

/// As in a real extract, most nodes are not on a road.
fn osm(side: usize) -> String {
    let node = |id: usize| {
        let [lon, lat] = crossing(id % side, id / side % side);
        format!(
            " <node id=\"{id}\" version=\"3\" timestamp=\"2020-01-01T00:00:00Z\" changeset=\"81234567\" lat=\"{lat:.7}\" lon=\"{lon:.7}\"/>\n"
        )
    };
    let way = |(id, street): (usize, Vec<[usize; 2]>)| {
        let members: String =
            street.iter().map(|[x, y]| format!("  <nd ref=\"{}\"/>\n", y * side + x)).collect();
        let oneway = ["no", "no", "yes", "no", "no", "no", "-1"][id % 7];
        format!(
            " <way id=\"{id}\">\n{members}  <tag k=\"highway\" v=\"primary\"/>\n  <tag k=\"lanes\" v=\"4\"/>\n  <tag k=\"name\" v=\"Street {id}\"/>\n  <tag k=\"oneway\" v=\"{oneway}\"/>\n </way>\n"
        )
    };
    // Every fifth street may not be followed on into the next.
    let restriction = |(id, street): (usize, Vec<[usize; 2]>)| {
        let [x, y] = street[street.len() - 1];
        format!(
            " <relation id=\"{id}\">\n  <member type=\"way\" ref=\"{id}\" role=\"from\"/>\n  <member type=\"node\" ref=\"{}\" role=\"via\"/>\n  <member type=\"way\" ref=\"{}\" role=\"to\"/>\n  <tag k=\"restriction\" v=\"no_straight_on\"/>\n </relation>\n",
            y * side + x,
            id + 2
        )
    };
    let numbered = || (1..).zip(streets(side));
    let parts = (0..8 * side * side)
        .map(node)
        .chain(numbered().map(way))
        .chain(numbered().step_by(5).map(restriction));
    format!("<osm>\n{}</osm>", parts.collect::<String>())
}

fn geojson(side: usize) -> String {
    let feature = |street: Vec<[usize; 2]>| {
        let line: Vec<_> = street.iter().map(|&[x, y]| crossing(x, y)).collect();
        format!(
            r#"{{"type": "Feature", "properties": {{"highway": "residential"}}, "geometry": {{"type": "LineString", "coordinates": {line:.7?}}}}}"#
        )
    };
    format!(
        r#"{{"type": "FeatureCollection", "features": [{}]}}"#,
        streets(side).map(feature).collect::<Vec<_>>().join(",\n")
    )
}

fn winding(points: usize) -> impl Iterator<Item = [f64; 2]> {
    (0..points).map(|step| [step as f64 * 0.5, 40.0 * (step as f64 / 300.0).sin()])
}

fn table(points: usize) -> String {
    format!(
        "x,y,z\n{}",
        winding(points)
            .map(|[x, y]| format!("{x:.3},{y:.3},{:.3}\n", y / 50.0))
            .collect::<String>()
    )
}

fn gpx(points: usize) -> String {
    let point = |[x, y]: [f64; 2]| {
        format!(
            "<trkpt lat=\"{:.7}\" lon=\"{:.7}\"><ele>500</ele><time>2020-01-01T00:00:00Z</time></trkpt>\n",
            48.0 + y / 111e3,
            11.0 + x / 74e3
        )
    };
    format!(
        "<gpx><trk><trkseg>{}</trkseg></trk></gpx>",
        winding(points).map(point).collect::<String>()
    )
}

fn opendrive(roads: usize) -> String {
    let lanes = r#"<lanes><laneSection s="0"><right><lane id="-1" type="driving"><width sOffset="0" a="3.5"/></lane></right></laneSection></lanes>"#;
    let road = |id: usize| {
        format!(
            r#"<road id="{id}"><link><successor elementType="road" elementId="{}" contactPoint="start"/></link><planView><geometry s="0" x="{}" y="0" hdg="0.1" length="50"><spiral curvStart="-0.004" curvEnd="-0.004"/></geometry></planView>{lanes}</road>"#,
            id + 1,
            id as f64 * 49.917
        )
    };
    format!("<OpenDRIVE>{}</OpenDRIVE>", (0..roads).map(road).collect::<String>())
}

fn open(path: &Path) -> Session {
    jobs::open_road(path, &Default::default(), &Default::default()).unwrap().session
}

fn main() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    type Maker = fn(usize) -> String;
    let kinds: [(&str, Maker, [usize; 2]); 5] = [
        ("osm", osm, [100, 317]),
        ("geojson", geojson, [100, 317]),
        ("gpx", gpx, [100_000, 1_000_000]),
        ("xodr", opendrive, [2000, 20_000]),
        ("csv", table, [100_000, 1_000_000]),
    ];
    for (ending, make, sizes) in kinds {
        for (name, size) in ["small", "large"].into_iter().zip(sizes) {
            let (path, text) = (folder.join(name).with_extension(ending), make(size));
            std::fs::write(&path, &text).unwrap();
            let (mb, ms) = (text.len() as f64 / 1e6, time_ms(|| open(&path)));
            let segments = open(&path).scenario.network.graph().segments.len();
            println!(
                "{ending:<8}{mb:6.1} MB{segments:9} segments{ms:7.0} ms{:5.0} MB/s",
                mb / ms * 1e3
            );
        }
    }

    let mut town = open(&folder.join("large.osm"));
    town.choose_preset(Preset::Sedan);
    town.import(
        splinetune::formats::parameters::read(
            &Tuning::default(),
            include_str!("../data/upgraded.toml"),
        )
        .unwrap(),
    );
    let (network, began) = (town.scenario.network.clone(), Instant::now());
    network.prepare();
    println!("ready to draw, with a default route: {:.0} ms", began.elapsed().as_secs_f64() * 1e3);
    let corners = [0.0, 1e6].map(|far| glam::DVec2::splat(2.0 * far - 1e6));
    println!(
        "a route from corner to corner: {:.0} ms",
        time_ms(|| splinetune::course::RouteChoice::default()
            .through(corners.into())
            .by_stops(&network)
            .unwrap())
    );

    let mut frame = window::window(town);
    for _ in 0..5 {
        let slowest_ms = (0..120)
            .map(|step| time_ms(|| frame(Command::Step(1), 4.0 * step as f32)))
            .fold(0.0, f64::max);
        println!("panning, the slowest frame: {slowest_ms:.1} ms");
        (0..3).for_each(|_| _ = frame(Command::Zoom { closer: true }, 0.0));
    }
}
