//! OpenStreetMap, as XML, as PBF and as Overpass's JSON. Nodes, ways and relations may come in any order.

mod restriction;

use std::io::{BufReader, Read};
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use osmpbf::{BlobDecode, BlobReader, Element, RelMemberType};
use rustc_hash::FxHashMap;

use super::lines::{Builder, Node};
use super::tags::Tags;
use super::xml::{self, Document, Part, parsed, unescaped};
use super::{Skipped, despite};
use crate::formats::{Cause, Located, ReadError};
use crate::road::{Label, Network, Survey, Width};
use restriction::{Relation, Restriction};

/// Of any kind, since a node does not say whether a road uses it. Each takes 16 bytes.
const MAX_NODES: usize = 60_000_000;
/// Positions are kept in the format's own unit.
const PER_DEGREE: f64 = 1e7;

#[derive(Default)]
struct Extract {
    nodes: Vec<(i64, [i32; 2])>,
    /// The node ids of all the drivable ways, one way after another.
    members: Vec<i64>,
    ways: Vec<Way>,
    restrictions: Vec<Restriction>,
}

struct Way {
    id: i64,
    members: Range<usize>,
    label: Arc<Label>,
    width: Option<Width>,
}

impl Extract {
    /// Says whether it is on the globe.
    fn node(&mut self, id: i64, lon: f64, lat: f64) -> Result<bool, Cause> {
        if self.nodes.len() == MAX_NODES {
            return Err(Cause::Impossible(format!(
                "it has over {MAX_NODES} nodes, which is the limit; cut out a smaller area"
            )));
        }
        let on_globe = lon.abs() <= 180.0 && lat.abs() <= 90.0;
        self.nodes.extend(
            on_globe.then(|| (id, [lon, lat].map(|degrees| (degrees * PER_DEGREE).round() as i32))),
        );
        Ok(on_globe)
    }

    /// Its members are those from `first` on.
    fn way(&mut self, id: i64, first: usize, tags: Option<&Tags>) {
        match tags.filter(|tags| tags.is_drivable()) {
            Some(tags) => self.ways.push(Way {
                id,
                members: first..self.members.len(),
                label: tags.label().into(),
                width: tags.width(),
            }),
            None => self.members.truncate(first),
        }
    }

    fn add_turns(&self, builder: &mut Builder, warnings: &mut Vec<String>) {
        let mut unclear =
            Skipped::new("Left out turn restrictions whose ways do not lead into each other");
        let ways: FxHashMap<_, _> = self.ways.iter().map(|way| (way.id, way)).collect();
        let street =
            |id| ways.get(&id).map(|way| (&self.members[way.members.clone()], way.label.traffic));
        for restriction in &self.restrictions {
            match restriction.turns(street).as_deref() {
                Some([]) => unclear.add(format_args!("relation {}", restriction.id)),
                turns => turns
                    .into_iter()
                    .flatten()
                    .for_each(|nodes| builder.add_turn(nodes, restriction.only)),
            }
        }
        unclear.tell(warnings);
    }

    fn network(mut self, name: String, warnings: &mut Vec<String>) -> Result<Network, ReadError> {
        if self.ways.is_empty() {
            return Err(Cause::NoRoad("no way in it has a `highway` tag for cars".into()).into());
        }
        // Overpass repeats what two of its queries both found.
        self.nodes.sort_by_key(|(id, _)| *id);
        let mut seen = rustc_hash::FxHashSet::default();
        self.ways.retain(|way| way.id == 0 || seen.insert(way.id));
        let (mut builder, mut clipped) = (
            Builder::default(),
            Skipped::new("Ways that are clipped, where their nodes are not in the file"),
        );
        builder.keys_are_ids = true;
        for Way { id, members, label, width } in &self.ways {
            let find = |id: &i64| {
                let (_, [lon, lat]) =
                    self.nodes[self.nodes.binary_search_by_key(id, |(id, _)| *id).ok()?];
                Some(Node {
                    key: Some(*id),
                    width: *width,
                    ..Node::at(f64::from(lon) / PER_DEGREE, f64::from(lat) / PER_DEGREE)?
                })
            };
            let nodes: Vec<_> = self.members[members.clone()].iter().map(find).collect();
            if nodes.iter().any(Option::is_none) {
                clipped.add(format_args!("way {id}"));
            }
            for piece in nodes.split(Option::is_none) {
                builder.add(&piece.iter().flatten().copied().collect::<Vec<_>>(), label, false)?;
            }
        }
        clipped.tell(warnings);
        self.add_turns(&mut builder, warnings);
        drop(self);
        builder.finish(name, Survey::Map, true, warnings)
    }
}

fn is_deleted(action: Option<&[u8]>, visible: Option<&[u8]>) -> bool {
    action == Some(b"delete") || visible == Some(b"false")
}

/// Of a way or a relation. `None` if it is deleted.
fn live_id(element: &xml::Element) -> Option<i64> {
    let [id, action, visible] = element.raw(["id", "action", "visible"]);
    (!is_deleted(action.as_deref(), visible.as_deref())).then(|| parsed(&id).unwrap_or(0))
}

fn take_tag(tags: &mut Tags, element: &xml::Element) {
    if let [Some(key), Some(value)] = element.raw(["k", "v"]) {
        tags.set(&key, || unescaped(&String::from_utf8_lossy(&value)));
    }
}

fn take_in_relation(relation: &mut Relation, element: &xml::Element) {
    if element.name() == b"tag" {
        take_tag(&mut relation.tags, element);
    } else if let [Some(kind), Some(role), id] = element.raw(["type", "role", "ref"])
        && let Some(id) = parsed(&id)
    {
        relation.member(&kind, &role, id);
    }
}

pub fn read_xml(
    document: Document<impl Read>,
    name: String,
    warnings: &mut Vec<String>,
) -> Result<Network, ReadError> {
    let (mut extract, mut skipped) =
        (Extract::default(), Skipped::new("Left out nodes with no position on the globe"));
    // The way that is open: its id, its first member, and its tags unless it is deleted.
    let mut way: Option<(i64, usize, Option<Tags>)> = None;
    let mut relation: Option<Relation> = None;
    let walked = document.walk(false, |part| {
        match (part, &mut way) {
            (Part::Open(element), None) if element.depth == 1 && element.name() == b"node" => {
                let [id, lon, lat, action, visible] =
                    element.raw(["id", "lon", "lat", "action", "visible"]);
                match (parsed(&id), parsed(&lon), parsed(&lat)) {
                    _ if is_deleted(action.as_deref(), visible.as_deref()) => {}
                    (Some(id), Some(lon), Some(lat)) if extract.node(id, lon, lat)? => {}
                    _ => skipped.add(format_args!("on line {}", element.line)),
                }
            }
            (Part::Open(element), None) if element.depth == 1 && element.name() == b"way" => {
                let id = live_id(&element);
                way = Some((id.unwrap_or(0), extract.members.len(), id.map(|_| Tags::default())));
            }
            (Part::Open(element), Some(_)) if element.name() == b"nd" => {
                // Overpass can put the positions on the way itself.
                let [id, lon, lat] = element.raw(["ref", "lon", "lat"]);
                let id = parsed(&id).unwrap_or(i64::MIN);
                extract.members.push(id);
                if let (Some(lon), Some(lat), true) = (parsed(&lon), parsed(&lat), id != i64::MIN) {
                    extract.node(id, lon, lat)?;
                }
            }
            (Part::Open(element), Some((.., Some(tags)))) if element.name() == b"tag" => {
                take_tag(tags, &element)
            }
            (Part::Close { depth: 1, .. }, Some(_)) => way
                .take()
                .into_iter()
                .for_each(|(id, first, tags)| extract.way(id, first, tags.as_ref())),
            (Part::Open(element), None) if element.name() == b"relation" => {
                relation = live_id(&element).map(Relation::new);
            }
            (Part::Open(element), None) => {
                relation.iter_mut().for_each(|relation| take_in_relation(relation, &element))
            }
            (Part::Close { name: b"relation", .. }, None) => {
                extract.restrictions.extend(relation.take().and_then(Relation::restriction))
            }
            _ => {}
        }
        Ok(())
    });
    skipped.tell(warnings);
    let network = extract.network(name, warnings);
    despite(walked, network, warnings)
}

pub fn looks_like_json(text: &str) -> bool {
    let head = &text[..text.floor_char_boundary(4096)];
    head.trim_start().starts_with('{') && head.contains("\"elements\"")
}

pub fn read_json(
    text: &str,
    name: String,
    warnings: &mut Vec<String>,
) -> Result<Network, ReadError> {
    #[derive(Default, serde::Deserialize)]
    #[serde(default)]
    struct Object {
        id: i64,
        lon: Option<f64>,
        lat: Option<f64>,
        nodes: Vec<i64>,
        /// A way can have its nodes' positions on itself.
        geometry: Vec<Option<Object>>,
        tags: std::collections::BTreeMap<String, String>,
        elements: Vec<Object>,
        members: Vec<Member>,
    }
    #[derive(Default, serde::Deserialize)]
    #[serde(default)]
    struct Member {
        r#type: String,
        role: String,
        r#ref: i64,
    }
    let mut extract = Extract::default();
    for object in serde_json::from_str::<Object>(text).map_err(ReadError::json)?.elements {
        let places = object
            .nodes
            .iter()
            .zip(&object.geometry)
            .filter_map(|(id, place)| Some((*id, place.as_ref()?)));
        for (id, place) in places.chain([(object.id, &object)]) {
            place.lon.zip(place.lat).map(|(lon, lat)| extract.node(id, lon, lat)).transpose()?;
        }
        let (first, mut tags) = (extract.members.len(), Tags::default());
        object.tags.into_iter().for_each(|(key, value)| tags.set(key.as_bytes(), || value));
        extract.members.extend(&object.nodes);
        extract.way(object.id, first, Some(&tags).filter(|_| !object.nodes.is_empty()));
        let mut relation = Relation::new(object.id);
        relation.tags = tags;
        for member in object.members {
            relation.member(member.r#type.as_bytes(), member.role.as_bytes(), member.r#ref);
        }
        extract.restrictions.extend(relation.restriction());
    }
    extract.network(name, warnings)
}

pub fn read_pbf(
    bytes: impl Read + Send,
    name: String,
    warnings: &mut Vec<String>,
) -> Result<Network, ReadError> {
    let mut extract = Extract::default();
    let damaged = |error: osmpbf::Error| Cause::Damaged(error.to_string());
    let read = (1..).zip(BlobReader::new(BufReader::with_capacity(1 << 16, bytes))).try_for_each(
        |(number, blob)| {
            let mut take = |blob: osmpbf::Result<osmpbf::Blob>| {
                let blob = blob.map_err(damaged)?;
                let BlobDecode::OsmData(block) = blob.decode().map_err(damaged)? else {
                    return Ok(());
                };
                block.elements().try_for_each(|element| take_element(&mut extract, element))
            };
            take(blob).map_err(|cause| cause.at(format_args!("block {number}")))
        },
    );
    let network = extract.network(name, warnings);
    despite(read, network, warnings)
}

fn take_element(extract: &mut Extract, element: Element) -> Result<(), Cause> {
    match element {
        Element::Node(node) if node.info().visible() => {
            _ = extract.node(node.id(), node.lon(), node.lat())?
        }
        Element::DenseNode(node) if node.info().is_none_or(|info| info.visible()) => {
            _ = extract.node(node.id(), node.lon(), node.lat())?
        }
        Element::Way(way) if way.info().visible() => {
            let (first, mut tags) = (extract.members.len(), Tags::default());
            way.tags().for_each(|(key, value)| tags.set(key.as_bytes(), || value.into()));
            extract.members.extend(way.refs());
            for (id, place) in way.refs().zip(way.node_locations()).filter(|_| tags.is_drivable()) {
                extract.node(id, place.lon(), place.lat())?;
            }
            extract.way(way.id(), first, Some(&tags));
        }
        Element::Relation(read) if read.info().visible() => {
            let mut relation = Relation::new(read.id());
            read.tags().for_each(|(key, value)| relation.tags.set(key.as_bytes(), || value.into()));
            // The library panics on a kind that it does not know, and has no way to ask first.
            let members = catch_unwind(AssertUnwindSafe(|| read.members().collect::<Vec<_>>()));
            for member in members
                .map_err(|_| Cause::Damaged("a relation has a member of no known kind".into()))?
            {
                let kind = match member.member_type {
                    RelMemberType::Node => "node",
                    RelMemberType::Way => "way",
                    RelMemberType::Relation => continue,
                };
                relation.member(
                    kind.as_bytes(),
                    member.role().unwrap_or_default().as_bytes(),
                    member.member_id,
                );
            }
            extract.restrictions.extend(relation.restriction());
        }
        _ => {}
    }
    Ok(())
}
