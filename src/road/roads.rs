//! Sorting a graph's segments into separate roads, each with a name.

use std::collections::HashSet;

use super::convention::Survey;
use super::graph::Graph;
use super::label::RoadKind;
use super::limits::{MAX_ROUTE_M, NetworkError};
use super::polyline::length_on_map_m;

/// A set of segments that are joined to each other.
#[derive(Clone, Debug, PartialEq)]
pub struct Road {
    /// No two roads of a network have the same name, in any case.
    pub name: String,
    pub kind: RoadKind,
    /// The id of its first control point, which stays when names change.
    pub id: String,
    /// The indices of its control points, in rising order.
    pub points: Vec<usize>,
    /// The indices of its segments, in rising order.
    pub segments: Vec<usize>,
    /// The length of all its segments together.
    pub length_m: f64,
    /// It has no dead end.
    pub closed: bool,
    /// More than two ways meet somewhere on it.
    pub branches: bool,
    /// The control point where a run starts when no start is given: its first dead end, else its first point.
    pub assumed_start: usize,
}

impl Road {
    /// The road through the points of one connected part. Its name may be empty.
    fn new(graph: &Graph, points: Vec<usize>, survey: Survey) -> Result<Self, NetworkError> {
        let mut segments = Vec::new();
        for &point in &points {
            let meeting = graph.points[point].segments.iter();
            segments.extend(meeting.filter(|&&segment| graph.segments[segment].from == point));
        }
        segments.sort_unstable();

        let mut length_m = 0.0;
        for &segment in &segments {
            // A map's lengths are as seen from above, since its heights are too noisy to count.
            let segment_m = if survey.is_exact() {
                graph.segment_length_m(segment)
            } else {
                length_on_map_m(&graph.trace(segment))
            };
            if !(..=MAX_ROUTE_M).contains(&segment_m) {
                return Err(NetworkError::TooFar(segment_m));
            }
            length_m += segment_m;
        }

        let branches = points.iter().any(|&point| graph.degree(point) > 2);
        let dead_end = points.iter().copied().find(|&point| graph.degree(point) == 1);
        let label = segments.iter().find_map(|&segment| graph.segments[segment].label.as_deref());
        let label = label.cloned().unwrap_or_default();
        // On a map, a network is not the one street that comes first in it.
        let is_street_network = branches && matches!(survey, Survey::Map | Survey::Lanes);
        Ok(Self {
            name: if is_street_network { String::new() } else { label.name },
            kind: label.kind,
            id: graph.points[points[0]].id.clone(),
            length_m,
            closed: dead_end.is_none(),
            branches,
            assumed_start: dead_end.unwrap_or(points[0]),
            points,
            segments,
        })
    }
}

/// The roads of a graph, in the order of their first points. One that is alone and unnamed takes `file_name`.
pub fn separate_roads(
    graph: &Graph,
    file_name: &str,
    survey: Survey,
) -> Result<Vec<Road>, NetworkError> {
    let roads = graph.parts().into_iter().map(|points| Road::new(graph, points, survey));
    let mut roads = roads.collect::<Result<Vec<_>, _>>()?;
    let alone = roads.len() == 1;
    let mut taken = HashSet::new();
    for (number, road) in (1..).zip(&mut roads) {
        if road.name.is_empty() {
            road.name = if alone { file_name.into() } else { format!("Road {number}") };
        }
        while !taken.insert(road.name.to_lowercase()) {
            road.name += &format!(" ({number})");
        }
    }
    Ok(roads)
}
