//! OpenDRIVE: reference lines with the widths of their lanes, joined by links and junctions.

mod road;

use std::collections::HashMap;
use std::io::Read;
use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::xml::{Document, Element, Part};
use super::{Skipped, despite};
use crate::formats::{Cause, ReadError};
use crate::math::{KMH_PER_MPS, MPS_PER_MPH};
use crate::road::{
    self as ours, Convention, Graph, Label, Network, Routing, Segment, Shape, Survey, Width,
};
use road::{Curve, Lane, Piece, Poly, Road};

/// It is sampled every metre, so this bounds the memory.
const MAX_LENGTH_M: f64 = 5e6;
const MAX_LANES: usize = 100;
/// A road gets a control point about this often, at which a route can start or stop.
const SEGMENT_M: f64 = 40.0;
const FOR_CARS: [&str; 10] = [
    "driving",
    "entry",
    "exit",
    "onramp",
    "offramp",
    "connectingramp",
    "bidirectional",
    "mwyentry",
    "mwyexit",
    "sliplane",
];

/// Two roads' ends that meet. An end that is not given is whichever is nearer.
struct Link {
    roads: [String; 2],
    at_end: [Option<bool>; 2],
}

#[derive(Default)]
struct File {
    roads: Vec<Road>,
    links: Vec<Link>,
    /// The elements that are open, from the root's child down.
    path: Vec<Vec<u8>>,
    /// The geometry that is open, until its curve comes.
    piece: Option<Piece>,
    length_m: f64,
}

fn poly(element: &Element, from_m: f64, names: [&str; 4]) -> Poly {
    Poly { from_m, terms: names.map(|name| element.number(name).unwrap_or(0.0)) }
}

fn contact(element: &Element) -> Option<bool> {
    element.text("contactPoint").map(|point| point == "end")
}

fn curve(element: &Element, length_m: f64) -> Option<Curve> {
    Some(match element.name() {
        b"line" => Curve::Clothoid([0.0; 2]),
        b"arc" => Curve::Clothoid([element.number("curvature")?; 2]),
        b"spiral" => Curve::Clothoid([element.number("curvStart")?, element.number("curvEnd")?]),
        b"poly3" => Curve::Cubic(poly(element, 0.0, ["a", "b", "c", "d"])),
        b"paramPoly3" => {
            let by_length =
                element.text("pRange").is_some_and(|range| range.eq_ignore_ascii_case("arcLength"));
            let polys = [["aU", "bU", "cU", "dU"], ["aV", "bV", "cV", "dV"]]
                .map(|names| poly(element, 0.0, names));
            Curve::Parametric(polys, if by_length { 1.0 } else { 1.0 / length_m })
        }
        _ => return None,
    })
}

impl File {
    fn open(&mut self, element: &Element, skipped: &mut Skipped) -> Result<(), Cause> {
        self.path.truncate(element.depth - 1);
        self.path.push(element.name().into());
        let path: Vec<_> = self.path.iter().map(Vec::as_slice).collect();
        let (text, number) =
            (|name| element.text(name).unwrap_or_default(), |name| element.number(name));
        let record = |from_m: f64| poly(element, from_m, ["a", "b", "c", "d"]);
        match (&path[..], self.roads.last_mut()) {
            ([b"road"], _) => self.roads.push(Road {
                id: text("id"),
                name: text("name"),
                in_junction: !["", "-1"].contains(&&*text("junction")),
                keeps_left: text("rule") == "LHT",
                ..Road::default()
            }),
            ([b"junction", b"connection"], _) => {
                let other = element.text("connectingRoad").unwrap_or_else(|| text("linkedRoad"));
                self.links.push(Link {
                    roads: [text("incomingRoad"), other],
                    at_end: [None, contact(element)],
                });
            }
            ([b"road", b"link", end @ (b"predecessor" | b"successor")], Some(road))
                if text("elementType") != "junction" =>
            {
                self.links.push(Link {
                    roads: [road.id.clone(), text("elementId")],
                    at_end: [Some(*end == b"successor"), contact(element)],
                });
            }
            ([b"road", b"type", b"speed"], Some(road)) => {
                let unit_kmh = match &*text("unit") {
                    "km/h" => 1.0,
                    "mph" => MPS_PER_MPH * KMH_PER_MPS,
                    _ => KMH_PER_MPS,
                };
                road.speed_limit_kmh = road.speed_limit_kmh.or(number("max")
                    .map(|most| most * unit_kmh)
                    .filter(|kmh| (1.0..1000.0).contains(kmh)));
            }
            ([b"road", b"planView", b"geometry"], Some(road)) => {
                let from_m = number("s").unwrap_or_else(|| {
                    road.pieces.last().map_or(0.0, |last| last.from_m + last.length_m)
                });
                self.piece = match ["x", "y", "hdg", "length"].map(number) {
                    [Some(x), Some(y), Some(heading_rad), Some(length_m)] if length_m >= 0.0 => {
                        self.length_m += length_m;
                        Some(Piece {
                            from_m,
                            origin: DVec2::new(x, y),
                            heading_rad,
                            length_m,
                            curve: Curve::Clothoid([0.0; 2]),
                        })
                    }
                    _ => {
                        skipped.add(format_args!("on line {}", element.line));
                        None
                    }
                };
                if self.length_m > MAX_LENGTH_M {
                    return Err(Cause::Impossible(format!(
                        "its roads are over {} km long, which is the limit",
                        MAX_LENGTH_M / 1e3
                    )));
                }
            }
            ([b"road", b"planView", b"geometry", _], Some(road)) => {
                if let Some((curve, piece)) = self
                    .piece
                    .as_ref()
                    .and_then(|piece| curve(element, piece.length_m))
                    .and_then(|curve| Some((curve, self.piece.take()?)))
                {
                    road.pieces.extend((piece.length_m > 0.0).then_some(Piece { curve, ..piece }));
                }
            }
            ([b"road", b"elevationProfile", b"elevation"], Some(road)) => {
                road.heights.push(record(number("s").unwrap_or(0.0)))
            }
            ([b"road", b"lanes", b"laneOffset"], Some(road)) => {
                road.offsets.push(record(number("s").unwrap_or(0.0)))
            }
            ([b"road", b"lanes", b"laneSection"], Some(road)) => {
                road.sections.push((number("s").unwrap_or(0.0), Vec::new()))
            }
            ([b"road", b"lanes", b"laneSection", _, b"lane", inner @ ..], Some(road)) => {
                let Some((section_m, lanes)) = road.sections.last_mut() else { return Ok(()) };
                let from_m = *section_m + number("sOffset").unwrap_or(0.0);
                match (inner, lanes.len(), lanes.last_mut()) {
                    ([], ..MAX_LANES, _) => {
                        let kind = text("type").to_ascii_lowercase();
                        let (drivable, both_ways) = (
                            FOR_CARS.contains(&&*kind),
                            kind == "bidirectional" || text("direction") == "both",
                        );
                        lanes.push(Lane {
                            id: number("id").unwrap_or(0.0) as i32,
                            drivable,
                            both_ways,
                            widths: Vec::new(),
                            borders: Vec::new(),
                        });
                    }
                    ([b"width"], _, Some(lane)) => lane.widths.push(record(from_m)),
                    ([b"border"], _, Some(lane)) => lane.borders.push(record(from_m)),
                    _ => {}
                }
            }
            _ => {}
        }
        Ok(())
    }
}

pub fn read(
    document: Document<impl Read>,
    name: String,
    warnings: &mut Vec<String>,
) -> Result<Network, ReadError> {
    let (mut file, mut skipped) =
        (File::default(), Skipped::new("Left out pieces of geometry that cannot be read"));
    let walked = document.walk(false, |part| {
        match part {
            Part::Open(element) => file.open(&element, &mut skipped)?,
            Part::Close { name: b"geometry", .. } if file.piece.take().is_some() => skipped
                .add(format_args!("in road {}", file.roads.last().map_or("", |road| &road.id))),
            Part::Close { .. } => {}
        }
        Ok(())
    });
    skipped.tell(warnings);
    let network = network(file, name, warnings);
    despite(walked, network, warnings)
}

/// For each end of each road, the end that stands for all that meet there.
fn joints(
    roads: &[(Road, Vec<(DVec3, Width)>)],
    links: &[Link],
    warnings: &mut Vec<String>,
) -> Vec<usize> {
    let by_id: HashMap<_, _> =
        roads.iter().enumerate().map(|(index, (road, _))| (road.id.as_str(), index)).collect();
    let position = |end: usize| roads[end / 2].1[end % 2 * (roads[end / 2].1.len() - 1)].0;
    let (mut leader, mut loose): (Vec<_>, _) =
        ((0..2 * roads.len()).collect(), Skipped::new("Links to roads that are not in the file"));
    let find = |leader: &mut Vec<usize>, mut end: usize| {
        while leader[end] != end {
            (leader[end], end) = (leader[leader[end]], leader[end]);
        }
        end
    };
    for Link { roads: ids, at_end } in links {
        let [Some(first), Some(second)] = ids.each_ref().map(|id| by_id.get(id.as_str()).copied())
        else {
            loose.add(format_args!("from {} to {}", ids[0], ids[1]));
            continue;
        };
        let ends = |road: usize, at_end: Option<bool>| {
            [0, 1]
                .into_iter()
                .filter(move |&end| at_end.is_none_or(|at_end| at_end == (end == 1)))
                .map(move |end| 2 * road + end)
        };
        let pairs =
            ends(first, at_end[0]).flat_map(|a| ends(second, at_end[1]).map(move |b| [a, b]));
        let apart_m = |[a, b]: &[usize; 2]| position(*a).distance(position(*b));
        if let Some(pair) = pairs.min_by(|a, b| apart_m(a).total_cmp(&apart_m(b))) {
            // The joint stands on the end of a road outside the junction.
            let mut pair = pair.map(|end| find(&mut leader, end));
            pair.sort_by_key(|&end| (roads[end / 2].0.in_junction, end));
            leader[pair[1]] = pair[0];
        }
    }
    loose.tell(warnings);
    (0..leader.len()).map(|end| find(&mut leader, end)).collect()
}

fn network(
    File { roads, links, .. }: File,
    name: String,
    warnings: &mut Vec<String>,
) -> Result<Network, ReadError> {
    let (mut sampled, mut skipped) =
        (Vec::new(), Skipped::new("Left out roads with no line that can be drawn"));
    for mut road in roads {
        let samples = road.samples();
        let sound = samples
            .iter()
            .all(|(position, width)| Network::in_world(*position).is_some() && width.is_valid());
        if sound && samples.len() > 1 {
            sampled.push((road, samples))
        } else {
            skipped.add(format_args!("road {}", road.id))
        }
    }
    skipped.tell(warnings);
    let joints = joints(&sampled, &links, warnings);

    let (mut graph, mut points) = (Graph::default(), HashMap::new());
    let add_point = |graph: &mut Graph, position: DVec3| {
        graph.add_point((graph.points.len() + 1).to_string(), position);
        graph.points.len() - 1
    };
    for (index, (road, samples)) in sampled.iter().enumerate() {
        let [mut from, last] = [0, 1].map(|end| joints[2 * index + end]).map(|joint| {
            let own = &sampled[joint / 2].1;
            *points
                .entry(joint)
                .or_insert_with(|| add_point(&mut graph, own[joint % 2 * (own.len() - 1)].0))
        });
        let label = Arc::new(Label {
            name: road.name.clone(),
            traffic: road.traffic(),
            speed_limit_kmh: road.speed_limit_kmh,
            ..Label::default()
        });
        let (steps, count) = (
            samples.len() - 1,
            ((road.length_m() / SEGMENT_M).ceil() as usize).clamp(1, samples.len() - 1),
        );
        for part in 0..count {
            let (positions, widths): (Vec<_>, _) =
                samples[part * steps / count..=(part + 1) * steps / count].iter().copied().unzip();
            let to = if part + 1 == count {
                last
            } else {
                add_point(&mut graph, positions[positions.len() - 1])
            };
            graph.add_segment(Segment {
                from,
                to,
                shape: Shape::Points(positions),
                widths,
                label: Some(label.clone()),
            });
            from = to;
        }
    }
    let keeps_left = sampled.iter().filter(|(road, _)| road.keeps_left).count() * 2 > sampled.len();
    let lane = if keeps_left { ours::Lane::Left } else { ours::Lane::Right };
    Ok(Network::new(
        name,
        graph,
        Convention {
            y_north: true,
            survey: Survey::Lanes,
            lane,
            ..Convention::metres(Routing::Shortest)
        },
    )?)
}
