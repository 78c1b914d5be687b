//! GPX: its tracks, else its routes, else its waypoints in order.

use std::io::Read;
use std::sync::Arc;

use super::lines::{Builder, Node, close_if_a_lap};
use super::xml::{Document, Part};
use super::{Skipped, despite};
use crate::formats::{Cause, ReadError};
use crate::road::{Label, Network, Survey, in_space};

/// A receiver starts a new part of a track after a pause. One that begins this near is the same road.
const SAME_ROAD_M: f64 = 30.0;

#[derive(Default)]
struct Trip {
    name: String,
    parts: Vec<Vec<Node>>,
}

pub fn read(
    document: Document<impl Read>,
    name: String,
    warnings: &mut Vec<String>,
) -> Result<Network, ReadError> {
    // Tracks, routes and waypoints, and which of them is open.
    let (mut kinds, mut open) = (
        [Vec::new(), Vec::new(), vec![Trip { name: String::new(), parts: vec![Vec::new()] }]],
        None,
    );
    let (mut point_depth, mut skipped) =
        (None, Skipped::new("Left out points with no position on the globe"));
    let walked = document.walk(true, |part| {
        if let Part::Open(element) = &part
            && element.depth == 1
        {
            open = [&b"trk"[..], b"rte", b"wpt"].iter().position(|name| *name == element.name());
            open.filter(|&kind| kind < 2).inspect(|&kind| {
                kinds[kind].push(Trip { name: String::new(), parts: vec![Vec::new()] })
            });
        }
        let Some(trip) = open.and_then(|kind| kinds[kind].last_mut()) else { return Ok(()) };
        match part {
            Part::Open(element) if element.name() == b"trkseg" => trip.parts.push(Vec::new()),
            Part::Open(element)
                if matches!(element.name(), b"trkpt" | b"rtept" | b"wpt") && element.depth <= 3 =>
            {
                let node = element
                    .number("lon")
                    .zip(element.number("lat"))
                    .and_then(|(lon, lat)| Node::at(lon, lat));
                // A receiver with no fix yet writes zeros.
                let node = node.filter(|node| {
                    node.place != glam::DVec2::ZERO
                        || trip.parts.iter().flatten().any(|other| other.place.length() < 1.0)
                });
                point_depth = node.map(|_| element.depth);
                match node.zip(trip.parts.last_mut()) {
                    Some((node, nodes)) => nodes.push(node),
                    None => skipped.add(format_args!("on line {}", element.line)),
                }
            }
            Part::Close { name: b"ele", depth, text } if point_depth == Some(depth - 1) => {
                trip.parts
                    .last_mut()
                    .and_then(|nodes| nodes.last_mut())
                    .into_iter()
                    .for_each(|node| node.height_m = text.parse().ok());
            }
            Part::Close { name: b"name", depth: 2, text } if open != Some(2) => {
                trip.name = text.into()
            }
            _ => {}
        }
        Ok(())
    });
    skipped.tell(warnings);
    let network = network(kinds, name, warnings);
    despite(walked, network, warnings)
}

fn network(
    kinds: [Vec<Trip>; 3],
    name: String,
    warnings: &mut Vec<String>,
) -> Result<Network, ReadError> {
    let has_line =
        |trips: &Vec<Trip>| trips.iter().any(|trip| trip.parts.iter().flatten().nth(1).is_some());
    let found = kinds.into_iter().enumerate().find(|(_, trips)| has_line(trips));
    let (kind, trips) = found.ok_or_else(|| {
        Cause::NoRoad("it has no track, route or waypoints with two points or more".into())
    })?;
    warnings.extend(
        (kind == 2)
            .then(|| "It has no track or route, so its waypoints were joined in order".into()),
    );
    let mut builder = Builder::default();
    for Trip { name, parts } in trips {
        let (label, mut roads) =
            (Arc::new(Label { name, ..Label::default() }), Vec::<Vec<Node>>::new());
        for part in parts.into_iter().filter(|part| !part.is_empty()) {
            let goes_on = |road: &&mut Vec<Node>| {
                in_space(road[road.len() - 1].place).distance(in_space(part[0].place)) < SAME_ROAD_M
            };
            match roads.last_mut().filter(goes_on) {
                Some(road) => road.extend(part),
                None => roads.push(part),
            }
        }
        for mut road in roads {
            let closed = close_if_a_lap(&mut road);
            builder.add(&road, &label, closed)?;
        }
    }
    builder.finish(name, Survey::Gps, true, warnings)
}
