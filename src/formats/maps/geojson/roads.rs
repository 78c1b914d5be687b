//! From the text of a GeoJSON file to its roads.

use std::sync::Arc;

use glam::DVec3;
use serde::Deserialize;
use serde_json::Value;

use super::crs::{Crs, unclear};
use super::feature::Feature;
use crate::formats::cpp::pattern;
use crate::formats::maps::lines::{Builder, Line};
use crate::formats::maps::node::Node;
use crate::formats::maps::salvage::Skipped;
use crate::formats::maps::tags::Tags;
use crate::formats::read_as::ReadAs;
use crate::formats::{Cause, ReadError};
use crate::road::{Network, Survey, Traffic};

/// It may stand before each feature of a sequence.
const RECORD_SEPARATOR: char = '\u{1e}';

/// A collection, or with no `features` a feature or a geometry by itself.
#[derive(Deserialize)]
struct TopLevel {
    #[serde(default)]
    features: Vec<Feature>,
    #[serde(flatten)]
    rest: Value,
}

/// Everything in a file.
#[derive(Default)]
struct Collection {
    features: Vec<Feature>,
    /// Its `crs` member, or null.
    crs: Value,
}

impl Collection {
    fn parse(text: &str) -> Result<Self, ReadError> {
        let mut collection = Self::default();
        for record in text.split(RECORD_SEPARATOR) {
            for object in serde_json::Deserializer::from_str(record).into_iter() {
                let TopLevel { features, mut rest } = object.map_err(ReadError::json)?;
                if features.is_empty() {
                    collection.features.push(Feature::of(&rest));
                } else {
                    collection.features.extend(features);
                }
                if let Some(crs) = rest.get_mut("crs") {
                    collection.crs = crs.take();
                }
            }
        }
        Ok(collection)
    }
}

/// Whether some text is GeoJSON, and not our own JSON.
pub fn looks_like(text: &str) -> bool {
    let kinds = pattern!(
        r#""type"\s*:\s*"(Feature|FeatureCollection|(Multi)?(LineString|Polygon|Point)|GeometryCollection)""#
    );
    text.trim_start_matches([RECORD_SEPARATOR, ' ', '\t', '\r', '\n']).starts_with('{')
        && !text.contains("\"control_points\"")
        && kinds.is_match(text)
}

/// Reads a GeoJSON document, or a sequence of them.
pub fn read(
    text: &str,
    name: String,
    how: &ReadAs,
    warnings: &mut Vec<String>,
) -> Result<Network, ReadError> {
    let Collection { mut features, crs } = Collection::parse(text)?;
    close_other_ways(&mut features, warnings);
    let crs = Crs::of(&crs, how)?;
    let use_rings = features.iter().all(|feature| feature.lines.is_empty());
    if use_rings {
        for feature in &mut features {
            feature.lines = std::mem::take(&mut feature.rings);
        }
    }
    let mut builder = Builder::on(crs.ground());
    builder.add_all(place_lines(features, &crs, warnings)?)?;
    if use_rings {
        warnings.push("It has no lines, so the outlines of its polygons are the roads".into());
    }
    builder.finish(name, Survey::Map, warnings)
}

/// Where there are roads to take, paths and rivers are drawn and not driven.
fn close_other_ways(features: &mut [Feature], warnings: &mut Vec<String>) {
    if !features.iter().any(|feature| feature.for_cars == Some(true)) {
        return;
    }
    let mut count = 0;
    for feature in features.iter_mut().filter(|feature| feature.for_cars == Some(false)) {
        Arc::make_mut(&mut feature.label).traffic = Traffic::None;
        count += 1;
    }
    if count > 0 {
        warnings.push(format!("Features that are not for cars, and that no route takes: {count}"));
    }
}

/// The lines that can be put on the ground.
fn place_lines(
    features: Vec<Feature>,
    crs: &Crs,
    warnings: &mut Vec<String>,
) -> Result<Vec<Line>, ReadError> {
    let mut lines = Vec::new();
    let mut unreadable = Skipped::new("Left out lines that are not two or more positions");
    let mut off_globe = Skipped::new("Left out lines that are not on the globe");
    let mut not_lines = Skipped::new("Left out features that are not lines");
    let mut unknown_limits = Tags::unknown_limits();
    for (number, feature) in (1..).zip(features) {
        if feature.unreadable {
            unreadable.add(format_args!("in feature {number}"));
        } else if feature.lines.is_empty() {
            not_lines.add(format_args!("feature {number}"));
        }
        if let Some(limit) = &feature.unknown_limit {
            unknown_limits.add(format_args!("`{limit}` in feature {number}"));
        }
        for line in &feature.lines {
            match nodes_of(line, &feature, crs) {
                Some(nodes) => lines.push(Line { nodes, label: feature.label.clone() }),
                None => off_globe.add(format_args!("in feature {number}")),
            }
        }
    }
    if off_globe.count() > lines.len() {
        let why = "its positions are not longitudes and latitudes, in that order, \
                   and it does not declare a projection that fits them";
        return Err(unclear(why.into()).into());
    }
    if lines.is_empty() {
        return Err(Cause::NoRoad("it has no LineString, MultiLineString or Polygon".into()).into());
    }
    for skipped in [unreadable, off_globe, not_lines, unknown_limits] {
        skipped.warn(warnings);
    }
    Ok(lines)
}

/// `None` if any position is off the globe.
fn nodes_of(line: &[DVec3], feature: &Feature, crs: &Crs) -> Option<Vec<Node>> {
    let node = |&position: &DVec3| Some(Node { width: feature.width, ..crs.node(position)? });
    line.iter().map(node).collect()
}
