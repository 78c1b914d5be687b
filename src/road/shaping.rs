//! What a user can ask of a route's line: its lane, and how much it is smoothed.

use serde::{Deserialize, Serialize};

use crate::params::choice;

choice! {
    /// Where across the road a car drives.
    #[derive(Default, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    Lane {
        Left = "left",
        #[default]
        Middle = "middle",
        Right = "right",
    }
}

/// How far a line may be moved to make it drivable. The default leaves it as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shaping {
    /// Smoothing moves the line no further than this.
    pub smooth_m: f64,
    /// Tighter corners are then cut to this radius, which moves the line by up to as much.
    pub round_m: f64,
}

impl Shaping {
    /// The most of each that may be asked for.
    pub const MOST: Self = Self { smooth_m: 20.0, round_m: 200.0 };

    /// Whether each is from zero to its limit.
    pub fn is_valid(self) -> bool {
        (0.0..=Self::MOST.smooth_m).contains(&self.smooth_m)
            && (0.0..=Self::MOST.round_m).contains(&self.round_m)
    }
}
