//! What the user has put on the road.

use serde::{Deserialize, Serialize};

use super::Rule;
use crate::road::{Obstacle, Pin, Zone};

/// The zones, obstacles and upsets of a session, and the rules for avoiding obstacles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scenery {
    /// Where they overlap, the later one counts.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub zones: Vec<Zone>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub obstacles: Vec<Obstacle>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub upsets: Vec<Upset>,
    /// A map's limits, in a picture whose road no longer has them itself.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub posted: Vec<Zone>,
    /// Avoidance's table.
    pub rules: Vec<Rule>,
}

/// A disturbance that happens once, when the car first passes its place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upset {
    pub jolt: Jolt,
    pub pin: Pin,
}

/// What an upset does to the car.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Jolt {
    /// A sudden speed to the right.
    ShoveMps(f64),
    /// The handbrake is held for this long.
    HandbrakeS(f64),
}

impl Jolt {
    pub const SHOVES_MPS: std::ops::RangeInclusive<f64> = -100.0..=100.0;
    pub const PULLS_S: std::ops::RangeInclusive<f64> = 0.0..=60.0;

    pub fn is_valid(self) -> bool {
        match self {
            Self::ShoveMps(speed_mps) => Self::SHOVES_MPS.contains(&speed_mps),
            Self::HandbrakeS(time_s) => Self::PULLS_S.contains(&time_s),
        }
    }

    pub fn words(self) -> String {
        match self {
            Self::ShoveMps(speed_mps) => format!(
                "a shove of {} m/s to the {}",
                speed_mps.abs(),
                if speed_mps < 0.0 { "left" } else { "right" }
            ),
            Self::HandbrakeS(time_s) => format!("{time_s} s of handbrake"),
        }
    }
}

impl Default for Scenery {
    fn default() -> Self {
        Self {
            zones: Vec::new(),
            posted: Vec::new(),
            obstacles: Vec::new(),
            upsets: Vec::new(),
            rules: Rule::usual(1.0),
        }
    }
}

impl Scenery {
    /// The most zones, the most obstacles and the most upsets. A map can have many more limits.
    pub const MAX_ITEMS: usize = 1000;
    const MAX_POSTED: usize = 20_000;

    pub fn count(&self) -> usize {
        self.zones.len() + self.obstacles.len() + self.upsets.len()
    }

    /// With only what holds on any road, which is the rules.
    pub fn cleared(&self) -> Self {
        Self { rules: self.rules.clone(), ..Self::default() }
    }

    pub fn is_valid(&self) -> bool {
        self.obstacles.len().max(self.upsets.len()).max(self.zones.len()) <= Self::MAX_ITEMS
            && self.posted.len() <= Self::MAX_POSTED
            && self.rules.len() <= Rule::MAX_ROWS
            && self.zones.iter().chain(&self.posted).all(Zone::is_valid)
            && self.obstacles.iter().all(Obstacle::is_valid)
            && self.upsets.iter().all(|upset| upset.pin.is_valid() && upset.jolt.is_valid())
            && self.rules.iter().all(Rule::is_valid)
    }
}
