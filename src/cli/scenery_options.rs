//! The options that put zones, obstacles and upsets along the route.

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::DVec2;

use super::Error;
use super::parsers::number_in;
use crate::course::{Jolt, Scenery, Surface, Upset};
use crate::road::{CentreLine, Obstacle, Pin, Zone};
use crate::sim::Scenario;

const DISTANCES_M: RangeInclusive<f64> = 0.0..=1e7;
const OFFSETS_M: RangeInclusive<f64> = -1e3..=1e3;
const YAWS_DEG: RangeInclusive<f64> = -360.0..=360.0;
/// The width and the length of a box for which none is given.
const USUAL_SIDE_M: f64 = 2.0;

/// Things on the road. Each is placed by its distance into the run.
#[derive(clap::Args)]
pub struct SceneryOptions {
    /// A zone with friction=X, limit=KMH and name=TEXT, separated by commas; may be repeated
    #[arg(long, value_name = "FROM:TO:WHAT", value_parser = ZoneOption::parse)]
    zone: Vec<ZoneOption>,
    /// A box, in metres to the right of the line, across and along it, and degrees [default: 0,2,2,0]; may be repeated
    #[arg(long, value_name = "AT[,OFFSET,WIDTH,LENGTH,YAW]", value_parser = ObstacleOption::parse)]
    obstacle: Vec<ObstacleOption>,
    /// A sudden speed in m/s to the right; may be repeated
    #[arg(long, value_name = "AT:MPS", value_parser = |text: &str| UpsetOption::parse(text, Jolt::ShoveMps))]
    shove: Vec<UpsetOption>,
    /// Pull the handbrake for so many seconds; may be repeated
    #[arg(long, value_name = "AT:S", value_parser = |text: &str| UpsetOption::parse(text, Jolt::HandbrakeS))]
    handbrake: Vec<UpsetOption>,
}

impl SceneryOptions {
    /// The scenario's scenery, with these things put along its route.
    pub fn added_to(&self, scenario: &Scenario) -> Result<Arc<Scenery>, Error> {
        if self.zone.len() + self.obstacle.len() + self.shove.len() + self.handbrake.len() == 0 {
            return Ok(scenario.scenery.clone());
        }
        let course = scenario
            .course()
            .map_err(|error| Error::Sim { road: scenario.network.name.clone(), error })?;
        let Some(course) = course else {
            let why = "nothing can be put on the route, since the driver builds no path";
            return Err(Error::Usage(why.into()));
        };
        let line = &course.centre_line;
        let start = scenario.route.start;
        let start_m = start.map_or(0.0, |start| line.nearest(start.position_m).station.along_m);
        let ahead = LineAhead { line, start_m };

        let mut scenery = (*scenario.scenery).clone();
        for option in &self.zone {
            scenery.zones.push(option.placed(ahead, scenery.zones.len() + 1)?);
        }
        for option in &self.obstacle {
            scenery.obstacles.push(option.placed(ahead)?);
        }
        for &UpsetOption { at_m, jolt } in self.shove.iter().chain(&self.handbrake) {
            scenery.upsets.push(Upset { jolt, pin: Pin::on(line, ahead.along_m(at_m)?) });
        }
        if !scenery.is_valid() {
            let why = "there are too many zones, obstacles or upsets, \
                       or a box is too small or too large";
            return Err(Error::Usage(why.into()));
        }
        Ok(scenery.into())
    }
}

/// The centre line, from where the run starts on it.
#[derive(Clone, Copy)]
struct LineAhead<'a> {
    line: &'a CentreLine,
    start_m: f64,
}

impl LineAhead<'_> {
    /// A whole lap of a loop, or what is left of an open road.
    fn length_m(self) -> f64 {
        let behind_m = if self.line.closed() { 0.0 } else { self.start_m };
        self.line.length_m() - behind_m
    }

    /// The distance along the line of a place that is `at_m` into the run.
    fn along_m(self, at_m: f64) -> Result<f64, Error> {
        let length_m = self.length_m();
        if at_m > length_m {
            let why = format!("{at_m} m is beyond the route, which is {length_m:.1} m long");
            return Err(Error::Usage(why));
        }
        Ok(self.start_m + at_m)
    }
}

/// One use of `--zone`.
#[derive(Clone)]
struct ZoneOption {
    from_m: f64,
    to_m: f64,
    /// It has no pins yet, and perhaps no name.
    zone: Zone,
}

impl ZoneOption {
    fn parse(text: &str) -> Result<Self, String> {
        const FORM: &str = "it needs FROM:TO:WHAT with FROM the less, \
                            such as 300:420:friction=0.2 or 0:90:limit=50,name=Pits";
        let [from, to, what] = text.splitn(3, ':').collect::<Vec<_>>()[..] else {
            return Err(FORM.into());
        };
        let mut zone =
            Zone { name: String::new(), friction: None, limit_kmh: None, pins: Vec::new() };
        for item in what.split(',') {
            let Some((key, value)) = item.split_once('=') else {
                zone.friction = Some(Surface::named(item.trim()).ok_or(FORM)?.friction());
                continue;
            };
            match key.trim().to_lowercase().as_str() {
                "friction" => zone.friction = Some(f32_in(Zone::FRICTIONS, value)?),
                "limit" => zone.limit_kmh = Some(f32_in(Zone::LIMITS_KMH, value)?),
                "name" => zone.name = value.into(),
                _ => return Err(FORM.into()),
            }
        }
        let from_m = number_in(DISTANCES_M)(from)?;
        let to_m = number_in(DISTANCES_M)(to)?;
        if from_m >= to_m {
            return Err(FORM.into());
        }
        Ok(Self { from_m, to_m, zone })
    }

    /// The zone on the line. One with no name is called by its `number`.
    fn placed(&self, ahead: LineAhead, number: usize) -> Result<Zone, Error> {
        let mut zone = self.zone.clone();
        if zone.name.is_empty() {
            zone.name = format!("Zone {number}");
        }
        // On a loop it may run on over the start.
        let to_m = if ahead.line.closed() { self.to_m } else { self.to_m.min(ahead.length_m()) };
        let span_m = [ahead.along_m(self.from_m)?, ahead.start_m + to_m];
        zone.pins = Zone::pins_between(ahead.line, span_m);
        Ok(zone)
    }
}

fn f32_in(range: RangeInclusive<f32>, text: &str) -> Result<f32, String> {
    let (low, high) = range.into_inner();
    Ok(number_in(low.into()..=high.into())(text)? as f32)
}

/// One use of `--obstacle`.
#[derive(Clone)]
struct ObstacleOption {
    at_m: f64,
    /// How far its middle is to the right of the line.
    offset_m: f64,
    width_m: f64,
    length_m: f64,
    /// How far it is turned from the road's direction.
    yaw_deg: f64,
}

impl ObstacleOption {
    fn parse(text: &str) -> Result<Self, String> {
        let mut numbers = text.split(',');
        let mut next_or = |usual: f64, range| numbers.next().map_or(Ok(usual), number_in(range));
        let option = Self {
            at_m: next_or(0.0, DISTANCES_M)?,
            offset_m: next_or(0.0, OFFSETS_M)?,
            width_m: next_or(USUAL_SIDE_M, Obstacle::SIDES_M)?,
            length_m: next_or(USUAL_SIDE_M, Obstacle::SIDES_M)?,
            yaw_deg: next_or(0.0, YAWS_DEG)?,
        };
        if numbers.next().is_some() {
            return Err("it takes five numbers at most".into());
        }
        Ok(option)
    }

    fn placed(&self, ahead: LineAhead) -> Result<Obstacle, Error> {
        let size_m = DVec2::new(self.length_m, self.width_m);
        let square = Obstacle::on(ahead.line, ahead.along_m(self.at_m)?, self.offset_m, size_m);
        Ok(Obstacle { yaw_deg: square.yaw_deg + self.yaw_deg, ..square })
    }
}

/// One use of `--shove` or `--handbrake`.
#[derive(Clone, Copy)]
struct UpsetOption {
    at_m: f64,
    jolt: Jolt,
}

impl UpsetOption {
    /// Parses `AT:AMOUNT`. `jolt_of` says what the amount is of.
    fn parse(text: &str, jolt_of: fn(f64) -> Jolt) -> Result<Self, String> {
        let (at, amount) =
            text.split_once(':').ok_or("it needs a distance and an amount, such as 400:2")?;
        let jolt = jolt_of(number_in(Jolt::SHOVES_MPS)(amount)?);
        let at_m = number_in(DISTANCES_M)(at)?;
        if !jolt.is_valid() {
            return Err(format!("the handbrake is held for 0 to {} s", Jolt::PULLS_S.end()));
        }
        Ok(Self { at_m, jolt })
    }
}
