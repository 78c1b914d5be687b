//! Joining the lines of a map into a network.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::flatten::flatten;
use super::node::{Ground, Node, cut_to_lap};
use crate::formats::{Cause, ReadError};
use crate::road::{
    Convention, Graph, HeightSpikes, Label, Network, Routing, Segment, Shape, Survey, TurnRule,
    mend_height_spikes,
};

const MAX_POINTS: usize = 10_000_000;
/// A lap that runs on by less than this loses nothing worth a warning.
const NOTABLE_OVERRUN_M: f64 = 20.0;

/// A line whose nodes are keyed by their places, so that it meets others where they share one.
pub(super) struct Line {
    pub nodes: Vec<Node>,
    pub label: Arc<Label>,
}

impl Line {
    /// Lets it meet other lines, and itself, only at its ends.
    pub fn meet_only_at_ends(&mut self) {
        if let [_, inner @ .., _] = &mut self.nodes[..] {
            for node in inner {
                node.key = None;
            }
        }
    }

    fn keys(&self) -> impl Iterator<Item = i64> {
        self.nodes.iter().filter_map(|node| node.key)
    }
}

/// Refuses a file whose roads have so many points.
pub(super) fn check_point_count(count: usize) -> Result<(), Cause> {
    if count > MAX_POINTS {
        let why = format!("its roads have over {MAX_POINTS} points, which is the limit");
        return Err(Cause::Impossible(why));
    }
    Ok(())
}

/// Gathers lines into a graph. It holds its points as the file has them until it is finished.
#[derive(Default)]
pub struct Builder {
    graph: Graph,
    point_by_key: FxHashMap<i64, usize>,
    any_width: bool,
    keys_are_ids: bool,
    ground: Ground,
    spikes: HeightSpikes,
    /// The length that laps ran on over their starts.
    overrun_m: f64,
}

impl Builder {
    pub(super) fn on(ground: Ground) -> Self {
        Self { ground, ..Self::default() }
    }

    /// For a file whose keys are its own ids, and so name the points.
    pub(super) fn with_keys_as_ids() -> Self {
        Self { keys_are_ids: true, ..Self::default() }
    }

    /// Adds a line. If it is `closed`, its last node is joined to its first.
    pub fn add(&mut self, nodes: &[Node], label: &Arc<Label>, closed: bool) -> Result<(), Cause> {
        check_point_count(self.graph.points.len() + nodes.len())?;
        let mut nodes = nodes.to_vec();
        nodes.dedup_by(|next, kept| next.place == kept.place && next.key == kept.key);
        if nodes.len() < 2 {
            return Ok(());
        }
        let heights_m = self.heights_m(&nodes);
        let mut points = Vec::with_capacity(nodes.len() + 1);
        for (node, height_m) in nodes.iter().zip(heights_m) {
            self.any_width |= node.width.is_some();
            points.push((self.point_for(node, height_m), node.width.unwrap_or_default()));
        }
        if closed {
            points.push(points[0]);
        }
        for &[(from, first), (to, second)] in points.array_windows() {
            if from == to {
                continue;
            }
            let widths = if first == second { vec![first] } else { vec![first, second] };
            // The shape is filled in once the points have their places on the map.
            let shape = Shape::Points(Vec::new());
            self.graph.add_segment(Segment { from, to, shape, widths, label: Some(label.clone()) });
        }
        Ok(())
    }

    /// Adds a line that meets no other, as a loop if it is a lap.
    pub(super) fn add_lone(&mut self, mut line: Line) -> Result<(), Cause> {
        let Some(overrun_m) = cut_to_lap(&mut line.nodes, self.ground) else {
            return self.add(&line.nodes, &line.label, false);
        };
        self.overrun_m += overrun_m;
        // A circuit that crosses itself does so by a bridge, even if it has a position twice.
        for node in &mut line.nodes {
            node.key = None;
        }
        self.add(&line.nodes, &line.label, true)
    }

    /// Adds all the lines of a file.
    pub(super) fn add_all(&mut self, mut lines: Vec<Line>) -> Result<(), Cause> {
        // A line by itself is a course to drive from end to end, and has no junctions.
        if let [only] = &mut lines[..] {
            only.meet_only_at_ends();
        }
        let mut first_line_by_key = FxHashMap::default();
        let mut meeting = FxHashSet::default();
        for (index, line) in lines.iter().enumerate() {
            for key in line.keys() {
                let first = *first_line_by_key.entry(key).or_insert(index);
                if first != index {
                    meeting.extend([first, index]);
                }
            }
        }
        drop(first_line_by_key);
        for (index, line) in lines.into_iter().enumerate() {
            if meeting.contains(&index) {
                self.add(&line.nodes, &line.label, false)?;
            } else {
                self.add_lone(line)?;
            }
        }
        Ok(())
    }

    /// The height of each node. A missing one is the last one known, and a spike is mended.
    fn heights_m(&mut self, nodes: &[Node]) -> Vec<f64> {
        let Some(mut height_m) = nodes.iter().find_map(Node::known_height_m) else {
            return vec![0.0; nodes.len()];
        };
        let mut heights_m = Vec::with_capacity(nodes.len());
        let mut along_m = Vec::with_capacity(nodes.len());
        let mut before = self.ground.in_metres(nodes[0].place);
        for node in nodes {
            let here = self.ground.in_metres(node.place);
            along_m.push(along_m.last().unwrap_or(&0.0) + before.distance(here));
            before = here;
            height_m = node.known_height_m().unwrap_or(height_m);
            heights_m.push(height_m);
        }
        self.spikes.include(mend_height_spikes(&along_m, &mut heights_m, Survey::Gps));
        heights_m
    }

    /// The point that has the node's key, or else a new one.
    fn point_for(&mut self, node: &Node, height_m: f64) -> usize {
        let next = self.graph.points.len();
        let point = node.key.map_or(next, |key| *self.point_by_key.entry(key).or_insert(next));
        if point == next {
            let id = node.key.filter(|_| self.keys_are_ids).unwrap_or(next as i64 + 1);
            self.graph.add_point(id.to_string(), node.place.extend(height_m));
        }
        point
    }

    /// Adds a rule for the turn through the nodes with these keys, if the roads have that turn.
    pub(super) fn add_turn(&mut self, keys: &[i64], only: bool) {
        let points: Option<Vec<_>> =
            keys.iter().map(|key| self.point_by_key.get(key).copied()).collect();
        let Some(points) = points else { return };
        let rule = TurnRule { points, only };
        if rule.fits(&self.graph) {
            self.graph.turns.push(rule);
        }
    }

    /// Makes the network.
    pub fn finish(
        self,
        name: String,
        survey: Survey,
        warnings: &mut Vec<String>,
    ) -> Result<Network, ReadError> {
        if let Some(warning) = self.spikes.warning() {
            warnings.push(warning);
        }
        if self.overrun_m > NOTABLE_OVERRUN_M {
            let overrun_m = self.overrun_m;
            warnings.push(format!("Left out {overrun_m:.0} m that run on over the start of a lap"));
        }
        let mut graph = self.graph;
        let mut anchors = Vec::new();
        if self.ground == Ground::Globe {
            anchors = flatten(&mut graph, warnings)?;
        } else {
            for point in &mut graph.points {
                point.position.y *= -1.0;
            }
        }
        if graph.points.iter().any(|point| Network::in_world(point.position).is_none()) {
            let limit_km = Network::MAX_COORDINATE_M / 1e3;
            let why = format!("it reaches over {limit_km} km from the origin");
            return Err(Cause::Impossible(why).into());
        }
        for segment in &mut graph.segments {
            let ends = [segment.from, segment.to].map(|point| graph.points[point].position);
            segment.shape = Shape::Points(ends.into());
        }
        let convention = Convention {
            y_north: true,
            survey,
            widths_assumed: !self.any_width,
            ..Convention::metres(Routing::Shortest)
        };
        let mut network = Network::new(name, graph, convention)?;
        network.anchors = anchors;
        Ok(network)
    }
}
