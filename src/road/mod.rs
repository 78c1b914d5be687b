//! Roads: the graph, its curves, the routes through it and their centre lines.
//!
//! Everything here is in world space, in metres, on Unreal's axes.

mod centre_line;
mod curve;
mod edit;
mod globe;
mod graph;
mod heights;
mod lap;
mod network;
mod obstacle;
mod outlines;
mod path;
pub mod polyline;
mod route;
mod routing;
mod shaping;
mod smoothing;
mod turns;
mod zone;

pub use centre_line::{CentreLine, Place, Station};
pub use curve::{Cubic, Knots};
pub use edit::{CurveKind, RoadEdit};
pub use globe::{Anchor, in_space};
pub use graph::{ControlPoint, Graph, Label, Leg, RoadKind, Segment, Shape, Traffic, Width};
pub use heights::{HeightSpikes, mend_height_spikes};
pub use lap::{Lap, find_lap};
pub use network::{Convention, Network, NetworkError, Road, Routing, Survey};
pub use obstacle::{Footprint, Hit, Obstacle};
pub use outlines::{Outline, RoadOutlines};
pub use path::{Edge, Path, PathOptions, TooManyPoints, resample, stretch_curve};
pub use route::{Knot, Route};
pub use routing::{RoutingGraph, Stop};
pub use shaping::{Lane, Shaping, Treatment};
pub use turns::TurnRule;
pub use zone::{Pin, Zone};
