//! From the figures of a KML file to its roads.

use std::io::Read;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::parser::{AltitudeMode, Figure, FigureKind, Kml};
use crate::formats::maps::lines::{Builder, Line};
use crate::formats::maps::node::Ground;
use crate::formats::maps::salvage::Salvaged;
use crate::formats::maps::xml::XmlReader;
use crate::formats::{Cause, ReadError};
use crate::road::{Label, Network, Survey};

/// Many apps save a recording as a plain line. It is told by having this many points or more,
const RECORDING_POINTS: usize = 100;
/// and by their being no further apart on average than this.
const RECORDING_STEP_M: f64 = 40.0;

/// Reads the rest of a document whose root is `<kml>`.
pub fn read(
    reader: XmlReader<impl Read>,
    name: String,
    warnings: &mut Vec<String>,
) -> Result<Salvaged, ReadError> {
    let mut kml = Kml::new();
    let reading = kml.add(reader);
    let network = network(kml, name, warnings);
    Salvaged::of(reading, network, warnings)
}

/// Reads the documents of an archive as one.
pub fn read_all(
    mut documents: impl Iterator<Item = impl Read>,
    name: String,
    warnings: &mut Vec<String>,
) -> Result<Salvaged, ReadError> {
    let mut kml = Kml::new();
    let reading = documents.try_for_each(|bytes| {
        let mut reader = XmlReader::new(bytes);
        reader.root()?;
        kml.add(reader)
    });
    let network = network(kml, name, warnings);
    Salvaged::of(reading, network, warnings)
}

fn network(kml: Kml, name: String, warnings: &mut Vec<String>) -> Result<Network, ReadError> {
    kml.skipped.warn(warnings);
    let mut figures = road_figures(kml.figures, warnings);
    if figures.is_empty() {
        let why = if kml.has_link {
            "it only links to another file, which is not fetched; \
             export the map itself, and not a network link to it"
        } else {
            "it has no path, track or polygon, and fewer than two points"
        };
        return Err(Cause::NoRoad(why.into()).into());
    }
    drop_false_heights(&mut figures, warnings);

    let mut survey = Survey::Map;
    let mut lines = Vec::new();
    for figure in without_repeats(figures) {
        let is_recorded = is_recorded(&figure);
        let label = Arc::new(Label { name: figure.name, ..Label::default() });
        let mut line = Line { nodes: figure.nodes, label };
        // A recording that has a position twice has stood still or come round, and is no junction.
        if is_recorded {
            survey = Survey::Gps;
            line.meet_only_at_ends();
        }
        lines.push(line);
    }
    let mut builder = Builder::default();
    builder.add_all(lines)?;
    builder.finish(name, survey, warnings)
}

/// Its lines and tracks, else the outlines of its polygons, else a line through its points.
fn road_figures(mut figures: Vec<Figure>, warnings: &mut Vec<String>) -> Vec<Figure> {
    figures.retain(|figure| figure.kind == FigureKind::Point || figure.nodes.len() > 1);
    let is_line = |figure: &Figure| matches!(figure.kind, FigureKind::Line | FigureKind::Track);
    let is_outline = |figure: &Figure| figure.kind == FigureKind::Outline;
    let outline_count = figures.iter().filter(|figure| is_outline(figure)).count();
    if figures.iter().any(is_line) {
        if outline_count > 0 {
            warnings.push(format!("Left out polygons, since it has lines: {outline_count}"));
        }
        figures.retain(is_line);
        figures
    } else if outline_count > 0 {
        warnings.push("It has no lines, so the outlines of its polygons are the roads".into());
        figures.retain(is_outline);
        figures
    } else if let [first, _, ..] = &figures[..] {
        warnings.push("It has no lines, so its points were joined in order".into());
        let altitude_mode = first.altitude_mode;
        let nodes = figures.into_iter().flat_map(|point| point.nodes).collect();
        vec![Figure { kind: FigureKind::Line, nodes, altitude_mode, name: String::new() }]
    } else {
        Vec::new()
    }
}

/// Takes away the altitudes that are not the heights of the road.
fn drop_false_heights(figures: &mut [Figure], warnings: &mut Vec<String>) {
    let mut flattened = 0;
    for figure in figures {
        let heights_m = || figure.nodes.iter().filter_map(|node| node.height_m);
        let are_true = match figure.altitude_mode {
            Some(mode) => mode == AltitudeMode::Absolute,
            // Most writers that name no mode give the ground's true height, or else 0.
            None => heights_m().all(|height_m| height_m != 0.0),
        };
        if are_true {
            continue;
        }
        let first_m = heights_m().next();
        if heights_m().any(|height_m| Some(height_m) != first_m) {
            flattened += 1;
        }
        for node in &mut figure.nodes {
            node.height_m = None;
        }
    }
    if flattened > 0 {
        warnings.push(format!(
            "Lines that are taken as level, since their altitudeMode is not `absolute`: {flattened}"
        ));
    }
}

/// Keys each node by its place, and drops a figure that has the very places of an earlier one.
/// Some apps save a trip twice, as a line and as a track.
fn without_repeats(mut figures: Vec<Figure>) -> Vec<Figure> {
    let mut seen = FxHashSet::default();
    figures.retain_mut(|figure| {
        for node in &mut figure.nodes {
            node.key_by_place(Ground::Globe);
        }
        seen.insert(figure.nodes.iter().filter_map(|node| node.key).collect::<Vec<_>>())
    });
    figures
}

fn is_recorded(figure: &Figure) -> bool {
    let count = figure.nodes.len();
    let length_m = || figure.nodes.array_windows().map(|[a, b]| a.distance_m(b)).sum::<f64>();
    figure.kind == FigureKind::Track
        || (count >= RECORDING_POINTS && length_m() <= RECORDING_STEP_M * count as f64)
}
