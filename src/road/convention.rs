//! What a file meant by its numbers and its order, and how far its lines can be trusted.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::shaping::{Lane, Shaping};

/// How a car gets its route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Routing {
    /// It walks the segments in their stored order, whichever way it faces, as in the game.
    StockWalk,
    /// It drives from the nearest place, the way that it faces.
    Facing,
    /// It takes the shortest legal way to somewhere far off, as on a map.
    Shortest,
}

/// How a road's line was come by, which says how far it can be trusted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Survey {
    /// Its points lie on a smooth road, and are driven as they are.
    #[default]
    Exact,
    /// Its points are samples of a smooth road, as a table's are, and their spacing means nothing.
    Sampled,
    /// It is Unreal's own, which the game drives as it is.
    Game,
    /// It is a map's straight lines, with sharp corners.
    Map,
    /// It is a recorded track, with a receiver's noise.
    Gps,
    /// It is OpenDRIVE's reference lines, which need not be the middle of the road, or meet.
    Lanes,
}

impl Survey {
    /// Whether the road curves between its points.
    pub fn is_curved(self) -> bool {
        !matches!(self, Self::Map | Self::Gps)
    }

    /// Whether the line is the road's true centre, heights included, and needs no smoothing.
    pub fn is_exact(self) -> bool {
        matches!(self, Self::Exact | Self::Sampled | Self::Game)
    }

    /// The shaping that makes such a line drivable. `size` is that of the car against a full one.
    pub fn usual_shaping(self, size: f32) -> Shaping {
        let full_size = match self {
            Self::Exact | Self::Sampled | Self::Game => Shaping::default(),
            Self::Map => Shaping { smooth_m: 1.0, round_m: 7.0 },
            Self::Gps => Shaping { smooth_m: 2.0, round_m: 8.0 },
            Self::Lanes => Shaping { smooth_m: 0.2, round_m: 5.0 },
        };
        let scaled_to_whole_cm = |full_m: f64| (full_m * f64::from(size) * 100.0).round() / 100.0;
        Shaping {
            smooth_m: scaled_to_whole_cm(full_size.smooth_m),
            round_m: scaled_to_whole_cm(full_size.round_m),
        }
    }
}

/// What the source meant by its numbers and its order.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Convention {
    /// The length of one of the file's units.
    pub unit_m: f64,
    /// The file's Y points north, against Unreal's.
    pub y_north: bool,
    pub routing: Routing,
    #[serde(default)]
    pub survey: Survey,
    /// Where a car drives unless it is told otherwise.
    #[serde(default)]
    pub lane: Lane,
    /// The file gives no widths, so they go with the size of the car.
    #[serde(default)]
    pub widths_assumed: bool,
}

impl Convention {
    /// The units that a file may be in, with their lengths in metres.
    pub const UNITS: [(&str, f64); 6] =
        [("m", 1.0), ("cm", 0.01), ("mm", 0.001), ("km", 1000.0), ("ft", 0.3048), ("in", 0.0254)];

    /// An exact road in metres, on Unreal's axes.
    pub fn metres(routing: Routing) -> Self {
        Self {
            unit_m: 1.0,
            y_north: false,
            routing,
            survey: Survey::Exact,
            lane: Lane::Middle,
            widths_assumed: false,
        }
    }

    /// The length of the unit with this name, if it is one of [`Self::UNITS`].
    pub fn unit_m(name: &str) -> Option<f64> {
        Self::UNITS.iter().find(|(known, _)| *known == name).map(|(_, unit_m)| *unit_m)
    }

    /// The name of the file's unit, which is empty if it is none of [`Self::UNITS`].
    pub fn unit_name(&self) -> &'static str {
        Self::UNITS.iter().find(|(_, unit_m)| *unit_m == self.unit_m).map_or("", |(name, _)| name)
    }

    fn scale(&self) -> DVec3 {
        DVec3::new(1.0, if self.y_north { -1.0 } else { 1.0 }, 1.0) * self.unit_m
    }

    /// Converts a position in the file's units and axes to metres on Unreal's.
    pub fn to_world(&self, in_file: DVec3) -> DVec3 {
        in_file * self.scale()
    }

    /// Converts a position in metres on Unreal's axes to the file's units and axes.
    pub fn to_file(&self, world: DVec3) -> DVec3 {
        world / self.scale()
    }
}
