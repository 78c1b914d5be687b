//! From lines on the globe to a network on a flat map.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use rustc_hash::FxHashMap;

use crate::formats::{Cause, ReadError};
use crate::road::{
    Anchor, Convention, Graph, Label, Network, Routing, Segment, Shape, Survey, TurnRule, Width,
    in_space,
};

/// Roads whose middles are further apart than this get maps of their own.
const ONE_MAP_M: f64 = 200_000.0;
const MAX_MAPS: usize = 1000;
/// This far from a map's centre, its lengths are 1% too long.
const TRUE_WITHIN_M: f64 = 1_270_000.0;
const MAX_POINTS: usize = 10_000_000;

#[derive(Clone, Copy)]
pub struct Node {
    /// The longitude and latitude in degrees, or else east and north in metres.
    pub place: DVec2,
    pub height_m: Option<f64>,
    /// Nodes with the same key are one point, at which their lines meet.
    pub key: Option<i64>,
    /// `None` is assumed.
    pub width: Option<Width>,
}

impl Node {
    /// `None` if it is not on the globe.
    pub fn at(lon: f64, lat: f64) -> Option<Self> {
        let on_globe = lat.abs() <= 90.0 && (-180.0..=360.0).contains(&lon);
        on_globe.then_some(Self {
            place: DVec2::new(lon, lat),
            height_m: None,
            key: None,
            width: None,
        })
    }
}

/// It holds its points as the file has them until it is finished.
#[derive(Default)]
pub struct Builder {
    graph: Graph,
    by_key: FxHashMap<i64, usize>,
    any_width: bool,
    /// The keys are the file's own ids, and name the points.
    pub keys_are_ids: bool,
}

impl Builder {
    pub fn add(&mut self, nodes: &[Node], label: &Arc<Label>, closed: bool) -> Result<(), Cause> {
        if self.graph.points.len() + nodes.len() > MAX_POINTS {
            return Err(Cause::Impossible(format!(
                "its roads have over {MAX_POINTS} points, which is the limit"
            )));
        }
        let mut nodes = nodes.to_vec();
        nodes.dedup_by(|next, kept| next.place == kept.place && next.key == kept.key);
        if nodes.len() < 2 {
            return Ok(());
        }
        // A missing height is the last one known.
        let known = |node: &Node| node.height_m.filter(|height_m| height_m.abs() < 1e5);
        let mut height_m = nodes.iter().find_map(known).unwrap_or(0.0);
        let mut points = Vec::with_capacity(nodes.len() + 1);
        for node in &nodes {
            height_m = known(node).unwrap_or(height_m);
            self.any_width |= node.width.is_some();
            let next = self.graph.points.len();
            let point = node.key.map_or(next, |key| *self.by_key.entry(key).or_insert(next));
            if point == next {
                let id = node.key.filter(|_| self.keys_are_ids).unwrap_or(next as i64 + 1);
                self.graph.add_point(id.to_string(), node.place.extend(height_m));
            }
            points.push((point, node.width.unwrap_or_default()));
        }
        points.extend(closed.then_some(points[0]));
        for &[(from, first), (to, second)] in
            points.array_windows().filter(|[from, to]| from.0 != to.0)
        {
            let widths = if first == second { vec![first] } else { vec![first, second] };
            self.graph.add_segment(Segment {
                from,
                to,
                shape: Shape::Points(Vec::new()),
                widths,
                label: Some(label.clone()),
            });
        }
        Ok(())
    }

    /// Through the nodes with these keys. It is left out if the roads so far do not have that turn.
    pub fn add_turn(&mut self, keys: &[i64], only: bool) {
        let points = keys.iter().map(|key| self.by_key.get(key).copied()).collect::<Option<_>>();
        let rule = points.map(|points| TurnRule { points, only });
        self.graph.turns.extend(rule.filter(|rule| rule.fits(&self.graph)));
    }

    /// `on_globe` says that the places are in degrees.
    pub fn finish(
        self,
        name: String,
        survey: Survey,
        on_globe: bool,
        warnings: &mut Vec<String>,
    ) -> Result<Network, ReadError> {
        let mut graph = self.graph;
        let anchors = if on_globe {
            flatten(&mut graph, warnings)?
        } else {
            graph.points.iter_mut().for_each(|point| point.position.y *= -1.0);
            Vec::new()
        };
        if graph.points.iter().any(|point| Network::in_world(point.position).is_none()) {
            return Err(Cause::Impossible(format!(
                "it reaches over {} km from the origin",
                Network::MAX_COORDINATE_M / 1e3
            ))
            .into());
        }
        for segment in &mut graph.segments {
            segment.shape = Shape::Points(vec![
                graph.points[segment.from].position,
                graph.points[segment.to].position,
            ]);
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

/// Roads that are near each other share a map. The maps are laid out in rows, since no one map could hold them truly.
fn flatten(graph: &mut Graph, warnings: &mut Vec<String>) -> Result<Vec<Anchor>, Cause> {
    let in_space: Vec<_> =
        graph.points.iter().map(|point| in_space(point.position.truncate())).collect();
    let mut maps: Vec<(DVec3, Vec<usize>)> = Vec::new();
    for part in graph.parts() {
        let middle = part.iter().map(|&point| in_space[point]).sum::<DVec3>() / part.len() as f64;
        match maps.iter().position(|(first, _)| first.distance(middle) < ONE_MAP_M) {
            Some(map) => maps[map].1.extend(part),
            None if maps.len() == MAX_MAPS => {
                return Err(Cause::Impossible(format!(
                    "its roads lie in over {MAX_MAPS} places that are far apart"
                )));
            }
            None => maps.push((middle, part)),
        }
    }
    let (mut anchors, mut reach_m) = (Vec::new(), 0.0_f64);
    for (_, points) in &maps {
        let [low, high] = points.iter().fold([DVec3::MAX, DVec3::MIN], |[low, high], &point| {
            [low.min(in_space[point]), high.max(in_space[point])]
        });
        let anchor = Anchor::over(low.midpoint(high));
        reach_m = points
            .iter()
            .map(|&point| anchor.flatten(in_space[point]).abs().max_element())
            .fold(reach_m, f64::max);
        anchors.push(anchor);
    }
    let columns = (1.5 * maps.len() as f64).sqrt().ceil() as usize;
    for (number, (anchor, (_, points))) in anchors.iter_mut().zip(&maps).enumerate() {
        anchor.shift_m =
            DVec2::new((number % columns) as f64, (number / columns) as f64) * 2.2 * reach_m;
        for &point in points {
            let position = &mut graph.points[point].position;
            *position = anchor.flatten(in_space[point]).extend(position.z);
        }
    }
    if maps.len() > 1 {
        warnings.push(format!(
            "Its roads lie in {} places that are far apart, and are shown side by side",
            maps.len()
        ));
    }
    if reach_m > TRUE_WITHIN_M {
        warnings.push(format!(
            "A road reaches {:.0} km from its middle, and lengths at its ends are over 1% too long",
            reach_m / 1e3
        ));
    }
    Ok(anchors)
}

/// Whether a recorded track comes back to where it began, and in line. Its last node is dropped if it repeats the first.
pub fn close_if_a_lap(nodes: &mut Vec<Node>) -> bool {
    let at = |index: usize| in_space(nodes[index].place);
    let Some(last) = nodes.len().checked_sub(1).filter(|&last| last >= 3) else { return false };
    let gap_m = at(0).distance(at(last));
    let clear_of = |end: usize, mut others: Box<dyn Iterator<Item = usize>>| {
        others.find(|&index| at(index).distance(at(end)) > 20.0_f64.max(2.0 * gap_m))
    };
    let Some((next, before)) =
        clear_of(0, Box::new(1..last)).zip(clear_of(last, Box::new((1..last).rev())))
    else {
        return false;
    };
    let (leaving, arriving) = ((at(next) - at(0)).normalize(), (at(last) - at(before)).normalize());
    // A lap that runs on past its start would have to double back to close.
    let closes = gap_m < 0.5
        || (gap_m < 15.0 && leaving.dot(arriving) > 0.5 && (at(0) - at(last)).dot(arriving) > 0.0);
    nodes.truncate(last + usize::from(gap_m >= 0.5));
    closes
}
