//! The unit in which people are shown speeds.

use serde::{Deserialize, Serialize};

use super::{KMH_PER_MPS, MPS_PER_MPH};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SpeedUnit {
    #[default]
    Kmh,
    Mph,
}

impl SpeedUnit {
    pub fn symbol(self) -> &'static str {
        ["km/h", "mph"][self as usize]
    }

    /// How many of it one km/h is.
    pub fn per_kmh(self) -> f64 {
        [1.0, 1.0 / (KMH_PER_MPS * MPS_PER_MPH)][self as usize]
    }

    pub fn text(self, speed_mps: f64, decimals: usize) -> String {
        format!("{:.decimals$} {}", speed_mps * KMH_PER_MPS * self.per_kmh(), self.symbol())
    }
}
