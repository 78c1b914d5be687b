//! Roads: the graph, its curves, the routes through it and their centre lines.
//!
//! Everything here is in world space, in metres, on Unreal's axes.
//!
//! A file becomes a [`Graph`] of control points and segments, which a [`Network`] sorts into
//! [`Road`]s. A [`Route`] is a way through the graph, and a [`Treatment`] turns it into [`Knot`]s.
//! From those come the [`CentreLine`] that judges a run and the [`Path`] that a driver steers by.

mod centre_line;
mod circuit;
mod convention;
mod curve;
mod edit;
mod geometry;
mod globe;
mod gps_noise;
mod graph;
mod heights;
mod label;
mod lane_changes;
mod lap;
mod limits;
mod network;
mod obstacle;
mod outlines;
mod path;
mod placed_car;
pub mod polyline;
mod real_edges;
mod roads;
mod route;
mod routing;
mod sampling;
mod shaping;
mod smoothing;
mod treatment;
mod turn_rule;
mod width;
mod zone;

pub use centre_line::{CentreLine, Place, Station};
pub use convention::{Convention, Routing, Survey};
pub use curve::{Cubic, Knots};
pub use edit::{CurveKind, RoadEdit};
pub use geometry::SegmentFoot;
pub use globe::{Anchor, in_space};
pub use graph::{ControlPoint, Graph, Leg, Segment, Shape};
pub use heights::{HeightSpikes, mend_height_spikes};
pub use label::{Label, RoadKind, SpeedLimits, Traffic};
pub use lap::{Lap, find_lap};
pub use limits::NetworkError;
pub use network::Network;
pub use obstacle::{Footprint, Hit, Obstacle};
pub use outlines::{Outline, RoadOutlines};
pub use path::{Edge, Path, PathOptions, TooManyPoints, resample, stretch_curve};
pub use roads::Road;
pub use route::{Knot, Route};
pub use routing::{RoutingGraph, Stop};
pub use shaping::{Lane, Shaping};
pub use treatment::Treatment;
pub use turn_rule::TurnRule;
pub use width::Width;
pub use zone::{Pin, Zone};
