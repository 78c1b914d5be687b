//! What a driver says about one frame, for the window to draw.

use glam::DVec2;

use crate::script::DebugShape;
use crate::telemetry::{Hue, Moment};

/// Something that a driver draws on the map. Places are in metres.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Point {
        at_m: DVec2,
        symbol: Symbol,
        hue: Hue,
    },
    Line {
        from_m: DVec2,
        to_m: DVec2,
        hue: Hue,
    },
    /// Arcs from the car's heading, one inside the other, which reach most of the way to `aim_m`.
    /// They are left out when the map is too far out to show them.
    Angles {
        aim_m: DVec2,
        angles: Vec<Angle>,
    },
    /// A bar from the car to a place beside it. It is drawn over the car, which would often hide it.
    Offset {
        to_m: DVec2,
        hue: Hue,
    },
    /// What a driver file drew with a `DrawDebug` call, in its own colour.
    Debug(DebugShape),
}

/// One arc of [`Mark::Angles`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Angle {
    /// From the car's heading, positive to the right.
    pub angle_rad: f64,
    pub hue: Hue,
    /// The direction is also shown by an arrow at the aim.
    pub arrow_at_aim: bool,
}

/// The shape of a point on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Dot,
    Diamond,
}

/// A kind of point, as the map's key names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyEntry {
    pub label: &'static str,
    pub symbol: Symbol,
    pub hue: Hue,
}

/// Why the speed limit of a frame is what it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpeedReason {
    /// It completes "The speed limit is set by".
    pub cause: &'static str,
    /// The formula with the frame's numbers in it, or a short sentence.
    pub detail: String,
}

/// A line under a parameter's slider, on what else bears on it just now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub text: String,
    pub warns: bool,
}

/// What a note may draw on.
#[derive(Clone, Copy)]
pub struct NoteContext<'a> {
    /// The frame under the cursor.
    pub moment: Option<Moment<'a>>,
    /// The grip that the car really has there. `None` for a mover with no tyres.
    pub grip_g: Option<f64>,
}
