//! Changing a road: the edits that a user can make, and what each does to the graph.

mod apply;
mod connect;
mod reshape;
mod road_edit;

pub use road_edit::{CurveKind, RoadEdit};
