//! Turn restrictions: what they forbid, and how they follow an edit.

use rustc_hash::FxHashMap;

use super::{Graph, Leg};

/// It binds a car that drives from the first of its points to the second.
#[derive(Clone, Debug, PartialEq)]
pub struct TurnRule {
    /// Three or more control points, each the neighbour of the last.
    pub points: Vec<usize>,
    /// The car must go on through them all. Otherwise it must not.
    pub only: bool,
}

impl TurnRule {
    pub const MAX_POINTS: usize = 1000;

    /// Its points make a way through the graph.
    pub fn fits(&self, graph: &Graph) -> bool {
        (3..=Self::MAX_POINTS).contains(&self.points.len())
            && self.points.array_windows().all(|&ends| graph.legs_between(ends).next().is_some())
    }

    /// A new point has come between two neighbours.
    pub(super) fn split(&mut self, [from, to]: [usize; 2], middle: usize) {
        let last = self.points.len() - 1;
        for step in (0..last).rev() {
            if [[from, to], [to, from]].contains(&[self.points[step], self.points[step + 1]]) {
                match step {
                    0 => self.points[0] = middle,
                    _ if step + 1 == last => self.points[last] = middle,
                    _ => self.points.insert(step + 1, middle),
                }
            }
        }
    }

    /// A point has gone from between two neighbours, which are now joined.
    pub(super) fn bridge(&mut self, [from, to]: [usize; 2], middle: usize) {
        let last = self.points.len() - 1;
        for (end, inner) in [(0, 1), (last, last - 1)] {
            if self.points[end] == middle {
                self.points[end] = if self.points[inner] == from { to } else { from };
            }
        }
        self.points.retain(|&point| point != middle);
    }
}

/// The rules that a car is part of the way through, each with the number of its points passed.
type Bound = Vec<(usize, usize)>;

/// The rules as a table for a search. A state is a leg's number or, for a car that is still bound by a rule
/// from further back, a further number that stands for the same leg.
#[derive(Debug, Default)]
pub(super) struct TurnTable {
    /// The leg of each further state.
    pub further: Vec<Leg>,
    /// From a state onto a leg, where that is forbidden or leads to a further state.
    pub unusual: FxHashMap<(u32, u32), Option<u32>>,
}

impl TurnTable {
    pub fn new(graph: &Graph) -> Self {
        let mut begun: FxHashMap<Leg, Bound> = FxHashMap::default();
        for (index, rule) in graph.turns.iter().enumerate() {
            for leg in graph.legs_between([rule.points[0], rule.points[1]]) {
                begun.entry(leg).or_default().push((index, 2));
            }
        }
        let (mut table, mut states) = (Self::default(), FxHashMap::default());
        let mut waiting: Vec<_> = begun.keys().map(|&leg| (leg.number(), leg, vec![])).collect();
        while let Some((state, leg, mut bound)) = waiting.pop() {
            bound.extend(begun.get(&leg).into_iter().flatten());
            for exit in graph.exits(graph.ends(leg).1) {
                let next = match still_bound(&graph.turns, &bound, graph.ends(exit).1) {
                    None => None,
                    Some(bound) if bound.is_empty() => continue,
                    Some(bound) => {
                        Some(*states.entry((exit, bound.clone())).or_insert_with(|| {
                            let state = (2 * graph.segments.len() + table.further.len()) as u32;
                            table.further.push(exit);
                            waiting.push((state, exit, bound));
                            state
                        }))
                    }
                };
                table.unusual.insert((state, exit.number()), next);
            }
        }
        table
    }
}

/// After going on to a point. `None` if that is forbidden.
fn still_bound(rules: &[TurnRule], bound: &Bound, point: usize) -> Option<Bound> {
    let mut still = Bound::new();
    for &(index, passed) in bound {
        let TurnRule { points, only } = &rules[index];
        match (points[passed] == point, passed + 1 == points.len(), only) {
            (true, false, _) => still.push((index, passed + 1)),
            (true, true, false) | (false, _, true) => return None,
            _ => {}
        }
    }
    Some(still)
}
