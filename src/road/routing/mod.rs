//! Shortest legal routes, by Dijkstra's method.
//!
//! The search's states are legs and not points, so it can refuse a turn that doubles back or that
//! is forbidden. A state is a leg's number or, for a car that is part of the way through a turn
//! rule, one of the turn table's extra states.

mod long_route;
mod search;
mod stops;
mod turn_table;

pub use search::RoutingGraph;
pub use stops::Stop;
