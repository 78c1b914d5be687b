//! The JSON that the Overpass service answers with.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::extract::Extract;
use super::restriction::Relation;
use crate::formats::maps::tags::Tags;
use crate::formats::{Cause, ReadError};
use crate::road::Network;

/// The key `elements` comes within this many bytes of the start.
const HEAD_BYTES: usize = 4096;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Answer {
    elements: Vec<OverpassElement>,
}

/// A node, a way or a relation.
#[derive(Default, Deserialize)]
#[serde(default)]
struct OverpassElement {
    id: i64,
    lon: Option<f64>,
    lat: Option<f64>,
    nodes: Vec<i64>,
    /// A way can have its nodes' positions on itself.
    geometry: Vec<Option<LonLat>>,
    tags: BTreeMap<String, String>,
    members: Vec<OverpassMember>,
}

#[derive(Deserialize)]
struct LonLat {
    lon: Option<f64>,
    lat: Option<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct OverpassMember {
    #[serde(rename = "type")]
    kind: String,
    role: String,
    #[serde(rename = "ref")]
    id: i64,
}

/// Whether some text is an answer from Overpass.
pub fn looks_like(text: &str) -> bool {
    let head = &text[..text.floor_char_boundary(HEAD_BYTES)];
    head.trim_start().starts_with('{') && head.contains("\"elements\"")
}

/// Reads an answer from Overpass.
pub fn read(text: &str, name: String, warnings: &mut Vec<String>) -> Result<Network, ReadError> {
    let answer: Answer = serde_json::from_str(text).map_err(ReadError::json)?;
    let mut extract = Extract::new();
    for element in answer.elements {
        add_element(&mut extract, element)?;
    }
    extract.into_network(name, warnings)
}

fn add_element(extract: &mut Extract, element: OverpassElement) -> Result<(), Cause> {
    for (&id, place) in element.nodes.iter().zip(&element.geometry) {
        if let Some(LonLat { lon: Some(lon), lat: Some(lat) }) = *place {
            extract.add_node(id, lon, lat)?;
        }
    }
    if let (Some(lon), Some(lat)) = (element.lon, element.lat) {
        extract.add_node(element.id, lon, lat)?;
    }
    let mut tags = Tags::default();
    for (key, value) in element.tags {
        tags.set(key.as_bytes(), || value);
    }
    if !element.nodes.is_empty() {
        extract.add_way(element.id, element.nodes, &tags);
        return Ok(());
    }
    let mut relation = Relation::new(element.id);
    relation.tags = tags;
    for member in element.members {
        relation.add_member(member.kind.as_bytes(), member.role.as_bytes(), member.id);
    }
    extract.add_relation(relation);
    Ok(())
}
