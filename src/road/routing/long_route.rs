//! Routes to somewhere far off, for when the user has given no goal.

use super::search::{RoutingGraph, SearchOptions, Seed, opposite};
use crate::road::graph::Leg;
use crate::road::route::Route;

/// The search for a long route tries as many starts as keep it within so many legs in all.
const LEGS_TO_SEARCH: usize = 1_000_000;
const MIN_STARTS: usize = 2;
const MAX_STARTS: usize = 200;
/// A start that leads no further than so many legs is in a one-way dead end, and costs next to nothing.
const DEAD_END_LEGS: usize = 10;
/// So many such starts are not counted.
const FREE_STARTS: usize = 20;
/// A large prime scatters the starts over the file's order, and reaches every point.
const SCATTER: usize = 1_000_003;

/// The shortest way to the point that is furthest by road.
#[derive(Default)]
struct FurthestWay {
    length_cm: u32,
    states: Vec<u32>,
}

impl RoutingGraph {
    /// The longest of the shortest routes that begin with a leg.
    pub fn furthest_along(&self, leg: Leg) -> Route {
        self.route_of(&self.furthest_by([leg.number()], false).unwrap_or_default().states)
    }

    /// The longest of the shortest routes from a point.
    pub fn furthest_from(&self, point: usize) -> Route {
        let first_legs = self.open_exits(point as u32, false);
        self.route_of(&self.furthest_by(first_legs, false).unwrap_or_default().states)
    }

    /// A long shortest route among some points. It goes out to the furthest point and from there
    /// to the furthest back, from every start on a small network and from a few on a large one.
    pub fn long_route(&self, points: &[usize]) -> Route {
        let mut starts_left =
            (LEGS_TO_SEARCH / (2 * self.state_count())).clamp(MIN_STARTS, MAX_STARTS);
        let mut free_starts_left = FREE_STARTS;
        let mut best = FurthestWay::default();
        for step in 0..points.len() {
            let start = points[step * SCATTER % points.len()] as u32;
            let out = self.furthest_by(self.open_exits(start, false), false).unwrap_or_default();
            let back = out.states.last().and_then(|&last| self.furthest_to(self.end_point(last)));
            if out.states.len() < DEAD_END_LEGS && free_starts_left > 0 {
                free_starts_left -= 1;
            } else {
                starts_left -= 1;
            }
            for way in [out, back.unwrap_or_default()] {
                if way.length_cm > best.length_cm {
                    best = way;
                }
            }
            if starts_left == 0 {
                break;
            }
        }
        self.route_of(&best.states)
    }

    /// A legal way from the start that is furthest from `goal`.
    fn furthest_to(&self, goal: u32) -> Option<FurthestWay> {
        let backward = self.furthest_by(self.open_exits(goal, true), true)?;
        let legs: Vec<_> = backward.states.iter().rev().copied().map(opposite).collect();
        if self.allows_turns(legs.iter().copied()) {
            Some(FurthestWay { states: legs, ..backward })
        } else {
            // A backward search knows no turn rules, so only its start is kept.
            self.furthest_by([legs[0]], false)
        }
    }

    fn furthest_by(
        &self,
        first_legs: impl IntoIterator<Item = u32>,
        backward: bool,
    ) -> Option<FurthestWay> {
        let seeds = first_legs.into_iter().map(|state| Seed { state, start_cm: 0 });
        let tree = self.search(seeds, SearchOptions { sharp_turns: false, backward }, |_| false);
        let last = tree.furthest?;
        Some(FurthestWay { length_cm: tree.distance_cm(last)?, states: tree.states_to(last) })
    }
}
