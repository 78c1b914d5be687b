//! The options that say how to read a road, and where to drive on it.

use glam::{DVec2, DVec3};

use super::Error;
use super::parsers::{number_in, one_of};
use crate::course::{Placement, RouteChoice};
use crate::formats::read_as::ReadAs;
use crate::params::nearest_name;
use crate::road::{Lane, Network, Shaping, Survey};
use crate::sim::Scenario;

#[derive(clap::Args)]
#[command(next_help_heading = "Reading a table or GeoJSON")]
pub struct ReadOptions {
    /// The columns for east, north and perhaps height, by name or by number from 1
    #[arg(long, value_name = "X,Y[,Z]", value_parser = columns)]
    columns: Option<std::vec::Vec<String>>,
    /// The unit of those columns; with deg they are longitude and latitude
    #[arg(long, value_parser = clap::builder::PossibleValuesParser::new(ReadAs::units()))]
    unit: Option<String>,
    /// The way that Y grows: north as on a map, or south as in Unreal
    #[arg(long, value_name = "WAY", value_parser = ["north", "south"])]
    y_axis: Option<String>,
    /// Whether the last point is joined to the first
    #[arg(long = "loop", value_name = "yes|no", value_parser = clap::builder::BoolishValueParser::new())]
    closed: Option<bool>,
    /// The projection of a GeoJSON file that declares none
    #[arg(long, value_name = "EPSG:N", value_parser = crs)]
    crs: Option<u32>,
}

impl ReadOptions {
    pub fn read_as(&self) -> ReadAs {
        ReadAs {
            columns: self.columns.clone().unwrap_or_default(),
            unit: self.unit.clone(),
            y_north: self.y_axis.as_ref().map(|way| way == "north"),
            closed: self.closed,
            crs: self.crs,
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Where to drive")]
pub struct RouteOptions {
    /// Where the car is put, in metres and degrees on Unreal's axes
    #[arg(long, value_name = "X,Y,Z,YAW", allow_hyphen_values = true, value_parser = placement)]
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
        Scenario { network, route, setup, .. }: &Scenario,
        warnings: &mut Vec<String>,
    ) -> Result<RouteChoice, Error> {
        let mut route = route.clone();
        if self.via.len() + 2 > RouteChoice::MAX_STOPS {
            return Err(Error::Usage(format!(
                "--via: a route may have {} stops",
                RouteChoice::MAX_STOPS
            )));
        }
        if self.from.is_some() {
            let stops = self
                .from
                .iter()
                .chain(&self.via)
                .chain(&self.to)
                .map(|text| place(network, text, warnings));
            route = route.through(stops.collect::<Result<_, _>>()?);
        }
        if let Some(name) = &self.road {
            route =
                RouteChoice { road: Some(road_id(network, name)?), ..route.through(Vec::new()) };
        }
        if self.start.is_some() || self.reverse {
            route = RouteChoice { reversed: self.reverse, ..route.starting(self.start) };
        }
        route.lane = self.lane.or(route.lane);
        if self.smooth.or(self.round).is_some() {
            let now = route.treatment(network, setup.vehicle.size());
            let shaping = Shaping {
                smooth_m: self.smooth.unwrap_or(now.shaping.smooth_m),
                round_m: self.round.unwrap_or(now.shaping.round_m),
            };
            if now.survey == Survey::Game && shaping != Shaping::default() {
                return Err(Error::Usage("--smooth and --round: an Unreal road is driven as the game has it; `convert` it to JSON to try a smoothed copy".into()));
            }
            route.shaping = Some(shaping);
        }
        Ok(route)
    }
}

fn numbers(text: &str) -> Option<Vec<f64>> {
    text.split(',')
        .map(|number| number.trim().parse().ok().filter(|number: &f64| number.is_finite()))
        .collect()
}

/// The control point that some text names, or the nearest place on a road to the one that it gives.
fn place(network: &Network, text: &str, warnings: &mut Vec<String>) -> Result<DVec2, Error> {
    let (graph, on_globe) = (network.graph(), !network.anchors.is_empty());
    let wanted = match numbers(text).as_deref() {
        Some(&[lat, lon]) if on_globe => {
            network.on_map(DVec2::new(lon, lat)).filter(|_| lat.abs() <= 90.0)
        }
        Some(&[x, y]) => Some(network.convention.to_world(DVec3::new(x, y, 0.0)).truncate()),
        _ => graph
            .points
            .iter()
            .find(|point| point.id == text || point.name() == text)
            .map(|point| point.position.truncate()),
    };
    let form = if on_globe { "LAT,LON" } else { "X,Y" };
    let wanted = wanted.ok_or_else(|| {
        Error::Usage(format!(
            "`{text}` is neither {form} nor the id of a point of {}",
            network.name
        ))
    })?;
    let nearest = network.stop_near(wanted).map_or(wanted, |(_, place)| place);
    let (away_m, [low, high]) = (nearest.distance(wanted), network.outlines().bounds);
    if away_m > low.distance(high).max(100.0) {
        return Err(Error::Usage(format!(
            "`{text}` is {:.1} km from the nearest road; it is read as {form}",
            away_m / 1e3
        )));
    }
    warnings.extend(
        (away_m > 50.0)
            .then(|| format!("The nearest point of a road is {away_m:.0} m from {text}")),
    );
    Ok(nearest)
}

fn columns(text: &str) -> Result<Vec<String>, &'static str> {
    let names: Vec<_> = text.split(',').map(|name| name.trim().to_string()).collect();
    let sound = matches!(names.len(), 2 | 3)
        && names[0] != names[1]
        && names.iter().all(|name| !name.is_empty());
    sound
        .then_some(names)
        .ok_or("it needs two or three columns, such as 2,3 or Easting,Northing,Height")
}

fn crs(text: &str) -> Result<u32, &'static str> {
    text.trim()
        .to_ascii_uppercase()
        .trim_start_matches("EPSG:")
        .parse()
        .map_err(|_| "it needs an EPSG code, such as EPSG:27700")
}

fn placement(text: &str) -> Result<Placement, &'static str> {
    let placement = match numbers(text).as_deref() {
        Some(&[x, y, z, yaw_deg]) => Some(Placement { position_m: DVec3::new(x, y, z), yaw_deg }),
        _ => None,
    };
    placement.filter(Placement::is_valid).ok_or("it needs four numbers, such as 10,-2.5,0,90")
}

fn road_id(network: &Network, name: &str) -> Result<String, Error> {
    let roads = network.roads();
    let named = roads.iter().find(|road| road.name.to_lowercase() == name.to_lowercase());
    let numbered = name.parse::<usize>().ok().and_then(|number| roads.get(number.checked_sub(1)?));
    named.or(numbered).map(|road| road.id.clone()).ok_or_else(|| {
        let nearest =
            nearest_name(name, roads.iter().map(|road| road.name.as_str())).unwrap_or_default();
        Error::Usage(format!(
            "--road: {} has no road `{name}`; the nearest is `{nearest}`",
            network.name
        ))
    })
}
