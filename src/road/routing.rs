//! Shortest legal routes, by Dijkstra's method over legs. With legs and not points as its states it
//! can refuse a turn that doubles back, or that is forbidden.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec2;

use super::turns::TurnTable;
use super::{Graph, Leg, Route};

/// The cosine of the sharpest turn that is taken if there is any other way: 135°.
const SHARPEST: f32 = -0.7;
const NONE: u32 = u32::MAX;
/// The search for a long route tries as many starts as keep it within so many legs in all.
const LEGS_TO_SEARCH: usize = 1_000_000;

/// A state of the search: each leg by its number, and then the further states of the [`TurnTable`].
#[derive(Clone, Copy, Debug)]
struct Way {
    leg: u32,
    to: u32,
    length_cm: u32,
    /// The heading at its start. That at its end is the opposite of its reverse's.
    leaving: Vec2,
    legal: bool,
    /// The turn table has something to say of what comes next.
    restricted: bool,
}

/// Where a route starts, ends or passes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    Point(usize),
    /// So far from the segment's `from` end.
    Along {
        segment: usize,
        along_m: f64,
    },
}

/// A way of coming to a stop: the distance so far, how far along its last leg the stop is, and its legs.
type Arrival = (u32, u32, Vec<u32>);

/// A graph as routing needs it.
#[derive(Debug)]
pub struct RoutingGraph {
    ways: Vec<Way>,
    /// The legs that leave each point, one point after another, and where each point's begin.
    exits: Vec<u32>,
    first_exit: Vec<u32>,
    turns: TurnTable,
}

#[derive(Clone, Copy)]
struct Rules {
    sharp_turns: bool,
    /// The search runs against the traffic, to find where a route could start. It knows no turn rules.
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

impl RoutingGraph {
    pub(super) fn new(graph: &Graph) -> Self {
        let way = |leg: Leg| Way {
            leg: leg.number(),
            to: graph.ends(leg).1 as u32,
            length_cm: (graph.segment_length_m(leg.segment) * 100.0).ceil().max(1.0) as u32,
            leaving: graph.heading(leg).as_vec2(),
            legal: graph.segments[leg.segment].traffic().allows(leg.backwards),
            restricted: false,
        };
        let turns = TurnTable::new(graph);
        let legs = (0..2 * graph.segments.len() as u32).map(Leg::numbered);
        let mut ways: Vec<_> = legs.chain(turns.further.iter().copied()).map(way).collect();
        turns.unusual.keys().for_each(|&(state, _)| ways[state as usize].restricted = true);
        let (mut exits, mut first_exit) = (Vec::new(), vec![0]);
        for point in 0..graph.points.len() {
            exits.extend(graph.exits(point).map(Leg::number));
            first_exit.push(exits.len() as u32);
        }
        Self { ways, exits, first_exit, turns }
    }

    fn leg(&self, state: u32) -> u32 {
        self.ways[state as usize].leg
    }

    fn route_of(&self, states: Vec<u32>) -> Route {
        let legs = states.into_iter().map(|state| Leg::numbered(self.leg(state))).collect();
        Route { legs, ..Route::default() }
    }

    /// The state that a car comes to by taking a leg. `None` if that turn is forbidden.
    fn turn(&self, state: u32, leg: u32) -> Option<u32> {
        let unusual =
            self.ways[state as usize].restricted.then(|| self.turns.unusual.get(&(state, leg)));
        unusual.flatten().copied().unwrap_or(Some(leg))
    }

    pub(super) fn allows_turns(&self, mut legs: impl Iterator<Item = u32>) -> bool {
        legs.next()
            .is_none_or(|first| legs.try_fold(first, |state, leg| self.turn(state, leg)).is_some())
    }

    fn exits(&self, point: u32) -> &[u32] {
        &self.exits
            [self.first_exit[point as usize] as usize..self.first_exit[point as usize + 1] as usize]
    }

    /// The states that may follow at a point, having come by `before`.
    fn onward(&self, point: u32, before: u32, rules: Rules) -> impl Iterator<Item = u32> {
        let exits = self.exits(point);
        let open = exits.iter().copied().filter(move |&leg| {
            // With no choice of ways, a sharp turn is just a bend in the road.
            let gentle = || {
                exits.len() == 2
                    || -self.ways[self.leg(before) as usize ^ 1]
                        .leaving
                        .dot(self.ways[leg as usize].leaving)
                        > SHARPEST
            };
            self.ways[leg as usize ^ usize::from(rules.backward)].legal
                && (before == NONE
                    || rules.sharp_turns
                    || (leg != self.leg(before) ^ 1 && gentle()))
        });
        open.filter_map(move |leg| {
            if before == NONE || rules.backward { Some(leg) } else { self.turn(before, leg) }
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
            seen[self.ways[self.leg(leg) as usize ^ 1].to as usize] = true;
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

    /// Through two or more stops in turn. The error is the stop that cannot be reached.
    pub fn through(&self, stops: &[Stop], sharp_if_need_be: bool) -> Result<Route, usize> {
        let with = |sharp_turns| self.through_by(stops, Rules { sharp_turns, backward: false });
        with(false).or_else(|stop| if sharp_if_need_be { with(true) } else { Err(stop) })
    }

    fn length_cm(&self, leg: u32) -> u32 {
        self.ways[leg as usize].length_cm
    }

    /// The legal legs that a car can be on as it comes to a stop, or as it leaves it, each with how far along it is.
    fn legs_at(&self, stop: Stop, leaving: bool) -> Vec<(u32, u32)> {
        let mut legs: Vec<_> = match stop {
            Stop::Point(point) => self
                .exits(point as u32)
                .iter()
                .map(|&leg| if leaving { (leg, 0) } else { (leg ^ 1, self.length_cm(leg)) })
                .collect(),
            Stop::Along { segment, along_m } => {
                let leg = Leg { segment, backwards: false }.number();
                let along_cm = ((along_m * 100.0) as u32).min(self.length_cm(leg));
                vec![(leg, along_cm), (leg ^ 1, self.length_cm(leg) - along_cm)]
            }
        };
        legs.retain(|&(leg, _)| self.ways[leg as usize].legal);
        legs
    }

    /// The shortest way onto each leg of the next stop.
    fn on_to(&self, arrivals: &[Arrival], stop: Stop, rules: Rules) -> Vec<Arrival> {
        let seeds = |(so_far_cm, along_cm, legs): &Arrival| {
            let last = legs[legs.len() - 1];
            let end_cm = so_far_cm.saturating_add(self.length_cm(last) - along_cm);
            self.onward(self.ways[last as usize].to, last, rules).map(move |leg| (leg, end_cm))
        };
        let mut entries = self.legs_at(stop, false);
        for state in (self.ways.len() - self.turns.further.len()) as u32..self.ways.len() as u32 {
            let same_leg = entries.iter().find(|&&(leg, _)| leg == self.leg(state)).copied();
            entries.extend(same_leg.map(|(_, at_cm)| (state, at_cm)));
        }
        let mut wanted = entries.len();
        let tree = self.search(arrivals.iter().flat_map(seeds), rules, |leg| {
            wanted -= usize::from(entries.iter().any(|&(entry, _)| entry == leg));
            wanted == 0
        });
        let arrival = |&(entry, at_cm): &(u32, u32)| {
            let on_it = arrivals
                .iter()
                .find(|(_, along_cm, legs)| legs.last() == Some(&entry) && *along_cm <= at_cm);
            on_it
                .map(|(so_far_cm, along_cm, legs)| {
                    (so_far_cm.saturating_add(at_cm - along_cm), at_cm, legs.clone())
                })
                .or_else(|| {
                    let end_cm =
                        Some(tree.reached[entry as usize][0]).filter(|&end_cm| end_cm != NONE)?;
                    let legs = tree.legs_to(entry);
                    let starts = arrivals.iter().filter_map(|before| {
                        Some((seeds(before).find(|&(leg, _)| leg == legs[0])?.1, &before.2))
                    });
                    Some((
                        end_cm - (self.length_cm(entry) - at_cm),
                        at_cm,
                        [&starts.min()?.1[..], &legs].concat(),
                    ))
                })
        };
        entries.iter().filter_map(arrival).collect()
    }

    fn through_by(&self, stops: &[Stop], rules: Rules) -> Result<Route, usize> {
        let starts = self.legs_at(stops[0], true);
        let mut arrivals: Vec<Arrival> =
            starts.iter().map(|&(leg, along_cm)| (0, along_cm, vec![leg])).collect();
        for (number, &[_, to]) in
            (1..).zip(stops.array_windows()).filter(|(_, [from, to])| from != to)
        {
            arrivals = Some(self.on_to(&arrivals, to, rules))
                .filter(|next| !next.is_empty())
                .ok_or::<usize>(number)?;
        }
        let Some((1.., along_cm, mut legs)) = arrivals.into_iter().min() else {
            return Ok(Route::default());
        };
        let (first, last) = (legs[0], self.leg(legs[legs.len() - 1]));
        let trim_cm = [
            starts.iter().find(|&&(leg, _)| leg == first).map_or(0, |&(_, along_cm)| along_cm),
            self.length_cm(last) - along_cm,
        ];
        let closed = stops.first() == stops.last() && (trim_cm == [0; 2] || first == last);
        // A loop that began part of the way along a leg has that leg twice.
        legs.pop_if(|_| closed && trim_cm != [0; 2]);
        Ok(Route { closed, trim_cm: if closed { [0; 2] } else { trim_cm }, ..self.route_of(legs) })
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
        self.furthest([leg.number()].into_iter(), false)
            .map_or_else(Route::default, |(_, legs)| self.route_of(legs))
    }

    /// The longest of the shortest routes from a point.
    pub fn furthest_from(&self, point: usize) -> Route {
        let first = self.onward(point as u32, NONE, Rules { sharp_turns: false, backward: false });
        self.furthest(first, false).map_or_else(Route::default, |(_, legs)| self.route_of(legs))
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
            let back = back.and_then(|(length_cm, legs)| {
                let legs: Vec<_> = legs.iter().rev().map(|leg| leg ^ 1).collect();
                if self.allows_turns(legs.iter().copied()) {
                    Some((length_cm, legs))
                } else {
                    self.furthest([legs[0]].into_iter(), false)
                }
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
        self.route_of(best.1)
    }
}
