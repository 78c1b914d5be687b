//! OpenStreetMap's XML.

use std::io::Read;

use super::extract::{Extract, NO_ID};
use super::restriction::Relation;
use crate::formats::maps::salvage::{Salvaged, Skipped};
use crate::formats::maps::tags::Tags;
use crate::formats::maps::xml::{Element, InnerText, XmlEvent, XmlReader, parsed, unescaped};
use crate::formats::{Cause, ReadError};

/// Stands for a way's node whose id cannot be read. No node has it, so the way is clipped there.
const UNREADABLE_ID: i64 = i64::MIN;

/// The way or relation whose children are being read.
enum Parent {
    Way { id: i64, nodes: Vec<i64>, tags: Tags },
    Relation(Relation),
}

struct OsmParser {
    extract: Extract,
    parent: Option<Parent>,
    skipped: Skipped,
}

impl OsmParser {
    fn open(&mut self, element: &Element) -> Result<(), Cause> {
        match (element.name(), &mut self.parent) {
            (b"node", None) if element.depth == 1 => self.add_node(element)?,
            (b"way", None) if element.depth == 1 => {
                let way = |id| Parent::Way { id, nodes: Vec::new(), tags: Tags::default() };
                self.parent = live_id(element).map(way);
            }
            (b"relation", None) => {
                self.parent = live_id(element).map(|id| Parent::Relation(Relation::new(id)));
            }
            (b"nd", Some(Parent::Way { nodes, .. })) => {
                let [id, lon, lat] = element.raw(["ref", "lon", "lat"]);
                let id = parsed(&id);
                nodes.push(id.unwrap_or(UNREADABLE_ID));
                // Overpass can put the positions on the way itself.
                if let (Some(id), Some(lon), Some(lat)) = (id, parsed(&lon), parsed(&lat)) {
                    self.extract.add_node(id, lon, lat)?;
                }
            }
            (b"tag", Some(Parent::Way { tags, .. } | Parent::Relation(Relation { tags, .. }))) => {
                if let [Some(key), Some(value)] = element.raw(["k", "v"]) {
                    tags.set(&key, || unescaped(&String::from_utf8_lossy(&value)));
                }
            }
            (b"member", Some(Parent::Relation(relation))) => {
                if let [Some(kind), Some(role), id] = element.raw(["type", "role", "ref"])
                    && let Some(id) = parsed(&id)
                {
                    relation.add_member(&kind, &role, id);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn add_node(&mut self, element: &Element) -> Result<(), Cause> {
        let [id, lon, lat, action, visible] =
            element.raw(["id", "lon", "lat", "action", "visible"]);
        if is_deleted(action.as_deref(), visible.as_deref()) {
            return Ok(());
        }
        let added = match (parsed(&id), parsed(&lon), parsed(&lat)) {
            (Some(id), Some(lon), Some(lat)) => self.extract.add_node(id, lon, lat)?,
            _ => false,
        };
        if !added {
            self.skipped.add(format_args!("on line {}", element.line));
        }
        Ok(())
    }

    fn close_parent(&mut self) {
        match self.parent.take() {
            Some(Parent::Way { id, nodes, tags }) => self.extract.add_way(id, nodes, &tags),
            Some(Parent::Relation(relation)) => self.extract.add_relation(relation),
            None => {}
        }
    }
}

/// JOSM marks a deleted object with `action`, and a history file with `visible`.
fn is_deleted(action: Option<&[u8]>, visible: Option<&[u8]>) -> bool {
    action == Some(b"delete") || visible == Some(b"false")
}

/// The id of a way or a relation, or `None` if it is deleted.
fn live_id(element: &Element) -> Option<i64> {
    let [id, action, visible] = element.raw(["id", "action", "visible"]);
    let is_live = !is_deleted(action.as_deref(), visible.as_deref());
    is_live.then(|| parsed(&id).unwrap_or(NO_ID))
}

/// Reads the rest of a document whose root is `<osm>`.
pub fn read(
    reader: XmlReader<impl Read>,
    name: String,
    warnings: &mut Vec<String>,
) -> Result<Salvaged, ReadError> {
    let mut parser = OsmParser {
        extract: Extract::new(),
        parent: None,
        skipped: Skipped::new("Left out nodes with no position on the globe"),
    };
    let reading = reader.walk(InnerText::Skip, |event| {
        match event {
            XmlEvent::Open(element) => parser.open(&element)?,
            XmlEvent::Close { name: b"way" | b"relation", .. } => parser.close_parent(),
            XmlEvent::Close { .. } => {}
        }
        Ok(())
    });
    parser.skipped.warn(warnings);
    let network = parser.extract.into_network(name, warnings);
    Salvaged::of(reading, network, warnings)
}
