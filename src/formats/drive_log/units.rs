//! Working out a log's units and axes where its headings do not give them.
//!
//! A log is in seconds and centimetres on Unreal's axes, unless that gives no believable drive, or
//! another reading lies much closer to the road.

use glam::{DVec2, DVec3};

use super::columns::{LogColumns, LogRole};
use crate::formats::table::Heading;
use crate::math::M_PER_CM;
use crate::road::polyline::nearest_share_on_map;
use crate::road::{Convention, Network};

/// The units of time, with their names and their lengths in seconds.
const TIME_UNITS: [(&str, f64); 4] = [("s", 1.0), ("ms", 1e-3), ("us", 1e-6), ("ns", 1e-9)];
/// A drive's top speed lies in this range, which is too narrow to hold two units of time.
const BELIEVABLE_MPS: std::ops::Range<f64> = 0.5..150.0;
/// The time from one of a car's rows to its next lies in this range.
const BELIEVABLE_STEP_S: std::ops::Range<f64> = 5e-4..30.0;
/// A car's next row is looked for among so many, since other cars' rows may come between.
const LOOK_AHEAD_ROWS: usize = 16;
/// So many rows tell the top speed.
const SPEED_PROBES: usize = 1000;
/// So many places are measured against the road.
const PLACE_PROBES: usize = 25;
/// A reading fits the road if it usually lies within this distance of it.
const ON_ROAD_M: f64 = 20.0;
/// Another reading is taken only if it leaves less than this share of the likelier one's miss.
const CLEARLY_BETTER: f64 = 0.5;
/// A miss of this share of the log's size is as good as none.
const NEGLIGIBLE_SHARE: f64 = 0.001;
/// Mirroring must bring a log this much nearer, since a car may well drive a lane off the line.
const MIRROR_GAIN_M: f64 = 2.5;

/// A row's time and place in the file's own numbers.
#[derive(Clone, Copy)]
pub struct RawFix {
    pub time: f64,
    pub place: DVec2,
}

/// What a log's times and positions are in.
#[derive(Clone, Copy, PartialEq)]
pub struct LogUnits {
    /// Seconds in one unit of its time.
    pub time_s: f64,
    /// Metres in one unit of its positions.
    pub length_m: f64,
    /// Its Y grows to the north, against Unreal's.
    pub y_north: bool,
}

impl LogUnits {
    const TRACE: Self = Self { time_s: 1.0, length_m: 1.0, y_north: false };

    /// The units of a log of a drive on `network`. A warning tells of any that are not the usual.
    pub fn of(
        fixes: &[RawFix],
        columns: &LogColumns,
        network: &Network,
        warnings: &mut Vec<String>,
    ) -> Self {
        if columns.is_trace && columns.heading(LogRole::X).is_some_and(|x| x.text == "x") {
            return Self::TRACE;
        }
        let stated = StatedUnits::of(columns);
        let usual = Self {
            time_s: stated.time_s.unwrap_or(1.0),
            length_m: stated.length_m.unwrap_or(M_PER_CM),
            y_north: stated.y_north,
        };
        let readings = stated.readings(fixes, &network.convention);
        let units = nearest_to_road(&readings, fixes, network).unwrap_or(usual);
        if units != usual {
            warnings.push(format!(
                "The log was read in {}, as its speeds and the road suggest",
                units.in_words()
            ));
        }
        units
    }

    /// A position of the file, in metres on Unreal's axes.
    pub fn to_world(self, position: DVec3) -> DVec3 {
        position * DVec3::new(1.0, if self.y_north { -1.0 } else { 1.0 }, 1.0) * self.length_m
    }

    fn in_words(self) -> String {
        let name = |units: &[(&'static str, f64)], size: f64| {
            units.iter().find(|(_, own)| *own == size).map_or("", |(name, _)| *name)
        };
        let time = name(&TIME_UNITS, self.time_s);
        let length = name(&Convention::UNITS, self.length_m);
        let axes = if self.y_north { "with Y north" } else { "on Unreal's axes" };
        format!("{time} and {length}, {axes}")
    }
}

/// What the headings say.
struct StatedUnits {
    time_s: Option<f64>,
    length_m: Option<f64>,
    /// The Y column is called north.
    y_north: bool,
    /// The Y column is called just that, as in a table of points and not as in Unreal.
    is_plain: bool,
}

impl StatedUnits {
    fn of(columns: &LogColumns) -> Self {
        let time_unit = columns.heading(LogRole::Time).and_then(|heading| heading.unit);
        let y_name = columns.heading(LogRole::Y).map(|heading| heading.name.as_str());
        Self {
            time_s: TIME_UNITS.iter().find(|(name, _)| Some(*name) == time_unit).map(|unit| unit.1),
            length_m: columns.heading(LogRole::X).and_then(Heading::unit_m),
            y_north: y_name == Some("north"),
            is_plain: y_name == Some("y"),
        }
    }

    /// Every reading that agrees with the headings and gives a believable drive, from the likeliest.
    fn readings(&self, fixes: &[RawFix], road: &Convention) -> Vec<LogUnits> {
        let Some(pace) = Pace::of(fixes) else { return Vec::new() };
        let lengths_m = self.length_m.map_or(vec![M_PER_CM, 1.0, road.unit_m], |unit| vec![unit]);
        let times_s = self.time_s.map_or(TIME_UNITS.map(|unit| unit.1).into(), |unit| vec![unit]);
        let mut readings = Vec::new();
        for length_m in lengths_m {
            let is_believable = |time_s: &f64| {
                BELIEVABLE_MPS.contains(&(pace.top_speed * length_m / time_s))
                    && BELIEVABLE_STEP_S.contains(&(pace.time_step * time_s))
            };
            let Some(time_s) = times_s.iter().copied().find(is_believable) else { continue };
            let y_north = self.y_north || (self.is_plain && length_m != M_PER_CM && road.y_north);
            readings.push(LogUnits { time_s, length_m, y_north });
            if !self.y_north {
                readings.push(LogUnits { time_s, length_m, y_north: !y_north });
            }
        }
        readings
    }
}

/// How a log's cars move, in the file's own numbers.
struct Pace {
    /// The speed that only a tenth of the moving rows exceed.
    top_speed: f64,
    /// The usual time from one of a car's rows to its next.
    time_step: f64,
}

impl Pace {
    /// `None` if nothing moves.
    fn of(fixes: &[RawFix]) -> Option<Self> {
        let mut speeds = Vec::new();
        let mut time_steps = Vec::new();
        for index in (0..fixes.len()).step_by(fixes.len() / SPEED_PROBES + 1) {
            let fix = fixes[index];
            let distance = |other: &RawFix| other.place.distance(fix.place);
            let ahead = fixes[index + 1..].iter().take(LOOK_AHEAD_ROWS);
            let later = ahead.filter(|other| other.time > fix.time);
            let Some(next) = later.min_by(|a, b| distance(a).total_cmp(&distance(b))) else {
                continue;
            };
            if next.place != fix.place {
                speeds.push(distance(next) / (next.time - fix.time));
                time_steps.push(next.time - fix.time);
            }
        }
        Some(Self { top_speed: quantile(speeds, 0.9)?, time_step: quantile(time_steps, 0.5)? })
    }
}

/// The value that a `share` of the others lie below. `None` if there are none.
pub fn quantile(mut values: Vec<f64>, share: f64) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    values.get((values.len() as f64 * share) as usize).copied()
}

/// How one reading lies against the road.
struct RoadFit {
    units: LogUnits,
    /// Its median distance from the road.
    miss_m: f64,
    /// That against the log's own size, since a log that is shrunk to a dot is near any road.
    miss_share: f64,
}

impl RoadFit {
    fn new(units: LogUnits, places: &[DVec2], network: &Network) -> Self {
        let places: Vec<_> =
            places.iter().map(|place| units.to_world(place.extend(0.0)).truncate()).collect();
        let low = places.iter().copied().fold(DVec2::MAX, DVec2::min);
        let high = places.iter().copied().fold(DVec2::MIN, DVec2::max);
        let miss_m = quantile(distances_m(&places, network), 0.5).unwrap_or(f64::INFINITY);
        Self { units, miss_m, miss_share: miss_m / low.distance(high) + NEGLIGIBLE_SHARE }
    }

    fn is_clearly_better_than(&self, likelier: &Self) -> bool {
        let is_much_nearer = if self.units.length_m == likelier.units.length_m {
            self.miss_m < (CLEARLY_BETTER * likelier.miss_m).min(likelier.miss_m - MIRROR_GAIN_M)
        } else {
            self.miss_share < CLEARLY_BETTER * likelier.miss_share
        };
        is_much_nearer && self.miss_m < ON_ROAD_M
    }
}

/// The first of the readings, unless a later one lies clearly nearer to the road.
fn nearest_to_road(readings: &[LogUnits], fixes: &[RawFix], network: &Network) -> Option<LogUnits> {
    let mut places: Vec<_> = fixes.iter().map(|fix| fix.place).collect();
    // A long wait at the start must not stand for the whole drive.
    places.dedup();
    let probes: Vec<_> = places.iter().copied().step_by(places.len() / PLACE_PROBES + 1).collect();
    let fits = readings.iter().map(|&units| RoadFit::new(units, &probes, network));
    let best = fits.reduce(|best, fit| if fit.is_clearly_better_than(&best) { fit } else { best });
    best.map(|fit| fit.units)
}

/// The distance from each place to the nearest road, as seen from above.
fn distances_m(places: &[DVec2], network: &Network) -> Vec<f64> {
    let graph = network.graph();
    let mut squares = vec![f64::INFINITY; places.len()];
    for segment in 0..graph.segments.len() {
        for &[from, to] in graph.trace(segment).array_windows() {
            for (&place, square) in places.iter().zip(&mut squares) {
                let foot = from.lerp(to, nearest_share_on_map(place, from, to));
                *square = square.min(foot.truncate().distance_squared(place));
            }
        }
    }
    squares.into_iter().map(f64::sqrt).collect()
}
