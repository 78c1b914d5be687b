//! What a file says of a segment besides its shape.

use serde::{Deserialize, Serialize};

/// The street, track or spline that a segment is a part of.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    /// The file's name for it, which may be empty.
    pub name: String,
    pub kind: RoadKind,
    pub traffic: Traffic,
    pub speed_limits: SpeedLimits,
}

/// The limit that is posted in each direction, if the file gives one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SpeedLimits {
    /// For a car that drives from the segment's `from` to its `to`.
    pub forward_kmh: Option<f64>,
    /// For a car that drives the other way.
    pub backward_kmh: Option<f64>,
}

impl SpeedLimits {
    /// The same limit in both directions.
    pub fn both(limit_kmh: Option<f64>) -> Self {
        Self { forward_kmh: limit_kmh, backward_kmh: limit_kmh }
    }

    /// The limit for a car that drives forwards or, with `backwards`, from the `to` end.
    pub fn facing(self, backwards: bool) -> Option<f64> {
        if backwards { self.backward_kmh } else { self.forward_kmh }
    }
}

/// The ways that a segment may be driven on a legal route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Traffic {
    #[default]
    Both,
    /// It is one-way, from the segment's `from` to its `to`.
    Forward,
    /// It is one-way, from the segment's `to` to its `from`.
    Backward,
    /// It is drawn but is not for cars, like a path or a river.
    None,
}

impl Traffic {
    /// Whether a car may drive the segment forwards or, with `backwards`, from its `to` end.
    pub fn allows(self, backwards: bool) -> bool {
        match self {
            Self::Both => true,
            Self::Forward => !backwards,
            Self::Backward => backwards,
            Self::None => false,
        }
    }
}

/// What a road is in an Unreal level. The roads of any other file are all [`Self::Followed`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoadKind {
    /// The stock component looks at it. In a level that is the first `LandscapeSplineActor`.
    #[default]
    Followed,
    /// It is any other landscape spline.
    Landscape,
    /// It is an actor's spline component, which has no width of its own.
    SplineComponent,
}

impl RoadKind {
    /// Why the stock component would not drive it.
    pub fn caveat(self) -> Option<&'static str> {
        match self {
            Self::Followed => None,
            Self::Landscape => Some(
                "The stock component cannot see this road: it looks only at the level's first LandscapeSplineActor",
            ),
            Self::SplineComponent => {
                Some("The stock component cannot see this road, which is a spline component")
            }
        }
    }
}
