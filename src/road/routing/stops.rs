//! The shortest route through given stops.

use super::search::{RoutingGraph, SearchOptions, SearchTree, Seed, opposite};
use crate::road::graph::Leg;
use crate::road::route::Route;

/// A place where a route starts, ends or passes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    /// It is at the control point with this index.
    Point(usize),
    /// It is part of the way along a segment.
    Along {
        segment: usize,
        /// The distance from the segment's `from` end.
        along_m: f64,
    },
}

/// A state that a car can be in at a stop.
#[derive(Clone, Copy)]
struct AtStop {
    state: u32,
    /// How far along the state's leg the stop is.
    along_cm: u32,
}

/// One way of coming to a stop. The least is the shortest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Arrival {
    /// The distance from the first stop.
    driven_cm: u32,
    /// How far along the last state's leg the stop is.
    along_cm: u32,
    /// One or more states, from the first stop on.
    states: Vec<u32>,
}

impl Arrival {
    fn last_state(&self) -> u32 {
        self.states[self.states.len() - 1]
    }
}

impl RoutingGraph {
    /// The shortest route through two or more stops in turn. The error is the index of the stop that cannot be reached.
    ///
    /// With `sharp_if_need_be` it doubles back at a junction where there is no other way.
    pub fn through(&self, stops: &[Stop], sharp_if_need_be: bool) -> Result<Route, usize> {
        let gentle = self.through_with(stops, SearchOptions::default());
        if gentle.is_err() && sharp_if_need_be {
            return self.through_with(stops, SearchOptions { sharp_turns: true, backward: false });
        }
        gentle
    }

    fn through_with(&self, stops: &[Stop], options: SearchOptions) -> Result<Route, usize> {
        let starts = self.legs_at(stops[0], true);
        let set_off = |start: &AtStop| Arrival {
            driven_cm: 0,
            along_cm: start.along_cm,
            states: vec![start.state],
        };
        let mut arrivals: Vec<_> = starts.iter().map(set_off).collect();
        for (index, &[from, to]) in (1..).zip(stops.array_windows()) {
            if from != to {
                arrivals = self.arrivals_at(to, &arrivals, options);
                if arrivals.is_empty() {
                    return Err(index);
                }
            }
        }
        let Some(best) = arrivals.into_iter().min().filter(|best| best.driven_cm > 0) else {
            return Ok(Route::default());
        };

        let first = best.states[0];
        let last = self.leg(best.last_state());
        let start = starts.iter().find(|start| start.state == first);
        let trim_cm = [start.map_or(0, |at| at.along_cm), self.length_cm(last) - best.along_cm];
        let is_trimmed = trim_cm != [0, 0];
        let mut route = self.route_of(&best.states);
        route.closed = stops.first() == stops.last() && (!is_trimmed || first == last);
        if !route.closed {
            route.trim_cm = trim_cm;
        } else if is_trimmed {
            // A loop that began part of the way along a leg has that leg twice.
            route.legs.pop();
        }
        Ok(route)
    }

    /// The legal legs that a car can be on as it comes to a stop or, with `leaving`, as it leaves it.
    fn legs_at(&self, stop: Stop, leaving: bool) -> Vec<AtStop> {
        let mut legs = match stop {
            Stop::Point(point) => {
                let by_exit = |&exit: &u32| {
                    if leaving {
                        AtStop { state: exit, along_cm: 0 }
                    } else {
                        AtStop { state: opposite(exit), along_cm: self.length_cm(exit) }
                    }
                };
                self.exits(point as u32).iter().map(by_exit).collect()
            }
            Stop::Along { segment, along_m } => {
                let leg = Leg::forwards(segment).number();
                let along_cm = ((along_m * 100.0) as u32).min(self.length_cm(leg));
                vec![
                    AtStop { state: leg, along_cm },
                    AtStop { state: opposite(leg), along_cm: self.length_cm(leg) - along_cm },
                ]
            }
        };
        legs.retain(|at| self.is_legal(at.state));
        legs
    }

    /// The shortest way to each state of `stop`, from the ways of coming to the stop before.
    fn arrivals_at(&self, stop: Stop, earlier: &[Arrival], options: SearchOptions) -> Vec<Arrival> {
        let mut goals = self.legs_at(stop, false);
        for state in self.extra_states() {
            if let Some(&same_leg) = goals.iter().find(|goal| goal.state == self.leg(state)) {
                goals.push(AtStop { state, ..same_leg });
            }
        }
        let mut goals_left = goals.len();
        let seeds = earlier.iter().flat_map(|arrival| self.seeds_after(arrival, options));
        let tree = self.search(seeds, options, |state| {
            if goals.iter().any(|goal| goal.state == state) {
                goals_left -= 1;
            }
            goals_left == 0
        });
        let arrival = |&goal: &AtStop| {
            further_on_same_leg(earlier, goal)
                .or_else(|| self.arrival_by_search(&tree, earlier, goal, options))
        };
        goals.iter().filter_map(arrival).collect()
    }

    /// The states that a car can go on to from the leg that it arrived by.
    fn seeds_after(&self, arrival: &Arrival, options: SearchOptions) -> impl Iterator<Item = Seed> {
        let last = arrival.last_state();
        let start_cm = arrival.driven_cm.saturating_add(self.length_cm(last) - arrival.along_cm);
        self.onward(last, options).map(move |state| Seed { state, start_cm })
    }

    /// The way that `tree` found to `goal`, joined to the earlier arrival that it set out from.
    fn arrival_by_search(
        &self,
        tree: &SearchTree,
        earlier: &[Arrival],
        goal: AtStop,
        options: SearchOptions,
    ) -> Option<Arrival> {
        let end_cm = tree.distance_cm(goal.state)?;
        let states = tree.states_to(goal.state);
        let origins = earlier.iter().filter_map(|arrival| {
            let seed = self.seeds_after(arrival, options).find(|seed| seed.state == states[0])?;
            Some((seed.start_cm, arrival.states.as_slice()))
        });
        let (_, states_before) = origins.min()?;
        Some(Arrival {
            driven_cm: end_cm - (self.length_cm(goal.state) - goal.along_cm),
            along_cm: goal.along_cm,
            states: [states_before, &states].concat(),
        })
    }
}

/// The arrival at `goal` of a car that is already on its leg, and has not passed it.
fn further_on_same_leg(earlier: &[Arrival], goal: AtStop) -> Option<Arrival> {
    let behind = earlier
        .iter()
        .find(|arrival| arrival.last_state() == goal.state && arrival.along_cm <= goal.along_cm)?;
    Some(Arrival {
        driven_cm: behind.driven_cm.saturating_add(goal.along_cm - behind.along_cm),
        along_cm: goal.along_cm,
        states: behind.states.clone(),
    })
}
