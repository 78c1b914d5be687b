//! Places and stretches that keep to the road when the route changes.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::centre_line::CentreLine;
use super::graph::{Graph, Leg};
use super::network::Network;
use super::route::Route;
use crate::math::{KMH_PER_MPS, SpeedUnit};

/// Two positions this near are the same.
const SAME_PLACE_M: f64 = 1e-3;
/// The most pins that a zone may have.
const MAX_PINS: usize = 100;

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
    /// The place at a distance along a line.
    pub fn on(line: &CentreLine, along_m: f64) -> Self {
        let station = line.at(line.within_lap(along_m)).station;
        Self { position_m: station.position, along_m: station.along_m }
    }

    /// Whether its numbers are within the limits.
    pub fn is_valid(&self) -> bool {
        Network::in_world(self.position_m).is_some()
            && (0.0..=Network::MAX_COORDINATE_M).contains(&self.along_m)
    }

    /// How far along a line it is. `None` if the line does not pass it.
    pub fn find(&self, line: &CentreLine) -> Option<f64> {
        let mut station = line.at(self.along_m).station;
        if station.position.distance(self.position_m) >= SAME_PLACE_M {
            station = line.nearest(self.position_m).station;
        }
        let away_m = station.position.truncate().distance(self.position_m.truncate());
        (away_m <= station.width.across_m() + SAME_PLACE_M)
            .then(|| line.within_lap(station.along_m))
    }
}

/// A stretch with its own friction, speed limit, or both.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    pub name: String,
    /// The surface's friction there. With `None` it is that of the rest of the road.
    pub friction: Option<f32>,
    /// The speed limit there, if it has one.
    pub limit_kmh: Option<f32>,
    /// Its places from end to end. On a loop it runs the shorter way from each to the next.
    pub pins: Vec<Pin>,
}

impl Zone {
    /// What a map's speed limit is called where its street has no name.
    pub const MAP_LIMIT_NAME: &str = "Map limit";
    /// The frictions that a zone may have.
    pub const FRICTIONS: std::ops::RangeInclusive<f32> = 0.0..=100.0;
    /// The speed limits that a zone may have.
    pub const LIMITS_KMH: std::ops::RangeInclusive<f32> = 1.0..=1000.0;

    /// The pins for the stretch between two distances. On a loop those may run on past the joint.
    pub fn pins_between(line: &CentreLine, [from_m, to_m]: [f64; 2]) -> Vec<Pin> {
        let length_m = (to_m - from_m).clamp(-line.length_m(), line.length_m());
        (0..=3).map(|third| Pin::on(line, from_m + length_m * f64::from(third) / 3.0)).collect()
    }

    /// Whether its pins and its values are within the limits.
    pub fn is_valid(&self) -> bool {
        (2..=MAX_PINS).contains(&self.pins.len())
            && self.pins.iter().all(Pin::is_valid)
            && self.friction.is_none_or(|friction| Self::FRICTIONS.contains(&friction))
            && self.limit_kmh.is_none_or(|limit_kmh| Self::LIMITS_KMH.contains(&limit_kmh))
    }

    /// Where it begins and ends along a line. On a loop the end may lie in the next lap.
    pub fn span_m(&self, line: &CentreLine) -> Option<[f64; 2]> {
        let mut at_m = self.pins.first()?.find(line)?;
        let mut from_m = at_m;
        let mut to_m = at_m;
        for pin in &self.pins[1..] {
            at_m += line.ahead_m(at_m, pin.find(line)?);
            from_m = from_m.min(at_m);
            to_m = to_m.max(at_m);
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
        let limit_kmh = |leg: &Leg| label(leg)?.speed_limits.facing(leg.backwards);
        if route.legs.iter().all(|leg| limit_kmh(leg).is_none()) {
            return Vec::new();
        }
        let [start_trim_m, _] = route.trim_m();
        let mut zones = Vec::new();
        let mut from_m = 0.0;
        let mut legs_done = 0;
        for legs in route.legs.chunk_by(|a, b| limit_kmh(a) == limit_kmh(b)) {
            let trim_m = if legs_done == 0 { start_trim_m } else { 0.0 };
            legs_done += legs.len();
            let to_m = if legs_done == route.legs.len() {
                line.length_m()
            } else {
                end_on_line_m(graph, legs, line, from_m, trim_m)
            };
            if let Some(limit_kmh) = limit_kmh(&legs[0]) {
                let name = label(&legs[0]).map_or("", |label| &label.name);
                let (least_kmh, most_kmh) = Self::LIMITS_KMH.into_inner();
                zones.push(Self {
                    name: if name.is_empty() { Self::MAP_LIMIT_NAME } else { name }.into(),
                    friction: None,
                    limit_kmh: Some((limit_kmh as f32).clamp(least_kmh, most_kmh)),
                    pins: Self::pins_between(line, [from_m, to_m]),
                });
            }
            from_m = to_m;
        }
        zones
    }
}

/// Where `legs` end along `line`, given that they begin at `from_m` and that `trim_m` of them is not driven.
fn end_on_line_m(graph: &Graph, legs: &[Leg], line: &CentreLine, from_m: f64, trim_m: f64) -> f64 {
    let length_m = legs.iter().map(|leg| graph.segment_length_m(leg.segment)).sum::<f64>() - trim_m;
    let end = graph.points[graph.end_of(legs[legs.len() - 1])].position.truncate();
    // Smoothing and lanes make the line a little shorter or longer than the legs.
    let reach_m = 20.0 + 0.1 * length_m;
    let found_m = line.nearest_around(end, from_m + length_m, reach_m).station.along_m;
    found_m.max(from_m).min(line.length_m())
}
