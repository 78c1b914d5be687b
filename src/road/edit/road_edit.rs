//! The edits that a user can make.

use glam::{DVec2, DVec3};

use crate::params::choice;
use crate::road::curve::Knots;
use crate::road::graph::{Leg, Shape};
use crate::road::width::Width;

choice! {
    /// The shapes that a segment can be switched to.
    CurveKind {
        Centripetal = "centripetal",
        Uniform = "uniform",
        Chordal = "chordal",
        Tangents = "tangents",
        Points = "points",
    }
}

impl CurveKind {
    /// The kind that a shape is of. A Bézier curve counts as tangents.
    pub fn of(shape: &Shape) -> Self {
        match shape {
            Shape::Points(_) => Self::Points,
            Shape::CatmullRom(Knots::Centripetal) => Self::Centripetal,
            Shape::CatmullRom(Knots::Uniform) => Self::Uniform,
            Shape::CatmullRom(Knots::Chordal) => Self::Chordal,
            Shape::Hermite(_) | Shape::QuadraticBezier(_) | Shape::CubicBezier(_) => Self::Tangents,
        }
    }
}

/// One change to a road. Points and segments are named by their indices in the graph before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RoadEdit {
    /// Moves a control point.
    Move { point: usize, to: DVec3 },
    /// Adds a point, which is then the last, and joins it to an old one.
    Extend { from: usize, to: DVec2 },
    /// Removes a point. Its neighbours are joined, if it has just two.
    DeletePoint(usize),
    /// Adds a segment between two points.
    Join(usize, usize),
    /// Joins a dead end, or the first one along the road from a point, to the road's other end.
    CloseLoop(usize),
    /// Adds a point, which is then the last, at the place on the segment nearest to `near`.
    Split { segment: usize, near: DVec2 },
    /// Stores a segment from its other end.
    Reverse(usize),
    /// Removes a segment, and any point that it leaves alone.
    DeleteSegment(usize),
    /// Moves the handle at the start of a leg. With `in_line`, the next segment's turns with it.
    Handle { leg: Leg, to: DVec2, in_line: bool },
    /// Sets the width at a point. The change fades along its segments.
    WidthAt(usize, Width),
    /// Sets the width all along a segment.
    WidthOf(usize, Width),
    /// Switches the shape of one segment or, with `None`, of them all.
    Curve(Option<usize>, CurveKind),
}
