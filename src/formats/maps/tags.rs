//! What OpenStreetMap's tags say of a road or a turn. GeoJSON that came from there has them too.

use super::quantity::{leading_number, length_m};
use super::salvage::Skipped;
use super::speed_zones::{self, Posted};
use crate::road::{Label, SpeedLimits, Traffic, Width};

const LANE_M: f64 = 3.3;
/// A single lane has some verge too.
const NARROWEST_M: f64 = 4.5;

/// A figure outside these ranges is a slip of the mapper's.
const LANE_COUNTS: std::ops::RangeInclusive<f64> = 1.0..=20.0;
const WIDTHS_M: std::ops::RangeInclusive<f64> = 1.0..=100.0;
pub const LIMITS_KMH: std::ops::Range<f64> = 1.0..1000.0;

/// The kinds of `highway` that cars use. Each of the first list has a `_link` too.
const MAIN_ROADS: [&str; 5] = ["motorway", "trunk", "primary", "secondary", "tertiary"];
const MINOR_ROADS: [&str; 6] =
    ["unclassified", "residential", "living_street", "service", "road", "raceway"];

/// The keys that say what kind of line a way is.
const KIND_KEYS: [&str; 5] = ["highway", "waterway", "railway", "barrier", "aerialway"];
/// The keys that name the zone of a road with no `maxspeed`.
const ZONE_KEYS: [&str; 4] = ["maxspeed:type", "zone:maxspeed", "source:maxspeed", "zone:traffic"];
/// The keys of a turn restriction, from the one that speaks most narrowly of cars.
const RESTRICTION_KEYS: [&str; 4] =
    ["restriction:motorcar", "restriction:motor_vehicle", "restriction:vehicle", "restriction"];
const OTHER_KEYS: [&str; 12] = [
    "area",
    "name",
    "ref",
    "oneway",
    "junction",
    "lanes",
    "width",
    "maxspeed",
    "maxspeed:forward",
    "maxspeed:backward",
    "except",
    "type",
];
const TURNS: [&str; 6] = ["left_turn", "right_turn", "u_turn", "straight_on", "entry", "exit"];

/// The tags of one way or relation. Only those that are used are kept.
#[derive(Default)]
pub struct Tags(Vec<(&'static str, String)>);

impl Tags {
    /// Sets a tag. `value` is called only for a key that is used.
    pub fn set(&mut self, key: &[u8], value: impl FnOnce() -> String) {
        let mut used =
            KIND_KEYS.iter().chain(&OTHER_KEYS).chain(&ZONE_KEYS).chain(&RESTRICTION_KEYS);
        if let Some(&key) = used.find(|known| known.as_bytes().eq_ignore_ascii_case(key)) {
            self.0.retain(|(other, _)| *other != key);
            self.0.push((key, value()));
        }
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(known, _)| *known == key).map(|(_, value)| value.trim())
    }

    /// Each of a tag's values. There are several where ways were merged, or one for each lane.
    fn values(&self, key: &str) -> impl Iterator<Item = &str> {
        let values = self.get(key).into_iter().flat_map(|text| text.split([';', '|']));
        values.map(str::trim).filter(|value| !value.is_empty())
    }

    fn first(&self, key: &str) -> Option<&str> {
        self.values(key).next()
    }

    /// Its kind of road, if that is one for cars.
    fn road_kind(&self) -> Option<&str> {
        self.values("highway").find(|kind| {
            MAIN_ROADS.contains(&kind.trim_end_matches("_link")) || MINOR_ROADS.contains(kind)
        })
    }

    pub fn is_drivable(&self) -> bool {
        self.road_kind().is_some() && self.get("area") != Some("yes")
    }

    /// Whether it has a `highway` that is not for cars, or is a river, a railway or the like.
    pub fn is_other_way(&self) -> bool {
        KIND_KEYS.iter().any(|key| self.get(key).is_some()) && !self.is_drivable()
    }

    /// Whether it is a lane of a Lanelet2 map, which borrows OpenStreetMap's file format.
    pub fn is_lanelet(&self) -> bool {
        self.get("type") == Some("lanelet")
    }

    fn traffic(&self) -> Traffic {
        let is_roundabout = matches!(self.first("junction"), Some("roundabout" | "circular"));
        match self.first("oneway").map(str::to_ascii_lowercase).as_deref() {
            Some("yes" | "true" | "1") => Traffic::Forward,
            Some("-1" | "reverse") => Traffic::Backward,
            Some("no" | "false" | "0") => Traffic::Both,
            _ if is_roundabout || self.road_kind() == Some("motorway") => Traffic::Forward,
            _ => Traffic::Both,
        }
    }

    /// Whether a relation's turn is the only one allowed, or is forbidden.
    /// `None` unless it binds a car at all times.
    pub fn turn_is_only(&self) -> Option<bool> {
        let restriction = RESTRICTION_KEYS.iter().find_map(|key| self.get(key))?;
        let (kind, turn) = restriction.split_once('_')?;
        let spares_cars =
            self.values("except").any(|who| matches!(who, "motorcar" | "motor_vehicle"));
        if spares_cars || !TURNS.contains(&turn) {
            return None;
        }
        match kind {
            "only" => Some(true),
            "no" => Some(false),
            _ => None,
        }
    }

    /// The lowest of the limits that a tag gives.
    fn posted(&self, key: &str) -> Option<Posted> {
        let kmh = |posted: &Posted| match posted {
            Posted::Kmh(kmh) => *kmh,
            Posted::Unlimited => f64::INFINITY,
        };
        self.values(key).filter_map(speed_zones::posted).min_by(|a, b| kmh(a).total_cmp(&kmh(b)))
    }

    /// The limit in the direction that `key` speaks of.
    fn limit_kmh(&self, key: &str) -> Option<f64> {
        let of_zone = || ZONE_KEYS.iter().find_map(|key| speed_zones::of_zone(self.get(key)?));
        match self.posted(key).or_else(|| self.posted("maxspeed")).or_else(of_zone)? {
            Posted::Kmh(kmh) => LIMITS_KMH.contains(&kmh).then_some(kmh),
            Posted::Unlimited => None,
        }
    }

    /// A speed limit that it has, and that is not understood.
    pub fn unknown_limit(&self) -> Option<&str> {
        let keys = ["maxspeed", "maxspeed:forward", "maxspeed:backward"];
        keys.into_iter().filter(|key| self.posted(key).is_none()).find_map(|key| self.first(key))
    }

    /// Counts the values that [`Self::unknown_limit`] gives.
    pub fn unknown_limits() -> Skipped {
        Skipped::new("Left out speed limits that are not understood")
    }

    pub fn label(&self) -> Label {
        Label {
            name: self.get("name").or(self.get("ref")).unwrap_or_default().into(),
            traffic: self.traffic(),
            speed_limits: SpeedLimits {
                forward_kmh: self.limit_kmh("maxspeed:forward"),
                backward_kmh: self.limit_kmh("maxspeed:backward"),
            },
            ..Label::default()
        }
    }

    /// Its width as it is tagged, else by its lanes, else by its kind. `None` if nothing tells.
    pub fn width(&self) -> Option<Width> {
        let tagged_m =
            self.first("width").and_then(length_m).filter(|width_m| WIDTHS_M.contains(width_m));
        let by_lanes_m = self.lane_count().map(|lanes| (lanes * LANE_M).max(NARROWEST_M));
        tagged_m.or(by_lanes_m).map(|width_m| Width::each_side(width_m / 2.0))
    }

    fn lane_count(&self) -> Option<f64> {
        if let Some((lanes, _)) = self.first("lanes").and_then(leading_number)
            && LANE_COUNTS.contains(&lanes)
        {
            return Some(lanes);
        }
        Some(match self.road_kind().or(self.get("highway"))? {
            "service" => 1.0,
            "raceway" => 3.0,
            "motorway" | "trunk" => 2.0,
            _ if self.traffic() == Traffic::Both => 2.0,
            _ => 1.0,
        })
    }
}
