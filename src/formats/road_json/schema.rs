//! The keys of a road file, as serde reads and writes them.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::road::{Knots, Lane, RoadKind, Survey, Traffic};

/// What a road file gives as its `format`.
pub const FORMAT: &str = "splinetune-road";
/// The newest `version` that is read, and the one that is written.
pub const VERSION: u32 = 1;

/// A whole road file.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoadFile {
    pub format: String,
    pub version: u32,
    pub name: Option<String>,
    pub units: Units,
    #[serde(default, skip_serializing)]
    pub transform: Transform,
    #[serde(default, skip_serializing_if = "is_default")]
    pub survey: Survey,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lane: Lane,
    #[serde(default, skip_serializing_if = "is_default")]
    pub widths_assumed: bool,
    pub control_points: Vec<PointEntry>,
    pub segments: Vec<SegmentEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub turns: Vec<TurnEntry>,
}

/// A turn through some control points that is forbidden, or is the only one allowed.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TurnEntry {
    No(Vec<Id>),
    Only(Vec<Id>),
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The unit of all the file's lengths.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Units {
    #[serde(alias = "CM")]
    Cm,
    #[serde(alias = "M")]
    M,
}

/// Where the file's local space stands in the world, as an Unreal actor has it.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Transform {
    pub location: DVec3,
    /// Pitch, yaw and roll in degrees.
    pub rotation: [f64; 3],
    pub scale: DVec3,
}

/// A control point.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PointEntry {
    pub id: Id,
    pub position: Vector,
    #[serde(skip_serializing)]
    pub half_width: Option<f64>,
    /// The point's own order of its segments, by their place in the file from 0 or by their id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub segments: Option<Vec<Id>>,
}

/// A segment. At most one of `points`, `tangents`, `handles` and `curve` gives its shape.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SegmentEntry {
    #[serde(skip_serializing)]
    pub id: Option<Id>,
    pub from: Id,
    pub to: Id,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub road: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<RoadKind>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub traffic: Traffic,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed_limit_kmh: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forward_limit_kmh: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub backward_limit_kmh: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<Vec<Vector>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tangents: Option<[Vector; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub handles: Option<Vec<Vector>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub curve: Option<Knots>,
    /// Left and right, spread evenly from end to end.
    pub widths: Option<Vec<[f64; 2]>>,
    /// The banking in degrees, spread evenly from end to end. Positive raises the left edge.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bank: Vec<f64>,
}

/// What the file calls a control point or a segment.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged, expecting = "an id must be a string or a whole number")]
pub enum Id {
    Number(usize),
    Name(String),
}

/// Two or three numbers; the height may be left out.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "Vec<f64>")]
pub struct Vector(pub DVec3);

impl Default for Transform {
    fn default() -> Self {
        Self { location: DVec3::ZERO, rotation: [0.0; 3], scale: DVec3::ONE }
    }
}

impl Default for Id {
    fn default() -> Self {
        Self::Number(0)
    }
}

impl std::fmt::Display for Id {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

impl TryFrom<Vec<f64>> for Vector {
    type Error = &'static str;

    fn try_from(numbers: Vec<f64>) -> Result<Self, Self::Error> {
        match numbers[..] {
            [x, y] => Ok(Self(DVec3::new(x, y, 0.0))),
            [x, y, z] => Ok(Self(DVec3::new(x, y, z))),
            _ => Err("a position is two or three numbers"),
        }
    }
}
