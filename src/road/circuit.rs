//! Finding the lap of a circuit that has a pit lane, or other side roads.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::graph::{Graph, Leg};
use super::roads::Road;
use super::route::Route;

/// A road is a circuit if one lap covers this share of it.
const MIN_SHARE_OF_ROAD: f64 = 0.6;
/// A road with more junctions than this is a town.
const MAX_JUNCTIONS: usize = 40;
/// The cosine of the sharpest turn that a lap takes at a junction.
const SHARPEST: f64 = 0.25;
/// The words by which maps name a pit lane, in the languages of the countries with most circuits.
const PIT_WORDS: [&str; 8] =
    ["pit", "pits", "pitlane", "pitstraat", "box", "boxes", "boxengasse", "stands"];

/// The lap that makes up most of a branching road, if it has one. It begins on its first stored segment.
pub fn circuit_lap(graph: &Graph, road: &Road) -> Option<Route> {
    let points = road.points.iter().copied();
    let junctions: Vec<_> = points.filter(|&point| graph.degree(point) > 2).collect();
    if junctions.len() > MAX_JUNCTIONS {
        return None;
    }
    let mut best = None;
    let mut best_m = MIN_SHARE_OF_ROAD * road.length_m;
    let starts = junctions.iter().flat_map(|&point| graph.exits(point));
    for first in starts.filter(|&leg| graph.allows(leg)) {
        let Some(lap) = lap_ahead(graph, first) else { continue };
        // Of a lap's two directions, which differ only by rounding, the stored one is kept.
        let bias_m = if lap.legs[0].backwards { 0.0 } else { 0.001 };
        let length_m = lap.length_m(graph) + bias_m;
        if length_m > best_m {
            best = Some(lap);
            best_m = length_m;
        }
    }
    best
}

/// The loop that a car ends up on if it keeps to the main road from `first`.
fn lap_ahead(graph: &Graph, first: Leg) -> Option<Route> {
    let mut legs = Vec::new();
    let mut place_of_leg = FxHashMap::default();
    let mut leg = first;
    while !place_of_leg.contains_key(&leg) {
        place_of_leg.insert(leg, legs.len());
        legs.push(leg);
        leg = main_exit(graph, leg)?;
    }
    let mut legs = legs.split_off(place_of_leg[&leg]);
    // A way that turns round in a loop at each end is driven twice, and is no lap.
    if legs.iter().any(|leg| place_of_leg.contains_key(&leg.reversed())) {
        return None;
    }
    let start = (0..legs.len()).min_by_key(|&place| legs[place].segment)?;
    legs.rotate_left(start);
    Some(Route { legs, closed: true, ..Route::default() })
}

/// How much an exit looks like the main road. Each field outranks those below it.
#[derive(PartialEq, PartialOrd)]
struct Likeness {
    is_not_pit_lane: bool,
    has_same_label: bool,
    /// It is stored next to the segment before it, as the segments of one line of a map are.
    is_same_line: bool,
    /// The cosine of the turn onto it.
    straightness: f64,
}

/// The legal leg that the road goes on by after `leg`.
fn main_exit(graph: &Graph, leg: Leg) -> Option<Leg> {
    let point = graph.end_of(leg);
    let arriving = -graph.heading(leg.reversed());
    let is_bend = graph.degree(point) == 2;
    let label = |leg: Leg| graph.segments[leg.segment].label.as_deref();
    let likeness = |exit: Leg| Likeness {
        is_not_pit_lane: !label(exit).is_some_and(|label| is_pit_lane(&label.name)),
        has_same_label: label(exit) == label(leg),
        is_same_line: exit.segment.abs_diff(leg.segment) == 1,
        straightness: graph.heading(exit).dot(arriving),
    };
    graph
        .exits(point)
        .filter(|&exit| exit != leg.reversed() && graph.allows(exit))
        .map(|exit| (exit, likeness(exit)))
        .filter(|(_, likeness)| {
            is_bend || likeness.is_same_line || likeness.straightness > SHARPEST
        })
        .max_by(|(_, a), (_, b)| a.partial_cmp(b).unwrap_or(Ordering::Equal))
        .map(|(exit, _)| exit)
}

fn is_pit_lane(name: &str) -> bool {
    let has_any = |wanted: &[&str]| {
        let mut words = name.split(|letter: char| !letter.is_alphabetic());
        words.any(|word| wanted.iter().any(|wanted| word.eq_ignore_ascii_case(wanted)))
    };
    // The pit straight is the track beside the pit lane.
    has_any(&PIT_WORDS) && !has_any(&["straight"])
}
