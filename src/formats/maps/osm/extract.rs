//! The part of an OpenStreetMap file that matters to a car, and the network that it makes.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::restriction::{Relation, Restriction, Street};
use crate::formats::maps::lines::Builder;
use crate::formats::maps::node::Node;
use crate::formats::maps::salvage::Skipped;
use crate::formats::maps::tags::Tags;
use crate::formats::{Cause, ReadError};
use crate::road::{Label, Network, Survey, Width};

/// This counts nodes of any kind, since a node does not say whether a road uses it.
const MAX_NODES: usize = 60_000_000;
/// Positions are kept in the format's own unit, so that a node takes 16 bytes.
const UNITS_PER_DEGREE: f64 = 1e7;
/// The id of a way that the file gives none for.
pub const NO_ID: i64 = 0;

struct PackedNode {
    id: i64,
    lon: i32,
    lat: i32,
}

/// A way that cars may use.
struct Way {
    id: i64,
    /// Where its nodes' ids are in [`Extract::way_nodes`].
    nodes: Range<usize>,
    label: Arc<Label>,
    width: Option<Width>,
}

/// What has been read of a file so far.
pub struct Extract {
    nodes: Vec<PackedNode>,
    /// The node ids of all the ways, one way after another.
    way_nodes: Vec<i64>,
    ways: Vec<Way>,
    restrictions: Vec<Restriction>,
    unknown_limits: Skipped,
    has_lanelets: bool,
}

impl Extract {
    pub fn new() -> Self {
        Self {
            nodes: Vec::new(),
            way_nodes: Vec::new(),
            ways: Vec::new(),
            restrictions: Vec::new(),
            unknown_limits: Tags::unknown_limits(),
            has_lanelets: false,
        }
    }

    /// Adds a node if it is on the globe, and says whether it is.
    pub fn add_node(&mut self, id: i64, lon: f64, lat: f64) -> Result<bool, Cause> {
        if self.nodes.len() == MAX_NODES {
            return Err(Cause::Impossible(format!(
                "it has over {MAX_NODES} nodes, which is the limit; cut out a smaller area"
            )));
        }
        let on_globe = lon.abs() <= 180.0 && lat.abs() <= 90.0;
        if on_globe {
            let packed = |degrees: f64| (degrees * UNITS_PER_DEGREE).round() as i32;
            self.nodes.push(PackedNode { id, lon: packed(lon), lat: packed(lat) });
        }
        Ok(on_globe)
    }

    /// Adds a way if it is for cars.
    pub fn add_way(&mut self, id: i64, nodes: impl IntoIterator<Item = i64>, tags: &Tags) {
        if !tags.is_drivable() {
            return;
        }
        if let Some(limit) = tags.unknown_limit() {
            self.unknown_limits.add(format_args!("`{limit}` on way {id}"));
        }
        let first = self.way_nodes.len();
        self.way_nodes.extend(nodes);
        let nodes = first..self.way_nodes.len();
        self.ways.push(Way { id, nodes, label: tags.label().into(), width: tags.width() });
    }

    /// Adds a relation if it restricts a car's turn.
    pub fn add_relation(&mut self, relation: Relation) {
        self.has_lanelets |= relation.tags.is_lanelet();
        if let Some(restriction) = relation.into_restriction() {
            self.restrictions.push(restriction);
        }
    }

    pub fn into_network(
        mut self,
        name: String,
        warnings: &mut Vec<String>,
    ) -> Result<Network, ReadError> {
        if self.ways.is_empty() {
            return Err(self.why_no_road().into());
        }
        self.nodes.sort_by_key(|node| node.id);
        // Overpass repeats what two of its queries both found.
        let mut seen = FxHashSet::default();
        self.ways.retain(|way| way.id == NO_ID || seen.insert(way.id));

        let mut builder = self.join_ways(warnings)?;
        self.add_turns(&mut builder, warnings);
        self.unknown_limits.warn(warnings);
        // The nodes take much memory, which the network is about to need.
        drop(self);
        builder.finish(name, Survey::Map, warnings)
    }

    fn why_no_road(&self) -> Cause {
        if self.has_lanelets {
            let why = "it is a Lanelet2 map, whose lanes are not read; \
                       export it as OpenDRIVE, or a lane's centre line as a table of points";
            Cause::WrongKind { wanted: "an OpenStreetMap road", why: why.into() }
        } else {
            Cause::NoRoad("no way in it has a `highway` tag for cars".into())
        }
    }

    /// The node with an id, once the nodes are sorted.
    fn node(&self, id: i64, width: Option<Width>) -> Option<Node> {
        let index = self.nodes.binary_search_by_key(&id, |node| node.id).ok()?;
        let PackedNode { lon, lat, .. } = self.nodes[index];
        let degrees = |packed: i32| f64::from(packed) / UNITS_PER_DEGREE;
        Some(Node { key: Some(id), width, ..Node::at(degrees(lon), degrees(lat))? })
    }

    fn nodes_of(&self, way: &Way) -> &[i64] {
        &self.way_nodes[way.nodes.clone()]
    }

    fn join_ways(&self, warnings: &mut Vec<String>) -> Result<Builder, Cause> {
        let mut builder = Builder::with_keys_as_ids();
        let mut clipped =
            Skipped::new("Ways that are clipped, where their nodes are not in the file");
        for way in &self.ways {
            let nodes: Vec<_> =
                self.nodes_of(way).iter().map(|&id| self.node(id, way.width)).collect();
            if nodes.iter().any(Option::is_none) {
                clipped.add(format_args!("way {}", way.id));
            }
            for piece in nodes.split(Option::is_none) {
                let piece: Vec<_> = piece.iter().flatten().copied().collect();
                builder.add(&piece, &way.label, false)?;
            }
        }
        clipped.warn(warnings);
        Ok(builder)
    }

    fn add_turns(&self, builder: &mut Builder, warnings: &mut Vec<String>) {
        let mut unclear =
            Skipped::new("Left out turn restrictions whose ways do not lead into each other");
        let ways: FxHashMap<_, _> = self.ways.iter().map(|way| (way.id, way)).collect();
        let street = |id| {
            let way = ways.get(&id)?;
            Some(Street { nodes: self.nodes_of(way), traffic: way.label.traffic })
        };
        for restriction in &self.restrictions {
            let Some(turns) = restriction.turns(street) else { continue };
            if turns.is_empty() {
                unclear.add(format_args!("relation {}", restriction.id));
            }
            for nodes in turns {
                builder.add_turn(&nodes, restriction.only);
            }
        }
        unclear.warn(warnings);
    }
}
