//! The graph that is searched, and the search itself.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec2;

use super::turn_table::{Turn, TurnTable};
use crate::road::graph::{Graph, Leg};
use crate::road::route::Route;

/// The cosine of the sharpest turn that is taken if there is any other way: 135°.
const SHARPEST: f32 = -0.7;
/// Stands for no state and no distance in the search's tables, where an `Option` would double their size.
const NONE: u32 = u32::MAX;

/// The number of the leg that drives the same segment the other way.
pub fn opposite(leg: u32) -> u32 {
    leg ^ 1
}

/// What the search knows of one state.
#[derive(Clone, Copy, Debug)]
struct StateInfo {
    /// The number of the leg that the car is on.
    leg: u32,
    /// The control point that the leg arrives at.
    end: u32,
    length_cm: u32,
    /// The heading at the leg's start. That at its end is the negative of the opposite leg's.
    leaving: Vec2,
    /// The traffic lets a car drive it.
    legal: bool,
    /// The turn table has something to say of what comes next.
    restricted: bool,
}

/// A graph as a search for routes needs it.
#[derive(Debug)]
pub struct RoutingGraph {
    states: Vec<StateInfo>,
    /// The legs that leave each point, one point after another.
    exits: Vec<u32>,
    /// Where each point's legs begin in `exits`, and lastly where they all end.
    first_exit: Vec<u32>,
    turns: TurnTable,
}

/// Which turns and legs a search may take.
#[derive(Clone, Copy, Default)]
pub struct SearchOptions {
    /// It may double back at a junction.
    pub sharp_turns: bool,
    /// It runs against the traffic, to find where a route could start. It then knows no turn rules.
    pub backward: bool,
}

/// A state that a search begins in.
#[derive(Clone, Copy)]
pub struct Seed {
    pub state: u32,
    /// The distance that is already driven where its leg starts.
    pub start_cm: u32,
}

/// The shortest way found to one state.
#[derive(Clone, Copy)]
struct Reached {
    /// The distance to the end of its leg.
    end_cm: u32,
    previous: u32,
}

/// The shortest ways that a search found.
pub struct SearchTree {
    reached: Vec<Reached>,
    /// The last state by which any point was first reached.
    pub furthest: Option<u32>,
}

impl SearchTree {
    /// The distance to the end of a state's leg, if it was reached.
    pub fn distance_cm(&self, state: u32) -> Option<u32> {
        Some(self.reached[state as usize].end_cm).filter(|&end_cm| end_cm != NONE)
    }

    /// The states from a seed to `last`.
    pub fn states_to(&self, last: u32) -> Vec<u32> {
        let previous = |&state: &u32| {
            Some(self.reached[state as usize].previous).filter(|&previous| previous != NONE)
        };
        let mut states: Vec<_> = std::iter::successors(Some(last), previous).collect();
        states.reverse();
        states
    }
}

/// The states that wait to be settled, nearest first. Each is packed into one number, which sorts faster than a pair.
#[derive(Default)]
struct Queue(BinaryHeap<Reverse<u64>>);

impl Queue {
    fn push(&mut self, end_cm: u32, state: u32) {
        self.0.push(Reverse(u64::from(end_cm) << 32 | u64::from(state)));
    }

    /// The nearest state's distance, and that state.
    fn pop(&mut self) -> Option<(u32, u32)> {
        self.0.pop().map(|Reverse(entry)| ((entry >> 32) as u32, entry as u32))
    }
}

impl RoutingGraph {
    pub(in crate::road) fn new(graph: &Graph) -> Self {
        let info = |leg: Leg| StateInfo {
            leg: leg.number(),
            end: graph.end_of(leg) as u32,
            length_cm: (graph.segment_length_m(leg.segment) * 100.0).ceil().max(1.0) as u32,
            leaving: graph.heading(leg).as_vec2(),
            legal: graph.allows(leg),
            restricted: false,
        };
        let turns = TurnTable::new(graph);
        let legs = (0..2 * graph.segments.len() as u32).map(Leg::numbered);
        let mut states: Vec<_> = legs.chain(turns.extra_states.iter().copied()).map(info).collect();
        for turn in turns.exceptions.keys() {
            states[turn.from_state as usize].restricted = true;
        }
        let mut exits = Vec::new();
        let mut first_exit = vec![0];
        for point in 0..graph.points.len() {
            exits.extend(graph.exits(point).map(Leg::number));
            first_exit.push(exits.len() as u32);
        }
        Self { states, exits, first_exit, turns }
    }

    fn info(&self, state: u32) -> &StateInfo {
        &self.states[state as usize]
    }

    pub(super) fn state_count(&self) -> usize {
        self.states.len()
    }

    /// The states that are not a leg's own number.
    pub(super) fn extra_states(&self) -> std::ops::Range<u32> {
        (self.states.len() - self.turns.extra_states.len()) as u32..self.states.len() as u32
    }

    pub(super) fn leg(&self, state: u32) -> u32 {
        self.info(state).leg
    }

    pub(super) fn end_point(&self, state: u32) -> u32 {
        self.info(state).end
    }

    pub(super) fn length_cm(&self, state: u32) -> u32 {
        self.info(state).length_cm
    }

    pub(super) fn is_legal(&self, state: u32) -> bool {
        self.info(state).legal
    }

    /// The open, untrimmed route through these states.
    pub(super) fn route_of(&self, states: &[u32]) -> Route {
        let legs = states.iter().map(|&state| Leg::numbered(self.leg(state))).collect();
        Route { legs, ..Route::default() }
    }

    /// The state that a car comes to by taking a leg. `None` if that turn is forbidden.
    fn turn(&self, from_state: u32, onto_leg: u32) -> Option<u32> {
        if self.info(from_state).restricted
            && let Some(&exception) = self.turns.exceptions.get(&Turn { from_state, onto_leg })
        {
            return exception;
        }
        Some(onto_leg)
    }

    /// Whether the turn rules let a car drive the legs with these numbers in a row.
    pub(in crate::road) fn allows_turns(&self, mut legs: impl Iterator<Item = u32>) -> bool {
        let Some(first) = legs.next() else { return true };
        legs.try_fold(first, |state, leg| self.turn(state, leg)).is_some()
    }

    /// The numbers of all the legs that leave a point.
    pub(super) fn exits(&self, point: u32) -> &[u32] {
        let begin = self.first_exit[point as usize] as usize;
        let end = self.first_exit[point as usize + 1] as usize;
        &self.exits[begin..end]
    }

    /// The legs that leave a point and that the traffic allows.
    pub(super) fn open_exits(&self, point: u32, backward: bool) -> impl Iterator<Item = u32> {
        let is_open = move |&leg: &u32| self.is_legal(if backward { opposite(leg) } else { leg });
        self.exits(point).iter().copied().filter(is_open)
    }

    /// The states that may follow `state`.
    pub(super) fn onward(&self, state: u32, options: SearchOptions) -> impl Iterator<Item = u32> {
        let point = self.end_point(state);
        let back = opposite(self.leg(state));
        // With no choice of ways, a sharp turn is just a bend in the road.
        let is_bend = self.exits(point).len() == 2;
        let is_gentle =
            move |leg| is_bend || -self.info(back).leaving.dot(self.info(leg).leaving) > SHARPEST;
        self.open_exits(point, options.backward)
            .filter(move |&leg| options.sharp_turns || (leg != back && is_gentle(leg)))
            .filter_map(move |leg| if options.backward { Some(leg) } else { self.turn(state, leg) })
    }

    /// Searches out from `seeds` until `is_done` says so of a state that is settled, or none is left.
    pub(super) fn search(
        &self,
        seeds: impl Iterator<Item = Seed>,
        options: SearchOptions,
        mut is_done: impl FnMut(u32) -> bool,
    ) -> SearchTree {
        let mut reached = vec![Reached { end_cm: NONE, previous: NONE }; self.states.len()];
        let mut offer = |queue: &mut Queue, state: u32, start_cm: u32, previous: u32| {
            let end_cm = start_cm.saturating_add(self.length_cm(state));
            if end_cm < reached[state as usize].end_cm {
                reached[state as usize] = Reached { end_cm, previous };
                queue.push(end_cm, state);
            }
        };
        let mut queue = Queue::default();
        let mut seen_points = vec![false; self.first_exit.len()];
        for Seed { state, start_cm } in seeds {
            let start = self.end_point(opposite(self.leg(state)));
            seen_points[start as usize] = true;
            offer(&mut queue, state, start_cm, NONE);
        }
        let mut furthest = None;
        while let Some((end_cm, state)) = queue.pop() {
            let point = self.end_point(state) as usize;
            if !seen_points[point] {
                seen_points[point] = true;
                furthest = Some(state);
            }
            if is_done(state) {
                break;
            }
            for next in self.onward(state, options) {
                offer(&mut queue, next, end_cm, state);
            }
        }
        SearchTree { reached, furthest }
    }
}
