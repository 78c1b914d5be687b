//! What OpenStreetMap's tags say of a road or a turn. GeoJSON that came from there has them too.

use crate::math::{KMH_PER_MPS, MPS_PER_MPH};
use crate::road::{Label, Traffic, Width};

const LANE_M: f64 = 3.3;
/// A single lane has some verge too.
const NARROWEST_M: f64 = 4.5;

/// Only those that are used.
#[derive(Default)]
pub struct Tags([Option<String>; KEYS.len()]);

const KEYS: [&str; 18] = [
    "highway",
    "waterway",
    "railway",
    "barrier",
    "aerialway",
    "area",
    "name",
    "ref",
    "oneway",
    "junction",
    "lanes",
    "width",
    "maxspeed",
    "restriction",
    "restriction:vehicle",
    "restriction:motor_vehicle",
    "restriction:motorcar",
    "except",
];

impl Tags {
    /// `value` is called only for a key that is used.
    pub fn set(&mut self, key: &[u8], value: impl FnOnce() -> String) {
        if let Some(place) =
            KEYS.iter().position(|known| known.as_bytes().eq_ignore_ascii_case(key))
        {
            self.0[place] = Some(value());
        }
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.0[KEYS.iter().position(|known| *known == key)?].as_deref().map(str::trim)
    }

    /// It has a `highway` that is not for cars, or is a river, a railway or the like.
    pub fn is_other_way(&self) -> bool {
        KEYS[..5].iter().any(|key| self.get(key).is_some()) && !self.is_drivable()
    }

    pub fn is_drivable(&self) -> bool {
        let kind = self.get("highway").unwrap_or_default();
        let main = ["motorway", "trunk", "primary", "secondary", "tertiary"]
            .contains(&kind.trim_end_matches("_link"));
        (main
            || ["unclassified", "residential", "living_street", "service", "road", "raceway"]
                .contains(&kind))
            && self.get("area") != Some("yes")
    }

    fn traffic(&self) -> Traffic {
        match self.get("oneway").map(str::to_ascii_lowercase).as_deref() {
            Some("yes" | "true" | "1") => Traffic::Forward,
            Some("-1" | "reverse") => Traffic::Backward,
            Some("no" | "false" | "0") => Traffic::Both,
            _ if matches!(self.get("junction"), Some("roundabout" | "circular"))
                || self.get("highway") == Some("motorway") =>
            {
                Traffic::Forward
            }
            _ => Traffic::Both,
        }
    }

    /// Of a relation that binds a car at all times: whether its turn is the only one allowed, or is forbidden.
    pub fn turn_is_only(&self) -> Option<bool> {
        let keys = [
            "restriction:motorcar",
            "restriction:motor_vehicle",
            "restriction:vehicle",
            "restriction",
        ];
        let (kind, turn) = keys.iter().find_map(|key| self.get(key))?.split_once('_')?;
        let mut excepted = self.get("except").unwrap_or_default().split(';').map(str::trim);
        let binds = ["no", "only"].contains(&kind)
            && ["left_turn", "right_turn", "u_turn", "straight_on", "entry", "exit"]
                .contains(&turn)
            && !excepted.any(|who| ["motorcar", "motor_vehicle"].contains(&who));
        binds.then_some(kind == "only")
    }

    pub fn label(&self) -> Label {
        let limit_kmh =
            self.get("maxspeed").and_then(quantity).and_then(|(speed, unit)| match unit {
                "" | "km/h" | "kmh" | "kph" => Some(speed),
                "mph" => Some(speed * MPS_PER_MPH * KMH_PER_MPS),
                _ => None,
            });
        Label {
            name: self.get("name").or(self.get("ref")).unwrap_or_default().into(),
            traffic: self.traffic(),
            speed_limit_kmh: limit_kmh.filter(|kmh| (1.0..1000.0).contains(kmh)),
            ..Label::default()
        }
    }

    /// As it is tagged, else by its lanes, else by its kind. `None` if nothing tells.
    pub fn width(&self) -> Option<Width> {
        let tagged = self.get("width").and_then(quantity).and_then(|(width, unit)| match unit {
            "" | "m" => Some(width),
            _ => (unit == "ft" || unit.starts_with('\'')).then_some(width * 0.3048),
        });
        let usual_lanes = self.get("highway").map(|kind| match kind {
            "service" => 1.0,
            "raceway" => 3.0,
            _ if self.traffic() == Traffic::Both || kind == "motorway" || kind == "trunk" => 2.0,
            _ => 1.0,
        });
        let lanes = self
            .get("lanes")
            .and_then(quantity)
            .map(|(lanes, _)| lanes)
            .filter(|lanes| (1.0..=20.0).contains(lanes));
        let by_lanes = lanes.or(usual_lanes).map(|lanes| (lanes * LANE_M).max(NARROWEST_M));
        tagged
            .filter(|width_m| (1.0..=100.0).contains(width_m))
            .or(by_lanes)
            .map(|width_m| Width::each_side(width_m / 2.0))
    }
}

/// The number that some text begins with, and its unit. Of several values it takes the first.
fn quantity(text: &str) -> Option<(f64, &str)> {
    let text = text.split([';', '|']).next()?.trim();
    let (digits, unit) = text.split_at(
        text.find(|c: char| !c.is_ascii_digit() && !".,".contains(c)).unwrap_or(text.len()),
    );
    Some((digits.replace(',', ".").parse().ok()?, unit.trim()))
}
