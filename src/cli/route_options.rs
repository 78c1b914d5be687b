//! The options that say where to drive on a road.

use glam::{DVec2, DVec3};

use super::Error;
use super::parsers::{number_in, one_of};
use crate::course::{Placement, RouteChoice};
use crate::params::nearest_name;
use crate::road::{Lane, Network, Shaping, Survey};
use crate::sim::Scenario;

/// A place that is further than this from any road is worth a warning.
const NEAR_ROAD_M: f64 = 50.0;
/// A place is refused if it is further from any road than this and than the map is wide.
const FAR_FROM_ROAD_M: f64 = 100.0;

/// The start, the route, the lane and the shaping.
#[derive(clap::Args)]
#[command(next_help_heading = "Where to drive")]
pub struct RouteOptions {
    /// Where the car is put, in metres and degrees on Unreal's axes
    #[arg(long, value_name = "X,Y,Z,YAW", allow_hyphen_values = true, value_parser = parse_placement)]
    start: Option<Placement>,
    /// The road to drive, by name or by its number in `info`; else the longest
    #[arg(long, value_name = "NAME")]
    road: Option<String>,
    /// Drive the road the other way, from an assumed start
    #[arg(long, conflicts_with_all = ["start", "from"])]
    reverse: bool,
    /// Start the shortest legal route here: LAT,LON on a map, else X,Y as the file has them, or a point's id
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true, conflicts_with = "road")]
    from: Option<String>,
    /// Pass through here; may be repeated
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true, requires = "to")]
    via: Vec<String>,
    /// End the route here; else as far away as it can
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true, requires = "from")]
    to: Option<String>,
    /// Where on the road to drive [default: middle, and for OpenDRIVE the side that it keeps]
    #[arg(long, ignore_case = true, value_parser = one_of(Lane::NAMES, Lane::named))]
    lane: Option<Lane>,
    /// Smooth the route, moving it no more than so many metres
    #[arg(long, value_name = "M", value_parser = number_in(0.0..=Shaping::MOST.smooth_m))]
    smooth: Option<f64>,
    /// Round its corners to a radius of so many metres
    #[arg(long, value_name = "M", value_parser = number_in(0.0..=Shaping::MOST.round_m))]
    round: Option<f64>,
}

impl RouteOptions {
    /// The scenario's route, with these options over it.
    pub fn choice(
        &self,
        scenario: &Scenario,
        warnings: &mut Vec<String>,
    ) -> Result<RouteChoice, Error> {
        let network = &scenario.network;
        let mut route = scenario.route.clone();
        if self.from.is_some() {
            route = route.through(self.stops(network, warnings)?);
        }
        if let Some(name) = &self.road {
            route = route.through(Vec::new());
            route.road = Some(road_id(network, name)?);
        }
        if self.start.is_some() || self.reverse {
            route = route.starting(self.start);
            route.reversed = self.reverse;
        }
        route.lane = self.lane.or(route.lane);
        if self.smooth.is_some() || self.round.is_some() {
            route.shaping = Some(self.shaping(scenario, &route)?);
        }
        Ok(route)
    }

    /// The places that `--from`, `--via` and `--to` name, in that order.
    fn stops(&self, network: &Network, warnings: &mut Vec<String>) -> Result<Vec<DVec2>, Error> {
        let most = RouteChoice::MAX_STOPS;
        if self.via.len() + 2 > most {
            return Err(Error::Usage(format!("--via: a route may have {most} stops")));
        }
        let places = self.from.iter().chain(&self.via).chain(&self.to);
        places.map(|text| stop_at(network, text, warnings)).collect()
    }

    /// The route's shaping, with `--smooth` and `--round` over it.
    fn shaping(&self, scenario: &Scenario, route: &RouteChoice) -> Result<Shaping, Error> {
        let current = route.treatment(&scenario.network, scenario.setup.vehicle.size());
        let shaping = Shaping {
            smooth_m: self.smooth.unwrap_or(current.shaping.smooth_m),
            round_m: self.round.unwrap_or(current.shaping.round_m),
        };
        if current.survey == Survey::Game && shaping != Shaping::default() {
            let why = "--smooth and --round: an Unreal road is driven as the game has it; \
                       `convert` it to JSON to try a smoothed copy";
            return Err(Error::Usage(why.into()));
        }
        Ok(shaping)
    }
}

/// Finite numbers with commas between them. `None` if the text is anything else.
fn numbers(text: &str) -> Option<Vec<f64>> {
    let finite = |word: &str| word.trim().parse().ok().filter(|number: &f64| number.is_finite());
    text.split(',').map(finite).collect()
}

/// The place that some text gives by its coordinates, or as the id of a control point.
fn place(network: &Network, text: &str) -> Option<DVec2> {
    let on_globe = !network.anchors.is_empty();
    match numbers(text).as_deref() {
        Some(&[lat, lon]) if on_globe => {
            network.on_map(DVec2::new(lon, lat)).filter(|_| lat.abs() <= 90.0)
        }
        Some(&[x, y]) => Some(network.convention.to_world(DVec3::new(x, y, 0.0)).truncate()),
        _ => {
            let mut points = network.graph().points.iter();
            let named = points.find(|point| point.id == text || point.name() == text)?;
            Some(named.position.truncate())
        }
    }
}

/// The point of a road that is nearest to the place that some text gives.
fn stop_at(network: &Network, text: &str, warnings: &mut Vec<String>) -> Result<DVec2, Error> {
    let form = if network.anchors.is_empty() { "X,Y" } else { "LAT,LON" };
    let Some(wanted) = place(network, text) else {
        let why = format!("`{text}` is neither {form} nor the id of a point of {}", network.name);
        return Err(Error::Usage(why));
    };
    let nearest = network.stop_near(wanted).map_or(wanted, |(_, place)| place);
    let away_m = nearest.distance(wanted);
    let [low, high] = network.outlines().bounds;
    if away_m > low.distance(high).max(FAR_FROM_ROAD_M) {
        let away_km = away_m / 1e3;
        let why =
            format!("`{text}` is {away_km:.1} km from the nearest road; it is read as {form}");
        return Err(Error::Usage(why));
    }
    if away_m > NEAR_ROAD_M {
        warnings.push(format!("The nearest point of a road is {away_m:.0} m from {text}"));
    }
    Ok(nearest)
}

fn parse_placement(text: &str) -> Result<Placement, &'static str> {
    let placement = match numbers(text).as_deref() {
        Some(&[x, y, z, yaw_deg]) => Some(Placement { position_m: DVec3::new(x, y, z), yaw_deg }),
        _ => None,
    };
    placement.filter(Placement::is_valid).ok_or("it needs four numbers, such as 10,-2.5,0,90")
}

/// The id of the road that has this name, or this number in `info`.
fn road_id(network: &Network, name: &str) -> Result<String, Error> {
    let roads = network.roads();
    let named = roads.iter().find(|road| road.name.to_lowercase() == name.to_lowercase());
    let numbered = name.parse::<usize>().ok().and_then(|number| roads.get(number.checked_sub(1)?));
    if let Some(road) = named.or(numbered) {
        return Ok(road.id.clone());
    }
    let nearest =
        nearest_name(name, roads.iter().map(|road| road.name.as_str())).unwrap_or_default();
    let why = format!("--road: {} has no road `{name}`; the nearest is `{nearest}`", network.name);
    Err(Error::Usage(why))
}
