//! A graph's turn rules, as a table for the search.

use rustc_hash::FxHashMap;

use crate::road::graph::{Graph, Leg};
use crate::road::turn_rule::TurnRule;

/// A rule that a car is part of the way through.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ActiveRule {
    /// The rule's index in its graph.
    rule: usize,
    /// How many of its points the car has passed.
    passed: usize,
}

/// A step of the search, from a state onto a leg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    pub from_state: u32,
    pub onto_leg: u32,
}

/// The turns that do not simply lead to the state of the leg that is taken.
#[derive(Debug, Default)]
pub struct TurnTable {
    /// The leg of each extra state, in which a car is still bound by a rule from further back.
    /// They are numbered on from the graph's legs.
    pub extra_states: Vec<Leg>,
    /// The extra state that each such turn leads to, or `None` if it is forbidden.
    pub exceptions: FxHashMap<Turn, Option<u32>>,
}

impl TurnTable {
    pub fn new(graph: &Graph) -> Self {
        let mut begun: FxHashMap<Leg, Vec<ActiveRule>> = FxHashMap::default();
        for (index, rule) in graph.turns.iter().enumerate() {
            for leg in graph.legs_between(rule.points[0], rule.points[1]) {
                begun.entry(leg).or_default().push(ActiveRule { rule: index, passed: 2 });
            }
        }
        let mut table = Self::default();
        let mut known_states = FxHashMap::default();
        let mut waiting: Vec<_> = begun.keys().map(|&leg| (leg.number(), leg, vec![])).collect();
        while let Some((from_state, leg, mut active)) = waiting.pop() {
            if let Some(beginning) = begun.get(&leg) {
                active.extend(beginning);
            }
            for exit in graph.exits(graph.end_of(leg)) {
                let turn = Turn { from_state, onto_leg: exit.number() };
                let Some(onward) = active_after(&graph.turns, &active, graph.end_of(exit)) else {
                    table.exceptions.insert(turn, None);
                    continue;
                };
                if onward.is_empty() {
                    continue;
                }
                let state = *known_states.entry((exit, onward.clone())).or_insert_with(|| {
                    let state = (2 * graph.segments.len() + table.extra_states.len()) as u32;
                    table.extra_states.push(exit);
                    waiting.push((state, exit, onward));
                    state
                });
                table.exceptions.insert(turn, Some(state));
            }
        }
        table
    }
}

/// The rules that still bind a car after it goes on to `point`. `None` if that is forbidden.
fn active_after(
    rules: &[TurnRule],
    active: &[ActiveRule],
    point: usize,
) -> Option<Vec<ActiveRule>> {
    let mut still_active = Vec::new();
    for &ActiveRule { rule, passed } in active {
        let TurnRule { points, only } = &rules[rule];
        let follows_it = points[passed] == point;
        if follows_it && passed + 1 < points.len() {
            still_active.push(ActiveRule { rule, passed: passed + 1 });
        } else if follows_it != *only {
            // The car has completed a forbidden turn, or left a compulsory one.
            return None;
        }
    }
    Some(still_active)
}
