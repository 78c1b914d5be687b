//! The unit in which people are shown speeds.

use serde::{Deserialize, Serialize};

use super::{KMH_PER_MPS, MPS_PER_MPH};

/// The unit that speeds are shown in. Inside, they are always in m/s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SpeedUnit {
    #[default]
    Kmh,
    Mph,
}

impl SpeedUnit {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Kmh => "km/h",
            Self::Mph => "mph",
        }
    }

    /// How many of it one km/h is.
    pub fn per_kmh(self) -> f64 {
        match self {
            Self::Kmh => 1.0,
            Self::Mph => 1.0 / (KMH_PER_MPS * MPS_PER_MPH),
        }
    }

    /// A speed in this unit, with its symbol.
    pub fn text(self, speed_mps: f64, decimals: usize) -> String {
        format!("{:.decimals$} {}", speed_mps * KMH_PER_MPS * self.per_kmh(), self.symbol())
    }
}
