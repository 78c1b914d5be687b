//! Shortest legal routes, by Dijkstra's method over legs. With legs and not points as its states it
//! can refuse a turn that doubles back.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec2;

use super::{Graph, Leg, Route};

/// The cosine of the sharpest turn that is taken if there is any other way: 135°.
const SHARPEST: f32 = -0.7;
const NONE: u32 = u32::MAX;
/// The search for a long route tries as many starts as keep it within so many legs in all.
const LEGS_TO_SEARCH: usize = 1_000_000;

/// A leg is numbered twice its segment, and one more if it is backwards.
#[derive(Clone, Copy, Debug)]
struct Way {
    to: u32,
    length_cm: u32,
    /// The heading at its start. That at its end is the opposite of its reverse's.
    leaving: Vec2,
    legal: bool,
}

/// A graph as routing needs it.
#[derive(Debug)]
pub struct Signposts {
    ways: Vec<Way>,
    /// The legs that leave each point, one point after another, and where each point's begin.
    exits: Vec<u32>,
    first_exit: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Rules {
    sharp_turns: bool,
    /// The search runs against the traffic, to find where a route could start.
    backward: bool,
}

/// For each leg: the distance to its end, and the leg before it.
struct Tree {
    reached: Vec<[u32; 2]>,
    /// The last leg by which any point was first reached.
    furthest: u32,
}

impl Tree {
    fn legs_to(&self, last: u32) -> Vec<u32> {
        let before =
            |&leg: &u32| Some(self.reached[leg as usize][1]).filter(|&before| before != NONE);
        let mut legs: Vec<_> = std::iter::successors(Some(last), before).collect();
        legs.reverse();
        legs
    }
}

fn route_of(legs: impl IntoIterator<Item = u32>, closed: bool) -> Route {
    Route {
        legs: legs
            .into_iter()
            .map(|leg| Leg { segment: leg as usize / 2, backwards: leg % 2 == 1 })
            .collect(),
        closed,
    }
}

impl Signposts {
    pub(super) fn new(graph: &Graph) -> Self {
        let way = |number: usize| {
            let leg = Leg { segment: number / 2, backwards: number % 2 == 1 };
            Way {
                to: graph.ends(leg).1 as u32,
                length_cm: (graph.segment_length_m(leg.segment) * 100.0).ceil().max(1.0) as u32,
                leaving: graph.heading(leg).as_vec2(),
                legal: graph.segments[leg.segment].traffic().allows(leg.backwards),
            }
        };
        let (mut exits, mut first_exit) = (Vec::new(), vec![0]);
        for (number, point) in graph.points.iter().enumerate() {
            for &index in &point.segments {
                let segment = &graph.segments[index];
                exits.extend(
                    [segment.from, segment.to]
                        .into_iter()
                        .zip(2 * index as u32..)
                        .filter(|&(end, _)| end == number)
                        .map(|(_, leg)| leg),
                );
            }
            first_exit.push(exits.len() as u32);
        }
        Self { ways: (0..2 * graph.segments.len()).map(way).collect(), exits, first_exit }
    }

    fn exits(&self, point: u32) -> &[u32] {
        &self.exits
            [self.first_exit[point as usize] as usize..self.first_exit[point as usize + 1] as usize]
    }

    /// The legs that may be taken from a point, having come by `before`.
    fn onward(&self, point: u32, before: u32, rules: Rules) -> impl Iterator<Item = u32> {
        let exits = self.exits(point);
        exits.iter().copied().filter(move |&leg| {
            // With no choice of ways, a sharp turn is just a bend in the road.
            let gentle = || {
                exits.len() == 2
                    || -self.ways[before as usize ^ 1].leaving.dot(self.ways[leg as usize].leaving)
                        > SHARPEST
            };
            self.ways[leg as usize ^ usize::from(rules.backward)].legal
                && (before == NONE || rules.sharp_turns || (leg != before ^ 1 && gentle()))
        })
    }

    /// From legs with the distances to their starts, until `enough` says so of a leg that is settled.
    fn search(
        &self,
        seeds: impl Iterator<Item = (u32, u32)>,
        rules: Rules,
        mut enough: impl FnMut(u32) -> bool,
    ) -> Tree {
        let mut tree = Tree { reached: vec![[NONE; 2]; self.ways.len()], furthest: NONE };
        let (mut queue, mut seen) = (BinaryHeap::new(), vec![false; self.first_exit.len()]);
        let mut offer = |queue: &mut BinaryHeap<_>, leg: u32, start_cm: u32, before: u32| {
            let end_cm = start_cm.saturating_add(self.ways[leg as usize].length_cm);
            let shorter = end_cm < tree.reached[leg as usize][0];
            if shorter {
                tree.reached[leg as usize] = [end_cm, before];
                queue.push(Reverse(u64::from(end_cm) << 32 | u64::from(leg)));
            }
        };
        for (leg, start_cm) in seeds {
            seen[self.ways[leg as usize ^ 1].to as usize] = true;
            offer(&mut queue, leg, start_cm, NONE);
        }
        while let Some(Reverse(entry)) = queue.pop() {
            let (end_cm, leg) = ((entry >> 32) as u32, entry as u32);
            let point = self.ways[leg as usize].to;
            if !std::mem::replace(&mut seen[point as usize], true) {
                tree.furthest = leg;
            }
            if enough(leg) {
                break;
            }
            self.onward(point, leg, rules).for_each(|next| offer(&mut queue, next, end_cm, leg));
        }
        tree
    }

    /// Through two or more points in turn. The error is the stop that cannot be reached.
    pub fn through(&self, stops: &[usize], sharp_if_need_be: bool) -> Result<Route, usize> {
        let with = |sharp_turns| self.through_by(stops, Rules { sharp_turns, backward: false });
        with(false).or_else(|stop| if sharp_if_need_be { with(true) } else { Err(stop) })
    }

    fn through_by(&self, stops: &[usize], rules: Rules) -> Result<Route, usize> {
        // Each way of arriving at the last stop, with the distance so far and all its legs.
        let mut arrivals = vec![(0, Vec::<u32>::new())];
        for (number, &[from, to]) in
            (1..).zip(stops.array_windows()).filter(|(_, [from, to])| from != to)
        {
            let last_of = |legs: &Vec<u32>| legs.last().copied().unwrap_or(NONE);
            let seeds = arrivals.iter().flat_map(|(so_far_cm, legs)| {
                self.onward(from as u32, last_of(legs), rules).map(|leg| (leg, *so_far_cm))
            });
            let entries: Vec<_> = self
                .exits(to as u32)
                .iter()
                .map(|leg| leg ^ 1)
                .filter(|&leg| self.ways[leg as usize].legal)
                .collect();
            let mut wanted = if number + 1 == stops.len() { 1 } else { entries.len() };
            let tree = self.search(seeds, rules, |leg| {
                wanted -= usize::from(self.ways[leg as usize].to == to as u32 && wanted > 0);
                wanted == 0
            });
            let arrival = |&entry: &u32| {
                let legs = tree.legs_to(entry);
                let (_, before) = arrivals.iter().find(|(_, before)| {
                    self.onward(from as u32, last_of(before), rules).any(|leg| leg == legs[0])
                })?;
                Some((tree.reached[entry as usize][0], [&before[..], &legs].concat()))
            };
            let mut next: Vec<_> = entries
                .iter()
                .filter(|&&entry| tree.reached[entry as usize][0] != NONE)
                .filter_map(arrival)
                .collect();
            next.sort();
            arrivals = Some(next).filter(|next| !next.is_empty()).ok_or(number)?;
        }
        let legs = arrivals.swap_remove(0).1;
        let closed = stops.first() == stops.last() && !legs.is_empty();
        Ok(route_of(legs, closed))
    }

    /// The shortest route to the point that is furthest by road, and its length.
    fn furthest(
        &self,
        first: impl Iterator<Item = u32>,
        backward: bool,
    ) -> Option<(u32, Vec<u32>)> {
        let tree =
            self.search(first.map(|leg| (leg, 0)), Rules { sharp_turns: false, backward }, |_| {
                false
            });
        (tree.furthest != NONE)
            .then(|| (tree.reached[tree.furthest as usize][0], tree.legs_to(tree.furthest)))
    }

    /// The longest of the shortest routes that begin with a leg.
    pub fn furthest_along(&self, leg: Leg) -> Route {
        let first = 2 * leg.segment as u32 + u32::from(leg.backwards);
        self.furthest([first].into_iter(), false)
            .map_or_else(Route::default, |(_, legs)| route_of(legs, false))
    }

    /// The longest of the shortest routes from a point.
    pub fn furthest_from(&self, point: usize) -> Route {
        let first = self.onward(point as u32, NONE, Rules { sharp_turns: false, backward: false });
        self.furthest(first, false).map_or_else(Route::default, |(_, legs)| route_of(legs, false))
    }

    /// A long shortest route among some points. It goes out to the furthest
    /// point and from there to the furthest back, from every start on a small network and from a few on a large one.
    pub fn long_route(&self, points: &[usize]) -> Route {
        let from = |point: u32, backward| {
            self.furthest(
                self.onward(point, NONE, Rules { sharp_turns: false, backward }),
                backward,
            )
        };
        let starts = (LEGS_TO_SEARCH / (2 * self.ways.len())).clamp(2, 200);
        let mut best = (0, Vec::new());
        let (mut tried, mut spare) = (0, 20);
        // A large prime scatters the starts over the file's order, and reaches every point.
        for step in 0..points.len() {
            let out = from(points[step * 1_000_003 % points.len()] as u32, false);
            let end = out
                .as_ref()
                .and_then(|(_, legs)| legs.last())
                .map(|&leg| self.ways[leg as usize].to);
            let back = end.and_then(|end| from(end, true));
            let back = back.map(|(length_cm, legs)| {
                (length_cm, legs.iter().rev().map(|leg| leg ^ 1).collect())
            });
            // A start in a one-way dead end costs next to nothing, and is not counted.
            let idle = out.as_ref().is_none_or(|(_, legs)| legs.len() < 10) && spare > 0;
            best = [out, back]
                .into_iter()
                .flatten()
                .fold(best, |best, found| if found.0 > best.0 { found } else { best });
            if idle {
                spare -= 1
            } else {
                tried += 1
            }
            if tried == starts {
                break;
            }
        }
        route_of(best.1, false)
    }
}
