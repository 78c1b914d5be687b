//! Places and stretches that keep to the road when the route changes.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{CentreLine, Graph, Leg, Network, Route};
use crate::math::{KMH_PER_MPS, SpeedUnit};

/// A place on a road.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pin {
    pub position_m: DVec3,
    /// How far along its line it was put, which tells two passes of one place apart.
    #[serde(default)]
    pub along_m: f64,
}

impl Pin {
    pub fn on(line: &CentreLine, along_m: f64) -> Self {
        let station = line.at(line.within_lap(along_m)).station;
        Self { position_m: station.position, along_m: station.along_m }
    }

    pub fn is_valid(&self) -> bool {
        Network::in_world(self.position_m).is_some()
            && (0.0..=Network::MAX_COORDINATE_M).contains(&self.along_m)
    }

    /// How far along a line it is. `None` if the line does not pass it.
    pub fn find(&self, line: &CentreLine) -> Option<f64> {
        let unmoved = Some(line.at(self.along_m).station)
            .filter(|at| at.position.distance(self.position_m) < 1e-3);
        let station = unmoved.unwrap_or_else(|| line.nearest(self.position_m).station);
        let away_m = station.position.truncate().distance(self.position_m.truncate());
        (away_m <= station.width.left_m + station.width.right_m + 1e-3)
            .then(|| line.within_lap(station.along_m))
    }
}

/// A stretch with its own friction, speed limit, or both.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    pub name: String,
    pub friction: Option<f32>,
    pub limit_kmh: Option<f32>,
    /// From end to end. On a loop it runs the shorter way from each to the next.
    pub pins: Vec<Pin>,
}

impl Zone {
    pub const FRICTIONS: std::ops::RangeInclusive<f32> = 0.0..=100.0;
    pub const LIMITS_KMH: std::ops::RangeInclusive<f32> = 1.0..=1000.0;

    /// On a loop the distances may run on past the joint.
    pub fn pins_between(line: &CentreLine, [from_m, to_m]: [f64; 2]) -> Vec<Pin> {
        let length_m = (to_m - from_m).clamp(-line.length_m(), line.length_m());
        (0..=3).map(|third| Pin::on(line, from_m + length_m * f64::from(third) / 3.0)).collect()
    }

    pub fn is_valid(&self) -> bool {
        (2..=100).contains(&self.pins.len())
            && self.pins.iter().all(Pin::is_valid)
            && self.friction.is_none_or(|friction| Self::FRICTIONS.contains(&friction))
            && self.limit_kmh.is_none_or(|limit_kmh| Self::LIMITS_KMH.contains(&limit_kmh))
    }

    /// Where it begins and ends along a line. On a loop the end may lie in the next lap.
    pub fn span_m(&self, line: &CentreLine) -> Option<[f64; 2]> {
        let mut at_m = self.pins.first()?.find(line)?;
        let [mut from_m, mut to_m] = [at_m; 2];
        for pin in &self.pins[1..] {
            at_m += line.ahead_m(at_m, pin.find(line)?);
            (from_m, to_m) = (from_m.min(at_m), to_m.max(at_m));
        }
        let begins_m = line.within_lap(from_m);
        Some([begins_m, begins_m + (to_m - from_m).min(line.length_m())])
    }

    /// What it changes, in words.
    pub fn effect(&self, unit: SpeedUnit) -> String {
        let parts = [
            self.friction.map(|friction| format!("friction {friction}")),
            self.limit_kmh.map(|kmh| unit.text(f64::from(kmh) / KMH_PER_MPS, 0)),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// The speed limits that a map gives for a route, whose centre line is `line`.
    pub fn posted(graph: &Graph, route: &Route, line: &CentreLine) -> Vec<Self> {
        let label = |leg: &Leg| graph.segments[leg.segment].label.as_deref();
        let limit_kmh = |leg: &Leg| label(leg)?.speed_limit_kmh;
        let (mut zones, mut from_m) = (Vec::new(), 0.0);
        if route.legs.iter().all(|leg| limit_kmh(leg).is_none()) {
            return zones;
        }
        let mut done = 0;
        for legs in route.legs.chunk_by(|a, b| limit_kmh(a) == limit_kmh(b)) {
            done += legs.len();
            // Smoothing and lanes make the line a little shorter or longer than the legs.
            let length_m: f64 =
                legs.iter().map(|leg| graph.segment_length_m(leg.segment)).sum::<f64>()
                    - if done == legs.len() { route.trim_m()[0] } else { 0.0 };
            let end = graph.points[graph.ends(legs[legs.len() - 1]).1].position.truncate();
            let found_m =
                line.nearest_around(end, from_m + length_m, 20.0 + 0.1 * length_m).station.along_m;
            let to_m = if done == route.legs.len() {
                line.length_m()
            } else {
                found_m.max(from_m).min(line.length_m())
            };
            zones.extend(limit_kmh(&legs[0]).map(|limit_kmh| {
                Self {
                    name: label(&legs[0])
                        .map(|label| &label.name[..])
                        .filter(|name| !name.is_empty())
                        .unwrap_or("Map limit")
                        .into(),
                    friction: None,
                    limit_kmh: Some(
                        (limit_kmh as f32)
                            .clamp(*Self::LIMITS_KMH.start(), *Self::LIMITS_KMH.end()),
                    ),
                    pins: Self::pins_between(line, [from_m, to_m]),
                }
            }));
            from_m = to_m;
        }
        zones
    }
}
