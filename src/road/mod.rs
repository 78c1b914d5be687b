//! Roads: the graph, its curves, the routes through it and their centre lines.
//!
//! Everything here is in world space, in metres, on Unreal's axes.

mod centre_line;
mod curve;
mod graph;
mod network;
mod route;

pub use centre_line::{CentreLine, Place, Station};
pub use curve::{Cubic, Knots};
pub use graph::{ControlPoint, Graph, Label, Leg, RoadKind, Segment, Shape, Width};
pub use network::{Convention, Network, NetworkError, Road, Routing};
pub use route::{Knot, Route};
