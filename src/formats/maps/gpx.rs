//! GPX: its tracks, else its routes, else its waypoints in order.

use std::io::Read;
use std::sync::Arc;

use super::lines::{Builder, Line};
use super::node::Node;
use super::salvage::{Salvaged, Skipped};
use super::trip::{FixFilter, join_parts};
use super::xml::{Element, InnerText, XmlEvent, XmlReader};
use crate::formats::{Cause, ReadError};
use crate::road::{Label, Network, Survey};

/// A point lies no deeper than in a segment of a track. Any below that belong to an extension.
const MAX_POINT_DEPTH: usize = 3;

/// A track, a route, or all of a file's waypoints.
#[derive(Default)]
struct Trip {
    name: String,
    parts: Vec<Vec<Node>>,
    fixes: FixFilter,
}

impl Trip {
    fn has_line(&self) -> bool {
        self.parts.iter().flatten().nth(1).is_some()
    }

    /// Adds a point, and says whether it has a position.
    fn add_point(&mut self, element: &Element) -> bool {
        let place = element.number("lon").zip(element.number("lat"));
        let node = place.and_then(|(lon, lat)| Node::at(lon, lat));
        let Some(node) = node.filter(|node| self.fixes.accepts(node)) else { return false };
        match self.parts.last_mut() {
            Some(part) => part.push(node),
            None => self.parts.push(vec![node]),
        }
        true
    }

    fn last_node(&mut self) -> Option<&mut Node> {
        self.parts.last_mut()?.last_mut()
    }
}

/// The children of the root that hold points.
#[derive(Clone, Copy, PartialEq)]
enum TripKind {
    Track,
    Route,
    Waypoint,
}

/// What has been read of a file so far.
#[derive(Default)]
struct Gpx {
    tracks: Vec<Trip>,
    routes: Vec<Trip>,
    waypoints: Trip,
    /// The child of the root that is open.
    open: Option<TripKind>,
    /// The depth of the last point, unless it was left out.
    point_depth: Option<usize>,
}

impl Gpx {
    fn open_trip(&mut self) -> Option<&mut Trip> {
        match self.open? {
            TripKind::Track => self.tracks.last_mut(),
            TripKind::Route => self.routes.last_mut(),
            TripKind::Waypoint => Some(&mut self.waypoints),
        }
    }

    fn open(&mut self, element: &Element, skipped: &mut Skipped) {
        if element.depth == 1 {
            self.open = match element.name() {
                b"trk" => {
                    self.tracks.push(Trip::default());
                    Some(TripKind::Track)
                }
                b"rte" => {
                    self.routes.push(Trip::default());
                    Some(TripKind::Route)
                }
                b"wpt" => Some(TripKind::Waypoint),
                _ => None,
            };
        }
        let Some(trip) = self.open_trip() else { return };
        match element.name() {
            b"trkseg" => trip.parts.push(Vec::new()),
            b"trkpt" | b"rtept" | b"wpt" if element.depth <= MAX_POINT_DEPTH => {
                if trip.add_point(element) {
                    self.point_depth = Some(element.depth);
                } else {
                    self.point_depth = None;
                    skipped.add(format_args!("on line {}", element.line));
                }
            }
            _ => {}
        }
    }

    fn close(&mut self, name: &[u8], depth: usize, text: &str) {
        let in_point = self.point_depth == Some(depth - 1);
        let in_line = depth == 2 && self.open != Some(TripKind::Waypoint);
        let Some(trip) = self.open_trip() else { return };
        match name {
            b"ele" if in_point => {
                if let Some(node) = trip.last_node() {
                    node.height_m = text.parse().ok();
                }
            }
            b"name" if in_line => trip.name = text.into(),
            _ => {}
        }
    }

    fn into_network(self, name: String, warnings: &mut Vec<String>) -> Result<Network, ReadError> {
        let trips = if self.tracks.iter().any(Trip::has_line) {
            self.tracks
        } else if self.routes.iter().any(Trip::has_line) {
            self.routes
        } else if self.waypoints.has_line() {
            warnings.push("It has no track or route, so its waypoints were joined in order".into());
            vec![self.waypoints]
        } else {
            let why = "it has no track, route or waypoints with two points or more";
            return Err(Cause::NoRoad(why.into()).into());
        };
        let mut builder = Builder::default();
        for trip in trips {
            let label = Arc::new(Label { name: trip.name, ..Label::default() });
            for nodes in join_parts(trip.parts) {
                builder.add_lone(Line { nodes, label: label.clone() })?;
            }
        }
        builder.finish(name, Survey::Gps, warnings)
    }
}

/// Reads the rest of a document whose root is `<gpx>`.
pub fn read(
    reader: XmlReader<impl Read>,
    name: String,
    warnings: &mut Vec<String>,
) -> Result<Salvaged, ReadError> {
    let mut gpx = Gpx::default();
    let mut skipped = Skipped::new("Left out points with no position on the globe");
    let reading = reader.walk(InnerText::Keep, |event| {
        match event {
            XmlEvent::Open(element) => gpx.open(&element, &mut skipped),
            XmlEvent::Close { name, depth, text } => gpx.close(name, depth, text),
        }
        Ok(())
    });
    skipped.warn(warnings);
    let network = gpx.into_network(name, warnings);
    Salvaged::of(reading, network, warnings)
}
