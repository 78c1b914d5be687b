//! From OpenDRIVE's XML to its roads and links.

use std::io::Read;

use glam::DVec2;

use super::geometry::{PlanCurve, PlanPiece, Polynomial};
use super::lanes::{LaneDirection, LaneRecord};
use super::network;
use super::road::{ContactPoint, LinkEnd, RoadLink, RoadRecord};
use crate::formats::maps::salvage::{Salvaged, Skipped};
use crate::formats::maps::tags::LIMITS_KMH;
use crate::formats::maps::xml::{Element, InnerText, XmlEvent, XmlReader};
use crate::formats::{Cause, ReadError};
use crate::math::{KMH_PER_MPS, MPS_PER_MPH};

/// Roads are sampled every metre, so this bounds the memory.
const MAX_LENGTH_M: f64 = 5e6;
/// The types of lane that a car may use, in lower case.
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
/// The attributes that hold a polynomial's terms.
const TERMS: [&str; 4] = ["a", "b", "c", "d"];

/// What has been read of a file so far.
struct OpenDriveParser {
    roads: Vec<RoadRecord>,
    links: Vec<RoadLink>,
    /// The geometry that is open, until its curve comes.
    piece: Option<PlanPiece>,
    /// Where the last lane section begins along its road.
    section_m: f64,
    /// The lane that is open.
    lane: Option<LaneRecord>,
    /// The length of all the geometry.
    length_m: f64,
    skipped: Skipped,
}

impl OpenDriveParser {
    /// `path` is the names of the elements that are open, from the root's child down to `element`.
    fn open(&mut self, path: &[&[u8]], element: &Element) -> Result<(), Cause> {
        match path {
            [b"road"] => self.roads.push(road(element)),
            [b"junction", b"connection"] => self.links.push(connection(element)),
            [b"road", b"lanes", inner @ ..] => self.open_in_lanes(inner, element),
            [b"road", b"planView", b"geometry"] => self.open_geometry(element)?,
            [b"road", inner @ ..] => self.open_in_road(inner, element),
            _ => {}
        }
        Ok(())
    }

    fn open_in_road(&mut self, path: &[&[u8]], element: &Element) {
        let Some(road) = self.roads.last_mut() else { return };
        match path {
            [b"link", which @ (b"predecessor" | b"successor")]
                if text(element, "elementType") != "junction" =>
            {
                let own_end =
                    if *which == b"successor" { ContactPoint::End } else { ContactPoint::Start };
                self.links.push(RoadLink {
                    from: LinkEnd { road_id: road.id.clone(), contact: Some(own_end) },
                    to: LinkEnd { road_id: text(element, "elementId"), contact: contact(element) },
                });
            }
            [b"type", b"speed"] if road.speed_limit_kmh.is_none() => {
                road.speed_limit_kmh = speed_limit_kmh(element);
            }
            [b"planView", b"geometry", _] => {
                if let Some(piece) = &self.piece
                    && let Some(curve) = curve(element, piece.length_m)
                    && let Some(piece) = self.piece.take()
                    && piece.length_m > 0.0
                {
                    road.pieces.push(PlanPiece { curve, ..piece });
                }
            }
            [b"lateralProfile", b"superelevation"] => {
                road.banks_rad.push(polynomial(element, start_m(element), TERMS));
            }
            [b"elevationProfile", b"elevation"] => {
                road.heights.push(polynomial(element, start_m(element), TERMS));
            }
            _ => {}
        }
    }

    fn open_geometry(&mut self, element: &Element) -> Result<(), Cause> {
        let last = self.roads.last().and_then(|road| road.pieces.last());
        let last_end_m = last.map_or(0.0, |last| last.from_m + last.length_m);
        self.piece = piece(element, last_end_m);
        match &self.piece {
            Some(piece) => self.length_m += piece.length_m,
            None => self.skipped.add(format_args!("on line {}", element.line)),
        }
        if self.length_m > MAX_LENGTH_M {
            let limit_km = MAX_LENGTH_M / 1e3;
            let why = format!("its roads are over {limit_km} km long, which is the limit");
            return Err(Cause::Impossible(why));
        }
        Ok(())
    }

    fn open_in_lanes(&mut self, path: &[&[u8]], element: &Element) {
        let Some(RoadRecord { lanes, .. }) = self.roads.last_mut() else { return };
        match path {
            [b"laneOffset"] => lanes.offsets.push(polynomial(element, start_m(element), TERMS)),
            [b"laneSection"] => {
                self.section_m = start_m(element);
                // A section for a single side leaves the other side's lanes as they were.
                if !matches!(text(element, "singleSide").to_ascii_lowercase().trim(), "true" | "1")
                {
                    lanes.left.begin_section(self.section_m);
                    lanes.right.begin_section(self.section_m);
                }
            }
            [b"laneSection", b"left"] => lanes.left.begin_section(self.section_m),
            [b"laneSection", b"right"] => lanes.right.begin_section(self.section_m),
            [b"laneSection", _, b"lane"] => self.lane = Some(lane(element)),
            [b"laneSection", _, b"lane", which @ (b"width" | b"border")] => {
                let Some(lane) = &mut self.lane else { return };
                let from_m = self.section_m + element.number("sOffset").unwrap_or(0.0);
                let records = if *which == b"width" { &mut lane.widths } else { &mut lane.borders };
                records.push(polynomial(element, from_m, TERMS));
            }
            _ => {}
        }
    }

    fn close(&mut self, path: &[&[u8]]) {
        let Some(road) = self.roads.last_mut() else { return };
        match path {
            // A piece that is still here has had no curve that is known.
            [b"road", b"planView", b"geometry"] if self.piece.take().is_some() => {
                self.skipped.add(format_args!("in road {}", road.id));
            }
            [b"road", b"lanes", b"laneSection", _, b"lane"] => {
                if let Some(lane) = self.lane.take() {
                    road.lanes.add(lane);
                }
            }
            _ => {}
        }
    }
}

/// An attribute, which is empty if it is missing.
fn text(element: &Element, name: &str) -> String {
    element.text(name).unwrap_or_default()
}

/// Where a record begins along its road.
fn start_m(element: &Element) -> f64 {
    element.number("s").unwrap_or(0.0)
}

fn polynomial(element: &Element, from_m: f64, names: [&str; 4]) -> Polynomial {
    Polynomial { from_m, terms: names.map(|name| element.number(name).unwrap_or(0.0)) }
}

fn road(element: &Element) -> RoadRecord {
    RoadRecord {
        id: text(element, "id"),
        name: text(element, "name"),
        in_junction: !matches!(text(element, "junction").as_str(), "" | "-1"),
        keeps_left: text(element, "rule") == "LHT",
        ..RoadRecord::default()
    }
}

fn contact(element: &Element) -> Option<ContactPoint> {
    let point = element.text("contactPoint")?;
    Some(if point == "end" { ContactPoint::End } else { ContactPoint::Start })
}

/// A junction's link from a road that comes into it.
fn connection(element: &Element) -> RoadLink {
    let onward = element.text("connectingRoad").unwrap_or_else(|| text(element, "linkedRoad"));
    RoadLink {
        from: LinkEnd { road_id: text(element, "incomingRoad"), contact: None },
        to: LinkEnd { road_id: onward, contact: contact(element) },
    }
}

fn speed_limit_kmh(element: &Element) -> Option<f64> {
    let unit_kmh = match text(element, "unit").as_str() {
        "km/h" => 1.0,
        "mph" => MPS_PER_MPH * KMH_PER_MPS,
        _ => KMH_PER_MPS,
    };
    let limit_kmh = element.number("max")? * unit_kmh;
    LIMITS_KMH.contains(&limit_kmh).then_some(limit_kmh)
}

/// A piece that is straight until its curve is read. With no `s`, it begins at `last_end_m`.
fn piece(element: &Element, last_end_m: f64) -> Option<PlanPiece> {
    Some(PlanPiece {
        from_m: element.number("s").unwrap_or(last_end_m),
        origin: DVec2::new(element.number("x")?, element.number("y")?),
        heading_rad: element.number("hdg")?,
        length_m: element.number("length").filter(|length_m| *length_m >= 0.0)?,
        curve: PlanCurve::LINE,
    })
}

fn curve(element: &Element, length_m: f64) -> Option<PlanCurve> {
    Some(match element.name() {
        b"line" => PlanCurve::LINE,
        b"arc" => PlanCurve::arc(element.number("curvature")?),
        b"spiral" => PlanCurve::Clothoid {
            start_curvature: element.number("curvStart")?,
            end_curvature: element.number("curvEnd")?,
        },
        b"poly3" => PlanCurve::Cubic(polynomial(element, 0.0, TERMS)),
        b"paramPoly3" => {
            let by_length = text(element, "pRange").eq_ignore_ascii_case("arcLength");
            PlanCurve::Parametric {
                forward: polynomial(element, 0.0, ["aU", "bU", "cU", "dU"]),
                sideways: polynomial(element, 0.0, ["aV", "bV", "cV", "dV"]),
                per_m: if by_length { 1.0 } else { 1.0 / length_m },
            }
        }
        _ => return None,
    })
}

fn lane(element: &Element) -> LaneRecord {
    let kind = text(element, "type").to_ascii_lowercase();
    let direction = match text(element, "direction").to_ascii_lowercase().as_str() {
        _ if kind == "bidirectional" => LaneDirection::Both,
        "both" => LaneDirection::Both,
        "reversed" => LaneDirection::Reversed,
        _ => LaneDirection::Standard,
    };
    LaneRecord {
        id: element.number("id").unwrap_or(0.0) as i32,
        for_cars: FOR_CARS.contains(&kind.as_str()),
        direction,
        widths: Vec::new(),
        borders: Vec::new(),
    }
}

/// Reads the rest of a document whose root is `<OpenDRIVE>`.
pub fn read(
    reader: XmlReader<impl Read>,
    name: String,
    warnings: &mut Vec<String>,
) -> Result<Salvaged, ReadError> {
    let mut parser = OpenDriveParser {
        roads: Vec::new(),
        links: Vec::new(),
        piece: None,
        section_m: 0.0,
        lane: None,
        length_m: 0.0,
        skipped: Skipped::new("Left out pieces of geometry that cannot be read"),
    };
    let mut open: Vec<Vec<u8>> = Vec::new();
    let reading = reader.walk(InnerText::Skip, |event| {
        if let XmlEvent::Open(element) = &event {
            open.push(element.name().into());
        }
        let path: Vec<_> = open.iter().map(Vec::as_slice).collect();
        match event {
            XmlEvent::Open(element) => parser.open(&path, &element)?,
            XmlEvent::Close { .. } => {
                parser.close(&path);
                open.pop();
            }
        }
        Ok(())
    });
    parser.skipped.warn(warnings);
    let network = network::build(parser.roads, &parser.links, name, warnings);
    Salvaged::of(reading, network, warnings)
}
