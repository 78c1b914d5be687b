//! From OpenDRIVE's roads and links to a network.

use std::collections::HashMap;
use std::sync::Arc;

use glam::DVec3;

use super::road::{ContactPoint, LinePoint, LinkEnd, RoadLink, RoadRecord};
use crate::formats::ReadError;
use crate::formats::maps::salvage::Skipped;
use crate::road::{
    Convention, Graph, Label, Lane, Network, Routing, Segment, Shape, SpeedLimits, Survey,
};

/// A road gets a control point about this often, at which a route can start or stop.
const SEGMENT_M: f64 = 40.0;

/// A road with its reference line, which has two points or more.
struct SampledRoad {
    record: RoadRecord,
    line: Vec<LinePoint>,
}

/// One end of one of the sampled roads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct RoadEnd {
    road: usize,
    is_last: bool,
}

impl RoadEnd {
    fn position(self, roads: &[SampledRoad]) -> DVec3 {
        let line = &roads[self.road].line;
        line[if self.is_last { line.len() - 1 } else { 0 }].position
    }
}

/// The sets of ends that meet, as a union-find. An end that is not in the map leads its set.
#[derive(Default)]
struct Joints(HashMap<RoadEnd, RoadEnd>);

impl Joints {
    fn new(roads: &[SampledRoad], links: &[RoadLink], warnings: &mut Vec<String>) -> Self {
        let by_id: HashMap<_, _> = roads
            .iter()
            .enumerate()
            .map(|(index, road)| (road.record.id.as_str(), index))
            .collect();
        // The ends that one side of a link may mean.
        let candidates = |end: &LinkEnd| {
            let road = *by_id.get(end.road_id.as_str())?;
            let first = RoadEnd { road, is_last: false };
            let last = RoadEnd { road, is_last: true };
            Some(match end.contact {
                Some(ContactPoint::Start) => vec![first],
                Some(ContactPoint::End) => vec![last],
                None => vec![first, last],
            })
        };
        let gap_m = |[a, b]: &[RoadEnd; 2]| a.position(roads).distance(b.position(roads));
        let mut joints = Self::default();
        let mut loose = Skipped::new("Links to roads that are not in the file");
        for RoadLink { from, to } in links {
            let Some((from_ends, to_ends)) = candidates(from).zip(candidates(to)) else {
                loose.add(format_args!("from {} to {}", from.road_id, to.road_id));
                continue;
            };
            let pairs = from_ends.iter().flat_map(|&a| to_ends.iter().map(move |&b| [a, b]));
            if let Some(nearest) = pairs.min_by(|a, b| gap_m(a).total_cmp(&gap_m(b))) {
                joints.join(nearest, roads);
            }
        }
        loose.warn(warnings);
        joints
    }

    fn join(&mut self, ends: [RoadEnd; 2], roads: &[SampledRoad]) {
        let mut leaders = ends.map(|end| self.leader(end));
        // The joint stands on the end of a road outside the junction.
        leaders.sort_by_key(|&end| (roads[end.road].record.in_junction, end));
        let [leader, follower] = leaders;
        if leader != follower {
            self.0.insert(follower, leader);
        }
    }

    /// The end that stands for all that meet at `end`.
    fn leader(&mut self, mut end: RoadEnd) -> RoadEnd {
        while let Some(&parent) = self.0.get(&end) {
            // Skipping a link keeps the chains short.
            if let Some(&grandparent) = self.0.get(&parent) {
                self.0.insert(end, grandparent);
            }
            end = parent;
        }
        end
    }
}

/// Makes a network of the roads that can be drawn.
pub fn build(
    records: Vec<RoadRecord>,
    links: &[RoadLink],
    name: String,
    warnings: &mut Vec<String>,
) -> Result<Network, ReadError> {
    let roads = sample(records, warnings);
    let mut joints = Joints::new(&roads, links, warnings);

    let mut graph = Graph::default();
    let mut joint_points = HashMap::new();
    for (index, road) in roads.iter().enumerate() {
        let [first, last] = [false, true].map(|is_last| {
            let joint = joints.leader(RoadEnd { road: index, is_last });
            let position = joint.position(&roads);
            *joint_points.entry(joint).or_insert_with(|| add_point(&mut graph, position))
        });
        add_road(&mut graph, road, first, last);
    }

    let keeping_left = roads.iter().filter(|road| road.record.keeps_left).count();
    let convention = Convention {
        y_north: true,
        survey: Survey::Lanes,
        lane: if 2 * keeping_left > roads.len() { Lane::Left } else { Lane::Right },
        ..Convention::metres(Routing::Shortest)
    };
    Ok(Network::new(name, graph, convention)?)
}

fn sample(records: Vec<RoadRecord>, warnings: &mut Vec<String>) -> Vec<SampledRoad> {
    let is_sound =
        |point: &LinePoint| Network::in_world(point.position).is_some() && point.width.is_valid();
    let mut roads = Vec::new();
    let mut skipped = Skipped::new("Left out roads with no line that can be drawn");
    for record in records {
        let line = record.sample();
        if line.len() > 1 && line.iter().all(is_sound) {
            roads.push(SampledRoad { record, line });
        } else {
            skipped.add(format_args!("road {}", record.id));
        }
    }
    skipped.warn(warnings);
    roads
}

fn add_point(graph: &mut Graph, position: DVec3) -> usize {
    let index = graph.points.len();
    graph.add_point((index + 1).to_string(), position);
    index
}

/// Adds a road as a row of segments from the point `first` to the point `last`.
fn add_road(graph: &mut Graph, road: &SampledRoad, first: usize, last: usize) {
    let SampledRoad { record, line } = road;
    let label = Arc::new(Label {
        name: record.name.clone(),
        traffic: record.lanes.traffic(record.keeps_left),
        speed_limits: SpeedLimits::both(record.speed_limit_kmh),
        ..Label::default()
    });
    let steps = line.len() - 1;
    let count = ((record.length_m() / SEGMENT_M).ceil() as usize).clamp(1, steps);
    let mut from = first;
    for part in 0..count {
        let end = (part + 1) * steps / count;
        let stretch = &line[part * steps / count..=end];
        let to = if end == steps { last } else { add_point(graph, line[end].position) };
        graph.add_segment(Segment {
            from,
            to,
            shape: Shape::Points(stretch.iter().map(|point| point.position).collect()),
            widths: stretch.iter().map(|point| point.width).collect(),
            label: Some(label.clone()),
        });
        from = to;
    }
}
